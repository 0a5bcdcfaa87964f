//! The plan of the routes, as straight links between knots. It only ever grows by steps that keep it sound:
//! stances apart, pitches of a proper length, on the rock, and crossing nowhere.

use petgraph::algo::astar;
use petgraph::graph::{NodeIndex, UnGraph};
use petgraph::visit::{EdgeFiltered, EdgeRef};

use super::rim::Rim;
use crate::cliff::{PitchKind, Point, Rock, Site, StanceKind, Way, legs_cross, pt};

/// A little inside 10 m and 30 m, so that no rounding can tell against them.
pub const NEAREST: f64 = 10.1;
pub const FARTHEST: f64 = 29.9;
/// Leaves a long pitch room to wander within a 60 m rope.
pub const FARTHEST_LONG: f64 = 52.0;
/// How near a pitch may pass to a stance that is not its own.
const ELBOW_ROOM: f64 = 5.0;
/// How far a stance keeps below the rim, or a party could simply step off it.
const HEADROOM: f64 = 8.0;
/// How near a pitch may pass to the middle of a landmark, as a share of its height.
const CLEARING: f64 = 0.38;
/// The cosine of the narrowest angle between two pitches at a stance.
const NARROWEST: f64 = 0.84;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum KnotKind {
    Foot,
    Stance,
    Top,
}

#[derive(Debug, Clone, Copy)]
pub struct Knot {
    pub at: Point,
    pub sort: KnotKind,
    /// Where it has already been settled.
    pub kind: Option<StanceKind>,
}

#[derive(Debug, Clone, Copy)]
pub struct KnotLink {
    pub ends: [usize; 2],
    pub kind: PitchKind,
}

/// One end of a new link.
#[derive(Debug, Clone, Copy)]
pub enum LinkEnd {
    Old(usize),
    New(Point, KnotKind),
}

/// Links that follow one another, and the knots between and at the ends of them.
#[derive(Debug, Clone, Default)]
pub struct Path {
    pub links: Vec<usize>,
    pub knots: Vec<usize>,
}

impl Path {
    pub fn reverse(&mut self) {
        self.links.reverse();
        self.knots.reverse();
    }
}

pub struct Layout<'a> {
    pub rock: &'a Rock,
    pub knots: Vec<Knot>,
    pub links: Vec<KnotLink>,
    /// The stance on the landmark, and the site that only its own pitches may cross.
    pub clearing: Option<(usize, Site)>,
    pub rim: Rim,
}

/// The ground and the summit in a [`Layout::graph`]. A stance's node is its knot's number plus two.
pub const GROUND: usize = 0;
pub const SUMMIT: usize = 1;

/// Whether a straight leg stays under the skyline.
pub fn on_rock(rock: &Rock, a: Point, b: Point) -> bool {
    let steps = (a.distance(b) * 2.0).ceil().max(1.0);
    (1..steps as usize).all(|n| rock.holds(a.toward(b, n as f64 / steps)))
        && (rock.hollow.as_ref()).is_none_or(|hollow| hollow.spares_leg([a, b]))
}

impl<'a> Layout<'a> {
    pub fn new(rock: &'a Rock, rim: Rim) -> Self {
        Self {
            rock,
            knots: Vec::new(),
            links: Vec::new(),
            clearing: None,
            rim,
        }
    }

    pub fn stances(&self) -> impl Iterator<Item = usize> {
        (0..self.knots.len()).filter(|knot| self.knots[*knot].sort == KnotKind::Stance)
    }

    pub fn at(&self, end: LinkEnd) -> Point {
        match end {
            LinkEnd::Old(knot) => self.knots[knot].at,
            LinkEnd::New(at, _) => at,
        }
    }

    pub fn leg(&self, link: &KnotLink) -> [Point; 2] {
        link.ends.map(|knot| self.knots[knot].at)
    }

    pub fn degree(&self, knot: usize) -> usize {
        self.links
            .iter()
            .filter(|link| link.ends.contains(&knot))
            .count()
    }

    pub fn is_stance(&self, knot: usize) -> bool {
        self.knots[knot].sort == KnotKind::Stance
    }

    /// Each link of a knot, and the knot at its other end.
    pub fn neighbours(&self, knot: usize) -> impl Iterator<Item = (usize, usize)> {
        let beyond = move |(n, link): (usize, &KnotLink)| match link.ends {
            [here, there] | [there, here] if here == knot => Some((n, there)),
            _ => None,
        };
        self.links.iter().enumerate().filter_map(beyond)
    }

    /// Whether there is rock enough over a place for a cave.
    pub fn is_walled(&self, at: Point) -> bool {
        [-4.0, 4.0]
            .iter()
            .all(|x| self.rock.holds(at + pt(*x, 7.0)))
    }

    /// These links, from the ground up, with their knots.
    pub fn path(&self, links: Vec<usize>) -> Path {
        let mut knots = Vec::new();
        let mut node = GROUND;
        for link in &links {
            let [a, b] = self.links[*link].ends;
            let [near, far] = if self.node(a) == node { [a, b] } else { [b, a] };
            knots.extend(knots.is_empty().then_some(near));
            knots.push(far);
            node = self.node(far);
        }
        Path { links, knots }
    }

    /// What `undo` needs to come back to here.
    pub fn mark(&self) -> (usize, usize) {
        (self.knots.len(), self.links.len())
    }

    pub fn undo(&mut self, (knots, links): (usize, usize)) {
        self.knots.truncate(knots);
        self.links.truncate(links);
    }

    /// Adds a link, sound or not, and gives the knot at its far end.
    pub fn force(&mut self, from: LinkEnd, to: LinkEnd, kind: PitchKind) -> usize {
        let ends = [from, to].map(|end| match end {
            LinkEnd::Old(knot) => knot,
            LinkEnd::New(at, sort) => {
                self.knots.push(Knot {
                    at,
                    sort,
                    kind: None,
                });
                self.knots.len() - 1
            }
        });
        self.links.push(KnotLink { ends, kind });
        ends[1]
    }

    /// Adds a link if the layout stays sound, and gives the knot at its far end.
    pub fn tie(&mut self, from: LinkEnd, to: LinkEnd, kind: PitchKind) -> Option<usize> {
        let (a, b) = (self.at(from), self.at(to));
        let farthest = if kind == PitchKind::Ordinary {
            FARTHEST
        } else {
            FARTHEST_LONG
        };
        let sound = (NEAREST..=farthest).contains(&a.distance(b))
            && [from, to].into_iter().all(|end| self.has_room(end))
            && self.is_clear([a, b], kind)
            && (kind == PitchKind::Tyrolean || on_rock(self.rock, a, b));
        sound.then(|| self.force(from, to, kind))
    }

    /// How far a place is below the rim, if that is what lies straight above it.
    pub fn under_rim(&self, at: Point) -> Option<f64> {
        self.rim.height_at(self.rock, at.x).map(|top| top - at.y)
    }

    fn has_room(&self, end: LinkEnd) -> bool {
        let LinkEnd::New(at, sort) = end else {
            return true;
        };
        let apart = if sort == KnotKind::Stance {
            NEAREST
        } else {
            7.0
        };
        let is_roofed = || {
            self.under_rim(at)
                .map_or(self.rock.holds(at + pt(0.0, 3.0)), |depth| {
                    depth >= HEADROOM
                })
        };
        self.knots
            .iter()
            .all(|knot| knot.at.distance(at) >= if knot.sort == sort { apart } else { ELBOW_ROOM })
            && (sort == KnotKind::Top || self.rock.holds(at))
            && (sort != KnotKind::Stance || (at.y >= 6.0 && is_roofed()))
    }

    fn is_clear(&self, [a, b]: [Point; 2], kind: PitchKind) -> bool {
        let (low, high) = (a.y.min(b.y) - ELBOW_ROOM, a.y.max(b.y) + ELBOW_ROOM);
        let passes = |at: Point, [a, b]: [Point; 2]| {
            at == a || at == b || at.distance(at.onto(a, b)) >= ELBOW_ROOM
        };
        let clear_of = |link: &KnotLink| {
            let [c, d] = self.leg(link);
            if c.y.max(d.y) < low || c.y.min(d.y) > high {
                return true;
            }
            let forks = [(a, b, c, d), (a, b, d, c), (b, a, c, d), (b, a, d, c)];
            let narrow = forks
                .iter()
                .any(|(p, q, r, s)| p == r && (*q - *p).unit().dot((*s - *r).unit()) > NARROWEST);
            !narrow
                && passes(c, [a, b])
                && passes(d, [a, b])
                && passes(a, [c, d])
                && passes(b, [c, d])
                && (kind.may_cross() || link.kind.may_cross() || !legs_cross([a, b], [c, d]))
        };
        let misses = |(knot, site): (usize, Site)| {
            [a, b].contains(&self.knots[knot].at)
                || site.at.distance(site.at.onto(a, b)) >= CLEARING * site.size_m
        };
        self.clearing.is_none_or(misses) && self.links.iter().all(clear_of)
    }

    pub fn node(&self, knot: usize) -> usize {
        match self.knots[knot].sort {
            KnotKind::Foot => GROUND,
            KnotKind::Top => SUMMIT,
            KnotKind::Stance => knot + 2,
        }
    }

    /// The layout as a party sees it: one ground and one summit. An edge's number is its link's.
    pub fn graph(&self) -> Graph {
        let mut graph = UnGraph::with_capacity(self.knots.len() + 2, self.links.len());
        for _ in 0..self.knots.len() + 2 {
            graph.add_node(());
        }
        for link in &self.links {
            let [a, b] = link.ends.map(|knot| NodeIndex::new(self.node(knot)));
            graph.add_edge(a, b, ());
        }
        Graph(graph)
    }
}

pub struct Graph(UnGraph<(), ()>);

impl Graph {
    /// The links of the cheapest way between two nodes, in order. A link with no cost is shut.
    pub fn cheapest(
        &self,
        from: usize,
        to: usize,
        cost: impl Fn(usize) -> Option<u32>,
    ) -> Option<Vec<usize>> {
        let open = EdgeFiltered::from_fn(&self.0, |edge| cost(edge.id().index()).is_some());
        let price = |edge: petgraph::graph::EdgeReference<()>| cost(edge.id().index()).unwrap_or(0);
        let (_, nodes) = astar(
            &open,
            NodeIndex::new(from),
            |node| node.index() == to,
            price,
            |_| 0,
        )?;
        let between = |pair: &[NodeIndex]| {
            let links = self
                .0
                .edges_connecting(pair[0], pair[1])
                .map(|edge| edge.id().index());
            links
                .filter_map(|link| Some((cost(link)?, link)))
                .min()
                .map(|(_, link)| link)
        };
        nodes.windows(2).map(between).collect()
    }

    /// The nodes of the start and the goal.
    pub fn ends(way: Way) -> [usize; 2] {
        match way {
            Way::Up => [GROUND, SUMMIT],
            Way::Down => [SUMMIT, GROUND],
        }
    }

    /// The cheapest route from the ground to the summit.
    pub fn ascent(&self, cost: impl Fn(usize) -> Option<u32>) -> Option<Vec<usize>> {
        self.cheapest(GROUND, SUMMIT, cost)
    }
}
