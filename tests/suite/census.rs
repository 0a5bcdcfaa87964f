//! How much choice the routes of many cliffs offer. `examples/sweep.rs` prints it.

use std::collections::BTreeSet;

use cragsmith::Cliff;
use cragsmith::cliff::{GROUND, PitchKind, SUMMIT};

#[derive(Default)]
pub struct Census {
    pub cliffs: f64,
    pub stances: f64,
    /// Stances with three or more pitches.
    pub forks: f64,
    pub pitches: f64,
    pub ordinary: f64,
    pub ordinary_m: f64,
    /// Cliffs of 8 to 22 stances.
    pub keyable: f64,
    /// Cliffs where the easiest crux costs extra pitches.
    pub trade_offs: f64,
}

/// The fewest pitches to the summit, of this Grade or easier.
fn fewest_pitches(cliff: &Cliff, hardest: u8) -> Option<usize> {
    let mut reached = BTreeSet::from([GROUND]);
    (1..=cliff.pitches.len()).find(|_| {
        let exits = reached.iter().flat_map(|place| cliff.exits(place));
        let open: Vec<_> = exits
            .filter(|exit| cliff.pitch(&exit.pitch).unwrap().grade <= hardest)
            .collect();
        reached.extend(open.iter().map(|exit| &*exit.to));
        reached.contains(SUMMIT)
    })
}

impl Census {
    pub fn count(&mut self, cliff: &Cliff) {
        self.cliffs += 1.0;
        self.stances += cliff.stances.len() as f64;
        self.forks += cliff
            .stances
            .iter()
            .filter(|stance| stance.exits.len() >= 3)
            .count() as f64;
        self.pitches += cliff.pitches.len() as f64;
        for (from, to) in cliff
            .pitches
            .iter()
            .filter(|pitch| pitch.kind == PitchKind::Ordinary)
            .map(|pitch| pitch.ends())
        {
            self.ordinary += 1.0;
            self.ordinary_m += from.distance(to);
        }
        self.keyable += f64::from((8..=22).contains(&cliff.stances.len()));
        self.trade_offs += f64::from(
            fewest_pitches(cliff, cliff.easiest_crux().unwrap()) > fewest_pitches(cliff, u8::MAX),
        );
    }
}
