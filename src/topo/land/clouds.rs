//! Clouds, smoke and birds.

use crate::cliff::{Point, pt};
use crate::scene::Colour;
use crate::topo::palette::{Palette, SNOW};
use crate::topo::pen::Pen;
use crate::topo::stroke::{arc, beside, between, divide, ripple, swell};

/// A heap of billows on `base`, `half` wide each way and `tall` at its highest.
pub fn heap(pen: &mut Pen, palette: &Palette, base: Point, [half, tall]: [f64; 2]) {
    let peak = pen.dice.about(0.45);
    let radius = (0.2 * half).min(0.55 * tall).min(3.0 * half.sqrt());
    let rows = (tall / (0.8 * radius)).ceil();
    let nib = (0.7 + radius / 70.0).min(2.0);
    for row in (0..rows as usize).rev() {
        let up = row as f64 / rows;
        let reach = half * (1.0 - up) * pen.dice.between(0.75, 1.0);
        let count = (reach / (0.62 * radius)).ceil().max(1.0);
        let mut places: Vec<_> = (0..count as usize)
            .map(|n| 2.0 * (n as f64 + pen.dice.between(0.25, 0.75)) / count - 1.0)
            .collect();
        pen.dice.shuffle(&mut places);
        for out in places {
            let size = radius * pen.dice.between(0.65, 1.5) * (1.1 - 0.55 * out.abs());
            let lift = if row == 0 {
                0.0
            } else {
                up * tall - radius * pen.dice.between(0.0, 0.6)
            };
            let centre = base + pt(peak * half * up + out * reach, -lift);
            let billow = arc(centre, [1.25 * size, size], 0.0, 180.0);
            let under = arc(centre, [1.25 * size, size.min(lift)], 180.0, 360.0);
            let shade = 0.55 * (1.0 - up) * pen.dice.unit() + 0.3 * out.max(0.0);
            pen.fill(
                &[&billow[..], &under].concat(),
                palette.cloud.toward(palette.cloud_shade, shade),
            );
            if up > 0.0 && out.abs() < 0.6 && pen.dice.chance(0.5) {
                continue;
            }
            pen.faint(&billow[billow.len() / 8..billow.len() * 5 / 6], nib);
        }
    }
    let slip = pen.dice.about(0.3) * half;
    streak(
        pen,
        palette.cloud.toward(palette.cloud_shade, 0.7),
        base + pt(slip, 0.0),
        [1.3 * half, 0.2 * radius],
    );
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
            let billow = 0.65 + 0.6 * ripple(7.0 * up, seed + way).abs();
            way * height * (0.012 + 0.12 * up) * billow * (6.0 * (1.0 - up)).min(1.0).sqrt()
        })
    };
    let (left, right) = (edge(-1.0), edge(1.0));
    pen.fill(&between(&left, &right), SNOW.thinned(0.86));
    pen.wash(&between(&edge(0.2), &right), Colour::hex(0x77737c), 0.3);
    pen.faint(&left[..left.len() - 3], 1.6);
    pen.faint(&right[..right.len() - 6], 1.9);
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
