//! What each cliff is to a traveller: a pass, a gorge or a fall where a road or a river meets it, or a chasm or a shaft.

use std::collections::BTreeMap;

use super::map::{Coord, Ground, HexMap, Tile};
use super::relief::RELIEF;
use crate::cliff::{Point, RockKind};
use crate::dice::Stream;
use crate::recipe::Landform;

/// Two ways out of a hex are opposite if their headings' product is under this, and a third is to one side of their
/// line if its product with the square to that line is over `ASIDE`.
const OPPOSITE: f64 = -0.8;
const ASIDE: f64 = 0.5;

/// What the map's own words can make of a hex, the strongest first.
const NAMED: [(Ground, Landform); 7] = [
    (Ground::Pass, Landform::Pass),
    (Ground::Road, Landform::Pass),
    (Ground::Waterfall, Landform::Fall),
    (Ground::Gorge, Landform::Gorge),
    (Ground::River, Landform::Gorge),
    (Ground::Chasm, Landform::Chasm),
    (Ground::Pit, Landform::Shaft),
];

/// A cliff's landform, and the way that a traveller crosses it, if the map says.
#[derive(Debug, Clone, Copy, Default)]
pub struct Crossing {
    pub landform: Landform,
    pub heading: Option<Point>,
}

/// Where the map's roads and rivers meet its cliffs.
pub struct Crossings<'a> {
    map: &'a HexMap,
    met: BTreeMap<Coord, Crossing>,
}

impl<'a> Crossings<'a> {
    pub fn of(map: &'a HexMap) -> Self {
        let mut met = BTreeMap::<Coord, Crossing>::new();
        for way in &map.ways {
            let course = map.layout.course(&way.coords);
            for (at, coord) in course.iter().enumerate() {
                if !map.has_cliff(*coord) {
                    continue;
                }
                let before = course[at.saturating_sub(1)];
                let after = course[(at + 1).min(course.len() - 1)];
                let runs_on_in_rock = after != *coord && map.has_cliff(after);
                let landform = match way.is_river {
                    false => Landform::Pass,
                    true if at > 0 && runs_on_in_rock => Landform::Gorge,
                    true if at > 0 && !map.has_cliff(before) => Landform::Gorge,
                    true => Landform::Fall,
                };
                let heading = map.layout.centre(after) - map.layout.centre(before);
                let crossing = Crossing {
                    landform,
                    heading: (before != after).then(|| heading.unit()),
                };
                // A road counts for more than a river, and a river that passes for more than one that rises.
                let known = met.entry(*coord).or_insert(crossing);
                if crossing.rank() < known.rank() {
                    *known = crossing;
                }
            }
        }
        Self { map, met }
    }

    /// `dice` are the hex's own.
    pub fn at(&self, coord: Coord, rock: RockKind, dice: &mut Stream) -> Crossing {
        let tile = &self.map.tiles[&coord];
        let met = self.met.get(&coord).copied();
        let plain = |landform| Crossing {
            landform,
            heading: met.and_then(|met| met.heading),
        };
        let road = met.filter(|met| met.landform == Landform::Pass);
        if let Some(crossing) = road.or(named(tile).map(plain)).or(met) {
            return crossing;
        }
        let saddle = self.saddle(coord).filter(|_| dice.chance(RELIEF.passes));
        if saddle.is_some() {
            return Crossing {
                landform: Landform::Pass,
                heading: saddle,
            };
        }
        let is_volcano = tile.terrain.is(Ground::Volcano);
        let hollows = RELIEF.hollows.iter().filter(|hollow| {
            let is_its_rock = hollow.rock.is_none_or(|its| rock == its);
            let is_its_ground = hollow.ground.is_none_or(|its| tile.terrain.is(its));
            is_its_rock && is_its_ground && (hollow.ground.is_some() || !is_volcano)
        });
        let mut hollows = hollows.filter(|hollow| dice.chance(hollow.chance));
        plain(hollows.next().map_or(Landform::Cliff, |it| it.landform))
    }

    /// The way over a mountain that has open country before and behind it, and mountains on either hand.
    fn saddle(&self, coord: Coord) -> Option<Point> {
        let map = self.map;
        let terrain = &map.tiles[&coord].terrain;
        if !terrain.is(Ground::Mountain) || terrain.is(Ground::Volcano) {
            return None;
        }
        let mut open = Vec::new();
        let mut walled = Vec::new();
        for beside in map.layout.neighbours(coord) {
            let way = (map.layout.centre(beside) - map.layout.centre(coord)).unit();
            match map.tiles.get(&beside).map(|tile| &tile.terrain) {
                Some(terrain) if terrain.is(Ground::Mountain) => walled.push(way),
                Some(terrain) if !terrain.is(Ground::Water) => open.push(way),
                _ => {}
            }
        }
        let is_walled = |side: Point| walled.iter().any(|wall| wall.dot(side) > ASIDE);
        open.iter().copied().find(|way| {
            open.iter().any(|back| back.dot(*way) < OPPOSITE)
                && is_walled(way.left())
                && is_walled(way.left() * -1.0)
        })
    }
}

impl Crossing {
    /// The same whichever of two ways the map lists first.
    fn rank(self) -> (Landform, Option<[u64; 2]>) {
        let heading = self.heading.map(|way| [way.x.to_bits(), way.y.to_bits()]);
        (self.landform, heading)
    }
}

fn named(tile: &Tile) -> Option<Landform> {
    let label = tile.label.as_deref().unwrap_or_default().to_lowercase();
    let is_said = |ground: Ground| tile.terrain.is(ground) || ground.is_named_in(&label);
    let found = NAMED.into_iter().find(|(ground, _)| is_said(*ground));
    found.map(|(_, landform)| landform)
}
