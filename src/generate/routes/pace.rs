//! What a pitch costs the party that cliffs are tuned for: four climbers, led by a good one. These are the first
//! article's numbers, kept apart from the rules so that a change of ruling moves no cliff.

use crate::cliff::{Feature, Pitch, Route, Special};

const SKILL: u8 = 7;
const RANKS: u8 = 2;
const ROPE_M: u16 = 50;
const MINUTES_A_GRADE: f64 = 10.0;
/// The leader, then three who each take half as long.
const PARTY: f64 = 2.5;
const ABSEIL_MIN: f64 = 10.0;
const HAUL_MIN: f64 = 40.0;

/// Falls before a success, by how far the Grade is under the leader's Skill.
const FALLS: [f64; 7] = [1.0, 0.6, 0.36, 0.21, 0.12, 0.06, 0.03];

/// How many checklist answers are "no" even in fair weather.
fn troubles(pitch: &Pitch) -> u8 {
    let needs_rope =
        |special: &Special| matches!(special, Special::Rope { length_m } if *length_m > ROPE_M);
    let is_treacherous = pitch.specials.contains(&Special::Treacherous);
    u8::from(pitch.loose || is_treacherous || pitch.feature == Feature::Waterfall)
        + u8::from(pitch.specials.iter().any(needs_rope))
}

pub fn is_rolled(pitch: &Pitch) -> bool {
    troubles(pitch) > 0 || pitch.grade >= SKILL
}

pub fn falls(pitch: &Pitch) -> f64 {
    let margin = SKILL.saturating_sub(pitch.grade + troubles(pitch));
    if is_rolled(pitch) {
        FALLS[usize::from(margin).min(FALLS.len() - 1)]
    } else {
        0.0
    }
}

pub fn fixed_minutes(pitch: &Pitch) -> Option<u16> {
    pitch.specials.iter().find_map(|special| match special {
        Special::Duration { minutes } => Some(*minutes),
        _ => None,
    })
}

/// What a descent adds to a pitch's time: the way down it, and hauling the prize back.
pub fn return_minutes(pitch: &Pitch) -> f64 {
    HAUL_MIN
        + if pitch.is_drop() {
            ABSEIL_MIN
        } else {
            minutes(pitch)
        }
}

pub fn minutes(pitch: &Pitch) -> f64 {
    let by_grade =
        MINUTES_A_GRADE * f64::from((pitch.grade + troubles(pitch)).saturating_sub(RANKS).max(1));
    // A fall costs half the leader's time.
    fixed_minutes(pitch).map_or(by_grade, f64::from) * (PARTY + falls(pitch) / 2.0)
}

/// Puts back the hour at which a pitch shuts, until a party with no bad luck can reach it by every route that it is on.
pub fn hold_open(routes: &[Route], pitches: &mut [Pitch]) {
    const HALF_HOUR: u16 = 30;
    for route in routes {
        let mut arrival = 0.0;
        for id in &route.pitches {
            let Some(pitch) = pitches.iter_mut().find(|pitch| pitch.id == *id) else {
                continue;
            };
            for special in &mut pitch.specials {
                if let Special::Closes { after_min } = special {
                    let in_time = (arrival as u16 / HALF_HOUR + 1).saturating_mul(HALF_HOUR);
                    *after_min = in_time.max(*after_min);
                }
            }
            arrival += minutes(pitch);
        }
    }
}
