//! The dice that each task needs, and rolling them from the seed.

use super::{Climb, Engine, Task, Turn};
use crate::cliff::Effect;
use crate::dice::{Dice, Stream};
use crate::system::Rope;

const NONE: Dice = Dice::new(0, 1);
const WEATHER: Dice = Dice::new(2, 6);
/// More rolls than one pitch takes.
const ROLLS_A_PITCH: u32 = 1 << 12;

/// Each kind of roll has its own run of the seed's dice. So two parties with one seed meet the same weather and
/// encounters, and the same dice on each pitch, however differently they fare.
#[derive(Clone, Copy)]
enum Lane {
    Encounters,
    Weather,
    Climbing,
    Mishaps,
}

/// "How many appear", which is one if it cannot be read.
fn appearing(number: &str) -> Dice {
    number.parse().unwrap_or(Dice { plus: 1, ..NONE })
}

impl Engine<'_> {
    /// The roll that the climb is waiting for. Its count is 0 where the task needs none.
    pub fn awaited(&self, climb: &Climb) -> Option<(Task, Dice)> {
        let task = *climb.tasks.last()?;
        Some((task, self.dice(climb, task).unwrap_or(NONE)))
    }

    fn dice(&self, climb: &Climb, task: Task) -> Option<Dice> {
        let numbers = self.numbers;
        Some(match task {
            Task::Strive { who, .. } | Task::Hold { who, .. } => {
                self.abilities[who].method.roll.dice
            }
            Task::Resist { who, .. } => self.abilities[who].method.roll.against?,
            Task::Fall { who, .. } => self.fall_dice(climb, who)?,
            Task::BreakPitons { row, missed_by } => numbers.fall.row(row, missed_by)?.1.pitons?.0,
            Task::LoseItem { who } => {
                let slots = numbers.load.as_ref()?.slots;
                match climb.climbers[who].items.min(slots.into()) {
                    items @ ..2 => Dice {
                        plus: items.into(),
                        ..NONE
                    },
                    items => Dice::new(1, items as u32),
                }
            }
            Task::Plummet { class, .. } => numbers.classes.as_ref()?.fall_ft(class),
            // The referee gives what the dice show, and what is taken off comes after.
            Task::Impact { feet, .. } => Dice {
                plus: 0,
                ..numbers.fall.dice(feet)
            },
            Task::Damage { harm, .. } => numbers.harm(harm).dice.0,
            Task::Aid { .. } => numbers.dying.aid.as_ref()?.dice,
            Task::Cling { .. } => numbers.dying.save.as_ref()?.dice,
            Task::Check => self.checks?,
            Task::Befall(cause) => match self.effect(cause)? {
                Effect::Meet { number, .. } => appearing(number),
                _ => NONE,
            },
            Task::Meet { patrol } => appearing(&self.patrols().get(patrol)?.number),
            Task::Test { test, .. } => numbers.test(test).dice,
            Task::Weather => WEATHER,
            Task::Anchor { .. } => Rope::ANCHOR,
            Task::Eat { .. } => numbers.rest.recover.as_ref()?.dice.0,
            Task::Mend { .. } => numbers.rest.sleep?.0,
            Task::Convalesce { .. } => numbers.rest.full_day?.0,
            Task::Hearten { .. } => numbers.luck.as_ref()?.sleep.0,
            Task::Attempt { .. }
            | Task::Tire { .. }
            | Task::Top { .. }
            | Task::Settle
            | Task::Tend { .. }
            | Task::Pass { .. }
            | Task::Alarm
            | Task::Sleep { .. }
            | Task::Rise { .. }
            | Task::Rested { .. } => NONE,
        })
    }
}

impl Turn<'_> {
    /// The seed's next roll. Undoing a roll and rolling again gives the same dice.
    pub(super) fn roll(&mut self) -> i32 {
        let Some((task, dice)) = self.engine.awaited(self.climb) else {
            return 0;
        };
        let lane = match task {
            Task::Check => Lane::Encounters,
            Task::Weather => Lane::Weather,
            Task::Strive { .. } | Task::Resist { .. } => Lane::Climbing,
            _ => Lane::Mishaps,
        };
        let [low, high] = self.climb.seed.map(u64::from);
        let drawn = &mut self.climb.draws[lane as usize];
        let nth = (lane as u64) << 32 | u64::from(*drawn);
        *drawn = drawn.wrapping_add(1);
        let mut stream = Stream::new(low | high << 32).nth(nth);
        let total = dice.roll(|sides| stream.die(sides));
        total.clamp(i32::MIN.into(), i32::MAX.into()) as i32
    }

    /// Each pitch starts at its own place in the seed's dice.
    pub(super) fn skip_to_fresh_dice(&mut self) {
        for lane in [Lane::Climbing, Lane::Mishaps] {
            let drawn = &mut self.climb.draws[lane as usize];
            *drawn = (*drawn | (ROLLS_A_PITCH - 1)).wrapping_add(1);
        }
    }
}
