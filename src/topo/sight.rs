//! What can be seen from the ground. The plate is drawn from this alone, so it cannot show a secret.

use crate::cliff::{
    Cliff, Environs, Feature, LandmarkKind, Point, Prop, PropKind, Rock, StanceKind, pt,
};

/// Somewhere that things stand: a stance, the foot or the summit.
#[derive(Debug, Clone)]
pub struct Perch {
    pub at: Point,
    /// None for the foot and the summit.
    pub kind: Option<StanceKind>,
    pub room: u8,
    /// Each with how far to the right it stands, and how far below, in metres.
    pub props: Vec<(PropKind, Point)>,
}

#[derive(Debug, Clone)]
pub struct Sight<'a> {
    pub environs: &'a Environs,
    pub rock: &'a Rock,
    pub landmark: Option<LandmarkKind>,
    /// Those that pitches climb, and those that lead nowhere, with nothing to tell them apart.
    pub features: Vec<(Feature, &'a [Point])>,
    pub perches: Vec<Perch>,
}

impl<'a> Sight<'a> {
    pub fn of(cliff: &'a Cliff) -> Self {
        let climbed = cliff
            .pitches
            .iter()
            .filter(|pitch| !pitch.hidden && pitch.kind != crate::cliff::PitchKind::Walk);
        let cuts = cliff
            .rock
            .cuts
            .iter()
            .map(|cut| (cut.feature, &cut.line[..]));
        Self {
            environs: &cliff.environs,
            rock: &cliff.rock,
            landmark: cliff.landmark.as_ref().map(|landmark| landmark.kind),
            features: cuts
                .chain(climbed.map(|pitch| (pitch.feature, &pitch.line[..])))
                .collect(),
            perches: perches(cliff, false),
        }
    }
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
        places.sort_by_key(|out| !cliff.rock.holds(at + pt(1.4 * out, -1.5)));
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
            props: placed.map(|(prop, out)| (prop.kind, stands(out))).collect(),
        }
    };
    let stances = cliff
        .stances
        .iter()
        .map(|stance| perch(stance.at(), Some(stance.kind), stance.room, &stance.props));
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
