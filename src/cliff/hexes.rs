//! The grid over the face: flat-topped hexes, numbered by column and row from the top left, odd columns higher.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::lattice::{self, Node, STRIDE};
use super::{Bearing, Feature, Point, along, length, pt};

/// A line that runs through less of a hex than this only clips it.
const LEAST_CROSSING: f64 = 0.34;
/// In a bigger hex than this, a crossing need be no longer.
const LONGEST_CROSSED_M: f64 = 30.0;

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
    pub(crate) const MOST: u8 = 99;

    /// From one column to the next.
    pub(crate) fn stride_m(&self) -> f64 {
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

    fn node((column, row): (u8, u8)) -> Node {
        Node::new(column.into(), row.into(), true)
    }

    pub fn centre(&self, cell: (u8, u8)) -> Point {
        let away = Self::node(cell).centre() - Self::node((1, 1)).centre();
        // Rows run down the face.
        self.origin + pt(away.x, -away.y) * self.size_m
    }

    /// Anticlockwise from the right.
    pub fn corners(&self, cell: (u8, u8)) -> [Point; 6] {
        lattice::corners().map(|corner| self.centre(cell) + corner * self.size_m)
    }

    /// The next cell that way, if it is on the grid. It may be sky, and have no [`Hex`].
    pub fn beside(&self, cell: (u8, u8), bearing: Bearing) -> Option<(u8, u8)> {
        let (across, rise) = bearing.step();
        let (column, row) = Self::node(cell).step((across, -rise)).line_and_place();
        self.within(column, row)
    }

    /// The cells that a line runs through. One that it only clips is left out, unless it ends there.
    pub(crate) fn crossed_by(&self, line: &[Point]) -> impl Iterator<Item = (u8, u8)> + use<> {
        let steps = length(line).ceil().max(1.0);
        let cell = |step: f64| self.cell_at(along(line, (step + 0.5) / steps).0);
        let mut metres: BTreeMap<_, f64> = BTreeMap::new();
        for step in 0..steps as u32 {
            *metres.entry(cell(step.into())).or_default() += 1.0;
        }
        metres.insert(cell(steps - 1.0), f64::INFINITY);
        let least = LEAST_CROSSING * self.size_m.min(LONGEST_CROSSED_M);
        let crossed = metres.into_iter().filter(move |(_, run)| *run >= least);
        crossed.map(|(cell, _)| cell)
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
