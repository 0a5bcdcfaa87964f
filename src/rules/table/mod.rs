//! The engine as a table sees it: worded, and ready to show.

mod choices;
mod log;
mod players;
mod situation;

pub use choices::{Choice, ChoiceKind};
pub use log::Line;
pub use players::{PlayersWindow, SeenExit, SeenPitch};
pub use situation::{Answer, Ask, Checklist, Member, Seen, Situation, Status};

use super::{Action, Climb, Game};
use crate::Result;

impl Game<'_> {
    /// Takes one action, and runs on until dice are needed or there is a choice to make.
    /// An action that is refused changes nothing.
    pub fn act(&self, climb: &mut Climb, action: Action) -> Result<Vec<Line>> {
        self.owns(climb)?;
        self.allows(climb, action)
            .map_err(|refusal| error!(Forbidden, "{refusal}"))?;
        if let (Action::Roll { total: Some(total) }, Some((_, dice))) =
            (action, self.awaited(climb))
            && !dice.results().contains(&total.into())
        {
            let (least, most) = situation::span(dice);
            refuse!(
                Limit,
                "{dice} cannot come to {total}: give a total from {least} to {most}"
            );
        }
        let mut events = Vec::new();
        self.step(climb, action, Some(&mut events));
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
}
