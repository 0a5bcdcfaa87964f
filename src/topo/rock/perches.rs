//! Ledges, caves and pillars: the places where a party can stand.

use super::chisel::{Chisel, DARK, LIT};
use crate::cliff::{Point, StanceKind, pt};
use crate::topo::frame::Frame;
use crate::topo::land::stone;
use crate::topo::sight::Perch;
use crate::topo::stroke::{between, every, swell};

impl Perch {
    /// How far its floor runs to each side.
    pub fn half_m(&self) -> f64 {
        2.3 + 0.3 * f64::from(self.room)
    }

    /// The middle of its floor on the sheet: a little above the stance, whose numbered circle hangs below it.
    pub fn floor(&self, frame: &Frame) -> Point {
        frame.px(self.at)
            - pt(
                0.0,
                if self.kind.is_some() {
                    0.9 * frame.metre().min(16.0)
                } else {
                    0.0
                },
            )
    }
}

impl Chisel<'_, '_> {
    pub fn perch(&mut self, perch: &Perch) {
        let m = self.m;
        let at = perch.floor(self.relief.frame);
        let half = perch.half_m() * m;
        match perch.kind {
            _ if perch.on_landmark => {}
            None | Some(StanceKind::Hill) => {}
            Some(StanceKind::Hanging) => self
                .pen
                .line(&[at - pt(0.2 * m, 2.2 * m), at + pt(0.1 * m, m)], 0.2 * m),
            Some(StanceKind::Foothold) => self.ledge(at, 1.9 * m),
            Some(StanceKind::Ledge | StanceKind::Terrace) => self.ledge(at, half),
            Some(StanceKind::Tree) => {
                self.ledge(at, half);
                self.trees.push((at + pt(0.5 * half, -0.2 * m), 7.5 * m));
            }
            Some(StanceKind::Cave) => {
                // Some are clefts, and some are low and wide.
                let wide = self.pen.dice.between(0.62, 0.95);
                self.cave(at, wide * half, (3.4 * m + 0.55 * half) * (1.85 - wide))
            }
            Some(StanceKind::Alcove) => self.alcove(at, 0.85 * half),
            Some(StanceKind::Pillar) => self.pillar(at, 0.62 * half),
        }
    }

    /// The top of a block, with the joint that made it running on to either side.
    fn ledge(&mut self, at: Point, half: f64) {
        let m = self.m;
        let drop = self.pen.dice.between(0.9, 1.5) * half;
        let lip = self.plinth(at, half, drop);
        let (left, right) = (lip[0], lip[lip.len() - 1]);
        for (end, way) in [(left, -1.0), (right, 1.0)] {
            let run = pt(
                way * self.pen.dice.between(1.5, 5.0),
                self.pen.dice.about(1.2),
            ) * m;
            self.fading(&[end, end + run], 1.7);
        }
        for at in every(&[left, right], 3.0 * m, &mut self.pen.dice) {
            let size = self.pen.dice.between(0.15, 0.42) * m;
            stone(self.pen, self.palette, at - pt(0.0, 0.15 * m), size);
        }
    }

    /// A tall block, with a black gap down each side where it has parted from the wall.
    fn pillar(&mut self, at: Point, half: f64) {
        let m = self.m;
        let lip = self.plinth(at, half, 10.0 * m);
        for (end, out, width) in [(lip[0], -0.5, 4.0), (lip[lip.len() - 1], 0.7, 7.0)] {
            self.fading(&[end, end + pt(out, 9.5) * m], width);
        }
    }

    /// A hollow's mouth from its left foot to its right, as high as the rock above allows, and its apex.
    fn mouth(&mut self, at: Point, half: f64, tall: f64) -> (Vec<Point>, Point) {
        let fits = |tall: &f64| self.relief.is_rock(at - pt(0.0, tall + self.m));
        let tall = [1.0, 0.8, 0.6]
            .map(|share| share * tall)
            .into_iter()
            .find(fits)
            .unwrap_or(0.5 * tall);
        let [left, right] = self.breadth(at - pt(0.0, 0.5 * tall), half);
        let dice = &mut self.pen.dice;
        let apex = pt(dice.about(0.45) * half, -tall);
        let mut jamb = |foot: f64| {
            let knee = dice.between(0.25, 0.5);
            let shoulder = dice.between(0.6, 0.82);
            [
                pt(foot, 0.0),
                pt(foot * dice.between(0.75, 1.05), -knee * tall),
                pt(
                    apex.x + (foot - apex.x) * dice.between(0.3, 0.7),
                    -shoulder * tall,
                ),
            ]
        };
        let mouth: Vec<_> = jamb(left)
            .into_iter()
            .chain([apex])
            .chain(jamb(right).into_iter().rev())
            .map(|corner| at + corner)
            .collect();
        (self.jagged(&mouth, 0.16), at + apex)
    }

    fn cave(&mut self, at: Point, half: f64, tall: f64) {
        let m = self.m;
        let (mouth, apex) = self.mouth(at, half, tall);
        let scaled = |by: f64, from: Point| -> Vec<_> {
            mouth
                .iter()
                .map(|corner| from.toward(*corner, by))
                .collect()
        };
        self.relief
            .carve(&scaled(1.35, at + pt(0.2 * half, 0.0)), 0.5, -0.5);
        // The light reaches a little way in, on the right.
        let dark = scaled(0.8, mouth[mouth.len() / 4]);
        self.pen.fill(&mouth, self.palette.shaded(0.55));
        self.pen.solid(&dark);
        for (inner, outer) in every(&dark[dark.len() / 2..], 0.3 * m, &mut self.pen.dice)
            .into_iter()
            .map(|inner| (inner, inner + pt(0.3 * half, 0.25 * m)))
        {
            self.pen
                .line(&[inner - pt(0.3 * m, 0.0), outer], 1.5 * self.weight);
        }
        self.pen.line(&mouth, 3.0 * self.weight);
        let rift = apex + pt(self.pen.dice.about(1.5), -4.0) * m;
        self.fading(&[apex + pt(0.0, 0.3 * m), rift], 4.0);
        self.ledge(at + pt(0.0, 0.3 * m), 1.1 * half);
    }

    fn alcove(&mut self, at: Point, half: f64) {
        let (mouth, apex) = self.mouth(at, half, 4.6 * self.m);
        let crease = at + pt(0.25 * half, 0.0);
        let middle = mouth.len() / 2;
        self.relief
            .carve(&[&mouth[..=middle], &[crease]].concat(), 0.95, -0.8);
        self.relief.carve(
            &[&mouth[middle..], &[crease]].concat(),
            (DARK + LIT) / 2.0,
            -0.8,
        );
        let brow = &mouth[..mouth.len() * 3 / 4];
        let last = (brow.len() - 1) as f64;
        let under: Vec<_> = brow
            .iter()
            .zip(0..)
            .map(|(corner, n)| corner.toward(crease, 0.3 * swell(f64::from(n) / last)))
            .collect();
        self.pen.solid(&between(brow, &under));
        self.fading(&[apex, crease], 1.6);
        self.pen.line(&mouth, 2.0 * self.weight);
        self.ledge(at + pt(0.0, 0.3 * self.m), 1.1 * half);
    }
}
