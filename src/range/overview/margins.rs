//! Round the map: the title, the numbers of columns and rows, the legend and the border.

use std::collections::BTreeMap;

use kurbo::{Point, Rect, Shape as _, Vec2};

use super::frame::MapFrame;
use super::peaks::peak;
use super::pen::{MapPen, tint};
use crate::Recipe;
use crate::cliff::{Climate, RockKind, Shape, Stocking};
use crate::range::Range;
use crate::range::map::MapLayout;
use crate::scene::Face;

/// The title's size and baseline, and the subtitle's. These and all below are in the frame's units.
const TITLE_SIZE: f64 = 66.0;
const TITLE_BASELINE: f64 = 100.0;
const SUBTITLE_SIZE: f64 = 21.0;
const SUBTITLE_BASELINE: f64 = 134.0;
const RULER_SIZE: f64 = 10.0;
const LEGEND_SIZE: f64 = 19.0;
/// From one mark of the legend to the next, and both side margins together.
const LEGEND_STEP: f64 = 112.0;
const LEGEND_MARGINS: f64 = 100.0;
/// The height of a row of swatches, and of a row of cliffs, which are drawn for a hex of that size.
const ROCK_ROW: f64 = 56.0;
const CLIFF_ROW: f64 = 84.0;
const BOTTOM_MARGIN: f64 = 58.0;
/// The inset and width of each line of the border.
const BORDER: [(f64, f64); 2] = [(18.0, 2.4), (24.0, 0.8)];

/// Stands for a rock where there is no colour.
pub fn initials(rock: RockKind) -> String {
    rock.word()[..1].to_uppercase() + &rock.word()[1..2]
}

pub fn title(pen: &mut MapPen, frame: &MapFrame, title: &str, subtitle: &str) {
    let size = (TITLE_SIZE * frame.unit).min(frame.width * 0.85 / Face::Title.measure(title, 1.0));
    let at = |y: f64| Point::new(frame.width / 2.0, y * frame.unit);
    pen.write(title, Face::Title, size, at(TITLE_BASELINE), pen.ink);
    pen.write(
        subtitle,
        Face::Italic,
        SUBTITLE_SIZE * frame.unit,
        at(SUBTITLE_BASELINE),
        pen.ink,
    );
}

/// Where hexes are too small for their numbers, the margins have them.
pub fn rulers(pen: &mut MapPen, frame: &MapFrame) {
    let MapLayout::Hexes(lattice) = frame.layout else {
        return;
    };
    let size = RULER_SIZE * frame.unit;
    let every = [1, 2, 5, 10, 20, 50]
        .into_iter()
        .find(|n| f64::from(*n) * frame.hex > size * 2.4)
        .unwrap_or(100);
    let (mut columns, mut rows) = (BTreeMap::new(), BTreeMap::new());
    for (coord, _) in frame
        .tiles
        .iter()
        .filter(|(coord, _)| frame.plate.contains(frame.centre(*coord)))
    {
        columns
            .entry(coord.column)
            .or_insert(frame.centre(*coord).x);
        rows.entry((coord.level, coord.row))
            .or_insert(frame.centre(*coord).y);
    }
    for (column, x) in columns
        .into_iter()
        .filter(|(column, _)| column % every == 0)
    {
        for y in [frame.plate.y0 - size * 0.4, frame.plate.y1 + size] {
            pen.write(
                &lattice.column_name(column),
                Face::Hand,
                size,
                Point::new(x, y),
                pen.ink,
            );
        }
    }
    for ((_, row), y) in rows.into_iter().filter(|((_, row), _)| row % every == 0) {
        for x in [frame.plate.x0 - size * 1.2, frame.plate.x1 + size * 1.2] {
            pen.write(
                &lattice.row_name(row),
                Face::Hand,
                size,
                Point::new(x, y + size * 0.6),
                pen.ink,
            );
        }
    }
}

enum LegendMark {
    Rock(RockKind),
    Cliff(Recipe),
}

/// Each rock and mark that the map uses, and what it means.
fn signs(range: &Range, length: impl Fn(u16) -> String) -> [Vec<(LegendMark, String)>; 2] {
    let recipes = || range.mountains.iter().map(|mountain| &mountain.recipe);
    let rocks = RockKind::ALL
        .iter()
        .filter(|rock| recipes().any(|recipe| recipe.rock == Some(**rock)));
    let plain = Recipe {
        rock: Some(RockKind::Limestone),
        height_m: Some(80),
        stocking: Stocking::Light,
        ..Recipe::default()
    };
    let mut marks = Vec::new();
    let heights = || recipes().filter_map(|recipe| recipe.height_m);
    let mut extremes: Vec<_> = heights().min().into_iter().chain(heights().max()).collect();
    extremes.dedup();
    for height_m in extremes {
        marks.push((
            Recipe {
                height_m: Some(height_m),
                ..plain.clone()
            },
            length(height_m),
        ));
    }
    for shape in Shape::ALL[1..]
        .iter()
        .filter(|shape| recipes().any(|recipe| recipe.shape == Some(**shape)))
    {
        marks.push((
            Recipe {
                shape: Some(*shape),
                ..plain.clone()
            },
            shape.word().replace('-', " "),
        ));
    }
    if recipes().any(|recipe| matches!(recipe.climate, Some(Climate::Alpine | Climate::Arctic))) {
        marks.push((
            Recipe {
                climate: Some(Climate::Arctic),
                ..plain.clone()
            },
            "snow".into(),
        ));
    }
    if recipes().any(|recipe| recipe.locale.cave) {
        let mut caved = plain.clone();
        caved.locale.cave = true;
        marks.push((caved, "cave".into()));
    }
    if recipes().any(|recipe| recipe.stocking == Stocking::Full) {
        marks.push((
            Recipe {
                stocking: Stocking::Full,
                ..plain
            },
            "adventure site".into(),
        ));
    }
    [
        rocks
            .map(|rock| (LegendMark::Rock(*rock), rock.to_string()))
            .collect(),
        marks
            .into_iter()
            .map(|(recipe, meaning)| (LegendMark::Cliff(recipe), meaning))
            .collect(),
    ]
}

/// Draws the legend under the map, and returns the height of the sheet.
pub fn legend(
    pen: &mut MapPen,
    frame: &MapFrame,
    range: &Range,
    length: impl Fn(u16) -> String,
) -> f64 {
    let unit = frame.unit;
    let [rocks, marks] = signs(range, length);
    let step = LEGEND_STEP * unit;
    let room = frame.width - LEGEND_MARGINS * unit;
    let in_one_row = (rocks.len() + marks.len()) as f64 * step <= room;
    let rows = if in_one_row {
        vec![rocks.into_iter().chain(marks).collect()]
    } else {
        vec![rocks, marks]
    };
    let mut y = frame.plate.y1;
    for row in rows {
        y += if matches!(row.last(), Some((LegendMark::Rock(_), _))) {
            ROCK_ROW
        } else {
            CLIFF_ROW
        } * unit;
        let step = step.min(room / row.len() as f64);
        let left = (frame.width - step * (row.len() as f64 - 1.0)) / 2.0;
        for (place, (sign, meaning)) in row.into_iter().enumerate() {
            let foot = Point::new(left + step * place as f64, y);
            match sign {
                LegendMark::Rock(rock) => swatch(pen, rock, foot, unit),
                LegendMark::Cliff(recipe) => peak(pen, &recipe, foot, CLIFF_ROW * unit),
            }
            pen.write(
                &meaning,
                Face::Hand,
                LEGEND_SIZE * unit,
                foot + Vec2::new(0.0, 24.0 * unit),
                pen.ink,
            );
        }
        y += 16.0 * unit;
    }
    (y + BOTTOM_MARGIN * unit).round()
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

pub fn border(pen: &mut MapPen, sheet: Rect, unit: f64) {
    for (inset, width) in BORDER {
        pen.line(
            sheet.inset(-inset * unit).to_path(0.1),
            pen.ink,
            width * unit,
        );
    }
}
