//! Stances and pitches that a referee has placed by hand. Their word is law, whatever the spacing rules say.

use super::lanes::Lanes;
use super::layout::{self, Knot, KnotKind, Layout, LinkEnd};
use super::scout::{Finish, Gait, Scout};
use crate::Result;
use crate::cliff::{Feature, GROUND, PitchKind, Point, SUMMIT, StanceKind, Steepness, pt};
use crate::dice::Stream;
use crate::order::Order;

/// A stance from which a pitch goes straight to the summit has this much rock over it, if the cliff is high enough.
const LAST_PITCH_M: f64 = 8.0;

/// What a sketch fixes of the geometry. Whatever it leaves out is rolled.
#[derive(Debug, Clone, Default)]
pub struct Outline {
    pub stances: Vec<GivenStance>,
    pub pitches: Vec<GivenPitch>,
    /// It was drawn on the rock that the recipe gives, so that must not be reshaped to hold it.
    pub keeps_rock: bool,
}

#[derive(Debug, Clone, Default)]
pub struct GivenStance {
    pub id: String,
    pub at: Point,
    pub kind: Option<StanceKind>,
    pub room: Option<u8>,
    pub bivouac: Option<bool>,
    /// The referee has said what is here, so the plot puts nothing here.
    pub is_written: bool,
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
        if self.keeps_rock {
            return Vec::new();
        }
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
            .filter(|pitch| !pitch.feature.is_some_and(Feature::is_span))
        {
            let [from, to] = [&pitch.from, &pitch.to].map(|id| on_face(id).map(|stance| stance.at));
            let line: Vec<_> = from
                .into_iter()
                .chain(pitch.via.iter().copied())
                .chain(to)
                .collect();
            let tops_out = [&pitch.from, &pitch.to].iter().any(|id| *id == SUMMIT);
            if let ([stance], true) = (&line[..], tops_out) {
                needed.push(*stance + pt(0.0, LAST_PITCH_M));
            }
            needed.extend(
                line.windows(2).flat_map(|leg| {
                    [0.25, 0.5, 0.75, 1.0].map(|share| leg[0].toward(leg[1], share))
                }),
            );
        }
        needed
    }

    /// Starts a layout with these stances as its first knots, and these pitches as its first links.
    pub(super) fn lay(&self, layout: &mut Layout, width: f64) -> Result<()> {
        layout.knots.extend(self.stances.iter().map(|stance| Knot {
            at: stance.at,
            sort: KnotKind::Stance,
            kind: stance.kind,
        }));
        for pitch in &self.pitches {
            let end = |id: &str, via: Option<&Point>, other: &str| {
                let other = self.stance(other).map(|n| self.stances[n].at);
                let x = via.copied().or(other).map_or(width / 2.0, |at| at.x);
                let top = x.clamp(0.05 * width, 0.95 * width);
                // With no `via`, a pitch to the summit goes to the rim, and not to the nearest shoulder.
                let top = if via.is_none() {
                    layout.rim.nearest(layout.rock, top)
                } else {
                    top
                };
                // A stance on the skyline itself tops out along it.
                let is_there =
                    other.is_some_and(|at| at.distance(pt(top, layout.rock.height_at(top))) < 1.0);
                let top = if is_there {
                    top + 3.0 * (width / 2.0 - top).signum()
                } else {
                    top
                };
                Ok(match (id, self.stance(id)) {
                    (_, Some(knot)) => LinkEnd::Old(knot),
                    (GROUND, _) => LinkEnd::New(pt(x, 0.0), KnotKind::Foot),
                    (SUMMIT, _) => LinkEnd::New(
                        pt(top, layout.rock.height_at(top).max(0.0)).rounded(),
                        KnotKind::Top,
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
                |end| matches!(end, LinkEnd::Old(n) if layout.knots[*n].kind == Some(StanceKind::Hill)),
            );
            let kind = match on_hill {
                true if [&pitch.from, &pitch.to].contains(&&GROUND.to_owned()) => PitchKind::Walk,
                true => PitchKind::Tyrolean,
                false => kind_for(layout.at(from), layout.at(to)),
            };
            layout.force(from, to, pitch.kind.unwrap_or(kind));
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

impl Outline {
    fn is_hidden(&self, link: usize) -> bool {
        self.pitches.get(link).is_some_and(|pitch| pitch.hidden)
    }

    /// Leads every stance down to the ground, and on upward if it was given no pitch, and leads some way that can be
    /// seen to the summit. Gives whether any stance was without a pitch.
    pub(super) fn complete(&self, layout: &mut Layout, scout: &Scout, dice: &mut Stream) -> bool {
        let mut stances: Vec<_> = layout.stances().collect();
        stances.order_by(|a, b| layout.knots[*a].at.y.total_cmp(&layout.knots[*b].at.y));
        let loose: Vec<_> = stances
            .iter()
            .copied()
            .filter(|knot| layout.degree(*knot) == 0)
            .collect();
        let reaches = |layout: &Layout, node, by_hidden: bool| {
            let cost = |link| (by_hidden || !self.is_hidden(link)).then_some(1);
            layout
                .graph()
                .cheapest(layout::GROUND, node, cost)
                .is_some()
        };
        for &knot in &stances {
            let is_walked = layout
                .neighbours(knot)
                .any(|(_, other)| layout.knots[other].sort == KnotKind::Foot);
            // A side hill can always be walked up, however else it is reached.
            let is_hill = layout.knots[knot].kind == Some(StanceKind::Hill);
            if !reaches(layout, layout.node(knot), true) || (is_hill && !is_walked) {
                lead(layout, scout, knot, Finish::Ground, dice);
            }
        }
        for &knot in loose.iter().rev() {
            if layout.degree(knot) < 2 {
                lead(layout, scout, knot, Finish::Top, dice);
            }
        }
        // A line may lead to a stance and no further, so it goes on from the highest that can be seen to be reached.
        for _ in &stances {
            let highest = stances
                .iter()
                .rfind(|knot| reaches(layout, layout.node(**knot), false));
            match highest.filter(|_| !reaches(layout, layout::SUMMIT, false)) {
                Some(highest) => lead(layout, scout, *highest, Finish::Top, dice),
                None if highest.is_none() => lead(layout, scout, stances[0], Finish::Ground, dice),
                None => break,
            }
        }
        !loose.is_empty()
    }

    /// The shortest way up, the way that has least in common with it, and one more that has least with both.
    pub(super) fn lanes(&self, layout: &Layout, sites: Vec<f64>) -> Lanes {
        const WELL_TRODDEN: u32 = 4;
        let graph = layout.graph();
        let mut trodden = Vec::new();
        let mut next = || {
            let cost = |link: usize| {
                let [a, b] = layout.leg(&layout.links[link]);
                let wear = 1 + WELL_TRODDEN * u32::from(trodden.contains(&link));
                (!self.is_hidden(link)).then_some(wear * (100 + a.distance(b) as u32))
            };
            let links = graph.ascent(cost).unwrap_or_default();
            trodden.extend(links.iter().copied());
            layout.path(links)
        };
        Lanes {
            direct: next(),
            long: next(),
            outliers: vec![next()],
            sites,
            ..Lanes::default()
        }
    }
}

/// Leads from a stance toward the ground or the top: to a near stance that way if there is one, and soundly if it can.
fn lead(layout: &mut Layout, scout: &Scout, knot: usize, finish: Finish, dice: &mut Stream) {
    let here = layout.knots[knot].at;
    let from = LinkEnd::Old(knot);
    let down = matches!(finish, Finish::Ground);
    let that_way = |other: &usize| {
        let other = layout.knots[*other];
        other.kind != Some(StanceKind::Hill)
            && if down {
                other.at.y < here.y - 4.0
            } else {
                other.at.y > here.y + 4.0
            }
    };
    let mut others: Vec<_> = layout
        .stances()
        .filter(that_way)
        .map(|other| (other, layout.knots[other].at))
        .collect();
    others.order_by(|a, b| a.1.distance(here).total_cmp(&b.1.distance(here)));
    if layout.knots[knot].kind == Some(StanceKind::Hill) {
        match others.first().filter(|_| !down) {
            Some((other, _)) => layout.force(from, LinkEnd::Old(*other), PitchKind::Tyrolean),
            None if down => layout.force(
                from,
                LinkEnd::New(pt(here.x, 0.0), KnotKind::Foot),
                PitchKind::Walk,
            ),
            None => knot,
        };
        return;
    }
    let x = if down || layout.rock.height_at(here.x) >= 0.8 * layout.rock.top.y {
        here.x
    } else {
        layout.rock.top.x
    };
    let end = pt(x, if down { 0.0 } else { layout.rock.height_at(x) }).rounded();
    let nearer = others
        .into_iter()
        .take(3)
        .filter(|(_, at)| at.distance(here) < end.distance(here));
    let mut ways = nearer
        .map(|(other, at)| (Finish::Stance(other), at))
        .chain([(finish, end); 3]);
    if !ways.any(|(finish, at)| {
        scout
            .walk(layout, from, &[here, at], finish, Gait::FREE, dice)
            .is_some()
    }) {
        layout.force(
            from,
            LinkEnd::New(end, if down { KnotKind::Foot } else { KnotKind::Top }),
            kind_for(here, end),
        );
    }
}
