//! What stands on and round the mountain: its river, lake, forest and clouds.

use super::panorama::{EDGE, Panorama};
use super::village::Village;
use crate::cliff::{Climate, Point, pt};
use crate::mountain::{Mountain, MountainShape};
use crate::topo::country::Country;
use crate::topo::land::clouds::{heap, smoke, streak};
use crate::topo::land::plants::tree;
use crate::topo::land::stone;
use crate::topo::palette::{Palette, SNOW, SNOW_SHADE, WATER};
use crate::topo::pen::Pen;
use crate::topo::stroke::{lump, ripple};

/// Trees taller than this, in pixels, are drawn branch by branch.
const NEAR_TREE: f64 = 27.0;

pub struct Valley<'a> {
    pub panorama: &'a Panorama,
    pub palette: &'a Palette,
    pub country: &'a Country,
    pub mountain: &'a Mountain,
    /// Where the road ends, on the sheet.
    pub village: Point,
}

impl Valley<'_> {
    pub fn draw(&self, pen: &mut Pen) {
        let river = self.river(pen);
        let panorama = self.panorama;
        for (at, cell) in panorama.scatter(pen, pt(13.0, 7.5)) {
            let near = panorama
                .ground_at(cell)
                .map_or(0.0, |ground| ground.y)
                .max(0.5);
            let is_clear = river.iter().all(|water| water.distance(at) > 15.0)
                && pt(at.x - self.village.x, 2.2 * (at.y - self.village.y - 8.0)).size() > 125.0;
            let is_moraine = panorama.grass[cell] < EDGE + 30
                && panorama.snow[cell] < EDGE
                && panorama.relief.bare[panorama.ground[cell] as usize] < 0.0;
            if panorama.water[cell] >= EDGE {
                self.wave(pen, at, panorama.water[cell]);
            } else if !is_clear {
                continue;
            } else if panorama.forest[cell] >= EDGE && pen.dice.chance(1.55 - 0.8 * near) {
                let height = (6.0 + 11.0 * near * near) * pen.dice.between(0.75, 1.25);
                self.tree(pen, at, height);
            } else if is_moraine
                && pen
                    .dice
                    .chance(0.2 + 0.35 * ripple(at.x / 90.0, at.y / 30.0))
            {
                let size = pen.dice.between(1.2, 2.4) * pen.dice.between(0.8, 2.0);
                stone(pen, self.palette, at, size);
            } else if panorama.grass[cell] >= EDGE && pen.dice.chance(0.1) {
                pen.faint(&[at, at + pt(11.0 * near, 0.0)], 1.1);
            }
        }
        let village = Village {
            palette: self.palette,
            country: self.country,
            at: self.village,
        };
        village.draw(pen);
        self.clouds(pen);
    }

    /// From the lowest ice, or from under the col, to the lake or the foot of the picture.
    fn river(&self, pen: &mut Pen) -> Vec<Point> {
        let panorama = self.panorama;
        if matches!(self.mountain.climate, Climate::Desert | Climate::Arctic) {
            return Vec::new();
        }
        let lowest_ice = panorama.ice.iter().rposition(|ice| *ice >= EDGE);
        let snout = lowest_ice.and_then(|cell| panorama.ground_at(cell));
        let snout = snout.unwrap_or(pt(0.3 * panorama.relief.ice_side, 0.75));
        let seed = pen.dice.between(0.0, 99.0);
        // It keeps to the far side of the valley from the village.
        let mouth = if self.village.x > panorama.px(pt(0.0, 1.0)).x {
            -0.4
        } else {
            0.4
        };
        let bed = (0..70).map(|n| {
            let share = f64::from(n) / 69.0;
            let wander = share.sqrt()
                * (0.1 * ripple(share * 4.5, seed) + 0.035 * ripple(share * 14.0, seed));
            snout.toward(pt(mouth, 1.5), share) + pt(wander, 0.0)
        });
        let bed = bed.take_while(|at| panorama.relief.wetness(*at) < 0.04);
        let line = Vec::from_iter(bed.map(|at| panorama.px(at)));
        if line.len() < 3 {
            return Vec::new();
        }
        let width = |n: usize| 2.0 + 0.16 * n as f64;
        pen.ribbon(&line, pen.ink, |n| width(n) + 2.0);
        pen.ribbon(&line, pen.pigment(WATER), width);
        line
    }

    /// A ripple, or in the far north a floe. `depth` is the water's field.
    fn wave(&self, pen: &mut Pen, at: Point, depth: u8) {
        if depth < u8::MAX {
            return;
        }
        if self.mountain.climate == Climate::Arctic && pen.dice.chance(0.022) {
            let size = pen.dice.between(5.0, 19.0);
            let floe = lump(at, [size, 0.3 * size], 6, 0.35, &mut pen.dice);
            pen.shape(&floe, SNOW, 1.1);
        } else if pen.dice.chance(0.09) {
            let long = pt(pen.dice.between(8.0, 24.0), 0.0);
            pen.brush(&[at - long, at + long], pen.inked(SNOW.thinned(0.6)), 1.5);
        }
    }

    /// A far tree is one shape, with its shaded side.
    fn tree(&self, pen: &mut Pen, foot: Point, height: f64) {
        if matches!(self.mountain.climate, Climate::Alpine | Climate::Arctic) {
            return self.fir(pen, foot, height);
        }
        let size = 0.42 * height + 2.0;
        let middle = foot - pt(0.0, 0.6 * size);
        let leaf = self
            .palette
            .leaf
            .toward(self.palette.ground, pen.dice.between(0.0, 0.55));
        let crown = lump(middle, [size, 0.75 * size], 7, 0.18, &mut pen.dice);
        pen.fill(&crown, leaf);
        pen.line(&[&crown[4..], &crown[..2]].concat(), 1.0 + 0.1 * size);
    }

    fn fir(&self, pen: &mut Pen, foot: Point, height: f64) {
        if height > NEAR_TREE {
            return tree(pen, self.palette, self.country, foot, height);
        }
        let [left, tip, right] =
            [pt(-0.27, 0.0), pt(0.0, -1.0), pt(0.27, 0.0)].map(|corner| foot + corner * height);
        let leaf = self
            .palette
            .leaf
            .toward(self.palette.ground, pen.dice.between(0.0, 0.35));
        pen.fill(&[left, tip, right], leaf);
        pen.solid(&[tip, right, foot + pt(0.12 * height, 0.0)]);
        pen.faint(&[left, tip], 1.2);
    }

    /// A volcano smokes, snow blows from a high top, and cloud lies against the sides of most peaks.
    fn clouds(&self, pen: &mut Pen) {
        let panorama = self.panorama;
        let top = panorama.px(pt(0.0, 0.0));
        let is_cone = self.mountain.shape == MountainShape::Cone;
        if is_cone && self.mountain.climate == Climate::Volcanic {
            smoke(pen, top + pt(80.0 * panorama.relief.ice_side, 12.0), 210.0);
        }
        if !pen.in_colour || self.mountain.climate == Climate::Desert {
            return;
        }
        let has_banner = self.mountain.is_icy() && !is_cone && pen.dice.chance(0.6);
        for n in (0..6).filter(|_| has_banner) {
            let long = pen.dice.between(50.0, 150.0);
            let at = top + pt(long + 12.0 + 14.0 * f64::from(n), 3.0 + 7.0 * f64::from(n));
            let snow = SNOW.toward(SNOW_SHADE, 0.1 * f64::from(n));
            streak(pen, snow.thinned(0.5), at, [long, 5.0]);
        }
        let is_heaped = pen
            .dice
            .chance(if self.mountain.climate == Climate::Jungle {
                0.8
            } else {
                0.3
            });
        for side in [-1.0, 1.0] {
            let out = pt(
                side * pen.dice.between(0.8, 0.95),
                pen.dice.between(0.1, 0.4),
            );
            let mut at = panorama.project(out, pen.dice.between(0.25, 0.42));
            if is_heaped {
                let size = [pen.dice.between(130.0, 220.0), pen.dice.between(45.0, 80.0)];
                heap(pen, self.palette, at, size);
            }
            for _ in 0..pen.dice.below(5) {
                at = at + pt(pen.dice.about(60.0), 9.0);
                let long = pen.dice.between(90.0, 190.0);
                streak(pen, self.palette.cloud.thinned(0.72), at, [long, 8.0]);
            }
        }
    }
}
