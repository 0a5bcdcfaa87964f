//! The topo's pen, with the curves and clipping that a map needs.

use kurbo::{BezPath, Point, Rect, Shape as _, Vec2};

use crate::cliff::{RockKind, pt};
use crate::dice::Stream;
use crate::scene::{Colour, Face, Figure, Lettering};
use crate::topo;
use crate::view::Style;

pub const BLUE: Colour = Colour::hex(0x4489b5);

pub fn tint(rock: RockKind) -> Colour {
    Colour::hex(match rock {
        RockKind::Granite => 0xd49a92,
        RockKind::Limestone => 0x8aaab6,
        RockKind::Sandstone => 0xe5a850,
        RockKind::Basalt => 0x74736c,
        RockKind::Gneiss => 0xa390bf,
        RockKind::Chalk => 0xfffef4,
        RockKind::Conglomerate => 0xb58a5c,
        RockKind::Ice => 0xa5dff0,
    })
}

pub struct MapPen(topo::pen::Pen);

impl std::ops::Deref for MapPen {
    type Target = topo::pen::Pen;

    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl MapPen {
    pub fn new(style: Style) -> Self {
        Self(topo::pen::Pen::new(style, Stream::new(0)))
    }

    pub fn finish(self) -> Vec<Figure> {
        self.0.figures
    }

    /// A stroke of ink, covering this much, that swells to `width` and lifts off at both ends.
    pub fn stroke(&mut self, points: &[Point], width: f64, cover: f64) {
        let line: Vec<_> = points.iter().map(|at| pt(at.x, at.y)).collect();
        self.0
            .brush(&line, self.0.inked(self.0.ink.thinned(cover)), width);
    }

    /// A line of exactly this colour, in either style.
    pub fn band(&mut self, path: BezPath, colour: Colour, width: f64) {
        self.0.put(Figure::Stroke {
            path,
            colour,
            width,
            dash: None,
        });
    }

    pub fn fill(&mut self, path: BezPath, colour: Colour) {
        self.0.put(Figure::Fill { path, colour });
    }

    /// Hides what is behind, with paper stained this colour.
    pub fn cover(&mut self, path: BezPath, stain: Colour, strength: f64) {
        self.fill(
            path,
            self.paper
                .toward(stain, if self.in_colour { strength } else { 0.0 }),
        );
    }

    /// Left out where there is only ink.
    pub fn wash(&mut self, path: BezPath, colour: Colour) {
        if self.in_colour {
            self.fill(path, colour);
        }
    }

    pub fn line(&mut self, path: BezPath, colour: Colour, width: f64) {
        self.band(path, self.inked(colour), width);
    }

    pub fn dashed(&mut self, path: BezPath, colour: Colour, width: f64, dash: [f64; 2]) {
        self.0.put(Figure::Stroke {
            path,
            colour: self.0.inked(colour),
            width,
            dash: Some(dash),
        });
    }

    pub fn inside(&mut self, path: BezPath, draw: impl FnOnce(&mut Self)) {
        let mut inner = Self(self.fresh("inside"));
        draw(&mut inner);
        self.0.put(Figure::Clip {
            path,
            figures: inner.finish(),
        });
    }

    pub fn write(&mut self, text: &str, face: Face, size: f64, at: Point, colour: Colour) {
        self.0
            .write_centred(text, face, size, pt(at.x, at.y), self.0.inked(colour));
    }

    /// Writing on a slip of paper, over a drawing.
    pub fn plaque(&mut self, text: &str, face: Face, size: f64, at: Point) {
        let extent = (face.measure(text, size) + 0.6 * size, 1.15 * size);
        let slip = Rect::from_center_size(at - Vec2::new(0.0, 0.27 * size), extent);
        let slip = slip.to_rounded_rect(0.2 * size).to_path(0.1);
        self.fill(slip.clone(), self.paper);
        self.line(slip, self.ink, 0.05 * size);
        self.write(text, face, size, at, self.ink);
    }

    /// Writing that stays clear over lines.
    pub fn label(&mut self, text: &str, face: Face, size: f64, at: Point, colour: Colour) {
        let path = Lettering::centred(text, face, size, at, colour).outline();
        let halo = self.paper.thinned(if self.in_colour { 0.6 } else { 1.0 });
        self.band(path, halo, size * 0.2);
        self.write(text, face, size, at, colour);
    }
}

pub fn open(points: impl IntoIterator<Item = Point>) -> BezPath {
    let mut path = BezPath::new();
    for point in points {
        if path.elements().is_empty() {
            path.move_to(point)
        } else {
            path.line_to(point)
        }
    }
    path
}

pub fn closed(points: impl IntoIterator<Item = Point>) -> BezPath {
    let mut path = open(points);
    path.close_path();
    path
}

/// A curve from the first point to the last, that rounds off the others.
pub fn flowing(points: &[Point]) -> BezPath {
    let mut path = open(points.first().copied());
    for pair in points.windows(2).skip(1) {
        path.quad_to(pair[0], pair[0].midpoint(pair[1]));
    }
    path.extend(points.last().copied().map(kurbo::PathEl::LineTo));
    path
}
