//! The bottom: rubble where no grass grows, and a chasm's river.

use super::Depths;
use crate::cliff::{Climate, Environs, Point, pt};
use crate::scene::Colour;
use crate::topo::country::Country;
use crate::topo::land::ground::Foreground;
use crate::topo::land::{clouds, plants, stone};
use crate::topo::palette::{LAVA, Palette, SNOW, SNOW_SHADE, WATER};
use crate::topo::pen::Pen;
use crate::topo::stroke::{between, lump, ripple};

impl Depths<'_> {
    pub(super) fn floor(&self, pen: &mut Pen) {
        let climate = match self.country.climate() {
            climate @ (Climate::Arctic | Climate::Volcanic) => climate,
            _ => Climate::Desert,
        };
        let barren = Country {
            environs: Environs {
                climate,
                wooded: false,
                ..self.country.environs.clone()
            },
            treeline_m: f64::MIN,
            ..*self.country
        };
        let rubble = self.palette.shaded(0.25).toward(self.palette.ground, 0.3);
        let is_flooded = self.sight.environs.rises_from_water();
        Foreground {
            frame: self.frame,
            palette: &Palette {
                ground: rubble,
                leaf: self.palette.shaded(0.7),
                ..*self.palette
            },
            sight: self.sight,
            country: &barren,
        }
        .draw(pen);
        if is_flooded {
            return;
        }
        if !self.hollow.is_shaft {
            self.river(pen);
        } else if self.country.climate() != Climate::Desert && pen.dice.chance(0.65) {
            self.pool(pen);
        }
        self.undergrowth(pen);
    }

    /// What runs along the bottom: water, or else sand, lava or ice.
    pub(super) fn stream(&self) -> Colour {
        match self.country.climate() {
            _ if self.sight.environs.rises_from_water() => self.palette.sea,
            _ if self.country.is_snowfield() => SNOW_SHADE.toward(WATER, 0.5),
            Climate::Volcanic => LAVA,
            Climate::Desert => self.palette.ground,
            _ => WATER.toward(self.palette.sea, 0.35),
        }
    }

    /// How far the picture runs below the foot of the walls.
    pub(super) fn apron(&self) -> f64 {
        (11.0 * self.frame.grain).max(0.1 * self.depth_m() * self.frame.scale)
    }

    /// The two ends of the floor, on the sheet.
    pub(super) fn floor_ends(&self) -> [Point; 2] {
        let ends = self.hollow.sides_at(0.0);
        ends.map(|x| self.frame.px(pt(x, 0.0)))
    }

    fn river(&self, pen: &mut Pen) {
        const BENDS: u8 = 30;
        let grain = self.frame.grain;
        let [left, right] = self.floor_ends();
        let source = left.toward(right, 0.5) - pt(0.0, 4.5 * grain);
        let half = (0.6 * (right.x - left.x)).min(6.0 * grain);
        let long = (self.frame.picture.y1 - source.y).max(self.apron()) + grain;
        let way = pen.dice.about(1.0);
        let at = |near: f64, across: f64| {
            let swing = 0.8 * way * near + 0.3 * ripple(3.0 * near, 40.0 * way);
            let out = across * half * (0.3 + 1.5 * near + 0.2 * ripple(9.0 * near, across));
            source + pt(swing * near * long + out, near * long)
        };
        let bank = |across: f64| -> Vec<Point> {
            let places = (0..=BENDS).map(|n| at(f64::from(n) / f64::from(BENDS), across));
            places.collect()
        };
        pen.fill(&between(&bank(-1.0), &bank(1.0)), self.stream());
        let ripples: Vec<_> = (0..60)
            .map(|_| at(pen.dice.unit(), pen.dice.about(0.65)))
            .collect();
        self.glints(pen, &ripples);
        for side in [-1.0, 1.0] {
            pen.line(&bank(side), 2.0 * self.frame.weight());
            for at in bank(1.1 * side).into_iter().step_by(3) {
                let size = pen.dice.between(0.3, 1.1) * grain;
                stone(pen, self.palette, at, size);
            }
        }
    }

    fn pool(&self, pen: &mut Pen) {
        let [left, right] = self.floor_ends();
        let radii = [
            pen.dice.between(0.2, 0.36) * (right.x - left.x),
            0.17 * self.apron(),
        ];
        let middle = left.toward(right, pen.dice.between(0.3, 0.7)) + pt(0.0, 0.36 * self.apron());
        let shore = lump(middle, radii, 26, 0.1, &mut pen.dice);
        pen.shape(&shore, self.stream(), 1.8 * self.frame.weight());
        let mut within = |_| {
            middle
                + pt(
                    pen.dice.about(0.65) * radii[0],
                    pen.dice.about(0.55) * radii[1],
                )
        };
        let ripples: Vec<_> = (0..26).map(&mut within).collect();
        self.glints(pen, &ripples);
        if self.country.climate() == Climate::Volcanic {
            clouds::smoke(pen, ripples[0], 12.0 * self.frame.grain);
        }
    }

    fn glints(&self, pen: &mut Pen, places: &[Point]) {
        for (n, at) in places.iter().enumerate() {
            let half = pt(pen.dice.between(0.5, 1.3) * self.frame.grain, 0.0);
            if n % 2 == 0 {
                pen.faint(&[*at - half, *at + half], 1.4);
            } else {
                pen.brush(&[*at - half, *at + half], pen.pigment(SNOW), 2.4);
            }
        }
    }

    /// What can live on so little light.
    fn undergrowth(&self, pen: &mut Pen) {
        let climate = self.country.climate();
        let grows = matches!(
            climate,
            Climate::Jungle | Climate::Temperate | Climate::Underground
        );
        if !grows || self.country.is_snowfield() {
            return;
        }
        let picture = self.frame.picture;
        let [left, right] = self.floor_ends();
        let m = self.frame.metre();
        for _ in 0..(picture.width() / (3.5 * m)).min(200.0) as usize {
            let x = pen.dice.between(picture.x0, picture.x1);
            let at = pt(x, left.y + self.apron() * pen.dice.between(0.03, 0.16));
            let is_in_river = !self.hollow.is_shaft && (left.x - m..right.x + m).contains(&x);
            let size = pen.dice.between(0.8, 1.6) * m;
            match climate {
                _ if is_in_river || ripple(x / (7.0 * m), 5.0) < 0.0 => {}
                Climate::Temperate => plants::bush(pen, self.palette, at, size),
                _ => plants::tree(pen, self.palette, self.country, at, 4.0 * size),
            }
        }
    }
}
