//! What lies on the mountain: snow, ice, grass, forest and water, each as far as its country allows.

use super::panorama::{EDGE, Panorama};
use super::relief::Scale;
use crate::cliff::{Climate, Point};
use crate::dice::Stream;
use crate::mountain::Mountain;
use crate::topo::stroke::ripple;

/// Above this a base camp stands among rubble, beside a glacier that fills the valley.
const HIGH_BASE_M: u16 = 3700;

/// How far each cover reaches. Heights and slopes are the relief's.
struct Clothing {
    snow_line: f64,
    /// The steepest slope that holds snow.
    holds: f64,
    /// How far from the summit the glacier ends, if there is one.
    snout: Option<f64>,
    grass_line: f64,
    tree_line: f64,
    /// The steepest slope that is green.
    rooted: f64,
    /// Added to the share of the low ground that is wooded.
    woods: f64,
    dip: f64,
    seed: f64,
}

/// One cell of the picture, and the ground that shows in it.
struct Patch {
    at: Point,
    px: Point,
    height: f64,
    /// Above the glacier or the valley floor.
    bare: f64,
    slope: f64,
    /// How far it lies below what is round it.
    hollow: f64,
    /// Coarse noise, and fine.
    blotch: f64,
    fleck: f64,
}

fn level(over_edge: f64) -> u8 {
    (f64::from(EDGE) + 127.0 * over_edge) as u8
}

impl Clothing {
    fn of(mountain: &Mountain, snowiness: f64, dice: &mut Stream) -> Self {
        let scale = Scale::of(mountain);
        let is_icy = mountain.is_icy();
        let is_high = mountain.altitude_of(&mountain.base) > HIGH_BASE_M;
        let tree_line = match mountain.tree_line_m > mountain.camps[0].altitude_m {
            true => scale.height(mountain.tree_line_m),
            false => -1.0,
        };
        let snout = match mountain.climate {
            Climate::Arctic => 1.5,
            Climate::Alpine if is_high => dice.between(1.15, 1.35),
            Climate::Alpine => dice.between(0.85, 1.1),
            _ => 0.84,
        };
        let grass_line = match mountain.climate {
            Climate::Desert => -1.0,
            Climate::Arctic => 0.045,
            Climate::Alpine if is_high => 0.075,
            Climate::Volcanic => tree_line.max(0.05) + 0.06,
            Climate::Jungle if is_icy => 0.33,
            _ if is_icy => 0.2,
            Climate::Jungle => 1.1,
            _ => dice.between(0.55, 0.85),
        };
        let is_jungle = mountain.climate == Climate::Jungle;
        let is_arctic = mountain.climate == Climate::Arctic;
        Self {
            snow_line: scale
                .height(mountain.snow_line_m)
                .max(if is_arctic { 0.0 } else { 0.24 }),
            holds: 0.95
                + 0.85 * f64::from(mountain.height_m) / 9000.0
                + snowiness
                + dice.about(0.25)
                + if is_arctic { 0.4 } else { 0.0 },
            snout: is_icy.then_some(snout),
            grass_line,
            tree_line,
            rooted: if is_jungle { 1.55 } else { 1.15 },
            woods: match mountain.climate {
                Climate::Jungle => 1.0,
                Climate::Coastal | Climate::Volcanic => -0.55,
                Climate::Temperate => -0.3,
                _ if is_high => -0.6,
                _ => dice.about(0.25),
            },
            dip: dice.about(0.35),
            seed: dice.between(0.0, 500.0),
        }
    }

    /// How far inside the glacier's outline a place is. Ice fills the cirques, and runs out in one tongue.
    fn glacier(&self, patch: &Patch, side: f64) -> f64 {
        let Some(snout) = self.snout else { return -1.0 };
        let at = patch.at;
        let aside = (at.x - 0.33 * side - 0.1 * ripple(at.y * 4.0, self.seed)).abs();
        let tongue = snout - (11.0 * aside * aside).min(0.15 + 0.75 * aside) - at.size();
        let cirque = 0.56 + 0.9 * (-patch.bare).clamp(0.0, 0.14) + 0.06 * patch.blotch - at.size();
        tongue.max(cirque) + 0.025 * patch.blotch + 0.008 * patch.fleck
    }

    /// Snow lies along the beds of the rock, and fills its gullies.
    fn snow(&self, patch: &Patch) -> f64 {
        if self.snout.is_none() {
            return -1.0;
        }
        let bed = (patch.height + self.dip * patch.at.x) * 62.0 + patch.blotch;
        let beds = ripple(patch.px.x / 130.0, bed);
        let cold = (patch.height - self.snow_line + 0.04 * patch.blotch) * 7.0;
        let lies = self.holds - patch.slope
            + 0.36 * beds
            + 0.75 * patch.blotch
            + 0.08 * patch.fleck
            + patch.hollow.clamp(-0.6, 0.6);
        let is_melted = patch.bare < 0.0 && self.snow_line > 0.2;
        lies.min(0.3 + patch.height) + 2.0 * cold.min(0.3 * patch.height)
            - 1.2 * f64::from(is_melted)
    }

    fn grass(&self, patch: &Patch) -> f64 {
        let reach = 1.0 + 4.0 * self.grass_line.max(0.0);
        let under =
            self.grass_line - patch.height + reach * (0.03 * patch.blotch + 0.008 * patch.fleck);
        let gentle =
            self.rooted - patch.slope + 0.3 * patch.fleck + 0.3 * patch.hollow.clamp(0.0, 1.0);
        (under * 30.0).min(gentle)
    }

    fn forest(&self, patch: &Patch) -> f64 {
        let under = self.tree_line - patch.height + 0.03 * patch.blotch + 0.004 * patch.fleck;
        let stands = ripple(patch.px.x / 170.0, patch.px.y / 42.0 + self.seed);
        let glade = stands + 0.7 * patch.at.x.abs() + self.woods;
        (under * 50.0).min(2.0 * glade + 0.2 * patch.fleck)
    }
}

impl Panorama {
    pub(super) fn cover(&mut self, mountain: &Mountain, dice: &mut Stream) {
        let clothing = Clothing::of(mountain, self.relief.build.snowiness, dice);
        for cell in 0..self.grid.cells() {
            let Some(patch) = self.patch(cell, clothing.seed) else {
                continue;
            };
            let water = (self.relief.wetness(patch.at) * 14.0).min(-patch.bare * 200.0);
            let glacier = clothing.glacier(&patch, self.relief.ice_side);
            let in_trough = (self.relief.trough(patch.at) - 0.095 + 0.012 * patch.fleck) * 40.0;
            let ice = (-patch.bare * 90.0).max(in_trough.min(1.25 - patch.slope));
            let ice = ice.min(glacier * 40.0).min(-water);
            let grass = clothing
                .grass(&patch)
                .min(-glacier * 12.0 - 0.75)
                .min(-water - 0.3);
            let bed = (patch.height + 0.2 * clothing.dip * patch.at.x) * 21.0 + 0.3 * patch.blotch;
            let stain = match self.relief.build.beds > 0.01 {
                true => ripple(clothing.seed, bed),
                false => ripple(patch.px.x / 60.0, patch.px.y / 170.0 + clothing.seed),
            };
            self.water[cell] = level(water);
            self.ice[cell] = level(ice);
            self.snow[cell] = level(clothing.snow(&patch).max(ice).min(-water));
            self.grass[cell] = level(grass);
            self.forest[cell] = level(clothing.forest(&patch).min(grass));
            self.stain[cell] = level((stain - 0.15 + 0.15 * patch.fleck).min(patch.bare * 60.0));
        }
    }

    fn patch(&self, cell: usize, seed: f64) -> Option<Patch> {
        let at = self.ground_at(cell)?;
        let relief = &self.relief;
        let ground = self.ground[cell] as usize;
        let px = self
            .grid
            .place(cell % self.grid.columns, cell / self.grid.columns);
        let height = f64::from(relief.heights[ground]);
        let reach = 4 * relief.columns + 4;
        let beside = [
            ground.saturating_sub(4),
            ground + 4,
            ground.saturating_sub(reach),
            ground + reach,
        ];
        let around: f32 = beside
            .iter()
            .filter_map(|cell| relief.heights.get(*cell))
            .sum();
        Some(Patch {
            at,
            px,
            height,
            bare: relief.bare[ground].into(),
            slope: relief.fall(ground).size(),
            hollow: (f64::from(around) / 4.0 - height) * 150.0,
            blotch: ripple(px.x / 135.0 + seed, px.y / 110.0),
            fleck: ripple(px.x / 11.0, px.y / 9.0 + seed),
        })
    }
}
