//! How each rock stands and breaks. Lengths are in grains: metres, on a cliff of 100 m.

use crate::cliff::RockKind;

/// How a rib ends at the top.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Head {
    Spire,
    Flat,
    Round,
    /// A knife edge that slopes all the way down.
    Fin,
}

pub struct Habit {
    pub head: Head,
    /// The height of a step in the skyline, and how square it is, from 0 to 1.
    pub step: f64,
    pub square: f64,
    /// A rib's width, as a share of the cliff's lesser side.
    pub rib: f64,
    /// In degrees: how far the upright joints lean together, how far each strays, and how far cross joints stray.
    pub lean: f64,
    pub stray: f64,
    pub cross_stray: f64,
    /// A piece this many times as tall as wide takes a cross joint.
    pub tallness: f64,
    pub diagonals: f64,
    /// Where splitting stops, on the most broken rock and on the blankest.
    pub area: [f64; 2],
    /// How far a joint pushes its halves apart, and turns them.
    pub throw: f64,
    pub tilt: f64,
    /// The thinnest and the thickest bed.
    pub beds: Option<[f64; 2]>,
    /// The least and most dip.
    pub dip: [f64; 2],
    pub fold: f64,
    /// Breaks along every bed, and then into columns this wide.
    pub columns: Option<f64>,
}

const GRANITE: Habit = Habit {
    head: Head::Spire,
    step: 8.0,
    square: 0.75,
    rib: 0.36,
    lean: 4.0,
    stray: 6.0,
    cross_stray: 24.0,
    tallness: 3.2,
    diagonals: 0.2,
    area: [14.0, 300.0],
    throw: 1.3,
    tilt: 0.36,
    beds: None,
    dip: [0.0, 0.0],
    fold: 0.0,
    columns: None,
};

#[rustfmt::skip]
pub fn of(rock: RockKind) -> Habit {
    match rock {
        RockKind::Granite => GRANITE,
        RockKind::Limestone => Habit {
            head: Head::Flat, step: 6.0, square: 0.7, rib: 0.4, stray: 7.0, cross_stray: 6.0, tallness: 3.4,
            diagonals: 0.06, area: [45.0, 480.0], throw: 1.0, tilt: 0.3, beds: Some([2.0, 13.0]), dip: [0.12, 0.28],
            fold: 0.8, ..GRANITE
        },
        RockKind::Sandstone => Habit {
            head: Head::Flat, step: 9.0, square: 0.95, rib: 0.3, lean: 0.0, stray: 2.0, cross_stray: 2.0,
            tallness: 14.0, diagonals: 0.0, area: [170.0, 700.0], throw: 0.9, tilt: 0.2, beds: Some([1.3, 17.0]),
            dip: [0.0, 0.02], fold: 0.25, ..GRANITE
        },
        RockKind::Basalt => Habit {
            head: Head::Flat, step: 7.0, square: 1.0, rib: 0.42, lean: 2.0, stray: 0.8, cross_stray: 14.0,
            tallness: 1.3, diagonals: 0.25, area: [9.0, 34.0], throw: 0.55, tilt: 0.4, beds: Some([15.0, 30.0]),
            dip: [0.0, 0.06], fold: 1.6, columns: Some(2.5),
        },
        RockKind::Gneiss => Habit {
            step: 9.0, square: 0.5, rib: 0.46, lean: 13.0, stray: 8.0, cross_stray: 7.0, tallness: 1.7,
            diagonals: 0.08, area: [50.0, 460.0], tilt: 0.3, beds: Some([0.9, 5.0]), dip: [0.35, 0.65], fold: 3.4,
            ..GRANITE
        },
        RockKind::Chalk => Habit {
            head: Head::Fin, step: 13.0, square: 0.3, rib: 0.27, lean: 0.0, stray: 3.5, cross_stray: 40.0,
            tallness: 16.0, diagonals: 0.0, area: [110.0, 380.0], throw: 0.45, tilt: 0.22, beds: Some([3.5, 9.0]),
            dip: [0.0, 0.07], fold: 0.4, ..GRANITE
        },
        RockKind::Conglomerate => Habit {
            head: Head::Round, step: 15.0, square: 0.55, rib: 0.27, lean: 2.0, stray: 4.0, cross_stray: 8.0,
            tallness: 12.0, diagonals: 0.0, area: [420.0, 1300.0], throw: 0.8, tilt: 0.1, beds: Some([4.0, 15.0]),
            dip: [0.03, 0.14], fold: 0.5, ..GRANITE
        },
        RockKind::Ice => Habit {
            head: Head::Round, step: 10.0, square: 0.7, rib: 0.34, lean: 0.0, stray: 2.5, cross_stray: 35.0,
            tallness: 9.0, diagonals: 0.03, area: [35.0, 260.0], throw: 0.8, tilt: 0.25, beds: Some([13.0, 27.0]),
            dip: [0.0, 0.12], fold: 2.2, ..GRANITE
        },
    }
}
