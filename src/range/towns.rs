//! The map's own towns, of which each cliff speaks of the nearest.

use std::collections::BTreeMap;

use super::map::compass;
use super::map::{Coord, Ground, HexMap};
use crate::recipe::{Axial, Town};

/// A town further off than this many hexes has never heard of the cliff.
const FURTHEST: i32 = 12;
/// A town that the referee has named is worth walking this many more hexes to.
const WORTH_OF_A_NAME: u32 = 3;

pub struct Towns<'a> {
    map: &'a HexMap,
    by_place: BTreeMap<(u8, Axial), Coord>,
}

impl<'a> Towns<'a> {
    pub fn of(map: &'a HexMap) -> Self {
        let towns = map
            .tiles
            .iter()
            .filter(|(_, it)| it.terrain.is(Ground::Town));
        let placed = towns.map(|(coord, _)| ((coord.level, map.layout.axial(*coord)), *coord));
        Self {
            map,
            by_place: placed.collect(),
        }
    }

    /// The town in the hex `at`, as it is seen `from` another.
    pub fn seen(&self, at: Coord, from: Coord) -> Town {
        let layout = &self.map.layout;
        Town {
            at: layout.axial(at),
            way: (at != from).then(|| compass(layout.centre(at) - layout.centre(from))),
            label: self.map.tiles[&at].label.as_deref().map(Into::into),
        }
    }

    pub fn nearest(&self, from: Coord) -> Option<Coord> {
        let here = self.map.layout.axial(from);
        let in_line = |q: i32| {
            let [first, last] = [-FURTHEST, FURTHEST].map(|r| (from.level, Axial(q, here.1 + r)));
            self.by_place.range(first..=last)
        };
        let near = (here.0 - FURTHEST..=here.0 + FURTHEST).flat_map(in_line);
        let near = near.map(|((_, at), coord)| (here.steps(*at), *coord));
        let cost = |(steps, coord): &(u32, Coord)| match self.map.tiles[coord].label {
            Some(_) => *steps,
            None => steps + WORTH_OF_A_NAME,
        };
        let within = near.filter(|(steps, _)| *steps <= FURTHEST.unsigned_abs());
        within.min_by_key(cost).map(|(_, coord)| coord)
    }
}
