//! What stands on the rim. It is drawn at its true size, in metres from the middle of its base.

mod dens;
mod fashion;
mod fittings;
mod forts;
mod hamlets;
mod houses;
mod likenesses;
mod machines;
mod masonry;
mod passes;
mod roofs;
mod ruins;
mod shrines;
mod towers;
mod wilds;

use super::Works;
use super::mason::Mason;
use crate::cliff::{Goal, LandmarkKind, Likeness, Point, pt};
use crate::dice::Stream;
use crate::topo::frame::Frame;
use crate::topo::light::keeps_fire;
use crate::topo::sight::Sight;
use fashion::Fashion;

/// A goal, or a landmark of the summit in its place.
#[derive(Debug, Clone, Copy)]
enum Crown {
    Goal(Goal),
    Landmark(LandmarkKind),
}

impl Crown {
    fn of(sight: &Sight) -> Option<(Self, Point)> {
        let goal = sight
            .goal
            .filter(|_| !sight.is_descent)
            .map(|(goal, at)| (Self::Goal(goal), at));
        let landmark = sight.landmark.filter(|kind| kind.is_on_summit());
        landmark
            .map(|kind| (Self::Landmark(kind), sight.rock.top))
            .or(goal)
    }

    /// No part of it is further above the cliff's top than this.
    fn stature(self, ambition: f64) -> f64 {
        let [least, growth] = match self {
            Self::Goal(Goal::Tower) => [19.0, 16.5],
            Self::Goal(Goal::Fortress) => [13.5, 17.0],
            Self::Goal(Goal::Shrine) => [18.0, 9.0],
            Self::Goal(Goal::Wreck) => [18.0, 9.0],
            Self::Goal(Goal::Ruin) => [10.0, 12.5],
            Self::Goal(Goal::Village) => [17.0, 6.0],
            Self::Goal(Goal::Lair) => [9.0, 13.5],
            Self::Goal(Goal::Pass) => [9.0, 11.0],
            Self::Landmark(LandmarkKind::Stones) => [13.0, 0.0],
            Self::Landmark(_) => [22.0, 0.0],
        };
        least + growth * ambition
    }
}

/// Builders raise fewer storeys on a small crag, and more on a big wall. A door is the same size on both.
fn ambition(sight: &Sight) -> f64 {
    (f64::from(sight.environs.height_m) / 105.0)
        .sqrt()
        .clamp(0.65, 1.25)
}

/// Where the goal or the summit's landmark stands, and about how tall it is.
pub(crate) fn crown_site(sight: &Sight) -> Option<(Point, f64)> {
    Crown::of(sight).map(|(crown, at)| (at, crown.stature(ambition(sight))))
}

/// How much sky a picture needs above the cliff's top.
pub(crate) fn headroom_m(sight: &Sight) -> f64 {
    /// For a bridge from rim to rim, or a mine's hoist.
    const OVER_A_HOLLOW_M: f64 = 16.0;
    let least = OVER_A_HOLLOW_M * ambition(sight) * f64::from(sight.rock.hollow.is_some());
    crown_site(sight).map_or(least, |(_, tall)| tall.max(least))
}

/// The chief part of a goal, which its fittings are put on.
#[derive(Debug, Clone, Copy)]
struct ChiefPart {
    x: f64,
    half: f64,
    top: f64,
}

/// A mason at work on the rim.
struct Builder<'a> {
    mason: Mason<'a>,
    sight: &'a Sight<'a>,
    fashion: Fashion,
    origin: Point,
    ambition: f64,
    chief: ChiefPart,
}

pub fn raise(works: &mut Works, sight: &Sight, frame: &Frame, mut dice: Stream) {
    let Some((crown, origin)) = Crown::of(sight) else {
        return;
    };
    let ambition = ambition(sight);
    let mut builder = Builder {
        fashion: Fashion::of(sight, &mut dice),
        mason: Mason::new(works, frame.px(origin), frame.scale, dice),
        sight,
        origin,
        ambition,
        chief: ChiefPart {
            x: 0.0,
            half: 5.0,
            top: 7.0,
        },
    };
    builder.mason.warp(builder.fashion.crookedness, 11.0);
    builder.mason.tended = matches!(
        crown,
        Crown::Goal(Goal::Tower | Goal::Fortress | Goal::Shrine | Goal::Village)
    );
    let is = |likeness| sight.drawn_as.goal.contains(&likeness);
    match crown {
        Crown::Goal(Goal::Tower) if is(Likeness::Mast) => builder.mooring_mast(),
        Crown::Goal(Goal::Tower) if is(Likeness::Hourglass) => builder.hourglass(),
        Crown::Goal(Goal::Fortress) if is(Likeness::Bunker) => builder.bunker(),
        Crown::Goal(Goal::Fortress) if is(Likeness::Palisade) => builder.stockade(),
        Crown::Goal(Goal::Shrine) if is(Likeness::Altar) => builder.altar(),
        Crown::Goal(Goal::Tower) => builder.lone_tower(),
        Crown::Goal(Goal::Fortress) => builder.fortress(),
        Crown::Goal(Goal::Ruin) => builder.ruin(),
        Crown::Goal(Goal::Shrine) => builder.shrine(),
        Crown::Goal(Goal::Village) => builder.village(),
        Crown::Goal(Goal::Lair) => builder.lair(),
        Crown::Goal(Goal::Wreck) => builder.wreck(),
        Crown::Goal(Goal::Pass) => builder.pass(),
        Crown::Landmark(LandmarkKind::Tree) => builder.great_tree(),
        Crown::Landmark(LandmarkKind::Stones) => builder.standing_stones(),
        Crown::Landmark(LandmarkKind::Mast) => builder.mast(19.0),
        Crown::Landmark(_) => builder.watchtower(),
    }
    if matches!(crown, Crown::Goal(_)) {
        builder.fittings();
    }
}

impl Builder<'_> {
    fn roll(&mut self, low: f64, high: f64) -> f64 {
        self.mason.dice.between(low, high)
    }

    /// A height, or another length that grows with the builders' ambition.
    fn lofty(&mut self, low: f64, high: f64) -> f64 {
        let squat = if self.has(Likeness::Squat) { 0.62 } else { 1.0 };
        self.roll(low, high) * self.ambition * squat
    }

    fn has(&self, likeness: Likeness) -> bool {
        self.sight.drawn_as.goal.contains(&likeness)
    }

    /// Which of these forms the goal is drawn as.
    fn first_of(&self, forms: &[Likeness]) -> Option<Likeness> {
        forms.iter().copied().find(|form| self.has(*form))
    }

    fn chance(&mut self, of: f64) -> bool {
        self.mason.dice.chance(of)
    }

    /// The height of the rim.
    fn ground(&self, x: f64) -> f64 {
        let height = self.sight.rock.height_at(self.origin.x + x);
        height.max(0.0) - self.origin.y
    }

    fn on_rim(&self, x: f64) -> Point {
        pt(x, self.ground(x))
    }

    /// The lowest and the highest of the rim within `half` of `x`.
    fn levels(&self, x: f64, half: f64) -> [f64; 2] {
        let heights = (-6..=6).map(|n| self.ground(x + half * f64::from(n) / 6.0));
        heights.fold([f64::MAX, f64::MIN], |[low, high], y| {
            [low.min(y), high.max(y)]
        })
    }

    /// How far left and right the rim runs, up to `most` each way, before it has fallen by `drop` for good.
    fn spread(&self, most: f64, drop: f64) -> [f64; 2] {
        [-1.0, 1.0].map(|way| {
            let steps = (1..=most as usize).map(|n| way * n as f64);
            steps
                .rev()
                .find(|x| self.ground(*x + 1.5 * way) > -drop)
                .unwrap_or(way)
        })
    }

    /// The place nearest the origin where something `half` wide has the rim close under all of it.
    fn seat(&self, half: f64) -> f64 {
        let cost = |x: &f64| (-self.levels(*x, half + 0.8)[0]).max(0.0) + 0.9 * x.abs();
        let places = (-6..=6).map(|n| half * f64::from(n) / 6.0);
        places
            .min_by(|a, b| cost(a).total_cmp(&cost(b)))
            .unwrap_or(0.0)
    }

    /// Whether a place on the face is at least `room` from every way up.
    fn is_clear(&self, at: Point, room: f64) -> bool {
        let at = self.origin + at;
        let is_far = |line: &[Point]| at.distance_to_line(line) > room;
        let site = self.sight.rock.landmark_site;
        self.sight.climbs.iter().all(|(_, line)| is_far(line))
            && at.distance(site.at) > 0.7 * site.size_m
    }

    /// Whether anyone is at home to light a lamp or a fire.
    fn is_lived_in(&self) -> bool {
        keeps_fire(self.sight.holder)
    }
}
