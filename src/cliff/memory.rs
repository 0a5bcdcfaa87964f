//! What the story stage keeps, so that a reroll fits the rest of the cliff.

use std::collections::{BTreeMap, BTreeSet};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Memory {
    /// What `[@hero]` and the like stand for.
    pub names: BTreeMap<String, String>,
    /// The facts that rows have set.
    pub tags: Vec<String>,
    /// The places of the legend, and of the lure.
    pub legend: Vec<String>,
    pub lure: Vec<String>,
    /// A digest of each part of a story as it was told. One that no longer matches has been edited, and is kept.
    pub prints: Vec<u32>,
    /// The rows that have been drawn, as eight hexadecimal digits each.
    pub drawn: String,
    /// The stance that `{cause}`, `{lair}` and `{post}` each stand for.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub marks: BTreeMap<String, String>,
    /// What a route's line says that a party pays for a pitch, and gets at a stance, by their ids.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub prices: BTreeMap<String, String>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub gains: BTreeMap<String, String>,
    /// What the plot says at each of its places that has been rerolled, without what the reroll added.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub parts: BTreeMap<String, super::Passage>,
}

impl Memory {
    /// The keys of the rows that have been drawn.
    pub fn rows(&self) -> BTreeSet<u32> {
        let key = |digits| u32::from_str_radix(std::str::from_utf8(digits).ok()?, 16).ok();
        self.drawn.as_bytes().chunks(8).filter_map(key).collect()
    }
}
