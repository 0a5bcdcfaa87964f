//! The range's own words, from `tables/range/words.toml`.

use std::sync::LazyLock;

use crate::grammar;
use crate::system::{Blanks, Words, fill_blanks};

static WORDS: LazyLock<Words> = LazyLock::new(|| {
    toml::from_str(include_str!("../../tables/range/words.toml")).expect("every range reads it")
});

pub fn words(key: &str) -> &'static str {
    let found = WORDS.0.get(key);
    found.unwrap_or_else(|| panic!("tables/range has no phrase `{key}`"))
}

pub fn phrase(key: &str, blanks: &Blanks) -> String {
    fill_blanks(words(key), blanks)
}

/// "1 cliff" or "1,200 cliffs".
pub fn counted(noun: &str, count: usize) -> String {
    let form = if count == 1 { "one" } else { "many" };
    let count = grammar::grouped(count as u64);
    phrase(&format!("{form}.{noun}"), &[("count", &count)])
}
