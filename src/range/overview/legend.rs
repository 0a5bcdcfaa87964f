//! Under the map: what its rocks and signs mean, and who holds each massif.

use kurbo::{Point, Rect, Shape as _, Vec2};

use super::frame::MapFrame;
use super::peaks::{great_peak, peak};
use super::pen::{MapPen, tint};
use super::realms;
use crate::Recipe;
use crate::cliff::{Climate, RockKind, Shape, Stocking};
use crate::range::Lore;
use crate::range::words::words;
use crate::recipe::Landform;
use crate::scene::Face;

/// These are all in the frame's units.
const SIZE: f64 = 19.0;
/// From one sign to the next, and both side margins together.
const STEP: f64 = 112.0;
const MARGINS: f64 = 100.0;
/// The height of a row of swatches, and of a row of cliffs, which are drawn for a hex of that size.
const ROCK_ROW: f64 = 56.0;
const CLIFF_ROW: f64 = 84.0;
/// The width of one massif's list of powers, and the step from one of its lines to the next.
const MASSIF_WIDTH: f64 = 340.0;
const LINE: f64 = 29.0;
/// With more massifs than this, their powers are left to the gazetteer.
const MOST_MASSIFS: usize = 18;

/// Stands for a rock where there is no colour.
pub fn initials(rock: RockKind) -> String {
    rock.word()[..1].to_uppercase() + &rock.word()[1..2]
}

enum Emblem {
    Rock(RockKind),
    Cliff(Recipe),
    GreatPeak(Recipe),
}

/// Each kind of cliff that the map shows, and what it means.
fn cliffs(seen: &[Recipe], lore: &Lore, length: impl Fn(u16) -> String) -> Vec<(Emblem, String)> {
    let plain = Recipe {
        rock: Some(RockKind::Limestone),
        height_m: Some(80),
        stocking: Stocking::Light,
        ..Recipe::default()
    };
    let mut signs = Vec::new();
    let mut add = |meaning: &str, change: &dyn Fn(&mut Recipe)| {
        let mut recipe = plain.clone();
        change(&mut recipe);
        signs.push((Emblem::Cliff(recipe), meaning.to_owned()));
    };
    let heights = || seen.iter().filter_map(|recipe| recipe.height_m);
    let mut extremes = Vec::from_iter(heights().min().into_iter().chain(heights().max()));
    extremes.dedup();
    for height_m in extremes {
        add(&length(height_m), &|it| it.height_m = Some(height_m));
    }
    for &shape in &Shape::ALL[1..] {
        let has_it = |it: &Recipe| it.shape == Some(shape) && !it.landform().is_way_through();
        if seen.iter().any(has_it) {
            add(&shape.word().replace('-', " "), &|it| {
                it.shape = Some(shape)
            });
        }
    }
    for &form in Landform::ALL.iter().filter(|form| form.is_way_through()) {
        if seen.iter().any(|it| it.landform() == form) {
            let change = |it: &mut Recipe| it.locale.hex.get_or_insert_default().landform = form;
            add(words(&format!("landform.{form}")), &change);
        }
    }
    if (seen.iter()).any(|it| matches!(it.climate, Some(Climate::Alpine | Climate::Arctic))) {
        add(words("legend.snow"), &|it| {
            it.climate = Some(Climate::Arctic)
        });
    }
    if seen.iter().any(|it| it.locale.cave) {
        add(words("legend.cave"), &|it| it.locale.cave = true);
    }
    if seen.iter().any(|it| it.stocking == Stocking::Full) {
        add(words("legend.site"), &|it| it.stocking = Stocking::Full);
    }
    if lore.massifs.iter().any(|massif| massif.peak.is_some()) {
        signs.push((Emblem::GreatPeak(plain), words("legend.peak").into()));
    }
    signs
}

/// Draws the rocks and signs of the cliffs that are `seen`, and returns how far down they reach.
pub fn signs(
    pen: &mut MapPen,
    frame: &MapFrame,
    seen: &[Recipe],
    lore: &Lore,
    length: impl Fn(u16) -> String,
) -> f64 {
    let unit = frame.unit;
    let is_seen = |rock: &&RockKind| seen.iter().any(|recipe| recipe.rock == Some(**rock));
    let rocks = RockKind::ALL.iter().filter(is_seen);
    let mut signs = Vec::from_iter(rocks.map(|rock| (Emblem::Rock(*rock), rock.to_string())));
    signs.extend(cliffs(seen, lore, length));
    let mut y = frame.plate.y1;
    for row in rows(frame, &signs, STEP) {
        let is_low = matches!(row.last(), Some((_, (Emblem::Rock(_), _))));
        y += if is_low { ROCK_ROW } else { CLIFF_ROW } * unit;
        for (x, (sign, meaning)) in row {
            let foot = Point::new(x, y);
            match sign {
                Emblem::Rock(rock) => swatch(pen, *rock, foot, unit),
                Emblem::Cliff(recipe) => peak(pen, recipe, foot, CLIFF_ROW * unit),
                Emblem::GreatPeak(recipe) => great_peak(pen, recipe, foot, CLIFF_ROW * unit),
            }
            let under = foot + Vec2::new(0.0, 24.0 * unit);
            pen.write(meaning, Face::Hand, SIZE * unit, under, pen.ink);
        }
        y += 16.0 * unit;
    }
    y
}

/// Lists each massif's powers, by the sign of their seats, from `y` down. Returns how far down they reach.
pub fn powers(pen: &mut MapPen, frame: &MapFrame, lore: &Lore, mut y: f64) -> f64 {
    let unit = frame.unit;
    let held = Vec::from_iter(lore.massifs.iter().filter(|it| !it.powers.is_empty()));
    if held.len() > MOST_MASSIFS {
        return y;
    }
    let room = (MASSIF_WIDTH - 2.0 * LINE) * unit;
    for row in rows(frame, &held, MASSIF_WIDTH) {
        let top = y + 2.2 * LINE * unit;
        for (x, massif) in row {
            let size = (1.25 * SIZE * unit).min(room / Face::Title.measure(&massif.name, 1.0));
            pen.write(&massif.name, Face::Title, size, Point::new(x, top), pen.ink);
            for (place, power) in massif.powers.iter().enumerate() {
                let line = format!("{}, {}", power.name, power.seat);
                let size = (SIZE * unit).min(room / Face::Hand.measure(&line, 1.0));
                let at = Point::new(
                    x + 0.4 * LINE * unit,
                    top + (place + 1) as f64 * LINE * unit,
                );
                let before = Face::Hand.measure(&line, size) / 2.0 + 0.6 * LINE * unit;
                pen.write(&line, Face::Hand, size, at, pen.ink);
                realms::keep(
                    pen,
                    place,
                    at + Vec2::new(-before, 2.0 * unit),
                    0.75 * LINE * unit,
                );
                y = y.max(at.y);
            }
        }
    }
    y
}

/// Things `step` units apart, in as few even rows as fit, each with the x of its middle.
fn rows<'a, T>(frame: &MapFrame, things: &'a [T], step: f64) -> Vec<Vec<(f64, &'a T)>> {
    let step = step * frame.unit;
    let most = ((frame.width - MARGINS * frame.unit) / step) as usize;
    let count = things.len().div_ceil(most.max(1)).max(1);
    let spread = |row: &'a [T]| {
        let left = (frame.width - step * (row.len() as f64 - 1.0)) / 2.0;
        let placed = row.iter().enumerate();
        Vec::from_iter(placed.map(|(place, thing)| (left + step * place as f64, thing)))
    };
    let each = things.len().div_ceil(count).max(1);
    things.chunks(each).map(spread).collect()
}

fn swatch(pen: &mut MapPen, rock: RockKind, foot: Point, unit: f64) {
    let patch = Rect::from_center_size(
        foot - Vec2::new(0.0, 14.0 * unit),
        (60.0 * unit, 30.0 * unit),
    );
    let patch = patch.to_rounded_rect(11.0 * unit).to_path(0.1);
    pen.cover(patch.clone(), tint(rock), 0.52);
    pen.line(patch, tint(rock).toward(pen.ink, 0.3), unit);
    pen.write(
        &initials(rock),
        Face::Italic,
        18.0 * unit,
        foot - Vec2::new(0.0, 8.5 * unit),
        pen.ink,
    );
}
