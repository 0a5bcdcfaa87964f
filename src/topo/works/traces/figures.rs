//! People, and what were people.

use crate::cliff::{Holder, Point, pt};
use crate::topo::works::mason::{FINE, HEAVY, Mason, PLAIN};
use crate::topo::works::outlines::{bent, bow, disc, rod, tapered};
use crate::topo::works::{Form, Stuff};

/// They are drawn this much larger than life, as props are, or nobody could tell who they were.
const STATURE: f64 = 1.65;
const PROUD: f64 = 0.8;

impl Mason<'_> {
    /// One of a holder's people, who faces either way.
    pub(super) fn figure(&mut self, foot: Point, holder: Holder, is_modern: bool) {
        let size = STATURE * self.dice.between(0.92, 1.06);
        let stretch = [size * self.dice.side(), size];
        let stoop = self
            .dice
            .about(if holder == Holder::Undead { 11.0 } else { 3.0 });
        self.within(foot, stoop, stretch, |mason| match holder {
            Holder::Cult => mason.celebrant(),
            Holder::Undead => mason.walking_bones(),
            Holder::Soldiers => mason.soldier(is_modern),
            Holder::Bandits => mason.robber(is_modern),
            _ => mason.householder(),
        });
    }

    fn clothed(&mut self, cloth: Stuff) {
        let stride = self.dice.between(0.12, 0.26);
        for way in [-1.0, 1.0] {
            self.blot(&rod(
                &[pt(way * stride, 0.0), pt(way * 0.09, 0.8)],
                [0.06, 0.1],
            ));
        }
        let coat = [
            -0.28, 0.65, -0.2, 1.05, -0.3, 1.4, 0.0, 1.5, 0.3, 1.4, 0.2, 1.05, 0.28, 0.65,
        ];
        self.shape(pt(0.0, 0.0), &coat, cloth, Form::Round, PROUD);
        self.solid(&disc(pt(0.02, 1.64), 0.16), Stuff::Canvas, Form::LIT, PROUD);
    }

    fn soldier(&mut self, is_modern: bool) {
        self.clothed(if is_modern { Stuff::Slate } else { Stuff::Red });
        let helmet = bow(pt(0.02, 1.68), [0.24, 0.22], 0.0, 180.0);
        self.solid(&helmet, Stuff::Iron, Form::Ball, PROUD);
        if is_modern {
            return self.line(&[pt(0.15, 0.9), pt(0.5, 2.2)], HEAVY);
        }
        self.line(&[pt(0.42, 0.0), pt(0.46, 2.5)], PLAIN);
        self.blot(&tapered(pt(0.46, 2.4), [0.08, 0.01], 0.36));
        self.solid(
            &disc(pt(-0.16, 1.05), 0.3),
            Stuff::Gold,
            Form::Ball,
            PROUD + 0.1,
        );
    }

    fn robber(&mut self, is_modern: bool) {
        let cloth = *self.dice.pick(&[Stuff::Bark, Stuff::Leaf, Stuff::Rust]);
        self.clothed(cloth);
        self.blot(&[
            pt(-0.36, 1.7),
            pt(-0.1, 2.0),
            pt(0.14, 1.95),
            pt(0.38, 1.72),
        ]);
        self.line(&[pt(0.1, 1.35), pt(0.7, 1.25)], HEAVY);
        if !is_modern {
            let stave = bent(pt(0.4, 0.55), pt(0.55, 1.95), pt(0.25, 0.0));
            self.line(&stave, PLAIN);
            self.line(&[stave[0], stave[8]], FINE);
        }
    }

    fn celebrant(&mut self) {
        if self.dice.chance(0.6) {
            for way in [-1.0, 1.0] {
                let arm = [pt(way * 0.15, 1.3), pt(way * 0.55, 1.9)];
                self.solid(&rod(&arm, [0.12, 0.05]), Stuff::Violet, Form::FRONT, PROUD);
            }
        }
        let robe = [
            -0.4, 0.0, -0.26, 1.35, -0.17, 1.5, -0.2, 1.72, 0.0, 2.15, 0.2, 1.72, 0.17, 1.5, 0.26,
            1.35, 0.4, 0.0,
        ];
        self.shape(pt(0.0, 0.0), &robe, Stuff::Violet, Form::Round, PROUD);
        self.blot(&disc(pt(0.03, 1.66), 0.11));
    }

    fn walking_bones(&mut self) {
        let reach = self.dice.between(0.9, 1.6);
        let limbs = [
            [pt(-0.2, 0.0), pt(-0.06, 0.45), pt(-0.08, 0.9)],
            [pt(0.24, 0.0), pt(0.22, 0.5), pt(0.06, 0.9)],
            [pt(0.15, 1.4), pt(0.42, 1.2), pt(0.75, reach)],
            [pt(-0.2, 1.4), pt(-0.36, 1.05), pt(-0.3, 0.7)],
        ];
        for limb in limbs {
            self.solid(&rod(&limb, [0.07; 2]), Stuff::Bone, Form::LIT, PROUD);
        }
        self.solid(
            &tapered(pt(0.0, 0.85), [0.12, 0.26], 0.6),
            Stuff::Bone,
            Form::LIT,
            PROUD,
        );
        self.planks([0.95, 1.45].map(|y| [pt(-0.18, y), pt(0.18, y)]), 3);
        self.skull(pt(0.03, 1.76), 0.24);
    }

    fn householder(&mut self) {
        let cloth = *self
            .dice
            .pick(&[Stuff::Gold, Stuff::Water, Stuff::Plaster, Stuff::Tile]);
        self.clothed(cloth);
        if self.dice.chance(0.5) {
            self.solid(
                &tapered(pt(0.0, 0.15), [0.38, 0.2], 0.85),
                cloth,
                Form::Round,
                PROUD,
            );
            self.solid(
                &tapered(pt(0.02, 1.78), [0.18, 0.3], 0.28),
                Stuff::Thatch,
                Form::Round,
                PROUD,
            );
        }
    }
}
