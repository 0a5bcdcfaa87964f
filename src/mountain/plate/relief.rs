//! The peak as a field of heights: ridges from the summit, glaciers between them, and ribs grown down every slope.
//!
//! The summit is at the origin and 1 high. x runs right, and y toward the viewer.

use noise::{MultiFractal, NoiseFn, Perlin, RidgedMulti};

use super::build::PeakBuild;
use crate::cliff::{Climate, Point, pt};
use crate::dice::Stream;
use crate::mountain::{Mountain, Spur};
use crate::topo::stroke::ripple;

/// The height of the base camp.
const BASE: f64 = 0.15;
const ROAD: f64 = 0.012;
/// The glaciers' height if they ran up to the summit, and how far out the valley floor levels.
const ICE_HEAD: f64 = 0.47;
const VALLEY: f64 = 1.42;
/// The height of a lake or the sea, which reaches a road no higher than `SHORE_M`.
const WATER: f64 = 0.006;
const SHORE_M: u16 = 50;
const NEAR: f64 = 1.52;
const FAR: f64 = -0.3;
/// Each generation of ribs: how many there are, and how wide each is.
const RIBS: [(usize, f64); 4] = [(44, 0.11), (190, 0.052), (700, 0.024), (1700, 0.012)];

/// A height for each altitude. The walk in is squeezed, to leave the sheet to the climb.
#[derive(Clone, Copy)]
pub struct Scale {
    knots: [Point; 3],
}

pub fn through(knots: &[Point], x: f64) -> f64 {
    let after = knots
        .iter()
        .position(|knot| knot.x > x)
        .unwrap_or(knots.len() - 1)
        .max(1);
    let (a, b) = (knots[after - 1], knots[after]);
    a.y + (b.y - a.y) * (x - a.x) / (b.x - a.x).max(1e-9)
}

impl Scale {
    pub fn of(mountain: &Mountain) -> Self {
        let base = f64::from(mountain.altitude_of(&mountain.base));
        let road = f64::from(mountain.camps[0].altitude_m).min(base - 1.0);
        Self {
            knots: [
                pt(road, ROAD),
                pt(base, BASE),
                pt(mountain.height_m.into(), 1.0),
            ],
        }
    }

    pub fn height(&self, altitude_m: u16) -> f64 {
        through(&self.knots, altitude_m.into()).clamp(0.0, 1.0)
    }
}

struct Ridge {
    way: Point,
    /// Its height at each distance from the summit.
    crest: Vec<Point>,
}

impl Ridge {
    fn new(spur: &Spur, scale: Scale, build: &PeakBuild, dice: &mut Stream) -> Self {
        let col = scale.height(spur.col_m).min(0.9);
        let top = scale.height(spur.top_m).min(0.92);
        let out = (1.0 - col) / (build.steepness * dice.between(0.85, 1.1)) + 0.03;
        let beyond = out + 0.04 + 0.04 * build.spread + 0.9 * (top - col).max(0.0);
        // A skyline may run on out of the picture, and a ridge that comes forward ends in the valley.
        let side = way(spur.bearing.into()).x.abs();
        let side = side * side * side;
        let end = (0.88 + (0.2 + 0.6 * build.spread) * side).max(beyond + 0.3);
        let knee = beyond + (0.13 + 0.22 * build.spread) * (end - beyond);
        // Along a skyline the top may be a long roof, and not a point.
        let first_fall = dice.between(0.42 - 0.36 * side, 0.56);
        let crest = vec![
            pt(0.0, 1.0),
            pt(0.45 * out, 1.0 - (1.0 - col) * first_fall),
            pt(out, col),
            pt(beyond, top),
            pt(knee, top * dice.between(0.6, 0.68)),
            pt(knee + 0.1, top * dice.between(0.53, 0.62)),
            pt(end + 0.12, 0.0),
        ];
        Self {
            way: way(spur.bearing.into()),
            crest,
        }
    }

    fn height(&self, at: Point, flank: f64) -> f64 {
        let along = at.dot(self.way).max(0.0);
        let off = (at - self.way * along).size();
        // The sides are steepest under the crest, and ease as they fall.
        through(&self.crest, along) - flank * off / (1.0 + 0.8 * off)
    }
}

fn way(bearing: f64) -> Point {
    let heading = Point::heading(bearing);
    pt(heading.y, heading.x)
}

/// Water lies on the far side of the valley from the village.
fn waters(mountain: &Mountain, dice: &mut Stream) -> Vec<[Point; 2]> {
    let road = &mountain.camps[0];
    let side = if road.bearing > 0 { -1.0 } else { 1.0 };
    if road.altitude_m <= SHORE_M {
        let inlet = [pt(0.72 * side, 1.36), pt(0.8, 0.4)];
        vec![inlet, [pt(0.0, 1.7), pt(3.0, 0.37)]]
    } else if mountain.climate != Climate::Desert && dice.chance(0.45) {
        vec![[pt(side * dice.between(0.42, 0.6), 1.27), pt(0.42, 0.17)]]
    } else {
        Vec::new()
    }
}

pub struct MountainRelief {
    pub columns: usize,
    pub rows: usize,
    pub cell: f64,
    left: f64,
    seed: f64,
    /// The great glacier is on the side away from the first ridge: -1 is the left, and 1 the right.
    pub ice_side: f64,
    pub build: PeakBuild,
    /// The middle and the radii of any lake or sea.
    waters: Vec<[Point; 2]>,
    /// How deeply streams have cut the floor. Ice smooths it.
    gullied: f64,
    pub heights: Vec<f32>,
    /// How far each place is above the glacier or the valley floor. It is negative on them.
    pub bare: Vec<f32>,
    /// The line of each ridge and rib, and its width.
    pub crests: Vec<(Vec<Point>, f64)>,
}

impl MountainRelief {
    /// `columns` cells of this size, from x = `left`.
    pub fn grow(mountain: &Mountain, left: f64, columns: usize, cell: f64) -> Self {
        let mut dice = Stream::new(mountain.bulk.ink.into()).fork("relief");
        let rows = ((NEAR - FAR) / cell) as usize;
        let ice_side = -f64::from(mountain.bulk.spurs[0].bearing.signum());
        let mut relief = Self {
            columns,
            rows,
            cell,
            left,
            ice_side,
            gullied: if mountain.is_icy() { 0.015 } else { 0.075 },
            build: PeakBuild::of(mountain, ice_side, &mut dice),
            waters: waters(mountain, &mut dice),
            seed: dice.between(0.0, 500.0),
            heights: vec![0.0; columns * rows],
            bare: vec![0.0; columns * rows],
            crests: Vec::new(),
        };
        relief.raise(mountain, &mut dice);
        for (count, width) in RIBS {
            relief.rib(count, width, &mut dice);
        }
        relief.bed();
        for (height, floor) in relief.heights.iter_mut().zip(&mut relief.bare) {
            let rock = *height;
            *height = rock.max(*floor);
            *floor = rock - *floor;
        }
        for spur in &mountain.bulk.spurs {
            let line = (0..140).map(|n| relief.place(spur.bearing.into(), f64::from(n) * 0.008));
            relief.crests.push((line.collect(), 0.2));
        }
        relief
    }

    /// How far the ground is pushed aside here, so that no ridge is straight.
    fn sway(&self, at: Point) -> Point {
        let swell = |x: f64| {
            0.075 * ripple(at.x * 3.2 + x, at.y * 3.2 + self.seed)
                + 0.022 * ripple(at.x * 11.0 + x, at.y * 11.0)
        };
        pt(swell(self.seed), swell(self.seed + 40.0)) * (at.size() * 3.5).min(1.0)
    }

    /// A sheer wall takes no ribs, so it is pushed in and out instead, which makes buttresses and chimneys.
    fn flute(&self, at: Point) -> Point {
        if self.build.flutes == 0.0 {
            return pt(0.0, 0.0);
        }
        let notch = |bumps: f64| ripple(at.x * bumps + self.seed, at.y * bumps).abs() - 0.4;
        let depth = self.build.flutes * (notch(15.0) + 0.35 * notch(47.0));
        pt(0.3 * depth, -depth) * (at.size() * 8.0).min(1.0)
    }

    /// The place on this bearing, and this far out from the summit.
    pub fn place(&self, bearing: f64, out: f64) -> Point {
        let straight = way(bearing) * out;
        // The sway is small, so a few rounds undo it.
        (0..3).fold(straight, |at, _| straight - self.sway(at))
    }

    pub fn position(&self, column: usize, row: usize) -> Point {
        pt(
            self.left + column as f64 * self.cell,
            FAR + row as f64 * self.cell,
        )
    }

    /// The nearest cell that is not on the border.
    pub fn index(&self, at: Point) -> usize {
        let column = ((at.x - self.left) / self.cell + 0.5) as usize;
        let row = ((at.y - FAR) / self.cell + 0.5) as usize;
        row.clamp(1, self.rows - 2) * self.columns + column.clamp(1, self.columns - 2)
    }

    pub fn height(&self, at: Point) -> f64 {
        self.heights[self.index(at)].into()
    }

    /// The way down from a cell that is not on the border, as long as the slope is steep.
    pub fn fall(&self, cell: usize) -> Point {
        let drop = |step: usize| f64::from(self.heights[cell - step] - self.heights[cell + step]);
        pt(drop(1), drop(self.columns)) * (0.5 / self.cell)
    }

    /// Puts the rock in `heights`, and for now the floor in `bare`.
    fn raise(&mut self, mountain: &Mountain, dice: &mut Stream) {
        /// The noise changes slowly, so it is sampled at every so many cells.
        const COARSE: usize = 6;
        let scale = Scale::of(mountain);
        let flank = self.build.flank;
        let ridges = Vec::from_iter(
            mountain
                .bulk
                .spurs
                .iter()
                .map(|spur| Ridge::new(spur, scale, &self.build, dice)),
        );
        let crags = RidgedMulti::<Perlin>::new(dice.die(1 << 30))
            .set_octaves(3)
            .set_frequency(4.5);
        let across = self.columns / COARSE + 2;
        let coarse = (0..across * (self.rows / COARSE + 2)).map(|n| {
            let at = self.position(n % across * COARSE, n / across * COARSE);
            let sway = self.sway(at);
            let rough = crags.get([at.x, at.y]) * (0.012 + 0.04 * (at.size() * 1.6).min(1.0));
            [
                sway.x,
                sway.y,
                rough * self.build.ribs - self.trough(at + sway),
                self.floor(at, sway),
            ]
        });
        let coarse = Vec::from_iter(coarse);
        for row in 0..self.rows {
            for column in 0..self.columns {
                let corner = row / COARSE * across + column / COARSE;
                let [right, down] = [column, row].map(|n| (n % COARSE) as f64 / COARSE as f64);
                let [x, y, rough, floor] = std::array::from_fn(|n| {
                    let level =
                        |from: usize| coarse[from][n] * (1.0 - right) + coarse[from + 1][n] * right;
                    level(corner) * (1.0 - down) + level(corner + across) * down
                });
                let at = self.position(column, row) + pt(x, y);
                let at = at + self.flute(at);
                let rock = ridges
                    .iter()
                    .map(|ridge| ridge.height(at, flank))
                    .chain(self.build.masses.iter().map(|mass| mass.height(at)))
                    .fold(-1.0, f64::max);
                self.heights[row * self.columns + column] = (rock + rough) as f32;
                self.bare[row * self.columns + column] = floor as f32;
            }
        }
    }

    /// How far ribs stand out at this height, as a share of the usual. Even a smooth peak's foot is cut by streams.
    fn ruggedness(&self, height: f64) -> f64 {
        let low = ((0.6 - height) * 2.5).clamp(0.0, 0.7);
        self.build.ribs + (1.0 - self.build.ribs) * low
    }

    /// How deeply the rock is worn by the glacier or the stream that comes down from the col.
    pub fn trough(&self, at: Point) -> f64 {
        let aside = (at.x - self.ice_side * (0.3 + 0.08 * at.y)) / 0.2;
        let across = (1.0 - aside * aside).max(0.0);
        0.13 * across * across * ((at.y - 0.1) * 5.0).clamp(0.0, 1.0)
    }

    /// Steps the rock into walls and terraces.
    fn bed(&mut self) {
        const BEDS: f64 = 15.0;
        let depth = self.build.beds;
        for cell in (0..self.heights.len()).filter(|_| depth > 0.0) {
            let at = self.position(cell % self.columns, cell / self.columns);
            let height = f64::from(self.heights[cell]);
            let step = ripple(BEDS * height + 0.5 * at.x, self.seed + 1.2 * at.x);
            self.heights[cell] += (depth * step * ((0.97 - height) * 9.0).clamp(0.0, 1.0)) as f32;
        }
    }

    /// How far into a lake or the sea a place is. It is negative on land.
    pub fn wetness(&self, at: Point) -> f64 {
        let within = |[middle, radii]: &[Point; 2]| {
            let off = at - *middle;
            let bays = 0.16 * ripple(at.x * 6.0 + self.seed, at.y * 13.0);
            1.0 - pt(off.x / radii.x, off.y / radii.y).size() + bays
        };
        self.waters.iter().map(within).fold(-1.0, f64::max)
    }

    /// The land, which falls to any water.
    fn floor(&self, at: Point, sway: Point) -> f64 {
        let dry = (-self.wetness(at) * 1.8).clamp(0.0, 1.0);
        WATER + (self.land(at + sway) - WATER) * dry * (2.0 - dry)
    }

    /// Glaciers that drop over an icefall, and rolling country beyond them.
    fn land(&self, at: Point) -> f64 {
        let out = at.size();
        let left = (1.0 - out / VALLEY).max(0.0);
        let step = ((0.74 - out + 0.1 * ripple(at.x * 3.0, self.seed)) / 0.05).clamp(-1.0, 1.0);
        let hills = ripple(at.x * 3.0 + self.seed, at.y * 4.5)
            + 0.35 * ripple(at.x * 8.0, at.y * 11.0 + self.seed);
        let fans = ripple(7.0 * at.x / (out + 0.2) + self.seed, 2.5 * out).abs()
            + 0.4 * ripple(19.0 * at.x / (out + 0.2), 6.0 * out + self.seed).abs()
            - 0.5;
        let country = ((out - 0.9) * 3.0).clamp(0.0, 1.0);
        let sides = (at.x.abs() - 0.45).max(0.0);
        let basin = (1.0 - at.distance(pt(0.34 * self.ice_side, 0.16)) / 0.5).max(0.0);
        let cirque = (0.02 + 0.09 * self.build.spread) * basin * basin * (3.0 - 2.0 * basin);
        // A power a little over 1 makes the slope hollow, as a glacier's bed is.
        let slope = ICE_HEAD * left * left.sqrt().sqrt();
        let icefall = 0.024 * (step + 1.0) * (1.0 - 1.1 * at.x.abs()).max(0.0);
        let streams = self.gullied * left * fans;
        // They rise toward the sides of the picture, and so frame it.
        let foothills = country * (0.09 * sides * (1.3 + hills) + 0.008 * hills);
        cirque + slope + icefall + 0.009 * hills + streams + foothills
    }

    /// Grows ribs down the lines that water would take, so that each generation branches from the last.
    fn rib(&mut self, count: usize, width: f64, dice: &mut Stream) {
        let mut lift = vec![0.0_f32; self.heights.len()];
        let stride = (0.12 * width).max(0.8 * self.cell);
        for _ in 0..count {
            let mut at = pt(dice.about(1.1), dice.between(-0.08, 1.0));
            let cell = self.index(at);
            if self.heights[cell] < self.bare[cell] || at.size() < 0.6 * width {
                continue;
            }
            let steps = (width * dice.between(2.2, 5.0) / stride) as usize;
            let mut heading = self.fall(cell).unit();
            let mut line = Vec::with_capacity(steps);
            for _ in 0..steps {
                line.push(at);
                let fall = self.fall(self.index(at)).unit();
                heading = (heading + fall * 0.12 + heading.left() * dice.about(0.22)).unit();
                at = at + heading * stride;
            }
            let proud = self.ruggedness(self.heights[cell].into()) * width * dice.between(0.5, 0.9);
            let knee = dice.between(0.35, 0.7);
            for (n, at) in line.iter().enumerate() {
                let share = n as f64 / steps as f64;
                let swell = (share / knee).min((1.0 - share) / (1.0 - knee));
                self.stamp(&mut lift, *at, width * (0.25 + 0.75 * swell), proud * swell);
            }
            self.crests.push((line, width));
        }
        // Gullies sink as ribs rise, which keeps each camp's height.
        let sink = (0.13 * width * self.build.ribs) as f32;
        let smooth_from = if self.build.is_bald { 0.97 } else { f32::MAX };
        for (height, lift) in self.heights.iter_mut().zip(lift) {
            *height += (lift - sink) * ((smooth_from - *height) * 7.0).clamp(0.06, 1.0);
        }
    }

    /// A cone.
    fn stamp(&self, lift: &mut [f32], at: Point, radius: f64, height: f64) {
        let first = self.index(at - pt(radius, radius));
        let last = self.index(at + pt(radius, radius));
        let [left, right] = [first, last].map(|cell| cell % self.columns);
        let cell = (self.cell / radius) as f32;
        for row in first / self.columns..=last / self.columns {
            let off = (self.position(left, row) - at) * radius.recip();
            let [x, y, height] = [off.x, off.y, height].map(|it| it as f32);
            // In single precision, this is done several cells at once.
            let lifts = &mut lift[row * self.columns..][left..=right];
            for (lift, column) in lifts.iter_mut().zip(0_i32..) {
                let x = x + cell * column as f32;
                *lift = lift.max(height * (1.0 - (x * x + y * y).sqrt()));
            }
        }
    }
}
