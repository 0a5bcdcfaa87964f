//! A roll that passes or fails, and its exact chance.

use serde::{Deserialize, Deserializer};

use super::formula::Formula;
use crate::dice::Dice;

const MOST_DICE: u32 = 20;
const MOST_SIDES: u32 = 100;
const MOST_ADDED: i64 = 999;

/// Dice that are simply added up, as a system's file writes them.
#[derive(Debug, Clone, Copy)]
pub struct SummedDice(pub Dice);

impl std::str::FromStr for SummedDice {
    type Err = String;

    fn from_str(typed: &str) -> Result<Self, String> {
        let dice: Dice = match typed {
            // As in `sleep = "all"`: more than anyone has lost.
            "all" => MOST_ADDED.to_string().parse(),
            _ => typed.parse(),
        }
        .map_err(|error: crate::Error| error.to_string())?;
        let is_small =
            dice.count <= MOST_DICE && dice.sides <= MOST_SIDES && dice.plus.abs() <= MOST_ADDED;
        if !is_small || dice.times != 1 || dice.sides == 66 {
            return Err(format!(
                "`{typed}`: add up at most {MOST_DICE} dice of at most {MOST_SIDES} sides, such as 2d6+1"
            ));
        }
        Ok(Self(dice))
    }
}

impl<'de> Deserialize<'de> for SummedDice {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let typed = match toml::Value::deserialize(from)? {
            toml::Value::String(typed) => typed,
            other => other.to_string(),
        };
        typed.parse().map_err(serde::de::Error::custom)
    }
}

/// Each total of some dice, lowest first, with the number of ways to roll it.
fn totals(dice: Dice) -> Vec<(i32, f64)> {
    let mut ways = vec![1.0];
    for _ in 0..dice.count {
        let mut more = vec![0.0; ways.len() + dice.sides as usize - 1];
        for (at, count) in ways.iter().enumerate() {
            more[at..at + dice.sides as usize]
                .iter_mut()
                .for_each(|sum| *sum += count);
        }
        ways = more;
    }
    (dice.count as i32 + dice.plus as i32..).zip(ways).collect()
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct TypedCheck {
    dice: SummedDice,
    under: Option<Formula>,
    over: Option<Formula>,
    plus: Option<Formula>,
    #[serde(default)]
    reach: i32,
    against: Option<SummedDice>,
    always_fails: Option<i32>,
    always_passes: Option<i32>,
    #[serde(default)]
    spends_luck: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Aim {
    /// At or under the score.
    Under,
    /// At or over it.
    Over,
    /// With the score added, at or over a number.
    Plus,
}

/// Whatever its aim, a check comes down to a number that the dice need.
#[derive(Debug, Deserialize)]
#[serde(try_from = "TypedCheck")]
pub struct Check {
    pub dice: Dice,
    /// The pitch's own dice, which the climber's must beat. A tie is rolled again.
    pub against: Option<Dice>,
    pub spends_luck: bool,
    /// This roll, and any worse.
    pub always_fails: Option<i32>,
    always_passes: Option<i32>,
    pub(super) score: Formula,
    aim: Aim,
    reach: i32,
    totals: Vec<(i32, f64)>,
    totals_against: Vec<(i32, f64)>,
}

impl TryFrom<TypedCheck> for Check {
    type Error = &'static str;

    fn try_from(typed: TypedCheck) -> Result<Self, Self::Error> {
        let (aim, score) = match (typed.under, typed.over, typed.plus) {
            (Some(score), None, None) => (Aim::Under, score),
            (None, Some(score), None) => (Aim::Over, score),
            (None, None, Some(score)) => (Aim::Plus, score),
            _ => return Err("a roll has one of `under`, `over` and `plus`"),
        };
        let against = typed.against.map(|dice| dice.0);
        let varies = |dice: Dice| dice.count > 0 && dice.sides > 1;
        if !varies(typed.dice.0) || !against.is_none_or(varies) {
            return Err("a roll needs real dice, such as 1d20");
        }
        if against.is_some() && aim != Aim::Plus {
            return Err("`against` goes with `plus`");
        }
        Ok(Self {
            dice: typed.dice.0,
            against,
            spends_luck: typed.spends_luck,
            always_fails: typed.always_fails,
            always_passes: typed.always_passes,
            score,
            aim,
            reach: typed.reach,
            totals: totals(typed.dice.0),
            totals_against: against.map(totals).unwrap_or_default(),
        })
    }
}

impl Check {
    pub fn is_under(&self) -> bool {
        self.aim == Aim::Under
    }

    /// A score as the rules hold it, where more is always better.
    pub(super) fn merit(&self, score: i32) -> i32 {
        if self.aim == Aim::Over { -score } else { score }
    }

    /// The number that the dice need.
    pub fn needs(&self, merit: i32) -> i32 {
        if self.is_under() {
            merit
        } else {
            self.reach - merit
        }
    }

    /// How far a roll is on the wrong side of a number. It is negative on the right side.
    pub fn miss(&self, roll: i32, needs: i32) -> i32 {
        if self.is_under() {
            roll - needs
        } else {
            needs - roll
        }
    }

    pub fn passes(&self, roll: i32, needs: i32) -> bool {
        let is_doomed = self
            .always_fails
            .is_some_and(|worst| self.miss(roll, worst) >= 0);
        let passing = self.always_passes.into_iter().chain([needs]);
        !is_doomed && passing.into_iter().any(|at| self.miss(roll, at) <= 0)
    }

    /// Each total, with its chance.
    pub fn rolls(&self) -> impl Iterator<Item = (i32, f64)> {
        let all = all_ways(&self.totals);
        self.totals
            .iter()
            .map(move |&(total, ways)| (total, ways / all))
    }

    pub fn chance(&self, needs: i32) -> f64 {
        if self.against.is_some() {
            return self.chance_opposed(needs);
        }
        let passing = self
            .totals
            .iter()
            .filter(|(total, _)| self.passes(*total, needs));
        // An empty sum is −0.
        passing.fold(0.0, |sum, (_, ways)| sum + ways) / all_ways(&self.totals)
    }

    fn chance_opposed(&self, needs: i32) -> f64 {
        let mut wins = 0.0;
        let mut ties = 0.0;
        let mut own = self.totals.iter().rev().peekable();
        let mut higher = 0.0;
        for (against, ways) in self.totals_against.iter().rev() {
            let tying = against + needs;
            while let Some((_, more)) = own.next_if(|(total, _)| *total > tying) {
                higher += more;
            }
            wins += ways * higher;
            if let Some((_, equal)) = own.peek().filter(|(total, _)| *total == tying) {
                ties += ways * equal;
            }
        }
        wins / (all_ways(&self.totals) * all_ways(&self.totals_against) - ties)
    }
}

fn all_ways(totals: &[(i32, f64)]) -> f64 {
    totals.iter().map(|(_, ways)| ways).sum()
}

/// How one kind of climber gets up a pitch.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Method {
    /// It is for those with more than 0 in this.
    pub(super) only: Option<Formula>,
    pub roll: Check,
    /// A Grade is `base + per_grade × Grade`: added to a score that is rolled under, or else to what must be reached.
    #[serde(default)]
    pub base: i32,
    pub per_grade: i32,
    /// With no "no", a climber whose score is this far ahead needs no roll.
    automatic: Option<i32>,
    /// The hardest Grade that can be led.
    pub hardest: Option<i32>,
    /// There is a roll for each stretch of this length.
    pub each_ft: Option<u16>,
    /// Each takes one Grade's time off a pitch.
    #[serde(default)]
    pub(super) ranks: Formula,
    /// Those with more than 0 in this take half the time.
    #[serde(default)]
    pub(super) twice_as_fast: Formula,
}

impl Method {
    pub fn rating(&self, grade: i32) -> i32 {
        self.base + self.per_grade * grade
    }

    /// A climber's score at this Grade. Only a score that is rolled under takes the Grade in.
    pub fn score(&self, merit: i32, grade: i32) -> i32 {
        if self.roll.is_under() {
            merit + self.rating(grade)
        } else {
            merit
        }
    }

    /// The number that the dice need, given what [`Self::score`] gave.
    pub fn needs(&self, score: i32, grade: i32) -> i32 {
        if self.roll.is_under() {
            score
        } else {
            self.roll.needs(score) + self.rating(grade)
        }
    }

    pub fn is_automatic(&self, score: i32, grade: i32) -> bool {
        let ahead = -self.roll.miss(0, self.needs(score, grade));
        self.automatic.is_some_and(|least| ahead >= least)
    }
}
