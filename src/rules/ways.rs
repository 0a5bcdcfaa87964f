//! Finding a way up for one party, and a way down from anywhere.

use petgraph::algo::{astar, dijkstra};
use petgraph::visit::{EdgeFiltered, EdgeRef, Reversed};

use super::Game;
use super::wall::{Leg, Spot};
use crate::Result;
use crate::cliff::{Question, Route};
use crate::keywords::did_you_mean;

/// A cost that only a leg with no alternative is worth.
const LAST_RESORT: u64 = 1 << 40;

keywords! {
    /// What a route can be best at.
    Best, "route" { Safest = "safest", Fastest = "fastest", Easiest = "easiest" }
}

/// Legs that join, from the ground up, by their numbers.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Way(pub(super) Vec<usize>);

/// The next leg of a retreat, and how many there are in all.
#[derive(Debug, Clone, Copy)]
pub(super) struct WayDown {
    pub way: usize,
    pub legs: usize,
}

impl Game<'_> {
    pub(super) fn legs<'w>(&'w self, way: &'w Way) -> impl DoubleEndedIterator<Item = &'w Leg> {
        way.0.iter().filter_map(|way| self.wall.leg(*way))
    }

    /// What each leg costs this party's best leader, setting out.
    pub(super) fn costs(&self, best: Best) -> Vec<u64> {
        let fresh = self.start(0);
        // Danger is judged with one answer against the party, as sooner or later one is.
        let mut pressed = fresh.clone();
        pressed.climbers[fresh.leader].holding |= !self.party.no.contains(&Question::Hands);
        let cost = |leg: &Leg| {
            let odds = self.reckon(&fresh, leg, fresh.leader);
            let tries = 1.0 / self.chance(&odds).max(1e-3);
            let risk = 1.0
                / self
                    .chance(&self.reckon(&pressed, leg, fresh.leader))
                    .max(1e-3)
                - 1.0;
            let deadly = leg.ground_fall || !self.is_roped(&fresh, leg, fresh.leader);
            let minutes = f64::from(odds.minutes)
                * if leg.walk {
                    1.0
                } else {
                    (self.party.climbers.len() as f64 + tries) / 2.0
                };
            match best {
                _ if !odds.possible => LAST_RESORT,
                Best::Safest => (risk * if deadly { 30_000.0 } else { 1000.0 } + minutes) as u64,
                Best::Fastest => minutes as u64,
                Best::Easiest => u64::from(leg.grade).pow(2) + 1,
            }
        };
        self.wall.graph.edge_weights().map(cost).collect()
    }

    /// The cheapest way to the summit with no hidden pitch, and none over a Grade.
    fn cheapest(&self, costs: &[u64], most_grade: u8) -> Option<Way> {
        let graph = &self.wall.graph;
        let open = |leg: &Leg| leg.grade <= most_grade && !self.wall.is_hidden(leg);
        let usable = EdgeFiltered::from_fn(graph, |edge| open(edge.weight()));
        let top = |node| graph[node] == Spot::Summit;
        let (_, nodes) = astar(
            &usable,
            Spot::Ground.node()?,
            top,
            |edge| costs[edge.id().index()],
            |_| 0,
        )?;
        let between = |ends: &[_]| {
            let edges = graph
                .edges_connecting(ends[0], ends[1])
                .filter(|edge| open(edge.weight()));
            edges
                .map(|edge| edge.id().index())
                .min_by_key(|way| costs[*way])
        };
        nodes
            .windows(2)
            .map(between)
            .collect::<Option<_>>()
            .map(Way)
    }

    /// The best way by the look of its pitches alone. The easiest has the lowest crux.
    pub(super) fn likeliest(&self, best: Best) -> Result<Way> {
        let costs = self.costs(best);
        let mut cruxes: Vec<u8> = self
            .wall
            .graph
            .edge_weights()
            .map(|leg| leg.grade)
            .collect();
        cruxes.sort_unstable();
        cruxes.dedup();
        let found = match best {
            Best::Easiest => cruxes
                .into_iter()
                .find_map(|crux| self.cheapest(&costs, crux)),
            _ => self.cheapest(&costs, u8::MAX),
        };
        found.ok_or_else(|| {
            crate::Error::new("no line of known pitches joins the ground to the summit")
        })
    }

    /// For each node, the retreat that most favours abseils.
    pub(super) fn ways_down(&self) -> Vec<Option<WayDown>> {
        let (graph, danger) = (&self.wall.graph, self.costs(Best::Safest));
        let cost = |way: usize, leg: &Leg| match leg {
            _ if self.wall.is_hidden(leg) || leg.to == Spot::Summit => LAST_RESORT,
            Leg { sheer: true, .. } => 10,
            _ => 100 + danger[way],
        };
        let ground = Spot::Ground.node().unwrap_or_default();
        let left = dijkstra(Reversed(graph), ground, None, |edge| {
            cost(edge.id().index(), edge.weight())
        });
        let mut nearest: Vec<_> = graph
            .node_indices()
            .filter_map(|node| Some((*left.get(&node)?, node)))
            .collect();
        nearest.sort_unstable();
        let mut ways: Vec<Option<WayDown>> = vec![None; graph.node_count()];
        for (_, node) in nearest.into_iter().skip(1) {
            let total = |way, leg, to| left.get(&to).map_or(u64::MAX, |rest| rest + cost(way, leg));
            let next = graph
                .edges(node)
                .min_by_key(|edge| total(edge.id().index(), edge.weight(), edge.target()));
            let beyond = next
                .and_then(|edge| ways[edge.target().index()])
                .map_or(0, |rest| rest.legs);
            ways[node.index()] = next.map(|edge| WayDown {
                way: edge.id().index(),
                legs: beyond + 1,
            });
        }
        ways
    }

    /// Pitches in the order climbed. `P3>S4` leaves P3 by its escape to S4.
    pub(super) fn join<'p>(&self, pitches: impl IntoIterator<Item = &'p str>) -> Result<Way> {
        let (mut at, mut way) = (Spot::Ground, Vec::new());
        for id in pitches {
            let ways = self.wall.ways(at);
            let Some(&(next, leg)) = ways
                .iter()
                .find(|(_, leg)| self.leg_id(leg).eq_ignore_ascii_case(id))
            else {
                let pitch = id.split('>').next().unwrap_or(id).to_uppercase();
                let open: Vec<_> = ways.iter().map(|(_, leg)| self.leg_id(leg)).collect();
                let fault = if self.view.cliff.pitch(&pitch).is_some() {
                    "does not join"
                } else {
                    "is no pitch of this cliff"
                };
                refuse!(
                    "`{id}` {fault}: the party is at {}, where the ways are {}",
                    self.spot_name(at),
                    open.join(", ")
                );
            };
            at = leg.to;
            way.push(next);
        }
        if at != Spot::Summit {
            let open: Vec<_> = self
                .wall
                .ways(at)
                .iter()
                .map(|(_, leg)| self.leg_id(leg))
                .collect();
            refuse!(
                "the route stops short of the summit, at {}. Go on by {}",
                self.spot_name(at),
                open.join(" or ")
            );
        }
        Ok(Way(way))
    }

    /// A way's pitches, as [`Self::way`] reads them.
    pub fn pitches(&self, way: &Way) -> Vec<String> {
        self.legs(way).map(|leg| self.leg_id(leg)).collect()
    }

    fn leg_id(&self, leg: &Leg) -> String {
        let id = self.wall.pitch(leg).map_or("", |pitch| &pitch.id);
        if leg.escape {
            format!("{id}>{}", self.wall.id(leg.to))
        } else {
            id.into()
        }
    }

    /// The cliff's own routes, where their pitches join.
    pub(super) fn named(&self) -> impl Iterator<Item = (&Route, Way)> {
        let routes = self.view.cliff.routes.iter();
        routes.filter_map(|route| {
            Some((
                route,
                self.join(route.pitches.iter().map(String::as_str)).ok()?,
            ))
        })
    }

    /// A route as typed: `safest`, `fastest` or `easiest`, a route's id or name, or pitches such as `P1,P4,P7`.
    pub fn way(&self, typed: &str) -> Result<Way> {
        let (typed, routes) = (typed.trim(), &self.view.cliff.routes);
        let is = |name: &str| name.to_lowercase() == typed.to_lowercase();
        if let Ok(best) = typed.parse() {
            return self.best(best);
        }
        if let Some(route) = routes.iter().find(|route| is(&route.id) || is(&route.name)) {
            return self
                .join(route.pitches.iter().map(String::as_str))
                .map_err(|error| error.within(&route.id));
        }
        if typed
            .strip_prefix(['P', 'p'])
            .is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()))
        {
            return self.join(
                typed
                    .split([',', ' ', ';', '-'])
                    .filter(|id| !id.is_empty()),
            );
        }
        let known: Vec<_> = Best::WORDS
            .iter()
            .copied()
            .chain(routes.iter().map(|route| route.id.as_str()))
            .collect();
        let hint = did_you_mean(typed, Best::WORDS.iter().copied());
        refuse!(
            Unknown,
            format!(
                "there is no route called `{typed}`.{hint} Choose from {}, or list pitches: P1,P4,P7",
                known.join(", ")
            )
        )
    }
}
