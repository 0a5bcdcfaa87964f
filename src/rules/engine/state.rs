//! Everything that changes in a climb, as plain data. To undo, keep the old state.

use serde::{Deserialize, Serialize};

use super::Task;
use crate::cliff::{Question, When};
use crate::rules::face::Cell;
use crate::rules::flags::Flags;
use crate::rules::wall::{Leg, Spot};

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Climb {
    pub at: Spot,
    /// Minutes after the first midnight.
    pub clock: u32,
    /// The hex of the weather flower.
    pub sky: usize,
    pub leader: usize,
    pub climbers: Vec<Body>,
    pub ropes: i32,
    pub pitons: i32,
    pub provisions: i32,
    /// The rope in use will break after the next fall.
    pub frayed: bool,
    /// How many leads were begun, how many of those needed dice, and how many climbers fell.
    pub leads: u32,
    pub rolled_leads: u32,
    pub falls: u32,
    pub(in crate::rules) left_ground: Option<u32>,
    pub(in crate::rules) woke: u32,
    pub(in crate::rules) next_check: Option<u32>,
    pub(in crate::rules) plan: Option<Plan>,
    pub(in crate::rules) visited: Vec<Spot>,
    /// The leg that brought the party here.
    pub(in crate::rules) came_by: Option<Leg>,
    /// Pitches with a fixed rope, and hidden ones that have been found.
    pub(in crate::rules) fixed: Vec<usize>,
    pub(in crate::rules) found: Vec<usize>,
    /// Legs at which the party was turned back today.
    pub(in crate::rules) barred: Vec<Leg>,
    /// Whether the face was read, once someone has tried.
    pub(in crate::rules) read_face: Option<bool>,
    pub(in crate::rules) shortcut_failed: bool,
    /// Each is +1 Grade on that rock today.
    pub(super) shaken: Vec<Leg>,
    pub(super) spells: Vec<Spell>,
    /// The last is next.
    pub(in crate::rules) tasks: Vec<Task>,
    pub(super) fingerprint: u32,
    /// In halves, which JavaScript's numbers can hold.
    pub(super) seed: [u32; 2],
    pub(super) rolls: u32,
}

/// A climber's state.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Body {
    /// Stamina or hit points: dying at 0, and dead below it.
    pub health: i32,
    pub luck: i32,
    pub items: i32,
    pub holding: bool,
    pub gone: Option<Gone>,
    pub(super) meals: u8,
    /// Minutes of climbing since the last stance.
    pub(super) strain: u32,
    /// In d100, the one roll that stands for today; 0 once it has failed.
    pub(super) day_roll: Option<i32>,
}

keywords! {
    /// How a climber left the party.
    Gone, "fate" { Fallen = "fallen", Snatched = "snatched" }
}

keywords! {
    Ending, "ending" { Summit = "summit", Retreat = "retreat", Death = "death" }
}

impl Body {
    pub(in crate::rules) fn is_lost(&self) -> bool {
        self.health < 0 || self.gone == Some(Gone::Snatched)
    }

    /// Alive, and with the party.
    pub(in crate::rules) fn is_present(&self) -> bool {
        self.health >= 0 && self.gone.is_none()
    }

    /// Can lead and belay.
    pub(in crate::rules) fn is_able(&self) -> bool {
        self.health > 0 && self.gone.is_none()
    }
}

/// The leg that the party is about to climb, or is on.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(in crate::rules) struct Plan {
    pub leg: Leg,
    pub cells: Vec<Cell>,
    /// The referee's own answers.
    pub yes: Flags,
    pub no: Flags,
    /// The leader hangs halfway, after a fall.
    pub hanging: bool,
}

/// A "no" that an encounter brought.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(super) struct Spell {
    pub question: Question,
    pub brings: Option<When>,
    pub until: u32,
}

impl Climb {
    /// How it would be scored if it stopped now.
    pub fn ending(&self) -> Ending {
        match self.at {
            _ if self.climbers.iter().any(Body::is_lost) => Ending::Death,
            Spot::Summit => Ending::Summit,
            _ => Ending::Retreat,
        }
    }

    /// Since the party left the ground.
    pub fn minutes(&self) -> u32 {
        self.left_ground.map_or(0, |left| self.clock - left)
    }

    pub fn is_hanging(&self) -> bool {
        self.plan.as_ref().is_some_and(|plan| plan.hanging)
    }

    pub(in crate::rules) fn present(&self) -> impl DoubleEndedIterator<Item = usize> + '_ {
        (0..self.climbers.len()).filter(|&who| self.climbers[who].is_present())
    }

    /// Who holds this climber's rope.
    pub(in crate::rules) fn partner(&self, who: usize) -> Option<usize> {
        let mut others = std::iter::once(self.leader).chain(0..self.climbers.len());
        others.find(|&other| other != who && self.climbers[other].is_able())
    }

    pub(in crate::rules) fn is_fixed(&self, leg: &Leg) -> bool {
        !leg.escape && leg.pitch.is_some_and(|pitch| self.fixed.contains(&pitch))
    }
}
