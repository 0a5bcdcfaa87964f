//! What can be seen from the ground. The plate is drawn from this alone, so it cannot show a secret.

use super::battle::Floor;
use super::depths::Outlook;
use super::light::Lighting;
use crate::View;
use crate::cliff::{
    Cliff, Environs, Feature, Formation, Goal, Holder, LandmarkKind, Likenesses, Pitch, PitchKind,
    Point, Prop, PropKind, Rock, SUMMIT, Stance, StanceKind, pt,
};
use crate::order::Order;

/// Somewhere that things stand: a stance, the foot or the summit.
#[derive(Debug, Clone)]
pub struct Perch {
    pub at: Point,
    /// None for the foot and the summit.
    pub kind: Option<StanceKind>,
    pub room: u8,
    /// The landmark gives it a floor.
    pub on_landmark: bool,
    /// Each with how far to the right it stands, and how far below, in metres.
    pub props: Vec<(PropKind, Point)>,
}

/// A cause that has no landmark.
#[derive(Debug, Clone)]
pub struct BareCause {
    /// Its stance.
    pub at: Point,
    /// Of the formation that it made.
    pub feature: Feature,
    pub line: Vec<Point>,
}

/// Who has marked a way up by using it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum User {
    Holder,
    Errand,
    /// Nobody lives on the last pitches, but their holds show that there is a way.
    Finisher,
}

/// One pitch of such a way.
#[derive(Debug, Clone)]
pub struct Trail<'a> {
    pub user: User,
    pub line: &'a [Point],
}

#[derive(Debug, Clone)]
pub struct Sight<'a> {
    pub environs: &'a Environs,
    pub rock: &'a Rock,
    pub landmark: Option<LandmarkKind>,
    pub cause: Option<BareCause>,
    /// What stands on the rim, and where.
    pub goal: Option<(Goal, Point)>,
    pub drawn_as: Likenesses,
    /// Whose traces there are.
    pub holder: Holder,
    /// Where they are thickest.
    pub lair: Option<Point>,
    pub trails: Vec<Trail<'a>>,
    /// What the cause made, where its landmark stands for it.
    pub scars: Vec<Vec<Point>>,
    /// What the pitches that show climb.
    pub climbs: Vec<(Feature, &'a [Point])>,
    /// Each unbroken stretch of a formation.
    pub formations: Vec<(Feature, Vec<Point>)>,
    pub perches: Vec<Perch>,
    pub lighting: Lighting,
    /// Only a battle map is close enough to show them.
    pub floors: Vec<Floor>,
    /// The goal is at the bottom.
    pub is_descent: bool,
    /// If it holds only what can be seen from the rim.
    pub outlook: Option<Outlook>,
}

impl<'a> Sight<'a> {
    /// By the view's light, and in its weather.
    pub fn shown(view: View<'a>) -> Self {
        Self {
            lighting: Lighting::of(view),
            ..Self::of(view.cliff)
        }
    }

    pub fn of(cliff: &'a Cliff) -> Self {
        let plot = cliff.plot.as_ref();
        let climbed = cliff.pitches.iter().filter(|pitch| shows(pitch));
        // Smoke must not betray a lair that only hidden ways lead to.
        let lair = plot
            .and_then(|plot| plot.lair.as_ref())
            .filter(|id| is_known(cliff, id));
        Self {
            environs: &cliff.environs,
            rock: &cliff.rock,
            landmark: cliff.landmark.as_ref().map(|landmark| landmark.kind),
            cause: cause(cliff),
            goal: plot.map(|plot| (plot.goal, on_cliff(cliff, plot.goal_at))),
            drawn_as: plot.map(|plot| plot.drawn_as.clone()).unwrap_or_default(),
            holder: plot.map_or(Holder::Nobody, |plot| plot.holder),
            lair: lair
                .and_then(|id| cliff.stance(id))
                .map(|stance| stance.at()),
            trails: trails(cliff),
            scars: formations(cliff, |it| it.caused && cliff.landmark.is_some())
                .into_iter()
                .map(|(_, line)| line)
                .collect(),
            climbs: climbed
                .map(|pitch| (pitch.feature, &pitch.line[..]))
                .collect(),
            formations: formations(cliff, |_| true),
            perches: perches(cliff, false),
            lighting: Lighting::default(),
            floors: Vec::new(),
            is_descent: cliff.is_descent(),
            outlook: None,
        }
    }
}

/// An edited file may put a goal anywhere, and the sheet is sized by it.
fn on_cliff(cliff: &Cliff, at: Point) -> Point {
    let x = at.x.min(cliff.environs.width_m.into()).max(0.0);
    pt(x, at.y.min(cliff.rock.top.y).max(0.0))
}

/// Whether a way that shows leads to this place.
pub fn is_known(cliff: &Cliff, id: &str) -> bool {
    let mut shown = cliff.pitches.iter().filter(|pitch| shows(pitch));
    shown.any(|pitch| pitch.from == id || pitch.to == id)
}

fn shows(pitch: &Pitch) -> bool {
    !pitch.hidden && pitch.kind != PitchKind::Walk
}

fn trails(cliff: &Cliff) -> Vec<Trail<'_>> {
    let user = |pitch: &Pitch| {
        let plot = cliff.plot.as_ref()?;
        let lines = [
            (User::Holder, &plot.holder_line),
            (User::Errand, &plot.errand_line),
        ];
        let owned = lines.into_iter().find(|(_, ids)| ids.contains(&pitch.id));
        let is_last = !cliff.is_descent() && pitch.to == SUMMIT;
        (owned.map(|(user, _)| user)).or(is_last.then_some(User::Finisher))
    };
    let is_open = |pitch: &&Pitch| shows(pitch) && !pitch.kind.may_cross() && pitch.line.len() > 1;
    let pitches = cliff.pitches.iter().filter(is_open);
    pitches
        .filter_map(|pitch| {
            Some(Trail {
                user: user(pitch)?,
                line: &pitch.line,
            })
        })
        .collect()
}

fn cause(cliff: &Cliff) -> Option<BareCause> {
    let id = cliff.plot.as_ref()?.cause.as_ref();
    let id = id.filter(|id| cliff.landmark.is_none() && is_known(cliff, id))?;
    let at = cliff.stance(id)?.at();
    let made = formations(cliff, |formation| formation.caused).into_iter();
    let (feature, line) = made
        .min_by(|a, b| {
            at.distance_to_line(&a.1)
                .total_cmp(&at.distance_to_line(&b.1))
        })
        .unwrap_or((Feature::default(), vec![at; 2]));
    Some(BareCause { at, feature, line })
}

/// Joins the lines of each formation's pitches, end to end.
fn formations(cliff: &Cliff, keep: impl Fn(&Formation) -> bool) -> Vec<(Feature, Vec<Point>)> {
    /// Ends that are this close are at one stance.
    const JOINED_M: f64 = 2.0;
    let mut stretches = Vec::new();
    for formation in cliff.formations.iter().filter(|it| keep(it)) {
        let mut runs: Vec<Vec<Point>> = Vec::new();
        let pitches = formation.pitches.iter().filter_map(|id| cliff.pitch(id));
        for pitch in
            pitches.filter(|pitch| shows(pitch) && !pitch.kind.may_cross() && pitch.line.len() > 1)
        {
            let mut line = pitch.line.clone();
            let (from, to) = pitch.ends();
            let meets = |at: Point| at.distance(from).min(at.distance(to)) < JOINED_M;
            let Some(run) = runs
                .last_mut()
                .filter(|run| meets(run[0]) || meets(run[run.len() - 1]))
            else {
                runs.push(line);
                continue;
            };
            if !meets(run[run.len() - 1]) {
                run.reverse();
            }
            if run[run.len() - 1].distance(from) >= JOINED_M {
                line.reverse();
            }
            run.extend(&line[1..]);
        }
        stretches.extend(runs.into_iter().map(|run| (formation.feature, run)));
    }
    stretches
}

/// Every perch, with either its secret props or its plain ones.
pub fn perches(cliff: &Cliff, secret: bool) -> Vec<Perch> {
    let crowned = cliff
        .landmark
        .as_ref()
        .is_some_and(|landmark| landmark.kind.is_on_summit());
    let perch = |at: Point, kind: Option<StanceKind>, room, props: &[Prop]| {
        // Props stand to either side of the stance's circle or the summit's landmark, but never out in the sky.
        let middle = (kind.is_none() && !(crowned && at.y > 0.0)).then_some(0.0);
        let nearest = if kind.is_some() { 1.9 } else { 2.7 };
        let mut places: Vec<_> = middle
            .into_iter()
            .chain(
                (0..3).flat_map(|n| [-1.0, 1.0].map(|side| side * (nearest + 2.7 * f64::from(n)))),
            )
            .collect();
        places.order_by_key(|out| !cliff.rock.holds(at + pt(1.4 * out, -1.5)));
        // Plain ones choose first, so that a secret moves nothing that players see.
        let of = |secret: bool| {
            props
                .iter()
                .filter(move |prop| prop.secret == secret)
                .take(3)
        };
        let placed = of(false)
            .chain(of(true))
            .zip(places)
            .filter(|(prop, _)| prop.secret == secret);
        // Beside a sharp summit, a prop comes down to the rock.
        let sunk = |out: f64| {
            (at.y - cliff.rock.height_at(at.x + 1.3 * out)).clamp(0.0, at.y.clamp(0.0, 12.0))
        };
        let stands = |out: f64| pt(out, if kind.is_none() { sunk(out) } else { 0.0 });
        Perch {
            at,
            kind,
            room,
            on_landmark: false,
            props: placed.map(|(prop, out)| (prop.kind, stands(out))).collect(),
        }
    };
    // No floor is drawn wider than a dozen need, but for a monster's.
    let room = |stance: &Stance| match &cliff.plot {
        Some(plot)
            if plot.holder == Holder::Monster
                && plot.lair.as_ref() == Some(&stance.id)
                && is_known(cliff, &stance.id) =>
        {
            14
        }
        _ => stance.room.min(12),
    };
    let stances = cliff.stances.iter().map(|stance| Perch {
        on_landmark: cliff
            .landmark
            .iter()
            .any(|landmark| landmark.stances.contains(&stance.id)),
        ..perch(stance.at(), Some(stance.kind), room(stance), &stance.props)
    });
    let foot = perch(
        pt(0.5 * f64::from(cliff.environs.width_m), 0.0),
        None,
        8,
        &cliff.foot.props,
    );
    stances
        .chain([foot, perch(cliff.rock.top, None, 4, &cliff.summit.props)])
        .collect()
}
