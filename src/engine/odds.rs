//! A party's chances on whole routes, from many simulated climbs, and the one ranking of them.

use serde::Serialize;

use super::{Ending, Engine, Itinerary};
use crate::dice::Stream;

const MOST_RUNS: usize = 10_000;
/// Standard errors on each side of a 95% interval.
const CONFIDENCE: f64 = 1.96;

/// How much to simulate.
#[derive(Clone, Copy)]
pub(crate) struct Effort {
    /// In pitches climbed by one climber.
    pub work: usize,
    pub least_runs: usize,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize)]
pub struct RouteOdds {
    /// Of the cliff's route with just these pitches, if there is one.
    pub id: Option<String>,
    pub name: Option<String>,
    pub pitches: Vec<String>,
    /// On a descent: the pitches that a rope is left on.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub fixed: Vec<String>,
    /// Its pitches, and on a descent its use of the ropes, in words.
    pub directions: String,
    /// The hardest pitch.
    pub crux: String,
    pub crux_grade: u8,
    pub runs: usize,
    /// Everyone alive and on top, before any deadline that loses the errand. On a descent they have been to the
    /// bottom first.
    pub summit: f64,
    /// Everyone alive, and not all on top in time.
    pub retreat: f64,
    /// Someone dead or carried off.
    pub death: f64,
    /// The widest of those three's 95% margins.
    pub margin: f64,
    /// The part of `retreat` that did top out, but too late.
    pub late: f64,
    /// The share that found a pitch shut, and took another way.
    pub diverted: f64,
    /// The median of the climbs that topped out, late ones and nights included.
    pub minutes: Option<u32>,
    /// Whether that median climb stopped to sleep.
    pub slept: bool,
    /// The share of those that topped out before the first sunset.
    pub by_daylight: Option<f64>,
    /// In the mean climb: falls, leads that needed dice, and steps of the alarm.
    pub falls: f64,
    pub rolls: f64,
    pub alarm: f64,
    /// The share of leads that needed dice.
    pub rolled: f64,
}

/// Half the width of Agresti and Coull's 95% interval, which stays honest near 0 and 1.
fn margin(share: f64, runs: usize) -> f64 {
    let padded = runs as f64 + 4.0;
    let share = (share * runs as f64 + 2.0) / padded;
    CONFIDENCE * (share * (1.0 - share) / padded).sqrt()
}

/// Of these ways, the one with fewest deaths. Where the runs cannot tell deaths apart, it is the one that tops out
/// most; and where they cannot tell that either, the one with fewest falls.
pub(crate) fn safest(ways: &[&RouteOdds]) -> Option<usize> {
    let mut tied = RouteOdds::contenders(ways);
    let losses: [fn(&RouteOdds) -> f64; 2] = [|odds| odds.death, |odds| 1.0 - odds.summit];
    for loss in losses {
        let least = tied.iter().map(|at| loss(ways[*at])).reduce(f64::min)?;
        tied.retain(|at| {
            let own = loss(ways[*at]);
            let runs = ways[*at].runs;
            own - least <= libm::hypot(margin(own, runs), margin(least, runs))
        });
    }
    let order = |a: &usize, b: &usize| {
        let (a, b) = (ways[*a], ways[*b]);
        a.falls.total_cmp(&b.falls).then(a.minutes.cmp(&b.minutes))
    };
    tied.into_iter().min_by(order)
}

impl RouteOdds {
    /// A way that the party seldom finishes, or is mostly turned aside from, is neither safe nor fast. But where
    /// every way that is finished kills more often than it tops out, one that ends in a retreat is the safer.
    pub(crate) fn contenders(ways: &[&Self]) -> Vec<usize> {
        let finished = |odds: &Self| odds.summit * (1.0 - odds.diverted);
        let most = ways.iter().map(|odds| finished(odds)).fold(0.0, f64::max);
        let is_worth = |odds: &Self| finished(odds) * 2.0 >= most && odds.summit > odds.death;
        let is_any = ways.iter().any(|odds| is_worth(odds));
        Vec::from_iter((0..ways.len()).filter(|at| !is_any || is_worth(ways[*at])))
    }
}

impl Engine<'_> {
    /// How many climbs of each way fit the effort. Frequent encounter checks cost as much as pitches do.
    pub fn runs<'i>(&self, effort: Effort, ways: impl IntoIterator<Item = &'i Itinerary>) -> usize {
        let every_min = usize::from(self.cliff.encounters.every_min);
        let checks = 60usize.checked_div(every_min).unwrap_or(0).max(1);
        let pitches: usize = ways.into_iter().map(|way| way.legs.len()).sum();
        let work = pitches * self.party.climbers.len().max(4) * (1 + checks) / 2;
        (effort.work / work.max(1)).clamp(effort.least_runs, MOST_RUNS) / 10 * 10
    }

    /// Every way and party is given the same seeds, so they are compared on the same dice. The names are left empty.
    pub fn simulate(&self, itinerary: &Itinerary, runs: usize) -> RouteOdds {
        let mut sums = RouteOdds::default();
        let mut leads = 0.0;
        let mut times = Vec::with_capacity(runs);
        for run in 0..runs {
            let seed = Stream::new(0).nth(run as u64).key();
            let (climb, diverted) = self.play(itinerary, seed, None);
            let ending = climb.ending();
            *match ending {
                Ending::Summit => &mut sums.summit,
                Ending::Retreat => &mut sums.retreat,
                Ending::Death => &mut sums.death,
            } += 1.0;
            if ending != Ending::Death && climb.is_accomplished() {
                times.push((climb.minutes(), climb.woke > self.start_min));
                sums.late += f64::from(climb.late);
            }
            sums.diverted += f64::from(diverted);
            sums.falls += f64::from(climb.falls);
            sums.rolls += f64::from(climb.rolled_leads);
            sums.alarm += climb.alarm as f64;
            leads += f64::from(climb.leads);
        }
        times.sort_unstable();
        let mean = |sum: f64| sum / runs as f64;
        let median = times.get(times.len() / 2);
        let by_daylight = |light| {
            times.partition_point(|(minutes, _)| *minutes <= light) as f64 / times.len() as f64
        };
        let endings = [sums.summit, sums.retreat, sums.death].map(mean);
        let [summit, retreat, death] = endings;
        let margins = endings.map(|share| margin(share, runs));
        RouteOdds {
            runs,
            summit,
            retreat,
            death,
            margin: margins.into_iter().fold(0.0, f64::max),
            late: mean(sums.late),
            diverted: mean(sums.diverted),
            minutes: median.map(|(minutes, _)| *minutes),
            slept: median.is_some_and(|(_, slept)| *slept),
            by_daylight: median.and(self.daylight_min()).map(by_daylight),
            falls: mean(sums.falls),
            rolls: mean(sums.rolls),
            alarm: mean(sums.alarm),
            rolled: sums.rolls / leads.max(1.0),
            ..sums
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// From each way's summits and deaths, in 1,000 climbs.
    fn safest_of(ways: &[(f64, f64)]) -> Option<usize> {
        let odds = ways.iter().map(|&(summit, death)| RouteOdds {
            runs: 1000,
            summit,
            death,
            ..RouteOdds::default()
        });
        safest(&Vec::from_iter(&Vec::from_iter(odds)))
    }

    #[test]
    fn deaths_decide_only_beyond_the_margin_and_among_ways_worth_climbing() {
        assert_eq!(safest_of(&[(0.83, 0.012), (0.98, 0.015)]), Some(1));
        assert_eq!(safest_of(&[(0.84, 0.16), (0.75, 0.07)]), Some(1));
        assert_eq!(safest_of(&[(0.0, 0.0), (0.8, 0.12)]), Some(1));
        assert_eq!(safest_of(&[(0.3, 0.48), (0.0, 0.08)]), Some(1));
    }
}
