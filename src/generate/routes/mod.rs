//! Places stances on the rock, joins them with pitches, and picks out the routes worth naming.

mod branches;
mod corridors;
mod grades;
mod lines;
mod outline;
mod pitches;
mod plan;
mod rim;
mod scout;
mod stances;
mod web;

pub use outline::{GivenPitch, GivenStance, Outline};

use crate::Result;
use crate::cliff::{
    Direction, Environs, Exit, Feature, GROUND, Pitch, Rock, Route, SUMMIT, Site, Stance,
    Steepness, tenths,
};
use crate::dice::Stream;
use crate::generate::rock::{Features, RockMaps};
use web::{Role, Ways, Web};

/// What the earlier stages made.
pub struct Face<'a> {
    pub environs: &'a Environs,
    pub features: &'a Features,
    pub maps: &'a RockMaps,
    pub rock: &'a Rock,
}

/// The ways up, with no words yet.
pub struct Climbing {
    pub stances: Vec<Stance>,
    pub pitches: Vec<Pitch>,
    pub routes: Vec<Route>,
    pub landmark_site: Site,
}

pub fn find(face: &Face, outline: &Outline, needs_cave: bool, dice: &Stream) -> Result<Climbing> {
    let (mut web, corridors) = plan::plan(face, outline, &mut dice.fork("plan"))?;
    stances::settle(
        &mut web,
        face.maps,
        face.features,
        needs_cave,
        &dice.fork("kinds"),
    );
    let places = name_knots(&web, outline);
    let mut pitches = pitches::cut(face, &web, outline, &places, &dice.fork("pitches"));

    let ways = web.graph();
    let resistance: Vec<_> = pitches
        .iter()
        .map(|pitch| pitches::mean(&pitch.line, |at| face.maps.resistance(at)))
        .collect();
    let grading = grades::grade(
        &web,
        &ways,
        &resistance,
        face.environs.base_grade,
        &mut dice.fork("grades"),
    );
    for (link, pitch) in pitches.iter_mut().enumerate() {
        let given = outline.pitches.get(link);
        pitch.grade = given
            .and_then(|given| given.grade)
            .unwrap_or(grading.grades[link]);
        // Only a roof's holds are ever good enough to make an overhang this easy.
        if pitch.grade <= 2
            && pitch.feature != Feature::Roof
            && given.is_none_or(|given| given.steepness.is_none())
        {
            pitch.steepness = pitch.steepness.min(Steepness::Steep);
        }
    }
    let routes = pick_routes(&ways, &pitches, grading.easy_way, &corridors);
    let lines: Vec<_> = pitches.iter().map(|pitch| pitch.line.clone()).collect();
    let landmark_site = branches::clearing(&web, &lines, face.environs.width_m.into());

    pitches.sort_by_key(|pitch| number(&pitch.id));
    let stance = |knot: usize| Stance {
        exits: exits(&places[knot], &pitches),
        ..stances::stance(
            &web,
            knot,
            &places[knot],
            outline.stances.get(knot),
            &mut dice.fork("room").nth(knot as u64),
        )
    };
    let mut stances: Vec<_> = web.stances().map(stance).collect();
    stances.sort_by_key(|stance| number(&stance.id));
    Ok(Climbing {
        stances,
        pitches,
        routes,
        landmark_site,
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

fn number(id: &str) -> u32 {
    id.get(1..)
        .and_then(|digits| digits.parse().ok())
        .unwrap_or(0)
}

/// Ids for things at these heights, counted from the foot. The first of them have theirs already.
fn count_up(letter: char, given: Vec<String>, heights: &[Option<f64>]) -> Vec<String> {
    let mut rest: Vec<_> = (given.len()..heights.len())
        .filter_map(|n| Some((heights[n]?, n)))
        .collect();
    rest.sort_by(|a, b| a.0.total_cmp(&b.0));
    let last = given.iter().map(|id| number(id)).max().unwrap_or(0);
    let mut ids = given;
    ids.resize(heights.len(), String::new());
    for (next, (_, n)) in (last + 1..).zip(rest) {
        ids[n] = format!("{letter}{next}");
    }
    ids
}

/// The id of the place that each knot is.
fn name_knots(web: &Web, outline: &Outline) -> Vec<String> {
    let heights: Vec<_> = web
        .knots
        .iter()
        .map(|knot| (knot.role == Role::Stance).then_some(knot.at.y))
        .collect();
    let ids = count_up(
        'S',
        outline
            .stances
            .iter()
            .map(|stance| stance.id.clone())
            .collect(),
        &heights,
    );
    let place = |(id, knot): (String, &web::Knot)| match knot.role {
        Role::Foot => GROUND.to_owned(),
        Role::Top => SUMMIT.to_owned(),
        Role::Stance => id,
    };
    ids.into_iter().zip(&web.knots).map(place).collect()
}

/// The easy way, the direct way, and those main lines that are mostly new ground.
fn pick_routes(
    ways: &Ways,
    pitches: &[Pitch],
    easy_way: Vec<usize>,
    corridors: &[Vec<usize>],
) -> Vec<Route> {
    let known = |link: usize, cost: u32| (!pitches[link].hidden).then_some(cost);
    let gentlest = ways.ascent(|link| known(link, 1 << (2 * pitches[link].grade.min(11))));
    let crux = |route: &Vec<usize>| route.iter().map(|link| pitches[*link].grade).max();
    let easiest = [Some(easy_way).filter(|way| !way.is_empty()), gentlest]
        .into_iter()
        .flatten()
        .min_by_key(crux);
    let direct = ways.ascent(|link| known(link, 1000 + pitches[link].length_m as u32));
    let along = |corridor: &Vec<usize>| {
        ways.ascent(|link| known(link, if corridor.contains(&link) { 1 } else { 100 }))
    };
    let mut routes: Vec<Vec<usize>> = Vec::new();
    for route in [easiest, direct]
        .into_iter()
        .chain(corridors.iter().map(along))
        .flatten()
    {
        let fresh = route
            .iter()
            .filter(|link| !routes.iter().any(|named| named.contains(link)))
            .count();
        if fresh > 0
            && (routes.len() < 2 || 2 * fresh >= route.len())
            && routes.len() < 4 + pitches.len() / 100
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
                    &Face {
                        environs,
                        features,
                        maps,
                        rock,
                    },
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
        let (mut better, mut dice) = (0, Stream::new(1));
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
        let (mut moved, mut all) = (0, 0);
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
