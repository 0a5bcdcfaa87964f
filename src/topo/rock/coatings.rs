//! Features that lie on the rock, and are not cut into it: water, ice, plants and loose stones.

use super::chisel::Chisel;
use super::texture::{cobbles, flint, icicles, pocket};
use crate::cliff::{Feature, Point, pt};
use crate::topo::land::{plants, stone};
use crate::topo::palette::{SNOW, SNOW_SHADE, WATER};
use crate::topo::stroke::{arc, beside, between, divide, every, lens, ripple, swell};

impl Chisel<'_, '_> {
    /// An uneven band up to `half` metres either side of the line.
    pub(super) fn band(&mut self, line: &[Point], half: f64, colour: crate::scene::Colour) {
        let half = half * self.m;
        let seed = line[0].x;
        let edges = [-1.0, 1.0].map(|side| {
            beside(line, |share| {
                side * half * swell(share) * (1.0 + 0.45 * ripple(share * 11.0, seed + side))
            })
        });
        self.relief
            .carve(&lens(line, -half - self.m, half + self.m), 0.4, 0.0);
        self.pen.fill(&between(&edges[0], &edges[1]), colour);
        self.pen.wash(
            &between(
                &edges[0],
                &beside(line, |share| {
                    half * swell(share) * (0.3 * ripple(share * 17.0, seed) - 0.2)
                }),
            ),
            SNOW_SHADE,
            0.6,
        );
        edges
            .iter()
            .for_each(|edge| self.pen.line(edge, 1.4 * self.weight));
    }

    pub(super) fn snow(&mut self, line: &[Point]) {
        let m = self.m;
        let line = self.stepped(line, 3.0, 1.0);
        self.band(&line, 1.7, SNOW);
        for at in every(&line, 1.1 * m, &mut self.pen.dice) {
            let at = at + pt(self.pen.dice.about(0.8) * m, 0.0);
            self.pen.brush(
                &[at, at + pt(0.15, 1.6) * m],
                self.pen.inked(SNOW_SHADE),
                1.8 * self.weight,
            );
        }
    }

    pub(super) fn icefall(&mut self, line: &[Point]) {
        let m = self.m;
        self.band(line, 1.6, WATER.toward(SNOW, 0.45));
        for at in every(line, 3.2 * m, &mut self.pen.dice) {
            icicles(
                self.pen,
                self.palette,
                &arc(at, [1.5 * m, 0.4 * m], 180.0, 0.0),
                3.0 * m,
                0.5 * m,
                self.weight,
            );
        }
    }

    pub(super) fn waterfall(&mut self, line: &[Point]) {
        let m = self.m;
        // The spring needs rock all round it.
        let is_walled = |at: &Point| {
            [-1.5, 1.5]
                .iter()
                .all(|x| self.relief.is_rock(*at + pt(*x, -1.5) * m))
        };
        let line = &line[..=line
            .iter()
            .rposition(is_walled)
            .unwrap_or(0)
            .max(line.len() / 2)];
        let spread = |by: f64| beside(line, |share| by * m * (1.9 - 1.3 * share));
        self.relief
            .carve(&between(&spread(-1.8), &spread(1.8)), 0.75, 0.0);
        // It comes out of the rock, and wets all that is below it.
        let spring = line[line.len() - 1];
        let run = divide(&[line[0], line[0] + pt(0.0, 12.0 * m)], m);
        self.pen.wash(
            &lens(&run, -1.3 * m, 1.3 * m),
            self.palette.sea.toward(self.palette.shade, 0.5),
            0.4,
        );
        self.pen.solid(&arc(
            spring + pt(0.0, 0.4 * m),
            [1.2 * m, 1.3 * m],
            -10.0,
            190.0,
        ));
        self.pen.fill(&between(&spread(-1.0), &spread(1.0)), WATER);
        for strand in [-0.7, -0.25, 0.2, 0.65] {
            for run in spread(strand).chunks(5 + self.pen.dice.below(6)) {
                self.pen.brush(run, self.pen.pigment(SNOW), 0.45 * m);
            }
        }
        [-1.0, 0.0, 1.0]
            .into_iter()
            .for_each(|side| self.pen.faint(&spread(side), 1.5 * self.weight));
        for puff in [-1.7, 1.7, -0.7, 0.8] {
            let spray = arc(
                line[0] + pt(puff * m, 0.0),
                [m, self.pen.dice.between(0.9, 1.6) * m],
                -10.0,
                190.0,
            );
            self.pen.fill(&spray, SNOW);
            self.pen.faint(&spray, 1.4 * self.weight);
        }
        self.plinth(line[0] + pt(0.0, 0.5 * m), 3.0 * m, 3.0 * m);
    }

    pub(super) fn seep(&mut self, line: &[Point]) {
        let m = self.m;
        self.pen.wash(
            &lens(line, -1.3 * m, 1.5 * m),
            self.palette.sea.toward(self.palette.shade, 0.5),
            0.55,
        );
        for at in every(line, 0.7 * m, &mut self.pen.dice) {
            let at = at + pt(self.pen.dice.about(1.2) * m, 0.0);
            let run = pt(0.0, self.pen.dice.between(0.8, 2.6) * m);
            self.pen.brush(
                &[at + run, at],
                self.pen.inked(WATER.toward(SNOW, 0.5)),
                1.8 * self.weight,
            );
        }
    }

    pub(super) fn vines(&mut self, line: &[Point]) {
        for twist in [0.0, 7.0] {
            let stem = beside(line, |share| {
                1.1 * self.m * ripple(share * 7.0, twist + line[0].x)
            });
            plants::creeper(self.pen, self.palette, &stem, self.m);
        }
    }

    /// Features that are many small things along the line.
    pub(super) fn strewn(&mut self, feature: Feature, line: &[Point]) {
        let m = self.m;
        let weight = self.weight;
        let (gap, spread) = match feature {
            Feature::Ledges => (3.2, 0.6),
            Feature::Trees => (5.2, 1.0),
            Feature::Face => (1.2, 1.6),
            _ => (0.75, 1.3),
        };
        if !matches!(feature, Feature::Choss | Feature::Trees | Feature::Ledges) {
            [-1.8, 2.0]
                .into_iter()
                .for_each(|reach| drop(self.facet(line, reach, 0.14, 0.0)));
        }
        for at in every(line, gap * m, &mut self.pen.dice) {
            let at = at + pt(self.pen.dice.about(spread), self.pen.dice.about(spread)) * m;
            let size = self.pen.dice.between(0.6, 1.3) * m;
            if !self.relief.is_rock(at) {
                continue;
            }
            match feature {
                Feature::Ledges => drop(self.plinth(at, 1.5 * size, 1.6 * size)),
                Feature::Trees => {
                    self.plinth(at, size, size);
                    self.trees.push((at, 2.6 * m + 2.2 * size));
                }
                Feature::Pockets => pocket(self.pen, at, 0.3 * size * size / m),
                Feature::Cobbles => cobbles(self.pen, self.palette, &[at], 0.5 * m, weight),
                Feature::Flints => flint(self.pen, at, 0.27 * size),
                Feature::Choss => stone(self.pen, self.palette, at, 0.5 * size),
                Feature::Moss => plants::cushion(self.pen, self.palette, at, 0.8 * size),
                _ => self.pen.line(
                    &[
                        at - pt(0.5 * size, 0.0),
                        at + pt(0.1 * size, -0.1 * size),
                        at + pt(0.5 * size, 0.1 * size),
                    ],
                    2.4 * weight,
                ),
            }
        }
    }
}
