//! The mountain in pen and wash.

use super::panorama::{Brink, EDGE, Panorama, SKY};
use crate::cliff::{Climate, Point, RockKind, pt};
use crate::scene::{Colour, Figure};
use crate::topo::country::{Country, Hour};
use crate::topo::palette::{INK, Palette, SNOW, SNOW_SHADE};
use crate::topo::pen::Pen;
use crate::topo::stroke::{ripple, simplify, to_level};

const ICE: Colour = Colour::hex(0xcfe6e8);
const CREVASSE: Colour = Colour::hex(0x3f6f8c);
const TURF: Colour = Colour::hex(0xa9b56e);
/// On the highest snow, when the sun is low.
const GLOW: Colour = Colour::hex(0xf7a988);
const SNOW_DEEP: Colour = Colour::hex(0x7f95bd);
/// Each wash lies wherever the tone is darker than its level, and is laid this thickly.
const SHADE_WASHES: [(u8, f64); 4] = [(40, 0.1), (80, 0.17), (134, 0.28), (196, 0.26)];
const SNOW_WASHES: [(u8, Colour, f64); 4] = [
    (78, SNOW_SHADE, 0.4),
    (118, SNOW_SHADE, 0.8),
    (168, SNOW_DEEP, 0.3),
    (212, SNOW_DEEP, 0.3),
];
/// A brink with less behind it is only a wrinkle, and has no line.
const LEAST_GAP: f64 = 0.008;
/// Brinks in neighbouring columns are one line if they are this close on the sheet, and on the ground.
const SAME_BRINK_PX: f64 = 10.0;
const SAME_BRINK_DEPTH: f64 = 0.03;

impl Panorama {
    pub fn ink(&self, pen: &mut Pen, palette: &Palette, country: &Country) {
        self.washes(pen, palette, country);
        self.hatch(pen);
        self.crevasses(pen);
        self.crests(pen);
        self.outlines(pen);
    }

    fn washes(&self, pen: &mut Pen, palette: &Palette, country: &Country) {
        let skyline = self
            .brinks
            .iter()
            .enumerate()
            .filter_map(|(column, brinks)| {
                Some(pt(self.grid.place(column, 0).x, brinks.last()?.sheet_y))
            });
        let foot = self.grid.place(0, self.grid.rows).y;
        // Red rock is kept pale, or the routes would be lost on it.
        let stained = if country.environs.rock == RockKind::Sandstone {
            0.35
        } else {
            1.0
        };
        let rock = palette
            .stone
            .toward(palette.stain, 0.34 * stained)
            .toward(palette.shade, 0.2 * stained);
        pen.fill(
            &to_level(&simplify(&Vec::from_iter(skyline), 0.5), foot),
            rock,
        );
        let snow_edge = self.grid.contour(&self.snow, EDGE);
        if pen.in_colour {
            let mut coat = |field: &[u8], level, colour: Colour, cover| {
                let path = self.grid.contour(field, level);
                pen.put(Figure::Fill {
                    path,
                    colour: colour.thinned(cover),
                });
            };
            let is_floor =
                |ground: &u32| *ground != SKY && self.relief.bare[*ground as usize] < 0.0;
            let moraine = Vec::from_iter(
                self.ground
                    .iter()
                    .map(|ground| u8::MAX * u8::from(is_floor(ground))),
            );
            coat(&self.stain, EDGE, palette.stain, 0.33);
            coat(
                &moraine,
                EDGE,
                match country.climate() {
                    Climate::Desert | Climate::Volcanic => palette.ground,
                    _ => palette.stone.toward(palette.shade, 0.14),
                },
                0.8,
            );
            let turf = match country.climate() {
                Climate::Temperate | Climate::Jungle => palette.ground,
                _ => palette.ground.toward(TURF, 0.5),
            };
            coat(&self.grass, EDGE - 40, turf, 0.55);
            coat(&self.grass, EDGE + 20, turf.toward(palette.leaf, 0.22), 0.9);
            coat(&self.forest, EDGE, palette.leaf, 0.6);
            // Meadows take less shade than rock, and none of its finest grain.
            let of_rock = self
                .tone
                .iter()
                .zip(&self.grass)
                .map(|(tone, grass)| tone.saturating_sub(grass / 5));
            let tone = Vec::from_iter(of_rock);
            for (level, cover) in SHADE_WASHES {
                coat(&tone, level, palette.shade, cover);
            }
            coat(&self.snow, EDGE, SNOW.toward(palette.cloud, 0.4), 1.0);
            let within = |field: &[u8], cover: &[u8]| {
                Vec::from_iter(
                    field
                        .iter()
                        .zip(cover)
                        .map(|(own, cover)| if *cover >= EDGE { *own } else { 0 }),
                )
            };
            coat(&self.old_ice(), EDGE, ICE, 0.7);
            if matches!(country.hour, Hour::Dawn | Hour::Evening) {
                let heights = self.ground.iter().map(|ground| match *ground {
                    SKY => 0,
                    ground => (self.relief.heights[ground as usize] * 250.0) as u8,
                });
                let heights = Vec::from_iter(heights);
                for level in [160, 180, 200, 220] {
                    coat(&heights, level, GLOW, 0.1);
                }
            }
            coat(
                &self.water,
                EDGE,
                palette.sea.toward(palette.sky, 0.35),
                1.0,
            );
            let shade = within(&self.tone, &self.snow);
            for (level, colour, cover) in SNOW_WASHES {
                coat(&shade, level, colour, cover);
            }
        }
        let shore = self.grid.contour(&self.water, EDGE);
        for (path, width) in [(snow_edge, 0.7), (shore, 1.8)] {
            pen.put(Figure::Stroke {
                path,
                colour: pen.inked(INK.thinned(0.55)),
                width,
                dash: None,
            });
        }
    }

    /// The lower glacier, where the snow has gone and the ice shows in stripes.
    fn old_ice(&self) -> Vec<u8> {
        let cell = |cell: usize| {
            let at = self.ground_at(cell).filter(|_| self.ice[cell] >= EDGE)?;
            let stripe = ripple(
                f64::from(self.relief.bare[self.ground[cell] as usize]) * 70.0,
                at.size() * 3.0,
            );
            Some((f64::from(EDGE) + 500.0 * (at.size() - 0.62) + 80.0 * stripe) as u8)
        };
        (0..self.grid.cells())
            .map(|n| cell(n).unwrap_or(0))
            .collect()
    }

    fn is_rock(&self, cell: usize) -> bool {
        self.ground[cell] != SKY && self.snow[cell] < EDGE && self.grass[cell] < EDGE
    }

    /// A place in each square of this size, and its cell.
    pub fn scatter(&self, pen: &mut Pen, gap: Point) -> Vec<(Point, usize)> {
        let first = self.grid.place(0, 0);
        let last = self.grid.place(self.grid.columns, self.grid.rows);
        let across = ((last.x - first.x) / gap.x) as usize;
        let places = (0..across * ((last.y - first.y) / gap.y) as usize).map(|n| {
            let [column, row] = [n % across, n / across].map(|n| n as f64 + pen.dice.unit());
            first + pt(column * gap.x, row * gap.y)
        });
        let cells = places.map(|at| (at, self.grid.index(at)));
        cells
            .filter(|(_, cell)| self.ground[*cell] != SKY)
            .collect()
    }

    /// Strokes run down the slope, more closely where it is darker. With no wash, they shade the snow too.
    fn hatch(&self, pen: &mut Pen) {
        const STEP: f64 = 3.5;
        for (start, cell) in self.scatter(pen, pt(3.4, 9.0)) {
            let dark = f64::from(self.tone[cell]) / 255.0;
            let is_rock = self.is_rock(cell) && self.relief.bare[self.ground[cell] as usize] > 0.0;
            let (chance, colour, width) = match (is_rock, pen.in_colour) {
                (true, true) => (1.7 * dark - 0.2, INK.thinned(0.55), 1.5),
                (true, false) => (2.3 * dark - 0.55, Colour::BLACK, 0.8 + 1.2 * dark),
                (false, true) if self.snow[cell] < EDGE => {
                    (0.6 * dark - 0.15, INK.thinned(0.3), 1.2)
                }
                (false, true) => (0.3 * dark - 0.13, CREVASSE.thinned(0.3), 1.2),
                (false, false) => (dark - 0.52, Colour::BLACK, 0.8),
            };
            if !pen.dice.chance(chance) || self.water[cell] >= EDGE {
                continue;
            }
            let way = self.fall(cell);
            let is_alike = |n: &u32| {
                let next = self.grid.index(start + way * (STEP * f64::from(*n)));
                self.ground[next] != SKY
                    && self.is_rock(next) == is_rock
                    && self.tone[next].abs_diff(self.tone[cell]) < 60
            };
            let steps = (1..3 + pen.dice.die(6)).take_while(is_alike).count();
            if steps > 1 {
                pen.brush(&[start, start + way * (STEP * steps as f64)], colour, width);
            }
        }
    }

    /// They open across the flow, and crowd together in an icefall.
    fn crevasses(&self, pen: &mut Pen) {
        for (_, cell) in self.scatter(pen, pt(17.0, 5.5)) {
            let Some(at) = self.ground_at(cell).filter(|_| self.ice[cell] > EDGE + 60) else {
                continue;
            };
            let fall = self.relief.fall(self.ground[cell] as usize);
            let broken = (fall.size() - 0.52) * 1.6;
            let field = 0.3 * ripple(at.x * 9.0, at.y * 14.0) + 0.25 * (at.size() - 0.6);
            if !pen.dice.chance(broken.max(field)) {
                continue;
            }
            let half = fall.unit().left() * pen.dice.between(0.008, 0.028);
            let line = [-1.0, -0.4, 0.3, 1.0]
                .map(|share| self.px(at + half * share) + pt(0.0, pen.dice.about(1.3)));
            if line.iter().all(|at| self.ice[self.grid.index(*at)] >= EDGE) {
                let width = pen.dice.between(1.0, 1.8 + 2.0 * broken.clamp(0.0, 1.0));
                pen.brush(&line, pen.inked(CREVASSE.thinned(0.8)), width);
            }
        }
    }

    /// A rib is inked where it parts light from shade.
    fn crests(&self, pen: &mut Pen) {
        for (crest, width) in self
            .relief
            .crests
            .iter()
            .filter(|(_, width)| *width > 0.015)
        {
            let line = Vec::from_iter(crest.iter().map(|at| self.px(*at)));
            let weight = |n: usize| {
                let [left, cell, right] =
                    [-5.0, 0.0, 5.0].map(|by| self.grid.index(line[n] + pt(by, 1.0)));
                let contrast = (f64::from(self.tone[right]) - f64::from(self.tone[left])) / 255.0;
                if contrast < 0.13 || self.ice[cell] >= EDGE || !self.shows(crest[n]) {
                    return 0.0;
                }
                let firmness = if self.is_rock(cell) { 1.0 } else { 0.5 };
                firmness * (0.7 + 2.4 * contrast) * (0.7 + 5.0 * width).min(1.3)
            };
            pen.ribbon(&line, pen.ink, weight);
        }
    }

    /// Joins the brinks of neighbouring columns into lines, each as heavy as the drop behind it.
    fn outlines(&self, pen: &mut Pen) {
        let mut open: Vec<Vec<(Point, Brink)>> = Vec::new();
        for (column, brinks) in self.brinks.iter().enumerate() {
            let x = self.grid.place(column, 0).x;
            let mut carried = Vec::new();
            for brink in brinks.iter().filter(|brink| brink.gap > LEAST_GAP) {
                let follows = |line: &Vec<(Point, Brink)>| {
                    let last = line[line.len() - 1].1;
                    let is_skyline = last.gap == Brink::TO_SKY && brink.gap == Brink::TO_SKY;
                    is_skyline
                        || (last.sheet_y - brink.sheet_y).abs() < SAME_BRINK_PX
                            && (last.ground_y - brink.ground_y).abs() < SAME_BRINK_DEPTH
                };
                let mut line = open
                    .iter()
                    .position(follows)
                    .map_or_else(Vec::new, |at| open.swap_remove(at));
                line.push((pt(x, brink.sheet_y), *brink));
                carried.push(line);
            }
            for line in std::mem::replace(&mut open, carried)
                .into_iter()
                .filter(|line| line.len() > 2)
            {
                let points = Vec::from_iter(line.iter().map(|(at, _)| *at));
                let heavy = |n: usize| {
                    (0.9 + 9.0 * line[n].1.gap).min(2.5)
                        * (1.0 + 0.3 * ripple(points[n].x / 14.0, 3.0))
                };
                pen.ribbon(&points, pen.ink, heavy);
            }
        }
    }
}
