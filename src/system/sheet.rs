//! A climber's sheet, and what the rules make of it.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::formula::Formula;
use super::{Check, Method, Numbers};
use crate::cliff::Test;
use crate::grammar::signed;

/// By the id of each [`Trait`].
pub type Scores = BTreeMap<String, i32>;

/// One line of a climber's sheet.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Trait {
    /// Its name in a party file.
    pub id: String,
    pub label: String,
    /// Written after the number, such as `%`.
    #[serde(default)]
    pub unit: String,
    /// It is a bonus, written with its sign.
    #[serde(default)]
    pub signed: bool,
    /// The least and the most.
    #[serde(default = "usual_range")]
    pub within: [i32; 2],
    /// For each of the typical party. The last stands for all the rest.
    pub typical: Vec<i32>,
    /// It seldom matters, and is kept out of the way.
    #[serde(default)]
    pub minor: bool,
}

fn usual_range() -> [i32; 2] {
    [0, 999]
}

impl Trait {
    /// Of the climber at this place on the rope.
    pub(crate) fn typical_at(&self, at: usize) -> i32 {
        self.typical[at.min(self.typical.len() - 1)]
    }

    /// "Climb 70%" or "Athletics +7".
    pub fn said(&self, score: i32) -> String {
        let number = if self.signed {
            signed(score)
        } else {
            score.to_string()
        };
        format!("{} {number}{}", self.label, self.unit)
    }
}

/// A sheet's formulas, worked out once. In each score for a roll, more is better.
#[derive(Debug, Clone)]
pub struct Abilities {
    pub method: &'static Method,
    pub climb: i32,
    pub ranks: i32,
    pub is_fast: bool,
    pub health: i32,
    pub luck: i32,
    pub items: i32,
    /// In the order of [`Test::ALL`].
    pub tests: Vec<i32>,
    pub aid: i32,
    pub save: i32,
    pub recoveries: i32,
    pub recovery_bonus: i32,
}

impl Numbers {
    /// `scores` has every line of the sheet.
    pub fn abilities(&'static self, scores: &Scores) -> Abilities {
        let number = |formula: &Formula| {
            formula.number(|id| scores.get(id).copied().unwrap_or_default().into())
        };
        let or_zero = |formula: Option<&Formula>| formula.map_or(0, number);
        let merit = |check: &Check| check.merit(number(&check.score));
        let is_theirs = |method: &&Method| method.only.as_ref().is_none_or(|only| number(only) > 0);
        let method = self.climb.iter().find(is_theirs).unwrap_or(&self.climb[0]);
        let recover = self.rest.recover.as_ref();
        Abilities {
            method,
            climb: merit(&method.roll),
            ranks: number(&method.ranks).max(0),
            is_fast: number(&method.twice_as_fast) > 0,
            health: number(&self.health.score).max(1),
            luck: or_zero(self.luck.as_ref().map(|luck| &luck.score)),
            items: or_zero(self.load.as_ref().map(|load| &load.score)),
            tests: Vec::from_iter(Test::ALL.iter().map(|test| merit(self.test(*test)))),
            aid: self.dying.aid.as_ref().map_or(0, merit),
            save: self.dying.save.as_ref().map_or(0, merit),
            recoveries: or_zero(recover.map(|recover| &recover.a_day)),
            recovery_bonus: or_zero(recover.map(|recover| &recover.plus)),
        }
    }

    /// Every formula that reads the sheet, with its key in the file.
    pub(super) fn formulas(&self) -> Vec<(String, &Formula)> {
        let mut all = vec![("health.score".into(), &self.health.score)];
        for (at, method) in self.climb.iter().enumerate() {
            let fields = [
                ("roll", &method.roll.score),
                ("ranks", &method.ranks),
                ("twice_as_fast", &method.twice_as_fast),
            ];
            let fields = fields
                .into_iter()
                .chain(method.only.iter().map(|only| ("only", only)));
            all.extend(fields.map(|(field, formula)| (format!("climb[{at}].{field}"), formula)));
        }
        all.extend(self.checks().map(|(key, check)| (key, &check.score)));
        all.extend(
            self.luck
                .iter()
                .map(|luck| ("luck.score".into(), &luck.score)),
        );
        all.extend(
            self.load
                .iter()
                .map(|load| ("load.score".into(), &load.score)),
        );
        if let Some(recover) = &self.rest.recover {
            all.push(("rest.recover.plus".into(), &recover.plus));
            all.push(("rest.recover.a_day".into(), &recover.a_day));
        }
        all
    }

    /// Every roll that is not a climb, with its key in the file.
    pub(super) fn checks(&self) -> impl Iterator<Item = (String, &Check)> {
        let tests = self
            .test
            .iter()
            .map(|(test, check)| (format!("test.{test}"), check));
        let aid = self
            .dying
            .aid
            .iter()
            .map(|check| ("dying.aid".into(), check));
        let save = self
            .dying
            .save
            .iter()
            .map(|check| ("dying.save".into(), check));
        tests.chain(aid).chain(save)
    }
}
