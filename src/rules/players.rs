//! A climb as the players know it. These types have no place for a secret, so no page can leak one.
//!
//! The key's ids are left out too, since a gap in them would give away a hidden way. The players' pitches are lettered
//! and their stances numbered, in the order that they were seen.

use schemars::JsonSchema;
use serde::Serialize;

use super::{Climb, Game, Line, Position, Seen, Status};
use crate::Result;
use crate::cliff::{Direction, PitchKind, Point, along};
use crate::engine::Leg;
use crate::view::{Light, Moment};

const LETTERS: usize = 26;
/// The picture is drawn again each time that a descent has gone this much deeper.
const DEPTH_STEP_M: u32 = 15;

/// Show it with [`Game::players_log`].
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
pub struct PlayersWindow {
    pub status: Status,
    /// In the order first reached.
    pub places: Vec<Seen>,
    /// Those that start at a place reached; and all that are not hidden, once the face has been read.
    pub pitches: Vec<SeenPitch>,
    /// From where the party is.
    pub exits: Vec<SeenExit>,
    /// What to draw their picture by. These change only when it would.
    pub light: Light,
    pub moment: Moment,
}

#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
pub struct SeenPitch {
    /// Its letter.
    pub id: String,
    pub kind: PitchKind,
    pub line: Vec<Point>,
    /// The Class that it looks, once the face has been read.
    pub class: Option<String>,
}

#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
pub struct SeenExit {
    /// Its pitch's letter.
    pub pitch: String,
    pub direction: Direction,
    pub look: String,
}

/// A line of the log that the players may hear.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
pub struct SeenLine {
    pub day: u32,
    pub clock: String,
    pub kind: String,
    pub text: String,
}

/// A to Z, and then AA.
fn letter(at: usize) -> String {
    let before = (at / LETTERS).checked_sub(1).map(letter);
    format!(
        "{}{}",
        before.unwrap_or_default(),
        char::from(b'A' + (at % LETTERS) as u8)
    )
}

impl Game<'_> {
    pub fn players(&self, climb: &Climb) -> Result<PlayersWindow> {
        self.owns(climb)?;
        let cliff = self.view.cliff;
        let is_read = climb.read_face == Some(true);
        let sighted = self.sighted(climb);
        let letter_of = |pitch: usize| sighted.iter().position(|seen| *seen == pitch).map(letter);
        let pitch = |(at, pitch): (usize, &usize)| {
            let pitch = &cliff.pitches[*pitch];
            SeenPitch {
                id: letter(at),
                kind: pitch.kind,
                line: pitch.line.clone(),
                class: (is_read && !pitch.hidden).then(|| self.view.look(pitch)),
            }
        };
        let exit = |(_, leg): (usize, &Leg)| {
            Some(SeenExit {
                pitch: letter_of(leg.pitch.filter(|_| !leg.escape)?)?,
                direction: leg.direction,
                look: self.without_ids(&self.look_along(leg)),
            })
        };
        let places = climb
            .visited
            .iter()
            .map(|at| self.seen_by_players(climb, *at));
        let status = Status {
            place: self.seen_by_players(climb, climb.at),
            fixed: climb.fixed.iter().copied().filter_map(letter_of).collect(),
            ..self.status(climb)
        };
        let light = self.light(climb);
        Ok(PlayersWindow {
            light,
            moment: self.moment(climb, light),
            status,
            places: places.collect(),
            pitches: sighted.iter().enumerate().map(pitch).collect(),
            exits: self
                .engine
                .network
                .exits(climb.at)
                .filter_map(exit)
                .collect(),
        })
    }

    /// The lines that the players may hear. Each kind is looked up afresh, since a line that 0.1.0 saved may be
    /// marked as public and not be.
    pub fn players_log(&self, lines: &[Line]) -> Vec<SeenLine> {
        let is_told = |line: &&Line| !line.secret && self.told(&line.kind).is_some();
        let seen = |line: &Line| SeenLine {
            day: line.day,
            clock: line.clock.clone(),
            kind: line.kind.clone(),
            text: self.without_ids(&line.text),
        };
        lines.iter().filter(is_told).map(seen).collect()
    }

    /// Dawn is drawn as dusk is.
    fn light(&self, climb: &Climb) -> Light {
        match self.engine.daylight_left(climb.clock) {
            _ if self.engine.is_twilight(climb.clock) => Light::Dusk,
            Some(0) => Light::Night,
            _ => Light::Day,
        }
    }

    fn moment(&self, climb: &Climb, light: Light) -> Moment {
        let minutes = climb.minutes();
        let lit = self.engine.patrols().iter().filter(|_| light != Light::Day);
        let moves = lit.filter_map(|patrol| minutes.checked_rem(patrol.every_min.into()));
        Moment {
            sky: climb.sky,
            minutes: moves.min().map_or(0, |since| minutes - since),
            depth_m: self.depth_reached(climb),
        }
    }

    fn depth_reached(&self, climb: &Climb) -> u32 {
        let cliff = self.view.cliff;
        let depths = climb
            .visited
            .iter()
            .map(|at| (cliff.rock.top.y - self.seen(climb, *at).at.y) as u32);
        let deepest = depths.max().filter(|_| cliff.is_descent());
        deepest.unwrap_or(0) / DEPTH_STEP_M * DEPTH_STEP_M
    }

    /// The pitches that the party has seen, in that order.
    fn sighted(&self, climb: &Climb) -> Vec<usize> {
        let network = &self.engine.network;
        let from = |at: &Position| network.exits(*at).map(|(_, leg)| leg);
        let mut legs = Vec::from_iter(from(&self.engine.base()));
        if climb.read_face == Some(true) {
            let cliff = self.view.cliff;
            let is_deep =
                |pitch: usize| cliff.is_in_the_depths(along(&cliff.pitches[pitch].line, 0.5).0);
            let shows = |leg: &&Leg| !network.is_hidden(leg) && !leg.pitch.is_some_and(is_deep);
            legs.extend(network.legs.iter().filter(shows));
        }
        legs.extend(climb.visited.iter().flat_map(from));
        let mut pitches = Vec::new();
        for leg in legs {
            let is_seen = !leg.escape && self.is_known(climb, leg);
            pitches.extend(
                leg.pitch
                    .filter(|pitch| is_seen && !pitches.contains(pitch)),
            );
        }
        pitches
    }

    fn seen_by_players(&self, climb: &Climb, position: Position) -> Seen {
        let seen = self.seen(climb, position);
        let is_stance = |at: &&Position| matches!(at, Position::Stance(_));
        let mut stances = climb.visited.iter().filter(is_stance);
        let number = stances.position(|at| *at == position);
        Seen {
            id: number.map_or(seen.id, |at| (at + 1).to_string()),
            name: self.without_ids(&seen.name),
            text: self.without_ids(&seen.text),
            at: seen.at,
        }
    }

    /// "Tree Ledge" for "Tree Ledge (S4)".
    fn without_ids(&self, text: &str) -> String {
        let mut parts = text.split(" (");
        let mut kept = parts.next().unwrap_or_default().to_owned();
        for part in parts {
            match part.split_once(')') {
                Some((id, rest)) if self.view.cliff.name_of(id).is_some() => kept += rest,
                _ => kept.extend([" (", part]),
            }
        }
        kept
    }
}
