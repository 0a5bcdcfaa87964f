//! Skylines: a few strokes for the form, then worn into steps in the manner of the rock.

use super::habit::{Habit, Head};
use super::outlines;
use crate::cliff::{Point, Shape, pt};
use crate::dice::Stream;

/// The share of a wall's bays that have a notch, and of a spire's steps that have a gendarme.
const NOTCHED_SHARE: f64 = 0.6;
const GENDARME_SHARE: f64 = 0.3;
/// How far a rim sags from its highest bay, as a share of the cliff's height.
const WALL_SAG: f64 = 0.14;
const SHORE_SAG: f64 = 0.24;

/// The form of the whole cliff, as shares of its width and height.
pub fn of_shape(shape: Shape, wide: f64, dice: &mut Stream) -> Vec<Point> {
    let drawn = outlines::of(shape, dice);
    let mut r = |low, high| dice.between(low, high);
    let mut form = match shape {
        _ if !drawn.is_empty() => drawn,
        Shape::Peak => {
            // A horn, with a second top that may be a mere shoulder or nearly a twin.
            let apex = r(0.3, 0.52);
            let twin = r(0.0, 1.0);
            let col = apex + r(0.15, 0.22);
            let second = 0.66 + 0.28 * twin;
            let mut form = vec![
                pt(0.0, 0.0),
                pt(0.03, r(0.2, 0.36)),
                pt(apex * r(0.3, 0.45), r(0.5, 0.66)),
            ];
            form.extend([
                pt(apex - r(0.1, 0.13), r(0.8, 0.9)),
                pt(apex, 1.0),
                pt(apex + 0.07, r(0.88, 0.95)),
            ]);
            form.extend([
                pt(col, second - 0.03 - 0.12 * twin),
                pt(col + r(0.06, 0.09), second),
            ]);
            form.extend([
                pt(r(0.88, 0.92), second * r(0.6, 0.78)),
                pt(0.97, r(0.22, 0.36)),
                pt(1.0, 0.0),
            ]);
            form
        }
        Shape::Tower => {
            let (left, right) = (r(0.2, 0.26), r(0.7, 0.78));
            let mut form = vec![
                pt(0.0, 0.0),
                pt(0.07, r(0.14, 0.26)),
                pt(left - 0.07, r(0.45, 0.65)),
            ];
            form.extend([
                pt(left, r(0.92, 0.96)),
                pt(r(0.36, 0.5), 1.0),
                pt(right, r(0.93, 0.98)),
            ]);
            form.extend([
                pt(right + 0.07, r(0.5, 0.75)),
                pt(0.93, r(0.16, 0.3)),
                pt(1.0, 0.0),
            ]);
            form
        }
        Shape::Wall | Shape::SeaCliff | Shape::Dome | Shape::Chasm | Shape::Shaft => {
            // One end is a sheer prow, and the other steps down. Between them the rim is notched by gullies.
            let bays = 2 + (1.6 * wide) as usize;
            let end = 1.0 - r(0.12, 0.26) / wide.max(1.0);
            let start = 0.06 / wide.max(1.0);
            let sag = if shape == Shape::Wall {
                WALL_SAG
            } else {
                SHORE_SAG
            };
            let bay = (end - start) / bays as f64;
            let high = (r(0.1, 0.6) * bays as f64).round();
            let mut form = vec![pt(0.0, 0.0), pt(start * r(0.2, 0.6), r(0.45, 0.7))];
            for n in 0..=bays {
                let rim = pt(
                    start + bay * n as f64,
                    1.0 - (n as f64 - high).abs() / bays as f64 * sag * r(0.4, 1.5),
                );
                form.push(rim);
                if n < bays && r(0.0, 1.0) < NOTCHED_SHARE {
                    let notch = rim.x + bay * r(0.35, 0.65);
                    let deep = r(0.04, 0.1);
                    form.extend(
                        [(-0.13, 0.012), (0.0, deep), (0.12, 0.3 * deep)]
                            .map(|(out, down)| pt(notch + out * bay, rim.y - down)),
                    );
                }
            }
            let shoulder = r(0.5, 0.72);
            form.extend([
                pt(end + 0.25 * (1.0 - end), shoulder),
                pt(end + 0.7 * (1.0 - end), shoulder - 0.04),
                pt(1.0, 0.0),
            ]);
            form
        }
    };
    if dice.chance(0.5) {
        form = form
            .into_iter()
            .rev()
            .map(|point| pt(1.0 - point.x, point.y))
            .collect();
    }
    form
}

/// The form of one rib, from its top and how far its foot spreads to the left and the right.
pub fn of_rib(head: Head, top: Point, spread: [f64; 2], dice: &mut Stream) -> Vec<Point> {
    let mut side = |way: f64, spread: f64| -> Vec<Point> {
        let mut r = |low, high| dice.between(low, high);
        let drop = |share: f64| (share * spread).min(top.y * 0.45);
        // Each is how far out, as a share of the spread, and how many metres below the top.
        let shoulders = match head {
            Head::Spire => vec![
                (r(0.25, 0.45), drop(r(0.3, 1.1))),
                (r(0.66, 0.8), top.y * r(0.5, 0.65)),
            ],
            Head::Flat => vec![
                (r(0.4, 0.62), drop(r(0.0, 0.1))),
                (r(0.72, 0.85), top.y * r(0.45, 0.7)),
            ],
            Head::Fin => vec![
                (r(0.2, 0.35), drop(r(0.7, 1.4))),
                (r(0.6, 0.75), top.y * r(0.55, 0.7)),
            ],
            Head::Round => vec![
                (0.27, drop(0.05)),
                (0.52, drop(0.26)),
                (0.7, drop(0.75)),
                (0.84, top.y * 0.6),
            ],
        };
        let shoulders = shoulders.into_iter().chain([(1.0, top.y)]);
        shoulders
            .map(|(out, down)| top + pt(way * out * spread, -down))
            .collect()
    };
    let (left, right) = (side(-1.0, spread[0]), side(1.0, spread[1]));
    left.into_iter().rev().chain([top]).chain(right).collect()
}

/// Wears a form into risers and treads. No point rises above the leg that it is on.
pub fn wear(form: &[Point], habit: &Habit, grain: f64, dice: &mut Stream) -> Vec<Point> {
    let mut worn = vec![form[0]];
    for leg in form.windows(2) {
        let (low, high) = if leg[0].y < leg[1].y {
            (leg[0], leg[1])
        } else {
            (leg[1], leg[0])
        };
        let steps = (low.distance(high) / (habit.step * grain) * dice.between(0.7, 1.3))
            .round()
            .max(1.0);
        let mut stair = vec![low];
        for step in 1..=steps as usize {
            let from = stair[stair.len() - 1];
            let last = step == steps as usize;
            let to = low.toward(
                high,
                if last {
                    1.0
                } else {
                    (step as f64 + dice.about(0.35)) / steps
                },
            );
            let square = habit.square * dice.between(0.6, 1.0);
            // A square of 0 puts the knee half-way along the slope, and 1 puts it at the step's outer corner.
            let mut knee = pt(
                from.x + (to.x - from.x) * 0.5 * (1.0 - square),
                to.y - (to.y - from.y) * 0.5 * (1.0 - square),
            );
            if habit.head == Head::Spire && dice.chance(GENDARME_SHARE) {
                // A gendarme, with a notch behind it.
                knee.y = (knee.y + (to.x - from.x).abs() * dice.between(0.4, 1.2))
                    .min(high.y - 0.3 * grain)
                    .max(knee.y);
                knee.x += (to.x - knee.x) * 0.25;
            }
            stair.extend([knee, to]);
        }
        if low != leg[0] {
            stair.reverse();
        }
        worn.extend(&stair[1..]);
    }
    worn
}

/// Cuts every corner but the ends.
pub fn soften(line: &[Point]) -> Vec<Point> {
    let cut = line
        .windows(2)
        .flat_map(|leg| [leg[0].toward(leg[1], 0.25), leg[0].toward(leg[1], 0.75)]);
    line.first()
        .copied()
        .into_iter()
        .chain(cut)
        .chain(line.last().copied())
        .collect()
}
