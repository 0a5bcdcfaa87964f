//! Everything that decides a cliff. A share code is a recipe, spelt short.

mod choices;
mod hex_part;
mod limits;
mod typed;
mod way;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub use choices::{
    Climate, Compass, Goal, Holder, LandmarkChoice, LandmarkKind, RockKind, Shape, Stocking,
};
pub(crate) use hex_part::MOST_POWERS;
pub use hex_part::{
    Axial, Claim, Going, HexPart, Landform, OtherHex, Sides, Tenure, Town, WayRound,
};
pub(crate) use limits::{SIZES_M, number, within};
pub(crate) use typed::{Typed, read_seed, write_seed};
pub use typed::{length, metres, seed, theme};
pub use way::Way;

/// A seed and the options. Whatever is `None` is rolled.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Recipe {
    // Written as text, since many JSON editors round large numbers.
    #[serde(
        serialize_with = "typed::write_seed",
        deserialize_with = "typed::read_seed"
    )]
    #[schemars(with = "String")]
    pub seed: u64,
    pub rock: Option<RockKind>,
    pub shape: Option<Shape>,
    pub climate: Option<Climate>,
    /// `weird` unless named. Extra tables can add themes.
    pub theme: Option<String>,
    pub height_m: Option<u16>,
    pub width_m: Option<u16>,
    /// In place of a height: about this many pitches to the top.
    pub pitches: Option<u8>,
    /// The base Grade, 1 to 6.
    pub grade: Option<u8>,
    pub stocking: Stocking,
    pub hex_size_m: Option<u16>,
    pub locale: Locale,
    /// Parts rolled again, in order: `S4`, `P7`, `name`, `encounters`.
    pub rerolls: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub goal: Option<Goal>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub holder: Option<Holder>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub landmark: Option<LandmarkChoice>,
    /// The cliff's name.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// The larger story that it is a part of.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub saga: Option<Saga>,
    /// If this is left out, the shape decides.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub way: Option<Way>,
}

keywords! {
    SagaKind, "saga" { Mountain = "mountain", Range = "range" }
}

/// A story that several cliffs share.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Saga {
    pub of: SagaKind,
    /// It decides the whole story, and all its names.
    pub seed: u32,
}

/// What a hex-crawl map says of the place.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Locale {
    /// Of the foot.
    pub altitude_m: Option<u16>,
    pub facing: Option<Compass>,
    /// The hex's label, which inspires the name.
    pub label: Option<String>,
    /// Forest stands at the foot.
    pub wooded: bool,
    /// At least one stance is a cave.
    pub cave: bool,
    /// Which third (0, 1 or 2) of the legends and set pieces edition 1 draws on.
    pub share: Option<u8>,
    /// Its part in the range that is the recipe's saga.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hex: Option<Box<HexPart>>,
}
