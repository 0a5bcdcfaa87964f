//! A height and a width that suit the shape, within the limits.

use crate::Recipe;
use crate::cliff::Shape;
use crate::dice::Stream;
use crate::recipe::SIZES_M;
use crate::tables::Facts;

/// Where the facts `small` and `big` begin, by height, and `wide` and `narrow`, by width over height.
const SMALL_M: u16 = 50;
const BIG_M: u16 = 200;
const WIDE: f64 = 1.5;
const NARROW: f64 = 0.7;
/// How much height an ordinary pitch gains.
const PITCH_M: f64 = 18.5;
/// Four or five pitches by the direct line, like the first article's example. Any higher, and a key may outgrow two pages.
const USUAL_HEIGHTS_M: std::ops::Range<f64> = 86.0..112.0;
/// Lines in a chasm or a shaft follow its sides, and so take more pitches to the same depth.
const DEEPEST_USUAL_M: f64 = 104.0;
/// A rolled width leaves room for two routes.
const NARROWEST_M: f64 = 40.0;
/// And in a chasm, for a gap and a route on the far wall too.
const NARROWEST_CHASM_M: f64 = 70.0;

pub fn asked_height(recipe: &Recipe) -> Option<u16> {
    recipe.height_m.or(recipe
        .pitches
        .map(|pitches| (f64::from(pitches) * PITCH_M).round().max(20.0) as u16))
}

pub fn facts(height_m: Option<u16>, width_m: Option<u16>) -> Facts {
    let spread = height_m
        .zip(width_m)
        .map_or(1.0, |(height, width)| f64::from(width) / f64::from(height));
    Facts::of([
        ("small", height_m.is_some_and(|height| height < SMALL_M)),
        ("big", height_m > Some(BIG_M)),
        ("wide", spread > WIDE),
        ("narrow", spread < NARROW),
    ])
}

pub fn roll(recipe: &Recipe, shape: Shape, dice: &mut Stream) -> (u16, u16) {
    let spread = match shape {
        Shape::Peak | Shape::Dome => dice.between(0.85, 1.1),
        Shape::Tower => dice.between(0.6, 0.75),
        Shape::Wall | Shape::SeaCliff => dice.between(1.0, 1.4),
        Shape::Chasm => dice.between(1.15, 1.45),
        Shape::Shaft => dice.between(0.85, 1.05),
    };
    let tallest = if shape.is_hollow() {
        DEEPEST_USUAL_M
    } else {
        USUAL_HEIGHTS_M.end
    };
    let rolled = dice.between(USUAL_HEIGHTS_M.start, tallest) as u16;
    let wanted = asked_height(recipe).unwrap_or(rolled);
    match recipe.width_m {
        Some(width) => {
            let heights = SIZES_M.filter(|height| Recipe::widths(*height).contains(&width));
            (
                heights
                    .min_by_key(|height| height.abs_diff(wanted))
                    .unwrap_or(wanted),
                width,
            )
        }
        None => {
            let narrowest = if shape == Shape::Chasm {
                NARROWEST_CHASM_M
            } else {
                NARROWEST_M
            };
            let width = (f64::from(wanted) * spread).max(narrowest) as u16;
            let widths = Recipe::widths(wanted);
            (wanted, width.clamp(*widths.start(), *widths.end()))
        }
    }
}
