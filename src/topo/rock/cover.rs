//! What the climate lays on the rock: snow, turf, creepers, steam.

use super::joints::{Seat, Sill};
use super::relief::Relief;
use super::texture::icicles;
use crate::cliff::{Climate, Point, RockKind, Shape, length, pt};
use crate::topo::country::Country;
use crate::topo::land::{clouds, plants};
use crate::topo::palette::{Palette, SNOW, SNOW_SHADE};
use crate::topo::pen::Pen;
use crate::topo::stroke::{between, divide, every, ripple, shifted, swell};

pub struct Cover<'a> {
    pub relief: &'a Relief<'a>,
    pub palette: &'a Palette,
    pub country: &'a Country,
}

impl Cover<'_> {
    pub fn draw(&self, pen: &mut Pen, sills: &[Sill]) {
        let frame = self.relief.frame;
        let country = self.country;
        let environs = &country.environs;
        let grain = frame.fine();
        let turfed = environs.rock == RockKind::Chalk
            || matches!(environs.shape, Shape::Wall | Shape::SeaCliff)
            || environs.shape.is_hollow();
        let mut growth = pen.fresh("growth");
        for sill in sills.iter().filter(|sill| {
            let [left, right] = [sill.line[0], sill.line[sill.line.len() - 1]];
            let is_in_picture = right.x > frame.picture.x0 && left.x < frame.picture.x1;
            is_in_picture && left.y < frame.foot.y - grain && length(&sill.line) > 1.2 * grain
        }) {
            let line = &sill.line;
            let luck = pen.dice.unit();
            // Snow and plants thin out over this many metres, and do not stop at a ruled line.
            const FRINGE_M: f64 = 120.0;
            let high = (frame.foot.y - line[0].y) / frame.scale + pen.dice.about(FRINGE_M);
            if high > country.snowline_m {
                self.snow(pen, sill);
                continue;
            }
            if high > country.treeline_m + 4.0 * FRINGE_M
                || (sill.seat == Seat::Work && pen.dice.chance(0.72))
            {
                continue;
            }
            if sill.seat == Seat::Roof {
                continue;
            }
            let on_skyline = sill.seat == Seat::Skyline;
            let places = every(line, 2.6 * grain, &mut pen.dice);
            let palette = self.palette;
            let stunted = if sill.seat == Seat::Work { 0.55 } else { 1.0 };
            let size = pen.dice.between(0.7, 1.25) * grain * stunted;
            match environs.climate {
                Climate::Jungle => {
                    if luck < 0.5 {
                        self.hanging(&mut growth, line);
                    }
                    for at in places.iter().filter(|_| luck < 0.55 || on_skyline) {
                        let size = pen.dice.between(0.8, 2.0) * size;
                        plants::bush(&mut growth, palette, *at, size);
                    }
                    if on_skyline && luck < 0.3 {
                        plants::tree(&mut growth, palette, country, places[0], 5.0 * size);
                    }
                }
                Climate::Temperate | Climate::Coastal if on_skyline && turfed => {
                    self.cap(pen, line, 1.5, palette.leaf.toward(palette.ground, 0.35));
                    for at in places.iter().filter(|at| {
                        environs.climate == Climate::Temperate
                            && ripple(at.x / (9.0 * grain), 3.0) > 0.15
                    }) {
                        plants::tree(
                            &mut growth,
                            palette,
                            country,
                            *at,
                            pen.dice.between(2.8, 4.6) * grain,
                        );
                    }
                }
                Climate::Temperate if luck < 0.2 => {
                    plants::bush(&mut growth, palette, places[0], 1.1 * size)
                }
                Climate::Temperate | Climate::Coastal | Climate::Alpine if luck < 0.6 => {
                    self.cap(pen, line, 0.45, palette.leaf.toward(palette.ground, 0.35));
                    places
                        .iter()
                        .for_each(|at| plants::tuft(&mut growth, *at, 0.7 * size));
                }
                Climate::Coastal if luck < 0.8 => {
                    for at in every(line, 0.6 * grain, &mut pen.dice) {
                        let guano = [at, at + pt(0.0, pen.dice.between(1.0, 4.5) * grain)];
                        pen.brush(&guano, pen.pigment(SNOW.thinned(0.8)), 0.4 * grain);
                    }
                }
                Climate::Desert if luck < 0.12 => plants::tuft(&mut growth, places[0], size),
                Climate::Volcanic if luck < 0.12 => {
                    self.cap(pen, line, 0.5, crate::scene::Colour::hex(0xcdb65a));
                    // Steam on the face would be taken for somebody's fire.
                    if on_skyline {
                        clouds::smoke(&mut growth, places[0], 11.0 * size);
                    }
                }
                Climate::Underground if luck < 0.3 => places
                    .iter()
                    .for_each(|at| plants::fungus(&mut growth, palette, *at, 1.1 * size)),
                _ => {}
            }
        }
        pen.lay(growth);
    }

    /// A ragged layer that lies on a sill and laps `deep` grains over it. Gives its lower edge.
    fn cap(
        &self,
        pen: &mut Pen,
        line: &[Point],
        deep: f64,
        colour: crate::scene::Colour,
    ) -> Vec<Point> {
        let grain = self.relief.frame.fine();
        let line = divide(line, 0.5 * grain);
        let edge = |by: f64, ragged: f64| -> Vec<_> {
            let depth = |n: usize| {
                swell(n as f64 / (line.len() - 1) as f64)
                    * (1.0
                        + ragged
                            * (ripple(line[n].x / (2.6 * grain), line[n].y / 40.0)
                                + 0.6 * ripple(line[n].x / (0.45 * grain), 7.0)))
            };
            (0..line.len())
                .map(|n| line[n] + pt(0.0, by * grain * depth(n)))
                .collect()
        };
        let (upper, lower) = (edge(-0.25 - 0.16 * deep, 0.3), edge(deep, 0.7));
        pen.wash(
            &between(&upper, &shifted(&lower, pt(0.15, 0.35) * grain)),
            self.palette.shade,
            0.4,
        );
        pen.fill(&between(&upper, &lower), colour);
        pen.line(&upper, 1.6 * self.relief.frame.weight());
        pen.faint(&lower, 1.3 * self.relief.frame.weight());
        lower
    }

    fn snow(&self, pen: &mut Pen, sill: &Sill) {
        let grain = self.relief.frame.fine();
        let reach = length(&sill.line);
        let deep = (0.3 * reach / grain).min(match sill.seat {
            Seat::Skyline => 1.9,
            Seat::Face => 1.2,
            Seat::Work | Seat::Roof => 0.45,
        });
        let lower = self.cap(pen, &sill.line, deep, SNOW);
        pen.wash(
            &between(&lower, &shifted(&lower, pt(0.0, -0.25 * deep * grain))),
            SNOW_SHADE,
            0.55,
        );
        if self.country.climate() == Climate::Arctic
            && pen.dice.chance(if deep > 0.5 { 0.45 } else { 0.12 })
        {
            icicles(
                pen,
                self.palette,
                &lower,
                3.0 * grain,
                0.55 * grain,
                self.relief.frame.weight(),
            );
        }
    }

    fn hanging(&self, pen: &mut Pen, line: &[Point]) {
        let grain = self.relief.frame.fine();
        for root in every(line, 2.4 * grain, &mut pen.dice) {
            let hang =
                |n: usize| root + pt(0.3 * ripple(n as f64 / 2.0, root.x), n as f64 * 0.8) * grain;
            let stem: Vec<_> = (0..3 + pen.dice.below(13))
                .map(hang)
                .take_while(|at| self.relief.is_rock(*at + pt(0.0, grain)))
                .collect();
            plants::creeper(pen, self.palette, &stem, 0.75 * grain);
        }
    }
}
