//! The weather flower: 19 flat-topped hexes in columns of 3, 4, 5, 4 and 3.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Prose, Question, When};

keywords! {
    /// A way out of a flat-topped hex.
    Bearing, "bearing" { N = "N", Ne = "NE", Se = "SE", S = "S", Sw = "SW", Nw = "NW" }
}

impl Bearing {
    /// Where a roll of 2D6 moves the weather.
    pub fn rolled(two_d6: u32) -> Self {
        match two_d6 {
            ..=3 => Self::Ne,
            4 | 5 => Self::Se,
            6 | 7 => Self::S,
            8 | 9 => Self::Sw,
            10 | 11 => Self::Nw,
            _ => Self::N,
        }
    }

    /// One step: columns to the right, and half-hexes up.
    pub fn step(self) -> (i32, i32) {
        [(0, 2), (1, 1), (1, -1), (0, -2), (-1, -1), (-1, 1)][self as usize]
    }
}

/// One hex of the flower.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Sky {
    /// A word or two, to fit in its hex.
    pub name: String,
    pub text: Prose,
    /// The checklist answers that it turns to "no".
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub no: Vec<Question>,
    /// The pitch conditions that it sets off.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub brings: Vec<When>,
    /// Edges of the flower that cannot be crossed from here: the weather stays.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub blocked: Vec<Bearing>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Weather {
    /// In the order of [`Weather::PLACES`]. The day starts in the first.
    pub flower: Vec<Sky>,
}

impl Weather {
    /// Each hex's column and half-hexes above the centre: from the bottom up, then from left to right.
    #[rustfmt::skip]
    pub const PLACES: [(i32, i32); 19] = [
        (0, -4), (-1, -3), (1, -3), (-2, -2), (0, -2), (2, -2), (-1, -1), (1, -1), (-2, 0), (0, 0),
        (2, 0), (-1, 1), (1, 1), (-2, 2), (0, 2), (2, 2), (-1, 3), (1, 3), (0, 4),
    ];

    /// The hex that the weather moves to. Off the edge it comes in at the far end of the same line.
    pub fn next(&self, from: usize, bearing: Bearing) -> usize {
        if self.flower[from].blocked.contains(&bearing) {
            return from;
        }
        let ((column, up), (across, rise)) = (Self::PLACES[from], bearing.step());
        let hex = |steps: i32| {
            Self::PLACES
                .iter()
                .position(|at| *at == (column + across * steps, up + rise * steps))
        };
        [1, -4, -3, -2].into_iter().find_map(hex).unwrap_or(from)
    }
}
