//! What shows the ways up from the ground: long features, the roofs that bar the top, and the gap under a rope.

use super::chisel::{Chisel, LIT};
use super::scale::COARSE_GRAIN;
use crate::cliff::{Feature, LandmarkKind, Point, StanceKind, along, pt};
use crate::scene::Colour;
use crate::topo::palette::{SNOW, WOOD};
use crate::topo::sight::Sight;
use crate::topo::stroke::{between, divide, every, lens, ripple, shifted, swell};
use crate::topo::works::{Stuff, landmark_site};

/// How large each is drawn, against life.
const DECOY: f64 = 0.7;
const PITCH: f64 = 1.15;
const FORMATION: f64 = 1.5;

impl Chisel<'_, '_> {
    /// Every feature. Those that lead somewhere are the boldest.
    pub fn features(&mut self, sight: &Sight) {
        let (barriers, decoys): (Vec<_>, Vec<_>) = sight
            .rock
            .cuts
            .iter()
            .partition(|cut| is_barrier(cut.feature, &cut.line));
        // On a big wall, a bright sliver that leads nowhere is only litter.
        let is_litter = |feature| {
            sight.rock.grain > COARSE_GRAIN
                && !matches!(
                    feature,
                    Feature::Chimney | Feature::OffWidth | Feature::FistCrack | Feature::HandCrack
                )
        };
        for cut in decoys.into_iter().filter(|cut| !is_litter(cut.feature)) {
            self.enlarged(DECOY, |chisel| chisel.feature(cut.feature, &cut.line));
        }
        for (_, line) in sight
            .climbs
            .iter()
            .filter(|(feature, _)| *feature == Feature::Air)
        {
            self.chasm(sight, line);
        }
        for (feature, line) in &sight.formations {
            if !sight.scars.contains(line) {
                self.swath(*feature, line, 3.3);
            }
        }
        for (kind, line) in sight.landmark.into_iter().cycle().zip(&sight.scars) {
            self.scar(kind, line);
        }
        let is_alone = |(feature, line): &&(Feature, &[Point])| {
            let (middle, _) = along(line, 0.5);
            !sight
                .formations
                .iter()
                .any(|(its, run)| its == feature && middle.distance_to_line(run) < 0.1)
        };
        for (feature, line) in sight.climbs.iter().filter(is_alone) {
            self.swath(*feature, line, 1.7);
            self.enlarged(PITCH, |chisel| chisel.feature(*feature, line));
        }
        for (feature, line) in &sight.formations {
            self.enlarged(FORMATION, |chisel| chisel.feature(*feature, line));
        }
        for cut in barriers {
            self.barrier(&cut.line);
        }
    }

    /// On a small crag every feature is big on the sheet already.
    fn restraint(&self) -> f64 {
        const USUAL_METRE_PX: f64 = 15.0;
        (USUAL_METRE_PX / self.m).sqrt().min(1.0)
    }

    fn enlarged(&mut self, by: f64, draw: impl FnOnce(&mut Self)) {
        let by = by * self.restraint();
        let m = self.m;
        let weight = self.weight;
        self.m *= by;
        self.weight *= by.sqrt();
        draw(self);
        self.m = m;
        self.weight = weight;
    }

    /// A clean band, `half` metres to each side of a way up, which the eye can follow.
    fn swath(&mut self, feature: Feature, line: &[Point], half: f64) {
        use Feature::*;
        // From close to, its holds show the way.
        if self.relief.frame.is_close {
            return;
        }
        let palette = self.palette;
        // A feature that is many small things has only the band to hold it together.
        let (colour, cover, is_edged) = match feature {
            Air | Cave | Blank | Stair | Chain | Bridge | Boulder => return,
            Face | Pockets | Cobbles | Flints | Ledges => {
                (palette.stain.toward(WOOD, 0.2), 0.36, true)
            }
            Choss => (palette.streak.toward(WOOD, 0.5), 0.45, true),
            Moss | Vines | Trees => (palette.leaf, 0.36, false),
            Slab | Grooves => (SNOW, 0.38, true),
            _ => (SNOW, 0.32, false),
        };
        for line in self.on_open_rock(line) {
            let edges = self.edges(line, half);
            let band = between(&edges[0], &edges[1]);
            self.relief.smooth(&band);
            self.under.wash(&band, colour, cover);
            // With no wash, its edges alone must show it.
            let widths = if self.pen.in_colour {
                [2.4, 1.3]
            } else {
                [4.6, 3.0]
            };
            for (edge, width) in edges.iter().zip(widths).filter(|_| is_edged) {
                let long = edge.len() as f64 / 5.0;
                self.edge(edge, |share| {
                    width * (0.5 + ripple(0.6 * long * share, width))
                });
            }
        }
    }

    /// The mark that a landmark has left down the face: its rust, soot or tears, or rock that it has laid bare.
    fn scar(&mut self, kind: LandmarkKind, line: &[Point]) {
        use LandmarkKind::*;
        const HALF_M: f64 = 3.4;
        let colour = match kind {
            Sword | Chain | Gate | Aeroplane => Colour::hex(0xa8501e),
            Bell => Colour::hex(0x3f9a84),
            Stain => Colour::hex(0x8a1f1c),
            Eye | Face => Colour::hex(0x4f87a3),
            Scorch | Crater | Ship | Coffins | Windows => Colour::hex(0x3a3030),
            _ => Stuff::Raw.colour(self.palette),
        };

        if line.len() < 2 {
            return;
        }
        // It runs on under the landmark, whose own colours hide it.
        let line = divide(&self.relief.frame.trace(line), self.m);
        let [left, right] = self.edges(line.clone(), HALF_M);
        self.relief.smooth(&between(&left, &right));
        self.under.wash(&between(&left, &right), colour, 0.28);
        for at in every(&line, 0.7 * self.m, &mut self.pen.dice) {
            let head = at + pt(self.pen.dice.about(HALF_M) * self.m, 0.0);
            let foot = head + pt(0.0, self.pen.dice.between(3.0, 10.0) * self.m);
            let half = self.pen.dice.between(0.2, 0.6) * self.m;
            let run = [head, head.toward(foot, 0.3), foot];
            if run.iter().all(|at| self.relief.is_rock(*at)) {
                self.under.wash(&lens(&run, -half, half), colour, 0.4);
                if !self.under.in_colour {
                    self.under.line(&run, 2.2 * self.weight);
                }
            }
        }
        for edge in [left, right] {
            let width = |n: usize| 2.2 * self.weight * (0.5 + ripple(n as f64 / 6.0, edge[0].x));
            self.under.ribbon(&edge, self.under.ink, width);
        }
    }

    /// The two broken edges of a band that runs `half` metres to each side of a line, where they are on the rock.
    fn edges(&mut self, mut line: Vec<Point>, half: f64) -> [Vec<Point>; 2] {
        if line[0].y < line[line.len() - 1].y {
            line.reverse();
        }
        [-1.0, 1.0].map(|side| {
            let edge = self.far_edge(&line, side * half * self.restraint());
            let mut edge = self.stepped(&edge, 8.0, 0.5);
            edge.retain(|at| self.relief.is_rock(*at));
            edge
        })
    }

    /// One long roof, with the blocks that hang over it.
    fn barrier(&mut self, line: &[Point]) {
        let mut line = self.relief.frame.trace(line);
        if line[0].x > line[line.len() - 1].x {
            line.reverse();
        }
        let m = self.m;
        let blocks = (crate::cliff::length(&line) / (7.0 * m)).round().max(1.0);
        let mut step = self.pen.dice.side();
        for n in 0..blocks as usize {
            step = -step;
            let drop = pt(0.0, step * self.pen.dice.between(0.2, 1.5) * m);
            let ends =
                [n as f64 - 0.08, n as f64 + 1.08].map(|n| along(&line, n / blocks).0 + drop);
            let skew = pt(0.0, self.pen.dice.about(0.8) * m);
            let lip = self.stepped(&[ends[0] + skew, ends[1] - skew], 3.5, 0.6);
            let rise = pt(self.pen.dice.about(0.8), -self.pen.dice.between(3.5, 7.5)) * m;
            self.relief
                .carve(&between(&lip, &shifted(&lip, rise)), LIT + 0.15, 1.6);
            let under = between(&lip, &shifted(&lip, pt(1.0, 3.0) * m));
            self.relief.carve(&under, 1.15, -0.4);
            for (end, width) in [(lip[0], 2.6), (lip[lip.len() - 1], 4.2)] {
                self.fading(&[end, end + rise], width);
            }
            self.overhang(&lip, 0.85);
        }
    }

    /// A cleft under the middle of a tyrolean, as long as the other ways leave room for.
    fn chasm(&mut self, sight: &Sight, line: &[Point]) {
        const LONGEST_M: u8 = 22;
        let [from, to] = [0.0, 1.0].map(|share| along(line, share).0);
        let middle = from.toward(to, 0.5);
        let mut hills = sight
            .perches
            .iter()
            .filter(|perch| perch.kind == Some(StanceKind::Hill));
        let has_gap = sight
            .rock
            .hollow
            .as_ref()
            .is_some_and(|it| it.parts([from, to]));
        if has_gap
            || !sight.rock.holds(middle)
            || hills.any(|hill| hill.at.distance_to_line(line) < 2.0)
        {
            return;
        }
        let across = (to - from).unit().left();
        let up = (across * across.y.signum() + pt(0.0, 1.2)).unit();
        let half = (0.24 * from.distance(to)).min(5.0);
        let site = landmark_site(sight).unwrap_or_default();
        let is_free = |at: &Point| {
            let mut others = sight
                .climbs
                .iter()
                .filter(|(feature, _)| !matches!(feature, Feature::Air | Feature::Cave));
            let has_walls = [-half, half]
                .iter()
                .all(|x| sight.rock.holds(*at + pt(*x, 0.0)));
            at.y > 0.0
                && has_walls
                && at.distance(site.at) > 0.55 * site.size_m
                && others.all(|(_, other)| at.distance_to_line(other) > 2.5)
        };
        let ends = [-1.0, 1.0].map(|way| {
            let steps = (4..=LONGEST_M).map(|n| middle + up * (way * f64::from(n)));
            steps
                .take_while(is_free)
                .last()
                .unwrap_or(middle + up * (4.0 * way))
        });
        let frame = self.relief.frame;
        let bed = self.stepped(&frame.trace(&[ends[0], middle, ends[1]]), 5.0, 1.6);
        let reach = half * frame.scale / self.m;
        // Its left wall is in the dark, and its right wall catches a little light.
        for (out, shade, width) in [(-reach, 1.3, 4.6), (reach, 0.5, 2.8)] {
            let lip = self.far_edge(&bed, out);
            let lip = self.stepped(&lip, 4.0, 1.2);
            self.relief.carve(&between(&bed, &lip), shade, -3.0);
            self.under
                .wash(&between(&bed, &lip), self.palette.shade, 0.35);
            self.edge(&lip, |share| width * swell(share).sqrt());
            for at in every(&lip, 2.2 * self.m, &mut self.pen.dice) {
                let fall = pt(-0.12 * out, self.pen.dice.between(2.0, 5.0)) * self.m;
                self.fading(&[at, at + fall], 2.2);
            }
        }
        let depths = [-0.3, 0.04].map(|out| self.far_edge(&bed, out * reach));
        self.pen.solid(&between(&depths[0], &depths[1]));
    }

    /// A rope that sags between two posts.
    pub fn rope(&mut self, line: &[Point]) {
        let post = pt(0.0, -2.2 * self.m);
        let ends = [line[0], line[line.len() - 1]];
        let sag = 0.05 * ends[0].distance(ends[1]);
        let rope = divide(&shifted(&ends, post), self.m);
        let last = (rope.len() - 1) as f64;
        let hung = |(at, n): (Point, u16)| {
            at + pt(
                0.0,
                4.0 * sag * f64::from(n) / last * (1.0 - f64::from(n) / last),
            )
        };
        let rope: Vec<_> = rope.into_iter().zip(0..).map(hung).collect();
        self.pen.rule(&rope, self.pen.ink, 4.2 * self.weight, None);
        self.pen.rule(
            &rope,
            self.pen.pigment(SNOW.toward(WOOD, 0.25)),
            2.0 * self.weight,
            None,
        );
        for foot in ends {
            self.pen.rule(
                &[foot, foot + post * 1.1],
                self.pen.ink,
                3.4 * self.weight,
                None,
            );
        }
    }
}

fn is_barrier(feature: Feature, line: &[Point]) -> bool {
    let run = along(line, 1.0).0 - along(line, 0.0).0;
    feature == Feature::Roof && run.x.abs() > 2.0 * run.y.abs()
}
