//! What a party or its referee can do.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::face::HexAddress;
use super::reckon::PERSONAL;
use super::state::NextLeg;
use super::task::Stake;
use super::{About, Leg, Position, Task, Turn};
use crate::cliff::{Question, Test};

/// Climbers (`who`) and pitches are counted from 0, in the order of the party and of the cliff.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "do", rename_all = "kebab-case")]
#[rustfmt::skip]
pub enum Action {
    /// Choose an exit. Nothing happens until `Climb` or `Abseil`.
    Take { leg: usize },
    /// Choose a hex, or add it to those already chosen.
    Hex { column: u8, row: u8 },
    Climb,
    /// On a descent, the rope is then pulled down.
    Abseil,
    /// On a descent: abseil, and leave the rope for the way back.
    FixAndAbseil,
    /// On a descent: from now on haul the burden wherever there is a rope to spare, or else carry it.
    Haul { on: bool },
    /// On a descent: leave the burden behind.
    Drop,
    /// Forget the chosen way. A hanging leader is lowered.
    BackOut,
    /// Give the dice's total, or leave it to the seed.
    Roll { total: Option<i32> },
    /// Fail the test that is due, and keep the luck that it would spend.
    Decline,
    /// From a hex to a place within it.
    Step { to: Position },
    Lead { who: usize },
    /// Recover by day: eat a provision, or spend a Hit Die.
    Eat { who: usize },
    Rest { minutes: u32 },
    Bivouac,
    /// Leave a rope on the pitch just climbed.
    Fix,
    Unfix { pitch: usize },
    /// The party finds a hidden pitch.
    Find { pitch: usize },
    /// Try to learn the Classes of the pitches in sight.
    ReadFace,
    /// Settle the whole climb with one roll.
    Shortcut,
    /// End the climb where the party is.
    GiveUp,

    /// This and the rest are the referee's. Overrule the checklist, for the chosen way.
    Answer { question: Question, yes: bool },
    /// Make the next attempt this many Grades harder than it would be.
    Regrade { by: i8 },
    /// Let the party onto the chosen way, though it is shut.
    Open,
    /// Move the clock on or back, with no encounter checks.
    Clock { minutes: i32 },
    /// Put the party anywhere.
    Move { to: Position },
    /// Bring a climber back to the party, alive and awake.
    Revive { who: usize },
    /// Roll on the encounters now.
    Check,
    /// A correction, as after a fight. `who` is ignored for what is not one climber's.
    Set { score: Score, #[serde(default)] who: usize, to: i32 },
}

keywords! {
    /// What a referee can set. `holding`, `laden` and `burden` are 0 or 1, and `sky` is a hex of the weather flower.
    Score, "score" {
        Health = "health", Luck = "luck", Items = "items", Holding = "holding", Laden = "laden",
        Exhaustion = "exhaustion",
        Ropes = "ropes", Pitons = "pitons", Provisions = "provisions", Burden = "burden", Sky = "sky",
        Alarm = "alarm",
    }
}

impl Turn<'_> {
    pub(super) fn take(&mut self, action: Action) {
        let network = &self.engine.network;
        match action {
            Action::Take { leg } => self.plan(network.legs.get(leg).copied(), Vec::new()),
            Action::Hex { column, row } => {
                let mut cells = self.climb.plan.take().unwrap_or_default().cells;
                cells.push((column, row));
                self.plan(network.across(self.climb.at, &cells), cells);
            }
            Action::Climb => self.set_off(),
            Action::Abseil => self.abseil(),
            Action::FixAndAbseil => self.fix_and_abseil(),
            Action::Haul { on } => self.climb.hauling = on,
            Action::Drop => self.drop_burden(),
            Action::BackOut => {
                self.lower();
                self.climb.plan = None;
            }
            Action::Roll { total } => {
                let total = total.unwrap_or_else(|| self.roll());
                self.perform(total);
            }
            Action::Decline => self.decline(),
            Action::Step { to } | Action::Move { to } => self.arrive(to, None),
            Action::Lead { who } => self.swap(who),
            Action::Eat { who } => self.feed(who),
            Action::Rest { minutes } => self.wait(minutes),
            Action::Bivouac => self.bivouac(),
            Action::Fix => self.fix(),
            Action::Unfix { pitch } => self.unfix(pitch),
            Action::Find { pitch } => self.find(pitch),
            Action::ReadFace => self.test_leader(Test::Notice, Stake::ReadFace),
            Action::Shortcut => self.test_leader(Test::Climb, Stake::Shortcut),
            Action::GiveUp => self.give_up(),
            Action::Answer { question, yes } => self.amend(|plan| {
                plan.yes.set(question, yes);
                plan.no.set(question, !yes);
            }),
            Action::Regrade { by } => self.amend(|plan| plan.harder = by),
            Action::Open => self.amend(|plan| plan.opened = true),
            Action::Clock { minutes } => self.move_clock(minutes),
            Action::Revive { who } => self.revive(who),
            Action::Check => self.then([Task::Check]),
            Action::Set { score, who, to } => self.set(score, who, to),
        }
    }

    fn plan(&mut self, leg: Option<Leg>, cells: Vec<HexAddress>) {
        self.climb.plan = leg.map(|leg| NextLeg {
            leg,
            cells,
            ..NextLeg::default()
        });
    }

    pub(super) fn amend(&mut self, change: impl FnOnce(&mut NextLeg)) {
        if let Some(plan) = &mut self.climb.plan {
            change(plan);
        }
    }

    /// What the referee ruled of the last leader does not pass to the next.
    pub(super) fn swap(&mut self, who: usize) {
        self.amend(|plan| {
            for question in PERSONAL {
                plan.yes.set(question, false);
                plan.no.set(question, false);
            }
        });
        self.climb.leader = who;
        self.say("swaps", who, []);
    }

    pub(super) fn find(&mut self, pitch: usize) {
        if self.engine.cliff.pitches[pitch].hidden && !self.climb.found.contains(&pitch) {
            self.climb.found.push(pitch);
            self.note("finds", self.climb.leader, [], About::Feature(pitch));
        }
    }

    fn give_up(&mut self) {
        self.lower();
        self.climb.plan = None;
        self.climb.given_up = true;
        self.say("gives-up", self.climb.leader, []);
        self.lose_the_dying();
    }

    fn set(&mut self, score: Score, who: usize, to: i32) {
        let body = &mut self.climb.climbers[who];
        match score {
            Score::Health => self.set_health(who, to),
            Score::Luck => body.luck = to,
            Score::Items => body.items = to,
            Score::Holding => body.holding = to == 1,
            Score::Laden => body.laden = to == 1,
            Score::Exhaustion => body.exhaustion = to as u8,
            Score::Ropes => self.climb.ropes = to,
            Score::Pitons => self.climb.pitons = to,
            Score::Provisions => self.climb.provisions = to,
            Score::Burden => self.set_burden(to == 1),
            Score::Sky => return self.set_sky("sky", to as usize, 0),
            Score::Alarm => return self.set_alarm(to as usize),
        }
        let is_own = score < Score::Ropes;
        let kind = if is_own { "sets" } else { "sets-gear" };
        self.note(kind, who, [to], About::Score(score));
    }
}
