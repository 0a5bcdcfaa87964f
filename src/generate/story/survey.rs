//! The cliff as the tables see it: each place, what is true of it, and what lies next to it.

use std::collections::HashMap;

use crate::cliff::{
    Cliff, Direction, Exit, Feature, GROUND, Landmark, Pitch, Point, Route, SUMMIT, Stance,
    StanceKind, along, pt,
};
use crate::generate::environs;
use crate::tables::{Facts, Ground, Scope};

/// The foot, the summit, a stance, a pitch or a route.
pub struct Spot {
    pub id: String,
    pub ground: Ground,
    /// In the cliff's list of its sort.
    pub index: usize,
    pub at: Point,
    pub scope: Scope,
    /// A pitch's ends; a stance's pitches and their far ends; a route's pitches and stances, each first
    /// listed in the order climbed.
    pub touches: Vec<usize>,
}

pub struct Survey {
    pub spots: Vec<Spot>,
    ids: HashMap<String, usize>,
}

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
    if let Some(landmark) = &cliff.landmark {
        add_landmark(&mut scope, landmark);
    }
    scope
}

pub fn add_landmark(scope: &mut Scope, landmark: &Landmark) {
    scope.facts =
        scope.facts | Facts::that("landmark") | Facts::that(&format!("landmark-{}", landmark.kind));
    scope.slot("landmark", crate::grammar::within_sentence(&landmark.name));
}

impl Survey {
    pub fn of(cliff: &Cliff) -> Self {
        let spot = |ground, index, id: &str, at| Spot {
            id: id.into(),
            ground,
            index,
            at,
            scope: Scope::default(),
            touches: Vec::new(),
        };
        let mut spots = vec![
            spot(Ground::Foot, 0, GROUND, pt(cliff.rock.top.x, 0.0)),
            spot(Ground::Summit, 0, SUMMIT, cliff.rock.top),
        ];
        spots.extend(
            cliff
                .stances
                .iter()
                .enumerate()
                .map(|(index, stance)| spot(Ground::Stance, index, &stance.id, stance.at())),
        );
        spots.extend(cliff.pitches.iter().enumerate().map(|(index, pitch)| {
            spot(Ground::Pitch, index, &pitch.id, along(&pitch.line, 0.5).0)
        }));
        spots.extend(
            cliff
                .routes
                .iter()
                .enumerate()
                .map(|(index, route)| spot(Ground::Route, index, &route.id, Point::default())),
        );
        let ids = spots.iter().map(|spot| spot.id.clone()).zip(0..).collect();
        let mut survey = Self { spots, ids };
        for at in 0..survey.spots.len() {
            survey.spots[at].touches = survey.touching(cliff, &survey.spots[at]);
        }
        for at in 0..survey.spots.len() {
            survey.spots[at].scope = survey.scope(cliff, &survey.spots[at]);
        }
        survey.compare_routes(cliff);
        survey
    }

    pub fn find(&self, id: &str) -> Option<usize> {
        self.ids.get(id).copied()
    }

    pub fn all(&self, ground: Ground) -> Vec<usize> {
        (0..self.spots.len())
            .filter(|at| self.spots[*at].ground == ground)
            .collect()
    }

    pub fn is(&self, at: usize, fact: &str) -> bool {
        self.spots[at].scope.facts.meets(Facts::that(fact))
    }

    fn add(&mut self, at: usize, fact: &str) {
        self.spots[at].scope.facts = self.spots[at].scope.facts | Facts::that(fact);
    }

    fn pitch<'c>(&self, cliff: &'c Cliff, id: &str) -> Option<&'c Pitch> {
        let spot = self
            .find(id)
            .map(|at| &self.spots[at])
            .filter(|spot| spot.ground == Ground::Pitch)?;
        Some(&cliff.pitches[spot.index])
    }

    fn stance<'c>(&self, cliff: &'c Cliff, id: &str) -> Option<&'c Stance> {
        let spot = self
            .find(id)
            .map(|at| &self.spots[at])
            .filter(|spot| spot.ground == Ground::Stance)?;
        Some(&cliff.stances[spot.index])
    }

    /// The pitches that a spot touches.
    fn pitches<'c>(&self, cliff: &'c Cliff, spot: &Spot) -> Vec<&'c Pitch> {
        spot.touches
            .iter()
            .filter_map(|at| self.pitch(cliff, &self.spots[*at].id))
            .collect()
    }

    fn touching(&self, cliff: &Cliff, spot: &Spot) -> Vec<usize> {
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
        match spot.ground {
            Ground::Foot | Ground::Summit => exits(cliff.exits(&spot.id)),
            Ground::Stance => exits(&cliff.stances[spot.index].exits),
            Ground::Pitch => ends(&cliff.pitches[spot.index]).collect(),
            Ground::Route => {
                let pitches = cliff.routes[spot.index]
                    .pitches
                    .iter()
                    .filter_map(|id| self.pitch(cliff, id));
                pitches
                    .flat_map(|pitch| self.find(&pitch.id).into_iter().chain(ends(pitch)))
                    .collect()
            }
        }
    }

    fn scope(&self, cliff: &Cliff, spot: &Spot) -> Scope {
        let pitches = self.pitches(cliff, spot);
        let mut scope = match spot.ground {
            Ground::Foot => Scope {
                facts: Facts::that("at-foot"),
                ..Scope::default()
            },
            Ground::Summit => Scope {
                facts: Facts::that("at-summit"),
                ..Scope::default()
            },
            Ground::Stance => self.stance_scope(cliff, &cliff.stances[spot.index]),
            Ground::Pitch => {
                let pitch = &cliff.pitches[spot.index];
                self.way(cliff, pitch, [&pitch.from, &pitch.to], pitch.direction())
            }
            Ground::Route => route_scope(cliff, &cliff.routes[spot.index], &pitches),
        };
        let (site, is_place) = (cliff.rock.landmark_site, spot.ground != Ground::Route);
        let (share, is_wall) = (
            spot.at.y / f64::from(cliff.environs.height_m),
            spot.at.y > 0.0 && spot.id != SUMMIT,
        );
        scope.facts = scope.facts
            | Facts::of([
                ("low", is_place && share < 0.25),
                ("high", share > 0.75),
                ("loose", pitches.iter().any(|pitch| pitch.loose)),
                ("damp", pitches.iter().any(|pitch| pitch.damp)),
                (
                    "near-landmark",
                    is_wall
                        && cliff.landmark.as_ref().is_some_and(|landmark| {
                            match landmark.kind.is_on_summit() {
                                true => spot.at.distance(cliff.rock.top) < 25.0,
                                false => spot.at.distance(site.at) < site.size_m / 2.0 + 15.0,
                            }
                        }),
                ),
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
            .filter_map(|exit| Some(&self.spots[self.find(&exit.to)?]));
        let near = near.filter(|near| near.at.y > stance.y_m);
        // A stance is likelier to matter to its neighbour than the summit is.
        let rank = |near: &&Spot| (near.ground == Ground::Stance, near.at.y as i32);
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
        let (here, pitch) = (&self.spots[at], self.pitch(cliff, &exit.pitch)?);
        let mut scope = self.way(cliff, pitch, [&here.id, &exit.to], exit.direction);
        let of_pitch = ["crux", "off-route"].map(|fact| {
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
        let routes = self.all(Ground::Route);
        let measure = |at: &usize| {
            let pitches = self.pitches(cliff, &self.spots[*at]);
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
            if let Some(crux) = self.spots[route]
                .scope
                .marks
                .first()
                .and_then(|(_, id)| self.find(id))
            {
                self.add(crux, "crux");
            }
        }
        let mut is_off = vec![true; self.spots.len()];
        measures
            .iter()
            .min()
            .iter()
            .flat_map(|easiest| &self.spots[easiest.2].touches)
            .for_each(|at| is_off[*at] = false);
        for at in [Ground::Stance, Ground::Pitch]
            .map(|ground| self.all(ground))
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
