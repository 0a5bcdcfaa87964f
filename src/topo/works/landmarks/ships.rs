//! Ships that came to grief. Each is about 100 units long.

use super::SOOT;
use crate::cliff::{Point, pt};
use crate::topo::stroke::between;
use crate::topo::works::mason::{FINE, HEAVY, Mason};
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
}
