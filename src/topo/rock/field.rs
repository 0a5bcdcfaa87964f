//! Coarse grids over the picture, and the outlines of washes traced from them.

use kurbo::{BezPath, Rect};

use crate::cliff::{Point, pt};
use crate::topo::pen::extend;
use crate::topo::stroke::simplify;

/// A share from 0 to 1, as a field holds it.
pub fn byte(share: f32) -> u8 {
    // A float this large keeps its units in its lowest bits. A cast could not be done several cells at once.
    const NO_FRACTION: f32 = (1 << 23) as f32;
    ((255.0 * share).clamp(0.0, 255.0) + NO_FRACTION).to_bits() as u8
}

/// Cells a few pixels wide. Those on the border are never written, so that every outline closes.
#[derive(Debug, Clone, Copy)]
pub struct Grid {
    corner: Point,
    pub cell: f64,
    pub columns: usize,
    pub rows: usize,
}

impl Grid {
    pub fn over(area: Rect, cell: f64) -> Self {
        let [columns, rows] = [area.width(), area.height()].map(|side| (side / cell) as usize + 5);
        Self {
            corner: pt(area.x0 - 2.0 * cell, area.y0 - 2.0 * cell),
            cell,
            columns,
            rows,
        }
    }

    pub fn cells(&self) -> usize {
        self.columns * self.rows
    }

    pub fn place(&self, column: usize, row: usize) -> Point {
        self.corner + pt(column as f64, row as f64) * self.cell
    }

    /// The nearest cell.
    pub fn index(&self, at: Point) -> usize {
        let at = (at - self.corner) * (1.0 / self.cell);
        let nearest =
            |at: f64, count: usize| ((at + 0.5) as i32).clamp(0, count as i32 - 1) as usize;
        nearest(at.y, self.rows) * self.columns + nearest(at.x, self.columns)
    }

    /// Each row that an outline covers, with where it enters and leaves the row, in cells.
    pub fn spans(
        &self,
        outline: &[Point],
        mut span: impl FnMut(usize, std::ops::Range<usize>, [f64; 2]),
    ) {
        // A crossing is its row above its place along the row, so that they sort as plain numbers.
        const STEPS_TO_A_CELL: f64 = 256.0;
        let pack = |row: u32, x: f64| {
            i64::from(row) << 32 | i64::from(((x * STEPS_TO_A_CELL) as i32 ^ i32::MIN) as u32)
        };
        let along = |crossing: i64| f64::from(crossing as i32 ^ i32::MIN) / STEPS_TO_A_CELL;
        let mut crossings = Vec::new();
        for (a, b) in outline.iter().zip(outline.iter().cycle().skip(1)) {
            let [a, b] = [a, b].map(|at| (*at - self.corner) * (1.0 / self.cell));
            let first = a.y.min(b.y).ceil().max(1.0) as u32;
            let end = (a.y.max(b.y).ceil() as u32).min(self.rows as u32 - 1);
            let slope = (b.x - a.x) / (b.y - a.y);
            crossings
                .extend((first..end).map(|row| pack(row, a.x + slope * (f64::from(row) - a.y))));
        }
        crossings.sort_unstable();
        for pair in crossings.as_chunks::<2>().0 {
            let ends = pair.map(along);
            let [first, end] = ends.map(|x| ((x + 1.0) as usize).clamp(1, self.columns - 1));
            span((pair[0] >> 32) as usize, first..end, ends);
        }
    }

    /// Each cell as the mean of those within `reach` of it.
    pub fn blur(&self, field: &[f32], reach: usize) -> Vec<f32> {
        let columns = self.columns;
        let share = 1.0 / ((2 * reach + 1) * (2 * reach + 1)) as f32;
        let mut blurred = vec![0.0; field.len()];
        let mut sums = vec![0.0; columns];
        let row = |n: usize| field.get(n * columns..(n + 1) * columns).unwrap_or(&[]);
        for n in 0..self.rows + reach {
            sums.iter_mut()
                .zip(row(n))
                .for_each(|(sum, entering)| *sum += entering);
            let Some(middle) = n.checked_sub(reach) else {
                continue;
            };
            let out = &mut blurred[middle * columns..][..columns];
            let mut sum = sums.iter().take(reach).sum::<f32>();
            for (column, out) in out.iter_mut().enumerate() {
                sum += sums.get(column + reach).unwrap_or(&0.0);
                *out = sum * share;
                sum -= sums.get(column.wrapping_sub(reach)).unwrap_or(&0.0);
            }
            if let Some(leaving) = middle.checked_sub(reach) {
                sums.iter_mut()
                    .zip(row(leaving))
                    .for_each(|(sum, leaving)| *sum -= leaving);
            }
        }
        blurred
    }

    /// The outline of everything at or above `level`, by marching squares. Specks are left out.
    pub fn contour(&self, field: &[u8], level: u8) -> BezPath {
        let columns = self.columns as isize;
        let inside = |cell: isize| field[cell as usize] >= level;
        let mut path = BezPath::new();
        // For each cell but the first, whether an outline that has not been traced runs down its left side.
        let pairs = field.iter().zip(&field[1..]);
        let mut starts =
            Vec::from_iter(pairs.map(|(left, cell)| u8::from((*left < level) & (*cell >= level))));
        let mut before = 0;
        let mut ring = Vec::new();
        // Left, down, right and up: walking anticlockwise, each is the side of a cell that follows the last.
        let sides = [
            (-1, pt(-1.0, 0.0)),
            (columns, pt(0.0, 1.0)),
            (1, pt(1.0, 0.0)),
            (-columns, pt(0.0, -1.0)),
        ];
        while let Some(ahead) = memchr::memchr(1, &starts[before..]) {
            before += ahead;
            let start = before as isize + 1;
            let mut cell = start;
            let mut side = 0;
            let mut at = self.place((start % columns) as usize, (start / columns) as usize);
            ring.clear();
            loop {
                let (out, outward) = sides[side];
                let (on, onward) = sides[(side + 1) % 4];
                starts[cell as usize - 1] &= u8::from(side != 0);
                let [here, there] = [cell, cell + out].map(|cell| f64::from(field[cell as usize]));
                ring.push(
                    at + outward
                        * (self.cell
                            * ((here - f64::from(level) + 0.5) / (here - there)).clamp(0.25, 0.75)),
                );
                if !inside(cell + on) {
                    side = (side + 1) % 4;
                } else if inside(cell + on + out) {
                    (cell, side, at) = (
                        cell + on + out,
                        (side + 3) % 4,
                        at + (onward + outward) * self.cell,
                    );
                } else {
                    (cell, at) = (cell + on, at + onward * self.cell);
                }
                if (cell, side) == (start, 0) {
                    break;
                }
            }
            if ring.len() > 14 {
                ring.push(ring[0]);
                extend(
                    &mut path,
                    simplify(&ring, 0.62 * self.cell)[1..].iter(),
                    true,
                );
            }
        }
        path
    }
}
