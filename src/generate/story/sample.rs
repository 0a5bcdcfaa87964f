//! A single roll, outside the telling of a cliff.

use super::{Teller, suits_crossing};
use crate::cliff::Passage;
use crate::dice::Stream;
use crate::tables::{Ground, Miss, Rolled, Told};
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
    cliff.origin.memory = Default::default();
    let mut teller = Teller::new(&mut cliff, tables, dice.clone())?;
    let passage = |told: Told<'_>| (told.name.clone(), told.passage());
    if ["legend", "lure", "thread"].contains(&table) {
        let plot = teller.plot(
            table,
            &Vec::from_iter(0..teller.survey.spots.len()),
            dice,
            &|_| true,
        )?;
        let part =
            |(at, told): (usize, Told<'_>)| (teller.survey.spots[at].id.clone(), told.passage());
        return Ok([passage(plot.told)]
            .into_iter()
            .chain(plot.parts.into_iter().map(part))
            .collect());
    }
    let Teller {
        cliff,
        survey,
        roller,
        ..
    } = &mut teller;
    let grounds = match table.split('-').next() {
        Some("exit" | "stance" | "detail" | "set" | "trap") => &[Ground::Stance][..],
        Some("pitch") => &[Ground::Pitch],
        Some("route") => &[Ground::Route],
        _ => Ground::ALL,
    };
    let mut spots = Vec::from_iter(grounds.iter().flat_map(|ground| survey.all(*ground)));
    dice.shuffle(&mut spots);
    let mut roll = |at: usize| {
        let exit = cliff
            .exits(&survey.spots[at].id)
            .first()
            .filter(|_| table.starts_with("exit"));
        let mut scope = exit
            .and_then(|exit| survey.exit(cliff, at, exit))
            .unwrap_or_else(|| survey.spots[at].scope.clone());
        scope.slot("onset", 3);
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
    let mut rolled = roll(spots.pop().unwrap_or(0));
    while let (Err(Miss::Unfit(_)), Some(at)) = (&rolled, spots.pop()) {
        rolled = roll(at);
    }
    Ok(vec![rolled?])
}
