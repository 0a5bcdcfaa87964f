//! What a hex's terrain words and label mean.

use unicode_normalization::UnicodeNormalization;

use crate::cliff::Compass::{
    self, East, North, NorthEast, NorthWest, South, SouthEast, SouthWest, West,
};
use crate::range::tuning::WORDS;

/// In characters. A label rides in its cliff's share code.
const LONGEST_LABEL: usize = 60;

/// Text Mapper's marks for a drop, on hex maps and on square ones.
const DROPS: [(&str, Compass); 10] = [
    ("cliff0", NorthWest),
    ("cliff1", North),
    ("cliff2", NorthEast),
    ("cliff3", SouthEast),
    ("cliff4", South),
    ("cliff5", SouthWest),
    ("cliffs0", West),
    ("cliffs1", North),
    ("cliffs2", East),
    ("cliffs3", South),
];

keywords! {
    /// One thing that terrain can say. A hex may have several.
    Ground, "kind of ground" {
        Mountain = "mountain", Hill = "hill", Volcano = "volcano", Snow = "snow", Cold = "cold", Forest = "forest",
        Conifer = "conifer", Jungle = "jungle", Desert = "desert", Marsh = "marsh", Water = "water", Sea = "sea",
        Coast = "coast", Cave = "cave", Underground = "underground", Town = "town",
    }
}

impl Ground {
    /// Whether lower-case `text` has a word for this.
    pub fn is_named_in(self, text: &str) -> bool {
        let fits = |word: &str, pattern: &str| match (
            pattern.strip_prefix('*'),
            pattern.strip_suffix('*'),
        ) {
            (Some(_), _) => word.contains(pattern.trim_matches('*')),
            (None, Some(start)) => word.starts_with(start),
            (None, None) => word == pattern,
        };
        let patterns = &WORDS.ground[&self];
        text.split(|c: char| !c.is_alphabetic())
            .any(|word| patterns.iter().any(|pattern| fits(word, pattern)))
    }
}

#[derive(Debug)]
pub struct Terrain {
    /// The map's own words, in lower case.
    pub text: String,
    pub has_cliff: bool,
    /// The ways that the ground drops.
    pub drops: Vec<Compass>,
    /// How high the words say that it stands, from 0 to 1.
    pub lift: Option<f64>,
    ground: u32,
}

impl Terrain {
    pub fn new(text: &str, cliff_words: &[String]) -> Self {
        let text = text
            .nfkc()
            .collect::<String>()
            .split_whitespace()
            .collect::<Vec<_>>()
            .join(" ")
            .to_lowercase();
        let has = |wanted: &str| text.split(' ').any(|word| word == wanted);
        Self {
            has_cliff: cliff_words.iter().any(|word| text.contains(word)),
            drops: DROPS
                .iter()
                .filter(|(mark, _)| has(mark))
                .map(|(_, way)| *way)
                .collect(),
            lift: WORDS
                .lifts
                .iter()
                .find(|(words, _)| words.split(' ').all(has))
                .map(|(_, lift)| *lift),
            ground: Ground::ALL
                .iter()
                .filter(|ground| ground.is_named_in(&text))
                .map(|g| 1 << *g as u32)
                .sum(),
            text,
        }
    }

    pub fn is(&self, ground: Ground) -> bool {
        self.ground & 1 << ground as u32 != 0
    }

    /// Only a cliff edge or a crag, in land that is not mountain.
    pub fn is_crag(&self) -> bool {
        self.has_cliff && !self.is(Ground::Mountain)
    }
}

/// One line in title case, so that how a label was typed never changes its cliff.
pub fn tidy_label(typed: &str) -> Option<Box<str>> {
    let letters = typed
        .chars()
        .take(10 * LONGEST_LABEL)
        .nfkc()
        .filter(|c| c.is_whitespace() || !c.is_control());
    let plain = letters
        .collect::<String>()
        .replace("[[", "")
        .replace("]]", "")
        .replace('’', "'")
        .to_lowercase();
    let mut label = String::new();
    for word in plain.split_whitespace() {
        if !label.is_empty() {
            if label.chars().count() + word.chars().count() >= LONGEST_LABEL {
                break;
            }
            label.push(' ');
        }
        let mut capital = label.is_empty() || !WORDS.small_words.iter().any(|small| small == word);
        for letter in word.chars().take(LONGEST_LABEL) {
            let raised = letter.to_uppercase().next().filter(|_| capital);
            label.push(raised.unwrap_or(letter));
            capital &= !letter.is_alphanumeric();
        }
    }
    label
        .chars()
        .any(char::is_alphanumeric)
        .then(|| label.into())
}
