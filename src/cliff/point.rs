//! Places on the face. Only arithmetic that is the same on every machine is used here.

use std::ops::{Add, Mul, Sub};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// Stored as `[x, y]`.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(from = "[f64; 2]", into = "[f64; 2]")]
pub struct Point {
    pub x: f64,
    pub y: f64,
}

pub const fn pt(x: f64, y: f64) -> Point {
    Point { x, y }
}

impl Point {
    /// The unit vector `degrees` anticlockwise from the right.
    pub fn heading(degrees: f64) -> Self {
        let (y, x) = libm::sincos(degrees.to_radians());
        pt(x, y)
    }

    pub(crate) fn dot(self, other: Self) -> f64 {
        self.x * other.x + self.y * other.y
    }

    pub(crate) fn cross(self, other: Self) -> f64 {
        self.x * other.y - self.y * other.x
    }

    pub fn size(self) -> f64 {
        self.dot(self).sqrt()
    }

    pub fn distance(self, to: Self) -> f64 {
        (to - self).size()
    }

    pub fn unit(self) -> Self {
        self * (1.0 / self.size().max(1e-9))
    }

    /// Turned a quarter turn anticlockwise.
    pub fn left(self) -> Self {
        pt(-self.y, self.x)
    }

    /// `share` of the way to `to`.
    pub fn toward(self, to: Self, share: f64) -> Self {
        self + (to - self) * share
    }

    /// The nearest place on the line from `a` to `b`.
    pub(crate) fn onto(self, a: Self, b: Self) -> Self {
        a.toward(
            b,
            ((self - a).dot(b - a) / (b - a).dot(b - a).max(1e-12)).clamp(0.0, 1.0),
        )
    }

    /// How far it is to the nearest place on a line of many legs.
    pub(crate) fn distance_to_line(self, line: &[Self]) -> f64 {
        line.windows(2)
            .map(|leg| self.distance(self.onto(leg[0], leg[1])))
            .fold(f64::INFINITY, f64::min)
    }

    /// To a tenth of a metre, as stored.
    pub fn rounded(self) -> Self {
        pt(tenths(self.x), tenths(self.y))
    }
}

/// To a tenth, as lengths are stored.
pub(crate) fn tenths(number: f64) -> f64 {
    // Adding zero turns -0 into 0.
    (number * 10.0).round() / 10.0 + 0.0
}

/// How long a line is.
pub fn length(line: &[Point]) -> f64 {
    line.windows(2).map(|leg| leg[0].distance(leg[1])).sum()
}

/// The place `share` of the way along a line, and the way that the line runs there.
pub fn along(line: &[Point], share: f64) -> (Point, Point) {
    let mut left = length(line) * share.clamp(0.0, 1.0);
    let mut reached = (line.first().copied().unwrap_or_default(), pt(0.0, 1.0));
    for leg in line.windows(2).filter(|leg| leg[0] != leg[1]) {
        let run = leg[0].distance(leg[1]);
        let way = (leg[1] - leg[0]).unit();
        reached = (leg[0] + way * left.min(run), way);
        left -= run;
        if left <= 0.0 {
            break;
        }
    }
    reached
}

/// Whether two straight legs cross. Legs that only meet at an end do not.
pub(crate) fn legs_cross([a, b]: [Point; 2], [c, d]: [Point; 2]) -> bool {
    (b - a).cross(c - a) * (b - a).cross(d - a) < 0.0
        && (d - c).cross(a - c) * (d - c).cross(b - c) < 0.0
}

impl Add for Point {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        pt(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Point {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        pt(self.x - other.x, self.y - other.y)
    }
}

impl Mul<f64> for Point {
    type Output = Self;
    fn mul(self, by: f64) -> Self {
        pt(self.x * by, self.y * by)
    }
}

impl From<[f64; 2]> for Point {
    fn from([x, y]: [f64; 2]) -> Self {
        pt(x, y)
    }
}

impl From<Point> for [f64; 2] {
    fn from(point: Point) -> Self {
        [point.x, point.y]
    }
}
