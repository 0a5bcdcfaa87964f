//! Trees that root in the face. Each leans out and up to the light, and is grown 10 units high.

use super::mason::{FINE, Mason};
use super::outlines::{bent, rod};
use super::{Form, Stuff, Works};
use crate::cliff::{Point, along, pt};
use crate::dice::Stream;
use crate::order::Order;
use crate::topo::country::{Country, Species};
use crate::topo::frame::Frame;
use crate::topo::stroke::{leafy, lens};

const HEIGHT: f64 = 10.0;
/// A few trees hang on in sheltered cracks this far above the treeline. Higher ones are dead.
const SHELTER_M: f64 = 900.0;

/// A tree whose `foot` and `height` are in pixels.
pub fn grow(country: &Country, frame: &Frame, foot: Point, height: f64, mut dice: Stream) -> Works {
    let mut works = Works::default();
    let is_dead = (frame.foot.y - foot.y) / frame.scale > country.treeline_m + SHELTER_M;
    let species = if is_dead {
        Species::Snag
    } else {
        country.species(&mut dice)
    };
    let mut mason = Mason::new(&mut works, foot, height / HEIGHT, dice);
    mason.tended = true;
    let side = mason.dice.side();
    mason.within(pt(0.0, 0.0), 0.0, [side, 1.0], |mason| match species {
        Species::Fungus => mason.toadstool(pt(0.0, 0.0), 0.8 * HEIGHT, Stuff::Leaf),
        Species::Palm => mason.palm(),
        Species::Conifer => mason.pine(),
        Species::Snag => mason.broadleaf(false),
        Species::Poplar | Species::Broadleaf | Species::Windswept => mason.broadleaf(true),
    });
    works
}

impl Mason<'_> {
    /// It grips the ledge with its roots. Gives its line.
    fn trunk(&mut self, head: Point, half: f64) -> Vec<Point> {
        for way in [-1.0, 1.0] {
            let tip = pt(
                way * self.dice.between(0.8, 1.8),
                -self.dice.between(0.8, 2.4),
            );
            let root = bent(pt(0.0, 0.3), tip, pt(0.4 * way, 0.3));
            self.solid(
                &rod(&root, [0.6 * half, 0.05]),
                Stuff::Bark,
                Form::FRONT,
                0.6,
            );
        }
        let line = bent(pt(0.0, 0.0), head, pt(self.dice.between(0.3, 1.1), -0.3));
        self.solid(
            &rod(&line, [half, 0.35 * half]),
            Stuff::Bark,
            Form::Round,
            1.2,
        );
        line
    }

    fn broadleaf(&mut self, is_alive: bool) {
        let head = pt(self.dice.between(0.5, 2.4), 7.0);
        let trunk = self.trunk(head, 0.5);
        let mut tips = vec![head + pt(0.0, 1.0)];
        for n in 0..3 + self.dice.below(3) {
            let (fork, _) = along(&trunk, self.dice.between(0.35, 0.8));
            let out = [-1.0, 1.0][n % 2] * self.dice.between(1.4, 3.8);
            let tip = fork + pt(out, self.dice.between(0.8, 3.2));
            let bough = bent(fork, tip, pt(0.0, -0.5));
            self.solid(&rod(&bough, [0.24, 0.08]), Stuff::Bark, Form::DIM, 1.2);
            self.line(&[bough[5], bough[5] + pt(-0.2 * out, 1.4)], FINE);
            tips.push(tip + pt(0.0, 0.5));
        }
        tips.order_by(|a, b| a.y.total_cmp(&b.y));
        for (n, tip) in tips.into_iter().enumerate().filter(|_| is_alive) {
            let size = self.dice.between(1.5, 2.3);
            let leaves = leafy(tip, [size, 0.62 * size], &mut self.dice);
            self.solid(&leaves, Stuff::Leaf, Form::Ball, 1.8 + 0.4 * n as f64);
        }
    }

    fn pine(&mut self) {
        let head = pt(self.dice.between(0.4, 1.4), HEIGHT - 1.0);
        let trunk = self.trunk(head, 0.4);
        let tiers = 4 + self.dice.below(2);
        for tier in 0..tiers {
            let up = tier as f64 / (tiers - 1) as f64;
            let (at, _) = along(&trunk, 0.36 + 0.56 * up);
            let [left, right] =
                [-1.0, 1.0].map(|way| way * (2.9 - 1.9 * up) * self.dice.between(0.7, 1.15));
            let mut outline = vec![at + pt(0.0, 2.2), at + pt(0.45 * right, 0.7)];
            for n in 0..=8 {
                let x = right + (left - right) * f64::from(n) / 8.0;
                let droop = if n % 2 == 0 {
                    self.dice.between(0.3, 0.8)
                } else {
                    0.0
                };
                outline.push(at + pt(x, -droop));
            }
            outline.push(at + pt(0.45 * left, 0.7));
            self.solid(&outline, Stuff::Leaf, Form::Round, 1.6 + 0.45 * tier as f64);
        }
    }

    fn palm(&mut self) {
        let head = pt(self.dice.between(1.5, 3.5), 7.5);
        self.trunk(head, 0.36);
        for (n, degrees) in [-20.0, 200.0, 15.0, 165.0, 50.0, 130.0, 90.0]
            .into_iter()
            .enumerate()
        {
            let way = Point::heading(degrees + self.dice.about(10.0));
            let frond = bent(head, head + way * 3.8 - pt(0.0, 1.3), pt(0.0, 0.9));
            let outline = self.broken(&lens(&frond, -0.45, 0.45), 0.12);
            self.solid(
                &outline,
                Stuff::Leaf,
                self.facing(way),
                1.6 + 0.15 * n as f64,
            );
        }
    }
}
