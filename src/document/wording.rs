//! The key's own words, from `tables/key/`.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use super::Text;
use crate::text::blanks::{PhrasePart, fill};

static WORDS: LazyLock<BTreeMap<String, BTreeMap<String, String>>> = LazyLock::new(|| {
    let files = concat!(
        include_str!("../../tables/key/words.toml"),
        include_str!("../../tables/key/mountain.toml")
    );
    toml::from_str(files).expect("every key reads it")
});

pub(super) fn find(group: &str, name: &str) -> Option<&'static str> {
    Some(WORDS.get(group)?.get(name)?)
}

/// The words for a dotted key, such as `exit.hidden`.
pub(crate) fn words(key: &str) -> &'static str {
    key.split_once('.')
        .and_then(|(group, name)| find(group, name))
        .unwrap_or_else(|| panic!("tables/key has no phrase `{key}`"))
}

/// A phrase with its `<blanks>` filled.
pub(crate) fn phrase(key: &str, blanks: &[(&str, Text)]) -> Text {
    let parts = fill(words(key), blanks);
    parts.fold(Text::default(), |filled, part| match part {
        PhrasePart::Words(words) => filled + words,
        PhrasePart::Filled(value) => filled + value.clone(),
        PhrasePart::Unfilled(blank) => panic!("nothing fills <{blank}> in the phrase `{key}`"),
    })
}
