//! The bones of a peak: its ridges, and its tree line and snow line.

use crate::dice::Stream;
use crate::mountain::{Massif, Mountain, Spur};

// The bearings of the ways up, where the ridge is on the right.
pub(super) const RIDGE: i16 = 42;
pub(super) const COULOIR: i16 = 12;
pub(super) const BUTTRESS: i16 = -13;
pub(super) const GLACIER: i16 = -44;
pub(super) const SKYLINE: i16 = 88;

pub(super) fn tens(metres: f64) -> u16 {
    (metres / 10.0).round() as u16 * 10
}

/// Four ridges. The first has a shoulder at `shoulder_m`, and the far skyline a col at `col_m`.
pub(in crate::mountain) fn massif(
    mountain: &Mountain,
    [shoulder_m, col_m]: [u16; 2],
    dice: &mut Stream,
) -> Massif {
    let relief = f64::from(mountain.height_m - mountain.altitude_of(&mountain.base));
    let mut below_top =
        |least, most| tens(f64::from(mountain.height_m) - relief * dice.between(least, most));
    let cols = [
        shoulder_m,
        below_top(0.42, 0.55),
        col_m,
        below_top(0.3, 0.55),
    ];
    let rises = [[-0.04, 0.0], [-0.06, 0.0], [0.04, 0.17], [-0.03, 0.12]];
    let bearings = [RIDGE, BUTTRESS, -SKYLINE, SKYLINE + 8];
    let spurs = (0..bearings.len()).map(|n| Spur {
        bearing: bearings[n],
        col_m: cols[n],
        top_m: tens(f64::from(cols[n]) + relief * dice.between(rises[n][0], rises[n][1])),
    });
    let spurs = spurs.collect();
    Massif {
        ink: dice.die(1 << 30),
        spurs,
    }
}

impl Mountain {
    /// Trees stop on the walk in, and snow starts a little above the base camp.
    pub(in crate::mountain) fn draw_lines(&mut self, dice: &mut Stream) {
        let road = f64::from(self.camps[0].altitude_m);
        let base = f64::from(self.altitude_of(&self.base));
        let relief = f64::from(self.height_m) - base;
        self.tree_line_m = tens(road + (base - road) * dice.between(0.45, 0.75));
        self.snow_line_m = tens(base + relief * dice.between(0.05, 0.18));
    }
}
