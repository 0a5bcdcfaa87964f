//! A cliff as plain, resolved data. This is the cliff file: it draws and keys with no generator and no tables.
//!
//! Lengths are metres; x runs right and y runs up from the foot. A `text` may be read aloud, and a `secret` is
//! the referee's alone.

mod effect;
mod environs;
mod fights;
mod garrison;
mod guarantees;
mod hexes;
mod hollow;
pub(crate) mod lattice;
mod likeness;
mod memory;
mod plot;
mod point;
mod prose;
mod rock;
mod sections;
mod story;
mod ways;
mod weather;

pub use crate::recipe::{
    Climate, Compass, Goal, Holder, LandmarkKind, RockKind, Shape, Stocking, Way,
};
pub(crate) use effect::met;
pub use effect::{Condition, Effect, Gear, Harm, Question, Special, Test, When};
pub use environs::Environs;
pub(crate) use fights::{Shelter, Underfoot};
pub use hexes::{Hex, HexGrid};
pub(crate) use hollow::x_at;
pub use hollow::{Hollow, HollowKind};
pub use likeness::{Likeness, Likenesses};
pub use memory::Memory;
pub use plot::{AlarmStep, Burden, Formation, Outcome, Patrol, Plot};
pub(crate) use point::legs_cross;
pub(crate) use point::tenths;
pub use point::{Point, along, length, pt};
pub(crate) use prose::Piece;
pub use prose::{Mark, Prose};
pub use rock::{Bed, Bedding, Block, Cut, Feature, Mass, Rock, Site};
pub(crate) use sections::WallSection;
pub use story::{
    Creature, Encounter, EncounterKind, Encounters, Journey, Landmark, Passage, Place, Pressure,
    Prop, PropKind, Thread,
};
pub use ways::{
    Direction, Exit, GROUND, Pitch, PitchKind, Route, SUMMIT, Stance, StanceKind, Steepness,
};
pub use weather::{Bearing, Sky, Weather};

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::Recipe;

/// The cliff file's format number.
pub const FORMAT: u32 = 2;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Cliff {
    pub format: u32,
    /// Where the party starts. `ground` and `summit` are the bottom and the top either way.
    #[serde(default)]
    pub way: Way,
    /// The share code; null once no code gives this cliff.
    pub code: Option<String>,
    pub name: String,
    pub environs: Environs,
    /// A cliff of format 1 has none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub plot: Option<Plot>,
    /// What people say of the place; its secret is the truth.
    pub legend: Passage,
    /// What the legend explains.
    pub landmark: Option<Landmark>,
    /// A reason to climb.
    pub lure: Passage,
    /// What turns a checklist answer to "no", and when.
    pub pressure: Option<Pressure>,
    pub approach: Journey,
    pub descent: Journey,
    /// Going round, in place of climbing.
    pub detour: Journey,
    pub foot: Place,
    pub summit: Place,
    pub routes: Vec<Route>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub formations: Vec<Formation>,
    pub stances: Vec<Stance>,
    pub pitches: Vec<Pitch>,
    pub threads: Vec<Thread>,
    pub encounters: Encounters,
    pub creatures: Vec<Creature>,
    pub weather: Weather,
    pub hex_grid: HexGrid,
    pub hexes: Vec<Hex>,
    pub rock: Rock,
    pub origin: Origin,
}

/// What a reroll needs to know.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Origin {
    /// Of the generator that rolled it.
    pub edition: u8,
    pub recipe: Recipe,
    /// The extra tables that it was rolled with.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub packs: Option<Packs>,
    #[serde(default)]
    pub memory: Memory,
    /// Each pitch's Grade when the file was written. If one has since been edited, its hexes and exits follow it as
    /// the file is read. In memory this is empty.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub graded: BTreeMap<String, u8>,
    /// A digest of all the rest of the file, as its code gives it. It tells when the file has been edited, and
    /// must stay the last field.
    #[serde(default)]
    pub seal: String,
}

/// Tables beside the built-in ones.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Packs {
    /// Their files' names.
    pub names: Vec<String>,
    pub digest: u32,
}

impl Cliff {
    /// Whether the party starts at the rim, and has to come back there.
    pub fn is_descent(&self) -> bool {
        self.way == Way::Down
    }

    /// How far below itself a party on a descent can see.
    pub(crate) fn sight_down_m(&self) -> f64 {
        /// Shares of the whole depth.
        const BY_DAYLIGHT: f64 = 0.52;
        const BY_LAMP: f64 = 0.4;
        let is_dark = self.environs.climate == Climate::Underground;
        self.rock.top.y * if is_dark { BY_LAMP } else { BY_DAYLIGHT }
    }

    /// Whether a place is too deep to be seen from the rim of a descent.
    pub(crate) fn is_in_the_depths(&self, at: Point) -> bool {
        self.is_descent() && self.rock.top.y - at.y > self.sight_down_m()
    }

    /// Where the party starts: the foot, or on a descent the summit. Its id is [`Way::start`].
    pub fn start(&self) -> &Place {
        match self.way {
            Way::Up => &self.foot,
            Way::Down => &self.summit,
        }
    }

    /// Where the goal is: the summit, or on a descent the foot. Its id is [`Way::goal`].
    pub fn goal(&self) -> &Place {
        match self.way {
            Way::Up => &self.summit,
            Way::Down => &self.foot,
        }
    }

    pub fn stance(&self, id: &str) -> Option<&Stance> {
        self.stances.iter().find(|stance| stance.id == id)
    }

    pub fn pitch(&self, id: &str) -> Option<&Pitch> {
        self.pitches.iter().find(|pitch| pitch.id == id)
    }

    /// The name of a stance, pitch or route, or of `ground`, `summit` or `cliff`.
    pub fn name_of(&self, id: &str) -> Option<&str> {
        let name = match id {
            GROUND => &self.foot.name,
            SUMMIT => &self.summit.name,
            "cliff" => &self.name,
            _ if id.starts_with('S') => &self.stance(id)?.name,
            _ if id.starts_with('P') => &self.pitch(id)?.name,
            _ => &self.routes.iter().find(|route| route.id == id)?.name,
        };
        Some(name)
    }

    /// A route's hardest pitch; the first, if several tie.
    pub fn crux(&self, route: &Route) -> Option<&Pitch> {
        route
            .pitches
            .iter()
            .rev()
            .filter_map(|id| self.pitch(id))
            .max_by_key(|pitch| pitch.grade)
    }

    /// The id of each creature that is keyed to a place, and of that place.
    pub(crate) fn residents(&self) -> impl Iterator<Item = (&String, &str)> {
        let stances = self
            .stances
            .iter()
            .map(|stance| (&stance.creatures, &*stance.id));
        let places = stances.chain([
            (&self.foot.creatures, GROUND),
            (&self.summit.creatures, SUMMIT),
        ]);
        places.flat_map(|(creatures, place)| creatures.iter().map(move |id| (id, place)))
    }

    /// The ways off the ground or the summit, which are keyed like a stance's, or off a stance.
    pub fn exits(&self, id: &str) -> &[Exit] {
        match id {
            GROUND => &self.foot.exits,
            SUMMIT => &self.summit.exits,
            _ => self.stance(id).map_or(&[], |stance| &stance.exits),
        }
    }
}
