//! What a table can be for, in a referee's words.

use crate::text::slug;

/// The table that is used whole, with its own dice.
pub const ENCOUNTERS: &str = "encounters";
pub const TREASURE: &str = "treasure";
pub const NAMES: &str = "name";
/// Chosen for a table that is not to be used.
pub const NOTHING: &str = "nothing";

#[derive(Debug, Clone, Copy, serde::Serialize, schemars::JsonSchema)]
pub struct Purpose {
    /// As it is typed.
    pub word: &'static str,
    /// As a menu shows it.
    pub label: &'static str,
    /// The table that its rows go to.
    pub table: &'static str,
    /// A title that has one of these words is for this.
    #[serde(skip)]
    signs: &'static str,
    /// So is one that has one of these and says little else. "Tavern names" are not people's.
    #[serde(skip)]
    weak_signs: &'static str,
}

const fn purpose(
    word: &'static str,
    label: &'static str,
    table: &'static str,
    signs: &'static str,
    weak_signs: &'static str,
) -> Purpose {
    Purpose {
        word,
        label,
        table,
        signs,
        weak_signs,
    }
}

#[rustfmt::skip]
pub const PURPOSES: [Purpose; 10] = [
    purpose("encounters", "The encounter table", ENCOUNTERS, "encounter wandering", ""),
    purpose("ledges", "Things on ledges", "detail", "", "detail find ledge dressing"),
    purpose("treasure", "Treasure", TREASURE, "treasure loot", ""),
    purpose("names", "People's names", NAMES, "", "name"),
    purpose("cliff-names", "Names of cliffs", "cliff-name", "", ""),
    purpose("ledge-names", "Names of ledges", "stance-name", "", ""),
    purpose("traps", "Traps on ledges", "trap", "", "trap"),
    purpose("hazards", "Hazards, among the encounters", "hazard", "", "hazard"),
    purpose("omens", "Sights and sounds, among the encounters", "omen", "", "omen"),
    purpose("rumours", "Rumours of a range", "rumour", "", "rumour rumor"),
];

/// Words that say nothing of what a table holds.
const FILLERS: &str =
    "my our the a of on at in for random table list sheet roll rolltable fvtt copy new final thing";
/// These are so in any table of a cliff, but would make names those of places.
const SETTINGS: &str = "cliff mountain climb climbing crag ledge";
const PEOPLE: &str = "npc people peoples person character male female first given";

fn is_among(word: &str, list: &str) -> bool {
    let one = word.strip_suffix('s').unwrap_or(word);
    list.split_whitespace()
        .any(|listed| listed == word || listed == one)
}

/// A title's words, without its fillers, numbers and dice.
fn telling_words(title: &str) -> Vec<String> {
    let title = slug(title);
    let words = title
        .split('-')
        .filter(|word| !word.contains(char::is_numeric) && !is_among(word, FILLERS));
    words.map(Into::into).collect()
}

/// The table for a purpose's word or label.
pub fn named(word: &str) -> Option<&'static str> {
    let is_it = |purpose: &&Purpose| purpose.word == word || slug(purpose.label) == word;
    PURPOSES.iter().find(is_it).map(|purpose| purpose.table)
}

/// The table that a title or a file's name suggests.
pub fn guess(title: &str) -> Option<&'static str> {
    let words = telling_words(title);
    let fits = |purpose: &&Purpose| {
        let allowed = if purpose.table == NAMES {
            PEOPLE
        } else {
            SETTINGS
        };
        let is_weak_sign = |word: &String| is_among(word, purpose.weak_signs);
        words.iter().any(|word| is_among(word, purpose.signs))
            || words.iter().any(is_weak_sign)
                && words
                    .iter()
                    .all(|word| is_weak_sign(word) || is_among(word, allowed))
    };
    named(&words.join("-")).or_else(|| PURPOSES.iter().find(fits).map(|purpose| purpose.table))
}
