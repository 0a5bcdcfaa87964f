//! Inks each floor of a battle map: its tread, its cover and its hollow.

use super::floor::Floor;
use super::squares::SQUARE_M;
use crate::cliff::{Point, Shelter, StanceKind, Underfoot, pt};
use crate::topo::country::Country;
use crate::topo::frame::Frame;
use crate::topo::land::{plants, stone};
use crate::topo::palette::{INK, Palette, SNOW, SNOW_SHADE, WATER};
use crate::topo::pen::Pen;
use crate::topo::sight::Sight;
use crate::topo::stroke::{arc, between, every, lens, oval, ripple, rough, shifted};

/// How much of a floor's top shows, behind the line that tokens stand on and before it.
const BACK_M: f64 = 0.22;
const LIP_M: f64 = 0.3;
const TREE_M: f64 = 6.5;
/// A boulder hides someone who crouches.
const BOULDER_M: f64 = 0.8;

struct Furnisher<'a> {
    pen: &'a mut Pen,
    sight: &'a Sight<'a>,
    frame: &'a Frame,
    palette: &'a Palette,
    country: &'a Country,
    /// Pixels to the metre.
    m: f64,
}

pub fn furnish(pen: &mut Pen, sight: &Sight, frame: &Frame, palette: &Palette, country: &Country) {
    let mut furnisher = Furnisher {
        pen,
        sight,
        frame,
        palette,
        country,
        m: frame.scale,
    };
    for floor in &sight.floors {
        furnisher.pen.dice = floor.dice("furniture");
        furnisher.hollow(floor);
        match (floor.kind, floor.room) {
            (None, _) => {}
            (_, 0) => furnisher.anchor(frame.px(floor.left)),
            _ => {
                furnisher.plinth(floor);
                furnisher.tread(floor);
            }
        }
        furnisher.cover(floor);
    }
}

impl Furnisher<'_> {
    /// A cave is dim enough to read as one, and light enough for tokens to show in it.
    fn hollow(&mut self, floor: &Floor) {
        let mouth = self.frame.trace(&floor.mouth());
        if mouth.is_empty() {
            return;
        }
        let m = self.m;
        let mouth = rough(&mouth, 0.45 * m, 0.06 * m, &mut self.pen.dice);
        let heart = self.frame.px(floor.along(0.42));
        let scaled = |by: f64| Vec::from_iter(mouth.iter().map(|at| heart.toward(*at, by)));
        let depths: &[f64] = match floor.kind {
            Some(StanceKind::Cave) => &[1.0, 0.84, 0.64, 0.42],
            _ => &[1.0],
        };
        for by in depths {
            let inner = rough(&scaled(*by), m, 0.12 * m * (1.0 - by), &mut self.pen.dice);
            self.pen
                .wash(&inner, self.palette.shade.toward(INK, 0.5), 0.3);
            self.pen.faint(&inner, 0.05 * m);
            for at in every(&inner, 0.13 * m, &mut self.pen.dice) {
                let long = self.pen.dice.between(0.06, 0.2);
                self.pen.faint(&[at, at.toward(heart, long)], 0.03 * m);
            }
        }
        // The light comes from the upper left, so that is where the brow is black.
        let brow = mouth.iter().map(|at| {
            let deep = 0.3 + 0.18 * ripple(at.x / (0.7 * m), 4.0);
            let under = *at + pt(0.6, 1.0) * (deep * m);
            pt(under.x.min(mouth[mouth.len() - 1].x), under.y.min(heart.y))
        });
        self.pen.solid(&between(&mouth, &Vec::from_iter(brow)));
        self.pen.line(&mouth, 0.07 * m);
    }

    /// The blocks under a floor: their shadow on the wall, their sides, and the joints between them.
    fn plinth(&mut self, floor: &Floor) {
        let m = self.m;
        let palette = self.palette;
        let blocks = floor.blocks();
        let underside = self.frame.trace(&floor.underside());
        if underside.is_empty() {
            return;
        }
        let underside = rough(&underside, 0.4 * m, 0.035 * m, &mut self.pen.dice);
        for reach in [0.45, 0.95] {
            let shadow = shifted(&underside, pt(0.55, 1.0) * (reach * m));
            let on_rock = |at: &Point| self.sight.rock.holds(self.frame.metres(*at));
            let shadow = shadow
                .iter()
                .zip(&underside)
                .map(|(far, near)| if on_rock(far) { *far } else { *near });
            let shadow = Vec::from_iter(shadow);
            // Only the right side and the underside throw any.
            let thrown = ..underside.len() * 5 / 6;
            self.pen.wash(
                &between(&underside[thrown], &shadow[thrown]),
                palette.shade,
                0.28,
            );
        }
        if floor.on_landmark {
            // The landmark was drawn over it.
            self.pen.fill(&underside, palette.shaded(0.12));
        }
        for block in &blocks {
            let &[left_foot, right_foot, right, left] = &self.frame.trace(&block.corners)[..]
            else {
                continue;
            };
            let knee = self.pen.dice.between(0.55, 0.8);
            let arris = [
                left.toward(right, knee),
                left_foot.toward(right_foot, 0.9 * knee),
            ];
            self.pen
                .wash(&[left, arris[0], arris[1], left_foot], SNOW, 0.16);
            self.pen
                .wash(&[arris[0], right, right_foot, arris[1]], palette.shade, 0.3);
            self.pen.faint(&arris, 0.03 * m);
            for foot in every(&[right, right_foot], 0.11 * m, &mut self.pen.dice) {
                self.pen
                    .faint(&[foot, foot - pt(0.28, -0.1) * m], 0.025 * m);
            }
            let joint = rough(&[right, right_foot], 0.4 * m, 0.03 * m, &mut self.pen.dice);
            self.pen.line(&joint, 0.06 * m);
        }
        let last = underside.len() as f64;
        let nib = |n: usize| {
            m * (0.11 - 0.07 * n as f64 / last) * (1.0 + 0.3 * ripple(n as f64 / 2.0, 5.0))
        };
        self.pen.corners(&underside, nib);
    }

    fn tread(&mut self, floor: &Floor) {
        let m = self.m;
        let ends = self.frame.trace(&[floor.along(0.0), floor.along(1.0)]);
        let mut edge = |by: f64| {
            let corners = every(&ends, 0.8 * m, &mut self.pen.dice).into_iter();
            let corners = corners.map(|at| at + pt(0.0, by * m * self.pen.dice.between(0.35, 1.3)));
            let line = Vec::from_iter([ends[0]].into_iter().chain(corners).chain([ends[1]]));
            rough(&line, 0.3 * m, 0.015 * m, &mut self.pen.dice)
        };
        let lip = edge(LIP_M);
        let back = edge(-BACK_M);
        let palette = self.palette;
        // The wall is darkest where the floor meets it.
        if !floor.on_landmark && floor.kind != Some(StanceKind::Hill) {
            let corner = lens(&back, -0.55 * m, 0.0);
            self.pen.wash(&corner, palette.shade, 0.25);
        }
        let colour = match floor.surface {
            Some(Underfoot::Icy) => SNOW,
            Some(Underfoot::Slick) => palette.leaf.toward(palette.stone, 0.5),
            _ => palette.stone.toward(SNOW, 0.15),
        };
        self.pen.fill(&between(&back, &lip), colour);
        self.pen.line(&back, 0.08 * m);
        let nib = |n: usize| m * (0.04 + 0.025 * ripple(n as f64 / 2.0, 1.0));
        self.pen.ribbon(&lip, self.pen.ink, nib);
        for nick in every(&lip, 1.1 * m, &mut self.pen.dice) {
            self.pen.line(&[nick, nick + pt(0.35, -0.3) * m], 0.03 * m);
        }
        self.litter(floor.surface, &ends);
        for at in every(&back, 2.2 * m, &mut self.pen.dice) {
            if floor.surface != Some(Underfoot::Icy) && floor.stance.y < self.country.treeline_m {
                plants::tuft(self.pen, at + pt(0.0, 0.05 * m), 0.22 * m);
            }
        }
    }

    /// What is underfoot.
    fn litter(&mut self, surface: Option<Underfoot>, ends: &[Point]) {
        let m = self.m;
        let is_loose = surface == Some(Underfoot::Loose);
        for at in every(
            ends,
            if is_loose { 0.16 } else { 0.8 } * m,
            &mut self.pen.dice,
        ) {
            let at = at + pt(0.0, self.pen.dice.between(-0.14, 0.16) * m);
            let luck = self.pen.dice.unit();
            let gleam = [at - pt(0.35 * m, 0.0), at + pt(0.35 * m, 0.0)];
            match surface {
                Some(Underfoot::Icy) => {
                    self.pen.brush(&gleam, self.pen.inked(SNOW_SHADE), 0.06 * m)
                }
                Some(Underfoot::Slick) => self.pen.brush(&gleam, self.pen.inked(WATER), 0.08 * m),
                _ => stone(self.pen, self.palette, at, (0.04 + 0.13 * luck * luck) * m),
            }
        }
    }

    /// A crack with two rings in it, for those who must hang.
    fn anchor(&mut self, at: Point) {
        let m = self.m;
        let ends = [at - pt(0.2, 2.6) * m, at + pt(0.1, 0.8) * m];
        let crack = rough(&ends, 0.4 * m, 0.06 * m, &mut self.pen.dice);
        self.pen.line(&crack, 0.12 * m);
        for ring in [crack[2], crack[4]] {
            let ring = oval(ring + pt(0.1, 0.12) * m, [0.11 * m; 2]);
            self.pen.rule(&ring, self.pen.ink, 0.04 * m, None);
        }
    }

    fn cover(&mut self, floor: &Floor) {
        let m = self.m;
        // It has a square to itself, toward one end, and leaves the middle to the props.
        let square = match floor.kind {
            Some(_) => (f64::from(floor.room) * 0.85).floor() + 0.5,
            None => 3.5,
        };
        let mut foot = floor.left + pt(square * SQUARE_M, 0.0);
        if floor.kind.is_none() && foot.y > 0.0 {
            let rock = self.sight.rock;
            let mut beside = [1.0, -1.0, 0.4, -0.4]
                .map(|way| floor.left.toward(foot, way).x)
                .into_iter();
            let x = beside.find(|x| (rock.height_at(*x) - foot.y).abs() < SQUARE_M);
            foot = x.map_or(floor.left, |x| pt(x, rock.height_at(x) - 0.1));
        }
        let foot = self.frame.px(foot);
        if floor.kind == Some(StanceKind::Tree) {
            plants::tree(self.pen, self.palette, self.country, foot, TREE_M * m);
        }
        if floor.cover == Shelter::Boulder {
            let shadow = arc(foot + pt(0.5 * m, 0.0), [0.9 * m, 0.9 * m], 0.0, 180.0);
            self.pen.wash(&shadow, self.palette.shade, 0.4);
            stone(
                self.pen,
                self.palette,
                foot - pt(0.0, 0.3 * m),
                BOULDER_M * m,
            );
            stone(self.pen, self.palette, foot + pt(-0.8, 0.0) * m, 0.25 * m);
        }
    }
}
