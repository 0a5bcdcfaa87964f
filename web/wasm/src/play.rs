//! Table mode: the rules engine, one step a call. The page keeps each state, and so can undo.

use cragsmith::front::scene::svg_group;
use cragsmith::front::text;
use cragsmith::front::topo::Atlas;
use cragsmith::rules::{
    Action, Climb, Game, Line, Party, PlayersWindow, Seen, SeenExit, SeenLine, Situation, Status,
    Trait, percent,
};
use cragsmith::view::{Light, Moment, Rules, duration};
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
    seen: Trail,
}

/// What the party has seen, as marks on the picture.
#[derive(Serialize, JsonSchema)]
struct Trail {
    /// SVG that the library escaped.
    trail: String,
    /// Where the party is.
    at: [f64; 2],
}

/// All that the players may be shown.
#[derive(Serialize, JsonSchema)]
pub struct Sighted {
    marks: Trail,
    status: Status,
    places: Vec<Seen>,
    exits: Vec<SeenExit>,
    lines: Vec<SeenLine>,
    /// What to draw their picture by.
    light: Light,
    moment: Moment,
}

/// What the party's form needs to know of a rule system.
#[derive(Serialize, JsonSchema)]
pub struct Roster {
    name: &'static str,
    sheet: &'static [Trait],
    /// The optional rules apply.
    has_classes: bool,
    /// The typical party.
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
        let game = self.game(setup)?;
        let mut climb = read(climb)?;
        let mut lines = Vec::new();
        if let Some(action) = read::<Option<Action>>(action)? {
            lines = game.act(&mut climb, action)?;
        }
        if roll_on {
            lines.extend(game.roll_on(&mut climb)?);
        }
        self.turn(&game, &climb, &lines)
    }

    /// The players' side of a climb, given its whole log.
    pub fn sighted(&self, setup: &str, climb: &str, log: &str) -> Answer {
        let game = self.game(setup)?;
        let seen = game.players(&read(climb)?)?;
        Ok(write(&Sighted {
            marks: self.trail(&seen),
            status: seen.status,
            places: seen.places,
            exits: seen.exits,
            light: seen.light,
            moment: seen.moment,
            lines: game.players_log(&read::<Vec<Line>>(log)?),
        }))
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

    fn trail(&self, seen: &PlayersWindow) -> Trail {
        let atlas = Atlas::new(self.view());
        let status = &seen.status;
        let at = atlas
            .frame()
            .place(status.hanging_at.unwrap_or(status.place.at));
        Trail {
            trail: svg_group(&atlas.trail(seen), "trail"),
            at: [at.x, at.y],
        }
    }

    fn turn(&self, game: &Game, climb: &Climb, lines: &[Line]) -> Answer {
        let situation = game.situation(climb)?;
        let checklist = situation.checklist.as_ref();
        Ok(write(&Turn {
            climb: write(climb),
            lines,
            outlook: checklist.map(|list| [percent(list.chance), duration(list.leader_min)]),
            elapsed: duration(climb.minutes()),
            skies: Vec::from_iter(self.cliff.weather.flower.iter().map(|sky| &sky.name)),
            seen: self.trail(&game.players(climb)?),
            situation,
        }))
    }
}

/// A system's sheet, and its typical party with this many climbers if a number is given.
#[wasm_bindgen]
pub fn roster(rules: &str, climbers: Option<i32>) -> Answer {
    let rules: Rules = read(rules)?;
    let mut party = Party::default();
    climbers
        .map(|climbers| party.resize(climbers))
        .transpose()?;
    Ok(write(&Roster {
        name: rules.name(),
        sheet: rules.sheet(),
        has_classes: rules.has_classes(),
        party: party.under(rules)?,
    }))
}

/// A referee's own rule system, as a presentation or a setup holds it.
#[wasm_bindgen]
pub fn read_rules(bytes: &[u8]) -> Answer {
    Ok(write(&Rules::read(&text::decode(bytes)?)?))
}
