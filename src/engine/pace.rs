//! How long climbing takes, in every system.

use super::classes::Going;
use super::{Leg, Party, Position, party};
use crate::Cliff;
use crate::cliff::{GROUND, Pitch, Route};
use crate::system::{Abilities, Numbers, Pace, Rules, UNCLIMBABLE};

/// How long the typical party takes over a pitch, fresh and with no fall.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct PitchTime {
    pub leader_min: u32,
    pub party_min: u32,
}

/// The leader's minutes. The least time applies first, and then down-climbing doubles it.
pub(super) fn leader_min(pace: &Pace, leg: &Leg, raised_grade: i32, leader: &Abilities) -> u32 {
    let steps = (raised_grade - leader.ranks).max(0) as u32;
    let mut minutes = (steps * pace.per_grade_min).max(pace.least_min);
    if leg.descends() && !leg.walk {
        minutes *= pace.down_times;
    }
    if leader.is_fast && !leg.walk {
        minutes = half(minutes);
    }
    leg.set_min.unwrap_or(minutes)
}

/// A follower's minutes, and those of a failed attempt.
pub(super) fn half(leader_min: u32) -> u32 {
    leader_min.div_ceil(2)
}

/// The typical party of one system.
struct Pacers {
    numbers: &'static Numbers,
    leader: Abilities,
    followers: u32,
    rope_m: i32,
}

impl Pacers {
    fn new(rules: Rules) -> Option<Self> {
        let numbers = rules.numbers();
        let party = Party::default().under(rules).ok()?;
        let mut abilities = party.abilities(numbers);
        Some(Self {
            numbers,
            followers: abilities.len() as u32 - 1,
            leader: abilities.swap_remove(party::leader(&abilities)),
            rope_m: party.rope_m,
        })
    }

    fn time(&self, pitch: &Pitch, from: &str) -> Option<PitchTime> {
        let (low, high) = pitch.ends();
        let [start, end] = if from == pitch.to {
            [high, low]
        } else {
            [low, high]
        };
        // Only the rock matters here, and not which positions it joins.
        let leg = Leg::along(pitch, (Position::Ground, start), (Position::Ground, end));
        let nos = i32::from(leg.poor_footing) + i32::from(leg.rope_m > self.rope_m);
        let grade = i32::from(leg.grade) + if leg.walk { 0 } else { nos };
        let leader_min = leader_min(&self.numbers.pace, &leg, grade, &self.leader);
        let followers = if leg.walk { 0 } else { self.followers };
        (leg.walk || self.can_lead(&leg, grade)).then_some(PitchTime {
            leader_min,
            party_min: leader_min + half(leader_min) * followers,
        })
    }

    fn can_lead(&self, leg: &Leg, grade: i32) -> bool {
        let Some(classes) = &self.numbers.classes else {
            let hardest = self.leader.method.hardest;
            return hardest.is_none_or(|hardest| grade <= hardest);
        };
        let going = Going {
            class: classes.of(leg.grade),
            bad_weather: false,
            thin_air: false,
            roped_descent: leg.descends(),
        };
        going.class().0 < UNCLIMBABLE
    }
}

/// From the end with this id. None where these rules give no way along it.
pub(crate) fn pitch_time(rules: Rules, pitch: &Pitch, from: &str) -> Option<PitchTime> {
    Pacers::new(rules)?.time(pitch, from)
}

/// The typical party's minutes up a fixed rope.
pub(crate) fn fixed_rope_time(rules: Rules) -> u32 {
    let least_min = rules.numbers().pace.least_min;
    let followers = Party::default().climbers.len() as u32 - 1;
    least_min + half(least_min) * followers
}

/// How many of the typical party's ropes it takes to abseil a pitch and pull them down, if it has that many.
pub(crate) fn ropes_to_pull(pitch: &Pitch) -> Option<i32> {
    let party = Party::default();
    let (low, high) = pitch.ends();
    let leg = Leg::along(pitch, (Position::Ground, high), (Position::Ground, low));
    Some(leg.ropes_to_pull(party.rope_m)).filter(|ropes| *ropes <= party.ropes)
}

pub(crate) fn route_time(rules: Rules, cliff: &Cliff, route: &Route) -> Option<u32> {
    let pacers = Pacers::new(rules)?;
    let mut at = GROUND;
    let mut minutes = 0;
    for pitch in route.pitches.iter().filter_map(|id| cliff.pitch(id)) {
        minutes += pacers.time(pitch, at)?.party_min;
        at = pitch.beyond(at);
    }
    Some(minutes)
}
