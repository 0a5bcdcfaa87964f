//! A pitch's Grade is also told by the hexes that it crosses, and by the secrets of its exits.

use std::collections::BTreeMap;

use crate::cliff::{HexGrid, Pitch, Prose};
use crate::{Cliff, Result};

/// Changes a pitch's Grade, and all that tells of it. The cliff loses its share code. As after any change in
/// memory, call [`Cliff::check`].
pub fn set_grade(cliff: &mut Cliff, pitch: &str, grade: u8) -> Result<()> {
    let Some(found) = cliff.pitches.iter_mut().find(|it| it.id == pitch) else {
        refuse!(Unknown, "this cliff has no pitch `{pitch}`");
    };
    let was = std::mem::replace(&mut found.grade, grade);
    follow_grades(cliff, &BTreeMap::from([(pitch.into(), was)]));
    cliff.code.take_if(|_| was != grade);
    Ok(())
}

/// Gives the hexes that a pitch crosses the Grade and feature of the hardest pitch in each. Call it after adding or
/// moving one.
pub fn lay_on_hexes(cliff: &mut Cliff, pitch: &str) {
    let crossed = pitches_by_hex(&cliff.hex_grid, &cliff.pitches);
    for hex in &mut cliff.hexes {
        let here = crossed.get(&hex.id).into_iter().flatten();
        if here.clone().any(|it| it.id == pitch)
            && let Some(hardest) = here.max_by_key(|it| it.grade)
        {
            hex.grade = hardest.grade;
            hex.feature = hardest.feature;
        }
    }
}

/// Brings a cliff up to date with its pitches' Grades, given what some of them were.
pub(crate) fn follow_grades(cliff: &mut Cliff, were: &BTreeMap<String, u8>) {
    let was = |pitch: &Pitch| were.get(&pitch.id).copied().unwrap_or(pitch.grade);
    if cliff.pitches.iter().all(|pitch| was(pitch) == pitch.grade) {
        return;
    }
    let crossed = pitches_by_hex(&cliff.hex_grid, &cliff.pitches);
    for hex in &mut cliff.hexes {
        let here = || crossed.get(&hex.id).into_iter().flatten();
        let before = here().max_by_key(|pitch| was(pitch));
        let after = here().max_by_key(|pitch| pitch.grade);
        // What the referee has set by hand in a hex stays.
        if let Some((before, after)) = before.zip(after) {
            if hex.grade == was(before) {
                hex.grade = after.grade;
            }
            if hex.feature == before.feature {
                hex.feature = after.feature;
            }
        }
    }

    for pitch in &mut cliff.pitches {
        let [old, new] = [was(pitch), pitch.grade].map(|grade| format!("{{grade {grade}}}"));
        let restate = |prose: &mut Prose| prose.0 = prose.0.replace(&old, &new);
        restate(&mut pitch.text);
        restate(&mut pitch.secret);
        let stances = cliff.stances.iter_mut().map(|stance| &mut stance.exits);
        let exits = stances.chain([&mut cliff.foot.exits, &mut cliff.summit.exits]);
        for exit in exits.flatten().filter(|exit| exit.pitch == pitch.id) {
            restate(&mut exit.text);
            restate(&mut exit.secret);
        }
    }
}

fn pitches_by_hex<'a>(grid: &HexGrid, pitches: &'a [Pitch]) -> BTreeMap<String, Vec<&'a Pitch>> {
    let mut crossed: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for pitch in pitches.iter().filter(|pitch| pitch.kind.is_climbing()) {
        for (column, row) in grid.crossed_by(&pitch.line) {
            crossed
                .entry(HexGrid::id(column, row))
                .or_default()
                .push(pitch);
        }
    }
    crossed
}
