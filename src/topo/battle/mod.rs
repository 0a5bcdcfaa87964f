//! Battle maps: one place and the rock round it, seen from the front, for squares of 5 ft.
//!
//! The plate draws them, from a rock that has been broken finer, so they are in the same hand as the topo and are not
//! an enlargement of it.

mod floor;
mod furniture;
mod grain;
mod squares;

pub(super) use floor::Floor;
pub(super) use furniture::furnish;

use super::sight::{Perch, Sight};
use super::{Frame, plate};
use crate::cliff::{Feature, GROUND, Point, SUMMIT, StanceKind};
use crate::scene::Scene;
use crate::view::Style;
use crate::{Cliff, Result, View};
use squares::Squares;

/// A picture with no grid and no secrets. A grid of 5 ft squares fits it, from its top left corner to its bottom right.
pub struct BattleMap {
    /// The id of the stance, pitch or end of the cliff that it is of.
    pub id: String,
    pub scene: Scene,
    pub square_px: u32,
    /// Places things on it.
    pub frame: Frame,
}

impl BattleMap {
    /// The id of the place that a referee means by `s4`, `P7`, `top` or `foot`.
    pub fn place(cliff: &Cliff, typed: &str) -> Result<String> {
        let id = typed.trim().to_uppercase();
        match &*id {
            "FOOT" | "GROUND" | "BOTTOM" => Ok(GROUND.into()),
            "TOP" | "SUMMIT" | "RIM" => Ok(SUMMIT.into()),
            _ if cliff.stance(&id).is_some() || cliff.pitch(&id).is_some() => Ok(id),
            _ => {
                let stances = cliff.stances.len();
                let pitches = cliff.pitches.len();
                refuse!(
                    Unknown,
                    "there is no `{typed}` to draw a battle map of. Name one of the {stances} stances (S1), one of the {pitches} pitches (P1), `top` or `foot`"
                )
            }
        }
    }

    /// Only this sees the cliff, and it copies out nothing that cannot be seen from the ground.
    pub(crate) fn around(view: View, id: &str) -> Self {
        let cliff = view.cliff;
        let squares = Squares::around(cliff, id);
        let floors = Floor::all(cliff, &squares);
        let frame = squares.frame();
        Self {
            id: id.into(),
            scene: draw(Sight::shown(view), floors, &squares, view.shown.style),
            square_px: squares.px,
            frame,
        }
    }
}

/// Ropes, steps and chains are drawn whole. Any other feature stops short of each floor.
fn stretches<'a>(
    lines: impl Iterator<Item = (Feature, &'a [Point])>,
    floors: &[Floor],
    squares: &Squares,
) -> Vec<(Feature, Vec<Point>)> {
    let is_open = |at: Point| squares.is_near(at) && !floors.iter().any(|floor| floor.covers(at));
    let stretch = |(feature, line): (Feature, &[Point])| match feature {
        Feature::Air | Feature::Stair | Feature::Chain => vec![(feature, line.into())],
        _ => Vec::from_iter(squares::runs(line, is_open).map(|run| (feature, run))),
    };
    lines.flat_map(stretch).collect()
}

fn draw(far: Sight, floors: Vec<Floor>, squares: &Squares, style: Style) -> Scene {
    let frame = squares.frame();
    let mut rock = grain::finer(&far, squares);
    rock.cuts.retain(|cut| {
        let mut line = squares::runs(&cut.line, |at| floors.iter().any(|floor| floor.covers(at)));
        line.next().is_none()
    });
    floors.iter().for_each(|floor| floor.carve(&mut rock));
    let climbs = stretches(far.climbs.iter().copied(), &floors, squares);
    let formations = far.formations.iter();
    let formations = formations.map(|(feature, line)| (*feature, &line[..]));
    let floor_at = |at: Point| floors.iter().find(|floor| floor.stance == at);
    // A perch of no kind has nothing cut for it, and only holds its props.
    let perch = |perch: &Perch| Perch {
        at: floor_at(perch.at).map_or(perch.at, Floor::middle),
        kind: perch.kind.filter(|kind| *kind == StanceKind::Hill),
        ..perch.clone()
    };
    let perches = far.perches.iter().filter(|perch| {
        let is_end = perch.kind.is_none_or(|kind| kind == StanceKind::Hill);
        is_end || floor_at(perch.at).is_some()
    });
    let mut near = Sight {
        rock: &rock,
        climbs: Vec::from_iter(climbs.iter().map(|(feature, line)| (*feature, &line[..]))),
        formations: stretches(formations, &floors, squares),
        perches: perches.map(perch).collect(),
        lair: far.lair.and_then(floor_at).map(Floor::middle),
        ..far.clone()
    };
    near.floors = floors;
    // Tokens stand for people.
    near.lighting.patrols.clear();
    Scene {
        size: frame.size,
        plate: plate::draw(&near, &frame, style).into(),
        overlay: Vec::new(),
    }
}
