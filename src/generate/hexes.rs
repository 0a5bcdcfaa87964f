//! Lays a grid over the face, and gives each hex the feature and Grade of the rock beneath it.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use crate::cliff::{Environs, Feature, Hex, HexGrid, Pitch, Point, pt};
use crate::dice::Stream;
use crate::error::metres;
use crate::generate::routes::Groundwork;
use crate::order::Order;
use crate::{Field, Result};

/// The most hexes along the longer and the shorter side of a printed page whose numerals can still be read.
const LEGIBLE_LONG: u8 = 26;
const LEGIBLE_SHORT: u8 = 19;
/// In Grades: how much harder than the base the rock between the routes is, and blank rock than that; the gap
/// between the least resistant rock and the most; and how far a hex strays.
const OFF_ROUTE: f64 = 1.5;
const BLANK_EXTRA: f64 = 1.6;
const RESISTANCE_SPAN: f64 = 7.0;
const GRADE_STRAY: f64 = 0.6;
/// Where the rock's maps turn bare rock into a feature.
const CHOSS_ABOVE: f64 = 0.78;
const SLAB_BELOW: f64 = 0.28;
const BLANK_BELOW: f64 = 0.36;
const CRACKED_ABOVE: f64 = 0.6;
const SIZES_M: RangeInclusive<u16> = 5..=200;
const HARDEST: u8 = 9;

/// The grid for this cliff. Unless a size is asked for, it is one whose numerals can be read on a printed page.
pub fn grid(environs: &Environs, asked_m: Option<u16>) -> Result<HexGrid> {
    let (width, height) = (f64::from(environs.width_m), f64::from(environs.height_m));
    let sized = |size: u16| {
        let mut grid = HexGrid {
            size_m: size.into(),
            ..HexGrid::default()
        };
        let (columns, rows) = (
            (width / grid.stride_m() + 0.4).ceil(),
            (height / grid.size_m + 0.35).ceil(),
        );
        grid.origin = pt(
            (width - (columns - 1.0) * grid.stride_m()) / 2.0,
            (rows - 0.5) * grid.size_m,
        )
        .rounded();
        (grid.columns, grid.rows) = (columns as u8, rows as u8);
        grid
    };
    let fits = |grid: &HexGrid| grid.columns.max(grid.rows) <= HexGrid::MOST;
    let Some(size) = asked_m else {
        let legible = |grid: &HexGrid| {
            grid.columns.max(grid.rows) <= LEGIBLE_LONG
                && grid.columns.min(grid.rows) <= LEGIBLE_SHORT
        };
        return Ok([10, 15, 20, 25, 30, 40, 50, 60, 75]
            .into_iter()
            .map(sized)
            .find(legible)
            .unwrap_or(sized(100)));
    };
    if !SIZES_M.contains(&size) || !fits(&sized(size)) {
        let (least, most) = (
            SIZES_M
                .clone()
                .find(|size| fits(&sized(*size)))
                .unwrap_or(size),
            SIZES_M.end(),
        );
        refuse!(
            Limit,
            Field::HexSize,
            " on this cliff can be ",
            metres(least),
            " to ",
            metres(*most),
            " (99 rows and 99 columns at most)"
        );
    }
    Ok(sized(size))
}

/// Every hex with rock in it.
pub fn key(face: &Groundwork, grid: &HexGrid, pitches: &[Pitch], dice: &Stream) -> Vec<Hex> {
    let mut climbed: Vec<_> = pitches
        .iter()
        .filter(|pitch| pitch.kind.is_climbing())
        .collect();
    // Where pitches share a hex the hardest counts, or stepping off a route would dodge its crux.
    climbed.order_by_key(|pitch| pitch.grade);
    let on_route = crossings(grid, climbed.iter().map(|pitch| &pitch.line[..]));
    let on_cut = crossings(grid, face.rock.cuts.iter().map(|cut| &cut.line[..]));
    let base = f64::from(face.environs.base_grade);
    let mut hexes = Vec::new();
    let mut wants = Vec::new();
    for cell in (1..=grid.columns).flat_map(|column| (1..=grid.rows).map(move |row| (column, row)))
    {
        let centre = grid.centre(cell);
        let dice = &mut dice.nth(u64::from(cell.0) * 100 + u64::from(cell.1));
        let samples = [centre]
            .into_iter()
            .chain(grid.corners(cell).map(|corner| centre.toward(corner, 0.72)));
        // A hex that is mostly over a chasm would let a party climb across it.
        let is_over_gap = face
            .rock
            .hollow
            .as_ref()
            .is_some_and(|hollow| !hollow.spares(centre));
        let Some(at) = samples
            .into_iter()
            .find(|at| !is_over_gap && at.y >= 0.0 && face.rock.holds(*at))
            .or(on_route.get(&cell).map(|_| centre))
        else {
            continue;
        };
        let (feature, grade) = match (on_route.get(&cell), on_cut.get(&cell)) {
            (Some(pitch), _) => (climbed[*pitch].feature, f64::from(climbed[*pitch].grade)),
            (_, cut) => {
                let feature = cut.map_or_else(
                    || bare(face, at, grid.size_m, dice),
                    |cut| face.rock.cuts[*cut].feature,
                );
                let blank = if feature == Feature::Blank {
                    BLANK_EXTRA
                } else {
                    0.0
                };
                (
                    feature,
                    base + OFF_ROUTE
                        + blank
                        + RESISTANCE_SPAN * (face.maps.resistance(at) - 0.5)
                        + dice.about(GRADE_STRAY),
                )
            }
        };
        hexes.push(Hex {
            id: HexGrid::id(cell.0, cell.1),
            feature,
            grade: (grade.round() as u8).clamp(1, HARDEST),
        });
        wants.push((on_route.contains_key(&cell), grade));
    }
    level(&mut hexes, &wants, face.environs.base_grade, pitches);
    hexes
}

/// For each cell that lines run through, the last of them.
fn crossings<'a>(
    grid: &HexGrid,
    lines: impl Iterator<Item = &'a [Point]>,
) -> BTreeMap<(u8, u8), usize> {
    let cells = |(n, line)| grid.crossed_by(line).map(move |cell| (cell, n));
    lines.enumerate().flat_map(cells).collect()
}

/// What the masses and blocks themselves offer, where no feature was cut.
fn bare(face: &Groundwork, at: Point, size: f64, dice: &mut Stream) -> Feature {
    use Feature::*;
    let rock = face.rock;
    let maps = face.maps;
    let aside = pt(0.2 * size, 0.0);
    let mass = rock.mass_at(at);
    let sides = [at - aside, at + aside].map(|at| rock.mass_at(at));
    let on_crest =
        mass.is_some_and(|mass| (rock.masses[mass].crest_at(at.y) - at.x).abs() < 0.12 * size);
    let rolled = match () {
        () if on_crest || (sides.contains(&None) && rock.holds(at + pt(0.0, 0.4 * size))) => {
            Some(Arete)
        }
        () if sides[0] != sides[1] && !sides.contains(&None) => Some(Corner),
        () if maps.loose.at(at) > CHOSS_ABOVE => face.features.among(&[Choss], dice),
        () if maps.steep.at(at) < SLAB_BELOW => Some(Slab),
        () if maps.broken.at(at) < BLANK_BELOW => Some(Blank),
        () if maps.broken.at(at) > CRACKED_ABOVE => face
            .features
            .among(&[Seam, FingerCrack, HandCrack, Flake, Columns], dice),
        () => face
            .features
            .among(&[Face, Pockets, Cobbles, Flints, Columns, Grooves], dice),
    };
    rolled.unwrap_or(Face)
}

/// Nudges Grades, off the routes first, until their mean is within one of the base and harder than the pitches'.
/// `wants` says whether each hex is on a route, and its Grade before rounding.
fn level(hexes: &mut [Hex], wants: &[(bool, f64)], base: u8, pitches: &[Pitch]) {
    let count = hexes.len();
    let base = usize::from(base);
    let pitch_total: usize = pitches.iter().map(|pitch| usize::from(pitch.grade)).sum();
    let most = (base + 1) * count + if base == 1 { count / 2 } else { 0 };
    let least = (pitch_total * count / pitches.len().max(1) + 1)
        .max((base - 1) * count)
        .min(most);
    let mut total: usize = hexes.iter().map(|hex| usize::from(hex.grade)).sum();
    let mut order: Vec<usize> = (0..count).collect();
    while !(least..=most).contains(&total) {
        let step: i8 = if total > most { -1 } else { 1 };
        let can_move = |grade: u8| (1..=HARDEST).contains(&grade.saturating_add_signed(step));
        let off_route = (0..count).any(|n| !wants[n].0 && can_move(hexes[n].grade));
        let strain = |n: &usize| (f64::from(hexes[*n].grade) - wants[*n].1) * f64::from(step);
        order.order_by(|a, b| strain(a).total_cmp(&strain(b)));
        for &n in &order {
            if !(least..=most).contains(&total)
                && wants[n].0 != off_route
                && can_move(hexes[n].grade)
            {
                hexes[n].grade = hexes[n].grade.saturating_add_signed(step);
                total = total.saturating_add_signed(step.into());
            }
        }
    }
}
