//! Everything that changes in a climb, as plain data. To undo, keep the old state.
//!
//! Browsers keep climbs between releases, so a field or a task is never renamed without an alias.

use serde::{Deserialize, Serialize};

use super::face::HexAddress;
use super::flags::Flags;
use super::{Climber, Leg, Position, Task};
use crate::cliff::{Question, When};
use crate::system::{Abilities, Numbers};

/// A climb under way.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Climb {
    pub at: Position,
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
    /// How many of the alarm's steps have been taken.
    pub alarm: usize,
    /// The party has the errand's burden.
    pub carrying: bool,
    /// The deadline has passed, and the errand is lost.
    pub late: bool,
    /// It is a descent, and ends where it began.
    pub(crate) from_rim: bool,
    /// The burden goes up on a rope of its own, wherever there is one to spare.
    pub(crate) hauling: bool,
    /// The party has left a descent's burden behind.
    pub(crate) empty_handed: bool,
    pub(crate) given_up: bool,
    pub(crate) left_ground: Option<u32>,
    pub(crate) woke: u32,
    pub(crate) next_check: Option<u32>,
    pub(crate) plan: Option<NextLeg>,
    pub(crate) visited: Vec<Position>,
    /// The leg that brought the party here.
    pub(crate) came_by: Option<Leg>,
    /// Pitches with a fixed rope, and hidden ones that have been found.
    pub(crate) fixed: Vec<usize>,
    pub(crate) found: Vec<usize>,
    /// Whether the face was read, once someone has tried.
    pub(crate) read_face: Option<bool>,
    /// The last is next.
    pub(crate) tasks: Vec<Task>,
    /// The leg last tried from here.
    pub(super) tried: Option<Leg>,
    /// The patrols that have been met here.
    pub(super) met: Vec<usize>,
    /// The party has rested here for long enough to recover.
    pub(super) rested: bool,
    /// Legs at which the party was turned back today.
    pub(super) barred: Vec<Leg>,
    /// Legs whose doubtful anchor has gone.
    pub(super) ripped: Vec<Leg>,
    pub(super) shortcut_failed: bool,
    /// Each is +1 Grade on that rock today.
    pub(super) shaken: Vec<Leg>,
    #[serde(alias = "spells")]
    pub(super) setbacks: Vec<Setback>,
    /// A climb that 0.1.0 saved has none.
    pub(super) layout: Option<u32>,
    /// In halves, which JavaScript's numbers can hold.
    pub(super) seed: [u32; 2],
    /// How many rolls each of the seed's lanes has given.
    pub(super) draws: [u32; 4],
}

/// A climber's state.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Body {
    /// Out cold at 0. In every system, below 0 stands for dead.
    pub health: i32,
    pub luck: i32,
    pub items: i32,
    pub holding: bool,
    pub laden: bool,
    pub exhaustion: u8,
    pub gone: Option<Gone>,
    /// Has a major wound.
    pub wounded: bool,
    /// At 0, and in no danger.
    pub(super) stable: bool,
    /// Saves against death, since last going down.
    pub(super) saves_passed: u8,
    pub(super) saves_failed: u8,
    /// Recoveries today.
    pub(super) meals: u8,
    /// Minutes of climbing on this pitch, or since the last stance.
    pub(super) strain: u32,
    /// The one roll that stands for today, in rules with Classes.
    pub(super) day_roll: Option<i32>,
}

keywords! {
    /// How a climber left the party. One who has fallen is at the foot.
    Gone, "fate" { Fallen = "fallen", Snatched = "snatched" }
}

keywords! {
    Ending, "ending" { Summit = "summit", Retreat = "retreat", Death = "death" }
}

impl Body {
    pub(super) fn fresh((climber, abilities): (&Climber, &Abilities)) -> Self {
        Self {
            health: abilities.health,
            luck: abilities.luck,
            items: abilities.items,
            holding: climber.holding,
            laden: climber.laden,
            ..Self::default()
        }
    }

    pub(crate) fn is_lost(&self) -> bool {
        self.health < 0 || self.gone == Some(Gone::Snatched)
    }

    pub(crate) fn is_dying(&self) -> bool {
        self.health == 0 && !self.stable && !self.is_lost()
    }

    /// Alive, and with the party.
    pub(crate) fn is_present(&self) -> bool {
        self.health >= 0 && self.gone.is_none()
    }

    /// Can lead and belay.
    pub(crate) fn is_able(&self) -> bool {
        self.health > 0 && self.gone.is_none()
    }

    /// Alive, and at the foot without the party.
    pub(super) fn is_left_below(&self) -> bool {
        self.health >= 0 && self.gone == Some(Gone::Fallen)
    }

    /// The answers that what they carry turns to "no".
    pub(super) fn encumbrances(&self, numbers: &Numbers) -> Flags {
        let slots = numbers.load.as_ref().map(|load| i32::from(load.slots));
        let is_full = slots.is_some_and(|slots| self.items >= slots);
        let mut nos = Flags::default();
        nos.raise(Question::Slot, self.laden || is_full);
        nos.raise(Question::Hands, self.holding);
        nos
    }

    /// The answers that their wounds turn to "no".
    pub(super) fn hurts(&self, full_health: i32) -> Flags {
        let mut nos = Flags::default();
        nos.raise(Question::FullStamina, self.health < full_health);
        nos.raise(Question::HalfStamina, self.health * 2 <= full_health);
        nos
    }

    /// What an overload and exhaustion add to every roll.
    pub(super) fn handicap(&self, numbers: &Numbers) -> i32 {
        let load = numbers.load.as_ref();
        let overload = load.filter(|load| self.items > load.slots.into());
        let each = numbers.exhaustion.as_ref().map_or(0, |rule| rule.each);
        overload.map_or(0, |load| load.overloaded) + each * i32::from(self.exhaustion)
    }
}

/// The leg that the party is about to climb, or is on.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct NextLeg {
    pub leg: Leg,
    pub cells: Vec<HexAddress>,
    /// The referee's own answers.
    pub yes: Flags,
    pub no: Flags,
    /// The Grades that the referee adds to the next attempt.
    pub harder: i8,
    /// The referee lets the party through, though it is shut.
    pub opened: bool,
    /// The leader hangs halfway, after a fall.
    pub hanging: bool,
    /// The leader is on an abseil rope.
    pub rigged: bool,
}

/// A "no" that an encounter brought.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(super) struct Setback {
    pub question: Question,
    pub brings: Option<When>,
    pub until: u32,
}

impl Climb {
    /// How it would be scored if it stopped now. The summit is everyone on top, in time; and on a descent, back
    /// from the bottom with whatever they went for.
    pub fn ending(&self) -> Ending {
        let mut bodies = self.climbers.iter();
        if bodies.any(|body| body.is_lost() || body.is_dying()) {
            Ending::Death
        } else if self.is_accomplished() && !self.late {
            Ending::Summit
        } else {
            Ending::Retreat
        }
    }

    /// Since the party set out.
    pub fn minutes(&self) -> u32 {
        self.left_ground
            .map_or(0, |left| self.clock.saturating_sub(left))
    }

    pub fn is_hanging(&self) -> bool {
        self.plan.as_ref().is_some_and(|plan| plan.hanging)
    }

    /// On top; and on a descent, having been to the bottom.
    pub(crate) fn has_topped_out(&self) -> bool {
        self.at == Position::Summit && (!self.from_rim || self.has_touched_bottom())
    }

    pub(crate) fn has_touched_bottom(&self) -> bool {
        self.visited.contains(&Position::Ground)
    }

    /// Everyone has topped out, with the burden if that was the point.
    pub(crate) fn is_accomplished(&self) -> bool {
        self.has_topped_out() && !self.empty_handed && self.climbers.iter().all(Body::is_present)
    }

    /// Topped out, back at the start, or unable to go on. From the first two a party may set out again.
    pub(crate) fn is_over(&self) -> bool {
        let is_at_start = self.visited.first() == Some(&self.at);
        let is_back = is_at_start && self.visited.len() > 1 && self.plan.is_none();
        let is_stuck = self.given_up || !self.climbers[self.leader].is_able();
        self.tasks.is_empty() && (self.has_topped_out() || is_back || is_stuck)
    }

    pub(crate) fn present(&self) -> impl DoubleEndedIterator<Item = usize> + '_ {
        (0..self.climbers.len()).filter(|&who| self.climbers[who].is_present())
    }

    /// Who holds this climber's rope.
    pub(super) fn partner(&self, who: usize) -> Option<usize> {
        let mut others = std::iter::once(self.leader).chain(0..self.climbers.len());
        others.find(|&other| other != who && self.climbers[other].is_able())
    }

    pub(crate) fn is_fixed(&self, leg: &Leg) -> bool {
        !leg.escape && leg.pitch.is_some_and(|pitch| self.fixed.contains(&pitch))
    }

    pub(crate) fn leg(&self) -> Option<Leg> {
        self.plan.as_ref().map(|plan| plan.leg)
    }

    /// Whether the leader is on the rock, with the roll already made.
    pub(super) fn is_leading(&self) -> bool {
        let mut tasks = self.tasks.iter();
        tasks.any(|task| matches!(task, Task::Top { .. }))
    }

    /// Whether anyone is on the planned leg.
    pub(super) fn is_underway(&self) -> bool {
        self.is_hanging() || self.is_leading() || self.tasks.contains(&Task::Settle)
    }
}
