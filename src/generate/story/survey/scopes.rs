//! The facts, slots and marks that a row may use, for the whole cliff and for each kind of place.

use super::{Subject, Survey};
use crate::cliff::{
    Cliff, Direction, Exit, Feature, Formation, GROUND, LandmarkKind, Pitch, Route, SUMMIT, Stance,
    StanceKind, Way,
};
use crate::generate::plot;
use crate::tables::{Facts, PlaceKind, Scope};

/// The name of the slot, and of the mark, for what shaped the cliff.
pub const CAUSE: &str = "cause";
/// Where its name is kept among the cliff's names. No slot can spell it.
pub const CAUSE_NAME: &str = "the cause";
/// What the slot says on a cliff that has no cause.
pub const NO_CAUSE: &str = "the cliff";

/// What holds all over the cliff.
pub fn whole(cliff: &Cliff) -> Scope {
    let mut scope = plot::scope(&cliff.environs, cliff.way);
    for feature in Feature::ALL
        .iter()
        .filter(|feature| cliff.pitches.iter().any(|pitch| pitch.feature == **feature))
    {
        let has = Facts::that(&format!("has-{}", Facts::word_for(*feature)));
        scope.facts = scope.facts | has | Facts::of([("has-crack", is_crack(*feature))]);
    }
    if let Some(label) = &cliff.origin.recipe.locale.label {
        scope.slot("label", label.replace(['{', '}'], ""));
    }
    let memory = &cliff.origin.memory;
    memory
        .marks
        .iter()
        .for_each(|(mark, id)| scope.mark(mark, id));
    if let Some(plot) = &cliff.plot {
        scope.facts = scope.facts | plot::facts(plot.goal, plot.holder);
    }
    let name = cliff
        .landmark
        .as_ref()
        .map(|landmark| &landmark.name)
        .or(memory.names.get(CAUSE_NAME));
    name_cause(
        &mut scope,
        name.map_or(NO_CAUSE, |name| name),
        cliff.landmark.as_ref().map(|landmark| landmark.kind),
    );
    scope
}

pub fn name_cause(scope: &mut Scope, name: &str, landmark: Option<LandmarkKind>) {
    let name = crate::grammar::within_sentence(name);
    scope.slot(CAUSE, &name);
    if let Some(kind) = landmark {
        scope.facts = scope.facts | plot::landmark_facts(kind);
        scope.slot("landmark", name);
    }
}

/// A formation as a whole: its feature and the way that it runs, and nothing of any one pitch.
pub fn feature_scope(cliff: &Cliff, formation: &Formation) -> Scope {
    let pitches: Vec<_> = formation
        .pitches
        .iter()
        .filter_map(|id| cliff.pitch(id))
        .collect();
    let ends = pitches
        .first()
        .zip(pitches.last())
        .map(|(first, last)| match cliff.way {
            Way::Up => (first.ends().0, last.ends().1),
            Way::Down => (first.ends().1, last.ends().0),
        });
    let (start, end) = ends.unwrap_or_default();
    let facts = Facts::of([
        (Facts::word_for(formation.feature), true),
        ("crack", is_crack(formation.feature)),
        ("climbing", true),
        ("ordinary", true),
        ("up", !cliff.is_descent()),
        ("down", cliff.is_descent()),
        ("steep", true),
    ]);
    let mut scope = Scope {
        facts,
        ..Scope::default()
    };
    scope.slot("feature", formation.feature);
    scope.slot("side", if end.x < start.x { "left" } else { "right" });
    scope
}

impl Survey {
    pub(super) fn scope(&self, cliff: &Cliff, subject: &Subject) -> Scope {
        let pitches = self.pitches(cliff, subject);
        let mut scope = match subject.kind {
            PlaceKind::Foot => Scope {
                facts: Facts::that("at-foot"),
                ..Scope::default()
            },
            PlaceKind::Summit => Scope {
                facts: Facts::that("at-summit"),
                ..Scope::default()
            },
            PlaceKind::Stance => self.stance_scope(cliff, &cliff.stances[subject.index]),
            PlaceKind::Pitch => {
                let pitch = &cliff.pitches[subject.index];
                self.way(cliff, pitch, [&pitch.from, &pitch.to], pitch.direction())
            }
            PlaceKind::Route => route_scope(cliff, &cliff.routes[subject.index], &pitches),
        };
        let is_place = subject.kind != PlaceKind::Route;
        let share = subject.at.y / f64::from(cliff.environs.height_m);
        scope.facts = scope.facts
            | Facts::of([
                ("low", is_place && share < 0.25),
                ("high", share > 0.75),
                ("loose", pitches.iter().any(|pitch| pitch.loose)),
                ("damp", pitches.iter().any(|pitch| pitch.damp)),
            ]);
        scope
    }

    fn stance_scope(&self, cliff: &Cliff, stance: &Stance) -> Scope {
        use StanceKind::{Alcove, Cave, Foothold, Hanging};
        let facts = Facts::of([
            (&*format!("at-{}", stance.kind), true),
            ("cramped", stance.room <= 2),
            ("roomy", stance.room >= 4),
            ("bivouac", stance.bivouac),
            ("sheltered", matches!(stance.kind, Cave | Alcove)),
            ("floor", !matches!(stance.kind, Hanging | Foothold)),
            ("junction", stance.exits.len() >= 4),
        ]);
        let mut scope = Scope {
            facts,
            ..Scope::default()
        };
        scope.slot("drop", metres(stance.y_m));
        let shows = |exit: &&Exit| {
            self.pitch(cliff, &exit.pitch)
                .is_some_and(|pitch| !pitch.hidden)
        };
        let near = stance
            .exits
            .iter()
            .filter(shows)
            .filter_map(|exit| Some(&self.subjects[self.find(&exit.to)?]));
        // A descent has left the summit behind.
        let is_ahead = |near: &Subject| !cliff.is_descent() || near.kind == PlaceKind::Stance;
        let near = near.filter(|near| near.at.y > stance.y_m && is_ahead(near));
        // A stance is likelier to matter to its neighbour than the summit is.
        let rank = |near: &&Subject| (near.kind == PlaceKind::Stance, near.at.y as i32);
        if let Some(next) = near.max_by_key(rank) {
            scope.mark("next", &next.id);
        }
        scope
    }

    /// A pitch, as it is climbed from one of its ends to the other.
    fn way(
        &self,
        cliff: &Cliff,
        pitch: &Pitch,
        [from, to]: [&str; 2],
        direction: Direction,
    ) -> Scope {
        use Direction::{Down, DownLeft, DownRight, Left, Right, Up, UpLeft, UpRight};
        let far_end = self
            .stance(cliff, to)
            .map(|stance| Facts::that(&format!("to-{}", stance.kind)));
        let facts = Facts::of([
            (pitch.kind.word(), true),
            (pitch.steepness.word(), true),
            (
                "climbing",
                pitch.kind.is_climbing() && !pitch.feature.is_span(),
            ),
            ("loose", pitch.loose),
            ("damp", pitch.damp),
            ("hidden", pitch.hidden),
            ("short", pitch.length_m < 15.0),
            ("traverse", matches!(direction, Left | Right)),
            ("up", matches!(direction, Up | UpLeft | UpRight)),
            ("down", matches!(direction, Down | DownLeft | DownRight)),
            ("leftward", matches!(direction, Left | UpLeft | DownLeft)),
            (
                "rightward",
                matches!(direction, Right | UpRight | DownRight),
            ),
            ("from-ground", from == GROUND),
            ("to-ground", to == GROUND),
            ("from-summit", from == SUMMIT),
            ("to-summit", to == SUMMIT),
        ]);
        let mut scope = Scope {
            facts: facts | climbing(pitch) | far_end.unwrap_or_default(),
            ..Scope::default()
        };
        let (start, end) = pitch.ends();
        scope.slot(
            "side",
            if (end.x < start.x) == (from == pitch.from) {
                "left"
            } else {
                "right"
            },
        );
        scope.slot("feature", pitch.feature);
        scope.slot("grade", pitch.grade);
        scope.slot("length", metres(pitch.length_m));
        scope.mark("from", from);
        scope.mark("to", to);
        scope
    }

    /// One of the ways off the place `at`.
    pub fn exit(&self, cliff: &Cliff, at: usize, exit: &Exit) -> Option<Scope> {
        let here = &self.subjects[at];
        let pitch = self.pitch(cliff, &exit.pitch)?;
        let mut scope = self.way(cliff, pitch, [&here.id, &exit.to], exit.direction);
        let of_pitch = ["crux", "off-route", "on-formation"].map(|fact| {
            (
                fact,
                self.find(&pitch.id)
                    .is_some_and(|pitch| self.is(pitch, fact)),
            )
        });
        scope.facts = scope.facts
            | Facts::of(of_pitch)
            | Facts::of(["low", "high"].map(|fact| (fact, self.is(at, fact))));
        scope.slot("direction", exit.direction);
        scope.slot("distance", metres(exit.distance_m));
        Some(scope)
    }
}

/// A length's mark, rounded as the key's headings are.
fn metres(length: f64) -> String {
    format!("{{{} m}}", length.round().max(1.0))
}

fn is_crack(feature: Feature) -> bool {
    use Feature::{FingerCrack, FistCrack, HandCrack, OffWidth, Seam};
    matches!(
        feature,
        Seam | FingerCrack | HandCrack | FistCrack | OffWidth
    )
}

/// A pitch's feature, and how hard it is.
fn climbing(pitch: &Pitch) -> Facts {
    let effort = match pitch.grade {
        ..=2 => "easy",
        3 | 4 => "middling",
        5 | 6 => "hard",
        _ => "desperate",
    };
    Facts::of([
        (effort, true),
        (Facts::word_for(pitch.feature), true),
        ("crack", is_crack(pitch.feature)),
    ])
}

fn route_scope(cliff: &Cliff, route: &Route, pitches: &[&Pitch]) -> Scope {
    let mut scope = Scope {
        facts: Facts::of([("wandering", pitches.iter().any(|pitch| pitch.is_traverse()))]),
        ..Scope::default()
    };
    scope.slot("pitches", route.pitches.len());
    if let Some(crux) = cliff.crux(route) {
        let is_sustained = pitches
            .iter()
            .filter(|pitch| pitch.grade == crux.grade)
            .count()
            > 1;
        scope.facts = scope.facts | climbing(crux) | Facts::of([("sustained", is_sustained)]);
        scope.mark("crux", &crux.id);
    }
    scope
}
