//! Works along a planned line one stance at a time, taking the best footing that the rock offers near it.

use super::web::{End, Role, Web};
use crate::cliff::{PitchKind, Point, Rock, along, length, pt};
use crate::dice::Stream;
use crate::generate::rock::RockMaps;

/// The usual distance between stances.
const STRIDE: f64 = 19.5;
/// How far from its planned line a stance may stray.
const STRAY: f64 = 8.0;

/// Somewhere that the blocks already offer to stand, and how inviting it is.
struct Perch {
    at: Point,
    charm: f64,
}

/// Where a planned line may finish.
#[derive(Debug, Clone, Copy)]
pub enum Goal {
    /// On the rim.
    Top,
    /// At the top, or else at any stance of another line that is above this height.
    TopOrJoin(f64),
    Ground,
    Stance(usize),
}

pub struct Scout<'a> {
    maps: &'a RockMaps,
    perches: Vec<Perch>,
    stride: f64,
}

/// One attempt at one line.
struct Walk<'a> {
    guide: &'a [Point],
    length: f64,
    goal: Goal,
    /// From 0, exactly along the guide in even strides, to 1.
    freedom: f64,
    /// Knots from this number up are this walk's own.
    own: usize,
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
            let sills = sills.map(|(a, b)| Perch {
                at: a.toward(b, 0.5).rounded(),
                charm: 0.05,
            });
            let head = Perch {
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

    /// Adds a line from `start` along `guide`, or leaves the web as it was.
    pub fn walk(
        &self,
        web: &mut Web,
        start: End,
        guide: &[Point],
        goal: Goal,
        freedom: f64,
        dice: &mut Stream,
    ) -> bool {
        let length = length(guide);
        let patience = 24 + (length / 5.0) as usize;
        self.step(
            web,
            start,
            0.0,
            &mut Walk {
                guide,
                length,
                goal,
                freedom,
                own: web.knots.len(),
                patience,
            },
            dice,
        )
    }

    fn step(
        &self,
        web: &mut Web,
        from: End,
        done: f64,
        walk: &mut Walk,
        dice: &mut Stream,
    ) -> bool {
        let left = walk.length - done;
        let strides = (left
            / if walk.freedom > 0.0 {
                self.stride
            } else {
                STRIDE
            })
        .round();
        if strides <= 1.0 && self.finish(web, from, walk, dice) {
            return true;
        }
        let mark = web.mark();
        if left > 12.0 {
            let mut tried = 0;
            for (at, done) in self.footings(web, done, left / strides.max(2.0), walk, dice) {
                if walk.patience == 0 || tried == 2 {
                    break;
                }
                if let Some(knot) = web.tie(from, End::New(at, Role::Stance), PitchKind::Ordinary) {
                    (walk.patience, tried) = (walk.patience - 1, tried + 1);
                    if self.step(web, End::Old(knot), done, walk, dice) {
                        return true;
                    }
                    web.undo(mark);
                }
            }
        }
        (strides > 1.0 && self.finish(web, from, walk, dice)) || self.join(web, from, walk)
    }

    /// Places for the next stance, best first, each with how far along the guide it is.
    fn footings(
        &self,
        web: &Web,
        done: f64,
        stride: f64,
        walk: &Walk,
        dice: &mut Stream,
    ) -> Vec<(Point, f64)> {
        // The aim moves, so that neighbouring lines do not rest at the same heights.
        let stride = stride * (1.0 + walk.freedom * dice.about(0.2));
        let (aim, way) = along(walk.guide, (done + stride) / walk.length);
        let stray = STRAY * walk.freedom;
        let mut near = |_| Perch {
            at: aim + way * dice.about(0.55 * stray) + way.left() * dice.about(stray),
            charm: 0.0,
        };
        let scattered: Vec<_> = (0..14).map(&mut near).collect();
        let offered = self
            .perches
            .iter()
            .filter(|perch| perch.at.distance(aim) < stray * (0.8 + 2.0 * perch.charm));
        let neighbours: Vec<_> = web
            .stances()
            .map(|knot| web.knots[knot].at)
            .filter(|at| at.distance(aim) < 26.0)
            .collect();
        let worth = |perch: &Perch| {
            let brink = [-3.0, 3.0]
                .into_iter()
                .any(|out| !web.rock.holds(perch.at + pt(out, 2.0)));
            let crowding: f64 = neighbours
                .iter()
                .map(|at| (0.8 * self.stride - at.distance(perch.at)).max(0.0))
                .sum();
            self.maps.footing(perch.at) + perch.charm
                - 0.004 * perch.at.distance(aim)
                - 0.03 * crowding
                - if brink { 0.5 } else { 0.0 }
        };
        let mut ranked: Vec<_> = offered
            .chain(&scattered)
            .map(|perch| (worth(perch), perch.at.rounded()))
            .collect();
        ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
        ranked
            .into_iter()
            .map(|(_, at)| (at, done + stride + (at - aim).dot(way)))
            .collect()
    }

    fn finish(&self, web: &mut Web, from: End, walk: &Walk, dice: &mut Stream) -> bool {
        let (here, end) = (web.at(from), walk.guide[walk.guide.len() - 1]);
        if let Goal::Stance(knot) = walk.goal {
            return web.tie(from, End::Old(knot), PitchKind::Ordinary).is_some();
        }
        (0..8).any(|n| {
            let x = pt(
                end.x + walk.freedom * dice.about(2.0 + 1.5 * f64::from(n)),
                0.0,
            )
            .rounded()
            .x;
            let top = pt(x, (web.rock.height_at(x) * 10.0).floor() / 10.0);
            let to = match walk.goal {
                Goal::Top | Goal::TopOrJoin(_)
                    if web.rim.height_at(web.rock, x).is_some()
                        && top.y >= here.y + 0.4 * (x - here.x).abs() + 3.0 =>
                {
                    End::New(top, Role::Top)
                }
                Goal::Ground if top.y > 0.0 => End::New(pt(x, 0.0), Role::Foot),
                _ => return false,
            };
            web.tie(from, to, PitchKind::Ordinary).is_some()
        })
    }

    /// A line that can go no further runs into a neighbour.
    fn join(&self, web: &mut Web, from: End, walk: &Walk) -> bool {
        let (Goal::TopOrJoin(lowest), End::Old(_)) = (walk.goal, from) else {
            return false;
        };
        let lowest = lowest.max(web.at(from).y + 3.0);
        let others: Vec<_> = web
            .stances()
            .filter(|knot| *knot < walk.own && web.knots[*knot].at.y > lowest)
            .collect();
        others
            .into_iter()
            .any(|knot| web.tie(from, End::Old(knot), PitchKind::Ordinary).is_some())
    }
}
