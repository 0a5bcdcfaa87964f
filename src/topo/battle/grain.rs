//! The same rock from close to: each block is split again along its own joints, and each bed into thinner ones.

use super::squares::Squares;
use crate::cliff::{Bed, Bedding, Block, Mass, Point, Rock, RockKind, pt};
use crate::dice::Stream;
use crate::topo::sight::Sight;
use crate::topo::stroke::{divide, normal, ripple};

/// How coarse the rock is drawn. A whole cliff of 100 m has a grain of 1 m.
pub const GRAIN_M: f64 = 0.32;
/// In square metres: the most broken rock's blocks, and the blankest's.
const AREAS: [f64; 2] = [1.6, 20.0];
/// Brokenness changes over about this distance.
const DRIFT_M: f64 = 7.0;
/// The width of a basalt column.
const COLUMN_M: f64 = 0.9;
/// How far the halves of a block are pushed apart, and turned.
const THROW_M: f64 = 0.2;
const TURN: f64 = 0.2;
/// A rib's dark side would fill a whole map, so its shading is eased to this share.
const RELIEF: f64 = 0.45;
/// A goal is fitted to the rim within this distance, which must stay as it is.
const GOAL_M: f64 = 25.0;

pub fn finer(sight: &Sight, squares: &Squares) -> Rock {
    let rock = sight.rock;
    let goal = sight.goal.map(|(_, at)| at);
    let dice = Stream::new(rock.ink.into()).fork("close");
    let splitter = Splitter {
        is_columnar: sight.environs.rock == RockKind::Basalt,
        dip: rock.bedding.dip,
        reach: squares.reach(),
    };
    let mass = |mass: &Mass| {
        let mut blocks = Vec::new();
        for (block, n) in mass.blocks.iter().zip(0..) {
            let eased = Block {
                tilt: block.tilt * RELIEF,
                proud_m: block.proud_m * RELIEF,
                corners: block.corners.clone(),
            };
            splitter.split(eased, block.tallest_side().unit(), dice.nth(n), &mut blocks);
        }
        Mass {
            skyline: chipped(&mass.skyline, |at| {
                squares.is_near(at) && goal.is_none_or(|goal| goal.distance(at) > GOAL_M)
            }),
            crest: mass.crest.clone(),
            fall: mass.fall * RELIEF,
            proud_m: mass.proud_m * RELIEF,
            blocks,
        }
    };
    Rock {
        grain: GRAIN_M,
        bedding: thinner(&rock.bedding, bed_m(sight.environs.rock), squares, &dice),
        masses: rock.masses.iter().map(mass).collect(),
        flanks: rock.flanks.iter().map(mass).collect(),
        ..rock.clone()
    }
}

/// A skyline with steps broken out of it, where that is wanted.
fn chipped(skyline: &[Point], is_wanted: impl Fn(Point) -> bool) -> Vec<Point> {
    const STEP_M: f64 = 0.4;
    const DEEPEST_M: f64 = 0.55;
    let line = divide(skyline, STEP_M);
    let chip = |n: usize| {
        let at = line[n];
        let steps = (2.5 * ripple(at.x / 2.6, at.y / 2.6)).round() / 2.5;
        at + normal(&line, n) * (DEEPEST_M * steps)
    };
    let kept = (0..line.len()).filter_map(|n| match is_wanted(line[n]) {
        true => Some(chip(n)),
        false => skyline
            .iter()
            .any(|corner| corner.distance(line[n]) < 1e-6)
            .then_some(line[n]),
    });
    kept.collect()
}

struct Splitter {
    is_columnar: bool,
    dip: f64,
    reach: [Point; 2],
}

impl Splitter {
    fn is_in_reach(&self, block: &Block) -> bool {
        let [low, high] = self.reach;
        let any = |is: &dyn Fn(&Point) -> bool| block.corners.iter().any(is);
        any(&|at| at.x > low.x)
            && any(&|at| at.x < high.x)
            && any(&|at| at.y > low.y)
            && any(&|at| at.y < high.y)
    }

    /// Each half has its own dice, so two maps that overlap show the same rock.
    fn split(&self, block: Block, upright: Point, mut dice: Stream, blocks: &mut Vec<Block>) {
        if !self.is_in_reach(&block) {
            return;
        }
        let Some((through, way)) = self.joint(&block, upright, &mut dice) else {
            return blocks.push(block);
        };
        let throw = dice.about(THROW_M) * f64::from(dice.chance(0.7));
        let turn = pt(dice.about(TURN), dice.about(TURN));
        for (n, side) in [(0, 1.0), (1, -1.0)] {
            let half = Block {
                corners: block.beside(through, way * side),
                proud_m: block.proud_m + side * throw,
                tilt: block.tilt * 0.9 + turn * (0.5 * side),
            };
            self.split(half, upright, dice.nth(n), blocks);
        }
    }

    /// A place on the next joint and the way that it runs, or none if the block is small enough.
    fn joint(&self, block: &Block, upright: Point, dice: &mut Stream) -> Option<(Point, Point)> {
        let centre = block.centre();
        let area = block.area();
        let wide = block.breadth(upright.left());
        let tall = area / wide;
        let blank = 0.5 + 0.6 * ripple(centre.x / DRIFT_M, centre.y / DRIFT_M);
        let limit = AREAS[0] * libm::pow(AREAS[1] / AREAS[0], blank);
        if self.is_columnar && tall > 2.0 * wide {
            let is_wide = wide > 1.5 * COLUMN_M && area > AREAS[0];
            return is_wide.then(|| (centre + upright.left() * dice.about(0.1 * wide), upright));
        }
        if area < limit * dice.between(0.7, 1.5) {
            return None;
        }
        let stray = |way: Point, by: f64, dice: &mut Stream| way + way.left() * dice.about(by);
        Some(if tall > wide * dice.between(1.8, 3.4) {
            let through = centre + upright * dice.about(0.25 * tall);
            (through, stray(pt(1.0, self.dip), 0.45, dice))
        } else {
            let slant = if dice.chance(0.2) { 0.7 } else { 0.12 };
            let through = centre + upright.left() * dice.about(0.2 * wide);
            (through, stray(upright, slant, dice))
        })
    }
}

/// The thinnest bed and the thickest. Each parting of some rocks has a row of icicles, flints or cobbles.
fn bed_m(rock: RockKind) -> [f64; 2] {
    match rock {
        RockKind::Ice => [2.0, 6.0],
        RockKind::Chalk | RockKind::Conglomerate => [1.0, 3.5],
        _ => [0.5, 2.2],
    }
}

fn thinner(
    bedding: &Bedding,
    [thinnest, thickest]: [f64; 2],
    squares: &Squares,
    dice: &Stream,
) -> Bedding {
    /// Beds arch over ribs by up to this much.
    const SAG_M: f64 = 10.0;
    let [low, high] = squares.reach();
    let rises = (0..=8).map(|n| bedding.rise(low.toward(high, f64::from(n) / 8.0).x));
    let lowest = low.y - rises.clone().fold(f64::MIN, f64::max) - SAG_M;
    let highest = high.y - rises.fold(f64::MAX, f64::min) + SAG_M;
    let mut beds = Vec::new();
    for (pair, n) in bedding.beds.windows(2).zip(0..) {
        let [under, bed] = [pair[0], pair[1]];
        if bed.top_m < lowest || under.top_m > highest {
            continue;
        }
        let dice = &mut dice.fork("bed").nth(n);
        let mut top_m = under.top_m.max(lowest - 100.0);
        while top_m < bed.top_m.min(highest) {
            top_m = (top_m + dice.between(thinnest, thickest)).min(bed.top_m);
            let hardness = (0.7 * bed.hardness + dice.about(0.55)).clamp(-1.0, 1.0);
            beds.push(Bed { top_m, hardness });
        }
    }
    Bedding { beds, ..*bedding }
}
