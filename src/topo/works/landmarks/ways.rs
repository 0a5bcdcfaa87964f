//! Stairs and chains, which follow the line of their pitch. They are drawn in metres.

use super::RUST;
use crate::cliff::{Feature, Point, Rock, along, length, pt};
use crate::dice::Stream;
use crate::topo::frame::Frame;
use crate::topo::stroke::{between, shifted};
use crate::topo::works::mason::{FINE, HEAVY, Mason, PLAIN};
use crate::topo::works::outlines::{Arch, bent, bow, disc, oblong, rod, tapered};
use crate::topo::works::{Form, Stuff, Works};

/// The sine of the steepest slope that one flight can take. A steeper line needs turns.
const STEEPEST_FLIGHT: f64 = 0.72;

/// Builds a stair or a chain along a line of the face. Other features are not built.
pub fn lay(
    works: &mut Works,
    rock: &Rock,
    frame: &Frame,
    feature: Feature,
    line: &[Point],
    dice: Stream,
) {
    if !matches!(feature, Feature::Stair | Feature::Chain) || length(line) < 2.0 {
        return;
    }
    let (middle, _) = along(line, 0.5);
    // Like the floors of stances, it runs a little above the line.
    let mut line = shifted(line, pt(0.0, 0.9) - middle);
    if line[0].y > line[line.len() - 1].y {
        line.reverse();
    }
    let mut mason = Mason::new(works, frame.px(middle), frame.scale, dice);
    mason.warp(0.25, 7.0);
    mason.bold = true;
    if feature == Feature::Stair {
        mason.stair(&line, |at| rock.holds(middle + at))
    } else {
        mason.chain(&line)
    }
}

impl Mason<'_> {
    fn stair(&mut self, line: &[Point], is_rock: impl Fn(Point) -> bool) {
        /// How far to each side the grander plans need rock.
        const ELBOW_M: f64 = 7.0;
        let stuff = *self
            .dice
            .pick(&[Stuff::Plaster, Stuff::Masonry, Stuff::Masonry]);
        let (first, last) = (line[0], line[line.len() - 1]);
        let is_steep = (last - first).unit().y > STEEPEST_FLIGHT;
        let has_room = line.iter().all(|at| {
            [-ELBOW_M, ELBOW_M]
                .iter()
                .all(|x| is_rock(*at + pt(*x, 2.5)))
        });
        match self.dice.below(3) {
            0 if is_steep && has_room => self.newel([first, last], stuff),
            1 if is_steep && has_room => self.double_stair([first, last], stuff),
            _ => {
                let turns = self.zigzag(line, is_rock);
                self.flights(&turns, stuff);
            }
        }
        self.stairhead(last, stuff);
        for end in [first, last] {
            self.shelf(end, 3.6, 1.4);
        }
    }

    /// It winds round a drum that stands in a niche, so only every other flight shows.
    fn newel(&mut self, [first, last]: [Point; 2], stuff: Stuff) {
        let half = self.dice.between(2.2, 3.0);
        let niche = self.broken(&rod(&[first, last], [half + 2.6; 2]), 0.3);
        self.solid(&niche, Stuff::Rock, Form::Flat(0.95), -0.8);
        let drum = [first, last].map(|end| [end - pt(half, 0.0), end + pt(half, 0.0)]);
        self.solid(&between(&drum[0], &drum[1]), Stuff::Raw, Form::Round, 1.0);
        let turns = (first.distance(last) / self.dice.between(5.0, 6.5))
            .round()
            .max(2.0);
        let out = pt((half + 1.8) * self.dice.side(), 0.0);
        let has_rail = self.dice.chance(0.5);
        for n in 0..turns as usize {
            let [from, to] = [0.1, 0.9].map(|part| first.toward(last, (n as f64 + part) / turns));
            self.flight([from - out, to + out], stuff, has_rail);
        }
    }

    /// Two flights part at each landing, and meet again at the next.
    fn double_stair(&mut self, [first, last]: [Point; 2], stuff: Stuff) {
        let storeys = (first.distance(last) / self.dice.between(9.0, 13.0))
            .round()
            .max(1.0);
        let widest = self.dice.between(5.5, 7.0);
        for side in [-1.0, 1.0] {
            let turn = |n: usize| {
                let up = n as f64 / (2.0 * storeys);
                let out = side * widest * (1.0 - 0.25 * up) * (n % 2) as f64;
                first.toward(last, up) + pt(out, 0.0)
            };
            self.flights(&Vec::from_iter((0..=2 * storeys as usize).map(turn)), stuff);
        }
    }

    /// The ends and the landings of a stair that goes to and fro across its line.
    fn zigzag(&mut self, line: &[Point], is_rock: impl Fn(Point) -> bool) -> Vec<Point> {
        let (first, last) = (line[0], line[line.len() - 1]);
        let landings = (length(line) / self.dice.between(4.6, 9.0))
            .round()
            .clamp(2.0, 14.0);
        let stage = (last - first) * (1.0 / landings);
        let is_steep = stage.unit().y > STEEPEST_FLIGHT;
        let mut side = self.dice.side();
        let mut turns = vec![first];
        for n in 0..landings as usize {
            let (at, _) = along(line, (n as f64 + 0.5 + self.dice.about(0.15)) / landings);
            side = -side;
            // Far enough out that even the flight that turns back against the line can be walked.
            let swing = if is_steep {
                0.5 * (stage.y + stage.x.abs()) * self.dice.between(1.0, 1.55)
            } else {
                0.0
            };
            // Beside the cliff's edge, it keeps to the side where the rock is.
            let lacks = |way: f64| f64::from(!is_rock(at + pt(way * (swing + 1.0), 2.5)));
            turns.push(at + pt((side + lacks(-1.0) - lacks(1.0)) * swing, 0.0));
        }
        turns.push(last);
        turns
    }

    fn flights(&mut self, turns: &[Point], stuff: Stuff) {
        // Each flight is cut into the face, so there is a dark gallery over it.
        for pair in turns.windows(2) {
            let roof = shifted(pair, pt(0.0, self.dice.between(3.0, 4.0)));
            let roof = self.broken(&roof, 0.25);
            self.patch(&between(pair, &roof), Stuff::Rock, Form::Flat(0.95), -0.6);
            self.line(&roof, HEAVY);
        }
        let has_rail = self.dice.chance(0.5);
        for pair in turns.windows(2).rev() {
            self.flight([pair[0], pair[1]], stuff, has_rail);
        }
        for turn in &turns[1..turns.len() - 1] {
            if self.dice.chance(0.3) {
                let arch = *self.dice.pick(&Arch::ALL);
                self.hole(&arch.over(*turn, 0.7, 2.3));
            }
            let half = self.dice.between(0.9, 1.4);
            self.solid(
                &tapered(*turn - pt(0.0, 2.2), [0.25, 0.8 * half], 1.8),
                stuff,
                Form::Round,
                1.2,
            );
            self.solid(
                &oblong(*turn - pt(0.0, 0.5), half, 0.5),
                stuff,
                Form::LIT,
                1.5,
            );
        }
    }

    /// What the builders put at the top: a porch, an arch or two obelisks.
    fn stairhead(&mut self, floor: Point, stuff: Stuff) {
        let tall = self.dice.between(6.0, 8.0);
        let arch = *self.dice.pick(&Arch::ALL);
        self.solid(
            &arch.over(floor, 3.4, tall + 1.0),
            Stuff::Rock,
            Form::Flat(0.9),
            -0.8,
        );
        match self.dice.below(3) {
            0 => self.at(floor, 0.13, |mason| mason.portico(24.0, tall / 0.13, 2)),
            1 => self.voussoirs(arch, floor, [3.0, tall], 1.2),
            _ => {
                for x in [-3.4, 3.4] {
                    let obelisk = [-1.0, 0.0, -0.6, tall, 0.0, tall + 1.6, 0.6, tall, 1.0, 0.0];
                    self.shape(floor + pt(x, 0.0), &obelisk, stuff, Form::Round, 1.4);
                }
            }
        }
    }

    fn flight(&mut self, [from, to]: [Point; 2], stuff: Stuff, has_rail: bool) {
        let riser = (6.0 / self.unit()).max(0.75);
        let steps = ((to.y - from.y).abs().max(0.5 * from.distance(to)) / riser)
            .round()
            .max(2.0);
        let nosing = |n: usize| from.toward(to, n as f64 / steps);
        let mut treads = Vec::new();
        for n in 0..steps as usize {
            let worn = if self.dice.chance(0.12) {
                0.6 * riser
            } else {
                0.0
            };
            treads.extend([nosing(n), pt(nosing(n).x, nosing(n + 1).y - worn)]);
        }
        treads.push(to);
        let deep = self.dice.between(1.6, 2.6);
        // A flying arch carries it.
        let soffit = bent(
            from - pt(0.0, deep + 0.6),
            to - pt(0.0, deep + 0.6),
            pt(0.0, 0.7),
        );
        self.solid(&between(&treads, &soffit), stuff, Form::Flat(-0.1), 1.3);
        for n in (1..steps as usize).step_by(2) {
            let joint = nosing(n);
            self.line(
                &[
                    joint,
                    joint + pt(0.25 * (to.x - from.x).clamp(-3.0, 3.0), 0.0),
                ],
                FINE,
            );
        }
        if has_rail && self.dice.chance(0.75) {
            let hand = pt(0.0, 1.4);
            self.beam([from + hand, to + hand], 0.07, Stuff::Wood, 0.0);
            for foot in [0.15, 0.5, 0.85].map(|share| from.toward(to, share)) {
                self.line(&[foot, foot + hand], PLAIN);
            }
        }
    }

    /// It hangs from a ring at the top of its line.
    fn chain(&mut self, line: &[Point]) {
        let metal = *self
            .dice
            .pick(&[Stuff::Iron, Stuff::Rust, Stuff::Verdigris]);
        let links = (length(line) / self.dice.between(3.8, 5.0))
            .round()
            .clamp(3.0, 40.0);
        let long = length(line) / links;
        let wide = long * self.dice.between(0.36, 0.46);
        let (first, last) = (line[0], line[line.len() - 1]);
        self.star(last + pt(0.0, 5.0), [2.0, 13.0], 8);
        self.runs([last - pt(2.0, 0.0), last + pt(2.0, 0.0)], 16.0, RUST, 7);
        self.runs([first, last], 9.0, RUST, 12);
        for end in [first, last] {
            self.shelf(end, 2.9, 0.8);
        }
        let boss = last + pt(0.0, 6.2);
        let plate = if self.dice.chance(0.5) {
            disc(boss, 3.3)
        } else {
            oblong(boss - pt(0.0, 2.6), 3.0, 5.2)
        };
        let plate = self.broken(&plate, 0.1);
        self.solid(&plate, metal, Form::DIM, 0.6);
        for corner in [45.0, 135.0, 225.0, 315.0] {
            self.blot(&disc(boss + Point::heading(corner) * 2.5, 0.35));
        }
        self.link(last + pt(0.0, 3.0), 90.0, [3.2; 2], metal);
        self.solid(&disc(boss, 1.2), metal, Form::Ball, 1.8);
        // Links that lie flat go down first, and those on edge hook over them.
        for on_edge in [false, true] {
            for n in (usize::from(!on_edge)..links as usize).step_by(2) {
                let (at, way) = along(line, 1.0 - (n as f64 + 0.5) / links);
                let degrees = libm::atan2(way.y, way.x).to_degrees() + self.dice.about(6.0);
                if on_edge {
                    let bar = bow(pt(0.0, 0.0), [0.8 * long, 0.36 * wide], 0.0, 340.0);
                    self.within(at, degrees, [1.0; 2], |mason| {
                        mason.solid(&bar, metal, Form::Round, 1.6)
                    });
                } else {
                    self.link(at, degrees, [0.68 * long, wide], metal);
                }
            }
        }
    }

    fn link(&mut self, at: Point, degrees: f64, radii: [f64; 2], metal: Stuff) {
        let ring = bow(pt(0.0, 0.0), radii, 0.0, 360.0);
        let thick = 0.3 * radii[1];
        self.within(at, degrees, [1.0; 2], |mason| {
            mason.solid(&rod(&ring, [thick; 2]), metal, Form::Round, 1.1)
        });
    }
}
