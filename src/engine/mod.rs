//! The one engine, for every rule system. It takes its numbers from the system and knows no wording: it records
//! [`Event`]s, and refuses with the key of a phrase.
//!
//! An action puts tasks on a stack, and they run until one of them needs dice.

mod action;
mod allows;
mod autopilot;
mod classes;
mod daily;
mod day;
mod dice;
mod encounter;
mod event;
mod expedition;
mod face;
mod fall;
mod flags;
mod garrison;
mod lead;
mod network;
mod odds;
mod pace;
mod party;
mod pitch_odds;
mod plot;
mod reckon;
mod rest;
mod rope;
mod round_trip;
mod saved;
mod search;
mod state;
mod task;
mod wounds;

use std::sync::OnceLock;

pub use action::{Action, Score};
pub(crate) use allows::Refusal;
pub(crate) use daily::{DayOut, DayParty};
pub(crate) use event::{About, Event};
pub use expedition::{Expedition, ExpeditionClimber, ExpeditionDay, Stage};
pub(crate) use fall::feet;
pub(crate) use network::Leg;
pub use network::Position;
pub use odds::RouteOdds;
pub(crate) use odds::{Effort, safest};
pub use pace::PitchTime;
pub(crate) use pace::{fixed_rope_time, pitch_time, ropes_to_pull, route_time};
pub(crate) use party::NIGHT;
pub use party::{Climber, Party, RollEach};
pub use pitch_odds::PitchOdds;
pub(crate) use reckon::Reckoning;
pub(crate) use round_trip::TripTime;
pub(crate) use search::Best;
pub use search::Itinerary;
pub use state::{Body, Climb, Ending, Gone};
pub(crate) use task::Task;
pub(crate) use wounds::Wound;

use crate::dice::Dice;
use crate::system::{Abilities, DAY, Numbers, Rules};
use crate::{Cliff, Result};
use flags::Flags;
use network::Network;

/// A party before a cliff: all that stays the same through a climb.
#[derive(Debug)]
pub(crate) struct Engine<'a> {
    pub cliff: &'a Cliff,
    pub numbers: &'static Numbers,
    pub party: Party,
    /// For each climber.
    pub abilities: Vec<Abilities>,
    pub network: Network<'a>,
    start_min: u32,
    first_leader: usize,
    /// The answers that are "no" all the way.
    standing: Flags,
    /// Each sky's "no" answers and conditions.
    skies: Vec<(Flags, Flags)>,
    /// The encounter dice, if there are checks.
    checks: Option<Dice>,
    /// Each patrol's stances.
    beats: Vec<Vec<Position>>,
    /// The places that hear a hammer.
    listeners: Vec<Position>,
    /// Tells this game's climbs from those of another cliff, party or system.
    layout: u32,
    /// What each leg costs in danger, once something has asked.
    dangers: OnceLock<Vec<Option<u64>>>,
}

/// One action and all that follows from it.
struct Turn<'t> {
    engine: &'t Engine<'t>,
    climb: &'t mut Climb,
    log: Option<&'t mut Vec<Event>>,
}

impl<'a> Engine<'a> {
    pub fn new(cliff: &'a Cliff, rules: Rules, party: Party) -> Result<Self> {
        let numbers = rules.numbers();
        let party = party.under(rules)?;
        let abilities = party.abilities(numbers);
        let network = Network::new(cliff);
        let sunrise = cliff.environs.sunrise_min;
        let dawn = sunrise.map(|at| u32::from(at) + numbers.day.start_after_sunrise_min);
        let sunset = cliff.environs.sunset_min;
        // Until then, time is short as well as light.
        let night = sunset.map(|at| (u32::from(at) + numbers.day.spare_min) % DAY);
        let start_min = match party.starts_at_night() {
            true => night,
            false => party.start_min()?.or(dawn),
        };
        let listeners = cliff.listeners().into_iter();
        let skies = cliff.weather.flower.iter();
        let skies = skies.map(|sky| (Flags::of(&sky.no), Flags::of(&sky.brings)));
        let encounters = &cliff.encounters;
        let checks = encounters.dice.parse().ok();
        Ok(Self {
            cliff,
            numbers,
            start_min: start_min.unwrap_or(numbers.day.sunless_start_min),
            first_leader: party::leader(&abilities),
            standing: Flags::of(&party.no),
            skies: skies.collect(),
            checks: checks.filter(|_| encounters.every_min > 0),
            beats: plot::beats(&network),
            listeners: listeners.filter_map(|id| network.position(id)).collect(),
            layout: saved::layout(&network, rules, party.climbers.len()),
            dangers: OnceLock::new(),
            party,
            abilities,
            network,
        })
    }

    /// Where the party sets out from.
    pub fn base(&self) -> Position {
        Position::ends(self.cliff.way)[0]
    }

    /// Where the goal is.
    pub fn goal(&self) -> Position {
        Position::ends(self.cliff.way)[1]
    }

    /// The party at the foot of the cliff, or on a descent at its rim. The seed rolls whatever dice the caller does not supply.
    pub fn start(&self, seed: u64) -> Climb {
        let climbers = self.party.climbers.iter().zip(&self.abilities);
        Climb {
            layout: Some(self.layout),
            seed: [seed as u32, (seed >> 32) as u32],
            clock: self.start_min,
            woke: self.start_min,
            next_check: self.check_after(self.start_min),
            leader: self.first_leader,
            climbers: climbers.map(Body::fresh).collect(),
            ropes: self.party.ropes,
            pitons: self.party.pitons,
            provisions: self.party.provisions(),
            at: self.base(),
            from_rim: self.cliff.is_descent(),
            visited: vec![self.base()],
            carrying: self.is_burden_at(self.base()),
            ..Climb::default()
        }
    }

    /// Takes an action that is known to be allowed.
    pub fn step(&self, climb: &mut Climb, action: Action, log: Option<&mut Vec<Event>>) {
        climb.layout = Some(self.layout);
        // The encounters may have been rerolled since the last step.
        if climb.tasks.is_empty() && climb.next_check.is_some() != self.checks.is_some() {
            climb.next_check = self.check_after(climb.clock);
        }
        let mut turn = Turn {
            engine: self,
            climb,
            log,
        };
        turn.take(action);
        turn.run();
    }
}
