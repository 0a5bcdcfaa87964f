//! Finds each label the place where it hides least, and never lets one touch another or leave the picture.

use kurbo::{Rect, Size};

use crate::cliff::{Point, pt};
use crate::order::Order;
use crate::topo::frame::Frame;
use crate::topo::stroke::divide;

pub fn around(centre: Point, size: Size) -> Rect {
    Rect::from_center_size((centre.x, centre.y), size)
}

pub fn centre(rect: Rect) -> Point {
    pt(rect.center().x, rect.center().y)
}

/// A label that leads to an entry of the key.
#[derive(Debug, Clone, PartialEq)]
pub struct Tag {
    pub room: Rect,
    /// A pitch's or a route's, `legend` for the landmark, `summit` for the goal, or `cliff` for the title.
    pub id: String,
}

pub struct Placer {
    within: Rect,
    /// Labels, and stances' circles.
    pub taken: Vec<Rect>,
    pub tags: Vec<Tag>,
    /// What is better not hidden, each with the cost of hiding it.
    precious: Vec<(Point, f64)>,
}

impl Placer {
    pub fn new(frame: &Frame) -> Self {
        Self {
            within: frame.picture.inset(-4.0),
            taken: Vec::new(),
            tags: Vec::new(),
            precious: Vec::new(),
        }
    }

    /// A placer that knows only what is in one part of the picture.
    pub fn near(&self, part: Rect) -> Self {
        let taken = self
            .taken
            .iter()
            .copied()
            .filter(|taken| taken.overlaps(part))
            .collect();
        Self {
            within: self.within,
            taken,
            tags: Vec::new(),
            precious: self
                .precious
                .iter()
                .copied()
                .filter(|(at, _)| part.contains((at.x, at.y)))
                .collect(),
        }
    }

    /// Notes that a label which has been placed leads to `id`.
    pub fn link(&mut self, room: Option<Rect>, id: &str) {
        self.tags.extend(room.map(|room| Tag {
            room,
            id: id.into(),
        }));
    }

    pub fn spare(&mut self, line: &[Point], cost: f64) {
        self.precious
            .extend(divide(line, 14.0).into_iter().map(|at| (at, cost)));
    }

    /// Whether a label could go here, with `gap` to spare.
    pub fn is_free(&self, room: Rect, gap: f64) -> bool {
        let padded = room.inset(gap);
        self.within.contains_rect(room) && !self.taken.iter().any(|taken| taken.overlaps(padded))
    }

    /// The centre nearest to `at` that keeps a label inside the picture.
    pub fn inside(&self, at: Point, size: Size) -> Point {
        let room = self
            .within
            .inflate(-size.width / 2.0 - 0.5, -size.height / 2.0 - 0.5);
        pt(
            at.x.min(room.x1).max(room.x0),
            at.y.min(room.y1).max(room.y0),
        )
    }

    /// Takes the cheapest of these centres that is free, if any is.
    pub fn settle(
        &mut self,
        size: Size,
        places: impl Iterator<Item = (Point, f64)>,
    ) -> Option<Rect> {
        let hides = |room: Rect| {
            let hidden = self
                .precious
                .iter()
                .filter(|(at, _)| room.contains((at.x, at.y)));
            hidden.map(|(_, cost)| cost).sum::<f64>()
        };
        let rooms = places.map(|(at, cost)| (around(self.inside(at, size), size), cost));
        let priced = rooms
            .filter(|(room, _)| self.is_free(*room, 0.5))
            .map(|(room, cost)| (room, cost + hides(room.inset(5.0))));
        let (room, _) = priced.min_by(|a, b| a.1.total_cmp(&b.1))?;
        self.taken.push(room);
        Some(room)
    }

    /// Takes the best of the `wished` centres, each of which has a cost. If none is free it looks further and further
    /// from the first, and says that the label needs a leader.
    pub fn place(&mut self, size: Size, wished: &[(Point, f64)]) -> Option<(Rect, bool)> {
        let home = wished.first()?.0;
        let reach = wished
            .iter()
            .map(|(at, _)| at.distance(home))
            .fold(0.0, f64::max)
            + size.width;
        let near = around(home, Size::new(2.0 * reach, 2.0 * reach));
        let precious: Vec<_> = self
            .precious
            .iter()
            .filter(|(at, _)| near.contains((at.x, at.y)))
            .collect();
        let best = |places: &mut dyn Iterator<Item = (Point, f64)>| {
            // A label that is merely near another line may be taken for that line's.
            let covered = |rect: Rect| {
                precious
                    .iter()
                    .filter(|(at, _)| rect.contains((at.x, at.y)))
                    .map(|(_, cost)| cost)
                    .sum::<f64>()
            };
            let hides = |rect: Rect| {
                covered(rect.inset(3.0)) + 0.5 * covered(rect.inset(0.7 * size.height))
            };
            let mut priced: Vec<_> = places
                .map(|(at, cost)| (around(at, size), cost + hides(around(at, size))))
                .collect();
            priced.order_by(|a, b| a.1.total_cmp(&b.1));
            priced
                .into_iter()
                .map(|(rect, _)| rect)
                .find(|rect| self.is_free(*rect, 2.0))
        };
        let ring = |n: u32| {
            (0..12).map(move |turn| {
                (
                    home + Point::heading(f64::from(turn * 30 + n * 13))
                        * (f64::from(n) * 0.6 * size.height),
                    0.0,
                )
            })
        };
        let found = best(&mut wished.iter().copied()).map(|rect| (rect, false));
        let found = found.or_else(|| {
            (2..120)
                .find_map(|n| best(&mut ring(n)))
                .map(|rect| (rect, true))
        })?;
        self.taken.push(found.0);
        Some(found)
    }
}
