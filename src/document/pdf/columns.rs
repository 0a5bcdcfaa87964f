//! A galley cut into columns, where a break does least harm.

use std::ops::Range;

use kurbo::{Point, Vec2};

use super::galley::Strip;
use super::page::PageItem;

/// The most that a gap between entries grows, as a share of itself, to bring a column down to the foot.
const FEATHER: f64 = 0.9;

fn repeated_head(strip: &Strip) -> &[Strip] {
    strip.head.as_deref().unwrap_or_default()
}

/// Where the column that starts at `start` ends. One too short for its first strip is left empty, unless it `must`
/// take something.
fn cut(strips: &[Strip], start: usize, height: f64, must: bool) -> usize {
    let mut used = height_of(repeated_head(&strips[start])) + strips[start].height;
    let mut best = match must {
        true => (f64::INFINITY, start + 1),
        false if used > height => return start,
        false => (height + strips[start].cost, start),
    };
    for (n, strip) in strips.iter().enumerate().skip(start + 1) {
        let harm = height - used + strip.cost;
        if harm <= best.0 {
            best = (harm, n);
        }
        used += strip.gap + strip.height;
        if used > height {
            return best.1;
        }
    }
    strips.len()
}

pub fn height_of(strips: &[Strip]) -> f64 {
    strips
        .iter()
        .map(|strip| strip.gap + strip.height)
        .sum::<f64>()
        - strips.first().map_or(0.0, |strip| strip.gap)
}

/// The columns of one page, or of what a picture leaves of it.
#[derive(Clone)]
pub struct Columns {
    pub height: f64,
    /// The strips of each.
    pub ranges: Vec<Range<usize>>,
    /// The first strip that is left over.
    pub end: usize,
}

impl Columns {
    /// Fills `count` columns from `start`. Those of a `whole` page take something even if it is too tall.
    pub fn fill(strips: &[Strip], start: usize, count: usize, height: f64, whole: bool) -> Self {
        let mut ranges = Vec::new();
        let mut end = start;
        while end < strips.len() && ranges.len() < count {
            let next = cut(strips, end, height, whole);
            ranges.push(end..next);
            end = next;
        }
        Self {
            height,
            ranges,
            end,
        }
    }

    /// The same strips, which must be the last, in `count` columns of about one length.
    pub fn levelled(self, strips: &[Strip], count: usize) -> Self {
        /// In points: about half a line.
        const STEP: f64 = 5.0;
        let Some(start) = self.ranges.first().map(|first| first.start) else {
            return self;
        };
        let least = height_of(&strips[start..]) / count as f64;
        let harm = |columns: &Self| {
            let breaks = columns
                .ranges
                .iter()
                .skip(1)
                .map(|range| strips[range.start].cost);
            columns.height + breaks.sum::<f64>()
        };
        let heights = (0..).map(|steps| least + STEP * f64::from(steps));
        heights
            .take_while(|height| *height < self.height)
            .map(|height| Self::fill(strips, start, count, height, false))
            .filter(|columns| columns.end == strips.len())
            .min_by(|a, b| harm(a).total_cmp(&harm(b)))
            .unwrap_or(self)
    }
}

/// The items of one column, whose gaps stretch a little towards `height`.
pub fn stack(strips: &mut [Strip], corner: Point, height: f64) -> Vec<PageItem> {
    let mut head = strips
        .first()
        .map_or(Vec::new(), |strip| repeated_head(strip).to_vec());
    let slack = height - height_of(&head) - height_of(strips);
    let give: f64 = strips
        .iter()
        .skip(1)
        .filter(|strip| strip.cost == 0.0)
        .map(|strip| strip.gap)
        .sum();
    let stretch = (slack / give.max(1.0)).clamp(0.0, FEATHER);
    let mut items = Vec::new();
    let mut y = corner.y;
    for (n, strip) in head.iter_mut().chain(strips).enumerate() {
        if n > 0 {
            y += strip.gap
                * if strip.cost == 0.0 {
                    1.0 + stretch
                } else {
                    1.0
                };
        }
        items.extend(
            strip
                .items
                .drain(..)
                .map(|item| item.moved(Vec2::new(corner.x, y))),
        );
        y += strip.height;
    }
    items
}
