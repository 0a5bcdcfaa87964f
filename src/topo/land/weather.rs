//! What is in the sky: sun, clouds and birds.

use super::clouds::{bird, heap, streak};
use super::sky::Backdrop;
use crate::cliff::{Point, pt};
use crate::scene::Colour;
use crate::topo::country::{Clouds, Hour};
use crate::topo::pen::Pen;
use crate::topo::stroke::{between, oval, ripple, shifted, to_level};

impl Backdrop<'_> {
    /// By shares of the way across the sky, and down it.
    pub(in crate::topo) fn place(&self, across: f64, down: f64) -> Point {
        let picture = self.frame.picture;
        pt(
            picture.x0 + across * picture.width(),
            picture.y0 + down * self.height(),
        )
    }

    /// Toward either side, where the cliff does not hide it.
    fn aside(&self, pen: &mut Pen, [high, low]: [f64; 2]) -> Point {
        let across = 0.5 + pen.dice.side() * pen.dice.between(0.26, 0.48);
        self.place(across, pen.dice.between(high, low))
    }

    pub(super) fn weather(&self, pen: &mut Pen) {
        self.lights(pen);
        self.clouds(pen);
        self.birds(pen);
    }

    fn lights(&self, pen: &mut Pen) {
        // More often than not the sun is out of the picture.
        if pen.dice.chance(0.62) {
            return;
        }
        let size = self.size();
        // The sky over a chasm or a shaft is low, and a disc must still fit in it.
        let highest = 85.0 * size / self.height();
        // The light comes from the left.
        let across = pen.dice.between(0.06, 0.17);
        let (down, radius, colour) = match self.country.hour {
            Hour::Dawn => (pen.dice.between(0.2, 0.34), 44.0, 0xfff3d0),
            Hour::Evening => (pen.dice.between(0.18, 0.34), 72.0, 0xffe9a8),
            Hour::Day if matches!(self.country.clouds, Clouds::Clear | Clouds::Streaks) => {
                (0.08, 46.0, 0xfffae6)
            }
            Hour::Day | Hour::Gloom => return,
        };
        let sun = self.place(across, highest.max(down));
        for halo in [2.9, 1.7] {
            pen.wash(
                &oval(sun, [halo * radius * size; 2]),
                Colour::hex(colour),
                0.25,
            );
        }
        pen.fill(&oval(sun, [radius * size; 2]), Colour::hex(colour));
        if !pen.in_colour {
            pen.faint(&oval(sun, [radius * size; 2]), 1.4 * size);
        }
    }

    fn clouds(&self, pen: &mut Pen) {
        let size = self.size();
        let palette = self.palette;
        let plenty = self.frame.picture.width() / size / 1600.0;
        let count = |usual: f64| (usual * plenty).ceil() as usize;
        match self.country.clouds {
            Clouds::Clear => {}
            Clouds::Fair => {
                for n in 0..count(pen.dice.between(3.0, 7.0)) {
                    let at = if n % 3 == 2 {
                        self.place(pen.dice.unit(), 0.1)
                    } else {
                        self.aside(pen, [0.1, 0.45])
                    };
                    let half = pen.dice.between(70.0, 230.0) * size;
                    let tall = half * pen.dice.between(0.25, 0.6);
                    heap(pen, palette, at, [half, tall]);
                }
            }
            Clouds::Towering => {
                let side = pen.dice.side();
                for (out, tall) in [(0.4, 0.75), (-0.44, 0.55)] {
                    let tall = tall * self.height() * pen.dice.between(0.8, 1.1);
                    let half = tall * pen.dice.between(0.7, 1.0);
                    heap(
                        pen,
                        palette,
                        self.place(0.5 + side * out, 0.85),
                        [half, tall],
                    );
                }
            }
            Clouds::Streaks => {
                for _ in 0..count(6.0) {
                    let mut at = self.place(pen.dice.unit(), pen.dice.between(0.04, 0.45));
                    for shade in [0.0, 0.35, 0.7] {
                        let extent = [
                            pen.dice.between(110.0, 340.0) * size,
                            pen.dice.between(5.0, 14.0) * size,
                        ];
                        streak(
                            pen,
                            palette.cloud.toward(palette.cloud_shade, shade),
                            at,
                            extent,
                        );
                        at = at + pt(pen.dice.about(130.0), 17.0) * size;
                    }
                }
            }
            Clouds::Mackerel => {
                let slope = pen.dice.about(0.25);
                for _ in 0..count(if pen.in_colour { 260.0 } else { 90.0 }) {
                    let (across, down) = (pen.dice.unit(), pen.dice.between(0.0, 0.45));
                    let shoal = ripple(3.0 * across + 40.0 * slope, 11.0 * (down + slope * across));
                    if shoal > 0.1 {
                        let half = (22.0 + 60.0 * shoal) * (1.1 - down) * size;
                        streak(
                            pen,
                            palette.cloud,
                            self.place(across, down),
                            [half, 0.17 * half],
                        );
                    }
                }
            }
            Clouds::Rain => self.rain(pen),
        }
    }

    /// Banks of cloud that hang from the top of the picture, and showers under them.
    fn rain(&self, pen: &mut Pen) {
        let size = self.size();
        let palette = self.palette;
        let slant = pt(pen.dice.side() * 0.28, 1.0);
        for _ in 0..3 {
            let head = self.aside(pen, [0.1, 0.12]);
            let edge = [head - pt(90.0 * size, 0.0), head + pt(90.0 * size, 0.0)];
            pen.wash(
                &between(&edge, &shifted(&edge, slant * self.height())),
                palette.cloud_shade,
                0.22,
            );
            for _ in 0..60 {
                let from = head
                    + pt(pen.dice.about(110.0 * size), 0.0)
                    + slant * (0.55 * self.height() * pen.dice.unit());
                let long = pen.dice.between(30.0, 110.0) * size;
                pen.faint(&[from, from + slant * long], 1.1 * size);
            }
        }
        for (down, shade) in [(0.17, 0.1), (0.11, 0.5), (0.05, 0.95)] {
            let seed = pen.dice.between(0.0, 99.0);
            let belly = self.across(7.0, |x| {
                let x = x / size;
                let sag =
                    55.0 * ripple(x / 380.0, seed) + 48.0 * ripple(x / 85.0, seed).abs().sqrt();
                self.place(0.0, down).y + size * (sag - 25.0)
            });
            pen.fill(
                &to_level(&belly, self.frame.picture.y0 - 99.0 * size),
                palette.cloud.toward(palette.cloud_shade, shade),
            );
            belly
                .chunks(24)
                .for_each(|billow| pen.faint(billow, 1.7 * size));
        }
    }

    fn birds(&self, pen: &mut Pen) {
        let size = self.size();
        let flock = self.aside(pen, [0.1, 0.28]);
        let kind = if self.country.environs.rises_from_water() {
            0
        } else {
            pen.dice.below(6)
        };
        match kind {
            // A wheeling flock.
            0 => {
                for _ in 0..5 + pen.dice.below(12) {
                    let at = flock + pt(pen.dice.about(150.0), pen.dice.about(90.0)) * size;
                    let span = pen.dice.between(6.0, 14.0) * size;
                    bird(pen, at, span);
                }
            }
            // A skein of geese.
            1 => {
                let way = pen.dice.side();
                for n in -4..4 + pen.dice.below(5) as i32 {
                    let back = f64::from(n.abs()) + pen.dice.about(0.2);
                    bird(
                        pen,
                        flock + pt(way * 21.0 * back, 4.0 * back + 8.0 * f64::from(n)) * size,
                        7.0 * size,
                    );
                }
            }
            // One great bird, soaring.
            2 => bird(pen, flock, 26.0 * size),
            _ => {}
        }
    }
}
