//! What each stroke does to the stances and pitches themselves.

use super::fitting::{self, Looseness};
use super::{End, SPACING_M, Stroke, blank, exit_lists, is_blank_wall, mend_exits, next_id};
use crate::cliff::{GROUND, Pitch, PitchKind, Point, SUMMIT, Special, Stance, StanceKind, pt};
use crate::generate::story;
use crate::{Cliff, Error, Result, Tables};

/// Two stances cannot be nearer than this.
const ELBOW_ROOM_M: f64 = 1.0;
/// A line that ends this near the ground or the skyline is meant to reach it.
const EDGE_M: f64 = 2.5;
/// Where a line is tried against the rock, as shares of its length.
const TRIED_AT: [f64; 5] = [0.2, 0.35, 0.5, 0.65, 0.8];

fn missing(id: &str) -> Error {
    error!(Unknown, "{id} is not on this cliff")
}

fn stance<'a>(cliff: &'a mut Cliff, id: &str) -> Result<&'a mut Stance> {
    let found = cliff.stances.iter_mut().find(|stance| stance.id == id);
    found.ok_or_else(|| missing(id))
}

fn pitch<'a>(cliff: &'a mut Cliff, id: &str) -> Result<&'a mut Pitch> {
    let found = cliff.pitches.iter_mut().find(|pitch| pitch.id == id);
    found.ok_or_else(|| missing(id))
}

/// Gives the id of what was added or changed.
pub fn make(cliff: &mut Cliff, stroke: &Stroke, tables: &Tables) -> Result<Option<String>> {
    let id = match stroke {
        Stroke::AddStance { at } => return add_stance(cliff, *at, tables).map(Some),
        Stroke::AddPitch { from, to } => return add_pitch(cliff, [from, to], tables).map(Some),
        Stroke::Remove { id } => return remove(cliff, id).map(|()| None),
        Stroke::Stock => return blank::stock(cliff, tables).map(|()| None),
        Stroke::MoveStance { id, to } => {
            return move_stance(cliff, id, *to, tables).map(|()| Some(id.clone()));
        }
        Stroke::StanceKind { id, kind } => {
            stance(cliff, id)?.kind = *kind;
            fitting::fit_stance(cliff, id, Some(*kind), tables)?;
            id
        }
        Stroke::PitchKind { id, kind } => {
            let was = std::mem::replace(&mut pitch(cliff, id)?.kind, *kind);
            if was.is_climbing() && kind.is_climbing() {
                return Ok(Some(id.clone()));
            }
            fitting::fit_pitches(cliff, std::slice::from_ref(id), Looseness::Feature, tables)?;
            id
        }
        Stroke::Feature { id, feature } => {
            pitch(cliff, id)?.feature = *feature;
            fitting::fit_pitches(
                cliff,
                std::slice::from_ref(id),
                Looseness::Steepness,
                tables,
            )?;
            id
        }
    };
    retell(cliff, id, tables)?;
    Ok(Some(id.clone()))
}

/// Keys a place afresh, with the exits that look along it.
fn retell(cliff: &mut Cliff, id: &str, tables: &Tables) -> Result<()> {
    for formation in &mut cliff.formations {
        formation.pitches.retain(|pitch| pitch != id);
    }
    for (_, exits) in exit_lists(cliff) {
        exits.retain(|exit| exit.pitch != id);
    }
    mend_exits(cliff);
    if !is_blank_wall(cliff) {
        let recipe = cliff.origin.recipe.clone();
        story::reroll(cliff, id, tables)?;
        // The recipe tells how to roll the cliff as it was before any drawing.
        cliff.origin.recipe = recipe;
    }
    Ok(())
}

fn is_on_rock(cliff: &Cliff, at: Point) -> bool {
    (0.0..=cliff.environs.width_m.into()).contains(&at.x) && at.y > 0.0 && cliff.rock.holds(at)
}

/// Refuses a place where the stance `id` could not be.
fn check_room(cliff: &Cliff, id: &str, at: Point) -> Result<()> {
    let is_hill = cliff
        .stance(id)
        .is_some_and(|it| it.kind == StanceKind::Hill);
    if !(is_on_rock(cliff, at) || (is_hill && at.y > 0.0)) {
        refuse!("there is no face to stand on there");
    }
    let mut others = cliff.stances.iter().filter(|other| other.id != id);
    match others.find(|other| other.at().distance(at) < ELBOW_ROOM_M) {
        Some(other) => refuse!(Conflict, other.id.clone(), " is there already"),
        None => Ok(()),
    }
}

fn add_stance(cliff: &mut Cliff, at: Point, tables: &Tables) -> Result<String> {
    let at = at.rounded();
    let id = next_id('S', cliff.stances.iter().map(|stance| &stance.id));
    check_room(cliff, &id, at)?;
    cliff.stances.push(Stance {
        id: id.clone(),
        x_m: at.x,
        y_m: at.y,
        ..Stance::default()
    });
    fitting::fit_stance(cliff, &id, None, tables)?;
    Ok(id)
}

fn move_stance(cliff: &mut Cliff, id: &str, to: Point, tables: &Tables) -> Result<()> {
    let to = to.rounded();
    check_room(cliff, id, to)?;
    let moved = stance(cliff, id)?;
    moved.x_m = to.x;
    moved.y_m = to.y;
    let site = cliff.rock.landmark_site;
    if let Some(landmark) = &mut cliff.landmark {
        let has_left = to.distance(site.at) > site.size_m * 0.6;
        landmark.stances.retain(|its| its != id || !has_left);
    }
    let mut stretched = Vec::new();
    let is_keyed = !is_blank_wall(cliff);
    for pitch in &mut cliff.pitches {
        let was_traverse = pitch.is_traverse();
        let (start, end) = pitch.ends();
        pitch.line = match id {
            _ if pitch.from == id => vec![to, end],
            _ if pitch.to == id => vec![start, to],
            _ => continue,
        };
        settle(pitch);
        // A secret may be part of a story, and then its words stay.
        if is_keyed && pitch.is_traverse() != was_traverse && pitch.secret.is_empty() {
            pitch.text = "".into();
        }
        stretched.push(pitch.id.clone());
    }
    fitting::fit_pitches(cliff, &stretched, Looseness::Line, tables)
}

/// Makes a pitch run from its lower end, and calls it long if it is.
fn settle(pitch: &mut Pitch) {
    let (start, end) = pitch.ends();
    let is_upright = pitch.from == GROUND
        || pitch.to == SUMMIT
        || (pitch.from != SUMMIT && pitch.to != GROUND && start.y <= end.y);
    if !is_upright {
        std::mem::swap(&mut pitch.from, &mut pitch.to);
        pitch.line.reverse();
        for special in &mut pitch.specials {
            if let Special::Escape { share, .. } = special {
                *share = 1.0 - *share;
            }
        }
    }
    if pitch.kind.is_climbing() {
        let is_long = start.distance(end) > *SPACING_M.end();
        pitch.kind = if is_long {
            PitchKind::Long
        } else {
            PitchKind::Ordinary
        };
    }
}

/// The id of the place that an end means, and where the pitch meets it.
fn place(cliff: &mut Cliff, end: &End, tables: &Tables) -> Result<(String, Point)> {
    let at = match end {
        End::Stance(id) => return Ok((id.clone(), stance(cliff, id)?.at())),
        End::At(at) => *at,
    };
    let x =
        at.x.clamp(EDGE_M, f64::from(cliff.environs.width_m) - EDGE_M);
    let skyline = cliff.rock.height_at(x);
    if at.y < EDGE_M {
        Ok((GROUND.into(), pt(x, 0.0).rounded()))
    } else if at.y > skyline - EDGE_M && skyline > EDGE_M {
        Ok((SUMMIT.into(), pt(x, skyline).rounded()))
    } else {
        Ok((add_stance(cliff, at, tables)?, at.rounded()))
    }
}

fn add_pitch(cliff: &mut Cliff, ends: [&End; 2], tables: &Tables) -> Result<String> {
    let (from, start) = place(cliff, ends[0], tables)?;
    let (to, end) = place(cliff, ends[1], tables)?;
    if from == to || start.distance(end) < ELBOW_ROOM_M {
        refuse!(Conflict, "a pitch joins two different places");
    }
    let joins_them = |other: &&Pitch| other.beyond(&from) == to && other.beyond(&to) == from;
    let are_stances = cliff.stance(&from).and(cliff.stance(&to)).is_some();
    if let Some(other) = cliff
        .pitches
        .iter()
        .find(joins_them)
        .filter(|_| are_stances)
    {
        refuse!(Conflict, other.id.clone(), " joins {from} and {to} already");
    }
    let is_hill = |id: &&String| {
        cliff
            .stance(id)
            .is_some_and(|it| it.kind == StanceKind::Hill)
    };
    let from_hill = [&from, &to].iter().any(is_hill);
    let in_air = |share: &&f64| !cliff.rock.holds(start.toward(end, **share));
    let kind = if from_hill && (from == GROUND || to == GROUND) {
        PitchKind::Walk
    } else if from_hill || TRIED_AT.iter().filter(in_air).count() > 1 {
        PitchKind::Tyrolean
    } else {
        PitchKind::Ordinary
    };
    let id = next_id('P', cliff.pitches.iter().map(|pitch| &pitch.id));
    let mut pitch = Pitch {
        id: id.clone(),
        from,
        to,
        kind,
        line: vec![start, end],
        ..Pitch::default()
    };
    settle(&mut pitch);
    cliff.pitches.push(pitch);
    fitting::fit_pitches(cliff, std::slice::from_ref(&id), Looseness::Grade, tables)?;
    // Left to the story, a plain pitch may go undescribed.
    retell(cliff, &id, tables)?;
    Ok(id)
}

fn remove(cliff: &mut Cliff, id: &str) -> Result<()> {
    if cliff.stance(id).is_none() && cliff.pitch(id).is_none() {
        return Err(missing(id));
    }
    cliff.stances.retain(|stance| stance.id != id);
    let stays = |pitch: &Pitch| pitch.id != id && pitch.from != id && pitch.to != id;
    cliff.pitches.retain(stays);
    Ok(())
}
