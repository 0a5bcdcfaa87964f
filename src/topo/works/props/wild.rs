//! Props that grew, or that animals left.

use crate::cliff::{Point, pt};
use crate::topo::stroke::{leafy, lens};
use crate::topo::works::mason::{FINE, Mason, PLAIN};
use crate::topo::works::outlines::{bent, bow, disc, oblong, rod};
use crate::topo::works::{Form, Stuff};

impl Mason<'_> {
    pub(in crate::topo::works) fn eyrie(&mut self) {
        for x in [-0.5, 0.3] {
            let at = pt(x + self.dice.about(0.15), 1.3);
            self.solid(
                &bow(at, [0.36, 0.5], 0.0, 340.0),
                Stuff::Bone,
                Form::Ball,
                0.9,
            );
        }
        self.solid(
            &bow(pt(0.0, 1.1), [1.5, 1.1], 180.0, 360.0),
            Stuff::Thatch,
            Form::Ball,
            1.2,
        );
        for _ in 0..9 {
            let at = pt(self.dice.about(1.0), self.dice.between(0.3, 1.1));
            let stick = Point::heading(25.0 * at.x + self.dice.about(20.0)) * 0.9;
            self.line(&[at - stick, at + stick], PLAIN);
        }
    }

    pub(super) fn remains(&mut self) {
        self.ribs(pt(0.1, 0.0), 1.3);
        self.bone(pt(0.6, 0.3), 0.8);
        self.skull(pt(-0.8, 0.75), 0.62);
    }

    pub(super) fn hive(&mut self) {
        let top = self.dice.between(3.2, 3.8);
        for (x, long) in [(-0.7, 1.6), (0.7, 1.9), (0.0, 2.6)] {
            let long = long * self.dice.between(0.8, 1.1);
            let comb = bow(pt(x, top), [0.7, long], 180.0, 360.0);
            self.solid(&comb, Stuff::Gold, Form::Round, 0.8 + 0.2 * long);
            self.planks(
                [top, top - 0.8 * long].map(|y| [pt(x - 0.4, y), pt(x + 0.4, y)]),
                4,
            );
        }
        for _ in 0..6 {
            let bee = pt(self.dice.about(1.7), self.dice.between(0.2, 1.3));
            self.blot(&disc(bee, 0.09));
        }
    }

    pub(in crate::topo::works) fn web(&mut self, hub: Point, radius: f64) {
        const SPOKES: usize = 9;
        let anchor = |n: usize| {
            let turn = 360.0 * (n as f64 + self.dice.about(0.25)) / SPOKES as f64;
            Point::heading(turn) * (radius * self.dice.between(0.8, 1.2))
        };
        let spokes = Vec::from_iter((0..SPOKES).map(anchor));
        let ring = |share: f64| -> Vec<Point> {
            let span = |n: usize| {
                let [from, to] = [n, (n + 1) % SPOKES].map(|n| spokes[n] * share);
                [hub + from, hub + (from + to) * 0.44, hub + to]
            };
            (0..SPOKES).flat_map(span).collect()
        };
        self.patch(&ring(0.85), Stuff::Plaster, Form::LIT, 0.3);
        for spoke in &spokes {
            self.line(&[hub, hub + *spoke * 1.1], FINE);
        }
        for share in [0.25, 0.45, 0.65, 0.85] {
            self.line(&ring(share), FINE);
        }
        let at = hub + spokes[self.dice.below(SPOKES)] * 0.3;
        self.crawler(at, 0.17 * radius, 4);
    }

    /// A black thing with a body `size` across and so many `pairs` of legs.
    pub(in crate::topo::works) fn crawler(&mut self, at: Point, size: f64, pairs: u8) {
        let turn = self.dice.about(60.0);
        self.within(at, turn, [size; 2], |mason| {
            for leg in (0..pairs).map(|n| 2.0 * f64::from(n) / f64::from(pairs - 1) - 1.0) {
                for way in [-1.0, 1.0] {
                    let joints = [
                        pt(0.0, 0.0),
                        pt(1.3 * way, 0.9 * leg),
                        pt(1.7 * way, 2.0 * leg),
                    ];
                    mason.line(&joints, PLAIN);
                }
            }
            mason.blot(&bow(pt(0.0, 0.7), [0.7, 0.9], 0.0, 340.0));
            mason.blot(&disc(pt(0.0, -0.4), 0.45));
        });
    }

    pub(super) fn crystals(&mut self) {
        let stuff = *self
            .dice
            .pick(&[Stuff::Violet, Stuff::Water, Stuff::Verdigris]);
        for (turn, long) in [(38.0, 1.9), (-34.0, 2.3), (12.0, 2.6), (-6.0, 3.3)] {
            let turn = turn + self.dice.about(9.0);
            let long = long * self.dice.between(0.8, 1.1);
            self.within(pt(-0.015 * turn, 0.0), turn, [1.0; 2], |mason| {
                for way in [-1.0, 1.0] {
                    let facet = [
                        pt(0.0, 0.0),
                        pt(0.3 * way, 0.0),
                        pt(0.42 * way, long - 0.6),
                        pt(0.0, long),
                    ];
                    mason.solid(&facet, stuff, mason.facing(pt(way, 0.0)), 1.2);
                }
            });
        }
    }

    pub(super) fn toadstools(&mut self) {
        let stuff = *self.dice.pick(&[Stuff::Red, Stuff::Thatch, Stuff::Violet]);
        for (x, tall) in [(-0.3, 3.0), (1.0, 1.6), (-1.2, 1.1)] {
            let tall = tall * self.dice.between(0.8, 1.1);
            self.toadstool(pt(x, 0.0), tall, stuff);
        }
    }

    pub(in crate::topo::works) fn toadstool(&mut self, foot: Point, tall: f64, stuff: Stuff) {
        let neck = foot + pt(self.dice.about(0.15), 0.7) * tall;
        let stalk = bent(foot, neck, pt(self.dice.about(0.06) * tall, 0.0));
        self.solid(
            &rod(&stalk, [0.1 * tall, 0.06 * tall]),
            Stuff::Bone,
            Form::Round,
            1.0,
        );
        let cap = [0.42 * tall, self.dice.between(0.2, 0.36) * tall];
        self.solid(&bow(neck, cap, -8.0, 188.0), stuff, Form::Ball, 1.6);
    }

    pub(super) fn spring(&mut self) {
        let mouth = pt(-0.3, self.dice.between(2.1, 2.7));
        let cleft = self.broken(&bow(mouth, [0.55, 0.45], 0.0, 340.0), 0.07);
        self.hole(&cleft);
        self.solid(
            &bow(pt(0.1, 0.25), [1.5, 0.36], 0.0, 340.0),
            Stuff::Water,
            Form::LIT,
            0.3,
        );
        let fall = bent(mouth, pt(0.1, 0.3), pt(0.2, 0.2));
        self.solid(&rod(&fall, [0.2, 0.36]), Stuff::Water, Form::LIT, 0.5);
        self.line(&fall[2..], FINE);
        self.solid(
            &lens(
                &bent(pt(-0.6, 0.35), pt(0.8, 0.35), pt(0.0, 0.1)),
                -0.15,
                0.3,
            ),
            Stuff::Plaster,
            Form::LIT,
            0.5,
        );
    }

    pub(in crate::topo::works) fn garden(&mut self) {
        for x in [-1.0, 0.0, 1.0] {
            let tall = self.dice.between(1.2, 2.4);
            self.line(&[pt(x, 0.4), pt(x, tall + 0.9)], PLAIN);
            let leaves = leafy(pt(x, 0.4 + 0.5 * tall), [0.5, 0.55 * tall], &mut self.dice);
            self.solid(&leaves, Stuff::Leaf, Form::Ball, 1.0);
            self.patch(
                &disc(pt(x - 0.1, 0.6 * tall), 0.15),
                Stuff::Red,
                Form::LIT,
                1.0,
            );
        }
        self.solid(
            &oblong(pt(0.0, 0.0), 1.6, 0.5),
            Stuff::Wood,
            Form::FRONT,
            1.3,
        );
    }
}
