//! Splits a mass along the rock's joints, again and again, so that later joints end on earlier ones.

use super::RockMaps;
use super::habit::Habit;
use crate::cliff::{Bedding, Block, Mass, Point, pt};
use crate::dice::Stream;

/// In grains: how far below the ground the blocks start, so that no joint runs along the foot.
const BURIED: f64 = 4.0;
/// In grains: the least height of the lowest tier of columns, and of the highest.
const LOWEST_TIER: f64 = 5.0;
const HIGHEST_TIER: f64 = 8.0;
/// A column splits again if it is wider than this many of its rock's usual columns.
const WIDEST_COLUMN: f64 = 1.4;
/// In square grains: no bigger piece takes a diagonal joint, which would cut across the whole face.
const MOST_DIAGONAL_AREA: f64 = 500.0;
/// In grains: a piece of this side is thrown in full, and a smaller one less.
const FULL_THROW_SIDE: f64 = 30.0;
/// The share of joints whose halves stay flush, and show as a bare crack.
const FLUSH_SHARE: f64 = 0.3;
/// A half takes this much of its piece's tilt, and as much of the joint's turn. Its square is about a half, so
/// tilts neither grow nor fade as the splits go on.
const TILT_KEPT: f64 = 0.7;

pub struct Joints<'a> {
    pub habit: &'a Habit,
    pub bedding: &'a Bedding,
    pub maps: &'a RockMaps,
    pub grain: f64,
    /// In degrees from upright.
    pub lean: f64,
}

impl Joints<'_> {
    /// The blocks of `mass` that are not hidden behind a mass `before` it.
    pub fn blocks(&self, mass: &Mass, before: &[Mass], dice: &mut Stream) -> Vec<Block> {
        let (left, right) = (mass.skyline[0].x, mass.skyline[mass.skyline.len() - 1].x);
        let foot = -BURIED * self.grain;
        let top = mass.top().y + 0.5;
        let corners = vec![
            pt(left, foot),
            pt(right, foot),
            pt(right, top),
            pt(left, top),
        ];
        let mut pieces = self.tiers(
            Block {
                corners,
                proud_m: 0.0,
                tilt: pt(0.0, 0.0),
            },
            top,
            dice,
        );
        let mut blocks = Vec::new();
        while let Some((piece, columnar)) = pieces.pop() {
            let hidden = |front: &Mass| {
                piece
                    .corners
                    .iter()
                    .all(|corner| front.holds(*corner + pt(0.0, self.grain)))
            };
            if !reaches(mass, &piece) || before.iter().any(hidden) {
                continue;
            }
            match self.joint(&piece, columnar, mass, dice) {
                Some((through, way)) => pieces.extend(
                    self.split(&piece, through, way, dice)
                        .map(|half| (half, columnar)),
                ),
                None => blocks.push(self.finish(piece, columnar, dice)),
            }
        }
        blocks
    }

    /// Columnar rock parts along every bed, under a blocky cap. Each piece says whether it makes columns.
    fn tiers(&self, mut rest: Block, top: f64, dice: &mut Stream) -> Vec<(Block, bool)> {
        let mut tiers = Vec::new();
        if self.habit.columns.is_some() {
            let middle = rest.centre().x;
            let cap = top - dice.between(3.0, 9.0) * self.grain;
            let partings = self
                .bedding
                .beds
                .iter()
                .map(|bed| bed.top_m + self.bedding.rise(middle));
            for level in partings
                .filter(|y| (LOWEST_TIER * self.grain..cap - HIGHEST_TIER * self.grain).contains(y))
                .chain([cap])
            {
                let mut halves = self.split(
                    &rest,
                    pt(middle, level),
                    pt(1.0, self.bedding.dip + dice.about(0.04)),
                    dice,
                );
                if let (Some(above), Some(below)) = (halves.next(), halves.next()) {
                    tiers.push((below, true));
                    rest = above;
                }
            }
        }
        tiers.push((rest, false));
        tiers
    }

    /// A place on the next joint and the way that it runs, or none if the piece is small enough.
    fn joint(
        &self,
        piece: &Block,
        columnar: bool,
        mass: &Mass,
        dice: &mut Stream,
    ) -> Option<(Point, Point)> {
        let habit = self.habit;
        let centre = piece.centre();
        let upright = Point::heading(90.0 + self.lean + dice.about(habit.stray));
        let area = piece.area();
        let wide = piece.breadth(upright.left());
        let tall = area / wide;
        if let Some(column) = habit.columns.filter(|_| columnar) {
            return (wide > column * self.grain * WIDEST_COLUMN)
                .then(|| (centre + pt(dice.about(0.12) * wide, 0.0), upright));
        }
        let blank = 1.0 - self.maps.broken.at(centre);
        // From the least area to the most by ratio, and a little past both, since the map seldom reaches 0 or 1.
        let limit = habit.area[0] * libm::pow(habit.area[1] / habit.area[0], 1.3 * blank - 0.1);
        if area < limit * self.grain * self.grain * dice.between(0.7, 1.5) {
            return None;
        }
        if tall > wide * habit.tallness * dice.between(0.7, 1.4) {
            let way = Point::heading(
                libm::atan(self.bedding.dip).to_degrees() + dice.about(habit.cross_stray),
            );
            return Some((centre + upright * (dice.about(0.22) * tall), way));
        }
        if area < MOST_DIAGONAL_AREA * self.grain * self.grain && dice.chance(habit.diagonals) {
            return Some((
                centre,
                Point::heading(90.0 + dice.side() * dice.between(20.0, 40.0)),
            ));
        }
        // A notch in the skyline is where a joint has weathered out.
        let notches = mass
            .skyline
            .windows(3)
            .filter(|three| (three[1] - three[0]).cross(three[2] - three[1]) > 0.0);
        let inside = |at: &Point| piece.edges().all(|(a, b)| (b - a).cross(*at - a) > 0.0);
        let notch = notches
            .map(|three| three[1])
            .filter(inside)
            .find(|at| (*at - centre).cross(upright).abs() < 0.2 * wide);
        Some((
            notch.unwrap_or(centre + upright.left() * (dice.about(0.2) * wide)),
            upright,
        ))
    }

    /// The half to the left of the joint and then the half to the right, pushed apart.
    fn split(
        &self,
        piece: &Block,
        through: Point,
        way: Point,
        dice: &mut Stream,
    ) -> impl Iterator<Item = Block> + use<> {
        let bulk = (piece.area().sqrt() / (FULL_THROW_SIDE * self.grain)).clamp(0.3, 1.0);
        let throw = if dice.chance(FLUSH_SHARE) {
            0.0
        } else {
            dice.about(self.habit.throw * self.grain * bulk)
        };
        let turn = pt(
            dice.about(self.habit.tilt),
            dice.about(self.habit.tilt * 0.6),
        );
        let halves = [1.0, -1.0].map(|side: f64| Block {
            corners: piece.beside(through, way * side),
            proud_m: piece.proud_m + side * throw * 0.5,
            tilt: piece.tilt * TILT_KEPT + turn * (side * TILT_KEPT),
        });
        halves.into_iter().filter(|half| half.corners.len() >= 3)
    }

    fn finish(&self, block: Block, columnar: bool, dice: &mut Stream) -> Block {
        let lies_back = 0.5 - self.maps.steep.at(block.centre());
        let tilt = if columnar {
            pt(dice.about(0.6), 0.0)
        } else {
            block.tilt + pt(0.0, 0.5 * lies_back)
        };
        // Adding 0 turns -0 into 0, which a file would write otherwise.
        let hundredths = |n: f64| (n * 100.0).round() / 100.0 + 0.0;
        Block {
            corners: block
                .corners
                .iter()
                .map(|corner| corner.rounded())
                .collect(),
            proud_m: hundredths(block.proud_m),
            tilt: pt(hundredths(tilt.x), hundredths(tilt.y)),
        }
    }
}

/// Whether any of the piece is under the skyline.
fn reaches(mass: &Mass, piece: &Block) -> bool {
    piece
        .edges()
        .any(|(a, b)| (0..8).any(|n| mass.holds(a.toward(b, f64::from(n) / 8.0))))
}
