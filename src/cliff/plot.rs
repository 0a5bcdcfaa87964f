//! What is going on: where the climb leads, who holds the cliff, and how they answer intruders.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Effect, Feature, Goal, Holder, Likenesses, Point, Prose, Question};

/// The plot's cause is the cliff's `legend`, its errand the `lure`, and its clock the `pressure`.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Plot {
    /// Two cliffs with one id tell the same story.
    pub id: String,
    /// It is keyed as the `summit`, or on a descent as the `foot`.
    pub goal: Goal,
    #[serde(default, skip_serializing_if = "Likenesses::is_empty")]
    pub drawn_as: Likenesses,
    /// The middle of the goal's base: on the rim, or on a descent on the ground.
    pub goal_at: Point,
    pub holder: Holder,
    /// For the referee: who holds the cliff, and what they want.
    #[serde(default, skip_serializing_if = "Prose::is_empty")]
    pub secret: Prose,
    /// What bars the top, as it looks from the ground.
    #[serde(default, skip_serializing_if = "Prose::is_empty")]
    pub text: Prose,
    /// The id of the stance at the cause.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub cause: Option<String>,
    /// The id of the stance where the holder lives.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub lair: Option<String>,
    /// The ids of the pitches by which the holder comes and goes. The picture shows what is fixed to them.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub holder_line: Vec<String>,
    /// The ids of the pitches that the errand's trail follows.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub errand_line: Vec<String>,
    /// From the first step to the last. Each fall, sighting or `alarm` effect raises it by one.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub alarm: Vec<AlarmStep>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub patrols: Vec<Patrol>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub burden: Option<Burden>,
}

/// What the holder does when the alarm rises to this step.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct AlarmStep {
    /// What the party sees or hears.
    pub text: Prose,
    #[serde(default, skip_serializing_if = "Prose::is_empty")]
    pub secret: Prose,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub effects: Vec<Effect>,
}

/// Some of the holder's people, who go along a beat and back. A party that meets them raises the
/// alarm, unless it hides.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Patrol {
    pub creature: String,
    /// A number, or dice.
    pub number: String,
    /// The ids of its stances. It is at the first when the party leaves the ground.
    pub beat: Vec<String>,
    /// How often it moves on by one stance.
    pub every_min: u16,
}

/// Something that the errand makes the party carry.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Burden {
    /// As in "carrying the bell".
    pub name: String,
    /// The id of the place where it is taken up: a stance's, `ground` or `summit`.
    pub from: String,
    /// The checklist answer that is "no" from then on.
    pub question: Question,
}

/// A feature that outlasts a pitch, such as a crack system or a gully. It is described once.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Formation {
    pub name: String,
    pub feature: Feature,
    /// The ids of the pitches that follow it, from one end to the other.
    pub pitches: Vec<String>,
    pub text: Prose,
    /// The plot's cause made it.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub caused: bool,
}

keywords! {
    /// What a deadline does to a party that is still on the face.
    #[derive(Default)]
    Outcome, "outcome" {
        /// The errand is lost.
        #[default] TooLate = "too-late",
        /// The foot can no longer be reached.
        CutOff = "cut-off",
        /// The face itself harms everyone, again and again, until they are off it.
        Deadly = "deadly",
    }
}
