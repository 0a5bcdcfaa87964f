//! Where a drawing strays from the usual spacing. It may, so this is only for showing.

use std::ops::RangeInclusive;

use crate::Cliff;
use crate::cliff::Point;

/// From one stance to the next.
pub const SPACING_M: RangeInclusive<f64> = 10.0..=30.0;

/// Two places that are too near, or too far apart.
#[derive(Debug, Clone, PartialEq)]
pub struct Gap<'a> {
    pub places: [&'a str; 2],
    pub ends: [Point; 2],
}

/// The ends of each climbed pitch that is too short or too long, and each pair of stances that crowd each other.
pub fn odd_gaps(cliff: &Cliff) -> Vec<Gap<'_>> {
    let climbed = cliff
        .pitches
        .iter()
        .filter(|pitch| pitch.kind.is_climbing());
    let spans = climbed.map(|pitch| Gap {
        places: [&pitch.from, &pitch.to],
        ends: pitch.ends().into(),
    });
    let mut gaps: Vec<_> = spans
        .filter(|gap| !SPACING_M.contains(&gap.metres()))
        .collect();
    for (n, a) in cliff.stances.iter().enumerate() {
        for b in &cliff.stances[n + 1..] {
            let gap = Gap {
                places: [&a.id, &b.id],
                ends: [a.at(), b.at()],
            };
            let is_listed = |other: &Gap| gap.places.iter().all(|id| other.places.contains(id));
            if gap.metres() < *SPACING_M.start() && !gaps.iter().any(is_listed) {
                gaps.push(gap);
            }
        }
    }
    gaps
}

impl Gap<'_> {
    pub fn metres(&self) -> f64 {
        self.ends[0].distance(self.ends[1])
    }
}
