//! Finding a way up for one party, and a way off from anywhere. A locked pitch is reached only by way of its key.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::round_trip::Tactics;
use super::{Climb, Engine, Leg, Position};
use crate::cliff::{Question, Route};

/// Each key doubles the search. A pitch behind any further key stays shut until the party has been there.
const MOST_KEYS: usize = 6;
/// Costs are in minutes. A fall that a rope stops is worth this many, and one that it does not, this many.
pub(super) const ROPED_FALL: f64 = 1000.0;
pub(super) const GROUND_FALL: f64 = 30_000.0;
/// In a retreat, an abseil beats any climbing.
const ABSEIL: u64 = 10;
const DOWN_CLIMB: u64 = 100;
/// A cost that only a leg with no alternative is worth.
pub(super) const LAST_RESORT: u64 = 1 << 40;
/// Keeps the cost of a hopeless pitch finite.
pub(super) const LEAST_CHANCE: f64 = 1e-3;

keywords! {
    /// What a route can be best at.
    Best, "route" { Safest = "safest", Fastest = "fastest", Easiest = "easiest" }
}

/// Legs that join, from the ground to the summit; or on a descent, from the summit to the ground and back.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Itinerary {
    pub(crate) legs: Vec<usize>,
    pub(crate) tactics: Tactics,
}

impl Itinerary {
    pub(crate) fn up(legs: Vec<usize>) -> Self {
        Self {
            legs,
            tactics: Tactics::default(),
        }
    }
}

impl<'a> Engine<'a> {
    pub fn legs<'i>(
        &'i self,
        itinerary: &'i Itinerary,
    ) -> impl DoubleEndedIterator<Item = &'i Leg> {
        itinerary.legs.iter().map(|leg| &self.network.legs[*leg])
    }

    /// The cheapest legs to the goal, for a party that has been to `visited`. A leg with no cost is shut.
    pub(super) fn cheapest(
        &self,
        (from, goal): (Position, Position),
        visited: &[Position],
        cost: impl Fn(usize, &Leg) -> Option<u64>,
    ) -> Option<Vec<usize>> {
        let network = &self.network;
        let mut keys = Vec::new();
        for key in network.gates.iter().flat_map(|gate| &gate.keys) {
            if !visited.contains(key) && !keys.contains(key) && keys.len() < MOST_KEYS {
                keys.push(*key);
            }
        }
        let bit = |at: &Position| keys.iter().position(|key| key == at).map_or(0, |n| 1 << n);
        // A state is a node and the keys in hand. Each keeps its cost, and the state and leg that led to it.
        let state_of = |at: Position, held: usize| Some(at.node()? << keys.len() | held);
        let mut best = vec![(u64::MAX, 0, 0); network.nodes() << keys.len()];
        let start = state_of(from, bit(&from))?;
        best[start].0 = 0;
        let mut queue = BinaryHeap::from([Reverse((0, start))]);
        while let Some(Reverse((spent, state))) = queue.pop() {
            let (least, _, came_by) = best[state];
            let at = match state == start {
                true => from,
                false => network.legs[came_by].to,
            };
            if at == goal {
                let trail = std::iter::successors(Some(state), |state| Some(best[*state].1));
                let trail = trail.take_while(|state| *state != start);
                let mut legs = Vec::from_iter(trail.map(|state| best[state].2));
                legs.reverse();
                return Some(legs);
            }
            if spent > least || (at == Position::Summit && state != start) {
                continue;
            }
            let held = state % (1 << keys.len());
            for (number, leg) in network.exits(at) {
                let has = |key| visited.contains(key) || held & bit(key) != 0;
                let cost = cost(number, leg).filter(|_| network.keys(leg).iter().all(has));
                let next = state_of(leg.to, held | bit(&leg.to))?;
                let total = cost.map(|cost| spent + cost);
                if let Some(total) = total.filter(|total| *total < best[next].0) {
                    best[next] = (total, state, number);
                    queue.push(Reverse((total, next)));
                }
            }
        }
        None
    }

    /// What each leg costs this party's best leader, setting out. A hidden leg has no cost.
    fn costs(&self, best: Best) -> Vec<Option<u64>> {
        let fresh = self.start(0);
        let leader = fresh.leader;
        // Danger is judged with one answer against the party, as sooner or later one is.
        let mut pressed = fresh.clone();
        pressed.climbers[leader].holding |= !self.party.no.contains(&Question::Hands);
        let tries = |climb, leg| {
            let chance = self.chance(leader, &self.reckon(climb, leg, leader));
            1.0 / chance.max(LEAST_CHANCE)
        };
        let cost = |leg| {
            let odds = self.reckon(&fresh, leg, leader);
            let climbers = self.party.climbers.len() as f64;
            // Each follower and each failed try takes half the leader's time.
            let times = f64::midpoint(climbers, tries(&fresh, leg));
            let minutes = f64::from(odds.minutes) * if leg.walk { 1.0 } else { times };
            let is_deadly = leg.ground_fall || !self.is_roped(&fresh, leg, leader);
            let fall = if is_deadly { GROUND_FALL } else { ROPED_FALL };
            let cost = match best {
                _ if !odds.possible || leg.free_hanging => LAST_RESORT,
                Best::Safest => ((tries(&pressed, leg) - 1.0) * fall + minutes) as u64,
                Best::Fastest => minutes as u64,
                Best::Easiest => u64::from(leg.grade).pow(2),
            };
            (!self.network.is_hidden(leg)).then_some(cost + 1)
        };
        self.network.legs.iter().map(cost).collect()
    }

    fn dangers(&self) -> &[Option<u64>] {
        self.dangers.get_or_init(|| self.costs(Best::Safest))
    }

    /// The best way by the look of its pitches alone. The easiest has the lowest crux.
    pub fn likeliest(&self, best: Best) -> Option<Itinerary> {
        match self.cliff.is_descent() {
            true => self.best_round_trip(best),
            false => self.best_ascent(best).map(Itinerary::up),
        }
    }

    pub(super) fn best_ascent(&self, best: Best) -> Option<Vec<usize>> {
        let costs = self.costs(best);
        let under = |crux: u8| {
            let cost = |number: usize, leg: &Leg| costs[number].filter(|_| leg.grade <= crux);
            let ends = (Position::Ground, Position::Summit);
            self.cheapest(ends, &[Position::Ground], cost)
        };
        let mut cruxes = Vec::from_iter(self.network.legs.iter().map(|leg| leg.grade));
        cruxes.sort_unstable();
        cruxes.dedup();
        match best {
            Best::Easiest => cruxes.into_iter().find_map(under),
            _ => under(u8::MAX),
        }
    }

    /// The safest legs from where the party is to the ground or the summit, as things stand.
    pub(super) fn way_off(
        &self,
        climb: &Climb,
        goal: Position,
        is_open: impl Fn(usize, &Leg) -> bool,
    ) -> Option<Vec<usize>> {
        let dangers = self.dangers();
        let cost = |number: usize, leg: &Leg| {
            let is_found = leg.pitch.is_some_and(|pitch| climb.found.contains(&pitch));
            let danger = dangers[number].or(is_found.then_some(LAST_RESORT))?;
            let cost = match goal {
                Position::Ground if leg.sheer => ABSEIL,
                _ if climb.from_rim && climb.is_fixed(leg) => ABSEIL,
                _ => DOWN_CLIMB + danger,
            };
            is_open(number, leg).then_some(cost)
        };
        self.cheapest((climb.at, goal), &climb.visited, cost)
    }

    /// The leg from here with this id, such as `P3` or `P3>S4`.
    pub fn exit_called(&self, from: Position, id: &str) -> Option<(usize, &Leg)> {
        let mut exits = self.network.exits(from);
        exits.find(|(_, leg)| self.network.leg_id(leg).eq_ignore_ascii_case(id))
    }

    /// A named route. On a descent, a wary party takes it down and back.
    pub fn follow(&self, route: &Route) -> Option<Itinerary> {
        let legs = self.outward(route)?;
        match self.cliff.is_descent() {
            true => self.and_back(&legs, false),
            false => Some(Itinerary::up(legs)),
        }
    }

    /// A named route's legs as far as the goal, with a detour for any key that it does not pass.
    pub(super) fn outward(&self, route: &Route) -> Option<Vec<usize>> {
        let mut at = self.base();
        let mut visited = vec![at];
        let mut legs = Vec::new();
        for id in &route.pitches {
            let (number, leg) = self.exit_called(at, id)?;
            for &key in self.network.keys(leg) {
                if visited.contains(&key) {
                    continue;
                }
                for ends in [(at, key), (key, at)] {
                    let detour = self.cheapest(ends, &visited, |leg, _| self.dangers()[leg])?;
                    visited.extend(detour.iter().map(|leg| self.network.legs[*leg].to));
                    legs.extend(detour);
                }
            }
            legs.push(number);
            at = leg.to;
            visited.push(at);
        }
        (at == self.goal()).then_some(legs)
    }

    /// The cliff's own routes, where their pitches join.
    pub fn named(&self) -> impl Iterator<Item = (&'a Route, Itinerary)> {
        let routes = self.cliff.routes.iter();
        routes.filter_map(|route| Some((route, self.follow(route)?)))
    }
}
