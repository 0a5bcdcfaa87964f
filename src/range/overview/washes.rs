//! What lies flat: rock belts, woods, water, rivers and the grid.

use std::collections::BTreeSet;

use kurbo::{BezPath, Point, Vec2};

use super::frame::MapFrame;
use super::pen::{BLUE, MapPen, closed, flowing, open, tint};
use crate::cliff::RockKind;
use crate::dice::Stream;
use crate::range::Range;
use crate::range::map::{Coord, Ground, Terrain};
use crate::scene::Colour;

/// How far a line strays, as a share of a hex: a wash's two coats, a shore, and a river or a road.
const FIRST_COAT_WAVER: f64 = 0.055;
const SECOND_COAT_WAVER: f64 = 0.09;
const SHORE_WAVER: f64 = 0.085;
const WAY_WAVER: f64 = 0.17;
/// A river's width at its source, and what it gains in each of its first hexes, as shares of a hex.
const SOURCE_WIDTH: f64 = 0.014;
const BROADENING: f64 = 0.0035;
const BROADENING_HEXES: usize = 9;
/// Below this many pixels to a hex, a grid would hide the map.
const LEAST_GRIDDED: f64 = 24.0;
const ROAD: Colour = Colour::hex(0x8a6a48);
/// The lowland's washes. A hex takes the first that fits.
const LOWLANDS: [(Ground, u32); 8] = [
    (Ground::Coast, 0x9cc4cf),
    (Ground::Jungle, 0x86ad78),
    (Ground::Forest, 0xa3b983),
    (Ground::Marsh, 0xb2c2a4),
    (Ground::Snow, 0xffffff),
    (Ground::Desert, 0xf0d896),
    (Ground::Cold, 0xdfe3da),
    (Ground::Hill, 0xd9d0a0),
];
const MEADOW: Colour = Colour::hex(0xe3e2b4);

/// A corner, on a grid fine enough to tell corners apart and coarse enough that neighbours agree.
pub type Corner = (i32, i32);
const GRAIN: f64 = 4.0;

fn edges(frame: &MapFrame, coord: Coord) -> Vec<(Corner, Corner)> {
    // The odd shift keeps corners off the grid's own rounding edges.
    let snap = |at: &Point| {
        (
            (at.x * GRAIN + 0.137).floor() as i32,
            (at.y * GRAIN + 0.137).floor() as i32,
        )
    };
    let corners: Vec<_> = frame.corners(coord).iter().map(snap).collect();
    (0..corners.len())
        .map(|at| (corners[at], corners[(at + 1) % corners.len()]))
        .collect()
}

fn unsnap((x, y): Corner) -> Point {
    Point::new(f64::from(x) / GRAIN, f64::from(y) / GRAIN)
}

/// The loops round a set of hexes.
pub fn borders(frame: &MapFrame, coords: impl Iterator<Item = Coord>) -> Vec<Vec<Corner>> {
    let mut outer = BTreeSet::new();
    for (from, to) in coords.flat_map(|coord| edges(frame, coord)) {
        if from != to && !outer.remove(&(to, from)) {
            outer.insert((from, to));
        }
    }
    let mut loops = Vec::new();
    while let Some((start, mut here)) = outer.pop_first() {
        let mut border = vec![start];
        while let Some(&edge) = outer
            .range((here, (i32::MIN, i32::MIN))..)
            .next()
            .filter(|edge| edge.0 == here)
        {
            outer.remove(&edge);
            border.push(here);
            here = edge.1;
        }
        loops.push(border);
    }
    loops
}

/// Borders as a brush would follow them. Neighbours with the same `hand` waver alike, and so still meet.
/// With no waver they are ruled, which is all that tiny hexes can show.
pub fn brushed(borders: &[Vec<Corner>], waver: f64, hand: u64) -> BezPath {
    let astray = |(x, y): Corner| {
        let mut dice = Stream::new(hand).nth(x as u64).nth(y as u64);
        unsnap((x, y)) + Vec2::new(dice.about(waver), dice.about(waver))
    };
    let mut path = BezPath::new();
    for border in borders {
        if waver == 0.0 {
            path.extend(closed(border.iter().copied().map(unsnap)));
            continue;
        }
        let legs = border.iter().zip(border.iter().cycle().skip(1));
        let points: Vec<_> = legs
            .flat_map(|(a, b)| [*a, ((a.0 + b.0) / 2, (a.1 + b.1) / 2)])
            .map(astray)
            .collect();
        path.move_to(points[points.len() - 1].midpoint(points[0]));
        for (at, point) in points.iter().enumerate() {
            path.quad_to(*point, point.midpoint(points[(at + 1) % points.len()]));
        }
        path.close_path();
    }
    path
}

/// Two thin coats that do not quite agree, and the darker rim that a wash leaves as it dries.
fn watercolour(pen: &mut MapPen, frame: &MapFrame, borders: &[Vec<Corner>], colour: Colour) {
    if pen.in_colour && !frame.fits_numbers() {
        pen.fill(brushed(borders, 0.0, 0), colour.thinned(0.44));
    } else if pen.in_colour {
        let coat = brushed(borders, frame.hex * FIRST_COAT_WAVER, 0);
        pen.fill(coat.clone(), colour.thinned(0.3));
        pen.fill(
            brushed(borders, frame.hex * SECOND_COAT_WAVER, 1),
            colour.thinned(0.16),
        );
        pen.line(coat, colour.thinned(0.35), frame.hex * 0.012);
    }
}

pub fn is_open_water(terrain: &Terrain) -> bool {
    terrain.is(Ground::Water) && !terrain.has_cliff
}

pub fn land(pen: &mut MapPen, frame: &MapFrame, range: &Range) {
    let wash = |terrain: &Terrain| LOWLANDS.iter().position(|(ground, _)| terrain.is(*ground));
    for kind in (0..LOWLANDS.len())
        .map(Some)
        .chain([None])
        .filter(|_| pen.in_colour)
        .collect::<Vec<_>>()
    {
        let fits = |terrain: &Terrain| {
            !terrain.has_cliff && !terrain.is(Ground::Water) && wash(terrain) == kind
        };
        let coords = frame
            .tiles
            .iter()
            .filter(|(_, tile)| fits(&tile.terrain))
            .map(|(coord, _)| *coord);
        watercolour(
            pen,
            frame,
            &borders(frame, coords),
            kind.map_or(MEADOW, |kind| Colour::hex(LOWLANDS[kind].1)),
        );
    }
    for rock in RockKind::ALL {
        let belt = range
            .mountains
            .iter()
            .filter(|mountain| mountain.recipe.rock == Some(*rock));
        let borders = borders(frame, belt.map(|mountain| mountain.coord));
        watercolour(pen, frame, &borders, tint(*rock));
        if !pen.in_colour {
            pen.line(
                brushed(&borders, frame.hex * 0.03, 0),
                Colour::BLACK,
                (frame.hex * 0.011).max(0.6),
            );
        }
    }
}

pub fn waters(pen: &mut MapPen, frame: &MapFrame, range: &Range) {
    ways(pen, frame, range);
    let coords = frame
        .tiles
        .iter()
        .filter(|(_, tile)| is_open_water(&tile.terrain))
        .map(|(coord, _)| *coord);
    let shore = brushed(&borders(frame, coords), frame.hex * SHORE_WAVER, 0);
    pen.cover(shore.clone(), BLUE, 0.33);
    let ripples = |pen: &mut MapPen| {
        // Each broad line is covered by a slightly narrower one, which leaves a ripple along the shore.
        for (reach, depth) in [(0.34, 0.37), (0.15, 0.45)] {
            let path = shore.clone();
            let width = frame.hex * reach;
            pen.line(path.clone(), BLUE.thinned(0.55), width);
            let colour = pen
                .paper
                .toward(BLUE, if pen.in_colour { depth } else { 0.0 });
            pen.band(path, colour, width - frame.hex * 0.012);
        }
    };
    if frame.fits_numbers() {
        pen.inside(shore.clone(), ripples);
    }
    pen.line(
        shore,
        pen.ink.toward(BLUE, 0.3),
        (frame.hex * 0.013).max(0.6),
    );
}

/// Rivers broaden as they run. Many share their lower reaches, which waver alike and so lie as one.
fn ways(pen: &mut MapPen, frame: &MapFrame, range: &Range) {
    let mut drawn = BTreeSet::new();
    for way in &range.map.ways {
        let waver = |coord: Coord| {
            let mut dice = Stream::new(way.is_river.into())
                .nth(coord.column as u64)
                .nth(coord.row as u64);
            frame.centre(coord)
                + Vec2::new(dice.about(WAY_WAVER), dice.about(WAY_WAVER)) * frame.hex
        };
        let coords = frame.layout.course(&way.coords);
        let points: Vec<_> = coords.iter().copied().map(waver).collect();
        for (at, bend) in points.iter().enumerate() {
            let (before, after) = (at.saturating_sub(1), (at + 1).min(points.len() - 1));
            let on_map = range
                .map
                .tiles
                .get(&coords[at])
                .is_some_and(|tile| at > 0 || !tile.terrain.has_cliff);
            if !on_map
                || !drawn.insert((
                    way.is_river,
                    coords[before],
                    coords[at],
                    coords[after],
                    at.min(BROADENING_HEXES) / 3,
                ))
            {
                continue;
            }
            let reach = flowing(&[
                points[before].midpoint(*bend),
                *bend,
                points[after].midpoint(*bend),
            ]);
            if way.is_river {
                let width = frame.hex
                    * (SOURCE_WIDTH + BROADENING * at.min(BROADENING_HEXES) as f64)
                    * if pen.in_colour { 1.0 } else { 0.6 };
                pen.line(reach, pen.paper.toward(BLUE, 0.85), width);
            } else {
                pen.dashed(reach, ROAD, frame.hex * 0.012, [frame.hex * 0.035; 2]);
            }
        }
    }
}

pub fn grid(pen: &mut MapPen, frame: &MapFrame) {
    if frame.hex < LEAST_GRIDDED {
        return;
    }
    let all = frame
        .tiles
        .iter()
        .flat_map(|(coord, _)| edges(frame, *coord));
    let once: BTreeSet<_> = all.map(|(from, to)| (from.min(to), from.max(to))).collect();
    let path = once
        .into_iter()
        .flat_map(|(from, to)| open([unsnap(from), unsnap(to)]))
        .collect();
    if pen.in_colour {
        pen.line(path, pen.ink.thinned(0.3), (frame.hex * 0.007).max(0.5));
    } else {
        pen.dashed(
            path,
            Colour::BLACK,
            (frame.hex * 0.012).max(0.6),
            [0.1, (frame.hex * 0.03).max(2.0)],
        );
    }
}

/// Hachures on the edges where the map marks a drop.
pub fn drops(pen: &mut MapPen, frame: &MapFrame) {
    let mut ticks = BezPath::new();
    for (coord, tile) in frame
        .tiles
        .iter()
        .filter(|(_, tile)| !tile.terrain.drops.is_empty())
    {
        let centre = frame.centre(*coord);
        let corners = frame.corners(*coord);
        let sides: Vec<_> = (0..corners.len())
            .map(|at| (corners[at], corners[(at + 1) % corners.len()]))
            .collect();
        for drop in &tile.terrain.drops {
            let way = Vec2::from_angle((*drop as u8 as f64 * 45.0 - 90.0).to_radians());
            let reach = |(a, b): &&(Point, Point)| (a.midpoint(*b) - centre).dot(way);
            let Some((a, b)) = sides.iter().max_by(|x, y| reach(x).total_cmp(&reach(y))) else {
                continue;
            };
            let out = (a.midpoint(*b) - centre) * 0.085;
            for tick in 1..8 {
                let at = |nudge: f64| a.lerp(*b, f64::from(tick) / 8.0 + nudge);
                ticks.extend(closed([at(-0.018), at(0.018), at(0.0) + out]));
            }
        }
    }
    pen.fill(ticks, pen.inked(pen.ink.thinned(0.75)));
}
