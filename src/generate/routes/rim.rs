//! The upper skyline: where routes may top out.

use super::layout::NEAREST;
use crate::cliff::{Environs, Hollow, Point, Rock, Shape, pt};

/// On a peak, whatever rises this share of the cliff's height beyond a notch is another spire.
const SPIRE: f64 = 0.025;
/// How far from the edge of a chasm the route beside it tops out, and how near to any edge a route may.
const BRINK_M: f64 = 6.5;
const LIP_M: f64 = 1.0;

#[derive(Debug, Clone, Copy)]
pub struct Rim {
    /// Two places on it far enough apart for a plumb line under each.
    pub pair: [f64; 2],
    /// Its left and right ends.
    pub span: [f64; 2],
    /// In a chasm, where the route that is nearest the gap tops out.
    pub brink: Option<f64>,
    lowest: f64,
}

impl Rim {
    pub fn of(rock: &Rock, environs: &Environs) -> Self {
        let width = f64::from(environs.width_m);
        if let Some(hollow) = &rock.hollow {
            return Self::of_wall(rock, hollow, rock.top, width);
        }
        // A wall's whole rim is its top, notches and all, where a peak's shoulder is not.
        let is_flat = matches!(environs.shape, Shape::Wall | Shape::SeaCliff);
        let apart = (NEAREST * 2.0).ceil() as usize;
        let heights: Vec<f64> = (0..=(width * 2.0) as usize)
            .map(|n| rock.height_at(n as f64 / 2.0))
            .collect();
        let cols = if is_flat {
            heights.clone()
        } else {
            cols(&heights, (2.0 * rock.top.x) as usize)
        };
        let lower = |levels: &[f64], n: usize| levels[n].min(levels[n + apart]);
        let best = (0..heights.len() - apart)
            .max_by(|a, b| lower(&cols, *a).total_cmp(&lower(&cols, *b)))
            .unwrap_or(0);
        let lowest =
            (lower(&heights, best) - 0.2).min(if is_flat { 0.78 } else { 0.88 } * rock.top.y);
        let end = |outward: &mut dyn Iterator<Item = usize>, from: usize| {
            let joined = outward.take_while(|n| heights[*n] <= cols[*n] + SPIRE * rock.top.y);
            joined
                .filter(|n| heights[*n] >= lowest)
                .last()
                .unwrap_or(from)
        };
        let span = [
            end(&mut (0..best).rev(), best),
            end(&mut (best + apart..heights.len()), best + apart),
        ];
        let [pair, span] = [[best, best + apart], span].map(|ends| ends.map(|n| n as f64 / 2.0));
        Self {
            pair,
            span,
            brink: None,
            lowest,
        }
    }

    /// The rim of the wall that `anchor` is on, in a chasm or a shaft.
    fn of_wall(rock: &Rock, hollow: &Hollow, anchor: Point, width: f64) -> Self {
        let wall = |y: f64| {
            let [left, right] = hollow.wall(anchor, y);
            [left.max(LIP_M) + LIP_M, right.min(width - LIP_M) - LIP_M]
        };
        let knees = hollow.sides.iter().flatten().map(|knee| wall(knee.y));
        let plumb = knees.fold([0.0, width], |[left, right], knee| {
            [left.max(knee[0]), right.min(knee[1])]
        });
        let half = (NEAREST * 2.0).ceil() / 4.0;
        let middle = pt((plumb[0] + plumb[1]) / 2.0, 0.0).rounded().x;
        let pair = [middle - half, middle + half];
        let [left, right] = wall(rock.top.y);
        let span = [left.min(pair[0]), right.max(pair[1])];
        let inset = BRINK_M.min(0.25 * (right - left)) - LIP_M;
        let brink = if hollow.is_leftward(anchor) {
            right - inset
        } else {
            left + inset
        };
        let heights = pair.map(|x| rock.height_at(x));
        Self {
            pair,
            span,
            brink: (!hollow.is_shaft).then_some(brink),
            lowest: (heights[0].min(heights[1]) - 0.2).clamp(0.0, 0.85 * rock.top.y),
        }
    }

    /// The rim of a chasm's other wall.
    pub fn across_from(near: Self, rock: &Rock, width: f64) -> Option<Self> {
        let hollow = rock.hollow.as_ref()?;
        let is_left = hollow.is_leftward(pt(near.brink?, rock.top.y));
        let anchor = pt(if is_left { width } else { 0.0 }, rock.top.y);
        Some(Self::of_wall(rock, hollow, anchor, width))
    }

    /// The place on it that is nearest to `x`.
    pub fn nearest(&self, rock: &Rock, x: f64) -> f64 {
        let step = (self.pair[0] - x).signum();
        let places = (0..(self.pair[0] - x).abs() as usize).map(|n| x + step * n as f64);
        places
            .into_iter()
            .find(|x| self.height_at(rock, *x).is_some())
            .unwrap_or(self.pair[0])
    }

    /// Its height, if it runs this far.
    pub fn height_at(&self, rock: &Rock, x: f64) -> Option<f64> {
        Some(rock.height_at(x))
            .filter(|top| *top >= self.lowest && (self.span[0]..=self.span[1]).contains(&x))
    }
}

/// For each place on a skyline, the lowest point between it and the top.
fn cols(heights: &[f64], top: usize) -> Vec<f64> {
    let mut cols = heights.to_vec();
    (top + 1..cols.len()).for_each(|n| cols[n] = cols[n].min(cols[n - 1]));
    (0..top.min(cols.len() - 1))
        .rev()
        .for_each(|n| cols[n] = cols[n].min(cols[n + 1]));
    cols
}
