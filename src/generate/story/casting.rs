//! Finding a place on this cliff for each part of a story.

use super::survey::{Spot, Survey};
use crate::cliff::Point;
use crate::dice::Stream;
use crate::tables::{Facts, Ground, Roller, Row, Tie};

/// How many places are tried, before a story is passed over.
const MOST_TRIES: usize = 400;
/// "Above" is at least this much higher.
const RISE_M: f64 = 5.0;
/// "Near" the landmark is within this of the nearest free place.
const NEAR_M: f64 = 12.0;

pub struct Casting<'a> {
    pub survey: &'a Survey,
    /// The spots that may be used.
    pub open: &'a [usize],
    pub landmark: Point,
}

impl Casting<'_> {
    /// A different spot for each role, if there are any that fit.
    pub fn cast(
        &self,
        roles: &[Row],
        roller: &Roller<'_>,
        dice: &mut Stream,
    ) -> Option<Vec<usize>> {
        let choices: Vec<_> = roles
            .iter()
            .map(|role| self.choices(role, roller, dice))
            .collect();
        let (mut cast, mut tries) = (Vec::new(), MOST_TRIES);
        (choices.iter().all(|spots| !spots.is_empty())
            && self.extend(roles, &choices, &mut cast, &mut tries))
        .then_some(cast)
    }

    /// The spots that suit one role, best first.
    fn choices(&self, role: &Row, roller: &Roller<'_>, dice: &mut Stream) -> Vec<usize> {
        let (block, spot) = (role.block(), |at: &usize| &self.survey.spots[*at]);
        // Most stories assume open rock, so one goes anywhere else only if it asks to.
        let unusual = [
            "tyrolean", "tunnel", "pendulum", "walk", "hidden", "at-hill",
        ]
        .map(Facts::that);
        let is_asked_for = |facts: Facts| {
            let mut oddities = unusual.iter().filter(|fact| facts.meets(**fact)).peekable();
            oddities.peek().is_none() || oddities.any(|fact| role.when.name(*fact))
        };
        let suits = |spot: &Spot| {
            spot.ground == block.at
                && is_asked_for(spot.scope.facts)
                && roller.holds(&role.when, spot.scope.facts)
        };
        let mut spots: Vec<_> = self
            .open
            .iter()
            .copied()
            .filter(|at| suits(spot(at)))
            .collect();
        dice.shuffle(&mut spots);
        spots.sort_by_key(|at| !roller.holds(&block.more, spot(at).scope.facts));
        if block
            .ties
            .0
            .iter()
            .any(|(tie, id)| *tie == Tie::Near && id == "landmark")
        {
            let distance = |at: &usize| spot(at).at.distance(self.landmark);
            let nearest = self
                .open
                .iter()
                .filter(|at| spot(at).ground == block.at)
                .map(distance)
                .fold(f64::MAX, f64::min);
            spots.retain(|at| distance(at) <= nearest + NEAR_M);
            spots.sort_by(|a, b| distance(a).total_cmp(&distance(b)));
        }
        spots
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
            let other = |id: &str| {
                roles
                    .iter()
                    .zip(cast.iter())
                    .find(|(role, _)| role.block().id == id)
                    .map(|(_, at)| *at)
            };
            let is_tied = |(tie, id): &(Tie, String)| {
                other(id).is_none_or(|other| self.lies(at, *tie, other, cast))
            };
            if *tries > 0 && !cast.contains(&at) && role.block().ties.0.iter().all(is_tied) {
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
        let (this, that) = (&self.survey.spots[at], &self.survey.spots[other]);
        let share_an_end = this.ground == Ground::Pitch
            && that.ground == Ground::Pitch
            && this.touches.iter().any(|end| that.touches.contains(end));
        let is_beside = that.touches.contains(&at) || this.touches.contains(&other) || share_an_end;
        // A route may go down for a pitch, and a story on it must still be met in order.
        let is_met_before = |first: usize, second: usize| {
            let routes = cast
                .iter()
                .map(|at| &self.survey.spots[*at])
                .filter(|spot| spot.ground == Ground::Route);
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
