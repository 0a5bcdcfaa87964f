//! The rules of climbing: exact odds, and one engine that moves a climb on a step at a time.
//!
//! A [`Game`] is a party before a cliff, and a [`Climb`] is plain data that it moves on. [`Game::situation`] says what
//! can be done and which roll is due, [`Game::act`] does it, and [`Game::players`] is what the party has seen.
//! Simulated odds come from the same engine.

mod d100;
mod engine;
mod face;
mod flags;
mod guide;
pub(crate) mod numbers;
mod odds;
mod pace;
mod party;
mod table;
mod troika;
mod wall;
mod ways;

pub use d100::{Expedition, ExpeditionClimber, ExpeditionDay, Stage};
pub use engine::{Action, Body, Climb, Ending, Game, Gone, Score};
pub use odds::{KeyOdds, RouteOdds, Survey, key_odds, outlook, percent, typical_odds};
pub(crate) use pace::deadline_min;
pub use pace::{PitchTime, pitch_minutes, pitch_time, pitch_time_from, route_minutes, route_time};
pub use party::{Climber, Party, RollEach, Sheet};
pub use table::{
    Answer, Ask, Checklist, Choice, ChoiceKind, Line, Member, PlayersWindow, Seen, SeenExit,
    SeenPitch, Situation, Status,
};
pub use troika::PitchOdds;
pub use wall::Spot;
pub use ways::Way;
