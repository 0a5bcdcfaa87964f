//! Plain outlines to build with. In these, y runs up.

use crate::cliff::{Point, pt};
use crate::topo::stroke::{beside, between};

/// Corners from their x and y in turn.
pub fn corners(numbers: &[f64]) -> Vec<Point> {
    numbers
        .as_chunks::<2>()
        .0
        .iter()
        .map(|[x, y]| pt(*x, *y))
        .collect()
}

/// An upright oblong that stands on `foot`.
pub fn oblong(foot: Point, half: f64, tall: f64) -> Vec<Point> {
    tapered(foot, [half, half], tall)
}

/// The same, with one half width at its foot and another at its head.
pub fn tapered(foot: Point, [low, high]: [f64; 2], tall: f64) -> Vec<Point> {
    [pt(-low, 0.0), pt(-high, tall), pt(high, tall), pt(low, 0.0)]
        .map(|corner| foot + corner)
        .into()
}

/// A line of `legs` legs through the places that `at` gives for each share of the way along it.
pub fn curve(legs: usize, mut at: impl FnMut(f64) -> Point) -> Vec<Point> {
    (0..=legs).map(|n| at(n as f64 / legs as f64)).collect()
}

/// Part of an ellipse, between two angles in degrees.
pub fn bow(centre: Point, [across, up]: [f64; 2], from: f64, to: f64) -> Vec<Point> {
    curve(
        ((to - from).abs() / 20.0).ceil().max(2.0) as usize,
        |share| {
            let way = Point::heading(from + (to - from) * share);
            centre + pt(way.x * across, way.y * up)
        },
    )
}

pub fn disc(centre: Point, radius: f64) -> Vec<Point> {
    bow(centre, [radius; 2], 0.0, 340.0)
}

/// A line from `from` to `to` whose middle is `belly` out of the straight.
pub fn bent(from: Point, to: Point, belly: Point) -> Vec<Point> {
    curve(8, |share| {
        from.toward(to, share) + belly * (4.0 * share * (1.0 - share))
    })
}

/// The outline of a rod along a line, with a half width for each end.
pub fn rod(line: &[Point], [first, last]: [f64; 2]) -> Vec<Point> {
    let side = |way: f64| beside(line, |share| way * (first + (last - first) * share));
    between(&side(1.0), &side(-1.0))
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Arch {
    Round,
    Pointed,
    /// Leaning jambs under a lintel.
    Lintel,
}

impl Arch {
    pub const ALL: [Self; 3] = [Self::Round, Self::Pointed, Self::Lintel];

    /// An opening that stands on `foot`, from its left foot to its right.
    pub fn over(self, foot: Point, half: f64, tall: f64) -> Vec<Point> {
        let head = match self {
            Self::Lintel => return tapered(foot, [half, 0.8 * half], tall),
            Self::Round => bow(foot + pt(0.0, tall - half), [half; 2], 180.0, 0.0),
            Self::Pointed => curve(8, |share| {
                let out = 2.0 * share - 1.0;
                let rise = (1.0 - out.abs() * (0.6 + 0.4 * out.abs())).max(0.0);
                foot + pt(out * half, tall - 1.5 * half * (1.0 - libm::pow(rise, 0.7)))
            }),
        };
        [&[foot - pt(half, 0.0)], &head[..], &[foot + pt(half, 0.0)]].concat()
    }
}
