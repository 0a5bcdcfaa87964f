//! Keeping the named routes whole.

use petgraph::algo::astar;
use petgraph::graph::UnGraph;

use super::next_id;
use crate::Cliff;
use crate::cliff::{Pitch, Route};

/// A route that has lost a pitch would rather take this many of its own than one of another's.
const LOYALTY: u64 = 100;

/// The ids of the pitches on the cheapest way to the goal that players can see.
fn ascent(cliff: &Cliff, cost: impl Fn(&Pitch) -> u64) -> Option<Vec<String>> {
    let mut graph = UnGraph::<(), &Pitch>::default();
    let stances = cliff.stances.iter().map(|stance| &*stance.id);
    let places: Vec<_> = [cliff.way.start(), cliff.way.goal()]
        .into_iter()
        .chain(stances)
        .collect();
    let nodes: Vec<_> = places.iter().map(|_| graph.add_node(())).collect();
    let node = |id: &str| Some(nodes[places.iter().position(|place| *place == id)?]);
    for pitch in cliff.pitches.iter().filter(|pitch| !pitch.hidden) {
        graph.add_edge(node(&pitch.from)?, node(&pitch.to)?, pitch);
    }
    let is_goal = |node| node == nodes[1];
    let (_, path) = astar(&graph, nodes[0], is_goal, |edge| cost(edge.weight()), |_| 0)?;
    let cheapest = |leg: &[_]| {
        let pitches = graph
            .edges_connecting(leg[0], leg[1])
            .map(|edge| *edge.weight());
        Some(pitches.min_by_key(|pitch| cost(pitch))?.id.clone())
    };
    path.windows(2).map(cheapest).collect()
}

/// Leads each broken route round its gap, or drops it. Then names any easier or shorter way that the stroke
/// has opened.
pub fn mend(cliff: &mut Cliff, undrawn: &Cliff) {
    let before = std::mem::take(&mut cliff.routes);
    let is_whole = |route: &Route| route.pitches.iter().all(|id| cliff.pitch(id).is_some());
    let is_named = |routes: &[Route], way: &[String]| routes.iter().any(|it| it.pitches == way);
    let mut routes = Vec::new();
    for route in &before {
        let loyal = |pitch: &Pitch| {
            if route.pitches.contains(&pitch.id) {
                1
            } else {
                LOYALTY
            }
        };
        if is_whole(route) {
            routes.push(route.clone());
        } else if let Some(pitches) = ascent(cliff, loyal)
            && !is_named(&before, &pitches)
            && !is_named(&routes, &pitches)
        {
            routes.push(Route {
                pitches,
                text: "".into(),
                ..route.clone()
            });
        }
    }
    let crux = |way: &[String]| {
        way.iter()
            .filter_map(|id| Some(cliff.pitch(id)?.grade))
            .max()
    };
    // Each Grade costs as much as four pitches of the one below.
    let easiest = ascent(cliff, |pitch| 1 << (2 * pitch.grade));
    let shortest = ascent(cliff, |_| 1);
    for pitches in [easiest, shortest].into_iter().flatten() {
        let is_easier = routes.iter().all(|it| crux(&pitches) < crux(&it.pitches));
        let is_shorter = routes.iter().all(|it| pitches.len() < it.pitches.len());
        let is_new = pitches.iter().any(|id| undrawn.pitch(id).is_none());
        if routes.is_empty() || (is_new && (is_easier || is_shorter)) {
            let ids = before.iter().chain(&routes).map(|route| &route.id);
            routes.push(Route {
                id: next_id('R', ids),
                pitches,
                ..Route::default()
            });
        }
    }
    cliff.routes = routes;
}
