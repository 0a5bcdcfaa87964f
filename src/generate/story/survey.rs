//! The cliff as the tables see it: each place, what is true of it, and what lies next to it.

use std::collections::HashMap;

use crate::cliff::{
    Cliff, Direction, Exit, Feature, Formation, GROUND, LandmarkKind, Pitch, Point, Route, SUMMIT,
    Stance, StanceKind, along, pt,
};
use crate::generate::{environs, plot};
use crate::tables::{Facts, PlaceKind, Scope};

/// The foot, the summit, a stance, a pitch or a route.
pub struct Subject {
    pub id: String,
    pub kind: PlaceKind,
    /// In the cliff's list of its sort.
    pub index: usize,
    pub at: Point,
    pub scope: Scope,
    /// A pitch's ends; a stance's pitches and their far ends; a route's pitches and stances, each first
    /// listed in the order climbed.
    pub touches: Vec<usize>,
}

pub struct Survey {
    pub subjects: Vec<Subject>,
    ids: HashMap<String, usize>,
}

/// The name of the slot, and of the mark, for what shaped the cliff.
pub const CAUSE: &str = "cause";
/// Where its name is kept among the cliff's names. No slot can spell it.
pub const CAUSE_NAME: &str = "the cause";
/// A place this near the edge of a landmark is near it.
const NEAR_LANDMARK_M: f64 = 15.0;

pub const FOOT: usize = 0;
pub const TOP: usize = 1;

/// What holds all over the cliff.
pub fn whole(cliff: &Cliff) -> Scope {
    let mut scope = environs::scope(&cliff.environs);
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
        name.map_or("the cliff", |name| name),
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
        .map(|(first, last)| (first.ends().0, last.ends().1));
    let (start, end) = ends.unwrap_or_default();
    let facts = Facts::of([
        (Facts::word_for(formation.feature), true),
        ("crack", is_crack(formation.feature)),
        ("climbing", true),
        ("ordinary", true),
        ("up", true),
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
    pub fn of(cliff: &Cliff) -> Self {
        let subject = |kind, index, id: &str, at| Subject {
            id: id.into(),
            kind,
            index,
            at,
            scope: Scope::default(),
            touches: Vec::new(),
        };
        let mut subjects = vec![
            subject(PlaceKind::Foot, 0, GROUND, pt(cliff.rock.top.x, 0.0)),
            subject(PlaceKind::Summit, 0, SUMMIT, cliff.rock.top),
        ];
        subjects.extend(
            cliff
                .stances
                .iter()
                .enumerate()
                .map(|(index, stance)| subject(PlaceKind::Stance, index, &stance.id, stance.at())),
        );
        subjects.extend(cliff.pitches.iter().enumerate().map(|(index, pitch)| {
            subject(
                PlaceKind::Pitch,
                index,
                &pitch.id,
                along(&pitch.line, 0.5).0,
            )
        }));
        subjects.extend(
            cliff.routes.iter().enumerate().map(|(index, route)| {
                subject(PlaceKind::Route, index, &route.id, Point::default())
            }),
        );
        let ids = subjects
            .iter()
            .map(|subject| subject.id.clone())
            .zip(0..)
            .collect();
        let mut survey = Self { subjects, ids };
        for at in 0..survey.subjects.len() {
            survey.subjects[at].touches = survey.touching(cliff, &survey.subjects[at]);
        }
        for at in 0..survey.subjects.len() {
            survey.subjects[at].scope = survey.scope(cliff, &survey.subjects[at]);
        }
        survey.compare_routes(cliff);
        survey.note_landmark(cliff);
        survey.note_formations(cliff);
        survey
    }

    pub fn note_landmark(&mut self, cliff: &Cliff) {
        let Some(landmark) = &cliff.landmark else {
            return;
        };
        let site = cliff.rock.landmark_site;
        let middle = if landmark.kind.is_on_summit() {
            cliff.rock.top
        } else {
            site.at
        };
        for at in [PlaceKind::Stance, PlaceKind::Pitch]
            .map(|kind| self.all(kind))
            .concat()
        {
            if self.subjects[at].at.distance(middle) < site.size_m / 2.0 + NEAR_LANDMARK_M {
                self.add(at, "near-landmark");
            }
        }
    }

    /// Tells each pitch, the stance above it, and each route which named formation it is on. A route is known by one
    /// that no earlier route follows.
    pub fn note_formations(&mut self, cliff: &Cliff) {
        for formation in cliff
            .formations
            .iter()
            .filter(|formation| !formation.name.is_empty())
        {
            let pitches: Vec<_> = formation
                .pitches
                .iter()
                .filter_map(|id| self.find(id))
                .collect();
            let heads = pitches
                .iter()
                .filter_map(|at| self.subjects[*at].touches.last().copied());
            let follows = |route: &usize| {
                pitches
                    .iter()
                    .all(|pitch| self.subjects[*route].touches.contains(pitch))
            };
            let route = self.all(PlaceKind::Route).into_iter().find(follows);
            for at in Vec::from_iter(heads.chain(route).chain(pitches.iter().copied())) {
                if !self.is(at, "on-formation") {
                    self.add(at, "on-formation");
                    self.subjects[at]
                        .scope
                        .slot("formation", formation.name.trim_start_matches("The "));
                }
            }
        }
    }

    pub fn find(&self, id: &str) -> Option<usize> {
        self.ids.get(id).copied()
    }

    pub fn all(&self, kind: PlaceKind) -> Vec<usize> {
        (0..self.subjects.len())
            .filter(|at| self.subjects[*at].kind == kind)
            .collect()
    }

    pub fn is(&self, at: usize, fact: &str) -> bool {
        self.subjects[at].scope.facts.meets(Facts::that(fact))
    }

    fn add(&mut self, at: usize, fact: &str) {
        self.subjects[at].scope.facts = self.subjects[at].scope.facts | Facts::that(fact);
    }

    fn pitch<'c>(&self, cliff: &'c Cliff, id: &str) -> Option<&'c Pitch> {
        let subject = self
            .find(id)
            .map(|at| &self.subjects[at])
            .filter(|subject| subject.kind == PlaceKind::Pitch)?;
        Some(&cliff.pitches[subject.index])
    }

    fn stance<'c>(&self, cliff: &'c Cliff, id: &str) -> Option<&'c Stance> {
        let subject = self
            .find(id)
            .map(|at| &self.subjects[at])
            .filter(|subject| subject.kind == PlaceKind::Stance)?;
        Some(&cliff.stances[subject.index])
    }

    /// The pitches that a subject touches.
    fn pitches<'c>(&self, cliff: &'c Cliff, subject: &Subject) -> Vec<&'c Pitch> {
        subject
            .touches
            .iter()
            .filter_map(|at| self.pitch(cliff, &self.subjects[*at].id))
            .collect()
    }

    fn touching(&self, cliff: &Cliff, subject: &Subject) -> Vec<usize> {
        let exits = |exits: &[Exit]| {
            exits
                .iter()
                .flat_map(|exit| [&exit.pitch, &exit.to])
                .filter_map(|id| self.find(id))
                .collect()
        };
        let ends = |pitch: &Pitch| {
            [&pitch.from, &pitch.to]
                .map(|id| self.find(id))
                .into_iter()
                .flatten()
        };
        match subject.kind {
            PlaceKind::Foot | PlaceKind::Summit => exits(cliff.exits(&subject.id)),
            PlaceKind::Stance => exits(&cliff.stances[subject.index].exits),
            PlaceKind::Pitch => ends(&cliff.pitches[subject.index]).collect(),
            PlaceKind::Route => {
                let pitches = cliff.routes[subject.index]
                    .pitches
                    .iter()
                    .filter_map(|id| self.pitch(cliff, id));
                pitches
                    .flat_map(|pitch| self.find(&pitch.id).into_iter().chain(ends(pitch)))
                    .collect()
            }
        }
    }

    fn scope(&self, cliff: &Cliff, subject: &Subject) -> Scope {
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
        let near = near.filter(|near| near.at.y > stance.y_m);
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
            ("climbing", pitch.kind.is_climbing()),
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

    /// The facts that depend on how the routes compare.
    fn compare_routes(&mut self, cliff: &Cliff) {
        let routes = self.all(PlaceKind::Route);
        let measure = |at: &usize| {
            let pitches = self.pitches(cliff, &self.subjects[*at]);
            (
                pitches.iter().map(|pitch| pitch.grade).max(),
                pitches.len(),
                *at,
            )
        };
        let measures: Vec<_> = routes.iter().map(measure).collect();
        for &(crux, pitches, route) in &measures {
            let others = || measures.iter().filter(|other| other.2 != route);
            // A superlative is true only if no other route ties.
            let bests = [
                ("easiest", others().all(|other| other.0 > crux)),
                ("hardest", others().all(|other| other.0 < crux)),
                ("shortest", others().all(|other| other.1 > pitches)),
            ];
            for (fact, _) in bests
                .iter()
                .filter(|(_, holds)| *holds && measures.len() > 1)
            {
                self.add(route, fact);
            }
            if let Some(crux) = self.subjects[route]
                .scope
                .marks
                .first()
                .and_then(|(_, id)| self.find(id))
            {
                self.add(crux, "crux");
            }
        }
        let mut is_off = vec![true; self.subjects.len()];
        measures
            .iter()
            .min()
            .iter()
            .flat_map(|easiest| &self.subjects[easiest.2].touches)
            .for_each(|at| is_off[*at] = false);
        for at in [PlaceKind::Stance, PlaceKind::Pitch]
            .map(|kind| self.all(kind))
            .concat()
            .into_iter()
            .filter(|at| is_off[*at])
        {
            self.add(at, "off-route");
        }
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
