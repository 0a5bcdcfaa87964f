//! Grades come from the rock, and are then tuned so that the easy way is the long way.

use super::web::{Ways, Web};
use crate::cliff::PitchKind;
use crate::dice::Stream;

pub struct Grading {
    /// For each link.
    pub grades: Vec<u8>,
    /// The links of the route with the easiest crux.
    pub easy_way: Vec<usize>,
}

/// `resistance` is that of the rock under each link.
pub fn grade(web: &Web, ways: &Ways, resistance: &[f64], base: u8, dice: &mut Stream) -> Grading {
    let rolled = |link: usize| match web.links[link].kind {
        PitchKind::Walk => 1,
        PitchKind::Tyrolean | PitchKind::Tunnel => dice.die(base.min(3).into()) as u8,
        _ => ((f64::from(base) + 7.0 * (resistance[link] - 0.48) + dice.about(1.3)).round() as u8)
            .clamp(1, base + 2),
    };
    let mut grades: Vec<u8> = (0..web.links.len()).map(rolled).collect();
    let fewest = ways.ascent(|_| Some(1)).map_or(0, |route| route.len());
    let easy_way = wander(web, ways, resistance, fewest, dice);
    let ceiling = (base - dice.below(2) as u8).max(1);
    let steepest = |links: &mut dyn Iterator<Item = usize>| {
        links.max_by(|a, b| resistance[*a].total_cmp(&resistance[*b]))
    };
    let climbed = |link: &usize| !web.links[*link].kind.may_cross();
    easy_way
        .iter()
        .for_each(|link| grades[*link] = grades[*link].min(ceiling));
    let mut cruxes = Vec::from_iter(steepest(&mut easy_way.iter().copied()));
    cruxes.iter().for_each(|link| grades[*link] = ceiling);
    // Every route as short as the easy way must pay for it with a harder crux.
    while let Some(crux) = ways
        .ascent(|link| (grades[link] <= ceiling).then_some(1))
        .filter(|route| route.len() < easy_way.len().min(fewest + 2))
        .and_then(|route| {
            steepest(
                &mut route
                    .into_iter()
                    .filter(climbed)
                    .filter(|link| !easy_way.contains(link)),
            )
        })
    {
        grades[crux] = ceiling + dice.die(2) as u8;
        cruxes.push(crux);
    }
    // The face as a whole may be only a Grade over the base, and the pitches must be easier than the face.
    let most = usize::from(base) * grades.len() + grades.len() / if base == 1 { 2 } else { 8 };
    while grades
        .iter()
        .map(|grade| usize::from(*grade))
        .sum::<usize>()
        > most
    {
        let spare = |link: &usize| {
            (
                grades[*link] > ceiling + u8::from(cruxes.contains(link)),
                grades[*link],
            )
        };
        let Some(hardest) = (0..grades.len()).max_by_key(spare) else {
            break;
        };
        grades[hardest] -= 1;
    }
    Grading { grades, easy_way }
}

/// A route of ordinary pitches over good rock that is a little longer than the shortest, if there is one.
fn wander(
    web: &Web,
    ways: &Ways,
    resistance: &[f64],
    fewest: usize,
    dice: &mut Stream,
) -> Vec<usize> {
    let mut longest = Vec::new();
    for _ in 0..40 {
        let whim = |link: usize| {
            let whim = dice.unit() * dice.unit() * dice.unit() * resistance[link];
            (web.links[link].kind == PitchKind::Ordinary).then_some(1 + (whim * whim * 1e5) as u32)
        };
        let costs: Vec<_> = (0..web.links.len()).map(whim).collect();
        let route = ways.ascent(|link| costs[link]).unwrap_or_default();
        if route.len() > longest.len() {
            longest = route;
        }
        if longest.len() >= fewest + 2 {
            break;
        }
    }
    longest
}
