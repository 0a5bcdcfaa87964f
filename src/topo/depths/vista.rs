//! The view along a chasm: spur behind spur, and the crack that they make in the plateau.

use super::{Depths, coat, murk};
use crate::cliff::{Point, pt};
use crate::topo::palette::INK;
use crate::topo::pen::Pen;
use crate::topo::stroke::{between, ripple, rough, shifted, to_level};

/// How many pairs of spurs there are, and how large each is against the one before it.
const REACHES: i32 = 6;
const DWINDLING: f64 = 0.7;
/// At the horizon, the floor has risen by this share of the depth.
const FLOOR_RISE: f64 = 0.16;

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

        let horizon = frame.across(frame.grain, |_| self.horizon());
        let under = self.lips()[0].y.max(self.lips()[1].y);
        pen.fill(&to_level(&horizon, under), self.turf(0.0));
        self.skirt(pen, &horizon, 0.3);
        let xs = || reaches.iter().flat_map(|reach| &reach.edges).flatten();
        let bounds = [
            xs().map(|at| at.x).fold(f64::MAX, f64::min) - 3.0 * frame.grain,
            xs().map(|at| at.x).fold(f64::MIN, f64::max) + 3.0 * frame.grain,
        ];
        let top = reaches[reaches.len() - 1].lip(0).y;
        let end = to_level(&bounds.map(|x| pt(x, top)), frame.foot.y + frame.grain);
        pen.flood(&end, pen.inked(murk(self.palette)));
        for pair in reaches.windows(2).rev() {
            for side in 0..2 {
                self.spur(pen, &pair[1], side, bounds[side]);
            }
            let floor = pair[1].edges[0][0].y;
            let bed = to_level(&bounds.map(|x| pt(x, floor)), frame.foot.y + frame.grain);
            let colour = self
                .stream()
                .toward(murk(self.palette), 0.8 * (1.0 - pair[1].near));
            pen.fill(&bed, colour);
            for side in 0..2 {
                self.headland(pen, &pair[0], &pair[1], side);
            }
        }
    }

    /// The chasm's own outline, further off, and moved `aside` by a share of its mouth.
    fn reach(&self, pen: &mut Pen, near: f64, aside: f64) -> Reach {
        const KNEES: u8 = 22;
        let frame = self.frame;
        let lips = self.hollow.mouth();
        let floor = FLOOR_RISE * self.depth_m() * (1.0 - near);
        let seed = pen.dice.between(0.0, 400.0);
        let edge = |side: usize| {
            let rim = self.horizon() + (self.lips()[side].y - self.horizon()) * near;
            let mut edge: Vec<Point> = Vec::new();
            for knee in 0..=KNEES {
                let up = f64::from(knee) / f64::from(KNEES);
                let sides = self.hollow.sides_at(up * lips[side].y);
                let gap = sides[1] - sides[0];
                let wander = 0.2 * ripple(4.0 * up, seed)
                    + 0.1 * ripple(13.0 * up, seed + 9.0 * side as f64);
                let x = (sides[0] + sides[1]) / 2.0
                    + gap * (near * (side as f64 - 0.5 + wander) + aside * (0.25 + 0.75 * up));
                let foot = frame.px(pt(x, floor));
                let at = foot.toward(pt(foot.x, rim), up);
                // A riser, and then a tread.
                let riser = edge.last().map(|last| last.toward(at, 0.2));
                edge.extend(riser.map(|riser| pt(riser.x, riser.y + 0.8 * (at.y - riser.y))));
                edge.push(at);
            }
            edge
        };
        Reach {
            near,
            edges: [0, 1].map(edge),
        }
    }

    /// One spur's face, from its edge back to `outer`. The left one is turned from the light.
    fn spur(&self, pen: &mut Pen, reach: &Reach, side: usize, outer: f64) {
        let grain = self.frame.grain;
        let weight = self.frame.weight();
        let palette = self.palette;
        let edge = &reach.edges[side];
        let lip = reach.lip(side);
        let outward = (outer - lip.x).signum();
        let far = 1.0 - reach.near;
        let face = [&edge[..], &[pt(outer, lip.y), pt(outer, edge[0].y)]].concat();
        let stone = palette.shaded([0.62, 0.26][side] + 0.3 * far);
        let stone = stone.toward(palette.distance, 0.22 * far);
        pen.fill(&face, stone.toward(murk(palette), 0.55 * far * far));

        // Each spur is darkest where the one before it overlaps.
        let breadth = (self.lips()[1].x - self.lips()[0].x).max(6.0 * grain) * 0.5 * reach.near;
        let back: Vec<_> = edge.iter().map(|at| pt(outer, at.y)).collect();
        for inset in [0.2, 0.42] {
            let crease = shifted(edge, pt(outward * inset * breadth, 0.0));
            let mut crease = rough(&crease, 3.0 * grain, 0.3 * grain, &mut pen.dice);
            crease.iter_mut().for_each(|at| at.y = at.y.max(lip.y));
            coat(pen, &between(&crease, &back), murk(palette), 0.16);
        }
        let ink = pen.inked(INK.thinned(0.5));
        let strokes = match pen.in_colour {
            true => 0.45,
            false => [1.5, 0.7][side] + 3.0 * far,
        };
        for (n, leg) in edge.windows(3).enumerate().step_by(2) {
            let up = n as f64 / edge.len() as f64;
            let count = strokes * (1.6 - up) * breadth / (5.0 * weight);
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

    /// The ground on top of the `nearer` spur, which runs back to a bay in front of the `further` one.
    fn headland(&self, pen: &mut Pen, nearer: &Reach, further: &Reach, side: usize) {
        let frame = self.frame;
        let outward = [-1.0, 1.0][side];
        let outer = [frame.picture.x0, frame.picture.x1][side] + outward * frame.grain;
        let [lip, next] = [nearer, further].map(|reach| reach.lip(side));
        let gap = nearer.lip(1).x - nearer.lip(0).x;
        let bay = outward * (outward * lip.x).max(outward * next.x) + outward * 0.12 * gap;
        let brink = [
            lip,
            pt(bay, lip.toward(next, 0.55).y),
            pt(bay, next.y),
            next,
        ];
        let brink = rough(
            &brink,
            1.5 * frame.grain,
            0.1 * frame.grain * further.near,
            &mut pen.dice,
        );
        let back = crate::topo::stroke::divide(&[pt(bay, next.y), pt(outer, next.y)], frame.grain);
        let lifted = |at: &Point| *at - pt(0.0, self.swell(at.x, further.near).abs());
        let back: Vec<_> = back.iter().map(lifted).collect();
        // The walls' own rim dips here and there, and must have ground behind it.
        let hidden = lip
            + pt(
                outward * 3.0 * frame.grain,
                0.1 * self.depth_m() * frame.scale,
            );
        let under = if nearer.near < 1.0 { lip } else { hidden };
        let ground = [&brink[..], &back, &[pt(outer, under.y), under]].concat();
        pen.fill(&ground, self.turf(nearer.near));
        self.skirt(pen, &back, further.near);
        pen.ribbon(&brink, pen.ink, |_| {
            (0.8 + 1.4 * further.near) * frame.weight()
        });
        let mut stretch = [bay + outward * frame.grain, outer];
        stretch.sort_by(f64::total_cmp);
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
