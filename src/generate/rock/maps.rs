//! Noise maps of how broken, steep, holdy, loose and wet each place is, each from 0 to 1.

use noise::{Fbm, MultiFractal, NoiseFn, Perlin};

use crate::cliff::Point;
use crate::dice::Stream;

/// Two octaves of noise seldom pass 0.6 either way, so this spreads them over the whole of 0 to 1.
const CONTRAST: f64 = 0.8;

pub struct Map {
    noise: Fbm<Perlin>,
    /// The size of its patches, across and up.
    patch_m: [f64; 2],
}

impl Map {
    fn new(mut dice: Stream, patch_m: [f64; 2]) -> Self {
        // Octaves add to the seed, which must not overflow.
        Self {
            noise: Fbm::new(dice.die(1 << 30)).set_octaves(2),
            patch_m,
        }
    }

    pub fn at(&self, at: Point) -> f64 {
        // Perlin noise is 0 at whole numbers, so keep the foot and the edge off them.
        let sample = self
            .noise
            .get([at.x / self.patch_m[0] + 0.37, at.y / self.patch_m[1] + 0.61]);
        (0.5 + CONTRAST * sample).clamp(0.0, 1.0)
    }
}

pub struct RockMaps {
    pub broken: Map,
    pub steep: Map,
    pub holdy: Map,
    pub loose: Map,
    pub wet: Map,
}

impl RockMaps {
    pub fn new(dice: &Stream, grain: f64) -> Self {
        let map = |name, across: f64, up: f64, scale: f64| {
            Map::new(dice.fork(name), [across * scale, up * scale])
        };
        // Shields and streaks grow with the cliff; holds and bulges stay nearer the size of a pitch.
        let near = grain.sqrt();
        Self {
            // Each is metres across and up, at a grain of 1: bulges lie in bands, and water runs in streaks.
            broken: map("broken", 42.0, 58.0, grain),
            steep: map("steep", 46.0, 26.0, near),
            holdy: map("holdy", 24.0, 24.0, near),
            loose: map("loose", 36.0, 36.0, near),
            wet: map("wet", 20.0, 80.0, grain),
        }
    }

    /// How hard the rock is to climb, from 0 to 1.
    pub fn resistance(&self, at: Point) -> f64 {
        0.4 * self.steep.at(at) + 0.3 * (1.0 - self.holdy.at(at)) + 0.3 * (1.0 - self.broken.at(at))
    }

    /// How good a place it is to stand, from 0 to 1.
    pub fn footing(&self, at: Point) -> f64 {
        0.85 * (1.0 - self.resistance(at)) + 0.15 * (1.0 - self.loose.at(at))
    }
}
