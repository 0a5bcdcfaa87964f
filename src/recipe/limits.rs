//! The cliffs that can be asked for.

use std::ops::RangeInclusive;

use super::Recipe;
use crate::Result;

pub(crate) const SIZES_M: RangeInclusive<u16> = 20..=1500;
/// Neither the height nor the width is more than this many times the other.
const SLENDEREST: u16 = 8;
/// Above this height, two separate routes need `ROOM_M` of width.
const TALL_M: u16 = 60;
const ROOM_M: u16 = 40;
/// It becomes part of the name.
const LONGEST_LABEL: usize = 100;
/// Each is rolled again whenever the code is opened.
const MOST_REROLLS: usize = 1000;

impl Recipe {
    /// The highest cliff, at twenty metres a pitch.
    pub const MOST_PITCHES: u8 = 75;

    /// The widths that a cliff of this height can have.
    pub fn widths(height_m: u16) -> RangeInclusive<u16> {
        let least = if height_m > TALL_M {
            ROOM_M
        } else {
            *SIZES_M.start()
        };
        least.max(height_m.div_ceil(SLENDEREST))
            ..=height_m.saturating_mul(SLENDEREST).min(*SIZES_M.end())
    }

    /// The least height that a cliff of this width can have.
    pub fn lowest(width_m: u16) -> u16 {
        width_m.div_ceil(SLENDEREST).max(*SIZES_M.start())
    }

    /// Refuses options past the limits, and names the nearest that work.
    pub fn check(&self) -> Result<()> {
        within("height", self.height_m, &SIZES_M, " m")?;
        within("width", self.width_m, &SIZES_M, " m")?;
        within(
            "pitches",
            self.pitches.map(u16::from),
            &(1..=Self::MOST_PITCHES.into()),
            "",
        )?;
        within("grade", self.grade.map(u16::from), &(1..=6), "")?;
        within("share", self.locale.share.map(u16::from), &(0..=2), "")?;
        if self
            .locale
            .label
            .as_ref()
            .is_some_and(|label| label.chars().count() > LONGEST_LABEL)
        {
            refuse!("a hex's label can be at most {LONGEST_LABEL} characters long");
        }
        if self.rerolls.len() > MOST_REROLLS {
            refuse!(
                "a cliff can have at most {MOST_REROLLS} parts rerolled. Edit its cliff.json, or roll a new one"
            );
        }
        if self.pitches.is_some() && self.height_m.is_some() {
            refuse!("pitches and height both say how high the cliff is. Give only one");
        }
        match self.height_m {
            Some(height) => within(
                "width",
                self.width_m,
                &Self::widths(height),
                &format!(" m for a {height} m cliff"),
            ),
            None => Ok(()),
        }
    }
}

fn within(option: &str, asked: Option<u16>, range: &RangeInclusive<u16>, unit: &str) -> Result<()> {
    if let Some(asked) = asked.filter(|asked| !range.contains(asked)) {
        let (least, most) = (*range.start(), *range.end());
        let nearest = asked.clamp(least, most);
        refuse!(
            "{option} {asked} will not do: it can be {least} to {most}{unit}. The nearest that works is {nearest}"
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
            assert!(
                check(height, width)
                    .unwrap_err()
                    .0
                    .ends_with(&format!("works is {nearest}"))
            );
            assert_eq!(check(height, nearest), Ok(()));
        }
    }
}
