//! A system's numbers. `docs/systems.md` explains each field.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::check::{Check, Method, SummedDice};
use super::formula::Formula;
use super::sheet::Trait;
use crate::cliff::{Feature, Harm, Outcome, Pitch, Pressure, Question, Special, Test};
use crate::dice::Dice;
use crate::units::Units;

/// The Class that cannot be ascended.
pub const UNCLIMBABLE: i32 = 6;

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Numbers {
    pub name: String,
    pub units: Units,
    pub sheet: Vec<Trait>,
    /// A climber uses the first that is for them.
    pub climb: Vec<Method>,
    pub(super) test: BTreeMap<Test, Check>,
    pub(super) harm: BTreeMap<Harm, Damage>,
    pub fall: Fall,
    pub health: Health,
    #[serde(default)]
    pub dying: Dying,
    #[serde(default)]
    pub rest: Rest,
    pub luck: Option<Luck>,
    pub load: Option<Load>,
    pub fatigue: Option<Fatigue>,
    pub exhaustion: Option<Exhaustion>,
    pub classes: Option<Classes>,
    pub day: Day,
    pub pace: Pace,
    pub rope: Rope,
    pub deadline: Deadline,
    pub policy: Policy,
}

impl Numbers {
    pub fn test(&self, test: Test) -> &Check {
        &self.test[&test]
    }

    pub fn harm(&self, harm: Harm) -> &Damage {
        &self.harm[&harm]
    }

    /// If this pressure is a race: when time runs out, in minutes after leaving the ground, and what happens then.
    pub fn deadline_of(&self, pressure: &Pressure) -> Option<(u32, Outcome)> {
        let end = u32::from(pressure.after_min) + self.day.spare_min;
        let named = || self.deadline.by_name.get(&pressure.name).copied();
        let outcome = || pressure.then.or_else(named).unwrap_or_default();
        (pressure.question == Question::Time).then(|| (end, outcome()))
    }
}

/// Dice, or a table that they are rolled on.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Damage {
    pub dice: SummedDice,
    /// From the lowest roll up.
    #[serde(default)]
    pub table: Vec<i32>,
    /// The table's name.
    pub called: Option<String>,
}

impl Damage {
    pub fn of(&self, roll: i32) -> i32 {
        let row = (roll - self.dice.0.roll(|_| 1) as i32) as usize;
        self.table.get(row).copied().unwrap_or(roll).max(0)
    }

    pub fn mean(&self) -> f64 {
        let rolls = self.dice.0.results();
        let sum: i32 = rolls.iter().map(|roll| self.of(*roll as i32)).sum();
        f64::from(sum) / rolls.len() as f64
    }
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Fall {
    /// What a roped climber rolls, to hang unhurt.
    pub test: Option<Test>,
    /// A failed test meets the first that fits it.
    #[serde(default)]
    pub rows: Vec<FallRow>,
    pub damage: Option<FallDamage>,
    /// In place of `damage`: a ground fall from higher kills, and any other leaves no health.
    pub fatal_past_m: Option<f64>,
    /// The roll on which a flying predator takes an unroped climber.
    pub snatched_on: Option<i32>,
}

impl Fall {
    pub fn row(&self, roll: i32, missed_by: i32) -> Option<(usize, &FallRow)> {
        self.rows.iter().enumerate().find(|(_, row)| {
            row.roll.is_none_or(|own| own == roll) && row.missed_by.is_none_or(|by| missed_by >= by)
        })
    }

    /// The damage for falling this far.
    pub fn dice(&self, feet: i32) -> Dice {
        let Some(damage) = &self.damage else {
            return Dice::new(0, 1);
        };
        let times = (feet / i32::from(damage.each_ft)).clamp(0, damage.most.into());
        let each = damage.dice.0;
        Dice {
            count: each.count * times as u32,
            plus: each.plus * i64::from(times),
            ..each
        }
    }
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct FallDamage {
    dice: SummedDice,
    pub(super) each_ft: u16,
    /// How many times over, at most.
    #[serde(default = "without_limit")]
    most: u8,
}

fn without_limit() -> u8 {
    u8::MAX
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct FallRow {
    roll: Option<i32>,
    missed_by: Option<i32>,
    label: Option<String>,
    pub text: String,
    pub ground: bool,
    pub harm: Option<Harm>,
    pub drop_ft: u16,
    pub rope: Option<RopeHarm>,
    /// Damage to the belayer.
    pub burn: u8,
    pub pitons: Option<SummedDice>,
    pub item: bool,
    /// Whatever was in hand.
    pub drop: bool,
    /// Back at the start of the pitch.
    pub lowered: bool,
    /// Grades added to the pitch for the day.
    pub harder: u8,
}

impl FallRow {
    /// What stands first in its row of the fall table.
    pub fn label(&self) -> String {
        let rolled = self.roll.map(|roll| roll.to_string());
        self.label.clone().or(rolled).unwrap_or_default()
    }
}

keywords! {
    RopeHarm, "harm to a rope" { Broken = "broken", Frayed = "frayed" }
}

keywords! {
    Dies, "way to die" {
        AtZero = "at-zero", BelowZero = "below-zero",
        /// Health stops at 0, and as much again as the climber's full health, left over, kills.
        Overflow = "overflow",
        /// Health stops at 0, and one blow of the climber's full health kills.
        OneBlow = "one-blow",
    }
}

impl Dies {
    /// Whether a blow kills, given what it leaves of a climber's `full` health.
    pub fn kills(self, damage: i32, left: i32, full: i32) -> bool {
        match self {
            Self::AtZero => left <= 0,
            Self::BelowZero => left < 0,
            Self::Overflow => -left >= full,
            Self::OneBlow => damage >= full,
        }
    }
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Health {
    pub(super) score: Formula,
    pub dies: Dies,
    /// Only a climber who has lost half their full health in one blow is dying at 0.
    #[serde(default)]
    pub major_wounds: bool,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Dying {
    /// A friend's one chance is to give them what `rest.recover` gives.
    pub fed: bool,
    /// A friend's roll, each round.
    pub aid: Option<Check>,
    /// Their own roll, each round.
    pub save: Option<Check>,
    /// How many failed saves kill, if more than one; and how many passed ones end the danger.
    pub fails: u8,
    pub passes: Option<u8>,
    pub revives_on: Option<i32>,
    pub fails_twice_on: Option<i32>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Rest {
    pub sleep: Option<SummedDice>,
    pub full_day: Option<SummedDice>,
    pub recover: Option<Recover>,
}

/// Healing by day: a meal, or a Hit Die.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Recover {
    pub dice: SummedDice,
    #[serde(default)]
    pub(super) plus: Formula,
    pub(super) a_day: Formula,
    #[serde(default)]
    pub provision: bool,
    /// The rest that it needs first.
    #[serde(default)]
    pub after_min: u16,
}

/// A score that tests wear down.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Luck {
    pub(super) score: Formula,
    pub sleep: SummedDice,
}

/// An inventory of slots.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Load {
    pub(super) score: Formula,
    pub slots: u8,
    /// To every roll, with more items than slots.
    #[serde(default)]
    pub overloaded: i32,
}

keywords! {
    Cost, "cost" { Health = "health", Exhaustion = "exhaustion" }
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Fatigue {
    fresh_min: u32,
    pub(super) each_min: u32,
    pub costs: Cost,
}

impl Fatigue {
    /// What this long on one pitch costs.
    pub fn after(&self, minutes: u32) -> i32 {
        (minutes.saturating_sub(self.fresh_min) / self.each_min) as i32
    }
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Exhaustion {
    /// To every roll, for each level.
    pub each: i32,
    pub fatal: u8,
    /// The levels from a night with no bed.
    #[serde(default)]
    pub sleepless: u8,
}

/// Rating by Class: everyone rolls, once a day, and a partner must hold each fall.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Classes {
    of_grades: [u8; 9],
    pub walk: u8,
    pub scramble: u8,
    pub modifiers: [i32; 5],
    falls_ft: [SummedDice; 6],
    pub lasting: i32,
    pub known_route: i32,
    pub equipment: i32,
    pub teams: Vec<Team>,
    pub no: BTreeMap<Question, i32>,
    pub fumble: i32,
    pub thin_air_ft: f64,
    pub rope_breaks_past_ft: i32,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Team {
    pub climb: i32,
    pub bonus: i32,
}

impl Classes {
    pub fn of(&self, grade: u8) -> i32 {
        self.of_grades[usize::from(grade.clamp(1, 9)) - 1].into()
    }

    pub fn fall_ft(&self, class: i32) -> Dice {
        self.falls_ft[class.clamp(1, UNCLIMBABLE) as usize - 1].0
    }
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Day {
    pub spare_min: u32,
    pub twilight_min: u32,
    pub start_after_sunrise_min: u32,
    pub sunless_start_min: u32,
    pub sleep_min: u32,
    pub wait_min: u32,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Pace {
    pub per_grade_min: u32,
    pub least_min: u32,
    pub down_times: u32,
    pub abseil_min: u32,
    pub hexes_a_pitch: u32,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rope {
    /// A doubtful anchor rips out on this or under, on [`Self::ANCHOR`].
    pub anchor_fails_on: u32,
    /// What hauling a burden adds to a pitch.
    pub haul_min: u32,
}

impl Rope {
    pub const ANCHOR: Dice = Dice::new(1, 6);

    /// The chance that a doubtful anchor rips out.
    pub fn failure(&self) -> f64 {
        f64::from(self.anchor_fails_on) / f64::from(Self::ANCHOR.sides)
    }
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Deadline {
    pub harm: Harm,
    pub every_min: u32,
    /// For a pressure that does not say what it does.
    by_name: BTreeMap<String, Outcome>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Policy {
    pub least_luck: i32,
    pub least_chance: f64,
    pub quiet_chance: f64,
    pub patience_min: u32,
    pub long_day_min: u32,
    pub most_days: u32,
    pub sleeps_to_recover: bool,
}

keywords! {
    /// Rock on which conditions are never good.
    Footing, "footing" { Loose = "loose", Running = "running", Treacherous = "treacherous" }
}

impl Footing {
    pub fn of(pitch: &Pitch) -> Option<Self> {
        let is_treacherous = pitch.specials.contains(&Special::Treacherous);
        Self::of_feature(pitch.feature)
            .or(pitch.loose.then_some(Self::Loose))
            .or(is_treacherous.then_some(Self::Treacherous))
    }

    pub fn of_feature(feature: Feature) -> Option<Self> {
        match feature {
            Feature::Waterfall => Some(Self::Running),
            Feature::Choss => Some(Self::Loose),
            _ => None,
        }
    }
}
