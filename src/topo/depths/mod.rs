//! What lies round a chasm or a shaft, and what a descent adds to any picture: the dark, and the goal at the bottom.

mod floor;
mod gloom;
mod knoll;
mod outlook;
mod plateau;
mod section;
mod vista;

pub(super) use knoll::{draw as goal_below, site as goal_site};
pub(super) use outlook::Outlook;

use super::country::Country;
use super::frame::Frame;
use super::palette::Palette;
use super::pen::{Pen, path};
use super::sight::Sight;
use crate::cliff::{Hollow, HollowKind, Point, pt};
use crate::scene::{Colour, Figure};

/// The eye is above the rim by this share of the depth, and so is the horizon. A shaft's own far rim adds as much again.
const OVER_A_CHASM: f64 = 0.105;
const OVER_A_SHAFT: f64 = 0.055;

pub struct Depths<'a> {
    frame: &'a Frame,
    palette: &'a Palette,
    sight: &'a Sight<'a>,
    country: &'a Country,
    hollow: &'a Hollow,
}

impl<'a> Depths<'a> {
    /// None for a cliff that stands above the ground.
    pub fn of(
        sight: &'a Sight<'a>,
        frame: &'a Frame,
        palette: &'a Palette,
        country: &'a Country,
    ) -> Option<Self> {
        Some(Self {
            frame,
            palette,
            sight,
            country,
            hollow: sight.rock.hollow.as_ref()?,
        })
    }

    /// The frame for the sky and the far hills, which stand on the horizon and not at the foot.
    pub fn sky_frame(&self) -> Frame {
        let least = self.frame.picture.y0 + self.frame.grain;
        let frame = Frame {
            foot: pt(self.frame.foot.x, self.horizon().max(least)),
            ..*self.frame
        };
        frame.distance()
    }

    /// All that is behind the rock.
    pub fn behind(&self, pen: &mut Pen) {
        if self.hollow.is_shaft {
            self.plain(pen);
        } else {
            self.vista(pen);
            // The gap has the dark twice over. In ink, its spurs are ruled closely enough already.
            if pen.in_colour {
                self.gloom(pen, 0..gloom::COATS);
            }
        }
    }

    /// The floor, and the dark that lies on it and on the rock.
    pub fn below(&self, pen: &mut Pen) {
        self.floor(pen);
        self.gloom(pen, 0..gloom::UNDER_THE_GOAL);
        if self.hollow.is_shaft {
            self.darken_sides(pen);
            self.sunbeams(pen);
        }
    }

    /// What lies over the goal too.
    pub fn before(&self, pen: &mut Pen) {
        self.gloom(pen, gloom::UNDER_THE_GOAL..gloom::COATS);
        self.glow(pen);
        if self.hollow.is_shaft {
            self.section(pen);
        }
    }

    fn depth_m(&self) -> f64 {
        self.sight.rock.top.y.max(1.0)
    }

    fn horizon(&self) -> f64 {
        let eye = if self.hollow.is_shaft {
            OVER_A_SHAFT
        } else {
            OVER_A_CHASM
        };
        self.frame.px(pt(0.0, (1.0 + eye) * self.depth_m())).y
    }

    fn lips(&self) -> [Point; 2] {
        self.hollow.mouth().map(|lip| self.frame.px(lip))
    }

    fn is(&self, kind: HollowKind) -> bool {
        self.sight.environs.hollow == Some(kind)
    }
}

/// The colour of the dark.
fn murk(palette: &Palette) -> Colour {
    palette.shade.toward(Colour::hex(0x0b1124), 0.72)
}

/// A wash that darkens the last one, where `Pen::wash` would merge with it.
fn coat(pen: &mut Pen, outline: &[Point], colour: Colour, cover: f64) {
    if pen.in_colour {
        pen.put(Figure::Fill {
            path: path(outline, true),
            colour: colour.thinned(cover),
        });
    }
}
