//! What a chasm or a shaft asks of the routes: lines that keep to their wall, a lane on the far wall, and ways across.

use super::branches::has_room_for_oddity;
use super::lanes::{self, Lanes};
use super::layout::{FARTHEST, KnotKind, Layout, LinkEnd, Path};
use super::rim::Rim;
use super::scout::{Finish, Gait, Scout};
use crate::cliff::{Feature, Hollow, PitchKind, Point, Rock, legs_cross};
use crate::dice::Stream;
use crate::order::Order;

/// The sine of the steepest rope across, and of the steepest bridge.
const STEEPEST_ROPE: f64 = 0.45;
const STEEPEST_BRIDGE: f64 = 0.22;
/// Boulders jam in a gap that is no wider than this.
const WIDEST_JAM_M: f64 = 17.0;
const CROSSINGS_TO_A_SITE: usize = 3;
/// A third crossing is left out if it would give a cliff of one site more pitches than this.
const MOST_PITCHES: usize = 18;
/// The share of the crossings that could be solid, and are.
const SOLID: f64 = 0.85;
/// Crossings are at least this far above one another.
const STOREY_M: f64 = 13.0;

/// Where a line that is planned through `at`, on its way to `top`, goes so as to follow its wall.
pub fn follow(hollow: &Hollow, top: Point, at: Point, margin: f64) -> f64 {
    let [left, right] = hollow.wall(top, at.y);
    let [rim_left, rim_right] = hollow.wall(top, top.y);
    let x = if hollow.is_shaft {
        let spread = ((right - left) / (rim_right - rim_left)).clamp(0.6, 1.2);
        (left + right) / 2.0 + (at.x - (rim_left + rim_right) / 2.0) * spread
    } else {
        // One of these is no change, since a chasm's wall has only one end.
        at.x + (left - rim_left) + (right - rim_right)
    };
    x.min(right - margin).max(left + margin)
}

/// A line up a chasm's far wall: of a few tries, the one whose stances best face the direct line's.
pub fn far_lane(
    layout: &mut Layout,
    scout: &Scout,
    direct: &Path,
    width: f64,
    dice: &mut Stream,
) -> Option<Path> {
    const TRIES: u64 = 6;
    let near = layout.rim;
    let far = Rim::across_from(near, layout.rock, width)?;
    let top = far.brink?;
    let course = lanes::course(layout.rock, top, 0.8, |_| top);
    let mark = layout.mark();
    let dice = dice.fork("far lane").nth(dice.die(u32::MAX).into());
    let walk = |layout: &mut Layout, attempt: u64| {
        layout.undo(mark);
        let gait = Gait {
            stride: lanes::DIRECT_STRIDE - 0.03 * attempt as f64,
            freedom: 0.6,
        };
        let foot = LinkEnd::New(course[0], KnotKind::Foot);
        let dice = &mut dice.nth(attempt);
        scout.walk(layout, foot, &course, Finish::Top, gait, dice)
    };
    layout.rim = far;
    let mut merit = |attempt: u64| {
        let lane = walk(layout, attempt)?;
        let pairs = facing(layout, direct, &lane);
        let level = pairs
            .iter()
            .filter(|pair| slope(pair.map(|knot| layout.knots[knot].at)) < STEEPEST_BRIDGE);
        let merit = (level.count().min(CROSSINGS_TO_A_SITE), !pairs.is_empty());
        Some((merit, std::cmp::Reverse(attempt)))
    };
    let best = (0..TRIES).filter_map(&mut merit).max();
    let lane = best.and_then(|(_, attempt)| walk(layout, attempt.0));
    layout.rim = near;
    lane
}

fn slope([a, b]: [Point; 2]) -> f64 {
    (b - a).unit().y.abs()
}

/// The pairs of stances, one of each lane, that a rope could join across the chasm.
fn facing(layout: &Layout, near: &Path, far: &Path) -> Vec<[usize; 2]> {
    let stances = |lane: &Path| -> Vec<usize> {
        let knots = lane.knots.iter().copied();
        knots.filter(|knot| layout.is_stance(*knot)).collect()
    };
    let far = stances(far);
    let pairs = stances(near)
        .into_iter()
        .flat_map(|a| far.iter().map(move |b| [a, *b]));
    let faces = |pair: &[usize; 2]| {
        let leg = pair.map(|knot| layout.knots[knot].at);
        is_across(layout.rock, leg)
            && slope(leg) < STEEPEST_ROPE
            && leg[0].distance(leg[1]) < super::layout::FARTHEST_LONG
    };
    pairs.filter(faces).collect()
}

fn is_across(rock: &Rock, leg: [Point; 2]) -> bool {
    rock.hollow.as_ref().is_some_and(|hollow| hollow.parts(leg))
}

/// What carries a pitch that is not a tyrolean, if it goes from one wall of a chasm to the other.
pub fn span(rock: &Rock, leg: [Point; 2]) -> Option<Feature> {
    let hollow = rock.hollow.as_ref().filter(|hollow| hollow.parts(leg))?;
    let [left, right] = hollow.sides_at(leg[0].toward(leg[1], 0.5).y);
    Some(if right - left <= WIDEST_JAM_M {
        Feature::Boulder
    } else {
        Feature::Bridge
    })
}

/// Joins a chasm's walls at each site: by a bridge, by jammed boulders, and by ropes.
pub fn cross(layout: &mut Layout, lanes: &Lanes, dice: &mut Stream) {
    let Some(far) = lanes.thirds.first() else {
        return;
    };
    let mut pairs = facing(layout, &lanes.direct, far);
    let leg = |layout: &Layout, pair: [usize; 2]| pair.map(|knot| layout.knots[knot].at);
    pairs.order_by(|a, b| slope(leg(layout, *a)).total_cmp(&slope(leg(layout, *b))));
    let spare = match lanes.sites.len() {
        1 => MOST_PITCHES.saturating_sub(layout.links.len()),
        _ => usize::MAX,
    };
    let most = (CROSSINGS_TO_A_SITE - dice.below(2)).min(spare.max(2));
    let mut made: Vec<(f64, Option<Feature>)> = Vec::new();
    for pair in pairs {
        let [a, b] = leg(layout, pair);
        let y = a.toward(b, 0.5).y;
        let site = lanes.site_at(y);
        let in_site = || made.iter().filter(|(its, _)| lanes.site_at(*its) == site);
        if in_site().count() >= most || made.iter().any(|(its, _)| (its - y).abs() < STOREY_M) {
            continue;
        }
        let is_clear = |link| !legs_cross([a, b], layout.leg(link));
        let solid = span(layout.rock, [a, b]).filter(|span| {
            in_site().all(|(_, other)| *other != Some(*span))
                && (*span == Feature::Boulder || slope([a, b]) < STEEPEST_BRIDGE)
                && layout.links.iter().all(is_clear)
                && dice.chance(SOLID)
        });
        let kind = match solid {
            Some(_) if a.distance(b) <= FARTHEST => PitchKind::Ordinary,
            Some(_) => PitchKind::Long,
            None => PitchKind::Tyrolean,
        };
        // Only a rope may be tied through the air, so each crossing starts as one.
        let [from, to] = pair.map(LinkEnd::Old);
        let link = layout.links.len();
        if (kind == PitchKind::Ordinary || has_room_for_oddity(layout))
            && layout.tie(from, to, PitchKind::Tyrolean).is_some()
        {
            layout.links[link].kind = kind;
            made.push((y, solid));
        }
    }
}
