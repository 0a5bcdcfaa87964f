//! When each action can be taken.

use std::ops::RangeInclusive;

use super::face::HexAddress;
use super::task::Stake;
use super::{Action, Body, Climb, Engine, Leg, Score, Task};
use crate::system::DAY;

/// The key of a phrase under `refusal` in `tables/rules/log.toml`.
pub(crate) type Refusal = &'static str;
pub(super) type Allowed = Result<(), Refusal>;

const LONGEST_WAIT_MIN: u32 = 30 * DAY;
const MOST_REGRADE: u8 = 9;
const MOST_SCORE: i32 = 999;

pub(super) fn require(allowed: bool, refusal: Refusal) -> Allowed {
    if allowed { Ok(()) } else { Err(refusal) }
}

fn body(climb: &Climb, who: usize) -> Result<&Body, Refusal> {
    climb.climbers.get(who).ok_or("no-climber")
}

fn planned(climb: &Climb) -> Result<&Leg, Refusal> {
    climb.plan.as_ref().map(|plan| &plan.leg).ok_or("no-plan")
}

impl Engine<'_> {
    /// Why an action cannot be taken now, if it cannot.
    pub fn allows(&self, climb: &Climb, action: Action) -> Allowed {
        match action {
            Action::Roll { .. } => require(!climb.tasks.is_empty(), "no-roll"),
            Action::Decline => require(self.can_decline(climb), "no-choice"),
            _ if !climb.tasks.is_empty() => Err("roll-due"),
            _ if climb.given_up => Err("given-up"),
            Action::Set { score, who, to } => {
                body(climb, who)?;
                require(self.range_of(score).contains(&to), "no-score")
            }
            Action::Clock { minutes } => {
                let is_sized = (1..=LONGEST_WAIT_MIN).contains(&minutes.unsigned_abs());
                let is_later = climb.clock.checked_add_signed(minutes).is_some();
                require(is_sized && is_later, "no-time")
            }
            Action::Move { to } => require(self.network.has(to), "no-place"),
            Action::Revive { who } => require(!body(climb, who)?.is_able(), "not-down"),
            _ if !climb.climbers[climb.leader].is_able() => Err("nobody-fit"),
            Action::Check => require(self.checks.is_some(), "no-encounters"),
            Action::Answer { .. } | Action::BackOut => planned(climb).map(drop),
            Action::Regrade { by } => {
                planned(climb)?;
                require(by.unsigned_abs() <= MOST_REGRADE, "no-grade")
            }
            Action::Climb => self.allows_lead(climb, planned(climb)?),
            Action::GiveUp => require(!climb.has_topped_out(), "no-need"),
            // A swing that was missed can be tried again.
            Action::Abseil if climb.is_hanging() && climb.is_rigged() => Ok(()),
            _ if climb.is_hanging() => Err("hanging"),
            _ => self.allows_at_rest(climb, action),
        }
    }

    /// With the whole party in one place.
    fn allows_at_rest(&self, climb: &Climb, action: Action) -> Allowed {
        let network = &self.network;
        let starts_here = |pitch| {
            let mut exits = network.exits(climb.at);
            exits.any(|(_, leg)| leg.pitch == Some(pitch))
        };
        let is_at_base = climb.at == self.base();
        match action {
            Action::Take { leg } => {
                let from = network.legs.get(leg).map(|leg| leg.from);
                require(from == Some(climb.at), "not-here")
            }
            Action::Hex { column, row } => {
                let is_beside = self.next_hexes(climb).contains(&(column, row));
                require(is_beside, "out-of-reach")
            }
            Action::Abseil => self.allows_abseil(climb, planned(climb)?),
            Action::FixAndAbseil => {
                let leg = planned(climb)?;
                self.bar(climb, leg).map_or(Ok(()), Err)?;
                self.can_fix(climb, leg)
            }
            Action::Haul { on } => {
                self.can_haul(climb, planned(climb)?)?;
                require(on != climb.hauling, "no-need")
            }
            Action::Drop => require(climb.from_rim && climb.carrying, "no-burden"),
            Action::Open => require(self.bar(climb, planned(climb)?).is_some(), "not-shut"),
            Action::Step { to } => require(network.landings(climb.at).contains(&to), "not-in-hex"),
            Action::Lead { who } => require(body(climb, who)?.is_able(), "unfit-leader"),
            Action::Eat { who } => {
                body(climb, who)?;
                self.can_recover(climb, who)?;
                require(climb.rested || self.recovery_wait() == 0, "not-rested")
            }
            Action::Rest { minutes } => {
                require((1..=LONGEST_WAIT_MIN).contains(&minutes), "no-wait")
            }
            Action::Fix => {
                let is_pitch = |leg: &Leg| leg.pitch.is_some() && !leg.walk && !leg.escape;
                let leg = climb.came_by.filter(is_pitch).ok_or("no-pitch")?;
                require(!climb.is_fixed(&leg), "fixed")?;
                require(!climb.is_ripped(&leg), "anchor-gone")?;
                // What has been abseiled has had its rope pulled down.
                require(!climb.from_rim || !leg.sheer, "tied-above")?;
                require(
                    climb.ropes > 0 && self.party.rope_m >= leg.rope_m,
                    "no-rope",
                )
            }
            Action::Unfix { pitch } => {
                require(
                    climb.fixed.contains(&pitch) && starts_here(pitch),
                    "not-fixed",
                )?;
                let mut arriving = network.legs.iter().filter(|leg| leg.to == climb.at);
                let is_below = arriving.any(|leg| leg.pitch == Some(pitch) && leg.descends());
                require(!climb.from_rim || !is_below, "tied-above")
            }
            Action::Find { pitch } => {
                let is_new = starts_here(pitch) && !climb.found.contains(&pitch);
                require(is_new && self.cliff.pitches[pitch].hidden, "not-hidden")
            }
            Action::ReadFace => {
                let is_first = self.numbers.classes.is_some() && climb.read_face.is_none();
                require(is_first && is_at_base, "no-reading")
            }
            Action::Shortcut => {
                let is_opposed = self.abilities[climb.leader].method.roll.against.is_some();
                let is_at_an_end = !climb.at.is_on_face() && !climb.has_topped_out();
                require(
                    is_opposed && !climb.shortcut_failed && is_at_an_end,
                    "no-shortcut",
                )
            }
            _ => Ok(()),
        }
    }

    fn allows_lead(&self, climb: &Climb, leg: &Leg) -> Allowed {
        self.bar(climb, leg).map_or(Ok(()), Err)?;
        let is_barred = climb.barred.iter().any(|barred| barred.same_rock(leg));
        require(!is_barred, "turned-back")?;
        let is_opened = climb.plan.as_ref().is_some_and(|plan| plan.opened);
        require(
            !leg.free_hanging || climb.is_fixed(leg) || is_opened,
            "rope-only",
        )?;
        let refusal = match self.numbers.classes {
            Some(_) => "class-six",
            None => "too-hard",
        };
        require(self.reckon(climb, leg, climb.leader).possible, refusal)
    }

    pub(crate) fn allows_abseil(&self, climb: &Climb, leg: &Leg) -> Allowed {
        require(leg.sheer, "not-sheer")?;
        self.bar(climb, leg).map_or(Ok(()), Err)?;
        self.can_pull(climb, leg)
    }

    /// Whether a meal or a Hit Die would help, and there is one.
    pub(super) fn can_recover(&self, climb: &Climb, who: usize) -> Allowed {
        let recover = self.numbers.rest.recover.as_ref().ok_or("no-recovery")?;
        let body = &climb.climbers[who];
        let abilities = &self.abilities[who];
        require(
            body.is_present() && body.health < abilities.health,
            "no-need",
        )?;
        require(i32::from(body.meals) < abilities.recoveries, "no-meals")?;
        require(climb.provisions > 0 || !recover.provision, "no-provisions")
    }

    fn can_decline(&self, climb: &Climb) -> bool {
        let test = match climb.tasks.last() {
            Some(Task::Test { test, stake, .. }) => {
                Some(*test).filter(|_| !matches!(stake, Stake::ReadFace | Stake::Shortcut))
            }
            Some(Task::Fall { untested, .. }) => self.numbers.fall.test.filter(|_| !untested),
            _ => None,
        };
        test.is_some_and(|test| self.numbers.test(test).spends_luck)
    }

    fn range_of(&self, score: Score) -> RangeInclusive<i32> {
        let exhaustion = self.numbers.exhaustion.as_ref();
        match score {
            Score::Health => -99..=MOST_SCORE,
            Score::Holding | Score::Laden => 0..=1,
            Score::Burden => 0..=i32::from(self.burden().is_some()),
            Score::Exhaustion => 0..=exhaustion.map_or(0, |rule| i32::from(rule.fatal) - 1),
            Score::Sky => 0..=self.skies.len() as i32 - 1,
            Score::Alarm => 0..=self.alarm_steps().len() as i32,
            Score::Luck | Score::Items | Score::Ropes | Score::Pitons | Score::Provisions => {
                0..=MOST_SCORE
            }
        }
    }

    /// The hexes that can be chosen now.
    pub fn next_hexes(&self, climb: &Climb) -> Vec<HexAddress> {
        let Some(plan) = climb.plan.as_ref().filter(|plan| !plan.cells.is_empty()) else {
            return self.network.hexes_beside(climb.at);
        };
        let has_room = plan.cells.len() < self.numbers.pace.hexes_a_pitch as usize;
        let mut beside = self.network.hexes_beside(plan.leg.to);
        beside.retain(|cell| has_room && !plan.cells.contains(cell));
        beside
    }
}
