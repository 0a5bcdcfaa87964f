//! Stances, the pitches that join them, and the routes that those make.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Condition, Effect, Feature, Point, Prop, Prose, Special, Way, pt};

/// The id of the foot of the cliff.
pub const GROUND: &str = "ground";
/// The id of any top-out on the upper skyline.
pub const SUMMIT: &str = "summit";
/// A pitch whose set time is this long does not go straight.
const WANDERING_MIN: u16 = 20;

impl Way {
    /// The id of the place where the party starts.
    pub const fn start(self) -> &'static str {
        match self {
            Self::Up => GROUND,
            Self::Down => SUMMIT,
        }
    }

    /// The id of the place where the goal is.
    pub const fn goal(self) -> &'static str {
        match self {
            Self::Up => SUMMIT,
            Self::Down => GROUND,
        }
    }

    /// A height, as a number that grows towards the goal.
    pub(crate) fn progress(self, y: f64) -> f64 {
        match self {
            Self::Up => y,
            Self::Down => -y,
        }
    }
}

keywords! {
    /// What the rock offers to stand on.
    #[derive(Default)]
    StanceKind, "kind of stance" {
        #[default] Ledge = "ledge",
        /// A ledge big enough to camp or build on.
        Terrace = "terrace",
        /// A ledge with a tree on it.
        Tree = "tree",
        Cave = "cave",
        /// A shallow, roofed hollow.
        Alcove = "alcove",
        /// The flat top of a pillar.
        Pillar = "pillar",
        /// Room for one or two, where a crack ends.
        Foothold = "foothold",
        /// A hanging belay.
        Hanging = "hanging",
        /// The top of a side hill, in front of the face.
        Hill = "hill",
    }
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Stance {
    pub id: String,
    pub name: String,
    pub kind: StanceKind,
    pub x_m: f64,
    pub y_m: f64,
    /// How many can stand here. Everyone else hangs.
    pub room: u8,
    /// Whether one can lie down and sleep.
    pub bivouac: bool,
    pub text: Prose,
    #[serde(default, skip_serializing_if = "Prose::is_empty")]
    pub secret: Prose,
    /// Holds a person, creature, structure, treasure, trick or trap, and is not merely quiet.
    #[serde(default)]
    pub stocked: bool,
    /// On a big wall, is not among the best, and is keyed in a few words.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub terse: bool,
    /// The ids of those who are here.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub creatures: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub props: Vec<Prop>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub specials: Vec<Special>,
    /// What befalls a party when it first arrives.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub effects: Vec<Effect>,
    pub exits: Vec<Exit>,
}

impl Stance {
    pub fn at(&self) -> Point {
        pt(self.x_m, self.y_m)
    }
}

keywords! {
    #[derive(Default)]
    Direction, "direction" {
        #[default] Up = "up", UpRight = "up and right", Right = "right", DownRight = "down and right",
        Down = "down", DownLeft = "down and left", Left = "left", UpLeft = "up and left",
    }
}

impl Direction {
    pub(crate) fn is_down(self) -> bool {
        matches!(self, Self::Down | Self::DownLeft | Self::DownRight)
    }

    /// The nearest of the eight to the way from `from` to `to`.
    pub fn between(from: Point, to: Point) -> Self {
        let eighths = libm::atan2(to.x - from.x, to.y - from.y).to_degrees() / 45.0;
        Self::ALL[(eighths.round() as i32).rem_euclid(8) as usize]
    }
}

/// A pitch as a climber sees it from one end.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Exit {
    pub pitch: String,
    pub to: String,
    pub direction: Direction,
    /// In a straight line.
    pub distance_m: f64,
    pub text: Prose,
    /// How the look of it lies, if it does.
    #[serde(default, skip_serializing_if = "Prose::is_empty")]
    pub secret: Prose,
}

keywords! {
    #[derive(Default)]
    PitchKind, "kind of pitch" {
        /// Its ends are 10 to 30 m apart.
        #[default] Ordinary = "ordinary",
        Long = "long", Tyrolean = "tyrolean", Tunnel = "tunnel", Pendulum = "pendulum",
        /// No climbing: the path up a side hill.
        Walk = "walk",
    }
}

impl PitchKind {
    /// Goes up the rock on holds.
    pub fn is_climbing(self) -> bool {
        matches!(self, Self::Ordinary | Self::Long)
    }

    /// Tyroleans and walks pass before other pitches, and tunnels behind them.
    pub(crate) fn may_cross(self) -> bool {
        matches!(self, Self::Tyrolean | Self::Tunnel | Self::Walk)
    }
}

keywords! {
    #[derive(Default)]
    Steepness, "steepness" { Slabby = "slabby", #[default] Steep = "steep", Overhanging = "overhanging" }
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Pitch {
    pub id: String,
    pub name: String,
    /// The lower end: a stance's id, or `ground`.
    pub from: String,
    /// The upper end: a stance's id, or `summit`.
    pub to: String,
    pub kind: PitchKind,
    pub feature: Feature,
    pub grade: u8,
    pub length_m: f64,
    pub steepness: Steepness,
    /// The rock here is rotten.
    pub loose: bool,
    /// Water runs here after rain.
    pub damp: bool,
    /// Cannot be seen from either end until it is found.
    #[serde(default)]
    pub hidden: bool,
    /// From `from` to `to`.
    pub line: Vec<Point>,
    pub text: Prose,
    #[serde(default, skip_serializing_if = "Prose::is_empty")]
    pub secret: Prose,
    #[serde(default)]
    pub conditions: Vec<Condition>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub specials: Vec<Special>,
}

impl Pitch {
    /// Where the line starts and ends.
    pub fn ends(&self) -> (Point, Point) {
        (
            self.line.first().copied().unwrap_or_default(),
            self.line.last().copied().unwrap_or_default(),
        )
    }

    /// The way that it runs, from `from` to `to`.
    pub fn direction(&self) -> Direction {
        let (start, end) = self.ends();
        Direction::between(start, end)
    }

    pub(crate) fn is_traverse(&self) -> bool {
        matches!(self.direction(), Direction::Left | Direction::Right)
    }

    /// Whether a descent can abseil it. A pitch that is slow because it wanders must be climbed.
    pub(crate) fn is_drop(&self) -> bool {
        let wanders = |special: &Special| matches!(special, Special::Duration { minutes } if *minutes >= WANDERING_MIN);
        self.kind.is_climbing() && !self.is_traverse() && !self.specials.iter().any(wanders)
    }

    /// The end that is nearer the start: the lower, or on a descent the upper.
    pub(crate) fn near_end(&self, way: Way) -> &str {
        match way {
            Way::Up => &self.from,
            Way::Down => &self.to,
        }
    }

    /// The end that is nearer the goal.
    pub(crate) fn far_end(&self, way: Way) -> &str {
        self.beyond(self.near_end(way))
    }

    /// The end that is not `place`.
    pub(crate) fn beyond(&self, place: &str) -> &str {
        if self.from == place {
            &self.to
        } else {
            &self.from
        }
    }
}

/// A named way from the ground to the summit, or on a descent from the summit to the ground.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Route {
    /// `R1`, `R2` and so on.
    pub id: String,
    pub name: String,
    /// In the order climbed.
    pub pitches: Vec<String>,
    pub text: Prose,
}
