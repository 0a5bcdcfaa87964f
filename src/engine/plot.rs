//! What the holder and the errand do to a climb: the alarm, watchers, patrols, shut ways and the burden.

use super::network::Network;
use super::task::{Stake, Trigger};
use super::{About, Climb, Engine, Leg, Position, Refusal, Task, Turn};
use crate::cliff::{AlarmStep, Burden, Outcome, Patrol, Question, Test, When};

/// Each patrol's stances.
pub(super) fn beats(network: &Network) -> Vec<Vec<Position>> {
    let beat = |patrol: &Patrol| {
        let stances = patrol.beat.iter();
        stances.filter_map(|id| network.position(id)).collect()
    };
    let plot = network.cliff.plot.iter();
    plot.flat_map(|plot| &plot.patrols).map(beat).collect()
}

impl<'a> Engine<'a> {
    pub fn alarm_steps(&self) -> &'a [AlarmStep] {
        self.cliff.plot.as_ref().map_or(&[], |plot| &plot.alarm)
    }

    pub fn patrols(&self) -> &'a [Patrol] {
        self.cliff.plot.as_ref().map_or(&[], |plot| &plot.patrols)
    }

    pub fn burden(&self) -> Option<&'a Burden> {
        self.cliff.plot.as_ref()?.burden.as_ref()
    }

    pub(super) fn is_burden_at(&self, position: Position) -> bool {
        let from = self.burden().map(|burden| &burden.from);
        from.and_then(|id| self.network.position(id)) == Some(position)
    }

    pub(super) fn can_alarm_rise(&self, climb: &Climb) -> bool {
        climb.alarm < self.alarm_steps().len()
    }

    /// Where a patrol is now.
    pub fn patrol_at(&self, climb: &Climb, patrol: usize) -> Option<Position> {
        let step = self.patrols()[patrol].step_after(climb.minutes())?;
        self.beats[patrol].get(step).copied()
    }

    /// The patrols that could come upon the party where it stands, and have not yet.
    fn patrols_near(&self, climb: &Climb) -> impl Iterator<Item = usize> {
        (0..self.beats.len()).filter(|patrol| {
            self.beats[*patrol].contains(&climb.at)
                && !climb.met.contains(patrol)
                && !climb.is_underway()
        })
    }

    pub(super) fn until_patrol_moves(&self, climb: &Climb) -> Option<u32> {
        climb.left_ground?;
        let until = |patrol: usize| {
            let every_min = u32::from(self.patrols()[patrol].every_min);
            Some(every_min - climb.minutes().checked_rem(every_min)?)
        };
        self.patrols_near(climb).filter_map(until).min()
    }

    fn holds(&self, climb: &Climb, when: When) -> bool {
        let (nos, whens) = self.day(climb);
        whens.has(when) || (when == When::PoorLight && nos.has(Question::Light))
    }

    /// Who sees a party on this leg, if anyone does.
    pub(super) fn watcher(&self, climb: &Climb, leg: &Leg) -> Option<Position> {
        let mut posts = self.network.gate(leg)?.watchers.iter().copied();
        let post = posts.find(|post| !climb.visited.contains(post))?;
        (!self.is_dark(climb) && self.can_alarm_rise(climb)).then_some(post)
    }

    /// Whether poor light hides the party. One that lights its way can be seen.
    pub(super) fn is_dark(&self, climb: &Climb) -> bool {
        let plan = climb.plan.as_ref();
        let is_lit = plan.is_some_and(|plan| plan.yes.has(Question::Light));
        let is_dim = self.holds(climb, When::PoorLight) && !is_lit;
        is_dim || self.forgoes(climb, Question::Light)
    }

    /// Why the party cannot start on this leg, whoever leads. A lock is left to [`Self::bar`].
    pub(super) fn closure(&self, climb: &Climb, leg: &Leg) -> Option<Refusal> {
        if leg.to == Position::Ground && self.is_past_deadline(climb, Outcome::CutOff) {
            return Some("cut-off");
        }
        if self.is_out_of_reach(climb, leg) {
            return Some("out-of-rope");
        }
        let gate = self.network.gate(leg)?;
        if gate.closes_min.is_some_and(|end| climb.minutes() >= end) {
            return Some("closed");
        }
        let shuts = |when: &When| gate.shut.has(*when) && self.holds(climb, *when);
        When::ALL.iter().any(shuts).then_some("shut")
    }

    /// What shuts the planned leg. Nothing stops a leader who is already on it.
    pub(super) fn bar(&self, climb: &Climb, leg: &Leg) -> Option<Refusal> {
        let plan = climb.plan.as_ref();
        if plan.is_some_and(|plan| plan.opened || plan.hanging) {
            return None;
        }
        let mut keys = self.network.keys(leg).iter();
        let is_locked = keys.any(|key| !climb.visited.contains(key));
        self.closure(climb, leg).or(is_locked.then_some("locked"))
    }
}

impl Turn<'_> {
    pub(super) fn raise_alarm(&mut self) {
        let steps = self.engine.alarm_steps();
        let step = self.climb.alarm;
        let Some(AlarmStep { effects, .. }) = steps.get(step) else {
            return;
        };
        self.climb.alarm += 1;
        let numbers = [self.climb.alarm as i32, steps.len() as i32];
        self.note("alarm", 0, numbers, About::Alarm(step));
        self.note("alarm-seen", 0, [], About::AlarmSeen(step));
        if self.climb.alarm == steps.len() {
            self.threaten_rope();
        }
        self.then((0..effects.len()).map(|nth| Task::Befall(Trigger::Alarm(step, nth))));
    }

    /// Each step up does what it says.
    pub(super) fn set_alarm(&mut self, to: usize) {
        if to > self.climb.alarm {
            self.then(std::iter::repeat_n(Task::Alarm, to - self.climb.alarm));
        } else {
            self.climb.alarm = to;
            self.say("sets-alarm", 0, [to as i32]);
        }
    }

    pub(super) fn sneak_past_watcher(&mut self, leg: &Leg) {
        if let Some(post) = self.engine.watcher(self.climb, leg) {
            self.note("watched", 0, [], About::Position(post));
            self.test_leader(Test::Sneak, Stake::Alarm);
        }
    }

    /// Each patrol is met at most once in a stay.
    pub(super) fn look_for_patrols(&mut self) {
        let engine = self.engine;
        let is_here = |patrol: &usize| engine.patrol_at(self.climb, *patrol) == Some(self.climb.at);
        let here = Vec::from_iter(engine.patrols_near(self.climb).filter(is_here));
        self.climb.met.extend(&here);
        self.then(here.into_iter().map(|patrol| Task::Meet { patrol }));
    }

    pub(super) fn meet(&mut self, patrol: usize, number: i32) {
        self.note("patrol", 0, [number], About::Patrol(patrol));
        if self.engine.can_alarm_rise(self.climb) {
            self.test_leader(Test::Sneak, Stake::Alarm);
        }
    }

    /// What a first visit gives the party: keys, and perhaps the burden.
    pub(super) fn pick_up(&mut self, position: Position) {
        for (pitch, gate) in self.engine.network.gates.iter().enumerate() {
            if gate.keys.contains(&position) {
                self.note("unlocks", 0, [], About::Pitch(pitch));
            }
        }
        if self.engine.is_burden_at(position) {
            self.climb.carrying = true;
            self.note("burdened", 0, [], About::Burden);
        }
    }
}
