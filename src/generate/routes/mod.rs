//! Lays stances and pitches on the rock so that they hold the plot, and picks out the routes worth naming.

mod branches;
mod cause;
mod forks;
mod formations;
mod grades;
mod hollow;
mod ids;
mod lanes;
mod layout;
mod lines;
mod outline;
mod owners;
mod pace;
mod pitches;
mod plan;
mod rim;
mod scout;
mod stances;

pub use outline::{GivenPitch, GivenStance, Outline};
pub use owners::Owner;
pub use pace::minutes as typical_minutes;

use std::collections::BTreeMap;

use super::plot::Premise;
use super::rock::{Features, RockMaps};
use crate::Result;
use crate::cliff::{
    Cut, Direction, Environs, Exit, Feature, Formation, Pitch, Point, Rock, Route, Site, Special,
    Stance, Steepness, Way, tenths,
};
use crate::dice::Stream;
use crate::order::Order;
use crate::tables::Row;
use grades::Grader;
use layout::Graph;
use plan::RoutePlan;

/// Enough for those who live there.
const LEAST_ROOM_IN_A_LAIR: u8 = 9;

/// What the earlier stages made.
pub struct Groundwork<'a> {
    pub environs: &'a Environs,
    pub features: &'a Features,
    pub maps: &'a RockMaps,
    pub rock: &'a Rock,
}

/// The ways up or down, with no words yet.
pub struct Climbing<'t> {
    pub stances: Vec<Stance>,
    pub pitches: Vec<Pitch>,
    pub routes: Vec<Route>,
    pub formations: Vec<Formation>,
    pub landmark_site: Site,
    pub barrier: Option<Cut>,
    /// Where the direct line ends.
    pub goal_at: Point,
    pub staging: Staging<'t>,
}

/// Where the parts of the plot have fallen, by id, for the story to tell.
#[derive(Debug, Clone, Default)]
pub struct Staging<'t> {
    /// The stances of `cause`, `lair` and `post`.
    pub marks: BTreeMap<String, String>,
    /// In the order met.
    pub landmark_stances: Vec<String>,
    /// Which formation the cause made.
    pub caused: Option<usize>,
    /// Each way of a fork: its row, its pitch and its stance.
    pub ways: Vec<(&'t Row, String, Option<String>)>,
    pub obstacle: Option<&'t Row>,
    /// How long the sure way takes a typical party.
    pub sure_min: u32,
    pub lines: Vec<OwnedLine<'t>>,
}

/// A line that one part of the plot owns, by id.
#[derive(Debug, Clone)]
pub struct OwnedLine<'t> {
    pub owner: Owner,
    pub pitches: Vec<String>,
    /// The pitches that the owner has written, and its row for each.
    pub rows: Vec<(String, &'t Row)>,
    /// The stance that it leads to, and the others, in the order climbed.
    pub seat: String,
    pub before: Vec<String>,
    pub after: Vec<String>,
}

impl<'t> Staging<'t> {
    pub fn line(&self, owner: Owner) -> Option<&OwnedLine<'t>> {
        self.lines.iter().find(|line| line.owner == owner)
    }
}

pub fn find<'t>(
    face: &Groundwork,
    premise: &Premise<'t>,
    outline: &Outline,
    needs_cave: bool,
    dice: &Stream,
) -> Result<Climbing<'t>> {
    let mut plan = plan::plan(face, premise, outline, dice)?;
    stances::settle(
        &mut plan.layout,
        face.maps,
        face.features,
        needs_cave,
        &dice.fork("kinds"),
    );
    let places = ids::name_knots(&plan.layout, outline, premise.way);
    let mut pitches = pitches::cut(face, &plan, outline, &places, &dice.fork("pitches"));
    price(&plan, &places, outline, &mut pitches);
    let graph = plan.layout.graph();
    let sure_min = grade(
        face,
        &plan,
        &graph,
        outline,
        &mut pitches,
        &mut dice.fork("grades"),
    );

    let RoutePlan {
        layout,
        lanes,
        cause,
        runs,
        forks,
        ..
    } = &plan;
    let id = |link: &usize| pitches[*link].id.clone();
    let place = |knot: usize| places[knot].clone();
    let formation = |run: &formations::LaneRun| Formation {
        feature: pitches[run.links[0]].feature,
        pitches: run.links.iter().map(id).collect(),
        caused: run.is_caused,
        ..Formation::default()
    };
    let line = |holding: &owners::Holding<'t>| OwnedLine {
        owner: holding.owner,
        pitches: holding.links.iter().map(id).collect(),
        rows: holding
            .rows
            .iter()
            .map(|(link, row)| (id(link), *row))
            .collect(),
        seat: place(holding.seat),
        before: holding.before.iter().copied().map(place).collect(),
        after: holding.after.iter().copied().map(place).collect(),
    };
    let marks = [
        ("cause", cause.map(|cause| cause.knot)),
        ("lair", forks.lair),
        ("post", forks.post),
    ];
    let staging = Staging {
        marks: marks
            .into_iter()
            .filter_map(|(mark, knot)| Some((mark.to_owned(), place(knot?))))
            .collect(),
        landmark_stances: plan.landmark_knots().into_iter().map(place).collect(),
        caused: runs.iter().position(|run| run.is_caused),
        ways: forks
            .branches
            .iter()
            .map(|branch| (branch.row, id(&branch.link), branch.knot.map(place)))
            .collect(),
        obstacle: forks.obstacle.map(|(row, _)| row),
        sure_min: sure_min as u32,
        lines: plan.holdings.0.iter().map(line).collect(),
    };
    let crux = forks
        .obstacle
        .map(|(_, link)| &pitches[link])
        .filter(|crux| crux.feature == Feature::Roof);
    let barrier =
        crux.map(|crux| formations::barrier(face, crux, &pitches, &mut dice.fork("barrier")));
    let formations = runs.iter().map(formation).collect();
    let routes = name_routes(&plan, &graph, &pitches);
    if lanes.way == Way::Up {
        pace::hold_open(&routes, &mut pitches);
    }

    pitches.order_by_key(|pitch| ids::number(&pitch.id));
    let stance = |knot: usize| {
        let dice = &mut dice.fork("room").nth(knot as u64);
        let given = outline.stances.get(knot);
        let mut stance = stances::stance(layout, knot, &places[knot], given, dice);
        stance.exits = exits(&places[knot], &pitches);
        // Only a big wall has stances between its sites.
        stance.terse = outline.is_empty() && lanes.site_at(layout.knots[knot].at.y).is_none();
        if forks.lair == Some(knot) && given.is_none() {
            stance.room = stance.room.max(LEAST_ROOM_IN_A_LAIR);
        }
        stance
    };
    let mut stances: Vec<_> = layout.stances().map(stance).collect();
    stances.order_by_key(|stance| ids::number(&stance.id));
    Ok(Climbing {
        stances,
        pitches,
        routes,
        formations,
        landmark_site: cause.map_or_else(
            || cause::clearing(layout, face.environs.width_m.into()),
            |cause| cause.site,
        ),
        barrier: barrier.filter(|barrier| barrier.line.len() > 1),
        goal_at: lanes
            .direct
            .knots
            .last()
            .map_or(face.rock.top, |knot| layout.knots[*knot].at),
        staging,
    })
}

/// One exit for each pitch that touches a place.
pub fn exits(place: &str, pitches: &[Pitch]) -> Vec<Exit> {
    let exit = |pitch: &Pitch| {
        let (start, end) = pitch.ends();
        let (here, there) = if pitch.from == place {
            (start, end)
        } else {
            (end, start)
        };
        Exit {
            pitch: pitch.id.clone(),
            to: pitch.beyond(place).to_owned(),
            direction: Direction::between(here, there),
            distance_m: tenths(here.distance(there)),
            ..Exit::default()
        }
    };
    pitches
        .iter()
        .filter(|pitch| pitch.from == place || pitch.to == place)
        .map(exit)
        .collect()
}

/// Puts each way's rules on its pitch.
fn price(plan: &RoutePlan, places: &[String], outline: &Outline, pitches: &mut [Pitch]) {
    let forks = &plan.forks;
    let watched = forks.post.or(forks.lair).map(|post| Special::Watched {
        from: places[post].clone(),
    });
    for branch in &forks.branches {
        let fields = branch.row.fields();
        let placed = |special: &Special| match special {
            Special::Watched { .. } => watched.clone(),
            Special::Locked { .. } => forks.key_to(branch.link).map(|key| Special::Locked {
                key: places[key].clone(),
            }),
            _ => Some(special.clone()),
        };
        let pitch = &mut pitches[branch.link];
        pitch
            .specials
            .extend(fields.contents.specials.iter().filter_map(placed));
        pitch.conditions.extend(&fields.contents.conditions);
        // Bad rock lasts as long as its formation.
        let run = plan
            .runs
            .iter()
            .find(|run| run.links.contains(&branch.link));
        let next = run.and_then(|run| {
            run.links
                .iter()
                .skip_while(|link| **link != branch.link)
                .nth(1)
        });
        let next = next.filter(|link| !plan.ways().contains_key(link));
        for link in [branch.link].iter().chain(next) {
            pitches[*link].loose |= fields.fork.loose;
        }
    }
    for (link, row) in plan.holdings.rows() {
        let fields = row.fields();
        let pitch = &mut pitches[link];
        // A lock needs a fork for its key, and a one-way pitch that led down would be a trap.
        let leg = plan.layout.leg(&plan.layout.links[link]);
        let rises = plan.lanes.way == Way::Up && leg.map(|end| end.y).is_sorted();
        let placed = |special: &Special| match special {
            Special::Watched { .. } => watched.clone(),
            Special::Locked { .. } => None,
            Special::OneWay => rises.then_some(Special::OneWay),
            _ => Some(special.clone()),
        };
        pitch
            .specials
            .extend(fields.contents.specials.iter().filter_map(placed));
        pitch.conditions.extend(&fields.contents.conditions);
        pitch.loose |= fields.fork.loose;
    }
    if let Some(link) = forks.watched.filter(|link| *link >= outline.pitches.len()) {
        pitches[link].specials.extend(watched);
    }
}

/// Gives the minutes that the sure way takes.
fn grade(
    face: &Groundwork,
    plan: &RoutePlan,
    graph: &Graph,
    outline: &Outline,
    pitches: &mut [Pitch],
    dice: &mut Stream,
) -> f64 {
    let grader = Grader {
        graph,
        lanes: &plan.lanes,
        ways: &plan.ways(),
        holdings: &plan.holdings,
        crux: plan.forks.obstacle.map(|(_, link)| link),
        base: face.environs.base_grade,
        given: outline.pitches.len(),
    };
    for (link, pitch) in pitches.iter_mut().enumerate() {
        let resistance = pitches::mean(&pitch.line, |at| face.maps.resistance(at));
        let given = outline.pitches.get(link).and_then(|given| given.grade);
        pitch.grade = given.unwrap_or(grader.roll(link, pitch, resistance, dice));
    }
    let sure_min = grader.tune(pitches);
    for (link, pitch) in pitches.iter_mut().enumerate() {
        let is_given = outline
            .pitches
            .get(link)
            .is_some_and(|given| given.steepness.is_some());
        let is_crux = plan.forks.obstacle.is_some_and(|(_, crux)| crux == link);
        if is_crux && pitch.feature != Feature::Snow {
            pitch.steepness = pitch.steepness.max(Steepness::Steep);
        }
        if pitch.specials.contains(&Special::FreeHanging) && !is_given {
            pitch.steepness = Steepness::Overhanging;
        }
        let is_escape =
            plan.forks.obstacle.is_some() && plan.lanes.long.links.last() == Some(&link);
        // Only a roof's holds are ever good enough to make an overhang this easy.
        if (pitch.grade <= 2 || is_escape) && pitch.feature != Feature::Roof && !is_given {
            pitch.steepness = pitch.steepness.min(Steepness::Steep);
        }
    }
    sure_min
}

/// The direct line, the long line, and a way by each of the other lanes.
fn name_routes(plan: &RoutePlan, graph: &Graph, pitches: &[Pitch]) -> Vec<Route> {
    let lanes = &plan.lanes;
    let thirds: Vec<_> = lanes
        .thirds
        .iter()
        .flat_map(|lane| lane.links.iter().copied())
        .collect();
    let outliers = lanes.outliers.iter().map(|lane| &lane.links);
    let [start, goal] = Graph::ends(lanes.way);
    let mut routes: Vec<Vec<usize>> = Vec::new();
    for lane in [&lanes.direct.links, &lanes.long.links, &thirds]
        .into_iter()
        .chain(outliers)
    {
        let is_locked = |link: usize| {
            pitches[link]
                .specials
                .iter()
                .any(|special| matches!(special, Special::Locked { .. }))
        };
        let cost = |link: usize| {
            let cost = if lane.contains(&link) {
                1
            } else {
                100 + u32::from(!lanes.direct.links.contains(&link))
            };
            (!pitches[link].hidden).then_some(cost)
        };
        let Some(mut route) = graph.cheapest(start, goal, cost) else {
            continue;
        };
        // A route through a lock goes by way of its key.
        if let Some(key) = route
            .iter()
            .find(|link| is_locked(**link))
            .and_then(|link| plan.forks.key_to(*link))
        {
            let key = plan.layout.node(key);
            let to_key = graph.cheapest(start, key, |link| cost(link).filter(|_| !is_locked(link)));
            // The way on from the key is back through the lock.
            let escape = lanes.long.links.last().filter(|link| !lane.contains(link));
            let onward = graph.cheapest(key, goal, |link| {
                cost(link).filter(|_| Some(&link) != escape)
            });
            route = [to_key, onward].into_iter().flatten().flatten().collect();
        }
        if route
            .iter()
            .any(|link| !routes.iter().any(|named| named.contains(link)))
            && !lane.is_empty()
        {
            routes.push(route);
        }
    }
    let route = |(n, links): (usize, Vec<usize>)| Route {
        id: format!("R{n}"),
        pitches: links
            .into_iter()
            .map(|link| pitches[link].id.clone())
            .collect(),
        ..Route::default()
    };
    (1..).zip(routes).map(route).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cliff::{Point, pt};
    use crate::generate::rock;

    /// Runs `test` on 40 rocks, with a way to place stances on each by any maps.
    fn on_many_rocks(mut test: impl FnMut(&Rock, &RockMaps, &dyn Fn(&RockMaps) -> Vec<Point>)) {
        let environs = &Environs {
            base_grade: 4,
            height_m: 110,
            width_m: 110,
            ..Environs::default()
        };
        let features = &Features(vec![(Feature::HandCrack, 1.0)]);
        for dice in (0..40).map(Stream::new) {
            let maps = RockMaps::new(&dice, rock::grain(environs));
            let rock = &rock::build(environs, &maps, &[], &dice);
            test(rock, &maps, &|maps| {
                let climbing = find(
                    &Groundwork {
                        environs,
                        features,
                        maps,
                        rock,
                    },
                    &Premise::default(),
                    &Outline::default(),
                    false,
                    &dice,
                );
                climbing.unwrap().stances.iter().map(Stance::at).collect()
            });
        }
    }

    #[test]
    fn stances_sit_on_better_rock_than_random_places() {
        let mut better = 0;
        let mut dice = Stream::new(1);
        on_many_rocks(|rock, maps, place| {
            let mean = |places: &[Point]| {
                places.iter().map(|at| maps.footing(*at)).sum::<f64>() / places.len() as f64
            };
            let random = (0..600).map(|_| pt(dice.between(0.0, 110.0), dice.between(0.0, 110.0)));
            let random: Vec<_> = random.filter(|at| rock.holds(*at)).collect();
            better += usize::from(mean(&place(maps)) > mean(&random));
        });
        assert!(better >= 36, "better on only {better} rocks of 40");
    }

    #[test]
    fn stances_move_when_only_the_noise_changes() {
        let mut moved = 0;
        let mut all = 0;
        on_many_rocks(|rock, maps, place| {
            let (before, after) = (
                place(maps),
                place(&RockMaps::new(&Stream::new(999), rock.grain)),
            );
            assert_eq!(before, place(maps));
            moved += before
                .iter()
                .filter(|a| after.iter().all(|b| a.distance(*b) > 1.0))
                .count();
            all += before.len();
        });
        assert!(moved * 4 > all * 3, "only {moved} of {all} moved");
    }
}
