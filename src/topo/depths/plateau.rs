//! The ground that runs back from the rim to the horizon, and what grows on it.

use super::Depths;
use crate::cliff::{Climate, Point, pt};
use crate::order::Order;
use crate::scene::Colour;
use crate::topo::land::{plants, stone};
use crate::topo::palette::{SNOW, SNOW_SHADE};
use crate::topo::pen::Pen;
use crate::topo::stroke::{ripple, to_level};

impl Depths<'_> {
    pub(super) fn is_rim_snowy(&self) -> bool {
        self.country.is_snowfield() || self.country.snowline_m < 0.0
    }

    /// The ground's colour. `near` is 1 at the rim and 0 at the horizon.
    pub(super) fn turf(&self, near: f64) -> Colour {
        let palette = self.palette;
        if self.is_rim_snowy() {
            return SNOW.toward(SNOW_SHADE, 0.6 * (1.0 - near));
        }
        let lush = match self.country.climate() {
            Climate::Temperate | Climate::Jungle | Climate::Coastal => 0.34,
            Climate::Alpine => 0.15,
            _ => 0.0,
        };
        let turf = palette.ground.toward(palette.leaf, lush * near);
        turf.toward(palette.distance, 0.4 * (1.0 - near))
    }

    /// How far a band of ground rises and falls.
    pub(super) fn swell(&self, x: f64, near: f64) -> f64 {
        let grain = self.frame.grain;
        0.6 * grain * near * ripple(x / (13.0 * grain), 17.0 * near)
    }

    /// The ground round a shaft's mouth.
    pub(super) fn plain(&self, pen: &mut Pen) {
        const BANDS: [f64; 4] = [0.12, 0.35, 0.62, 0.9];
        let frame = self.frame;
        let horizon = self.horizon();
        let lips = self.lips();
        let level = |near: f64| horizon + (lips[0].y - horizon) * (near - BANDS[0]);
        for near in BANDS {
            let edge = frame.across(frame.grain, |x| level(near) + self.swell(x, near));
            let bottom = lips[0].y + 0.25 * self.depth_m() * frame.scale;
            pen.fill(&to_level(&edge, bottom), self.turf(near));
            self.skirt(pen, &edge, near);
            let levels = [level(near), level(near + 0.2)];
            self.grow(pen, [frame.picture.x0, frame.picture.x1], levels, near);
        }
    }

    /// The broken line along the far edge of a band.
    pub(super) fn skirt(&self, pen: &mut Pen, edge: &[Point], near: f64) {
        pen.ribbon(edge, pen.ink, |n| {
            (0.5 + 0.9 * near * ripple(n as f64 / 5.0, 30.0 * near)) * self.frame.weight()
        });
    }

    /// Trees in clumps, and stones and grass between, on one band of the ground.
    pub(super) fn grow(&self, pen: &mut Pen, [left, right]: [f64; 2], levels: [f64; 2], near: f64) {
        let frame = self.frame;
        let country = self.country;
        let climate = country.climate();
        // From -1, where all is wood, to 1, where nothing is.
        let bareness = match climate {
            _ if country.treeline_m < self.depth_m() && !country.environs.wooded => 1.0,
            Climate::Jungle => -0.5,
            _ if country.environs.wooded => -0.4,
            Climate::Temperate => 0.45 - 0.7 * country.season,
            Climate::Alpine | Climate::Underground => 0.2,
            _ => 0.6,
        };
        let size = frame.metre() * (0.2 + 0.8 * near);
        let [left, right] = [left.max(frame.picture.x0), right.min(frame.picture.x1)];
        // With no wash to hold them together, as many trees would be a scribble.
        let spacing = if pen.in_colour { 2.6 } else { 4.5 };
        let count = ((right - left) / (spacing * size)).min(400.0) as usize;
        let mut place = |_| {
            let y = pen.dice.between(levels[0], levels[1]);
            pt(pen.dice.between(left, right), y + 0.3 * frame.grain)
        };
        let mut places: Vec<_> = (0..count).map(&mut place).collect();
        places.order_by(|a, b| a.y.total_cmp(&b.y));
        let seed = f64::from(self.sight.rock.ink % 512);
        for at in places {
            let luck = pen.dice.unit();
            if ripple(at.x / (11.0 * frame.grain), seed + 3.0 * near) > bareness {
                let height = (4.0 + 3.5 * luck) * size;
                if climate == Climate::Desert && country.species < 0.5 {
                    plants::cactus(pen, self.palette, at, 0.7 * height);
                } else {
                    plants::tree(pen, self.palette, country, at, height);
                }
            } else if luck < 0.09 {
                stone(pen, self.palette, at, (0.25 + 8.0 * luck) * size);
            } else if luck < 0.4 {
                let is_grassy = !self.is_rim_snowy()
                    && matches!(
                        climate,
                        Climate::Temperate | Climate::Coastal | Climate::Alpine
                    );
                if is_grassy {
                    plants::tuft(pen, at, 0.6 * size);
                } else {
                    pen.faint(&[at, at + pt(2.5 * size, 0.0)], 1.2);
                }
            }
        }
    }
}
