//! Special rules as data, so that any rule system can word them and the engine can apply them.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

keywords! {
    /// The checklist before a pitch. Each "no" makes it harder.
    Question, "checklist question" {
        Gear = "gear", FullStamina = "full-stamina", HalfStamina = "half-stamina", Slot = "slot", Hands = "hands",
        Conditions = "conditions", Light = "light", Time = "time",
    }
}

keywords! {
    /// A state of the day that some pitches feel more than others.
    When, "condition" {
        Wet = "wet", Wind = "wind", Frost = "frost", Heat = "heat",
        /// Within an hour of sunrise or sunset.
        Twilight = "twilight",
        /// Night, mist or smoke.
        PoorLight = "poor-light",
        HighTide = "high-tide",
    }
}

impl When {
    /// The question whose +1 a pitch's own condition replaces.
    pub fn question(self) -> Question {
        if self == Self::PoorLight {
            Question::Light
        } else {
            Question::Conditions
        }
    }
}

/// While `when` holds, the pitch is harder by `grade`, in place of the matching question's +1.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Condition {
    pub when: When,
    pub grade: i8,
}

/// A rule of one pitch or stance.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "rule", rename_all = "kebab-case", deny_unknown_fields)]
pub enum Special {
    /// Rockfall also comes on this result of the encounter dice.
    Rockfall {
        #[serde(default)]
        on: i64,
    },
    /// Any fall from this pitch is a ground fall.
    GroundFall,
    /// The pitch needs a rope this long.
    Rope { length_m: u16 },
    /// The pitch always takes the leader this long.
    Duration { minutes: u16 },
    /// Part of the way up (`share`, from 0 to 1) a climber can leave for the stance `to`, at this Grade.
    Escape { to: String, share: f64, grade: u8 },
    /// Whoever belays from this stance shares the leader's ground fall.
    SharedFall,
    /// The pitch's only anchor may rip out, whenever an abseil or a fixed rope loads it.
    Doubtful,
    /// The rope hangs wide of the stance below, so an abseil ends in a swing.
    Swing,
    /// The rock leans away out of reach. The pitch is only abseiled, and only a fixed rope leads back up it.
    FreeHanging,
    /// A lookout at the place `from` sees this pitch. The leader sneaks, or the alarm rises. Poor
    /// light hides the party, and a post that it has reached watches no more.
    Watched { from: String },
    /// The pitch cannot be climbed while this holds.
    Shut { when: When },
    /// The pitch cannot be started from this long after the party leaves the ground.
    Closes { after_min: u16 },
    /// The pitch cannot be climbed until the party has been to the stance `key`.
    Locked { key: String },
    /// The pitch goes only from its lower end to its upper, and there is no way back down it.
    OneWay,
    /// Conditions on the pitch are never good: it is greasy, smoky, scalding or the like.
    Treacherous,
}

keywords! {
    /// How hard something hits: 1 damage, or a row of Troika's damage table.
    #[derive(Default)]
    Harm, "harm" {
        Graze = "graze", #[default] Small = "small", Modest = "modest", Large = "large", Gigantic = "gigantic",
        Maul = "maul",
    }
}

keywords! {
    /// What a character is tested on.
    Test, "test" {
        Luck = "luck", Climb = "climb", Strength = "strength", Agility = "agility", Endurance = "endurance",
        Notice = "notice", Nerve = "nerve", Lore = "lore", Talk = "talk", Sneak = "sneak", Tinker = "tinker",
    }
}

keywords! {
    Gear, "gear" { Rope = "rope", Piton = "piton", Provision = "provision", Item = "item" }
}

/// What an encounter or a trap does.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "do", rename_all = "kebab-case", deny_unknown_fields)]
pub enum Effect {
    /// Hurts the leader, or `everyone`, unless they pass the test.
    Harm {
        harm: Harm,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        unless: Option<Test>,
        #[serde(default)]
        everyone: bool,
    },
    /// A leader who is on a pitch falls, unless they pass the test.
    Fall { unless: Test },
    /// The party loses time.
    Delay { minutes: u16 },
    /// A checklist answer is "no" for a while, and pitches that feel `brings` feel it.
    No {
        question: Question,
        minutes: u16,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        brings: Option<When>,
    },
    /// The party loses one of these, unless the leader passes the test.
    Lose {
        gear: Gear,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        unless: Option<Test>,
    },
    /// The holder's alarm rises a step, unless the leader passes the test.
    Alarm {
        #[serde(default, skip_serializing_if = "Option::is_none")]
        unless: Option<Test>,
    },
    /// Move once on the weather flower.
    Weather,
    /// `number` (dice) of the creature with this id arrive.
    Meet { creature: String, number: String },
}

/// The ids of the creatures that these effects bring.
pub(crate) fn met(effects: &[Effect]) -> impl Iterator<Item = &String> {
    effects.iter().filter_map(|effect| match effect {
        Effect::Meet { creature, .. } => Some(creature),
        _ => None,
    })
}
