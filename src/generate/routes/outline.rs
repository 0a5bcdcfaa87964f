//! Stances and pitches that a referee has placed by hand. Their word is law, whatever the spacing rules say.

use super::scout::{Goal, Scout};
use super::web::{self, End, Knot, Role, Web};
use crate::Result;
use crate::cliff::{Feature, GROUND, PitchKind, Point, SUMMIT, StanceKind, Steepness, pt};
use crate::dice::Stream;

/// What a sketch fixes of the geometry. Whatever it leaves out is rolled.
#[derive(Debug, Clone, Default)]
pub struct Outline {
    pub stances: Vec<GivenStance>,
    pub pitches: Vec<GivenPitch>,
}

#[derive(Debug, Clone, Default)]
pub struct GivenStance {
    pub id: String,
    pub at: Point,
    pub kind: Option<StanceKind>,
    pub room: Option<u8>,
    pub bivouac: Option<bool>,
}

#[derive(Debug, Clone, Default)]
pub struct GivenPitch {
    pub id: String,
    pub from: String,
    pub to: String,
    /// Places that it passes, from `from` to `to`. The one next to the ground or the summit says where it meets it.
    pub via: Vec<Point>,
    pub kind: Option<PitchKind>,
    pub feature: Option<Feature>,
    pub grade: Option<u8>,
    pub steepness: Option<Steepness>,
    pub hidden: bool,
}

impl Outline {
    pub fn is_empty(&self) -> bool {
        self.stances.is_empty() && self.pitches.is_empty()
    }

    fn stance(&self, id: &str) -> Option<usize> {
        self.stances.iter().position(|stance| stance.id == id)
    }

    /// The places that must be on the rock.
    pub fn needed(&self) -> Vec<Point> {
        let on_face = |id: &str| {
            self.stance(id)
                .map(|n| &self.stances[n])
                .filter(|stance| stance.kind != Some(StanceKind::Hill))
        };
        let mut needed: Vec<_> = self
            .stances
            .iter()
            .filter_map(|stance| Some(on_face(&stance.id)?.at))
            .collect();
        for pitch in self
            .pitches
            .iter()
            .filter(|pitch| !pitch.kind.is_some_and(PitchKind::may_cross))
        {
            let [from, to] = [&pitch.from, &pitch.to].map(|id| on_face(id).map(|stance| stance.at));
            let line: Vec<_> = from
                .into_iter()
                .chain(pitch.via.iter().copied())
                .chain(to)
                .collect();
            needed.extend(
                line.windows(2).flat_map(|leg| {
                    [0.25, 0.5, 0.75, 1.0].map(|share| leg[0].toward(leg[1], share))
                }),
            );
        }
        needed
    }

    /// Starts a web with these stances as its first knots, and these pitches as its first links.
    pub(super) fn lay(&self, web: &mut Web, width: f64) -> Result<()> {
        web.knots.extend(self.stances.iter().map(|stance| Knot {
            at: stance.at,
            role: Role::Stance,
            kind: stance.kind,
        }));
        for pitch in &self.pitches {
            let end = |id: &str, via: Option<&Point>, other: &str| {
                let other = self.stance(other).map(|n| self.stances[n].at);
                let x = via.copied().or(other).map_or(width / 2.0, |at| at.x);
                let top = x.clamp(0.05 * width, 0.95 * width);
                // A stance on the skyline itself tops out along it.
                let is_there =
                    other.is_some_and(|at| at.distance(pt(top, web.rock.height_at(top))) < 1.0);
                let top = if is_there {
                    top + 3.0 * (width / 2.0 - top).signum()
                } else {
                    top
                };
                Ok(match (id, self.stance(id)) {
                    (_, Some(knot)) => End::Old(knot),
                    (GROUND, _) => End::New(pt(x, 0.0), Role::Foot),
                    (SUMMIT, _) => End::New(
                        pt(top, web.rock.height_at(top).max(0.0)).rounded(),
                        Role::Top,
                    ),
                    _ => refuse!(
                        Unknown,
                        format!(
                            "pitch {} leads to `{id}`, and there is no such stance",
                            pitch.id
                        )
                    ),
                })
            };
            let (from, to) = (
                end(&pitch.from, pitch.via.first(), &pitch.to)?,
                end(&pitch.to, pitch.via.last(), &pitch.from)?,
            );
            let on_hill = [from, to].iter().any(
                |end| matches!(end, End::Old(n) if web.knots[*n].kind == Some(StanceKind::Hill)),
            );
            let kind = match on_hill {
                true if [&pitch.from, &pitch.to].contains(&&GROUND.to_owned()) => PitchKind::Walk,
                true => PitchKind::Tyrolean,
                false => kind_for(web.at(from), web.at(to)),
            };
            web.force(from, to, pitch.kind.unwrap_or(kind));
        }
        Ok(())
    }
}

fn kind_for(from: Point, to: Point) -> PitchKind {
    if from.distance(to) > 30.0 {
        PitchKind::Long
    } else {
        PitchKind::Ordinary
    }
}

/// Leads every stance down to the ground, and on upward if it was given no pitch, and leads some way to the summit.
/// Gives whether any stance was without a pitch.
pub(super) fn complete(web: &mut Web, scout: &Scout, dice: &mut Stream) -> bool {
    let mut stances: Vec<_> = web.stances().collect();
    stances.sort_by(|a, b| web.knots[*a].at.y.total_cmp(&web.knots[*b].at.y));
    let loose: Vec<_> = stances
        .iter()
        .copied()
        .filter(|knot| web.degree(*knot) == 0)
        .collect();
    let reached = |web: &Web, node| {
        web.graph()
            .cheapest(web::GROUND, node, |_| Some(1))
            .is_some()
    };
    for &knot in &stances {
        if !reached(web, web.node(knot)) {
            lead(web, scout, knot, Goal::Ground, dice);
        }
    }
    for &knot in loose.iter().rev() {
        if web.degree(knot) < 2 {
            lead(web, scout, knot, Goal::Top, dice);
        }
    }
    if let Some(highest) = stances.last().filter(|_| !reached(web, web::SUMMIT)) {
        lead(web, scout, *highest, Goal::Top, dice);
    }
    !loose.is_empty()
}

/// Leads from a stance toward the ground or the top: to a near stance that way if there is one, and soundly if it can.
fn lead(web: &mut Web, scout: &Scout, knot: usize, goal: Goal, dice: &mut Stream) {
    let (here, from, down) = (
        web.knots[knot].at,
        End::Old(knot),
        matches!(goal, Goal::Ground),
    );
    let that_way = |other: &usize| {
        let other = web.knots[*other];
        other.kind != Some(StanceKind::Hill)
            && if down {
                other.at.y < here.y - 4.0
            } else {
                other.at.y > here.y + 4.0
            }
    };
    let mut others: Vec<_> = web
        .stances()
        .filter(that_way)
        .map(|other| (other, web.knots[other].at))
        .collect();
    others.sort_by(|a, b| a.1.distance(here).total_cmp(&b.1.distance(here)));
    if web.knots[knot].kind == Some(StanceKind::Hill) {
        match others.first().filter(|_| !down) {
            Some((other, _)) => web.force(from, End::Old(*other), PitchKind::Tyrolean),
            None if down => web.force(from, End::New(pt(here.x, 0.0), Role::Foot), PitchKind::Walk),
            None => knot,
        };
        return;
    }
    let x = if down || web.rock.height_at(here.x) >= 0.8 * web.rock.top.y {
        here.x
    } else {
        web.rock.top.x
    };
    let end = pt(x, if down { 0.0 } else { web.rock.height_at(x) }).rounded();
    let nearer = others
        .into_iter()
        .take(3)
        .filter(|(_, at)| at.distance(here) < end.distance(here));
    let mut ways = nearer
        .map(|(other, at)| (Goal::Stance(other), at))
        .chain([(goal, end); 3]);
    if !ways.any(|(goal, at)| scout.walk(web, from, &[here, at], goal, 1.0, dice)) {
        web.force(
            from,
            End::New(end, if down { Role::Foot } else { Role::Top }),
            kind_for(here, end),
        );
    }
}
