//! The massifs on the map: their names and great peaks, and each power's country and seat.

use std::collections::BTreeSet;

use kurbo::{Point, Rect, Vec2};

use super::frame::MapFrame;
use super::pen::{MapPen, closed};
use super::washes::{borders, brushed};
use crate::range::map::{Coord, Ground};
use crate::range::{Lore, Massif, Range};
use crate::scene::{Colour, Face};

/// A massif's first, second and third power: its colour, and in ink the dash of its border, in shares of a hex.
const LIVERIES: [(Colour, [f64; 2]); 3] = [
    (Colour::hex(0x8a2f7a), [1.0, 0.0]),
    (Colour::hex(0x1f5fa8), [0.14, 0.08]),
    (Colour::hex(0x1f7a4a), [0.01, 0.09]),
];
/// These are all shares of a hex. A border is a broad pale band and a thin line, of which only the inner halves show.
const BORDER_BAND: f64 = 0.17;
const BORDER_LINE: f64 = 0.05;
const SEAT_SIZE: f64 = 0.2;
const SEAT_FOOT: Vec2 = Vec2::new(0.31, -0.1);
const MASSIF_LETTERS: f64 = 0.23;
const PEAK_LETTERS: f64 = 0.125;
const PEAK_LINE: f64 = -0.2;
const PEAK_ROOM: f64 = 0.8;
const WHOLE_HEX: Rect = Rect::new(-0.42, -0.45, 0.42, 0.48);
const LABEL_BAND: Rect = Rect::new(-0.42, 0.08, 0.42, 0.34);
/// A massif's name is tried this far above the middle of each hex.
const RISES: [f64; 3] = [0.0, 0.22, -0.22];
/// It goes this many hexes further off, rather than lie wholly over something.
const HIDING_COSTS: f64 = 24.0;

/// A band of each power's colour, inside its borders.
pub fn countries(pen: &mut MapPen, frame: &MapFrame, range: &Range, lore: &Lore) {
    for (massif, lore) in range.massifs.iter().zip(&lore.massifs) {
        for (place, (colour, dash)) in (0..).zip(LIVERIES).take(lore.powers.len()) {
            let cliffs = massif.cliffs.iter().map(|at| &range.mountains[*at]);
            let its = cliffs.filter(|it| it.claim().is_some_and(|it| it.sides.power == place));
            let border = brushed(&borders(frame, its.map(|it| it.coord)), 0.0, 0);
            let width = frame.hex * BORDER_LINE;
            if !frame.fits_numbers() {
                pen.line(border, colour, width);
                continue;
            }
            pen.inside(border.clone(), |pen| {
                if pen.in_colour {
                    pen.line(
                        border.clone(),
                        colour.thinned(0.16),
                        frame.hex * BORDER_BAND,
                    );
                    pen.line(border, colour.thinned(0.8), width);
                } else {
                    pen.dashed(border, colour, width, dash.map(|it| it * frame.hex));
                }
            });
        }
    }
}

pub fn seats(pen: &mut MapPen, frame: &MapFrame, range: &Range, lore: &Lore) {
    for (massif, lore) in range.massifs.iter().zip(&lore.massifs) {
        for (place, seat) in massif.seats.iter().enumerate().take(lore.powers.len()) {
            let coord = range.mountains[*seat].coord;
            let hex = frame.room(coord);
            keep(
                pen,
                place,
                frame.centre(coord) + SEAT_FOOT * hex,
                SEAT_SIZE * hex,
            );
        }
    }
}

/// A tower `size` tall, with a window for each step of its power's `place`.
pub fn keep(pen: &mut MapPen, place: usize, foot: Point, size: f64) {
    #[rustfmt::skip]
    const LEFT_HALF: [(f64, f64); 8] = [
        (-0.38, 0.0), (-0.3, 0.62), (-0.42, 0.7), (-0.42, 1.0), (-0.23, 1.0), (-0.23, 0.85), (-0.1, 0.85), (-0.1, 1.0),
    ];
    let at = |(x, y): (f64, f64)| foot + Vec2::new(x, -y) * size;
    let right_half = LEFT_HALF.into_iter().rev().map(|(x, y)| (-x, y));
    let outline = closed(LEFT_HALF.into_iter().chain(right_half).map(at));
    pen.band(outline.clone(), pen.paper, size * 0.16);
    pen.fill(outline, pen.inked(LIVERIES[place].0));
    for window in 0..=place {
        let x = 0.17 * (window as f64 - place as f64 / 2.0);
        let slit = [(-0.045, 0.25), (-0.045, 0.55), (0.045, 0.55), (0.045, 0.25)];
        pen.fill(closed(slit.map(|(dx, y)| at((x + dx, y)))), pen.paper);
    }
}

/// Of the massifs and their great peaks.
pub fn names(pen: &mut MapPen, frame: &MapFrame, range: &Range, lore: &Lore) {
    let size = MASSIF_LETTERS * frame.hex;
    let mut taken = Vec::new();
    for (massif, lore) in range.massifs.iter().zip(&lore.massifs) {
        if let Some((peak, lore)) = massif.peak.as_ref().zip(lore.peak.as_ref()) {
            let coord = range.mountains[peak.cliff].coord;
            let hex = frame.room(coord);
            let size = PEAK_LETTERS.min(PEAK_ROOM / Face::Bold.measure(&lore.name, 1.0));
            let at = frame.centre(coord) + Vec2::new(0.0, PEAK_LINE * hex);
            if frame.fits_names() {
                pen.plaque(&lore.name, Face::Bold, size * hex, at);
            }
        }
        let lines = match lore.name.rsplit_once(' ') {
            Some((first, last)) => vec![first, last],
            None => vec![&*lore.name],
        };
        let width = (lines.iter().map(|line| Face::Title.measure(line, size))).fold(0.0, f64::max);
        let extent = (width, size * lines.len() as f64);
        let place = clear_place(frame, range, massif, extent, &taken);
        for (row, line) in lines.iter().enumerate() {
            let baseline = Point::new(place.center().x, place.y0 + (row as f64 + 0.75) * size);
            pen.label(line, Face::Title, size, baseline, pen.ink);
        }
        taken.push(place);
    }
}

/// Room for a name near a massif's middle, that hides as little as it can.
fn clear_place(
    frame: &MapFrame,
    range: &Range,
    massif: &Massif,
    extent: (f64, f64),
    taken: &[Rect],
) -> Rect {
    let coords = || massif.cliffs.iter().map(|at| range.mountains[*at].coord);
    let sum = coords().fold(Vec2::ZERO, |sum, it| sum + frame.centre(it).to_vec2());
    let middle = (sum / massif.cliffs.len() as f64).to_point();
    // What a hex has that must not be hidden: all of a cliff or a town, or else the line of its label.
    let drawn = |coord: Coord| {
        let tile = range.map.tiles.get(&coord)?;
        let share = match tile.terrain.has_cliff || tile.terrain.is(Ground::Town) {
            true => WHOLE_HEX,
            false => tile.label.as_ref().map(|_| LABEL_BAND)?,
        };
        Some(share.scale_from_origin(frame.hex) + frame.centre(coord).to_vec2())
    };
    let weigh = |(coord, rise): (Coord, f64)| {
        let centre = frame.centre(coord) - Vec2::new(0.0, rise * frame.hex);
        let place = Rect::from_center_size(centre, extent);
        let near = frame.layout.neighbours(coord).into_iter().chain([coord]);
        let things = near.filter_map(drawn).chain(taken.iter().copied());
        let hidden: f64 = things.map(|it| it.intersect(place).area()).sum();
        let outside = place.area() - place.intersect(frame.plate).area();
        let spoilt = (hidden + outside) / place.area().max(1.0);
        (
            place,
            centre.distance(middle) / frame.hex + HIDING_COSTS * spoilt,
        )
    };
    let near = coords().flat_map(|coord| frame.layout.rings(coord).into_iter().take(2).flatten());
    let near = BTreeSet::from_iter(coords().chain(near)).into_iter();
    let places = near
        .flat_map(|coord| RISES.map(|rise| (coord, rise)))
        .map(weigh);
    let best = places.min_by(|a, b| a.1.total_cmp(&b.1));
    best.map(|(place, _)| place).unwrap_or_default()
}
