//! A way between two horns, and what stands in it.

use super::fashion::Cap;
use super::masonry::Tower;
use super::{Builder, ChiefPart};
use crate::cliff::{Likeness, along, pt};
use crate::topo::stroke::{between, shifted};
use crate::topo::works::mason::{FINE, PLAIN};
use crate::topo::works::outlines::{bent, bow, curve, oblong, rod, tapered};
use crate::topo::works::{Form, Stuff};

impl Builder<'_> {
    pub(super) fn pass(&mut self) {
        use Likeness::*;
        // It needs a horn on each side, so it moves in from the edge.
        let middle = self.on_rim(self.seat(12.0));
        self.origin = self.origin + middle;
        self.mason.enter(middle, 0.0, [1.0; 2]);
        let [left, right] = self.spread(28.0, 22.0);
        let gap = if self.has(Boulder) { 2.0 } else { 4.5 };
        self.mason.behind = true;
        self.road();
        for end in [left.min(-gap - 5.0), right.max(gap + 5.0)] {
            let near = gap * end.signum();
            let x = near + (end - near) * self.roll(0.15, 0.3);
            // A narrow horn is a low one, or it would be a spike.
            let tall = (3.0 + self.lofty(9.0, 13.0)).min(3.0 + 0.8 * (end - near).abs());
            let top = pt(x, tall);
            self.knoll([near.min(end), near.max(end)], top, 0.0);
        }
        self.mason.behind = false;
        self.chief = ChiefPart {
            x: 0.0,
            half: 3.0,
            top: 3.0 + 4.5 * self.ambition,
        };
        match self.first_of(&[
            Gateway, Stones, Gibbets, Wall, Barrier, Bridge, Needle, Tooth,
        ]) {
            Some(Gateway) => self.gateway(),
            Some(Stones) => {
                for x in [-3.2, 3.2] {
                    self.menhir(x, 9.5);
                }
            }
            Some(Gibbets) => self.gibbets([left, right]),
            Some(Wall) => self.cross_wall(),
            Some(Barrier) => self.barrier(),
            Some(Bridge) => self.rope_bridge(),
            Some(Needle) => self.needle(),
            Some(_) => {
                let tooth = [
                    -2.6, -1.5, -3.0, 5.0, -1.8, 10.0, 1.4, 14.0, 1.6, 8.0, 2.8, 3.0, 2.2, -1.5,
                ];
                self.mason
                    .shape(self.on_rim(2.0), &tooth, Stuff::Bone, Form::Round, 2.0);
            }
            None => self.fingerpost(),
        }
    }

    /// It winds away over the saddle.
    fn road(&mut self) {
        let saddle = bent(pt(-9.0, 8.0), pt(9.0, 8.0), pt(0.0, -3.2));
        let foot = self.footings(0.0, 7.0, 0.0);
        self.mason
            .solid(&[saddle, foot].concat(), Stuff::Rock, Form::DARK, -1.0);
        let side = self.mason.dice.side();
        let verge = |way: f64| {
            curve(10, |far| {
                let bend = side * 1.8 * crate::cliff::Point::heading(360.0 * far).y;
                pt(bend + way * (2.4 - 2.0 * far), 5.6 * far - 0.8)
            })
        };
        self.mason.solid(
            &between(&verge(-1.0), &verge(1.0)),
            Stuff::Canvas,
            Form::Flat(-0.2),
            0.0,
        );
    }

    fn fingerpost(&mut self) {
        let side = -self.outward();
        let head = self
            .mason
            .post(self.on_rim(3.0 * side) - pt(0.0, 0.5), 5.5, 0.16);
        self.mason.within(head, 0.0, [-side, 1.0], |mason| {
            let finger = [-0.3, -0.3, 2.0, -0.3, 2.7, -0.8, 2.0, -1.3, -0.3, -1.3];
            mason.shape(pt(0.0, 0.0), &finger, Stuff::Plaster, Form::LIT, 1.2)
        });
    }

    fn cross_wall(&mut self) {
        let top = 3.0 + self.lofty(5.0, 7.0);
        let head = self.merlons([-8.0, 8.0], top);
        let plan = Tower {
            x: 0.0,
            half: 8.0,
            floor: 0.0,
            top,
            round: true,
            cap: Cap::Battlements,
            proud: 1.6,
        };
        self.body(&plan, &head);
        self.doorway(pt(0.0, 0.0), 1.2, 3.4, 1.6);
    }

    fn barrier(&mut self) {
        let y = self.levels(0.0, 4.0)[1] + 1.7;
        for x in [-4.2, 4.2] {
            let foot = self.on_rim(x) - pt(0.0, 0.6);
            self.mason
                .block(foot, [0.45, y + 0.7 - foot.y], Stuff::Iron, 1.4);
        }
        for stripe in 0..8 {
            let paint = [Stuff::Red, Stuff::Plaster][stripe % 2];
            let foot = pt(1.2 * stripe as f64 - 4.2, y - 0.3);
            self.mason
                .solid(&oblong(foot, 0.6, 0.6), paint, Form::LIT, 1.7);
        }
    }

    fn rope_bridge(&mut self) {
        let ends = [pt(-6.0, 7.0), pt(6.0, 7.5)].map(|end| pt(end.x, end.y * self.ambition + 1.0));
        let deck = bent(ends[0], ends[1], pt(0.0, -1.4));
        let rail = shifted(&deck, pt(0.0, 1.4));
        for end in ends {
            for splay in [-0.9, 0.9] {
                let foot = self.on_rim(0.9 * end.x + splay) - pt(0.0, 0.6);
                self.mason
                    .beam([foot, end + pt(0.0, 2.0)], 0.2, Stuff::Wood, 1.6);
            }
        }
        for n in 0..14 {
            let (at, _) = along(&deck, f64::from(n) / 13.0);
            self.mason.line(&[at, at + pt(0.0, 1.4)], FINE);
            if self.chance(0.75) {
                self.mason.solid(
                    &oblong(at - pt(0.0, 0.4), 0.36, 0.5),
                    Stuff::Wood,
                    Form::LIT,
                    1.5,
                );
            }
        }
        self.mason.line(&deck, PLAIN);
        self.mason.line(&rail, PLAIN);
    }

    /// It stands on its eye.
    fn needle(&mut self) {
        let shank = [
            -1.6, -1.0, -2.0, 2.0, -1.0, 6.0, 0.0, 15.5, 1.0, 6.0, 2.0, 2.0, 1.6, -1.0,
        ];
        self.mason
            .shape(self.on_rim(0.0), &shank, Stuff::Concrete, Form::Round, 2.0);
        self.mason.hole(&bow(
            self.on_rim(0.0) + pt(0.0, 2.0),
            [0.9, 2.2],
            0.0,
            340.0,
        ));
    }

    /// Two posts and a lintel.
    fn gateway(&mut self) {
        let usual = *self
            .mason
            .dice
            .pick(&[Stuff::Masonry, Stuff::Wood, Stuff::Red]);
        let stuff = Stuff::named(&self.sight.drawn_as.goal).unwrap_or(usual);
        let thick = if stuff == Stuff::Masonry { 0.65 } else { 0.35 };
        let tall = self.roll(6.5, 8.0) + self.ground(0.0);
        // A sill makes a level floor for both posts.
        let foot = self.levels(0.0, 2.6)[1].min(tall - 4.5);
        let sill = [
            vec![pt(-4.0, foot), pt(4.0, foot)],
            self.footings(0.0, 4.0, foot),
        ]
        .concat();
        self.mason.solid(&sill, Stuff::Masonry, Form::FRONT, 1.2);
        for x in [-2.6, 2.6] {
            self.mason.solid(
                &tapered(pt(x, foot), [1.2 * thick, thick], tall - foot),
                stuff,
                Form::Round,
                1.0,
            );
        }
        let lintel = bent(pt(-4.0, tall + 0.4), pt(4.0, tall + 0.4), pt(0.0, -0.25));
        self.mason
            .solid(&rod(&lintel, [thick; 2]), stuff, Form::Belly, 1.4);
    }
}
