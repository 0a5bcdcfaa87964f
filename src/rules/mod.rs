//! The rules of climbing, in words: exact and simulated odds, and a climb that moves on a step at a time.
//!
//! A [`Game`] is a party before a cliff, and a [`Climb`] is plain data that it moves on. [`Game::situation`] says what
//! can be done and which roll is due, [`Game::act`] does it, and [`Game::players`] is what the party has seen.
//! Simulated odds come from the same engine, in whichever [`Rules`](crate::view::Rules) the view has.

mod choices;
mod descent;
mod key;
mod log;
mod odds;
mod players;
mod report;
mod routes;
mod situation;
mod status;

pub use crate::engine::{
    Action, Body, Climb, Climber, Ending, Expedition, ExpeditionClimber, ExpeditionDay, Gone,
    Itinerary, Party, PitchOdds, PitchTime, Position, RollEach, RouteOdds, Score, Stage,
};
pub(crate) use crate::engine::{fixed_rope_time, ropes_to_pull};
pub use crate::system::Trait;
pub use choices::{Choice, ChoiceKind};
pub(crate) use descent::round_trip;
pub use key::{
    KeyOdds, key_odds, pitch_time, pitch_time_from, route_minutes, route_time, typical_odds,
};
pub use log::Line;
pub use odds::{CliffOdds, percent};
pub use players::{PlayersWindow, SeenExit, SeenLine, SeenPitch};
pub use report::{PitchReport, exactly};
pub use situation::{Answer, Ask, Checklist, Holders, Situation};
pub use status::{Member, Seen, Status};

use crate::engine::{Engine, Refusal};
use crate::system::Rules;
use crate::{Result, View};

/// A party before a cliff: all that stays the same through a climb.
#[derive(Debug)]
pub struct Game<'a> {
    view: View<'a>,
    engine: Engine<'a>,
}

impl<'a> Game<'a> {
    pub fn new(view: View<'a>, party: Party) -> Result<Self> {
        let engine = Engine::new(view.cliff, view.shown.rules, party)?;
        Ok(Self { view, engine })
    }

    /// With every score of these rules filled in.
    pub fn party(&self) -> &Party {
        &self.engine.party
    }

    /// The party at the foot of the cliff, or on a descent at its rim. The seed rolls whatever dice the caller does not supply.
    pub fn start(&self, seed: u64) -> Climb {
        self.engine.start(seed)
    }

    /// Takes one action, and runs on until dice are needed or there is a choice to make.
    /// An action that is refused changes nothing.
    pub fn act(&self, climb: &mut Climb, action: Action) -> Result<Vec<Line>> {
        self.owns(climb)?;
        if let Err(refusal) = self.engine.allows(climb, action) {
            refuse!(Forbidden, self.refusal(refusal).to_owned());
        }
        if let Action::Roll { total: Some(total) } = action
            && let Some((_, dice)) = self.engine.awaited(climb)
            && !dice.results().contains(&total.into())
        {
            let (least, most) = situation::span(dice);
            refuse!(
                Limit,
                "{dice} cannot come to {total}: give a total from {least} to {most}"
            );
        }
        let mut events = Vec::new();
        self.engine.step(climb, action, Some(&mut events));
        Ok(self.lines(&events))
    }

    /// Rolls from the seed until no more dice are needed.
    pub fn roll_on(&self, climb: &mut Climb) -> Result<Vec<Line>> {
        let mut lines = Vec::new();
        while !climb.tasks.is_empty() {
            lines.extend(self.act(climb, Action::Roll { total: None })?);
        }
        Ok(lines)
    }

    /// Plays one whole ascent from the seed, as a simulated party does.
    pub fn play(&self, itinerary: &Itinerary, seed: u64) -> (Climb, Vec<Line>) {
        self.play_on(itinerary, self.start(seed))
    }

    /// The same, for a party that stands at the start in whatever state it has come there.
    pub(crate) fn play_on(&self, itinerary: &Itinerary, climb: Climb) -> (Climb, Vec<Line>) {
        let mut events = Vec::new();
        let (climb, _) = self.engine.play_on(itinerary, climb, Some(&mut events));
        (climb, self.lines(&events))
    }

    /// Refuses a saved climb that belongs to another cliff or party.
    fn owns(&self, climb: &Climb) -> Result<()> {
        if !self.engine.fits(climb) {
            refuse!(Conflict, self.refusal("another-climb").to_owned());
        }
        Ok(())
    }

    fn refusal(&self, refusal: Refusal) -> &'static str {
        let key = self.view.by_way(&format!("refusal.{refusal}"));
        self.rules().words(&key)
    }

    fn rules(&self) -> Rules {
        self.view.shown.rules
    }
}
