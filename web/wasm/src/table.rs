//! Table mode: the rules engine, one step a call. The page keeps each state, and so can undo.

use cragsmith::rules::{
    Action, Climb, Game, Line, Party, Seen, SeenExit, Situation, Status, percent,
};
use cragsmith::scene::svg_group;
use cragsmith::topo::Atlas;
use cragsmith::view::{Rules, duration};
use cragsmith::{Presentation, Result, View};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use wasm_bindgen::prelude::*;

use crate::{Answer, Desk, read, write};

/// What stays the same through a climb.
#[derive(Deserialize, JsonSchema)]
pub struct Setup {
    rules: Rules,
    party: Party,
}

#[derive(Serialize, JsonSchema)]
pub struct Turn<'a> {
    /// The engine's own state, which the page only keeps.
    climb: String,
    lines: &'a [Line],
    situation: Situation,
    /// The chosen way's chance and time.
    outlook: Option<[String; 2]>,
    elapsed: String,
    skies: Vec<&'a String>,
    seen: Sighted,
}

/// All that the players may be shown.
#[derive(Serialize, JsonSchema)]
struct Sighted {
    /// SVG that the library escaped.
    trail: String,
    /// Where the party is, on the picture.
    at: [f64; 2],
    status: Status,
    places: Vec<Seen>,
    exits: Vec<SeenExit>,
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
        Ok(write(&Turn {
            climb: write(climb),
            lines,
            situation,
            outlook,
            elapsed: duration(climb.minutes()),
            skies: Vec::from_iter(self.cliff.weather.flower.iter().map(|sky| &sky.name)),
            seen: Sighted {
                trail: svg_group(&atlas.trail(&seen), "trail"),
                at: [at.x, at.y],

                status: seen.status,
                places: seen.places,
                exits: seen.exits,
            },
        }))
    }
}

/// The typical party, with this many climbers if a number is given.
#[wasm_bindgen]
pub fn typical_party(climbers: Option<i32>) -> Answer {
    let mut party = Party::default();
    climbers
        .map(|climbers| party.resize(climbers))
        .transpose()?;
    Ok(write(&party))
}
