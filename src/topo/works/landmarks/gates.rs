//! Gates, and the arches and columns that other works borrow from them.

use super::RUST;
use crate::cliff::{Point, pt};
use crate::topo::stroke::between;
use crate::topo::works::mason::{FINE, HEAVY, Mason};
use crate::topo::works::outlines::{Arch, bow, disc, oblong, tapered};
use crate::topo::works::{Form, Stuff};

impl Mason<'_> {
    /// Dressed stones round an opening, some of which have fallen.
    pub(super) fn voussoirs(&mut self, arch: Arch, foot: Point, [half, tall]: [f64; 2], deep: f64) {
        let inner = arch.over(foot, half, tall);
        let outer = arch.over(
            foot,
            half + deep,
            tall + deep * if arch == Arch::Pointed { 1.5 } else { 1.0 },
        );
        for (inner, outer) in inner.windows(2).zip(outer.windows(2)) {
            let stones = (inner[0].distance(inner[1]) / (1.4 * deep))
                .round()
                .max(1.0);
            for n in 0..stones as usize {
                let [from, to] = [n, n + 1].map(|n| n as f64 / stones);
                let long = self.dice.between(0.85, 1.35);
                let joint = |share: f64| {
                    let near = inner[0].toward(inner[1], share);
                    [near, near.toward(outer[0].toward(outer[1], share), long)]
                };
                let shade = self.dice.between(0.0, 0.3);
                if self.dice.chance(0.9) {
                    self.solid(
                        &between(&joint(from), &joint(to)),
                        Stuff::Masonry,
                        Form::Flat(shade),
                        3.0,
                    );
                }
            }
        }
    }

    fn column(&mut self, foot: Point, half: f64, tall: f64) {
        self.solid(
            &tapered(foot, [half, 0.85 * half], tall),
            Stuff::Rock,
            Form::Round,
            1.3 * half,
        );
        self.line(&[foot, foot + pt(0.0, tall)], FINE);
        for (y, halves) in [(0.0, [1.45, 1.15]), (tall - half, [1.0, 1.5])] {
            self.solid(
                &tapered(foot + pt(0.0, y), halves.map(|by| by * half), half),
                Stuff::Rock,
                Form::Round,
                1.5 * half,
            );
        }
    }

    /// A beam with a gable over it.
    pub(super) fn pediment(&mut self, foot: Point, half: f64, rise: f64) {
        let thick = 0.12 * half;
        let gable = [pt(-half, thick), pt(0.0, thick + rise), pt(half, thick)].map(|at| foot + at);
        self.solid(&gable, Stuff::Rock, Form::FRONT, 0.16 * half);
        let middle = foot + pt(0.0, thick + 0.36 * rise);
        self.solid(
            &gable.map(|at| middle.toward(at, 0.66)),
            Stuff::Rock,
            Form::DIM,
            0.08 * half,
        );
        self.blot(&disc(middle, 0.15 * rise));
        self.solid(
            &oblong(foot, half, thick),
            Stuff::Rock,
            Form::LIT,
            0.2 * half,
        );
    }

    /// So many columns under a pediment. The outer ones are `half` to each side.
    pub(in crate::topo::works) fn portico(&mut self, half: f64, tall: f64, columns: u8) {
        for n in 0..columns {
            let out = 2.0 * f64::from(n) / f64::from(columns - 1) - 1.0;
            self.column(pt(out * half, 0.0), 4.0, tall);
        }
        self.pediment(pt(0.0, tall), half + 7.5, 0.45 * half);
    }

    pub(super) fn gate(&mut self, floor: Point) {
        let arch = *self.dice.pick(&Arch::ALL);
        // From a broad, low door to a tall slot.
        let breadth = self.dice.unit();
        let half = 13.0 + 15.0 * breadth;
        let dressing = self.dice.below(4);
        let tall =
            self.dice.between(68.0, 78.0) - 20.0 * breadth + if dressing == 0 { 0.0 } else { 10.0 };
        self.hollow(pt(0.0, 4.0), [half + 23.0, 50.0], Form::Flat(0.3));
        let leaves = *self.dice.pick(&[
            Stuff::Wood,
            Stuff::Verdigris,
            Stuff::Iron,
            Stuff::Rust,
            Stuff::Gold,
            Stuff::Red,
        ]);
        self.solid(&arch.over(floor, half, tall), leaves, Form::FRONT, -3.0);
        let spring = tall - 1.2 * half;
        for way in [-1.0, 1.0] {
            for plank in [0.25, 0.5, 0.75]
                .into_iter()
                .filter(|_| leaves == Stuff::Wood)
            {
                let foot = floor + pt(way * plank * half, 0.0);
                self.line(&[foot, foot + pt(0.0, tall - 1.1 * half * plank)], FINE);
            }
            let bands = 2 + (tall as usize) % 3;
            for n in 0..bands {
                let middle = floor
                    + pt(
                        way * 0.46 * half,
                        4.0 + (spring - 4.0) * n as f64 / (bands - 1) as f64,
                    );
                self.solid(
                    &oblong(middle, 0.36 * half, 2.8),
                    Stuff::Iron,
                    Form::DIM,
                    -2.2,
                );
                for stud in [-0.3, 0.0, 0.3] {
                    self.blot(&disc(middle + pt(stud * half, 1.4), 0.7));
                }
            }
            self.line(
                &bow(floor + pt(way * 5.0, 0.42 * spring), [3.0; 2], 0.0, 360.0),
                HEAVY,
            );
        }
        self.line(&[floor, floor + pt(0.0, tall)], 1.4 * HEAVY);
        self.voussoirs(arch, floor, [half, tall], 6.0);
        self.dress_gate(dressing, floor, [half, tall]);
        self.shelf(floor - pt(0.0, 2.5), half + 14.0, 8.0);
        self.solid(
            &oblong(floor - pt(0.0, 2.5), half + 5.0, 2.5),
            Stuff::Masonry,
            Form::LIT,
            5.0,
        );
        self.runs(
            [floor - pt(half, 4.0), floor + pt(half, -4.0)],
            36.0,
            RUST,
            5,
        );
        self.overlap(half + 15.0, 9.0);
    }

    /// A porch, a head for a keystone, two guardians, or two towers.
    fn dress_gate(&mut self, dressing: usize, floor: Point, [half, tall]: [f64; 2]) {
        match dressing {
            0 => self.at(floor, 1.0, |mason| {
                mason.portico(half + 12.5, tall + 9.0, 2)
            }),
            1 => self.within(floor + pt(0.0, tall - 16.0), 0.0, [1.3, 0.8], |mason| {
                mason.part("statue-head", Stuff::Masonry)
            }),
            2 => {
                // The same rolls carve both.
                let dice = self.dice.fork("guardians");
                for way in [-1.0, 1.0] {
                    self.dice = dice.clone();
                    let middle = floor + pt(way * (half + 17.0), 29.0);
                    self.within(middle, 0.0, [0.55 * way, 0.66], |mason| {
                        mason.giant(Stuff::Masonry)
                    });
                }
            }
            _ => {
                for way in [-1.0, 1.0] {
                    let foot = floor + pt(way * (half + 13.0), 0.0);
                    let top = foot + pt(0.0, tall + 4.0);
                    self.solid(
                        &tapered(foot, [8.5, 7.0], tall + 4.0),
                        Stuff::Masonry,
                        Form::Round,
                        6.0,
                    );
                    for up in [0.3, 0.7] {
                        self.blot(&oblong(foot.toward(top, up), 1.0, 8.0));
                    }
                    self.solid(
                        &tapered(top, [7.0, 9.5], 4.0),
                        Stuff::Masonry,
                        Form::Round,
                        7.0,
                    );
                    for x in [-7.0, 0.0, 7.0] {
                        self.solid(
                            &oblong(top + pt(x, 4.0), 2.3, 4.5),
                            Stuff::Masonry,
                            Form::FRONT,
                            7.0,
                        );
                    }
                }
            }
        }
    }
}
