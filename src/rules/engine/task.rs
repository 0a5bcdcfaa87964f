//! What is still to happen, the dice that each thing needs, and the record of what did.

use serde::{Deserialize, Serialize};

use super::{Climb, Game, Reckoning, Turn};
use crate::cliff::{Effect, Gear, Harm, Test};
use crate::dice::Dice;
use crate::rules::d100;
use crate::rules::flags::Flags;
use crate::rules::numbers::NUMBERS;
use crate::rules::wall::{Leg, Spot};

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(in crate::rules) enum Task {
    Attempt {
        who: usize,
    },
    /// The climber's half of the opposed roll, then the pitch's.
    Strive {
        who: usize,
        odds: Reckoning,
    },
    Resist {
        who: usize,
        odds: Reckoning,
        own: i32,
    },
    Percentile {
        who: usize,
        odds: Reckoning,
    },
    Tire {
        who: usize,
        minutes: u32,
    },
    /// The leader finishes a pitch that takes this long.
    Top {
        minutes: u32,
    },
    Settle,
    Fall {
        who: usize,
    },
    Damage {
        who: usize,
        harm: Harm,
    },
    BreakPitons {
        row: u8,
    },
    LoseItem {
        who: usize,
    },
    Plummet {
        who: usize,
        class: i32,
        fumble: bool,
    },
    Hold {
        who: usize,
        faller: usize,
        feet: i32,
    },
    Impact {
        who: usize,
        feet: i32,
    },
    Pass {
        minutes: u32,
    },
    Check,
    Befall(Cause),
    Test {
        who: usize,
        test: Test,
        stake: Stake,
    },
    Weather,
    Wake {
        minutes: u32,
    },
    Eat {
        who: usize,
    },
    Mend {
        who: usize,
    },
    Hearten {
        who: usize,
    },
}

/// One effect of an encounter's row, or of a stance.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(in crate::rules) enum Cause {
    Row(usize, usize),
    Stance(usize, usize),
}

/// What hangs on a test.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(in crate::rules) enum Stake {
    Harm(Harm),
    Fall,
    Lose(Gear),
    ReadFace,
    Shortcut,
}

/// Something that happened. `tables/rules/log.toml` words each kind.
#[derive(Debug, Clone, Copy)]
pub(in crate::rules) struct Event {
    pub kind: &'static str,
    pub clock: u32,
    pub who: usize,
    pub numbers: [i32; 4],
    pub about: About,
}

#[derive(Debug, Clone, Copy)]
pub(in crate::rules) enum About {
    Nothing,
    Leg(Leg),
    Heading(Leg),
    Spot(Spot),
    Pitch(usize),
    Climber(usize),
    Answers(Flags),
    Test(Test),
    Effect(Cause),
    Creature(Cause),
    Encounter(usize),
    Sign(usize),
    FallRow(u8),
    Sky(usize),
    Pressure,
    Daylight,
    Term(&'static str, &'static str),
}

impl Task {
    pub fn who(self) -> Option<usize> {
        use Task::*;
        match self {
            Attempt { who } | Strive { who, .. } | Resist { who, .. } | Percentile { who, .. } => {
                Some(who)
            }
            Tire { who, .. }
            | Fall { who }
            | Damage { who, .. }
            | LoseItem { who }
            | Test { who, .. } => Some(who),
            Plummet { who, .. } | Hold { who, .. } | Impact { who, .. } => Some(who),
            Eat { who } | Mend { who } | Hearten { who } => Some(who),
            Top { .. }
            | Settle
            | BreakPitons { .. }
            | Pass { .. }
            | Check
            | Befall(_)
            | Weather
            | Wake { .. } => None,
        }
    }
}

impl<'a> Game<'a> {
    pub(in crate::rules) fn effect(&self, cause: Cause) -> &'a Effect {
        match cause {
            Cause::Row(row, nth) => &self.view.cliff.encounters.rows[row].effects[nth],
            Cause::Stance(stance, nth) => &self.view.cliff.stances[stance].effects[nth],
        }
    }

    /// A task's dice; a count of 0 where it needs none.
    fn dice(&self, climb: &Climb, task: Task) -> Dice {
        const NONE: Dice = Dice::new(0, 1);
        const TWO_D6: Dice = Dice::new(2, 6);
        match task {
            Task::Strive { .. } | Task::Resist { .. } | Task::Fall { .. } | Task::Weather => TWO_D6,
            Task::Test { .. } if self.is_troika() => TWO_D6,
            Task::Test { .. } | Task::Percentile { .. } | Task::Hold { .. } => Dice::new(1, 100),
            Task::Damage { harm, .. } => self.harms[harm as usize],
            Task::BreakPitons { row } => NUMBERS.troika.falls[&row]
                .pitons
                .map_or(NONE, |dice| dice.0),
            Task::LoseItem { who } => match climb.climbers[who].items.min(NUMBERS.troika.slots) {
                items @ ..2 => Dice {
                    plus: items.into(),
                    ..NONE
                },
                items => Dice::new(1, items as u32),
            },
            Task::Plummet { class, .. } => d100::fall_ft(class),
            Task::Impact { feet, .. } => Dice {
                plus: 0,
                ..d100::damage(feet)
            },
            Task::Check => self.checks.unwrap_or(NONE),
            Task::Befall(cause) => match self.effect(cause) {
                Effect::Meet { number, .. } => number.parse().unwrap_or(Dice { plus: 1, ..NONE }),
                _ => NONE,
            },
            Task::Eat { .. } => NUMBERS.troika.meal.0,
            Task::Mend { .. } | Task::Hearten { .. } => NUMBERS.troika.sleep.0,
            Task::Attempt { .. } | Task::Tire { .. } | Task::Top { .. } => NONE,
            Task::Settle | Task::Pass { .. } | Task::Wake { .. } => NONE,
        }
    }

    /// The roll that the climb is waiting for.
    pub(in crate::rules) fn awaited(&self, climb: &Climb) -> Option<(Task, Dice)> {
        climb
            .tasks
            .last()
            .map(|task| (*task, self.dice(climb, *task)))
    }
}

impl Turn<'_> {
    pub(super) fn note<const N: usize>(
        &mut self,
        kind: &'static str,
        who: usize,
        given: [i32; N],
        about: About,
    ) {
        if let Some(log) = &mut self.log {
            let numbers = std::array::from_fn(|at| given.get(at).copied().unwrap_or(0));
            log.push(Event {
                kind,
                clock: self.climb.clock,
                who,
                numbers,
                about,
            });
        }
    }

    pub(super) fn say<const N: usize>(
        &mut self,
        kind: &'static str,
        who: usize,
        numbers: [i32; N],
    ) {
        self.note(kind, who, numbers, About::Nothing);
    }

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
        while let Some((task, dice)) = self.game.awaited(self.climb) {
            if task
                .who()
                .is_some_and(|who| !self.climb.climbers[who].is_present())
            {
                self.climb.tasks.pop();
            } else if dice.count == 0 {
                self.perform(dice.plus as i32);
            } else {
                return;
            }
        }
        if !self.climb.climbers[self.climb.leader].is_able() {
            self.lower();
            if let Some(who) = self.climb.partner(self.climb.leader) {
                self.swap(who);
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
            Task::Strive { who, odds } => self.then([Task::Resist {
                who,
                odds,
                own: roll,
            }]),
            Task::Resist { who, odds, own } => self.oppose(who, odds, own, roll),
            Task::Percentile { who, odds } => self.percentile(who, odds, roll),
            Task::Tire { who, minutes } => self.tire(who, minutes),
            Task::Top { minutes } => self.top(minutes),
            Task::Settle => self.settle(),
            Task::Fall { who } => self.fall(who, roll),
            Task::Damage { who, harm } => self.damage(who, harm, roll),
            Task::BreakPitons { .. } => self.break_pitons(roll),
            Task::LoseItem { who } => self.lose_item(who, roll),
            Task::Plummet { who, fumble, .. } => self.plummet(who, fumble, roll),
            Task::Hold { who, faller, feet } => self.hold(who, faller, feet, roll),
            Task::Impact { who, feet } => self.impact(who, feet, roll),
            Task::Pass { minutes } => self.pass(minutes),
            Task::Check => self.check(roll),
            Task::Befall(cause) => self.befall(cause, roll),
            Task::Test { who, test, stake } => self.stake(who, test, stake, roll),
            Task::Weather => self.move_weather(roll),
            Task::Wake { minutes } => self.wake(minutes),
            Task::Eat { who } => self.heal("eats", who, roll),
            Task::Mend { who } => self.heal("sleeps", who, roll),
            Task::Hearten { who } => self.hearten(who, roll),
        }
    }
}
