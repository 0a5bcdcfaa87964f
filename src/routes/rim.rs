//! The upper skyline: where routes may top out.

use super::web::NEAREST;
use crate::cliff::{Environs, Rock, Shape};

/// A notch that goes this share of the cliff's height below the rim cuts off what is beyond it.
const NOTCH: f64 = 0.03;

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
        // A wall's whole rim is its top, where a peak's shoulder is not.
        let upper = if matches!(environs.shape, Shape::Wall | Shape::SeaCliff) { 0.78 } else { 0.86 };
        let apart = (NEAREST * 2.0).ceil() as usize;
        let heights: Vec<f64> = (0..=(width * 2.0) as usize).map(|n| rock.height_at(n as f64 / 2.0)).collect();
        let lower = |n: &usize| heights[*n].min(heights[n + apart]);
        let best = (0..heights.len() - apart).max_by(|a, b| lower(a).total_cmp(&lower(b))).unwrap_or(0);
        let lowest = (lower(&best) - 0.2).min(upper * rock.top.y);
        let end = |outward: &mut dyn Iterator<Item = usize>| {
            let joined = outward.take_while(|n| heights[*n] >= lowest - NOTCH * rock.top.y);
            joined.filter(|n| heights[*n] >= lowest).last().unwrap_or(best)
        };
        let span = [end(&mut (0..=best).rev()), end(&mut (best + apart..heights.len()))];
        let [pair, span] = [[best, best + apart], span].map(|ends| ends.map(|n| n as f64 / 2.0));
        Self { pair, span, lowest }
    }

    /// Its height, if it runs this far.
    pub fn height_at(&self, rock: &Rock, x: f64) -> Option<f64> {
        Some(rock.height_at(x)).filter(|top| *top >= self.lowest && (self.span[0]..=self.span[1]).contains(&x))
    }
}
