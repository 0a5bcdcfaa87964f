//! The walls of a chasm or a shaft: where they end, how they turn, and how they darken.

use super::relief::{Relief, SKY};
use crate::cliff::{Mass, Point, Rock, pt};
use crate::topo::stroke::{divide, ripple};

/// In grains: how far a shaft's wall runs on behind the cut ground.
const TUCKED: f64 = 2.0;
/// A chasm's wall turns in toward the gap over this share of the depth.
const TURNING: f64 = 0.2;

/// A mass's skyline, pushed back onto its own wall.
pub fn skyline(rock: &Rock, mass: &Mass) -> Vec<Point> {
    let Some(hollow) = &rock.hollow else {
        return mass.skyline.clone();
    };
    let tuck = if hollow.is_shaft {
        TUCKED * rock.grain
    } else {
        0.0
    };
    let confine = |at: Point| {
        let [left, right] = hollow.wall(mass.top(), at.y);
        pt(at.x.min(right + tuck).max(left - tuck), at.y)
    };
    let fine = divide(&mass.skyline, 0.7 * rock.grain);
    let mut line: Vec<_> = fine.into_iter().map(confine).collect();
    line.dedup_by(|a, b| a.distance(*b) < 0.3 * rock.grain);
    line
}

impl Relief<'_> {
    /// Shades a shaft as the inside of a drum, and a chasm's walls as they turn to face each other.
    pub fn deepen(&mut self, in_colour: bool) {
        let Some(hollow) = &self.rock.hollow else {
            return;
        };
        let grid = self.grid;
        let depth_m = self.rock.top.y.max(1.0);
        let lips = hollow.mouth();
        let arch_m = depth_m - lips[0].y;
        // With no wash over it, hatching must carry more of the gloom.
        let gloom = if in_colour { 0.1 } else { 0.16 };
        let cell_m = grid.cell / self.frame.scale;
        for row in 0..grid.rows {
            let start = self.metres(0, row);
            let [left, right] = hollow.sides_at(start.y);
            let down = (1.0 - start.y / depth_m).clamp(0.0, 1.0);
            // The left lip's shadow slants down across the rock that faces it.
            let jag = 1.5 * self.rock.grain * ripple(start.y / (3.0 * self.rock.grain), 4.0);
            let shadow_x = lips[0].x + 0.85 * (lips[0].y - start.y) + jag;
            for column in 0..grid.columns {
                let cell = row * grid.columns + column;
                if self.mass[cell] == SKY {
                    continue;
                }
                let x = start.x + column as f64 * cell_m;
                let turned = if hollow.is_shaft {
                    let out = ((2.0 * x - left - right) / (right - left).max(1.0)).clamp(-1.0, 1.0);
                    self.level[cell] += (arch_m * out * out) as f32;
                    0.34 * out * out * out * out - 0.1 * out
                } else {
                    let inner =
                        (1.0 - (left - x).max(x - right) / (TURNING * depth_m)).clamp(0.0, 1.0);
                    self.level[cell] -= (0.03 * depth_m * inner * inner) as f32;
                    inner * if x < (left + right) / 2.0 { 0.25 } else { -0.1 }
                };
                let is_shadowed = x < shadow_x && (hollow.is_shaft || x > (left + right) / 2.0);
                let shadow = if is_shadowed { 0.13 } else { -0.04 };
                self.shade[cell] += (turned + shadow + gloom * down * down) as f32;
            }
        }
    }
}
