//! Gives each fork a pattern, which puts a price on each of its two ways, and gives the holder a lair and a post.

use std::collections::BTreeMap;

use super::cause::CauseSite;
use super::lanes::Lanes;
use super::layout::{Layout, Path};
use super::owners::{Holdings, Owner};
use crate::cliff::{Direction, Feature, PitchKind, Point, Special, StanceKind, Way};
use crate::dice::Stream;
use crate::generate::plot::{Premise, is_risky};
use crate::tables::Row;

/// How far a lookout can see.
const SIGHT_M: f64 = 40.0;

/// One way of a fork, as it falls on this cliff.
#[derive(Debug, Clone, Copy)]
pub struct Branch<'t> {
    /// Its row in the pattern.
    pub row: &'t Row,
    /// The pitch that carries the price.
    pub link: usize,
    /// The first stance that is its alone.
    pub knot: Option<usize>,
}

/// Where the parts of the plot are.
#[derive(Debug, Default)]
pub struct Forks<'t> {
    /// Short, then long, for each fork.
    pub branches: Vec<Branch<'t>>,
    pub obstacle: Option<(&'t Row, usize)>,
    pub lair: Option<usize>,
    pub post: Option<usize>,
    /// What the post sees, if no pattern has said.
    pub watched: Option<usize>,
    /// The stances that are spoken for.
    taken: Vec<usize>,
    patterns: Vec<&'t Row>,
    /// The links that their owners have priced, and whether any of those calls for a roll.
    owned: Vec<usize>,
    has_owned_risk: bool,
}

/// The link and the stance of a fork's short way, then of its long way.
type Fork = [(usize, Option<usize>); 2];

/// Whether a rope would hang down a lane's link.
pub fn is_drop([low, high]: [Point; 2]) -> bool {
    Direction::between(high, low).is_down()
}

/// Whether a row's words and rules are of an abseil.
pub fn needs_drop(row: &Row) -> bool {
    let mut specials = row.fields().contents.specials.iter();
    specials.any(|it| {
        matches!(
            it,
            Special::FreeHanging | Special::Swing | Special::Doubtful
        )
    })
}

struct Dealing<'a, 't> {
    layout: &'a Layout<'a>,
    premise: &'a Premise<'t>,
    /// The links whose feature the plot has settled.
    settled: &'a BTreeMap<usize, Feature>,
    forks: Forks<'t>,
}

impl<'t> Forks<'t> {
    /// Before any is dealt, with the lair, the post and the errand's stance where their lines put them. `taken` are
    /// the stances that are spoken for already.
    pub fn seated(
        layout: &mut Layout,
        holdings: &Holdings,
        premise: &Premise,
        taken: Vec<usize>,
    ) -> Self {
        let mut forks = Self {
            taken,
            owned: holdings.rows().map(|(link, _)| link).collect(),
            has_owned_risk: holdings.rows().any(|(_, row)| is_risky(row)),
            ..Self::default()
        };
        if let Some(holding) = holdings
            .of(Owner::Holder)
            .filter(|_| premise.lair().is_some())
        {
            forks.lair = Some(holding.seat);
            forks.post = holding.before.last().copied();
            forks.watched = forks.post.and(holding.rows.first()).map(|(link, _)| *link);
        }
        let errand = holdings.of(Owner::Errand).map(|holding| holding.seat);
        for knot in forks.post.into_iter().chain(errand) {
            layout.knots[knot].kind.get_or_insert(StanceKind::Ledge);
        }
        forks
            .taken
            .extend([forks.lair, forks.post, errand].into_iter().flatten());
        forks
    }

    pub fn ways(&self) -> BTreeMap<usize, &'t Row> {
        self.branches
            .iter()
            .map(|branch| (branch.link, branch.row))
            .collect()
    }

    /// The key to a locked pitch is on the other way of its fork.
    pub fn key_to(&self, link: usize) -> Option<usize> {
        let short = self
            .branches
            .iter()
            .position(|branch| branch.link == link)?;
        self.branches.get(short ^ 1)?.knot
    }
}

/// Deals a pattern to each fork whose ways have no price yet.
pub fn deal<'t>(
    layout: &Layout,
    lanes: &Lanes,
    premise: &Premise<'t>,
    cause: Option<CauseSite>,
    settled: &BTreeMap<usize, Feature>,
    forks: Forks<'t>,
) -> Forks<'t> {
    let mut dealing = Dealing {
        layout,
        premise,
        settled,
        forks,
    };
    let stance = |knot: usize| layout.is_stance(knot).then_some(knot);
    let (direct, long) = (&lanes.direct, &lanes.long);
    let (last, long_last) = (
        direct.links.len().saturating_sub(1),
        long.links.len().saturating_sub(1),
    );
    if direct.links.is_empty() || long.links.is_empty() {
        return dealing.forks;
    }
    let span = cause
        .filter(|cause| cause.span.is_some())
        .map(|cause| cause.approach);
    let is_open =
        |fork: &Fork| fork.iter().all(|(link, _)| Some(*link) != span) && fork[0].0 != fork[1].0;

    let ending = [
        (direct.links[last], None),
        (long.links[long_last], stance(long.knots[long_last])),
    ];
    if last > 0 && long_last > 0 && is_open(&ending) {
        let pattern = dealing.price(&ending, &premise.obstacles, false);
        dealing.forks.obstacle = pattern.map(|row| (row, ending[0].0));
    }
    let first = [direct, long].map(|lane| (lane.links[0], stance(lane.knots[1])));
    for site in 0..lanes.sites.len() {
        let later = (1..last)
            .filter(|step| lanes.site_at(layout.knots[direct.knots[*step]].at.y) == Some(site));
        let later = later
            .flat_map(|step| onward(layout, direct, step, lanes))
            .filter(is_open);
        let forks = later.map(|fork| (fork, &premise.later_forks));
        let mut forks: Vec<_> = forks
            .chain((site == 0 && is_open(&first)).then_some((first, &premise.first_forks)))
            .collect();
        // The direct line must have some price that the dice collect, so one fork of the two is made to carry it.
        let has_risk = |forks: &Forks| {
            let mut short_ways = forks.branches.iter().step_by(2);
            forks.has_owned_risk || short_ways.any(|branch| is_risky(branch.row))
        };
        let foot = forks.pop_if(|(fork, _)| *fork == first);
        let order = [Vec::from_iter(foot), forks];
        let is_alone = order[1].is_empty();
        for (turn, choices) in order.into_iter().enumerate() {
            let needs_risk = (turn == 1 || is_alone) && !has_risk(&dealing.forks);
            for needs_risk in [needs_risk, false] {
                if choices
                    .iter()
                    .any(|(fork, patterns)| dealing.price(fork, patterns, needs_risk).is_some())
                {
                    break;
                }
            }
        }
    }
    // A chasm's far wall reaches the bottom by itself, and must not be a free way round the obstacle.
    let far_end = lanes
        .thirds
        .first()
        .filter(|_| lanes.way == Way::Down && layout.rim.brink.is_some());
    if let Some(link) = far_end.and_then(|lane| lane.links.last()) {
        dealing.price(&[(*link, None)], &premise.later_forks, true);
    }
    dealing.forks
}

/// The forks at the foot of one pitch of the direct line: that pitch, or a rung and then another lane's next pitch.
fn onward(layout: &Layout, direct: &Path, step: usize, lanes: &Lanes) -> Vec<Fork> {
    let short = (direct.links[step], Some(direct.knots[step + 1]));
    let across = layout
        .neighbours(direct.knots[step])
        .filter(|(link, _)| layout.links[*link].kind == PitchKind::Ordinary);
    let across: Vec<_> = across
        .map(|(_, knot)| knot)
        .filter(|knot| layout.is_stance(*knot) && !direct.knots.contains(knot))
        .collect();
    let beyond = |lane: &Path| {
        let step = lane.knots[..lane.links.len()]
            .iter()
            .rposition(|knot| across.contains(knot))?;
        Some([short, (lane.links[step], Some(lane.knots[step]))])
    };
    lanes.all().skip(1).filter_map(beyond).collect()
}

impl<'t> Dealing<'_, 't> {
    /// Gives a fork, or a short way alone, the first of the patterns that fits it.
    fn price(
        &mut self,
        fork: &[(usize, Option<usize>)],
        patterns: &[&'t Row],
        needs_risk: bool,
    ) -> Option<&'t Row> {
        let is_priced = |link: usize| {
            self.forks.owned.contains(&link)
                || self.forks.branches.iter().any(|branch| branch.link == link)
        };
        let is_new = |pattern: &Row| {
            !self
                .forks
                .patterns
                .iter()
                .any(|used| std::ptr::eq(*used, pattern))
        };
        let fits = |pattern: &&&Row| {
            let ways = &pattern.fields().fork.way;
            is_new(pattern)
                && (!needs_risk || ways.first().is_some_and(is_risky))
                && ways
                    .iter()
                    .zip(fork)
                    .all(|(way, &(link, knot))| !is_priced(link) && self.fits(way, link, knot))
        };
        let pattern = *patterns.iter().find(fits)?;
        self.forks.patterns.push(pattern);
        for (row, &(link, knot)) in pattern.fields().fork.way.iter().zip(fork) {
            let fields = row.fields();
            if fields.fork.through_lair {
                self.forks.lair = knot;
            }
            if fields.fork.through_lair || !fields.tale.place.is_empty() {
                self.forks.taken.extend(knot);
            }
            self.forks.branches.push(Branch { row, link, knot });
        }
        Some(pattern)
    }

    fn fits(&self, way: &Row, link: usize, knot: Option<usize>) -> bool {
        let fields = way.fields();
        let is_free = knot.is_some_and(|knot| {
            !self.forks.taken.contains(&knot) && self.layout.knots[knot].kind.is_none()
        });
        let is_held = self.premise.lair().is_some();
        let [low, high] = self.layout.leg(&self.layout.links[link]);
        let progress = |at: Point| self.premise.way.progress(at.y);
        let is_ahead = knot.is_some_and(|knot| {
            progress(self.layout.knots[knot].at) >= progress(low).max(progress(high))
        });
        let is_descent = self.premise.way == Way::Down;
        // A one-way pitch goes from its lower end, a lane may dip, and a descent must be retraced.
        let can_be_one_way = high.y > low.y && !is_descent;
        let is_steep = (high - low).unit().y.abs() > 0.85;
        (!fields.fork.through_lair || (is_free && is_ahead && is_held && self.forks.lair.is_none()))
            && (fields.tale.place.is_empty() || is_free)
            && (is_drop([low, high]) || !needs_drop(way))
            && (can_be_one_way || !fields.contents.specials.contains(&Special::OneWay))
            && (!is_watched(way)
                || (is_held
                    && !self
                        .forks
                        .branches
                        .iter()
                        .any(|branch| is_watched(branch.row))))
            && (!is_locked(way)
                || !self
                    .forks
                    .branches
                    .iter()
                    .any(|branch| is_locked(branch.row)))
            && fields.tale.feature.is_none_or(|feature| {
                !self.settled.contains_key(&link) && (is_steep || feature != Feature::Waterfall)
            })
    }
}

fn is_locked(way: &Row) -> bool {
    way.fields()
        .contents
        .specials
        .iter()
        .any(|special| matches!(special, Special::Locked { .. }))
}

fn is_watched(way: &Row) -> bool {
    way.fields()
        .contents
        .specials
        .iter()
        .any(|special| matches!(special, Special::Watched { .. }))
}

/// Finds the holder a lair that is well on and off the long line, and a post that sees a way to it.
pub fn house(
    layout: &mut Layout,
    lanes: &Lanes,
    forks: &mut Forks,
    lair_kind: StanceKind,
    has_post: bool,
    dice: &mut Stream,
) {
    let free = |forks: &Forks, layout: &Layout| -> Vec<usize> {
        let is_free = |knot: &usize| {
            !forks.taken.contains(knot) && lanes.site_at(layout.knots[*knot].at.y).is_some()
        };
        layout.stances().filter(is_free).collect()
    };
    let best = |choices: Vec<(usize, f64)>| {
        choices
            .into_iter()
            .max_by(|a, b| a.1.total_cmp(&b.1))
            .map(|(knot, _)| knot)
    };
    let height = layout.rock.top.y;
    // From the middle of the face.
    let progress = |at: Point| lanes.way.progress(at.y - height / 2.0);
    if forks.lair.is_none() {
        let suits = |knot: &usize| {
            layout.knots[*knot]
                .kind
                .is_none_or(|kind| kind == lair_kind)
        };
        let merit = |knot: usize| {
            let at = layout.knots[knot].at;
            let is_third = lanes
                .thirds
                .iter()
                .any(|lane| lane.knots[..lane.links.len()].contains(&knot));
            let is_walled = layout.is_walled(at);
            (
                knot,
                f64::from(is_third) + 2.0 * f64::from(is_walled)
                    - 2.0 * (progress(at) / height - 0.1).abs()
                    + dice.about(0.2),
            )
        };
        forks.lair = best(
            free(forks, layout)
                .into_iter()
                .filter(suits)
                .map(merit)
                .collect(),
        );
        forks.taken.extend(forks.lair);
    }
    let Some(lair) = forks.lair else { return };
    layout.knots[lair].kind = Some(lair_kind);
    if forks.post.is_some() {
        return;
    }

    let seen = forks
        .branches
        .iter()
        .find(|branch| is_watched(branch.row))
        .map(|branch| branch.link);
    let lair_at = layout.knots[lair].at;
    let merit = |knot: usize| {
        let at = layout.knots[knot].at;
        let merit = match seen.map(|link| layout.leg(&layout.links[link])) {
            // A post at the pitch's own start would be passed before it saw anything.
            Some([a, b]) => {
                -at.distance(a.toward(b, 0.7))
                    - SIGHT_M * f64::from(progress(at) < progress(a).min(progress(b)) + 3.0)
            }
            // It stands between the lair and whoever is coming.
            None => {
                -(at.distance(lair_at) - 30.0).abs()
                    - 0.5 * (progress(at) - progress(lair_at)).max(0.0)
            }
        };
        (knot, merit + dice.about(6.0))
    };
    let has_floor = |knot: &usize| {
        !matches!(
            layout.knots[*knot].kind,
            Some(StanceKind::Hanging | StanceKind::Foothold)
        )
    };
    let choices = free(forks, layout)
        .into_iter()
        .filter(has_floor)
        .filter(|_| has_post || seen.is_some());
    forks.post = best(choices.map(merit).collect());
    let Some(post) = forks.post else { return };
    forks.taken.push(post);
    layout.knots[post].kind.get_or_insert(StanceKind::Ledge);
    let at = layout.knots[post].at;
    let is_before = |(link, other): &(usize, usize)| {
        progress(layout.knots[*other].at) < progress(at)
            && layout.links[*link].kind.is_climbing()
            && *other != lair
    };
    let is_priced = |link: &usize| forks.branches.iter().any(|branch| branch.link == *link);
    let before = layout
        .neighbours(post)
        .filter(is_before)
        .map(|(link, _)| link);
    forks.watched = before.min_by_key(is_priced).filter(|_| seen.is_none());
}
