//! Where a party stands, at its true size: one square for each who has room.

use super::squares::{self, SQUARE_M, Squares};
use crate::cliff::{
    Block, Cliff, GROUND, Mass, Point, Rock, SUMMIT, Shelter, Stance, StanceKind, Underfoot, pt,
};
use crate::dice::Stream;

/// An edited file may give a stance any room.
const MOST_ROOM: u8 = 40;
/// How far a ledge stands out from the rock behind it, and a hollow goes in.
const PROUD_M: f64 = 1.3;
const PILLAR_M: f64 = 9.0;

#[derive(Debug, Clone)]
pub struct Floor {
    /// Where it is on the topo.
    pub stance: Point,
    /// None for the foot and the top, where the ground is the floor.
    pub kind: Option<StanceKind>,
    /// Its left end, which is a corner of a square.
    pub left: Point,
    pub room: u8,
    pub surface: Option<Underfoot>,
    pub cover: Shelter,
    pub on_landmark: bool,
}

impl Floor {
    /// Those on or near the map. Each is drawn the same whoever lives there.
    pub(super) fn all(cliff: &Cliff, squares: &Squares) -> Vec<Self> {
        let near = cliff
            .stances
            .iter()
            .filter(|stance| squares.is_near(stance.at()));
        let ends = [GROUND, SUMMIT].map(|id| {
            let at = squares::end(cliff, id);
            Self {
                stance: at,
                kind: None,
                left: at,
                room: 0,
                surface: None,
                cover: cliff.cover(id),
                on_landmark: false,
            }
        });
        near.map(|stance| Self::of(cliff, stance, squares))
            .chain(ends)
            .collect()
    }

    fn of(cliff: &Cliff, stance: &Stance, squares: &Squares) -> Self {
        let room = stance.room.min(MOST_ROOM);
        let mut landmarks = cliff.landmark.iter();
        let along = |squares: f64| pt(squares * SQUARE_M, 0.0);
        // It slides along, to have as much rock behind it as it can, and to keep clear of its neighbours.
        let is_taken = |at: Point| {
            let mut level = cliff
                .stances
                .iter()
                .filter(|other| (other.y_m - at.y).abs() < 3.0 * SQUARE_M);
            level.any(|other| {
                other.id != stance.id
                    && at.distance(other.at()) < at.distance(stance.at()) + 2.0 * SQUARE_M
            })
        };
        let cost = |before: &u8| {
            let behind = |n: u8| stance.at() + along(f64::from(n) + 0.5 - f64::from(*before));
            let lost = (0..room).filter(|n| !cliff.rock.holds(behind(*n)) || is_taken(behind(*n)));
            2 * usize::from(room) * lost.count() + usize::from((2 * before).abs_diff(room))
        };
        let before = match stance.kind {
            StanceKind::Hill => room / 2,
            _ => (0..=room).min_by_key(cost).unwrap_or(0),
        };
        Self {
            stance: stance.at(),
            kind: Some(stance.kind),
            left: squares.snap(stance.at() - along(before.into())),
            room,
            surface: cliff.surface(stance),
            cover: cliff.cover(&stance.id),
            on_landmark: landmarks.any(|landmark| landmark.stances.contains(&stance.id)),
        }
    }

    pub(super) fn width_m(&self) -> f64 {
        f64::from(self.room) * SQUARE_M
    }

    /// A share of the way along it.
    pub(super) fn along(&self, share: f64) -> Point {
        self.left + pt(share * self.width_m(), 0.0)
    }

    pub(super) fn middle(&self) -> Point {
        self.along(0.5)
    }

    pub(super) fn dice(&self, part: &str) -> Stream {
        Stream::new(self.stance.x.to_bits() ^ self.stance.y.to_bits().rotate_left(32)).fork(part)
    }

    /// The height of a cave or an alcove.
    fn headroom_m(&self) -> f64 {
        match self.kind.filter(|_| !self.on_landmark) {
            Some(StanceKind::Cave) => (2.4 + 0.22 * self.width_m()).min(3.0 * SQUARE_M + 0.6),
            Some(StanceKind::Alcove) => 1.25 * SQUARE_M,
            _ => 0.0,
        }
    }

    /// How far its rock runs on below it.
    fn depth_m(&self) -> f64 {
        match self.kind {
            None | Some(StanceKind::Hill) => 0.0,
            _ if self.on_landmark => 1.1,
            Some(StanceKind::Pillar) => PILLAR_M,
            Some(StanceKind::Cave | StanceKind::Alcove) => 1.6,
            _ => (1.4 + 0.3 * self.width_m()).min(4.2),
        }
    }

    /// Whether a feature here would be drawn across it.
    pub(super) fn covers(&self, at: Point) -> bool {
        let from = at - self.left;
        let is_along = (-0.4..self.width_m() + 0.4).contains(&from.x);
        let heights = -0.6 * self.depth_m()..self.headroom_m() + 0.2;
        self.room > 0 && is_along && heights.contains(&from.y)
    }

    /// A hollow's mouth, from its left foot to its right. It is empty if there is no hollow.
    pub(super) fn mouth(&self) -> Vec<Point> {
        let tall = self.headroom_m();
        if tall == 0.0 || self.room == 0 {
            return Vec::new();
        }
        let dice = &mut self.dice("mouth");
        let peak = dice.between(0.3, 0.7);
        let corners = 3 + u32::from(self.room);
        let roof = (0..=corners).map(|n| {
            let share = (f64::from(n) + dice.about(0.3)) / f64::from(corners);
            let slope = (share / peak).min((1.0 - share) / (1.0 - peak));
            // Even at its ends there is room to stand.
            let high = 1.2 + (tall - 1.2) * slope.max(0.0).sqrt() * dice.between(0.72, 1.0);
            self.along(0.02 + 0.96 * share) + pt(0.0, high)
        });
        let feet = [
            self.along(0.0) - pt(0.25, 0.0),
            self.along(1.0) + pt(0.25, 0.0),
        ];
        [feet[0]].into_iter().chain(roof).chain([feet[1]]).collect()
    }

    /// Cuts it into the rock, so that it is lit, hatched and weathered with the rest.
    pub(super) fn carve(&self, rock: &mut Rock) {
        let mut mouth = self.mouth();
        mouth.reverse();
        for mass in rock.masses.iter_mut().filter(|_| !mouth.is_empty()) {
            mass.blocks.push(Block {
                corners: mouth.clone(),
                proud_m: -PROUD_M,
                tilt: pt(0.5, 0.0),
            });
        }
        let underside = self.underside();
        if let Some(lowest) = underside.iter().position(|at| at.x < self.middle().x) {
            // A mass is closed under its two ends, so they meet, and its outline runs right round.
            let skyline = [&underside[lowest..], &underside[..=lowest]].concat();
            let behind = rock
                .mass_at(self.stance)
                .map(|mass| rock.masses[mass].proud_m);
            rock.masses.push(Mass {
                skyline,
                crest: vec![self.middle()],
                fall: 0.0,
                proud_m: behind.unwrap_or(0.0) + PROUD_M,
                blocks: self.blocks(),
            });
        }
    }

    /// Those that stand side by side with the floor for their top, from right to left. Each starts at its left foot.
    pub(super) fn blocks(&self) -> Vec<Block> {
        if self.room == 0 || self.depth_m() == 0.0 {
            return Vec::new();
        }
        let dice = &mut self.dice("plinth");
        let is_pillar = self.kind == Some(StanceKind::Pillar);
        let count = (f64::from(self.room) * dice.between(0.5, 0.9))
            .ceil()
            .max(2.0);
        let lean = dice.about(0.1);
        let joints = Vec::from_iter((0..=count as u8).rev().map(f64::from).map(|n| {
            let is_end = n == 0.0 || n == count;
            let share = (n + if is_end { 0.0 } else { dice.about(0.35) }) / count;
            let taper = if is_pillar {
                -0.06
            } else {
                dice.between(0.08, 0.22)
            };
            (share, pt(lean + taper * (1.0 - 2.0 * share), -1.0))
        }));
        let block = |pair: &[(f64, Point)]| {
            let [(right, right_way), (left, left_way)] = [pair[0], pair[1]];
            let inward = if is_pillar {
                1.0
            } else {
                1.0 - (left + right - 1.0).abs()
            };
            let deep = self.depth_m() * (0.5 + 0.5 * inward) * dice.between(0.7, 1.15);
            let slant = dice.about(0.25) * deep.min((right - left) * self.width_m());
            let left = self.along(left);
            let right = self.along(right);
            Block {
                corners: vec![
                    left + left_way * (deep - slant),
                    right + right_way * (deep + slant),
                    right,
                    left,
                ],
                proud_m: dice.about(0.25),
                tilt: pt(dice.about(0.3), 0.0),
            }
        };
        joints.windows(2).map(block).collect()
    }

    /// Round under its blocks, from its right end to its left.
    pub(super) fn underside(&self) -> Vec<Point> {
        let blocks = self.blocks();
        let feet = blocks
            .iter()
            .flat_map(|block| [block.corners[1], block.corners[0]]);
        let outline = [self.along(1.0)]
            .into_iter()
            .chain(feet)
            .chain([self.along(0.0)]);
        outline.filter(|_| !blocks.is_empty()).collect()
    }
}
