//! Villages that a table asks for by the sort of their houses.

use super::Builder;
use crate::cliff::{Likeness, Point, pt};
use crate::topo::works::mason::{FINE, Mason};
use crate::topo::works::outlines::{Arch, bent, bow, oblong};
use crate::topo::works::{Form, Stuff};

impl Builder<'_> {
    /// Two rows of small dwellings, the back one higher.
    pub(super) fn hamlet(&mut self, sort: Likeness, [left, right]: [f64; 2]) {
        for (share, raised) in [(0.7, 2.8), (1.0, 0.0)] {
            let mut x = share * left + 2.0;
            while x < share * right - 1.0 {
                let [low, high] = self.levels(x, 2.5);
                let floor = pt(x, 0.7 * high + 0.3 * low + raised);
                let half = if sort == Likeness::Sheds {
                    3.2
                } else {
                    self.roll(2.0, 2.9)
                };
                self.dwelling(sort, floor, half, 0.6 - 0.5 * raised);
                x += half * self.roll(2.3, 2.9);
            }
        }
    }

    fn dwelling(&mut self, sort: Likeness, floor: Point, half: f64, proud: f64) {
        let walls = Stuff::named(&self.sight.drawn_as.goal);
        let ground = self.levels(floor.x, half)[0] - 1.0;
        let cellar = |top: f64| oblong(pt(floor.x, ground), half, floor.y + top - ground);
        match sort {
            Likeness::Stilts | Likeness::Kites => {
                let lift = if sort == Likeness::Kites {
                    self.roll(3.0, 11.0)
                } else {
                    self.roll(3.0, 5.0)
                };
                let floor = floor + pt(0.0, lift);
                if sort == Likeness::Kites {
                    let peg = self.on_rim(0.6 * floor.x);
                    self.mason.line(&bent(floor, peg, pt(0.6, -0.6)), FINE);
                    let tilt = self.roll(-16.0, 16.0);
                    return self.mason.within(floor, tilt, [0.6 * half; 2], Mason::hut);
                }
                for leg in [-0.8, 0.0, 0.8] {
                    let foot = pt(floor.x + 1.2 * leg * half, ground);
                    self.mason.beam(
                        [foot, floor + pt(leg * half, 0.0)],
                        0.16,
                        walls.unwrap_or(Stuff::Wood),
                        proud,
                    );
                }
                self.mason.at(floor, 0.68 * half, Mason::hut);
                let walk = [floor - pt(1.4 * half, 0.0), floor + pt(1.4 * half, 0.0)];
                self.mason.beam(walk, 0.18, Stuff::Wood, proud + 2.0);
            }
            Likeness::Beehives => {
                let stuff = walls.unwrap_or(Stuff::Masonry);
                let tall = 1.9 * half;
                let dome = bow(floor, [half, tall], 180.0, 0.0);
                let foot = [pt(floor.x + half, ground), pt(floor.x - half, ground)];
                self.mason
                    .solid(&[&dome[..], &foot].concat(), stuff, Form::Round, proud);
                for course in 1..4 {
                    self.mason.line(
                        &bent(dome[course], dome[dome.len() - 1 - course], pt(0.0, 0.3)),
                        FINE,
                    );
                }
                self.mason
                    .blot(&Arch::Round.over(floor + pt(-0.3, 0.2), 0.5, 1.7));
            }
            _ => {
                let (usual, roofs, rise) = match sort {
                    Likeness::Turf => (Stuff::Masonry, Stuff::Leaf, 2.2),
                    Likeness::Sheds => (Stuff::Wood, Stuff::Rust, 1.2),
                    _ => (Stuff::Plaster, Stuff::Thatch, 3.0),
                };
                self.mason
                    .solid(&cellar(2.4), walls.unwrap_or(usual), Form::Round, proud);
                self.mason
                    .blot(&oblong(floor + pt(-0.4 * half, 0.2), 0.42, 1.7));
                self.window(floor + pt(0.3 * half, 0.9), 0.34, 0.9);
                self.mason
                    .gabled(floor + pt(0.0, 2.3), half + 0.6, rise, roofs);
                if self.is_lived_in() && self.chance(0.15) {
                    self.mason.smoke(floor + pt(0.0, 2.3 + rise));
                }
            }
        }
    }
}
