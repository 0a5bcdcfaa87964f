//! The rock itself: masses that stand one before another, each broken into blocks, with features cut in.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Hollow, Point, pt, x_at};

keywords! {
    /// What there is to climb. No feature is easy or hard in itself.
    #[derive(Default)]
    Feature, "feature" {
        Seam = "seam", FingerCrack = "finger crack", HandCrack = "hand crack", FistCrack = "fist crack",
        OffWidth = "off-width", Chimney = "chimney", Corner = "corner", Arete = "arête", Flake = "flake",
        Slab = "slab", Roof = "roof",
        /// A curved overlap.
        Arch = "arch",
        /// A level crack, for hands to shuffle along.
        Break = "break",
        Ledges = "ledges", Ramp = "ramp", Gully = "gully", Cave = "cave", Pillar = "pillar", Vein = "vein",
        Pockets = "pockets", Tufas = "tufas", Columns = "columns", Cobbles = "cobbles", Flints = "flints",
        /// Shallow channels worn by water.
        Grooves = "grooves",
        Choss = "choss", Moss = "moss", Seep = "seep", Waterfall = "waterfall", Trees = "trees", Vines = "vines",
        Ice = "ice", Snow = "snow",
        /// Open wall with small edges.
        #[default] Face = "face",
        Blank = "blank rock",
        /// What a tyrolean crosses.
        Air = "air",
        /// A landmark's steps, and its links.
        Stair = "stair", Chain = "chain",
        /// What crosses a chasm: an old bridge, or a boulder that has jammed in it.
        Bridge = "bridge", Boulder = "boulder",
    }
}

impl Feature {
    /// Carries a pitch from one wall of a chasm to the other.
    pub fn is_span(self) -> bool {
        matches!(self, Self::Bridge | Self::Boulder)
    }

    /// Is laid on the rock or across it, and is no part of the face.
    pub fn is_laid(self) -> bool {
        matches!(self, Self::Stair | Self::Chain) || self.is_span()
    }
}

/// A patch of blank rock, kept clear of routes for a landmark.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Site {
    pub at: Point,
    /// From top to bottom.
    pub size_m: f64,
}

/// A feature that no pitch climbs.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Cut {
    pub feature: Feature,
    pub line: Vec<Point>,
}

/// One facet between joints. Only the part under its mass's skyline is rock.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Block {
    /// Convex, and anticlockwise.
    pub corners: Vec<Point>,
    /// How far it stands out from its mass.
    pub proud_m: f64,
    /// How far it turns to face right, and to face up.
    pub tilt: Point,
}

/// A rib, a buttress or the body of the cliff.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Mass {
    /// From left to right, never turning back.
    pub skyline: Vec<Point>,
    /// The line that stands out furthest, from the foot up.
    pub crest: Vec<Point>,
    /// Metres that it falls back for each metre from the crest.
    pub fall: f64,
    /// How far it stands out from the body of the cliff.
    pub proud_m: f64,
    pub blocks: Vec<Block>,
}

/// One layer of a layered rock.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Bed {
    pub top_m: f64,
    /// From -1, soft and worn back, to 1.
    pub hardness: f64,
}

/// The layers, which run across every mass.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Bedding {
    /// Lowest first.
    pub beds: Vec<Bed>,
    /// Metres of rise for each metre to the right.
    pub dip: f64,
    /// The height and length of their folds.
    pub fold_m: f64,
    pub fold_length_m: f64,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Rock {
    /// Seeds the pen's small accidents, so that a cliff is always drawn alike.
    pub ink: u32,
    /// How coarse the rock is: 1 on a cliff of 100 m.
    pub grain: f64,
    /// The highest place.
    pub top: Point,
    pub landmark_site: Site,
    pub bedding: Bedding,
    pub cuts: Vec<Cut>,
    /// From back to front.
    pub masses: Vec<Mass>,
    /// The ridges that the face runs on into. No route goes there.
    pub flanks: Vec<Mass>,
    /// What is cut from the masses, in a chasm or a shaft.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub hollow: Option<Hollow>,
}

impl Block {
    pub fn centre(&self) -> Point {
        self.corners
            .iter()
            .fold(pt(0.0, 0.0), |sum, corner| sum + *corner)
            * (1.0 / self.corners.len() as f64)
    }

    pub(crate) fn area(&self) -> f64 {
        self.edges().map(|(a, b)| a.cross(b)).sum::<f64>() / 2.0
    }

    /// The side that rises or falls most, from one corner to the next.
    pub(crate) fn tallest_side(&self) -> Point {
        let sides = self.edges().map(|(a, b)| b - a);
        let tallest = sides.max_by(|a, b| a.y.abs().total_cmp(&b.y.abs()));
        tallest.unwrap_or(pt(0.0, 1.0))
    }

    pub(crate) fn breadth(&self, across: Point) -> f64 {
        let reach = |way: f64| {
            let reaches = self.corners.iter().map(|corner| corner.dot(across) * way);
            reaches.fold(f64::MIN, f64::max)
        };
        reach(1.0) + reach(-1.0)
    }

    /// The corners of the part that is to the left of a joint.
    pub(crate) fn beside(&self, through: Point, way: Point) -> Vec<Point> {
        let beyond = |at: Point| way.cross(at - through);
        let mut corners = Vec::with_capacity(6);
        for (a, b) in self.edges() {
            if beyond(a) >= 0.0 {
                corners.push(a);
            }
            if beyond(a) * beyond(b) < 0.0 {
                corners.push(a.toward(b, beyond(a) / (beyond(a) - beyond(b))));
            }
        }
        corners
    }

    pub(crate) fn edges(&self) -> impl Iterator<Item = (Point, Point)> {
        self.corners
            .iter()
            .copied()
            .zip(self.corners.iter().copied().cycle().skip(1))
    }
}

impl Mass {
    /// The height of the skyline; minus infinity off either end.
    pub(crate) fn height_at(&self, x: f64) -> f64 {
        let next = self.skyline.partition_point(|point| point.x < x);
        match (
            self.skyline.get(next.wrapping_sub(1)),
            self.skyline.get(next),
        ) {
            (Some(a), Some(b)) => a.y + (b.y - a.y) * (x - a.x) / (b.x - a.x),
            _ => f64::NEG_INFINITY,
        }
    }

    pub fn holds(&self, at: Point) -> bool {
        at.y <= self.height_at(at.x)
    }

    /// Where the crest is, at this height.
    pub(crate) fn crest_at(&self, y: f64) -> f64 {
        x_at(&self.crest, y)
    }

    /// Stretches it until its top is this high.
    pub(crate) fn raise_to(&mut self, height: f64) {
        let lift = height / self.top().y;
        for point in self.skyline.iter_mut().chain(&mut self.crest) {
            *point = pt(point.x, point.y * lift).rounded();
        }
    }

    /// The head of the crest.
    pub fn top(&self) -> Point {
        self.crest.last().copied().unwrap_or_default()
    }
}

impl Bedding {
    /// How far every bed is lifted here.
    pub(crate) fn rise(&self, x: f64) -> f64 {
        let turn = x / self.fold_length_m.max(1.0) * std::f64::consts::TAU;
        self.dip * x + self.fold_m * (libm::sin(turn) + 0.35 * libm::sin(2.3 * turn + 1.0))
    }
}

impl Rock {
    /// The height of the whole cliff's skyline; minus infinity off either end, and where a hollow has taken it.
    pub(crate) fn height_at(&self, x: f64) -> f64 {
        let heights = self.masses.iter().map(|mass| mass.height_at(x));
        let height = heights.fold(f64::NEG_INFINITY, f64::max);
        if self.is_spared(pt(x, height)) {
            height
        } else {
            f64::NEG_INFINITY
        }
    }

    fn is_spared(&self, at: Point) -> bool {
        self.hollow.as_ref().is_none_or(|hollow| hollow.spares(at))
    }

    pub fn holds(&self, at: Point) -> bool {
        self.is_spared(at) && self.masses.iter().any(|mass| mass.holds(at))
    }

    /// Which mass shows here, if any.
    pub(crate) fn mass_at(&self, at: Point) -> Option<usize> {
        let mass = self.masses.iter().rposition(|mass| mass.holds(at));
        mass.filter(|_| self.is_spared(at))
    }
}
