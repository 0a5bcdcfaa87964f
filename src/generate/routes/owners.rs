//! Gives each line to one part of the plot. The cause made the direct line, the holder comes and goes by the third,
//! and the errand's trail is on the long one. So each has a character, a price and a prize, and no line has them all.

use std::collections::BTreeMap;
use std::ops::Range;

use super::cause::CauseSite;
use super::forks::{is_drop, needs_drop};
use super::lanes::Lanes;
use super::layout::{Layout, Path};
use crate::cliff::{Feature, StanceKind, Way};
use crate::generate::plot::Premise;
use crate::tables::{PlaceKind, Row};

/// How many stances come before the lair on its line, and before the errand's stance on its.
const BEFORE_LAIR: usize = 1;
const BEFORE_ERRAND: usize = 2;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Owner {
    Cause,
    Holder,
    Errand,
}

/// One site's stretch of a line.
#[derive(Debug, Clone)]
pub struct Holding<'t> {
    pub owner: Owner,
    pub links: Vec<usize>,
    /// The links that the owner has written, and its row for each.
    pub rows: Vec<(usize, &'t Row)>,
    /// The stance that the line leads to, and the others, in the order climbed.
    pub seat: usize,
    pub before: Vec<usize>,
    pub after: Vec<usize>,
}

#[derive(Debug, Default)]
pub struct Holdings<'t>(pub Vec<Holding<'t>>);

impl<'t> Holdings<'t> {
    pub fn of(&self, owner: Owner) -> Option<&Holding<'t>> {
        self.0.iter().find(|holding| holding.owner == owner)
    }

    pub fn owner(&self, link: usize) -> Option<Owner> {
        let mut holdings = self.0.iter();
        let holding = holdings.find(|holding| holding.links.contains(&link))?;
        Some(holding.owner)
    }

    pub fn rows(&self) -> impl Iterator<Item = (usize, &'t Row)> {
        self.0.iter().flat_map(|holding| &holding.rows).copied()
    }

    /// The feature of each link that the holder uses.
    pub fn features(&self, premise: &Premise) -> BTreeMap<usize, Feature> {
        let feature = premise.holder_row.and_then(|row| row.fields().tale.feature);
        let links = self.of(Owner::Holder).map(|holding| &holding.links);
        let featured = |link: &usize| Some((*link, feature?));
        links.into_iter().flatten().filter_map(featured).collect()
    }
}

/// `taken` are the stances that are spoken for already.
pub fn share<'t>(
    layout: &Layout,
    lanes: &Lanes,
    premise: &Premise<'t>,
    cause: Option<CauseSite>,
    taken: &[usize],
) -> Holdings<'t> {
    let site = cause.and_then(|cause| lanes.site_at(layout.knots[cause.knot].at.y));
    let sharing = Sharing {
        layout,
        lanes,
        site: site.unwrap_or(0),
        taken,
    };
    let holdings = [
        sharing.of_cause(premise, cause),
        sharing.of_holder(premise),
        sharing.of_errand(premise),
    ];
    Holdings(holdings.into_iter().flatten().collect())
}

struct Sharing<'a> {
    layout: &'a Layout<'a>,
    lanes: &'a Lanes,
    site: usize,
    taken: &'a [usize],
}

fn written(owner: Option<&Row>) -> Option<&[Row]> {
    Some(&owner?.fields().lane.pitch[..]).filter(|rows| !rows.is_empty())
}

impl Sharing<'_> {
    /// The steps of a lane that end at a stance in the site. Its last pitch is left for the final obstacle.
    fn steps(&self, lane: &Path) -> Range<usize> {
        let is_in = |step: &usize| {
            let knot = lane.knots[step + 1];
            self.layout.is_stance(knot)
                && self.lanes.site_at(self.layout.knots[knot].at.y) == Some(self.site)
        };
        let mut steps = (0..lane.links.len()).filter(is_in);
        let first = steps.next().unwrap_or(lane.links.len());
        first
            ..steps
                .next_back()
                .unwrap_or(first)
                .saturating_add(1)
                .min(lane.links.len())
    }

    /// Whether a step ends at a stance that is this lane's alone, and free.
    fn is_free(&self, lane: &Path, step: usize) -> bool {
        let knot = lane.knots[step + 1];
        !self.taken.contains(&knot) && !self.lanes.direct.knots.contains(&knot)
    }

    /// `rows` are for the pitch at step `first`, the one that arrives at the seat, and the one that leaves it.
    fn hold<'t>(
        &self,
        owner: Owner,
        lane: &Path,
        rows: &'t [Row],
        [first, arrival]: [usize; 2],
    ) -> Holding<'t> {
        let steps = self.steps(lane);
        let drops = |link: usize| is_drop(self.layout.leg(&self.layout.links[link]));
        // What is written of an abseil, or of the way on from a descent's seat, is not true of a traverse.
        let fits = |(link, row): &(usize, &Row)| drops(*link) || !needs_drop(row);
        let goes_on = |step: usize| self.lanes.way == Way::Up || drops(lane.links[step]);
        let chosen = [
            Some(first).filter(|first| *first < arrival),
            Some(arrival),
            Some(arrival + 1).filter(|next| steps.contains(next) && goes_on(*next)),
        ];
        let rows = chosen.into_iter().zip(rows);
        let stances = |steps: Range<usize>| {
            let is_own = |step: &usize| owner == Owner::Cause || self.is_free(lane, *step);
            Vec::from_iter(steps.filter(is_own).map(|step| lane.knots[step + 1]))
        };
        Holding {
            owner,
            links: lane.links[steps.clone()].to_vec(),
            rows: rows
                .filter_map(|(step, row)| Some((lane.links[step?], row)))
                .filter(fits)
                .collect(),
            seat: lane.knots[arrival + 1],
            before: stances(steps.start..arrival),
            after: stances(arrival + 1..steps.end),
        }
    }

    fn of_cause<'t>(&self, premise: &Premise<'t>, cause: Option<CauseSite>) -> Option<Holding<'t>> {
        let lane = &self.lanes.direct;
        let mut steps = self.steps(lane);
        let first = steps.start;
        let arrival =
            steps.find(|step| cause.is_some_and(|it| it.approach == lane.links[*step]))?;
        let rows = written(premise.cause_row)?;
        Some(self.hold(Owner::Cause, lane, rows, [first, arrival]))
    }

    fn of_holder<'t>(&self, premise: &Premise<'t>) -> Option<Holding<'t>> {
        // A range's powers have written their lines for going up.
        let is_written = premise.way == Way::Up || premise.unnamed_holder().is_some();
        let rows = written(premise.holder_row.filter(|_| is_written))?;
        self.lanes.thirds.iter().find_map(|lane| {
            let steps = self.steps(lane);
            let misfit = |step: &usize| {
                let knot = self.layout.knots[lane.knots[step + 1]];
                let is_cave = premise.lair() == Some(StanceKind::Cave);
                (
                    *step == steps.start,
                    is_cave && !self.layout.is_walled(knot.at),
                    step.abs_diff(steps.start + BEFORE_LAIR),
                )
            };
            let free = steps.clone().filter(|step| self.is_free(lane, *step));
            let arrival = free.min_by_key(misfit)?;
            let first = arrival.saturating_sub(1).max(steps.start);
            Some(self.hold(Owner::Holder, lane, rows, [first, arrival]))
        })
    }

    fn of_errand<'t>(&self, premise: &Premise<'t>) -> Option<Holding<'t>> {
        let rows = written(premise.errand_row)?;
        let tale = &premise.errand_row?.fields().tale;
        let mut places = tale.place.iter().map(Row::fields);
        places.find(|place| place.role.at == PlaceKind::Stance && place.role.ties.0.is_empty())?;
        let lane = &self.lanes.long;
        let steps = self.steps(lane);
        // A burden makes every pitch a roll, so it is taken up late. The last stance is kept for the obstacle's key.
        let wanted = match tale.burden {
            Some(_) => steps.end.saturating_sub(2).max(steps.start + BEFORE_ERRAND),
            None => steps.start + BEFORE_ERRAND,
        };
        let free = steps.clone().filter(|step| self.is_free(lane, *step));
        let arrival = free.min_by_key(|step| step.abs_diff(wanted))?;
        Some(self.hold(Owner::Errand, lane, rows, [steps.start, arrival]))
    }
}
