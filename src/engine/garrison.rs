//! Creeping up on a garrison: the noise of a hammer, slings in its place, and lying low.

use super::{About, Climb, Engine, Leg, Position, Task, Turn};
use crate::cliff::{Pressure, Question, Stance};

impl Engine<'_> {
    /// A place that the party has reached listens no more.
    fn is_in_earshot(&self, climb: &Climb, leg: &Leg) -> bool {
        self.listeners.contains(&leg.to) && !climb.visited.contains(&leg.to)
    }

    /// In the dark, a garrison knows only of the falls that it hears.
    pub(super) fn notices_fall(&self, climb: &Climb, leg: &Leg) -> bool {
        self.listeners.is_empty() || self.is_in_earshot(climb, leg) || !self.is_dark(climb)
    }

    /// Who would hear a piton hammered on this leg.
    pub fn listener(&self, climb: &Climb, leg: &Leg) -> Option<Position> {
        let is_heard = self.is_in_earshot(climb, leg);
        let needs_pitons = !leg.walk && !climb.is_fixed(leg);
        (is_heard && needs_pitons && self.can_alarm_rise(climb)).then_some(leg.to)
    }

    /// Once the alarm is at its last step, the garrison does not stand down.
    fn can_lie_low(&self, climb: &Climb) -> bool {
        let is_blind_spot =
            |stance: &Stance| self.cliff.blind_spots().any(|spot| spot.id == stance.id);
        !self.listeners.is_empty()
            && climb.alarm > 0
            && self.can_alarm_rise(climb)
            && self.network.stance(climb.at).is_some_and(is_blind_spot)
    }

    /// Whether a party with no players would wait for the alarm to fall: it is one short of its last step, and
    /// neither dusk nor the cliff's pressure is near.
    pub(super) fn prefers_lying_low(&self, climb: &Climb) -> bool {
        let spare_min = self.numbers.policy.patience_min + self.numbers.day.wait_min;
        let is_pressed =
            |pressure: &Pressure| climb.minutes() + spare_min > pressure.after_min.into();
        let daylight = self.daylight_left(climb.clock);
        climb.alarm + 1 == self.alarm_steps().len()
            && self.can_lie_low(climb)
            && !self.cliff.pressure.as_ref().is_some_and(is_pressed)
            && daylight.is_none_or(|left| left == 0 || left > spare_min)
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
    /// After a wait or a night.
    pub(super) fn lie_low(&mut self, minutes: u32) {
        let steps = minutes
            .checked_div(self.engine.numbers.day.wait_min)
            .unwrap_or(0) as usize;
        if steps > 0 && self.engine.can_lie_low(self.climb) {
            self.climb.alarm = self.climb.alarm.saturating_sub(steps);
            self.say("lies-low", 0, [self.climb.alarm as i32]);
        }
    }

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
