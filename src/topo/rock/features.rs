//! Each feature along its line.

use super::chisel::{Chisel, DARK, LIT};
use crate::cliff::{Feature, Point, along, pt};
use crate::topo::land::stone;
use crate::topo::palette::SNOW;
use crate::topo::stroke::{
    arc, beside, between, divide, every, lens, lump, ripple, shifted, swell,
};

impl Chisel<'_, '_> {
    /// Draws a feature along a line of the face, but not across a landmark or a goal.
    pub fn feature(&mut self, feature: Feature, line: &[Point]) {
        if feature == Feature::Air && line.len() > 1 {
            return self.rope(&self.relief.frame.trace(line));
        }
        for run in self.on_open_rock(line) {
            self.stretch(feature, run);
        }
    }

    fn stretch(&mut self, feature: Feature, mut line: Vec<Point>) {
        use Feature::*;
        let m = self.m;
        // Upward, or else rightward, so that a line's normals point right or down.
        let way = line[line.len() - 1] - line[0];
        if way.x - way.y < 0.0 {
            line.reverse();
        }
        // Beside the line and not under it, or the route would hide what it climbs.
        let line = &divide(
            &beside(&divide(&line, 2.0 * m), |share| {
                0.75 * m * swell(share).sqrt()
            }),
            0.9 * m,
        );
        match feature {
            Seam => self.crack(line, 0.1),
            FingerCrack => self.crack(line, 0.17),
            HandCrack => self.crack(line, 0.27),
            FistCrack => self.crack(line, 0.38),
            OffWidth => self.crack(line, 0.56),
            Break => self.level_crack(line),
            Chimney => self.chimney(line),
            Corner => self.corner(line),
            Arete => self.arete(line),
            Gully => self.gully(line),
            Flake => self.flake(line),
            Slab => self.slab(line),
            Roof => self.roof(line),
            Arch => self.arch(line),
            Ramp => self.ramp(line),
            Pillar => self.ribs(line, 1, 3.4),
            Columns => self.ribs(line, 3, 1.5),
            Tufas => self.ribs(line, 2, 0.9),
            Grooves => self.grooves(line),
            Vein => self.band(line, 0.42, SNOW),
            Snow => self.snow(line),
            Ice => self.icefall(line),
            Waterfall => self.waterfall(line),
            Seep => self.seep(line),
            Vines => self.vines(line),
            Ledges | Trees | Face | Pockets | Cobbles | Flints | Choss | Moss => {
                self.strewn(feature, line)
            }
            Stair | Chain | Bridge | Boulder | Air | Cave | Blank => {}
        }
    }

    /// A crack about `width` metres wide, which pinches and opens. The rock on one side stands out a little.
    fn crack(&mut self, line: &[Point], width: f64) {
        let m = self.m;
        let line = self.stepped(line, 4.5, 0.7);
        let line = self.jagged(&line, 0.07);
        self.facet(&line, -1.7, 0.05, 0.5);
        self.facet(&line, 1.0, 0.1, 0.0);
        let last = (line.len() - 1) as f64;
        let open = |n: usize| {
            (width * m).max(1.5)
                * swell(n as f64 / last).sqrt()
                * (1.05 + 0.6 * ripple(n as f64 / 2.4, line[0].x))
        };
        self.pen.ribbon(&line, self.pen.ink, open);
        for at in every(&line, 6.0 * m, &mut self.pen.dice) {
            let splinter = pt(
                self.pen.dice.about(1.3),
                self.pen.dice.side() * self.pen.dice.between(1.0, 2.6),
            ) * m;
            self.fading(&[at, at + splinter], 1.7);
        }
    }

    fn level_crack(&mut self, line: &[Point]) {
        let line = self.stepped(line, 5.0, 0.5);
        for slot in line
            .chunks(line.len().div_ceil(3).clamp(3, 9))
            .filter(|slot| slot.len() > 2)
        {
            self.overhang(slot, 0.36);
        }
        self.edge(&line, |share| 1.8 * swell(share));
    }

    fn chimney(&mut self, line: &[Point]) {
        let m = self.m;
        let left = self.stepped(line, 6.0, 0.5);
        let open = |by: f64| {
            beside(&left, |share| {
                by * m * (1.25 - 0.75 * share) * (9.0 * share.min(1.0 - share)).min(1.0)
            })
        };
        let back = self.jagged(&open(0.85), 0.16);
        let right = self.jagged(&open(1.9), 0.1);
        let rib = self.facet(&left, -2.2, LIT, 0.3);
        self.relief.carve(&between(&left, &right), 0.8, 0.0);
        self.pen.solid(&between(&left, &back));
        self.edge(&right, |share| 2.2 * swell(share));
        self.edge(&rib[..rib.len() * 2 / 3], |share| 1.4 * swell(share));
        let (at, way) = along(&left, self.pen.dice.between(0.3, 0.6));
        let chock = lump(
            at + way.left() * (0.65 * m),
            [0.85 * m, 0.65 * m],
            5,
            0.2,
            &mut self.pen.dice,
        );
        self.pen
            .shape(&chock, self.palette.shaded(0.2), 1.3 * self.weight);
    }

    /// An open book: its left page is in shade, and its spine is black.
    fn corner(&mut self, line: &[Point]) {
        let line = self.stepped(line, 7.0, 0.4);
        for (reach, shade, width) in [(-2.6, 0.9, 2.2), (2.6, LIT, 1.3)] {
            let edge = self.facet(&line, reach, shade, 0.0);
            self.edge(&edge, |share| width * swell(share));
        }
        self.pen.line(&line, (0.28 * self.m).max(2.2));
    }

    /// A prow: lit on the left and dark on the right, where it throws its shadow. Only its crest is inked.
    fn arete(&mut self, line: &[Point]) {
        let line = self.stepped(line, 3.5, 0.6);
        self.facet(&line, -3.2, -0.2, 0.9);
        self.facet(&line, 2.6, DARK, 0.9);
        self.edge(&line, |share| 2.0 * swell(share));
        for at in every(&line, 1.5 * self.m, &mut self.pen.dice) {
            let fall = pt(1.0, 1.1) * (self.pen.dice.between(0.8, 1.9) * self.m);
            self.fading(&[at, at + fall], 1.5);
        }
    }

    fn gully(&mut self, line: &[Point]) {
        let m = self.m;
        let bed = self.stepped(line, 4.0, 0.8);
        for (reach, shade, width) in [(-2.8, 0.85, 2.8), (3.2, 0.33, 1.5)] {
            let lip = self.facet(&bed, reach, shade, -0.6);
            self.edge(&lip, |share| width * swell(share));
        }
        for at in every(&bed, 1.0 * m, &mut self.pen.dice).into_iter().rev() {
            let at = at + pt(self.pen.dice.between(-0.4, 1.2) * m, 0.0);
            let luck = self.pen.dice.unit();
            if luck > 0.35 {
                stone(self.pen, self.palette, at, 0.6 * luck * luck * m + 1.0);
            }
        }
    }

    /// Leaves of rock, one behind another, each with a black gap behind its edge.
    fn flake(&mut self, line: &[Point]) {
        let m = self.m;
        self.edge(line, |share| 2.2 * swell(share));
        for leaf in line
            .chunks(line.len().div_ceil(line.len().div_ceil(11).max(2)).max(4))
            .filter(|leaf| leaf.len() > 2)
        {
            let (foot, way) = along(leaf, 0.0);
            let (belly, _) = along(leaf, 0.6);
            let (tip, _) = along(leaf, 1.0);
            let out = way.left() * m;
            let edge = self.jagged(
                &[
                    foot + out * 0.4,
                    belly + out * 1.6,
                    belly.toward(tip, 0.7) + out,
                    tip - out * 0.9,
                ],
                0.08,
            );
            let back = [foot - out * 2.2, belly - out * 2.4, tip - out * 0.9];
            self.relief.carve(&between(&edge, &back), -0.1, 0.9);
            self.pen.solid(&between(
                &edge,
                &beside(&edge, |share| 0.42 * m * swell(share * share)),
            ));
            self.fading(&[back[2], back[1], back[0]], 2.0);
            self.pen.faint(
                &beside(&edge, |share| -0.45 * m * swell(share)),
                1.2 * self.weight,
            );
        }
    }

    /// A clean, pale sheet, with only thin overlaps and a few smears.
    fn slab(&mut self, line: &[Point]) {
        let m = self.m;
        for reach in [-3.6, 4.0] {
            let edge = self.facet(line, reach, -0.3, 0.0);
            self.edge(&edge[edge.len() / 4..], |share| 1.2 * swell(share));
        }
        for at in every(line, 3.6 * m, &mut self.pen.dice) {
            let at = at + pt(self.pen.dice.about(1.2) * m, 0.0);
            let half = self.pen.dice.between(1.2, 2.4) * m;
            self.edge(&arc(at, [half, 0.3 * half], 160.0, 30.0), |share| {
                1.4 * swell(share)
            });
            for _ in 0..9 {
                let dot = at
                    + pt(
                        self.pen.dice.about(half),
                        self.pen.dice.unit() * self.pen.dice.unit() * 2.4 * m,
                    );
                self.pen
                    .faint(&[dot, dot + pt(0.0, 0.25 * m)], 1.9 * self.weight);
            }
        }
    }

    /// A block that hangs over the line, with a thin crack through it.
    fn roof(&mut self, line: &[Point]) {
        let at = along(line, 0.55).0;
        let m = self.m;
        let side = self.pen.dice.side();
        self.crack(line, 0.1);
        let [left, right] = self.breadth(at, 4.4 * m);
        let dice = &mut self.pen.dice;
        let notch = dice.about(1.5) * m;
        let rise = side * dice.between(0.4, 0.9) * m;
        let lip = shifted(
            &[
                pt(left, rise),
                pt(notch - 0.3 * m, 0.6 * rise),
                pt(notch + 0.3 * m, -0.4 * rise),
                pt(right, -rise),
            ],
            at,
        );
        let heads =
            [lip[0], lip[3]].map(|end| end + pt(0.2 * (at.x - end.x), -dice.between(3.0, 6.0) * m));
        self.relief
            .carve(&[&lip[..], &[heads[1], heads[0]]].concat(), 0.1, 0.8);
        self.fading(&[lip[0], heads[0]], 2.0);
        self.fading(&[lip[3], heads[1]], 3.0);
        let lip = self.jagged(&lip, 0.06);
        self.overhang(&lip, 0.95);
    }

    fn arch(&mut self, line: &[Point]) {
        let lip = self.stepped(line, 4.0, 0.5);
        self.facet(&lip, -2.0, 0.05, 0.4);
        self.overhang(&lip, 0.6);
    }

    /// A gangway: the top of a slanting slice of rock.
    fn ramp(&mut self, line: &[Point]) {
        let m = self.m;
        let lip = self.stepped(line, 4.0, 0.6);
        let tread = |(n, at): (usize, &Point)| {
            *at - pt(
                0.0,
                m * swell(n as f64 / (lip.len() - 1) as f64)
                    * (1.2 + 0.4 * ripple(n as f64 / 2.0, at.x / 90.0)),
            )
        };
        let back: Vec<_> = lip.iter().enumerate().map(tread).collect();
        self.relief.carve(
            &between(&back, &shifted(&back, pt(0.0, -1.3 * m))),
            DARK,
            0.0,
        );
        self.facet(&lip, 2.6, 0.3, 0.8);
        self.pen
            .fill(&between(&lip, &back), self.palette.stone.toward(SNOW, 0.25));
        self.pen.line(&back, 2.8 * self.weight);
        self.pen.line(&lip, 1.7 * self.weight);
        for at in every(&lip, 2.6 * m, &mut self.pen.dice) {
            let fall = pt(self.pen.dice.about(0.3), self.pen.dice.between(1.0, 3.2)) * m;
            self.fading(&[at, at + fall], 1.5);
        }
    }

    /// Upright ribs side by side, each `wide` metres.
    fn ribs(&mut self, line: &[Point], count: u8, wide: f64) {
        let wide = wide * self.m;
        for rib in 0..count {
            let from = (f64::from(rib) - f64::from(count) / 2.0)
                * wide
                * if wide < self.m { 1.9 } else { 1.0 };
            let cut = self.pen.dice.below(3).min(line.len() / 4);
            let side = |by: f64| {
                beside(&line[cut..line.len() - cut], |share| {
                    from + wide * (0.5 + (by - 0.5) * swell(share).sqrt().sqrt())
                })
            };
            self.relief
                .carve(&between(&side(0.0), &side(0.62)), -0.1, 0.7);
            self.relief
                .carve(&between(&side(0.62), &side(1.0)), 0.6, 0.7);
            for (by, width) in [(0.0, 1.5), (1.0, 3.0)] {
                let edge = self.jagged(&side(by), 0.06);
                self.edge(&edge, |share| width * swell(share));
            }
        }
    }

    fn grooves(&mut self, line: &[Point]) {
        let m = self.m;
        [-2.0, 2.4]
            .into_iter()
            .for_each(|reach| drop(self.facet(line, reach, 0.0, 0.0)));
        // Runnels draw together and apart, about once in five metres.
        let line = &divide(line, m);
        let waves = line.len() as f64 / 5.0;
        for groove in [-1.3, 0.0, 1.3] {
            let mut groove = beside(line, |share| {
                (groove + 0.9 * ripple(share * waves, 7.0 * groove)) * m
            });
            groove.truncate(
                groove
                    .iter()
                    .take_while(|at| self.relief.is_rock(**at))
                    .count(),
            );
            self.pen
                .wash(&lens(&groove, 0.0, 0.65 * m), self.palette.shade, 0.45);
            self.pen.line(&groove, 1.7 * self.weight);
        }
    }
}
