//! The view along a chasm: spur behind spur, and the crack that they make in the plateau.

use kurbo::Shape;

use super::{Depths, coat, murk};
use crate::cliff::{Climate, Point, pt};
use crate::order::Order;
use crate::scene::Figure;
use crate::topo::land::clouds;
use crate::topo::palette::{INK, SNOW, WATER};
use crate::topo::pen::{Pen, path};
use crate::topo::stroke::{beside, between, divide, ripple, rough, shifted, to_level};

/// How many pairs of spurs there are, and how large each is against the one before it.
const REACHES: i32 = 6;
const DWINDLING: f64 = 0.7;
/// At the horizon, the floor has risen by this share of the depth.
const FLOOR_RISE: f64 = 0.1;
/// The shares of chasms that open at their far end into daylight, and that end in a waterfall.
const OPEN_ENDED: f64 = 0.35;
const FALLING: f64 = 0.4;

/// One pair of spurs, in pixels.
struct Reach {
    /// 1 for the walls themselves, and 0 at the horizon.
    near: f64,
    /// The left spur's edge and the right's, from the floor up.
    edges: [Vec<Point>; 2],
}

impl Reach {
    fn lip(&self, side: usize) -> Point {
        self.edges[side][self.edges[side].len() - 1]
    }
}

impl Depths<'_> {
    pub(super) fn vista(&self, pen: &mut Pen) {
        let frame = self.frame;
        let mut reaches = vec![Reach {
            near: 1.0,
            edges: self.hollow.sides.each_ref().map(|side| frame.trace(side)),
        }];
        let trend = pen.dice.about(0.5);
        let way = pen.dice.side();
        for n in 1..=REACHES {
            let near = libm::pow(DWINDLING, n.into());
            let swing = way * f64::from(1 - 2 * (n % 2)) * pen.dice.between(0.1, 0.3);
            reaches.push(self.reach(pen, near, trend * (1.0 - near) + swing * near));
        }

        let climate = self.country.climate();
        let is_open = pen.dice.chance(OPEN_ENDED) && climate != Climate::Underground;
        let air = match is_open {
            true => self.palette.sky.toward(self.palette.horizon, 0.5),
            false => murk(self.palette),
        };
        let is_wet = matches!(
            climate,
            Climate::Temperate | Climate::Jungle | Climate::Alpine | Climate::Underground
        );
        let has_fall =
            pen.dice.chance(FALLING) && is_wet && !is_open && !self.country.is_snowfield();

        let horizon = frame.across(frame.grain, |_| self.horizon());
        let under = self.lips()[0].y.max(self.lips()[1].y);
        pen.fill(&to_level(&horizon, under), self.turf(0.0));
        self.skirt(pen, &horizon, 0.3);
        let xs = || reaches.iter().flat_map(|reach| &reach.edges).flatten();
        let bounds = [
            xs().map(|at| at.x).fold(f64::MAX, f64::min) - 3.0 * frame.grain,
            xs().map(|at| at.x).fold(f64::MIN, f64::max) + 3.0 * frame.grain,
        ];
        let last = &reaches[reaches.len() - 1].edges;
        let [left, right] = [(0, -1.0), (1, 1.0)]
            .map(|(side, way)| shifted(&last[side], pt(way * frame.grain, 0.0)));
        let end = between(&left, &right);
        pen.flood(
            &end,
            if is_open {
                pen.pigment(air)
            } else {
                pen.inked(air)
            },
        );
        for (n, pair) in reaches.windows(2).enumerate().rev() {
            for (side, bound) in bounds.into_iter().enumerate() {
                self.spur(pen, &pair[1], side, bound);
            }
            if has_fall && n == 2 {
                self.waterfall(pen, &pair[1]);
            }
            for side in 0..2 {
                self.headland(pen, &pair[0], &pair[1], side);
            }
        }
        self.upstream(pen, &reaches);
        if is_wet && pen.in_colour && pen.dice.chance(0.5) {
            self.mist(pen, bounds);
        }
    }

    /// The floor, as it winds away between the spurs.
    fn upstream(&self, pen: &mut Pen, reaches: &[Reach]) {
        let bank = |side: usize| -> Vec<Point> {
            let feet = reaches.iter().map(|reach| reach.edges[side][0]);
            let below = reaches[0].edges[side][0] + pt(0.0, 2.0 * self.frame.grain);
            [below].into_iter().chain(feet).collect()
        };
        let banks = [0, 1].map(bank);
        pen.fill(&between(&banks[0], &banks[1]), self.stream());
        banks.iter().for_each(|bank| pen.line(bank, 1.6));
    }

    /// A river that comes over the head of the chasm.
    fn waterfall(&self, pen: &mut Pen, reach: &Reach) {
        let head = reach.lip(0).toward(reach.lip(1), 0.5);
        let foot = pt(head.x, reach.edges[0][0].y);
        let half = 0.3 * (reach.lip(1).x - reach.lip(0).x);
        let fall = divide(&[head, foot], 2.0 * self.frame.grain);
        let side = |by: f64| {
            beside(&fall, |down| {
                by * half * (0.7 + down + 0.25 * ripple(14.0 * down, by))
            })
        };
        pen.fill(&between(&side(-1.0), &side(1.0)), SNOW.toward(WATER, 0.35));
        for by in [-0.6, -0.2, 0.3, 0.7] {
            side(by)
                .chunks(7)
                .for_each(|strand| pen.brush(strand, pen.inked(WATER), 2.0));
        }
    }

    fn mist(&self, pen: &mut Pen, [left, right]: [f64; 2]) {
        for _ in 0..3 {
            let y = self
                .frame
                .px(pt(0.0, pen.dice.between(0.1, 0.6) * self.depth_m()))
                .y;
            let at = pt(left + (right - left) * pen.dice.between(0.3, 0.7), y);
            let half = (right - left) * pen.dice.between(0.2, 0.4);
            clouds::streak(
                pen,
                self.palette.cloud.thinned(0.35),
                at,
                [half, 0.16 * half],
            );
        }
    }

    /// The chasm's own outline, further off, and moved `aside` by a share of its mouth.
    fn reach(&self, pen: &mut Pen, near: f64, aside: f64) -> Reach {
        const KNEES: u8 = 15;
        let frame = self.frame;
        let lips = self.hollow.mouth();
        let floor = FLOOR_RISE * self.depth_m() * (1.0 - near);
        let seed = pen.dice.between(0.0, 400.0);
        let edge = |side: usize| {
            let rim = self.horizon() + (self.lips()[side].y - self.horizon()) * near;
            let mut edge: Vec<Point> = Vec::new();
            for knee in 0..=KNEES {
                let stray = if knee % KNEES == 0 {
                    0.0
                } else {
                    pen.dice.about(0.45)
                };
                let up = (f64::from(knee) + stray) / f64::from(KNEES);
                let sides = self.hollow.sides_at(up * lips[side].y);
                let gap = sides[1] - sides[0];
                let wander = 0.2 * ripple(4.0 * up, seed)
                    + 0.1 * ripple(13.0 * up, seed + 9.0 * side as f64);
                let x = (sides[0] + sides[1]) / 2.0
                    + gap * (near * (side as f64 - 0.5 + wander) + aside * (0.25 + 0.75 * up));
                let foot = frame.px(pt(x, floor));
                let at = foot.toward(pt(foot.x, rim), up);
                // A riser, and then a tread.
                let square = pen.dice.unit();
                let riser = |last: &Point| last.toward(at, 0.5).toward(pt(last.x, at.y), square);
                edge.extend(edge.last().map(riser));
                edge.push(at);
            }
            edge
        };
        Reach {
            near,
            edges: [0, 1].map(edge),
        }
    }

    /// One spur's face, from its edge back to `outer`. The left one is turned from the light, and both fade into the dark.
    fn spur(&self, pen: &mut Pen, reach: &Reach, side: usize, outer: f64) {
        let grain = self.frame.grain;
        let weight = self.frame.weight();
        let palette = self.palette;
        let edge = &reach.edges[side];
        let lip = reach.lip(side);
        let outward = (outer - lip.x).signum();
        let far = 1.0 - reach.near;
        let face = [&edge[..], &[pt(outer, lip.y), pt(outer, edge[0].y)]].concat();
        let stone = palette.shaded([0.7, 0.4][side] + 0.3 * far);
        let stone = stone.toward(palette.distance, 0.22 * far);
        pen.fill(&face, stone.toward(murk(palette), 0.12 + 0.68 * far * far));

        // Each spur is darkest where the one before it overlaps.
        let breadth = (self.lips()[1].x - self.lips()[0].x).max(6.0 * grain) * 0.5 * reach.near;
        let back: Vec<_> = edge.iter().map(|at| pt(outer, at.y)).collect();
        for inset in [0.2, 0.42] {
            let crease = shifted(edge, pt(outward * inset * breadth, 0.0));
            let mut crease = rough(&crease, 3.0 * grain, 0.3 * grain, &mut pen.dice);
            crease.iter_mut().for_each(|at| at.y = at.y.max(lip.y));
            coat(pen, &between(&crease, &back), palette.shade, 0.16);
        }
        let ink = pen.inked(INK.thinned(0.5));
        if !pen.in_colour {
            self.engrave(pen, &face, [0.42, 0.2][side] + 0.6 * far * far);
        }
        for (n, leg) in edge.windows(3).enumerate().step_by(2) {
            let up = n as f64 / edge.len() as f64;
            let count = 0.45 * (1.6 - up) * breadth / (5.0 * weight);
            for _ in 0..count.min(120.0) as usize {
                let from = leg[2].toward(leg[0], pen.dice.unit());
                let from = from + pt(outward * (2.0 + breadth * pen.dice.unit()), 0.0);
                let long = pen.dice.between(0.6, 1.8) * (leg[0].y - leg[2].y);
                pen.brush(&[from, from + pt(0.0, long)], ink, 1.5 * weight);
            }
            if !self.sight.rock.bedding.beds.is_empty() {
                let bed = pt(outward, 0.12) * (breadth * pen.dice.between(0.3, 1.0));
                pen.faint(&[leg[2], leg[2] + bed], 1.6 * weight);
            }
        }
        pen.ribbon(edge, pen.ink, |n| {
            (0.9 + 2.0 * reach.near) * weight * (1.0 + 0.35 * ripple(n as f64 / 2.0, far * 50.0))
        });
    }

    /// Rules a face with upright lines that `cover` this share of it.
    fn engrave(&self, pen: &mut Pen, face: &[Point], cover: f64) {
        let picture = self.frame.picture;
        let gap = 6.0 * self.frame.weight();
        let outline = path(face, true);
        let bounds = outline.bounding_box().intersect(picture);
        let mut lines = pen.fresh("ruling");
        for n in 0..=(bounds.width() / gap) as usize {
            let x = ((bounds.x0 / gap).floor() + n as f64) * gap;
            let widths = [0.7, 1.2].map(|share| share * cover * gap);
            lines.ribbon(&[pt(x, bounds.y0), pt(x, bounds.y1)], pen.ink, |n| {
                widths[n]
            });
        }
        pen.put(Figure::Clip {
            path: outline,
            figures: lines.figures,
        });
    }

    /// The ground on top of the `nearer` spur, which runs back to a bay in front of the `further` one.
    fn headland(&self, pen: &mut Pen, nearer: &Reach, further: &Reach, side: usize) {
        let frame = self.frame;
        let outward = [-1.0, 1.0][side];
        let outer = [frame.picture.x0, frame.picture.x1][side] + outward * frame.grain;
        let [lip, next] = [nearer, further].map(|reach| reach.lip(side));
        let gap = nearer.lip(1).x - nearer.lip(0).x;
        let bay = next.x + outward * (0.4 * outward * (lip.x - next.x)).max(0.03 * gap);
        let bay = pt(bay, next.y);
        let brink = [
            lip,
            lip.toward(bay, 0.45) + pt(outward * 0.04 * gap, 0.0),
            bay,
            next,
        ];
        let brink = rough(
            &brink,
            1.5 * frame.grain,
            0.1 * frame.grain * further.near,
            &mut pen.dice,
        );
        let back = divide(&[bay, pt(outer, next.y)], frame.grain);
        let lifted = |at: &Point| *at - pt(0.0, self.swell(at.x, further.near).abs());
        let back: Vec<_> = back.iter().map(lifted).collect();
        // The walls' own rim dips here and there, and must have ground behind it.
        let sunk = self.hollow.mouth()[side].y - 0.1 * self.depth_m();
        let wall = self.hollow.sides_at(sunk)[side];
        let hidden = frame.px(pt(wall + outward * 8.0 * self.sight.rock.grain, sunk));
        let under = if nearer.near < 1.0 { lip } else { hidden };
        let ground = [&brink[..], &back, &[pt(outer, under.y), under]].concat();
        pen.fill(&ground, self.turf(nearer.near));
        self.skirt(pen, &back, further.near);
        pen.ribbon(&brink, pen.ink, |_| {
            (0.8 + 1.4 * further.near) * frame.weight()
        });
        let mut stretch = [brink[1].x + outward * 0.1 * gap, outer];
        stretch.order_by(f64::total_cmp);
        if further.near > 0.15 {
            self.grow(
                pen,
                stretch,
                [next.y, next.toward(lip, 0.7).y],
                further.near,
            );
        }
    }
}
