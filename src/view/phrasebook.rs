//! The wording of each rule system, from `tables/rules/`.

use std::collections::BTreeMap;
use std::fmt::{Display, Write};
use std::sync::{LazyLock, OnceLock};

use serde::{Deserialize, Serialize};

use super::Rules;
use crate::cliff::Prose;

/// In the order of [`Rules::ALL`].
const BOOKS: [&str; 4] = [
    include_str!("../../tables/rules/troika.toml"),
    include_str!("../../tables/rules/d100.toml"),
    include_str!("../../tables/rules/5e.toml"),
    include_str!("../../tables/rules/ose.toml"),
];

static COMMON: LazyLock<Words> =
    LazyLock::new(|| read(include_str!("../../tables/rules/words.toml")));
static LOG: LazyLock<Words> = LazyLock::new(|| read(include_str!("../../tables/rules/log.toml")));

fn read<T: serde::de::DeserializeOwned>(text: &str) -> T {
    toml::from_str(text).expect("a test reads every rules table")
}

/// What fills a phrase's `<blanks>`.
pub(super) type Blanks<'a> = [(&'a str, &'a dyn Display)];

/// Part of a rules reference: a heading, paragraphs, and perhaps a table after them.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Section {
    pub heading: String,
    pub paragraphs: Vec<Prose>,
    /// What to roll, where each row's first cell is a result of dice.
    pub dice: Option<String>,
    /// Empty where there is no table.
    pub columns: Vec<String>,
    pub rows: Vec<Vec<Prose>>,
}

/// Phrases by their dotted keys.
#[derive(Debug, Deserialize)]
#[serde(from = "toml::Table")]
struct Words(BTreeMap<String, String>);

impl From<toml::Table> for Words {
    fn from(table: toml::Table) -> Self {
        let mut words = BTreeMap::new();
        for (key, value) in table {
            match value {
                toml::Value::Table(inner) => {
                    words.extend(
                        Self::from(inner)
                            .0
                            .into_iter()
                            .map(|(rest, text)| (format!("{key}.{rest}"), text)),
                    );
                }
                text => words.extend(text.as_str().map(|text| (key, text.to_owned()))),
            }
        }
        Self(words)
    }
}

/// One of a creature's numbers, made from one of its Troika numbers.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Stat {
    pub of: String,
    pub times: f64,
    pub plus: f64,
    pub within: [f64; 2],
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Phrasebook {
    words: Words,
    #[serde(default)]
    pub stats: BTreeMap<String, Stat>,
    pub checklist: Section,
    pub falls: Section,
    pub reference: Vec<Section>,
}

impl Rules {
    pub(super) fn phrasebook(self) -> &'static Phrasebook {
        static READ: [OnceLock<Phrasebook>; 4] = [const { OnceLock::new() }; 4];
        READ[self as usize].get_or_init(|| read(BOOKS[self as usize]))
    }

    /// This system's phrase, or else the common one, if there is either.
    pub(super) fn find(self, key: &str) -> Option<&'static str> {
        let found = self
            .phrasebook()
            .words
            .0
            .get(key)
            .or_else(|| COMMON.0.get(key))
            .or_else(|| LOG.0.get(key));
        found.map(String::as_str)
    }

    pub(crate) fn words(self, key: &str) -> &'static str {
        self.find(key)
            .unwrap_or_else(|| panic!("tables/rules has no phrase `{key}`"))
    }

    /// The phrase for one word of a vocabulary, such as `test.luck`.
    pub(crate) fn term(self, group: &str, word: impl Display) -> &'static str {
        self.words(&format!("{group}.{word}"))
    }

    /// A phrase with its blanks filled. It may still hold marks.
    pub(crate) fn phrase(self, key: &str, blanks: &Blanks) -> String {
        let mut parts = self.words(key).split('<');
        let mut filled = parts.next().unwrap_or_default().to_owned();
        for (blank, after) in parts.filter_map(|part| part.split_once('>')) {
            let found = blanks.iter().find(|(name, _)| *name == blank);
            let (_, value) =
                found.unwrap_or_else(|| panic!("nothing fills <{blank}> in the phrase `{key}`"));
            let _ = write!(filled, "{value}{after}");
        }
        filled
    }

    /// "a, b and c".
    pub(crate) fn list(self, items: impl IntoIterator<Item = impl Display>) -> String {
        let mut items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
        let last = items.pop().unwrap_or_default();
        if items.is_empty() {
            last
        } else {
            items.join(", ") + self.words("and") + &last
        }
    }
}
