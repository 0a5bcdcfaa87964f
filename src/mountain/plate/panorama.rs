//! The relief as it is seen from across the valley: for each cell of the picture, its ground, its light and its cover.

use super::relief::MountainRelief;
use crate::cliff::{Point, pt};
use crate::dice::Stream;
use crate::mountain::Mountain;
use crate::topo::{Frame, Grid};

/// Pixels to the relief's unit, and to a cell.
const UNIT: f64 = 760.0;
const CELL: f64 = 2.4;
/// How far down the sheet the ground runs as it comes nearer.
const TILT: f64 = 0.36;
/// Of sky above the summit, in pixels.
const HEADROOM: f64 = 140.0;
/// Toward the sun, which is on the left and a little in front; and how steeply its shadows fall.
const SUN: [f64; 3] = [-0.8, 0.2, 0.56];
const SHADOW_SLOPE: f64 = 0.85;
/// The slope round a place is taken over this many cells each way.
const BROAD: usize = 16;
/// The tone of ground that the sun only grazes, from 0 for lit to 1 for dark.
const GRAZED: f64 = 0.54;
/// A field is at this level on the edge of what it covers.
pub const EDGE: u8 = 128;
pub const SKY: u32 = u32::MAX;

/// Where the land passes in front of other land, or of the sky.
#[derive(Clone, Copy)]
pub struct Brink {
    pub sheet_y: f64,
    pub ground_y: f64,
    /// How far back the next thing is. For the sky it is [`Self::TO_SKY`].
    pub gap: f64,
}

impl Brink {
    pub const TO_SKY: f64 = 1.0;
}

pub struct Panorama {
    pub relief: MountainRelief,
    pub grid: Grid,
    /// Where the summit is on the sheet.
    top: Point,
    /// The cell of the relief that shows in each cell of the picture, or [`SKY`].
    pub ground: Vec<u32>,
    /// From lit to dark.
    pub tone: Vec<u8>,
    pub snow: Vec<u8>,
    pub ice: Vec<u8>,
    pub grass: Vec<u8>,
    pub forest: Vec<u8>,
    pub water: Vec<u8>,
    /// The rock's patches, or its softer beds.
    pub stain: Vec<u8>,
    /// For each column, from the nearest to the skyline.
    pub brinks: Vec<Vec<Brink>>,
}

impl Panorama {
    pub fn new(mountain: &Mountain, frame: &Frame) -> Self {
        let mut dice = Stream::new(mountain.bulk.ink.into()).fork("panorama");
        let grid = Grid::over(frame.picture, CELL);
        // It stands off the middle, to leave room for its col.
        let ridge_side = f64::from(mountain.bulk.spurs[0].bearing.signum());
        let x = frame.picture.center().x + ridge_side * dice.between(-50.0, 170.0);
        let left = (grid.place(0, 0).x - x) / UNIT;
        let relief = MountainRelief::grow(mountain, left, grid.columns, CELL / UNIT);
        let top = pt(
            x,
            frame.picture.y0 + HEADROOM + (1.0 - relief.build.rise) * UNIT,
        );
        let blank = || vec![0; grid.cells()];
        let mut panorama = Self {
            relief,
            grid,
            top,
            ground: vec![SKY; grid.cells()],
            tone: blank(),
            snow: blank(),
            ice: blank(),
            grass: blank(),
            forest: blank(),
            water: blank(),
            stain: blank(),
            brinks: vec![Vec::new(); grid.columns],
        };
        panorama.look();
        panorama.light();
        panorama.cover(mountain, &mut dice);
        panorama
    }

    /// Where a place at some height is on the sheet.
    pub fn project(&self, at: Point, height: f64) -> Point {
        self.top + pt(at.x, (1.0 - height) * self.relief.build.rise + TILT * at.y) * UNIT
    }

    pub fn px(&self, at: Point) -> Point {
        self.project(at, self.relief.height(at))
    }

    /// The place on the ground that shows in a cell of the picture.
    pub fn ground_at(&self, cell: usize) -> Option<Point> {
        let ground = Some(self.ground[cell]).filter(|ground| *ground != SKY)? as usize;
        Some(
            self.relief
                .position(ground % self.relief.columns, ground / self.relief.columns),
        )
    }

    pub fn shows(&self, at: Point) -> bool {
        let seen = self.ground_at(self.grid.index(self.px(at) + pt(0.0, CELL)));
        seen.is_some_and(|seen| (seen.y - at.y).abs() < 0.035)
    }

    /// The way down, on the sheet.
    pub fn fall(&self, cell: usize) -> Point {
        let fall = self.relief.fall(self.ground[cell] as usize);
        pt(fall.x, fall.dot(fall) + TILT * fall.y).unit()
    }

    /// Walks each column from the front, and keeps whatever rises above all that was nearer.
    fn look(&mut self) {
        let grid = self.grid;
        let relief = &self.relief;
        let first_y = grid.place(0, 0).y;
        for column in 1..grid.columns - 1 {
            let mut filled = grid.rows - 1;
            let mut highest = Brink {
                sheet_y: f64::MAX,
                ground_y: 0.0,
                gap: Brink::TO_SKY,
            };
            let mut is_hidden = false;
            for row in (1..relief.rows - 1).rev() {
                let cell = row * relief.columns + column;
                let at = relief.position(column, row);
                let y = self.project(at, relief.heights[cell].into()).y;
                if y >= highest.sheet_y {
                    is_hidden = true;
                    continue;
                }
                if std::mem::take(&mut is_hidden) {
                    let gap = highest.ground_y - at.y;
                    self.brinks[column].push(Brink { gap, ..highest });
                }
                highest.sheet_y = y;
                highest.ground_y = at.y;
                let reached = (((y - first_y) / CELL).ceil() as usize).clamp(1, filled);
                (reached..filled)
                    .for_each(|row| self.ground[row * grid.columns + column] = cell as u32);
                filled = reached;
            }
            self.brinks[column].push(highest);
        }
    }

    fn light(&mut self) {
        let relief = &self.relief;
        // Each cell's shadow is handed on to the right, and a little to the back.
        let mut shadows = relief.heights.clone();
        let drop = (SHADOW_SLOPE * relief.cell) as f32;
        for row in (0..relief.rows - 1).rev() {
            for cell in row * relief.columns + 1..(row + 1) * relief.columns {
                let cast = 0.62 * shadows[cell - 1] + 0.38 * shadows[cell - 1 + relief.columns];
                shadows[cell] = shadows[cell].max(cast - drop);
            }
        }
        for (tone, ground) in self
            .tone
            .iter_mut()
            .zip(&self.ground)
            .filter(|(_, ground)| **ground != SKY)
        {
            let cell = *ground as usize;
            let fall = relief.fall(cell);
            let lit = (fall.x * SUN[0] + fall.y * SUN[1] + SUN[2]) / (1.0 + fall.dot(fall)).sqrt();
            let shaded = (f64::from(shadows[cell] - relief.heights[cell]) * 400.0).min(1.0);
            // As an engraver does, it darkens whatever turns from the sun more than the slope round it.
            let height = |cell: usize| f64::from(*relief.heights.get(cell).unwrap_or(&0.0));
            let broad = (height(cell.saturating_sub(BROAD)) - height(cell + BROAD))
                / (2.0 * BROAD as f64 * relief.cell);
            let turned = (fall.x - broad).clamp(-0.7, 0.9);
            // The sun does most of the modelling. Cast shadow, ribs and whole faces add to it, each less than the last.
            let dark =
                GRAZED - 0.42 * lit + 0.2 * shaded + 0.12 * turned + 0.07 * broad.clamp(-1.5, 1.5);
            *tone = (255.0 * dark).max(1.0) as u8;
        }
    }
}
