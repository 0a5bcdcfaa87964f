//! Aircraft that came to grief. Each is about 100 units long.

use super::{RUST, SOOT};
use crate::cliff::{Point, pt};
use crate::topo::stroke::shifted;
use crate::topo::works::mason::{FINE, HEAVY, Mason, PLAIN};
use crate::topo::works::outlines::{bent, bow, corners, curve, disc, oblong, rod, tapered};
use crate::topo::works::{Form, Stuff};

impl Mason<'_> {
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
