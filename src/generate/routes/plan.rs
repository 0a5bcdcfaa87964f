//! Where the stances and pitches go, and which of them the plot takes.

use std::collections::BTreeMap;

use super::cause::{self, CauseSite};
use super::forks::{self, Forks};
use super::formations::{self, LaneRun};
use super::lanes::{self, Lanes};
use super::layout::Layout;
use super::outline::Outline;
use super::owners::{self, Holdings, Owner};
use super::rim::Rim;
use super::scout::Scout;
use super::{Groundwork, branches};
use crate::Result;
use crate::cliff::{Feature, LandmarkKind, Stocking};
use crate::dice::Stream;
use crate::generate::plot::Premise;
use crate::tables::Row;

/// The size of the first article's example, near enough, which is what two pages hold.
const STANCES: std::ops::RangeInclusive<usize> = 9..=13;
const PITCHES: std::ops::RangeInclusive<usize> = 14..=17;
/// A cliff lower than its share of this has fewer stances.
const HEIGHT_TO_A_STANCE_M: f64 = 9.0;
/// The heights at which a layout is tried again until it is that size, and how often.
const EXAMPLE_HEIGHTS_M: std::ops::Range<f64> = 80.0..125.0;
const TRIES: u64 = 8;
/// With fewer stances than this, there is none to spare for a lookout.
const FEWEST_FOR_A_POST: usize = 4;

pub struct RoutePlan<'a, 't> {
    pub layout: Layout<'a>,
    pub lanes: Lanes,
    pub cause: Option<CauseSite>,
    pub runs: Vec<LaneRun>,
    pub holdings: Holdings<'t>,
    pub forks: Forks<'t>,
    /// Of each link that the plot or a formation has settled.
    pub features: BTreeMap<usize, Feature>,
}

impl<'t> RoutePlan<'_, 't> {
    /// The row of each link that an owner or a fork has written.
    pub fn ways(&self) -> BTreeMap<usize, &'t Row> {
        let mut ways = self.forks.ways();
        ways.extend(self.holdings.rows());
        ways
    }

    /// In the order met.
    pub fn landmark_knots(&self) -> Vec<usize> {
        let Some(cause) = self.cause else {
            return Vec::new();
        };
        let ends = self.layout.links[cause.approach].ends;
        let foot = ends
            .into_iter()
            .find(|knot| *knot != cause.knot && cause.span.is_some());
        foot.filter(|knot| self.layout.is_stance(*knot))
            .into_iter()
            .chain([cause.knot])
            .collect()
    }
}

pub fn plan<'a, 't>(
    face: &Groundwork<'a>,
    premise: &Premise<'t>,
    outline: &Outline,
    dice: &Stream,
) -> Result<RoutePlan<'a, 't>> {
    let scout = Scout::new(face.rock, face.maps);
    let (mut layout, lanes, cause) = match outline.is_empty() {
        true => best_rolled(face, premise, &scout, dice),
        false => sketched(face, premise, outline, &scout, &mut dice.fork("sketch"))?,
    };
    let is_drawn = !outline.pitches.is_empty();
    let taken = (0..outline.stances.len()).filter(|knot| outline.stances[*knot].is_written);
    let spanned = cause
        .filter(|cause| cause.span.is_some())
        .map(|cause| layout.links[cause.approach].ends);
    let taken: Vec<_> = taken
        .chain(cause.map(|cause| cause.knot))
        .chain(spanned.into_iter().flatten())
        .collect();
    let holdings = match is_drawn {
        true => Holdings::default(),
        false => owners::share(&layout, &lanes, premise, cause, &taken),
    };
    let runs = if is_drawn {
        Vec::new()
    } else {
        formations::runs(&layout, &lanes, cause, &holdings)
    };
    let caused = premise.cause_row.and_then(|row| row.fields().tale.feature);
    let mut settled = BTreeMap::new();
    for run in runs.iter().filter(|run| run.is_caused) {
        settled.extend(run.links.iter().filter_map(|link| Some((*link, caused?))));
    }
    settled.extend(holdings.features(premise));
    let forks = Forks::seated(&mut layout, &holdings, premise, taken);
    let mut forks = match is_drawn {
        true => forks,
        false => forks::deal(&layout, &lanes, premise, cause, &settled, forks),
    };
    if let Some(lair) = premise.lair() {
        let has_post = face.environs.stocking == Stocking::Full
            && layout.stances().count() >= FEWEST_FOR_A_POST;
        forks::house(
            &mut layout,
            &lanes,
            &mut forks,
            lair,
            has_post,
            &mut dice.fork("holder"),
        );
    }
    let mut features = formations::features(
        face,
        &layout,
        &runs,
        &settled,
        &forks.ways(),
        &mut dice.fork("formations"),
    );
    // Past a stair or a chain, what the cause says of its pitches is of bare wall, and not of trees or water.
    for (link, _) in holdings.of(Owner::Cause).iter().flat_map(|line| &line.rows) {
        features.entry(*link).or_insert(Feature::Face);
    }
    features.extend(cause.and_then(|cause| Some((cause.approach, cause.span?))));
    Ok(RoutePlan {
        layout,
        lanes,
        cause,
        runs,
        holdings,
        forks,
        features,
    })
}

type Laid<'a> = (Layout<'a>, Lanes, Option<CauseSite>);

/// The first layout that has the example's size and shape, or else the one that comes nearest.
fn best_rolled<'a>(
    face: &Groundwork<'a>,
    premise: &Premise,
    scout: &Scout,
    dice: &Stream,
) -> Laid<'a> {
    let is_example =
        EXAMPLE_HEIGHTS_M.contains(&face.rock.top.y) && face.environs.stocking != Stocking::Light;
    let faults = |(layout, lanes, _): &Laid| {
        let stances = layout.stances().count();
        let junctions = layout
            .stances()
            .filter(|knot| layout.degree(*knot) > 2)
            .count();
        let meetings = lanes.direct.knots.iter().filter(|knot| {
            layout
                .neighbours(**knot)
                .any(|(_, other)| lanes.long.knots.contains(&other))
        });
        let under_obstacle = lanes.direct.knots.iter().rev().nth(1);
        let merits = [
            (2, STANCES.contains(&stances)),
            (
                2,
                (*PITCHES.start()..=*PITCHES.end() + 1).contains(&layout.links.len()),
            ),
            (2, meetings.clone().any(|knot| Some(knot) == under_obstacle)),
            (1, meetings.count() >= 2),
            (1, lanes.long.links.len() > lanes.direct.links.len()),
            (3, lanes.thirds.iter().any(|lane| lane.links.len() > 2)),
        ];
        let lacking = merits.iter().filter(|(_, holds)| !holds);
        let corridors = (stances + 1).div_ceil(2).saturating_sub(junctions);
        usize::from(is_example) * (corridors + lacking.map(|(worth, _)| worth).sum::<usize>())
    };
    let mut best = rolled(face, premise, scout, &mut dice.fork("plan"));
    for attempt in 1..TRIES {
        if faults(&best) == 0 {
            break;
        }
        let next = rolled(face, premise, scout, &mut dice.fork("plan").nth(attempt));
        best = std::cmp::min_by_key(best, next, faults);
    }
    best
}

fn rolled<'a>(
    face: &Groundwork<'a>,
    premise: &Premise,
    scout: &Scout,
    dice: &mut Stream,
) -> Laid<'a> {
    let mut layout = Layout::new(face.rock, Rim::of(face.rock, face.environs));
    let has_one_fork = face.environs.stocking == Stocking::Light;
    let lanes = lanes::lay(
        &mut layout,
        scout,
        face.environs.width_m.into(),
        !has_one_fork,
        premise.way,
        dice,
    );
    let cause = premise
        .has_cause()
        .then(|| cause::place(&mut layout, &lanes, premise, |_| true, dice))
        .flatten();
    if !has_one_fork {
        fill_out(face, &mut layout, scout, dice);
    }
    branches::top_outs(&mut layout, scout, dice);
    if !has_one_fork {
        let is_example = layout.stances().count() <= *STANCES.end();
        branches::rungs(
            &mut layout,
            &lanes,
            if is_example {
                *PITCHES.end()
            } else {
                usize::MAX
            },
            dice,
        );
    }
    super::hollow::cross(&mut layout, &lanes, dice);
    match cause.filter(|_| premise.landmark == Some(LandmarkKind::Gate)) {
        Some(gate) => branches::tunnel_from(&mut layout, gate.knot),
        None if has_one_fork => {}
        None => branches::oddities(
            &mut layout,
            &lanes,
            face.features.share(Feature::Cave) > 0.0,
            dice,
        ),
    }
    (layout, lanes, cause)
}

fn fill_out(face: &Groundwork, layout: &mut Layout, scout: &Scout, dice: &mut Stream) {
    let wanted = ((face.rock.top.y / HEIGHT_TO_A_STANCE_M) as usize).min(*STANCES.start());
    branches::variations(layout, scout, wanted, dice);
}

fn sketched<'a>(
    face: &Groundwork<'a>,
    premise: &Premise,
    outline: &Outline,
    scout: &Scout,
    dice: &mut Stream,
) -> Result<Laid<'a>> {
    let mut layout = Layout::new(face.rock, Rim::of(face.rock, face.environs));
    outline.lay(&mut layout, face.environs.width_m.into())?;
    let sites = vec![face.rock.top.y / 2.0];
    // Stances with no pitches at all ask for a whole cliff to be rolled round them.
    if outline.complete(&mut layout, scout, dice) && outline.pitches.is_empty() {
        fill_out(face, &mut layout, scout, dice);
        let lanes = Lanes {
            sites: sites.clone(),
            ..Lanes::default()
        };
        branches::rungs(&mut layout, &lanes, *PITCHES.end(), dice);
    }
    let lanes = outline.lanes(&layout, sites).taken(premise.way);
    let is_open = |knot: usize| {
        outline
            .stances
            .get(knot)
            .is_none_or(|given| !given.is_written)
    };
    let mut cause = premise
        .has_cause()
        .then(|| cause::place(&mut layout, &lanes, premise, is_open, dice))
        .flatten();
    // A landmark that was asked for is stood on, even if every stance has its words.
    if cause.is_none() && premise.landmark.is_some() {
        cause = cause::place(&mut layout, &lanes, premise, |_| true, dice);
    }
    Ok((layout, lanes, cause))
}
