//! Works along a planned line one stance at a time, taking the best footing that the rock offers near it.

use super::layout::{KnotKind, Layout, LinkEnd, Path};
use crate::cliff::{PitchKind, Point, Rock, along, length, pt};
use crate::dice::Stream;
use crate::generate::rock::RockMaps;
use crate::order::Order;

/// With no more than this left of a line, another stance is not worth having.
const SHORTEST_REMAINDER: f64 = 12.0;
/// How many places are scattered round each aim, and how many of the best are followed up.
const SCATTERED: usize = 14;
const FOLLOWED: usize = 2;
/// What a place's footing, from 0 to 1, loses for each metre off the aim, for each metre too near a neighbour, and
/// for being on the brink of the rock.
const ASTRAY_COST: f64 = 0.004;
const CROWDING_COST: f64 = 0.03;
const BRINK_COST: f64 = 0.5;
/// The usual distance between stances.
const STRIDE: f64 = 19.5;
/// Any longer, and few footings would be within a pitch.
const LONGEST_STRIDE: f64 = 25.5;
/// How far from its planned line a stance may stray.
const STRAY: f64 = 8.0;

/// Somewhere that the blocks already offer to stand, and how inviting it is.
struct StanceSite {
    at: Point,
    charm: f64,
}

/// Where a planned line may finish.
#[derive(Debug, Clone, Copy)]
pub enum Finish {
    /// On the rim.
    Top,
    Ground,
    Stance(usize),
}

/// How a line is walked.
#[derive(Debug, Clone, Copy)]
pub struct Gait {
    /// As a multiple of the usual stride.
    pub stride: f64,
    /// From 0, exactly along the course in even strides, to 1.
    pub freedom: f64,
}

impl Gait {
    pub const FREE: Self = Self {
        stride: 1.0,
        freedom: 1.0,
    };
}

pub struct Scout<'a> {
    maps: &'a RockMaps,
    perches: Vec<StanceSite>,
    stride: f64,
}

/// One attempt at one line.
struct Walk<'a> {
    course: &'a [Point],
    length: f64,
    finish: Finish,
    freedom: f64,
    stride: f64,
    /// How many more stances may be tried, so that no search runs on.
    patience: usize,
}

impl<'a> Scout<'a> {
    pub fn new(rock: &Rock, maps: &'a RockMaps) -> Self {
        let mut perches = Vec::new();
        for (n, mass) in rock.masses.iter().enumerate() {
            let proud = mass
                .blocks
                .iter()
                .filter(|block| block.proud_m > 0.2 * rock.grain);
            let sills = proud
                .flat_map(|block| block.edges())
                .filter(|(a, b)| a.x - b.x > 2.0 * (a.y - b.y).abs() + 2.0);
            let sills = sills.map(|(a, b)| StanceSite {
                at: a.toward(b, 0.5).rounded(),
                charm: 0.05,
            });
            let head = StanceSite {
                at: (mass.top() - pt(0.0, 0.6)).rounded(),
                charm: 0.2,
            };
            perches.extend(
                sills
                    .chain([head])
                    .filter(|perch| rock.mass_at(perch.at) == Some(n)),
            );
        }
        // A crag shortens its stride so as to have stances at all, and a big wall lengthens it.
        let stride = match rock.top.y {
            ..50.0 => (rock.top.y / 2.1).clamp(10.5, 17.0),
            height => (STRIDE + (height - 70.0) / 30.0).min(STRIDE + 3.0),
        };
        Self {
            maps,
            perches,
            stride,
        }
    }

    /// Adds a line from `start` along `course`, or leaves the layout as it was.
    pub fn walk(
        &self,
        layout: &mut Layout,
        start: LinkEnd,
        course: &[Point],
        finish: Finish,
        gait: Gait,
        dice: &mut Stream,
    ) -> Option<Path> {
        let length = length(course);
        let patience = 24 + (length / 5.0) as usize;
        let stride = if gait.freedom > 0.0 {
            (self.stride * gait.stride).min(LONGEST_STRIDE)
        } else {
            STRIDE
        };
        let mut walk = Walk {
            course,
            length,
            finish,
            freedom: gait.freedom,
            stride,
            patience,
        };
        let before = layout.links.len();
        self.step(layout, start, 0.0, &mut walk, dice).then(|| {
            let new = &layout.links[before..];
            Path {
                links: (before..layout.links.len()).collect(),
                knots: [new[0].ends[0]]
                    .into_iter()
                    .chain(new.iter().map(|link| link.ends[1]))
                    .collect(),
            }
        })
    }

    fn step(
        &self,
        layout: &mut Layout,
        from: LinkEnd,
        done: f64,
        walk: &mut Walk,
        dice: &mut Stream,
    ) -> bool {
        let left = walk.length - done;
        let strides = (left / walk.stride).round();
        if strides <= 1.0 && self.finish(layout, from, walk, dice) {
            return true;
        }
        let mark = layout.mark();
        if left > SHORTEST_REMAINDER {
            let mut tried = 0;
            for (at, done) in self.footings(layout, done, left / strides.max(2.0), walk, dice) {
                if walk.patience == 0 || tried == FOLLOWED {
                    break;
                }
                if let Some(knot) = layout.tie(
                    from,
                    LinkEnd::New(at, KnotKind::Stance),
                    PitchKind::Ordinary,
                ) {
                    (walk.patience, tried) = (walk.patience - 1, tried + 1);
                    if self.step(layout, LinkEnd::Old(knot), done, walk, dice) {
                        return true;
                    }
                    layout.undo(mark);
                }
            }
        }
        strides > 1.0 && self.finish(layout, from, walk, dice)
    }

    /// Places for the next stance, best first, each with how far along the course it is.
    fn footings(
        &self,
        layout: &Layout,
        done: f64,
        stride: f64,
        walk: &Walk,
        dice: &mut Stream,
    ) -> Vec<(Point, f64)> {
        // The aim moves, so that neighbouring lines do not rest at the same heights.
        let stride = stride * (1.0 + walk.freedom * dice.about(0.2));
        let (aim, way) = along(walk.course, (done + stride) / walk.length);
        let stray = STRAY * walk.freedom;
        let mut near = |_| StanceSite {
            at: aim + way * dice.about(0.55 * stray) + way.left() * dice.about(stray),
            charm: 0.0,
        };
        let scattered: Vec<_> = (0..SCATTERED).map(&mut near).collect();
        let offered = self
            .perches
            .iter()
            .filter(|perch| perch.at.distance(aim) < stray * (0.8 + 2.0 * perch.charm));
        let neighbours: Vec<_> = layout
            .stances()
            .map(|knot| layout.knots[knot].at)
            .filter(|at| at.distance(aim) < 26.0)
            .collect();
        let worth = |perch: &StanceSite| {
            let brink = [-3.0, 3.0]
                .into_iter()
                .any(|out| !layout.rock.holds(perch.at + pt(out, 2.0)));
            let crowding: f64 = neighbours
                .iter()
                .map(|at| (0.8 * self.stride - at.distance(perch.at)).max(0.0))
                .sum();
            self.maps.footing(perch.at) + perch.charm
                - ASTRAY_COST * perch.at.distance(aim)
                - CROWDING_COST * crowding
                - if brink { BRINK_COST } else { 0.0 }
        };
        let mut ranked: Vec<_> = offered
            .chain(&scattered)
            .map(|perch| (worth(perch), perch.at.rounded()))
            .collect();
        ranked.order_by(|a, b| b.0.total_cmp(&a.0));
        ranked
            .into_iter()
            .map(|(_, at)| (at, done + stride + (at - aim).dot(way)))
            .collect()
    }

    fn finish(&self, layout: &mut Layout, from: LinkEnd, walk: &Walk, dice: &mut Stream) -> bool {
        let here = layout.at(from);
        let end = walk.course[walk.course.len() - 1];
        if let Finish::Stance(knot) = walk.finish {
            return layout
                .tie(from, LinkEnd::Old(knot), PitchKind::Ordinary)
                .is_some();
        }
        (0..8).any(|n| {
            let x = pt(
                end.x + walk.freedom * dice.about(2.0 + 1.5 * f64::from(n)),
                0.0,
            )
            .rounded()
            .x;
            let top = pt(x, (layout.rock.height_at(x) * 10.0).floor() / 10.0);
            let to = match walk.finish {
                Finish::Top
                    if layout.rim.height_at(layout.rock, x).is_some()
                        && top.y >= here.y + 0.4 * (x - here.x).abs() + 3.0 =>
                {
                    LinkEnd::New(top, KnotKind::Top)
                }
                Finish::Ground if top.y > 0.0 => LinkEnd::New(pt(x, 0.0), KnotKind::Foot),
                _ => return false,
            };
            layout.tie(from, to, PitchKind::Ordinary).is_some()
        })
    }
}
