//! A cliff designed by hand, in TOML. The rock is shaped to fit, and whatever is left out is rolled.

mod blame;
mod format;
mod furnish;
mod plan;

use format::Sketch;

use crate::generate::untold;
use crate::{Cliff, Result, Tables, text};

/// A stance with fewer is a dead end.
const WAYS_OFF: usize = 2;

/// The sketch's cliff, which has no share code, with a note for each place where it breaks the spacing rules.
pub fn open(toml: &str, tables: &Tables) -> Result<(Cliff, Vec<String>)> {
    text::check_size(toml, text::MOST_TABLE_BYTES, "a sketch")?;
    let sketch = text::keys::read_toml(toml, "the sketch")?;
    build(sketch, tables).map_err(|error| blame::located(toml, error))
}

fn build(mut sketch: Sketch, tables: &Tables) -> Result<(Cliff, Vec<String>)> {
    sketch.settle_ids();
    let outline = sketch.outline()?;
    let recipe = sketch.recipe(&outline)?;
    let every_min = sketch.encounters.every_min;

    let mut untold = untold(&recipe, &outline, sketch.given(), tables)?;
    sketch.write_on(&mut untold.cliff)?;
    // The story walks the routes and exits, so they must be sound first.
    let as_sketched = |error, cliff: &Cliff| blame::in_order(error, cliff, &outline);
    untold
        .cliff
        .check_ways()
        .map_err(|error| as_sketched(error, &untold.cliff))?;
    let mut cliff = untold.tell(tables)?;
    cliff.encounters.every_min = every_min.unwrap_or(cliff.encounters.every_min);
    cliff.check().map_err(|error| as_sketched(error, &cliff))?;
    let dead_ends = cliff
        .stances
        .iter()
        .filter(|stance| stance.exits.len() < WAYS_OFF);
    let dead_ends = dead_ends.map(|stance| format!("{} is a dead end", stance.id));
    let faults = cliff
        .spacing_faults()
        .into_iter()
        .chain(cliff.line_faults())
        .chain(dead_ends);
    let notes = faults.map(|fault| format!("kept as sketched: {fault}"));
    let notes = notes.collect();
    Ok((cliff, notes))
}
