//! How long climbing takes, in every system.

use super::numbers::NUMBERS;
use crate::Cliff;
use crate::cliff::{GROUND, Pitch, PitchKind, Pressure, Question, Route, Special};

/// The leader's minutes. The least time applies first, and then down-climbing doubles it.
pub(super) fn leader_min(grade: i32, ranks: i32, down: bool) -> u32 {
    let pace = &NUMBERS.pace;
    ((grade - ranks).max(0) as u32 * pace.per_grade_min).max(pace.least_min)
        * if down { pace.down_times } else { 1 }
}

/// A follower's minutes, and those of a failed attempt.
pub(super) fn half(leader_min: u32) -> u32 {
    leader_min.div_ceil(2)
}

/// Everyone's minutes, one after another.
pub(super) fn party_min(leader_min: u32, climbers: usize) -> u32 {
    leader_min + half(leader_min) * (climbers as u32).saturating_sub(1)
}

pub(super) fn set_minutes(pitch: &Pitch) -> Option<u32> {
    pitch.specials.iter().find_map(|rule| {
        if let Special::Duration { minutes } = rule {
            Some((*minutes).into())
        } else {
            None
        }
    })
}

/// When time runs out, in minutes after leaving the ground, if this pressure is a race.
pub(crate) fn deadline_min(pressure: &Pressure) -> Option<u32> {
    (pressure.question == Question::Time)
        .then(|| u32::from(pressure.after_min) + NUMBERS.day.spare_min)
}

fn typical_min(pitch: &Pitch, down: bool) -> u32 {
    set_minutes(pitch)
        .unwrap_or_else(|| leader_min(pitch.grade.into(), NUMBERS.party.climbers[0].ranks, down))
}

/// How long a fresh, typical leader takes to climb a pitch.
pub fn pitch_minutes(pitch: &Pitch) -> u32 {
    typical_min(pitch, false)
}

/// How long the whole typical party takes over a route, if nothing goes wrong.
pub fn route_minutes(cliff: &Cliff, route: &Route) -> u32 {
    let mut at = GROUND;
    let leg = |pitch: &'_ Pitch, at: &str| match pitch.kind {
        PitchKind::Walk => typical_min(pitch, false),
        _ => party_min(
            typical_min(pitch, pitch.to == at && !pitch.is_traverse()),
            NUMBERS.party.climbers.len(),
        ),
    };
    let mut minutes = 0;
    for pitch in route.pitches.iter().filter_map(|id| cliff.pitch(id)) {
        minutes += leg(pitch, at);
        at = pitch.beyond(at);
    }
    minutes
}

/// How long the typical party takes over a pitch, fresh and with no fall.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct PitchTime {
    pub leader_min: u32,
    pub party_min: u32,
}

/// None where these rules give no way up the pitch.
pub fn pitch_time(view: crate::View, pitch: &Pitch) -> Option<PitchTime> {
    pitch_time_from(view, pitch, &pitch.from)
}

/// The same, starting from the end with this id.
pub fn pitch_time_from(view: crate::View, pitch: &Pitch, from: &str) -> Option<PitchTime> {
    let leader_min = typical_min(pitch, pitch.to == from && !pitch.is_traverse());
    let climbers = match pitch.kind {
        PitchKind::Walk => 1,
        _ => NUMBERS.party.climbers.len(),
    };
    let is_barred = view.shown.rules == crate::view::Rules::D100
        && i32::from(NUMBERS.d100.class(pitch.grade)) >= super::d100::UNCLIMBABLE;
    (!is_barred).then_some(PitchTime {
        leader_min,
        party_min: party_min(leader_min, climbers),
    })
}

/// The typical party's minutes on a route. None where these rules give no way up it.
pub fn route_time(view: crate::View, route: &Route) -> Option<u32> {
    let mut pitches = route.pitches.iter().filter_map(|id| view.cliff.pitch(id));
    pitches
        .all(|pitch| pitch_time(view, pitch).is_some())
        .then(|| route_minutes(view.cliff, route))
}
