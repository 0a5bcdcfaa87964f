//! Props that somebody made.

use crate::cliff::{Point, pt};
use crate::topo::works::mason::{FINE, HEAVY, Mason, PLAIN};
use crate::topo::works::outlines::{Arch, bent, bow, curve, oblong, rod, tapered};
use crate::topo::works::{Form, Stuff};

const FOOT: Point = pt(0.0, 0.0);

impl Mason<'_> {
    /// A roof of two slopes, whose eaves are `half` to each side of `at`.
    pub(in crate::topo::works) fn gabled(&mut self, at: Point, half: f64, rise: f64, stuff: Stuff) {
        let ridge = self.dice.between(0.0, 0.55) * half;
        let roof = tapered(at, [half, ridge], rise);
        self.solid(&roof, stuff, Form::Round, 1.9);
        self.planks(
            [[roof[0], roof[1]], [roof[3], roof[2]]],
            (4.0 * half).min(9.0) as u8,
        );
    }

    pub(super) fn wayside_shrine(&mut self) {
        let half = self.dice.between(0.65, 0.9);
        let tall = self.dice.between(1.7, 2.3);
        self.block(FOOT, [half + 0.25, 0.5], Stuff::Masonry, 1.4);
        self.block(pt(0.0, 0.5), [half, tall], Stuff::Plaster, 1.2);
        let arch = *self.dice.pick(&Arch::ALL);
        self.hole(&arch.over(pt(0.0, 0.8), 0.4, tall - 0.7));
        self.flame(pt(0.0, 0.9), 0.7);
        let roofs = *self
            .dice
            .pick(&[Stuff::Red, Stuff::Slate, Stuff::Verdigris]);
        self.gabled(pt(0.0, tall + 0.45), half + 0.55, 1.1, roofs);
    }

    pub(super) fn broken_wall(&mut self) {
        let mut outline = vec![pt(-1.6, 0.0)];
        let mut tall = self.dice.between(2.7, 3.4);
        for step in 0..6 {
            let x = -1.6 + 0.53 * f64::from(step);
            outline.extend([pt(x, tall), pt(x + 0.53, tall)]);
            tall = (tall - self.dice.between(-0.3, 1.0)).max(0.5);
        }
        outline.push(pt(1.58, 0.0));
        self.solid(&outline, Stuff::Masonry, Form::Round, 1.2);
        for course in [0.5, 1.0, 1.5, 2.0] {
            let x = self.dice.between(-1.6, -1.0);
            self.line(&[pt(x, course), pt(x + 1.4, course)], FINE);
        }
        let arch = *self.dice.pick(&Arch::ALL);
        self.hole(&arch.over(pt(-0.8, 0.0), 0.38, 1.6));
        self.pile(pt(1.3, 0.0), 0.5, 2, &[Stuff::Masonry]);
    }

    pub(super) fn flagstaff(&mut self) {
        let head = self.post(pt(-0.4, 0.0), 4.2, 0.07);
        let cloth = *self.dice.pick(&[Stuff::Red, Stuff::Gold, Stuff::Plaster]);
        self.pennon(head, [2.2, 1.3], cloth);
        self.pile(pt(-0.4, 0.0), 0.5, 2, &[Stuff::Masonry]);
    }

    pub(in crate::topo::works) fn hut(&mut self) {
        let half = self.dice.between(1.2, 1.5);
        let tall = self.dice.between(1.7, 2.1);
        let walls = *self
            .dice
            .pick(&[Stuff::Wood, Stuff::Masonry, Stuff::Plaster]);
        self.block(pt(0.6, tall), [0.22, 1.7], Stuff::Masonry, 1.0);
        self.block(FOOT, [half, tall], walls, 1.3);
        self.hole(&oblong(pt(-0.5, 0.0), 0.3, 1.35));
        self.lamp(&oblong(pt(0.35, 0.75), 0.24, 0.55));
        let roofs = *self
            .dice
            .pick(&[Stuff::Thatch, Stuff::Thatch, Stuff::Slate]);
        self.gabled(pt(0.0, tall - 0.1), half + 0.4, 1.3, roofs);
    }

    pub(in crate::topo::works) fn tent(&mut self) {
        let cloth = *self.dice.pick(&[Stuff::Canvas, Stuff::Plaster]);
        let peak = pt(-0.5, self.dice.between(2.0, 2.6));
        let far = peak + pt(self.dice.between(1.1, 1.6), -0.15);
        let ridge = bent(peak, far, pt(0.0, -0.15));
        let side = [&ridge[..], &[pt(far.x + 0.9, 0.0), pt(0.6, 0.0)]].concat();
        self.solid(&side, cloth, Form::DIM, 1.2);
        self.solid(&[pt(-1.6, 0.0), peak, pt(0.6, 0.0)], cloth, Form::LIT, 1.4);
        self.hole(&[pt(-0.95, 0.0), peak - pt(0.0, 0.7), pt(-0.1, 0.0)]);
        self.line(&[pt(-2.1, 0.0), peak, peak + pt(0.0, 0.4)], FINE);
    }

    pub(super) fn hung_bell(&mut self) {
        let heads = [-1.1, 1.1].map(|x| self.post(pt(x, 0.0), 3.4, 0.13));
        let metal = *self.dice.pick(&[Stuff::Gold, Stuff::Verdigris]);
        self.at(pt(0.0, 2.35), 0.034, |mason| mason.part("bell", metal));
        self.beam(
            [heads[0] - pt(0.3, 0.0), heads[1] + pt(0.3, 0.0)],
            0.17,
            Stuff::Wood,
            1.5,
        );
        self.line(&bent(pt(0.0, 1.5), pt(0.2, 0.2), pt(0.15, 0.0)), FINE);
    }

    pub(in crate::topo::works) fn statue(&mut self) {
        self.at(pt(0.0, 2.15), 0.037, |mason| mason.giant(Stuff::Plaster));
        self.block(FOOT, [0.85, 0.65], Stuff::Masonry, 1.3);
    }

    pub(super) fn door(&mut self) {
        let arch = *self.dice.pick(&Arch::ALL);
        let tall = self.dice.between(2.5, 3.0);
        let frame = arch.over(FOOT, 1.15, tall + 0.45);
        let opening = arch.over(FOOT, 0.78, tall);
        self.solid(&frame, Stuff::Masonry, Form::LIT, 0.6);
        for (inner, outer) in opening.iter().zip(&frame).step_by(2) {
            self.line(&[*inner, *outer], FINE);
        }
        let leaf = *self.dice.pick(&[Stuff::Wood, Stuff::Wood, Stuff::Iron]);
        self.solid(&opening, leaf, Form::FRONT, 0.2);
        self.planks([-0.7, 0.7].map(|x| [pt(x, 0.0), pt(x, tall - 0.4)]), 4);
        for hinge in [0.6, tall - 1.0] {
            self.line(&[pt(-0.7, hinge), pt(0.2, hinge)], HEAVY);
        }
    }

    pub(super) fn hung_chain(&mut self) {
        let links = bent(pt(-0.2, 3.8), pt(1.0, 0.2), pt(-0.5, -0.3));
        for (n, at) in links.into_iter().enumerate() {
            let half = if n % 2 == 0 { 0.24 } else { 0.09 };
            self.solid(
                &bow(at, [half, 0.34], 0.0, 340.0),
                Stuff::Rust,
                Form::Round,
                0.7,
            );
            self.blot(&bow(at, [0.35 * half, 0.17], 0.0, 340.0));
        }
    }

    pub(super) fn coil(&mut self) {
        let head = self.post(pt(-1.1, 0.0), 2.3, 0.13);
        let tail = bent(head - pt(0.0, 0.4), pt(0.3, 0.8), pt(0.4, 0.2));
        self.solid(&rod(&tail, [0.08; 2]), Stuff::Thatch, Form::LIT, 1.1);
        for turn in 0..3 + self.dice.below(2) {
            let at = pt(0.4 + self.dice.about(0.1), 0.25 + 0.24 * turn as f64);
            self.solid(
                &bow(at, [1.0, 0.3], 0.0, 340.0),
                Stuff::Thatch,
                Form::Round,
                1.2,
            );
        }
    }

    pub(super) fn gibbet(&mut self) {
        let head = self.post(pt(-1.3, 0.0), 4.0, 0.14);
        let hook = head + pt(1.7, -0.1);
        self.beam([head, hook + pt(0.3, 0.0)], 0.12, Stuff::Wood, 1.1);
        self.line(&[head - pt(0.0, 0.8), head + pt(0.7, 0.0)], HEAVY);
        self.line(&[hook, hook - pt(0.0, 0.6)], PLAIN);
        self.cage(hook - pt(0.0, 0.6), 2.4);
    }

    pub(in crate::topo::works) fn lantern(&mut self) {
        let head = self.post(pt(-0.7, 0.0), 3.9, 0.09);
        let hook = head + pt(1.0, -0.2);
        self.line(&bent(head, hook, pt(0.0, 0.25)), HEAVY);
        self.lamp(&tapered(hook - pt(0.0, 1.5), [0.3, 0.42], 0.95));
        self.solid(
            &tapered(hook - pt(0.0, 0.55), [0.6, 0.06], 0.55),
            Stuff::Iron,
            Form::Round,
            1.2,
        );
    }

    pub(super) fn campfire(&mut self) {
        self.flame(pt(0.0, 0.45), 2.1);
        for way in [-1.0, 1.0] {
            self.beam(
                [pt(way * 1.1, 0.05), pt(-way * 0.7, 0.3)],
                0.12,
                Stuff::Wood,
                1.0,
            );
        }
        self.smoke(pt(0.1, 2.2));
    }

    pub(in crate::topo::works) fn grave(&mut self) {
        let lean = self.dice.about(14.0);
        let is_cross = self.dice.chance(0.55);
        self.within(pt(-0.6, 0.2), lean, [1.0; 2], |mason| {
            if is_cross {
                mason.beam([FOOT, pt(0.0, 2.9)], 0.16, Stuff::Wood, 1.0);
                mason.beam([pt(-0.8, 2.1), pt(0.8, 2.1)], 0.16, Stuff::Wood, 1.2);
            } else {
                mason.solid(
                    &Arch::Round.over(FOOT, 0.6, 2.2),
                    Stuff::Slate,
                    Form::FRONT,
                    1.0,
                );
                mason.planks([0.7, 1.9].map(|y| [pt(-0.35, y), pt(0.35, y)]), 4);
            }
        });
        for x in [-0.7, 0.6] {
            self.pile(pt(x, 0.0), 0.55, 2, &[Stuff::Masonry]);
        }
    }

    pub(super) fn tablet(&mut self) {
        let panel = self.broken(&oblong(pt(0.0, 0.5), 1.3, 2.8), 0.1);
        self.solid(&panel, Stuff::Masonry, Form::LIT, 0.3);
        let turn = self.dice.between(0.0, 360.0);
        let coil = curve(18, |out| {
            pt(-0.4, 2.4) + Point::heading(turn + 720.0 * out) * (0.6 * out)
        });
        self.line(&coil, PLAIN);
        for x in [-0.8, -0.3, 0.2, 0.7] {
            let cut = pt(self.dice.about(0.3), self.dice.between(0.2, 0.5));
            self.line(&[pt(x, 0.8), pt(x, 1.5), pt(x, 0.8) + cut], PLAIN);
        }
    }

    pub(in crate::topo::works) fn winch(&mut self) {
        let hub = pt(-0.3, 1.9);
        let jib = pt(1.6, self.dice.between(3.3, 3.9));
        for end in [pt(-1.2, 0.0), pt(0.5, 0.0), jib] {
            self.beam([end, hub], 0.12, Stuff::Wood, 1.0);
        }
        self.wheel(hub, 0.9, Stuff::Wood, 1.3);
        self.line(&[hub + pt(0.0, 0.9), jib, pt(jib.x, 1.2)], FINE);
        self.solid(
            &tapered(pt(jib.x, 0.55), [0.26, 0.38], 0.65),
            Stuff::Iron,
            Form::Round,
            1.2,
        );
    }

    pub(in crate::topo::works) fn chest(&mut self) {
        let half = self.dice.between(0.9, 1.2);
        self.solid(
            &bow(pt(0.0, 1.0), [half, 0.75], 0.0, 180.0),
            Stuff::Wood,
            Form::Ball,
            1.3,
        );
        self.block(FOOT, [half, 1.0], Stuff::Wood, 1.3);
        for band in [-0.6 * half, 0.6 * half] {
            self.line(&[pt(band, 0.0), pt(band, 1.55)], HEAVY);
        }
        self.solid(
            &oblong(pt(0.0, 0.7), 0.18, 0.5),
            Stuff::Gold,
            Form::LIT,
            1.4,
        );
    }

    pub(super) fn boat(&mut self) {
        let head = self.post(pt(-0.1, 0.8), 2.8, 0.07);
        let leech = bent(head, pt(1.3, 1.4), pt(0.35, 0.1));
        self.solid(
            &[&leech[..], &[pt(0.0, 1.4)]].concat(),
            Stuff::Canvas,
            Form::Round,
            0.9,
        );
        let rail = bent(pt(-1.8, 1.2), pt(1.9, 1.35), pt(0.0, -0.35));
        let keel = [pt(1.1, 0.0), pt(-1.2, 0.0)];
        self.solid(&[&rail[..], &keel].concat(), Stuff::Wood, Form::Belly, 1.4);
        self.line(&bent(pt(-1.5, 0.65), pt(1.5, 0.7), pt(0.0, -0.2)), FINE);
    }
}
