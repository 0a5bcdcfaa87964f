//! The ground round a shaft, cut through: turf, soil and roots, and then the beds, as a geologist draws them.

use super::Depths;
use crate::cliff::{Climate, HollowKind, Point, RockKind, pt};
use crate::order::Order;
use crate::scene::{Colour, Figure};
use crate::topo::land::plants;
use crate::topo::palette::{INK, LAVA, SNOW, WOOD};
use crate::topo::pen::{Pen, path};
use crate::topo::stroke::{
    arc, between, divide, every, lens, lump, normal, ripple, rough, shifted, to_level,
};

const EARTH: Colour = Colour::hex(0x5e4630);
/// In grains: the depth of the soil, and the breadth of the hatching round the hole.
const SOIL: f64 = 2.4;
const HATCHED: f64 = 2.3;

impl Depths<'_> {
    pub(super) fn section(&self, pen: &mut Pen) {
        let frame = self.frame;
        let picture = frame.picture;
        let hole = self.hole(pen);
        let surfaces = [0, 1].map(|side| self.surface(side));
        let mut outline: Vec<_> = surfaces[0].iter().rev().copied().collect();
        outline.extend(hole.iter().chain(&surfaces[1]));
        let outline = to_level(
            &outline,
            picture.y1.max(frame.foot.y + self.apron()) + frame.grain,
        );
        pen.fill(&outline, self.cut_stone(0.0));

        let mut within = pen.fresh("section");
        self.beds(&mut within);
        self.grit(&mut within);
        self.buried(&mut within);
        self.hatch_round(&mut within, &hole);
        for surface in &surfaces {
            self.soil(&mut within, surface);
        }
        pen.put(Figure::Clip {
            path: path(&outline, true),
            figures: within.figures,
        });
        pen.corners(&hole, |n| {
            (5.2 + 1.4 * ripple(n as f64 / 3.0, 2.0)) * frame.weight()
        });
        for surface in &surfaces {
            self.sward(pen, surface);
        }
    }

    /// The cut edge: down the left side, under the floor, and up the right.
    fn hole(&self, pen: &mut Pen) -> Vec<Point> {
        let frame = self.frame;
        let [left, right] = self.floor_ends();
        let radii = [(right.x - left.x) / 2.0, 0.66 * self.apron()];
        let bowl = arc(left.toward(right, 0.5), radii, 180.0, 360.0);
        let bowl = rough(
            &bowl[1..bowl.len() - 1],
            3.0 * frame.grain,
            0.3 * frame.grain,
            &mut pen.dice,
        );
        let [down, up] = self.hollow.sides.each_ref().map(|side| frame.trace(side));
        let hole: Vec<_> = down.into_iter().rev().chain(bowl).chain(up).collect();
        rough(&hole, 1.2 * frame.grain, 0.1 * frame.grain, &mut pen.dice)
    }

    /// The top of the ground, from one lip to the edge of the sheet. Round a crater it falls away.
    fn surface(&self, side: usize) -> Vec<Point> {
        let frame = self.frame;
        let lip = self.lips()[side];
        let outer = match side {
            0 => frame.picture.x0.min(lip.x) - frame.grain,
            _ => frame.picture.x1.max(lip.x) + frame.grain,
        };
        let rampart = 0.11 * self.depth_m() * frame.scale;
        let lie = |at: Point| {
            let out = (at.x - lip.x).abs();
            let fall = if self.is(HollowKind::Crater) {
                rampart * out / (out + 1.2 * rampart)
            } else {
                0.0
            };
            at + pt(0.0, fall + self.swell(at.x, 1.0) - self.swell(lip.x, 1.0))
        };
        let level = divide(&[lip, pt(outer, lip.y)], 0.7 * frame.grain);
        level.into_iter().map(lie).collect()
    }

    /// The cut face of a bed of this hardness.
    fn cut_stone(&self, hardness: f64) -> Colour {
        let palette = self.palette;
        let warmth = match self.sight.environs.rock {
            RockKind::Ice => palette.shade,
            _ => WOOD,
        };
        let stone = palette.stone.toward(palette.stain, 0.3 - 0.25 * hardness);
        stone.toward(warmth, 0.3 - 0.16 * hardness)
    }

    fn beds(&self, pen: &mut Pen) {
        let frame = self.frame;
        let bedding = &self.sight.rock.bedding;
        let parting = |top_m: f64| {
            frame.across(1.5 * frame.grain, |x| {
                let rise = bedding.rise((x - frame.foot.x) / frame.scale);
                frame.px(pt(0.0, top_m + rise)).y
                    + 0.2 * frame.grain * ripple(x / (4.0 * frame.grain), top_m)
            })
        };
        for pair in bedding.beds.windows(2) {
            let [under, over] = [0, 1].map(|n| parting(pair[n].top_m));
            pen.wash(
                &between(&under, &over),
                self.cut_stone(pair[1].hardness),
                1.0,
            );
            pen.ribbon(&under, pen.inked(INK.thinned(0.6)), |n| {
                (1.0 + 0.8 * ripple(n as f64 / 4.0, pair[0].top_m)) * frame.weight()
            });
        }
    }

    /// Somewhere in the cut face, about one place to each square of this many grains.
    fn scatter(&self, pen: &mut Pen, grains: f64) -> Vec<Point> {
        let frame = self.frame;
        let picture = frame.picture;
        let side = grains * frame.grain;
        let is_cut = |at: &Point| {
            let metres = frame.metres(*at);
            at.y > self.lips()[0].y + SOIL * frame.grain
                && (!self.hollow.spares(metres) || at.y > frame.foot.y + 0.6 * self.apron())
        };
        let mut place = |_| frame.anywhere(&mut pen.dice);
        let count = (picture.area() / (side * side)).min(20_000.0) as usize;
        (0..count).map(&mut place).filter(is_cut).collect()
    }

    /// Each rock's own sign: crosses for granite, dots for sandstone, and so on.
    fn grit(&self, pen: &mut Pen) {
        let grain = self.frame.grain;
        let nib = 1.5 * self.frame.weight();
        let along = pt(1.0, -self.sight.rock.bedding.dip).unit() * grain;
        for at in self.scatter(pen, if pen.in_colour { 2.7 } else { 3.8 }) {
            let size = pen.dice.between(0.3, 0.55);
            let [a, b] = [along * size, along.left() * size];
            match self.sight.environs.rock {
                RockKind::Granite => {
                    pen.faint(&[at - a, at + a], nib);
                    pen.faint(&[at - b, at + b], nib);
                }
                RockKind::Limestone => {
                    pen.faint(&[at - a * 2.5, at + a * 2.5], nib);
                    pen.faint(&[at, at + b * 2.0], nib);
                }
                RockKind::Basalt => pen.faint(&[at - b * 4.0, at + b * 4.0], nib),
                RockKind::Gneiss => pen.faint(
                    &[
                        at - a * 3.0,
                        at - a - b * 0.6,
                        at + a + b * 0.6,
                        at + a * 3.0,
                    ],
                    nib,
                ),
                RockKind::Sandstone => {
                    for dot in [at, at + a * 1.5 + b, at - a + b * 1.4] {
                        pen.faint(&[dot, dot + a * 0.5], 1.6 * nib);
                    }
                }
                RockKind::Chalk if size > 0.46 => {
                    let flint = lump(
                        at,
                        [size * grain, 0.4 * size * grain],
                        5,
                        0.3,
                        &mut pen.dice,
                    );
                    pen.solid(&flint);
                }
                RockKind::Chalk => pen.faint(&[at - a, at + a], nib),
                RockKind::Conglomerate | RockKind::Ice => {
                    let pebble = lump(
                        at,
                        [1.2 * size * grain, size * grain],
                        7,
                        0.15,
                        &mut pen.dice,
                    );
                    pen.fill(&pebble, self.palette.stone);
                    pen.faint(&pebble, nib);
                }
            }
        }
    }

    /// What the cut lays bare: a mine's galleries, a volcano's dykes, or else fissures and shells.
    fn buried(&self, pen: &mut Pen) {
        let grain = self.frame.grain;
        if self.is(HollowKind::Mine) {
            return self.galleries(pen);
        }
        let is_molten = self.country.climate() == Climate::Volcanic;
        for at in self.scatter(pen, if is_molten { 26.0 } else { 19.0 }) {
            let run = pt(pen.dice.about(4.0), -pen.dice.between(7.0, 16.0)) * grain;
            let fissure = rough(
                &[at - run * 0.5, at + run * 0.5],
                2.2 * grain,
                0.6 * grain,
                &mut pen.dice,
            );
            if is_molten {
                pen.shape(&lens(&fissure, -0.35 * grain, 0.35 * grain), LAVA, 1.4);
            } else {
                pen.line(&fissure, 2.6 * self.frame.weight());
            }
        }
        if matches!(
            self.sight.environs.rock,
            RockKind::Limestone | RockKind::Chalk
        ) {
            for at in self.scatter(pen, 21.0) {
                let turn = pen.dice.between(0.0, 360.0);
                let whorl = |n: u8| {
                    at + Point::heading(turn + 30.0 * f64::from(n)) * (0.04 * grain * f64::from(n))
                };
                let shell: Vec<_> = (0..30).map(whorl).collect();
                pen.fill(&shell[16..], self.palette.stone);
                pen.line(&shell, 1.6 * self.frame.weight());
            }
        }
    }

    /// Blind, timbered levels that run in from the sides.
    fn galleries(&self, pen: &mut Pen) {
        let frame = self.frame;
        let m = frame.metre().min(1.3 * frame.grain);
        let levels = (1..4).map(|n| 0.25 * f64::from(n)).chain([0.005]);
        for (up, side) in levels.flat_map(|up| [(up, 0), (up, 1)]) {
            let y = self.hollow.mouth()[side].y * up * pen.dice.between(0.8, 1.1);
            let door = frame.px(pt(self.hollow.sides_at(y + 1.0)[side], y));
            let outward = [-1.0, 1.0][side];
            let end = door + pt(outward * pen.dice.between(7.0, 20.0) * m, 0.0);
            let floor = [door - pt(outward * 2.0 * m, 0.0), end];
            let roof = rough(
                &shifted(&floor, pt(0.0, -2.8 * m)),
                m,
                0.2 * m,
                &mut pen.dice,
            );
            if pen.dice.chance(0.25) {
                continue;
            }
            pen.solid(&between(&floor, &roof));
            for foot in every(&floor, 3.0 * m, &mut pen.dice) {
                let head = foot - pt(0.0, 2.5 * m);
                let timber = pen.pigment(WOOD.toward(SNOW, 0.25));
                pen.rule(&[foot, head], timber, 0.3 * m, None);
                pen.rule(
                    &[head - pt(0.6 * m, 0.0), head + pt(0.6 * m, 0.0)],
                    timber,
                    0.3 * m,
                    None,
                );
            }
        }
    }

    /// Bundles of short strokes along the cut edge, each turned its own way.
    fn hatch_round(&self, pen: &mut Pen, hole: &[Point]) {
        let grain = self.frame.grain;
        for (breadth, cover) in [(2.0 * HATCHED, 0.2), (4.2 * HATCHED, 0.1)] {
            if pen.in_colour {
                pen.rule(hole, EARTH.thinned(cover), breadth * grain, None);
            }
        }
        for n in 0..hole.len() {
            for out in [0.3, 0.8] {
                let centre = hole[n]
                    + normal(hole, n) * (out * HATCHED * grain * pen.dice.between(0.8, 1.2));
                if out > 0.5 && pen.dice.chance(0.3) {
                    continue;
                }
                let way = Point::heading(pen.dice.between(0.0, 180.0)) * (0.7 * grain);
                for stroke in [-0.55, 0.0, 0.55] {
                    let middle = centre + way.left() * stroke;
                    pen.line(&[middle - way, middle + way], 1.9 * self.frame.weight());
                }
            }
        }
    }

    fn soil(&self, pen: &mut Pen, surface: &[Point]) {
        let grain = self.frame.grain;
        let climate = self.country.climate();
        let (colour, has_roots) = match climate {
            _ if self.is_rim_snowy() => (SNOW, false),
            Climate::Desert | Climate::Volcanic | Climate::Underground => {
                (self.palette.ground.toward(EARTH, 0.25), false)
            }
            _ => (EARTH.toward(WOOD, 0.35), true),
        };
        // It runs on past the lip, in case the side below juts out.
        let inward = pt(
            6.0 * grain * (surface[0].x - surface[surface.len() - 1].x).signum(),
            0.0,
        );
        let top = [&[surface[0] + inward], surface].concat();
        let sink = |at: &Point| {
            *at + pt(
                0.0,
                SOIL * grain * (1.0 + 0.35 * ripple(at.x / (3.0 * grain), 7.0)),
            )
        };
        let base: Vec<_> = top.iter().map(sink).collect();
        pen.fill(&between(&shifted(&top, pt(0.0, -grain)), &base), colour);
        pen.line(&base, 1.8 * self.frame.weight());
        for at in every(surface, 0.5 * grain, &mut pen.dice) {
            let at = at + pt(0.0, pen.dice.between(0.5, SOIL) * grain * 0.8);
            pen.faint(&[at, at + pt(0.3 * grain, 0.0)], 2.2);
        }
        for at in every(surface, 3.5 * grain, &mut pen.dice) {
            if has_roots {
                let down = pt(pen.dice.about(0.8), pen.dice.between(1.2, 3.0)) * grain;
                root(pen, at, down, 2);
            }
        }
    }

    /// The turf along the cut, what stands on it, and what hangs over the lip.
    fn sward(&self, pen: &mut Pen, surface: &[Point]) {
        let grain = self.frame.grain;
        let turf = between(
            &shifted(surface, pt(0.0, -0.15 * grain)),
            &shifted(surface, pt(0.0, 0.6 * grain)),
        );
        pen.fill(
            &turf,
            self.turf(1.0)
                .toward(self.palette.leaf, 0.3 * f64::from(!self.is_rim_snowy())),
        );
        pen.rule(surface, pen.ink, 3.2 * self.frame.weight(), None);
        for stretch in surface
            .chunks(8)
            .filter(|_| !self.is(HollowKind::Crater))
            .skip(1)
        {
            let mut ends = [stretch[0].x, stretch[stretch.len() - 1].x];
            ends.order_by(f64::total_cmp);
            self.grow(pen, ends, [stretch[0].y - 0.3 * grain; 2], 1.3);
        }
        let longest = match self.country.climate() {
            _ if self.is_rim_snowy() => return,
            Climate::Jungle => 30,
            Climate::Temperate | Climate::Coastal => 11,
            _ => return,
        };
        let inward = (surface[0].x - surface[surface.len() - 1].x).signum();
        for n in 0..3 {
            let head = surface[0] + pt(inward * 0.5 * grain * f64::from(n), 0.0);
            let hang =
                |n: usize| head + pt(0.3 * ripple(n as f64 / 2.0, head.x), n as f64 * 0.8) * grain;
            let stem: Vec<_> = (0..4 + pen.dice.below(longest)).map(hang).collect();
            plants::creeper(pen, self.palette, &stem, 0.8 * grain);
        }
        plants::bush(pen, self.palette, surface[0], 1.4 * grain);
    }
}

/// A root that runs `down` from a place, and then forks so many times.
fn root(pen: &mut Pen, from: Point, down: Point, forks: u8) {
    let thick = 0.8 + 0.9 * f64::from(forks);
    pen.ribbon(&[from, from + down], pen.ink, |n| thick - 0.7 * n as f64);
    for way in [-1.0, 1.0].into_iter().filter(|_| forks > 0) {
        let branch =
            (down + down.left() * (way * pen.dice.between(0.1, 0.9))) * pen.dice.between(0.4, 0.8);
        root(pen, from + down, branch, forks - 1);
    }
}
