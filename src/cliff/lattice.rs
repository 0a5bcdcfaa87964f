//! The geometry of hexes, for the grid on a face and for a range's map alike.
//!
//! Hexes stand in lines, and every other line is shifted by half a hex. Lengths are hexes, from flat to flat. A
//! point's x runs across the lines, and its y along them.

use super::{Point, pt};

/// From one line to the next: √3 / 2.
pub const STRIDE: f64 = 0.866_025_403_784_438_6;
/// The steps to a hex's six neighbours, in turn.
pub const STEPS: [(i32, i32); 6] = [(0, -2), (1, -1), (1, 1), (0, 2), (-1, 1), (-1, -1)];

/// A hex's place in the lattice. Counting in half hexes makes each step the same from any line.
#[derive(Debug, Clone, Copy)]
pub struct Node {
    line: i32,
    halves: i32,
}

impl Node {
    /// The `place`th hex of a line. Either the odd lines or the even ones start half a hex early.
    pub fn new(line: i32, place: i32, odd_lead: bool) -> Self {
        let leads = (line % 2 != 0) == odd_lead;
        Self {
            line,
            halves: 2 * place - i32::from(leads),
        }
    }

    pub fn line_and_place(self) -> (i32, i32) {
        (self.line, (self.halves + 1).div_euclid(2))
    }

    pub fn step(self, (lines, halves): (i32, i32)) -> Self {
        Self {
            line: self.line + lines,
            halves: self.halves + halves,
        }
    }

    pub fn centre(self) -> Point {
        pt(f64::from(self.line) * STRIDE, f64::from(self.halves) / 2.0)
    }
}

/// From a hex's centre to each of its corners, in turn.
pub fn corners() -> [Point; 6] {
    let reach = 0.5 / STRIDE;
    let half = [pt(reach, 0.0), pt(reach / 2.0, 0.5), pt(-reach / 2.0, 0.5)];
    std::array::from_fn(|n| half[n % 3] * if n < 3 { 1.0 } else { -1.0 })
}
