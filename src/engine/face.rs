//! Leaving the routes: moves from hex to hex, and back onto a stance.

use super::network::{Leg, Network, Position};
use crate::cliff::{Bearing, Feature, Hex, HexGrid, SUMMIT, pt};
use crate::system::Footing;

/// A hex's column and row.
pub(crate) type HexAddress = (u8, u8);

impl<'a> Network<'a> {
    pub fn hex(&self, (column, row): HexAddress) -> Option<&'a Hex> {
        let id = HexGrid::id(column, row);
        self.cliff.hexes.iter().find(|hex| hex.id == id)
    }

    /// The hexes that touch the ground, or the upper skyline.
    fn rim(&self, position: Position) -> Vec<HexAddress> {
        let grid = &self.cliff.hex_grid;
        let mut ends: Vec<Option<HexAddress>> = vec![None; usize::from(grid.columns)];
        for cell in self.cliff.hexes.iter().filter_map(|hex| grid.cell(&hex.id)) {
            let end = ends[usize::from(cell.0) - 1].get_or_insert(cell);
            *end = if position == Position::Ground {
                cell.max(*end)
            } else {
                cell.min(*end)
            };
        }
        let top_outs = self
            .cliff
            .pitches
            .iter()
            .filter(|pitch| pitch.to == SUMMIT)
            .map(|pitch| pitch.ends().1.y);
        let skyline = top_outs.fold(f64::from(self.cliff.environs.height_m), f64::min);
        let gap = |cell: &HexAddress| {
            if position == Position::Ground {
                grid.centre(*cell).y
            } else {
                skyline - grid.centre(*cell).y
            }
        };
        ends.into_iter()
            .flatten()
            .filter(|cell| gap(cell) <= grid.size_m)
            .collect()
    }

    /// The hexes that can be climbed into from here.
    pub fn hexes_beside(&self, position: Position) -> Vec<HexAddress> {
        let grid = &self.cliff.hex_grid;
        let here = match position {
            _ if self.cliff.hexes.is_empty() => return Vec::new(),
            Position::Ground | Position::Summit => return self.rim(position),
            Position::Stance(_) => grid.cell_at(self.point(position)),
            Position::Hex(column, row) => (column, row),
        };
        let around = Bearing::ALL
            .iter()
            .filter_map(|bearing| grid.beside(here, *bearing));
        around.filter(|cell| self.hex(*cell).is_some()).collect()
    }

    /// The places within a step of a hex.
    pub fn landings(&self, position: Position) -> Vec<Position> {
        let Position::Hex(column, row) = position else {
            return Vec::new();
        };
        let within =
            |at: &usize| self.cliff.hex_grid.cell_at(self.cliff.stances[*at].at()) == (column, row);
        let rims = [Position::Summit, Position::Ground]
            .into_iter()
            .filter(|rim| self.rim(*rim).contains(&(column, row)));
        (0..self.cliff.stances.len())
            .filter(within)
            .map(Position::Stance)
            .chain(rims)
            .collect()
    }

    /// Hexes as one pitch, at their worst Grade.
    pub fn across(&self, from: Position, cells: &[HexAddress]) -> Option<Leg> {
        let grid = &self.cliff.hex_grid;
        let &(column, row) = cells.last()?;
        let first = grid.centre(cells[0]);
        let to = Position::Hex(column, row);
        let start = match from {
            Position::Ground => first - pt(0.0, grid.size_m),
            Position::Summit => first + pt(0.0, grid.size_m),
            _ => grid.centre(grid.cell_at(self.point(from))),
        };
        let hexes = || cells.iter().filter_map(|cell| self.hex(*cell));
        let leg = Leg::new(
            (from, start),
            (to, self.point(to)),
            hexes().map(|hex| hex.grade).max()?,
            grid.size_m * cells.len() as f64,
        );
        Some(Leg {
            // Or a descent could drop past every choice that the routes put to it.
            doubtful: self.cliff.is_descent(),
            sheer: leg.sheer && hexes().all(|hex| hex.feature != Feature::Roof),
            poor_footing: hexes().any(|hex| Footing::of_feature(hex.feature).is_some()),
            ..leg
        })
    }
}
