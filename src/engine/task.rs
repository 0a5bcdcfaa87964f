//! What is still to happen.

use serde::{Deserialize, Serialize};

use super::{Body, Climb, Position, Reckoning, Turn};
use crate::cliff::{Gear, Harm, Test};

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[rustfmt::skip]
pub(crate) enum Task {
    Attempt { who: usize },
    /// The climber's roll, and then the pitch's where it has one.
    #[serde(alias = "Percentile")]
    Strive { who: usize, odds: Reckoning },
    Resist { who: usize, odds: Reckoning, own: i32 },
    Tire { who: usize, minutes: u32 },
    /// The leader finishes a pitch that takes this long.
    Top { minutes: u32 },
    /// Whether a doubtful anchor holds.
    Anchor { who: usize },
    /// Everyone is up.
    Settle,

    Fall { who: usize, #[serde(default)] untested: bool },
    /// `row` is the roll that the falling climber failed.
    BreakPitons { row: i32, #[serde(default)] missed_by: i32 },
    LoseItem { who: usize },
    /// How far a fall would go, in rules with Classes; and the partner's roll to stop it.
    Plummet { who: usize, class: i32, fumble: bool },
    Hold { who: usize, faller: usize, feet: i32 },
    Impact { who: usize, feet: i32 },
    Damage { who: usize, harm: Harm },

    /// One round for a dying climber: a friend's aid, and then their own save.
    Tend { who: usize },
    Aid { who: usize, patient: usize },
    Cling { who: usize },

    Pass { minutes: u32 },
    Check,
    Befall(Trigger),
    Test { who: usize, test: Test, stake: Stake },
    Weather,
    Alarm,
    /// The party meets the patrol with this number.
    Meet { patrol: usize },

    /// The night, and its end.
    #[serde(alias = "Wake")]
    Sleep { minutes: u32 },
    Rise { minutes: u32 },
    /// The end of a wait.
    Rested { minutes: u32 },
    Eat { who: usize },
    /// Health from a night's sleep and from a full day's rest, and luck from a night's sleep.
    Mend { who: usize },
    Convalesce { who: usize },
    Hearten { who: usize },
}

/// One effect of an encounter's row, of a stance, or of a step of the alarm.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(crate) enum Trigger {
    Row(usize, usize),
    Stance(usize, usize),
    Alarm(usize, usize),
}

/// What hangs on a test.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(crate) enum Stake {
    Harm(Harm),
    Fall,
    Lose(Gear),
    Alarm,
    ReadFace,
    Shortcut,
    Swing,
    /// A fixed rope.
    Cut,
}

impl Task {
    /// Who it is for, and whoever else it touches.
    pub fn climbers(self) -> [Option<usize>; 2] {
        use Task::*;
        match self {
            Hold { who, faller, .. } => [Some(who), Some(faller)],
            Aid { who, patient } => [Some(who), Some(patient)],
            Attempt { who }
            | Anchor { who }
            | Strive { who, .. }
            | Resist { who, .. }
            | Tire { who, .. }
            | Fall { who, .. }
            | LoseItem { who }
            | Plummet { who, .. }
            | Impact { who, .. }
            | Damage { who, .. }
            | Tend { who }
            | Cling { who }
            | Test { who, .. }
            | Eat { who }
            | Mend { who }
            | Convalesce { who }
            | Hearten { who } => [Some(who), None],
            Top { .. }
            | Settle
            | BreakPitons { .. }
            | Pass { .. }
            | Check
            | Befall(_)
            | Weather
            | Alarm
            | Meet { .. }
            | Sleep { .. }
            | Rise { .. }
            | Rested { .. } => [None, None],
        }
    }

    /// Whether its climber is past it. A landing, and a fight for life, follow a climber to the foot.
    fn is_moot(self, climb: &Climb) -> bool {
        let [Some(who), _] = self.climbers() else {
            return false;
        };
        let body = &climb.climbers[who];
        match self {
            Self::Impact { .. } | Self::Aid { .. } => body.is_lost(),
            Self::Tend { .. } | Self::Cling { .. } => !body.is_dying(),
            Self::Attempt { .. } | Self::Anchor { .. } => !body.is_able(),
            _ => !body.is_present(),
        }
    }
}

impl Turn<'_> {
    /// These happen next, in order, before whatever was already waiting.
    pub(super) fn then(
        &mut self,
        tasks: impl IntoIterator<Item = Task, IntoIter: DoubleEndedIterator>,
    ) {
        self.climb.tasks.extend(tasks.into_iter().rev());
    }

    /// The same, for everyone with the party who has a task.
    pub(super) fn then_each(&mut self, task: impl Fn(usize, &Climb) -> Option<Task>) {
        for who in (0..self.climb.climbers.len()).rev() {
            let task = task(who, self.climb).filter(|_| self.climb.climbers[who].is_present());
            self.climb.tasks.extend(task);
        }
    }

    /// Carries on until dice are needed or nothing is left to do.
    pub(super) fn run(&mut self) {
        while let Some((task, dice)) = self.engine.awaited(self.climb) {
            if task.is_moot(self.climb) {
                self.climb.tasks.pop();
            } else if dice.count == 0 {
                self.perform(dice.plus as i32);
            } else {
                return;
            }
        }
        // If all who live have fallen, the party is at the foot.
        let is_anyone_below = self.climb.climbers.iter().any(Body::is_left_below);
        if is_anyone_below && self.climb.present().next().is_none() {
            self.arrive(Position::Ground, None);
            return self.run();
        }
        if !self.climb.climbers[self.climb.leader].is_able() {
            self.lower();
            match self.climb.partner(self.climb.leader) {
                Some(who) => self.swap(who),
                None => self.lose_the_dying(),
            }
        }
    }

    /// Does the next task, with this result on its dice.
    pub(super) fn perform(&mut self, roll: i32) {
        let Some(task) = self.climb.tasks.pop() else {
            return;
        };
        match task {
            Task::Attempt { who } => self.attempt(who),
            Task::Strive { who, odds } => self.strive(who, odds, roll),
            Task::Resist { who, odds, own } => self.oppose(who, odds, own, roll),
            Task::Tire { who, minutes } => self.tire(who, minutes),
            Task::Top { minutes } => self.top(minutes),
            Task::Anchor { who } => self.try_anchor(who, roll),
            Task::Settle => self.settle(),
            Task::Fall { who, untested } => self.fall(who, untested, roll),
            Task::BreakPitons { .. } => self.break_pitons(roll),
            Task::LoseItem { who } => self.lose_item(who, roll),
            Task::Plummet { who, fumble, .. } => self.plummet(who, fumble, roll),
            Task::Hold { who, faller, feet } => self.hold(who, faller, feet, roll),
            Task::Impact { who, feet } => self.impact(who, feet, roll),
            Task::Damage { who, harm } => self.damage(who, harm, roll),
            Task::Tend { who } => self.tend(who),
            Task::Aid { who, patient } => self.aid(who, patient, roll),
            Task::Cling { who } => self.cling(who, roll),
            Task::Pass { minutes } => self.pass(minutes),
            Task::Check => self.check(roll),
            Task::Befall(cause) => self.befall(cause, roll),
            Task::Test { who, test, stake } => {
                let passed = self.test(who, test, roll);
                self.settle_stake(who, stake, passed);
            }
            Task::Weather => self.move_weather(roll),
            Task::Alarm => self.raise_alarm(),
            Task::Meet { patrol } => self.meet(patrol, roll),
            Task::Sleep { minutes } => self.sleep(minutes),
            Task::Rise { minutes } => self.rise(minutes),
            Task::Rested { minutes } => self.end_wait(minutes),
            Task::Eat { who } => self.eat(who, roll),
            Task::Mend { who } | Task::Convalesce { who } => self.heal("sleeps", who, roll),
            Task::Hearten { who } => self.hearten(who, roll),
        }
    }
}
