//! A referee's own encounter table, as a cliff's whole table.

use super::facts::Facts;
use super::purpose::ENCOUNTERS;
use super::roller::{Roller, Scope, if_any};
use super::rolls::Die;
use super::row::Row;
use crate::Result;
use crate::cliff::{Encounter, EncounterKind};
use crate::dice::{Dice, Stream};
use crate::grammar::capitalised;
use crate::order::Order;

/// The most results that a cliff's encounter dice can have.
const MOST_SIDES: u32 = 1000;
const UNNAMED: &str = "Encounter";
/// A row that starts with one of these is a quiet one.
const QUIET: [&str; 4] = ["nothing", "none", "no encounter", "quiet"];

impl Roller<'_> {
    /// The dice and the rows of the referee's table, if they gave one.
    pub fn own_encounters(
        &mut self,
        dice: &mut Stream,
    ) -> Result<Option<(String, Vec<Encounter>)>> {
        let mut rows = Vec::new();
        let mut encounters = Vec::new();
        for (row, odds) in self.odds(ENCOUNTERS, Facts::default())? {
            if odds > 0.0
                && let Some(told) = if_any(self.tell(row, &Scope::default(), &[], dice))?
            {
                let is_quiet = QUIET
                    .iter()
                    .any(|word| told.text.0.to_lowercase().starts_with(word));
                rows.push((row, odds));
                encounters.push(Encounter {
                    name: capitalised(if told.name.is_empty() {
                        UNNAMED
                    } else {
                        &told.name
                    }),
                    kind: if is_quiet {
                        EncounterKind::Quiet
                    } else {
                        EncounterKind::Hazard
                    },
                    effects: told.fields.contents.effects.clone(),
                    text: told.text,
                    secret: told.secret,
                    ..Encounter::default()
                });
            }
        }
        if rows.len() > MOST_SIDES as usize {
            refuse!(Limit, "an encounter table has at most {MOST_SIDES} rows");
        }
        if rows.is_empty() {
            return Ok(None);
        }
        let (roll, ranges) = as_written(&rows).unwrap_or_else(|| renumbered(&rows));
        for (encounter, (min, max)) in encounters.iter_mut().zip(ranges) {
            encounter.min = min;
            encounter.max = max;
        }
        encounters.order_by_key(|encounter| encounter.min);
        Ok(Some((roll.to_string(), encounters)))
    }
}

type RowNumbers = (Dice, Vec<(i64, i64)>);

/// The rows' own numbers, if dice that a cliff can name give each result to just one.
fn as_written(rows: &[(&Row, f64)]) -> Option<RowNumbers> {
    let ranges: Vec<_> = rows
        .iter()
        .map(|(row, _)| row.range)
        .collect::<Option<_>>()?;
    let rolls = Vec::from_iter(ranges.iter().map(|range| range.rolls()));
    let die = Die::behind(&rolls);
    let dice: Dice = die.name.parse().ok()?;
    let results = dice.results();
    let is_same_die = Die::named_in(&dice.to_string())?.falls_like(&die);
    let is_covered = |roll: &i64| ranges.iter().filter(|range| range.covers(*roll)).count() == 1;
    (is_same_die && results.iter().all(is_covered)).then(|| {
        (
            dice,
            rolls
                .iter()
                .map(|rolls| (rolls.min(), rolls.max()))
                .collect(),
        )
    })
}

/// The same odds on one die, or as near as its sides allow.
fn renumbered(rows: &[(&Row, f64)]) -> RowNumbers {
    let total: f64 = rows.iter().map(|(_, odds)| odds).sum();
    let least = rows.len() as u32;
    let is_exact = |sides: &u32| {
        let is_whole = |faces: f64| (faces - faces.round()).abs() < 1e-6 && faces > 0.5;
        rows.iter()
            .all(|(_, odds)| is_whole(odds / total * f64::from(*sides)))
    };
    // A d66 is two dice, and not one with 66 sides.
    let sides = (least..=MOST_SIDES)
        .filter(|sides| *sides != 66)
        .find(is_exact)
        .unwrap_or(MOST_SIDES);
    let mut sum = 0.0;
    let mut last = 0;
    let range = |((_, odds), after): (&(&Row, f64), u32)| {
        sum += odds;
        let min = last + 1;
        last = ((sum / total * f64::from(sides)).round() as i64).clamp(min, (sides - after).into());
        (min, last)
    };
    (
        Dice::new(1, sides),
        rows.iter().zip((0..least).rev()).map(range).collect(),
    )
}
