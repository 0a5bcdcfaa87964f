//! What shows only on a battle map: holds, lichen, and the grain of whatever was built.

use super::relief::Relief;
use crate::cliff::{Climate, Feature, Point, RockKind, pt};
use crate::scene::Colour;
use crate::topo::palette::{Palette, SNOW};
use crate::topo::pen::Pen;
use crate::topo::sight::Sight;
use crate::topo::stroke::{arc, every, lens, lump, ripple, rough};
use crate::topo::works::{Stuff, Works};

/// The height of a course of masonry, and the length of one of its stones.
const COURSE_M: f64 = 0.36;
const STONE_M: f64 = 0.7;
const LICHENS: [Colour; 3] = [
    Colour::hex(0xb9c08a),
    Colour::hex(0xd9a441),
    Colour::hex(0x8fa392),
];

pub struct Close<'a> {
    pub relief: &'a Relief<'a>,
    pub works: &'a Works,
    pub palette: &'a Palette,
}

impl Close<'_> {
    pub fn draw(&self, pen: &mut Pen, sight: &Sight) {
        self.wear(pen);
        let is_barren = matches!(
            sight.environs.climate,
            Climate::Underground | Climate::Desert
        );
        if !is_barren && sight.environs.rock != RockKind::Ice {
            self.lichen(pen);
        }
        for (feature, line) in &sight.climbs {
            self.holds(pen, *feature, line);
        }
    }

    /// Pixels to the metre.
    fn m(&self) -> f64 {
        self.relief.frame.scale
    }

    /// Which of the works' solids shows at a place, if any. They are the last of the facets.
    fn solid_at(&self, at: Point) -> Option<usize> {
        let relief = self.relief;
        let first = relief.facets.len() - self.works.solids.len() + 1;
        usize::from(relief.facet[relief.grid.index(at)]).checked_sub(first)
    }

    /// A place in each stone of a wall that covered the whole picture.
    fn bond(&self) -> impl Iterator<Item = Point> + use<> {
        let picture = self.relief.frame.picture;
        let step = pt(STONE_M, COURSE_M) * self.m();
        (0..(picture.height() / step.y) as u32).flat_map(move |row| {
            (0..(picture.width() / step.x) as u32).map(move |column| {
                let stagger =
                    0.5 * f64::from(row % 2) + 0.2 * ripple(f64::from(7 * column), f64::from(row));
                pt(
                    (f64::from(column) + stagger) * step.x,
                    f64::from(row) * step.y,
                )
            })
        })
    }

    /// Each stuff's own small marks, in drifts.
    fn wear(&self, pen: &mut Pen) {
        let m = self.m();
        for at in self.bond() {
            let Some(solid) = self.solid_at(at) else {
                continue;
            };
            if ripple(at.x / (2.2 * m), at.y / (1.6 * m)) + pen.dice.about(0.5) < -0.3 {
                continue;
            }
            let loose = at + pt(pen.dice.about(0.3), pen.dice.about(0.18)) * m;
            let long = pen.dice.between(0.4, 1.0) * m;
            let stuff = self.works.solids[solid].stuff;
            let mark = match stuff {
                Stuff::Void | Stuff::Rock => continue,
                Stuff::Masonry => [pt(0.0, 0.04), pt(0.02, COURSE_M), pt(STONE_M, COURSE_M)]
                    .map(|corner| at + corner * m)
                    .into(),
                Stuff::Tile | Stuff::Slate | Stuff::Leaf => {
                    arc(loose, [0.16 * m, 0.2 * m], 180.0, 360.0)
                }
                Stuff::Wood => vec![loose, loose + pt(1.5, 0.03) * long],
                Stuff::Thatch | Stuff::Canvas | Stuff::Red | Stuff::Violet => {
                    vec![loose, loose + pt(0.05, 1.3) * long]
                }
                _ => vec![
                    loose,
                    loose + Point::heading(pen.dice.between(30.0, 110.0)) * (0.45 * long),
                ],
            };
            let mark = rough(&mark, 0.2 * m, 0.018 * m, &mut pen.dice);
            let is_on_it = |at: &Point| self.solid_at(*at) == Some(solid);
            if mark.iter().all(is_on_it) {
                pen.faint(&mark, 0.028 * m);
            }
            let blotch = lump(loose, [0.3 * long, 0.2 * long], 7, 0.35, &mut pen.dice);
            if pen.dice.chance(0.45) && blotch.iter().all(is_on_it) {
                let colour = *pen
                    .dice
                    .pick(&[self.palette.shade, self.palette.streak, SNOW]);
                pen.wash(&blotch, colour, 0.13);
            }
        }
    }

    fn lichen(&self, pen: &mut Pen) {
        let m = self.m();
        let colour = *pen.dice.pick(&LICHENS);
        for at in self.bond() {
            let drift = ripple(at.x / (2.4 * m) + 31.0, at.y / (3.0 * m));
            if drift + pen.dice.about(0.3) < 0.55 {
                continue;
            }
            let at = at + pt(pen.dice.about(0.35), pen.dice.about(0.2)) * m;
            let size = (0.05 + 0.2 * pen.dice.unit() * pen.dice.unit()) * m;
            let rosette = lump(at, [size; 2], 11, 0.25, &mut pen.dice);
            if rosette.iter().all(|at| self.relief.is_bare(*at)) {
                pen.wash(&rosette, colour, 0.5);
                pen.faint(&rosette[rosette.len() / 2..], 0.02 * m);
            }
        }
    }

    /// Edges for hands and feet, to each side of a way up.
    fn holds(&self, pen: &mut Pen, feature: Feature, line: &[Point]) {
        use Feature::{Air, Blank, Cave, Chain, Ice, Snow, Stair, Waterfall};
        if matches!(
            feature,
            Air | Blank | Cave | Chain | Ice | Snow | Stair | Waterfall
        ) {
            return;
        }
        let m = self.m();
        for (on_line, n) in every(line, 0.5, &mut pen.dice).into_iter().zip(0..) {
            let side = if n % 2 == 0 { 1.0 } else { -1.0 };
            let at = self
                .relief
                .frame
                .px(on_line + pt(side * pen.dice.between(0.2, 1.1), 0.0));
            if !self.relief.is_rock(at) || self.relief.is_built(at) {
                continue;
            }
            let half = pen.dice.between(0.1, 0.3) * m;
            let way = pt(half, pen.dice.about(0.3) * half);
            let edge = [
                at - way,
                at + pt(pen.dice.about(0.5), -0.15) * half,
                at + way,
            ];
            let chin = at + pt(0.45, 0.9) * half;
            pen.wash(&[edge[0], edge[2], chin], self.palette.shade, 0.4);
            pen.fill(
                &lens(&edge, -0.3 * half, 0.0),
                self.palette.stone.toward(SNOW, 0.5),
            );
            pen.line(&edge, 0.05 * m);
        }
    }
}
