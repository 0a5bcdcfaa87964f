//! Landmarks that people cut into the face, or hung on it.

use super::SOOT;
use crate::cliff::{Point, pt};
use crate::scene::Colour;
use crate::topo::palette::SNOW;
use crate::topo::stroke::{between, lump, ripple, shifted};
use crate::topo::works::mason::{FINE, HEAVY, Mason, PLAIN};
use crate::topo::works::outlines::{Arch, bow, corners, curve, disc, oblong, rod, tapered};
use crate::topo::works::{Form, Stuff};

impl Mason<'_> {
    pub(super) fn bell(&mut self, floor: Point) {
        let arch = *self.dice.pick(&Arch::ALL);
        let half = self.dice.between(31.0, 36.0);
        self.star(pt(0.0, 5.0), [34.0, 64.0], 8);
        let housing = self.dice.below(4);
        if housing == 0 {
            self.hollow(pt(0.0, 2.0), [half + 12.0, 52.0], Form::Flat(0.95));
            let cave = lump(pt(-4.0, 4.0), [half, 42.0], 9, 0.16, &mut self.dice);
            self.hole(&cave);
        } else {
            let niche = self.broken(&arch.over(floor, half, 88.0), 1.8);
            self.solid(&niche, Stuff::Rock, Form::Flat(0.85), -3.0);
            let dark = self.broken(&arch.over(floor, half - 9.0, 80.0), 1.2);
            self.hole(&shifted(&dark, pt(-6.0, 4.0)));
        }
        match housing {
            1 => self.voussoirs(arch, floor, [half, 88.0], 5.5),
            2 => self.at(floor, 1.0, |mason| mason.portico(half + 1.0, 82.0, 2)),
            _ => self.overlap(half - 2.0, 7.0),
        }
        let metal = *self
            .dice
            .pick(&[Stuff::Verdigris, Stuff::Gold, Stuff::Rust]);
        let pivot = pt(0.0, 22.0);
        let swing = self.dice.about(17.0);
        let size = [self.dice.between(0.72, 1.08), self.dice.between(0.8, 1.02)];
        self.within(pivot, swing, size, |mason| {
            mason.within(pt(0.0, -24.0), 0.0, [1.0; 2], |mason| {
                mason.solid(&disc(pt(2.0, -28.0), 4.2), Stuff::Iron, Form::Ball, 2.0);
                mason.part("bell", metal);
                mason.runs(
                    [pt(-13.0, 12.0), pt(13.0, 12.0)],
                    34.0,
                    Colour::hex(0x3f8a78),
                    6,
                );
                mason.crack(pt(9.0, -25.0), pt(5.0, 2.0), HEAVY);
            });
        });
        self.solid(
            &oblong(pivot - pt(0.0, 3.0), half + 3.0, 6.5),
            Stuff::Wood,
            Form::Belly,
            4.0,
        );
        for strap in [-5.0, 5.0] {
            self.solid(
                &oblong(pivot + pt(strap, -6.0), 1.4, 10.0),
                Stuff::Iron,
                Form::DIM,
                4.5,
            );
        }
        self.shelf(floor, half + 3.0, 6.0);
    }

    /// Storeys of rooms, each of its own length, with a door at the floor.
    pub(super) fn windows(&mut self, floor: Point) {
        let arch = *self.dice.pick(&Arch::ALL);
        let storeys = 4 + self.dice.below(2);
        let high = 90.0 / storeys as f64;
        let bay = self.dice.between(10.5, 13.5);
        for storey in (0..storeys).rev() {
            let bays = 3 + self.dice.below(if storey + 1 == storeys { 1 } else { 4 });
            let half = bay * bays as f64 / 2.0;
            let stray = if storey == 0 {
                bay * 0.5 * ((bays + 1) % 2) as f64
            } else {
                self.dice.about(42.0 - half)
            };
            let foot = floor + pt(stray, high * storey as f64);
            let panel = self.broken(&oblong(foot, half + 2.0, high - 2.5), 0.6);
            self.solid(&panel, Stuff::Rock, Form::Flat(0.12), -1.2);
            let is_gallery = self.dice.chance(0.35);
            for n in 0..bays {
                let sill = foot + pt(bay * (n as f64 + 0.5) - half, 0.0);
                if is_gallery || (storey == 0 && sill.x.abs() < 1.0) {
                    self.hole(&arch.over(sill, 0.36 * bay, high - 5.0));
                } else {
                    let opening = arch.over(sill + pt(0.0, 4.0), 0.22 * bay, high - 10.0);
                    self.solid(
                        &arch.over(sill + pt(0.0, 3.0), 0.33 * bay, high - 7.5),
                        Stuff::Masonry,
                        Form::LIT,
                        0.0,
                    );
                    if self.dice.chance(0.15) {
                        self.lamp(&opening)
                    } else {
                        self.blot(&opening)
                    }
                }
            }
            if storey + 1 == storeys {
                self.pediment(foot + pt(0.0, high - 3.0), half + 4.0, 9.0);
            }
            if storey > 0 {
                let jut = if is_gallery {
                    half
                } else {
                    bay * self.dice.between(0.6, 1.1)
                };
                let middle = foot + pt(self.dice.about(half - jut), 0.0);
                self.balcony(middle, jut);
                self.runs(
                    [middle - pt(jut, 2.0), middle + pt(jut, -2.0)],
                    22.0,
                    SOOT.thinned(0.6),
                    2,
                );
            }
        }
        self.shelf(floor, 20.0, 5.0);
        self.overlap(36.0, 5.0);
    }

    fn balcony(&mut self, foot: Point, half: f64) {
        let stuff = *self.dice.pick(&[Stuff::Masonry, Stuff::Wood]);
        self.solid(
            &tapered(foot - pt(0.0, 2.4), [half - 1.0, half + 1.0], 2.4),
            stuff,
            Form::FRONT,
            3.5,
        );
        let posts = (half / 1.3) as usize;
        for n in 0..=posts {
            let post = foot + pt(half * (2.0 * n as f64 / posts as f64 - 1.0), 0.0);
            self.patch(&oblong(post, 0.4, 3.6), stuff, Form::LIT, 0.0);
        }
        self.solid(
            &oblong(foot + pt(0.0, 3.4), half + 0.6, 1.0),
            stuff,
            Form::LIT,
            1.0,
        );
    }

    /// Three lines in a script that is invented for this cliff.
    pub(super) fn inscription(&mut self, floor: Point) {
        let half = self.dice.between(36.0, 43.0);
        let panel = self.broken(&oblong(floor + pt(0.0, 2.0), half, 84.0), 1.5);
        self.solid(&panel, Stuff::Rock, Form::Flat(0.06), -2.5);
        self.tint(&panel, SNOW, 0.4);
        let letters = 4 + self.dice.below(3);
        let stride = 2.0 * (half - 6.0) / letters as f64;
        let roundness = *self.dice.pick(&[0.0, 0.25, 0.6]);
        let slope = self.dice.about(0.25);
        for row in 0..3 {
            for n in 0..letters - usize::from(row == 0) {
                let foot = floor
                    + pt(
                        stride * (n as f64 + 0.5) + 6.0 - half,
                        9.0 + 25.5 * f64::from(row),
                    );
                self.letter(foot, [0.32 * stride, 18.0], slope, roundness);
            }
        }
        self.crack(pt(half, 30.0), pt(-8.0, -20.0), 1.3 * HEAVY);
        self.shelf(floor, 24.0, 5.0);
        self.overlap(half - 2.0, 5.0);
    }

    /// A stem, and a few cuts from it.
    fn letter(&mut self, foot: Point, [half, tall]: [f64; 2], slope: f64, roundness: f64) {
        let place = |x: f64, y: f64| foot + pt(x * half + slope * (y - 0.5) * tall, y * tall);
        let stem = *self.dice.pick(&[-1.0, -1.0, 0.0, 1.0]);
        self.blot(&rod(&[place(stem, 0.0), place(stem, 1.0)], [0.7, 1.4]));
        let mut levels = [0.1_f64, 0.4, 0.7, 0.95];
        self.dice.shuffle(&mut levels);
        for from in levels.into_iter().take(1 + self.dice.below(3)) {
            let out = if stem == 0.0 { self.dice.side() } else { -stem };
            let cut = if self.dice.chance(roundness) {
                bow(
                    place(stem, from.clamp(0.25, 0.75)),
                    [(out - stem) * half, 0.22 * tall],
                    90.0,
                    -100.0,
                )
            } else {
                let to = (from + self.dice.pick(&[-0.35, 0.0, 0.35])).clamp(0.0, 1.0);
                vec![place(stem, from), place(out, to)]
            };
            self.blot(&rod(&cut, [1.2, 0.6]));
        }
    }

    /// They hang in the dry, under a brow.
    pub(super) fn coffins(&mut self, floor: Point) {
        self.hollow(pt(0.0, 0.0), [44.0, 52.0], Form::Flat(0.3));
        let rows = 4 + self.dice.below(2);
        for row in (0..rows).rev() {
            let count = 2 - usize::from(row + 1 == rows && self.dice.chance(0.6));
            let stagger = self.dice.about(14.0);
            for n in 0..count {
                let x =
                    37.0 * (n as f64 - (count - 1) as f64 / 2.0) + stagger + self.dice.about(2.0);
                let at = pt(
                    x,
                    floor.y + 11.0 + 74.0 * row as f64 / rows as f64 + self.dice.about(2.5),
                );
                let has_slipped = self.dice.chance(0.12);
                let tilt = self.dice.about(if has_slipped { 32.0 } else { 4.0 });
                let long = self.dice.between(1.3, 1.65) * self.dice.side();
                self.runs(
                    [at - pt(7.0, 2.0), at + pt(7.0, -2.0)],
                    16.0,
                    SOOT.thinned(0.6),
                    2,
                );
                self.within(at, tilt, [long, 1.7], Self::coffin);
            }
        }
        self.shelf(floor, 22.0, 5.0);
    }

    fn coffin(&mut self) {
        let stuff = *self.dice.pick(&[
            Stuff::Wood,
            Stuff::Wood,
            Stuff::Thatch,
            Stuff::Red,
            Stuff::Plaster,
            Stuff::Canvas,
        ]);
        for peg in [-6.0, 6.0] {
            self.blot(&disc(pt(peg, -1.0), 1.1));
            self.line(&[pt(peg, -1.0), pt(peg + 1.5, -5.0)], PLAIN);
        }
        self.solid(
            &corners(&[
                -10.0, 1.2, -10.5, 4.6, 5.0, 6.6, 10.5, 5.0, 10.0, 0.8, 5.0, 0.0,
            ]),
            stuff,
            Form::Belly,
            1.5,
        );
        self.line(&corners(&[-10.0, 3.4, 5.0, 4.6, 10.0, 3.6]), FINE);
        self.line(&[pt(-4.0, 0.8), pt(-4.0, 5.2)], PLAIN);
        self.line(&[pt(5.0, 0.0), pt(5.0, 6.6)], PLAIN);
    }

    /// One trench that winds in from the floor. A maze's is walled across, here and there.
    pub(super) fn winding(&mut self, floor: Point, is_maze: bool) {
        const RADIUS: f64 = 43.0;
        let turns = self.dice.between(3.0, 4.4) + f64::from(is_maze);
        let pitch = RADIUS / (turns + 0.4);
        let side = self.dice.side();
        let centre = floor + pt(0.0, RADIUS - 0.3 * pitch);
        let place = |turn: f64, out: f64| {
            let way = Point::heading(360.0 * turn * side - 90.0);
            centre + way * (RADIUS - pitch * (turn + 0.3 - out))
        };
        self.star(centre, [RADIUS, 1.35 * RADIUS], 8);
        let boss = self.broken(&bow(centre, [RADIUS + 2.0; 2], 0.0, 345.0), 0.9);
        self.patch(&boss, Stuff::Rock, Form::LIT, 2.0);
        let steps = (turns * 36.0) as usize;
        let lip = |out: f64| {
            let worn = |share: f64| out + 0.14 * ripple(9.0 * turns * share, 5.0 * out);
            curve(steps, |share| place(turns * share, worn(share)))
        };
        let [outer, middle, inner] = [0.26, 0.04, -0.24].map(lip);
        self.patch(&between(&outer, &inner), Stuff::Rock, Form::Flat(0.9), -2.0);
        self.patch(&between(&outer, &middle), Stuff::Void, Form::DARK, 0.0);
        self.line(&inner, PLAIN);
        let mut turn = 0.15;
        while turn < turns {
            let across = [place(turn, -0.8), place(turn, -0.2)];
            if is_maze {
                self.patch(
                    &rod(&across, [0.17 * pitch; 2]),
                    Stuff::Void,
                    Form::DARK,
                    0.0,
                );
                let door = [place(turn + 0.06, 0.3), place(turn + 0.06, -0.3)];
                self.patch(&rod(&door, [0.25 * pitch; 2]), Stuff::Rock, Form::LIT, 2.0);
                turn += self.dice.between(0.15, 0.4);
            } else {
                self.line(&across, FINE);
                turn += self.dice.between(0.02, 0.06);
            }
        }
        self.shelf(floor, 22.0, 7.0);
        self.overlap(38.0, 6.0);
    }
}
