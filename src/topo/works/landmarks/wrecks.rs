//! Craft that came to grief. Each is about 100 units long.

use super::{RUST, SOOT};
use crate::cliff::{Point, pt};
use crate::topo::stroke::{between, shifted};
use crate::topo::works::mason::{FINE, HEAVY, Mason, PLAIN};
use crate::topo::works::outlines::{bent, bow, corners, curve, disc, oblong, rod, tapered};
use crate::topo::works::{Form, Stuff};

/// A place on a hull: `along` it from the stern, and `down` from its rail to its keel, each from 0 to 1.
fn hull(along: f64, down: f64) -> Point {
    let out = 2.0 * along - 1.0;
    let rail = pt(46.0 * out, -5.0 + 8.0 * out * out);
    let keel = pt(36.0 * out - 2.0, -29.0 + 5.0 * out * out * out * out);
    rail.toward(keel, down) + pt(12.0 * out * down * (1.0 - down), 0.0)
}

impl Mason<'_> {
    pub(super) fn wedged_ship(&mut self) {
        self.hollow(pt(0.0, 4.0), [48.0, 44.0], Form::LIT);
        let [x, y] = [self.dice.about(14.0), self.dice.between(-80.0, -48.0)];
        let cleft = self.broken(
            &corners(&[
                -32.0,
                -15.0,
                30.0,
                -15.0,
                6.0 + 0.3 * x,
                -38.0,
                x,
                y,
                0.3 * x - 7.0,
                -37.0,
            ]),
            1.4,
        );
        self.hole(&cleft);
        let side = self.dice.side();
        let tilt = self.dice.about(22.0);
        let build = [
            side * self.dice.between(0.95, 1.2),
            self.dice.between(0.95, 1.25),
        ];
        self.within(pt(0.0, 0.0), tilt, build, Self::ship);
        for way in [-1.0, 1.0] {
            let grip = pt(
                way * self.dice.between(22.0, 32.0),
                way * 0.5 * tilt - self.dice.between(17.0, 23.0),
            );
            let jaw = [
                pt(way * 5.0, -62.0),
                pt(way * 11.0, -36.0),
                grip,
                grip + pt(way * 14.0, 5.0),
                pt(way * 52.0, -34.0),
            ];
            let jaw = self.broken(&jaw, 1.3);
            self.rooted(&jaw, Stuff::Rock, Form::Flat(0.16 - 0.1 * way), 11.0);
            self.crack(grip, grip + pt(way * 4.0, -28.0), HEAVY);
        }
    }

    /// A hull, a breach, and what masts are left. Its deck is a little below the origin.
    pub(in crate::topo::works) fn ship(&mut self) {
        let masts = *self
            .dice
            .pick(&[&[-20.0, 3.0, 25.0][..], &[-12.0, 17.0], &[2.0]]);
        let tallest = self.dice.below(masts.len());
        let mut stayed = hull(0.0, 0.0) + pt(0.0, 9.0);
        for (n, x) in masts.iter().enumerate() {
            let head = self.ship_mast(pt(*x, -8.0), n == tallest);
            self.line(&bent(stayed, head, pt(0.0, -4.0)), FINE);
            stayed = head;
        }
        let sprit = hull(1.0, 0.0) + pt(self.dice.between(8.0, 15.0), 9.0);
        self.line(&bent(stayed, sprit, pt(0.0, -5.0)), FINE);
        if masts.len() > 1 {
            self.beam([hull(0.9, 0.1), sprit], 0.9, Stuff::Wood, 6.0);
            return self.hulk();
        }
        self.hulk();
        self.galley();
    }

    /// A curled prow, shields on the rail, and what oars are left.
    fn galley(&mut self) {
        let neck = bent(
            hull(0.99, 0.25),
            hull(1.0, 0.0) + pt(3.0, 20.0),
            pt(4.0, 0.0),
        );
        let curl = bow(neck[8] - pt(4.0, 0.0), [4.0; 2], 0.0, 240.0);
        self.solid(
            &rod(&[&neck[..], &curl[1..]].concat(), [3.2, 1.0]),
            Stuff::Wood,
            Form::Round,
            8.5,
        );
        for bench in 3..11 {
            let along = f64::from(bench) / 12.0;
            if self.dice.chance(0.6) {
                let oar = Point::heading(self.dice.between(-135.0, -105.0))
                    * self.dice.between(16.0, 34.0);
                let port = hull(along, 0.25);
                self.solid(
                    &rod(&[port, port + oar], [0.5, 1.3]),
                    Stuff::Thatch,
                    Form::LIT,
                    12.0,
                );
            }
            let paint = *self.dice.pick(&[Stuff::Red, Stuff::Gold, Stuff::Plaster]);
            self.solid(&disc(hull(along, 0.02), 3.0), paint, Form::Ball, 9.0);
        }
    }

    /// The same hull with a long house on it, and no masts.
    pub(in crate::topo::works) fn barge(&mut self) {
        self.block(pt(6.0, -8.0), [26.0, 19.0], Stuff::Wood, 5.0);
        for x in [-13.0, -4.0, 5.0, 14.0] {
            self.blot(&oblong(pt(x, 2.0), 1.6, 4.0));
        }
        let roof = tapered(pt(6.0, 10.0), [31.0, 22.0], 11.0);
        self.solid(&roof, Stuff::Tar, Form::FRONT, 7.0);
        self.planks([[roof[0], roof[1]], [roof[3], roof[2]]], 12);
        self.hulk();
    }

    fn hulk(&mut self) {
        let castle = self.dice.between(7.0, 13.0);
        let poop = [
            hull(0.0, 0.1),
            hull(0.0, 0.0) + pt(-2.0, castle),
            hull(0.22, 0.0) + pt(0.0, castle + 1.0),
            hull(0.24, 0.1),
        ];
        let paint = *self
            .dice
            .pick(&[Stuff::Red, Stuff::Slate, Stuff::Wood, Stuff::Verdigris]);
        self.solid(&poop, paint, Form::FRONT, 7.0);
        for along in [0.04, 0.1, 0.16] {
            self.blot(&oblong(hull(along, 0.0) + pt(0.0, 0.3 * castle), 1.3, 3.4));
        }
        let strake = |down: f64| curve(14, |along| hull(along, down));
        let ends = |along: f64| curve(5, |down| hull(along, down));
        let stern: Vec<_> = ends(0.0).into_iter().rev().collect();
        let keel: Vec<_> = strake(1.0).into_iter().rev().collect();
        let timber = *self
            .dice
            .pick(&[Stuff::Wood, Stuff::Wood, Stuff::Bark, Stuff::Thatch]);
        self.solid(
            &[strake(0.0), ends(1.0), keel, stern].concat(),
            timber,
            Form::Belly,
            8.0,
        );
        self.solid(
            &between(&strake(0.14), &strake(0.27)),
            paint,
            Form::FRONT,
            8.5,
        );
        for down in [0.27, 0.39, 0.51, 0.63, 0.75, 0.87] {
            self.line(&strake(down), FINE);
            // Each plank has weathered in its own way.
            for _ in 0..4 {
                let from = self.dice.between(0.0, 0.8);
                let plank = |down: f64| curve(4, |along| hull(from + 0.2 * along, down));
                let stain = *self.dice.pick(&[0x2b2622, 0x6f7a5a, 0xd9d2c0]);
                self.tint(
                    &between(&plank(down), &plank(down + 0.12)),
                    crate::scene::Colour::hex(stain),
                    0.3,
                );
                self.line(&[hull(from, down), hull(from, down + 0.12)], FINE);
            }
        }
        self.runs([hull(0.1, 0.2), hull(0.9, 0.2)], 20.0, SOOT.thinned(0.6), 9);
        for port in 1..8 {
            self.blot(&oblong(hull(f64::from(port) / 8.0, 0.25), 1.2, 2.4));
        }
        self.breach();
    }

    /// Planks torn from the hull, and the ribs behind them.
    fn breach(&mut self) {
        let middle = 0.5 + self.dice.side() * self.dice.between(0.12, 0.26);
        let half = self.dice.between(0.08, 0.17);
        let mut edge = |way: f64| -> Vec<Point> {
            let plank = |n: i32| {
                let along =
                    middle + way * half * self.dice.between(0.55, 1.1) * (0.6 + 0.1 * f64::from(n));
                [n, n + 1].map(|n| hull(along, 0.28 + 0.12 * f64::from(n)))
            };
            (0..5).flat_map(plank).collect()
        };
        let [aft, fore] = [-1.0, 1.0].map(&mut edge);
        self.hole(&between(&aft, &fore));
        for rib in [-0.5, 0.0, 0.5] {
            let rib = curve(4, |down| hull(middle + rib * half, 0.28 + 0.62 * down));
            self.patch(&rod(&rib, [0.8; 2]), Stuff::Wood, Form::LIT, 7.0);
        }
    }

    /// Gives its head, or where it snapped.
    fn ship_mast(&mut self, step: Point, stands: bool) -> Point {
        let stands = stands || self.dice.chance(0.25);
        let tall = if stands {
            self.dice.between(46.0, 58.0)
        } else {
            self.dice.between(14.0, 28.0)
        };
        let up = Point::heading(90.0 + self.dice.about(9.0));
        let head = step + up * tall;
        for foot in [-7.0, -4.0, 5.0] {
            self.line(&[step + pt(foot, 2.0), step.toward(head, 0.7)], FINE);
        }
        self.solid(
            &rod(&[step, head], [1.4, 0.8]),
            Stuff::Wood,
            Form::FRONT,
            5.0,
        );
        if !stands {
            let fallen = head
                + Point::heading(-90.0 + self.dice.side() * self.dice.between(40.0, 75.0)) * 24.0;
            self.beam([head, fallen], 0.8, Stuff::Wood, 5.0);
            return head;
        }
        for (share, half) in [(0.62, 15.0), (0.92, 10.0)] {
            let sling = step.toward(head, share);
            let across = Point::heading(self.dice.about(16.0)) * half;
            if share < 0.7 || self.dice.chance(0.6) {
                let deep = half * self.dice.between(0.9, 1.5);
                let mut rag = 0.0;
                let hem = curve(9, |share| {
                    rag = if rag > 0.8 {
                        self.dice.between(0.35, 0.8)
                    } else {
                        self.dice.between(0.7, 1.1)
                    };
                    sling + across * (0.9 - 1.8 * share) + pt(2.5 * rag, -deep * rag)
                });
                self.solid(
                    &[&[sling - across * 0.92, sling + across * 0.92], &hem[..]].concat(),
                    Stuff::Canvas,
                    Form::Round,
                    6.5,
                );
                for seam in [3, 6] {
                    self.line(
                        &[sling + across * (0.9 - 0.2 * seam as f64), hem[seam]],
                        FINE,
                    );
                }
            }
            self.beam([sling - across, sling + across], 0.6, Stuff::Wood, 7.0);
        }
        head
    }

    /// A biplane with its nose in the rock. Its lower wing is the floor.
    pub(in crate::topo::works) fn aeroplane(&mut self, floor: Point) {
        let cloth = *self
            .dice
            .pick(&[Stuff::Plaster, Stuff::Red, Stuff::Gold, Stuff::Verdigris]);
        let side = self.dice.side();
        let tilt = side * self.dice.between(6.0, 32.0);
        let span = self.dice.between(1.05, 1.3);
        self.within(floor, tilt, [side * span, 1.15], |mason| {
            let nose = pt(0.0, -32.0);
            mason.star(nose, [5.0, 40.0], 9);
            mason.runs([nose - pt(10.0, 0.0), nose + pt(10.0, 0.0)], 50.0, SOOT, 7);
            mason.wing(pt(0.0, -9.0), [38.0, 11.0], Stuff::Plaster, 5.0);
            let tail = pt(mason.dice.about(9.0), 52.0);
            mason.wing(tail - pt(0.0, 7.0), [17.0, 10.0], cloth, 8.0);
            mason.solid(
                &rod(&bent(nose, tail, pt(-0.2 * tail.x, 0.0)), [8.5, 2.4]),
                cloth,
                Form::Round,
                9.0,
            );
            mason.solid(
                &shifted(&corners(&[0.0, -10.0, 7.0, 0.0, 6.0, 7.0, 0.0, 5.0]), tail),
                Stuff::Slate,
                Form::FRONT,
                10.0,
            );
            mason.hole(&bow(pt(0.0, 7.0), [3.0, 4.5], 0.0, 340.0));
            mason.solid(&oblong(nose, 7.2, 9.0), Stuff::Iron, Form::Round, 9.0);
            for strut in [-32.0, -18.0, 18.0] {
                mason.line(
                    &[pt(strut, -3.0), pt(strut, -16.0), pt(strut * 0.5, -3.0)],
                    PLAIN,
                );
            }
            mason.wing(pt(-10.0, -23.0), [33.0, 11.0], cloth, 11.0);
            let droop = mason.dice.between(-60.0, -25.0);
            mason.within(pt(23.0, -17.0), droop, [1.0; 2], |mason| {
                for rib in 0..5 {
                    let x = 2.0 + 4.4 * f64::from(rib);
                    mason.beam([pt(x, -6.0), pt(x, 5.0)], 0.4, Stuff::Wood, 9.0);
                }
                for spar in [-4.0, 3.0] {
                    mason.beam([pt(-1.0, spar), pt(23.0, spar)], 0.6, Stuff::Wood, 9.0);
                }
            });
            for (radius, stuff) in [
                (4.6, Stuff::Slate),
                (3.0, Stuff::Plaster),
                (1.5, Stuff::Red),
            ] {
                mason.patch(&disc(pt(-31.0, -17.5), radius), stuff, Form::LIT, 11.0);
            }
            mason.solid(
                &rod(
                    &bent(nose, nose + pt(-19.0, -3.0), pt(0.0, -3.0)),
                    [0.8, 1.8],
                ),
                Stuff::Wood,
                Form::FRONT,
                8.0,
            );
            for x in [-8.0, 8.0, 0.0] {
                mason.boulder(nose + pt(x, -9.0), [7.0, 11.0], 10.0);
            }
            mason.runs([nose - pt(6.0, 8.0), nose + pt(6.0, -8.0)], 30.0, RUST, 3);
        });
    }

    fn wing(&mut self, foot: Point, [half, chord]: [f64; 2], cloth: Stuff, proud: f64) {
        let tip = |way: f64, from: f64| {
            bow(
                foot + pt(way * (half - 3.0), chord / 2.0),
                [3.5, chord / 2.0],
                from,
                from + 180.0,
            )
        };
        self.solid(
            &[tip(1.0, -90.0), tip(-1.0, 90.0)].concat(),
            cloth,
            Form::FRONT,
            proud,
        );
        for rib in 1..(half / 2.2) as usize {
            let at = foot + pt(4.4 * rib as f64 - half, 0.0);
            self.line(&[at, at + pt(0.0, chord)], FINE);
        }
        let tear = foot + pt(self.dice.about(0.7 * half), 0.25 * chord);
        self.blot(&tapered(tear, [2.0, 0.3], 0.6 * chord));
    }

    /// An envelope, burnt down to its girders at one end, over a gondola.
    pub(in crate::topo::works) fn airship(&mut self) {
        let girth = self.dice.between(17.0, 21.0);
        let skin = |along: f64, up: f64| {
            let out = 2.0 * along - 1.0;
            let radius = girth * (1.0 - out * out).max(0.0).sqrt() * (0.82 + 0.3 * along);
            // Its back is broken.
            pt(58.0 * out, 14.0 + up * radius - 9.0 * (out + 0.1).abs())
        };
        for up in [-1.0, 1.0] {
            let root = skin(0.03, up);
            let fin = [
                skin(0.24, up),
                root + pt(7.0, 15.0 * up),
                root + pt(-2.0, 14.0 * up),
                root,
            ];
            self.solid(&fin, Stuff::Red, Form::FRONT, 2.0);
        }
        let burnt = self.dice.between(0.5, 0.68);
        for up in [-1.0, -0.7, -0.25, 0.25, 0.7, 1.0] {
            self.line(&curve(14, |share| skin(0.4 + 0.6 * share, up)), PLAIN);
        }
        for ring in 5..12 {
            let along = f64::from(ring) / 12.0;
            self.line(
                &bent(skin(along, -1.0), skin(along, 1.0), pt(3.0, 0.0)),
                HEAVY,
            );
            self.line(
                &bent(skin(along, -1.0), skin(along, 1.0), pt(-3.0, 0.0)),
                FINE,
            );
        }
        let tear = curve(9, |share| {
            skin(burnt + self.dice.about(0.07), 1.0 - 2.0 * share)
        });
        let back = curve(14, |share| skin((burnt - 0.06) * share * share, 1.0));
        let belly = curve(14, |share| {
            skin((burnt - 0.06) * (1.0 - share) * (1.0 - share), -1.0)
        });
        self.solid(
            &[back, tear, belly].concat(),
            Stuff::Canvas,
            Form::Belly,
            5.0,
        );
        for up in [-0.6, -0.1, 0.4, 0.78] {
            self.line(&curve(10, |share| skin((burnt - 0.07) * share, up)), FINE);
        }
        // The gondola hangs over the edge.
        let car = pt(self.dice.side() * 22.0, -27.0);
        for x in [-11.0, 0.0, 11.0] {
            self.line(
                &[car + pt(x, 8.0), skin(0.5 + (car.x + x) / 116.0, -0.9)],
                PLAIN,
            );
        }
        self.solid(
            &tapered(car, [11.0, 15.0], 9.0),
            Stuff::Wood,
            Form::Belly,
            7.0,
        );
        for x in [-9.0, -4.5, 0.0, 4.5, 9.0] {
            self.blot(&oblong(car + pt(x, 4.0), 1.3, 3.0));
        }
    }
}
