//! What joins the lanes, and makes route-finding a choice: rungs, variations and a few odd ways. Each starts and ends
//! on what is already there, so no stance is ever a dead end.

use super::lanes::Lanes;
use super::layout::{KnotKind, Layout, LinkEnd};
use super::scout::{Finish, Gait, Scout};
use crate::cliff::{PitchKind, StanceKind, pt};
use crate::dice::Stream;
use crate::order::Order;

/// How far a side line stands out from what it leaves.
const BULGE_M: f64 = 16.0;
/// A variation rejoins a stance that is at least this much higher, and at most that far.
const LEAST_RISE_M: f64 = 8.0;
const LONGEST_VARIATION_M: f64 = 56.0;
/// From a stance this low, a variation may start at the ground.
const LOW_M: f64 = 32.0;
/// Players ask for a pitch from any stance that is this near the rim.
const NEAR_RIM_M: f64 = 13.0;
/// A stance with more pitches than this is a tangle.
const MOST_EXITS: usize = 4;
const STANCES_TO_A_RUNG: f64 = 2.4;

/// Side lines that leave a stance and come back to another, or top out, until there are about `wanted` stances.
pub fn variations(layout: &mut Layout, scout: &Scout, wanted: usize, dice: &mut Stream) {
    const TRIES: usize = 60;
    for _ in 0..TRIES {
        let stances: Vec<_> = layout.stances().collect();
        if stances.is_empty() || stances.len() >= wanted {
            return;
        }
        let from = *dice.pick(&stances);
        let here = layout.knots[from].at;
        let is_within = |knot: &usize| {
            let at = layout.knots[*knot].at;
            at.y > here.y + LEAST_RISE_M && at.distance(here) < LONGEST_VARIATION_M
        };
        let above: Vec<_> = stances.iter().copied().filter(is_within).collect();
        let out = dice.side() * BULGE_M;
        let (course, finish) = if here.y < LOW_M && dice.chance(0.4) {
            (
                vec![
                    here,
                    here + pt(out, -0.3 * here.y),
                    pt(here.x + 1.3 * out, 0.0),
                ],
                Finish::Ground,
            )
        } else if above.is_empty() {
            let x = here.x + 1.2 * out;
            (
                vec![
                    here,
                    here + pt(out, 4.0),
                    pt(x, layout.rock.height_at(x).max(here.y)),
                ],
                Finish::Top,
            )
        } else {
            let to = *dice.pick(&above);
            let there = layout.knots[to].at;
            let knee = |share: f64| here.toward(there, share) + (there - here).left().unit() * out;
            (vec![here, knee(0.3), knee(0.7), there], Finish::Stance(to))
        };
        scout.walk(
            layout,
            LinkEnd::Old(from),
            &course,
            finish,
            Gait::FREE,
            dice,
        );
    }
}

/// Gives a last pitch to each stance that is just under the rim.
pub fn top_outs(layout: &mut Layout, scout: &Scout, dice: &mut Stream) {
    for knot in Vec::from_iter(layout.stances()) {
        let at = layout.knots[knot].at;
        let has_one = layout
            .neighbours(knot)
            .any(|(_, other)| layout.knots[other].sort == KnotKind::Top);
        if let Some(depth) = layout
            .under_rim(at)
            .filter(|depth| *depth < NEAR_RIM_M && !has_one)
        {
            scout.walk(
                layout,
                LinkEnd::Old(knot),
                &[at, at + pt(0.0, depth)],
                Finish::Top,
                Gait::FREE,
                dice,
            );
        }
    }
}

/// Every pair of these stances that are this far apart, shuffled.
fn pairs(
    layout: &Layout,
    stances: &[usize],
    apart: std::ops::Range<f64>,
    dice: &mut Stream,
) -> Vec<[usize; 2]> {
    let all = stances
        .iter()
        .enumerate()
        .flat_map(|(n, a)| stances[..n].iter().map(move |b| [*b, *a]));
    let is_apart =
        |[a, b]: &[usize; 2]| apart.contains(&layout.knots[*a].at.distance(layout.knots[*b].at));
    let mut pairs: Vec<_> = all.filter(is_apart).collect();
    dice.shuffle(&mut pairs);
    pairs
}

fn in_sites(layout: &Layout, lanes: &Lanes) -> Vec<usize> {
    layout
        .stances()
        .filter(|knot| lanes.site_at(layout.knots[*knot].at.y).is_some())
        .collect()
}

/// Single pitches between the lanes, until the layout has `most_links` links in all.
pub fn rungs(layout: &mut Layout, lanes: &Lanes, most_links: usize, dice: &mut Stream) {
    let stances = in_sites(layout, lanes);
    let mut pairs = pairs(layout, &stances, 10.0..30.0, dice);
    let is_one_lane = |pair: &[usize; 2]| {
        lanes
            .all()
            .any(|lane| pair.iter().all(|knot| lane.knots.contains(knot)))
    };
    pairs.retain(|pair| !is_one_lane(pair));
    let last = lanes.direct.knots.iter().rev().nth(1).copied();
    for _ in 0..(stances.len() as f64 / STANCES_TO_A_RUNG).ceil() as usize {
        // First a way out from under the final obstacle; then to the long line; then from stances that offer no choice.
        let worth = |pair: &[usize; 2]| {
            let is_plain = |knot: &&usize| layout.degree(**knot) <= 2;
            let is_long = pair.iter().any(|knot| lanes.long.knots.contains(knot));
            let escapes = |knot: usize| {
                layout
                    .neighbours(knot)
                    .any(|(_, other)| lanes.long.knots.contains(&other))
            };
            let frees = is_long && last.is_some_and(|last| pair.contains(&last) && !escapes(last));
            let opens = is_long
                && pair
                    .iter()
                    .any(|knot| lanes.direct.knots.contains(knot) && !escapes(*knot));
            (
                frees,
                pair.iter().filter(is_plain).count() + usize::from(opens),
            )
        };
        pairs.retain(|pair| {
            pair.iter().all(|knot| layout.degree(*knot) < MOST_EXITS) && worth(pair) > (false, 0)
        });
        pairs.order_by_key(worth);
        let has_room = layout.links.len() < most_links;
        if !has_room
            || !std::iter::from_fn(|| pairs.pop()).any(|[a, b]| {
                layout
                    .tie(LinkEnd::Old(a), LinkEnd::Old(b), PitchKind::Ordinary)
                    .is_some()
            })
        {
            return;
        }
    }
}

/// Whether one more pitch that is not ordinary would keep them to one in five.
pub fn has_room_for_oddity(layout: &Layout) -> bool {
    let odd = layout
        .links
        .iter()
        .filter(|link| link.kind != PitchKind::Ordinary)
        .count();
    5 * (odd + 1) <= layout.links.len() + 1
}

/// A tunnel from behind a gate to a cave further on.
pub fn tunnel_from(layout: &mut Layout, gate: usize) {
    let here = layout.knots[gate].at;
    let is_open = |knot: &usize| {
        layout.knots[*knot].kind.is_none()
            && layout.neighbours(gate).all(|(_, other)| other != *knot)
    };
    let mut ends: Vec<_> = layout.stances().filter(is_open).collect();
    let remoteness = |knot: &usize| layout.knots[*knot].at.distance(here + pt(0.0, 25.0));
    ends.order_by(|a, b| remoteness(a).total_cmp(&remoteness(b)));
    // It is inside the rock, so it need keep clear of nothing.
    let reaches = |knot: &&usize| (15.0..50.0).contains(&layout.knots[**knot].at.distance(here));
    if let Some(&end) = ends
        .iter()
        .find(reaches)
        .filter(|_| has_room_for_oddity(layout))
    {
        layout.force(LinkEnd::Old(gate), LinkEnd::Old(end), PitchKind::Tunnel);
        layout.knots[end].kind = Some(StanceKind::Cave);
    }
}

/// Now and then, a long pitch, tunnel, tyrolean or pendulum at each site.
pub fn oddities(layout: &mut Layout, lanes: &Lanes, has_caves: bool, dice: &mut Stream) {
    const CHANCE: f64 = 0.45;
    // A chasm has its crossings.
    if layout.rim.brink.is_some() {
        return;
    }
    let kinds = [
        (PitchKind::Long, 2.0),
        (PitchKind::Tyrolean, 2.0),
        (PitchKind::Pendulum, 2.0),
        (PitchKind::Tunnel, if has_caves { 3.0 } else { 0.0 }),
    ];
    for _ in &lanes.sites {
        let Some(kind) = dice
            .weighted(kinds)
            .filter(|_| dice.chance(CHANCE) && has_room_for_oddity(layout))
        else {
            continue;
        };
        for [a, b] in pairs(layout, &in_sites(layout, lanes), 14.0..52.0, dice) {
            let (from, to) = (layout.knots[a], layout.knots[b]);
            let steepness = (to.at - from.at).unit().y.abs();
            let apart = from.at.distance(to.at);
            let suits = match kind {
                PitchKind::Long => apart > 34.0 && steepness > 0.75,
                PitchKind::Tyrolean => {
                    apart > 24.0
                        && steepness < 0.3
                        && layout.rock.mass_at(from.at) != layout.rock.mass_at(to.at)
                }
                PitchKind::Pendulum => apart < 28.0 && steepness < 0.35,
                _ => (20.0..42.0).contains(&apart) && from.kind.is_none() && to.kind.is_none(),
            };
            let is_new = layout.neighbours(a).all(|(_, other)| other != b);
            if suits && is_new && layout.tie(LinkEnd::Old(a), LinkEnd::Old(b), kind).is_some() {
                if kind == PitchKind::Tunnel {
                    layout.knots[a].kind = Some(StanceKind::Cave);
                    layout.knots[b].kind = Some(StanceKind::Cave);
                }
                break;
            }
        }
    }
}
