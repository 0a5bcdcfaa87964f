//! The lairs of people, living and dead.

use super::Lair;
use crate::cliff::{Holder, Likeness, Point, along, pt};
use crate::scene::Colour;
use crate::topo::stroke::{between, shifted};
use crate::topo::works::mason::{FINE, Mason, PLAIN};
use crate::topo::works::outlines::{Arch, bent, bow, corners, curve, disc, oblong, rod, tapered};
use crate::topo::works::{Form, Stuff};

impl Mason<'_> {
    /// So many of a holder's people, spread along the floor between two places.
    pub(super) fn muster(&mut self, [from, to]: [f64; 2], count: u8, holder: Holder, lair: &Lair) {
        for n in (0..count).filter(|_| lair.is_peopled) {
            let share = (f64::from(n) + self.dice.between(0.3, 0.7)) / f64::from(count);
            self.figure(pt(from + (to - from) * share, 0.1), holder, lair.is_modern);
        }
    }

    pub(super) fn camp(&mut self, lair: &Lair) {
        let far = pt(lair.half + 2.6, 0.0);
        self.shelf(far, 3.2, 0.9);
        self.at(far, 1.45, Self::tent);
        self.at(pt(-0.8 * lair.half, 0.0), 1.25, Self::tent);
    }

    /// A breastwork, manned, with a turret at its end and the colours hung from it.
    pub(super) fn outpost(&mut self, lair: &Lair) {
        let half = lair.half + 0.8;
        for x in [-0.62 * half, 0.62 * half] {
            self.banner(pt(x, -1.6), Stuff::Red);
        }
        self.muster([-half, half], 4, Holder::Soldiers, lair);
        let mut staff = pt(half, 0.0);
        if lair.is_modern {
            for (course, bag) in (0..4).flat_map(|course| (0..9).map(move |bag| (course, bag))) {
                let x = half * ((f64::from(bag) + 0.5 * f64::from(course % 2)) / 4.25 - 1.0);
                let sack = bow(
                    pt(x, 0.6 * f64::from(course) - 1.3),
                    [half / 7.5, 0.38],
                    0.0,
                    340.0,
                );
                self.solid(&sack, Stuff::Thatch, Form::Belly, 1.8);
            }
        } else {
            let merlons = (0..6).flat_map(|n| {
                let x = half * (f64::from(n) / 2.8 - 1.0);
                corners(&[x, 0.4, x, 1.2, x + 0.21 * half, 1.2, x + 0.21 * half, 0.4])
            });
            let corbelled = [
                pt(half, -1.3),
                pt(half - 0.7, -2.1),
                pt(0.7 - half, -2.1),
                pt(-half, -1.3),
            ];
            self.solid(
                &Vec::from_iter(merlons.chain(corbelled)),
                Stuff::Masonry,
                Form::FRONT,
                1.8,
            );
            self.planks([-1.3, 0.4].map(|y| [pt(-half, y), pt(half, y)]), 3);
        }
        if !lair.is(Likeness::Tents) {
            staff = self.guardhouse(pt(half + 1.3, -1.6), lair.is_modern);
        }
        let head = self.post(staff, 5.0, 0.08);
        self.pennon(head, [4.4, 2.2], Stuff::Red);
    }

    /// Gives the middle of its top.
    fn guardhouse(&mut self, foot: Point, is_modern: bool) -> Point {
        let (stuff, tall) = if is_modern {
            (Stuff::Concrete, 4.4)
        } else {
            (Stuff::Masonry, 6.5)
        };
        self.solid(
            &tapered(foot - pt(0.0, 2.6), [0.3, 1.7], 2.6),
            stuff,
            Form::Round,
            2.0,
        );
        self.solid(&oblong(foot, 1.7, tall), stuff, Form::Round, 2.2);
        let top = foot + pt(0.0, tall);
        if is_modern {
            self.blot(&oblong(top - pt(0.0, 1.5), 1.2, 0.5));
            self.solid(&oblong(top, 2.1, 0.6), stuff, Form::Round, 2.5);
        } else {
            self.blot(&oblong(top - pt(0.2, 3.2), 0.2, 1.6));
            let crown = [
                -1.7, -0.6, -2.1, 0.0, -2.1, 1.5, -1.3, 1.5, -1.3, 0.7, -0.45, 0.7, -0.45, 1.5,
                0.45, 1.5, 0.45, 0.7, 1.3, 0.7, 1.3, 1.5, 2.1, 1.5, 2.1, 0.0, 1.7, -0.6,
            ];
            self.shape(top, &crown, stuff, Form::Round, 2.5);
        }
        top + pt(0.0, 0.6)
    }

    fn banner(&mut self, head: Point, cloth: Stuff) {
        let long = self.dice.between(4.5, 6.5);
        let hem = shifted(
            &corners(&[1.1, 0.0, 0.0, 1.2, -1.1, 0.0]),
            head - pt(0.0, long),
        );
        let outline = [&[head - pt(1.1, 0.0), head + pt(1.1, 0.0)], &hem[..]].concat();
        self.solid(&outline, cloth, Form::Round, 0.9);
        let chevron = corners(&[
            -1.0, -0.6, 0.0, 0.3, 1.0, -0.6, 1.0, -1.4, 0.0, -0.5, -1.0, -1.4,
        ]);
        let device = if cloth == Stuff::Red {
            chevron
        } else {
            disc(pt(0.0, 0.0), 0.65)
        };
        self.patch(
            &shifted(&device, head - pt(0.0, 2.0)),
            Stuff::Gold,
            Form::LIT,
            0.9,
        );
    }

    /// A rickety stage behind stakes, with a black flag, and the takings on a hoist.
    pub(super) fn hideout(&mut self, lair: &Lair) {
        let half = lair.half;
        let stage = pt(half + 2.4, self.dice.between(-0.5, 1.5));
        self.smoke(pt(-0.3 * half, 3.0));
        let head = self.post(stage + pt(1.2, 0.0), 9.0, 0.11);
        let middle = self.pennon(head, [5.6, 3.8], Stuff::Void);
        self.skull(middle, 0.95);
        self.staging(stage, 3.0);
        self.at(stage, 1.0, |mason| {
            mason.muster([-1.5, -0.3], 1, Holder::Bandits, lair)
        });
        self.at(stage + pt(2.0, 0.1), 0.8, Self::chest);
        self.muster([-0.7 * half, 0.7 * half], 2, Holder::Bandits, lair);
        for way in [-1.0, 1.0] {
            self.stakes(
                [pt(way * 0.55 * half, -0.5), pt(way * half, -0.5)],
                2.3,
                Stuff::Wood,
            );
        }
        let jib = pt(-half - 2.6, 3.6);
        self.beam([pt(-half + 0.5, 0.0), jib], 0.16, Stuff::Wood, 1.5);
        let hook = jib - pt(0.0, self.dice.between(5.0, 8.0));
        self.line(&[pt(-half + 1.0, 4.5), jib, hook], PLAIN);
        self.cage(hook, 2.8);
        self.ladder(stage + pt(1.0, -7.5), stage + pt(1.6, 0.0));
    }

    /// A great sign, daubed round the lair: a sun, a whirl, or rings of dots.
    pub(super) fn sigil(&mut self, lair: &Lair) {
        const PAINT: Colour = Colour::hex(0x6b3fa0);
        let centre = pt(0.0, 2.6);
        let radius = lair.half + 1.6;
        let daub = |mason: &mut Self, outline: &[Point]| {
            let outline = mason.broken(outline, 0.12);
            mason.tint(&outline, PAINT, 0.66);
            mason.score(&outline, 1.3 * FINE);
        };
        daub(
            self,
            &rod(&bow(centre, [radius; 2], -65.0, 245.0), [0.45; 2]),
        );
        let rays = 9 + self.dice.below(5);
        let form = self.dice.below(3);
        for ray in 0..rays {
            let degrees = 310.0 * (ray as f64 + 0.5) / rays as f64 - 65.0;
            let long = [3.4, 2.0][ray % 2] * self.dice.between(0.8, 1.15);
            let at = |turn: f64, out: f64| centre + Point::heading(degrees + turn) * (radius + out);
            let outline = match form {
                0 => vec![at(-7.0, 0.9), at(0.0, 0.9 + long), at(7.0, 0.9)],
                1 => rod(
                    &curve(6, |out| at(34.0 * out * out, 0.4 + 3.0 * out)),
                    [0.5, 0.08],
                ),
                _ => disc(at(0.0, 0.6 * long + 0.3), 0.24 * long),
            };
            daub(self, &outline);
        }
        let under = [centre - pt(radius, 0.0), centre + pt(radius, 0.0)];
        self.runs(under, 11.0, PAINT.thinned(0.6), 6);
    }

    /// Hooded figures between two braziers, over their banners.
    pub(super) fn rite(&mut self, lair: &Lair) {
        self.muster([-0.85 * lair.half, 0.85 * lair.half], 4, Holder::Cult, lair);
        for way in [-1.0, 1.0] {
            self.banner(pt(way * 0.65 * lair.half, -0.7), Stuff::Violet);
            let foot = pt(way * (lair.half + 0.3), 0.0);
            self.solid(
                &tapered(foot, [0.55, 0.2], 2.4),
                Stuff::Masonry,
                Form::Round,
                1.2,
            );
            self.solid(
                &tapered(foot + pt(0.0, 2.3), [0.3, 0.95], 0.7),
                Stuff::Gold,
                Form::Round,
                1.4,
            );
            self.flame(foot + pt(0.0, 3.1), 2.2);
        }
    }

    /// Niches of skulls, leaning graves, and those who have left them.
    pub(super) fn charnel(&mut self, lair: &Lair) {
        let half = lair.half;
        let arch = *self.dice.pick(&Arch::ALL);
        for (row, niche) in (0..3).flat_map(|row| (0..3).map(move |niche| (row, niche))) {
            let sill = pt(
                half + 1.0 + 2.2 * f64::from(niche) - 0.6 * f64::from(row),
                3.4 + 2.7 * f64::from(row),
            );
            if row + niche < 4 {
                self.hole(&arch.over(sill, 0.9, 2.2));
                self.skull(sill + pt(0.0, 0.85), 0.6);
            }
        }
        if !lair.is(Likeness::Tents) {
            let yard = pt(half + 3.0, -0.8);
            self.shelf(yard, 3.2, 0.9);
            for x in [-1.5, 1.7] {
                self.at(yard + pt(x, 0.0), 1.15, Self::grave);
            }
        }
        if lair.is_cave {
            self.skull(pt(0.0, 0.55 * half + 4.6), 1.6);
        }
        self.muster([-half, half], 4, Holder::Undead, lair);
    }

    /// Huts on stages, with a garden, a ladder and the washing out.
    pub(super) fn homestead(&mut self, lair: &Lair) {
        let near = pt(lair.half + 2.6, self.dice.between(-0.5, 0.8));
        let above = near + pt(self.dice.between(-1.5, 1.5), 6.6);
        self.ladder(near + pt(2.9, 0.0), above + pt(2.3, 0.0));
        for (floor, size) in [(above, 1.2), (near, 1.45)] {
            self.at(floor, size, Self::hut);
            self.staging(floor, 3.0);
        }
        self.smoke(above + pt(0.7, 4.4));
        self.at(pt(-lair.half + 0.6, 0.0), 1.0, Self::garden);
        self.muster([-0.4 * lair.half, lair.half], 3, Holder::Folk, lair);
        self.washing(pt(-lair.half, -2.2), near + pt(1.5, -3.2));
    }

    fn washing(&mut self, from: Point, to: Point) {
        let cord = bent(from, to, pt(0.0, -1.0));
        self.line(&cord, FINE);
        for n in 1..7 {
            let (peg, way) = along(&cord, f64::from(n) / 7.0);
            let hem = pt(self.dice.between(0.0, 0.3), -self.dice.between(1.1, 2.2));
            let cloths = [
                Stuff::Plaster,
                Stuff::Plaster,
                Stuff::Water,
                Stuff::Gold,
                Stuff::Tile,
            ];
            let cloth = *self.dice.pick(&cloths);
            let top = [peg - way * 0.55, peg + way * 0.55];
            self.solid(&between(&top, &shifted(&top, hem)), cloth, Form::LIT, 0.7);
            self.blot(&disc(peg, 0.08));
        }
    }
}
