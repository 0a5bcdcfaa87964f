//! The cliffs that can be asked for.

use std::ops::RangeInclusive;

use super::Recipe;
use crate::error::metres;
use crate::{ErrorPart, Field, Result};

pub(crate) const SIZES_M: RangeInclusive<u16> = 20..=1500;
/// Neither the height nor the width is more than this many times the other.
const SLENDEREST: u16 = 8;
/// Above this height, two separate routes need `ROOM_M` of width.
const TALL_M: u16 = 60;
const ROOM_M: u16 = 40;
const GRADES: RangeInclusive<u8> = 1..=6;
const LAST_SHARE: u8 = 2;
/// It becomes part of the name.
pub(super) const LONGEST_LABEL: usize = 100;
/// Each is rolled again whenever the code is opened.
const MOST_REROLLS: usize = 1000;

impl Recipe {
    /// The highest cliff, at twenty metres a pitch.
    pub const MOST_PITCHES: u8 = 75;

    /// The widths that a cliff of this height can have.
    pub(crate) fn widths(height_m: u16) -> RangeInclusive<u16> {
        let least = if height_m > TALL_M {
            ROOM_M
        } else {
            *SIZES_M.start()
        };
        least.max(height_m.div_ceil(SLENDEREST))
            ..=height_m.saturating_mul(SLENDEREST).min(*SIZES_M.end())
    }

    /// The least height that a cliff of this width can have.
    pub(crate) fn lowest(width_m: u16) -> u16 {
        width_m.div_ceil(SLENDEREST).max(*SIZES_M.start())
    }

    /// Refuses options past the limits, and names the nearest that work.
    pub fn check(&self) -> Result<()> {
        within(Field::Height, self.height_m, SIZES_M, metres, "")?;
        match self.height_m {
            Some(height) => within(
                Field::Width,
                self.width_m,
                Self::widths(height),
                metres,
                " at this height",
            )?,
            None => within(Field::Width, self.width_m, SIZES_M, metres, "")?,
        }
        within(
            Field::Pitches,
            self.pitches,
            1..=Self::MOST_PITCHES,
            number,
            "",
        )?;
        within(Field::Grade, self.grade, GRADES, number, "")?;
        if self.locale.share > Some(LAST_SHARE) {
            refuse!(Limit, "a locale's share can be 0 to {LAST_SHARE}");
        }
        if self
            .locale
            .label
            .as_ref()
            .is_some_and(|label| label.chars().count() > LONGEST_LABEL)
        {
            refuse!(
                Limit,
                "a hex's label can be at most {LONGEST_LABEL} characters long"
            );
        }
        if self
            .name
            .as_ref()
            .is_some_and(|name| name.trim().is_empty() || name.chars().count() > LONGEST_LABEL)
        {
            refuse!(
                Limit,
                Field::Name,
                " can be 1 to {LONGEST_LABEL} characters long"
            );
        }
        self.locale.hex.iter().try_for_each(|part| part.check())?;
        if self.rerolls.len() > MOST_REROLLS {
            refuse!(
                Limit,
                "a cliff can have at most {MOST_REROLLS} parts rerolled. Edit its cliff.json, or roll a new one"
            );
        }
        if self.pitches.is_some() && self.height_m.is_some() {
            refuse!(
                Conflict,
                Field::Pitches,
                " and ",
                Field::Height,
                " both say how high the cliff is. Give only one"
            );
        }
        Ok(())
    }
}

pub(crate) fn number(count: u8) -> ErrorPart {
    count.to_string().into()
}

/// The value asked for is not quoted: a size typed in feet is by now rounded to metres.
pub(crate) fn within<T: Ord + Copy>(
    field: Field,
    asked: Option<T>,
    range: RangeInclusive<T>,
    told: fn(T) -> ErrorPart,
    when: &str,
) -> Result<()> {
    if let Some(asked) = asked.filter(|asked| !range.contains(asked)) {
        let (least, most) = range.into_inner();
        refuse!(
            Limit,
            field,
            " can be ",
            told(least),
            " to ",
            told(most),
            "{when}. The nearest that works is ",
            told(asked.clamp(least, most))
        );
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn check(height_m: u16, width_m: u16) -> Result<()> {
        Recipe {
            height_m: Some(height_m),
            width_m: Some(width_m),
            ..Recipe::default()
        }
        .check()
    }

    #[test]
    fn a_refusal_names_the_nearest_size_that_works() {
        for (height, width, nearest) in [
            (1500, 187, 188),
            (20, 161, 160),
            (61, 39, 40),
            (60, 19, 20),
            (900, 1501, 1500),
        ] {
            let error = check(height, width).unwrap_err();
            assert_eq!(error.field(), Some(Field::Width));
            assert_eq!(error.parts().last(), Some(&metres(nearest)));
            assert_eq!(check(height, nearest), Ok(()));
        }
    }
}
