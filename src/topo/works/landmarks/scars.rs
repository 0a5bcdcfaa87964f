//! Landmarks that are harm done to the rock.

use super::{RUST, SOOT};
use crate::cliff::{Point, pt};
use crate::scene::Colour;
use crate::topo::stroke::{beside, between, lens, lump, shifted, swell};
use crate::topo::works::mason::{FINE, HEAVY, Mason, PLAIN};
use crate::topo::works::outlines::{Arch, bent, bow, corners, curve, rod, tapered};
use crate::topo::works::{Form, Stuff};

impl Mason<'_> {
    /// Its guard is the floor.
    pub(super) fn sword(&mut self, floor: Point) {
        let metal = *self
            .dice
            .pick(&[Stuff::Gold, Stuff::Verdigris, Stuff::Rust, Stuff::Iron]);
        let lean = self.dice.side() * self.dice.between(4.0, 15.0);
        self.within(floor, lean, [1.0; 2], |mason| {
            let wound = pt(0.0, -55.0);
            let half = mason.dice.between(8.0, 12.0);
            mason.hollow(pt(0.0, -12.0), [21.0, 46.0], Form::Flat(0.75));
            mason.star(wound, [6.0, 46.0], 9);
            let cleft = mason.broken(
                &corners(&[
                    -19.0, -44.0, -8.0, -37.0, 9.0, -38.0, 20.0, -45.0, 0.0, -52.0,
                ]),
                0.8,
            );
            mason.hole(&shifted(&cleft, pt(0.0, -10.0)));
            for way in [-1.0, 1.0] {
                let edge = mason.broken(&[pt(way * half, -5.0), pt(way * 0.85 * half, -60.0)], 0.4);
                mason.solid(
                    &between(&edge, &[pt(0.0, -5.0), pt(0.0, -60.0)]),
                    Stuff::Plaster,
                    mason.facing(pt(way, -0.4)),
                    8.0,
                );
            }
            mason.runs([pt(-half, -8.0), pt(half, -8.0)], 38.0, RUST, 5);
            for x in [-12.0, 12.0, 0.0] {
                let size = [
                    mason.dice.between(8.0, 11.0),
                    mason.dice.between(10.0, 14.0),
                ];
                mason.boulder(wound + pt(x, -11.0), size, 9.0);
            }
            mason.runs([wound - pt(9.0, 8.0), wound + pt(9.0, -8.0)], 40.0, RUST, 6);
            let grip = *mason.dice.pick(&[Stuff::Wood, Stuff::Red, Stuff::Bone]);
            mason.solid(
                &tapered(pt(0.0, 0.0), [5.2, 3.8], 40.0),
                grip,
                Form::Round,
                10.0,
            );
            for turn in 1..9 {
                let y = 4.2 * f64::from(turn);
                mason.line(&[pt(-4.4, y - 1.4), pt(4.4, y + 1.4)], PLAIN);
            }
            mason.part("sword-guard", metal);
            mason.part("sword-pommel", metal);
        });
    }

    /// It spills over the floor of its hole.
    pub(super) fn stain(&mut self, floor: Point) {
        const BLOOD: Colour = Colour::hex(0x7d1f1c);
        let half = self.dice.between(15.0, 21.0);
        let tall = self.dice.between(24.0, 36.0);
        self.star(floor + pt(0.0, 0.5 * tall), [half, 48.0], 8);
        self.hollow(
            floor + pt(0.0, 0.5 * tall),
            [half + 7.0, 0.5 * tall + 8.0],
            Form::Cup,
        );
        let mouth = self.broken(&Arch::Pointed.over(floor, half, tall), 1.3);
        self.hole(&mouth);
        self.shelf(floor, half + 4.0, 4.0);
        let drift = self.dice.about(8.0);
        for n in 0..18 {
            let out = self.dice.about(1.0);
            let long = self.dice.between(35.0, 125.0) * (1.0 - 0.5 * out.abs());
            let run = curve(10, |down| {
                floor
                    + pt(
                        out * half * (0.7 + 0.8 * down.sqrt()) + drift * down * down,
                        1.0 - long * down,
                    )
            });
            let wide = self.dice.between(1.0, 4.2);
            self.tint(&rod(&run, [1.8 * wide, 0.6]), BLOOD, 0.6);
            // The freshest runs are still thick, and end in a bead.
            if n % 4 == 0 {
                let thick = self.broken(&rod(&run[..7], [1.0 + wide, 1.0]), 0.3);
                self.solid(&thick, Stuff::Red, Form::Round, 0.6);
                self.solid(
                    &bow(run[6], [1.9, 3.2], 0.0, 340.0),
                    Stuff::Red,
                    Form::Ball,
                    0.8,
                );
            } else if n % 2 == 0 {
                self.crack(run[0], run[8], 2.0 * HEAVY);
            }
        }
    }

    pub(super) fn claws(&mut self, floor: Point) {
        let slant = self.dice.side() * self.dice.between(10.0, 24.0);
        let hook = self.dice.about(9.0);
        let apart = self.dice.between(16.0, 26.0);
        for claw in [-1.0, 0.0, 1.0_f64] {
            let short = 7.0 * claw.abs() + self.dice.between(0.0, 7.0);
            let top = pt(claw * apart * 1.15 + slant, 54.0 - short);
            let end = pt(claw * apart * 0.8 - 0.6 * slant, floor.y + 0.5 * short);
            let line = bent(end, top, pt(hook, 0.0));
            let wide = self.dice.between(5.5, 7.5);
            let mut edge = |by: f64| {
                self.broken(
                    &beside(&line, |share| by * wide * swell(share * share.sqrt())),
                    0.6,
                )
            };
            let [lip, left, bed, right] = [1.6, 1.0, -0.1, -1.0].map(&mut edge);
            self.patch(&between(&lip, &left), Stuff::Rock, Form::Flat(-0.1), 1.5);
            self.solid(&between(&bed, &right), Stuff::Rock, Form::Flat(-0.1), -1.0);
            self.hole(&between(&left, &bed));
            for at in [2, 4, 6].map(|n| line[n]) {
                let way = self.dice.side();
                self.crack(at + pt(way * wide, 0.0), at + pt(way * 15.0, -9.0), PLAIN);
            }
        }
        self.shelf(floor, 24.0, 5.0);
        for _ in 0..4 {
            let foot = floor + pt(self.dice.side() * self.dice.between(9.0, 20.0), 0.0);
            let size = self.dice.between(2.5, 5.0);
            self.boulder(foot, [size, 1.3 * size], 6.0);
        }
    }

    pub(super) fn scorch(&mut self, floor: Point) {
        let struck = pt(self.dice.about(16.0), 50.0);
        let blast = self.broken(
            &lump(
                pt(0.0, 8.0),
                [38.0, 54.0],
                13,
                0.3,
                &mut self.dice.fork("blast"),
            ),
            2.0,
        );
        self.patch(&blast, Stuff::Rock, Form::LIT, 0.0);
        self.tint(&blast, SOOT, 0.22);
        let mut forks = vec![(struck, floor, 5.0)];
        while let Some((from, to, half)) = forks.pop() {
            let reach = from.distance(to);
            let mut zigzag = self.dice.side();
            let line = curve(7, |share| {
                zigzag = -zigzag;
                from.toward(to, share)
                    + pt(
                        zigzag * self.dice.between(0.02, 0.09) * reach * swell(share),
                        0.0,
                    )
            });
            for wider in [2.4, 4.6] {
                let soot = self.broken(
                    &lens(
                        &[from + pt(0.0, 9.0), line[2], line[4], to],
                        -wider * half,
                        wider * half,
                    ),
                    1.2,
                );
                self.tint(&soot, SOOT, 0.24);
            }
            self.patch(&rod(&line, [half, 0.2]), Stuff::Void, Form::DARK, 0.0);
            for (n, fork) in line[1..5].iter().enumerate().filter(|_| half > 1.2) {
                let way = if n % 2 == 0 { zigzag } else { -zigzag };
                let end = *fork
                    + pt(
                        way * self.dice.between(0.2, 0.42),
                        -self.dice.between(0.25, 0.5),
                    ) * reach;
                if half > 3.0 || self.dice.chance(0.4) {
                    forks.push((*fork, end, 0.5 * half));
                }
            }
        }
        self.star(struck, [2.0, 22.0], 7);
        self.shelf(floor, 18.0, 5.0);
    }

    /// Tongues of soot that rise from a hearth at the floor, round a heart that was burnt clean.
    pub(super) fn burn(&mut self, floor: Point) {
        let draught = self.dice.about(16.0);
        let tongues = 5 + self.dice.below(3);
        self.star(floor + pt(0.0, 14.0), [22.0, 52.0], 9);
        for (size, stuff) in [
            (1.0, Stuff::Tar),
            (0.66, Stuff::Rust),
            (0.36, Stuff::Plaster),
        ] {
            for n in 0..tongues {
                let out = 2.0 * n as f64 / (tongues - 1) as f64 - 1.0;
                let tall = size * (96.0 - 46.0 * out.abs()) * self.dice.between(0.75, 1.05);
                let phase = self.dice.between(0.0, 360.0);
                let spine = curve(12, |up| {
                    let lick = 5.0 * up * Point::heading(phase + 400.0 * up).y;
                    let across = 30.0 * out * (0.45 + 0.75 * up.sqrt()) + draught * up * up;
                    floor + pt(size * (across + lick), tall * up)
                });
                let half = 9.0 * size.sqrt();
                self.tint(&lens(&spine, -1.7 * half, 1.7 * half), SOOT, 0.14 * size);
                self.patch(&rod(&spine, [half, 0.2]), stuff, Form::Paint, 0.0);
                // With no colour, this black edge is all that shows it.
                let edge = beside(&spine, |up| 0.6 * half * (1.0 - up));
                self.patch(
                    &lens(&edge, -2.6 * size, 2.6 * size),
                    Stuff::Void,
                    Form::DARK,
                    0.0,
                );
            }
        }
        self.shelf(floor, 26.0, 6.0);
        for _ in 0..7 {
            let foot = floor + pt(self.dice.about(16.0), 1.0);
            let way = Point::heading(90.0 + self.dice.about(65.0));
            let long = self.dice.between(5.0, 11.0);
            self.beam([foot, foot + way * long], 1.0, Stuff::Tar, 7.0);
        }
    }

    /// A ball in a funnel of shards, whose lowest lip is the floor.
    pub(super) fn crater(&mut self, floor: Point) {
        let radius = self.dice.between(14.0, 19.0);
        let centre = floor + pt(0.0, radius + 5.0);
        let shards = 11 + self.dice.below(5);
        let mut spoke =
            |n: usize| Point::heading(360.0 * (n as f64 + self.dice.about(0.3)) / shards as f64);
        let spokes: Vec<_> = (0..shards).map(&mut spoke).collect();
        for (n, way) in spokes.iter().enumerate() {
            let next = spokes[(n + 1) % shards];
            let between = (*way + next).unit();
            let reach = radius + self.dice.between(11.0, 20.0) * (1.0 + 0.35 * between.y);
            let lip = [
                centre + *way * reach,
                centre + next * (reach + self.dice.about(4.0)),
            ];
            let heave = centre + between * (reach + self.dice.between(7.0, 16.0));
            self.rooted(
                &[lip[0], heave, lip[1]],
                Stuff::Rock,
                self.facing(between),
                2.0,
            );
            self.solid(
                &[centre, lip[0], lip[1]],
                Stuff::Rock,
                self.facing(between * -1.0),
                -2.0,
            );
            let far = self.dice.between(50.0, 90.0);
            self.crack(centre + *way * radius, centre + *way * far, 2.2 * HEAVY);
        }
        let gap = lump(
            centre + pt(-1.0, 1.0),
            [radius + 3.5; 2],
            11,
            0.1,
            &mut self.dice,
        );
        self.hole(&gap);
        let ball = lump(centre, [radius; 2], 20, 0.025, &mut self.dice);
        let stuff = *self.dice.pick(&[Stuff::Iron, Stuff::Slate, Stuff::Rust]);
        self.solid(&ball, stuff, Form::Ball, 4.0);
        for _ in 0..8 {
            let at = centre
                + Point::heading(self.dice.about(180.0)) * (radius * self.dice.between(0.2, 0.75));
            let size = self.dice.between(1.2, 3.0);
            self.line(
                &bow(at, [size; 2], 40.0, 250.0),
                if size > 2.0 { PLAIN } else { FINE },
            );
        }
        self.shelf(floor, 15.0, 5.0);
        self.runs(
            [floor - pt(10.0, 2.0), floor + pt(10.0, -2.0)],
            40.0,
            RUST,
            5,
        );
    }
}
