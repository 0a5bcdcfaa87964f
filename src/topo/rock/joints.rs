//! The ink lines of the rock: joints, partings between beds, and skylines.

use super::relief::{BEHIND, Relief, SKY, Surface};
use crate::cliff::{Point, pt};
use crate::topo::pen::Pen;
use crate::topo::stroke::{normal, ripple};

/// An edge that faces up, where snow lies and plants take root.
pub struct Sill {
    /// From left to right.
    pub line: Vec<Point>,
    pub seat: Seat,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Seat {
    Face,
    Skyline,
    /// On a landmark or a ruin, which must not be buried.
    Work,
    /// On a building that is kept in repair.
    Roof,
}

impl Sill {
    /// The runs of a line where `faces_up` holds.
    pub fn along(line: &[Point], seat: Seat, faces_up: impl Fn(usize) -> bool) -> Vec<Sill> {
        let numbers: Vec<usize> = (0..line.len()).collect();
        let runs = numbers
            .split(|n| !faces_up(*n))
            .filter(|run| run.len() >= 2);
        let sill = |run: &[usize]| {
            let mut line = line[run[0]..=run[run.len() - 1]].to_vec();
            if line[0].x > line[line.len() - 1].x {
                line.reverse();
            }
            Sill { line, seat }
        };
        runs.map(sill).collect()
    }
}

/// Each block inks the edges where it stands out, as heavily as it stands out. Gives those that face up.
pub fn joints(pen: &mut Pen, relief: &Relief) -> Vec<Sill> {
    let grid = relief.grid;
    let grain = relief.frame.grain;
    let weight = relief.frame.weight() * relief.manner.joints;
    let mut ledges = Vec::new();
    for facet in &relief.facets {
        for edge in &facet.edges {
            let out = (edge[edge.len() - 1] - edge[0]).unit().left();
            let step = |at: &Point| {
                let [inner, outer] =
                    [-1.6, 1.6].map(|side| grid.index(*at + out * (side * grid.cell)));
                let shows = [inner, outer]
                    .iter()
                    .all(|cell| relief.mass[*cell] == facet.mass && relief.is_jointed(*cell));
                shows.then(|| f64::from(relief.depth[inner] - relief.depth[outer]))
            };
            let steps: Vec<_> = edge.iter().map(step).collect();
            // An edge that turns from the light is the heavier.
            let heft = 1.0 + 0.45 * out.dot(pt(0.6, 0.8));
            let width = |n: usize| {
                let waver = ripple(edge[n].x / (3.0 * grain), edge[n].y / (3.0 * grain));
                match steps[n] {
                    Some(step) if step > 0.1 && waver + step > -0.4 => {
                        (0.75 + 2.1 * step.min(1.3)) * heft * (1.0 + 0.45 * waver) * weight
                    }
                    Some(step)
                        if step > -0.1
                            && out.x > 0.0
                            && waver > 0.5 - 0.6 * relief.manner.joints =>
                    {
                        (0.85 + 0.5 * waver) * weight
                    }
                    _ => 0.0,
                }
            };
            pen.ribbon(edge, pen.ink, width);
            if out.y < -0.8 {
                ledges.extend(Sill::along(edge, Seat::Face, |n| {
                    steps[n].is_some_and(|step| step > 0.25)
                }));
            }
        }
    }
    ledges
}

/// The partings between beds. Gives each unbroken stretch, with the hardness of the bed below it.
pub fn partings(pen: &mut Pen, relief: &Relief) -> Vec<(Vec<Point>, f64)> {
    let frame = relief.frame;
    let grid = relief.grid;
    let bedding = &relief.rock.bedding;
    let stations = (0..grid.columns)
        .step_by((0.7 * frame.grain / grid.cell).ceil() as usize)
        .map(|column| grid.place(column, 0).x);
    let stations: Vec<_> = stations
        .map(|x| (x, bedding.rise((x - frame.foot.x) / frame.scale)))
        .collect();
    let mut stretches = Vec::new();
    for (bed, over) in bedding.beds.iter().zip(bedding.beds.iter().skip(1)) {
        let find = |(x, rise): &(f64, f64)| {
            let mut at = pt(*x, frame.foot.y - (bed.top_m + rise) * frame.scale);
            for _ in 0..3 {
                let cell = grid.index(at);
                if relief.mass[cell] == SKY {
                    return None;
                }
                at.y = grid.place(0, cell / grid.columns).y
                    + (f64::from(relief.level[cell]) - bed.top_m) * frame.scale;
            }
            let cell = grid.index(at);
            (relief.is_jointed(cell)
                && (f64::from(relief.level[cell]) - bed.top_m).abs() * frame.scale
                    < 2.0 * grid.cell)
                .then_some((at, relief.mass[cell]))
        };
        let found: Vec<_> = stations.iter().map(find).collect();
        let joined = |a: &Option<(Point, u8)>, b: &Option<(Point, u8)>| {
            a.zip(*b)
                .is_some_and(|(a, b)| a.1 == b.1 && (a.0.y - b.0.y).abs() < frame.grain)
        };
        for run in found.chunk_by(joined).filter(|run| run.len() > 2) {
            let line: Vec<_> = run.iter().flatten().map(|(at, _)| *at).collect();
            let overhang = (over.hardness - bed.hardness).max(0.0) * relief.manner.bed_relief;
            let width = |n: usize| {
                let waver = ripple(line[n].x / (4.0 * frame.grain), bed.top_m * 3.0);
                let inked = waver + 2.0 * relief.manner.bed_lines + overhang > 1.25
                    && relief.manner.bed_lines > 0.0;
                if inked {
                    (0.85 + 0.5 * waver + 2.6 * overhang * (1.0 + 0.6 * waver)) * frame.weight()
                } else {
                    0.0
                }
            };
            pen.ribbon(&line, pen.ink, width);
            stretches.push((line, bed.hardness));
        }
    }
    stretches
}

/// Outlines every mass: heavily against the sky, and fading toward the foot where it joins the rock behind.
pub fn skylines(pen: &mut Pen, relief: &Relief) -> Vec<Sill> {
    let frame = relief.frame;
    let grid = relief.grid;
    let mut treads = Vec::new();
    for (line, mass) in relief.skylines.iter().zip(0..BEHIND) {
        let side = |n: usize, side: f64| grid.index(line[n] + normal(line, n) * (side * grid.cell));
        let shows = |n: usize| {
            [1.5, -1.5]
                .iter()
                .map(|by| relief.mass[side(n, *by)])
                .all(|other| matches!(other, SKY | BEHIND) || other <= mass)
                && relief.surface[side(n, 1.5)] <= Surface::Carved
        };
        let against_sky = |n: usize| relief.mass[side(n, -2.0)] == SKY;
        let top = line.iter().map(|at| at.y).fold(f64::MAX, f64::min);
        let width = |n: usize| {
            let waver = ripple(
                line[n].x / (2.5 * frame.grain),
                line[n].y / (2.5 * frame.grain),
            );
            let out = normal(line, n) * -1.0;
            let high = ((frame.foot.y - line[n].y) / (frame.foot.y - top).max(1.0)).clamp(0.0, 1.0);
            let width = match matches!(relief.mass[side(n, -2.0)], SKY | BEHIND) {
                _ if !shows(n) => 0.0,
                true => 3.3 + 1.1 * waver + 0.6 * out.x,
                false if relief.surface[side(n, 1.5)] == Surface::Carved => 0.0,
                false => 1.3 + 1.6 * high + 1.1 * waver + 0.9 * out.x,
            };
            if width > 0.5 {
                width * frame.weight() * (0.5 + 0.5 * relief.manner.joints.min(1.0))
            } else {
                0.0
            }
        };
        pen.ribbon(line, pen.ink, width);
        for seat in [Seat::Face, Seat::Skyline] {
            treads.extend(Sill::along(line, seat, |n| {
                shows(n) && normal(line, n).y > 0.62 && against_sky(n) == (seat == Seat::Skyline)
            }));
        }
    }
    treads
}
