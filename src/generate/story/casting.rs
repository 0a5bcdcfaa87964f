//! Finding a place on this cliff for each part of a story.

use std::collections::BTreeMap;

use super::survey::{CAUSE, Subject, Survey};
use crate::dice::Stream;
use crate::order::Order;
use crate::tables::{Facts, PlaceKind, Roller, Row, TaleFields, Tie};

/// How many places are tried, before a story is passed over.
const MOST_TRIES: usize = 400;
/// "Above" is at least this much higher.
const RISE_M: f64 = 5.0;
/// "Near" a place is within this of the nearest free one.
const NEAR_M: f64 = 12.0;

pub struct Casting<'a> {
    pub survey: &'a Survey,
    /// The subjects that may be used.
    pub open: &'a [usize],
    /// The plot's own places.
    pub marks: &'a BTreeMap<String, String>,
    /// The cliff cannot do without this story, so a part that finds no stance is put at the `start`.
    pub must_cast: bool,
    pub start: usize,
    /// A stance that has been kept for this story.
    pub kept: Option<usize>,
}

impl Casting<'_> {
    /// A different subject for each role, if there are any that fit.
    pub fn cast(
        &self,
        tale: &TaleFields,
        roller: &Roller<'_>,
        dice: &mut Stream,
    ) -> Option<Vec<usize>> {
        let roles = &tale.place;
        let choices: Vec<_> = roles
            .iter()
            .map(|role| self.choices(role, tale.burden.is_some(), roller, dice))
            .collect();
        let mut cast = Vec::new();
        let is_cast = choices.iter().all(|subjects| !subjects.is_empty())
            && self.extend(roles, &choices, &mut cast, &mut { MOST_TRIES });
        is_cast.then_some(cast)
    }

    /// One of the plot's own places.
    fn of_plot(&self, id: &str) -> Option<usize> {
        self.survey
            .find(self.marks.get(if id == "landmark" { CAUSE } else { id })?)
    }

    /// The subjects that suit one role, best first.
    fn choices(
        &self,
        role: &Row,
        is_heavy: bool,
        roller: &Roller<'_>,
        dice: &mut Stream,
    ) -> Vec<usize> {
        let fields = role.fields();
        let subject = |at: &usize| &self.survey.subjects[*at];
        let tied = |how: Tie| {
            fields
                .role
                .ties
                .0
                .iter()
                .filter(|(tie, _)| *tie == how)
                .find_map(|(_, id)| self.of_plot(id))
        };
        if let Some(at) = tied(Tie::On) {
            return vec![at];
        }
        // Most stories assume open rock, so one goes anywhere else only if it asks to.
        let unusual = [
            "tyrolean", "tunnel", "pendulum", "walk", "hidden", "at-hill", "stair", "chain",
        ]
        .map(Facts::that);
        let is_asked_for = |facts: Facts| {
            let mut oddities = unusual.iter().filter(|fact| facts.meets(**fact)).peekable();
            oddities.peek().is_none() || oddities.any(|fact| role.when.name(*fact))
        };
        let suits = |subject: &Subject| {
            subject.kind == fields.role.at
                && is_asked_for(subject.scope.facts)
                && roller.holds(&role.when, subject.scope.facts)
        };
        let mut subjects: Vec<_> = self
            .open
            .iter()
            .copied()
            .filter(|at| suits(subject(at)))
            .collect();
        dice.shuffle(&mut subjects);
        // An errand should tempt a party off the quick way, and not load it on the sure one.
        let routes = self.survey.all(PlaceKind::Route);
        let shunned = &routes[..routes
            .len()
            .min(usize::from(self.must_cast) + usize::from(is_heavy))];
        subjects.order_by_key(|at| {
            let is_shunned = shunned
                .iter()
                .any(|route| subject(route).touches.contains(at));
            // A burden should not have to be carried far.
            let lowness = if is_heavy {
                -subject(at).at.y as i32
            } else {
                0
            };
            (
                Some(*at) != self.kept,
                is_shunned,
                lowness,
                !roller.holds(&fields.more, subject(at).scope.facts),
                !self.survey.is(*at, "floor"),
            )
        });
        if let Some(near) = tied(Tie::Near) {
            let distance = |at: &usize| subject(at).at.distance(subject(&near).at);
            let nearest = self
                .open
                .iter()
                .filter(|at| subject(at).kind == fields.role.at)
                .map(distance)
                .fold(f64::MAX, f64::min);
            subjects.retain(|at| distance(at) <= nearest + NEAR_M);
            subjects.order_by(|a, b| distance(a).total_cmp(&distance(b)));
        }
        subjects
            .extend((self.must_cast && fields.role.at == PlaceKind::Stance).then_some(self.start));
        subjects
    }

    fn extend(
        &self,
        roles: &[Row],
        choices: &[Vec<usize>],
        cast: &mut Vec<usize>,
        tries: &mut usize,
    ) -> bool {
        let Some(role) = roles.get(cast.len()) else {
            return true;
        };
        for &at in &choices[cast.len()] {
            let is_tied = |(tie, id): &(Tie, String)| {
                let earlier = roles
                    .iter()
                    .zip(cast.iter())
                    .find(|(role, _)| role.fields().id == *id)
                    .map(|(_, at)| *at);
                // `choices` has seen to `on` and `near` the plot's places.
                let of_plot = self
                    .of_plot(id)
                    .filter(|_| !matches!(tie, Tie::On | Tie::Near));
                earlier
                    .or(of_plot)
                    .is_none_or(|other| self.lies(at, *tie, other, cast))
            };
            if *tries > 0 && !cast.contains(&at) && role.fields().role.ties.0.iter().all(is_tied) {
                *tries -= 1;
                cast.push(at);
                if self.extend(roles, choices, cast, tries) {
                    return true;
                }
                cast.pop();
            }
        }
        false
    }

    fn lies(&self, at: usize, tie: Tie, other: usize, cast: &[usize]) -> bool {
        let (this, that) = (&self.survey.subjects[at], &self.survey.subjects[other]);
        let share_an_end = this.kind == PlaceKind::Pitch
            && that.kind == PlaceKind::Pitch
            && this.touches.iter().any(|end| that.touches.contains(end));
        let is_beside = that.touches.contains(&at) || this.touches.contains(&other) || share_an_end;
        // A route may go down for a pitch, and a story on it must still be met in order.
        let is_met_before = |first: usize, second: usize| {
            let routes = cast
                .iter()
                .map(|at| &self.survey.subjects[*at])
                .filter(|subject| subject.kind == PlaceKind::Route);
            let mut turns = routes.map(|route| {
                [first, second].map(|at| route.touches.iter().position(|on| *on == at))
            });
            turns.all(|[first, second]| {
                first
                    .zip(second)
                    .is_none_or(|(first, second)| first < second)
            })
        };
        match tie {
            Tie::Beside | Tie::Near | Tie::On => is_beside,
            Tie::Far => !is_beside,
            Tie::Above => this.at.y > that.at.y + RISE_M && is_met_before(other, at),
            Tie::Below => this.at.y < that.at.y - RISE_M && is_met_before(at, other),
        }
    }
}
