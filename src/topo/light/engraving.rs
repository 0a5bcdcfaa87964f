//! Darkness in pure ink: level lines that swell where it is deep, and die away round a light.

use super::Lamp;
use crate::cliff::Point;
use crate::topo::frame::Frame;
use crate::topo::pen::Pen;
use crate::topo::stroke::ripple;
use crate::view::Light;

/// From one line to the next, in pixels on a sheet of the usual size.
const PITCH: f64 = 7.0;
/// A finer line would print as grey.
const FINEST: f64 = 0.5;

/// Rules the whole picture. `dark` gives the share of the paper that is covered at a place.
fn rule(pen: &mut Pen, frame: &Frame, dark: impl Fn(Point) -> f64) {
    if pen.in_colour {
        return;
    }
    let pitch = PITCH * frame.lettering.sqrt();
    for row in 0..=(frame.picture.height() / pitch) as usize {
        let level = frame.picture.y0 + row as f64 * pitch;
        let line = frame.across(2.5 * pitch, |x| {
            level + 0.5 * pitch * ripple(x / (34.0 * pitch), level / (9.0 * pitch))
        });
        let width = |n: usize| {
            let waver = 1.0 + 0.12 * ripple(n as f64 / 5.0, level);
            Some(pitch * dark(line[n]) * waver).filter(|width| *width > FINEST)
        };
        pen.ribbon(&line, pen.ink, |n| width(n).unwrap_or(0.0));
    }
}

/// From 0 at the top of the picture to 1 at the foot of the cliff.
fn down(frame: &Frame, at: Point) -> f64 {
    let picture = frame.picture;
    ((at.y - picture.y0) / (frame.foot.y.min(picture.y1) - picture.y0)).clamp(0.0, 1.0)
}

/// It is darkest overhead.
pub fn sky(pen: &mut Pen, frame: &Frame, light: Light) {
    let [overhead, horizon] = match light {
        Light::Night => [1.0, 0.35],
        _ => [0.55, -0.45],
    };
    rule(pen, frame, |at| {
        overhead + (horizon - overhead) * down(frame, at)
    });
}

/// At dusk the top still has the sun.
pub fn land(pen: &mut Pen, frame: &Frame, light: Light, lamps: &[&Lamp]) {
    let [top, foot] = match light {
        Light::Night => [0.12, 0.16],
        _ => [-0.04, 0.16],
    };
    let pools = Vec::from_iter(lamps.iter().map(|lamp| (lamp.at(), lamp.reach(frame))));
    rule(pen, frame, |at| {
        let lit = pools.iter().filter(|(_, reach)| *reach > 0.0);
        let out = lit
            .map(|(lamp, reach)| at.distance(*lamp) / reach)
            .fold(1.0, f64::min);
        (top + (foot - top) * down(frame, at)) * (2.5 * out - 1.5).max(0.0)
    });
}
