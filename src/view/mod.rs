//! A cliff as one table wants it shown: in their rules and units. A view never changes the cliff.

mod looks;
mod measures;
mod phrasebook;
mod plot;
mod reference;
mod say;
mod sentences;

pub use crate::units::Units;
pub(crate) use measures::DAY;
pub use measures::{clock, duration};
pub use phrasebook::Section;
pub use say::Span;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::Cliff;

keywords! {
    #[derive(Default)]
    Rules, "rule system" { #[default] Troika = "troika", D100 = "d100", Fifth = "5e", Ose = "ose" }
}

keywords! {
    #[derive(Default)]
    Style, "style" { #[default] Colour = "colour", Ink = "ink" }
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
    pub paper: Paper,
    /// The width of pictures, where it is not their natural one.
    pub px: Option<u32>,
}

impl Rules {
    /// What players of this system measure in, unless the referee says otherwise.
    pub fn units(self) -> Units {
        match self {
            Self::Troika => Units::Metres,
            _ => Units::Feet,
        }
    }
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
