//! The moon, the stars and the northern lights.

use super::Lamp;
use crate::cliff::{Climate, Point, pt};
use crate::scene::Colour;
use crate::topo::land::sky::Backdrop;
use crate::topo::palette::SNOW;
use crate::topo::pen::Pen;
use crate::topo::stroke::{arc, between, oval, ripple};
use crate::view::Light;

const MOON: Colour = Colour::hex(0xfff8dc);
const AURORA: Colour = Colour::hex(0x7de8b4);
/// How far the moon's lit side bulges past its middle: two crescents, half and full.
const PHASES: [f64; 4] = [-0.55, -0.35, 0.0, 1.0];

pub fn draw(pen: &mut Pen, backdrop: &Backdrop, light: Light) {
    let is_night = light == Light::Night;
    if is_night && backdrop.country.climate() == Climate::Arctic {
        aurora(pen, backdrop);
    }
    // At dusk only the brightest are out, and only overhead.
    let [plenty, lowest] = if is_night { [1.0, 0.7] } else { [0.1, 0.2] };
    stars(pen, backdrop, plenty, lowest);
    // A moon that is near the setting sun is a crescent.
    let phase = *pen.dice.pick(if is_night { &PHASES } else { &PHASES[..2] });
    moon(pen, backdrop, phase);
}

fn stars(pen: &mut Pen, backdrop: &Backdrop, plenty: f64, lowest: f64) {
    let size = backdrop.size();
    for _ in 0..(plenty * backdrop.frame.picture.width() / size / 3.5) as usize {
        let down = lowest * pen.dice.unit() * pen.dice.unit().sqrt();
        let at = backdrop.place(pen.dice.unit(), down);
        let bright = pen.dice.unit() * pen.dice.unit();
        if bright < 0.55 {
            let least = if pen.in_colour { 0.7 } else { 1.3 };
            let colour = MOON.thinned(0.45 + bright);
            pen.fill(&oval(at, [size * (least + 2.4 * bright); 2]), colour);
            continue;
        }
        let ray = 11.0 * bright * size;
        for way in [pt(ray, 0.0), pt(0.0, ray)] {
            pen.brush(&[at - way, at + way], pen.pigment(MOON), 0.36 * ray);
        }
    }
}

/// It is high on the left, since that is where the rock is lit from.
fn moon(pen: &mut Pen, backdrop: &Backdrop, phase: f64) {
    let radius = pen.dice.between(40.0, 54.0) * backdrop.size();
    let at = backdrop.place(pen.dice.between(0.07, 0.16), 0.0) + pt(0.0, 2.1 * radius);
    for halo in [3.4, 2.6, 1.9, 1.35] {
        pen.wash(
            &oval(at, [halo * radius; 2]),
            backdrop.palette.horizon.toward(SNOW, 0.3),
            0.09,
        );
    }
    let limb = arc(at, [radius; 2], 90.0, 270.0);
    let outline = [limb, arc(at, [phase * radius, radius], -90.0, 90.0)].concat();
    pen.fill(&outline, MOON);
    if phase > 0.0 {
        for (sea, size) in [
            (pt(-0.35, -0.3), 0.26),
            (pt(0.12, -0.42), 0.17),
            (pt(-0.15, 0.28), 0.2),
        ] {
            let sea = oval(at + sea * radius, [size * radius, 0.8 * size * radius]);
            pen.wash(&sea, backdrop.palette.horizon, 0.2);
        }
    }
    if !pen.in_colour {
        pen.outline(&outline, 1.6);
    }
    pen.lamps.push(Lamp {
        outline,
        colour: MOON,
        reach: Some(2.2 * radius),
    });
}

fn aurora(pen: &mut Pen, backdrop: &Backdrop) {
    let seed = pen.dice.between(0.0, 99.0);
    let hem = backdrop.frame.across(9.0 * backdrop.size(), |x| {
        let sag = 0.13 * ripple(x / (330.0 * backdrop.size()), seed);
        backdrop.place(0.0, 0.22 + sag).y
    });
    for tall in [0.2, 0.12, 0.06, 0.025] {
        let ray = |at: &Point| {
            *at - pt(
                0.0,
                tall * backdrop.height() * (1.0 + 0.5 * ripple(at.x / 14.0, tall)),
            )
        };
        pen.wash(
            &between(&hem, &Vec::from_iter(hem.iter().map(ray))),
            AURORA,
            0.14,
        );
    }
}
