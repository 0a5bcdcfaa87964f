//! Outlines of whole cliffs, as they might be sketched in a few strokes.

use crate::cliff::{Point, Shape, pt};
use crate::dice::Stream;

/// Each is x and y in turn, in hundredths of the width and the height, between the two ends of the foot. Every top is
/// broad enough for two routes and a goal.
type OutlineSteps = &'static [u8];

const DOMES: &[OutlineSteps] = &[
    // Half of it has fallen away.
    &[
        4, 22, 11, 48, 20, 70, 32, 87, 46, 97, 60, 100, 73, 99, 78, 94, 80, 64, 86, 58, 89, 34, 96,
        27,
    ],
    // A lower hump leans on it.
    &[
        3, 30, 7, 50, 14, 63, 23, 66, 30, 61, 34, 78, 42, 93, 54, 100, 70, 99, 81, 90, 86, 72, 92,
        66, 96, 36,
    ],
    // Shells have peeled off it in steps.
    &[
        2, 26, 9, 38, 11, 58, 20, 68, 23, 84, 34, 96, 48, 100, 64, 97, 72, 90, 75, 76, 85, 68, 88,
        46, 97, 33,
    ],
    // A whale's back, with a steep brow.
    &[
        2, 38, 6, 46, 8, 76, 14, 93, 25, 100, 42, 99, 57, 92, 63, 82, 74, 78, 83, 64, 86, 48, 95,
        36,
    ],
    // It is split from the top.
    &[
        3, 28, 10, 42, 13, 70, 22, 91, 35, 100, 52, 99, 62, 92, 66, 72, 70, 82, 79, 84, 88, 72, 91,
        44, 97, 30,
    ],
];

const PEAKS: &[OutlineSteps] = &[
    // A wedge, with a long back and a sheer end.
    &[
        3, 24, 14, 44, 27, 57, 33, 72, 48, 86, 60, 96, 72, 100, 80, 93, 84, 62, 92, 50, 97, 22,
    ],
    // A saw.
    &[
        3, 34, 10, 64, 16, 56, 24, 82, 30, 75, 38, 95, 48, 100, 60, 94, 68, 73, 76, 84, 84, 56, 90,
        62, 97, 28,
    ],
    // A broad pyramid with its tip knocked off.
    &[
        4, 22, 17, 52, 24, 58, 35, 93, 44, 100, 62, 96, 71, 76, 80, 70, 94, 30,
    ],
];

const TOWERS: &[OutlineSteps] = &[
    // A keep with a lower stage.
    &[
        5, 22, 9, 62, 13, 70, 29, 72, 33, 96, 52, 100, 80, 97, 85, 58, 92, 50, 96, 18,
    ],
    // It has a thumb.
    &[
        6, 20, 13, 58, 17, 95, 36, 100, 63, 96, 68, 62, 74, 60, 77, 80, 86, 78, 91, 42, 96, 16,
    ],
    // A butte on a broad plinth.
    &[
        8, 16, 17, 30, 20, 90, 27, 98, 52, 100, 76, 96, 81, 86, 83, 34, 93, 18,
    ],
];

const WALLS: &[OutlineSteps] = &[
    // A scarp that climbs to a prow.
    &[
        2, 52, 6, 76, 24, 81, 28, 76, 33, 86, 55, 92, 72, 98, 90, 100, 95, 96, 98, 44,
    ],
    // Two bastions with a saddle between.
    &[
        2, 60, 6, 95, 20, 100, 38, 97, 46, 84, 58, 81, 66, 91, 84, 93, 90, 66, 97, 58,
    ],
    // A high middle, with a step down at each end.
    &[
        2, 48, 5, 72, 19, 76, 24, 96, 46, 100, 70, 97, 75, 83, 91, 80, 97, 46,
    ],
];

/// An outline with every corner moved a little, or none if the shape's own rule is to be used.
pub fn of(shape: Shape, dice: &mut Stream) -> Vec<Point> {
    /// How far a corner may move, as a share of the way to its nearer neighbour, and of the drop from the top.
    const SLIDE: f64 = 0.4;
    const SINK: f64 = 0.22;
    let (outlines, chance) = match shape {
        Shape::Dome => (DOMES, 1.0),
        Shape::Peak => (PEAKS, 0.62),
        Shape::Tower => (TOWERS, 0.7),
        Shape::Wall | Shape::SeaCliff | Shape::Chasm | Shape::Shaft => (WALLS, 0.55),
    };
    if !dice.chance(chance) {
        return Vec::new();
    }
    let corners = dice
        .pick(outlines)
        .as_chunks::<2>()
        .0
        .iter()
        .map(|[x, y]| pt(f64::from(*x), f64::from(*y)) * 0.01);
    let corners: Vec<_> = [pt(0.0, 0.0)]
        .into_iter()
        .chain(corners)
        .chain([pt(1.0, 0.0)])
        .collect();
    let moved = corners.windows(3).map(|three| {
        let [before, at, after] = [three[0], three[1], three[2]];
        let room = (at.x - before.x).min(after.x - at.x);
        at + pt(
            dice.about(SLIDE * room),
            dice.about(SINK * at.y.min(1.0 - at.y)),
        )
    });
    [pt(0.0, 0.0)]
        .into_iter()
        .chain(moved)
        .chain([pt(1.0, 0.0)])
        .collect()
}
