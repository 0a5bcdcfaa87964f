//! The arithmetic of d100 climbing, and the exact odds of an expedition.

use serde::Serialize;

use super::Party;
use super::flags::Flags;
use super::numbers::NUMBERS;
use super::party::within;
use crate::cliff::Question;
use crate::dice::Dice;
use crate::{Error, Result};

/// The Class that cannot be ascended.
pub(super) const UNCLIMBABLE: i32 = 6;
const MOST_DAYS: usize = 1000;

/// What a climber must roll at or under, on ground of this Class.
pub(super) fn target(party: &Party, who: usize, leads: bool, class: i32, nos: Flags) -> i32 {
    let (d100, equipped) = (&NUMBERS.d100, !nos.has(Question::Gear));
    let seen = (class - i32::from(equipped && !leads)).clamp(1, UNCLIMBABLE - 1);
    let weakest = party
        .climbers
        .iter()
        .map(|climber| climber.climb)
        .min()
        .filter(|_| party.climbers.len() > 1);
    let team = d100
        .teams
        .iter()
        .find(|team| weakest >= Some(team.climb))
        .map_or(0, |team| team.bonus);
    let troubles: i32 = d100
        .no
        .iter()
        .filter(|(question, _)| nos.has(**question))
        .map(|(_, cost)| cost)
        .sum();
    let aids =
        d100.equipment * i32::from(equipped) + d100.known_route * i32::from(party.known_route);
    party.climbers[who].climb + d100.class_modifiers[seen as usize - 1] + team + aids + troubles
}

pub(super) fn passes(roll: i32, target: i32) -> bool {
    roll <= target && roll < NUMBERS.d100.always_fails
}

pub(super) fn success(target: i32) -> f64 {
    f64::from(target.clamp(0, NUMBERS.d100.always_fails - 1)) / 100.0
}

pub(super) fn fall_ft(class: i32) -> Dice {
    NUMBERS.d100.falls_ft[class.clamp(1, UNCLIMBABLE) as usize - 1].0
}

/// 1d6-2 for each full 10 ft.
pub(super) fn damage(feet: i32) -> Dice {
    let (each, times) = (NUMBERS.d100.damage.0, feet / NUMBERS.d100.damage_each_ft);
    Dice {
        count: each.count * times as u32,
        plus: each.plus * i64::from(times),
        ..each
    }
}

pub(super) fn breaks_rope(party: &Party, drop_ft: i32) -> bool {
    drop_ft > NUMBERS.d100.rope_breaks_past_ft && !party.modern_rope
}

/// Days of an expedition as typed: `4`, `4w` in bad weather, `4a` above 26,000 ft, `2x14` for a fortnight.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Stage {
    class: i32,
    bad_weather: bool,
    thin_air: bool,
    days: usize,
}

impl Stage {
    /// One roll, on a pitch of this Grade.
    pub fn pitch(grade: i32, down: bool) -> Result<Self> {
        within("grade", grade, 0, 30)?;
        let class = match NUMBERS.d100.class(grade as u8).into() {
            UNCLIMBABLE if down => NUMBERS.d100.descent_class.into(),
            UNCLIMBABLE => {
                refuse!(
                    Forbidden,
                    "Grade {grade} is Class 6, which can be descended on ropes but not climbed"
                )
            }
            class => class,
        };
        Ok(Self {
            class,
            bad_weather: false,
            thin_air: false,
            days: 1,
        })
    }
}

impl std::str::FromStr for Stage {
    type Err = Error;

    fn from_str(typed: &str) -> Result<Self> {
        let text = typed.trim().to_lowercase();
        let (day, days) = text.split_once(['x', '×']).unwrap_or((&text, "1"));
        match (day.trim_end_matches(['w', 'a']).parse(), days.parse()) {
            (Ok(class @ 1..=UNCLIMBABLE), Ok(days @ 1..=MOST_DAYS)) => Ok(Self {
                class,
                bad_weather: day.contains('w'),
                thin_air: day.contains('a'),
                days,
            }),
            _ => refuse!(
                "`{typed}` is not a day's Class. Give 1 to 6, then `w` for bad weather, `a` for altitude \
                 or `x3` for three such days: 2x14,4,4w,5a"
            ),
        }
    }
}

#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Expedition {
    pub days: Vec<ExpeditionDay>,
    pub climbers: Vec<ExpeditionClimber>,
    /// The chance that anyone fails a roll on any day.
    pub anyone_fails: f64,
    /// A fall that the partner holds.
    pub roped_fall_ft: i32,
    pub roped_fall_damage: String,
    pub rope_breaks: bool,
}

#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct ExpeditionDay {
    /// After weather and altitude.
    pub class: i32,
    /// For each climber.
    pub needs: Vec<i32>,
    /// With no rope to stop it.
    pub fall_ft: String,
}

#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct ExpeditionClimber {
    pub name: String,
    pub leads: bool,
    /// At least once.
    pub fails: f64,
    pub fumbles: f64,
}

impl Expedition {
    /// The exact odds, with one roll a day.
    pub fn new(stages: &[Stage], party: &Party) -> Result<Self> {
        party.check()?;
        if !(1..=MOST_DAYS).contains(&stages.iter().map(|stage| stage.days).sum()) {
            refuse!(Limit, "an expedition lasts from 1 to {MOST_DAYS} days");
        }
        let leader = party.best(|climber| climber.climb);
        let mut days = Vec::new();
        for stage in stages {
            let foul = stage.bad_weather || party.no.contains(&Question::Conditions);
            let class = stage.class + i32::from(foul) + i32::from(stage.thin_air && !party.oxygen);
            if class >= UNCLIMBABLE {
                refuse!(
                    Forbidden,
                    format!(
                        "day {} comes to Class {class}, which cannot be climbed. Wait out the weather, take oxygen \
                     or find an easier way",
                        days.len() + 1
                    )
                );
            }
            let needs = party.climbers.iter().enumerate().map(|(who, climber)| {
                let mut nos = party.nos(climber);
                nos.raise(Question::Gear, party.ropes == 0 || party.pitons == 0);
                target(party, who, who == leader, class, nos)
            });
            let day = ExpeditionDay {
                class,
                needs: needs.collect(),
                fall_ft: fall_ft(class).to_string(),
            };
            days.extend(std::iter::repeat_n(day, stage.days));
        }
        let ever =
            |safe: &dyn Fn(&ExpeditionDay) -> f64| 1.0 - days.iter().map(safe).product::<f64>();
        let climbers: Vec<_> = (party.climbers.iter().enumerate())
            .map(|(who, climber)| ExpeditionClimber {
                name: climber.name.clone(),
                leads: who == leader,
                fails: ever(&|day| success(day.needs[who])),
                fumbles: ever(&|_| f64::from(NUMBERS.d100.fumble - 1) / 100.0),
            })
            .collect();
        Ok(Self {
            anyone_fails: 1.0
                - climbers
                    .iter()
                    .map(|climber| 1.0 - climber.fails)
                    .product::<f64>(),
            days,
            climbers,
            roped_fall_ft: party.spacing_ft,
            roped_fall_damage: damage(party.spacing_ft).to_string(),
            rope_breaks: breaks_rope(party, party.spacing_ft),
        })
    }
}
