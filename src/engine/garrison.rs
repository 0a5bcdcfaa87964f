//! The noise of a hammer, and climbing on slings to avoid it.

use super::{About, Climb, Engine, Leg, Position, Task, Turn};
use crate::cliff::Question;

impl Engine<'_> {
    /// Who would hear a piton hammered on this leg. A place that the party has reached listens no more.
    pub fn listener(&self, climb: &Climb, leg: &Leg) -> Option<Position> {
        let is_heard = self.listeners.contains(&leg.to) && !climb.visited.contains(&leg.to);
        let needs_pitons = !leg.walk && !climb.is_fixed(leg);
        (is_heard && needs_pitons && self.can_alarm_rise(climb)).then_some(leg.to)
    }

    /// Whether the party means to answer "no", or always does.
    pub(super) fn forgoes(&self, climb: &Climb, question: Question) -> bool {
        let plan = climb.plan.as_ref();
        let said = plan.map_or(self.standing, |plan| {
            self.standing.with(plan.no).without(plan.yes)
        });
        said.has(question)
    }

    pub(super) fn would_hammer(&self, climb: &Climb) -> bool {
        climb.pitons > 0 && !self.forgoes(climb, Question::Gear)
    }

    /// Whether a party with no players would leave its hammer in the pack for the planned leg.
    pub(super) fn prefers_slings(&self, climb: &Climb, leg: &Leg) -> bool {
        let is_untried = climb.tried.is_none_or(|tried| !tried.same_rock(leg));
        if self.listener(climb, leg).is_none() || !self.would_hammer(climb) || !is_untried {
            return false;
        }
        let mut quiet = climb.clone();
        if let Some(plan) = &mut quiet.plan {
            plan.no.set(Question::Gear, true);
        }
        let odds = self.reckon(&quiet, leg, quiet.leader);
        self.chance(quiet.leader, &odds) >= self.numbers.policy.quiet_chance
    }
}

impl Turn<'_> {
    pub(super) fn hammer(&mut self, leg: &Leg) {
        let Some(listener) = self.engine.listener(self.climb, leg) else {
            return;
        };
        let leader = self.climb.leader;
        // An abseil's anchor is hammered in, however the party meant to climb. A doubtful one takes no piton.
        let is_abseil = self.climb.is_rigged();
        if is_abseil && leg.doubtful {
            return;
        }
        if is_abseil || self.engine.would_hammer(self.climb) {
            self.note("hammer-heard", leader, [], About::Position(listener));
            self.then([Task::Alarm]);
        } else {
            self.say("climbs-quietly", leader, []);
        }
    }
}
