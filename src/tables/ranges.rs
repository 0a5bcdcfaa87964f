//! Dice ranges such as `1-3` and `96-00`, and the weights that they stand for.

use serde::de::Error as _;
use serde::{Deserialize, Deserializer};

use super::rolls::{Die, Rolls};
use crate::{Error, Result};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct DiceRange {
    pub min: u32,
    pub max: u32,
}

impl DiceRange {
    fn read(typed: &str) -> Option<Self> {
        let rolls = Rolls::read(typed)?;
        let range = Self {
            min: rolls.min().try_into().ok()?,
            max: rolls.max().try_into().ok()?,
        };
        (range.rolls() == rolls).then_some(range)
    }

    pub(super) fn rolls(self) -> Rolls {
        Rolls::span(self.min.into(), self.max.into())
    }

    pub fn covers(self, roll: i64) -> bool {
        (self.min.into()..=self.max.into()).contains(&roll)
    }
}

impl std::str::FromStr for DiceRange {
    type Err = Error;

    fn from_str(typed: &str) -> Result<Self> {
        let mend = "Write it like 4, 1-3 or 96-00, lowest first";
        Self::read(typed)
            .ok_or_else(|| Error::new(format!("`{typed}` is not a dice range. {mend}")))
    }
}

impl<'de> Deserialize<'de> for DiceRange {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        // A number, text, or a list of numbers.
        let typed = serde_json::Value::deserialize(from)?.to_string();
        let typed = typed.trim_matches(['"', '[', ']']);
        typed.parse().map_err(D::Error::custom)
    }
}

/// A row that may have a range.
pub trait Ranged {
    fn range(&self) -> Option<DiceRange>;
    /// Rows that are for different places may share a number.
    fn is_rival_of(&self, other: &Self) -> bool;
    fn weight(&mut self) -> &mut Option<f64>;
}

/// Gives each row that has a range its weight. A gap or an overlap is refused, with the place of the row at fault.
pub fn set_weights(rows: &mut [impl Ranged]) -> Result<(), (usize, String)> {
    let ranged = rows
        .iter()
        .enumerate()
        .filter_map(|(at, row)| Some((at, row.range()?.rolls())));
    let (places, rolls): (Vec<_>, Vec<_>) = ranged.unzip();
    if rolls.is_empty() {
        return Ok(());
    }
    let die = Die::behind(&rolls);
    die.check(&rolls, |a, b| rows[places[a]].is_rival_of(&rows[places[b]]))
        .map_err(|(row, fault)| (places[row], fault))?;
    for (at, rolls) in places.into_iter().zip(&rolls) {
        rows[at].weight().get_or_insert(die.weight(rolls) as f64);
    }
    Ok(())
}
