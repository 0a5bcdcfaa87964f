//! What the holder leaves round the lair, for anyone to see. It is drawn in metres, from the lair's floor.

use super::mason::{FINE, Mason, PLAIN};
use super::outlines::{bent, corners, disc, rod};
use super::{Form, Stuff, Works};
use crate::cliff::{Holder, Point, along, pt};
use crate::dice::Stream;
use crate::scene::Colour;
use crate::topo::frame::Frame;
use crate::topo::palette::{INK, SNOW};
use crate::topo::sight::Sight;
use crate::topo::stroke::shifted;

const FILTH: Colour = Colour::hex(0x5a4326);

pub fn leave(works: &mut Works, sight: &Sight, frame: &Frame, dice: Stream) {
    let Some(lair) = sight.lair else { return };
    let mut mason = Mason::new(works, frame.px(lair), frame.metre(), dice);
    // They keep to the side where they hide least.
    let room = |side: f64| {
        let at = lair + pt(5.0 * side, -4.0);
        let lines = sight
            .climbs
            .iter()
            .map(|(_, line)| at.distance_to_line(line));
        lines.fold(9.0, f64::min) * f64::from(sight.rock.holds(at + pt(3.0 * side, 5.0)))
    };
    let side = if room(-1.0) > room(1.0) { -1.0 } else { 1.0 };
    let cloth = Stuff::flown_by(sight.holder);
    mason.within(pt(0.0, 0.0), 0.0, [side, 1.0], |mason| {
        match sight.holder {
            Holder::Nobody => return,
            Holder::Soldiers | Holder::Bandits | Holder::Cult => mason.hearth(),
            Holder::Folk => {
                mason.hearth();
                return mason.washing();
            }
            Holder::Beasts => mason.roost(),
            Holder::Monster | Holder::Undead => mason.midden(),
        }
        if let Some(cloth) = cloth {
            mason.banner(pt(5.2, 0.6), cloth, sight.holder == Holder::Soldiers);
        }
    });
}

impl Mason<'_> {
    /// Smoke, the soot above it, and the slops below.
    fn hearth(&mut self) {
        self.within(pt(0.0, 0.0), 0.0, [1.0, -1.0], |mason| {
            mason.runs([pt(-1.5, -3.0), pt(2.5, -3.0)], 13.0, INK.thinned(0.6), 7)
        });
        self.runs([pt(-2.5, -1.0), pt(1.0, -1.0)], 16.0, FILTH, 5);
        self.smoke(pt(2.2, 2.0));
    }

    fn banner(&mut self, head: Point, cloth: Stuff, is_whole: bool) {
        let long = self.dice.between(7.0, 9.5);
        let hem = if is_whole {
            &[1.3, 0.0, 0.0, 1.4, -1.3, 0.0][..]
        } else {
            &[
                1.3, 0.9, 0.8, -0.2, 0.4, 1.8, -0.2, 0.2, -0.7, 2.4, -1.3, 0.6,
            ]
        };
        let outline = [
            &[head - pt(1.3, 0.0), head + pt(1.3, 0.0)],
            &shifted(&corners(hem), head - pt(0.0, long))[..],
        ]
        .concat();
        self.solid(&outline, cloth, Form::Round, 0.8);
        let points = 3 + self.dice.below(4);
        let ray =
            |n: usize| Point::heading(90.0 + 180.0 * n as f64 / points as f64) * [1.0, 0.42][n % 2];
        let device: Vec<_> = (0..2 * points).map(ray).collect();
        self.patch(
            &shifted(&device, head - pt(0.0, 2.6)),
            Stuff::Bone,
            Form::LIT,
            0.8,
        );
        self.beam(
            [head - pt(1.8, 0.0), head + pt(1.8, 0.0)],
            0.14,
            Stuff::Wood,
            1.0,
        );
    }

    fn washing(&mut self) {
        let cord = bent(pt(2.5, 3.2), pt(10.5, 3.8), pt(0.0, -0.8));
        self.line(&cord, PLAIN);
        for n in 1..5 {
            let (peg, _) = along(&cord, f64::from(n) / 5.0);
            let long = self.dice.between(1.1, 2.3);
            let cloth = *self.dice.pick(&[
                Stuff::Plaster,
                Stuff::Plaster,
                Stuff::Red,
                Stuff::Slate,
                Stuff::Gold,
            ]);
            self.solid(
                &shifted(
                    &corners(&[-0.6, 0.0, 0.6, 0.0, 0.8, -long, -0.5, -long]),
                    peg,
                ),
                cloth,
                Form::LIT,
                0.7,
            );
        }
    }

    /// Droppings, sticks, and wings overhead.
    fn roost(&mut self) {
        self.runs([pt(-4.0, -0.5), pt(5.0, -0.5)], 20.0, FILTH, 9);
        for _ in 0..12 {
            let head = pt(self.dice.between(-3.5, 5.0), -self.dice.between(0.5, 3.5));
            let tail = head - pt(0.0, self.dice.between(4.0, 13.0));
            self.tint(&rod(&[head, tail], [0.4, 0.05]), SNOW, 1.0);
            self.line(&[head + pt(0.4, 0.0), head.toward(tail, 0.7)], FINE);
        }
        for _ in 0..16 {
            let at = pt(self.dice.between(3.0, 6.2), self.dice.between(0.0, 1.6));
            let stick = Point::heading(self.dice.about(35.0)) * 1.5;
            self.beam([at - stick, at + stick], 0.13, Stuff::Wood, 0.9);
        }
        for _ in 0..6 {
            let at = pt(self.dice.between(-7.0, 10.0), self.dice.between(6.0, 13.0));
            let bank = self.dice.about(25.0);
            let wings = corners(&[
                0.0, -0.35, 0.6, 0.15, 1.4, 0.2, 0.6, 0.6, 0.0, 0.15, -0.6, 0.6, -1.4, 0.2, -0.6,
                0.15,
            ]);
            self.within(at, bank, [1.0; 2], |mason| mason.blot(&wings));
        }
    }

    /// Bones, thrown out and caught on the rock below.
    fn midden(&mut self) {
        self.runs([pt(-2.0, -0.5), pt(5.0, -0.5)], 22.0, FILTH, 14);
        let heap = pt(3.5, -9.5);
        self.shelf(heap, 3.4, 0.8);
        for n in 0..16 {
            let fallen = if n < 6 {
                self.dice.between(2.0, 8.0)
            } else {
                self.dice.between(0.3, 1.6)
            };
            let at = heap + pt(self.dice.about(2.6), fallen);
            let half = Point::heading(self.dice.about(70.0)) * 0.9;
            self.beam([at - half, at + half], 0.15, Stuff::Bone, 1.0);
            for end in [at - half, at + half] {
                self.solid(&disc(end, 0.27), Stuff::Bone, Form::LIT, 1.0);
            }
        }
        self.within(heap + pt(0.0, 2.0), -12.0, [0.075; 2], |mason| {
            mason.part("skull", Stuff::Bone)
        });
    }
}
