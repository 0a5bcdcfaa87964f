//! What nobody built, or not much: knolls, trees and stones.

use super::Builder;
use crate::cliff::{Point, pt};
use crate::order::Order;
use crate::topo::stroke::leafy;
use crate::topo::works::mason::{FINE, HEAVY, PLAIN};
use crate::topo::works::outlines::{bent, rod};
use crate::topo::works::{Form, Stuff};

impl Builder<'_> {
    /// A knoll of the cliff's own rock, split into leaning slabs, whose top is at `top`.
    pub(super) fn knoll(&mut self, [left, right]: [f64; 2], top: Point, proud: f64) {
        let ends = [left, right].map(|x| self.on_rim(x));
        let height = |x: f64| {
            let end = ends[usize::from(x > top.x)];
            let out = ((x - top.x) / (end.x - top.x)).clamp(0.0, 1.0);
            top.y + (end.y - top.y) * out * out * (0.5 + 0.5 * out)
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
            let crest = height(middle) + self.roll(-2.2, 0.8);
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

    /// One standing stone, about this tall. Gives its head.
    pub(super) fn menhir(&mut self, x: f64, tall: f64) -> Point {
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
        tips.order_by(|a, b| b.y.total_cmp(&a.y));
        for (n, tip) in tips.into_iter().enumerate() {
            let size = self.roll(2.4, 3.4);
            let leaves = leafy(tip, [1.2 * size, 0.8 * size], &mut self.mason.dice);
            self.mason
                .solid(&leaves, Stuff::Leaf, Form::Ball, 1.2 + 0.12 * n as f64);
        }
    }
}
