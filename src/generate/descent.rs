//! Turns a face that was laid out from the foot into a descent.

use super::routes::Climbing;

/// Starts each route at the rim, and puts the goal at the bottom of the first.
pub(super) fn turn(climbing: &mut Climbing) {
    let first = climbing.routes.first().and_then(|it| it.pitches.first());
    let lowest = climbing.pitches.iter().find(|it| Some(&it.id) == first);
    climbing.goal_at = lowest.map(|pitch| pitch.ends().0).unwrap_or_default();
    for route in &mut climbing.routes {
        route.pitches.reverse();
    }
}
