//! The cliff as the tables see it: each place, what is true of it, and what lies next to it.

mod scopes;

use std::collections::HashMap;

pub use scopes::{CAUSE, CAUSE_NAME, NO_CAUSE, feature_scope, name_cause, whole};

use crate::cliff::{Cliff, Exit, GROUND, Pitch, Point, SUMMIT, Stance, Way, along, pt};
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

/// A place this near the edge of a landmark is near it.
const NEAR_LANDMARK_M: f64 = 15.0;

pub const FOOT: usize = 0;
pub const TOP: usize = 1;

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

    /// The subject where the party starts, and the one where the goal is.
    pub fn ends(way: Way) -> [usize; 2] {
        match way {
            Way::Up => [FOOT, TOP],
            Way::Down => [TOP, FOOT],
        }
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

    /// Tells each pitch, the stance that it leads to, and each route which named formation it is on. A route is known by one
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
            let heads = formation
                .pitches
                .iter()
                .filter_map(|id| self.find(cliff.pitch(id)?.far_end(cliff.way)));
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
