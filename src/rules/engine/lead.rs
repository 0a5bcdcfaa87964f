//! A pitch from the first question to the last follower.

use super::task::Cause;
use super::{About, Gone, Reckoning, Task, Turn};
use crate::rules::numbers::NUMBERS;
use crate::rules::wall::{Leg, Spot};
use crate::rules::{pace, troika};

impl Turn<'_> {
    pub(super) fn leg(&self) -> Option<Leg> {
        self.climb.plan.as_ref().map(|plan| plan.leg)
    }

    fn commit(&mut self, kind: &'static str, leg: Leg) {
        self.climb.left_ground.get_or_insert(self.climb.clock);
        if let Some(pitch) = leg.pitch {
            self.find(pitch);
        }
        self.note(kind, self.climb.leader, [], About::Heading(leg));
    }

    pub(super) fn set_off(&mut self) {
        let Some(leg) = self.leg() else { return };
        let kind = match leg {
            _ if self.climb.is_hanging() => "tries-again",
            Leg { walk: true, .. } => "walks",
            _ => "sets-off",
        };
        self.commit(kind, leg);
        self.then([Task::Attempt {
            who: self.climb.leader,
        }]);
    }

    pub(super) fn abseil(&mut self) {
        let Some(leg) = self.leg() else { return };
        self.commit("abseils", leg);
        self.climb.pitons -= i32::from(!self.climb.is_fixed(&leg));
        self.then([
            Task::Pass {
                minutes: NUMBERS.pace.abseil_min,
            },
            Task::Settle,
        ]);
    }

    pub(super) fn attempt(&mut self, who: usize) {
        let Some(leg) = self.leg() else { return };
        let (leads, troika) = (who == self.climb.leader, self.game.is_troika());
        let odds = self.game.reckon_as(self.climb, &leg, who, leads);
        if leads {
            self.climb.leads += 1;
            self.climb.rolled_leads += u32::from(!odds.automatic);
        }
        if leg.walk || self.climb.is_fixed(&leg) {
            return self.succeed(who, odds);
        }
        if leads || troika {
            self.note("checklist", who, [], About::Answers(odds.nos));
            let kind = if troika {
                "secret.graded"
            } else {
                "secret.classed"
            };
            self.note(kind, who, [odds.difficulty, odds.score], About::Leg(leg));
        }
        match self.climb.climbers[who].day_roll {
            _ if odds.automatic => {
                self.say("automatic", who, []);
                self.succeed(who, odds);
            }
            _ if troika => self.then([Task::Strive { who, odds }]),
            Some(roll) => self.judge(who, odds, roll),
            None => self.then([Task::Percentile { who, odds }]),
        }
    }

    pub(super) fn oppose(&mut self, who: usize, odds: Reckoning, own: i32, against: i32) {
        let (ours, theirs) = (own + odds.score, against + odds.difficulty);
        self.say("secret.opposed", who, [own, ours, against, theirs]);
        match ours.cmp(&theirs) {
            std::cmp::Ordering::Greater => self.succeed(who, odds),
            std::cmp::Ordering::Less => self.fail(who, odds, Task::Fall { who }),
            std::cmp::Ordering::Equal => {
                self.say("ties", who, []);
                self.then([Task::Strive { who, odds }]);
            }
        }
    }

    /// A follower's time is counted with the rest, in [`Self::top`].
    pub(super) fn succeed(&mut self, who: usize, odds: Reckoning) {
        if who == self.climb.leader {
            let minutes = if self.climb.is_hanging() {
                pace::half(odds.minutes)
            } else {
                odds.minutes
            };
            self.then([
                Task::Pass { minutes },
                Task::Tire { who, minutes },
                Task::Top {
                    minutes: odds.minutes,
                },
            ]);
        }
    }

    pub(super) fn fail(&mut self, who: usize, odds: Reckoning, fall: Task) {
        if who == self.climb.leader {
            let minutes = pace::half(odds.minutes);
            self.then([Task::Pass { minutes }]);
            self.tire(who, minutes);
        }
        self.slip(who, fall);
    }

    pub(super) fn slip(&mut self, who: usize, fall: Task) {
        self.climb.falls += 1;
        self.say("falls", who, []);
        self.then([fall]);
    }

    /// Whether the leader is on the rock, with the roll already made.
    pub(super) fn is_leading(&self) -> bool {
        self.climb
            .tasks
            .iter()
            .any(|task| matches!(task, Task::Top { .. }))
    }

    /// The pitch that was under way will not be finished.
    pub(super) fn break_off(&mut self) {
        let of_the_pitch = |task: &Task| {
            use Task::*;
            matches!(
                task,
                Attempt { .. } | Pass { .. } | Tire { .. } | Top { .. } | Settle
            )
        };
        self.climb.tasks.retain(|task| !of_the_pitch(task));
    }

    pub(super) fn tire(&mut self, who: usize, minutes: u32) {
        if !self.game.is_troika() || self.leg().is_some_and(|leg| leg.walk) {
            return;
        }
        let before = self.climb.climbers[who].strain;
        self.climb.climbers[who].strain += minutes;
        let damage = troika::fatigue(before + minutes) - troika::fatigue(before);
        if damage > 0 {
            self.hurt("tires", who, damage, (before + minutes) as i32);
        }
    }

    pub(super) fn top(&mut self, lead_min: u32) {
        let (Some(leg), leader) = (self.leg(), self.climb.leader) else {
            return;
        };
        if !self.climb.climbers[leader].is_able() {
            if self.climb.climbers[leader].is_present()
                && !leg.walk
                && !self.game.is_roped(self.climb, &leg, leader)
            {
                self.hit_ground(leader, leg);
            }
            return;
        }
        self.then([Task::Settle]);
        if leg.walk {
            return;
        }
        let took = if self.climb.is_hanging() {
            pace::half(lead_min)
        } else {
            lead_min
        };
        self.say("leads", leader, [took as i32]);
        let followers = self.climb.present().count() as u32 - 1;
        if followers == 0 {
            return;
        }
        let fixed = self.climb.is_fixed(&leg);
        let hauled = fixed || self.climb.ropes > 0;
        let minutes = if hauled {
            pace::half(lead_min)
        } else {
            lead_min
        };
        self.say(
            if hauled { "follow" } else { "follow-unroped" },
            leader,
            [minutes as i32],
        );
        if troika::fatigue(minutes) > 0
            || matches!(leg.to, Spot::Hex(..))
            || matches!(leg.from, Spot::Hex(..))
        {
            self.then_each(|who, climb| {
                (who != leader && climb.climbers[who].is_able())
                    .then_some(Task::Tire { who, minutes })
            });
        }
        self.then([Task::Pass {
            minutes: minutes * followers,
        }]);
        if !fixed && (!hauled || !self.game.is_troika()) {
            self.then_each(|who, climb| {
                (who != leader && climb.climbers[who].is_able()).then_some(Task::Attempt { who })
            });
        }
    }

    pub(super) fn settle(&mut self) {
        if let Some(leg) = self.leg() {
            self.arrive(leg.to, Some(leg));
        }
    }

    pub(super) fn arrive(&mut self, spot: Spot, by: Option<Leg>) {
        (self.climb.at, self.climb.came_by, self.climb.plan) = (spot, by, None);
        for body in self
            .climb
            .climbers
            .iter_mut()
            .filter(|_| !matches!(spot, Spot::Hex(..)))
        {
            body.strain = 0;
            body.gone
                .take_if(|gone| *gone == Gone::Fallen && spot == Spot::Ground);
        }
        let (leader, hanging) = (
            self.climb.leader,
            self.climb
                .present()
                .count()
                .saturating_sub(self.game.wall.room(spot)),
        );
        self.note("arrives", leader, [], About::Spot(spot));
        if hanging > 0 {
            self.say("no-room", leader, [hanging as i32]);
        }
        if self.game.sun().is_some() {
            self.note("daylight", leader, [], About::Daylight);
        }
        if !self.climb.visited.contains(&spot) {
            self.climb.visited.push(spot);
            if let Spot::Stance(stance) = spot {
                let effects = 0..self.game.view.cliff.stances[stance].effects.len();
                self.then(effects.map(|nth| Task::Befall(Cause::Stance(stance, nth))));
            }
        }
    }

    /// The leader is left on the rope, halfway up.
    pub(super) fn hang(&mut self, who: usize) {
        if let Some(plan) = self
            .climb
            .plan
            .as_mut()
            .filter(|_| who == self.climb.leader)
        {
            plan.hanging = true;
        }
    }

    /// The leader is back at the start of the pitch.
    pub(super) fn lower(&mut self) {
        let leader = self.climb.leader;
        if !matches!(self.climb.at, Spot::Hex(..)) {
            self.climb.climbers[leader].strain = 0;
        }
        let hung = self
            .climb
            .plan
            .as_mut()
            .is_some_and(|plan| std::mem::take(&mut plan.hanging));
        if hung && self.climb.climbers[leader].is_present() {
            self.say("lowered", leader, []);
        }
    }
}
