//! The whole pipeline, from a recipe to a cliff. Each stage reads only those before it.

mod claims;

pub mod environs;
pub(crate) mod fresh;
mod hexes;
pub mod plot;
mod rock;
pub mod routes;
pub(crate) mod saga;
pub mod story;

#[cfg(test)]
mod tests;

use crate::cliff::{Cliff, FORMAT, GROUND, Likenesses, Origin, Place, Plot, SUMMIT};
use crate::dice::Stream;
use crate::{Recipe, Result, Tables};
use plot::{Given, Premise};
use rock::{Features, RockMaps};
use routes::{Groundwork, Outline, Staging};

/// Every stage, in order. [`crate::generate()`] does this, and then gives the cliff its share code.
pub fn generate(recipe: &Recipe, tables: &Tables) -> Result<Cliff> {
    let first = Recipe {
        rerolls: Vec::new(),
        ..recipe.clone()
    };
    let mut untold = untold(&first, &Outline::default(), Given::default(), tables)?;
    if let Some(saga) = recipe.saga {
        saga::stage(&mut untold.cliff, saga, tables)?;
    }
    let mut cliff = untold.tell(tables)?;
    for part in &recipe.rerolls {
        story::reroll(&mut cliff, part, tables)?;
    }
    Ok(cliff)
}

/// A cliff with no words yet, and the plot that it was built to hold.
pub struct Untold<'t> {
    pub cliff: Cliff,
    premise: Premise<'t>,
    staging: Staging<'t>,
}

impl<'t> Untold<'t> {
    /// The last stage.
    pub fn tell(mut self, tables: &'t Tables) -> Result<Cliff> {
        story::tell(&mut self.cliff, &self.premise, &self.staging, tables)?;
        Ok(self.cliff)
    }
}

/// Every stage before the story.
pub fn untold<'t>(
    recipe: &Recipe,
    outline: &Outline,
    given: Given,
    tables: &'t Tables,
) -> Result<Untold<'t>> {
    let dice = Stream::new(recipe.seed);
    let environs = environs::roll(recipe, tables)?;
    let hex_grid = hexes::grid(&environs, recipe.hex_size_m)?;
    let features = &Features(environs::features(&environs, tables)?);
    let premise = plot::roll(recipe, &environs, given, tables)?;
    let maps = &RockMaps::new(&dice.fork("maps"), rock::grain(&environs));
    let mut rock = rock::build(&environs, maps, &outline.needed(), &dice.fork("rock"));

    let face = Groundwork {
        environs: &environs,
        features,
        maps,
        rock: &rock,
    };
    let climbing = routes::find(
        &face,
        &premise,
        outline,
        recipe.locale.cave,
        &dice.fork("routes"),
    )?;

    let pitches = climbing.pitches.iter().map(|pitch| &pitch.line[..]);
    let lines: Vec<_> = pitches
        .chain(climbing.barrier.iter().map(|cut| &cut.line[..]))
        .collect();
    rock.landmark_site = climbing.landmark_site;
    rock.cuts = features.scatter(
        &rock,
        maps,
        environs.width_m.into(),
        &lines,
        &mut dice.fork("cuts"),
    );
    rock.cuts.extend(climbing.barrier);

    let face = Groundwork {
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
    let drawn_as = |row: Option<&crate::tables::Row>| {
        row.map_or(Vec::new(), |row| row.fields().holding.drawn_as.0.clone())
    };
    let line = |owner| {
        let line = climbing.staging.line(owner);
        line.map_or(Vec::new(), |line| line.pitches.clone())
    };
    let plot = Plot {
        id: premise.id(),
        goal: premise.goal,
        drawn_as: Likenesses {
            goal: drawn_as(premise.goal_row),
            cause: drawn_as(premise.cause_row),
            holder: drawn_as(premise.holder_row),
            errand: drawn_as(premise.errand_row),
        },
        holder_line: line(routes::Owner::Holder),
        errand_line: line(routes::Owner::Errand),
        cause: climbing.staging.marks.get("cause").cloned(),
        goal_at: climbing.goal_at,
        holder: premise.holder,
        ..Plot::default()
    };
    let cliff = Cliff {
        format: FORMAT,
        way: premise.way,
        name: recipe.name.clone().unwrap_or_default(),
        environs,
        plot: Some(plot),
        foot,
        summit,
        routes: climbing.routes,
        formations: climbing.formations,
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
    };
    Ok(Untold {
        cliff,
        premise,
        staging: climbing.staging,
    })
}
