//! How each rock takes the light and the pen.

use crate::cliff::{Environs, RockKind, Shape};

pub struct Manner {
    /// How rounded the masses are, and the blocks, from 0 to 1.
    pub round: f64,
    pub pillow: f64,
    /// How far hard beds stand out, in grains, and how strongly soft ones are stained.
    pub bed_relief: f64,
    pub bed_stain: f64,
    /// How much of each parting between beds is inked.
    pub bed_lines: f64,
    /// How much of the face is stained in patches, and streaked.
    pub patches: f64,
    pub streaks: f64,
    /// How far edges wander, in grains: finely, and in long curves.
    pub wobble: [f64; 2],
    /// How heavy joints are, and how much of the shade is hatched.
    pub joints: f64,
    pub hatching: f64,
    /// Hatch along the beds, and not down the face.
    pub hatch_along_beds: bool,
}

pub const GRANITE: Manner = Manner {
    round: 0.0,
    pillow: 0.1,
    bed_relief: 0.0,
    bed_stain: 0.0,
    bed_lines: 0.0,
    patches: 0.35,
    streaks: 0.3,
    wobble: [0.24, 0.5],
    joints: 1.0,
    hatching: 1.0,
    hatch_along_beds: false,
};

#[rustfmt::skip]
pub fn of(environs: &Environs) -> Manner {
    let manner = match environs.rock {
        RockKind::Granite => GRANITE,
        RockKind::Limestone => Manner {
            round: 0.5, pillow: 0.25, bed_relief: 0.55, bed_stain: 0.3, bed_lines: 0.42, patches: 0.55, streaks: 0.62,
            wobble: [0.4, 0.7], joints: 0.8, ..GRANITE
        },
        RockKind::Sandstone => Manner {
            round: 0.85, pillow: 0.5, bed_relief: 0.7, bed_stain: 1.0, bed_lines: 0.85, patches: 0.15, streaks: 0.55,
            wobble: [0.2, 0.4], hatching: 0.85, ..GRANITE
        },
        RockKind::Basalt => Manner {
            round: 0.6, pillow: 0.55, patches: 0.35, streaks: 0.0, wobble: [0.07, 1.7], joints: 1.25, hatching: 0.7, ..GRANITE
        },
        RockKind::Gneiss => Manner {
            round: 0.15, bed_relief: 0.08, bed_stain: 1.0, bed_lines: 0.5, patches: 0.0, streaks: 0.1, wobble: [0.25, 0.9],
            hatch_along_beds: true, ..GRANITE
        },
        RockKind::Chalk => Manner {
            round: 0.2, pillow: 0.55, bed_relief: 0.05, patches: 0.25, streaks: 0.35, wobble: [0.25, 0.6], joints: 0.5,
            hatching: 0.6, ..GRANITE
        },
        RockKind::Conglomerate => Manner {
            round: 1.0, pillow: 0.5, bed_relief: 0.35, bed_stain: 0.5, bed_lines: 0.4, patches: 0.25, streaks: 0.42,
            wobble: [0.3, 1.2], hatching: 0.8, ..GRANITE
        },
        RockKind::Ice => Manner {
            round: 0.8, pillow: 0.65, bed_relief: 0.3, patches: 0.55, streaks: 0.55, wobble: [0.22, 0.6], joints: 0.5,
            hatching: 0.35, ..GRANITE
        },
    };
    if environs.shape == Shape::Dome { Manner { round: 1.0, ..manner } } else { manner }
}
