//! What sort of cliff it is, and where.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::recipe::{Climate, Compass, RockKind, Shape, Stocking};

use super::{HollowKind, Prose};

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Environs {
    pub rock: RockKind,
    pub shape: Shape,
    /// Only a chasm or a shaft has one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub hollow: Option<HollowKind>,
    pub climate: Climate,
    pub theme: String,
    pub stocking: Stocking,
    pub base_grade: u8,
    pub height_m: u16,
    pub width_m: u16,
    pub facing: Compass,
    /// Of the foot.
    pub altitude_m: u16,
    /// Minutes after midnight. Underground there is none, and parties climb by their lamps.
    pub sunrise_min: Option<u16>,
    pub sunset_min: Option<u16>,
    /// Forest stands at the foot.
    pub wooded: bool,
    /// How the cliff looks.
    pub text: Prose,
}

impl Environs {
    /// Whether water laps at the foot: the sea, or a black lake underground.
    pub(crate) fn rises_from_water(&self) -> bool {
        self.shape == Shape::SeaCliff || self.climate == Climate::Coastal
    }
}
