//! The light that fails with depth, as coats of wash. In ink it is ruled.

use std::ops::Range;

use super::{Depths, coat, murk};
use crate::cliff::{Climate, HollowKind, Point, pt};
use crate::scene::Colour;
use crate::topo::country::Hour;
use crate::topo::frame::Frame;
use crate::topo::palette::LAVA;
use crate::topo::pen::Pen;
use crate::topo::stroke::{between, lump, ripple, to_level};
use crate::topo::works::landmark_site;

pub const COATS: u8 = 14;
/// The goal has only the rest over it, so that it can be made out.
pub const UNDER_THE_GOAL: u8 = 10;
/// What each coat covers, in a hollow that is deep enough to be dark.
const COAT: f64 = 0.056;
/// How much of the paper the ruling covers at the bottom.
const RULED: f64 = 0.24;
const DARK_DEPTH_M: f64 = 90.0;
const SUNLIGHT: Colour = Colour::hex(0xfff4cf);

impl Depths<'_> {
    pub(super) fn gloom(&self, pen: &mut Pen, layers: Range<u8>) {
        let frame = self.frame;
        let [left, right] = self.lips();
        let middle = (left.x + right.x) / 2.0;
        let half = 0.5 * f64::from(self.sight.environs.width_m) * frame.scale;
        let deep = frame.foot.y - left.y.max(right.y);
        let is_open = self.is(HollowKind::Crater) || !self.hollow.is_shaft;
        let openness = if is_open { 0.72 } else { 1.0 };
        let cover = COAT * openness * (0.4 + 0.6 * self.depth_m() / DARK_DEPTH_M).min(1.0);
        let level = |x: f64, share: f64| {
            let down = 0.2 + 0.72 * share;
            let out = ((x - middle) / half).clamp(-1.3, 1.3);
            // The sun is to the left, so it reaches further down on the right. A shaft is darkest under its lips, and
            // a chasm where its walls are closest.
            let bow = if self.hollow.is_shaft {
                0.05 - 0.16 * out * out
            } else {
                0.16 * out.abs() - 0.05
            };
            let waver = 0.012 * ripple(x / (6.0 * frame.grain), 120.0 * share);
            frame.foot.y - deep * (1.0 - down - bow - 0.07 * out - waver).min(0.94)
        };
        if !pen.in_colour && layers.start == 0 && self.sight.outlook.is_none() {
            return rule_darkness(pen, frame, RULED * cover / COAT, level);
        }
        let landmark = landmark_site(self.sight);
        for layer in layers {
            let share = f64::from(layer) / f64::from(COATS);
            let edge = frame.across(1.5 * frame.grain, |x| level(x, share));
            let mut outline = to_level(&edge, frame.picture.y1);
            // A little light always finds the landmark. The hole is cut by going round it the other way.
            if let Some(site) = landmark.filter(|_| layer % 3 != 0) {
                let radius = (0.85 - 0.5 * share) * site.size_m * frame.scale;
                let hole = lump(frame.px(site.at), [radius; 2], 36, 0.03, &mut pen.dice);
                let within =
                    |at: &Point| pt(at.x, at.y.max(level(at.x, share)).min(frame.picture.y1));
                outline.push(outline[0]);
                outline.extend(hole.iter().chain(hole.first()).map(within));
            }
            coat(pen, &outline, murk(self.palette), cover);
        }
    }

    /// A shaft's wall curves round toward us on both hands, and into its own shadow.
    pub(super) fn darken_sides(&self, pen: &mut Pen) {
        let frame = self.frame;
        for (side, line) in self.hollow.sides.iter().enumerate() {
            let floor = line[0] - pt(0.0, self.apron() / frame.scale);
            let line = [&[floor], &line[..]].concat();
            let lip = line[line.len() - 1];
            let inset = |share: f64| -> Vec<_> {
                let inset = |at: &Point| {
                    let ends = self.hollow.sides_at(at.y);
                    let share = share * ((lip.y - at.y) / (0.15 * lip.y)).min(1.0).sqrt();
                    frame.px(*at + pt((ends[1 - side] - ends[side]) * share, 0.0))
                };
                line.iter().map(inset).collect()
            };
            for share in [0.035, 0.08, 0.14, 0.22] {
                let band = between(&inset(-0.05), &inset(share * [1.0, 0.6][side]));
                coat(pen, &band, murk(self.palette), 0.085);
            }
        }
    }

    /// Where lava runs, the bottom has a light of its own.
    pub(super) fn glow(&self, pen: &mut Pen) {
        if self.stream() != LAVA {
            return;
        }
        let [left, right] = self.floor_ends();
        let heart = left.toward(right, 0.5) + pt(0.0, 0.3 * self.apron());
        let reach = 0.42 * self.depth_m() * self.frame.scale;
        for share in [1.0, 0.8, 0.62, 0.46, 0.32, 0.2] {
            let halo = lump(heart, [share * reach; 2], 48, 0.025, &mut pen.dice);
            coat(pen, &halo, LAVA, 0.085);
        }
    }

    /// Slanting light, from a shaft's mouth to its right-hand side.
    pub(super) fn sunbeams(&self, pen: &mut Pen) {
        let is_sunny = self.country.hour != Hour::Gloom
            && self.country.climate() != Climate::Underground
            && !self.sight.lighting.is_dark();
        if !is_sunny {
            return;
        }
        let [left, right] = self.lips();
        let deep = self.frame.foot.y - left.y;
        let slant = pt(pen.dice.between(0.2, 0.4), 1.0);
        for n in 0..4 {
            let from = 0.04 + 0.22 * f64::from(n) + pen.dice.about(0.04);
            let head = [from, from + pen.dice.between(0.06, 0.17)].map(|it| left.toward(right, it));
            for long in [0.55, 0.8] {
                let tip = head[0].toward(head[1], 0.5) + slant * (long * deep);
                let [a, b] = head.map(|at| at + slant * (0.55 * long * deep));
                coat(
                    pen,
                    &[head[0].toward(head[1], 0.5), b, tip, a],
                    SUNLIGHT,
                    0.07,
                );
            }
        }
    }
}

/// Upright strokes that swell as they go down, until they `cover` this share of the paper. `level` gives the height
/// on the sheet, for each x, of the first of the dark at 0 and the full dark at 1.
pub fn rule_darkness(pen: &mut Pen, frame: &Frame, cover: f64, level: impl Fn(f64, f64) -> f64) {
    let gap = 6.0 * frame.weight();
    for head in frame.across(gap, |x| level(x, 0.0)) {
        let start = level(head.x, pen.dice.between(0.0, 0.45));
        let full = level(head.x, 1.0);
        let line = [start, full, frame.picture.y1.max(full + gap)];
        let widths = [0.0, cover * gap, cover * gap];
        pen.ribbon(&line.map(|y| pt(head.x, y)), pen.ink, |n| widths[n]);
    }
}
