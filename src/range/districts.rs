//! The lattice under every map, and the districts that part a range into massifs.
//!
//! A massif that was simply all the mountains that touch could be changed by one hex at the far end of the map. So the
//! seed lays districts of 91 hexes over the map, and each cliff joins the one that has most of the cliffs round it.

use std::collections::{BTreeMap, BTreeSet};

use super::map::{Coord, HexMap, MapLayout};
use crate::dice::Stream;
use crate::recipe::Axial;

/// From a district's middle hex to its edge.
const RADIUS: i32 = 5;
/// About the middle of most maps. The first district lies near it, so that the first seven, which share no power and no
/// plot, cover as much of the map as they can.
const USUAL_MIDDLE: Axial = Axial(14, 2);
/// The cliffs within this many hexes have a say in which district one joins.
const VOTING_RINGS: usize = 3;

/// No edit of a map changes a cliff that is more than this many hexes away. Two hexes of a massif are at most twice
/// its reach apart, and a cliff depends on each of them and on the three rings round it.
pub const REACH: u32 = 2 * (RADIUS as u32 + VOTING_RINGS as u32) + 3;

/// Where each cliff lies on the lattice. Cells are not hexes, so two that would share a place are moved apart.
pub fn places(layout: &MapLayout, cliffs: &[Coord]) -> Vec<Axial> {
    let mut taken = BTreeSet::new();
    let mut place = |coord: &Coord| {
        let Axial(q, r) = layout.axial(*coord);
        // Far enough to clear any crowd that a real map has.
        let near = (-RADIUS..=RADIUS).flat_map(|dq| (-RADIUS..=RADIUS).map(move |dr| (dq, dr)));
        let near = near.map(|(dq, dr)| Axial(q + dq, r + dr));
        let is_free = |at: &Axial| !taken.contains(&(coord.level, *at));
        let own = Some(Axial(q, r)).filter(is_free);
        let free = own.or_else(|| near.filter(is_free).min_by_key(|at| at.steps(Axial(q, r))));
        let at = free.unwrap_or(Axial(q, r));
        taken.insert((coord.level, at));
        at
    };
    cliffs.iter().map(&mut place).collect()
}

pub struct Districts {
    /// The middle of the first.
    origin: Axial,
}

impl Districts {
    pub fn new(seed: u64) -> Self {
        let mut dice = Stream::new(seed).fork("districts");
        let mut astray = || dice.below(RADIUS as usize + 2) as i32 - (RADIUS + 1) / 2;
        Self {
            origin: Axial(USUAL_MIDDLE.0 + astray(), USUAL_MIDDLE.1 + astray()),
        }
    }

    /// The district that a place lies in, as steps from the first.
    fn holding(&self, Axial(q, r): Axial) -> Axial {
        Axial(q - self.origin.0, r - self.origin.1).within(RADIUS)
    }

    /// The district that a cliff joins. Its own wins a tie.
    pub fn joined_by(&self, map: &HexMap, coord: Coord) -> Axial {
        let district = |coord: Coord| self.holding(map.layout.axial(coord));
        let own = district(coord);
        let mut votes = BTreeMap::from([(own, 1)]);
        let voters = map.layout.rings(coord).into_iter().take(VOTING_RINGS);
        for voter in voters.flatten().filter(|voter| map.has_cliff(*voter)) {
            *votes.entry(district(voter)).or_default() += 1;
        }
        let most = votes
            .into_iter()
            .max_by_key(|(it, votes)| (*votes, *it == own));
        most.map_or(own, |(district, _)| district)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn districts_tile_the_lattice() {
        let districts = Districts::new(3);
        let mut hexes = BTreeMap::<Axial, Vec<Axial>>::new();
        for at in (-90..110).flat_map(|q| (-40..40).map(move |r| Axial(q, r))) {
            hexes.entry(districts.holding(at)).or_default().push(at);
        }
        for district in [Axial(0, 0), Axial(-3, 2), Axial(1, -1)].map(|at| &hexes[&at]) {
            let across = |a: &Axial| district.iter().map(|b| a.steps(*b)).max();
            assert_eq!(district.len(), 91);
            assert_eq!(
                district.iter().filter_map(across).max(),
                Some(2 * RADIUS as u32)
            );
        }
    }
}
