//! Lines and outlines, in pixels, before any ink is put on them.

use crate::cliff::{Point, length, pt};
use crate::dice::Stream;

/// Smooth noise from -1 to 1, about one bump to the unit. It only roughens drawing, and is far cheaper than a rock map.
pub fn ripple(x: f64, y: f64) -> f64 {
    let corner = |x: i32, y: i32| {
        let mixed = (x as u32).wrapping_mul(0x85eb_ca6b) ^ (y as u32).wrapping_mul(0xc2b2_ae35);
        f64::from((mixed ^ (mixed >> 15)).wrapping_mul(0x27d4_eb2f) as i32) / 2_147_483_648.0
    };
    // Kept positive, so that casting rounds down.
    let (x, y) = (x + 16_384.0, y + 16_384.0);
    let (left, top) = (x as i32, y as i32);
    let ease = |t: f64| t * t * (3.0 - 2.0 * t);
    let (across, down) = (ease(x - f64::from(left)), ease(y - f64::from(top)));
    let row = |y: i32| corner(left, y) * (1.0 - across) + corner(left.wrapping_add(1), y) * across;
    row(top) * (1.0 - down) + row(top.wrapping_add(1)) * down
}

/// The same line with no leg longer than `step`.
pub fn divide(line: &[Point], step: f64) -> Vec<Point> {
    let mut divided = Vec::from_iter(line.first().copied());
    for leg in line.windows(2) {
        let parts = (leg[0].distance(leg[1]) / step).ceil().clamp(1.0, 2000.0);
        divided.extend((1..=parts as usize).map(|n| leg[0].toward(leg[1], n as f64 / parts)));
    }
    divided
}

/// The line as a hand would draw it: each point strays up to `by`.
pub fn rough(line: &[Point], step: f64, by: f64, dice: &mut Stream) -> Vec<Point> {
    divide(line, step)
        .into_iter()
        .map(|at| at + pt(dice.about(by), dice.about(by)))
        .collect()
}

/// The unit vector square to the line at its `n`th point. For a line that runs up the sheet it points right.
pub fn normal(line: &[Point], n: usize) -> Point {
    (line[(n + 1).min(line.len() - 1)] - line[n.saturating_sub(1)])
        .unit()
        .left()
}

/// The line moved along its normals by `by`, which is given how far along it is, from 0 to 1.
pub fn beside(line: &[Point], mut by: impl FnMut(f64) -> f64) -> Vec<Point> {
    (0..line.len())
        .map(|n| line[n] + normal(line, n) * by(n as f64 / (line.len() - 1).max(1) as f64))
        .collect()
}

pub fn shifted(line: &[Point], by: Point) -> Vec<Point> {
    line.iter().map(|at| *at + by).collect()
}

/// The outline between two lines that run the same way.
pub fn between(a: &[Point], b: &[Point]) -> Vec<Point> {
    a.iter().chain(b.iter().rev()).copied().collect()
}

/// The outline between a line and the height `y`.
pub fn to_level(line: &[Point], y: f64) -> Vec<Point> {
    [line, &[pt(line[line.len() - 1].x, y), pt(line[0].x, y)]].concat()
}

/// Rises quickly from 0 to 1 and falls again, as a brush does.
pub fn swell(share: f64) -> f64 {
    (4.0 * share * (1.0 - share)).max(0.0).sqrt()
}

/// The outline from `from` to `to` along the line's normals, closing to a point at each end.
pub fn lens(line: &[Point], from: f64, to: f64) -> Vec<Point> {
    between(
        &beside(line, |share| from * swell(share)),
        &beside(line, |share| to * swell(share)),
    )
}

/// Part of an ellipse, between two angles in degrees. 90 is the top.
pub fn arc(centre: Point, [across, up]: [f64; 2], from: f64, to: f64) -> Vec<Point> {
    let steps = ((to - from).abs() / 360.0 * (5.0 + 3.2 * across.max(up).sqrt()))
        .ceil()
        .max(2.0);
    let at = |n: usize| Point::heading(from + (to - from) * n as f64 / steps);
    (0..=steps as usize)
        .map(at)
        .map(|way| centre + pt(way.x * across, -way.y * up))
        .collect()
}

pub fn oval(centre: Point, radii: [f64; 2]) -> Vec<Point> {
    arc(centre, radii, 0.0, 360.0)
}

/// An oval with this many corners, each pulled in or out by up to `lumpy` of its radius.
pub fn lump(
    centre: Point,
    [across, up]: [f64; 2],
    corners: usize,
    lumpy: f64,
    dice: &mut Stream,
) -> Vec<Point> {
    let corner = |n: usize| {
        let way = Point::heading(360.0 * (n as f64 + dice.about(0.3)) / corners as f64)
            * (1.0 + dice.about(lumpy));
        centre + pt(way.x * across, -way.y * up)
    };
    (0..corners).map(corner).collect()
}

/// The ragged edge of a mass of leaves, anticlockwise from the right.
pub fn leafy(centre: Point, [across, up]: [f64; 2], dice: &mut Stream) -> Vec<Point> {
    const SPRAYS: usize = 22;
    let seed = dice.between(0.0, 99.0);
    let corner = |n: usize| {
        let way = Point::heading(360.0 * (n as f64 + dice.about(0.35)) / SPRAYS as f64);
        let lobes = 0.24 * ripple(seed + 1.3 * way.x, 1.3 * way.y);
        let way = way * (1.0 + lobes + [0.1, -0.07][n % 2] * dice.between(0.3, 1.3));
        centre + pt(way.x * across, -way.y * up)
    };
    (0..SPRAYS).map(corner).collect()
}

/// Places about `step` apart along a line.
pub fn every(line: &[Point], step: f64, dice: &mut Stream) -> Vec<Point> {
    let count = (length(line) / step).round().clamp(1.0, 2000.0);
    let fine = divide(line, step / 4.0);
    (0..count as usize)
        .map(|n| fine[((n as f64 + dice.between(0.2, 0.8)) / count * fine.len() as f64) as usize])
        .collect()
}

/// Drops the points that are within `slack` of the line without them.
pub fn simplify(line: &[Point], slack: f64) -> Vec<Point> {
    let mut kept = vec![line[0]];
    let mut open = vec![(0, line.len() - 1)];
    while let Some((first, last)) = open.pop() {
        let from = line[first];
        let way = line[last] - line[first];
        let reach = way.size();
        let stray = |n: usize| {
            if reach > 0.0 {
                way.cross(line[n] - from).abs()
            } else {
                line[n].distance(from)
            }
        };
        let worst = (first + 1..last).fold((0.0, first), |worst, n| {
            if stray(n) > worst.0 {
                (stray(n), n)
            } else {
                worst
            }
        });
        if worst.0 > slack * if reach > 0.0 { reach } else { 1.0 } {
            open.extend([(worst.1, last), (first, worst.1)]);
        } else {
            kept.push(line[last]);
        }
    }
    kept
}
