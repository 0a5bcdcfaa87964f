//! The words that the fronts put round the library's results, from `tables/key/reports.toml`.

use std::sync::LazyLock;

use crate::system::{Blanks, Words, fill_blanks};

static WORDS: LazyLock<Words> = LazyLock::new(|| {
    toml::from_str(include_str!("../tables/key/reports.toml")).expect("every report reads it")
});

/// The words for a dotted key, such as `odds.summit`. It panics if the file has none.
pub fn words(key: &str) -> &'static str {
    let found = WORDS.0.get(key);
    found.unwrap_or_else(|| panic!("tables/key/reports.toml has no phrase `{key}`"))
}

/// A phrase with its `<blanks>` filled.
pub fn phrase(key: &str, blanks: &Blanks) -> String {
    fill_blanks(words(key), blanks)
}
