//! Turns each link into a pitch: a feature to follow, and a line along it.

use super::ids::count_up;
use super::layout::KnotKind;
use super::outline::{GivenPitch, Outline};
use super::owners::Owner;
use super::plan::RoutePlan;
use super::{Groundwork, hollow, lines};
use crate::cliff::{Feature, Pitch, PitchKind, Point, Steepness, along, length, tenths};
use crate::dice::Stream;

/// A pitch is loose or damp where those maps are over these.
const LOOSE: f64 = 0.74;
const DAMP: f64 = 0.64;
/// It overhangs where the map of steepness is over this.
const OVERHANGING: f64 = 0.62;
/// The share of rolled tunnels that must be found.
const HIDDEN: f64 = 0.6;

/// A map's mean along a line.
pub fn mean(line: &[Point], map: impl Fn(Point) -> f64) -> f64 {
    [0.2, 0.5, 0.8]
        .map(|share| map(along(line, share).0))
        .iter()
        .sum::<f64>()
        / 3.0
}

/// One pitch for each link, not yet graded. `places` is the id of each knot.
pub fn cut(
    face: &Groundwork,
    plan: &RoutePlan,
    outline: &Outline,
    places: &[String],
    dice: &Stream,
) -> Vec<Pitch> {
    let layout = &plan.layout;
    let rolled = GivenPitch::default();
    let given = |link: usize| outline.pitches.get(link).unwrap_or(&rolled);
    let rank = |knot: usize| match layout.knots[knot].sort {
        KnotKind::Foot => f64::MIN,
        KnotKind::Stance => layout.knots[knot].at.y,
        KnotKind::Top => f64::MAX,
    };
    let straight = |link: usize| {
        let ([from, to], [a, b]) = (layout.links[link].ends, layout.leg(&layout.links[link]));
        let mut line: Vec<_> = [a]
            .into_iter()
            .chain(given(link).via.iter().copied())
            .chain([b])
            .collect();
        if rank(from) > rank(to) {
            line.reverse();
            return ([to, from], line);
        }
        ([from, to], line)
    };
    let (ends, mut lines): (Vec<_>, Vec<_>) = (0..layout.links.len()).map(straight).unzip();
    let heights: Vec<_> = lines
        .iter()
        .map(|line| {
            let [a, b] = [line[0].y, line[line.len() - 1].y].map(|y| plan.lanes.way.progress(y));
            Some(a.min(b) + 0.2 * a.max(b))
        })
        .collect();
    let ids = count_up(
        'P',
        outline
            .pitches
            .iter()
            .map(|pitch| pitch.id.clone())
            .collect(),
        &heights,
    );

    let mut climbed = Vec::new();
    let pitch = |(link, id): (usize, String)| {
        let kind = layout.links[link].kind;
        let given = given(link);
        let dice = &mut dice.nth(link as u64);
        let span = hollow::span(face.rock, layout.leg(&layout.links[link]));
        let feature = given
            .feature
            .or(span.filter(|_| kind.is_climbing()))
            .or(plan.features.get(&link).copied())
            .unwrap_or_else(|| match kind {
                PitchKind::Tyrolean => Feature::Air,
                PitchKind::Tunnel => Feature::Cave,
                PitchKind::Pendulum => Feature::Blank,
                PitchKind::Walk => Feature::Ramp,
                _ => face.features.along(
                    face.rock,
                    face.maps,
                    layout.leg(&layout.links[link]),
                    &climbed,
                    dice,
                ),
            });
        // How sound a lane is, is for its fork to say.
        let is_lane =
            outline.pitches.is_empty() && plan.lanes.all().any(|lane| lane.links.contains(&link));
        let is_unasked = is_lane && !plan.features.contains_key(&link);
        let feature = match feature {
            Feature::Choss if is_unasked => Feature::Face,
            _ => feature,
        };
        climbed.push(feature);
        if given.via.is_empty() && kind != PitchKind::Walk {
            lines::bend(layout, face.maps, &mut lines, link, feature);
        }
        let line = lines[link].clone();
        let maps = face.maps;
        let is_behind_gate = plan
            .cause
            .is_some_and(|cause| ends[link].contains(&cause.knot));
        let on_face = kind.is_climbing() && !feature.is_laid();
        let runs = matches!(feature, Feature::Seep | Feature::Moss | Feature::Waterfall);
        let steep = mean(&line, |at| maps.steep.at(at));
        // Those who chose a line for its ease did not choose an overhang.
        let steep = match plan.holdings.owner(link) {
            Some(Owner::Holder | Owner::Errand) => steep.min(OVERHANGING),
            _ => steep,
        };
        Pitch {
            id,
            from: places[ends[link][0]].clone(),
            to: places[ends[link][1]].clone(),
            kind,
            feature,
            length_m: tenths(length(&line)),
            steepness: given.steepness.unwrap_or(steepness(feature, steep)),
            loose: feature == Feature::Choss
                || (on_face && !is_lane && mean(&line, |at| maps.loose.at(at)) > LOOSE),
            damp: runs || (on_face && mean(&line, |at| maps.wet.at(at)) > DAMP),
            hidden: given.hidden
                || (given.id.is_empty()
                    && kind == PitchKind::Tunnel
                    && !is_behind_gate
                    && dice.chance(HIDDEN)),
            line,
            ..Pitch::default()
        }
    };
    ids.into_iter().enumerate().map(pitch).collect()
}

fn steepness(feature: Feature, steep: f64) -> Steepness {
    use Feature::*;
    match feature {
        Slab | Ramp | Snow | Stair => Steepness::Slabby,
        Roof => Steepness::Overhanging,
        Air | Bridge | Boulder | Chain | Cave | Blank | Waterfall | Columns | Pillar => {
            Steepness::Steep
        }
        Chimney if steep <= OVERHANGING => Steepness::Steep,
        Arch | Tufas if steep < 0.55 => Steepness::Steep,
        Ledges | Gully | Trees | Moss if steep > 0.45 => Steepness::Steep,
        _ if steep < 0.36 || matches!(feature, Ledges | Gully) => Steepness::Slabby,
        _ if steep > OVERHANGING => Steepness::Overhanging,
        _ => Steepness::Steep,
    }
}
