//! Going round a cliff: the quickest walk on the map from the hex before it to the hex behind.

use std::cmp::Reverse;
use std::collections::{BTreeSet, BinaryHeap};

use super::landform::Crossing;
use super::map::compass;
use super::map::{Coord, Ground, HexMap};
use super::relief::RELIEF;
use crate::cliff::{Compass, Point};
use crate::recipe::{Going, Landform, WayRound};

const DAY_HOURS: u32 = 24;

/// A hex's ground is the first of these that it has.
const GOINGS: [(Ground, Going); 5] = [
    (Ground::Mountain, Going::Mountains),
    (Ground::Water, Going::Water),
    (Ground::Marsh, Going::Marsh),
    (Ground::Forest, Going::Forest),
    (Ground::Hill, Going::Hills),
];

/// A way on foot that has got as far as a hex. The quickest sorts first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Ramble {
    hours: u32,
    at: Coord,
    /// The slowest hex on the way, with its hours and its ground.
    worst: Option<(u32, Going, Coord)>,
}

fn going(map: &HexMap, coord: Coord) -> Going {
    // Nobody has mapped it, so it is taken to be rough.
    let Some(tile) = map.tiles.get(&coord) else {
        return Going::Hills;
    };
    let found = GOINGS.iter().find(|(ground, _)| tile.terrain.is(*ground));
    found.map_or(Going::Open, |(_, going)| *going)
}

/// It looks no further than three hexes. A way round a pass crosses no mountain, or it would be a pass itself.
pub fn reckon(map: &HexMap, coord: Coord, crossing: Crossing, facing: Option<Compass>) -> WayRound {
    let layout = &map.layout;
    let way_to = |other: Coord| layout.centre(other) - layout.centre(coord);
    let faced = Point::heading(f64::from(facing.unwrap_or_default() as u8) * 45.0);
    let heading = crossing
        .heading
        .unwrap_or(crate::cliff::pt(faced.x, -faced.y));
    let ahead = |a: &&Coord, b: &&Coord| {
        let [a, b] = [a, b].map(|other| way_to(**other).unit().dot(heading));
        a.total_cmp(&b)
    };
    let rings = layout.rings(coord);
    let barred = WayRound {
        hours: elapsed(RELIEF.walking.hours[&Going::Barred]),
        going: Going::Barred,
        ..WayRound::default()
    };
    let (Some(start), Some(end)) = (rings[0].iter().max_by(ahead), rings[0].iter().min_by(ahead))
    else {
        return barred;
    };

    let is_open = |other: &Coord| {
        crossing.landform != Landform::Pass
            || other == end
            || going(map, *other) != Going::Mountains
    };
    let mut unvisited = BTreeSet::from_iter(rings.iter().flatten().copied().filter(is_open));
    unvisited.remove(start);
    let mut walks = BinaryHeap::from([Reverse(Ramble {
        hours: 0,
        at: *start,
        worst: None,
    })]);
    while let Some(Reverse(walk)) = walks.pop() {
        if let (true, Some((_, going, worst))) = (walk.at == *end, walk.worst) {
            return WayRound {
                hours: elapsed(walk.hours),
                side: compass(way_to(worst)),
                going,
            };
        }
        // A hex costs the same from any side, so the first walk to reach it is the quickest.
        for at in layout.neighbours(walk.at) {
            if unvisited.remove(&at) {
                let going = going(map, at);
                let hours = RELIEF.walking.hours[&going];
                let here = (at != *end || walk.worst.is_none()).then_some((hours, going, at));
                walks.push(Reverse(Ramble {
                    hours: walk.hours + hours,
                    at,
                    worst: walk.worst.max(here),
                }));
            }
        }
    }
    barred
}

/// A walk too long for one day is counted in whole days, with their nights.
fn elapsed(walking_hours: u32) -> u8 {
    let walking = &RELIEF.walking;
    let hours = match walking_hours > walking.longest_day {
        true => (walking_hours + walking.day / 2) / walking.day * DAY_HOURS,
        false => walking_hours,
    };
    hours.min(u32::from(u8::MAX) / DAY_HOURS * DAY_HOURS) as u8
}
