//! Splits each lane into runs of pitches that follow one feature.

use std::collections::BTreeMap;

use super::Groundwork;
use super::cause::CauseSite;
use super::lanes::Lanes;
use super::layout::{Layout, Path};
use super::owners::{Holdings, Owner};
use crate::cliff::{Cut, Feature, Pitch, PitchKind, Point, along, pt};
use crate::dice::Stream;
use crate::tables::Row;

/// The most pitches to one feature in a site, and on the plain climbing between sites.
const LONGEST_RUN: usize = 4;
/// A line that has an owner is one feature, with one name.
const LONGEST_OWNED_RUN: usize = 6;
const LONGEST_PLAIN_RUN: usize = 9;

/// Links of one lane, in the order climbed.
#[derive(Debug, Clone)]
pub struct LaneRun {
    pub links: Vec<usize>,
    /// It is what the cause made.
    pub is_caused: bool,
    /// It is the errand's, which anyone can climb.
    pub is_easy: bool,
}

/// The last pitches are left out for the final obstacle and its escape, and so is a stair or a chain.
pub fn runs(
    layout: &Layout,
    lanes: &Lanes,
    cause: Option<CauseSite>,
    holdings: &Holdings,
) -> Vec<LaneRun> {
    let span = cause
        .filter(|cause| cause.span.is_some())
        .map(|cause| cause.approach);
    let ending = lanes
        .direct
        .links
        .last()
        .filter(|_| lanes.direct.links.len() > 2)
        .copied();
    let escape = holdings
        .of(Owner::Errand)
        .and(lanes.long.links.last().copied());
    let mut runs: Vec<LaneRun> = Vec::new();
    for lane in lanes.all() {
        let caused = cause.and_then(|cause| leading_to(lane, cause));
        let site = |link: &usize| lanes.site_at(layout.leg(&layout.links[*link])[0].y);
        let is_apart = |link: &usize| {
            [span, ending, escape].contains(&Some(*link))
                || runs.iter().any(|run| run.links.contains(link))
        };
        let stretches = lane
            .links
            .split(is_apart)
            .flat_map(|links| links.chunk_by(|a, b| site(a) == site(b)));
        let mut found = Vec::new();
        for stretch in stretches {
            let longest = if holdings.owner(stretch[0]).is_some() {
                LONGEST_OWNED_RUN
            } else if site(&stretch[0]).is_some() {
                LONGEST_RUN
            } else {
                LONGEST_PLAIN_RUN
            };
            // Even shares, so that no run is left with one pitch.
            for links in stretch.chunks(stretch.len().div_ceil(stretch.len().div_ceil(longest))) {
                found.push(LaneRun {
                    links: links.to_vec(),
                    is_caused: caused.is_some_and(|link| links.contains(&link)),
                    is_easy: holdings.owner(links[0]) == Some(Owner::Errand),
                });
            }
        }
        runs.extend(
            found
                .into_iter()
                .filter(|run| run.links.len() > 1 || run.is_caused),
        );
    }
    runs
}

/// The link of this lane that comes up to the cause.
fn leading_to(lane: &Path, cause: CauseSite) -> Option<usize> {
    let step = lane.links.iter().position(|link| *link == cause.approach)?;
    Some(lane.links[step.checked_sub(cause.span.is_some().into())?])
}

/// The feature of each link that is in a run, or that a pattern gives one.
pub fn features(
    face: &Groundwork,
    layout: &Layout,
    runs: &[LaneRun],
    settled: &BTreeMap<usize, Feature>,
    ways: &BTreeMap<usize, &Row>,
    dice: &mut Stream,
) -> BTreeMap<usize, Feature> {
    let asked = |link: &usize| ways.get(link).and_then(|way| way.fields().tale.feature);
    let mut features: BTreeMap<_, _> = ways
        .keys()
        .filter_map(|link| Some((*link, asked(link)?)))
        .collect();
    let mut used = Vec::from_iter(settled.values().copied());
    used.dedup();
    for run in runs {
        let ends = [run.links[0], run.links[run.links.len() - 1]]
            .map(|link| layout.leg(&layout.links[link]));
        // A link's own ends are always in order from the ground up.
        let leg = if ends[0][0].y <= ends[1][0].y {
            [ends[0][0], ends[1][1]]
        } else {
            [ends[1][0], ends[0][1]]
        };
        let given = run.links.iter().find_map(|link| settled.get(link).copied());
        let given = given.or(run.links.iter().find_map(asked));
        let feature = given.unwrap_or_else(|| {
            face.features
                .lasting(face.rock, face.maps, leg, &used, run.is_easy, dice)
        });
        used.push(feature);
        features.extend(run.links.iter().map(|link| (*link, feature)));
    }
    features
}

/// Roofs that run out to either side of the crux, until the rock ends or another way goes round them.
pub fn barrier(face: &Groundwork, crux: &Pitch, pitches: &[Pitch], dice: &mut Stream) -> Cut {
    const STEP_M: f64 = 4.0;
    const MOST_STEPS: usize = 12;
    const CLEARANCE_M: f64 = 5.0;
    let middle = along(&crux.line, 0.55).0;
    let others: Vec<_> = pitches
        .iter()
        .filter(|pitch| pitch.id != crux.id && pitch.kind != PitchKind::Tunnel)
        .collect();
    let is_clear = |at: &Point| {
        face.rock.holds(*at + pt(0.0, CLEARANCE_M))
            && others
                .iter()
                .all(|pitch| at.distance_to_line(&pitch.line) > CLEARANCE_M)
    };
    let tilt = dice.about(0.12);
    let mut wing = |side: f64| -> Vec<Point> {
        let step = |n: usize| {
            (middle + pt(side, side * tilt) * (STEP_M * n as f64) + pt(0.0, dice.about(0.7)))
                .rounded()
        };
        (1..=MOST_STEPS).map(step).take_while(is_clear).collect()
    };
    let (left, right) = (wing(-1.0), wing(1.0));
    let line = left
        .into_iter()
        .rev()
        .chain([middle.rounded()])
        .chain(right)
        .collect();
    Cut {
        feature: Feature::Roof,
        line,
    }
}
