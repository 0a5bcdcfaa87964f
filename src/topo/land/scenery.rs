//! One thing that sets a foreground apart: a track, a stream, a tarn, flowers or fallen blocks.

use super::ground::Foreground;
use super::{plants, stone};
use crate::cliff::{Climate, Point, pt};
use crate::scene::Colour;
use crate::topo::palette::{INK, LAVA, SNOW, WATER};
use crate::topo::pen::Pen;
use crate::topo::stroke::{between, lump, oval, ripple};

impl Foreground<'_> {
    pub(super) fn scenery(&self, pen: &mut Pen) {
        let palette = self.palette;
        let climate = self.country.climate();
        /// No meltwater runs this far above the snowline.
        const FROZEN_M: f64 = 2000.0;
        let is_frozen = self.country.snowline_m < -FROZEN_M;
        let is_wet = !is_frozen && !matches!(climate, Climate::Desert | Climate::Volcanic);
        let is_grazed =
            matches!(climate, Climate::Temperate | Climate::Alpine) && !self.country.is_snowfield();
        let water = WATER.toward(palette.sky, 0.4);
        match pen.dice.below(5) {
            0..=2 if climate == Climate::Volcanic => self.winding(pen, LAVA, 0.4),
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
        let breadth = breadth * self.frame.fine() / self.frame.grain;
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
            plants::tuft(pen, *at, 1.2 * self.frame.fine());
        }
    }

    /// Under a big wall, a whole forest is small enough to be seen, and nothing shows the wall's size so well.
    pub(super) fn forest(&self, pen: &mut Pen) {
        const LOWEST_WALL_M: u16 = 300;
        const TREE_M: f64 = 11.0;
        const ROWS: u8 = 14;
        let climate = self.country.climate();
        let is_wooded = matches!(
            climate,
            Climate::Temperate | Climate::Alpine | Climate::Jungle
        );
        let is_big = self.sight.environs.height_m >= LOWEST_WALL_M && !self.frame.is_close;
        if !is_wooded || !is_big || self.country.treeline_m < -300.0 {
            return;
        }
        let tall = TREE_M * self.frame.scale;
        let seed = pen.dice.between(0.0, 99.0);
        for row in 0..ROWS {
            let near = f64::from(row) / f64::from(ROWS - 1);
            let y = self.frame.foot.y + self.depth() * (0.22 + 0.85 * near);
            let stands = self.frame.across(0.42 * tall, |x| {
                y + 0.5 * tall * ripple(x / (4.0 * tall), seed + y)
            });
            let thickness =
                |at: &Point| ripple(at.x / (13.0 * tall) + seed, 2.5 * near) + 1.1 * near;
            for stand in stands
                .split(|at| thickness(at) < 0.3)
                .filter(|stand| stand.len() > 2)
            {
                let mut crest = vec![stand[0]];
                for foot in &stand[1..stand.len() - 1] {
                    let tip = *foot - pt(0.0, tall * pen.dice.between(0.55, 1.0));
                    let shoulder = if climate == Climate::Alpine {
                        0.5
                    } else {
                        0.14
                    };
                    crest.extend([
                        tip + pt(-0.16, shoulder) * tall,
                        tip,
                        tip + pt(0.16, shoulder) * tall,
                    ]);
                }
                crest.push(stand[stand.len() - 1]);
                let leaf = self
                    .palette
                    .leaf
                    .toward(self.palette.sky, 0.4 - 0.35 * near);
                pen.fill(&between(&crest, stand), leaf);
                pen.ribbon(&crest, pen.inked(INK.thinned(0.6)), |_| {
                    1.6 * self.frame.weight()
                });
            }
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
            let size = self.depth().min(11.0 * self.frame.fine())
                * pen.dice.between(0.1, 0.2 + 0.3 * near);
            pen.wash(
                &oval(at + pt(0.7, 0.45) * size, [1.5 * size, 0.22 * size]),
                self.palette.shade,
                0.3,
            );
            stone(pen, self.palette, at, size);
        }
    }
}
