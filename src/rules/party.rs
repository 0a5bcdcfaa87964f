//! Who is climbing, with what, and by which of the optional rules.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::flags::Flags;
use super::numbers::NUMBERS;
use crate::cliff::Question;
use crate::{Error, Result};

const MOST_CLIMBERS: usize = 100;

/// A character. Troika uses `skill` to `holding`; d100 uses `climb` and `hp`, with `ranks` for pace alone.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Climber {
    pub name: String,
    pub skill: i32,
    /// In Climb.
    pub ranks: i32,
    pub stamina: i32,
    pub luck: i32,
    /// Inventory slots in use.
    pub items: i32,
    /// Carries something in hand.
    #[serde(default)]
    pub holding: bool,
    /// Per cent.
    pub climb: i32,
    pub hp: i32,
}

keywords! {
    /// How often d100 climbers roll.
    #[derive(Default)]
    RollEach, "interval" { #[default] Day = "day", Pitch = "pitch" }
}

/// Whatever a party file leaves out is the typical party's.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Party {
    #[serde(alias = "climber", deserialize_with = "climbers")]
    pub climbers: Vec<Climber>,
    pub ropes: i32,
    pub rope_m: i32,
    pub pitons: i32,
    /// In all. Six each, unless given.
    pub provisions: Option<i32>,
    /// Checklist answers that are "no" all the way.
    pub no: Vec<Question>,
    /// When it leaves the ground, as "07:30". An hour after sunrise, unless given.
    pub start: Option<String>,
    /// This and the rest are for d100.
    pub roll_each: RollEach,
    pub known_route: bool,
    pub oxygen: bool,
    /// Of free rope between climbers.
    pub spacing_ft: i32,
    /// Does not break in a long drop, as a 1930s rope does.
    pub modern_rope: bool,
    /// A failed roll means "turn back", and only a fumble is a fall.
    pub generous: bool,
}

/// A climber as typed: any of the numbers, or none.
#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Sheet {
    pub name: Option<String>,
    pub skill: Option<i32>,
    pub ranks: Option<i32>,
    pub stamina: Option<i32>,
    pub luck: Option<i32>,
    pub items: Option<i32>,
    pub holding: Option<bool>,
    pub climb: Option<i32>,
    pub hp: Option<i32>,
}

impl Sheet {
    /// `climber`, changed as this says.
    pub fn over(self, climber: Climber) -> Climber {
        Climber {
            name: self.name.unwrap_or(climber.name),
            skill: self.skill.unwrap_or(climber.skill),
            ranks: self.ranks.unwrap_or(climber.ranks),
            stamina: self.stamina.unwrap_or(climber.stamina),
            luck: self.luck.unwrap_or(climber.luck),
            items: self.items.unwrap_or(climber.items),
            holding: self.holding.unwrap_or(climber.holding),
            climb: self.climb.unwrap_or(climber.climb),
            hp: self.hp.unwrap_or(climber.hp),
        }
    }
}

fn climbers<'de, D: serde::Deserializer<'de>>(from: D) -> Result<Vec<Climber>, D::Error> {
    let sheets = Vec::<Sheet>::deserialize(from)?.into_iter().enumerate();
    Ok(sheets
        .map(|(at, sheet)| {
            sheet.over(Climber {
                name: Climber::typical(at).name,
                ..Climber::typical(0)
            })
        })
        .collect())
}

impl Climber {
    /// The typical party's climber at this place on the rope.
    fn typical(at: usize) -> Self {
        let all = &NUMBERS.party.climbers;
        let extra = || Self {
            name: format!("Climber {}", at + 1),
            ..all[all.len() - 1].clone()
        };
        all.get(at).cloned().unwrap_or_else(extra)
    }

    pub fn skill_total(&self) -> i32 {
        self.skill + self.ranks
    }

    pub fn check(&self) -> Result<()> {
        within("skill", self.skill, 0, 30)?;
        within("ranks", self.ranks, 0, 30)?;
        within("stamina", self.stamina, 1, 999)?;
        within("luck", self.luck, 0, 99)?;
        within("items", self.items, 0, 99)?;
        within("climb", self.climb, 0, 200)?;
        within("hp", self.hp, 1, 999)
    }
}

pub(super) fn burdens(items: i32, holding: bool) -> Flags {
    let mut nos = Flags::default();
    nos.raise(Question::Slot, items >= NUMBERS.troika.slots);
    nos.raise(Question::Hands, holding);
    nos
}

pub(super) fn within(what: &str, number: i32, least: i32, most: i32) -> Result<()> {
    if !(least..=most).contains(&number) {
        refuse!(
            Limit,
            "`{what}` cannot be {number}: give a number from {least} to {most}"
        );
    }
    Ok(())
}

impl Default for Party {
    fn default() -> Self {
        let typical = &NUMBERS.party;
        Self {
            climbers: typical.climbers.clone(),
            ropes: typical.ropes,
            rope_m: typical.rope_m,
            pitons: typical.pitons,
            provisions: None,
            no: Vec::new(),
            start: None,
            roll_each: RollEach::Day,
            known_route: false,
            oxygen: false,
            spacing_ft: typical.spacing_ft,
            modern_rope: false,
            generous: false,
        }
    }
}

impl Party {
    /// Reads a party file.
    pub fn from_toml(text: &str) -> Result<Self> {
        if text.trim().is_empty() {
            refuse!("this file is empty. Describe each climber under a line that says [[climber]]");
        }
        let party: Self =
            toml::from_str(text).map_err(|error| Error::new(error.to_string().trim_end()))?;
        party.check().map(|()| party)
    }

    /// Drops the last climbers, or adds typical ones.
    pub fn resize(&mut self, size: i32) -> Result<()> {
        within("climbers", size, 1, MOST_CLIMBERS as i32)?;
        self.climbers.truncate(size as usize);
        self.climbers
            .extend((self.climbers.len()..size as usize).map(Climber::typical));
        Ok(())
    }

    pub fn provisions(&self) -> i32 {
        self.provisions
            .unwrap_or(NUMBERS.party.provisions_each * self.climbers.len() as i32)
    }

    /// Who leads first, in Troika.
    pub fn leader(&self) -> &Climber {
        &self.climbers[self.best(Climber::skill_total)]
    }

    /// The first of those who score highest.
    pub(super) fn best(&self, score: impl Fn(&Climber) -> i32) -> usize {
        (0..self.climbers.len())
            .rev()
            .max_by_key(|&who| score(&self.climbers[who]))
            .unwrap_or(0)
    }

    /// The answers that are "no" for a climber who has yet to leave the ground.
    pub(super) fn nos(&self, climber: &Climber) -> Flags {
        Flags::of(&self.no).with(burdens(climber.items, climber.holding))
    }

    /// Minutes after midnight.
    pub(super) fn start_min(&self) -> Result<Option<u32>> {
        let read = |typed: &String| {
            let (hours, minutes) = typed
                .trim()
                .split_once([':', '.'])
                .unwrap_or((typed.trim(), "00"));
            match (hours.parse::<u32>(), minutes.parse::<u32>()) {
                (Ok(hour @ ..24), Ok(minute @ ..60)) if minutes.len() == 2 => {
                    Ok(hour * 60 + minute)
                }
                _ => refuse!(
                    "`start` cannot be `{typed}`: give a time by the 24-hour clock, such as 07:30"
                ),
            }
        };
        self.start.as_ref().map(read).transpose()
    }

    /// Refuses a party that cannot be.
    pub fn check(&self) -> Result<()> {
        within(
            "climbers",
            self.climbers.len().try_into().unwrap_or(i32::MAX),
            1,
            MOST_CLIMBERS as i32,
        )?;
        for climber in &self.climbers {
            climber
                .check()
                .map_err(|error| error.within(&climber.name))?;
        }
        within("ropes", self.ropes, 0, 999)?;
        within("rope_m", self.rope_m, 5, 999)?;
        within("pitons", self.pitons, 0, 999)?;
        within("provisions", self.provisions(), 0, 999)?;
        within("spacing_ft", self.spacing_ft, 1, 200)?;
        self.start_min().map(drop)
    }
}
