//! A system's wording: its own phrases, over the common ones in `tables/rules/`.

use std::collections::BTreeMap;
use std::fmt::{Display, Write};
use std::sync::LazyLock;

use serde::Deserialize;

use super::Rules;
use crate::text::blanks::{PhrasePart, fill};

static COMMON: LazyLock<Words> =
    LazyLock::new(|| read(include_str!("../../tables/rules/words.toml")));
/// Kept apart, since a key never needs it.
static LOG: LazyLock<Words> = LazyLock::new(|| read(include_str!("../../tables/rules/log.toml")));
/// Kept apart too, since a climb from the foot never needs it.
static DESCENT: LazyLock<Words> =
    LazyLock::new(|| read(include_str!("../../tables/rules/descent.toml")));

fn read(text: &str) -> Words {
    toml::from_str(text).expect("a test reads the common phrases")
}

/// What fills a phrase's `<blanks>`.
pub type Blanks<'a> = [(&'a str, &'a dyn Display)];

/// Phrases by their dotted keys.
#[derive(Debug, Default, Deserialize)]
#[serde(try_from = "toml::Table")]
pub struct Words(pub BTreeMap<String, String>);

impl TryFrom<toml::Table> for Words {
    type Error = String;

    fn try_from(table: toml::Table) -> Result<Self, String> {
        let mut words = BTreeMap::new();
        for (key, value) in table {
            match value {
                toml::Value::String(text) => drop(words.insert(key, text)),
                toml::Value::Table(inner) => {
                    let inner = Self::try_from(inner)?.0.into_iter();
                    words.extend(inner.map(|(rest, text)| (format!("{key}.{rest}"), text)));
                }
                _ => return Err(format!("`{key}` must be text, in quotes")),
            }
        }
        Ok(Self(words))
    }
}

pub fn common(key: &str) -> Option<&'static str> {
    let found = match key.starts_with("down.") {
        true => DESCENT.0.get(key),
        false => COMMON.0.get(key).or_else(|| LOG.0.get(key)),
    };
    found.map(String::as_str)
}

pub fn common_keys() -> impl Iterator<Item = &'static str> {
    let books = [&COMMON, &LOG, &DESCENT].into_iter();
    books.flat_map(|words| words.0.keys()).map(String::as_str)
}

/// The names between `<` and `>`.
pub fn blanks(phrase: &str) -> impl Iterator<Item = &str> {
    let opened = phrase.split('<').skip(1);
    opened.filter_map(|part| Some(part.split_once('>')?.0))
}

/// A blank that is given no value stays as it is written.
pub fn fill_blanks(phrase: &str, blanks: &Blanks) -> String {
    let mut filled = String::new();
    for part in fill(phrase, blanks) {
        let _ = match part {
            PhrasePart::Words(words) => filled.write_str(words),
            PhrasePart::Filled(value) => write!(filled, "{value}"),
            PhrasePart::Unfilled(blank) => write!(filled, "<{blank}>"),
        };
    }
    filled
}

impl Rules {
    /// This system's phrase, or else the common one, if there is either.
    pub(crate) fn find(self, key: &str) -> Option<&'static str> {
        let own = self.system().words.0.get(key);
        own.map(String::as_str).or_else(|| common(key))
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
        fill_blanks(self.words(key), blanks)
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
