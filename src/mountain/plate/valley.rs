//! What stands on and round the mountain: its river, forest, roofs and clouds.

use super::panorama::{EDGE, Panorama};
use crate::cliff::{Point, pt};
use crate::topo::country::Country;
use crate::topo::land::clouds::streak;
use crate::topo::land::plants::tree;
use crate::topo::land::stone;
use crate::topo::palette::{LAMP, Palette, SNOW, WATER, WOOD};
use crate::topo::pen::Pen;
use crate::topo::stroke::ripple;

/// Trees taller than this, in pixels, are drawn branch by branch.
const NEAR_TREE: f64 = 27.0;

pub struct Valley<'a> {
    pub panorama: &'a Panorama,
    pub palette: &'a Palette,
    pub country: &'a Country,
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
            if !is_clear {
                continue;
            } else if panorama.forest[cell] >= EDGE && pen.dice.chance(1.55 - 0.8 * near) {
                let height = (6.0 + 11.0 * near * near) * pen.dice.between(0.75, 1.25);
                self.fir(pen, at, height);
            } else if is_moraine && pen.dice.chance(0.45) {
                let size = pen.dice.between(1.2, 2.4) * pen.dice.between(0.8, 2.0);
                stone(pen, self.palette, at, size);
            } else if panorama.grass[cell] >= EDGE && pen.dice.chance(0.1) {
                pen.faint(&[at, at + pt(11.0 * near, 0.0)], 1.1);
            }
        }
        for n in 0..7 {
            let along = f64::from(n % 4) * 44.0 - 82.0 + f64::from(n / 4) * 24.0;
            let at = self.village
                + pt(
                    along + pen.dice.about(7.0),
                    f64::from(n / 4) * 34.0 - 12.0 + pen.dice.about(4.0),
                );
            self.house(pen, at, n == 1);
        }
        self.clouds(pen);
    }

    /// From the lowest ice to the foot of the picture.
    fn river(&self, pen: &mut Pen) -> Vec<Point> {
        let panorama = self.panorama;
        let Some(snout) = panorama
            .ice
            .iter()
            .rposition(|ice| *ice >= EDGE)
            .and_then(|cell| panorama.ground_at(cell))
        else {
            return Vec::new();
        };
        let seed = pen.dice.between(0.0, 99.0);
        // It keeps to the far side of the valley from the village.
        let mouth = if self.village.x > panorama.px(pt(0.0, 1.0)).x {
            -0.16
        } else {
            0.16
        };
        let bed = (0..70).map(|n| {
            let share = f64::from(n) / 69.0;
            let wander = 0.08 * share.sqrt() * ripple(share * 4.5, seed);
            panorama.px(snout.toward(pt(mouth, 1.5), share) + pt(wander, 0.0))
        });
        let line = Vec::from_iter(bed);
        let width = |n: usize| 2.0 + 0.16 * n as f64;
        pen.ribbon(&line, pen.ink, |n| width(n) + 2.0);
        pen.ribbon(&line, pen.pigment(WATER), width);
        line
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

    fn house(&self, pen: &mut Pen, foot: Point, is_tower: bool) {
        let (half, wall, roof) = if is_tower {
            (6.0, 30.0, 20.0)
        } else {
            (9.0, 11.0, 9.0)
        };
        let deep = if is_tower { 5.0 } else { 15.0 };
        let at = |x: f64, up: f64| foot + pt(x, -up);
        pen.shape(
            &[
                at(half, 0.0),
                at(half + deep, 2.0),
                at(half + deep, wall + 2.0),
                at(half, wall),
            ],
            self.palette.shaded(0.45),
            1.2,
        );
        pen.shape(
            &[
                at(-half, 0.0),
                at(half, 0.0),
                at(half, wall),
                at(0.0, wall + roof),
                at(-half, wall),
            ],
            SNOW,
            1.2,
        );
        let ridge = if is_tower { 0.0 } else { deep };
        pen.shape(
            &[
                at(0.0, wall + roof),
                at(ridge, wall + roof + 1.0),
                at(half + deep + 2.0, wall + 1.0),
                at(half + 1.0, wall - 1.0),
            ],
            WOOD,
            1.2,
        );
        let window = [
            at(-2.0, wall - 6.0),
            at(2.0, wall - 6.0),
            at(2.0, wall),
            at(-2.0, wall),
        ];
        pen.solid(&window);
        pen.shine(&window, LAMP);
    }

    /// Cloud lies against the mountain's sides, and a banner of snow blows from its top.
    fn clouds(&self, pen: &mut Pen) {
        if !pen.in_colour {
            return;
        }
        let top = self.panorama.px(pt(0.0, 0.0));
        for n in 0..5 {
            let long = pen.dice.between(50.0, 130.0);
            let at = top + pt(long + 12.0 + 14.0 * f64::from(n), 3.0 + 7.0 * f64::from(n));
            streak(pen, SNOW.thinned(0.45), at, [long, 5.0]);
        }
        for side in [-1.0, 1.0] {
            let mut at = top
                + pt(
                    side * pen.dice.between(560.0, 680.0),
                    pen.dice.between(520.0, 760.0),
                );
            for _ in 0..5 {
                at = at + pt(pen.dice.about(60.0), 9.0);
                let long = pen.dice.between(90.0, 190.0);
                streak(pen, self.palette.cloud.thinned(0.72), at, [long, 8.0]);
            }
        }
    }
}
