//! What shows that a big wall is big: finer joints, the shadows of clouds on it, and mist across it.

use super::field::Grid;
use super::relief::{Relief, SKY};
use crate::cliff::{Block, Point, pt};
use crate::scene::Figure;
use crate::topo::palette::Palette;
use crate::topo::pen::Pen;
use crate::topo::stroke::ripple;

/// A lower cliff has no cloud on it.
const LOWEST_CLOUD_M: f64 = 260.0;
/// Rock that is finer than this is drawn as it is stored.
pub const COARSE_GRAIN: f64 = 1.7;

/// A block of a big wall, split along lesser joints. Their steps are too small to matter to a route.
pub fn splinters(block: &Block, grain_m: f64) -> Vec<Block> {
    /// In square grains.
    const LEAST_AREA: f64 = 15.0;
    const MOST_SPLITS: u8 = 3;
    /// A piece that is this many times as tall as it is wide breaks across.
    const SLENDER: f64 = 7.0;
    let mut pieces = Vec::new();
    let mut open = vec![(block.clone(), 0)];
    while let Some((piece, splits)) = open.pop() {
        let centre = piece.centre();
        let luck = |n: f64| ripple(3.7 * centre.x + n, 3.7 * centre.y);
        let upright = piece.tallest_side();
        let area = piece.area();
        // Some slabs are left whole, which makes the rest look the finer.
        let broken = 1.0 + 0.8 * ripple(centre.x / (14.0 * grain_m), centre.y / (25.0 * grain_m));
        if splits == MOST_SPLITS || area * broken < LEAST_AREA * grain_m * grain_m {
            pieces.push(piece);
            continue;
        }
        let wide = area / upright.size().max(1.0);
        let (way, through) = if upright.size() > SLENDER * wide {
            (
                pt(1.0, 0.9 * luck(9.0)),
                centre + upright * (0.3 * luck(0.0)),
            )
        } else {
            let way = upright.unit() + pt(0.12 * luck(9.0), 0.0);
            (way, centre + pt(0.3 * wide * luck(0.0), 0.0))
        };
        for side in [-1.0, 1.0] {
            let half = Block {
                corners: piece.beside(through, way * side),
                proud_m: piece.proud_m + side * 0.17 * grain_m * luck(20.0),
                tilt: piece.tilt + pt(side * 0.16 * luck(30.0), 0.0),
            };
            open.extend((half.corners.len() > 2).then_some((half, splits + 1)));
        }
    }
    pieces
}

impl Relief<'_> {
    fn is_among_clouds(&self) -> bool {
        self.rock.top.y >= LOWEST_CLOUD_M && self.rock.hollow.is_none() && !self.frame.is_close
    }

    /// Lays the shadows of clouds across the face, and brightens what is between them.
    pub fn dapple(&mut self) {
        /// They change slowly, so one sample serves this many cells.
        const RUN: usize = 4;
        if !self.is_among_clouds() {
            return;
        }
        let seed = f64::from(self.rock.ink % 811);
        for row in 0..self.grid.rows {
            for column in (0..self.grid.columns).step_by(RUN) {
                let at = self.metres(column, row);
                let cloud = ripple(at.x / 430.0 + seed, (at.y + 0.55 * at.x) / 210.0);
                let shadow = (4.0 * cloud - 0.6).clamp(-0.35, 1.0) as f32 * 0.24;
                let cells = &mut self.shade[row * self.grid.columns..][..self.grid.columns];
                let run = cells[column..].iter_mut().take(RUN);
                run.for_each(|shade| *shade += shadow);
            }
        }
    }

    /// Banks of mist, which gather in the bays and thin out over the ribs and the `ways` up.
    pub fn mist(&self, pen: &mut Pen, palette: &Palette, ways: &[Point]) {
        const CELL_M: f64 = 3.0;
        const CLEARING_M: f64 = 70.0;
        if !self.is_among_clouds() {
            return;
        }
        let frame = self.frame;
        let grid = Grid::over(frame.picture, CELL_M * frame.scale);
        let seed = f64::from(self.rock.ink % 613);
        let banks = (self.rock.top.y / (1.5 * LOWEST_CLOUD_M)).ceil();
        let apart = self.rock.top.y / (banks + 0.35);
        let mut field = vec![0; grid.cells()];
        for row in 1..grid.rows - 1 {
            let y = (frame.foot.y - grid.place(0, row).y) / frame.scale;
            let bank = (y / apart + 0.15).round().min(banks);
            let level = (bank - 0.15).max(0.03) * apart;
            if (y - level).abs() > 0.33 * apart {
                continue;
            }
            let near = Vec::from_iter(ways.iter().filter(|at| (at.y - y).abs() < CLEARING_M));
            for column in 1..grid.columns - 1 {
                let px = grid.place(column, row);
                let x = (px.x - frame.foot.x) / frame.scale;
                let sway = ripple(x / 330.0, seed + 9.0 * bank);
                let up = (y - level - 0.09 * apart * sway) / apart;
                // It is flat below, and frays upward.
                let body = 0.55 - up.abs() * if up < 0.0 { 11.0 } else { 5.5 };
                let wisps = 0.55 * ripple(x / 260.0 + 7.0 * bank, seed)
                    + 0.32 * ripple(x / 85.0, y / 14.0 + seed)
                    + 0.14 * ripple(x / 26.0, y / 6.0);
                if body + wisps < 0.0 {
                    continue;
                }
                let clear = near.iter().map(|at| at.distance(pt(x, y)));
                let clearing = 1.0 - clear.fold(CLEARING_M, f64::min) / CLEARING_M;
                let cell = self.grid.index(px);
                let rib = match self.mass[cell] {
                    SKY => 0.0,
                    _ => 0.02 * f64::from(self.depth[cell] - 8.0).clamp(0.0, 10.0),
                };
                let density = body + wisps - 0.6 * clearing - rib;
                field[row * grid.columns + column] = (255.0 * density) as u8;
            }
        }
        let coats: &[(u8, f64)] = match pen.in_colour {
            true => &[(12, 0.2), (45, 0.26), (80, 0.34), (120, 0.46), (165, 0.6)],
            false => &[(70, 1.0)],
        };
        for (level, cover) in coats {
            pen.put(Figure::Fill {
                path: grid.contour(&field, *level),
                colour: pen.pigment(palette.cloud.thinned(*cover)),
            });
        }
        if !pen.in_colour {
            pen.put(Figure::Stroke {
                path: grid.contour(&field, coats[0].0),
                colour: pen.ink,
                width: frame.weight(),
                dash: Some([9.0, 3.0].map(|grains| grains * frame.grain)),
            });
        }
    }
}
