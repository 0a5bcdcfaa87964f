//! The upper skyline: where routes may top out.

use super::layout::NEAREST;
use crate::cliff::{Environs, Rock, Shape};

/// On a peak, whatever rises this share of the cliff's height beyond a notch is another spire.
const SPIRE: f64 = 0.025;

#[derive(Debug, Clone, Copy)]
pub struct Rim {
    /// Two places on it far enough apart for a plumb line under each.
    pub pair: [f64; 2],
    /// Its left and right ends.
    pub span: [f64; 2],
    lowest: f64,
}

impl Rim {
    pub fn of(rock: &Rock, environs: &Environs) -> Self {
        let width = f64::from(environs.width_m);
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
        Self { pair, span, lowest }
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
