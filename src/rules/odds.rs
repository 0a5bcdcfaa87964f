//! A party's chances on a cliff's routes.

use serde::Serialize;

use super::{Game, Itinerary, RouteOdds};
use crate::Result;
use crate::cliff::Route;
use crate::engine::{Best, Effort, safest};
use crate::order::Order;

/// A fraction of a second's work.
const EFFORT: Effort = Effort {
    work: 600_000,
    least_runs: 100,
};

#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct CliffOdds {
    pub safest: RouteOdds,
    pub fastest: RouteOdds,
    pub easiest: RouteOdds,
    /// The cliff's own routes.
    pub routes: Vec<RouteOdds>,
}

/// The likeliest ways and the cliff's own routes, simulated.
struct Comparison {
    ways: Vec<Itinerary>,
    odds: Vec<RouteOdds>,
    /// Which is best at each of [`Best::ALL`].
    best: [usize; 3],
}

/// "12%", "<1%" or ">99%".
pub fn percent(share: f64) -> String {
    match (share * 100.0).round() {
        0.0 if share > 0.0 => "<1%".into(),
        100.0 if share < 1.0 => ">99%".into(),
        whole => format!("{whole}%"),
    }
}

impl Game<'_> {
    /// From the party's start until sunset.
    pub fn daylight_min(&self) -> Option<u32> {
        self.engine.daylight_min()
    }

    /// The odds on one way, from this many climbs, or as many as are quick.
    pub fn odds(&self, itinerary: &Itinerary, runs: Option<usize>) -> RouteOdds {
        let engine = &self.engine;
        let runs = runs.unwrap_or_else(|| engine.runs(EFFORT, [itinerary]));
        let named = engine
            .named()
            .find(|(_, named)| named.legs == itinerary.legs);
        let crux = engine.legs(itinerary).rev().max_by_key(|leg| leg.grade);
        RouteOdds {
            id: named.as_ref().map(|(route, _)| route.id.clone()),
            name: named.map(|(route, _)| route.name.clone()),
            pitches: self.pitches(itinerary),
            fixed: self.fixed(itinerary),
            directions: self.directions(itinerary),
            crux: crux.map(|leg| self.leg_name(leg)).unwrap_or_default(),
            crux_grade: crux.map_or(0, |leg| leg.grade),
            ..engine.simulate(itinerary, runs.max(1))
        }
    }

    /// The safest, fastest and easiest ways, and the named routes, from as many climbs of each as are quick.
    pub fn survey(&self) -> Result<CliffOdds> {
        Ok(self.listed(&self.compare(None)?))
    }

    /// The same, from this many climbs of each.
    pub fn survey_with(&self, runs: usize) -> Result<CliffOdds> {
        Ok(self.listed(&self.compare(Some(runs))?))
    }

    /// How simulated parties decide, and what the figures leave out.
    pub fn policy(&self) -> String {
        let rules = self.rules();
        let spent = rules.words("policy.spent");
        let rest = rules.words("policy.rest");
        let mut policy = self
            .view
            .phrase_by_way("policy.all", &[("spent", &spent), ("rest", &rest)]);
        if self.view.cliff.is_garrisoned() {
            let chance = super::percent(self.engine.numbers.policy.quiet_chance);
            policy = policy + " " + &rules.phrase("garrison.policy", &[("chance", &chance)]);
        }
        Vec::from_iter(policy.split_whitespace()).join(" ")
    }

    pub(super) fn best(&self, best: Best) -> Result<Itinerary> {
        let mut comparison = self.compare(None)?;
        Ok(comparison.ways.swap_remove(comparison.best[best as usize]))
    }

    pub(super) fn likeliest(&self, best: Best) -> Result<Itinerary> {
        let found = self.engine.likeliest(best);
        found.ok_or_else(|| error!("no line of known pitches joins the ground to the summit"))
    }

    /// Whether the party can know of every pitch.
    pub(super) fn is_in_sight(&self, itinerary: &Itinerary) -> bool {
        let mut legs = self.engine.legs(itinerary);
        legs.all(|leg| !self.engine.network.is_hidden(leg))
    }

    fn compare(&self, runs: Option<usize>) -> Result<Comparison> {
        let mut ways = vec![self.likeliest(Best::Easiest)?];
        let likely = [Best::Safest, Best::Fastest].map(|best| self.engine.likeliest(best));
        let named = self.engine.named().map(|(_, way)| way);
        for way in likely.into_iter().flatten().chain(named) {
            ways.extend(Some(way).filter(|way| !ways.contains(way)));
        }
        // Those that the party cannot see go last, since they are no choice.
        ways.order_by_key(|way| !self.is_in_sight(way));
        let runs = runs.unwrap_or_else(|| self.engine.runs(EFFORT, &ways));
        let odds = Vec::from_iter(ways.iter().map(|way| self.odds(way, Some(runs))));
        let in_sight = ways.partition_point(|way| self.is_in_sight(way));
        let choices = Vec::from_iter(&odds[..in_sight]);
        let contenders = RouteOdds::contenders(&choices).into_iter();
        let fastest = contenders.min_by_key(|at| odds[*at].minutes.unwrap_or(u32::MAX));
        let best = [safest(&choices), fastest, None].map(Option::unwrap_or_default);
        Ok(Comparison { ways, odds, best })
    }

    fn listed(&self, Comparison { ways, odds, best }: &Comparison) -> CliffOdds {
        let [safest, fastest, easiest] = best.map(|at| odds[at].clone());
        let named = |(route, way): (&Route, Itinerary)| {
            let odds = &odds[ways.iter().position(|known| *known == way)?];
            Some(odds).filter(|odds| odds.id.as_ref() == Some(&route.id))
        };
        let routes = self.engine.named().filter_map(named);
        CliffOdds {
            safest,
            fastest,
            easiest,
            routes: routes.cloned().collect(),
        }
    }
}
