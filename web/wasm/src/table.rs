//! Table mode: the rules engine, one step a call. The page keeps each state, and so can undo.

use cragsmith::rules::{Action, Climb, Game, Line, Party, percent};
use cragsmith::scene::svg_group;
use cragsmith::topo::Atlas;
use cragsmith::view::{Rules, duration};
use cragsmith::{Presentation, Result, View};
use serde::Deserialize;
use serde_json::json;
use wasm_bindgen::prelude::*;

use crate::{Answer, Desk, read};

/// What stays the same through a climb.
#[derive(Deserialize)]
struct Setup {
    rules: Rules,
    party: Party,
}

#[wasm_bindgen]
impl Desk {
    pub fn start_climb(&self, setup: &str, seed: u32) -> Answer {
        let game = self.game(setup)?;
        self.turn(&game, &game.start(seed.into()), &[])
    }

    /// Takes the action, if there is one, and with `roll_on` makes every roll that follows.
    pub fn act(&self, setup: &str, climb: &str, action: &str, roll_on: bool) -> Answer {
        let (game, mut climb, mut lines) = (self.game(setup)?, read(climb)?, Vec::new());
        if let Some(action) = read::<Option<Action>>(action)? {
            lines = game.act(&mut climb, action)?;
        }
        if roll_on {
            lines.extend(game.roll_on(&mut climb)?);
        }
        self.turn(&game, &climb, &lines)
    }
}

impl Desk {
    fn game(&self, setup: &str) -> Result<Game<'_>> {
        let Setup { rules, party } = read(setup)?;
        Game::new(
            View::new(
                &self.cliff,
                Presentation {
                    rules,
                    ..self.shown
                },
            ),
            party,
        )
    }

    fn turn(&self, game: &Game, climb: &Climb, lines: &[Line]) -> Answer {
        let (situation, seen, atlas) = (
            game.situation(climb)?,
            game.players(climb)?,
            Atlas::new(self.view()),
        );
        let at = atlas
            .frame()
            .place(seen.status.hanging_at.unwrap_or(seen.status.place.at));
        let outlook = situation
            .checklist
            .as_ref()
            .map(|list| [percent(list.chance), duration(list.leader_min)]);
        let answer = json!({
            "climb": json!(climb).to_string(),
            "lines": lines,
            "situation": situation,
            "outlook": outlook,
            "elapsed": duration(climb.minutes()),
            "skies": Vec::from_iter(self.cliff.weather.flower.iter().map(|sky| &sky.name)),
            "seen": {
                "status": seen.status,
                "places": seen.places,
                "exits": seen.exits,
                "trail": svg_group(&atlas.trail(&seen), "trail"),
                "at": [at.x, at.y],
            },
        });
        Ok(answer.to_string())
    }
}

/// The typical party, with this many climbers if a number is given.
#[wasm_bindgen]
pub fn typical_party(climbers: Option<i32>) -> Answer {
    let mut party = Party::default();
    climbers
        .map(|climbers| party.resize(climbers))
        .transpose()?;
    Ok(json!(party).to_string())
}
