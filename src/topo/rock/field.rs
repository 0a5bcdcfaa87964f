//! Coarse grids over the picture, and the outlines of washes traced from them.

use kurbo::{BezPath, Rect};

use crate::cliff::{Point, pt};
use crate::topo::pen::extend;
use crate::topo::stroke::simplify;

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
        ((at.y + 0.5) as usize).min(self.rows - 1) * self.columns
            + ((at.x + 0.5) as usize).min(self.columns - 1)
    }

    /// Each row that an outline covers, with where it enters and leaves the row, in cells.
    pub fn spans(
        &self,
        outline: &[Point],
        mut span: impl FnMut(usize, std::ops::Range<usize>, [f64; 2]),
    ) {
        let mut crossings: Vec<(u32, f32)> = Vec::new();
        for (a, b) in outline.iter().zip(outline.iter().cycle().skip(1)) {
            let [a, b] = [a, b].map(|at| (*at - self.corner) * (1.0 / self.cell));
            let first = a.y.min(b.y).ceil().max(1.0) as u32;
            let end = (a.y.max(b.y).ceil() as u32).min(self.rows as u32 - 1);
            crossings.extend((first..end).map(|row| {
                (
                    row,
                    (a.x + (b.x - a.x) * (f64::from(row) - a.y) / (b.y - a.y)) as f32,
                )
            }));
        }
        crossings.sort_unstable_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
        for [(row, enters), (_, leaves)] in crossings.as_chunks::<2>().0 {
            let [first, end] =
                [enters, leaves].map(|x| ((x + 1.0) as usize).clamp(1, self.columns - 1));
            span(
                *row as usize,
                first..end,
                [f64::from(*enters), f64::from(*leaves)],
            );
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
        let mut traced = vec![false; field.len()];
        let mut ring = Vec::new();
        // Left, down, right and up: walking anticlockwise, each is the side of a cell that follows the last.
        let sides = [
            (-1, pt(-1.0, 0.0)),
            (columns, pt(0.0, 1.0)),
            (1, pt(1.0, 0.0)),
            (-columns, pt(0.0, -1.0)),
        ];
        for (before, pair) in field.windows(2).enumerate() {
            let start = before as isize + 1;
            if pair[0] >= level || pair[1] < level || traced[before + 1] {
                continue;
            }
            let mut cell = start;
            let mut side = 0;
            let mut at = self.place((start % columns) as usize, (start / columns) as usize);
            ring.clear();
            loop {
                let (out, outward) = sides[side];
                let (on, onward) = sides[(side + 1) % 4];
                traced[cell as usize] |= side == 0;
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
