//! A cliff as the rules see it: places joined by legs, with numbers in place of ids.

use std::collections::BTreeMap;

use petgraph::graph::{DiGraph, EdgeIndex, NodeIndex};
use petgraph::visit::EdgeRef;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::pace;
use crate::Cliff;
use crate::cliff::{
    Direction, Feature, GROUND, HexGrid, Pitch, PitchKind, Point, SUMMIT, Special, Stance, along,
};

/// Where a party can be.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Spot {
    #[default]
    Ground,
    Summit,
    /// By its place in the cliff's list.
    Stance(usize),
    /// Column and row: hanging on the open face.
    Hex(u8, u8),
}

impl Spot {
    pub(super) fn node(self) -> Option<NodeIndex> {
        match self {
            Self::Ground => Some(NodeIndex::new(0)),
            Self::Summit => Some(NodeIndex::new(1)),
            Self::Stance(at) => Some(NodeIndex::new(at + 2)),
            Self::Hex(..) => None,
        }
    }
}

/// One lead: a pitch in one direction, an escape from it, or up to three hexes.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(super) struct Leg {
    pub pitch: Option<usize>,
    pub escape: bool,
    pub from: Spot,
    pub to: Spot,
    pub grade: u8,
    pub direction: Direction,
    /// Can be abseiled.
    pub sheer: bool,
    pub walk: bool,
    pub ground_fall: bool,
    pub rope_m: i32,
    pub set_min: Option<u32>,
    /// Of its middle, from which climbers fall.
    pub height_m: f64,
}

impl Leg {
    /// Plain climbing between two places.
    pub fn new((from, start): (Spot, Point), (to, end): (Spot, Point), grade: u8) -> Self {
        let direction = Direction::between(start, end);
        let leg = Self {
            pitch: None,
            escape: false,
            from,
            to,
            grade,
            direction,
            sheer: false,
            walk: false,
            ground_fall: false,
            rope_m: 0,
            set_min: None,
            height_m: f64::midpoint(start.y, end.y).max(0.0),
        };
        Self {
            sheer: leg.descends(),
            ..leg
        }
    }

    pub fn descends(&self) -> bool {
        matches!(
            self.direction,
            Direction::Down | Direction::DownLeft | Direction::DownRight
        )
    }

    pub fn same_rock(&self, other: &Self) -> bool {
        self.pitch == other.pitch && (self.pitch.is_some() || self.to == other.to)
    }

    pub fn leader_min(&self, raised_grade: i32, ranks: i32) -> u32 {
        self.set_min
            .unwrap_or_else(|| pace::leader_min(raised_grade, ranks, self.descends() && !self.walk))
    }
}

#[derive(Debug)]
pub(super) struct Wall<'a> {
    pub cliff: &'a Cliff,
    pub graph: DiGraph<Spot, Leg>,
    spots: BTreeMap<&'a str, Spot>,
}

impl<'a> Wall<'a> {
    pub fn new(cliff: &'a Cliff) -> Self {
        let stances = cliff
            .stances
            .iter()
            .enumerate()
            .map(|(at, stance)| (stance.id.as_str(), Spot::Stance(at)));
        let mut wall = Self {
            cliff,
            graph: DiGraph::new(),
            spots: BTreeMap::new(),
        };
        for (id, spot) in [(GROUND, Spot::Ground), (SUMMIT, Spot::Summit)]
            .into_iter()
            .chain(stances)
        {
            wall.graph.add_node(spot);
            wall.spots.insert(id, spot);
        }
        for (at, pitch) in cliff.pitches.iter().enumerate() {
            for leg in wall.legs_of(at, pitch) {
                if let (Some(from), Some(to)) = (leg.from.node(), leg.to.node()) {
                    wall.graph.add_edge(from, to, leg);
                }
            }
        }
        wall
    }

    /// Both ways along a pitch, and from each end to each escape.
    fn legs_of(&self, at: usize, pitch: &Pitch) -> Vec<Leg> {
        let (Some(from), Some(to)) = (self.spot(&pitch.from), self.spot(&pitch.to)) else {
            return Vec::new();
        };
        let (low, high) = ((from, pitch.ends().0), (to, pitch.ends().1));
        let abseils = pitch.kind.is_climbing() && pitch.feature != Feature::Roof;
        let on_pitch = |leg: Leg| Leg {
            pitch: Some(at),
            sheer: leg.sheer && abseils,
            walk: pitch.kind == PitchKind::Walk,
            ground_fall: pitch.specials.contains(&Special::GroundFall),
            ..leg
        };
        let whole = |from, to| Leg {
            set_min: pace::set_minutes(pitch),
            ..on_pitch(Leg::new(from, to, pitch.grade))
        };
        let mut legs = vec![whole(low, high), whole(high, low)];
        for rule in &pitch.specials {
            match rule {
                Special::Rope { length_m } => legs[..2]
                    .iter_mut()
                    .for_each(|leg| leg.rope_m = (*length_m).into()),
                Special::Escape { to, grade, .. } => {
                    let Some(way_out) =
                        self.spot(to).filter(|spot| ![low.0, high.0].contains(spot))
                    else {
                        continue;
                    };
                    let escape =
                        |end| on_pitch(Leg::new(end, (way_out, self.point(way_out)), *grade));
                    legs.extend([low, high].map(|end| Leg {
                        escape: true,
                        sheer: false,
                        ..escape(end)
                    }));
                }
                _ => {}
            }
        }
        legs
    }

    pub fn spot(&self, id: &str) -> Option<Spot> {
        self.spots.get(id).copied()
    }

    pub fn id(&self, spot: Spot) -> String {
        match spot {
            Spot::Ground => GROUND.into(),
            Spot::Summit => SUMMIT.into(),
            Spot::Stance(at) => self.cliff.stances[at].id.clone(),
            Spot::Hex(column, row) => HexGrid::id(column, row),
        }
    }

    pub fn stance(&self, spot: Spot) -> Option<&'a Stance> {
        if let Spot::Stance(at) = spot {
            self.cliff.stances.get(at)
        } else {
            None
        }
    }

    pub fn pitch(&self, leg: &Leg) -> Option<&'a Pitch> {
        self.cliff.pitches.get(leg.pitch?)
    }

    pub fn point(&self, spot: Spot) -> Point {
        match spot {
            Spot::Ground => {
                let start = self.cliff.pitches.iter().find(|pitch| pitch.from == GROUND);
                start.map_or_else(Point::default, |pitch| pitch.ends().0)
            }
            Spot::Summit => self.cliff.rock.top,
            Spot::Stance(at) => self.cliff.stances[at].at(),
            Spot::Hex(column, row) => self.cliff.hex_grid.centre((column, row)),
        }
    }

    /// Where a leader hangs after a fall.
    pub fn middle(&self, leg: &Leg) -> Point {
        let straight = || self.point(leg.from).toward(self.point(leg.to), 0.5);
        self.pitch(leg)
            .map_or_else(straight, |pitch| along(&pitch.line, 0.5).0)
    }

    pub fn leg(&self, way: usize) -> Option<&Leg> {
        self.graph
            .edge_weight(EdgeIndex::new(way.min(self.graph.edge_count())))
    }

    /// The legs that start here, each with its number, in the order of the pitches.
    pub fn ways(&self, from: Spot) -> Vec<(usize, &Leg)> {
        let edges = from
            .node()
            .into_iter()
            .flat_map(|node| self.graph.edges(node));
        let mut ways: Vec<_> = edges
            .map(|edge| (edge.id().index(), edge.weight()))
            .collect();
        ways.reverse();
        ways
    }

    pub fn is_hidden(&self, leg: &Leg) -> bool {
        self.pitch(leg).is_some_and(|pitch| pitch.hidden)
    }

    /// How many can lie down here.
    pub fn beds(&self, spot: Spot) -> usize {
        match spot {
            Spot::Ground | Spot::Summit => usize::MAX,
            _ => self
                .stance(spot)
                .filter(|stance| stance.bivouac)
                .map_or(0, |stance| stance.room.into()),
        }
    }

    /// How many can stand here.
    pub fn room(&self, spot: Spot) -> usize {
        self.stance(spot)
            .map_or_else(|| self.beds(spot), |stance| stance.room.into())
    }
}
