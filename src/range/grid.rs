//! A map rolled from noise, for a referee who has none: ranges that wander side by side, with vales between.

use super::geology::{NoiseField, strike};
use super::map::{Coord, Ground, HexMap, MapBuilder, MapCourse, MapLayout, Reading, check_hexes};
use super::relief::RELIEF;
use crate::Result;
use crate::cliff::{Point, pt};
use crate::dice::Stream;

/// A crest passes near here, which is the middle of a page-sized map.
const HEART: Point = pt(8.5, 7.5);
/// From one crest to the next, in hexes.
const CREST_TO_CREST: f64 = 17.0;
/// The share of hill hexes where a river rises, and of mountains.
const SPRINGS: f64 = 0.1;
const HIGH_SPRINGS: f64 = 0.05;
/// The share of grassland and forest that has a village.
const VILLAGES: f64 = 0.07;

struct Land {
    across: Point,
    wander: NoiseField,
    knots: NoiseField,
}

impl Land {
    /// About 0 in the vales and 1 on the crests.
    fn height(&self, at: Point) -> f64 {
        let crests = ((at - HEART).dot(self.across) + 3.5 * self.wander.at(at)) / CREST_TO_CREST;
        0.9 - 1.7 * (crests - crests.round()).abs() + 0.24 * self.knots.at(at)
    }
}

impl HexMap {
    /// Rolls a map. A larger grid from the same seed holds the smaller one.
    pub fn roll(columns: u16, rows: u16, seed: u64, reading: &Reading) -> Result<Self> {
        check_hexes(usize::from(columns) * usize::from(rows))?;
        let mut builder = MapBuilder::new("", reading);
        roll(columns.into(), rows.into(), seed, &mut builder)?;
        builder.finish()
    }
}

fn roll(columns: i32, rows: i32, seed: u64, builder: &mut MapBuilder) -> Result<()> {
    let dice = Stream::new(seed).fork("grid");
    let field = |name: &str, span: f64| NoiseField::new(&dice.fork(name), span);
    let land = Land {
        across: strike(seed).left(),
        wander: field("wander", 9.0),
        knots: field("knots", 2.7),
    };
    let rain = field("rain", 4.0);
    let layout = builder.map.layout.clone();
    let height = |coord: Coord| land.height(layout.centre(coord));
    let coords =
        || (1..=columns).flat_map(|column| (1..=rows).map(move |row| Coord::new(column, row)));
    for coord in coords() {
        let height = height(coord);
        let is_wet = rain.at(layout.centre(coord)) > -0.05;
        if let Some(storey) = RELIEF.grid.iter().find(|storey| height > storey.above) {
            builder.add(
                coord,
                if is_wet { &storey.wet } else { &storey.dry },
                "",
                None,
            )?;
        }
    }
    // A grid too small to reach a crest still has its highest hex.
    if !builder
        .map
        .tiles
        .values()
        .any(|tile| tile.terrain.is(Ground::Mountain))
        && let Some(top) = coords().max_by(|a, b| height(*a).total_cmp(&height(*b)))
    {
        builder.map.tiles.remove(&top);
        builder.add(top, Ground::Mountain.word(), "", None)?;
    }
    let dice_at = |coord: Coord| dice.nth(coord.column as u64).nth(coord.row as u64);
    for coord in coords() {
        let terrain = &builder.map.tiles[&coord].terrain;
        let wild = [Ground::Mountain, Ground::Hill, Ground::Marsh, Ground::Water];
        let is_settled = !wild.iter().any(|ground| terrain.is(*ground));
        if is_settled && dice_at(coord).chance(VILLAGES) {
            builder.add(coord, "village", "", None)?;
        }
    }
    for spring in coords() {
        let terrain = &builder.map.tiles[&spring].terrain;
        let springs = [(Ground::Hill, SPRINGS), (Ground::Mountain, HIGH_SPRINGS)];
        let share = springs.iter().find(|(ground, _)| terrain.is(*ground));
        if share.is_some_and(|(_, share)| dice_at(spring).chance(*share)) {
            let is_dry = |coord: &Coord| {
                builder
                    .map
                    .tiles
                    .get(coord)
                    .is_some_and(|tile| !tile.terrain.is(Ground::Water))
            };
            let coords = river(spring, &layout, height, is_dry);
            if coords.len() > 2 {
                builder.map.ways.push(MapCourse {
                    is_river: true,
                    coords,
                });
            }
        }
    }
    Ok(())
}

/// Runs downhill until it meets water, a hollow or the edge of the map.
fn river(
    spring: Coord,
    layout: &MapLayout,
    height: impl Fn(Coord) -> f64,
    is_dry: impl Fn(&Coord) -> bool,
) -> Vec<Coord> {
    let below = |here: &Coord| {
        let lowest = layout
            .neighbours(*here)
            .into_iter()
            .min_by(|a, b| height(*a).total_cmp(&height(*b)))?;
        (is_dry(here) && height(lowest) < height(*here)).then_some(lowest)
    };
    std::iter::successors(Some(spring), below).collect()
}
