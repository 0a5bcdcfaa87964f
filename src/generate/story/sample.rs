//! A single roll, outside the telling of a cliff.

use super::teller::{Teller, suits_crossing};
use crate::cliff::Passage;
use crate::dice::Stream;
use crate::tables::{Miss, PlaceKind, Rolled, Told};
use crate::{Cliff, Result, Tables};

/// A row's name and its words, then those of any places that it has.
pub type Sample = Vec<(String, Passage)>;

/// One row of any table, rolled at whichever place on `cliff` first suits it. The inner error says why none does.
pub fn sample(
    cliff: &Cliff,
    table: &str,
    tables: &Tables,
    dice: &mut Stream,
) -> Result<Result<Sample>> {
    match roll(cliff, table, tables, dice) {
        Err(Miss::Broken(error)) => Err(error),
        rolled => Ok(rolled.map_err(Into::into)),
    }
}

fn roll(cliff: &Cliff, table: &str, tables: &Tables, dice: &mut Stream) -> Rolled<Sample> {
    let mut cliff = cliff.clone();
    // The plot's names stay, and no row counts as drawn.
    cliff.origin.memory.drawn.clear();
    let mut teller = Teller::new(&mut cliff, tables, dice.clone())?;
    let passage = |told: Told<'_>| (told.name.clone(), told.passage());
    if ["legend", "lure", "thread"].contains(&table) {
        let tale = teller.tale(
            table,
            &Vec::from_iter(0..teller.survey.subjects.len()),
            None,
            dice,
            &|_| true,
        )?;
        let part =
            |(at, told): (usize, Told<'_>)| (teller.survey.subjects[at].id.clone(), told.passage());
        return Ok([passage(tale.told)]
            .into_iter()
            .chain(tale.parts.into_iter().map(part))
            .collect());
    }
    let Teller {
        cliff,
        survey,
        roller,
        ..
    } = &mut teller;
    let grounds = match table.split('-').next() {
        Some("exit" | "stance" | "detail" | "set" | "trap" | "lair" | "post") => {
            &[PlaceKind::Stance][..]
        }
        Some("pitch" | "formation") => &[PlaceKind::Pitch],
        Some("route") => &[PlaceKind::Route],
        _ => PlaceKind::ALL,
    };
    let mut subjects = Vec::from_iter(grounds.iter().flat_map(|ground| survey.all(*ground)));
    dice.shuffle(&mut subjects);
    let mut roll = |at: usize| {
        let exit = cliff
            .exits(&survey.subjects[at].id)
            .first()
            .filter(|_| table.starts_with("exit"));
        let mut scope = exit
            .and_then(|exit| survey.exit(cliff, at, exit))
            .unwrap_or_else(|| survey.subjects[at].scope.clone());
        scope.slot("onset", 3);
        scope.slot("deadline", 5);
        for slot in [
            "sign", "namesake", "virtue", "costs", "avoids", "reaches", "lines",
        ] {
            scope.slot(slot, "…");
        }
        let keep = suits_crossing(&scope);
        match Tables::holds_words(table) {
            true => roller.phrase(table, &scope, dice, keep).map(|text| {
                (
                    String::new(),
                    Passage {
                        text: text.into(),
                        ..Passage::default()
                    },
                )
            }),
            false => roller.roll(table, &scope, dice, keep).map(passage),
        }
    };
    let mut rolled = roll(subjects.pop().unwrap_or(0));
    while let (Err(Miss::Unfit(_)), Some(at)) = (&rolled, subjects.pop()) {
        rolled = roll(at);
    }
    Ok(vec![rolled?])
}
