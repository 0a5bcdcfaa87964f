//! The lairs of beasts and monsters.

use super::Lair;
use crate::cliff::{Likeness, Point, along, pt};
use crate::topo::stroke::{lens, ripple, shifted};
use crate::topo::works::mason::{FINE, Mason};
use crate::topo::works::outlines::{bent, bow, corners, curve, disc, rod};
use crate::topo::works::{Form, Stuff};

impl Mason<'_> {
    /// `coat` is their colour, if a table gives it.
    pub(super) fn beasts(&mut self, lair: &Lair, coat: Option<Stuff>) {
        const BUILDS: [(Likeness, &str); 3] = [
            (Likeness::Pack, "prowler"),
            (Likeness::Herd, "grazer"),
            (Likeness::Troop, "ape"),
        ];
        let build = BUILDS.into_iter().find(|(word, _)| lair.is(*word));
        let half = lair.half;
        if lair.is(Likeness::Webs) {
            for (hub, radius) in [
                (pt(half + 2.5, 5.0), 5.6),
                (pt(-half - 0.5, 5.5), 3.8),
                (pt(1.5, -5.0), 4.2),
            ] {
                self.web(hub, radius);
            }
        } else if lair.is(Likeness::Comb) {
            self.comb(pt(half + 2.5, 4.0), 5.0, 1.0, coat.unwrap_or(Stuff::Thatch));
            self.swarm(lair);
        } else if lair.is(Likeness::Swarm) {
            self.swarm(lair);
        } else if lair.is(Likeness::Cones) {
            for _ in 0..26 {
                let at = self.around(lair);
                self.limpet(at);
            }
        } else if lair.is(Likeness::Cords) {
            self.cords(lair);
        } else if let Some((_, part)) = build {
            if lair.is_peopled {
                self.pack(lair, part, coat.unwrap_or(Stuff::Bark));
            }
        } else {
            for at in [pt(half + 1.6, 0.5), pt(-half - 0.8, 3.5)] {
                self.at(at, 1.6, Self::eyrie);
            }
            self.flock(13);
        }
    }

    /// Somewhere on the rock round the lair's mouth.
    fn around(&mut self, lair: &Lair) -> Point {
        let out = lair.half + 0.5 + 5.0 * self.dice.unit() * self.dice.unit();
        pt(0.5, 2.0) + Point::heading(self.dice.about(180.0)) * out
    }

    /// Six-sided cells, each `size` from its middle to a corner, in a ragged cluster.
    pub(in crate::topo::works) fn comb(
        &mut self,
        middle: Point,
        radius: f64,
        size: f64,
        stuff: Stuff,
    ) {
        let most = (radius / size) as i32;
        for (column, row) in (-most..=most).flat_map(|x| (-most..=most).map(move |y| (x, y))) {
            let out = pt(
                1.5 * f64::from(column),
                1.73 * (f64::from(row) + 0.5 * f64::from(column & 1)),
            ) * size;
            if out.size() > radius * self.dice.between(0.7, 1.05) {
                continue;
            }
            let cell = |by: f64| {
                Vec::from_iter(
                    (0..6)
                        .map(|n| middle + out + Point::heading(60.0 * f64::from(n)) * (by * size)),
                )
            };
            self.solid(
                &cell(1.0),
                stuff,
                self.facing(out),
                2.4 - 1.5 * out.size() / radius,
            );
            if self.dice.chance(0.7) {
                self.blot(&cell(0.58));
            }
        }
    }

    fn swarm(&mut self, lair: &Lair) {
        for _ in 0..10 {
            let at = self.around(lair);
            if lair.is(Likeness::Wings) {
                let turn = self.dice.about(50.0);
                let aloft = at * 1.25;
                let coat = if lair.is(Likeness::Comb) {
                    Stuff::Gold
                } else {
                    Stuff::Bark
                };
                self.within(aloft, turn, [0.12; 2], |mason| mason.part("flier", coat));
                continue;
            }
            self.patch(&disc(at, 0.3), Stuff::Void, Form::DARK, 0.5);
            self.crawler(at, 0.62, 3);
        }
    }

    fn limpet(&mut self, at: Point) {
        let size = self.dice.between(0.6, 1.4);
        let shell = disc(at, size);
        self.solid(&shell, Stuff::Bone, Form::Ball, 1.0);
        for edge in shell.iter().step_by(2) {
            self.line(&[at + pt(-0.15, 0.2) * size, *edge], FINE);
        }
    }

    /// They hang from the lip, and not quite as rope would.
    fn cords(&mut self, lair: &Lair) {
        for _ in 0..9 {
            let head = pt(self.dice.about(0.8 * lair.half), 0.6);
            let long = self.dice.between(6.0, 14.0);
            let sway =
                |down: f64| 0.5 * head.x * down + 3.0 * down * ripple(4.0 * down, 9.0 * head.x);
            let line = curve(18, |down| head + pt(sway(down), -long * down));
            self.solid(&rod(&line, [0.3, 0.14]), Stuff::Canvas, Form::Round, 1.1);
        }
    }

    fn pack(&mut self, lair: &Lair, part: &str, coat: Stuff) {
        let half = lair.half;
        let perches = [pt(half + 3.2, 2.8), pt(half + 1.0, -4.2)];
        for perch in perches {
            self.shelf(perch, 2.4, 0.8);
        }
        for foot in perches
            .into_iter()
            .chain([pt(-0.6 * half, 0.1), pt(0.4 * half, 0.1)])
        {
            let size = self.dice.between(0.15, 0.19);
            let stretch = [size * self.dice.side(), size];
            self.within(foot, 0.0, stretch, |mason| mason.part(part, coat));
        }
    }

    fn flock(&mut self, count: u8) {
        let wings = corners(&[
            0.0, -0.45, 0.3, -0.05, 0.8, 0.1, 1.5, -0.05, 0.7, 0.7, 0.0, 0.2, -0.7, 0.7, -1.5,
            -0.05, -0.8, 0.1, -0.3, -0.05,
        ]);
        for _ in 0..count {
            let out = self.dice.between(0.15, 1.0);
            let at = pt(
                12.0 * out + self.dice.about(5.0),
                5.0 + 9.0 * out + self.dice.about(3.0),
            );
            let bank = self.dice.about(30.0);
            let size = self.dice.between(0.9, 1.5);
            self.within(at, bank, [size; 2], |mason| {
                mason.solid(&wings, Stuff::Tar, Form::FRONT, 1.5)
            });
        }
    }

    /// Where it sharpens its claws.
    pub(super) fn gouges(&mut self, lair: &Lair) {
        for claw in 0..4 {
            let top = pt(
                lair.half + 1.0 + 1.3 * f64::from(claw),
                8.5 + self.dice.about(0.6),
            );
            let line = bent(top, top + pt(1.8, -7.0), pt(0.6, 0.0));
            self.paintwork(&lens(&line, -0.6, 0.6), Stuff::Plaster);
            self.paintwork(&lens(&line, -0.4, 0.2), Stuff::Void);
        }
    }

    /// Eyes in the dark, and the bones of large things thrown out below.
    pub(super) fn den(&mut self, lair: &Lair) {
        let heap = pt(0.5 * lair.half, -8.5);
        self.shelf(heap, 4.0, 0.8);
        self.ribs(heap - pt(3.0, 0.0), 3.2);
        for _ in 0..7 {
            let at = heap + pt(self.dice.about(3.0), self.dice.between(0.3, 1.2));
            self.bone(at, 1.1);
        }
        self.within(heap + pt(2.0, 1.6), -12.0, [0.11; 2], |mason| {
            mason.part("skull", Stuff::Bone)
        });
        for x in [-0.8, 0.75] {
            self.skull(pt(x * lair.half, 0.7), 0.55);
        }
        if lair.is(Likeness::Tail) {
            self.tail(pt(-0.2 * lair.half, 0.8));
        }
        if lair.is(Likeness::Wings) {
            self.flock(4);
        }
        for way in [-1.0, 1.0].into_iter().filter(|_| lair.is_cave) {
            let middle = pt(way * 1.05 - 0.5, 3.0);
            let eye = corners(&[
                -0.6 * way,
                -0.2,
                0.75 * way,
                0.5,
                0.6 * way,
                -0.15,
                0.1 * way,
                -0.42,
            ]);
            self.lamp(&shifted(&eye, middle));
            self.blot(&bow(
                middle + pt(0.15 * way, -0.05),
                [0.09, 0.3],
                0.0,
                340.0,
            ));
        }
    }

    /// It lies out over the lip, and curls.
    fn tail(&mut self, root: Point) {
        let mut heading = -125.0;
        let mut line = vec![root];
        let curl = self.dice.between(0.5, 0.75);
        for step in 0..20 {
            heading += f64::from(step) * curl * if step < 11 { 1.0 } else { -2.6 };
            line.push(line[line.len() - 1] + Point::heading(heading) * 0.8);
        }
        for spine in 1..12 {
            let (at, way) = along(&line, f64::from(spine) / 12.5);
            let out = way.left() * (0.09 * f64::from(spine) - 1.9);
            self.solid(
                &[at - way * 0.6, at + out + way * 0.5, at + way * 0.6],
                Stuff::Bone,
                Form::LIT,
                1.2,
            );
        }
        let hide = *self.dice.pick(&[Stuff::Verdigris, Stuff::Red]);
        self.solid(&rod(&line, [1.15, 0.12]), hide, Form::Round, 1.6);
        for ring in 1..16 {
            let (at, way) = along(&line, f64::from(ring) / 17.0);
            let across = way.left() * (1.05 - 0.06 * f64::from(ring));
            self.line(&bent(at - across, at + across, way * 0.3), FINE);
        }
    }
}
