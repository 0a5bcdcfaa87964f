//! What a party with no players does besides, on a descent.

use super::Autopilot;
use crate::engine::{Action, Body, Climb, Leg, Position};

impl Autopilot<'_> {
    /// A party that was turned aside has planned only as far as the bottom. One that has left somebody there goes back.
    pub(super) fn mind_the_bottom(&mut self, climb: &Climb) {
        if climb.plan.is_some() {
            return;
        }
        let is_left_below = climb.climbers.iter().any(Body::is_left_below);
        if climb.at == Position::Ground && self.next_leg().is_none() {
            self.head_for(climb, Position::Summit);
        } else if is_left_below && !self.will_reach(Position::Ground) {
            let goes_back = self.head_for(climb, Position::Ground);
            self.decided = goes_back.then_some("decides.fallen");
        }
    }

    pub(super) fn will_reach(&self, position: Position) -> bool {
        let mut ahead = self.legs[self.climbed..].iter();
        ahead.any(|leg| self.engine.network.legs[*leg].to == position)
    }

    /// A party that has turned aside takes in any rope that hangs from here, and is no longer on its way.
    pub(super) fn salvage_rope(&self, climb: &Climb) -> Option<Action> {
        let ahead = &self.legs[self.climbed..];
        let is_needed = |pitch: usize| {
            ahead
                .iter()
                .any(|leg| self.engine.network.legs[*leg].pitch == Some(pitch))
        };
        let spare = climb
            .fixed
            .iter()
            .filter(|pitch| climb.from_rim && !is_needed(**pitch));
        spare
            .map(|&pitch| Action::Unfix { pitch })
            .find(|unfix| self.can(climb, *unfix))
    }

    /// What to do with the ropes before the planned leg. None if it is simply to be led.
    pub(super) fn use_rope(&mut self, climb: &Climb, leg: &Leg) -> Option<Action> {
        let haul = Action::Haul { on: true };
        if !self.tactics.bold && self.can(climb, haul) {
            return Some(haul);
        }
        let means = self.engine.means(climb, leg, self.tactics);
        if means == Action::Climb {
            return None;
        }
        let is_risky = leg.doubtful || leg.swing;
        let who = match is_risky {
            true => self.fittest(climb)?,
            false => climb.leader,
        };
        let is_spent = is_risky && self.is_spent(climb, who);
        Some(match self.reason_to_turn(climb, is_spent) {
            Some(reason) => self.escape(climb, reason),
            None if who != climb.leader => Action::Lead { who },
            None => means,
        })
    }

    /// Who goes first on a swing or a doubtful anchor.
    fn fittest(&self, climb: &Climb) -> Option<usize> {
        let able = climb.present().filter(|who| climb.climbers[*who].is_able());
        able.max_by_key(|who| {
            (
                !self.is_spent(climb, *who),
                self.engine.abilities[*who].climb,
                climb.climbers[*who].luck,
                *who == climb.leader,
            )
        })
    }
}
