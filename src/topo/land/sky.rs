//! All that is behind the cliff: sky or cavern, far hills, and the sea's horizon.

use crate::cliff::{Climate, Point, pt};
use crate::scene::Colour;
use crate::topo::country::Country;
use crate::topo::frame::Frame;
use crate::topo::palette::{INK, Palette, SNOW};
use crate::topo::pen::Pen;
use crate::topo::stroke::{between, oval, ripple, rough, to_level};

pub struct Backdrop<'a> {
    pub frame: &'a Frame,
    pub palette: &'a Palette,
    pub country: &'a Country,
}

impl Backdrop<'_> {
    /// From the foot of the cliff to the top of the picture.
    pub(in crate::topo) fn height(&self) -> f64 {
        self.frame.foot.y - self.frame.picture.y0
    }

    /// How large things in the sky are. They grow less than the sheet does, which leaves a big wall looking big.
    pub(in crate::topo) fn size(&self) -> f64 {
        self.frame.lettering.sqrt()
    }

    pub(super) fn across(&self, step: f64, y: impl FnMut(f64) -> f64) -> Vec<Point> {
        self.frame.across(step * self.frame.lettering, y)
    }

    pub fn draw(&self, pen: &mut Pen) {
        self.draw_before(pen, |_| {});
    }

    /// `heavens` draws whatever is further off than the clouds.
    pub fn draw_before(&self, pen: &mut Pen, heavens: impl FnOnce(&mut Pen)) {
        let picture = self.frame.picture;
        let palette = self.palette;
        let climate = self.country.environs.climate;
        let seed = pen.dice.between(0.0, 900.0);
        let size = self.frame.lettering;
        // The sky is a few flat washes, paler toward the horizon.
        for band in (0..6).rev().filter(|_| pen.in_colour).collect::<Vec<u8>>() {
            let down = if band == 5 {
                1.3
            } else {
                0.11 * f64::from(band + 1)
            };
            let edge = self.across(24.0, |x| {
                picture.y0
                    + self.height() * down
                    + size
                        * (26.0 * ripple(x / 420.0 / size, seed + down * 40.0)
                            + 5.0 * ripple(x / 70.0 / size, down * 90.0))
            });
            pen.fill(
                &to_level(&edge, picture.y0),
                palette.sky.toward(palette.horizon, 0.18 * f64::from(band)),
            );
        }
        let mut far = pen.fresh("heavens");
        heavens(&mut far);
        pen.lay(far);
        if climate == Climate::Underground {
            self.cavern(pen, seed);
        } else {
            self.weather(pen);
            self.hills(pen, seed);
        }
        if self.country.environs.rises_from_water() {
            let horizon = self.across(200.0, |_| self.frame.foot.y - 0.2 * self.height());
            pen.fill(
                &to_level(&horizon, picture.y1),
                palette.sea.toward(palette.cloud, 0.3),
            );
            pen.rule(&horizon, pen.ink, size, None);
            for _ in 0..(picture.width() / size / 7.0) as usize {
                let near = pen.dice.unit() * pen.dice.unit();
                let at = pt(
                    pen.dice.between(picture.x0, picture.x1),
                    horizon[0].y + (0.01 + 0.19 * near) * self.height(),
                );
                pen.faint(
                    &[at, at + pt(size * (14.0 + 60.0 * near), 0.0)],
                    size * (1.0 + near),
                );
            }
        }
    }

    /// Three ranges, each nearer, lower and darker.
    fn hills(&self, pen: &mut Pen, seed: f64) {
        let climate = self.country.environs.climate;
        let size = self.frame.lettering;
        let foot = self.frame.foot.y;
        let at_sea = self.country.environs.rises_from_water();
        // Some cliffs stand over a plain, and some among their equals. A big wall looks down on everything.
        let lofty = pen.dice.between(0.55, 1.2) / self.size();
        for (range, near) in
            [0.0, 0.5, 1.0]
                .into_iter()
                .enumerate()
                .take(if at_sea { 1 } else { 3 })
        {
            let wave =
                |x: f64, length: f64| ripple(x / (length * size), seed + near * 14.0 + length);
            let ridged = |x: f64, length: f64| 1.0 - 2.0 * wave(x, length).abs();
            let form = |x: f64| match climate {
                Climate::Alpine | Climate::Arctic => {
                    0.13 * ridged(x, 260.0) + 0.035 * ridged(x, 75.0) + 0.005 * wave(x, 14.0)
                }
                Climate::Desert => {
                    0.05 * (9.0 * wave(x, 150.0) - 1.0).clamp(-1.0, 1.0)
                        + 0.035 * (2.0 * wave(x, 150.0) + 0.6).clamp(-1.0, 1.0)
                        - 0.08
                }
                Climate::Jungle => 0.17 * wave(x, 130.0).abs().sqrt() + 0.005 * wave(x, 9.0) - 0.08,
                Climate::Volcanic => {
                    0.13 * ridged(x, 420.0).min(0.8) + 0.006 * wave(x, 25.0) - 0.05
                }
                _ => {
                    0.06 * wave(x, 300.0) + 0.015 * wave(x, 80.0) + 0.004 * near * wave(x, 8.0)
                        - 0.06
                }
            };
            let level = if at_sea { 0.17 } else { 0.47 - 0.3 * near };
            let ridge = self.across(7.0, |x| {
                foot - self.height()
                    * if at_sea {
                        level + 0.45 * form(x)
                    } else {
                        lofty * (level + form(x) * (1.0 - 0.3 * near))
                    }
            });
            let snowy = climate == Climate::Arctic || (climate == Climate::Alpine && range < 2);
            let colour = self
                .palette
                .sky
                .toward(self.palette.distance, 0.35 + 0.5 * near);
            pen.fill(
                &to_level(&ridge, self.frame.picture.y1),
                if snowy {
                    colour.toward(self.palette.cloud, 0.8 - 0.45 * near)
                } else {
                    colour
                },
            );
            self.spurs(
                pen,
                &ridge,
                colour.toward(self.palette.distance, 0.45).toward(INK, 0.06),
            );
            let width =
                |n: usize| size * (0.9 + 0.5 * near) * (1.0 + 0.5 * ripple(n as f64 / 4.0, near));
            pen.ribbon(&ridge, pen.inked(INK.thinned(0.3 + 0.25 * near)), width);
        }
    }

    /// The shaded side of each far summit.
    fn spurs(&self, pen: &mut Pen, ridge: &[Point], shade: Colour) {
        let size = self.frame.lettering;
        for top in (6..ridge.len().saturating_sub(7)).filter(|top| {
            ridge[top - 6..top + 7]
                .iter()
                .all(|at| at.y >= ridge[*top].y)
// A mesa is one summit, whose shaded side starts at its right end.
&& ridge[top + 1].y > ridge[*top].y
        }) {
            let col = (top + 3..ridge.len() - 3)
                .find(|n| ridge[n + 3].y < ridge[*n].y)
                .unwrap_or(ridge.len() - 1);
            let drop = ridge[col].y - ridge[top].y;
            // The next summit's ridge runs on down to the left, in front of this one.
            let run = ridge[col].x - ridge[top].x;
            let toe = ridge[col] + pt(-0.62 * run, 0.5 * run + 0.7 * drop);
            let tooth = |n: usize| {
                ridge[top].toward(toe, n as f64 / 7.0)
                    + pt(
                        run * pen.dice.between(0.03, 0.2)
                            * [0.0, -1.0, 0.7, -1.3, 0.5, -1.4, -0.2, 0.0][n],
                        0.0,
                    )
            };
            let spur = rough(
                &(0..8).map(tooth).collect::<Vec<_>>(),
                16.0 * size,
                2.5 * size,
                &mut pen.dice,
            );
            if drop > 14.0 * size {
                let gully = rough(&[ridge[col], toe], 20.0 * size, 6.0 * size, &mut pen.dice);
                pen.wash(
                    &between(&[&ridge[top..=col], &gully[1..]].concat(), &spur[1..]),
                    shade,
                    0.6,
                );
                pen.brush(&gully, pen.inked(INK.thinned(0.3)), 1.2 * size);
                for at in ridge[top..col]
                    .iter()
                    .filter(|_| !pen.in_colour)
                    .collect::<Vec<_>>()
                {
                    let fall = pt(-0.25, 1.0) * (pen.dice.between(0.15, 0.45) * (toe.y - at.y));
                    pen.faint(&[*at, *at + fall], size);
                }
            }
        }
    }

    /// Far pillars, and a roof hung with stalactites.
    fn cavern(&self, pen: &mut Pen, seed: f64) {
        let picture = self.frame.picture;
        let size = self.frame.lettering;
        let palette = self.palette;
        for n in 0..(picture.width() / size / 190.0) as usize {
            let x = picture.x0 + (n as f64 + pen.dice.unit()) * 190.0 * size;
            let waist = pen.dice.between(8.0, 34.0) * size;
            let side = |way: f64| -> Vec<_> {
                let at = |down: f64| {
                    pt(
                        x + way
                            * waist
                            * (1.0
                                + 14.0 * (down - 0.45) * (down - 0.45)
                                + 0.5 * ripple(down * 22.0, x + way)),
                        picture.y0 + down * self.height(),
                    )
                };
                (0..=40).map(|n| at(f64::from(n) / 39.0)).collect()
            };
            pen.fill(
                &between(&side(-1.0), &side(1.0)),
                palette
                    .sky
                    .toward(palette.distance, [0.75, 1.0, 0.5][n % 3])
                    .toward(SNOW, 0.06),
            );
            pen.wash(&between(&side(0.3), &side(1.0)), INK, 0.25);
            [-1.0, 1.0]
                .into_iter()
                .for_each(|way| pen.faint(&side(way), 1.6 * size));
        }
        for _ in 0..(picture.width() / size / 12.0) as usize {
            let at = pt(
                pen.dice.between(picture.x0, picture.x1),
                picture.y0 + self.height() * 0.6 * pen.dice.unit() * pen.dice.unit() + 60.0 * size,
            );
            let glow = oval(at, [pen.dice.between(1.2, 3.0) * size; 2]);
            pen.wash(&glow, palette.leaf.toward(SNOW, 0.5), 0.9);
        }
        for (layer, colour) in [
            (1.0, palette.distance.toward(SNOW, 0.12)),
            (0.5, palette.sky.toward(INK, 0.7)),
        ] {
            let roof = self.across(9.0, |x| {
                let aside = 2.0 * (x - picture.center().x) / picture.width();
                let spike =
                    (1.0 - 2.2 * ripple(x / (42.0 * size), seed + layer * 8.0).abs()).max(0.0);
                picture.y0
                    + layer
                        * size
                        * (50.0
                            + 190.0 * aside * aside
                            + spike * spike * (70.0 + 170.0 * aside * aside))
            });
            pen.shape(&to_level(&roof, picture.y0 - 9.0), colour, 2.0 * size);
            for tip in roof.iter().filter(|_| layer < 1.0) {
                pen.faint(&[*tip, pt(tip.x, picture.y0)], 2.4 * size);
            }
        }
    }
}
