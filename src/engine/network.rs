//! A cliff as the rules see it: positions joined by legs, with numbers in place of ids.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::flags::Flags;
use crate::Cliff;
use crate::cliff::{
    Direction, Feature, GROUND, HexGrid, Pitch, PitchKind, Point, SUMMIT, Special, Stance, Way,
    along,
};
use crate::system::Footing;

/// Where a party can be.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Position {
    #[default]
    Ground,
    Summit,
    /// By its place in the cliff's list.
    Stance(usize),
    /// Column and row: hanging on the open face.
    Hex(u8, u8),
}

impl Position {
    /// The start and the goal.
    pub(super) fn ends(way: Way) -> [Self; 2] {
        match way {
            Way::Up => [Self::Ground, Self::Summit],
            Way::Down => [Self::Summit, Self::Ground],
        }
    }

    /// Its number in the network, which hexes are not part of.
    pub(super) fn node(self) -> Option<usize> {
        match self {
            Self::Ground => Some(0),
            Self::Summit => Some(1),
            Self::Stance(at) => Some(at + 2),
            Self::Hex(..) => None,
        }
    }

    pub(crate) fn is_hex(self) -> bool {
        matches!(self, Self::Hex(..))
    }

    pub(crate) fn is_on_face(self) -> bool {
        !matches!(self, Self::Ground | Self::Summit)
    }
}

/// One lead: a pitch in one direction, an escape from it, or up to three hexes.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Leg {
    pub pitch: Option<usize>,
    pub escape: bool,
    pub from: Position,
    pub to: Position,
    pub grade: u8,
    pub direction: Direction,
    /// Can be abseiled.
    pub sheer: bool,
    pub doubtful: bool,
    pub swing: bool,
    pub free_hanging: bool,
    pub walk: bool,
    pub ground_fall: bool,
    /// Loose, or running with water.
    pub poor_footing: bool,
    pub length_m: f64,
    /// The rope that it needs.
    pub rope_m: i32,
    pub set_min: Option<u32>,
    /// Of its middle, from which climbers fall.
    pub height_m: f64,
}

/// A position, and where a leg touches it.
type LegEnd = (Position, Point);

impl Leg {
    /// Plain climbing.
    pub(super) fn new((from, start): LegEnd, (to, end): LegEnd, grade: u8, length_m: f64) -> Self {
        let leg = Self {
            from,
            to,
            grade,
            direction: Direction::between(start, end),
            length_m,
            rope_m: length_m.round() as i32,
            height_m: f64::midpoint(start.y, end.y).max(0.0),
            ..Self::default()
        };
        Self {
            sheer: leg.descends(),
            ..leg
        }
    }

    /// The whole of a pitch, between these ends.
    pub(super) fn along(pitch: &Pitch, from: LegEnd, to: LegEnd) -> Self {
        let length_m = pitch.length_m.max(span(from.1, to.1));
        let mut leg = Self::new(from, to, pitch.grade, length_m).on(pitch);
        for rule in &pitch.specials {
            match *rule {
                Special::Rope { length_m } => leg.rope_m = length_m.into(),
                Special::Duration { minutes } => leg.set_min = Some(minutes.into()),
                Special::Doubtful => leg.doubtful = true,
                Special::Swing => leg.swing = true,
                Special::FreeHanging => leg.free_hanging = true,
                _ => {}
            }
        }
        leg
    }

    fn on(self, pitch: &Pitch) -> Self {
        let walk = pitch.kind == PitchKind::Walk;
        Self {
            sheer: self.sheer && pitch.kind.is_climbing() && pitch.feature != Feature::Roof,
            walk,
            rope_m: if walk { 0 } else { self.rope_m },
            ground_fall: pitch.specials.contains(&Special::GroundFall),
            poor_footing: Footing::of(pitch).is_some(),
            ..self
        }
    }

    pub fn descends(&self) -> bool {
        self.direction.is_down()
    }

    pub fn same_rock(&self, other: &Self) -> bool {
        self.pitch == other.pitch && (self.pitch.is_some() || self.to == other.to)
    }
}

fn span(from: Point, to: Point) -> f64 {
    libm::hypot(to.x - from.x, to.y - from.y)
}

/// What the plot does to one pitch.
#[derive(Debug, Default)]
pub(crate) struct Gate {
    pub watchers: Vec<Position>,
    /// The states of the day that shut it.
    pub(super) shut: Flags,
    pub closes_min: Option<u32>,
    /// Where the party must have been.
    pub keys: Vec<Position>,
}

#[derive(Debug)]
pub(crate) struct Network<'a> {
    pub cliff: &'a Cliff,
    pub legs: Vec<Leg>,
    /// For each node, the numbers of the legs that start there.
    exits: Vec<Vec<usize>>,
    /// For each pitch.
    pub gates: Vec<Gate>,
    positions: BTreeMap<&'a str, Position>,
}

impl<'a> Network<'a> {
    pub(super) fn new(cliff: &'a Cliff) -> Self {
        let stances = cliff.stances.iter().enumerate();
        let stances = stances.map(|(at, stance)| (stance.id.as_str(), Position::Stance(at)));
        let ends = [(GROUND, Position::Ground), (SUMMIT, Position::Summit)];
        let mut network = Self {
            cliff,
            legs: Vec::new(),
            exits: vec![Vec::new(); ends.len() + cliff.stances.len()],
            gates: Vec::new(),
            positions: ends.into_iter().chain(stances).collect(),
        };
        for (at, pitch) in cliff.pitches.iter().enumerate() {
            network.gates.push(network.gate_of(pitch));
            for mut leg in network.legs_of(pitch).unwrap_or_default() {
                leg.pitch = Some(at);
                network.exits[leg.from.node().unwrap_or_default()].push(network.legs.len());
                network.legs.push(leg);
            }
        }
        network
    }

    /// Each way along a pitch, and each way between each end and each escape.
    fn legs_of(&self, pitch: &Pitch) -> Option<Vec<Leg>> {
        let low = (self.position(&pitch.from)?, pitch.ends().0);
        let high = (self.position(&pitch.to)?, pitch.ends().1);
        let mut legs = vec![Leg::along(pitch, low, high), Leg::along(pitch, high, low)];
        // A party that has come to abseil is not put off by a roof.
        for leg in legs
            .iter_mut()
            .filter(|leg| self.cliff.is_descent() || leg.free_hanging)
        {
            leg.sheer = leg.descends() && pitch.is_drop();
        }
        for rule in &pitch.specials {
            let Special::Escape { to, grade, .. } = rule else {
                continue;
            };
            let way_out = self.position(to);
            let Some(way_out) = way_out.filter(|at| ![low.0, high.0].contains(at)) else {
                continue;
            };
            let way_out = (way_out, self.point(way_out));
            let escape = |from: LegEnd, to: LegEnd, grade| Leg {
                escape: true,
                sheer: false,
                ..Leg::new(from, to, grade, span(from.1, to.1)).on(pitch)
            };
            legs.extend([low, high].map(|end| escape(end, way_out, *grade)));
            // Joining means climbing the rest of the pitch, so two escapes are no way round its Grade.
            legs.extend([low, high].map(|end| escape(way_out, end, pitch.grade.max(*grade))));
        }
        if pitch.specials.contains(&Special::OneWay) {
            legs.retain(|leg| leg.from != high.0 && leg.to != low.0);
        }
        Some(legs)
    }

    fn gate_of(&self, pitch: &Pitch) -> Gate {
        let mut gate = Gate::default();
        for rule in &pitch.specials {
            match rule {
                Special::Watched { from } => gate.watchers.extend(self.position(from)),
                Special::Shut { when } => gate.shut.raise(*when, true),
                Special::Closes { after_min } => gate.closes_min = Some((*after_min).into()),
                Special::Locked { key } => gate.keys.extend(self.position(key)),
                _ => {}
            }
        }
        gate
    }

    pub fn gate(&self, leg: &Leg) -> Option<&Gate> {
        self.gates.get(leg.pitch?)
    }

    /// The keys that a leg needs.
    pub fn keys(&self, leg: &Leg) -> &[Position] {
        self.gate(leg).map_or(&[], |gate| &gate.keys)
    }

    pub fn position(&self, id: &str) -> Option<Position> {
        self.positions.get(id).copied()
    }

    pub fn has(&self, position: Position) -> bool {
        match position {
            Position::Ground | Position::Summit => true,
            Position::Stance(at) => at < self.cliff.stances.len(),
            Position::Hex(column, row) => self.hex((column, row)).is_some(),
        }
    }

    pub(super) fn nodes(&self) -> usize {
        self.exits.len()
    }

    pub fn id(&self, position: Position) -> String {
        match position {
            Position::Ground => GROUND.into(),
            Position::Summit => SUMMIT.into(),
            Position::Stance(at) => self.cliff.stances[at].id.clone(),
            Position::Hex(column, row) => HexGrid::id(column, row),
        }
    }

    /// "P3", or "P3>S4" for its escape to S4.
    pub fn leg_id(&self, leg: &Leg) -> String {
        let id = self.pitch(leg).map_or("", |pitch| &pitch.id);
        if leg.escape {
            format!("{id}>{}", self.id(leg.to))
        } else {
            id.into()
        }
    }

    pub fn stance(&self, position: Position) -> Option<&'a Stance> {
        match position {
            Position::Stance(at) => self.cliff.stances.get(at),
            _ => None,
        }
    }

    pub fn pitch(&self, leg: &Leg) -> Option<&'a Pitch> {
        self.cliff.pitches.get(leg.pitch?)
    }

    pub fn point(&self, position: Position) -> Point {
        match position {
            Position::Ground => {
                let start = self.cliff.pitches.iter().find(|pitch| pitch.from == GROUND);
                start.map_or_else(Point::default, |pitch| pitch.ends().0)
            }
            Position::Summit if self.cliff.is_descent() => {
                let start = self.cliff.pitches.iter().find(|pitch| pitch.to == SUMMIT);
                start.map_or(self.cliff.rock.top, |pitch| pitch.ends().1)
            }
            Position::Summit => self.cliff.rock.top,
            Position::Stance(at) => self.cliff.stances[at].at(),
            Position::Hex(column, row) => self.cliff.hex_grid.centre((column, row)),
        }
    }

    /// Where a leader hangs after a fall.
    pub fn middle(&self, leg: &Leg) -> Point {
        let straight = || self.point(leg.from).toward(self.point(leg.to), 0.5);
        self.pitch(leg)
            .map_or_else(straight, |pitch| along(&pitch.line, 0.5).0)
    }

    /// The legs that start here, each with its number, in the order of the pitches.
    pub fn exits(&self, from: Position) -> impl Iterator<Item = (usize, &Leg)> {
        let numbers = from.node().into_iter().flat_map(|node| &self.exits[node]);
        numbers.map(|&number| (number, &self.legs[number]))
    }

    pub fn is_hidden(&self, leg: &Leg) -> bool {
        self.pitch(leg).is_some_and(|pitch| pitch.hidden)
    }

    /// How many can lie down here.
    pub fn beds(&self, position: Position) -> usize {
        match self.stance(position) {
            Some(stance) if stance.bivouac => stance.room.into(),
            _ if position.is_on_face() => 0,
            _ => usize::MAX,
        }
    }

    /// How many can stand here.
    pub fn room(&self, position: Position) -> usize {
        self.stance(position)
            .map_or_else(|| self.beds(position), |stance| stance.room.into())
    }
}
