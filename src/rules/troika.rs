//! Troika's arithmetic, and the exact odds of one pitch.

use std::collections::BTreeMap;

use serde::Serialize;

use super::flags::Flags;
use super::numbers::NUMBERS;
use super::party::within;
use super::{Party, pace};
use crate::Result;
use crate::cliff::Question;

/// Double six, which fails any test.
pub(super) const BOXCARS: i32 = 12;

/// Of 36.
fn ways(two_d6: i32) -> i32 {
    (6 - (two_d6 - 7).abs()).max(0)
}

/// The chance of winning the opposed roll, where ties are rolled again.
pub(super) fn success(skill_total: i32, grade: i32) -> f64 {
    let (mut wins, mut ties, mut higher) = (0, 0, 0);
    for against in (2..=12).rev() {
        let tying = against + grade - skill_total;
        higher = if against == 12 {
            (tying + 1..=12).map(ways).sum()
        } else {
            higher + ways(tying + 1)
        };
        wins += ways(against) * higher;
        ties += ways(against) * ways(tying);
    }
    f64::from(wins) / f64::from(36 * 36 - ties)
}

pub(super) fn is_automatic(skill_total: i32, grade: i32, nos: Flags) -> bool {
    nos.count() == 0 && skill_total > grade
}

pub(super) fn passes(two_d6: i32, score: i32) -> bool {
    two_d6 <= score && two_d6 != BOXCARS
}

/// The damage from this long on one pitch.
pub(super) fn fatigue(minutes: u32) -> i32 {
    (minutes.saturating_sub(NUMBERS.troika.fresh_min) / NUMBERS.troika.tiring_min) as i32
}

/// One attempt at one pitch.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct PitchOdds {
    pub automatic: bool,
    pub success: f64,
    pub leader_min: u32,
    pub second_min: u32,
    pub fatigue: i32,
    /// Each row's chance. With no rope or no pitons there is only row 2, the ground fall.
    pub fall_rows: BTreeMap<u8, f64>,
    /// A fall that Luck makes harmless.
    pub hangs: f64,
    /// An unroped fall into a predator's talons.
    pub snatched: f64,
    /// After the checklist.
    pub raised_grade: i32,
    pub no: Vec<Question>,
}

impl PitchOdds {
    /// The exact odds for the party's best climber.
    pub fn new(grade: i32, down: bool, party: &Party) -> Result<Self> {
        within("grade", grade, 0, 30)?;
        party.check()?;
        let (leader, roped) = (party.leader(), party.ropes > 0 && party.pitons > 0);
        let mut nos = party.nos(leader);
        nos.raise(Question::Gear, !roped);
        let raised_grade = grade + nos.count();
        let automatic = is_automatic(leader.skill_total(), raised_grade, nos);
        let success = if automatic {
            1.0
        } else {
            success(leader.skill_total(), raised_grade)
        };
        let (mut fall_rows, mut hangs, mut snatched) = (BTreeMap::new(), 0.0, 0.0);
        for roll in (2..=12).filter(|_| success < 1.0) {
            let outcome = match roped && party.climbers.len() > 1 {
                true if passes(roll, leader.luck) => &mut hangs,
                true => fall_rows.entry(roll as u8).or_default(),
                false if roll == BOXCARS => &mut snatched,
                false => fall_rows.entry(2).or_default(),
            };
            *outcome += (1.0 - success) * f64::from(ways(roll)) / 36.0;
        }
        let leader_min = pace::leader_min(raised_grade, leader.ranks, down);
        let (second_min, fatigue) = (pace::half(leader_min), fatigue(leader_min));
        let no = Question::ALL
            .iter()
            .copied()
            .filter(|question| nos.has(*question))
            .collect();
        Ok(Self {
            automatic,
            success,
            leader_min,
            second_min,
            fatigue,
            fall_rows,
            hangs,
            snatched,
            raised_grade,
            no,
        })
    }
}
