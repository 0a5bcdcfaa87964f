//! A garrison's watch: what its walls overlook, and a beat for a patrol that has none.

use crate::cliff::{Cliff, Feature, Patrol, Pitch, PitchKind, Special};
use crate::order::Order;

/// The walls overlook this many open pitches, the nearest first.
const OVERLOOKED: usize = 3;
/// Nobody on them could pick out a climber from further away.
const FURTHEST_M: f64 = 80.0;
const ROUNDS_EVERY_MIN: u16 = 30;
const ON_ROUNDS: &str = "2";

fn is_watched(pitch: &Pitch) -> bool {
    let mut specials = pitch.specials.iter();
    specials.any(|special| matches!(special, Special::Watched { .. }))
}

fn is_screened(pitch: &Pitch) -> bool {
    use Feature::{Cave, Chimney, Gully, OffWidth, Roof, Trees, Vines, Waterfall};
    let hides = matches!(
        pitch.feature,
        Cave | Chimney | Gully | OffWidth | Roof | Trees | Vines | Waterfall
    );
    hides || pitch.hidden || pitch.kind == PitchKind::Tunnel
}

/// Call it once the holder is told, and before the routes are priced.
pub fn post_guards(cliff: &mut Cliff) {
    if cliff.is_garrisoned() {
        overlook(cliff);
        send_rounds(cliff);
    }
}

fn overlook(cliff: &mut Cliff) {
    let Some(plot) = &cliff.plot else {
        return;
    };
    // A fork that has a watched way promises that its other way is unseen, and so does the errand's line.
    let is_spoken_for = |pitch: &Pitch| {
        let mut watched = cliff.pitches.iter().filter(|other| is_watched(other));
        plot.errand_line.contains(&pitch.id)
            || watched.any(|other| other.near_end(cliff.way) == pitch.near_end(cliff.way))
    };
    let distance = |at: &usize| {
        let (start, end) = cliff.pitches[*at].ends();
        plot.goal_at.distance((start + end) * 0.5)
    };
    let mut open = Vec::from_iter((0..cliff.pitches.len()).filter(|at| {
        let pitch = &cliff.pitches[*at];
        !is_screened(pitch) && !is_spoken_for(pitch) && distance(at) <= FURTHEST_M
    }));
    open.order_by(|a, b| distance(a).total_cmp(&distance(b)));
    for at in open.into_iter().take(OVERLOOKED) {
        let from = cliff.way.goal().into();
        cliff.pitches[at].specials.push(Special::Watched { from });
    }
}

/// Where the lookout is too far from the lair to walk to, a patrol looks in on the lair's neighbours.
fn send_rounds(cliff: &mut Cliff) {
    let unguarded = cliff.plot.as_ref().filter(|plot| plot.patrols.is_empty());
    let Some(lair) = unguarded.and_then(|plot| cliff.stance(plot.lair.as_ref()?)) else {
        return;
    };
    let neighbours = lair.exits.iter().filter(|exit| {
        let is_open = cliff.pitch(&exit.pitch).is_some_and(|pitch| !pitch.hidden);
        is_open && cliff.stance(&exit.to).is_some()
    });
    let mut neighbours = neighbours.map(|exit| exit.to.clone());
    let (Some(creature), Some(first)) = (lair.creatures.first(), neighbours.next()) else {
        return;
    };
    let beat = [Some(lair.id.clone()), Some(first)];
    let patrol = Patrol {
        creature: creature.clone(),
        number: ON_ROUNDS.into(),
        beat: neighbours
            .take(1)
            .chain(beat.into_iter().flatten())
            .collect(),
        every_min: ROUNDS_EVERY_MIN,
    };
    cliff.plot.get_or_insert_default().patrols.push(patrol);
}
