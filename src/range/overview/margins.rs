//! Round the map: the title, the numbers of columns and rows, and the border.

use std::collections::BTreeMap;

use kurbo::{Point, Rect, Shape as _};

use super::frame::MapFrame;
use super::pen::MapPen;
use crate::range::map::MapLayout;
use crate::scene::Face;

/// The title's size and baseline, and the subtitle's. These and all below are in the frame's units.
const TITLE_SIZE: f64 = 66.0;
const TITLE_BASELINE: f64 = 100.0;
const SUBTITLE_SIZE: f64 = 21.0;
const SUBTITLE_BASELINE: f64 = 134.0;
const RULER_SIZE: f64 = 10.0;
/// The inset and width of each line of the border.
const BORDER: [(f64, f64); 2] = [(18.0, 2.4), (24.0, 0.8)];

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

pub fn border(pen: &mut MapPen, sheet: Rect, unit: f64) {
    for (inset, width) in BORDER {
        pen.line(
            sheet.inset(-inset * unit).to_path(0.1),
            pen.ink,
            width * unit,
        );
    }
}
