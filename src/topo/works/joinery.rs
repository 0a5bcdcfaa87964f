//! Small parts that many things are made from. They are drawn in metres.

use super::mason::{FINE, Mason, PLAIN};
use super::outlines::{bent, bow, corners, disc, oblong, rod, tapered};
use super::{Form, Stuff};
use crate::cliff::{Point, pt};
use crate::topo::stroke::{lump, shifted};

impl Mason<'_> {
    /// Draws with the origin moved to `at`, and this many times as large.
    pub fn at(&mut self, at: Point, size: f64, draw: impl FnOnce(&mut Self)) {
        self.within(at, 0.0, [size; 2], draw);
    }

    /// A solid whose corners are these x and y in turn, from `at`.
    pub fn shape(&mut self, at: Point, numbers: &[f64], stuff: Stuff, form: Form, proud: f64) {
        self.solid(&shifted(&corners(numbers), at), stuff, form, proud);
    }

    /// A box, with a lit front and a dark side.
    pub fn block(&mut self, foot: Point, [half, tall]: [f64; 2], stuff: Stuff, proud: f64) {
        self.solid(&oblong(foot, half, tall), stuff, Form::FRONT, proud);
        let side = foot + pt(0.72 * half * self.rightward(), 0.0);
        self.solid(&oblong(side, 0.28 * half, tall), stuff, Form::DARK, proud);
    }

    pub fn post(&mut self, foot: Point, tall: f64, half: f64) -> Point {
        let head = foot + pt(self.dice.about(0.05 * tall), tall);
        self.beam([foot, head], half, Stuff::Wood, 1.0);
        head
    }

    /// A rope that sags a little.
    pub fn cord(&mut self, from: Point, to: Point) {
        let sag = 0.07 * (to.x - from.x).abs();
        self.line(&bent(from, to, pt(0.0, -sag)), PLAIN);
    }

    pub fn ladder(&mut self, foot: Point, head: Point) {
        const RUNG: f64 = 0.55;
        let across = (head - foot).unit().left() * 0.36;
        let rungs = (foot.distance(head) / RUNG).max(2.0) as usize;
        for rung in 1..rungs {
            let at = foot.toward(head, rung as f64 / rungs as f64);
            let slip = pt(0.0, self.dice.about(0.07));
            self.line(&[at - across + slip, at + across - slip], PLAIN);
        }
        for rail in [across, across * -1.0] {
            self.beam([foot + rail, head + rail], 0.08, Stuff::Wood, 0.9);
        }
    }

    pub fn wheel(&mut self, hub: Point, radius: f64, stuff: Stuff, proud: f64) {
        let turn = self.dice.between(0.0, 45.0);
        for spoke in 0..4 {
            let way = Point::heading(turn + 45.0 * f64::from(spoke)) * radius;
            self.beam([hub - way, hub + way], 0.05 * radius, stuff, proud);
        }
        let rim = bow(hub, [radius; 2], turn, turn + 360.0);
        self.solid(
            &rod(&rim, [0.1 * radius; 2]),
            stuff,
            Form::Ball,
            proud + 0.2,
        );
        self.solid(
            &disc(hub, 0.17 * radius),
            Stuff::Iron,
            Form::Ball,
            proud + 0.3,
        );
    }

    /// Lumps about `size` across, piled in so many courses.
    pub fn pile(&mut self, foot: Point, size: f64, courses: u8, stuffs: &[Stuff]) {
        for course in 0..courses {
            let count = courses - course;
            for n in 0..count {
                let across = f64::from(n) - f64::from(count - 1) / 2.0 + self.dice.about(0.15);
                let at = foot + pt(0.95 * across, 0.3 + 0.72 * f64::from(course)) * size;
                let radii = [self.dice.between(0.55, 0.75) * size, 0.5 * size];
                let stone = lump(at, radii, 6, 0.15, &mut self.dice);
                let stuff = *self.dice.pick(stuffs);
                self.solid(&stone, stuff, Form::Ball, 1.2 + 0.1 * f64::from(course));
            }
        }
    }

    pub fn flame(&mut self, foot: Point, tall: f64) {
        let mut tongue = |x: f64, y: f64| {
            foot + pt(x + self.dice.about(0.05), y * self.dice.between(0.85, 1.1)) * tall
        };
        let outline = [
            tongue(-0.22, 0.0),
            tongue(-0.34, 0.3),
            tongue(-0.2, 0.66),
            tongue(-0.1, 0.45),
            tongue(0.04, 1.0),
            tongue(0.15, 0.5),
            tongue(0.3, 0.62),
            tongue(0.32, 0.25),
            tongue(0.2, 0.0),
        ];
        self.lamp(&outline);
    }

    /// A human one, or near it.
    pub fn skull(&mut self, at: Point, radius: f64) {
        let tilt = self.dice.about(18.0);
        self.within(at, tilt, [radius; 2], |mason| {
            let jaw = corners(&[-0.55, -0.6, -0.5, -1.2, 0.5, -1.2, 0.55, -0.6]);
            let outline = [bow(pt(0.0, 0.0), [1.0; 2], -25.0, 205.0), jaw].concat();
            mason.solid(&outline, Stuff::Bone, Form::LIT, 1.6 / radius);
            for x in [-0.42, 0.42] {
                mason.blot(&disc(pt(x, -0.1), 0.27));
            }
            mason.blot(&tapered(pt(0.0, -0.7), [0.14, 0.02], 0.3));
        });
    }

    /// A long bone, which lies about level.
    pub fn bone(&mut self, at: Point, half: f64) {
        let tilt = self.dice.about(55.0);
        let outline = [
            -1.0, 0.25, -0.75, 0.12, 0.75, 0.12, 1.0, 0.27, 1.1, 0.0, 1.0, -0.27, 0.75, -0.12,
            -0.75, -0.12, -1.0, -0.25, -1.1, 0.0,
        ];
        self.within(at, tilt, [half; 2], |mason| {
            mason.shape(pt(0.0, 0.0), &outline, Stuff::Bone, Form::LIT, 1.2 / half)
        });
    }

    /// Ribs that stand up from the ground, and curve over to the right.
    pub fn ribs(&mut self, foot: Point, tall: f64) {
        for rib in 0..4 {
            let foot = foot + pt(0.3 * tall * f64::from(rib), 0.0);
            let tip = foot + pt(0.3, self.dice.between(0.6, 1.0)) * tall;
            let line = bent(foot, tip, pt(-0.2 * tall, 0.0));
            self.solid(
                &rod(&line, [0.08 * tall, 0.03 * tall]),
                Stuff::Bone,
                Form::LIT,
                1.4,
            );
        }
    }

    /// A cloth that flies from the top of a staff. Gives its middle.
    pub fn pennon(&mut self, head: Point, [fly, deep]: [f64; 2], cloth: Stuff) -> Point {
        let phase = self.dice.between(0.0, 360.0);
        let edge = |drop: f64| {
            super::outlines::curve(8, |out| {
                let wave = 0.09 * out * Point::heading(phase + 420.0 * out).y - 0.08 * out;
                head + pt(fly * out, fly * wave - drop * deep * (1.0 - 0.2 * out))
            })
        };
        let fork = edge(0.5)[6];
        let hem = edge(1.0).into_iter().rev();
        let outline = Vec::from_iter(edge(0.0).into_iter().chain([fork]).chain(hem));
        self.solid(&outline, cloth, Form::LIT, 0.9);
        edge(0.45)[3]
    }

    /// A cage that hangs from `hook`.
    pub fn cage(&mut self, hook: Point, tall: f64) {
        let half = 0.3 * tall;
        let floor = hook - pt(0.0, tall);
        self.skull(floor + pt(0.0, 0.25 * tall), 0.13 * tall);
        for bar in [-1.0, -0.35, 0.35, 1.0] {
            let shoulder = hook + pt(bar * half, -0.3 * tall);
            self.line(&[hook, shoulder, floor + pt(bar * half, 0.0)], 1.2 * PLAIN);
        }
        for up in [0.0, 0.66] {
            let hoop = oblong(floor + pt(0.0, up * tall), 1.1 * half, 0.06 * tall);
            self.solid(&hoop, Stuff::Iron, Form::DIM, 1.6);
        }
    }

    /// Sharpened stakes along the ground between two places.
    pub fn stakes(&mut self, [from, to]: [Point; 2], tall: f64, stuff: Stuff) {
        const STAKE: f64 = 0.65;
        let count = ((to.x - from.x).abs() / STAKE).max(1.0) as usize;
        for n in 0..=count {
            let foot = from.toward(to, n as f64 / count as f64);
            let tall = tall * self.dice.between(0.85, 1.15);
            let tip = foot + pt(self.dice.about(0.04 * tall), tall);
            let neck = tip - pt(0.0, 0.6);
            let half = pt(0.5 * STAKE, 0.0);
            let outline = [foot - half, neck - half, tip, neck + half, foot + half];
            let shade = self.dice.between(0.05, 0.35);
            self.solid(&outline, stuff, Form::Flat(shade), 1.4);
        }
    }

    /// Lines that divide the space between two others.
    pub fn planks(&mut self, [a, b]: [[Point; 2]; 2], count: u8) {
        for plank in 1..count {
            let share = f64::from(plank) / f64::from(count);
            self.line(&[a[0].toward(b[0], share), a[1].toward(b[1], share)], FINE);
        }
    }

    /// A floor of planks on struts, which is built out from the rock.
    pub fn staging(&mut self, middle: Point, half: f64) {
        for share in [-0.8, 0.0, 0.8] {
            let head = middle + pt(share * half, 0.0);
            let foot = middle + pt(0.5 * share * half + 0.4, -2.8);
            self.beam([head, foot], 0.13, Stuff::Wood, 0.7);
        }
        let ends = [middle - pt(half, 0.1), middle + pt(half, -0.1)];
        self.beam(ends, 0.22, Stuff::Wood, 2.0);
    }
}
