//! The hexes follow the pitches.

use std::collections::BTreeSet;

use crate::cliff::{Bearing, Feature, Hex, HexGrid, Pitch};
use crate::{Cliff, edit};

/// The ids of the hexes that these pitches climb through.
fn crossed<'a>(grid: &HexGrid, pitches: impl Iterator<Item = &'a Pitch>) -> BTreeSet<String> {
    let climbed = pitches.filter(|pitch| pitch.kind.is_climbing());
    let cells = climbed.flat_map(|pitch| grid.crossed_by(&pitch.line));
    cells
        .map(|(column, row)| HexGrid::id(column, row))
        .collect()
}

/// A hex that its last pitch has left becomes like the open rock beside it.
fn open_rock(before: &Cliff, on_route: &BTreeSet<String>, id: &str) -> Hex {
    let grid = &before.hex_grid;
    let beside = |bearing: &Bearing| {
        let (column, row) = grid.beside(grid.cell(id)?, *bearing)?;
        let id = HexGrid::id(column, row);
        let hex = before.hexes.iter().find(|hex| hex.id == id);
        hex.filter(|_| !on_route.contains(&id))
    };
    let like = Bearing::ALL.iter().find_map(beside);
    Hex {
        id: id.into(),
        feature: like.map_or(Feature::Face, |hex| hex.feature),
        grade: like.map_or(before.environs.base_grade + 1, |hex| hex.grade),
    }
}

/// Changes only the hexes that a pitch has entered, left or changed in. The others may have been edited.
pub fn follow(cliff: &mut Cliff, before: &Cliff) {
    let grid = &before.hex_grid;
    let has_changed = |pitch: &Pitch, other: &Cliff| {
        let look = |it: &Pitch| (it.line.clone(), it.kind, it.feature);
        other.pitch(&pitch.id).map(look) != Some(look(pitch))
    };
    let old = before.pitches.iter().filter(|it| has_changed(it, cliff));
    let new = cliff.pitches.iter().filter(|it| has_changed(it, before));
    let left = crossed(grid, old);
    let touched = crossed(grid, new)
        .union(&left)
        .cloned()
        .collect::<BTreeSet<_>>();

    let on_route = crossed(grid, before.pitches.iter());
    for hex in cliff.hexes.iter_mut().filter(|hex| left.contains(&hex.id)) {
        *hex = open_rock(before, &on_route, &hex.id);
    }
    let mut laid = cliff.clone();
    for pitch in &cliff.pitches {
        if !crossed(grid, [pitch].into_iter()).is_disjoint(&touched) {
            edit::lay_on_hexes(&mut laid, &pitch.id);
        }
    }
    for (hex, laid) in cliff.hexes.iter_mut().zip(laid.hexes) {
        if touched.contains(&hex.id) {
            *hex = laid;
        }
    }
}
