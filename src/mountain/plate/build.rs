//! How each shape of peak is built: how steep and how wide its ridges are, and what stands among them.
//!
//! Lengths are the relief's: the summit is at the origin, and 1 high.

use super::relief::through;
use crate::cliff::{Point, RockKind, pt};
use crate::dice::Stream;
use crate::mountain::{Mountain, MountainShape};

/// Each is a height at each distance from the middle, as shares of the mass's own.
type Silhouette = &'static [[f64; 2]];

const PLINTH: Silhouette = &[[0.0, 1.0], [0.5, 0.72], [0.8, 0.36], [1.15, 0.0]];
const POINT: Silhouette = &[[0.0, 1.0], [0.35, 0.62], [1.0, 0.15], [1.6, -0.2]];
#[rustfmt::skip]
const DOME: Silhouette = &[[0.0, 1.0], [0.12, 0.988], [0.24, 0.945], [0.36, 0.86], [0.48, 0.72], [0.62, 0.5], [0.85, 0.27], [1.3, 0.0]];
#[rustfmt::skip]
const CONE: Silhouette = &[[0.0, 0.93], [0.06, 0.945], [0.1, 1.0], [0.22, 0.84], [0.42, 0.61], [0.68, 0.385], [1.0, 0.19], [1.5, 0.0]];
#[rustfmt::skip]
const TABLE: Silhouette = &[[0.0, 1.0], [0.8, 0.985], [0.86, 0.96], [0.93, 0.74], [1.05, 0.7], [1.13, 0.5], [1.3, 0.43], [1.9, 0.18], [2.6, -0.1]];
#[rustfmt::skip]
const SPIRE: Silhouette = &[[0.0, 1.0], [0.16, 0.955], [0.3, 0.94], [0.45, 0.82], [0.62, 0.79], [0.85, 0.58], [1.2, 0.48], [3.0, 0.22], [6.0, -0.1]];

/// A top, a tower or a plateau.
pub struct PeakMass {
    at: Point,
    height: f64,
    radii: Point,
    profile: Vec<Point>,
    /// The ways that its faces look. One with none is round.
    faces: Vec<Point>,
}

impl PeakMass {
    fn round(at: Point, height: f64, radii: Point, profile: Silhouette) -> Self {
        Self {
            at,
            height,
            radii,
            profile: profile.iter().map(|[out, up]| pt(*out, *up)).collect(),
            faces: Vec::new(),
        }
    }

    fn faceted(self, faces: u8, dice: &mut Stream) -> Self {
        let turn = dice.between(0.0, 360.0);
        let step = 360.0 / f64::from(faces);
        let face = |n: u8| Point::heading(turn + step * (f64::from(n) + dice.about(0.2)));
        Self {
            faces: (0..faces).map(face).collect(),
            ..self
        }
    }

    pub fn height(&self, at: Point) -> f64 {
        let off = at - self.at;
        let off = pt(off.x / self.radii.x, off.y / self.radii.y);
        let faces = self.faces.iter().map(|face| off.dot(*face));
        self.height
            * through(
                &self.profile,
                faces.reduce(f64::max).unwrap_or_else(|| off.size()),
            )
    }
}

pub struct PeakBuild {
    /// How tall it is drawn, as a share of the tallest.
    pub rise: f64,
    /// Of the ridges' crests, and of their sides.
    pub steepness: f64,
    pub flank: f64,
    /// How far its skylines run before they fall to the valley, from 0 to 1.
    pub spread: f64,
    /// How far its highest ribs stand out, as a share of the usual.
    pub ribs: f64,
    /// Its top is worn smooth.
    pub is_bald: bool,
    /// How deeply its beds step its faces.
    pub beds: f64,
    /// How deeply its walls are grooved.
    pub flutes: f64,
    /// Added to the steepest slope that holds snow.
    pub snowiness: f64,
    pub masses: Vec<PeakMass>,
}

impl PeakBuild {
    /// `col_side` is -1 where the col is on the left, and 1 where it is on the right.
    pub fn of(mountain: &Mountain, col_side: f64, dice: &mut Stream) -> Self {
        let beds = match mountain.rock {
            RockKind::Sandstone | RockKind::Conglomerate => 0.03,
            RockKind::Limestone | RockKind::Chalk => 0.022,
            RockKind::Basalt | RockKind::Gneiss => 0.008,
            RockKind::Granite | RockKind::Ice => 0.0,
        };
        let usual = Self {
            rise: dice.between(0.92, 1.04),
            steepness: dice.between(1.0, 1.35),
            flank: 1.7,
            spread: dice.between(0.45, 1.0),
            ribs: 1.0,
            is_bald: false,
            beds,
            flutes: 0.0,
            snowiness: 0.0,
            masses: masses(mountain.shape, col_side, dice),
        };
        match mountain.shape {
            MountainShape::Pyramid | MountainShape::Twins => usual,
            MountainShape::Horn => Self {
                rise: 1.05,
                steepness: dice.between(1.6, 2.1),
                flank: 2.4,
                spread: 0.15,
                ribs: 0.8,
                snowiness: 0.15,
                ..usual
            },
            MountainShape::Dome => Self {
                rise: dice.between(0.76, 0.88),
                ribs: 0.7,
                is_bald: true,
                snowiness: 0.25,
                ..usual
            },
            MountainShape::Wall => Self {
                rise: dice.between(0.82, 0.94),
                steepness: 1.7,
                flank: 2.1,
                spread: 1.0,
                ..usual
            },
            MountainShape::Towers => Self {
                rise: 1.04,
                steepness: 4.0,
                flank: 3.6,
                spread: 0.0,
                ribs: 0.8,
                flutes: 0.022,
                snowiness: -0.2,
                ..usual
            },
            MountainShape::Table => Self {
                rise: dice.between(0.72, 0.84),
                steepness: 1.6,
                flank: 2.6,
                spread: 0.1,
                ribs: 0.5,
                flutes: 0.04,
                is_bald: true,
                ..usual
            },
            MountainShape::Cone => Self {
                rise: dice.between(0.74, 0.9),
                steepness: 1.5,
                spread: 0.2,
                ribs: 0.42,
                is_bald: true,
                beds: 0.0,
                snowiness: 0.2,
                ..usual
            },
        }
    }
}

fn masses(shape: MountainShape, col_side: f64, dice: &mut Stream) -> Vec<PeakMass> {
    let top = |x: f64, height: f64, wide: f64, dice: &mut Stream| {
        let at = pt(x, dice.between(-0.1, 0.02));
        PeakMass::round(at, height, pt(wide, 0.8 * wide) * height, POINT).faceted(4, dice)
    };
    let mut masses = Vec::new();
    // A slender peak stands on a plinth of rock, and not in a heap of its own rubble.
    if matches!(
        shape,
        MountainShape::Horn | MountainShape::Towers | MountainShape::Table
    ) {
        let wide = if shape == MountainShape::Horn {
            0.9
        } else {
            1.2
        };
        let plinth = PeakMass::round(pt(0.0, 0.0), 0.62, pt(wide, 0.66), PLINTH);
        masses.push(plinth.faceted(6, dice));
    }
    match shape {
        MountainShape::Pyramid | MountainShape::Horn => {
            for side in [-1.0, 1.0] {
                let x = side * dice.between(0.72, 1.1);
                let height = dice.between(0.3, 0.56);
                masses.extend(dice.chance(0.6).then(|| top(x, height, 0.8, dice)));
            }
        }
        MountainShape::Twins => {
            let x = col_side * dice.between(0.5, 0.62);
            masses.push(top(x, dice.between(0.88, 0.93), 0.62, dice));
        }
        MountainShape::Wall => {
            for step in [-3.0, -2.0, -1.0, 1.0, 2.0, 3.0_f64] {
                let height = 0.96 - 0.02 * step * step - dice.between(0.0, 0.06);
                masses.push(top(0.22 * step + dice.about(0.06), height, 0.72, dice));
            }
        }
        MountainShape::Dome => {
            let wide = dice.between(0.95, 1.25);
            masses.push(PeakMass::round(pt(0.0, 0.0), 1.0, pt(wide, 0.85), DOME));
            let shoulder = pt(-col_side * dice.between(0.45, 0.7), 0.0);
            masses.push(PeakMass::round(
                shoulder,
                dice.between(0.62, 0.8),
                pt(0.7, 0.6),
                DOME,
            ));
        }
        MountainShape::Cone => {
            let wide = dice.between(0.95, 1.2);
            masses.push(PeakMass::round(
                pt(0.1 * wide * col_side, 0.0),
                1.0,
                pt(wide, 0.95),
                CONE,
            ));
            let vent = pt(-col_side * dice.between(0.62, 0.85), 0.2);
            masses.push(PeakMass::round(
                vent,
                dice.between(0.4, 0.52),
                pt(0.55, 0.5),
                CONE,
            ));
        }
        MountainShape::Table => {
            let radii = pt(dice.between(0.38, 0.55), 0.22);
            let at = pt(-col_side * 0.3 * radii.x, -0.04);
            masses.push(PeakMass::round(at, 1.0, radii, TABLE).faceted(7, dice));
            let butte = pt(col_side * dice.between(0.62, 0.8), 0.05);
            let height = dice.between(0.66, 0.86);
            masses.push(PeakMass::round(butte, height, pt(0.11, 0.1), TABLE).faceted(5, dice));
        }
        MountainShape::Towers => {
            masses.push(PeakMass::round(pt(0.0, 0.0), 1.0, pt(0.17, 0.2), SPIRE).faceted(5, dice));
            for step in [-3.0, -2.0, -1.0, 1.0, 2.0, 3.0_f64] {
                let at = pt(0.23 * step + dice.about(0.05), dice.between(-0.14, 0.04));
                let height = 0.98 - 0.1 * step.abs() - dice.between(0.0, 0.14);
                let radii = pt(dice.between(0.08, 0.13), 0.14);
                masses.push(PeakMass::round(at, height, radii, SPIRE).faceted(4, dice));
                let needle = at + pt(dice.about(0.13), dice.between(0.03, 0.12));
                let lower = height * dice.between(0.72, 0.92);
                masses.push(PeakMass::round(needle, lower, radii * 0.6, SPIRE).faceted(4, dice));
            }
        }
    }
    masses
}
