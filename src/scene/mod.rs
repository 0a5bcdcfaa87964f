//! Pictures as paths and placed text. One scene feeds PNG, JPEG, SVG and PDF.

mod canvas;
mod encode;
mod fonts;
mod svg;

use std::sync::Arc;

pub use canvas::Canvas;
pub(crate) use canvas::{Raster, Tracing};
pub use fonts::{Face, Lettering};
use kurbo::{BezPath, Size};
pub use svg::svg_group;

/// Red, green, blue and opacity.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Colour(pub [u8; 4]);

impl Colour {
    pub const BLACK: Self = Self::hex(0x000000);
    pub const WHITE: Self = Self::hex(0xffffff);

    pub const fn hex(rgb: u32) -> Self {
        Self([(rgb >> 16) as u8, (rgb >> 8) as u8, rgb as u8, 255])
    }

    /// As a wash that covers this much, from 0 to 1.
    pub(crate) fn thinned(self, cover: f64) -> Self {
        let [r, g, b, a] = self.0;
        Self([r, g, b, (f64::from(a) * cover).round() as u8])
    }

    /// `share` of the way to `other`.
    pub fn toward(self, other: Self, share: f64) -> Self {
        let share = share.clamp(0.0, 1.0);
        Self(std::array::from_fn(|i| {
            (f64::from(self.0[i]) * (1.0 - share) + f64::from(other.0[i]) * share + 0.5) as u8
        }))
    }
}

/// One mark on the sheet. Units are pixels at the scene's natural size, and y runs down.
#[derive(Debug, Clone)]
pub enum Figure {
    /// By the non-zero rule.
    Fill {
        path: BezPath,
        colour: Colour,
    },
    /// With round ends and joins. `dash` is the lengths on and off.
    Stroke {
        path: BezPath,
        colour: Colour,
        width: f64,
        dash: Option<[f64; 2]>,
    },
    Text(Lettering),
    /// Figures that show only inside `path`.
    Clip {
        path: BezPath,
        figures: Vec<Figure>,
    },
}

#[derive(Debug, Clone)]
pub struct Scene {
    pub size: Size,
    /// The rock and its landscape, paper included. Sheets of one cliff share it, so it is painted only once.
    pub plate: Arc<[Figure]>,
    /// What this sheet adds.
    pub overlay: Vec<Figure>,
}
