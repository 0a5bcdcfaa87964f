//! Dice ranges such as `1-3` and `96-00`, and the weights that they stand for.

use serde::{Deserialize, Deserializer};

use super::row::{Row, parsed};
use crate::dice::Dice;
use crate::{Error, Result};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Range {
    pub min: u32,
    pub max: u32,
}

impl Range {
    pub(super) fn read(typed: &str) -> Option<Self> {
        let (min, max) = typed
            .split_once(['-', '–', '—', '−'])
            .unwrap_or((typed, typed));
        let number = |digits: &str| {
            digits
                .trim()
                .parse::<u32>()
                .ok()
                .filter(|number| *number <= 100_000_000)
        };
        match (number(min)?, number(max)?) {
            // Percentile dice show a hundred as 00.
            (0, _) if typed.trim() == "00" => Some(Self { min: 100, max: 100 }),
            (min @ 1..=100, 0) => Some(Self { min, max: 100 }),
            (min, max) => (min <= max).then_some(Self { min, max }),
        }
    }

    pub fn covers(self, roll: i64) -> bool {
        (self.min.into()..=self.max.into()).contains(&roll)
    }
}

impl std::str::FromStr for Range {
    type Err = Error;

    fn from_str(typed: &str) -> Result<Self> {
        let mend = "Write it like 4, 1-3 or 96-00, lowest first";
        Self::read(typed)
            .ok_or_else(|| Error::new(format!("`{typed}` is not a dice range. {mend}")))
    }
}

impl<'de> Deserialize<'de> for Range {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        parsed(from)
    }
}

/// The dice that a table's ranges are written for.
fn dice_for(ranges: &[(Range, usize)]) -> Dice {
    let ends = || ranges.iter().flat_map(|(range, _)| [range.min, range.max]);
    match (ends().min().unwrap_or(1), ends().max().unwrap_or(1)) {
        (11, ..=66) if ends().all(|end| (1..=6).contains(&(end % 10))) => Dice::new(1, 66),
        (count @ 2..=4, most)
            if [3, 4, 6, 8, 10, 12, 20]
                .iter()
                .any(|sides| sides * count == most) =>
        {
            Dice::new(count, most / count)
        }
        _ => Dice::new(1, 1),
    }
}

/// In how many ways `dice` can give a total in `range`.
fn ways(dice: Dice, range: Range) -> u32 {
    match dice {
        Dice { sides: 66, .. } => dice
            .results()
            .iter()
            .filter(|roll| range.covers(**roll))
            .count() as u32,
        Dice { count: 1, .. } => range.max - range.min + 1,
        Dice { count, sides, .. } => (range.min..=range.max)
            .map(|total| throws(count, sides, total))
            .sum(),
    }
}

/// In how many ways two or more dice can add up to `total`.
fn throws(count: u32, sides: u32, total: u32) -> u32 {
    match count {
        2 => total
            .saturating_sub(1)
            .min((2 * sides + 1).saturating_sub(total)),
        _ => (1..=sides.min(total))
            .map(|die| throws(count - 1, sides, total - die))
            .sum(),
    }
}

/// Gives each row that has a range its weight. A gap or an overlap is refused, with the place of the row at fault.
pub fn weigh(rows: &mut [Row]) -> Result<(), (usize, String)> {
    let mut ranges: Vec<_> = rows
        .iter()
        .enumerate()
        .filter_map(|(at, row)| Some((row.range?, at)))
        .collect();
    ranges.sort();
    let dice = dice_for(&ranges);
    let after = |roll: u32| {
        if dice.sides == 66 && roll % 10 == 6 {
            roll + 5
        } else {
            roll + 1
        }
    };
    let mut next = ranges.first().map_or(1, |(first, _)| {
        if dice.sides == 1 {
            first.min.min(1)
        } else {
            first.min
        }
    });
    let mut last = None;
    for (range, at) in ranges {
        let min = range.min;
        if min > next {
            return Err((
                at,
                format!("no row comes up on {next}. Start this range at {next}, or add a row"),
            ));
        }
        // Rows that are for different places may share a number.
        if min < next && last.is_some_and(|last: usize| rows[last].when == rows[at].when) {
            return Err((
                at,
                format!("two rows come up on {min}. Start this range at {next}"),
            ));
        }
        if after(range.max) > next {
            (next, last) = (after(range.max), Some(at));
        }
        rows[at]
            .weight
            .get_or_insert_with(|| ways(dice, range).into());
    }
    Ok(())
}
