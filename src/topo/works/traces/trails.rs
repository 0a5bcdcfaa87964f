//! What shows on the holder's way up, the errand's and the finishes, a pitch at a time. It is drawn in about metres, beside the
//! pitch's line, so that neither the feature nor the route hides it.

use super::FILTH;
use crate::cliff::{Holder, Likeness, Point, along, length, pt};
use crate::dice::Stream;
use crate::topo::frame::Frame;
use crate::topo::palette::SNOW;
use crate::topo::sight::{Sight, Trail, User};
use crate::topo::stroke::{beside, between, lens, lump, ripple, shifted};
use crate::topo::works::mason::{FINE, HEAVY, Mason, PLAIN};
use crate::topo::works::outlines::{bent, curve, disc, oblong, rod};
use crate::topo::works::{Form, Stuff, Works};

/// How much larger than life it is drawn, to be seen from the ground.
const BOLDNESS: f64 = 1.5;
/// The sine of the steepest slope that can be walked.
const WALKABLE: f64 = 0.55;

/// What a table says is on a trail, or else what is usual for whoever uses it.
fn fitting(sight: &Sight, user: User) -> Likeness {
    use Likeness::*;
    const WORDS: [Likeness; 12] = [
        Ladders, Ropes, Steps, Planks, Spikes, Track, Silk, Scuffs, Rags, Cairns, Daubs, Unseen,
    ];
    let drawn_as = match user {
        User::Holder => &sight.drawn_as.holder,
        User::Errand => &sight.drawn_as.errand,
        User::Finisher => return Scuffs,
    };
    let usual = match (user, sight.holder) {
        (User::Errand, _) => Scuffs,
        _ if drawn_as.contains(&Webs) => Silk,
        (_, Holder::Soldiers | Holder::Folk | Holder::Nobody) => Ladders,
        (_, Holder::Bandits) => Ropes,
        (_, Holder::Cult | Holder::Undead) => Steps,
        (_, Holder::Beasts | Holder::Monster) => Track,
    };
    let said = WORDS.into_iter().find(|word| drawn_as.contains(word));
    said.unwrap_or(usual)
}

/// Draws on one pitch, given its line and what is on it.
fn on_pitch(
    works: &mut Works,
    trail: &Trail,
    (sight, frame): (&Sight, &Frame),
    draw: impl FnOnce(&mut Mason, &[Point], Likeness),
) {
    let unit = frame.metre() * if frame.is_close { 1.0 } else { BOLDNESS };
    let (middle, _) = along(trail.line, 0.5);
    // Its accidents go by its place, so that one pitch tells nothing of another.
    let place = middle.x.to_bits() ^ middle.y.to_bits().rotate_left(32);
    let dice = Stream::new(sight.rock.ink.into()).fork("trails").nth(place);
    let line = beside_the_route(sight, trail.line, unit / frame.scale);
    let mut mason = Mason::new(works, frame.px(middle), unit, dice);
    mason.tended = true;
    draw(&mut mason, &line, fitting(sight, trail.user));
}

/// What use has done to the rock itself, which lies under its shadows and its plants.
pub fn wear(works: &mut Works, sight: &Sight, frame: &Frame) {
    use Likeness::*;
    for trail in &sight.trails {
        on_pitch(
            works,
            trail,
            (sight, frame),
            |mason, line, fitting| match fitting {
                Track => {
                    mason.tint(&worn(line, 1.3), FILTH, 0.36);
                    mason.tint(&worn(line, 0.6), FILTH, 0.36);
                }
                Scuffs | Rags | Cairns | Daubs => mason.tint(&worn(line, 0.65), SNOW, 0.6),
                _ => {}
            },
        );
    }
}

/// What is fixed to it: one set of works for each pitch.
pub fn lay(sight: &Sight, frame: &Frame) -> Vec<Works> {
    let lay = |trail: &Trail| {
        let mut works = Works::default();
        on_pitch(&mut works, trail, (sight, frame), |mason, line, fitting| {
            if trail.user == User::Finisher {
                return mason.holds(line);
            }
            let is_clawless = [Likeness::Cones, Likeness::Herd, Likeness::Unseen]
                .iter()
                .any(|word| sight.drawn_as.holder.contains(word));
            if fitting == Likeness::Track && is_clawless {
                return;
            }
            // Nobody keeps up what is on an errand's way, and the gaps must be climbed.
            let is_gear = matches!(
                fitting,
                Likeness::Ladders | Likeness::Ropes | Likeness::Planks
            );
            if trail.user == User::Errand && is_gear {
                let fifth = line.len() / 5;
                mason.trail(line, Likeness::Scuffs);
                return mason.trail(&line[fifth..=3 * fifth], fitting);
            }
            mason.trail(line, fitting);
            if trail.user == User::Holder && fitting != Likeness::Unseen {
                mason.token(line, sight.holder);
            }
        });
        works
    };
    sight.trails.iter().map(lay).collect()
}

/// A band that wanders a little, and closes at each end.
fn worn(line: &[Point], half: f64) -> Vec<Point> {
    let edge = |side: f64| {
        beside(line, |share| {
            let open = (10.0 * share.min(1.0 - share)).min(1.0);
            side * half * open * (1.0 + 0.6 * ripple(11.0 * share, side + line[0].x))
        })
    };
    between(&edge(-1.0), &edge(1.0))
}

/// A pitch's line from the bottom up, about its middle, moved to the side that its feature is not on.
fn beside_the_route(sight: &Sight, line: &[Point], unit_m: f64) -> Vec<Point> {
    let (middle, _) = along(line, 0.5);
    let run = line[line.len() - 1] - line[0];
    let out = run.unit().left() * (run.x + run.y).signum();
    let legs = (length(line) / unit_m).clamp(4.0, 80.0) as usize;
    let mut moved = curve(legs, |share| {
        let (at, _) = along(line, share);
        let aside = out * (0.8 * (8.0 * share.min(1.0 - share)).min(1.0));
        let is_rock = sight.rock.holds(at + aside * (2.0 * unit_m));
        (at - middle) * (1.0 / unit_m) + pt(0.0, 0.6) + aside * f64::from(is_rock)
    });
    if run.y < 0.0 {
        moved.reverse();
    }
    moved
}

/// Places about `step` apart along a line, each with its heading.
fn stations(line: &[Point], step: f64) -> Vec<(Point, Point)> {
    let count = (length(line) / step).round().max(1.0);
    let station = |n: usize| along(line, (n as f64 + 0.5) / count);
    (0..count as usize).map(station).collect()
}

impl Mason<'_> {
    fn trail(&mut self, line: &[Point], fitting: Likeness) {
        match fitting {
            Likeness::Unseen => {}
            Likeness::Ladders => self.ladderway(line),
            Likeness::Planks => self.plankway(line),
            Likeness::Ropes => self.ropeway(line),
            Likeness::Steps => self.cut_steps(line),
            Likeness::Spikes => self.spikeway(line),
            Likeness::Silk => self.silkway(line),
            Likeness::Track => self.track(line),
            _ => self.footpath(line, fitting),
        }
    }

    /// A thin crack that comes and goes, with edges or pockets to left and right of it in turn.
    fn holds(&mut self, line: &[Point]) {
        let is_pocketed = self.dice.chance(0.35);
        for [from, to] in self.legs(line, 3.4, 0.45) {
            let seam = self.broken(&[from, from.toward(to, 0.85)], 0.16);
            self.blot(&lens(&seam, -0.07, 0.13));
        }
        let mut side = self.dice.side();
        for (at, _) in stations(line, 1.3) {
            side = -side;
            let at = at + pt(side * self.dice.between(0.5, 0.9), self.dice.about(0.3));
            let half = pt(self.dice.between(0.25, 0.55), self.dice.about(0.16));
            if is_pocketed {
                let pocket = lump(at, [0.6 * half.x, 0.2], 7, 0.25, &mut self.dice);
                self.blot(&pocket);
                continue;
            }
            let nose = at + pt(self.dice.about(0.2), -0.36);
            self.blot(&[at - half, at + half, nose]);
            let top = [at - half, at + half, at + pt(0.0, 0.22)];
            self.patch(&top, Stuff::Rock, Form::Flat(-0.2), 0.3);
        }
    }

    /// Straight legs about `long`, whose joints stray to either side in turn by `swing` where the line is steep.
    fn legs(&mut self, line: &[Point], long: f64, swing: f64) -> Vec<[Point; 2]> {
        let count = (length(line) / long).round().max(1.0);
        let mut side = self.dice.side();
        let mut joints = vec![line[0]];
        for n in 1..count as usize {
            let (at, way) = along(line, (n as f64 + self.dice.about(0.15)) / count);
            side = -side;
            joints.push(at + pt(side * swing * f64::from(way.y > WALKABLE), 0.0));
        }
        joints.push(line[line.len() - 1]);
        joints.array_windows().copied().collect()
    }

    fn ladderway(&mut self, line: &[Point]) {
        for [from, to] in self.legs(line, 4.6, 0.35) {
            if (to - from).unit().y.abs() < WALKABLE {
                self.catwalk([from, to]);
                continue;
            }
            let slip = pt(self.dice.about(0.35), 0.0);
            self.stout_ladder([from + slip, to + pt(0.0, 0.5) - slip], Stuff::Wood, 0.11);
            self.at(from, 0.55, |mason| mason.staging(pt(0.0, 0.0), 2.2));
        }
    }

    fn stout_ladder(&mut self, [foot, head]: [Point; 2], stuff: Stuff, rail: f64) {
        let across = (head - foot).unit().left() * 0.45;
        for (at, _) in stations(&[foot, head], 0.62) {
            let slip = pt(0.0, self.dice.about(0.08));
            self.beam(
                [at - across + slip, at + across - slip],
                0.085,
                Stuff::Thatch,
                0.5,
            );
        }
        for side in [across, across * -1.0] {
            self.beam([foot + side, head + side], rail, stuff, 0.6);
        }
    }

    /// Planks on struts, with a rail.
    fn catwalk(&mut self, [from, to]: [Point; 2]) {
        let hand = pt(0.0, 1.0);
        for (at, _) in stations(&[from, to], 1.6) {
            self.beam([at, at + pt(0.5, -1.3)], 0.09, Stuff::Bark, 0.4);
            self.line(&[at, at + hand], PLAIN);
        }
        self.cord(from + hand, to + hand);
        self.beam([from, to], 0.25, Stuff::Thatch, 1.0);
        for (at, way) in stations(&[from, to], 0.6) {
            self.line(&[at - way.left() * 0.25, at + way.left() * 0.25], FINE);
        }
    }

    fn plankway(&mut self, line: &[Point]) {
        for leg in self.legs(line, 2.9, 1.7).into_iter().rev() {
            self.catwalk(leg);
        }
    }

    fn peg(&mut self, at: Point) {
        self.beam(
            [at - pt(0.45, 0.1), at + pt(0.45, 0.15)],
            0.14,
            Stuff::Tar,
            0.7,
        );
    }

    /// Rope ladders and knotted ropes in turn, with a coil left at some of the pegs.
    fn ropeway(&mut self, line: &[Point]) {
        let mut has_rungs = self.dice.chance(0.5);
        for [from, to] in self.legs(line, 5.2, 0.4) {
            has_rungs = !has_rungs;
            let is_steep = (to - from).unit().y.abs() > WALKABLE;
            let sag = pt(self.dice.about(0.3), -0.12 * (to.x - from.x).abs());
            if has_rungs && is_steep {
                self.stout_ladder([from, to], Stuff::Canvas, 0.12);
            } else {
                for slack in [pt(0.0, 0.0), pt(0.55, -0.7)] {
                    let rope = bent(from, to, sag + slack);
                    self.solid(&rod(&rope, [0.15; 2]), Stuff::Canvas, Form::LIT, 0.5);
                    for (knot, _) in stations(&rope, 1.2) {
                        self.solid(&disc(knot, 0.26), Stuff::Thatch, Form::LIT, 0.6);
                    }
                }
            }
            let tail = bent(
                to,
                to + pt(-0.7, -self.dice.between(1.2, 2.6)),
                pt(-0.3, 0.2),
            );
            self.solid(&rod(&tail, [0.09; 2]), Stuff::Canvas, Form::LIT, 0.4);
            self.peg(to);
        }
    }

    /// Short flights seen from in front, each with a landing: treads are lit, and risers are dark.
    fn cut_steps(&mut self, line: &[Point]) {
        let swing = self.dice.between(0.5, 1.1);
        for flight in self.legs(line, 3.6, swing).into_iter().rev() {
            let wide = self.dice.between(0.55, 0.8);
            for (at, way) in stations(&flight, 0.6).into_iter().rev() {
                let half = wide * self.dice.between(0.85, 1.15) * (0.55 + 0.45 * way.y.abs());
                let at = at + pt(self.dice.about(0.1), 0.0);
                let riser = oblong(at - pt(0.0, 0.6), half, 0.45);
                self.patch(&riser, Stuff::Rock, Form::Flat(0.95), 0.2);
                let tread = self.broken(&oblong(at - pt(0.0, 0.2), half, 0.3), 0.04);
                let shade = self.dice.between(-0.1, 0.25);
                self.solid(&tread, Stuff::Masonry, Form::Flat(shade), 0.45);
            }
            self.shelf(flight[0], 1.2, 0.5);
        }
    }

    fn spikeway(&mut self, line: &[Point]) {
        for [from, to] in self.legs(line, 2.6, 0.55) {
            let chain = bent(from, to, pt(0.0, -0.45));
            for (at, way) in stations(&chain, 0.5) {
                let link = lens(
                    &bent(at - way * 0.36, at + way * 0.36, pt(0.0, 0.0)),
                    -0.19,
                    0.19,
                );
                self.solid(&link, Stuff::Iron, Form::FRONT, 0.4);
            }
            self.runs([to - pt(0.3, 0.0), to + pt(0.3, 0.0)], 4.0, super::RUST, 2);
            self.peg(to);
        }
    }

    fn silkway(&mut self, line: &[Point]) {
        for (n, [from, to]) in self.legs(line, 4.5, 0.7).into_iter().enumerate() {
            for _ in 0..3 {
                let [from, to] = [from, to].map(|end| end + pt(self.dice.about(1.1), 0.0));
                let strand = bent(from, to, pt(self.dice.about(0.6), -0.4));
                self.solid(&rod(&strand, [0.09; 2]), Stuff::Plaster, Form::LIT, 0.4);
            }
            if n % 2 == 1 {
                self.web(from, 1.8);
            }
        }
    }

    /// The marks of claws.
    fn track(&mut self, line: &[Point]) {
        let mut side = self.dice.side();
        for (at, way) in stations(line, 1.7) {
            side = -side;
            let paw = at + way.left() * (0.5 * side);
            for claw in [-0.3, 0.0, 0.3] {
                let tip = paw + way.left() * claw + way * 0.6;
                let score = bent(
                    tip,
                    tip - way * self.dice.between(0.9, 1.3),
                    way.left() * 0.1,
                );
                self.patch(&lens(&score, -0.1, 0.1), Stuff::Bone, Form::LIT, 0.0);
                self.line(&shifted(&score, pt(0.1, 0.0)), PLAIN);
            }
        }
    }

    /// Boot marks, with any waymarks that a table asks for.
    fn footpath(&mut self, line: &[Point], waymark: Likeness) {
        let mut side = self.dice.side();
        for (at, way) in stations(line, 0.8) {
            side = -side;
            let foot = at + way.left() * (0.2 * side + self.dice.about(0.08));
            let toe = (way + way.left() * (0.25 * side + self.dice.about(0.15))).unit();
            self.blot(&rod(&[foot - toe * 0.04, foot + toe * 0.28], [0.09, 0.12]));
            self.blot(&rod(&[foot - toe * 0.27, foot - toe * 0.13], [0.09; 2]));
        }
        for (at, way) in stations(line, 5.5) {
            let at = at + way.left() * (1.1 * self.dice.side());
            match waymark {
                Likeness::Rags => {
                    let head = self.post(at, 2.0, 0.07);
                    self.pennon(head, [1.5, 0.8], Stuff::Gold);
                }
                Likeness::Cairns => self.pile(at, 0.55, 3, &[Stuff::Plaster, Stuff::Masonry]),
                Likeness::Daubs => {
                    let barb = way.left() * 0.6;
                    let tip = at + way * 0.9;
                    for stroke in [[at - way * 0.8, tip], [at + barb, tip], [at - barb, tip]] {
                        self.patch(&rod(&stroke, [0.17; 2]), Stuff::Red, Form::LIT, 0.0);
                    }
                }
                _ => {}
            }
        }
    }

    /// Something of the holder's, half way up a pitch, that is also at the lair.
    fn token(&mut self, line: &[Point], holder: Holder) {
        let (at, _) = along(line, self.dice.between(0.4, 0.6));
        let at = at - pt(1.2, 0.0);
        match (holder, Stuff::flown_by(holder)) {
            (Holder::Monster, _) => self.bone(at, 0.9),
            (Holder::Undead, _) => {
                let head = self.post(at, 1.6, 0.08);
                self.skull(head, 0.55);
            }

            (_, Some(cloth)) => {
                let head = at + pt(-0.7, 2.6);
                self.line(&[at + pt(0.8, 0.0), head], HEAVY);
                self.within(head, 0.0, [-1.0, 1.0], |mason| {
                    mason.pennon(pt(0.0, 0.0), [2.0, 1.1], cloth);
                });
            }
            (_, None) => {}
        }
    }
}
