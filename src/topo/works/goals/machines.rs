//! Wrecks on the rim. Each lies a little behind it, so that it has sunk into the rock and is not perched on it.

use super::{Builder, ChiefPart};
use crate::cliff::{Likeness, Point, pt};
use crate::topo::stroke::between;
use crate::topo::works::mason::{FINE, HEAVY, Mason, PLAIN};
use crate::topo::works::outlines::{bent, bow, curve, disc, oblong, rod, tapered};
use crate::topo::works::{Form, Stuff};

const ORIGIN: Point = pt(0.0, 0.0);

impl Builder<'_> {
    pub(super) fn wreck(&mut self) {
        use Likeness::*;
        let usual = if self.sight.environs.theme == "expedition" {
            Airship
        } else {
            Ship
        };
        let forms = [
            Ship, Barge, Airship, Aeroplane, Engine, Beast, Drill, Cylinder, Sphere, Orrery,
            Wagons, Cannon, House, Wheel,
        ];
        let form = self.first_of(&forms).unwrap_or(usual);
        let x = self.seat(9.0);
        self.chief = ChiefPart {
            x,
            half: 7.0,
            top: 8.0,
        };
        match form {
            Engine => return self.engine(),
            Wheel => return self.treadwheel(x, 7.0),
            Wagons => return self.wagons(x),
            _ => {}
        }
        let side = self.mason.dice.side();
        let slope = (self.ground(x + 8.0) - self.ground(x - 8.0)).clamp(-3.0, 3.0);
        let tilt = 2.0 * slope + self.roll(6.0, 11.0) * self.mason.dice.side();
        // A craft is 100 units long. Where there is little room, a smaller one has come to grief.
        let room = self
            .origin
            .x
            .min(f64::from(self.sight.environs.width_m) - self.origin.x);
        let size = ((room - x.abs() + 6.0) / 62.0).clamp(0.19, 0.33 * self.ambition.min(1.0));
        let stuff = Stuff::named(&self.sight.drawn_as.goal);
        let seat = pt(x, 0.5 * self.levels(x, 5.0)[0].max(-4.0));
        self.mason.behind = matches!(form, Ship | Barge | Drill | Cylinder | Sphere | House);
        self.mason
            .within(seat, tilt, [side, 1.0], |mason| match form {
                Airship => mason.at(pt(0.0, 2.0 * size), size, Mason::airship),
                Aeroplane => mason.at(ORIGIN, 0.17, |mason| mason.aeroplane(pt(0.0, 28.0))),
                Barge => mason.at(pt(0.0, 22.0 * size), size, Mason::barge),
                Beast => mason.effigy(stuff.unwrap_or(Stuff::Wood)),
                Drill | Cylinder => mason.hull_of_iron(form == Drill),
                Sphere => mason.sphere(),
                Orrery => mason.orrery(),

                Cannon => mason.bombard(),
                House => mason.fallen_house(),
                _ => mason.at(pt(0.0, 20.0 * size), size, Mason::ship),
            });
        self.mason.behind = false;
        self.rubble([x - 10.0, x + 10.0], 8, 4.0);
    }

    /// An armoured car, and another that it has dragged up after it. Each stands as the rim lets it.
    fn wagons(&mut self, x: f64) {
        let stuff = Stuff::named(&self.sight.drawn_as.goal).unwrap_or(Stuff::Rust);
        for x in [x - 5.4, x + 5.4] {
            let [back, front] = [-3.2, 3.2].map(|axle| self.ground(x + axle).max(-9.0));
            let turn = (9.0 * (front - back)).clamp(-40.0, 40.0);
            self.mason
                .within(pt(x, (back + front) / 2.0 - 0.3), turn, [1.0; 2], |mason| {
                    mason.wagon(stuff)
                });
        }
    }
}

impl Mason<'_> {
    /// A hollow beast of planks or plates, on its knees.
    fn effigy(&mut self, stuff: Stuff) {
        for (hip, knee, hoof) in [
            (pt(-5.5, 6.0), pt(-7.5, 2.0), pt(-6.0, -2.0)),
            (pt(4.0, 5.0), pt(7.0, 0.4), pt(2.5, -0.6)),
        ] {
            self.solid(&rod(&[hip, knee], [1.7, 1.0]), stuff, Form::DIM, 1.2);
            self.solid(&rod(&[knee, hoof], [1.0, 0.7]), stuff, Form::DIM, 1.2);
        }
        self.solid(
            &rod(
                &bent(pt(-8.0, 9.0), pt(-10.0, 3.0), pt(-1.0, 0.5)),
                [0.4, 0.2],
            ),
            Stuff::Thatch,
            Form::FRONT,
            1.0,
        );
        let body = [
            -8.0, 5.0, -8.4, 9.0, -5.5, 10.6, 2.0, 10.2, 5.0, 13.5, 7.0, 15.2, 7.2, 17.0, 8.6,
            15.2, 12.6, 11.6, 11.6, 9.8, 8.2, 11.0, 6.8, 6.0, 4.5, 3.6, -5.0, 3.6,
        ];
        self.shape(ORIGIN, &body, stuff, Form::Belly, 2.0);
        self.planks([3.6, 10.2].map(|y| [pt(-7.4, y), pt(6.0, y)]), 5);
        for hoop in [-4.5, 3.0] {
            self.beam([pt(hoop, 3.5), pt(hoop, 10.6)], 0.25, Stuff::Iron, 2.2);
        }
        self.blot(&disc(pt(8.9, 13.4), 0.4));
        self.hole(&oblong(pt(-0.8, 4.2), 1.2, 2.4));
        self.ladder(pt(-1.6, -0.5), pt(-0.8, 4.4));
    }

    /// A ribbed cylinder that juts from the rock, with a screw at its end or an open hatch.
    fn hull_of_iron(&mut self, has_screw: bool) {
        self.within(pt(-3.0, -3.0), -38.0, [1.0; 2], |mason| {
            mason.solid(&oblong(ORIGIN, 3.8, 15.0), Stuff::Iron, Form::Round, 2.0);
            for hoop in [3.5, 7.0, 10.5, 14.0] {
                mason.solid(
                    &oblong(pt(0.0, hoop), 4.1, 0.7),
                    Stuff::Rust,
                    Form::Round,
                    2.3,
                );
                mason.blot(&disc(pt(-1.2, hoop - 1.4), 0.5));
            }
            if !has_screw {
                mason.solid(
                    &bow(pt(0.0, 14.7), [3.8, 2.6], 0.0, 180.0),
                    Stuff::Iron,
                    Form::Ball,
                    2.0,
                );
                return mason.hole(&disc(pt(0.4, 12.4), 1.3));
            }
            mason.solid(
                &tapered(pt(0.0, 14.7), [3.4, 0.1], 9.0),
                Stuff::Concrete,
                Form::Round,
                2.0,
            );
            for turn in 0..5 {
                let half = 4.0 - 0.72 * f64::from(turn);
                let middle = pt(0.0, 15.6 + 1.6 * f64::from(turn));
                mason.beam(
                    [middle - pt(half, 0.6), middle + pt(half, 0.6)],
                    0.25,
                    Stuff::Iron,
                    2.5,
                );
            }
        });
    }

    /// A gondola, under what is left of its balloon.
    fn sphere(&mut self) {
        let middle = pt(0.0, 3.6);
        let crest = curve(14, |along| {
            pt(
                -3.0 - 13.0 * along,
                6.0 - 7.0 * along + self.dice.about(1.3),
            )
        });
        self.solid(
            &[&crest[..], &[pt(-15.0, -5.0), pt(0.0, -2.0)]].concat(),
            Stuff::Canvas,
            Form::Belly,
            1.0,
        );
        for fold in crest.iter().step_by(2) {
            self.line(&bent(*fold, *fold + pt(1.5, -5.0), pt(-0.6, 0.0)), FINE);
        }
        self.solid(&disc(middle, 4.8), Stuff::Concrete, Form::Ball, 2.4);
        self.line(
            &bent(middle - pt(4.8, 0.0), middle + pt(4.8, 0.0), pt(0.0, -1.0)),
            PLAIN,
        );
        self.solid(
            &disc(middle + pt(-0.8, 1.4), 1.5),
            Stuff::Gold,
            Form::LIT,
            2.6,
        );
        self.hole(&disc(middle + pt(-0.8, 1.4), 1.0));
    }

    fn orrery(&mut self) {
        let sun = pt(0.0, 8.0);
        self.solid(
            &tapered(pt(0.0, -2.0), [2.6, 0.6], 9.0),
            Stuff::Gold,
            Form::Round,
            1.2,
        );
        self.wheel(pt(3.0, 1.5), 2.6, Stuff::Gold, 1.6);
        self.solid(&disc(sun, 2.8), Stuff::Gold, Form::Ball, 2.0);
        for (radius, stuff) in [
            (5.5, Stuff::Tile),
            (8.5, Stuff::Water),
            (11.5, Stuff::Violet),
        ] {
            let tilt = self.dice.about(28.0);
            let from = self.dice.between(0.0, 200.0);
            self.within(sun, tilt, [1.0; 2], |mason| {
                let orbit = bow(ORIGIN, [radius, 0.55 * radius], from, from + 320.0);
                mason.solid(&rod(&orbit, [0.2; 2]), Stuff::Gold, Form::FRONT, 2.2);
                mason.solid(&disc(orbit[0], 0.7 + 0.08 * radius), stuff, Form::Ball, 2.6);
            });
        }
    }

    fn wagon(&mut self, stuff: Stuff) {
        self.shape(
            ORIGIN,
            &[-5.0, 1.2, -4.6, 5.2, 2.6, 5.2, 3.4, 3.6, 5.2, 3.2, 5.2, 1.2],
            stuff,
            Form::Belly,
            2.0,
        );
        for x in [-3.2, -1.0, 1.2] {
            self.blot(&oblong(pt(x, 3.6), 0.6, 0.8));
        }
        self.line(&[pt(-4.9, 2.9), pt(5.2, 2.9)], FINE);
        for x in [-3.2, 0.0, 3.2] {
            self.wheel(pt(x, 0.9), 1.35, Stuff::Iron, 2.3);
        }
    }

    fn bombard(&mut self) {
        self.shape(
            ORIGIN,
            &[-10.0, -1.0, -9.0, 1.0, 2.0, 6.0, 4.0, 3.0],
            Stuff::Wood,
            Form::FRONT,
            1.4,
        );
        self.within(pt(-5.0, 4.0), -68.0, [1.0; 2], |mason| {
            mason.solid(&disc(ORIGIN, 2.3), Stuff::Tar, Form::Ball, 2.0);
            mason.solid(
                &tapered(ORIGIN, [2.3, 1.8], 15.0),
                Stuff::Iron,
                Form::Belly,
                2.0,
            );
            for hoop in [2.0, 6.0, 10.0, 14.2] {
                mason.solid(
                    &oblong(pt(0.0, hoop), 2.5 - 0.02 * hoop, 0.9),
                    Stuff::Tar,
                    Form::Belly,
                    2.2,
                );
            }
        });
        self.wheel(pt(0.5, 3.0), 3.8, Stuff::Wood, 2.8);
        self.pile(pt(-4.0, -1.0), 1.3, 3, &[Stuff::Tar]);
    }

    /// On its side, with its legs out.
    fn fallen_house(&mut self) {
        for hip in [2.0, 5.5] {
            let knee = pt(8.5, hip + self.dice.between(1.5, 3.0));
            let ankle = knee + pt(3.5, -5.0);
            for limb in [[pt(3.0, hip), knee], [knee, ankle]] {
                self.solid(&rod(&limb, [0.8, 0.5]), Stuff::Gold, Form::Round, 1.4);
            }
            for toe in [-80.0, -30.0, 20.0] {
                self.line(&[ankle, ankle + Point::heading(toe) * 2.6], 1.5 * HEAVY);
            }
        }
        self.within(pt(4.0, 4.0), 80.0, [3.4; 2], Self::hut);
        self.line(&between(&[pt(4.2, -0.5)], &[pt(3.6, 8.5)]), PLAIN);
    }
}
