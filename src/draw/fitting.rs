//! Suiting a drawn place to the rock.
//!
//! The generator is given the whole drawing as an outline, with a few things left open. What it rolls for those is
//! copied back, and the rest of what it rolls is thrown away.

use super::next_id;
use crate::cliff::{Pitch, StanceKind, Stocking};
use crate::generate::plot::Given;
use crate::generate::routes::{GivenPitch, GivenStance, Outline};
use crate::recipe::LandmarkChoice;
use crate::{Cliff, Recipe, Result, Tables, generate};

/// How much of a pitch is rolled again. Each includes those before it.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Looseness {
    Line,
    Steepness,
    Feature,
    Grade,
}

/// The drawing, with nothing left open.
pub fn outline(cliff: &Cliff) -> Outline {
    let stances = cliff.stances.iter().map(|stance| GivenStance {
        id: stance.id.clone(),
        at: stance.at(),
        kind: Some(stance.kind),
        room: Some(stance.room),
        bivouac: Some(stance.bivouac),
        is_written: !stance.text.is_empty(),
    });
    let pitches = cliff.pitches.iter().map(|pitch| {
        let (start, end) = pitch.ends();
        // The turns next to the ends say where it meets the ground and the skyline.
        let near_ends = [start.toward(end, 0.01), start.toward(end, 0.99)];
        let turns = pitch.line.get(1..pitch.line.len() - 1).unwrap_or_default();
        GivenPitch {
            id: pitch.id.clone(),
            from: pitch.from.clone(),
            to: pitch.to.clone(),
            via: [&near_ends[..1], turns, &near_ends[1..]].concat(),
            kind: Some(pitch.kind),
            feature: Some(pitch.feature),
            grade: Some(pitch.grade),
            steepness: Some(pitch.steepness),
            hidden: pitch.hidden,
        }
    });
    Outline {
        stances: stances.collect(),
        pitches: pitches.collect(),
        keeps_rock: false,
    }
}

/// The cliff's own seed gives the same rock again. If it was edited, or is of an older edition, it gives rock of the
/// same sort.
fn trial(cliff: &Cliff, outline: &Outline, tables: &Tables) -> Result<Cliff> {
    let environs = &cliff.environs;
    let recipe = Recipe {
        seed: cliff.origin.recipe.seed,
        rock: Some(environs.rock),
        shape: Some(environs.shape),
        climate: Some(environs.climate),
        height_m: Some(environs.height_m),
        width_m: Some(environs.width_m),
        grade: Some(environs.base_grade.clamp(1, 6)),
        stocking: Stocking::Bare,
        landmark: Some(LandmarkChoice(None)),
        ..Recipe::default()
    };
    Ok(generate::untold(&recipe, outline, Given::default(), tables)?.cliff)
}

/// Gives a stance its room, and its kind unless that is given.
pub fn fit_stance(
    cliff: &mut Cliff,
    id: &str,
    kind: Option<StanceKind>,
    tables: &Tables,
) -> Result<()> {
    let mut outline = outline(cliff);
    for given in outline.stances.iter_mut().filter(|given| given.id == id) {
        given.kind = kind;
        given.room = None;
        given.bivouac = None;
    }
    let trial = trial(cliff, &outline, tables)?;
    let stance = cliff.stances.iter_mut().find(|stance| stance.id == id);
    if let Some((stance, rolled)) = stance.zip(trial.stance(id)) {
        stance.kind = rolled.kind;
        stance.room = rolled.room;
        stance.bivouac = rolled.bivouac;
    }
    Ok(())
}

/// Lays these pitches along the rock, between the ends that they have.
pub fn fit_pitches(
    cliff: &mut Cliff,
    ids: &[String],
    open: Looseness,
    tables: &Tables,
) -> Result<()> {
    let mut outline = outline(cliff);
    let stances = &mut outline.stances;
    for (given, pitch) in outline.pitches.iter_mut().zip(&cliff.pitches) {
        if !ids.contains(&given.id) {
            continue;
        }
        // Only a pitch with no turns is bent, so a stance stands in for the foot or the top, to hold that end.
        let (start, end) = pitch.ends();
        for (place, at) in [(&mut given.from, start), (&mut given.to, end)] {
            if cliff.stance(place).is_none() {
                *place = next_id('S', stances.iter().map(|stance| &stance.id));
                stances.push(GivenStance {
                    id: place.clone(),
                    at,
                    ..GivenStance::default()
                });
            }
        }
        given.via.clear();
        given.steepness.take_if(|_| open >= Looseness::Steepness);
        given.feature.take_if(|_| open >= Looseness::Feature);
        given.grade.take_if(|_| open >= Looseness::Grade);
    }
    let trial = trial(cliff, &outline, tables)?;
    for pitch in cliff.pitches.iter_mut().filter(|it| ids.contains(&it.id)) {
        if let Some(rolled) = trial.pitch(&pitch.id) {
            copy(pitch, rolled, open);
        }
    }
    Ok(())
}

fn copy(pitch: &mut Pitch, rolled: &Pitch, open: Looseness) {
    let start = pitch.ends().0;
    pitch.line = rolled.line.clone();
    if start.distance(rolled.ends().0) > start.distance(rolled.ends().1) {
        pitch.line.reverse();
    }
    pitch.length_m = rolled.length_m;
    pitch.steepness = rolled.steepness;
    pitch.feature = rolled.feature;
    pitch.grade = rolled.grade;
    if open >= Looseness::Steepness {
        pitch.loose = rolled.loose;
        pitch.damp = rolled.damp;
    }
}
