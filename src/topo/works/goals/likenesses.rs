//! Goals that a table asks for by their look, and that are unlike the rest of their kind.

use super::Builder;
use crate::cliff::{Point, pt};
use crate::topo::works::mason::{HEAVY, PLAIN};
use crate::topo::works::outlines::{bent, bow, corners, disc, oblong, rod, tapered};
use crate::topo::works::{Form, Stuff};

impl Builder<'_> {
    /// Whole trees and roof beams, woven round a clutch of eggs.
    pub(super) fn nest(&mut self) {
        let half = self.roll(9.0, 11.5);
        let x = self.seat(0.6 * half);
        let deep = self.roll(6.0, 7.5);
        let brim = pt(x, deep - 1.5);
        for n in 0..2 + self.mason.dice.below(2) {
            let at = brim + pt(3.6 * (n as f64 - 0.8) + self.roll(-0.5, 0.5), 1.0);
            let tilt = self.roll(-20.0, 20.0);
            let egg = bow(pt(0.0, 0.0), [2.0, 2.9], 0.0, 340.0);
            self.mason.within(at, tilt, [1.0; 2], |mason| {
                mason.solid(&egg, Stuff::Bone, Form::Ball, 0.5)
            });
        }
        let foot = self.footings(x, 0.6 * half, -1.0);
        let bowl = [&[brim - pt(half, 0.0), brim + pt(half, 0.0)], &foot[..]].concat();
        self.mason.solid(&bowl, Stuff::Wood, Form::DARK, 1.2);
        for n in 0..70 {
            let down = 1.0 - f64::from(n) / 70.0;
            let out = self.roll(-1.0, 1.0);
            let at = brim
                + pt(
                    out * half * (0.9 - 0.45 * down),
                    0.8 * out * out - deep * down,
                );
            let way = Point::heading(28.0 * out + self.roll(-22.0, 22.0)) * self.roll(2.0, 4.6);
            let stuff =
                *self
                    .mason
                    .dice
                    .pick(&[Stuff::Wood, Stuff::Wood, Stuff::Thatch, Stuff::Bone]);
            let bough = rod(&bent(at - way, at + way, pt(0.0, -0.4)), [0.3, 0.14]);
            self.mason
                .solid(&bough, stuff, Form::FRONT, 1.6 + 0.6 * (1.0 - down));
        }
    }

    /// A slab among pillars, open to the sky.
    pub(super) fn altar(&mut self) {
        let (floor, half) = self.terrace();
        let pillars = 3 + self.mason.dice.below(6);
        let is_rough = self.mason.dice.chance(0.5);
        let has_lintels = self.mason.dice.chance(0.5);
        let tallest = self.roll(6.0, 13.0);
        let girth = if is_rough { 0.75 } else { 0.4 } * 2.0 * half / pillars as f64 / 1.5;
        let mut last_head: Option<Point> = None;
        for n in 0..pillars {
            let out = 1.85 * (n as f64 / (pillars - 1) as f64 - 0.5);
            let foot = floor + pt(out * half, 0.0);
            let is_snapped = self.mason.dice.chance(0.2);
            let tall = match (is_snapped, has_lintels) {
                (true, _) => tallest * self.roll(0.25, 0.6),
                (false, true) => tallest,
                (false, false) => tallest * (self.roll(0.85, 1.1) - 0.3 * out * out),
            };
            let head = foot + pt(0.0, tall);
            let shaft = tapered(foot, [girth, 0.72 * girth], tall);
            if is_rough {
                let stone = self.mason.broken(&shaft, 0.25);
                self.mason.solid(&stone, Stuff::Masonry, Form::FRONT, 1.0);
            } else {
                self.mason.solid(&shaft, Stuff::Masonry, Form::Round, 1.0);
            }
            if !is_rough && !is_snapped {
                let capital = tapered(head, [0.8 * girth, 1.35 * girth], 0.7);
                self.mason.solid(&capital, Stuff::Masonry, Form::Round, 1.2);
            }
            let whole = (!is_snapped).then_some(head);
            if let Some((from, to)) = last_head.zip(whole).filter(|_| has_lintels) {
                let lintel = oblong(from.toward(to, 0.5), 0.62 * (to.x - from.x), 1.4);
                let lintel = self.mason.broken(&lintel, 0.1);
                self.mason.solid(&lintel, Stuff::Masonry, Form::FRONT, 1.4);
            }
            last_head = whole;
        }
        self.mason.solid(
            &tapered(floor, [2.0, 1.7], 1.7),
            Stuff::Slate,
            Form::DARK,
            2.0,
        );
        self.mason.solid(
            &oblong(floor + pt(0.0, 1.7), 2.7, 0.7),
            Stuff::Slate,
            Form::FRONT,
            2.3,
        );
        if self.is_lived_in() {
            self.mason.smoke(floor + pt(0.0, 2.4));
        }
    }

    /// A great timber engine on wheels, which leans where it stopped.
    pub(super) fn engine(&mut self) {
        let x = self.seat(7.0);
        let side = self.mason.dice.side();
        let lean = self.roll(7.0, 16.0) * side;
        let storeys = 2 + self.mason.dice.below(2 + usize::from(self.ambition > 0.9));
        let has_ram = storeys == 3;
        let plating = *self
            .mason
            .dice
            .pick(&[Stuff::Wood, Stuff::Rust, Stuff::Iron]);
        self.mason.within(pt(x, 0.8), lean, [side, 1.0], |mason| {
            const STOREY: f64 = 4.4;
            let half = |storey: usize| 6.0 - 0.75 * storey as f64;
            let head = pt(0.0, STOREY * storeys as f64);
            if has_ram {
                mason.beam([pt(-3.0, 6.5), pt(13.0, 7.5)], 0.55, Stuff::Wood, 0.8);
                mason.solid(
                    &corners(&[12.0, 6.3, 12.0, 8.6, 15.0, 7.7]),
                    Stuff::Iron,
                    Form::Belly,
                    1.0,
                );
            } else if storeys == 2 {
                // A throwing arm, with its counterweight.
                let arm = Point::heading(mason.dice.between(35.0, 60.0));
                let tip = head + arm * 13.0;
                mason.beam([head - arm * 5.0, tip], 0.42, Stuff::Wood, 1.8);
                mason.block(
                    head - arm * 5.0 - pt(0.0, 3.6),
                    [2.0, 3.2],
                    Stuff::Iron,
                    1.9,
                );
                mason.cord(tip, tip + pt(1.0, -7.0));
            } else {
                // A drawbridge, half let down.
                let hinge = head + pt(half(storeys), -STOREY);
                let tip = hinge + Point::heading(mason.dice.between(5.0, 40.0)) * 8.0;
                mason.beam([hinge, tip], 0.45, Stuff::Wood, 1.6);
                mason.cord(head + pt(half(storeys), 0.0), tip);
            }
            for storey in 0..storeys {
                let foot = pt(0.0, STOREY * storey as f64);
                let frame = tapered(foot, [half(storey), half(storey + 1)], STOREY);
                if storey + 1 < storeys && (storey == 0 || mason.dice.chance(0.6)) {
                    mason.solid(&frame, plating, Form::Round, 1.2);
                    mason.planks([[frame[0], frame[1]], [frame[3], frame[2]]], 8);
                    let hatch = foot + pt(mason.dice.about(2.0), 1.6);
                    mason.blot(&oblong(hatch, 0.7, 1.5));
                } else {
                    mason.beam([frame[0], frame[2]], 0.2, Stuff::Wood, 1.0);
                    mason.beam(
                        [frame[3], frame[1].toward(frame[3], 0.3)],
                        0.2,
                        Stuff::Wood,
                        1.0,
                    );
                }
                for [from, to] in [[0, 1], [3, 2], [1, 2]] {
                    mason.beam(
                        [frame[from], frame[from].toward(frame[to], 1.1)],
                        0.3,
                        Stuff::Wood,
                        1.5,
                    );
                }
            }
            for (hub, radius) in [(pt(-5.0, 2.6), 4.6), (pt(5.0, 1.0), 2.8)] {
                for spoke in 0..4 {
                    let way = Point::heading(45.0 * f64::from(spoke) + 10.0) * radius;
                    mason.beam([hub - way, hub + way], 0.2, Stuff::Wood, 2.0);
                }
                mason.solid(
                    &rod(&bow(hub, [radius; 2], 20.0, 350.0), [0.4; 2]),
                    Stuff::Wood,
                    Form::Ball,
                    2.2,
                );
                mason.solid(&disc(hub, 0.7), Stuff::Iron, Form::Ball, 2.4);
            }
        });
        self.rubble([x - 9.0, x + 9.0], 9, 3.0);
    }

    /// Posts along the rim, each with a cage.
    pub(super) fn gibbets(&mut self, [left, right]: [f64; 2]) {
        for x in [-9.0, -3.5, 3.5, 9.0]
            .into_iter()
            .filter(|x| (left..=right).contains(x))
        {
            let foot = self.on_rim(x) - pt(0.0, 0.6);
            let head = foot + pt(self.roll(-0.5, 0.5), self.roll(7.0, 8.5));
            let hook = head - pt(2.3 * x.signum(), 0.2);
            self.mason.beam([foot, head], 0.22, Stuff::Wood, 1.0);
            self.mason.beam([head, hook], 0.2, Stuff::Wood, 1.0);
            self.mason
                .line(&[head.toward(hook, 0.5), head - pt(0.0, 1.4)], HEAVY);
            self.mason.line(&[hook, hook - pt(0.0, 1.2)], PLAIN);
            self.mason
                .hole(&tapered(hook - pt(0.0, 3.5), [0.3, 0.55], 2.3));
        }
    }
}
