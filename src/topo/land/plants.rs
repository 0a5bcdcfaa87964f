//! What grows. Each stands on `foot`.

use crate::cliff::{Point, pt};
use crate::topo::country::{Country, Species};
use crate::topo::palette::{INK, Palette, SNOW, WOOD};
use crate::topo::pen::Pen;
use crate::topo::stroke::{arc, between, every, leafy, lens, lump, shifted};

/// How fine the pen is on a plant of this size.
fn nib(size: f64) -> f64 {
    (0.7 + size / 70.0).min(2.4)
}

pub fn tree(pen: &mut Pen, palette: &Palette, country: &Country, foot: Point, height: f64) {
    match country.species(&mut pen.dice) {
        Species::Fungus => fungus(pen, palette, foot, 0.8 * height),
        Species::Palm => palm(pen, palette, foot, height),
        Species::Conifer => conifer(pen, palette, foot, height, country.is_snowfield()),
        Species::Poplar => poplar(pen, palette, foot, 1.15 * height),
        Species::Broadleaf => broadleaf(pen, palette, foot, height, 0.0),
        Species::Windswept => broadleaf(pen, palette, foot, 0.8 * height, 0.35),
        Species::Snag => snag(pen, foot, pt(0.0, -0.36 * height), 3),
    }
}

fn poplar(pen: &mut Pen, palette: &Palette, foot: Point, height: f64) {
    pen.brush(
        &[foot + pt(0.0, 0.1 * height), foot - pt(0.0, 0.5 * height)],
        pen.ink,
        0.06 * height,
    );
    for (up, half) in [(0.8, 0.08), (0.58, 0.12), (0.35, 0.13)] {
        let at = foot + pt(pen.dice.about(0.02), -up) * height;
        crown(pen, palette, at, [half * height, 0.2 * height]);
    }
}

/// A dead tree: one `limb` from `foot`, which then forks so many times.
fn snag(pen: &mut Pen, foot: Point, limb: Point, forks: u8) {
    let thick = 0.05 * limb.size() * f64::from(forks + 1);
    pen.ribbon(&[foot, foot + limb], pen.ink, |n| {
        thick * [1.0, 0.65][n] + 0.4
    });
    for way in [-1.0, 1.0].into_iter().filter(|_| forks > 0) {
        let branch =
            (limb + limb.left() * (way * pen.dice.between(0.2, 0.8))) * pen.dice.between(0.5, 0.7);
        snag(pen, foot + limb, branch, forks - 1);
    }
}

fn conifer(pen: &mut Pen, palette: &Palette, foot: Point, height: f64, snowy: bool) {
    let tiers = (height / 13.0).clamp(3.0, 7.0).round();
    let lean = pen.dice.about(0.04);
    let leaf = palette
        .leaf
        .toward(palette.ground, pen.dice.between(0.0, 0.25));
    let top = foot + pt(lean * height, -height);
    pen.brush(&[foot + pt(0.0, 0.1 * height), top], pen.ink, 0.07 * height);
    let mut side = |way: f64| -> Vec<Point> {
        let bough = |tier: usize| {
            let down = tier as f64 / tiers;
            let axis = top.toward(foot, 0.88 * down);
            let reach = 0.25 * height * (0.15 + 0.85 * down) * pen.dice.between(0.8, 1.15);
            [
                axis + pt(way * reach, 0.02 * height),
                axis + pt(way * reach * 0.42, -0.015 * height),
            ]
        };
        [top]
            .into_iter()
            .chain((1..=tiers as usize).flat_map(bough))
            .collect()
    };
    let (left, right) = (side(-1.0), side(1.0));
    pen.fill(&between(&left, &right), if snowy { SNOW } else { leaf });
    let dark = [
        &right[..],
        &[
            top.toward(foot, 0.86),
            top.toward(foot, 0.5) + pt(-0.03 * height, 0.0),
        ],
    ]
    .concat();
    pen.fill(&dark, leaf.toward(INK, 0.35));
    if !pen.in_colour {
        pen.solid(&dark);
    }
    pen.outline(&between(&left, &right), nib(height));
}

/// A mass of leaves, lit and hatched as the rock is.
fn crown(pen: &mut Pen, palette: &Palette, centre: Point, [across, up]: [f64; 2]) {
    const HATCH_PX: f64 = 4.6;
    let leaf = palette
        .leaf
        .toward(palette.ground, pen.dice.between(0.15, 0.55));
    let outline = leafy(centre, [across, up], &mut pen.dice);
    pen.fill(&outline, leaf.toward(palette.stone, 0.12));
    let lee = [&outline[outline.len() * 11 / 20..], &outline[..3]].concat();
    let inward = |at: &Point| at.toward(centre - pt(0.3 * across, 0.4 * up), 0.5);
    pen.wash(
        &between(&lee, &Vec::from_iter(lee.iter().map(inward))),
        palette.shade,
        0.36,
    );
    pen.outline(&outline, 0.8 * nib(3.0 * across));
    if across > 2.0 * HATCH_PX {
        for at in every(&lee, 1.5 * HATCH_PX, &mut pen.dice) {
            pen.faint(&[at, at + pt(0.12 * across, -0.5 * up)], 1.3);
        }
    }
}

/// `swept` is how far the wind has bent it.
fn broadleaf(pen: &mut Pen, palette: &Palette, foot: Point, height: f64, swept: f64) {
    let place = |x: f64, y: f64| foot + pt(x + swept * y * y, -y) * height;
    let trunk = [
        place(-0.05, 0.0),
        place(-0.02, 0.3),
        place(-0.16, 0.62),
        place(0.0, 0.44),
        place(0.14, 0.66),
        place(0.04, 0.3),
        place(0.06, 0.0),
    ];
    pen.shape(&trunk, WOOD, nib(height));
    let flat = 1.0 - 1.1 * swept;
    let boughs = [
        (0.02, 0.77, 0.22),
        (-0.19, 0.58, 0.17),
        (0.19, 0.56, 0.19),
        (-0.02, 0.56, 0.15),
        (-0.3, 0.45, 0.12),
    ];
    for (x, y, size) in boughs.into_iter().take(3 + pen.dice.below(3)) {
        let at = place(x + pen.dice.about(0.08), y + pen.dice.about(0.06));
        let size = size * height;
        crown(pen, palette, at, [1.1 * size, flat * size]);
    }
}

fn palm(pen: &mut Pen, palette: &Palette, foot: Point, height: f64) {
    let lean = pen.dice.about(0.25);
    let trunk: Vec<_> = (0..=5)
        .map(|n| f64::from(n) / 5.0)
        .map(|up| foot + pt(lean * up * up, -0.85 * up) * height)
        .collect();
    pen.shape(
        &between(
            &shifted(&trunk, pt(-0.022 * height, 0.0)),
            &shifted(&trunk, pt(0.022 * height, 0.0)),
        ),
        WOOD,
        nib(height),
    );
    for degrees in [95.0, 55.0, 130.0, 20.0, 165.0, -15.0, 200.0] {
        let way = Point::heading(degrees + pen.dice.about(10.0));
        let frond = |n: i32| f64::from(n) / 4.0;
        let frond: Vec<_> = (0..=4)
            .map(frond)
            .map(|out| trunk[5] + pt(way.x * out, 0.5 * out * out - way.y * out) * (0.38 * height))
            .collect();
        pen.shape(
            &lens(&frond, -0.04 * height, 0.04 * height),
            palette.leaf.toward(palette.ground, 0.3),
            0.8 * nib(height),
        );
    }
}

/// It throws a shadow on the rock behind it.
pub fn bush(pen: &mut Pen, palette: &Palette, foot: Point, size: f64) {
    let shadow = lump(
        foot + pt(0.4, 0.2) * size,
        [size, 0.7 * size],
        7,
        0.2,
        &mut pen.dice,
    );
    pen.wash(&shadow, palette.shade, 0.35);
    crown(
        pen,
        palette,
        foot - pt(0.0, 0.35 * size),
        [size, 0.65 * size],
    );
}

/// Moss.
pub fn cushion(pen: &mut Pen, palette: &Palette, at: Point, size: f64) {
    let moss = lump(at, [size, 0.7 * size], 8, 0.25, &mut pen.dice);
    pen.fill(&moss, palette.leaf.toward(palette.ground, 0.3));
    pen.line(&moss[4..], 1.4);
    tuft(pen, at, 0.6 * size);
}

pub fn tuft(pen: &mut Pen, foot: Point, size: f64) {
    for lean in [-0.55, -0.15, 0.25, 0.6] {
        let tip = pt(lean + pen.dice.about(0.12), -pen.dice.between(0.6, 1.1));
        pen.line(&[foot + pt(0.3 * lean * size, 0.0), foot + tip * size], 1.3);
    }
}

/// A stem with leaves along it, for a plant whose leaves are about half of `m` long.
pub fn creeper(pen: &mut Pen, palette: &Palette, stem: &[Point], m: f64) {
    if stem.len() < 3 {
        return;
    }
    pen.line(stem, 0.13 * m);
    for at in every(stem, 0.5 * m, &mut pen.dice) {
        let tip = at + pt(pen.dice.side() * pen.dice.between(0.4, 0.8), 0.5) * m;
        pen.brush(&[at, tip], pen.inked(palette.leaf), 0.45 * m);
    }
}

pub fn fungus(pen: &mut Pen, palette: &Palette, foot: Point, height: f64) {
    let top = foot + pt(pen.dice.about(0.15), -0.75) * height;
    let stalk = [
        foot + pt(-0.09 * height, 0.0),
        top + pt(-0.05 * height, 0.0),
        top + pt(0.05 * height, 0.0),
        foot + pt(0.09 * height, 0.0),
    ];
    pen.shape(&stalk, palette.leaf.toward(SNOW, 0.75), nib(height));
    let glow = palette.leaf.toward(SNOW, pen.dice.between(0.0, 0.4));
    pen.shape(
        &arc(top, [0.42 * height, 0.3 * height], -8.0, 188.0),
        glow,
        nib(height),
    );
}

pub fn cactus(pen: &mut Pen, palette: &Palette, foot: Point, height: f64) {
    let place = |x: f64, y: f64| foot + pt(x, -y) * height;
    let (left, right) = (pen.dice.between(0.3, 0.5), pen.dice.between(0.3, 0.55));
    let arm = |way: f64, y: f64| {
        vec![
            place(0.0, y),
            place(0.16 * way, y + 0.02),
            place(0.2 * way, y + 0.1),
            place(0.2 * way, y + 0.3),
        ]
    };
    let limbs = [
        arm(-1.0, left),
        arm(1.0, right),
        vec![foot, place(0.0, 0.94)],
    ];
    for (colour, width) in [
        (pen.ink, 0.12 * height + 2.0 * nib(height)),
        (pen.pigment(palette.leaf), 0.12 * height),
    ] {
        limbs
            .iter()
            .for_each(|limb| pen.rule(limb, colour, width, None));
    }
    pen.faint(&[place(0.02, 0.0), place(0.02, 0.92)], nib(height));
}
