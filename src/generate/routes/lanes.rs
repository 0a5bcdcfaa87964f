//! The lines that everything else hangs on: a direct one, a long one beside it that shares no stance with it, and at
//! each site a third on its other side.

use super::hollow;
use super::layout::{KnotKind, Layout, LinkEnd, Path};
use super::scout::{Finish, Gait, Scout};
use crate::cliff::{PitchKind, Point, Rock, Way, pt};
use crate::dice::Stream;

/// A cliff up to this high is one site.
const ONE_SITE_M: f64 = 150.0;
/// How far a site reaches above and below its middle, on a bigger wall.
pub const SITE_REACH_M: f64 = 48.0;
/// The usual rise from one site to the next.
const SITE_SPACING_M: f64 = 380.0;
/// Lines this far apart can be joined by one pitch, and leave room for a landmark.
const GAP_M: f64 = 22.0;
/// How much further apart lines start, so that they fan out to the foot.
const FAN_M: f64 = 12.0;
/// The furthest that the long line strays between sites.
const STRAY_M: f64 = 110.0;
/// On a long escarpment, each such stretch of spare width has a plain line of its own.
const OUTLIER_SPACING_M: f64 = 75.0;
const MOST_OUTLIERS: usize = 4;
/// Each try is less bold than the last. The last is two plumb lines under the rim, which are always sound.
const TRIES: u32 = 24;

/// The direct line takes long pitches and the long line short ones, so that they differ by about two in six.
pub const DIRECT_STRIDE: f64 = 1.22;
const LONG_STRIDE: f64 = 0.9;
const THIRD_STRIDE: f64 = 1.1;
/// How far a third line keeps from the direct one at each try, as a share of the usual gap.
const THIRD_GAPS: [f64; 4] = [1.05, 0.91, 0.77, 0.63];

/// Each runs from the start to the goal.
#[derive(Debug, Clone, Default)]
pub struct Lanes {
    pub way: Way,
    pub direct: Path,
    pub long: Path,
    /// Each leaves the ground or the direct line, and runs into the direct line. A chasm has one, up its far wall.
    pub thirds: Vec<Path>,
    /// Plain lines far out on a wide face.
    pub outliers: Vec<Path>,
    /// The height of the middle of each site: a stretch of the wall where the lines are close, and the forks are.
    pub sites: Vec<f64>,
}

impl Lanes {
    pub fn all(&self) -> impl Iterator<Item = &Path> {
        [&self.direct, &self.long]
            .into_iter()
            .chain(&self.thirds)
            .chain(&self.outliers)
    }

    /// These lanes, which were laid from the ground up, as a party that goes this way meets them.
    pub fn taken(mut self, way: Way) -> Self {
        self.way = way;
        if way == Way::Down {
            let lanes = [&mut self.direct, &mut self.long]
                .into_iter()
                .chain(&mut self.thirds)
                .chain(&mut self.outliers);
            lanes.for_each(Path::reverse);
            self.thirds.reverse();
            self.sites.reverse();
        }
        self
    }

    /// Which site a height is in, if any.
    pub fn site_at(&self, y: f64) -> Option<usize> {
        self.sites
            .iter()
            .position(|site| self.sites.len() == 1 || (site - y).abs() <= SITE_REACH_M)
    }
}

pub fn sites(height: f64) -> Vec<f64> {
    if height <= ONE_SITE_M {
        return vec![height / 2.0];
    }
    let rise = height - 2.0 * SITE_REACH_M;
    let gaps = (rise / SITE_SPACING_M).ceil();
    (0..=gaps as usize)
        .map(|n| SITE_REACH_M + rise * n as f64 / gaps)
        .collect()
}

/// Lays the lines. `has_thirds` is false for a cliff with one fork.
pub fn lay(
    layout: &mut Layout,
    scout: &Scout,
    width: f64,
    has_thirds: bool,
    way: Way,
    dice: &mut Stream,
) -> Lanes {
    let rock = layout.rock;
    let rim = layout.rim;
    let sites = sites(rock.top.y);
    // The long line takes the side that has more room, more often than not.
    let side = if dice.unit() < (rim.pair[0] + rim.pair[1]) / (2.0 * width) {
        -1.0
    } else {
        1.0
    };
    // In a chasm the direct line keeps to the brink, and the long line lies back from it.
    let side = rim.brink.map_or(side, |brink| {
        (rim.span[0] + rim.span[1] - 2.0 * brink).signum()
    });
    let [near, far] = if side > 0.0 {
        rim.pair
    } else {
        [rim.pair[1], rim.pair[0]]
    };
    let mut attempt = |boldness: u32| {
        layout.undo((0, 0));
        let freedom = f64::from(boldness) / f64::from(TRIES);
        let eased = |plumb: f64, x: f64| plumb + (x - plumb) * (2.0 * freedom).min(1.0);
        let room = (width / 3.2).min(GAP_M);
        let within_rim = |x: f64| x.clamp(rim.span[0], rim.span[1]);
        // A wall's highest point may be at its very end, where there is no room for three lines.
        let top = within_rim(rim.brink.unwrap_or(near.clamp(0.36 * width, 0.64 * width)));
        let top = if rim.height_at(rock, top).is_some() {
            top
        } else {
            near
        };
        let long_top = eased(far, within_rim(top + side * room));
        let top = eased(near, within_rim(long_top - side * room));
        let foot = eased(
            near,
            rim.brink.unwrap_or(width / 2.0 + dice.about(0.1 * width)),
        );
        let height = rock.height_at(top);

        let drift = Sway::new(
            freedom * (0.04 * height).min(0.08 * width),
            height,
            0.8,
            dice,
        );
        let spine = |share: f64| foot + (top - foot) * share * share.sqrt() + drift.at(share);
        let direct = course(rock, top, freedom, spine);
        let zigzag = Sway::new(
            freedom * 0.3 * room,
            height.min(ONE_SITE_M),
            2.0 * (height / ONE_SITE_M).max(1.0),
            dice,
        );
        let long = course(rock, long_top, freedom, |share| {
            let from_site = sites
                .iter()
                .map(|site| (site - share * height).abs())
                .fold(height, f64::min);
            let stray = ((from_site - SITE_REACH_M) * 0.8).clamp(0.0, STRAY_M.min(0.2 * width));
            let stray = if sites.len() > 1 { stray } else { 0.0 };
            let fan = FAN_M.min(0.1 * width) * (1.0 - share * height / 30.0).max(0.0);
            let closing = (long_top - top - side * room) * share * share;
            eased(
                far,
                spine(share) + side * (room + fan + stray) + closing + zigzag.at(share),
            )
        });
        let mut walk = |course: &[Point], stride: f64| {
            let gait = Gait {
                stride,
                freedom: freedom.sqrt(),
            };
            scout.walk(
                layout,
                LinkEnd::New(course[0], KnotKind::Foot),
                course,
                Finish::Top,
                gait,
                dice,
            )
        };
        let long_stride = if sites.len() > 1 { 1.0 } else { LONG_STRIDE };
        let lanes = (walk(&direct, DIRECT_STRIDE)?, walk(&long, long_stride)?);
        // Even the smallest crag should have somewhere to stand, if any line can find it.
        (boldness == 0 || layout.stances().next().is_some()).then_some(lanes)
    };
    let (direct, long) = (0..=TRIES).rev().find_map(&mut attempt).unwrap_or_default();
    let mut lanes = Lanes {
        direct,
        long,
        sites,
        ..Lanes::default()
    };
    if layout.stances().next().is_none() {
        // There may be no room for a third line, so it takes the long one's place.
        let (knots, links) = (layout.knots.clone(), layout.links.clone());
        layout.undo((lanes.direct.knots.len(), lanes.direct.links.len()));
        match dogleg(layout, width) {
            Some(long) => lanes.long = long,
            None => {
                layout.knots = knots;
                layout.links = links;
            }
        }
    }
    if rim.brink.is_some() {
        let far = hollow::far_lane(layout, scout, &lanes.direct, width, dice);
        lanes.thirds.extend(far);
    } else if has_thirds {
        lanes.thirds = (0..lanes.sites.len())
            .filter_map(|site| {
                let from_rim = (way == Way::Down)
                    .then(|| third_from_rim(layout, scout, &lanes, site, -side, dice));
                from_rim
                    .flatten()
                    .or_else(|| third(layout, scout, &lanes, site, -side, way, dice))
            })
            .collect();
        lanes.outliers.extend(outliers(layout, scout, width, dice));
    }
    lanes.taken(way)
}

/// On a crag so low that both lines go up in one pitch: any line at all that has a stance.
fn dogleg(layout: &mut Layout, width: f64) -> Option<Path> {
    const ASIDES_M: [f64; 7] = [9.0, -9.0, 7.0, -7.0, 5.0, -5.0, 0.0];
    let rock = layout.rock;
    let places =
        (0..width as u16).flat_map(|x| (6..rock.top.y as u16).map(move |y| pt(x.into(), y.into())));
    let mut tries = places.flat_map(|at| {
        ASIDES_M
            .into_iter()
            .flat_map(move |foot| ASIDES_M.map(|top| (at, at.x + foot, at.x + top)))
    });
    tries.find_map(|(at, foot, top)| {
        let top = pt(
            top,
            (layout.rim.height_at(rock, top)? * 10.0).floor() / 10.0,
        );
        let foot = Some(pt(foot, 0.0)).filter(|foot| rock.holds(*foot))?;
        let mark = layout.mark();
        let stance = layout.tie(
            LinkEnd::New(foot, KnotKind::Foot),
            LinkEnd::New(at, KnotKind::Stance),
            PitchKind::Ordinary,
        )?;
        let is_up = layout
            .tie(
                LinkEnd::Old(stance),
                LinkEnd::New(top, KnotKind::Top),
                PitchKind::Ordinary,
            )
            .is_some();
        if !is_up {
            layout.undo(mark);
        }
        is_up.then(|| layout.path(vec![mark.1, mark.1 + 1]))
    })
}

/// The direct line's knots in one site.
fn direct_in(layout: &Layout, lanes: &Lanes, site: usize) -> impl Iterator<Item = usize> {
    let is_in = move |knot: &usize| lanes.site_at(layout.knots[*knot].at.y) == Some(site);
    lanes.direct.knots.iter().copied().filter(is_in)
}

/// A descent's third line at its highest site: it leaves the rim on `side`, and joins the direct line low down.
fn third_from_rim(
    layout: &mut Layout,
    scout: &Scout,
    lanes: &Lanes,
    site: usize,
    side: f64,
    dice: &mut Stream,
) -> Option<Path> {
    let knots = Vec::from_iter(direct_in(layout, lanes, site));
    let top = layout.knots[*knots.last().filter(|knot| !layout.is_stance(**knot))?].at;
    let joins = Vec::from_iter(
        knots
            .into_iter()
            .filter(|knot| layout.is_stance(*knot))
            .take(2),
    );
    let mut tries = joins
        .into_iter()
        .flat_map(|join| THIRD_GAPS.map(|gap| (join, side * GAP_M * gap)));
    tries.find_map(|(join, out)| {
        let x = (top.x + out).clamp(layout.rim.span[0], layout.rim.span[1]);
        let rim = pt(x, layout.rock.height_at(x));
        let low = layout.knots[join].at;
        let beside = |share: f64| low.toward(top, share) + pt(out, 0.0);
        let course = [low, beside(0.22), beside(0.6), rim];
        walk_third(
            layout,
            scout,
            LinkEnd::Old(join),
            &course,
            Finish::Top,
            dice,
        )
    })
}

/// A third line needs a stance of its own.
fn walk_third(
    layout: &mut Layout,
    scout: &Scout,
    start: LinkEnd,
    course: &[Point],
    finish: Finish,
    dice: &mut Stream,
) -> Option<Path> {
    let mark = layout.mark();
    let gait = Gait {
        stride: THIRD_STRIDE,
        ..Gait::FREE
    };
    let path = scout.walk(layout, start, course, finish, gait, dice)?;
    if path.links.len() < 2 {
        layout.undo(mark);
    }
    (path.links.len() >= 2).then_some(path)
}

/// A line that goes round one site's stretch of the direct line, on `side`.
fn third(
    layout: &mut Layout,
    scout: &Scout,
    lanes: &Lanes,
    site: usize,
    side: f64,
    way: Way,
    dice: &mut Stream,
) -> Option<Path> {
    // It must not go round the final obstacle.
    let is_open = |knot: &usize| way == Way::Up || layout.is_stance(*knot);
    let knots = Vec::from_iter(direct_in(layout, lanes, site).filter(is_open));
    let (&first, rest) = knots.split_first()?;
    let ends: Vec<_> = rest
        .iter()
        .copied()
        .filter(|knot| layout.is_stance(*knot))
        .rev()
        .take(2)
        .collect();
    (0..2 * THIRD_GAPS.len()).find_map(|attempt| {
        // It joins as high as it can, and keeps closer in with each try.
        let last = *ends.get(attempt / THIRD_GAPS.len()).or(ends.first())?;
        let out = side * GAP_M * THIRD_GAPS[attempt % THIRD_GAPS.len()];
        let (low, high) = (layout.knots[first].at, layout.knots[last].at);
        let beside = |share: f64| low.toward(high, share) + pt(out + dice.clone().about(3.0), 0.0);
        let (start, from) = match layout.is_stance(first) {
            true => (LinkEnd::Old(first), vec![low, beside(0.2)]),
            false => {
                let foot = pt(low.x + out + side * FAN_M * dice.clone().unit(), 0.0).rounded();
                layout
                    .rock
                    .holds(foot + pt(side * 2.0, 3.0))
                    .then_some(())?;
                (LinkEnd::New(foot, KnotKind::Foot), vec![foot])
            }
        };
        let course = [from, vec![beside(0.4), beside(0.78), high]].concat();
        walk_third(layout, scout, start, &course, Finish::Stance(last), dice)
    })
}

/// Lines to left and right of the rest, on a face that is much wider than it is high.
fn outliers(layout: &mut Layout, scout: &Scout, width: f64, dice: &mut Stream) -> Vec<Path> {
    let spare = width - 1.6 * layout.rock.top.y.max(80.0);
    let count = ((spare / OUTLIER_SPACING_M).max(0.0) as usize).min(MOST_OUTLIERS);
    let outlier = |n: usize| {
        let side = if n.is_multiple_of(2) { 1.0 } else { -1.0 };
        let x = width * (0.5 + side * 0.42 * (n / 2 + 1) as f64 / count.div_ceil(2) as f64);
        let top = x.clamp(layout.rim.span[0], layout.rim.span[1]);
        let course = course(layout.rock, top, 1.0, |share| x + (top - x) * share);
        scout.walk(
            layout,
            LinkEnd::New(course[0], KnotKind::Foot),
            &course,
            Finish::Top,
            Gait::FREE,
            dice,
        )
    };
    (0..count).filter_map(outlier).collect()
}

/// A swing from side to side that dies away at both ends of a line.
struct Sway {
    reach_m: f64,
    waves: f64,
    phase: f64,
}

impl Sway {
    fn new(reach_m: f64, height: f64, waves_to_100_m: f64, dice: &mut Stream) -> Self {
        let waves = waves_to_100_m * dice.between(0.7, 1.1) * (height / 100.0).sqrt();
        Self {
            reach_m,
            waves,
            phase: dice.between(0.0, 360.0),
        }
    }

    fn at(&self, share: f64) -> f64 {
        const EASING: f64 = 0.15;
        let swing = Point::heading(self.phase + 360.0 * self.waves * share).y;
        self.reach_m * swing * (share.min(1.0 - share) / EASING).min(1.0)
    }
}

/// A line from the foot to the skyline at `top`, which is as near `x_at` each share of its height as the rock allows.
pub fn course(rock: &Rock, top: f64, freedom: f64, x_at: impl Fn(f64) -> f64) -> Vec<Point> {
    const KNEE_SPACING_M: f64 = 8.0;
    const EDGE_M: f64 = 6.0;
    let top = pt(top, 0.0).rounded().x;
    let height = rock.height_at(top).max(1.0);
    let knees = (height / KNEE_SPACING_M).ceil().max(2.0);
    let knee = |n: usize| {
        let share = n as f64 / knees;
        let mut at = pt(x_at(share), height * share);
        let margin = freedom * EDGE_M * (1.0 - share);
        if let Some(hollow) = &rock.hollow {
            let followed = hollow::follow(hollow, pt(top, height), at, margin);
            at.x += (followed - at.x) * (2.0 * freedom).min(1.0);
        }
        let is_inside = |at: Point| {
            [-margin, margin]
                .into_iter()
                .all(|out| rock.holds(at + pt(out, margin)))
        };
        while (at.x - top).abs() > 1.0 && !is_inside(at) {
            at.x += (top - at.x).signum();
        }
        at.rounded()
    };
    (0..=knees as usize).map(knee).collect()
}
