//! A chasm or a shaft on the map: a dark opening in the ground, with its far wall in the light.

use kurbo::{Point, Vec2};

use super::pen::{MapPen, closed, open, tint};
use crate::cliff::{RockKind, Shape};
use crate::dice::Stream;

/// Rims from the left end, by the far side, as shares of a hex across and up from the foot.
#[rustfmt::skip]
const CHASM: [(f64, f64); 12] = [
    (-0.42, 0.06), (-0.27, 0.17), (-0.14, 0.19), (-0.02, 0.29), (0.14, 0.28), (0.27, 0.33),
    (0.42, 0.3), (0.26, 0.19), (0.12, 0.12), (0.0, 0.12), (-0.12, 0.05), (-0.26, 0.08),
];
#[rustfmt::skip]
const SHAFT: [(f64, f64); 12] = [
    (-0.26, 0.16), (-0.22, 0.24), (-0.12, 0.3), (0.0, 0.31), (0.13, 0.29), (0.22, 0.24),
    (0.26, 0.16), (0.21, 0.08), (0.11, 0.03), (0.0, 0.02), (-0.12, 0.04), (-0.22, 0.09),
];
/// How much of the far wall shows, as a share of a hex.
const WALL: f64 = 0.085;

/// Returns the far half of its rim.
pub fn hollow(
    pen: &mut MapPen,
    (shape, rock): (Shape, RockKind),
    foot: Point,
    hex: f64,
    dice: &mut Stream,
) -> Vec<Point> {
    let rim = if shape == Shape::Shaft { SHAFT } else { CHASM };
    let mut stray = || dice.about(0.012);
    let rim = rim.map(|(x, y)| foot + Vec2::new(x + stray(), -y + stray()) * hex);
    let far = &rim[..=rim.len() / 2];
    let down = Vec2::new(0.0, WALL * hex);
    pen.cover(closed(rim), tint(rock), 0.6);
    pen.inside(closed(rim), |pen| {
        pen.fill(closed(rim.map(|at| at + down)), pen.ink);
        for leg in far.windows(2) {
            for share in [0.0, 0.33, 0.67] {
                let top = leg[0].lerp(leg[1], share);
                pen.line(open([top, top + down * 1.5]), pen.ink, hex * 0.007);
            }
        }
    });
    pen.line(closed(rim), pen.ink, hex * 0.014);
    far.to_vec()
}
