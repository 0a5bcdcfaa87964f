//! The part of the face that a battle map shows, as a grid.

use kurbo::{Rect, Size};

use crate::Cliff;
use crate::cliff::{GROUND, Point, length, pt};
use crate::topo::stroke::divide;
use crate::topo::{Frame, VTT_SIDE};

/// Five feet.
pub const SQUARE_M: f64 = 1.524;
/// Foundry's usual square, Roll20's, and the least that Foundry advises. The first that fits is taken.
const SIZES_PX: [u32; 3] = [100, 70, 50];
/// Columns and rows: room to come at a place from below, above and either side.
const LEAST: [f64; 2] = [20.0, 16.0];
/// Squares of rock beyond what the map is of.
const MARGIN: f64 = 4.0;
/// Rows of ground under the foot.
const FOREGROUND: f64 = 2.0;
/// What is this far off the map can still reach into it.
const NEAR_M: f64 = 8.0;

#[derive(Debug, Clone, Copy)]
pub struct Squares {
    /// The top left corner, on the face.
    corner: Point,
    columns: f64,
    rows: f64,
    pub px: u32,
}

impl Squares {
    /// A line of the grid runs along the place's floor, so that tokens stand on it.
    pub fn around(cliff: &Cliff, id: &str) -> Self {
        let mut places = Vec::new();
        let mut ends = vec![id];
        if let Some(pitch) = cliff.pitch(id) {
            places.extend(&pitch.line);
            ends = vec![&pitch.from, &pitch.to];
        }
        let stances = Vec::from_iter(ends.iter().filter_map(|id| cliff.stance(id)));
        for stance in &stances {
            let half = pt(0.5 * SQUARE_M * f64::from(stance.room), 0.0);
            places.extend([stance.at() - half, stance.at() + half]);
        }
        if places.is_empty() {
            places.push(end(cliff, id));
        }
        let origin = stances.first().map_or(places[0], |stance| stance.at());
        let in_squares = places.iter().map(|at| (*at - origin) * (1.0 / SQUARE_M));
        let bounds = in_squares.fold(Rect::ZERO, |bounds, at| bounds.union_pt((at.x, at.y)));
        let most = (VTT_SIDE / f64::from(SIZES_PX[2])).floor();
        let count = |side: f64, least: f64| (side + 2.0 * MARGIN).ceil().clamp(least, most);
        let columns = count(bounds.width(), LEAST[0]);
        let rows = count(bounds.height(), LEAST[1]);
        let left = (bounds.center().x - columns / 2.0).round();
        let lowest = (-origin.y / SQUARE_M - FOREGROUND).floor();
        let bottom = (bounds.center().y - rows / 2.0).round().max(lowest);
        let fits = |px: &u32| columns.max(rows) * f64::from(*px) <= VTT_SIDE;
        Self {
            corner: origin + pt(left, bottom + rows) * SQUARE_M,
            columns,
            rows,
            px: SIZES_PX.into_iter().find(fits).unwrap_or(SIZES_PX[2]),
        }
    }

    pub fn frame(&self) -> Frame {
        let px = f64::from(self.px);
        let size = Size::new(self.columns * px, self.rows * px);
        Frame::close(size, self.corner, px / SQUARE_M, super::grain::GRAIN_M)
    }

    /// The lower left corner and the upper right of what is on the map or near it.
    pub fn reach(&self) -> [Point; 2] {
        let low = self.corner - pt(NEAR_M, self.rows * SQUARE_M + NEAR_M);
        [
            low,
            self.corner + pt(self.columns * SQUARE_M + NEAR_M, NEAR_M),
        ]
    }

    pub fn is_near(&self, at: Point) -> bool {
        let [low, high] = self.reach();
        (low.x..high.x).contains(&at.x) && (low.y..high.y).contains(&at.y)
    }

    /// The nearest corner of a square.
    pub fn snap(&self, at: Point) -> Point {
        let squares = (at - self.corner) * (1.0 / SQUARE_M);
        self.corner + pt(squares.x.round(), squares.y.round()) * SQUARE_M
    }
}

/// Where a party stands at the foot or on the top.
pub fn end(cliff: &Cliff, id: &str) -> Point {
    if id != GROUND {
        // A descent's highest point may be far from any route.
        let first = cliff.pitches.iter().find(|pitch| pitch.to == id);
        let start = first.filter(|_| cliff.is_descent());
        return start.map_or(cliff.top_at(), |pitch| pitch.ends().1);
    }
    let goal = cliff.plot.as_ref().filter(|_| cliff.is_descent());
    let middle = 0.5 * f64::from(cliff.environs.width_m);
    pt(goal.map_or(middle, |plot| plot.goal_at.x), 0.0)
}

/// The stretches of a line that are wanted, and long enough to draw.
pub fn runs<F: Fn(Point) -> bool>(
    line: &[Point],
    is_wanted: F,
) -> impl Iterator<Item = Vec<Point>> + use<F> {
    const STEP_M: f64 = 0.5;
    let line = divide(line, STEP_M);
    let runs = line.split(|at| !is_wanted(*at));
    let runs = runs.filter(|run| length(run) > 2.0 * STEP_M);
    Vec::from_iter(runs.map(Vec::from)).into_iter()
}
