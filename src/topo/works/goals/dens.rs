//! Lairs on the rim.

use super::{Builder, ChiefPart};
use crate::cliff::{Likeness, Point, along, pt};
use crate::topo::stroke::{between, swell};
use crate::topo::works::mason::{FINE, HEAVY, PLAIN};
use crate::topo::works::outlines::{Arch, bent, bow, corners, curve, rod};
use crate::topo::works::{Form, Stuff};

/// An arch, a leaning cleft, a gap under a fallen slab, and a low slot.
const MOUTHS: [&[f64]; 4] = [
    &[
        -1.0, 0.0, -1.02, 0.4, -0.7, 0.8, -0.1, 1.0, 0.55, 0.88, 0.95, 0.45, 1.05, 0.0,
    ],
    &[
        -0.9, 0.0, -0.75, 0.4, -0.2, 0.8, 0.4, 1.2, 0.55, 0.7, 0.85, 0.35, 0.8, 0.0,
    ],
    &[
        -1.0, 0.0, -0.85, 0.5, -0.75, 1.05, 0.1, 0.8, 0.9, 0.5, 1.3, 0.0,
    ],
    &[
        -1.35, 0.0, -1.2, 0.3, -0.5, 0.5, 0.3, 0.44, 0.9, 0.52, 1.3, 0.25, 1.35, 0.0,
    ],
];

impl Builder<'_> {
    pub(super) fn lair(&mut self) {
        use Likeness::*;
        let x = self.seat(7.0);
        self.chief = ChiefPart {
            x,
            half: 6.0,
            top: 9.0,
        };
        match self.first_of(&[Nest, Skin, Mound, Comb, Cocoon, Kennel]) {
            Some(Nest) => self.nest(),
            Some(Skin) => self.slough(x),
            Some(Mound) => self.mound(x),
            Some(Comb) => self.hive(x),
            Some(Cocoon) => self.cocoon(x),
            Some(_) => self.kennel(x),
            None => self.cavern(),
        }
    }

    /// A dome of paper or mud behind the rim, broken open on its comb.
    fn hive(&mut self, x: f64) {
        let half = self.roll(8.0, 10.5);
        let tall = self.lofty(11.0, 15.0);
        let layer = |share: f64| bow(pt(x, -1.0), [half * share.sqrt(), tall * share], 180.0, 0.0);
        let dome = self.mason.broken(&layer(1.0), 0.25);
        let foot = self.footings(x, half, 0.0);
        self.mason.behind = true;
        self.mason
            .solid(&[dome, foot].concat(), Stuff::Canvas, Form::Ball, 2.0);
        for share in [0.92, 0.84, 0.75] {
            let seam = self.mason.broken(&layer(share), 0.2);
            self.mason.line(&seam, FINE);
        }
        let breach = pt(x + self.roll(-1.5, 1.5), 0.3 * tall);
        self.mason
            .comb(breach, 0.42 * tall.min(1.5 * half), 0.95, Stuff::Thatch);
        self.mason.behind = false;
    }

    /// A great mouth in a knoll.
    fn cavern(&mut self) {
        let most = self.lofty(17.0, 26.0);
        let [left, right] = self.spread(most, 17.0);
        let half = self.lofty(5.2, 6.8).min(0.3 * (right - left)).max(3.0);
        let x = self.seat(half + 2.0);
        let form = match self.first_of(&[Likeness::Slot, Likeness::Round, Likeness::Fangs]) {
            Some(Likeness::Slot) => 3,
            Some(_) => 0,
            None => self.mason.dice.below(3),
        };
        let tall = self.lofty(9.0, 11.0).min(2.0 * half);
        let brow = if form == 3 { 0.55 * tall } else { tall };
        let top = pt(x + self.roll(-5.0, 5.0), brow + self.lofty(4.0, 7.5));
        self.knoll(
            [left.min(x - half - 5.5), right.max(x + half + 5.5)],
            top,
            0.3,
        );

        let mouth = corners(MOUTHS[form])
            .into_iter()
            .map(|at| pt(x + at.x * half, at.y * tall));
        let mouth = self.mason.broken(&Vec::from_iter(mouth), 0.4);
        let middle = pt(x, 0.0);
        let rim = Vec::from_iter(mouth.iter().map(|at| middle.toward(*at, 1.22)));
        let stuff = Stuff::named(&self.sight.drawn_as.goal).unwrap_or(Stuff::Rock);
        self.mason.solid(&rim, stuff, Form::Cup, -0.6);
        self.mason.hole(&mouth);
        for n in (0..5).filter(|_| self.sight.drawn_as.goal.contains(&Likeness::Fangs)) {
            let (root, _) = along(&mouth, 0.24 + 0.13 * f64::from(n));
            let fang = [
                root + pt(-0.7, 0.5),
                root + pt(0.1, -self.roll(1.6, 3.2)),
                root + pt(0.7, 0.5),
            ];
            self.mason.rooted(&fang, Stuff::Rock, Form::Round, 0.8);
        }
        for share in [0.2, 0.5, 0.75] {
            let (from, _) = along(&rim, share);
            self.mason
                .crack(from, middle.toward(from, 1.4), 1.4 * HEAVY);
        }
        if self.is_lived_in() {
            self.mason.flame(pt(x + 0.3 * half, 0.5), 1.9);
            self.flag(top - pt(0.0, 1.4));
        }
        self.mason.shelf(middle, half + 1.5, 1.8);
        self.chief = ChiefPart {
            x,
            half,
            top: brow + 1.0,
        };
    }

    /// A shed skin, which lies along the rim with its jaws open.
    fn slough(&mut self, x: f64) {
        let [left, right] = self.spread(27.0, 14.0);
        let (way, end) = if -left > right {
            (-1.0, left)
        } else {
            (1.0, right)
        };
        let long = (end - x).abs().max(16.0);
        let girth = |along: f64| 2.5 * (1.0 - along * along) + 0.2;
        let spine = curve(20, |along| {
            let at = x + way * long * along;
            let hump = 2.6 * swell(along) * (1.0 + Point::heading(720.0 * along).y);
            pt(
                at,
                self.levels(at, 3.0)[1].max(-22.0 * along) + 0.7 * girth(along) + hump,
            )
        });
        let edge = |by: f64| crate::topo::stroke::beside(&spine, |along| by * way * girth(along));
        self.mason.solid(
            &between(&edge(1.0), &edge(-1.0)),
            Stuff::Canvas,
            Form::Belly,
            2.0,
        );
        for (row, by) in [-0.65, -0.25, 0.15, 0.55].into_iter().enumerate() {
            for (n, at) in edge(by)
                .into_iter()
                .enumerate()
                .skip(2 + row % 2)
                .step_by(2)
            {
                let size = 0.22 * girth(n as f64 / 20.0);
                self.mason
                    .line(&bow(at, [1.4 * way * size, size], -90.0, 90.0), FINE);
            }
        }
        self.mason
            .within(spine[0], 0.0, [-0.8 * way, 0.6], |mason| {
                let jaws = [
                    -2.0, 4.4, 3.0, 6.6, 8.5, 6.4, 8.8, 5.0, 2.0, 0.0, 8.0, -2.6, 6.5, -3.8, -2.0,
                    -4.2,
                ];
                mason.hole(&corners(&[1.0, 0.0, 7.5, 5.0, 5.8, 1.2, 7.0, -2.6]));
                mason.rooted(&corners(&jaws), Stuff::Canvas, Form::Ball, 2.4);
                mason.hole(&bow(pt(2.6, 4.0), [1.0, 0.6], 0.0, 340.0));
            });
    }

    /// A dome that something has coiled or cemented together.
    fn mound(&mut self, x: f64) {
        const COILS: u8 = 7;
        let half = self.roll(8.0, 10.0);
        let tall = self.roll(11.0, 14.0);
        let foot = self.footings(x, half, 0.0);
        let dome = bow(pt(x, 0.0), [half, tall], 180.0, 0.0);
        self.mason
            .solid(&[dome, foot].concat(), Stuff::Raw, Form::Round, 1.2);
        for coil in (0..COILS).rev() {
            let up = f64::from(coil) / f64::from(COILS);
            let out = pt(half * (1.0 - up * up).sqrt() + 0.3, self.roll(-0.7, 0.7));
            let middle = pt(x, tall * up + 0.6);
            let band = self.mason.broken(
                &rod(&bent(middle - out, middle + out, pt(0.0, 0.7)), [0.95; 2]),
                0.15,
            );
            let stuff = *self
                .mason
                .dice
                .pick(&[Stuff::Raw, Stuff::Canvas, Stuff::Raw]);
            self.mason.solid(&band, stuff, Form::Round, 1.5 + 0.4 * up);
        }
        let mouth = self
            .mason
            .broken(&Arch::Round.over(pt(x - 1.0, 0.0), 2.4, 5.0), 0.2);
        self.mason.hole(&mouth);
    }

    fn cocoon(&mut self, x: f64) {
        let tilt = self.mason.dice.side() * self.roll(8.0, 20.0);
        let middle = pt(x, 6.5);
        for anchor in [-13.0, -9.0, -5.0, 6.0, 10.0, 14.0] {
            let foot = self.on_rim(x + anchor);
            self.mason.cord(
                middle + pt(0.3 * anchor, 0.3 * anchor.abs()),
                pt(foot.x, foot.y.max(-16.0)),
            );
        }
        self.mason.within(middle, tilt, [1.0; 2], |mason| {
            let skin =
                |out: f64, up: f64| pt(5.6 * out * swell(up) * (1.15 - 0.3 * up), 18.0 * up - 8.5);
            let side = |out: f64| curve(14, |up| skin(out, up));
            mason.solid(
                &between(&side(-1.0), &side(1.0)),
                Stuff::Canvas,
                Form::Ball,
                2.2,
            );
            for _ in 0..16 {
                let up = mason.dice.between(0.12, 0.85);
                let wound = (up + mason.dice.about(0.15)).clamp(0.05, 0.95);
                mason.line(&bent(skin(-1.0, up), skin(1.0, wound), pt(0.0, -0.8)), FINE);
            }
            let split = |out: f64| curve(8, |up| skin(out * swell(up), 0.12 + 0.62 * up));
            mason.hole(&between(&split(-0.38), &split(0.3)));
        });
    }

    fn kennel(&mut self, x: f64) {
        let eaves = 8.0;
        let apex = pt(x, eaves + 7.0);
        let foot = self.footings(x, 6.5, 0.0);
        let gable = [pt(x - 6.5, eaves), apex, pt(x + 6.5, eaves)];
        self.mason
            .solid(&[&gable[..], &foot].concat(), Stuff::Wood, Form::Round, 1.8);
        self.mason.planks(
            [0.0, eaves + 0.9].map(|y| [pt(x - 6.5, y), pt(x + 6.5, y)]),
            7,
        );
        for way in [-1.0, 1.0] {
            self.mason
                .beam([pt(x + 8.0 * way, eaves - 1.3), apex], 0.6, Stuff::Red, 2.6);
        }
        self.mason.hole(&Arch::Round.over(pt(x, 0.0), 3.5, 8.5));
        let ball: Point = pt(x + 2.6, 2.1);
        self.mason.solid(
            &bow(ball, [2.3; 2], 0.0, 340.0),
            Stuff::Red,
            Form::Ball,
            2.8,
        );
        self.mason.line(
            &bent(ball - pt(2.2, 0.3), ball + pt(1.9, 1.2), pt(0.0, 0.8)),
            PLAIN,
        );
    }
}
