//! Windows, fires and lanterns, and the pools of light round them.

use super::tint::Tint;
use crate::cliff::{Cliff, Holder, Patrol, Point, pt};
use crate::scene::{Colour, Figure};
use crate::topo::frame::Frame;
use crate::topo::palette::{FLAME, LAMP};
use crate::topo::pen::Pen;
use crate::topo::sight::{Sight, is_known};
use crate::topo::stroke::{oval, ripple};

/// How far each lights the rock, in a person's metres.
const WINDOW_M: f64 = 3.0;
const LANTERN_M: f64 = 8.5;
const FIRE_M: f64 = 12.0;
/// A pool is painted in steps: each one's share of the whole reach, and of the full light.
const STEPS: [(f64, f64); 4] = [(1.0, 0.14), (0.76, 0.34), (0.54, 0.62), (0.33, 0.95)];

/// Something that gives light, in pixels.
#[derive(Debug, Clone)]
pub struct Lamp {
    pub outline: Vec<Point>,
    pub colour: Colour,
    /// None for a window.
    pub reach: Option<f64>,
}

impl Lamp {
    pub(super) fn at(&self) -> Point {
        let sum = self.outline.iter().fold(pt(0.0, 0.0), |sum, at| sum + *at);
        sum * (1.0 / self.outline.len().max(1) as f64)
    }

    pub(super) fn reach(&self, frame: &Frame) -> f64 {
        let at = self.at();
        let size = self.outline.iter().map(|corner| corner.distance(at));
        let window = || size.fold(0.0, f64::max) + WINDOW_M * frame.metre();
        self.reach.unwrap_or_else(window)
    }

    /// The edge of this share of its light, as a brush would leave it.
    fn pool(&self, frame: &Frame, share: f64) -> Vec<Point> {
        const CORNERS: u8 = 40;
        let at = self.at();
        let reach = share * self.reach(frame);
        let corner = |n: u8| {
            let way = Point::heading(360.0 * f64::from(n) / f64::from(CORNERS));
            let waver = ripple(at.x + 2.2 * way.x + 9.0 * share, at.y + 2.2 * way.y);
            at + way * (reach * (1.0 + 0.1 * waver))
        };
        (0..CORNERS).map(corner).collect()
    }
}

pub fn keeps_fire(holder: Holder) -> bool {
    matches!(
        holder,
        Holder::Soldiers | Holder::Bandits | Holder::Cult | Holder::Folk
    )
}

/// Where each patrol is this long into a climb, or else at its first stop outside the lair. A lamp must not betray a place that
/// only hidden ways lead to.
pub fn patrols(cliff: &Cliff, minutes: Option<u32>) -> Vec<Point> {
    let lair = cliff.plot.as_ref().and_then(|plot| plot.lair.as_ref());
    let place = |patrol: &Patrol| {
        let step = match minutes {
            Some(minutes) => patrol.step_after(minutes)?,
            None => patrol.beat.iter().position(|id| Some(id) != lair)?,
        };
        let stance = cliff.stance(&patrol.beat[step])?;
        is_known(cliff, &stance.id).then(|| stance.at())
    };
    let plot = cliff.plot.iter().filter(|plot| keeps_fire(plot.holder));
    plot.flat_map(|plot| &plot.patrols)
        .filter_map(place)
        .collect()
}

pub fn kindle(pen: &mut Pen, frame: &Frame, sight: &Sight) {
    let m = frame.metre();
    for perch in &sight.perches {
        let floor = perch.floor(frame);
        if sight.lair == Some(perch.at) && keeps_fire(sight.holder) {
            fire(pen, floor + pt(1.5 * m, 0.0), m);
        }
        if sight.lighting.patrols.contains(&perch.at) {
            sentry(pen, floor - pt(2.0 * m, 0.0), m);
        }
    }
}

fn drawn(corners: &[[f64; 2]], foot: Point, m: f64) -> Vec<Point> {
    corners.iter().map(|[x, y]| foot + pt(*x, -y) * m).collect()
}

fn fire(pen: &mut Pen, foot: Point, m: f64) {
    #[rustfmt::skip]
    const TONGUES: [[f64; 2]; 11] = [
        [-0.45, 0.0], [-0.65, 0.4], [-0.5, 1.05], [-0.28, 0.7], [-0.15, 1.2], [0.12, 1.7], [0.2, 1.1], [0.3, 0.8],
        [0.55, 1.15], [0.66, 0.4], [0.45, 0.0],
    ];
    for (size, colour, reach) in [(m, FLAME, FIRE_M * m), (0.55 * m, LAMP, 0.0)] {
        pen.lamps.push(Lamp {
            outline: drawn(&TONGUES, foot, size),
            colour,
            reach: Some(reach),
        });
    }
}

/// A cloaked figure with a spear, who holds a lantern out over the drop.
fn sentry(pen: &mut Pen, foot: Point, m: f64) {
    #[rustfmt::skip]
    const CLOAK: [[f64; 2]; 12] = [
        [-0.3, 0.0], [-0.22, 0.55], [-0.42, 0.6], [-0.28, 1.5], [-1.0, 1.75], [-1.0, 1.9], [-0.15, 1.85], [0.25, 1.8],
        [0.55, 0.55], [0.3, 0.55], [0.36, 0.0], [0.05, 0.5],
    ];
    const LANTERN: [[f64; 2]; 5] = [
        [-1.25, 0.9],
        [-1.3, 1.45],
        [-1.02, 1.72],
        [-0.74, 1.45],
        [-0.8, 0.9],
    ];
    pen.solid(&drawn(&CLOAK, foot, m));
    pen.solid(&oval(foot - pt(0.0, 2.05 * m), [0.23 * m, 0.27 * m]));
    pen.line(&drawn(&[[0.6, 0.0], [0.68, 3.1]], foot, m), 0.14 * m);
    pen.lamps.push(Lamp {
        outline: drawn(&LANTERN, foot, m),
        colour: LAMP,
        reach: Some(LANTERN_M * m),
    });
}

/// The land round each lamp, painted again by its light.
pub fn pools(land: &Pen, lamps: &[Lamp], frame: &Frame, dark: Tint) -> Vec<Figure> {
    let step = |(share, strength): (f64, f64)| {
        let pools = Vec::from_iter(lamps.iter().map(|lamp| lamp.pool(frame, share)));
        dark.toward(Tint::LAMPLIGHT, strength)
            .within(&pools, &land.figures)
    };
    let steps = STEPS.into_iter().filter(|_| !lamps.is_empty());
    steps.map(step).collect()
}

/// The lamps themselves, and the air that glows round them.
pub fn flames(pen: &mut Pen, lamps: &[Lamp], frame: &Frame) {
    for share in [0.5, 0.28, 0.14] {
        for lamp in lamps {
            pen.wash(&lamp.pool(frame, share), FLAME.toward(LAMP, 0.5), 0.08);
        }
    }
    for lamp in lamps {
        pen.fill(&lamp.outline, lamp.colour.toward(Colour::WHITE, 0.2));
        if !pen.in_colour {
            pen.outline(&lamp.outline, 1.3);
            rays(pen, lamp, frame);
        }
    }
}

/// Ink has no other way to make a thing shine.
fn rays(pen: &mut Pen, lamp: &Lamp, frame: &Frame) {
    const RAYS: u8 = 14;
    let Some(reach) = lamp.reach.filter(|reach| *reach > 0.0) else {
        return;
    };
    for n in 0..RAYS {
        let way = Point::heading(360.0 * f64::from(n) / f64::from(RAYS));
        let ends = [0.16, if n % 2 == 0 { 0.42 } else { 0.3 }];
        pen.line(
            &ends.map(|share| lamp.at() + way * (share * reach)),
            2.0 * frame.weight(),
        );
    }
}
