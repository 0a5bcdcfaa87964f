//! The whole pipeline, from a recipe to a cliff. Each stage reads only those before it.

pub mod environs;
mod hexes;
mod rock;
pub mod routes;
pub mod story;
#[cfg(test)]
mod tests;

use crate::cliff::{Cliff, Environs, FORMAT, GROUND, Origin, Place, SUMMIT};
use crate::dice::Stream;
use crate::{Recipe, Result, Tables};
use rock::{Features, RockMaps};
use routes::{Face, Outline};

/// Every stage, in order. [`crate::generate()`] does this, and then gives the cliff its share code.
pub fn generate(recipe: &Recipe, tables: &Tables) -> Result<Cliff> {
    let mut cliff = untold(
        &Recipe {
            rerolls: Vec::new(),
            ..recipe.clone()
        },
        &Outline::default(),
        tables,
    )?;
    story::tell(&mut cliff, tables)?;
    for part in &recipe.rerolls {
        story::reroll(&mut cliff, part, tables)?;
    }
    Ok(cliff)
}

/// Every stage before the story.
pub(crate) fn untold(recipe: &Recipe, outline: &Outline, tables: &Tables) -> Result<Cliff> {
    let environs = environs::roll(recipe, tables)?;
    let features = Features(environs::features(&environs, tables)?);
    wall(recipe, environs, &features, outline)
}

/// The rock, the ways up it and its hexes: a cliff with no words yet.
pub(crate) fn wall(
    recipe: &Recipe,
    environs: Environs,
    features: &Features,
    outline: &Outline,
) -> Result<Cliff> {
    let dice = Stream::new(recipe.seed);
    let hex_grid = hexes::grid(&environs, recipe.hex_size_m)?;
    let maps = &RockMaps::new(&dice.fork("maps"), rock::grain(&environs));
    let mut rock = rock::build(&environs, maps, &outline.needed(), &dice.fork("rock"));

    let face = Face {
        environs: &environs,
        features,
        maps,
        rock: &rock,
    };
    let climbing = routes::find(&face, outline, recipe.locale.cave, &dice.fork("routes"))?;
    let lines: Vec<_> = climbing
        .pitches
        .iter()
        .map(|pitch| &pitch.line[..])
        .collect();
    rock.landmark_site = climbing.landmark_site;
    rock.cuts = features.scatter(
        &rock,
        maps,
        environs.width_m.into(),
        &lines,
        &mut dice.fork("cuts"),
    );

    let face = Face {
        environs: &environs,
        features,
        maps,
        rock: &rock,
    };
    let hexes = hexes::key(&face, &hex_grid, &climbing.pitches, &dice.fork("hexes"));
    let [foot, summit] = [GROUND, SUMMIT].map(|id| Place {
        exits: routes::exits(id, &climbing.pitches),
        ..Place::default()
    });
    Ok(Cliff {
        format: FORMAT,
        environs,
        foot,
        summit,
        routes: climbing.routes,
        stances: climbing.stances,
        pitches: climbing.pitches,
        hex_grid,
        hexes,
        rock,
        origin: Origin {
            recipe: recipe.clone(),
            ..Origin::default()
        },
        ..Cliff::default()
    })
}
