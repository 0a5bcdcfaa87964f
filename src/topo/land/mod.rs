//! The country that the cliff stands in.

pub mod clouds;
pub mod ground;
pub mod plants;
mod scenery;
mod shore;
pub mod sky;
mod weather;

use super::palette::Palette;
use super::pen::Pen;
use super::stroke::lump;
use crate::cliff::{Point, pt};

/// A loose stone, lit from the upper left.
pub fn stone(pen: &mut Pen, palette: &Palette, at: Point, size: f64) {
    let mut outline = lump(
        at,
        [1.15 * size, 0.9 * size],
        if size < 5.0 { 5 } else { 7 },
        0.2,
        &mut pen.dice,
    );
    outline
        .iter_mut()
        .for_each(|corner| corner.y = corner.y.min(at.y + 0.5 * size));
    pen.fill(&outline, palette.stone);
    let knee = at + pt(0.15, -0.15) * size;
    let lee = [&outline[outline.len() * 2 / 3..], &outline[..2], &[knee]].concat();
    pen.fill(&lee, palette.shaded(0.42));
    if size > 16.0 {
        let ridge = [outline[1], knee, outline[outline.len() * 2 / 3]];
        for at in super::stroke::every(&ridge, 6.0, &mut pen.dice) {
            pen.faint(&[at, at + pt(0.3, 0.14) * size], 1.4);
        }
    }
    if size > 9.0 {
        pen.line(&[outline[1], knee, outline[outline.len() * 2 / 3]], 1.3);
    }
    pen.outline(&outline, (0.8 + size / 14.0).min(2.4));
}
