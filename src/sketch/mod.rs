//! A cliff designed by hand, in TOML. The rock is shaped to fit, and whatever is left out is rolled.

mod format;
mod furnish;
mod plan;

use std::ops::Range;

use format::Sketch;

use crate::cliff_file::in_plain_words;
use crate::generate::untold;
use crate::text::{self, Fault, LineCounter};
use crate::{Cliff, Error, Result, Tables};

/// The sketch's cliff, which has no share code, with a note for each place where it breaks the spacing rules.
pub fn open(toml: &str, tables: &Tables) -> Result<(Cliff, Vec<String>)> {
    text::check_size(toml, text::MOST_TABLE_BYTES, "a sketch")?;
    let line_of = |span: Range<usize>| LineCounter::new(toml).line(span.start);
    let blame = |(at, fault): Fault| {
        let start = toml[..toml.floor_char_boundary(at)]
            .rfind(['\n', '\r'])
            .map_or(0, |before| before + 1);
        let line = toml[start..].split(['\n', '\r']).next().unwrap_or_default();
        Error::new(format!(
            "line {} of the sketch, `{}`: {fault}",
            line_of(at..at),
            text::excerpt(line)
        ))
    };
    let mut sketch: Sketch = toml::from_str(toml).map_err(|error| {
        blame((
            error.span().map_or(0, |span| span.start),
            in_plain_words(error.message()),
        ))
    })?;
    sketch.settle_ids();
    let outline = sketch.outline(line_of)?;
    let recipe = sketch.recipe(&outline)?;
    let every_min = sketch.encounters.every_min;

    let mut untold = untold(&recipe, &outline, sketch.given(), tables)?;
    sketch.write_on(&mut untold.cliff)?;
    // The story walks the routes and exits, so they must be sound first.
    untold.cliff.check_ways()?;
    let mut cliff = untold.tell(tables)?;
    cliff.encounters.every_min = every_min.unwrap_or(cliff.encounters.every_min);
    cliff.check()?;
    let dead_ends = cliff.stances.iter().filter(|stance| stance.exits.len() < 2);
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
