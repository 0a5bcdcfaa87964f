//! What stands on a page. Lengths are points from the top left.

use std::sync::Arc;

use kurbo::{Affine, Line, Point, Rect, Shape, Size, Vec2};

use super::shaper::SetGlyph;
use crate::scene::{Colour, Face, Figure, Scene};

#[derive(Clone)]
pub enum PageItem {
    /// `at` is the left end of the baseline.
    Words {
        glyphs: Vec<SetGlyph>,
        face: Face,
        size: f64,
        at: Point,
        colour: Colour,
    },
    Figure(Figure),
    /// The part of a scene inside `window`, scaled to fill `frame`.
    Drawing {
        scene: Arc<Scene>,
        window: Rect,
        frame: Rect,
    },
    Link {
        over: Rect,
        id: String,
    },
    /// Where links to `id` arrive.
    Anchor {
        at: Point,
        id: String,
    },
    /// One that is `nested` goes under the last that is not.
    Bookmark {
        at: Point,
        title: String,
        nested: bool,
    },
}

pub struct Page {
    pub size: Size,
    pub items: Vec<PageItem>,
}

impl PageItem {
    pub fn fill(shape: impl Shape, colour: Colour) -> Self {
        Self::Figure(Figure::Fill {
            path: shape.into_path(0.05),
            colour,
        })
    }

    pub fn stroke(shape: impl Shape, colour: Colour, width: f64) -> Self {
        Self::Figure(Figure::Stroke {
            path: shape.into_path(0.05),
            colour,
            width,
            dash: None,
        })
    }

    /// A level line from the left edge.
    pub fn rule(y: f64, length: f64, colour: Colour, width: f64) -> Self {
        Self::stroke(Line::new((0.0, y), (length, y)), colour, width)
    }

    /// A part of a scene, as large as will go in the middle of `room`.
    pub fn drawing(scene: &Arc<Scene>, window: Rect, room: Rect) -> Self {
        Self::Drawing {
            scene: scene.clone(),
            window,
            frame: fit(window, room).transform_rect_bbox(window),
        }
    }

    #[must_use]
    pub fn moved(mut self, by: Vec2) -> Self {
        match &mut self {
            Self::Words { at, .. } | Self::Anchor { at, .. } | Self::Bookmark { at, .. } => {
                *at += by
            }
            Self::Drawing { frame: place, .. } | Self::Link { over: place, .. } => {
                *place = *place + by
            }
            Self::Figure(Figure::Fill { path, .. } | Figure::Stroke { path, .. }) => {
                path.apply_affine(Affine::translate(by));
            }
            Self::Figure(_) => unreachable!("pages are furnished with fills and strokes"),
        }
        self
    }
}

/// The most that `size` can be scaled by, and stay within `room`.
pub fn scale_into(size: Size, room: Size) -> f64 {
    (room.width / size.width).min(room.height / size.height)
}

/// Takes `window` to the middle of `room`, as large as it will go.
pub fn fit(window: Rect, room: Rect) -> Affine {
    let scaled = Affine::translate(-window.center().to_vec2())
        .then_scale(scale_into(window.size(), room.size()));
    scaled.then_translate(room.center().to_vec2())
}

/// A bookmark, and the anchor `id`, at the top left of whatever holds them.
pub fn landing(id: &str, title: &str, nested: bool) -> Vec<PageItem> {
    let at = Point::ZERO;
    vec![
        PageItem::Anchor { at, id: id.into() },
        PageItem::Bookmark {
            at,
            title: title.into(),
            nested,
        },
    ]
}
