//! What nobody built, or not much: lairs, passes, wrecks, trees and stones.

use super::Builder;
use crate::cliff::{Holder, Likeness, Point, along, pt};
use crate::topo::stroke::{lump, ripple};
use crate::topo::works::mason::{FINE, HEAVY, PLAIN};
use crate::topo::works::outlines::{bent, bow, corners, curve, rod, tapered};
use crate::topo::works::{Form, Stuff};

impl Builder<'_> {
    /// A knoll of the cliff's own rock, split into leaning slabs, whose top is at `top`.
    fn knoll(&mut self, [left, right]: [f64; 2], top: Point, proud: f64) {
        let ends = [left, right].map(|x| self.on_rim(x));
        let height = |x: f64| {
            let end = ends[usize::from(x > top.x)];
            let out = ((x - top.x) / (end.x - top.x)).clamp(0.0, 1.0);
            top.y + (end.y - top.y) * out * out.sqrt()
        };
        let mut slabs = Vec::new();
        let mut x = left;
        while x < right - 0.5 {
            let next = (x + self.roll(2.2, 5.0)).min(right);
            slabs.push([x, next]);
            x = next;
        }
        for [from, to] in slabs {
            let middle = (from + to) / 2.0;
            let half = (to - from) / 2.0;
            let lean = 0.1 * (top.x - middle);
            let crest = height(middle) + self.roll(-1.2, 0.8);
            let foot = self.levels(middle, half + 0.5)[0].min(crest - 1.0) - self.roll(1.0, 3.5);
            let outline = [
                pt(from - 0.3, foot),
                pt(from - 0.3 + lean, height(from).min(crest) - 0.5),
                pt(middle + lean + self.roll(-0.6, 0.6) * half, crest),
                pt(to + 0.3 + lean, height(to).min(crest) - 0.5),
                pt(to + 0.3, foot),
            ];
            let outline = self.mason.broken(&outline, 0.28);
            let shade = 0.2
                + 0.3 * (middle - top.x) / (right - top.x).max(top.x - left)
                + self.roll(-0.12, 0.2);
            let proud = proud + self.roll(-0.5, 0.5);
            self.mason
                .rooted(&outline, Stuff::Rock, Form::Flat(shade), proud);
            let y = foot + (crest - foot) * self.roll(0.4, 0.8);
            let dip = self.roll(-1.5, 1.5);
            self.mason
                .crack(pt(to + lean, y), pt(from + lean, y + dip), PLAIN);
        }
    }

    /// A great mouth in a knoll, and what its tenant has left outside.
    pub(super) fn lair(&mut self) {
        let most = self.roll(17.0, 23.0);
        let [left, right] = self.spread(most, 17.0);
        let half = self.roll(5.2, 6.8).min(0.3 * (right - left)).max(3.0);
        let x = self.seat(half + 2.0);
        let tall = self.roll(9.0, 11.0).min(2.0 * half);
        let top = pt(x + self.roll(-3.0, 3.0), tall + self.roll(6.0, 8.5));
        self.knoll(
            [left.min(x - half - 3.5), right.max(x + half + 3.5)],
            top,
            0.3,
        );

        // An arch, a leaning cleft, a low slot, or a gap under a fallen slab.
        const MOUTHS: [&[f64]; 4] = [
            &[
                -1.0, 0.0, -1.02, 0.4, -0.7, 0.8, -0.1, 1.0, 0.55, 0.88, 0.95, 0.45, 1.05, 0.0,
            ],
            &[
                -0.9, 0.0, -0.75, 0.4, -0.2, 0.8, 0.4, 1.2, 0.55, 0.7, 0.85, 0.35, 0.8, 0.0,
            ],
            &[
                -1.35, 0.0, -1.2, 0.35, -0.5, 0.62, 0.3, 0.55, 0.9, 0.66, 1.3, 0.3, 1.35, 0.0,
            ],
            &[
                -1.0, 0.0, -0.85, 0.5, -0.75, 1.05, 0.1, 0.8, 0.9, 0.5, 1.3, 0.0,
            ],
        ];
        let form = corners(MOUTHS[self.mason.dice.below(MOUTHS.len())]);
        let fangs = *self.mason.dice.pick(&[0, 0, 2, 4]);
        let mouth: Vec<_> = form
            .iter()
            .map(|at| pt(x + at.x * half, at.y * tall))
            .collect();
        let mouth = self.mason.broken(&mouth, 0.4);
        let middle = pt(x, 0.0);
        let rim: Vec<_> = mouth.iter().map(|at| middle.toward(*at, 1.22)).collect();
        self.mason.solid(&rim, Stuff::Rock, Form::Cup, -0.6);
        self.mason.hole(&mouth);
        for n in 0..fangs {
            let (root, _) = along(&mouth, 0.26 + 0.15 * f64::from(n) + self.roll(-0.05, 0.05));
            let long = self.roll(1.2, 3.2);
            let fang = [
                root + pt(-0.6, 0.5),
                root + pt(0.1, -long),
                root + pt(0.6, 0.5),
            ];
            self.mason.rooted(&fang, Stuff::Rock, Form::Round, 0.8);
        }
        for share in [0.2, 0.5, 0.75] {
            let (from, _) = along(&rim, share);
            self.mason
                .crack(from, middle.toward(from, 1.4), 1.4 * HEAVY);
        }
        match self.sight.holder {
            Holder::Monster | Holder::Beasts | Holder::Undead => {
                let eyes = pt(x + self.roll(-0.3, 0.3) * half, 0.36 * tall);
                for way in [-1.0, 1.0] {
                    self.mason.lamp(
                        &[
                            pt(0.5 * way, 0.0),
                            pt(1.5 * way, 0.55),
                            pt(1.15 * way, -0.2),
                        ]
                        .map(|at| eyes + at),
                    );
                }
            }
            Holder::Nobody => {}
            _ => {
                self.mason
                    .lamp(&tapered(pt(x + 0.3 * half, 0.5), [0.8, 0.05], 1.9));
                self.mason.smoke(pt(x + 0.2 * half, tall));
                self.stockade([x - half - 1.0, x - 1.5]);
                self.flag(top - pt(0.0, 1.4));
            }
        }
        self.mason.shelf(middle, half + 1.5, 1.8);
        let side = self.mason.dice.side();
        self.mason.within(
            pt(x + side * 0.75 * half, 1.2),
            0.0,
            [0.11 * side, 0.11],
            |mason| mason.part("skull", Stuff::Bone),
        );
        for rib in 0..4 {
            let foot = pt(x - side * (0.3 * half + 0.9 * f64::from(rib)), 0.1);
            let tip = foot + pt(side * 0.9, self.roll(1.8, 3.2));
            self.mason.solid(
                &rod(&bent(foot, tip, pt(-side * 0.6, 0.0)), [0.22, 0.08]),
                Stuff::Bone,
                Form::LIT,
                2.0,
            );
        }
    }

    fn stockade(&mut self, [left, right]: [f64; 2]) {
        for n in 0..((right - left) / 0.65) as usize {
            let x = left + 0.65 * n as f64;
            let tall = self.roll(2.6, 3.6);
            let stake = corners(&[
                x - 0.3,
                0.0,
                x - 0.3,
                tall - 0.6,
                x,
                tall,
                x + 0.3,
                tall - 0.6,
                x + 0.3,
                0.0,
            ]);
            self.mason.solid(&stake, Stuff::Wood, Form::FRONT, 1.4);
        }
    }

    /// A way between two horns, marked by cairns, and often by a gateway.
    pub(super) fn pass(&mut self) {
        let [left, right] = self.spread(28.0, 20.0);
        self.mason.behind = true;
        for end in [left, right].into_iter().filter(|end| end.abs() > 7.0) {
            let near = 3.0 * end.signum();
            let x = near + (end - near) * self.roll(0.3, 0.45);
            let top = pt(x, self.roll(11.0, 16.0).min(1.1 * end.abs()));
            self.knoll([near.min(end), near.max(end)], top, 0.0);
        }
        self.mason.behind = false;
        match self.sight.drawn_as.goal.first() {
            Some(Likeness::Gibbets) => return self.gibbets([left, right]),
            Some(Likeness::Stones) => {
                for x in [-3.2, 3.2] {
                    self.menhir(x, 8.0);
                }
                return;
            }
            _ => {}
        }
        let side = if self.ground(-3.5) > self.ground(3.5) {
            -1.0
        } else {
            1.0
        };
        let cairn = self.on_rim(3.6 * side);
        let pole = cairn + pt(self.roll(-0.4, 0.4), 10.0);
        self.mason.beam([cairn, pole], 0.12, Stuff::Wood, 1.0);
        if self.sight.drawn_as.goal.contains(&Likeness::Gateway) || self.chance(0.4) {
            self.gateway();
            let vane = corners(&[0.0, -0.3, -2.0, -0.3, -2.6, -0.75, -2.0, -1.2, 0.0, -1.2]);
            self.mason.within(pole, 0.0, [side, 1.0], |mason| {
                mason.solid(&vane, Stuff::Wood, Form::LIT, 1.0)
            });
        } else {
            for x in [-8.0 * side, 7.0 * side + cairn.x] {
                self.bunting(pole, self.on_rim(x.clamp(left, right)));
            }
        }
        for course in 0..4 {
            for n in 0..4 - course {
                let across = f64::from(n) - f64::from(3 - course) / 2.0;
                let at = cairn + pt(0.95 * across, 0.8 * f64::from(course) - 0.4);
                let stone = lump(at, [0.68, 0.52], 6, 0.15, &mut self.mason.dice);
                self.mason.solid(&stone, Stuff::Masonry, Form::Ball, 1.4);
            }
        }
    }

    /// Two posts and a lintel.
    fn gateway(&mut self) {
        let stuff = *self
            .mason
            .dice
            .pick(&[Stuff::Masonry, Stuff::Wood, Stuff::Red]);
        let thick = if stuff == Stuff::Masonry { 0.55 } else { 0.25 };
        let tall = self.roll(5.5, 7.0);
        let middle = self.seat(3.5);
        let tall = tall + self.ground(middle);
        for x in [middle - 1.7, middle + 1.7] {
            let foot = self.levels(x, thick)[0].clamp(tall - 12.0, tall - 3.0) - 0.5;
            self.mason.solid(
                &tapered(pt(x, foot), [1.2 * thick, thick], tall - foot),
                stuff,
                Form::Round,
                1.0,
            );
        }
        let lintel = bent(
            pt(middle - 2.9, tall + 0.4),
            pt(middle + 2.9, tall + 0.4),
            pt(0.0, -0.25),
        );
        self.mason
            .solid(&rod(&lintel, [thick; 2]), stuff, Form::Belly, 1.4);
    }

    /// A craft of the sea or the air, aground on the rim.
    pub(super) fn wreck(&mut self) {
        let x = self.seat(9.0);
        let side = self.mason.dice.side();
        let slope = (self.ground(x + 8.0) - self.ground(x - 8.0)).clamp(-3.0, 3.0);
        let tilt = 2.0 * slope + self.roll(3.0, 7.0) * side;
        let room = self
            .origin
            .x
            .min(f64::from(self.sight.environs.width_m) - self.origin.x)
            / self.ambition;
        let size = ((room - x.abs() + 6.0) / 62.0).clamp(0.2, 0.36);
        let usual = if self.sight.environs.theme == "expedition" {
            Likeness::Airship
        } else {
            Likeness::Ship
        };
        let stretch = [size * side, size];
        match self.sight.drawn_as.goal.first().unwrap_or(&usual) {
            Likeness::Airship => self
                .mason
                .within(pt(x, 2.0 * size), tilt, stretch, |mason| mason.airship()),
            Likeness::Aeroplane => self.mason.within(pt(x, 0.0), 0.0, [0.26; 2], |mason| {
                mason.aeroplane(pt(0.0, 28.0))
            }),
            _ => self
                .mason
                .within(pt(x, 17.0 * size), tilt, stretch, |mason| mason.ship()),
        }
        self.rubble([x - 30.0 * size, x + 30.0 * size], 8, 4.0);
    }

    /// One standing stone, about this tall. Gives its head.
    fn menhir(&mut self, x: f64, tall: f64) -> Point {
        let half = self.roll(1.0, 1.5);
        let [low, high] = self.levels(x, half);
        let head = pt(
            x + self.roll(-0.6, 0.6),
            high + tall * self.roll(0.75, 1.25),
        );
        let stone = self
            .mason
            .broken(&rod(&[pt(x, low - 0.8), head], [half, 0.7 * half]), 0.16);
        self.mason.solid(&stone, Stuff::Masonry, Form::Round, 1.0);
        self.mason.crack(head, head - pt(0.2, 3.0), PLAIN);
        head
    }

    pub(super) fn standing_stones(&mut self) {
        let [left, right] = self.spread(12.0, 7.0);
        let count = ((right - left) / 3.0).max(3.0) as usize;
        let places = (0..count).map(|n| left + (right - left) * (n as f64 + 0.5) / count as f64);
        let heads: Vec<_> = places.map(|x| self.menhir(x, 6.0)).collect();
        let fall = |pair: &&[Point]| (pair[0].y - pair[1].y).abs();
        if let Some(pair) = heads.windows(2).min_by(|a, b| fall(a).total_cmp(&fall(b))) {
            let ends = [-0.4, 1.4].map(|share| pair[0].toward(pair[1], share) + pt(0.0, 0.5));
            let table = self.mason.broken(&rod(&ends, [0.7, 0.6]), 0.15);
            self.mason.solid(&table, Stuff::Masonry, Form::Belly, 1.5);
        }
    }

    pub(super) fn great_tree(&mut self) {
        let fork = pt(self.roll(-1.5, 1.5), self.roll(5.5, 7.5));
        let mut tips = Vec::new();
        for n in 0..6 {
            let way = Point::heading(15.0 + 30.0 * f64::from(n) + self.roll(-9.0, 9.0));
            let tip = fork + pt(way.x * 9.5, way.y * 8.5) * self.roll(0.8, 1.05);
            let bough = bent(fork - pt(0.0, 1.0), tip, way.left() * self.roll(-1.2, 1.2));
            self.mason
                .solid(&rod(&bough, [0.75, 0.2]), Stuff::Wood, Form::DIM, 0.5);
            tips.extend([tip, fork.toward(tip, 0.7) + pt(self.roll(-2.0, 2.0), 2.0)]);
        }
        for n in 0..5 {
            let x = 2.2 * (f64::from(n) - 2.0);
            let tip = pt(x, self.ground(x).min(0.0) - self.roll(3.0, 9.0));
            let root = bent(
                pt(0.3 * x, 1.0),
                tip,
                pt(0.25 * x + self.roll(-0.7, 0.7), 0.0),
            );
            self.mason
                .solid(&rod(&root, [0.7, 0.08]), Stuff::Wood, Form::Round, 0.9);
        }
        let trunk = bent(pt(0.0, 0.0), fork, pt(self.roll(-0.8, 0.8), 0.0));
        self.mason
            .patch(&rod(&trunk, [1.9, 1.2]), Stuff::Wood, Form::Round, 1.0);
        for (out, width) in [(-1.0, HEAVY), (-0.3, FINE), (0.4, FINE), (1.0, HEAVY)] {
            self.mason
                .line(&rod(&trunk, [1.9 * out, 1.2 * out])[..trunk.len()], width);
        }
        tips.sort_by(|a, b| b.y.total_cmp(&a.y));
        for (n, tip) in tips.into_iter().enumerate() {
            let size = self.roll(2.4, 3.4);
            let leaves = curve(44, |turn| {
                let way = Point::heading(360.0 * turn);
                let scallop =
                    0.16 * Point::heading(1980.0 * turn).y.abs() + 0.12 * ripple(6.0 * turn, tip.x);
                tip + pt(1.15 * way.x, 0.75 * way.y) * (size * (0.9 + scallop))
            });
            self.mason
                .solid(&leaves, Stuff::Leaf, Form::Ball, 1.2 + 0.12 * n as f64);
            self.mason.line(&bow(tip, [0.7, 0.5], 190.0, 340.0), FINE);
        }
    }
}
