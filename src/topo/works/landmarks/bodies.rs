//! Landmarks in the likeness of something alive.

use super::SOOT;
use crate::cliff::{Point, along, pt};
use crate::scene::Colour;
use crate::topo::stroke::{between, shifted};
use crate::topo::works::mason::{FINE, HEAVY, Mason, PLAIN};
use crate::topo::works::outlines::{Arch, bent, bow, curve, disc, rod};
use crate::topo::works::{Form, Stuff};

impl Mason<'_> {
    pub(super) fn face(&mut self) {
        self.hollow(pt(0.0, 2.0), [46.0, 54.0], Form::Flat(0.8));
        let lean = self.dice.about(12.0);
        let breadth = self.dice.between(0.78, 1.2);
        self.within(pt(0.0, 0.0), lean, [breadth, 1.0], |mason| {
            for part in [
                "head", "eyes", "cheeks", "chin", "mouth", "brow", "nose", "hat",
            ] {
                mason.part(&format!("face-{part}"), Stuff::Rock);
            }
        });
        let side = self.dice.side();
        self.crack(pt(side * 12.0, 48.0), pt(side * 27.0, -18.0), 1.3 * HEAVY);
        self.runs(
            [pt(-side * 12.0, 5.0), pt(-side * 24.0, 5.0)],
            34.0,
            SOOT.thinned(0.6),
            3,
        );
        self.overlap(36.0, 9.0);
    }

    /// A print pressed deep into the rock, whose heel is the floor.
    pub(super) fn hand(&mut self, floor: Point) {
        let splay = self.dice.between(0.45, 1.5);
        let reach = self.dice.between(0.78, 1.2);
        let nail = *self.dice.pick(&[4.5, 4.5, 13.0]);
        let mut outline = vec![floor + pt(15.0, 0.0), pt(22.0, -10.0)];
        let mut fingers = Vec::new();
        // From the little finger to the thumb: where each starts, how it points, and how long it is.
        for (root, turn, long) in [
            (pt(18.5, 9.0), -24.0, 25.0),
            (pt(7.5, 15.0), -9.0, 33.0),
            (pt(-4.0, 17.0), 2.0, 36.0),
            (pt(-15.0, 13.0), 14.0, 33.0),
            (pt(-21.0, -9.0), 52.0, 25.0),
        ] {
            let degrees = 90.0 + turn * splay + self.dice.about(4.0);
            let way = Point::heading(degrees);
            let tip = root + way * (long * reach * self.dice.between(0.88, 1.06) + 4.5 - nail);
            outline.push(root - way.left() * 5.0);
            outline.extend(curve(8, |share| {
                let across = 2.0 * share - 1.0;
                tip + way.left() * (4.5 * across) + way * (nail * (1.0 - across * across))
            }));
            outline.push(root + way.left() * 5.0);
            fingers.push([root, tip]);
        }
        outline.push(floor - pt(14.0, 0.0));
        let side = self.dice.side();
        let pigment = *self.dice.pick(&[0xa8492f, 0x3d3632, 0xc08a3a]);
        self.star(pt(0.0, 8.0), [24.0, 62.0], 9);
        let turn = self.dice.about(24.0);
        let breadth = side * self.dice.between(0.85, 1.25);
        self.within(pt(0.0, 0.0), turn, [breadth, 1.0], |mason| {
            let outline = mason.broken(&outline, 0.45);
            mason.solid(&outline, Stuff::Rock, Form::DIM, -6.0);
            mason.tint(&outline, Colour::hex(pigment), 0.55);
            mason.line(&outline, HEAVY);
            // The wall of the print is black where it faces away from the light.
            for leg in outline
                .windows(2)
                .filter(|leg| (leg[1] - leg[0]).left().dot(pt(side, -1.0)) > 0.0)
            {
                mason.blot(&between(leg, &shifted(leg, pt(1.7 * side, -1.5))));
            }
            for [root, tip] in fingers {
                let across = (tip - root).unit().left() * 3.0;
                for at in [0.1, 0.42, 0.72].map(|share| root.toward(tip, share)) {
                    mason.line(&[at - across, at + across], FINE);
                }
            }
            mason.line(&bent(pt(-17.0, 3.0), pt(-3.0, -19.0), pt(5.0, 3.0)), PLAIN);
            mason.line(&bent(pt(-15.0, 5.0), pt(16.0, -5.0), pt(0.0, 2.0)), PLAIN);
            mason.line(&bent(pt(-7.0, 11.0), pt(20.0, 3.0), pt(0.0, -2.5)), PLAIN);
        });
        self.shelf(floor, 17.0, 4.0);
    }

    /// Its lower lid is the floor.
    pub(super) fn eye(&mut self, floor: Point) {
        let half = self.dice.between(30.0, 46.0);
        let slant = self.dice.about(10.0);
        let corners = [pt(-half, -3.0 - slant), pt(half, -3.0 + slant)];
        let lid = |rise: f64, wider: f64| {
            bent(
                corners[0] - pt(wider, 0.0),
                corners[1] + pt(wider, 0.0),
                pt(0.0, rise),
            )
        };
        let open = self.dice.between(13.0, 21.0);
        let sill = floor.y + 3.0;
        self.hollow(pt(0.0, 2.0), [48.0, 36.0], Form::DIM);
        self.solid(
            &between(&lid(open + 4.0, 0.0), &lid(sill - 3.0, 0.0)),
            Stuff::Masonry,
            Form::Ball,
            1.0,
        );
        let gaze = pt(self.dice.about(10.0), open - 15.0);
        let iris = *self
            .dice
            .pick(&[Stuff::Gold, Stuff::Verdigris, Stuff::Rust, Stuff::Slate]);
        self.solid(&disc(gaze, 16.0), iris, Form::FRONT, 1.5);
        for n in 0..26 {
            let way = Point::heading(360.0 * f64::from(n) / 26.0);
            let inner = self.dice.between(8.0, 13.0);
            self.line(&[gaze + way * inner, gaze + way * 15.5], FINE);
        }
        let pupil = *self.dice.pick(&[[7.0, 7.0], [3.0, 12.0], [10.0, 3.6]]);
        self.hole(&bow(gaze, pupil, 0.0, 340.0));
        for corner in corners {
            self.crack(corner, corner.toward(gaze, 0.45), PLAIN);
            for fan in [-8.0, 1.0, 9.0] {
                self.crack(corner * 1.1, corner * 1.5 + pt(0.0, fan), HEAVY);
            }
        }
        for (inner, outer, proud) in [(sill, sill - 8.0, 6.0), (open, open + 9.0, 7.0)] {
            let outer = self.broken(&lid(outer, 5.0), 0.7);
            self.solid(
                &between(&lid(inner, 0.0), &outer),
                Stuff::Rock,
                Form::Round,
                1.4 * proud,
            );
        }
        self.line(&lid(open, 0.0), 1.8 * HEAVY);
        self.line(&lid(sill - 14.0, -6.0)[1..8], PLAIN);
        for stone in lid(open + 17.0, 2.0).into_iter().skip(1).take(7) {
            let size = [self.dice.between(6.0, 8.5), self.dice.between(7.0, 13.0)];
            self.boulder(stone + pt(0.0, 2.0), size, 10.0);
        }
        self.runs(
            [corners[0], corners[0] + pt(8.0, -6.0)],
            50.0,
            SOOT.thinned(0.7),
            4,
        );
    }

    /// Its ribs hang round the floor.
    pub(super) fn skeleton(&mut self, floor: Point) {
        self.hollow(pt(0.0, 0.0), [50.0, 42.0], Form::Flat(0.7));
        let side = self.dice.side();
        self.shelf(floor, 17.0, 2.0);
        let rearing = side * self.dice.between(-15.0, 30.0);
        self.within(pt(0.0, 0.0), rearing, [1.12 * side, 1.12], |mason| {
            let neck = pt(27.0, mason.dice.between(8.0, 26.0));
            let hips = pt(-27.0, mason.dice.between(2.0, 12.0));
            let back = bent(neck, hips, pt(0.0, mason.dice.between(7.0, 13.0)));
            let tip = pt(
                mason.dice.between(-22.0, 12.0),
                mason.dice.between(-44.0, -34.0),
            );
            let spine = [&back[..], &bent(hips, tip, pt(-21.0, -9.0))[1..]].concat();
            let bone = |mason: &mut Mason, line: &[Point], halves| {
                mason.solid(&rod(line, halves), Stuff::Bone, Form::LIT, 2.5)
            };
            if mason.dice.chance(0.6) {
                let wrist = back[2] + pt(-4.0, 22.0);
                bone(mason, &[back[2], wrist], [1.8, 1.3]);
                for finger in 0..3 {
                    let way = Point::heading(170.0 + 17.0 * f64::from(finger));
                    bone(
                        mason,
                        &bent(wrist, wrist + way * 42.0, pt(0.0, 4.0)),
                        [1.2, 0.4],
                    );
                }
            }
            for (root, knee) in [(back[1], pt(3.0, -24.0)), (hips, pt(7.0, -17.0))] {
                let ankle = root + knee + pt(mason.dice.between(-6.0, 9.0), -13.0);
                bone(mason, &[root, root + knee], [2.3, 1.5]);
                bone(mason, &[root + knee, ankle], [1.7, 1.1]);
                for toe in [-60.0, -25.0, 10.0] {
                    bone(
                        mason,
                        &[ankle, ankle + Point::heading(toe) * 8.0],
                        [1.0, 0.3],
                    );
                }
            }
            let ribs = 6 + mason.dice.below(3);
            for n in 0..ribs {
                let share = n as f64 / ribs as f64;
                let (root, _) = along(&back, 0.2 + 0.68 * share);
                let snapped = if mason.dice.chance(0.2) { 0.5 } else { 1.0 };
                let long = (root.y - floor.y) * (1.05 - 0.3 * share * share) * snapped;
                bone(
                    mason,
                    &bent(root, root + pt(-3.0, -long), pt(0.17 * long, 0.0)),
                    [1.6, 0.7],
                );
            }
            for n in (0..26).rev() {
                let share = f64::from(n) / 26.0;
                let (at, way) = along(&spine, share);
                let size = 3.1 * (1.0 - 0.75 * share * share);
                bone(
                    mason,
                    &[at, at - way.left() * (2.3 * size) + way * size],
                    [0.5 * size, 0.1],
                );
                bone(
                    mason,
                    &[at - way * 1.9, at + way * 1.9],
                    [size, 0.85 * size],
                );
            }
            let nod = mason.dice.between(-45.0, 15.0);
            mason.within(neck + Point::heading(nod) * 9.0, nod, [0.85; 2], |mason| {
                mason.part("skull", Stuff::Bone)
            });
        });
    }

    /// A shell that grows by the same share in each whorl, and rests on the floor.
    pub(super) fn spiral(&mut self, floor: Point) {
        let growth = self.dice.between(1.9, 2.5);
        let ribs = self.dice.between(11.0, 17.0);
        let stuff = *self
            .dice
            .pick(&[Stuff::Bone, Stuff::Rock, Stuff::Canvas, Stuff::Thatch]);
        let end = self.dice.between(-70.0, -20.0);
        let side = self.dice.side();
        let radius = |turned: f64| 43.0 * libm::pow(growth, -turned / 360.0);
        let centre = floor + pt(-5.0 * side, radius(end + 90.0) - 1.0);
        self.hollow(pt(0.0, 10.0), [45.0, 42.0], Form::DIM);
        self.within(centre, 0.0, [side, 1.0], |mason| {
            let place = |turned: f64, out: f64| {
                let inner = 0.94 / growth;
                Point::heading(end - turned) * (radius(turned) * (inner + (1.0 - inner) * out))
            };
            for n in (0..(1150.0 / ribs) as usize).rev() {
                let [from, to] = [n, n + 1].map(|n| n as f64 * ribs);
                let way = Point::heading(end - from);
                let proud = 0.16 * radius(from);
                for ([low, high], form) in [
                    ([0.0, 0.28], mason.facing(way * -1.0)),
                    ([0.28, 0.7], Form::LIT),
                    ([0.7, 1.0], mason.facing(way)),
                ] {
                    mason.patch(
                        &[
                            place(from, low),
                            place(from, high),
                            place(to, high),
                            place(to, low),
                        ],
                        stuff,
                        form,
                        proud,
                    );
                }
            }
            for n in 0..(800.0 / ribs) as usize {
                let turned = n as f64 * ribs;
                let rib = curve(4, |out| place(turned + 22.0 * out * (1.0 - out), out));
                mason.line(&rib[n % 2..], if turned < 360.0 { PLAIN } else { FINE });
            }
            mason.line(&curve(140, |share| place(1150.0 * share, 1.0)), HEAVY);
            mason.hole(&between(
                &curve(6, |out| place(-26.0 * out * (1.0 - out), out)),
                &curve(6, |out| place(40.0 * out * (1.0 - out), out)),
            ));
        });
        self.crack(centre + pt(-20.0, 36.0), centre + pt(-8.0, -4.0), HEAVY);
        self.shelf(floor, 24.0, 8.0);
        self.overlap(36.0, 9.0);
    }

    pub(in crate::topo::works) fn giant(&mut self, stone: Stuff) {
        for part in ["robe", "arms", "head"] {
            self.part(&format!("statue-{part}"), stone);
        }
    }

    pub(super) fn colossus(&mut self, floor: Point) {
        let arch = *self.dice.pick(&Arch::ALL);
        let half = self.dice.between(28.0, 34.0);
        let niche = self.broken(&arch.over(floor, half, 96.0), 0.9);
        self.star(pt(0.0, 14.0), [30.0, 58.0], 7);
        self.solid(&niche, Stuff::Rock, Form::Flat(1.0), -2.0);
        self.tint(&niche, SOOT, 0.4);
        self.line(
            &shifted(&niche[..niche.len() * 2 / 3], pt(0.6, -0.6)),
            1.6 * HEAVY,
        );
        let breadth = self.dice.between(0.95, 1.2) * self.dice.side();
        let stone = *self
            .dice
            .pick(&[Stuff::Masonry, Stuff::Masonry, Stuff::Plaster, Stuff::Raw]);
        self.within(pt(0.0, 0.0), 0.0, [breadth, 1.0], |mason| {
            mason.giant(stone)
        });
        self.crack(pt(-16.0, -12.0), pt(16.0, -30.0), HEAVY);
        self.shelf(floor, half + 2.0, 6.0);
    }
}
