//! What sort of cliff it is, and where.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Prose;

words! {
    #[derive(Default)]
    RockKind, "rock" {
        #[default] Granite = "granite", Limestone = "limestone", Sandstone = "sandstone", Basalt = "basalt",
        Gneiss = "gneiss", Chalk = "chalk", Conglomerate = "conglomerate", Ice = "ice",
    }
}

words! {
    #[derive(Default)]
    Shape, "shape" { #[default] Peak = "peak", Wall = "wall", Tower = "tower", Dome = "dome", SeaCliff = "sea-cliff" }
}

words! {
    #[derive(Default)]
    Climate, "climate" {
        #[default] Temperate = "temperate", Alpine = "alpine", Arctic = "arctic", Desert = "desert",
        Jungle = "jungle", Coastal = "coastal", Volcanic = "volcanic", Underground = "underground",
    }
}

words! {
    /// How much there is to find: an adventure site, one thing of note, or only rock and weather.
    #[derive(Default)]
    Stocking, "stocking" { #[default] Full = "full", Light = "light", Bare = "bare" }
}

words! {
    #[derive(Default)]
    Compass, "compass point" {
        #[default] North = "north", NorthEast = "north-east", East = "east", SouthEast = "south-east",
        South = "south", SouthWest = "south-west", West = "west", NorthWest = "north-west",
    }
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Environs {
    pub rock: RockKind,
    pub shape: Shape,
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

impl Shape {
    /// "peak", or "sea cliff", which underground is a "lake cliff".
    pub fn called(self, climate: Climate) -> String {
        self.word().replace(
            "sea-",
            if climate == Climate::Underground {
                "lake "
            } else {
                "sea "
            },
        )
    }
}

impl Environs {
    /// Whether water laps at the foot: the sea, or a black lake underground.
    pub fn rises_from_water(&self) -> bool {
        self.shape == Shape::SeaCliff || self.climate == Climate::Coastal
    }
}
