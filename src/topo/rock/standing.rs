//! Works that stand clear of the rock: props, trees, the holder's traces, a goal at the foot. Each gets a small, fine
//! depth map of its own, so that it is lit, hatched and snowed on by the rock's code, in front of the ledge it is on.

use super::built::Built;
use super::cover::Cover;
use super::relief::Relief;
use super::{manner, shading};
use crate::cliff::Rock;
use crate::topo::country::Country;
use crate::topo::frame::Frame;
use crate::topo::land::clouds;
use crate::topo::palette::Palette;
use crate::topo::pen::Pen;
use crate::topo::works::Works;

pub struct Standing<'a> {
    pub frame: &'a Frame,
    pub palette: &'a Palette,
    /// Whose snow lies on them.
    pub country: Option<&'a Country>,
}

impl Standing<'_> {
    pub fn draw(&self, pen: &mut Pen, works: &Works) {
        let Some(bounds) = works.bounds().filter(|it| it.overlaps(self.frame.picture)) else {
            return;
        };
        let rock = Rock::default();
        let mut relief = Relief::blank(self.frame, &rock, &manner::GRANITE, bounds);
        relief.build(works, pen.in_colour);

        let built = Built {
            works,
            relief: &relief,
            palette: self.palette,
        };
        // With no colour to set it off, it needs a margin of bare paper.
        if !pen.in_colour {
            for solid in &works.solids {
                pen.rule(&solid.outline, pen.paper, 0.35 * self.frame.metre(), None);
            }
        }
        built.pigments(pen, true);
        built.pigments(pen, false);
        if !works.solids.is_empty() {
            let tones = relief.light(&[]);
            shading::shade(pen, &relief, self.palette, &tones);
            shading::hatch(pen, &relief, &tones);
        }
        let sills = built.ink(pen);
        if let Some(country) = self.country {
            let cover = Cover {
                relief: &relief,
                palette: self.palette,
                country,
            };
            cover.draw(pen, &sills);
        }
        for chimney in &works.chimneys {
            clouds::smoke(pen, *chimney, 9.0 * self.frame.metre());
        }
    }
}
