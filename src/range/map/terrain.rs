//! What a hex's terrain words and label mean.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::Deserialize;
use unicode_normalization::UnicodeNormalization;

use crate::cliff::Compass::{
    self, East, North, NorthEast, NorthWest, South, SouthEast, SouthWest, West,
};
use crate::text::markup;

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

pub static WORDS: LazyLock<TerrainWords> = LazyLock::new(|| {
    toml::from_str(include_str!("../../../tables/range/terrain.toml"))
        .expect("the embedded terrain words are sound")
});

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TerrainWords {
    pub cliffs: Vec<String>,
    pub small_words: Vec<String>,
    pub ground: BTreeMap<Ground, Vec<String>>,
    pub lifts: BTreeMap<String, f64>,
    pub columns: ColumnNames,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ColumnNames {
    pub hex: Vec<String>,
    pub x: Vec<String>,
    pub y: Vec<String>,
    pub terrain: Vec<String>,
    pub label: Vec<String>,
    pub settlement: Vec<String>,
    pub altitude: Vec<String>,
}

keywords! {
    /// One thing that terrain can say. A hex may have several.
    Ground, "kind of ground" {
        Mountain = "mountain", Hill = "hill", Volcano = "volcano", Snow = "snow", Cold = "cold", Forest = "forest",
        Conifer = "conifer", Jungle = "jungle", Desert = "desert", Marsh = "marsh", Water = "water", Sea = "sea",
        Coast = "coast", Cave = "cave", Underground = "underground", Town = "town",
        Road = "road", River = "river", Pass = "pass", Gorge = "gorge", Waterfall = "waterfall", Chasm = "chasm",
        Pit = "pit",
    }
}

impl Ground {
    /// Whether lower-case `text` has a word for this.
    pub(crate) fn is_named_in(self, text: &str) -> bool {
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

    /// Whether a label only says what the terrain does, as "Mountains" on a mountain.
    pub(crate) fn is_repeated_by(&self, label: &str) -> bool {
        let stems = |text: &str| {
            let words = text
                .split(|c: char| !c.is_alphanumeric())
                .filter(|word| !word.is_empty());
            Vec::from_iter(words.map(|word| word.trim_end_matches(['s', 'e']).to_owned()))
        };
        let own = stems(&self.text);
        stems(&label.to_lowercase())
            .iter()
            .all(|stem| own.contains(stem))
    }

    /// Only a cliff edge or a crag, in land that is not mountain.
    pub(crate) fn is_crag(&self) -> bool {
        self.has_cliff && !self.is(Ground::Mountain)
    }
}

/// The name that a label shows, on one line. A link's target and any comment are the referee's, and are left out.
pub(crate) fn tidy_label(typed: &str) -> Option<Box<str>> {
    let letters = typed.chars().take(10 * LONGEST_LABEL).nfkc();
    let letters = String::from_iter(letters.filter(|c| c.is_whitespace() || !c.is_control()));
    let plain = markup::plain(&letters).text.replace('’', "'");
    // Obsidian's Text Mapper writes `target|label`.
    let shown = plain.split('|').nth(1).unwrap_or(&plain);
    let has_own_capitals = shown.contains(char::is_uppercase) && shown.contains(char::is_lowercase);
    let mut label = String::new();
    for word in shown.split_whitespace() {
        let word = String::from_iter(word.chars().take(LONGEST_LABEL));
        if !label.is_empty() {
            if label.chars().count() + word.chars().count() >= LONGEST_LABEL {
                break;
            }
            label.push(' ');
        }
        label += &if has_own_capitals {
            word
        } else {
            titled(&word, label.is_empty())
        };
    }
    label.contains(char::is_alphanumeric).then(|| label.into())
}

/// A word of a label that was typed all in one case.
fn titled(word: &str, is_first: bool) -> String {
    let word = word.to_lowercase();
    let mut capital = is_first || !WORDS.small_words.contains(&word);
    let raise = |letter: char| {
        let raised = letter.to_uppercase().next().filter(|_| capital);
        capital = letter == '-' || capital && !letter.is_alphanumeric();
        raised.unwrap_or(letter)
    };
    // Some letters are two in lower case, as İ is.
    word.chars().take(LONGEST_LABEL).map(raise).collect()
}
