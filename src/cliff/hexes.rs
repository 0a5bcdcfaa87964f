//! The grid over the face: flat-topped hexes, numbered by column and row from the top left, odd columns higher.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Bearing, Feature, Point, pt};

/// From one column to the next, for a hex of size 1.
const STRIDE: f64 = 0.866_025_403_784_438_6;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Hex {
    /// Column and row, as `0107`.
    pub id: String,
    pub feature: Feature,
    pub grade: u8,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct HexGrid {
    /// From flat to flat.
    pub size_m: f64,
    /// The centre of 0101.
    pub origin: Point,
    pub columns: u8,
    pub rows: u8,
}

impl HexGrid {
    /// The most rows, and the most columns.
    pub const MOST: u8 = 99;

    /// From one column to the next.
    pub fn stride_m(&self) -> f64 {
        self.size_m * STRIDE
    }

    pub fn id(column: u8, row: u8) -> String {
        format!("{column:02}{row:02}")
    }

    /// The column and row that an id names, if they are on the grid.
    pub fn cell(&self, id: &str) -> Option<(u8, u8)> {
        let (column, row) = id.split_at_checked(2).filter(|_| id.len() == 4)?;
        self.within(column.parse().ok()?, row.parse().ok()?)
    }

    fn within(&self, column: i32, row: i32) -> Option<(u8, u8)> {
        let inside =
            (1..=self.columns.into()).contains(&column) && (1..=self.rows.into()).contains(&row);
        inside.then_some((column as u8, row as u8))
    }

    pub fn centre(&self, (column, row): (u8, u8)) -> Point {
        let sunk = if column.is_multiple_of(2) { 0.5 } else { 0.0 };
        self.origin
            + pt(
                (f64::from(column) - 1.0) * STRIDE,
                1.0 - f64::from(row) - sunk,
            ) * self.size_m
    }

    /// Anticlockwise from the right.
    pub fn corners(&self, cell: (u8, u8)) -> [Point; 6] {
        let reach = 0.5 / STRIDE;
        [
            (1.0, 0.0),
            (0.5, 0.5),
            (-0.5, 0.5),
            (-1.0, 0.0),
            (-0.5, -0.5),
            (0.5, -0.5),
        ]
        .map(|(x, y)| self.centre(cell) + pt(x * reach, y) * self.size_m)
    }

    /// The next cell that way, if it is on the grid. It may be sky, and have no [`Hex`].
    pub fn beside(&self, (column, row): (u8, u8), bearing: Bearing) -> Option<(u8, u8)> {
        let (across, rise) = bearing.step();
        let half_rows = 2 * i32::from(row) + i32::from(column.is_multiple_of(2)) - rise;
        self.within(i32::from(column) + across, half_rows.div_euclid(2))
    }

    /// The cell whose centre is nearest.
    pub fn cell_at(&self, at: Point) -> (u8, u8) {
        let left = ((at.x - self.origin.x) / self.stride_m()).floor() + 1.0;
        let in_column = |column: f64| {
            let column = column.min(self.columns.into()).max(1.0) as u8;
            let row = ((self.centre((column, 1)).y - at.y) / self.size_m).round() + 1.0;
            (column, row.min(self.rows.into()).max(1.0) as u8)
        };
        let (a, b) = (in_column(left), in_column(left + 1.0));
        if at.distance(self.centre(a)) <= at.distance(self.centre(b)) {
            a
        } else {
            b
        }
    }
}
