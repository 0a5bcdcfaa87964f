//! Planning a descent: which way down, which way back, and where to leave the ropes.

use super::search::{GROUND_FALL, LAST_RESORT, LEAST_CHANCE, ROPED_FALL};
use super::{Action, Best, Climb, Engine, Itinerary, Leg, Position, pace};
use crate::cliff::Test;
use crate::order::Order;

/// How a party means to use its ropes on a descent.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(crate) struct Tactics {
    /// The pitches that it leaves a rope on.
    pub fixed: Vec<usize>,
    /// It does whatever is quickest: it trusts any anchor, and carries the burden. A wary party shuns falls, and hauls.
    pub bold: bool,
}

/// The typical minutes of each half of a round trip, if nothing goes wrong.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct TripTime {
    pub down_min: u32,
    pub back_min: u32,
}

/// What one leg is likely to take.
#[derive(Clone, Copy)]
struct Forecast {
    /// With no fall.
    minutes: u32,
    /// In minutes, with the falls priced in.
    cost: f64,
    is_abseil: bool,
}

impl Tactics {
    /// What a fall is worth, in minutes. Even the bold would rather not hit the ground.
    fn fall_min(&self, is_deadly: bool) -> f64 {
        match (self.bold, is_deadly) {
            (true, false) => 0.0,
            (true, true) | (false, false) => ROPED_FALL,
            (false, true) => GROUND_FALL,
        }
    }
}

impl Engine<'_> {
    fn anchor_falls(&self, leg: &Leg) -> f64 {
        self.numbers.rope.failure() * f64::from(leg.doubtful)
    }

    fn forecast_abseil(&self, climb: &Climb, leg: &Leg, tactics: &Tactics) -> Forecast {
        let minutes = self.numbers.pace.abseil_min;
        let mut falls = self.anchor_falls(leg);
        if leg.swing {
            let needs = self.needs(climb, climb.leader, Test::Climb);
            let chance = self.numbers.test(Test::Climb).chance(needs);
            falls += 1.0 / chance.max(LEAST_CHANCE) - 1.0;
        }
        let each = f64::from(minutes) + tactics.fall_min(leg.ground_fall);
        Forecast {
            minutes,
            cost: f64::from(minutes) + falls * each,
            is_abseil: true,
        }
    }

    fn forecast_climb(&self, climb: &Climb, leg: &Leg, tactics: &Tactics) -> Forecast {
        let odds = self.reckon(climb, leg, climb.leader);
        let is_fixed = climb.is_fixed(leg);
        let half = pace::half(odds.minutes);
        let followers = (self.party.climbers.len() as u32 - 1) * u32::from(!leg.walk);
        let haul_min = self.numbers.rope.haul_min * u32::from(climb.hauls(leg));
        let minutes = odds.minutes + followers * half + haul_min;
        let falls = match is_fixed {
            true => self.anchor_falls(leg),
            false => 1.0 / self.chance(climb.leader, &odds).max(LEAST_CHANCE) - 1.0,
        };
        let is_deadly = leg.ground_fall || !self.is_roped(climb, leg, climb.leader);
        let each = f64::from(half) + tactics.fall_min(is_deadly);
        let is_possible = odds.possible && (is_fixed || !leg.free_hanging);
        Forecast {
            minutes,
            cost: match is_possible {
                true => f64::from(minutes) + falls * each,
                false => LAST_RESORT as f64,
            },
            is_abseil: false,
        }
    }

    /// Whether a party with these tactics abseils a leg, fixes a rope on it, or climbs it.
    pub(super) fn means(&self, climb: &Climb, leg: &Leg, tactics: &Tactics) -> Action {
        let can_pull = self.can_pull(climb, leg).is_ok();
        // The last piton is kept to protect the way back.
        let can_spare = climb.pitons > 1 || leg.doubtful || leg.free_hanging;
        let is_planned = leg.pitch.is_some_and(|it| tactics.fixed.contains(&it));
        let wants_fixed = is_planned || (leg.free_hanging && !can_pull);
        if wants_fixed && can_spare && self.can_fix(climb, leg).is_ok() {
            return Action::FixAndAbseil;
        }
        let is_better = || {
            let is_sure = !leg.doubtful && !leg.swing;
            is_sure
                || self.forecast_abseil(climb, leg, tactics).cost
                    <= self.forecast_climb(climb, leg, tactics).cost
        };
        if can_pull && (can_spare || climb.is_fixed(leg)) && is_better() {
            Action::Abseil
        } else {
            Action::Climb
        }
    }

    /// Each leg's forecast, as the party's ropes and pitons come and go.
    fn rehearse(&self, legs: &[usize], tactics: &Tactics) -> impl Iterator<Item = Forecast> {
        let mut climb = self.start(0);
        climb.hauling = !tactics.bold;
        legs.iter().map(move |number| {
            let leg = &self.network.legs[*number];
            let means = self.means(&climb, leg, tactics);
            let was_fixed = climb.is_fixed(leg);
            let forecast = match means {
                Action::Climb => self.forecast_climb(&climb, leg, tactics),
                _ => self.forecast_abseil(&climb, leg, tactics),
            };
            climb.pitons -= i32::from(means != Action::Climb && !was_fixed && !leg.doubtful);
            let ropes = leg.ropes_to_fix(self.party.rope_m);
            if means == Action::FixAndAbseil {
                climb.fixed.extend(leg.pitch);
                climb.ropes -= ropes;
            } else if was_fixed && !leg.descends() {
                climb.fixed.retain(|pitch| Some(*pitch) != leg.pitch);
                climb.ropes += ropes;
            }
            climb.carrying |= self.is_burden_at(leg.to);
            forecast
        })
    }

    fn cost(&self, legs: &[usize], tactics: &Tactics) -> f64 {
        self.rehearse(legs, tactics).map(|leg| leg.cost).sum()
    }

    /// These legs, with a rope left wherever one saves most, for as long as any does; and what that costs.
    pub(crate) fn with_ropes(&self, legs: Vec<usize>, bold: bool) -> (Itinerary, f64) {
        let all = || legs.iter().map(|leg| &self.network.legs[*leg]);
        let is_retraced = |down: &&Leg| all().any(|up| up.same_rock(down) && !up.descends());
        let drops = all().filter(|leg| leg.sheer).filter(is_retraced);
        let mut drops = Vec::from_iter(drops.filter_map(|leg| leg.pitch));
        let mut tactics = Tactics {
            fixed: Vec::new(),
            bold,
        };
        let mut least = self.cost(&legs, &tactics);
        loop {
            let cost_with = |(at, pitch): (usize, &usize)| {
                let mut trial = tactics.clone();
                trial.fixed.push(*pitch);
                (at, self.cost(&legs, &trial))
            };
            let costs = drops.iter().enumerate().map(cost_with);
            let best = costs.min_by(|a, b| a.1.total_cmp(&b.1));
            let Some((at, cost)) = best.filter(|(_, cost)| *cost < least) else {
                break;
            };
            tactics.fixed.push(drops.remove(at));
            least = cost;
        }
        // A free-hanging pitch that is too long to pull keeps its rope, planned or not.
        let is_free =
            |pitch: &usize| all().any(|leg| leg.pitch == Some(*pitch) && leg.free_hanging);
        for pitch in drops.into_iter().filter(is_free) {
            let mut trial = tactics.clone();
            trial.fixed.push(pitch);
            if least < LAST_RESORT as f64 && self.cost(&legs, &trial) <= least {
                tactics = trial;
            }
        }
        let order = |pitch: &usize| all().position(|leg| leg.pitch == Some(*pitch));
        tactics.fixed.order_by_key(order);
        (Itinerary { legs, tactics }, least)
    }

    /// The same rock the other way, if all of it can be reversed.
    fn reversed(&self, legs: &[usize]) -> Option<Vec<usize>> {
        let back = |number: &usize| {
            let leg = &self.network.legs[*number];
            let mut exits = self.network.exits(leg.to);
            let found = exits.find(|(_, back)| back.pitch == leg.pitch && back.to == leg.from);
            found.map(|(number, _)| number)
        };
        legs.iter().rev().map(back).collect()
    }

    /// A way down and the same way back, or the safest way back if the party cannot return as it went.
    pub(crate) fn and_back(&self, down: &[usize], bold: bool) -> Option<Itinerary> {
        let joined = |back: Vec<usize>| self.with_ropes([down, &back].concat(), bold);
        let retraced = self.reversed(down).map(joined);
        let is_sound = |(_, cost): &(Itinerary, f64)| *cost < LAST_RESORT as f64;
        if retraced.as_ref().is_some_and(is_sound) {
            return retraced.map(|(trip, _)| trip);
        }
        let other = self.best_ascent(Best::Safest).map(joined);
        other.filter(is_sound).or(retraced).map(|(trip, _)| trip)
    }

    /// The best pairing of a way down with a way back. The easiest goes down the easiest way up.
    pub(super) fn best_round_trip(&self, best: Best) -> Option<Itinerary> {
        let bold = best == Best::Fastest;
        let tactics = &Tactics {
            fixed: Vec::new(),
            bold,
        };
        let up = self.best_ascent(best);
        let cost = |number: usize, leg: &Leg| {
            let cost = self.cost(&[number], tactics) as u64;
            (!self.network.is_hidden(leg)).then_some(cost + 1)
        };
        let ends = (Position::Summit, Position::Ground);
        let quickest = || self.cheapest(ends, &[Position::Summit], cost);
        let mut downs = Vec::from_iter(up.as_ref().and_then(|up| self.reversed(up)));
        if best != Best::Easiest || downs.is_empty() {
            downs.extend(quickest());
            let named = self.cliff.routes.iter();
            downs.extend(named.filter_map(|route| self.outward(route)));
        }
        downs.retain(|down| {
            let mut legs = down.iter().map(|leg| &self.network.legs[*leg]);
            legs.all(|leg| !self.network.is_hidden(leg)) && self.has_its_keys(down)
        });
        let mut trips = Vec::new();
        for down in &downs {
            for back in self.reversed(down).iter().chain(&up) {
                let legs = [&down[..], back].concat();
                trips.extend((!trips.contains(&legs)).then_some(legs));
            }
        }
        let trips = trips.into_iter().map(|legs| self.with_ropes(legs, bold));
        let cheapest = trips.min_by(|a, b| a.1.total_cmp(&b.1));
        cheapest.map(|(trip, _)| trip)
    }

    /// Whether a way down passes each key before its lock.
    fn has_its_keys(&self, down: &[usize]) -> bool {
        let legs = Vec::from_iter(down.iter().map(|leg| &self.network.legs[*leg]));
        legs.iter().enumerate().all(|(at, leg)| {
            let is_passed = |key| legs[..at].iter().any(|before| before.to == key);
            self.network.keys(leg).iter().copied().all(is_passed)
        })
    }

    /// How many of a round trip's legs lead down to the bottom.
    pub(crate) fn turning_point(&self, trip: &Itinerary) -> usize {
        let bottom = self.legs(trip).position(|leg| leg.to == Position::Ground);
        bottom.map_or(trip.legs.len(), |at| at + 1)
    }

    /// The ids of the legs that could be abseiled, and that the party climbs down.
    pub(crate) fn shunned_abseils(&self, trip: &Itinerary) -> Vec<String> {
        let forecasts = self.rehearse(&trip.legs, &trip.tactics);
        let legs = self.legs(trip).zip(forecasts);
        let shunned = legs.filter(|(leg, forecast)| leg.sheer && !forecast.is_abseil);
        Vec::from_iter(shunned.map(|(leg, _)| self.network.leg_id(leg)))
    }

    /// None if some leg of it cannot be climbed.
    pub(crate) fn trip_time(&self, trip: &Itinerary) -> Option<TripTime> {
        let turn = self.turning_point(trip);
        let mut time = TripTime::default();
        for (at, leg) in self.rehearse(&trip.legs, &trip.tactics).enumerate() {
            if leg.cost >= LAST_RESORT as f64 {
                return None;
            }
            match at < turn {
                true => time.down_min += leg.minutes,
                false => time.back_min += leg.minutes,
            }
        }
        Some(time)
    }
}
