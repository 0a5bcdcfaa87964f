//! The body of the cliff, the ribs and buttresses before it, and the flanks behind.

use super::habit::{Habit, Head};
use super::skyline;
use crate::cliff::{Environs, Mass, Point, Shape, pt, tenths};
use crate::dice::Stream;
use crate::order::Order;

/// A cliff that is narrower than this has its shoulders raised.
const NARROW_M: f64 = 50.0;
/// The `fall` of a wall or a flank, which is flatter than any rib.
pub const FLAT_FALL: f64 = 0.3;
/// The rock that a needed place must have over it, and the rock that is built over one that lacks it.
const LEAST_HEADROOM_M: f64 = 2.0;
const BUILT_HEADROOM_M: f64 = 5.0;
/// A dome's ribs are this much broader than other shapes'.
const DOME_SPREAD: f64 = 1.35;
/// The tallest rib, as a share of the body behind it; the lowest and the tallest pinnacle, of the cliff's height.
const TALLEST_RIB: f64 = 0.975;
const LOWEST_RIB: f64 = 0.09;
const TALLEST_PINNACLE: f64 = 0.72;
/// A cliff must be wider than this to have room for a pinnacle.
const PINNACLE_ROOM_M: f64 = 45.0;
/// In grains: the height of one leg of a crest, and how far a mass stands before the one behind.
const CREST_LEG: f64 = 9.0;
const STANDS_OUT: f64 = 2.5;

pub struct Quarry<'a> {
    pub environs: &'a Environs,
    pub habit: &'a Habit,
    pub grain: f64,
}

impl Quarry<'_> {
    pub fn size(&self) -> (f64, f64) {
        (self.environs.width_m.into(), self.environs.height_m.into())
    }

    fn head(&self) -> Head {
        if self.environs.shape == Shape::Dome && self.habit.columns.is_none() {
            Head::Round
        } else {
            self.habit.head
        }
    }

    /// From back to front. Each place in `needed` has rock round it.
    pub fn masses(&self, needed: &[Point], dice: &mut Stream) -> Vec<Mass> {
        let (width, height) = self.size();
        let form = skyline::of_shape(self.environs.shape, width / height, dice);
        // A narrow crag needs broad shoulders, to top out two routes.
        let full = (width / NARROW_M).min(1.0);
        let form: Vec<_> = form
            .iter()
            .map(|share| pt(share.x * width, libm::pow(share.y, full) * height))
            .collect();
        let mut masses = vec![self.mass(&form, dice)];
        // Softening may have shaved the top, and the cliff must be as high as was asked.
        masses[0].raise_to(height);
        if matches!(self.environs.shape, Shape::Wall | Shape::SeaCliff) {
            masses[0].fall = FLAT_FALL;
        }
        for (top, spread) in self.ribs(|x| masses[0].height_at(x), dice) {
            masses.push(self.rib(top, spread, dice));
        }
        self.hold(&mut masses, needed, dice);
        stand_out(&mut masses, self.grain);
        masses
    }

    /// Adds a mass at the back for each place in `needed` that has no rock round it.
    pub fn hold(&self, masses: &mut Vec<Mass>, needed: &[Point], dice: &mut Stream) {
        let (_, height) = self.size();
        let mut needed = needed.to_vec();
        needed.order_by(|a, b| b.y.total_cmp(&a.y));
        for at in needed {
            let held = |x: f64| {
                masses
                    .iter()
                    .any(|mass| mass.height_at(x) >= (at.y + LEAST_HEADROOM_M).min(height))
            };
            if ![at.x - 1.0, at.x, at.x + 1.0].into_iter().all(held) {
                let top = (at.y + BUILT_HEADROOM_M).min(height);
                let half = 5.0 + 3.0 * self.grain;
                let form = [
                    (-2.2, 0.0),
                    (-1.0, top - 2.0),
                    (-0.5, top),
                    (0.5, top),
                    (1.0, top - 2.5),
                    (2.2, 0.0),
                ];
                masses.insert(
                    0,
                    self.mass(&form.map(|(out, y)| pt(at.x + out * half, y)), dice),
                );
            }
        }
    }

    /// Each rib's top and spread, in tiers from the tallest to the lowest, under a `rim`.
    pub fn ribs(&self, rim: impl Fn(f64) -> f64, dice: &mut Stream) -> Vec<(Point, f64)> {
        let (width, height) = self.size();
        let shape = self.environs.shape;
        // The height of each tier, as a share of the body's.
        let tiers: &[f64] = match shape {
            Shape::Peak => &[0.9, 0.64, 0.36],
            Shape::Wall | Shape::SeaCliff => &[0.94, 0.56, 0.27],
            Shape::Chasm => &[0.84, 0.52, 0.25],
            Shape::Shaft => &[0.72, 0.34],
            Shape::Tower => &[0.84, 0.6, 0.3],
            Shape::Dome => &[0.82, 0.55, 0.27],
        };
        // Ribs follow the mean side, but not far past the lesser one. A coarser cliff has more and slimmer ribs.
        let spread = self.habit.rib * 0.5 * (width * height).sqrt().min(1.6 * width.min(height))
            / libm::pow(self.grain, 0.2);
        let spread = if shape == Shape::Dome {
            spread * DOME_SPREAD
        } else {
            spread
        };
        let mut ribs = Vec::new();
        for (tier, share) in tiers.iter().enumerate() {
            let count = (width / (spread * if tier == 0 { 2.0 } else { 2.5 }) + dice.unit())
                .floor()
                .max(2.0);
            let mut row: Vec<_> = (0..count as usize)
                .map(|n| {
                    let x = width * (0.06 + 0.88 * (n as f64 + dice.between(0.15, 0.85)) / count);
                    let share = (share + dice.about(0.13)).min(TALLEST_RIB);
                    (
                        pt(x, rim(x) * share),
                        spread * dice.between(0.75, 1.25) * (0.75 + 0.4 * share),
                    )
                })
                .filter(|(top, _)| top.y > LOWEST_RIB * height)
                .collect();
            if tier == 1 && matches!(shape, Shape::Peak | Shape::Tower) && width > PINNACLE_ROOM_M {
                // A pinnacle stands clear of the body, against the sky.
                let x = width * (0.5 + dice.side() * dice.between(0.36, 0.41));
                row.push((
                    pt(
                        x,
                        (rim(x) + dice.between(0.08, 0.24) * height).min(TALLEST_PINNACLE * height),
                    ),
                    0.6 * spread,
                ));
            }
            row.order_by(|a, b| b.0.y.total_cmp(&a.0.y));
            ribs.extend(row);
        }
        ribs
    }

    pub fn rib(&self, top: Point, spread: f64, dice: &mut Stream) -> Mass {
        let (width, _) = self.size();
        let spread = spread.min(top.y * 0.9);
        let lean = dice.about(0.25);
        let spread = [
            (spread * (1.0 + lean)).min(top.x),
            (spread * (1.0 - lean)).min(width - top.x),
        ];
        self.mass(&skyline::of_rib(self.head(), top, spread, dice), dice)
    }

    /// The ridges on either hand, which run off the sheet. A sea cliff has a stack in place of one.
    pub fn flanks(&self, dice: &mut Stream) -> Vec<Mass> {
        let (width, height) = self.size();
        let reach = 0.3 * width.max(height).min(2.5 * height) + 0.15 * height;
        let seaward = dice.side();
        let flank = |way: f64| {
            // The flank's height beside the cliff and at the sheet's edge, as shares of the cliff's.
            let (near, far) = match self.environs.shape {
                Shape::Wall | Shape::Chasm | Shape::Shaft => {
                    (dice.between(0.8, 0.88), dice.between(0.62, 0.8))
                }
                Shape::SeaCliff if way == seaward => {
                    let side = width.min(height);
                    let edge = if way < 0.0 { 0.0 } else { width };
                    let top = pt(edge + way * 0.06 * side, dice.between(0.2, 0.42) * side);
                    return self.mass(
                        &skyline::of_rib(self.head(), top, [0.06 * side; 2], dice),
                        dice,
                    );
                }
                Shape::SeaCliff => (dice.between(0.68, 0.76), dice.between(0.55, 0.72)),
                Shape::Peak => (dice.between(0.42, 0.56), dice.between(0.16, 0.32)),
                Shape::Dome => (dice.between(0.2, 0.34), dice.between(0.08, 0.2)),
                Shape::Tower => (dice.between(0.12, 0.2), dice.between(0.02, 0.07)),
            };
            let edge = if way < 0.0 { 0.0 } else { width };
            let inset = 0.2 * width.min(height);
            let middle = (near + far) / 2.0;
            let form = [
                (-1.3 * inset, 0.0),
                (-inset, near),
                (0.2 * reach, middle),
                (0.35 * reach, middle + 0.03),
            ];
            let form = form.into_iter().chain([(reach, far), (1.05 * reach, 0.0)]);
            let mut form: Vec<_> = form
                .map(|(out, up)| pt(edge + way * out, up * height))
                .collect();
            form.order_by(|a, b| a.x.total_cmp(&b.x));
            Mass {
                fall: FLAT_FALL,
                ..self.mass(&form, dice)
            }
        };
        [-1.0, 1.0].map(flank).into()
    }

    pub fn mass(&self, form: &[Point], dice: &mut Stream) -> Mass {
        let mut line = match self.head() {
            Head::Round if self.environs.shape == Shape::Dome => skyline::soften(&skyline::wear(
                form,
                &Habit {
                    square: 0.5,
                    head: Head::Round,
                    ..*self.habit
                },
                self.grain,
                dice,
            )),
            Head::Round => skyline::soften(&skyline::wear(form, self.habit, self.grain, dice)),
            _ => skyline::wear(form, self.habit, self.grain, dice),
        };
        line.iter_mut().for_each(|point| *point = point.rounded());
        line.dedup();
        let top = line
            .iter()
            .copied()
            .max_by(|a, b| a.y.total_cmp(&b.y))
            .unwrap_or_default();
        let (left, right) = (form[0].x, form[form.len() - 1].x);
        // The light comes from the left, so a crest to the right of the middle keeps most of the face lit.
        let foot = pt(left + (right - left) * dice.between(0.52, 0.72), 0.0);
        let legs = (top.y / (CREST_LEG * self.grain)).ceil().max(2.0);
        let wander = 0.035 * (right - left).min(top.y);
        let bend = |n: usize| {
            let share = n as f64 / legs;
            // The square makes the crest rise straight from its foot, and lean over to the top only near it.
            let x = foot.x
                + (top.x - foot.x) * share * share
                + if share < 1.0 { dice.about(wander) } else { 0.0 };
            pt(x, top.y * share).rounded()
        };
        let crest = (0..=legs as usize).map(bend).collect();
        Mass {
            skyline: line,
            crest,
            fall: (dice.between(0.55, 1.0) * 100.0).round() / 100.0,
            ..Mass::default()
        }
    }
}

/// Sets each mass a little before those that it overlaps.
pub fn stand_out(masses: &mut [Mass], grain: f64) {
    for n in 1..masses.len() {
        let span = |mass: &Mass| (mass.skyline[0].x, mass.skyline[mass.skyline.len() - 1].x);
        let (left, right) = span(&masses[n]);
        let behind = masses[..n]
            .iter()
            .filter(|mass| span(mass).0 < right && left < span(mass).1);
        let proud = behind.map(|mass| mass.proud_m).fold(0.0, f64::max) + STANDS_OUT * grain;
        masses[n].proud_m = tenths(proud);
    }
}
