//! One thing that sets a foreground apart: a track, a stream, a tarn, flowers or fallen blocks.

use super::ground::Foreground;
use super::{plants, stone};
use crate::cliff::{Climate, Point, pt};
use crate::scene::Colour;
use crate::topo::palette::{SNOW, WATER};
use crate::topo::pen::Pen;
use crate::topo::stroke::{between, lump, oval, ripple};

impl Foreground<'_> {
    pub(super) fn scenery(&self, pen: &mut Pen) {
        let palette = self.palette;
        let climate = self.country.climate();
        let is_wet = !matches!(climate, Climate::Desert | Climate::Volcanic);
        let is_grazed =
            matches!(climate, Climate::Temperate | Climate::Alpine) && !self.country.is_snowfield();
        let water = WATER.toward(palette.sky, 0.4);
        match pen.dice.below(5) {
            0 if is_wet => self.winding(pen, water, 1.0),
            1 if is_wet => self.tarn(pen, water),
            2 if is_grazed => self.meadow(pen),
            2 | 3 => self.blocks(pen),
            _ => self.winding(pen, palette.stone.toward(palette.ground, 0.35), 0.45),
        }
    }

    /// A stream or a track that comes toward us, and widens as it comes.
    fn winding(&self, pen: &mut Pen, colour: Colour, breadth: f64) {
        let source = self.somewhere(pen, 0.16, 0.2);
        let way = (self.frame.picture.center().x - source.x).signum();
        let phase = pen.dice.between(0.0, 360.0);
        let depth = self.depth();
        let bank = |side: f64| -> Vec<Point> {
            let at = |near: f64| {
                let swing = Point::heading(phase + 520.0 * near.sqrt()).y;
                let across = way * 2.2 * near
                    + 1.1 * swing * near
                    + side * breadth * (0.04 + 1.1 * near * near);
                source + pt(across, 0.9 * near) * depth
            };
            (0..=30).map(|n| at(f64::from(n) / 30.0)).collect()
        };
        pen.fill(&between(&bank(-1.0), &bank(1.0)), colour);
        for side in [-1.0, 1.0] {
            bank(side).chunks(11).for_each(|edge| pen.line(edge, 1.8));
        }
        for at in bank(0.0).into_iter().skip(8) {
            let at = at + pt(pen.dice.about(0.15 * breadth * depth), 0.0);
            pen.faint(&[at, at + pt(0.14 * breadth * depth, 0.0)], 1.3);
        }
    }

    fn tarn(&self, pen: &mut Pen, water: Colour) {
        let middle = self.somewhere(pen, 0.68, 0.8);
        let radii = [pen.dice.between(1.8, 3.4), 0.27].map(|share| share * self.depth());
        let shore = lump(middle, radii, 34, 0.09, &mut pen.dice);
        pen.shape(&shore, water, 1.6);
        for n in 0..36 {
            let at = middle
                + pt(
                    pen.dice.about(0.7 * radii[0]),
                    pen.dice.about(0.55 * radii[1]),
                );
            let glint = [at, at + pt(0.1 * radii[0], 0.0)];
            if n % 2 == 0 {
                pen.faint(&glint, 1.3)
            } else {
                pen.brush(&glint, pen.pigment(SNOW), 2.4)
            }
        }
        for at in shore.iter().step_by(3) {
            plants::tuft(pen, *at, 1.2 * self.frame.grain);
        }
    }

    /// Drifts of flowers.
    fn meadow(&self, pen: &mut Pen) {
        let petals = Colour::hex(*pen.dice.pick(&[0xf2d24b, 0x9b7fbd, 0xfdfdfb, 0x6f8fd0]));
        for _ in 0..self.count(0.12) {
            let at = self.somewhere(pen, 0.5, 1.0);
            if ripple(at.x / 120.0, at.y / 40.0) > 0.15 {
                pen.wash(&oval(at, [2.6; 2]), petals, 1.0);
            }
        }
    }

    /// Great blocks that have rolled far out from one side of the cliff.
    fn blocks(&self, pen: &mut Pen) {
        let picture = self.frame.picture;
        let side = pen.dice.side();
        for n in 0..7 {
            let near = f64::from(n) / 7.0;
            let out = pen.dice.between(0.22 + 0.16 * near, 0.5);
            let at = pt(
                picture.center().x + side * out * picture.width(),
                self.frame.foot.y + self.depth() * (0.4 + 0.55 * near),
            );
            let size = self.depth() * pen.dice.between(0.1, 0.2 + 0.3 * near);
            pen.wash(
                &oval(at + pt(0.7, 0.45) * size, [1.5 * size, 0.22 * size]),
                self.palette.shade,
                0.3,
            );
            stone(pen, self.palette, at, size);
        }
    }
}
