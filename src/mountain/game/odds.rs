//! A party's chances, from many simulated expeditions.

use serde::Serialize;

use super::{Course, DayPlan, MountainGame};
use crate::mountain::view::filled;

/// `summit`, `retreat` and `death` are one climber's chances, and add up to 1.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct TrekOdds {
    pub id: String,
    pub name: String,
    /// Stands on the top and comes home.
    pub summit: f64,
    /// Comes home without it.
    pub retreat: f64,
    pub death: f64,
    pub anyone_dies: f64,
    /// On average, from the road and back.
    pub days: f64,
    /// The same if all goes well.
    pub plan: Vec<DayPlan>,
}

impl MountainGame<'_> {
    /// How many expeditions the odds come from.
    pub const TREKS: u32 = 2000;

    /// Every course meets the same weather and dice, so that they can be compared.
    pub fn odds(&self, course: &Course) -> TrekOdds {
        let climbers = self.team.abilities.len();
        let [mut summits, mut deaths, mut disasters, mut days] = [0; 4];
        for seed in 0..Self::TREKS {
            let trek = self.play_by_days(course, seed.into(), None);
            let living = trek.living();
            summits += living.iter().filter(|who| trek.summited[**who]).count();
            deaths += climbers - living.len();
            disasters += usize::from(living.len() < climbers);
            days += trek.day as usize;
        }
        let each_trek = |count: usize| count as f64 / f64::from(Self::TREKS);
        let each_climber = |count: usize| each_trek(count) / climbers as f64;
        TrekOdds {
            id: course.id.clone(),
            name: course.name.clone(),
            summit: each_climber(summits),
            retreat: each_climber(climbers * Self::TREKS as usize - summits - deaths),
            death: each_climber(deaths),
            anyone_dies: each_trek(disasters),
            days: each_trek(days),
            plan: self.plan(course),
        }
    }

    /// What the figures mean, and how the simulated party decides.
    pub fn policy(&self) -> String {
        filled(
            "peak.policy",
            &[("treks", &crate::grammar::grouped(Self::TREKS.into()))],
        )
    }
}
