//! A galley cut into columns, where a break does least harm.

use std::ops::Range;

use kurbo::{Point, Vec2};

use super::galley::Slab;
use super::page::Mark;

/// The most that a gap between entries grows, as a share of itself, to bring a column down to the foot.
const FEATHER: f64 = 0.7;

fn repeated_head(slab: &Slab) -> &[Slab] {
    slab.head.as_deref().unwrap_or_default()
}

/// Where the column that starts at `start` ends.
fn cut(slabs: &[Slab], start: usize, height: f64) -> usize {
    let mut used = height_of(repeated_head(&slabs[start])) + slabs[start].height;
    let mut best = (f64::INFINITY, start + 1);
    for (n, slab) in slabs.iter().enumerate().skip(start + 1) {
        let harm = height - used + slab.cost;
        if harm <= best.0 {
            best = (harm, n);
        }
        used += slab.gap + slab.height;
        if used > height {
            return best.1;
        }
    }
    slabs.len()
}

pub fn height_of(slabs: &[Slab]) -> f64 {
    slabs.iter().map(|slab| slab.gap + slab.height).sum::<f64>()
        - slabs.first().map_or(0.0, |slab| slab.gap)
}

/// The slabs of each column. `height` is given the column's number.
pub fn columns(slabs: &[Slab], height: impl Fn(usize) -> f64) -> Vec<Range<usize>> {
    let (mut columns, mut start) = (Vec::new(), 0);
    while start < slabs.len() {
        let end = cut(slabs, start, height(columns.len()));
        columns.push(start..end);
        start = end;
    }
    columns
}

/// Where to part `slabs` into two columns of about one length, neither over `height`.
pub fn balance(slabs: &[Slab], height: f64) -> usize {
    let harm = |n: usize| {
        let (rest, cost) = slabs.get(n).map_or((0.0, 0.0), |slab| {
            (height_of(repeated_head(slab)), slab.cost)
        });
        let longer = height_of(&slabs[..n]).max(rest + height_of(&slabs[n..]));
        longer + cost + if longer > height + 0.01 { 1e9 } else { 0.0 }
    };
    (1..=slabs.len())
        .min_by(|a, b| harm(*a).total_cmp(&harm(*b)))
        .unwrap_or(0)
}

/// The marks of one column, whose gaps stretch a little towards `height`.
pub fn stack(slabs: &mut [Slab], corner: Point, height: f64) -> Vec<Mark> {
    let mut head = slabs
        .first()
        .map_or(Vec::new(), |slab| repeated_head(slab).to_vec());
    let slack = height - height_of(&head) - height_of(slabs);
    let give: f64 = slabs
        .iter()
        .skip(1)
        .filter(|slab| slab.cost == 0.0)
        .map(|slab| slab.gap)
        .sum();
    let stretch = (slack / give.max(1.0)).clamp(0.0, FEATHER);
    let (mut marks, mut y) = (Vec::new(), corner.y);
    for (n, slab) in head.iter_mut().chain(slabs).enumerate() {
        if n > 0 {
            y += slab.gap * if slab.cost == 0.0 { 1.0 + stretch } else { 1.0 };
        }
        marks.extend(
            slab.marks
                .drain(..)
                .map(|mark| mark.moved(Vec2::new(corner.x, y))),
        );
        y += slab.height;
    }
    marks
}
