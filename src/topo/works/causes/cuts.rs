//! Causes that are cut into the face.

use super::{CauseLine, HEAD};
use crate::cliff::{Likeness, Point, pt};
use crate::topo::stroke::{between, lump, ripple, shifted, swell};
use crate::topo::works::landmarks::{RUST, SOOT};
use crate::topo::works::mason::{FINE, HEAVY, Mason, PLAIN};
use crate::topo::works::outlines::{bent, bow, curve, disc, oblong, rod, tapered};
use crate::topo::works::{Form, Stuff};

impl Mason<'_> {
    /// A raw scar under a broken brow, which narrows to a chute and spills out at the bottom.
    pub(super) fn slide(&mut self, course: &CauseLine) {
        let stuff = course.made_of(Stuff::Raw);
        let half = |up: f64| {
            let chute = 4.2 + 7.0 * up * up * up + 22.0 * (0.25 - up).max(0.0);
            chute * (14.0 * (1.02 - up)).min(1.0).sqrt()
        };
        let side = |by: f64| course.side(|up| by * half(up));
        let [left, right] = [-1.0, 1.0].map(|by| self.broken(&side(by), 0.6));
        self.rooted(&between(&left, &right), stuff, Form::Flat(0.12), -1.8);
        let brow = &left[left.len() * 2 / 3..];
        self.patch(
            &between(brow, &shifted(brow, pt(1.1, -0.9))),
            Stuff::Void,
            Form::DARK,
            0.0,
        );
        for score in [-0.6, -0.25, 0.1, 0.4, 0.72] {
            let long = 4 + self.dice.below(5);
            side(score)
                .chunks(long)
                .step_by(2)
                .for_each(|run| self.line(run, PLAIN));
        }
        for edge in [&left, &right] {
            for at in edge.iter().skip(edge.len() / 2).step_by(4) {
                let away = pt(
                    0.7 * (at.x - course.line[course.line.len() - 1].x).clamp(-6.0, 6.0),
                    3.0,
                );
                self.crack(*at, *at + away, HEAVY);
            }
        }
        let stations = course.stations(1.1);
        for (n, (at, right)) in stations.iter().enumerate().rev() {
            let up = n as f64 / stations.len() as f64;
            if self.dice.chance(1.15 - 1.3 * up) {
                let foot = *at + *right * self.dice.about(0.75 * half(up));
                let size = self.dice.between(0.8, 2.3);
                self.boulder(foot, [size, 1.4 * size], 0.3);
            }
        }
    }

    /// A trench with its lips turned over.
    pub(super) fn furrow(&mut self, course: &CauseLine) {
        let stuff = course.made_of(Stuff::Raw);
        let [left, bed, right] = [-3.4, 0.0, 3.4].map(|out| self.broken(&course.edge(out), 0.2));
        self.solid(&between(&left, &bed), stuff, Form::Flat(0.85), -1.5);
        self.solid(&between(&bed, &right), stuff, Form::LIT, -1.0);
        self.line(&bed, 1.5 * HEAVY);
        let stations = course.stations(3.0);
        for (at, right) in &stations[1..stations.len() - 1] {
            for out in [*right, *right * -1.0] {
                let root = *at + out * 3.1;
                let tip = root + out * self.dice.between(2.0, 3.4) + pt(0.0, 3.2);
                let sod = [
                    root - pt(0.0, 1.6),
                    root + out * 1.9 - pt(0.0, 0.4),
                    tip,
                    root + pt(0.0, 2.2),
                ];
                if (course.is_rock)(tip) {
                    self.solid(&sod, stuff, self.facing(out), 1.2);
                }
            }
        }
        if course.is(Likeness::Plough) {
            let share = [
                -4.2, -4.0, -2.6, 2.0, 0.0, 7.0, 2.6, 2.0, 4.2, -4.0, 0.0, -2.0,
            ];
            self.shape(HEAD, &share, Stuff::Iron, Form::Round, 3.0);
            self.line(&[HEAD + pt(0.0, 7.0), HEAD - pt(0.0, 2.0)], HEAVY);
        }
    }

    /// A worked-out slot, with props across it, stages beside it and the ore's stain below.
    pub(super) fn mine(&mut self, course: &CauseLine) {
        let lode = self.broken(&course.band(4.2), 0.55);
        self.solid(&lode, course.made_of(Stuff::Raw), Form::FRONT, -0.3);
        let slot = self.broken(&course.band(2.0), 0.45);
        self.hole(&slot);
        for (at, right) in course.stations(2.9) {
            let across = right * 2.9 + pt(0.0, self.dice.about(0.7));
            self.beam([at - across, at + across], 0.26, Stuff::Wood, 0.6);
        }
        let mut side = self.dice.side();
        for (at, right) in course.stations(12.0) {
            side = -side;
            let stage = at + right * (5.0 * side);
            if (course.is_rock)(stage + pt(3.0 * side, 3.0)) {
                self.runs([stage - pt(2.0, 0.0), stage + pt(2.0, 0.0)], 13.0, RUST, 5);
                self.ladder(stage + pt(side, -7.0), stage + pt(1.4 * side, 0.0));
                self.staging(stage, 2.4);
                self.pile(stage, 0.9, 2, &[Stuff::Rust, Stuff::Tar]);
            }
        }
        self.adit(pt(0.0, 1.0));
    }

    /// A timbered mouth under a headframe.
    pub(super) fn adit(&mut self, floor: Point) {
        let face = self.broken(&tapered(floor, [6.0, 4.6], 8.5), 0.4);
        self.solid(&face, Stuff::Raw, Form::Cup, -0.5);
        self.hole(&tapered(floor, [2.9, 2.3], 5.6));
        let hub = floor + pt(0.0, 10.5);
        for way in [-1.0, 1.0] {
            self.beam([floor + pt(5.0 * way, 0.0), hub], 0.28, Stuff::Wood, 1.4);
            self.beam(
                [floor + pt(3.1 * way, 0.0), floor + pt(2.5 * way, 5.8)],
                0.42,
                Stuff::Wood,
                1.8,
            );
        }
        self.beam(
            [floor + pt(-3.8, 6.0), floor + pt(3.8, 6.0)],
            0.5,
            Stuff::Wood,
            2.0,
        );
        self.wheel(hub, 2.5, Stuff::Iron, 2.2);
    }

    /// A shaft with square sides, open to the air.
    pub(super) fn shaft(&mut self, course: &CauseLine) {
        let stuff = course.made_of(Stuff::Masonry);
        let [left, corner, back, right] = [-3.6, -1.9, 2.2, 3.6].map(|out| course.side(|_| out));
        for (walls, form) in [
            ([&left, &corner], 0.95),
            ([&corner, &back], 0.3),
            ([&back, &right], -0.1),
        ] {
            self.solid(&between(walls[0], walls[1]), stuff, Form::Flat(form), -1.2);
        }
        for n in (1..left.len()).step_by(3) {
            self.line(
                &[
                    left[n],
                    corner[n] - pt(0.0, 0.8),
                    back[n] - pt(0.0, 0.8),
                    right[n],
                ],
                FINE,
            );
        }
        self.line(&left, 1.6 * HEAVY);
        for (at, right) in course.stations(8.0) {
            let across = right * 4.4 + pt(0.0, self.dice.about(0.5));
            self.beam([at - across, at + across], 0.4, Stuff::Rust, 0.8);
        }
        let top = left.len() - 1;
        self.hole(&[left[top], right[top], back[top - 2], corner[top - 2]]);
        if course.is(Likeness::Hammer) {
            self.line(&[course.line[top], HEAD], 2.0 * HEAVY);
            self.block(HEAD - pt(0.0, 1.0), [3.3, 5.5], Stuff::Iron, 2.5);
        }
    }

    /// A ribbed tunnel, laid open, that goes in at a round hole.
    pub(super) fn burrow(&mut self, course: &CauseLine) {
        let stuff = course.made_of(Stuff::Raw);
        let [left, right] = [-4.0, 4.0].map(|out| course.edge(out));
        self.solid(&between(&left, &right), stuff, Form::Cup, -1.6);
        for (left, right) in left.iter().zip(&right) {
            self.line(&bent(*left, *right, (*right - *left).left() * -0.2), PLAIN);
        }
        self.line(&left, 1.6 * HEAVY);
        self.bore(HEAD + pt(0.0, 0.6), 4.8, stuff);
    }

    /// A round hole with a bruised rim.
    fn bore(&mut self, centre: Point, radius: f64, rim: Stuff) {
        self.star(centre, [1.3 * radius, 2.6 * radius], 6);
        let bruise = lump(centre, [1.45 * radius; 2], 13, 0.1, &mut self.dice);
        self.solid(&bruise, rim, Form::Cup, -0.4);
        self.hole(&disc(centre + pt(-0.1, 0.1) * radius, radius));
    }

    pub(super) fn holes(&mut self, course: &CauseLine) {
        let rim = course.made_of(Stuff::Raw);
        let bruised = self.broken(&course.band(4.6), 0.7);
        self.patch(&bruised, Stuff::Rock, Form::LIT, 0.0);
        let mut side = self.dice.side();
        for (at, right) in course.stations(5.2) {
            side = -side;
            let at = at + right * (side * self.dice.between(0.8, 2.8));
            let radius = self.dice.between(1.2, 2.3);
            if at.distance(HEAD) > 8.0 {
                self.runs(
                    [at - pt(radius, 0.0), at + pt(radius, 0.0)],
                    9.0,
                    SOOT.thinned(0.6),
                    3,
                );
                self.bore(at, radius, rim);
            }
        }
        self.bore(HEAD, 4.2, rim);
    }

    /// A split that goes right into the mountain, whose two sides would still fit.
    pub(super) fn rift(&mut self, course: &CauseLine) {
        let jag =
            course.side(|up| 1.8 * ripple(0.6 * course.line.len() as f64 * up, course.line[0].y));
        let lip = |by: f64| -> Vec<Point> {
            // It gapes and pinches, and closes toward each end.
            let gape = |up: f64| {
                swell(up) * (1.0 + 0.65 * ripple(7.0 * up, course.line[0].x + by.signum()))
            };
            let open = course.side(|up| by * gape(up));
            (0..jag.len())
                .map(|n| jag[n] + (open[n] - course.line[n]))
                .collect()
        };
        let [left, bed, right] = [-3.0, 1.2, 5.0].map(|by| self.broken(&lip(by), 0.55));
        self.solid(
            &between(&left, &right),
            course.made_of(Stuff::Raw),
            Form::FRONT,
            -0.8,
        );
        self.hole(&between(&left, &bed));
        for (at, right) in course.stations(5.0) {
            let out = right * self.dice.side();
            let tip = at + out * self.dice.between(8.0, 13.0) + pt(0.0, self.dice.about(6.0));
            self.crack(at + out * 2.0, tip, 2.2 * HEAVY);
        }
    }

    /// A puckered seam, sewn across, with one thread gone.
    pub(super) fn stitches(&mut self, course: &CauseLine) {
        for way in [-1.0, 1.0] {
            let pucker = self.broken(&course.edge(3.6 * way), 0.4);
            self.solid(
                &between(&course.line, &pucker),
                Stuff::Raw,
                Form::Round,
                1.2,
            );
        }
        let gap = self.broken(&course.band(0.8), 0.25);
        self.hole(&gap);
        let thread = course.made_of(Stuff::Canvas);
        for (at, right) in course
            .stations(4.6)
            .into_iter()
            .filter(|(at, _)| at.distance(HEAD) > 3.5)
        {
            let across = right * 4.6 + right.left() * self.dice.between(0.8, 1.7);
            for end in [at - across, at + across] {
                self.hole(&disc(end, 0.85));
                self.crack(end, at.toward(end, 1.7), PLAIN);
            }
            let stitch = bent(at - across, at + across, pt(0.0, 0.7));
            self.solid(&rod(&stitch, [0.55; 2]), thread, Form::Belly, 2.2);
        }
        self.hole(&bow(HEAD, [2.2, 4.4], 0.0, 340.0));
        let loose = curve(24, |along| {
            HEAD + pt(4.6 + 5.0 * along, 1.0 - 12.0 * along * along)
                + Point::heading(180.0 - 500.0 * along) * (3.5 * along)
        });
        self.solid(&rod(&loose, [0.55, 0.3]), thread, Form::Round, 2.2);
        self.blot(&oblong(loose[0] - pt(0.0, 0.6), 0.5, 1.2));
    }
}
