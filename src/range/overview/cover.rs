//! What stands on the hexes that have no cliff: trees, hills, reeds, dunes and roofs.

use kurbo::{BezPath, Point, Vec2};

use super::pen::{BLUE, MapPen, closed, flowing, open};
use super::washes::is_open_water;
use crate::dice::Stream;
use crate::range::map::{Ground, Terrain};
use crate::scene::Colour;

/// How many of the `PLACES` a label leaves clear.
const ABOVE_A_LABEL: usize = 5;
/// The share of places that have a tree, reeds or grass.
const FOREST_TREES: f64 = 0.9;
const HILL_TREES: f64 = 0.6;
const MARSH_REEDS: f64 = 0.55;
const GRASS: f64 = 0.3;
const TURF: Colour = Colour::hex(0xc4b87c);
const ROOF: Colour = Colour::hex(0xa9674a);
const LEAF: Colour = Colour::hex(0x5f8a50);
/// Places in a hex, from back to front, that leave its number clear.
const PLACES: [(f64, f64); 8] = [
    (-0.14, -0.24),
    (0.15, -0.22),
    (-0.32, -0.03),
    (0.02, -0.06),
    (0.32, -0.01),
    (-0.17, 0.13),
    (0.16, 0.15),
    (0.0, 0.28),
];

/// Every figure here is given as points across and up from its foot, in shares of a hex.
fn drawn<const N: usize>(foot: Point, hex: f64, points: [(f64, f64); N]) -> [Point; N] {
    points.map(|(x, y)| foot + Vec2::new(x, -y) * hex)
}

pub fn cover(
    pen: &mut MapPen,
    terrain: &Terrain,
    centre: Point,
    hex: f64,
    has_label: bool,
    dice: &mut Stream,
) {
    let is = |ground| terrain.is(ground);
    for (number, (x, y)) in PLACES.into_iter().enumerate().take(if has_label {
        ABOVE_A_LABEL
    } else {
        PLACES.len()
    }) {
        let foot = centre + Vec2::new(x + dice.about(0.04), y + dice.about(0.03)) * hex;
        let size = hex * dice.between(0.85, 1.15);
        // Place 3 is the middle of the hex, and 0, 4 and 5 are a triangle round it.
        match number {
            0 | 4 if (is_open_water(terrain) || is(Ground::Coast)) && dice.chance(0.5) => {
                ripple(pen, foot, size, BLUE)
            }
            _ if is_open_water(terrain) => {}
            3 if is(Ground::Town) => houses(pen, foot + Vec2::new(0.0, 0.06 * hex), hex),
            0 | 4 | 5 if is(Ground::Hill) => hill(pen, foot.lerp(centre, 0.15), size),
            3 if is(Ground::Mountain) => hill(pen, foot, size * 1.6),
            _ if is(Ground::Forest)
                && dice.chance(if is(Ground::Hill) {
                    HILL_TREES
                } else {
                    FOREST_TREES
                }) =>
            {
                tree(pen, foot, size, is(Ground::Conifer) || is(Ground::Cold));
            }
            _ if is(Ground::Marsh) && dice.chance(MARSH_REEDS) => {
                tuft(pen, foot, size * 1.25, true)
            }
            0 | 4 | 5 if is(Ground::Desert) || is(Ground::Snow) => {
                ripple(pen, foot, size * 1.4, pen.ink.thinned(0.5))
            }
            _ if !terrain.text.is_empty() && !is(Ground::Coast) && dice.chance(GRASS) => {
                tuft(pen, foot, size * 0.8, false)
            }
            _ => {}
        }
    }
}

pub fn tree(pen: &mut MapPen, foot: Point, hex: f64, is_fir: bool) {
    let fir = [
        (0.0, 0.18),
        (0.03, 0.115),
        (0.015, 0.118),
        (0.045, 0.065),
        (0.027, 0.07),
        (0.058, 0.02),
        (0.0, 0.028),
    ];
    let round = [
        (0.0, 0.16),
        (0.04, 0.165),
        (0.045, 0.12),
        (0.08, 0.095),
        (0.06, 0.04),
        (0.025, 0.035),
        (0.0, 0.04),
    ];
    let half = |side: f64| {
        drawn(
            foot,
            hex,
            if is_fir { fir } else { round }.map(|(x, y)| (x * side, y)),
        )
    };
    let trace = |points: &[Point]| {
        if is_fir {
            closed(points.iter().copied())
        } else {
            flowing(points)
        }
    };
    let whole: Vec<_> = half(1.0)
        .into_iter()
        .chain(half(-1.0).into_iter().rev())
        .collect();
    pen.line(
        open(drawn(foot, hex, [(0.0, -0.005), (0.0, 0.05)])),
        pen.ink,
        hex * 0.01,
    );
    pen.cover(trace(&whole), LEAF, 0.6);
    pen.wash(trace(&half(1.0)), LEAF.toward(pen.ink, 0.3).thinned(0.5));
    pen.line(trace(&whole), pen.ink.thinned(0.8), hex * 0.007);
}

fn hill(pen: &mut MapPen, foot: Point, hex: f64) {
    let back = [
        (-0.17, 0.0),
        (-0.115, 0.04),
        (-0.06, 0.09),
        (0.0, 0.108),
        (0.06, 0.088),
        (0.11, 0.04),
        (0.16, 0.0),
    ];
    let back = drawn(foot, hex, back);
    pen.cover(closed(back), TURF, 0.55);
    pen.stroke(&back, hex * 0.012, 0.75);
    for x in [0.02, 0.05, 0.08] {
        pen.stroke(
            &drawn(
                foot,
                hex,
                [(x, 0.1 - x * 0.7), (x + 0.004, 0.04), (x, 0.01)],
            ),
            hex * 0.006,
            0.75,
        );
    }
}

fn tuft(pen: &mut MapPen, foot: Point, hex: f64, is_wet: bool) {
    let mut blades = BezPath::new();
    for lean in [-1.0_f64, 0.1, 1.0] {
        let tall = 0.06 - 0.015 * lean.abs();
        blades.extend(flowing(&drawn(
            foot,
            hex,
            [
                (lean * 0.012, 0.0),
                (lean * 0.014, 0.03),
                (lean * 0.032, tall),
            ],
        )));
    }
    pen.line(blades, pen.ink.toward(LEAF, 0.5).thinned(0.75), hex * 0.006);
    for (x, y) in [(0.06, -0.004), (0.03, -0.022)]
        .into_iter()
        .filter(|_| is_wet)
    {
        pen.line(open(drawn(foot, hex, [(-x, y), (x, y)])), BLUE, hex * 0.006);
    }
}

fn ripple(pen: &mut MapPen, foot: Point, hex: f64, colour: Colour) {
    let swell = [
        (-0.08, 0.0),
        (-0.04, 0.005),
        (0.0, 0.04),
        (0.03, 0.005),
        (0.08, 0.0),
    ];
    pen.line(flowing(&drawn(foot, hex, swell)), colour, hex * 0.007);
}

fn houses(pen: &mut MapPen, foot: Point, hex: f64) {
    for (x, y) in [(0.045, 0.025), (-0.04, 0.0)] {
        let foot = foot + Vec2::new(x, -y) * hex;
        let walls = closed(drawn(
            foot,
            hex,
            [(-0.045, 0.0), (-0.045, 0.05), (0.045, 0.05), (0.045, 0.0)],
        ));
        let roof = closed(drawn(
            foot,
            hex,
            [
                (-0.058, 0.048),
                (-0.03, 0.098),
                (0.03, 0.098),
                (0.058, 0.048),
            ],
        ));
        for (part, stain) in [(walls, Colour::WHITE), (roof, ROOF)] {
            pen.cover(part.clone(), stain, 0.75);
            pen.line(part, pen.ink, hex * 0.007);
        }
        pen.line(
            open(drawn(foot, hex, [(0.0, 0.005), (0.0, 0.022)])),
            pen.ink,
            hex * 0.014,
        );
    }
}
