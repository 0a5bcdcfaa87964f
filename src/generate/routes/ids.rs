//! Numbers the stances and pitches, from the start to the goal.

use super::layout::{Knot, KnotKind, Layout};
use super::outline::Outline;
use crate::cliff::{GROUND, SUMMIT, Way};
use crate::order::Order;

pub fn number(id: &str) -> u32 {
    id.get(1..)
        .and_then(|digits| digits.parse().ok())
        .unwrap_or(0)
}

/// Ids for things at these heights, counted from the least. The first of them have theirs already.
pub fn count_up(letter: char, given: Vec<String>, heights: &[Option<f64>]) -> Vec<String> {
    let mut rest: Vec<_> = (given.len()..heights.len())
        .filter_map(|n| Some((heights[n]?, n)))
        .collect();
    rest.order_by(|a, b| a.0.total_cmp(&b.0));
    let last = given.iter().map(|id| number(id)).max().unwrap_or(0);
    let mut ids = given;
    ids.resize(heights.len(), String::new());
    for (next, (_, n)) in (last + 1..).zip(rest) {
        ids[n] = format!("{letter}{next}");
    }
    ids
}

/// The id of the place that each knot is.
pub fn name_knots(layout: &Layout, outline: &Outline, way: Way) -> Vec<String> {
    let heights: Vec<_> = layout
        .knots
        .iter()
        .map(|knot| (knot.sort == KnotKind::Stance).then_some(way.progress(knot.at.y)))
        .collect();
    let ids = count_up(
        'S',
        outline
            .stances
            .iter()
            .map(|stance| stance.id.clone())
            .collect(),
        &heights,
    );
    let place = |(id, knot): (String, &Knot)| match knot.sort {
        KnotKind::Foot => GROUND.to_owned(),
        KnotKind::Top => SUMMIT.to_owned(),
        KnotKind::Stance => id,
    };
    ids.into_iter().zip(&layout.knots).map(place).collect()
}
