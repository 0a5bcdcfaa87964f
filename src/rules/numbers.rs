//! The numbers in `tables/rules/numbers.toml`, which explains them.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::{Deserialize, Deserializer};

use super::Climber;
use crate::cliff::{Harm, Question};
use crate::dice::Dice;

pub static NUMBERS: LazyLock<Numbers> = LazyLock::new(|| {
    toml::from_str(include_str!("../../tables/rules/numbers.toml")).expect("a test reads it")
});

#[derive(Debug, Deserialize)]
pub struct Numbers {
    pub day: Day,
    pub pace: Pace,
    pub troika: Troika,
    pub d100: D100,
    pub scale: Scales,
    pub policy: Policy,
    pub party: Typical,
}

#[derive(Debug, Clone, Copy)]
pub struct Written(pub Dice);

impl<'de> Deserialize<'de> for Written {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        String::deserialize(from)?
            .parse()
            .map(Self)
            .map_err(serde::de::Error::custom)
    }
}

#[derive(Debug, Deserialize)]
pub struct Day {
    pub spare_min: u32,
    pub twilight_min: u32,
    pub start_after_sunrise_min: u32,
    pub sunless_start_min: u32,
    pub sleep_min: u32,
    pub rest_min: u32,
}

#[derive(Debug, Deserialize)]
pub struct Pace {
    pub per_grade_min: u32,
    pub least_min: u32,
    pub down_times: u32,
    pub abseil_min: u32,
    pub hexes_a_pitch: usize,
}

#[derive(Debug, Deserialize)]
pub struct Troika {
    pub slots: i32,
    pub fresh_min: u32,
    pub tiring_min: u32,
    pub very_high_m: f64,
    pub meals_a_day: u8,
    pub meal: Written,
    pub sleep: Written,
    pub damage: BTreeMap<Harm, [i32; 6]>,
    pub falls: BTreeMap<u8, FallRow>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct FallRow {
    pub ground: bool,
    pub harm: Option<Harm>,
    pub rope: Option<RopeHarm>,
    /// Damage to the belayer.
    pub burn: i32,
    pub pitons: Option<Written>,
    pub item: bool,
    pub drop: bool,
    /// Back at the start of the pitch.
    pub lowered: bool,
    pub harder: u8,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum RopeHarm {
    Broken,
    Frayed,
}

#[derive(Debug, Deserialize)]
pub struct D100 {
    classes: [u8; 9],
    pub walk_class: u8,
    pub scramble_class: u8,
    pub descent_class: u8,
    pub class_modifiers: [i32; 5],
    pub falls_ft: [Written; 6],
    pub pressure: i32,
    pub known_route: i32,
    pub equipment: i32,
    pub teams: Vec<Team>,
    pub no: BTreeMap<Question, i32>,
    pub per_grade: i32,
    pub always_fails: i32,
    pub fumble: i32,
    pub thin_air_ft: f64,
    pub rope_breaks_past_ft: i32,
    pub damage: Written,
    pub damage_each_ft: i32,
    pub other_rolls: i32,
}

impl D100 {
    pub fn class(&self, grade: u8) -> u8 {
        self.classes[usize::from(grade.clamp(1, 9)) - 1]
    }
}

#[derive(Debug, Deserialize)]
pub struct Team {
    pub climb: i32,
    pub bonus: i32,
}

#[derive(Debug, Deserialize)]
pub struct Scales {
    pub fifth: Scale,
    pub ose: Scale,
}

#[derive(Debug, Deserialize)]
pub struct Scale {
    base: i32,
    pub per_grade: i32,
}

impl Scale {
    pub fn of(&self, grade: u8) -> i32 {
        self.base + self.per_grade * i32::from(grade)
    }
}

#[derive(Debug, Deserialize)]
pub struct Policy {
    pub least_luck: i32,
    pub least_chance: f64,
    pub patience_min: u32,
    pub long_day_min: u32,
    pub most_days: u32,
}

#[derive(Debug, Deserialize)]
pub struct Typical {
    pub ropes: i32,
    pub rope_m: i32,
    pub pitons: i32,
    pub provisions_each: i32,
    pub spacing_ft: i32,
    pub climbers: Vec<Climber>,
}
