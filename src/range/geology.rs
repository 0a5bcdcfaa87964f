//! What lies under every map of one seed: belts of rock, and a slow swell. It depends on no hex's terrain.

use noise::{NoiseFn, Perlin};

use super::relief::RELIEF;
use crate::cliff::{Point, RockKind, pt};
use crate::dice::Stream;

/// Smooth noise from about -1 to 1.
pub struct NoiseField {
    noise: Perlin,
    span: f64,
    shift: Point,
}

impl NoiseField {
    /// `span` is the width of its humps.
    pub fn new(dice: &Stream, span: f64) -> Self {
        let mut dice = dice.clone();
        // Perlin noise is 0 at whole numbers, so the lattice is shifted off the hexes.
        Self {
            noise: Perlin::new(dice.die(1 << 30)),
            span,
            shift: pt(dice.unit(), dice.unit()),
        }
    }

    pub fn at(&self, at: Point) -> f64 {
        self.noise
            .get(<[f64; 2]>::from(at * (1.0 / self.span) + self.shift))
    }
}

/// The way that the belts, and a rolled map's ranges, run.
pub fn strike(seed: u64) -> Point {
    Point::heading(Stream::new(seed).fork("strike").about(60.0))
}

pub struct Geology {
    strike: Point,
    rocks: Vec<RockKind>,
    fold: NoiseField,
    swell: NoiseField,
    ice: NoiseField,
}

impl Geology {
    pub fn new(seed: u64) -> Self {
        let dice = Stream::new(seed).fork("geology");
        let mut rocks = RELIEF.belts.clone();
        dice.fork("belts").shuffle(&mut rocks);
        let field = |name: &str, span: f64| NoiseField::new(&dice.fork(name), span);
        Self {
            strike: strike(seed),
            rocks,
            fold: field("fold", 8.0),
            swell: field("swell", 5.0),
            ice: field("ice", 3.0),
        }
    }

    pub fn rock(&self, at: Point) -> RockKind {
        let fold = self.fold.at(at);
        let belt = (at.dot(self.strike.left()) / RELIEF.belt_width + 0.6 * fold).floor();
        // A fault now and then brings a far belt alongside.
        let fault = (at.dot(self.strike) / RELIEF.belt_length + 0.05 * fold + 0.1).floor();
        self.rocks[(belt + 2.0 * fault).rem_euclid(self.rocks.len() as f64) as usize]
    }

    /// From 0 to 1.
    pub fn swell(&self, at: Point) -> f64 {
        (0.5 + 0.6 * self.swell.at(at)).clamp(0.0, 1.0)
    }

    /// Whether high snow here has hardened into walls of ice.
    pub fn is_icebound(&self, at: Point) -> bool {
        self.ice.at(at) > 0.3
    }
}
