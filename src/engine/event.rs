//! The record of what happened.

use super::flags::Flags;
use super::task::Trigger;
use super::{Leg, Position, Reckoning, Score, Turn};
use crate::cliff::Test;

/// Something that happened. `tables/rules/log.toml` words each kind, and says who may hear of it.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Event {
    pub kind: &'static str,
    pub clock: u32,
    pub who: usize,
    pub numbers: [i32; 4],
    pub about: About,
}

#[derive(Debug, Clone, Copy)]
pub(crate) enum About {
    Nothing,
    Attempt(Leg, Reckoning),
    Heading(Leg),
    Position(Position),
    /// A pitch's kind of rock, and a pitch by name.
    Feature(usize),
    Pitch(usize),
    Climber(usize),
    Answers(Flags),
    Test(Test),
    Effect(Trigger),
    Creature(Trigger),
    /// A row of the encounters: the whole of it, and what the party sees.
    Encounter(usize),
    Sign(usize),
    FallRow(usize),
    /// A sky's rules, and its look.
    Sky(usize),
    SkySeen(usize),
    /// The pressure's name, and the warning that the party gets.
    Pressure,
    Warning,
    /// A step of the alarm: the truth, and what the party sees.
    Alarm(usize),
    AlarmSeen(usize),
    Patrol(usize),
    Burden,
    Daylight,
    Score(Score),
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
            log.push(Event {
                kind,
                clock: self.climb.clock,
                who,
                numbers: std::array::from_fn(|at| given.get(at).copied().unwrap_or(0)),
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
}
