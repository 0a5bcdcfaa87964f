//! What must hold of any cliff, however it was edited, for it to be drawn, keyed and climbed.

use std::collections::BTreeSet;
use std::fmt::Display;
use std::ops::RangeInclusive;

use super::tokens::{is_prose_key, key_of, tokens};
use crate::cliff::Creature;
use crate::cliff::{Effect, HexGrid, Mark, Piece, Point, Prose, Weather};
use crate::dice::Dice;
use crate::{Cliff, Error, Field, Recipe, Result};

/// Wider than the generator rolls, since a referee may want worse.
pub(crate) const GRADES: RangeInclusive<u8> = 0..=20;
const MINUTES_IN_A_DAY: u16 = 24 * 60;
const LONGEST_NAME: usize = 200;
/// A text may join several rolls, of up to 64 kB each.
const LONGEST_TEXT: usize = 1 << 18;

/// Refuses a number that is out of range, or is no number.
pub(crate) fn within<T: PartialOrd + Display>(
    field: impl Display,
    value: T,
    range: RangeInclusive<T>,
) -> Result<()> {
    if !range.contains(&value) {
        refuse!(
            Limit,
            format!(
                "{field} is {value}, but must be from {} to {}",
                range.start(),
                range.end()
            )
        );
    }
    Ok(())
}

/// As [`within`], for a field that is called by its key.
pub(crate) fn bounded<T: PartialOrd + Display>(
    key: &str,
    value: T,
    range: RangeInclusive<T>,
) -> Result<()> {
    keyed(key, within(key, value, range))
}

/// Refuses a list that is too long or too short.
pub(crate) fn counted<T>(key: &str, list: &[T], range: RangeInclusive<usize>) -> Result<()> {
    keyed(
        key,
        within(format_args!("the number of {key}"), list.len(), range),
    )
}

/// Blames a field for whatever a check of it finds.
pub(crate) fn keyed<T>(key: impl Display, checked: Result<T>) -> Result<T> {
    checked.map_err(|error| error.at_key(key))
}

/// Checks each of the list called `key`, and says which one is at fault.
pub(crate) fn each<T, N: Display>(
    key: &str,
    list: &[T],
    name: impl Fn(&T) -> N,
    mut check: impl FnMut(&T) -> Result<()>,
) -> Result<()> {
    list.iter().enumerate().try_for_each(|(index, item)| {
        check(item).map_err(|error| error.within(name(item)).at_key(format!("{key}[{index}]")))
    })
}

/// Refuses an id that is used twice in the list called `key`.
pub(crate) fn distinct<'a>(
    key: &str,
    noun: &str,
    ids: impl Iterator<Item = &'a String>,
) -> Result<()> {
    let mut seen = BTreeSet::new();
    for (index, id) in ids.enumerate() {
        if !seen.insert(id) {
            let error = error!(
                Conflict,
                "more than one {noun} has the id `{id}`. Give each its own"
            );
            return Err(error.at_key(format!("{key}[{index}]")));
        }
    }
    Ok(())
}

/// As [`each`], where every item has an id that no other may have.
pub(super) fn each_by_id<T>(
    key: &str,
    noun: &str,
    list: &[T],
    id: fn(&T) -> &String,
    check: impl FnMut(&T) -> Result<()>,
) -> Result<()> {
    distinct(key, noun, list.iter().map(id))?;
    each(key, list, |item| format!("{noun} {}", id(item)), check)
}

pub(crate) fn named(name: &str) -> Result<()> {
    let length = name.chars().count();
    keyed(
        "name",
        within("the length of its name", length, 0..=LONGEST_NAME),
    )
}

/// What a cliff file calls the things that options and controls also set.
fn recipe_key(field: Field) -> Option<&'static str> {
    match field {
        Field::Name => Some("name"),
        Field::Height => Some("height_m"),
        Field::Width => Some("width_m"),
        Field::Pitches => Some("pitches"),
        Field::Grade => Some("grade"),
        _ => None,
    }
}

pub(crate) fn check_creatures(creatures: &[Creature]) -> Result<()> {
    counted("creatures", creatures, 0..=1000)?;
    distinct(
        "creatures",
        "creature",
        creatures.iter().map(|creature| &creature.id),
    )?;
    each(
        "creatures",
        creatures,
        |creature| format!("creature `{}`", creature.id),
        |creature| match creature.mien.len() {
            6 => named(&creature.name),
            moods => {
                Err(error!("its mien has {moods} moods, but needs six, for a D6").at_key("mien"))
            }
        },
    )
}

impl Cliff {
    /// Refuses a cliff that could not be drawn, keyed or climbed, and says where it is wrong.
    pub fn check(&self) -> Result<()> {
        named(&self.name).map_err(|error| error.within("the cliff"))?;
        self.check_environs()
            .map_err(|error| error.under("environs"))?;
        self.origin
            .recipe
            .check()
            .map_err(|error| error.in_keys(recipe_key).at_key("recipe").under("origin"))?;
        self.rock
            .check(self.environs.width_m.into(), self.environs.height_m.into())?;
        check_creatures(&self.creatures)?;
        self.check_ways()?;
        self.check_story()?;
        self.check_encounters()
            .map_err(|error| error.under("encounters"))?;
        self.check_hexes()?;
        self.check_words()?;
        match self.weather.flower.len() {
            hexes if hexes == Weather::PLACES.len() => each(
                "weather.flower",
                &self.weather.flower,
                |_| "weather",
                |sky| named(&sky.name),
            ),
            hexes => Err(error!(
                "the flower has {hexes} hexes, but needs {}",
                Weather::PLACES.len()
            )
            .at_key("flower")
            .under("weather")),
        }
    }

    fn check_environs(&self) -> Result<()> {
        let environs = &self.environs;
        Recipe {
            height_m: Some(environs.height_m),
            width_m: Some(environs.width_m),
            ..Recipe::default()
        }
        .check()
        .map_err(|error| error.in_keys(recipe_key))?;
        bounded("base_grade", environs.base_grade, GRADES)?;
        match (environs.sunrise_min, environs.sunset_min) {
            (None, None) => Ok(()),
            (Some(sunrise), Some(sunset)) => {
                bounded("sunset_min", sunset, 0..=MINUTES_IN_A_DAY)?;
                bounded("sunrise_min", sunrise, 0..=sunset)
            }
            _ => refuse!("give both sunrise_min and sunset_min, or make both null"),
        }
    }

    /// Refuses a place far off the picture. Side hills stand a little outside the face.
    pub(super) fn check_point(&self, Point { x, y }: Point) -> Result<()> {
        let near = |size_m: u16| -f64::from(size_m / 2 + 20)..=f64::from(size_m + size_m / 2 + 20);
        within("x", x, near(self.environs.width_m))?;
        within("y", y, near(self.environs.height_m))
    }

    pub(super) fn check_creature(&self, id: &str) -> Result<()> {
        if !self.creatures.iter().any(|creature| creature.id == id) {
            refuse!(
                Unknown,
                "there is no creature with the id `{id}`. Add it to `creatures`, or take it out here"
            );
        }
        Ok(())
    }

    pub(super) fn check_creature_ids(&self, ids: &[String]) -> Result<()> {
        keyed(
            "creatures",
            ids.iter().try_for_each(|id| self.check_creature(id)),
        )
    }

    pub(super) fn check_effects(&self, effects: &[Effect]) -> Result<()> {
        counted("effects", effects, 0..=20)?;
        let checked = effects.iter().try_for_each(|effect| match effect {
            Effect::Meet { creature, number } => number
                .parse::<Dice>()
                .and_then(|_| self.check_creature(creature)),
            _ => Ok(()),
        });
        keyed("effects", checked)
    }

    fn check_encounters(&self) -> Result<()> {
        let table = &self.encounters;
        bounded("every_min", table.every_min, 1..=u16::MAX)?;
        counted("rows", &table.rows, 1..=1000)?;
        let dice: Dice = keyed("dice", table.dice.parse())?;
        let results = dice.results();
        within(
            "the number of results that its dice have",
            results.len(),
            1..=1000,
        )?;
        for result in &results {
            match table
                .rows
                .iter()
                .filter(|row| (row.min..=row.max).contains(result))
                .count()
            {
                1 => {}
                0 => refuse!(
                    "no row covers a roll of {result} on {dice}. Add one, or widen a row's min and max"
                ),
                _ => refuse!(
                    "more than one row covers a roll of {result} on {dice}. Narrow a row's min and max"
                ),
            }
        }
        let (lowest, highest) = (results[0], results[results.len() - 1]);
        each(
            "rows",
            &table.rows,
            |row| format!("row {}-{}", row.min, row.max),
            |row| {
                keyed(
                    "min",
                    within(format!("on {dice}, min"), row.min, lowest..=highest),
                )?;
                keyed(
                    "max",
                    within(format!("on {dice}, max"), row.max, row.min..=highest),
                )?;
                named(&row.name)?;
                self.check_effects(&row.effects)
            },
        )
    }

    fn check_hexes(&self) -> Result<()> {
        let grid = &self.hex_grid;
        let check_grid = || {
            bounded("columns", grid.columns, 1..=HexGrid::MOST)?;
            bounded("rows", grid.rows, 1..=HexGrid::MOST)?;
            bounded("size_m", grid.size_m, 1.0..=200.0)?;
            within(
                "the origin's distance from the foot",
                grid.origin.size(),
                0.0..=5000.0,
            )
        };
        check_grid().map_err(|error| error.under("hex_grid"))?;
        counted(
            "hexes",
            &self.hexes,
            1..=usize::from(grid.columns) * usize::from(grid.rows),
        )?;
        each_by_id(
            "hexes",
            "hex",
            &self.hexes,
            |hex| &hex.id,
            |hex| match grid.cell(&hex.id) {
                Some((column, row)) if HexGrid::id(column, row) == hex.id => {
                    bounded("grade", hex.grade, GRADES)
                }
                _ => refuse!(
                    "the grid runs from 0101 to {}",
                    HexGrid::id(grid.columns, grid.rows)
                ),
            },
        )
    }

    /// Goes by the file's own text, so that no field is missed.
    fn check_words(&self) -> Result<()> {
        let json = super::compact(self);
        let mut key = "";
        for (nth, token) in tokens(&json).enumerate().filter(|(_, token)| *token != ":") {
            let blame = |error: Error| Err(error.with_key(key_of(&json, nth)));
            if token.len() > LONGEST_TEXT {
                let size_kb = token.len().div_ceil(1 << 10);
                let most_kb = LONGEST_TEXT >> 10;
                return blame(error!(
                    Limit,
                    "a {key} is {size_kb} kB long, and the most is {most_kb} kB"
                ));
            }
            let prose = Prose::from(if is_prose_key(key) { token } else { "" });
            for piece in prose.pieces() {
                if let Piece::Mark(Mark::Place(id)) = piece
                    && self.name_of(id).is_none()
                {
                    return blame(error!(
                        Unknown,
                        "a {key} mentions `{{{id}}}`, but there is no such place. Correct it, or take it out"
                    ));
                }
            }
            key = token;
        }
        Ok(())
    }
}
