//! All that is before the cliff: talus, woods, snowfields, lava or surf, and a side hill if there is one.

use super::{clouds, plants, stone};
use crate::cliff::{Climate, Point, PropKind, StanceKind, pt};
use crate::order::Order;
use crate::topo::country::Country;
use crate::topo::emblems::{leader_feet, stands};
use crate::topo::frame::Frame;
use crate::topo::palette::{Palette, SNOW, SNOW_SHADE};
use crate::topo::pen::Pen;
use crate::topo::sight::Sight;
use crate::topo::stroke::{between, ripple, rough, to_level};

pub struct Foreground<'a> {
    pub frame: &'a Frame,
    pub palette: &'a Palette,
    pub sight: &'a Sight<'a>,
    pub country: &'a Country,
}

impl Foreground<'_> {
    pub fn draw(&self, pen: &mut Pen) {
        if self.sight.environs.rises_from_water() {
            self.water(pen);
            // Whatever stands at the foot needs a rock to stand on.
            let foot = self.sight.perches.iter().filter(|perch| perch.at.y == 0.0);
            for (_, at, size) in foot
                .flat_map(|foot| stands(self.frame, foot))
                .filter(|prop| prop.0 != PropKind::Boat)
            {
                stone(pen, self.palette, at + pt(0.0, 0.2 * size), 0.55 * size);
            }
        } else {
            self.land(pen);
        }
        for hill in self
            .sight
            .perches
            .iter()
            .filter(|perch| perch.kind == Some(StanceKind::Hill))
        {
            self.hill(pen, hill.floor(self.frame));
        }
    }

    /// How far the picture runs below the foot.
    pub(super) fn depth(&self) -> f64 {
        (self.frame.picture.y1 - self.frame.foot.y).max(60.0)
    }

    pub(super) fn across(&self, y: impl Fn(f64) -> f64) -> Vec<Point> {
        self.frame.across(0.8 * self.frame.grain, y)
    }

    pub(super) fn below(&self, line: &[Point]) -> Vec<Point> {
        to_level(line, self.frame.picture.y1 + 9.0)
    }

    /// Somewhere across the picture, between two shares of the way down the foreground.
    pub(super) fn somewhere(&self, pen: &mut Pen, from: f64, to: f64) -> Point {
        let picture = self.frame.picture;
        pt(
            pen.dice.between(picture.x0, picture.x1),
            self.frame.foot.y + self.depth() * pen.dice.between(from, to),
        )
    }

    /// How many of a thing there are, at one to every `grains` across.
    pub(super) fn count(&self, grains: f64) -> usize {
        (self.frame.picture.width() / (grains * self.frame.grain)).min(3000.0) as usize
    }

    fn land(&self, pen: &mut Pen) {
        let Self { frame, palette, .. } = *self;
        let grain = frame.grain;
        // Talus spills from the gully beside each buttress.
        let ends = self
            .sight
            .rock
            .masses
            .iter()
            .rev()
            .take(2 + self.count(26.0))
            .flat_map(|mass| [mass.skyline[0], mass.skyline[mass.skyline.len() - 1]]);
        let cones: Vec<_> = ends
            .map(|end| (frame.px(end).x, pen.dice.between(1.5, 5.5) * grain))
            .collect();
        let surface = |x: f64| {
            let heap = cones
                .iter()
                .map(|(middle, tall)| {
                    tall - 0.5 * ((x - middle) * (x - middle) + grain * grain).sqrt()
                })
                .fold(-0.8 * grain, f64::max);
            frame.foot.y - heap + 0.5 * grain * ripple(x / (5.0 * grain), 1.0)
        };
        let edge = self.across(surface);
        let snowfield = self.country.is_snowfield();
        let scree = if snowfield {
            SNOW
        } else {
            palette.shaded(0.08).toward(palette.ground, 0.3)
        };
        pen.fill(&self.below(&edge), scree);
        for (middle, tall) in &cones {
            let apex = pt(*middle, surface(*middle));
            let lee: Vec<_> = edge
                .iter()
                .copied()
                .filter(|at| (0.0..2.0 * tall + grain).contains(&(at.x - middle)))
                .collect();
            pen.wash(
                &[
                    &lee[..],
                    &[apex + pt(1.4, 1.5) * *tall, apex + pt(0.3, 0.8) * *tall],
                ]
                .concat(),
                if snowfield {
                    SNOW_SHADE
                } else {
                    palette.shaded(0.5)
                },
                0.4,
            );
        }
        pen.ribbon(&edge, pen.ink, |n| {
            (1.3 + 1.4 * ripple(n as f64 / 3.0, 5.0)) * frame.weight()
        });
        for (bank, down) in [0.27, 0.62].into_iter().enumerate() {
            let line = self.across(|x| {
                frame.foot.y
                    + self.depth()
                        * (down
                            + 0.17 * ripple(x / (24.0 * grain), down * 9.0)
                            + 0.03 * ripple(x / (4.0 * grain), down))
            });
            let turf = if snowfield {
                SNOW.toward(SNOW_SHADE, 0.3 + 0.2 * bank as f64)
            } else {
                palette.ground.toward(palette.leaf, 0.16 * bank as f64)
            };
            pen.fill(&self.below(&line), turf);
            pen.ribbon(&line, pen.ink, |n| {
                (0.6 + 1.3 * ripple(n as f64 / 5.0, down * 20.0)) * frame.weight()
            });
        }
        self.litter(pen, snowfield);

        let mut stones = Vec::new();
        for _ in 0..self.count(if snowfield { 1.6 } else { 0.42 }) {
            let x = self.somewhere(pen, 0.0, 0.0).x;
            let down = pen.dice.unit() * pen.dice.unit();
            let x = if pen.dice.chance(0.55) {
                pen.dice.pick(&cones).0 + pen.dice.about(2.0 + 16.0 * down) * grain
            } else {
                x
            };
            let size = (0.16
                + 1.7 * pen.dice.unit() * pen.dice.unit() * pen.dice.unit() * (0.5 + down)
                + 0.3 * down)
                * frame.fine();
            stones.push((
                pt(
                    x,
                    surface(x)
                        + 0.3 * grain
                        + down * (frame.foot.y + 0.75 * self.depth() - surface(x)),
                ),
                size,
            ));
        }
        stones.order_by(|a, b| a.0.y.total_cmp(&b.0.y));
        stones
            .into_iter()
            .for_each(|(at, size)| stone(pen, palette, at, size));
        self.scenery(pen);
        self.forest(pen);
        self.woods(pen);
    }

    /// Grass, ripples in sand and snow, or lava.
    fn litter(&self, pen: &mut Pen, snowfield: bool) {
        let grain = self.frame.fine();
        let climate = self.country.climate();
        for n in 0..self.count(1.5) {
            let at = self.somewhere(pen, 0.42, 1.0);
            let size = pen.dice.between(0.6, 1.2) * grain;
            let drift = rough(
                &[at, at + pt(2.0, -0.25) * size, at + pt(4.5, 0.1) * size],
                3.0 * size,
                0.1 * size,
                &mut pen.dice,
            );
            match climate {
                _ if snowfield => pen.faint(&drift, 1.3),
                Climate::Volcanic if n % 40 == 0 => clouds::smoke(pen, at, 8.0 * size),
                Climate::Desert | Climate::Volcanic | Climate::Underground => {
                    pen.faint(&drift, 1.3)
                }
                _ if self.country.treeline_m < -400.0 => pen.faint(&drift, 1.3),
                _ => plants::tuft(pen, at, 0.8 * size),
            }
        }
    }

    /// Trees frame the face, and are thickest at the sides, where they hide no route.
    fn woods(&self, pen: &mut Pen) {
        let frame = self.frame;
        let environs = &self.country.environs;
        let thickness = match environs.climate {
            _ if self.country.treeline_m < 0.0 && !environs.wooded => return,
            Climate::Jungle => 1.1,
            _ if environs.wooded => 1.3,
            Climate::Temperate | Climate::Underground => pen.dice.between(1.6, 6.0),
            Climate::Alpine if !self.country.is_snowfield() => 3.5,
            Climate::Desert => 9.0,
            _ => return,
        };
        let tallest = (pen.dice.between(9.0, 14.0) * frame.metre())
            .max(3.2 * frame.fine())
            .min(190.0 * frame.lettering);
        let mut trees: Vec<_> = (0..self.count(thickness))
            .map(|_| self.somewhere(pen, 0.1, 1.12))
            .collect();
        trees.order_by(|a, b| a.y.total_cmp(&b.y));
        let face = frame.foot.x..frame.px(pt(environs.width_m.into(), 0.0)).x;
        for at in trees {
            let inside = (at.x - face.start).min(face.end - at.x) / (0.5 * tallest);
            let height = tallest * pen.dice.between(0.6, 1.15);
            match environs.climate {
                _ if self.hides_a_start(at, height) => {}
                _ if self.is_taken(at - pt(0.0, 0.6 * height), 0.4 * height) => {}
                _ if inside > pen.dice.between(0.0, 2.5) => {
                    if at.y > frame.foot.y + 0.8 * self.depth() && thickness < 2.0 {
                        plants::tree(
                            pen,
                            self.palette,
                            self.country,
                            at + pt(0.0, 0.15 * height),
                            0.65 * height,
                        );
                    }
                }
                Climate::Desert if !environs.wooded && self.country.species < 0.4 => {
                    plants::cactus(pen, self.palette, at, 0.7 * height)
                }
                _ => plants::tree(pen, self.palette, self.country, at, height),
            }
        }
    }

    /// Whether the party or a prop at the foot is within `reach` of here.
    pub(super) fn is_taken(&self, at: Point, reach: f64) -> bool {
        let foot = self.sight.perches.iter().filter(|perch| perch.at.y == 0.0);
        let props = foot.flat_map(|foot| stands(self.frame, foot));
        let party = (leader_feet(self.frame, self.sight), 3.0 * self.frame.scale);
        let mut places = props.map(|(_, at, size)| (at, size)).chain([party]);
        places.any(|(place, size)| place.distance(at) < reach + size)
    }

    /// Whether a tree this tall would stand in front of the first moves of a pitch.
    fn hides_a_start(&self, foot: Point, tall: f64) -> bool {
        let ends = self.sight.climbs.iter().flat_map(|(_, line)| line.first());
        let mut starts = ends.filter(|at| at.y == 0.0).map(|at| self.frame.px(*at));
        starts.any(|start| (start.x - foot.x).abs() < 0.6 * tall && foot.y - tall < start.y)
    }

    /// A knoll with a stony top, which runs down out of the picture.
    fn hill(&self, pen: &mut Pen, top: Point) {
        let grain = self.frame.grain;
        let palette = self.palette;
        let tall = (self.frame.foot.y + 1.1 * self.depth() - top.y).max(grain);
        let mut slope = |form: &[(f64, f64)]| {
            let form: Vec<_> = form.iter().map(|(x, y)| top + pt(*x, *y) * tall).collect();
            rough(&form, 1.5 * grain, 0.35 * grain, &mut pen.dice)
        };
        let west = slope(&[
            (-0.75, 1.0),
            (-0.42, 0.72),
            (-0.3, 0.42),
            (-0.21, 0.36),
            (-0.13, 0.03),
            (0.04, 0.0),
        ]);
        let east = slope(&[
            (0.04, 0.0),
            (0.13, 0.03),
            (0.2, 0.24),
            (0.31, 0.33),
            (0.45, 0.7),
            (0.75, 1.0),
        ]);
        let spur = slope(&[
            (0.04, 0.0),
            (0.0, 0.2),
            (0.12, 0.42),
            (0.07, 0.6),
            (0.25, 1.0),
        ]);
        let outline = [&west[..], &east].concat();
        pen.fill(&outline, palette.ground.toward(palette.leaf, 0.2));
        pen.wash(&between(&east, &spur), palette.shade, 0.3);
        pen.line(&outline, 3.6 * self.frame.weight());
        for n in 0..60 {
            let down = 0.06 + 0.9 * f64::from(n) / 60.0;
            let at = top + pt(pen.dice.about(0.07 + 0.42 * down), down) * tall;
            let size = pen.dice.unit();
            match n % 6 {
                0 | 1 => stone(pen, palette, at, (0.5 + 2.0 * size * (1.0 - down)) * grain),
                2 if down > 0.4 && self.country.climate() == Climate::Temperate => {
                    plants::tree(pen, palette, self.country, at, (3.5 + 2.0 * size) * grain);
                }
                _ => pen.faint(
                    &[
                        at,
                        at + pt(0.4 * (at.x - top.x).signum(), 1.0) * (2.0 * grain),
                    ],
                    1.5,
                ),
            }
        }
    }
}
