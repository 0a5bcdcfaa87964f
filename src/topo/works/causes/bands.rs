//! Causes that stand out from the face.

use super::{CauseLine, HEAD};
use crate::cliff::{Likeness, Point, along, pt};
use crate::scene::Colour;
use crate::topo::stroke::{between, lump, ripple, shifted, swell};
use crate::topo::works::landmarks::{RUST, SOOT};
use crate::topo::works::mason::{FINE, HEAVY, Mason, PLAIN};
use crate::topo::works::outlines::{Arch, bent, bow, curve, disc, rod};
use crate::topo::works::{Form, Stuff};

impl Mason<'_> {
    /// A sheet of other stone, jointed across, that has baked the rock beside it and sent out splays.
    pub(super) fn dyke(&mut self, course: &CauseLine) {
        let stuff = course.made_of(Stuff::Tar);
        let half = self.dice.between(2.6, 3.4);
        let baked = self.broken(&course.band(half + 2.2), 0.5);
        self.tint(&baked, RUST, 0.35);
        for (at, right) in course.stations(13.0) {
            let tip = at + right * (self.dice.side() * self.dice.between(6.0, 9.0)) + pt(0.0, 9.0);
            if (course.is_rock)(tip) {
                let splay = self.broken(&bent(at, tip, (tip - at).left() * 0.08), 0.3);
                self.solid(&rod(&splay, [1.0, 0.08]), stuff, Form::FRONT, 0.4);
            }
        }
        let [left, right] = [-half, half].map(|out| course.edge(out));
        for (left, right) in left.windows(2).zip(right.windows(2)) {
            let slip = pt(self.dice.about(0.45), 0.0);
            let shade = self.dice.between(0.0, 0.3);
            let proud = self.dice.between(0.8, 1.3);
            self.solid(
                &shifted(&between(left, right), slip),
                stuff,
                Form::Flat(shade),
                proud,
            );
            let joint = self.dice.between(0.25, 0.75);
            self.line(
                &[0, 1].map(|n| left[n].toward(right[n], joint) + slip),
                FINE,
            );
        }
    }

    /// A prow of something else, lumpy with what is caught in it.
    pub(super) fn rib(&mut self, course: &CauseLine) {
        let stuff = course.made_of(Stuff::Raw);
        let [left, crest, right] = [-3.6, 0.8, 3.6].map(|out| self.broken(&course.edge(out), 0.45));
        self.solid(&between(&left, &crest), stuff, Form::LIT, 2.4);
        self.solid(&between(&crest, &right), stuff, Form::DARK, 2.4);
        for (at, right) in course.stations(2.4) {
            let at = at + right * self.dice.about(2.0);
            let size = self.dice.between(0.6, 1.3);
            let boss = lump(at, [size, 1.2 * size], 8, 0.12, &mut self.dice);
            self.solid(&boss, stuff, Form::Ball, 2.9);
        }
        self.pile(pt(0.0, 1.0), 2.6, 3, &[stuff]);
    }

    /// Strands that twist down from a great knot, and feel their way into the joints. A black one has thorns.
    pub(super) fn root(&mut self, course: &CauseLine) {
        let stuff = course.made_of(Stuff::Wood);
        let gap = self.broken(&course.band(3.3), 0.45);
        self.solid(&gap, Stuff::Rock, Form::Flat(0.95), -0.5);
        for (at, right) in course.stations(4.5) {
            let side = self.dice.side();
            let reach = right * (side * self.dice.between(6.0, 11.0))
                - pt(0.0, self.dice.between(4.0, 10.0));
            let rootlet = curve(12, |out| {
                at + pt(
                    reach.x * out,
                    reach.y * out * out + 1.3 * out * ripple(4.0 * out, at.y),
                )
            });
            if (course.is_rock)(at + reach) {
                self.solid(&rod(&rootlet, [0.85, 0.06]), stuff, Form::Belly, 0.9);
                self.crack(at + reach, at + reach * 1.4, PLAIN);
            }
        }
        let turns = course.line.len() as f64 / self.dice.between(9.0, 13.0);
        for strand in 0..3 {
            let twist = |up: f64| Point::heading(360.0 * turns * up + 120.0 * f64::from(strand)).y;
            let girth = |up: f64| (0.5 + 1.5 * up) * (12.0 * (1.0 - up)).min(1.0);
            let side =
                |way: f64| course.side(|up| 1.9 * twist(up) * swell(up).sqrt() + way * girth(up));
            self.solid(
                &between(&side(-1.0), &side(1.0)),
                stuff,
                Form::Round,
                1.5 + 0.4 * f64::from(strand),
            );
            for grain in [-0.4, 0.3] {
                side(grain).chunks(5).for_each(|bark| self.line(bark, FINE));
            }
        }
        if course.is(Likeness::Black) {
            for (at, right) in course.stations(1.8) {
                let out = right * self.dice.side();
                let thorn = [
                    at + out * 1.8 - pt(0.0, 0.5),
                    at + out * 4.6 + pt(0.0, 1.0),
                    at + out * 1.8 + pt(0.0, 0.6),
                ];
                self.solid(&thorn, stuff, Form::LIT, 2.0);
            }
        }
        let knot = lump(HEAD, [4.6, 4.0], 14, 0.12, &mut self.dice);
        self.solid(&knot, stuff, Form::Ball, 3.4);
        self.line(
            &curve(30, |out| {
                HEAD + Point::heading(900.0 * out) * (0.9 + 2.7 * out)
            }),
            PLAIN,
        );
        self.blot(&bow(HEAD, [0.6, 0.9], 0.0, 340.0));
    }

    /// A riveted main that has burst along its length.
    pub(super) fn pipe(&mut self, course: &CauseLine) {
        let stuff = course.made_of(Stuff::Iron);
        for (at, _) in course.stations(5.0) {
            self.runs([at - pt(4.0, 0.0), at + pt(4.0, 0.0)], 12.0, RUST, 3);
        }
        let [left, right] = [-2.8, 2.8].map(|out| course.side(|_| out));
        self.solid(&between(&left, &right), stuff, Form::Round, 2.2);
        let split = self.broken(&course.band(0.9), 0.3);
        self.hole(&split);
        for (at, right) in course.stations(6.5) {
            for way in [-1.0, 1.0] {
                self.beam(
                    [at + right * (0.9 * way), at + right * (3.5 * way)],
                    0.45,
                    Stuff::Rust,
                    2.7,
                );
                self.blot(&disc(at + right * (2.2 * way), 0.2));
            }
        }
    }

    /// Water that bursts from an arch, and fans out as it falls.
    pub(super) fn falls(&mut self, course: &CauseLine) {
        let below = course.line.iter().filter(|at| at.y < 1.0).count().max(4);
        let course = &CauseLine {
            line: course.line[..below].into(),
            ..*course
        };
        let spread =
            |by: f64| course.side(|up| by * (4.6 - 2.2 * up) * (1.0 + 0.12 * ripple(9.0 * up, by)));
        let wet = self.broken(&between(&spread(-1.6), &spread(1.6)), 0.5);
        self.solid(&wet, Stuff::Rock, Form::Flat(0.8), -0.6);
        self.tint(&wet, Colour::hex(0x3f6b62), 0.35);
        self.hollow(HEAD, [7.0, 6.5], Form::Cup);
        let mouth = self.broken(&Arch::Round.over(pt(0.0, 0.0), 4.0, 8.0), 0.35);
        self.hole(&mouth);
        self.solid(
            &between(&spread(-1.0), &spread(1.0)),
            Stuff::Water,
            Form::LIT,
            0.0,
        );
        for _ in 0..12 {
            let out = self.dice.about(0.85);
            let strand = spread(out);
            let run = &strand[self.dice.below(below - 2)..];
            let run = &run[..run.len().min(4 + self.dice.below(6))];
            self.patch(&rod(run, [0.1, 0.5]), Stuff::Plaster, Form::Flat(-0.2), 0.0);
            self.line(&shifted(run, pt(0.6, 0.0)), FINE);
        }
        for _ in 0..9 {
            let at = course.line[0] + pt(self.dice.about(6.0), self.dice.between(0.0, 4.0));
            let spray = lump(at, [2.4, 1.7], 12, 0.15, &mut self.dice);
            self.patch(&spray, Stuff::Plaster, Form::Flat(-0.1), 0.0);
            self.line(&spray[..7], FINE);
        }
    }

    /// A leaf of the face that has lifted along one side, and curls over at its head.
    pub(super) fn peel(&mut self, course: &CauseLine) {
        let stuff = course.made_of(Stuff::Raw);
        let lip = course.side(|up| 1.0 + 1.5 * swell(up));
        let gap = course.side(|up| 1.0 + 4.6 * swell(up * up.sqrt()));
        self.hole(&between(&lip, &gap));
        let root = self.broken(&course.side(|up| 1.0 - 9.0 * swell(up)), 0.5);
        self.patch(&between(&root, &lip), Stuff::Rock, Form::Flat(-0.1), 1.2);
        let fold = course.side(|up| 1.0 - 2.2 * swell(up * up));
        self.solid(&between(&fold, &lip), stuff, Form::Round, 3.0);
        for share in [0.25, 0.45, 0.7] {
            let ripple = course.side(|up| 1.0 - 9.0 * share * swell(up) - 1.5);
            ripple.chunks(7).for_each(|run| self.line(run, FINE));
        }
        let scroll = HEAD + pt(0.0, 1.5);
        self.solid(&disc(scroll, 5.0), stuff, Form::Ball, 4.0);
        self.line(
            &curve(40, |out| {
                scroll + Point::heading(-820.0 * out + 60.0) * (0.5 + 4.4 * out)
            }),
            HEAVY,
        );
    }

    /// A broad ribbon that hangs out of the cause.
    pub(super) fn ribbon(&mut self, course: &CauseLine) {
        let (top, _) = along(&course.line, 0.97);
        let line = curve(14, |down| {
            top + pt(3.0 * down * ripple(3.0 * down, top.y), -26.0 * down)
        });
        let [left, right] = [-2.2, 2.2].map(|out| shifted(&line, pt(out, 0.0)));
        self.solid(
            &between(&[&left[..], &[line[12]]].concat(), &right),
            Stuff::Red,
            Form::Round,
            2.0,
        );
        self.runs([left[1], right[1]], 18.0, SOOT.thinned(0.4), 4);
    }
}
