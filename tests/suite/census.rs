//! How big many cliffs are, and how much choice their routes offer. `examples/measures.rs` prints it.

use std::collections::BTreeSet;

use cragsmith::cliff::PitchKind;
use cragsmith::document::key_words;
use cragsmith::rules::{Game, Party};
use cragsmith::{Cliff, View};

/// A choice of route is real if the quickest way has this many more falls, and the surest takes this much longer.
const MORE_FALLS: f64 = 0.3;
const LONGER: f64 = 1.2;
/// The safest way should kill somebody in under this share of climbs.
const DEADLY: f64 = 0.05;
pub const MOST_WORDS: usize = 1900;

/// Sums, over the cliffs that have been counted.
#[derive(Default)]
pub struct Census {
    pub cliffs: f64,
    pub stances: f64,
    /// Stances with three or more pitches.
    pub junctions: f64,
    pub pitches: f64,
    pub ordinary: f64,
    pub ordinary_m: f64,
    /// Cliffs of 9 to 13 stances and 14 to 20 pitches.
    pub example_sized: f64,
    pub words: f64,
    /// Cliffs whose key has at most `MOST_WORDS`.
    pub brief: f64,
    /// Cliffs whose ways have been climbed, and those of them with a real choice, a roll on the quickest way, and a
    /// safe way.
    pub climbed: f64,
    pub dilemmas: f64,
    pub rolled: f64,
    pub safe: f64,
}

impl Census {
    pub fn of(cliff: &Cliff) -> Self {
        let ordinary = cliff
            .pitches
            .iter()
            .filter(|pitch| pitch.kind == PitchKind::Ordinary);
        let apart: Vec<_> = ordinary
            .map(|pitch| pitch.ends().0.distance(pitch.ends().1))
            .collect();
        let words = key_words(View::new(cliff, Default::default()));
        Self {
            cliffs: 1.0,
            stances: cliff.stances.len() as f64,
            junctions: cliff
                .stances
                .iter()
                .filter(|stance| stance.exits.len() >= 3)
                .count() as f64,
            pitches: cliff.pitches.len() as f64,
            ordinary: apart.len() as f64,
            ordinary_m: apart.iter().sum(),
            example_sized: ((9..=13).contains(&cliff.stances.len())
                && (14..=20).contains(&cliff.pitches.len()))
            .into(),
            words: words as f64,
            brief: (words <= MOST_WORDS).into(),
            ..Self::default()
        }
    }

    /// The same, with each way that `odds` lists climbed `runs` times by the typical Troika party.
    pub fn climbing(cliff: &Cliff, runs: usize) -> Self {
        let game = Game::new(View::new(cliff, Default::default()), Party::default()).unwrap();
        let odds = game.survey_with(runs).unwrap();
        let mut seen = BTreeSet::new();
        let ways = [&odds.safest, &odds.fastest, &odds.easiest]
            .into_iter()
            .chain(&odds.routes);
        let ways: Vec<_> = ways
            .filter(|way| way.minutes.is_some() && seen.insert(&way.pitches))
            .collect();
        let quickest = ways.iter().min_by_key(|way| way.minutes);
        let surest = ways.iter().min_by(|a, b| a.falls.total_cmp(&b.falls));
        let is_dilemma = quickest.zip(surest).is_some_and(|(quickest, surest)| {
            let [quick_min, sure_min] =
                [quickest, surest].map(|way| f64::from(way.minutes.unwrap_or(0)));
            quickest.falls >= surest.falls + MORE_FALLS && sure_min >= LONGER * quick_min
        });
        Self {
            climbed: 1.0,
            dilemmas: is_dilemma.into(),
            rolled: quickest.is_some_and(|way| way.rolls >= 1.0).into(),
            safe: (odds.safest.death < DEADLY).into(),
            ..Self::of(cliff)
        }
    }
}

impl std::iter::Sum for Census {
    fn sum<I: Iterator<Item = Self>>(each: I) -> Self {
        each.fold(Self::default(), |a, b| Self {
            cliffs: a.cliffs + b.cliffs,
            stances: a.stances + b.stances,
            junctions: a.junctions + b.junctions,
            pitches: a.pitches + b.pitches,
            ordinary: a.ordinary + b.ordinary,
            ordinary_m: a.ordinary_m + b.ordinary_m,
            example_sized: a.example_sized + b.example_sized,
            words: a.words + b.words,
            brief: a.brief + b.brief,
            climbed: a.climbed + b.climbed,
            dilemmas: a.dilemmas + b.dilemmas,
            rolled: a.rolled + b.rolled,
            safe: a.safe + b.safe,
        })
    }
}
