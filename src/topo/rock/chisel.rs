//! The cuts that features and perches are made of. Each is carved into the relief, so that it takes the light and
//! casts shadows like the blocks round it, and is inked afterwards.

use super::relief::Relief;
use crate::cliff::{Point, along, length, pt};
use crate::topo::palette::{Palette, SNOW};
use crate::topo::pen::Pen;
use crate::topo::stroke::{between, divide, rough, shifted};

/// The tone of a facet that faces the light, and of one that turns from it.
pub const LIT: f32 = -0.05;
pub const DARK: f32 = 0.62;

pub struct Chisel<'a, 'b> {
    pub pen: &'a mut Pen,
    /// For colours that lie under the rock's shadows.
    pub under: &'a mut Pen,
    pub relief: &'a mut Relief<'b>,
    pub palette: &'a Palette,
    /// The foot and the height of each tree that is to be grown.
    pub trees: Vec<(Point, f64)>,
    /// Pixels to the metre, for things of a person's size.
    pub m: f64,
    pub weight: f64,
}

impl Chisel<'_, '_> {
    /// A line that strays up to `by` metres.
    pub fn jagged(&mut self, line: &[Point], by: f64) -> Vec<Point> {
        rough(line, self.m, by * self.m, &mut self.pen.dice)
    }

    /// A line as rock breaks: in straight runs, with a jog of up to `jog` metres between each and the next.
    pub fn stepped(&mut self, line: &[Point], run: f64, jog: f64) -> Vec<Point> {
        let runs = (length(line) / (run * self.m)).round().max(1.0);
        let side = self.pen.dice.side();
        let mut stepped = vec![line[0]];
        for n in 1..runs as usize {
            let (at, way) = along(line, (n as f64 + self.pen.dice.about(0.35)) / runs);
            let jog =
                (way.left() * side + way * 0.7) * (jog * self.m * self.pen.dice.between(0.1, 0.6));
            stepped.extend([at - jog, at + jog]);
        }
        stepped.push(line[line.len() - 1]);
        divide(&stepped, 0.9 * self.m)
    }

    /// The far edge of a facet that lies along a line, about `reach` metres to its right.
    pub fn far_edge(&mut self, line: &[Point], reach: f64) -> Vec<Point> {
        const CORNER_EVERY_M: f64 = 5.0;
        let count = (length(line) / (CORNER_EVERY_M * self.m)).round().max(3.0);
        let mut edge = vec![line[0]];
        for n in 0..count as usize {
            let share = (n as f64 + self.pen.dice.between(0.2, 0.8)) / count;
            let [before, after] = [-0.5, 0.5].map(|by| along(line, share + by / count).0);
            let out = (after - before).unit().left() * (reach * self.m);
            edge.push(along(line, share).0 + out * self.pen.dice.between(0.6, 1.25));
        }
        edge.push(line[line.len() - 1]);
        self.jagged(&edge, 0.08)
    }

    /// The stretches of a line of the face that no landmark or goal hides, in pixels.
    pub fn on_open_rock(&self, line: &[Point]) -> Vec<Vec<Point>> {
        let line = divide(&self.relief.frame.trace(line), self.m);
        let runs = line.split(|at| self.relief.is_built(*at));
        runs.filter(|run| run.len() > 2).map(Vec::from).collect()
    }

    /// Carves a facet along a line, and gives its far edge.
    pub fn facet(&mut self, line: &[Point], reach: f64, shade: f32, proud: f32) -> Vec<Point> {
        let edge = self.far_edge(line, reach);
        self.relief.carve(&between(line, &edge), shade, proud);
        edge
    }

    /// An ink line that breaks off wherever it would leave the rock.
    pub fn edge(&mut self, line: &[Point], width: impl Fn(f64) -> f64) {
        let last = line.len().saturating_sub(1).max(1) as f64;
        let width = |n: usize| {
            if self.relief.is_rock(line[n]) {
                self.weight * width(n as f64 / last)
            } else {
                0.0
            }
        };
        self.pen.ribbon(line, self.pen.ink, width);
    }

    /// An edge that starts `width` wide and dies away.
    pub fn fading(&mut self, line: &[Point], width: f64) {
        let line = self.jagged(line, 0.1);
        self.edge(&line, |share| width * (1.0 - share).sqrt());
    }

    /// How far the rock runs to the left and right of a place, up to `half`.
    pub fn breadth(&self, at: Point, half: f64) -> [f64; 2] {
        let holds = |out: &f64| self.relief.is_rock(at + pt(*out, 0.5 * self.m));
        [-half, half].map(|half| {
            [1.0, 0.8, 0.6, 0.45]
                .map(|share| share * half)
                .into_iter()
                .find(holds)
                .unwrap_or(0.3 * half)
        })
    }

    /// A block that stands out, `half` wide each way and `drop` deep, with its top at `at`. Gives its lip.
    pub fn plinth(&mut self, at: Point, half: f64, drop: f64) -> Vec<Point> {
        let [left, right] = self.breadth(at, half);
        let m = self.m;
        let dice = &mut self.pen.dice;
        let slope = dice.about(0.1) - 0.3 * self.relief.rock.bedding.dip;
        let deep = (0.2 * half).min(0.7 * m);
        let nose = right * dice.between(0.4, 0.7);
        let place = |x: f64, y: f64| at + pt(x, y + slope * x);
        let lip = [
            place(left, -0.2 * deep),
            place(left * dice.between(0.3, 0.7), 0.4 * deep),
            place(nose, 0.5 * deep),
            place(right, -0.6 * deep),
        ];
        let back = [
            lip[0],
            place(0.7 * left, -deep),
            place(dice.about(0.4) * half, -0.8 * deep),
            place(0.8 * right, -1.1 * deep),
            lip[3],
        ];
        let feet = [0, 2, 3].map(|n| {
            lip[n]
                + pt(
                    dice.about(0.14) + if n == 0 { 0.1 } else { -0.04 },
                    dice.between(0.65, 1.15),
                ) * drop
        });
        let proud = (half / m).min(4.0) as f32 * 0.33;
        self.relief
            .carve(&[lip[0], lip[1], lip[2], feet[1], feet[0]], 0.16, proud);
        self.relief
            .carve(&[lip[2], lip[3], feet[2], feet[1]], DARK, proud);
        // The wall is darkest where the ledge meets it.
        self.relief.carve(
            &between(
                &back,
                &[
                    back[0],
                    place(0.3 * left, -2.8 * deep),
                    place(0.5 * right, -2.0 * deep),
                    back[4],
                ],
            ),
            0.55,
            0.0,
        );
        for (n, foot, width) in [(0, 0, 1.9), (2, 1, 1.3), (3, 2, 2.8)] {
            self.fading(&[lip[n], feet[foot]], width);
        }
        let lip = self.jagged(&lip, 0.07);
        let back = self.jagged(&back, 0.09);
        self.pen
            .fill(&between(&lip, &back), self.palette.stone.toward(SNOW, 0.15));
        self.pen.line(&back, (0.36 * deep).max(1.6));
        self.pen.line(&lip, 1.9 * self.weight);
        lip
    }

    /// A lip with a black underside `deep` metres deep, and its shadow on the wall below.
    pub fn overhang(&mut self, lip: &[Point], deep: f64) {
        let m = self.m;
        let last = (lip.len() - 1) as f64;
        let mut teeth = (1.0, 0);
        let mut tooth = |(n, at): (usize, &Point)| {
            if n >= teeth.1 {
                teeth = (
                    self.pen.dice.between(0.45, 1.15),
                    n + 1 + self.pen.dice.below(3),
                );
            }
            *at + pt(0.45, 1.0)
                * (deep
                    * m
                    * teeth.0
                    * ((n as f64).min(last - n as f64) / (last / 6.0).min(4.0)).min(1.0))
        };
        let underside: Vec<_> = lip.iter().enumerate().map(&mut tooth).collect();
        let shadow: Vec<_> = lip
            .iter()
            .zip(&underside)
            .map(|(lip, under)| lip.toward(*under, 3.8))
            .collect();
        self.relief.carve(&between(lip, &shadow), 0.95, 0.0);
        self.pen
            .solid(&between(&shifted(lip, pt(0.0, -0.6)), &underside));
    }
}
