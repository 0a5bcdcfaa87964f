//! Walls and towers: what every building is made from.

use super::Builder;
use super::fashion::Cap;
use crate::cliff::{Likeness, Point, pt};
use crate::topo::stroke::{between, shifted};
use crate::topo::works::mason::FINE;
use crate::topo::works::outlines::{bent, bow, oblong};
use crate::topo::works::{Form, Stuff};

/// How much of a square building's width is its front. The rest is its shaded side.
pub const FRONT_SHARE: f64 = 0.7;
const STOREY: f64 = 3.6;
const DEEPEST_FOOTING: f64 = 11.0;
const MERLON: f64 = 1.0;
const COURSE: f64 = 0.62;

#[derive(Debug, Clone, Copy)]
pub struct Tower {
    pub x: f64,
    pub half: f64,
    /// The level of its lowest floor, and of the top of its walls.
    pub floor: f64,
    pub top: f64,
    pub round: bool,
    pub cap: Cap,
    pub proud: f64,
}

impl Builder<'_> {
    /// A tower in the local fashion, which stands `tall` above the rim.
    pub(super) fn plan_tower(&mut self, x: f64, half: f64, tall: f64) -> Tower {
        let floor = self.ground(x);
        Tower {
            x,
            half,
            floor,
            top: floor + tall,
            round: self.chance(self.fashion.round),
            cap: self.fashion.cap,
            proud: 1.6,
        }
    }

    /// The line along which masonry meets the rock, from right to left. It is never above `floor`.
    pub(super) fn footings(&mut self, x: f64, half: f64, floor: f64) -> Vec<Point> {
        let steps = (half / 0.8).ceil().max(2.0);
        let mut line = Vec::new();
        for n in 0..steps as usize {
            let run = 2.0 * half / steps;
            let right = x + half - run * n as f64;
            let rock = self.levels(right - run / 2.0, run / 2.0)[0].min(floor);
            // Over a sheer drop it is corbelled out, and does not run all the way down.
            let deepest = floor
                - if self.mason.behind {
                    DEEPEST_FOOTING * 3.0
                } else {
                    DEEPEST_FOOTING
                };
            let y = rock.max(deepest) - self.roll(0.2, 1.3);
            line.extend([pt(right, y), pt(right - run, y + self.roll(-0.2, 0.2))]);
        }
        line
    }

    /// A body of masonry from the rock up to the line `head`, which runs from left to right.
    pub(super) fn body(&mut self, tower: &Tower, head: &[Point]) {
        let Tower {
            x,
            half,
            floor,
            top,
            proud,
            ..
        } = *tower;
        let low = self.levels(x, half)[0].min(floor);
        let splay = (self.fashion.batter * (top - low)).min(1.2) + 0.25;
        let foot = self.footings(x, half + splay, floor);
        let outline = [head, &foot].concat();
        let walls = self.fashion.walls;
        if tower.round {
            self.mason.solid(&outline, walls, Form::Round, proud);
        } else {
            let corner = x + half * (2.0 * FRONT_SHARE - 1.0);
            let side: Vec<_> = outline
                .iter()
                .map(|at| pt(at.x.max(corner), at.y))
                .collect();
            let beyond: Vec<_> = outline
                .iter()
                .zip(&side)
                .enumerate()
                .filter(|(n, _)| {
                    let near = &outline[n.saturating_sub(1)..(n + 2).min(outline.len())];
                    near.iter().any(|at| at.x >= corner)
                })
                .map(|(_, (_, at))| *at)
                .collect();
            self.mason.solid(&outline, walls, Form::FRONT, proud);
            self.mason.solid(&beyond, walls, Form::DARK, proud);
        }
        let lowest_head = head.iter().map(|at| at.y).fold(top, f64::min);
        self.courses([x - half, x + half], lowest_head);
    }

    /// Patches of coursed stones, from the rock up to `top`.
    pub(super) fn courses(&mut self, [left, right]: [f64; 2], top: f64) {
        let is_poured = matches!(
            self.fashion.walls,
            Stuff::Concrete | Stuff::Iron | Stuff::Thatch
        );
        if is_poured || self.mason.unit() * COURSE < 4.0 || right - left < 2.5 {
            return;
        }
        let low = self.levels((left + right) / 2.0, (right - left) / 2.0)[0].max(top - 40.0);
        let sparse = if self.fashion.walls == Stuff::Plaster {
            26.0
        } else {
            6.5
        };
        for _ in 0..((right - left) * (top - low) / sparse) as usize {
            let x = self.roll(left + 0.2, right - 2.0);
            let y = (self.roll(low, top - 1.6) / COURSE).floor() * COURSE;
            if y < self.ground(x + 1.0).min(0.0) {
                continue;
            }
            for row in 0..1 + self.mason.dice.below(3) {
                let from = pt(x + self.roll(0.0, 0.6), y + COURSE * row as f64);
                let run = self.roll(0.8, 1.4);
                let joint = from + pt(run * self.roll(0.2, 0.8), 0.0);
                self.mason.line(&[from, from + pt(run, 0.0)], FINE);
                self.mason.line(&[joint, joint + pt(0.0, COURSE)], FINE);
            }
        }
    }

    pub(super) fn window(&mut self, sill: Point, half: f64, tall: f64) {
        if self.has(Likeness::Windowless) {
            return;
        }
        let opening = self.fashion.arch.over(sill, half, tall);
        let lit = if self.sight.lighting.is_dark() {
            0.7
        } else {
            0.3
        };
        if self.is_lived_in() && self.mason.tended && half > 0.3 && self.chance(lit) {
            self.mason.lamp(&opening);
        } else {
            self.mason.blot(&opening);
        }
        self.mason.line(
            &[sill - pt(half + 0.25, 0.15), sill + pt(half + 0.25, -0.15)],
            FINE,
        );
    }

    /// A doorway in a frame of dressed stones.
    pub(super) fn doorway(&mut self, foot: Point, half: f64, tall: f64, proud: f64) {
        if self.has(Likeness::Doorless) {
            return;
        }
        let opening = self.fashion.arch.over(foot, half, tall);
        let frame = self.fashion.arch.over(foot, half + 0.55, tall + 0.65);
        self.mason
            .solid(&frame, Stuff::Masonry, Form::LIT, proud + 0.2);
        for (inner, outer) in opening.iter().zip(&frame) {
            self.mason.line(&[*inner, *outer], FINE);
        }
        self.mason.hole(&opening);
    }

    /// Draws a tower, and gives its highest point.
    pub(super) fn tower(&mut self, tower: &Tower) -> Point {
        let Tower {
            x,
            half,
            floor,
            top,
            ..
        } = *tower;
        let head = match tower.cap {
            Cap::Broken => self.breach(
                [x - half, x + half],
                top,
                (0.45 * (top - floor)).min(1.8 * half),
            ),
            _ => vec![pt(x - half, top), pt(x + half, top)],
        };
        self.body(tower, &head);
        let whole = head.iter().map(|at| at.y).fold(top, f64::min);
        let middle = x - half * if tower.round { 0.15 } else { 1.0 - FRONT_SHARE };
        let mut level = whole - STOREY - 0.4;
        let mut is_highest = true;
        while level > floor + 2.0 {
            let across = if is_highest { (half / 1.7) as usize } else { 1 }.max(1);
            for n in 0..across {
                let out = (n as f64 - (across - 1) as f64 / 2.0) * 1.7;
                let stray = if is_highest {
                    0.0
                } else {
                    self.roll(-0.3, 0.3) * half
                };
                self.window(
                    pt(middle + out + stray, level),
                    if is_highest { 0.42 } else { 0.24 },
                    1.7,
                );
            }
            if self.chance(0.45) {
                let sag = pt(0.0, if tower.round { 0.12 * half } else { 0.0 });
                let band = bent(
                    pt(x - half - 0.3, level - 1.2),
                    pt(x + half + 0.3, level - 1.2),
                    sag,
                );
                self.mason.solid(
                    &between(&band, &shifted(&band, pt(0.0, 0.4))),
                    Stuff::Masonry,
                    Form::Round,
                    tower.proud + 0.35,
                );
            }
            level -= STOREY * self.roll(1.0, 1.3);
            is_highest = false;
        }
        self.cap(tower)
    }

    /// The top of a wall that has fallen by up to `fall`, course by course, from left to right.
    pub(super) fn breach(&mut self, [left, right]: [f64; 2], top: f64, fall: f64) -> Vec<Point> {
        let steps = ((right - left) / 0.9).ceil().max(2.0);
        let highest = self.roll(0.0, 1.0);
        let mut line = Vec::new();
        for n in 0..steps as usize {
            let from_highest = (n as f64 / steps - highest).abs() / highest.max(1.0 - highest);
            let y = top - fall * from_highest * self.roll(0.65, 1.0);
            let x = |n: usize| left + (right - left) * n as f64 / steps;
            line.extend([pt(x(n), y), pt(x(n + 1), y)]);
        }
        line
    }

    /// Merlons that stand on the level `y`, from left to right.
    pub(super) fn merlons(&mut self, [left, right]: [f64; 2], y: f64) -> Vec<Point> {
        let count = ((right - left) / (1.75 * MERLON)).round().max(2.0);
        let stride = (right - left) / (count - 0.4);
        let mut line = Vec::new();
        for n in 0..count as usize {
            let x = left + stride * n as f64;
            let top = y + MERLON * self.roll(0.85, 1.1);
            line.extend([
                pt(x, y),
                pt(x, top),
                pt(x + 0.6 * stride, top),
                pt(x + 0.6 * stride, y),
            ]);
        }
        line
    }

    /// A curtain wall between two places, which steps with the rim and stands `tall` above it.
    pub(super) fn curtain(&mut self, [left, right]: [f64; 2], tall: f64, ruined: bool) {
        let bays = ((right - left) / 7.0).ceil().max(1.0);
        let half = (right - left) / bays / 2.0;
        for bay in 0..bays as usize {
            let x = left + half * (2 * bay + 1) as f64;
            let span = [x - half, x + half];
            // A wall strides over a notch, and does not dip into it.
            let top = 0.5 * (self.levels(x, half)[1] + self.levels(x, 2.0 * half)[1]) + tall;
            let head = if ruined {
                self.breach(span, top, 0.9 * tall)
            } else if self.fashion.cap == Cap::Flat {
                span.map(|x| pt(x, top)).into()
            } else {
                self.merlons(span, top)
            };
            let whole = head.iter().map(|at| at.y).fold(top, f64::min);
            let foot = self.footings(x, half, top - tall);
            let shade = self.roll(0.1, 0.3);
            self.mason.solid(
                &[head, foot].concat(),
                self.fashion.walls,
                Form::Flat(shade),
                0.4,
            );
            self.courses(span, whole);
            if !ruined {
                self.mason.line(&span.map(|x| pt(x, top - 0.9)), FINE);
                self.mason.blot(&oblong(pt(x, top - 3.0), 0.16, 1.3));
            }
            let deep = self.levels(x, 0.4 * half)[1];
            if top - deep > tall + 6.0 && half > 2.0 {
                let relieving = bow(pt(x, top - tall - 1.5), [0.6 * half; 2], 180.0, 0.0);
                let feet = [
                    pt(x + 0.6 * half, deep - 9.0),
                    pt(x - 0.6 * half, deep - 9.0),
                ];
                self.mason.solid(
                    &[&relieving[..], &feet].concat(),
                    self.fashion.walls,
                    Form::DARK,
                    -0.6,
                );
            }
        }
    }

    /// Loose blocks that hide where a building meets the rock.
    pub(super) fn rubble(&mut self, [left, right]: [f64; 2], count: usize, proud: f64) {
        for _ in 0..count {
            let x = self.roll(left, right);
            let size = self.roll(0.7, 1.7);
            if x.abs() > 2.6 {
                let [low, _] = self.levels(x, size);
                self.mason
                    .boulder(pt(x, low.min(0.5) - 1.3), [size, 1.3 * size], proud);
            }
        }
    }
}
