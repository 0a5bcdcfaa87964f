//! The open air in a chasm, and the outline of a shaft.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Point;

keywords! {
    /// What sort of chasm or shaft it is.
    HollowKind, "kind of chasm or shaft" {
        /// A chasm that narrows to a river.
        Gorge = "gorge",
        /// A chasm whose walls go down in steps.
        Canyon = "canyon",
        /// A narrow, winding chasm.
        Slot = "slot",
        /// A chasm whose walls would fit together.
        Rift = "rift",
        /// A chasm that is narrowest at the rim.
        Cleft = "cleft",
        /// A shaft like a bell.
        Sinkhole = "sinkhole",
        /// A shaft that swells and pinches.
        Pothole = "pothole",
        /// A shaft like a funnel, with a raised lip.
        Crater = "crater",
        /// A shaft that was dug, in benches.
        Mine = "mine",
    }
}

impl HollowKind {
    pub(crate) fn is_shaft(self) -> bool {
        self >= Self::Sinkhole
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Hollow {
    /// In a shaft, the rock that shows is between the sides. In a chasm it is outside them.
    pub is_shaft: bool,
    /// The left side and the right, each from the floor up to the rim.
    pub sides: [Vec<Point>; 2],
}

impl Hollow {
    /// Where the two sides are, at this height.
    pub(crate) fn sides_at(&self, y: f64) -> [f64; 2] {
        self.sides.each_ref().map(|side| x_at(side, y))
    }

    /// The two lips.
    pub(crate) fn mouth(&self) -> [Point; 2] {
        self.sides
            .each_ref()
            .map(|side| side.last().copied().unwrap_or_default())
    }

    /// Whether it leaves room for rock here.
    pub(crate) fn spares(&self, at: Point) -> bool {
        let [left, right] = self.sides_at(at.y);
        (left..=right).contains(&at.x) == self.is_shaft
    }

    /// Whether a straight leg passes every corner of the sides on rock. A thin notch can lie between any two samples.
    pub(crate) fn spares_leg(&self, [a, b]: [Point; 2]) -> bool {
        let (low, high) = (a.y.min(b.y), a.y.max(b.y));
        let corners = self.sides.iter().flat_map(|side| {
            let above = side[side.partition_point(|corner| corner.y <= low)..].iter();
            above.take_while(|corner| corner.y < high)
        });
        let mut passes = corners.map(|corner| a.toward(b, (corner.y - a.y) / (b.y - a.y)));
        passes.all(|at| self.spares(at))
    }

    /// The stretch of the wall that `anchor` is on, at the height `y`. A chasm's wall has only one end.
    pub(crate) fn wall(&self, anchor: Point, y: f64) -> [f64; 2] {
        let [left, right] = self.sides_at(y);
        if self.is_shaft {
            [left, right]
        } else if self.is_leftward(anchor) {
            [f64::MIN, left]
        } else {
            [right, f64::MAX]
        }
    }

    /// Whether a place is left of the middle.
    pub(crate) fn is_leftward(&self, at: Point) -> bool {
        let [left, right] = self.sides_at(at.y);
        at.x < (left + right) / 2.0
    }

    /// Whether these are on the two walls of a chasm.
    pub(crate) fn parts(&self, [a, b]: [Point; 2]) -> bool {
        !self.is_shaft && self.is_leftward(a) != self.is_leftward(b)
    }
}

/// Where a line that never turns down is, at this height.
pub(crate) fn x_at(line: &[Point], y: f64) -> f64 {
    let next = line.partition_point(|point| point.y < y);
    match (line.get(next.wrapping_sub(1)), line.get(next)) {
        (Some(a), Some(b)) => a.x + (b.x - a.x) * (y - a.y) / (b.y - a.y),
        (Some(end), None) | (None, Some(end)) => end.x,
        (None, None) => 0.0,
    }
}
