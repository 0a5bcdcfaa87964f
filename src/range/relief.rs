//! The numbers in `tables/range/relief.toml`.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::Deserialize;

use super::map::Ground;
use crate::cliff::{RockKind, Shape};
use crate::recipe::{Going, Landform};

pub static RELIEF: LazyLock<ReliefTable> = LazyLock::new(|| {
    toml::from_str(include_str!("../../tables/range/relief.toml"))
        .expect("the embedded relief numbers are sound")
});

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ReliefTable {
    pub stocked: f64,
    pub rise: RiseShares,
    pub plain_lift: f64,
    pub highest_m: f64,
    pub mountain_height_m: Ramp,
    pub crag_height_m: Ramp,
    pub altitude_m: Ramp,
    pub grade: Ramp,
    pub tallest_m: f64,
    pub snow_line: f64,
    pub ice_line: f64,
    pub belt_width: f64,
    pub belt_length: f64,
    pub belts: Vec<RockKind>,
    pub passes: f64,
    pub hollows: Vec<HollowOdds>,
    pub great_peak: PeakNumbers,
    pub powers: PowerShares,
    pub walking: Walking,
    pub shapes: BTreeMap<Shape, Ramp>,
    pub grid: Vec<Storey>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RiseShares {
    pub mass: f64,
    pub lift: f64,
    pub swell: f64,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct HollowOdds {
    pub rock: Option<RockKind>,
    pub ground: Option<Ground>,
    pub landform: Landform,
    pub chance: f64,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PeakNumbers {
    pub mountains: usize,
    pub alone_m: u16,
    pub relief_m: Ramp,
    pub flank: f64,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PowerShares {
    pub cliffs_for: [usize; 3],
    pub wild: f64,
    pub borders: f64,
    pub onward: f64,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Walking {
    pub day: u32,
    pub longest_day: u32,
    pub hours: BTreeMap<Going, u32>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Storey {
    pub above: f64,
    pub wet: String,
    pub dry: String,
}

/// A number at the edge of a range, and at its core.
#[derive(Clone, Copy, Deserialize)]
pub struct Ramp(f64, f64);

impl Ramp {
    pub fn at(self, rise: f64) -> f64 {
        self.0 + (self.1 - self.0) * rise
    }
}
