//! A cliff as one group wants it shown: in their rules and units. A view never changes the cliff.

mod creatures;
mod descent;
mod garrison;
mod looks;
mod measures;
mod plot;
mod reference;
mod say;
mod sentences;

pub(crate) use crate::system::DAY;
pub use crate::system::{OwnRules, Rules, RulesSection};
pub use crate::units::Units;
pub use measures::{clock, duration};
pub use say::Span;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::Cliff;

keywords! {
    #[derive(Default)]
    Style, "style" { #[default] Colour = "colour", Ink = "ink" }
}

keywords! {
    /// What the pictures are drawn by.
    #[derive(Default)]
    Light, "light" { #[default] Day = "day", Dusk = "dusk", Night = "night" }
}

keywords! {
    #[derive(Default)]
    Paper, "paper" { #[default] A4 = "a4", Letter = "letter" }
}

/// The options that only present a cliff.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Presentation {
    pub rules: Rules,
    pub units: Units,
    pub style: Style,
    pub light: Light,
    pub paper: Paper,
    /// The width of pictures, where it is not their natural one.
    pub px: Option<u32>,
    /// Where the pictures follow a climb.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(skip)]
    pub moment: Option<Moment>,
}

/// As much of a climb as shows in a picture.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Moment {
    /// The hex of the weather flower.
    pub sky: usize,
    /// How long the party has been climbing, which says where the patrols' lamps are.
    pub minutes: u32,
    /// How far a descent has gone below the rim. The dark draws back before it.
    #[serde(default)]
    pub depth_m: u32,
}

#[derive(Debug, Clone, Copy)]
pub struct View<'a> {
    pub cliff: &'a Cliff,
    pub shown: Presentation,
}

impl<'a> View<'a> {
    pub fn new(cliff: &'a Cliff, shown: Presentation) -> Self {
        Self { cliff, shown }
    }
}
