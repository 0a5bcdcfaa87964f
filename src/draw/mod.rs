//! Drawing on a cliff: moving, adding and removing its stances and pitches, while the rock stays put.

mod blank;
mod fitting;
mod hexes;
mod mentions;
mod routes;
mod spacing;
mod strokes;

use schemars::JsonSchema;
use serde::Deserialize;

use crate::cliff::{Exit, Feature, GROUND, PitchKind, Point, SUMMIT, StanceKind};
use crate::edit::Rewritten;
use crate::editions::EDITION;
use crate::generate::{routes::exits, story};
use crate::{Cliff, Result, Tables};
pub use blank::{blank_wall, is_blank_wall};
pub use spacing::{Gap, SPACING_M, odd_gaps};

/// One change to the drawing. Places are in metres, from the left end of the foot.
#[derive(Debug, Clone, PartialEq, Deserialize, JsonSchema)]
#[serde(tag = "do", rename_all = "kebab-case")]
pub enum Stroke {
    AddStance {
        at: Point,
    },
    MoveStance {
        id: String,
        to: Point,
    },
    AddPitch {
        from: End,
        to: End,
    },
    /// A pitch, or a stance with its pitches.
    Remove {
        id: String,
    },
    StanceKind {
        id: String,
        kind: StanceKind,
    },
    PitchKind {
        id: String,
        kind: PitchKind,
    },
    Feature {
        id: String,
        feature: Feature,
    },
    /// Rolls the rest of a blank wall round what has been drawn.
    Stock,
}

/// One end of a new pitch.
#[derive(Debug, Clone, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum End {
    Stance(String),
    /// Below the rock this is the foot, and above it the top. On the rock it is a new stance.
    At(Point),
}

/// A cliff after a stroke.
#[derive(Debug, Clone)]
pub struct Drawn {
    pub cliff: Cliff,
    /// The id of the stance or pitch that was added or changed.
    pub subject: Option<String>,
    /// What else had to change with it.
    pub rewritten: Option<Rewritten>,
}

/// Makes a stroke. The exits, hexes and routes follow it, and whatever is new is keyed.
pub fn draw(before: &Cliff, stroke: &Stroke, tables: &Tables) -> Result<Drawn> {
    tables.check_read()?;
    let mut cliff = before.clone();
    // From now on it holds what only this edition's generator could reroll.
    cliff.origin.edition = EDITION;
    cliff.code = None;
    let subject = strokes::make(&mut cliff, stroke, tables)?;
    if *stroke != Stroke::Stock {
        hexes::follow(&mut cliff, before);
        routes::mend(&mut cliff, before);
        mend_exits(&mut cliff);
        mentions::drop_missing(&mut cliff, before);
        // On a blank wall, the only words are the referee's.
        if !is_blank_wall(&cliff) {
            story::key_blanks(&mut cliff, tables)?;
        }
    }
    cliff.check()?;
    let is_all_new = is_blank_wall(before);
    let rewritten = Rewritten::between(before, &cliff, &redrawn(before, &cliff, &subject));
    let rewritten = rewritten.filter(|_| !is_all_new);
    Ok(Drawn {
        cliff,
        subject,
        rewritten,
    })
}

/// The ids of what the stroke itself added, moved or removed.
fn redrawn(before: &Cliff, after: &Cliff, subject: &Option<String>) -> Vec<String> {
    let line = |cliff: &Cliff, id: &str| cliff.pitch(id).map(|pitch| pitch.line.clone());
    let pitches = before.pitches.iter().chain(&after.pitches);
    let pitches = pitches.map(|pitch| &pitch.id);
    let moved = pitches.filter(|id| line(before, id) != line(after, id));
    let stances = after.stances.iter().map(|stance| &stance.id);
    let added = stances.filter(|id| before.stance(id).is_none());
    moved.chain(added).chain(subject).cloned().collect()
}

/// Each place's id, and its exits.
fn exit_lists(cliff: &mut Cliff) -> impl Iterator<Item = (&str, &mut Vec<Exit>)> {
    let stances = cliff.stances.iter_mut();
    let stances = stances.map(|stance| (&*stance.id, &mut stance.exits));
    stances.chain([
        (GROUND, &mut cliff.foot.exits),
        (SUMMIT, &mut cliff.summit.exits),
    ])
}

/// An exit keeps its words for as long as it leads the same way.
fn mend_exits(cliff: &mut Cliff) {
    let pitches = cliff.pitches.clone();
    for (place, list) in exit_lists(cliff) {
        let worded = |exit: Exit| {
            let is_same = |old: &&Exit| old.pitch == exit.pitch && old.direction == exit.direction;
            let old = list.iter().find(is_same).cloned().unwrap_or_default();
            Exit {
                text: old.text,
                secret: old.secret,
                ..exit
            }
        };
        *list = exits(place, &pitches).into_iter().map(worded).collect();
    }
}

/// The id after the highest of these.
fn next_id<'a>(letter: char, ids: impl Iterator<Item = &'a String>) -> String {
    let numbers = ids.filter_map(|id| id.strip_prefix(letter)?.parse::<u32>().ok());
    format!("{letter}{}", numbers.max().unwrap_or(0) + 1)
}
