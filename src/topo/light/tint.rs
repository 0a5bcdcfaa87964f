//! What a light does to the colours of the day.

use kurbo::{BezPath, PathEl, Rect, Shape};

use crate::cliff::Point;
use crate::scene::{Colour, Figure};
use crate::topo::palette::LAVA;
use crate::topo::pen::{Pen, path};

/// How bright red, green and blue look.
const LUMA: [f64; 3] = [0.3, 0.59, 0.11];

#[derive(Debug, Clone, Copy)]
pub struct Tint {
    /// What white becomes, and black.
    white: Colour,
    black: Colour,
    /// How much of their own colour things keep, from 0 to 1. The eye loses colour in the dark.
    hue: f64,
}

impl Tint {
    pub const NIGHT: Self = Self::new(0x7890c4, 0x01020c, 0.42);
    pub const DUSK: Self = Self::new(0x9490c0, 0x0a0618, 0.65);
    pub const AFTERGLOW: Self = Self::new(0xffc29c, 0x160820, 0.85);
    pub const OVERCAST: Self = Self::new(0xdde3ea, 0x04060c, 0.75);
    pub const LAMPLIGHT: Self = Self::new(0xffdc98, 0x100400, 0.7);

    const fn new(white: u32, black: u32, hue: f64) -> Self {
        Self {
            white: Colour::hex(white),
            black: Colour::hex(black),
            hue,
        }
    }

    pub fn toward(self, other: Self, share: f64) -> Self {
        Self {
            white: self.white.toward(other.white, share),
            black: self.black.toward(other.black, share),
            hue: self.hue + (other.hue - self.hue) * share,
        }
    }

    /// It is linear, so washes that are tinted one by one add up as if they had been tinted together.
    pub fn of(self, colour: Colour) -> Colour {
        if colour == LAVA {
            return colour;
        }
        let part = |colour: Colour, n: usize| f64::from(colour.0[n]);
        let grey: f64 = (0..3).map(|n| LUMA[n] * part(colour, n)).sum();
        let mut tinted = colour;
        for n in 0..3 {
            let bright = (grey + self.hue * (part(colour, n) - grey)) / 255.0;
            let black = part(self.black, n);
            tinted.0[n] = (black + bright * (part(self.white, n) - black)) as u8;
        }
        tinted
    }

    pub fn repaint(self, pen: &mut Pen) {
        if pen.in_colour {
            pen.figures.iter_mut().for_each(|figure| self.paint(figure));
        }
    }

    fn paint(self, figure: &mut Figure) {
        match figure {
            Figure::Fill { colour, .. } | Figure::Stroke { colour, .. } => {
                *colour = self.of(*colour)
            }
            Figure::Text(lettering) => lettering.colour = self.of(lettering.colour),
            Figure::Clip { figures, .. } => {
                figures.iter_mut().for_each(|figure| self.paint(figure))
            }
        }
    }

    /// The figures again, by this light, inside these outlines alone. Where they draw nothing, the light shows nothing.
    pub fn within(self, outlines: &[Vec<Point>], figures: &[Figure]) -> Figure {
        let bounds = outlines
            .iter()
            .map(|outline| path(outline, true).bounding_box());
        let mut lit = Figure::Clip {
            path: super::union(outlines),
            figures: near(figures, &Vec::from_iter(bounds)),
        };
        self.paint(&mut lit);
        lit
    }
}

/// Leaves out every stroke that is clear of these places, which keeps files small.
fn near(figures: &[Figure], places: &[Rect]) -> Vec<Figure> {
    let kept = |figure: &Figure| {
        let mut figure = figure.clone();
        match &mut figure {
            Figure::Fill { path, .. } => *path = runs_near(path, 0.0, places)?,
            Figure::Stroke { path, width, .. } => *path = runs_near(path, *width, places)?,
            Figure::Clip { path, .. } => *path = runs_near(path, 0.0, places)?,
            Figure::Text(_) => {}
        }
        Some(figure)
    };
    figures.iter().filter_map(kept).collect()
}

fn runs_near(path: &BezPath, width: f64, places: &[Rect]) -> Option<BezPath> {
    let runs = path
        .elements()
        .chunk_by(|_, next| !matches!(next, PathEl::MoveTo(_)));
    let is_near = |run: &&[PathEl]| {
        let bounds = run.bounding_box().inflate(width, width);
        places.iter().any(|place| place.overlaps(bounds))
    };
    let kept: BezPath = runs.filter(is_near).flatten().copied().collect();
    (!kept.is_empty()).then_some(kept)
}
