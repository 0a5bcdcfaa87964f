//! Who and what is on the cliff, and why anyone would climb it.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Effect, Exit, Harm, LandmarkKind, Outcome, Prose, Question, When};

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Passage {
    pub text: Prose,
    #[serde(default, skip_serializing_if = "Prose::is_empty")]
    pub secret: Prose,
}

/// The foot or the summit, keyed like a stance.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Place {
    pub name: String,
    pub text: Prose,
    #[serde(default, skip_serializing_if = "Prose::is_empty")]
    pub secret: Prose,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub creatures: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub props: Vec<Prop>,
    pub exits: Vec<Exit>,
}

/// A walk to, from or round the cliff.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Journey {
    pub minutes: u32,
    /// Needs hands now and then, and is more than a walk.
    pub scramble: bool,
    pub text: Prose,
    /// Its trouble.
    #[serde(default, skip_serializing_if = "Prose::is_empty")]
    pub secret: Prose,
}

/// Tide, storm, pursuit or short days: from `after_min` after the party leaves the ground, `question` is "no".
/// Where the question is `time`, the deadline falls two hours later.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Pressure {
    pub name: String,
    pub question: Question,
    pub after_min: u16,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub brings: Option<When>,
    /// What the deadline does. If this is left out, the errand is lost.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub then: Option<Outcome>,
    /// The warning that players get.
    pub text: Prose,
    #[serde(default, skip_serializing_if = "Prose::is_empty")]
    pub secret: Prose,
}

keywords! {
    /// Something small that is drawn at a stance, the foot or the summit.
    PropKind, "prop" {
        Nest = "nest", Shrine = "shrine", Ruin = "ruin", Ladder = "ladder", Flag = "flag", Hut = "hut", Tent = "tent",
        Bell = "bell", Cairn = "cairn", Statue = "statue", Door = "door", Chain = "chain", Rope = "rope",
        Bones = "bones", Hive = "hive", Web = "web", Cage = "cage", Lantern = "lantern", Fire = "fire",
        Crystals = "crystals", Fungus = "fungus", Spring = "spring", Grave = "grave", Carving = "carving",
        Winch = "winch", Chest = "chest", Garden = "garden", Boat = "boat",
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Prop {
    pub kind: PropKind,
    /// Cannot be seen from the ground, so is left off the players' picture.
    #[serde(default)]
    pub secret: bool,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Landmark {
    pub kind: LandmarkKind,
    /// Its label on the topo.
    pub name: String,
    /// The ids of the stances on it or in it, in the order met.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub stances: Vec<String>,
}

/// A story that ties places together, summed up for the referee.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Thread {
    pub name: String,
    /// The ids of the stances and pitches that it touches.
    pub places: Vec<String>,
    pub secret: Prose,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Encounters {
    pub dice: String,
    pub every_min: u16,
    pub rows: Vec<Encounter>,
}

keywords! {
    #[derive(Default)]
    EncounterKind, "kind of encounter" {
        Creature = "creature", Rockfall = "rockfall", Hazard = "hazard", Weather = "weather",
        /// Only a sight or a sound.
        #[default] Quiet = "quiet",
    }
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Encounter {
    pub min: i64,
    pub max: i64,
    #[serde(default)]
    pub name: String,
    #[serde(default)]
    pub kind: EncounterKind,
    /// The sign that players get.
    pub text: Prose,
    /// What is happening, and what can be done about it. The key words `effects` after it.
    #[serde(default, skip_serializing_if = "Prose::is_empty")]
    pub secret: Prose,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub effects: Vec<Effect>,
}

/// A creature or a person. The numbers are Troika's; other rules convert them.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Creature {
    pub id: String,
    pub name: String,
    pub skill: u8,
    pub stamina: u8,
    pub initiative: u8,
    pub armour: u8,
    pub damage: Harm,
    /// What it hits with: "beak", "ice axe".
    pub weapon: String,
    #[serde(default)]
    pub flies: bool,
    /// Six moods, for a D6.
    pub mien: Vec<String>,
    /// How it looks.
    pub text: Prose,
    /// What it wants, and any special power.
    #[serde(default, skip_serializing_if = "Prose::is_empty")]
    pub secret: Prose,
}
