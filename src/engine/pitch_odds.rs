//! The exact odds of one attempt at one pitch.

use std::collections::BTreeMap;

use serde::Serialize;

use super::party::within;
use super::{Engine, Leg, Party, pace};
use crate::cliff::{Direction, Question};
use crate::system::Rules;
use crate::{Cliff, Result};

pub(super) const MOST_GRADE: i32 = 30;

/// One attempt at one pitch.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct PitchOdds {
    /// The party's best climber, and what they add to the dice or must roll under.
    pub leader: String,
    pub score: i32,
    pub automatic: bool,
    pub success: f64,
    pub leader_min: u32,
    pub second_min: u32,
    /// In damage, or in levels of exhaustion.
    pub fatigue: i32,
    /// Each row's chance, by its label. An unroped fall counts under the table's own ground fall, if it has one.
    pub fall_rows: BTreeMap<String, f64>,
    /// An unroped fall, where it has none.
    pub ground: f64,
    /// A fall that the test makes harmless.
    pub hangs: f64,
    /// An unroped fall into a predator's talons.
    pub snatched: f64,
    /// After the checklist.
    pub raised_grade: i32,
    pub no: Vec<Question>,
}

impl PitchOdds {
    /// In rules with Classes everyone rolls, so see [`Expedition`](super::Expedition).
    pub fn new(rules: Rules, grade: i32, down: bool, party: &Party) -> Result<Self> {
        within("grade", grade, 0, MOST_GRADE)?;
        let no_cliff = Cliff::default();
        let engine = Engine::new(&no_cliff, rules, party.clone())?;
        let fall = &engine.numbers.fall;
        let Some(test) = fall.test.filter(|_| !rules.has_classes()) else {
            refuse!(Conflict, "{rules} rolls for days, and not for one leader");
        };
        let leg = Leg {
            grade: grade as u8,
            direction: if down { Direction::Down } else { Direction::Up },
            ..Leg::default()
        };
        let climb = engine.start(0);
        let who = climb.leader;
        let odds = engine.reckon(&climb, &leg, who);
        if !odds.possible {
            let name = &engine.party.climbers[who].name;
            refuse!(Forbidden, "{name} cannot lead a pitch as hard as that");
        }
        let fatigue = engine.numbers.fatigue.as_ref();
        let nos = Question::ALL.iter().copied();
        let mut exact = Self {
            leader: engine.party.climbers[who].name.clone(),
            score: odds.score,
            automatic: odds.automatic,
            success: engine.chance(who, &odds),
            leader_min: odds.minutes,
            second_min: pace::half(odds.minutes),
            fatigue: fatigue.map_or(0, |fatigue| fatigue.after(odds.minutes)),
            fall_rows: BTreeMap::new(),
            ground: 0.0,
            hangs: 0.0,
            snatched: 0.0,
            raised_grade: odds.difficulty,
            no: nos.filter(|question| odds.nos.has(*question)).collect(),
        };
        let is_roped = engine.is_roped(&climb, &leg, who);
        let check = engine.numbers.test(test);
        let needs = engine.needs(&climb, who, test);
        let failure = 1.0 - exact.success;
        for (roll, chance) in check.rolls().filter(|_| failure > 0.0) {
            let row = match is_roped {
                true if check.passes(roll, needs) => None,
                true => fall.row(roll, check.miss(roll, needs)).map(|(_, row)| row),
                false => fall.rows.iter().find(|row| row.ground),
            };
            let outcome = match row {
                _ if !is_roped && fall.snatched_on == Some(roll) => &mut exact.snatched,
                Some(row) => exact.fall_rows.entry(row.label()).or_default(),
                None if is_roped => &mut exact.hangs,
                None => &mut exact.ground,
            };
            *outcome += failure * chance;
        }
        Ok(exact)
    }
}
