//! A climb as the players know it. Secrets are left out of the data, so no page can leak them.

use schemars::JsonSchema;
use serde::Serialize;

use super::{Seen, Status};
use crate::Result;
use crate::cliff::{Direction, Point};
use crate::rules::wall::Leg;
use crate::rules::{Climb, Game};

/// Show it with the log's lines that are not `secret`.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct PlayersWindow {
    pub status: Status,
    /// In the order first reached.
    pub places: Vec<Seen>,
    /// Those that start at a place reached; and all that are not hidden, once the face has been read.
    pub pitches: Vec<SeenPitch>,
    /// From where the party is.
    pub exits: Vec<SeenExit>,
}

#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct SeenPitch {
    pub id: String,
    pub line: Vec<Point>,
    /// Its Class, once the face has been read.
    pub class: Option<String>,
}

#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
pub struct SeenExit {
    pub pitch: String,
    pub direction: Direction,
    pub look: String,
}

impl Game<'_> {
    pub fn players(&self, climb: &Climb) -> Result<PlayersWindow> {
        self.owns(climb)?;
        let read = climb.read_face == Some(true);
        let known = |leg: &&Leg| !leg.escape && self.is_known(climb, leg);
        let in_sight = self
            .wall
            .graph
            .edge_weights()
            .filter(known)
            .filter(|leg| read || climb.visited.contains(&leg.from));
        let mut pitches: Vec<_> = in_sight.filter_map(|leg| self.wall.pitch(leg)).collect();
        pitches.dedup_by_key(|pitch| &pitch.id);
        let exits = self
            .wall
            .ways(climb.at)
            .into_iter()
            .map(|(_, leg)| leg)
            .filter(known)
            .filter_map(|leg| {
                let look = self.worded(self.exit(leg).map(|exit| &exit.text));
                Some(SeenExit {
                    pitch: self.wall.pitch(leg)?.id.clone(),
                    direction: leg.direction,
                    look,
                })
            });
        let pitches = pitches.into_iter().map(|pitch| SeenPitch {
            id: pitch.id.clone(),
            line: pitch.line.clone(),
            class: (read && !pitch.hidden).then(|| self.view.grade(pitch.grade)),
        });
        Ok(PlayersWindow {
            status: self.status(climb),
            places: climb
                .visited
                .iter()
                .map(|spot| self.seen(climb, *spot))
                .collect(),
            pitches: pitches.collect(),
            exits: exits.collect(),
        })
    }
}
