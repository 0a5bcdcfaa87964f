//! Builds the rock: masses, then beds, then blocks.

mod features;
mod fracture;
mod habit;
mod hollows;
mod maps;
mod masses;
mod outlines;
mod skyline;

pub use features::Features;
pub use maps::RockMaps;

use crate::cliff::{Bed, Bedding, Environs, Point, Rock, tenths};
use crate::dice::Stream;
use fracture::Joints;
use habit::Habit;
use hollows::Dug;
use masses::Quarry;

/// A face of this side has a grain of 1. One ten times as big is about five times as coarse.
const USUAL_SIDE_M: f64 = 100.0;
const COARSENING: f64 = 0.68;
/// The wavelength of the folds in the beds, in grains.
const SHORTEST_FOLD: f64 = 45.0;
const LONGEST_FOLD: f64 = 75.0;

/// How coarse the rock is. It grows more slowly than the cliff, so that a big wall shows more blocks.
pub fn grain(environs: &Environs) -> f64 {
    let side = (f64::from(environs.width_m) * f64::from(environs.height_m)).sqrt();
    (libm::pow(side / USUAL_SIDE_M, COARSENING) * 100.0).round() / 100.0
}

/// The rock, before any feature is cut into it. Each place in `needed` is on it.
pub fn build(environs: &Environs, maps: &RockMaps, needed: &[Point], dice: &Stream) -> Rock {
    let habit = &habit::of(environs.rock);
    let grain = grain(environs);
    let quarry = Quarry {
        environs,
        habit,
        grain,
    };
    let Dug {
        hollow,
        mut masses,
        mut flanks,
    } = match environs.hollow {
        Some(kind) => quarry.dig(kind, needed, &mut dice.fork("hollow")),
        None => Dug {
            hollow: None,
            masses: quarry.masses(needed, &mut dice.fork("masses")),
            flanks: quarry.flanks(&mut dice.fork("flanks")),
        },
    };
    let bedding = lay_beds(environs, habit, grain, &mut dice.fork("beds"));
    // Upright joints tend to stand square to the beds.
    let lean = habit.lean
        * if bedding.dip == 0.0 {
            dice.fork("lean").about(1.0)
        } else {
            bedding.dip.signum()
        };
    let joints = Joints {
        habit,
        bedding: &bedding,
        maps,
        grain,
        lean,
    };
    for n in 0..masses.len() {
        masses[n].blocks = joints.blocks(
            &masses[n],
            &masses[n + 1..],
            &mut dice.fork("blocks").nth(n as u64),
        );
    }
    for (n, flank) in flanks.iter_mut().enumerate() {
        flank.blocks = joints.blocks(flank, &masses, &mut dice.fork("flank blocks").nth(n as u64));
    }
    let top = masses
        .iter()
        .map(|mass| mass.top())
        .max_by(|a, b| a.y.total_cmp(&b.y))
        .unwrap_or_default();
    Rock {
        ink: dice.fork("ink").die(u32::MAX),
        grain,
        top,
        bedding,
        masses,
        flanks,
        hollow,
        ..Rock::default()
    }
}

fn lay_beds(environs: &Environs, habit: &Habit, grain: f64, dice: &mut Stream) -> Bedding {
    let Some([thinnest, thickest]) = habit.beds else {
        return Bedding::default();
    };
    let (width, height) = (f64::from(environs.width_m), f64::from(environs.height_m));

    // A steep dip on a long escarpment would run every bed into the ground.
    let dip =
        dice.side() * dice.between(habit.dip[0], habit.dip[1]) * (2.0 * height / width).min(1.0);
    // Beds are laid past the foot and the top, so that dip and folds leave no corner without one.
    let slack = 2.0 * habit.fold * grain + dip.abs() * 0.5 * height;
    let mut top = -(dip * width).max(0.0) - slack;
    let last = height - (dip * width).min(0.0) + slack;
    let mut beds = Vec::new();
    while top < last {
        // Thin beds are many and soft; thick ones are few and hard.
        let bulk = dice.unit() * dice.unit().sqrt();
        top += (thinnest + (thickest - thinnest) * bulk) * grain;
        beds.push(Bed {
            top_m: tenths(top),
            // From -1 to 1. The thinnest beds are near -0.7, and any past 0.7 of the bulk is about as hard as can
            // be.
            hardness: tenths((2.4 * bulk - 0.7 + dice.about(0.4)).clamp(-1.0, 1.0)),
        });
    }
    let fold_length_m = tenths(dice.between(SHORTEST_FOLD, LONGEST_FOLD) * grain);
    Bedding {
        beds,
        // Adding 0 turns -0 into 0, which a file would write otherwise.
        dip: (dip * 1000.0).round() / 1000.0 + 0.0,
        fold_m: tenths(habit.fold * grain),
        fold_length_m,
    }
}
