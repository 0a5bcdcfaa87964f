//! Clouds, smoke and birds.

use crate::cliff::{Point, pt};
use crate::scene::Colour;
use crate::topo::palette::{Palette, SNOW};
use crate::topo::pen::Pen;
use crate::topo::stroke::{beside, between, divide, ripple, swell};

/// A heap of billows on `base`, `half` wide each way and `tall` at its highest. It is three banks, one before another.
pub fn heap(pen: &mut Pen, palette: &Palette, base: Point, [half, tall]: [f64; 2]) {
    let radius = (0.3 * tall).min(2.2 * half.sqrt());
    let nib = (0.9 + radius / 70.0).min(2.0);
    for (high, wide, shade) in [(1.0, 0.8, 0.0), (0.62, 0.9, 0.2), (0.3, 1.15, 0.42)] {
        let seed = pen.dice.between(0.0, 99.0);
        let middle = base + pt(pen.dice.about(0.3) * half, 0.0);
        let steps = (14.0 * half / radius).clamp(24.0, 160.0) as usize;
        let puffs = |x: f64, long: f64| {
            let turns = x / long + 0.7 * ripple(0.8 * x / long, seed);
            swell(turns.rem_euclid(1.0))
        };
        let billow = |n: usize| {
            let out = 2.0 * n as f64 / steps as f64 - 1.0;
            let x = out * wide * half;
            let mound =
                (1.0 - out * out) * (1.0 - out * out) * (0.72 + 0.25 * ripple(3.0 * out, seed));
            let bumps = 0.75 * puffs(x, 2.8 * radius) + 0.22 * puffs(x, 0.95 * radius);
            middle
                + pt(
                    x,
                    -high * tall * mound - radius * bumps * (5.0 * high * mound).min(1.0),
                )
        };
        let top = Vec::from_iter((0..=steps).map(billow));
        pen.fill(&top, palette.cloud.toward(palette.cloud_shade, shade));
        let inked = &top[steps / 12..steps * if shade == 0.0 { 11 } else { 7 } / 12];
        inked.chunks(23).for_each(|run| pen.faint(run, nib));
    }
    pen.faint(&[base - pt(0.7 * half, 0.0), base + pt(half, 0.0)], nib);
}

/// A long, level wisp.
pub fn streak(pen: &mut Pen, colour: Colour, middle: Point, [half, thick]: [f64; 2]) {
    let line = divide(
        &[middle - pt(half, 0.0), middle + pt(half, 0.0)],
        half / 10.0,
    );
    let seed = pen.dice.between(0.0, 99.0);
    let edge = |by: f64| {
        beside(&line, |share| {
            by * thick * swell(share) * swell(share) * (1.0 + 0.7 * ripple(6.0 * share, seed + by))
        })
    };
    let (upper, lower) = (edge(-1.3), edge(0.6));
    pen.fill(&between(&upper, &lower), colour);
    pen.faint(&lower[2..], 1.2);
    if !pen.in_colour {
        pen.faint(&upper[..upper.len() - 3], 1.2);
    }
}

/// A plume that rises from a vent, and bends away on the wind.
pub fn smoke(pen: &mut Pen, vent: Point, height: f64) {
    const STEPS: u8 = 26;
    let seed = pen.dice.between(0.0, 99.0);
    let rise = |n: u8| {
        let up = f64::from(n) / f64::from(STEPS);
        vent + pt(
            0.42 * up * up + 0.16 * up * ripple(4.0 * up, seed),
            -up * (1.2 - 0.2 * up),
        ) * height
    };
    let line: Vec<_> = (0..=STEPS).map(rise).collect();
    let edge = |way: f64| {
        beside(&line, |up| {
            let billow = 0.5 + 0.9 * ripple(9.0 * up, seed + way).abs();
            way * height * (0.014 + 0.17 * up) * billow * (6.0 * (1.0 - up)).min(1.0).sqrt()
        })
    };
    let (left, right) = (edge(-1.0), edge(1.0));
    pen.fill(
        &between(&left, &right),
        pen.paper.toward(SNOW, 0.5).thinned(0.62),
    );
    pen.wash(&between(&edge(0.2), &right), Colour::hex(0x77737c), 0.3);
    pen.faint(&left[..left.len() - 9], 1.3);
    pen.faint(&right[..right.len() - 13], 1.5);
}

pub fn bird(pen: &mut Pen, at: Point, span: f64) {
    let bank = pen.dice.about(0.35);
    let lift = pen.dice.between(-0.15, 0.6);
    for way in [-1.0, 1.0] {
        let wing = [pt(0.0, 0.0), pt(0.45 * way, -0.42), pt(way, -lift)];
        let wing = wing.map(|out| at + pt(out.x, out.y + bank * out.x) * span);
        pen.ribbon(&wing, pen.ink, |n| span * [0.24, 0.2, 0.02][n]);
    }
}
