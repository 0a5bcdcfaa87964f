//! The rock as a depth map, lit from the upper left.

use std::sync::LazyLock;

use kurbo::Rect;

use super::field::{Grid, byte};
use super::manner::Manner;
use super::scale::{COARSE_GRAIN, splinters};
use crate::cliff::{Block, Mass, Point, Rock, pt};
use crate::topo::frame::Frame;
use crate::topo::stroke::{divide, ripple};

/// The mass of a cell that is not rock.
pub const SKY: u8 = u8::MAX;
/// The masses of what is built against the sky: before the rim, and behind it.
pub const BUILT: u8 = SKY - 1;
pub const BEHIND: u8 = SKY - 2;

/// A square tile of faint unevenness.
static MOTTLE: LazyLock<Vec<f32>> = LazyLock::new(|| {
    let place = |n: usize| [n % MOTTLE_SIDE, n / MOTTLE_SIDE].map(|at| at as f64);
    let shade = |[x, y]: [f64; 2]| 0.045 * ripple(x / 4.0, y / 11.0) as f32;
    (0..MOTTLE_SIDE * MOTTLE_SIDE)
        .map(place)
        .map(shade)
        .collect()
});
const MOTTLE_SIDE: usize = 128;

/// The shade across a rounded thing, from -1 at its lit edge to 1 at its dark one.
fn curve(out: f32) -> f32 {
    let dark_side = 0.7 * out * out;
    let lit_side = 0.2 * out * out * out * out;
    0.3 * out + if out > 0.0 { dark_side } else { lit_side }
}

/// What shows in a cell.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Surface {
    Bare,
    /// A feature was cut here, so the block's own marks keep off.
    Carved,
    /// Part of a landmark that is of the rock. Beds and joints run on across it.
    Hewn,
    /// Part of a landmark or a goal that is of something else.
    Made,
    Void,
}

/// A block as drawn.
pub struct Facet {
    pub mass: u8,
    /// Each edge, from corner to corner.
    pub edges: Vec<Vec<Point>>,
    /// Round the cells of it that show.
    pub bounds: Rect,
    /// The way that its tallest side runs.
    pub lie: Point,
}

pub struct Relief<'a> {
    pub frame: &'a Frame,
    pub rock: &'a Rock,
    pub manner: &'a Manner,
    pub grid: Grid,
    /// Of the flanks and then the masses.
    pub skylines: Vec<Vec<Point>>,
    pub facets: Vec<Facet>,
    pub mass: Vec<u8>,
    /// One more than the facet's number.
    pub facet: Vec<u16>,
    /// In grains.
    pub depth: Vec<f32>,
    /// From 0, full light, to 1.
    pub shade: Vec<f32>,
    /// How far up the beds each cell is, in metres.
    pub level: Vec<f32>,
    pub surface: Vec<Surface>,
}

impl<'a> Relief<'a> {
    pub fn of(frame: &'a Frame, rock: &'a Rock, manner: &'a Manner, headroom_m: f64) -> Self {
        let top = frame.px(rock.top).y - headroom_m * frame.scale - 2.0 * frame.grain;
        let area = Rect::new(
            frame.picture.x0,
            top,
            frame.picture.x1,
            frame.foot.y + 3.0 * frame.grain,
        )
        .intersect(frame.picture);
        let cell = (2.6 * frame.weight()).max((area.area() / 1.1e6).sqrt());
        let grid = Grid::over(area, cell * frame.coarseness);
        let mut relief = Self::over(frame, rock, manner, grid);
        let masses = || rock.flanks.iter().chain(&rock.masses).zip(0..BEHIND);
        let widths: Vec<_> = masses().map(|(mass, n)| relief.raise(mass, n)).collect();
        let rises: Vec<_> = (0..grid.columns)
            .map(|column| rock.bedding.rise(relief.metres(column, 0).x) as f32)
            .collect();
        for ((mass, n), widths) in masses().zip(&widths) {
            for block in &mass.blocks {
                // Facets are numbered in sixteen bits, and the works need some of the numbers.
                let has_room = relief.facets.len() < usize::from(u16::MAX / 2);
                let is_flank = usize::from(n) < rock.flanks.len();
                if rock.grain < COARSE_GRAIN || is_flank || !has_room {
                    relief.face(mass, n, block, widths, &rises);
                    continue;
                }
                for piece in splinters(block, rock.grain) {
                    relief.face(mass, n, &piece, widths, &rises);
                }
            }
        }
        relief.close_gaps();
        relief
    }

    /// With no rock in it, and fine enough for small things.
    pub fn blank(frame: &'a Frame, rock: &'a Rock, manner: &'a Manner, area: Rect) -> Self {
        const MOST_CELLS: f64 = 24e3;
        let area = area.inset(4.0).intersect(frame.picture);
        let cell = (area.area() / MOST_CELLS).sqrt().max(1.6);
        Self::over(
            frame,
            rock,
            manner,
            Grid::over(area, cell * frame.coarseness),
        )
    }

    fn over(frame: &'a Frame, rock: &'a Rock, manner: &'a Manner, grid: Grid) -> Self {
        let cells = grid.cells();
        Self {
            frame,
            rock,
            manner,
            grid,
            skylines: Vec::new(),
            facets: Vec::new(),
            mass: vec![SKY; cells],
            facet: vec![0; cells],
            depth: vec![0.0; cells],
            shade: vec![0.0; cells],
            level: vec![0.0; cells],
            surface: vec![Surface::Bare; cells],
        }
    }

    pub fn metres(&self, column: usize, row: usize) -> Point {
        self.frame.metres(self.grid.place(column, row))
    }

    /// A line on the face as drawn. One warp roughens all edges alike, so that neighbours still meet.
    fn warped(&self, line: &[Point], sway: f64) -> Vec<Point> {
        let grain = self.frame.grain;
        let [fine, long] = self.manner.wobble;
        let seed = f64::from(self.rock.ink % 4096);
        let warp = |at: Point| {
            let (x, y) = (at.x / grain + seed, at.y / grain);
            let across = fine * (ripple(x / 2.6, y / 2.6) + 0.4 * ripple(x, y))
                + sway * long * ripple(x / 22.0, y / 13.0);
            at + pt(
                across,
                fine * ripple(x / 2.2 + 90.0, y / 2.2)
                    + 0.5 * sway * long * ripple(x / 9.0 + 50.0, y / 20.0),
            ) * grain
        };
        divide(
            &self.frame.trace(line),
            0.85 * grain * self.frame.coarseness.sqrt(),
        )
        .into_iter()
        .map(warp)
        .collect()
    }

    /// Stands a mass before those so far, and gives its left and right edges in each row, in cells.
    fn raise(&mut self, mass: &Mass, n: u8) -> Vec<[f64; 2]> {
        let mut skyline = self.warped(&super::hollow::skyline(self.rock, mass), 0.15);
        let below = 4.0 * self.frame.grain;
        skyline.insert(0, skyline[0] + pt(0.0, below));
        skyline.push(skyline[skyline.len() - 1] + pt(0.0, below));
        let grid = self.grid;
        let mut widths = vec![[f64::MAX, f64::MIN]; self.grid.rows];
        grid.spans(&skyline, |row, cells, [enters, leaves]| {
            self.mass[row * grid.columns..][cells].fill(n);
            widths[row] = [widths[row][0].min(enters), widths[row][1].max(leaves)];
        });
        // A step in the skyline must not show as a step in the shading.
        let ease = (grid.cell / (5.0 * self.frame.grain)).min(1.0);
        for row in (1..grid.rows).rev() {
            if widths[row][0] <= widths[row][1] && widths[row - 1][0] <= widths[row - 1][1] {
                widths[row - 1] = [0, 1].map(|side| {
                    widths[row][side] + (widths[row - 1][side] - widths[row][side]) * ease
                });
            }
        }
        self.skylines.push(skyline);
        widths
    }

    /// Gives the cells of one block their depth and their own shade.
    fn face(&mut self, mass: &Mass, n: u8, block: &Block, widths: &[[f64; 2]], rises: &[f32]) {
        let edges: Vec<_> = block
            .edges()
            .map(|(a, b)| self.warped(&[a, b], 1.0))
            .collect();
        let grid = self.grid;
        let manner = self.manner;
        let grain_m = self.rock.grain;
        let id = self.facets.len() as u16 + 1;
        let centre = block.centre();
        let cell_m = grid.cell / self.frame.scale;
        // Each block has its own idea of where the crest is, which breaks it into steps.
        let nudge = 2.4 * grain_m * ripple(centre.x * 7.0, centre.y * 7.0) * (1.0 - manner.round);
        let behind = if usize::from(n) < self.rock.flanks.len() {
            4.0
        } else {
            0.0
        };
        let proud = ((mass.proud_m + block.proud_m) / grain_m - behind + 6.0) as f32;
        let flat = (0.2 + 0.5 * block.tilt.x - 0.3 * block.tilt.y) as f32;
        let fall = mass.fall as f32;
        let round = manner.round as f32;
        let pillow = manner.pillow as f32;
        let mut bounds: Option<Rect> = None;
        grid.spans(&edges.concat(), |row, cells, [enters, leaves]| {
            let start = self.metres(0, row);
            let [left, right] = widths[row];
            let crest = (mass.crest_at(start.y) + nudge - start.x) / cell_m;
            let middle = ((left + right) / 2.0) as f32;
            let half = ((right - left) / 2.0).max(1.0) as f32;
            let its_middle = ((enters + leaves) / 2.0) as f32;
            let its_half = ((leaves - enters) / 2.0).max(1.0) as f32;
            let [sag, its_sag] = [(half, round), (its_half, pillow)]
                .map(|(half, by)| (half * cell_m as f32).min(14.0 * grain_m as f32) * by * 0.2);
            let crest = crest as f32;
            let [per_half, per_its_half] = [half, its_half].map(f32::recip);
            let level = start.y as f32 - 0.15 * mass.proud_m as f32;
            let row_start = row * grid.columns;
            let mut first = cells.start;
            // A whole run at a time has no branch in it, and so is done several cells at once.
            for run in self.mass[row_start..][cells].chunk_by(u8::eq) {
                let columns = first..first + run.len();
                first = columns.end;
                if run[0] != n {
                    continue;
                }
                let shades = &mut self.shade[row_start..][columns.clone()];
                let depths = &mut self.depth[row_start..][columns.clone()];
                let levels = &mut self.level[row_start..][columns.clone()];
                let rises = &rises[columns.clone()];
                for at in 0..run.len() {
                    let x = (columns.start + at) as i32 as f32;
                    let out = ((x - middle) * per_half).clamp(-1.1, 1.1);
                    let its_out = (x - its_middle) * per_its_half;
                    let tent = if x > crest { 0.5 } else { -0.14 } * fall;
                    shades[at] = flat
                        + tent * (1.0 - round)
                        + (0.35 + 0.55 * fall) * round * curve(out)
                        + 0.5 * pillow * curve(its_out);
                    depths[at] = proud - 0.5 * pillow * its_out * its_out;
                    // Seen from below, a level bed arches over every rib.
                    levels[at] = level - rises[at] + sag * out * out + its_sag * its_out * its_out;
                }
                self.facet[row_start..][columns.clone()].fill(id);
                let [a, b] = [columns.start, columns.end - 1].map(|at| grid.place(at, row));
                let shown = Rect::new(a.x, a.y, b.x, b.y);
                bounds = Some(bounds.map_or(shown, |bounds| bounds.union(shown)));
            }
        });
        let tallest = block.tallest_side();
        if let Some(bounds) = bounds {
            self.facets.push(Facet {
                mass: n,
                edges,
                bounds,
                lie: pt(tallest.x, -tallest.y).unit(),
            });
        }
    }

    /// Warped neighbours leave a cell between them here and there.
    fn close_gaps(&mut self) {
        let columns = self.grid.columns;
        for cell in columns..self.mass.len() {
            if self.facet[cell] == 0 && self.mass[cell] != SKY {
                let from = if self.mass[cell - 1] == self.mass[cell] {
                    cell - 1
                } else {
                    cell - columns
                };
                (self.facet[cell], self.depth[cell]) = (self.facet[from], self.depth[from]);
                (self.shade[cell], self.level[cell]) = (self.shade[from], self.level[from]);
            }
        }
    }

    /// Cuts a facet into the rock: `shade` is its tone, and `proud` how far it stands out, in grains.
    pub fn carve(&mut self, outline: &[Point], shade: f32, proud: f32) {
        let grid = self.grid;
        grid.spans(outline, |row, cells, _| {
            for cell in cells.map(|column| row * grid.columns + column) {
                if self.mass[cell] == SKY || self.surface[cell] > Surface::Carved {
                    continue;
                }
                self.shade[cell] = 0.75 * shade + 0.25 * self.shade[cell];
                self.depth[cell] += proud;
                self.surface[cell] = Surface::Carved;
            }
        });
    }

    /// Clears the joints from inside an outline, and turns it toward the light. It keeps some of its form.
    pub fn smooth(&mut self, outline: &[Point]) {
        let grid = self.grid;
        grid.spans(outline, |row, cells, _| {
            for cell in cells.map(|column| row * grid.columns + column) {
                if self.surface[cell] == Surface::Bare {
                    self.shade[cell] *= 0.5;
                    self.surface[cell] = Surface::Carved;
                }
            }
        });
    }

    pub fn is_rock(&self, at: Point) -> bool {
        self.mass[self.grid.index(at)] != SKY
    }

    /// Whether the block's own marks may go here.
    pub fn is_bare(&self, at: Point) -> bool {
        self.is_rock(at) && self.surface[self.grid.index(at)] == Surface::Bare
    }

    /// Whether beds and joints show in a cell.
    pub fn is_jointed(&self, cell: usize) -> bool {
        matches!(self.surface[cell], Surface::Bare | Surface::Hewn)
    }

    /// Whether a goal or a landmark is here.
    pub fn is_built(&self, at: Point) -> bool {
        self.surface[self.grid.index(at)] > Surface::Carved
    }

    /// How hard the bed in each cell is.
    pub fn hardness(&self) -> Vec<f32> {
        let beds = &self.rock.bedding.beds;
        let (Some(first), Some(last)) = (beds.first(), beds.last()) else {
            return Vec::new();
        };
        const STEPS: usize = 8192;
        let low = first.top_m;
        let step = (last.top_m - first.top_m).max(1.0) / STEPS as f64;
        let bed = |n: usize| {
            beds[beds
                .partition_point(|bed| bed.top_m < low + step * n as f64)
                .min(beds.len() - 1)]
            .hardness as f32
        };
        let table: Vec<_> = (0..STEPS).map(bed).collect();
        let low = low as f32;
        let per_step = 1.0 / step as f32;
        self.level
            .iter()
            .map(|level| table[usize::from(((level - low) * per_step) as u16).min(STEPS - 1)])
            .collect()
    }

    /// The finished tone of every cell, from 0 to 255: its own shade, cast shadows, and the dusk of the gullies.
    pub fn light(&self, hardness: &[f32]) -> Vec<u8> {
        let grid = self.grid;
        let grains = (self.grid.cell / self.frame.grain) as f32;
        let mut depth = self.depth.clone();
        for ((depth, hardness), surface) in depth.iter_mut().zip(hardness).zip(&self.surface) {
            if *surface <= Surface::Carved {
                *depth += hardness * self.manner.bed_relief as f32;
            }
        }
        let around = grid.blur(&depth, (3.2 / grains) as usize);
        let mut tones = vec![0; grid.cells()];
        let mut above = vec![0.0_f32; grid.columns];
        let mut here = vec![0.0; grid.columns];
        let tiled = |row: &[f32]| Vec::from_iter(row.iter().copied().cycle().take(grid.columns));
        let mottles = Vec::from_iter(MOTTLE.chunks(MOTTLE_SIDE).take(grid.rows).map(tiled));
        for row in 1..grid.rows - 1 {
            let cells = row * grid.columns + 1..(row + 1) * grid.columns - 1;
            let count = cells.len();
            let [depths, arounds, shades] =
                [&depth, &around, &self.shade].map(|it| &it[cells.clone()]);
            let (masses, surfaces) = (&self.mass[cells.clone()], &self.surface[cells.clone()]);
            let mottles = &mottles[row % MOTTLE_SIDE][..count];
            let (above_left, here_row) = (&above[..count], &mut here[1..=count]);
            let tones = &mut tones[cells];
            // With no branch in it, this is done several cells at once.
            for at in 0..count {
                let depth = depths[at];
                let is_sky = masses[at] == SKY;
                // No shadow is long, or the ribs would put the whole face in the dark.
                let cast = (above_left[at] - 0.72 * grains).min(depth + 3.3);
                here_row[at] = if is_sky { 0.0 } else { cast.max(depth) };
                let own = shades[at] + 0.17 * (arounds[at] - depth).clamp(-0.5, 2.0) + mottles[at];
                let shaded = own.max(0.3) * 0.75 + 0.36;
                let shade = if cast > depth + 0.06 { shaded } else { own };
                let is_blank = is_sky | (surfaces[at] == Surface::Void);
                tones[at] = if is_blank { 0 } else { byte(shade).max(1) };
            }
            std::mem::swap(&mut above, &mut here);
        }
        tones
    }
}
