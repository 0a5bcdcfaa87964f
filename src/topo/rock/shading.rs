//! Washes and hatching.

use super::field::byte;
use super::relief::{Facet, Relief, SKY, Surface};
use crate::cliff::{Point, pt};
use crate::scene::{Colour, Figure};
use crate::topo::palette::{INK, Palette};
use crate::topo::pen::Pen;
use crate::topo::stroke::ripple;

/// In a small picture, strokes are fewer and bolder by this power of its coarseness.
const COARSE_HATCHING: f64 = 0.7;

/// The rock's stains, and then its shade.
pub fn washes(pen: &mut Pen, relief: &Relief, palette: &Palette, tones: &[u8], hardness: &[f32]) {
    if !pen.in_colour {
        return;
    }
    let (stains, streaks) = stains(relief, hardness);
    let mut wash =
        |field: &[u8], colour, coats: &[(u8, f64)]| coat(pen, relief, field, colour, coats);
    wash(&stains, palette.stain, &[(110, 0.26), (170, 0.3)]);
    wash(
        &streaks,
        palette.streak,
        &[
            (
                140,
                0.1 + 0.3 * relief.manner.streaks * relief.manner.streaks,
            ),
            (195, 0.3 * relief.manner.streaks),
        ],
    );
    shade(pen, relief, palette, tones);
}

pub fn shade(pen: &mut Pen, relief: &Relief, palette: &Palette, tones: &[u8]) {
    const COATS: [(u8, f64); 4] = [(58, 0.13), (104, 0.19), (152, 0.22), (205, 0.28)];
    if pen.in_colour {
        coat(pen, relief, tones, palette.shade, &COATS);
    }
}

/// Each coat lies where the field reaches its level, and covers its share.
fn coat(pen: &mut Pen, relief: &Relief, field: &[u8], colour: Colour, coats: &[(u8, f64)]) {
    for (level, cover) in coats {
        let path = relief.grid.contour(field, *level);
        if !path.is_empty() {
            pen.put(Figure::Fill {
                path,
                colour: colour.thinned(*cover),
            });
        }
    }
}

/// Patches and soft beds; and streaks, which start under a step and fade as they run down.
fn stains(relief: &Relief, hardness: &[f32]) -> (Vec<u8>, Vec<u8>) {
    let grid = relief.grid;
    let manner = relief.manner;
    let grains = grid.cell / relief.frame.grain;
    let seed = f64::from(relief.rock.ink % 977);
    // Patches change slowly, so one sample serves a few cells.
    const COARSE: usize = 3;
    /// A bed of this hardness takes no stain.
    const UNSTAINED: f32 = 0.84;
    let mut stains = vec![0; grid.cells()];
    let mut streaks = vec![0; grid.cells()];
    let comb = |column: usize| column as f64 * grains + seed;
    let comb: Vec<_> = (0..grid.columns + 512)
        .map(|column| {
            (0.6 * ripple(comb(column) / 1.7, 3.0) + 0.5 * ripple(comb(column) / 0.55, 9.0)) as f32
        })
        .collect();
    let mut patches = vec![0.0_f32; grid.columns];
    let mut wets = vec![0.0_f32; grid.columns];
    let mut running = vec![0.0_f32; grid.columns];
    let unbedded = vec![UNSTAINED; grid.columns];
    let fade = (1.0 - grains / 42.0) as f32;
    for row in 1..grid.rows - 1 {
        if row % (2 * COARSE) == 1 {
            let samples = patches.chunks_mut(COARSE).zip(wets.chunks_mut(COARSE));
            for (n, (patch, wet)) in samples.enumerate() {
                let (x, y) = ((n * COARSE) as f64 * grains + seed, row as f64 * grains);
                patch.fill(ripple(x / 15.0, y / 30.0) as f32);
                wet.fill(ripple(x / 13.0 + 40.0, y / 17.0) as f32);
            }
        }
        let mut first = 1;
        // A run of one mass has no branch in it, and so is done several cells at once.
        for run in relief.mass[row * grid.columns..][1..grid.columns - 1].chunk_by(u8::eq) {
            let (mass, count) = (run[0], run.len());
            let column = first;
            first += count;
            let running = &mut running[column..][..count];
            if mass == SKY {
                running.fill(0.0);
                continue;
            }
            let here = row * grid.columns + column;
            let above = here - grid.columns;
            let [patches, wets] = [&patches, &wets].map(|it| &it[column..][..count]);
            let teeth = &comb[column + usize::from(mass % 16) * 31..][..count];
            let [depths, depths_above] = [here, above].map(|at| &relief.depth[at..][..count]);
            let [beds, beds_above] =
                [here, above].map(|at| hardness.get(at..at + count).unwrap_or(&unbedded[..count]));
            let masses_above = &relief.mass[above..][..count];
            let (facets, surfaces) = (
                &relief.facet[here..][..count],
                &relief.surface[here..][..count],
            );
            let (stains, streaks) = (&mut stains[here..][..count], &mut streaks[here..][..count]);
            for at in 0..count {
                let own = f32::from(facets[at].wrapping_mul(40_503) >> 8) / 255.0 - 0.5;
                let soft = 0.5 * (UNSTAINED - beds[at]) * manner.bed_stain as f32;
                let patch = 0.7 + 0.9 * patches[at] + 0.6 * own + 0.22 * teeth[at];
                let stain = byte(soft + manner.patches as f32 * patch);
                stains[at] = if surfaces[at] < Surface::Made {
                    stain
                } else {
                    0
                };
                let is_under_step =
                    (beds_above[at] - beds[at] > 0.7) | (depths_above[at] - depths[at] > 0.3);
                let renewed = running[at].max(0.7 + 0.5 * wets[at]);
                let runs_on = if is_under_step {
                    renewed
                } else {
                    running[at] * fade
                };
                let runs = if masses_above[at] == mass {
                    runs_on
                } else {
                    0.75 + 0.4 * wets[at]
                };
                running[at] = if surfaces[at] == Surface::Void {
                    0.0
                } else {
                    runs
                };
                streaks[at] =
                    byte(running[at] * (0.28 + 0.55 * manner.streaks as f32 + 0.55 * teeth[at]));
            }
        }
    }
    (stains, streaks)
}

/// Hatches each block in one direction, more closely where it is darker, and crosses only the deepest shade.
pub fn hatch(pen: &mut Pen, relief: &Relief, tones: &[u8]) {
    let weight = relief.frame.weight() * libm::pow(relief.frame.coarseness, COARSE_HATCHING);
    let manner = relief.manner;
    // With no wash under it, ink must carry the whole tone.
    let (from, gap, colour) = match pen.in_colour {
        true => (
            104.0 + 90.0 * (1.0 - manner.hatching),
            5.6 * weight,
            INK.thinned(0.3 + 0.3 * manner.hatching),
        ),
        false => (
            84.0 + 40.0 * (1.0 - manner.hatching),
            5.0 * weight,
            Colour::BLACK,
        ),
    };
    let mut darkest = vec![0; relief.facets.len() + 1];
    let mut rest = tones;
    for run in relief.facet.chunk_by(u16::eq) {
        let tones = rest.split_off(..run.len()).unwrap_or_default();
        if let Some(darkest) = darkest.get_mut(usize::from(run[0])) {
            *darkest = tones.iter().copied().fold(*darkest, u8::max);
        }
    }
    for (facet, id) in relief.facets.iter().zip(1..) {
        // Ink has no haze to set the flanks back, so they are only touched in.
        let far = usize::from(facet.mass) < relief.rock.flanks.len();
        let (from, bold) = match pen.in_colour {
            true => (from, 1.0),
            false if far => (from + 60.0, 0.7),
            false => (from, 1.45),
        };
        let along_beds = pt(1.0, -relief.rock.bedding.dip).unit();
        let way = if manner.hatch_along_beds {
            along_beds
        } else {
            facet.lie
        };
        let way = (way + way.left() * pen.dice.about(0.07)).unit();
        let crossing = (way + way.left() * 1.1).unit();
        let mut hatching = Hatching {
            relief,
            tones,
            facet,
            id,
            darkest: darkest[usize::from(id)],
            colour,
            width: 1.35 * weight * bold,
        };
        hatching.strokes(pen, way, gap, [from, from + 40.0]);
        hatching.width = 1.1 * weight * bold;
        hatching.strokes(pen, crossing, 1.15 * gap, [from + 84.0, from + 104.0]);
    }
}

struct Hatching<'a> {
    relief: &'a Relief<'a>,
    tones: &'a [u8],
    facet: &'a Facet,
    id: u16,
    /// The tone of its darkest cell.
    darkest: u8,
    colour: Colour,
    width: f64,
}

impl Hatching<'_> {
    /// Strokes that run `way`. Every other one starts at the first of `tones`, and the rest at the second.
    fn strokes(&self, pen: &mut Pen, way: Point, gap: f64, tones: [f64; 2]) {
        /// How far each stroke's tone strays.
        const STRAY: f64 = 12.0;
        if f64::from(self.darkest) < tones[0] - STRAY {
            return;
        }
        let bounds = self.facet.bounds;
        let grid = self.relief.grid;
        let across = way.left();
        let centre = pt(bounds.center().x, bounds.center().y);
        let half = pt(bounds.width(), bounds.height()) * 0.5;
        let reach = |way: Point| way.x.abs() * half.x + way.y.abs() * half.y;
        let lines = (reach(across) / gap) as i32;
        let stride = 1.5 * grid.cell / self.relief.frame.coarseness.sqrt();
        for line in -lines..=lines {
            let through = centre + across * ((f64::from(line) + pen.dice.about(0.2)) * gap);
            let tone = (tones[line.rem_euclid(2) as usize] + pen.dice.about(STRAY)) as u8;
            // Only where the line is within the bounds can it be on the facet.
            let within = |off: f64, half: f64, way: f64| {
                let ends =
                    [-1.0, 1.0].map(|side| (side * (half + grid.cell) - off) / (way * stride));
                (ends[0].min(ends[1]), ends[0].max(ends[1]))
            };
            let off = through - centre;
            let (in_x, in_y) = (within(off.x, half.x, way.x), within(off.y, half.y, way.y));
            let enters = in_x.0.max(in_y.0) as i32;
            let leaves = in_x.1.min(in_y.1) as i32;
            let mut start = None;
            let mut longest = 0;
            for step in enters..=leaves.saturating_add(1) {
                let cell = grid.index(through + way * (f64::from(step) * stride));
                let dark = (step <= leaves)
                    & (self.tones[cell] >= tone)
                    & (self.relief.facet[cell] == self.id);
                match start {
                    None if dark => {
                        (start, longest) = (
                            Some(step),
                            (pen.dice.between(4.0, 11.0) * self.relief.frame.grain / stride) as i32,
                        )
                    }
                    Some(first) if !dark || step - first > longest => {
                        if step - first > 2 {
                            let ends = [
                                f64::from(first) - pen.dice.unit(),
                                f64::from(step) - pen.dice.unit(),
                            ];
                            let [a, b] = ends.map(|step| through + way * (step * stride));
                            let belly = a.toward(b, pen.dice.between(0.2, 0.6));
                            let lean = across * pen.dice.about(0.6);
                            pen.flood(&[a, belly + across * self.width, b + lean], self.colour);
                        }
                        start = None;
                    }
                    _ => {}
                }
            }
        }
    }
}
