//! `2d6+1`, `d66`, `d%`, `3d6x10`, or a plain number.

use crate::{Error, Result};

/// Two D6, read as tens and units.
const D66: u32 = 66;
const MOST_DICE: u32 = 1000;
const MOST_SIDES: u32 = 1000;
const MOST_ADDED: u32 = 1_000_000;

/// A roll of dice.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Dice {
    pub count: u32,
    /// 66 stands for a D66: two D6 read as tens and units.
    pub sides: u32,
    pub times: i64,
    pub plus: i64,
}

impl Dice {
    pub const fn new(count: u32, sides: u32) -> Self {
        Self {
            count,
            sides,
            times: 1,
            plus: 0,
        }
    }

    /// Rolls with `die`, which is given the number of sides.
    pub fn roll(self, mut die: impl FnMut(u32) -> u32) -> i64 {
        let mut one = || {
            if self.sides == D66 {
                die(6) * 10 + die(6)
            } else {
                die(self.sides)
            }
        };
        (0..self.count).map(|_| i64::from(one())).sum::<i64>() * self.times + self.plus
    }

    /// Every total that can come up, lowest first.
    pub fn results(self) -> Vec<i64> {
        let lowest_face = if self.sides == D66 { 11 } else { 1 };
        let low = self.count * lowest_face;
        let high = self.count * self.sides;
        let can_be = |total: &u32| self.sides != D66 || (1..=6).contains(&(total % 10));
        (low..=high)
            .filter(can_be)
            .map(|total| i64::from(total) * self.times + self.plus)
            .collect()
    }
}

impl std::str::FromStr for Dice {
    type Err = Error;

    fn from_str(typed: &str) -> Result<Self> {
        let text: String = typed
            .to_lowercase()
            .replace(['×', '*'], "x")
            .replace('−', "-")
            .split_whitespace()
            .collect();
        let unreadable = || {
            Error::new(format!(
                "`{typed}` is not dice. Write them like 1d6, 2d6+1, d66 or 3d6x10"
            ))
        };
        let number = |digits: &str| digits.parse::<u32>().map_err(|_| unreadable());
        let (text, sign, plus) = match text.rfind(['+', '-']) {
            Some(at) => (
                &text[..at],
                if text[at..].starts_with('-') { -1 } else { 1 },
                number(&text[at + 1..])?,
            ),
            None if !text.contains('d') => ("0d1", 1, number(&text)?),
            None => (&text[..], 1, 0),
        };
        let (text, times) = text.split_once('x').unwrap_or((text, "1"));
        let (count, sides) = text.split_once('d').ok_or_else(unreadable)?;
        let count = if count.is_empty() { 1 } else { number(count)? };
        let sides = if sides == "%" { 100 } else { number(sides)? };
        let times = number(times)?;
        if count > MOST_DICE {
            refuse!(
                Limit,
                "`{typed}` is too many dice: the most in one roll is {MOST_DICE}"
            );
        }
        if !(1..=MOST_SIDES).contains(&sides) {
            refuse!(Limit, "`{typed}`: a die has from 1 to {MOST_SIDES} sides");
        }
        if sides == D66 && count != 1 {
            refuse!("`{typed}`: a d66 is rolled alone");
        }
        if !(1..=MOST_ADDED).contains(&times) || plus > MOST_ADDED {
            refuse!(
                Limit,
                "`{typed}`: multiply by 1 to {MOST_ADDED}, and add no more than that"
            );
        }
        Ok(Self {
            count,
            sides,
            times: times.into(),
            plus: sign * i64::from(plus),
        })
    }
}

impl std::fmt::Display for Dice {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match (self.count, self.sides) {
            (0, _) => return write!(f, "{}", self.plus),
            (_, D66) => write!(f, "d66")?,
            (count, sides) => write!(f, "{count}d{sides}")?,
        }
        if self.times != 1 {
            write!(f, "×{}", self.times)?;
        }
        if self.plus != 0 {
            write!(f, "{:+}", self.plus)?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn dice_read_as_referees_write_them() {
        let highest = |typed: &str| typed.parse::<Dice>().unwrap().roll(|sides| sides);
        assert_eq!(
            ["2D6 + 1", "d66", "d%", "3d6x10", "1d6-2", "4"].map(highest),
            [13, 66, 100, 180, 4, 4]
        );
        assert_eq!("d66".parse::<Dice>().unwrap().results().len(), 36);
    }

    #[test]
    fn nonsense_and_excess_are_refused() {
        for typed in [
            "", "d", "2d0", "1001d6", "2d66", "d6x0", "six", "1d6+", "-3",
        ] {
            assert!(typed.parse::<Dice>().is_err(), "{typed}");
        }
    }
}
