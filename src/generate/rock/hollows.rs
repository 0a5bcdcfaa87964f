//! The rock of a chasm or a shaft: its two sides, and the walls that they bound.

use super::habit::Head;
use super::masses::{FLAT_FALL, Quarry, stand_out};
use crate::cliff::{Hollow, HollowKind, Mass, Point, pt, x_at};
use crate::dice::Stream;
use crate::order::Order;

/// Two plumb lines need this much wall, and two routes that wander need that much.
const PLUMB_ROOM_M: f64 = 14.5;
const ROUTE_ROOM_M: f64 = 46.0;
/// The room for one route, on a chasm's far wall.
const FAR_ROOM_M: f64 = 17.0;
/// A chasm is no wider than this in its narrows, so that it can be crossed there.
const NARROWS_M: f64 = 24.0;
/// The narrows are this share of the depth, or that many metres if it is less.
const NARROWS_SHARE: f64 = 0.5;
const DEEPEST_NARROWS_M: f64 = 90.0;
/// Beyond the narrows, the gap may widen by this much to the metre.
const FLARE: f64 = 0.7;
/// A shaft is seen from a little above, so its far rim is higher than its lips by this share of its mouth.
const RIM_ARCH: f64 = 0.15;
/// The rock that is left round a place that a sketch needs.
const MARGIN_M: f64 = 4.0;

/// The forms of each kind: how wide it is, from the floor to the rim in even steps, as shares of the whole width.
fn forms(kind: HollowKind) -> &'static [&'static [f64]] {
    match kind {
        HollowKind::Gorge => &[
            &[0.07, 0.11, 0.18, 0.27, 0.4],
            &[0.1, 0.16, 0.09, 0.2, 0.34],
            &[0.06, 0.09, 0.12, 0.16, 0.36, 0.42],
        ],
        HollowKind::Canyon => &[
            &[0.1, 0.11, 0.19, 0.2, 0.2, 0.38, 0.39, 0.45],
            &[0.17, 0.18, 0.19, 0.33, 0.33, 0.35],
        ],
        HollowKind::Slot => &[
            &[0.1, 0.16, 0.08, 0.18, 0.1, 0.2],
            &[0.16, 0.09, 0.19, 0.2, 0.08, 0.13, 0.16],
        ],
        HollowKind::Rift => &[&[0.08, 0.17, 0.22, 0.27], &[0.18, 0.2, 0.19, 0.21]],
        HollowKind::Cleft => &[
            &[0.28, 0.33, 0.25, 0.16, 0.1, 0.14],
            &[0.12, 0.26, 0.36, 0.24, 0.11, 0.12],
        ],
        HollowKind::Sinkhole => &[
            &[0.88, 0.95, 0.92, 0.82, 0.66, 0.5, 0.45, 0.52],
            &[0.6, 0.84, 0.96, 0.95, 0.86, 0.6, 0.5],
            &[0.92, 0.96, 0.8, 0.52, 0.46, 0.5, 0.62, 0.8],
            &[0.78, 0.84, 0.86, 0.85, 0.8, 0.72, 0.66],
        ],
        HollowKind::Pothole => &[
            &[0.74, 0.84, 0.66, 0.52, 0.72, 0.74, 0.58, 0.64],
            &[0.46, 0.56, 0.8, 0.84, 0.56, 0.5, 0.66],
            &[0.62, 0.54, 0.6, 0.52, 0.62, 0.54, 0.58, 0.6],
        ],
        HollowKind::Crater => &[
            &[0.42, 0.5, 0.56, 0.65, 0.78, 0.97],
            &[0.44, 0.66, 0.8, 0.88, 0.93, 0.97],
            &[0.5, 0.46, 0.46, 0.52, 0.78, 0.98],
        ],
        HollowKind::Mine => &[
            &[0.5, 0.5, 0.62, 0.62, 0.74, 0.74, 0.86, 0.86],
            &[0.42, 0.42, 0.66, 0.66, 0.92, 0.92],
            &[0.86, 0.86, 0.68, 0.68, 0.5, 0.5, 0.6, 0.6],
        ],
    }
}

/// A cliff's rock, before it is split into blocks.
pub struct Dug {
    pub hollow: Option<Hollow>,
    pub masses: Vec<Mass>,
    pub flanks: Vec<Mass>,
}

impl Quarry<'_> {
    /// Each place in `needed` is left on the rock.
    pub fn dig(&self, kind: HollowKind, needed: &[Point], dice: &mut Stream) -> Dug {
        let (width, height) = self.size();
        let is_shaft = kind.is_shaft();
        let (sides, rims) = if is_shaft {
            self.shaft_sides(kind, dice)
        } else {
            self.chasm_sides(kind, dice)
        };
        let mut hollow = Hollow { is_shaft, sides };
        needed.iter().for_each(|at| spare(&mut hollow, *at));
        for (side, rim) in hollow.sides.iter_mut().zip(rims) {
            let lip = pt(x_at(side, rim), rim);
            side.retain(|at| at.y < rim);
            side.push(lip);
            side.iter_mut().for_each(|at| *at = at.rounded());
            side.dedup();
        }

        let mut masses = Vec::new();
        let mut flanks = Vec::new();
        if is_shaft {
            masses.push(self.body(&far_rim(&hollow, width, height), dice));
        } else {
            for (side, edge) in hollow.sides.iter().zip([0.0, width]) {
                let (wall, flank) = self.chasm_wall(side, edge, dice);
                masses.push(wall);
                flanks.push(flank);
            }
        }
        let bodies = masses.clone();
        let rim = |x: f64| {
            let heights = bodies.iter().map(|body| body.height_at(x));
            heights.fold(0.0, f64::max)
        };
        for (top, spread) in self.ribs(rim, dice) {
            if hollow.spares(top) {
                masses.push(self.rib(top, spread, dice));
            }
        }
        self.hold(&mut masses, needed, dice);
        stand_out(&mut masses, self.grain);
        Dug {
            hollow: Some(hollow),
            masses,
            flanks,
        }
    }

    /// The sides up to the full height, and the height of each lip.
    fn shaft_sides(&self, kind: HollowKind, dice: &mut Stream) -> ([Vec<Point>; 2], [f64; 2]) {
        let (width, height) = self.size();
        let shares = *dice.pick(forms(kind));
        let sag = (RIM_ARCH * width * shares[shares.len() - 1]).min(0.11 * height);
        let core = (0.37 * ROUTE_ROOM_M)
            .min(0.2 * width)
            .max(PLUMB_ROOM_M / 2.0);
        let lean = dice.about(0.26) * width;
        // It winds, or else one side is undercut and the other is not.
        let swing = if matches!(kind, HollowKind::Pothole | HollowKind::Sinkhole) {
            dice.about(0.1) * width
        } else {
            0.0
        };
        let phase = dice.between(0.0, 360.0);
        let stray = if kind == HollowKind::Mine { 0.05 } else { 0.13 };
        let mut side = |way: f64| {
            let bulk = dice.between(0.86, 1.04);
            let mut knee = |(n, share): (usize, &f64)| {
                let up = step_up(kind, n, shares.len(), dice);
                let out = share * bulk * (1.0 + dice.about(stray)) * width / 2.0;
                let aside = lean * (up - 0.5) + swing * Point::heading(phase + 400.0 * up).y;
                pt(way * out + aside, up * (height - sag))
            };
            let form: Vec<_> = shares.iter().enumerate().map(&mut knee).collect();
            let within = |at: Point| {
                let out = (way * at.x).min(width / 2.0 - 0.5).max(core);
                pt(width / 2.0 + way * out, at.y)
            };
            let worn = self.wear_side(&form, kind, |_| width, dice);
            worn.into_iter().map(within).collect()
        };
        ([side(-1.0), side(1.0)], [height - sag; 2])
    }

    fn chasm_sides(&self, kind: HollowKind, dice: &mut Stream) -> ([Vec<Point>; 2], [f64; 2]) {
        let (width, height) = self.size();
        let breadth = width.min((1.5 * height).max(2.0 * ROUTE_ROOM_M));
        let narrows = (NARROWS_SHARE * height).min(DEEPEST_NARROWS_M);
        let shares = *dice.pick(forms(kind));
        // A low cleft that was as wide as that would be all roof.
        let widest = if kind == HollowKind::Cleft {
            1.1 * height
        } else {
            breadth
        };
        let bulk = dice.between(0.85, 1.15) * breadth.min(widest);
        let mut gap = |(n, share): (usize, &f64)| {
            let y = step_up(kind, n, shares.len(), dice) * height;
            pt(share * bulk * (1.0 + dice.about(0.1)), y)
        };
        let gaps: Vec<_> = shares.iter().enumerate().map(&mut gap).collect();
        let gap = |y: f64| {
            let from_end = if kind == HollowKind::Cleft {
                height - y
            } else {
                y
            };
            x_at(&gaps, y).min(NARROWS_M + FLARE * (from_end - narrows).max(0.0))
        };

        let (bends, swing) = match kind {
            HollowKind::Rift => (5 + dice.below(3), 0.045),
            HollowKind::Slot => (3 + dice.below(3), 0.05),
            _ => (2 + dice.below(3), 0.022),
        };
        let lean = dice.about(0.2) * breadth.min(height);
        let mut way = dice.side();
        let mut bend = |n: usize| {
            way = -way;
            let up = (n as f64 + dice.about(0.25)) / bends as f64;
            let out = way * swing * breadth.min(height) * dice.between(0.4, 1.2);
            pt(out + lean * up, up * height)
        };
        let middle: Vec<_> = (0..=bends).map(&mut bend).collect();

        let mut levels: Vec<_> = gaps.iter().chain(&middle).map(|at| at.y).collect();
        levels.extend([narrows, height - narrows]);
        levels.retain(|y| (0.0..=height).contains(y));
        levels.order_by(f64::total_cmp);
        let mut sides = [-0.5, 0.5].map(|way| {
            let knee = |y: &f64| pt(x_at(&middle, *y) + way * gap(*y), *y);
            let form: Vec<_> = levels.iter().map(knee).collect();
            self.wear_side(&form, kind, gap, dice)
        });

        // The left wall is made the near one, with room for two routes. The far one may be the lower.
        let xs = || sides.iter().flatten().map(|at| at.x);
        let least = xs().fold(f64::MAX, f64::min);
        let reach = xs().fold(f64::MIN, f64::max) - least;
        let near = ROUTE_ROOM_M.min(0.45 * width).max(PLUMB_ROOM_M);
        let room = width - near - FAR_ROOM_M.min(0.16 * width);
        let squeeze = (room / reach).min(1.0);
        let centred = 0.54 * width - squeeze * reach / 2.0;
        let start = centred.min(near + room - squeeze * reach).max(near);
        for at in sides.iter_mut().flatten() {
            at.x = start + (at.x - least) * squeeze;
        }
        let mut rims = [height, height * dice.between(0.93, 0.995)];
        if dice.chance(0.5) {
            sides.reverse();
            rims.reverse();
            for at in sides.iter_mut().flatten() {
                at.x = width - at.x;
            }
        }
        (sides, rims)
    }

    /// Breaks a side into ledges and overhangs, in the manner of the rock. `gap` is the room at each height.
    fn wear_side(
        &self,
        form: &[Point],
        kind: HollowKind,
        gap: impl Fn(f64) -> f64,
        dice: &mut Stream,
    ) -> Vec<Point> {
        let is_cut = kind == HollowKind::Mine;
        let is_smooth = !is_cut && (kind == HollowKind::Slot || self.habit.head == Head::Round);
        let roughness = if is_cut { 0.35 } else { 1.3 } * self.grain;
        let mut worn = vec![form[0]];
        for leg in form.windows(2) {
            let steps = ((leg[1].y - leg[0].y) / (0.8 * self.habit.step * self.grain)).ceil();
            for step in 1..=steps as usize {
                let from = worn[worn.len() - 1];
                let mut to = leg[0].toward(leg[1], (step as f64 - dice.between(0.0, 0.4)) / steps);
                to.x += dice.about(roughness.min(0.14 * gap(to.y)));
                let square = self.habit.square * dice.between(0.4, 1.0);
                let riser = from.toward(to, 0.5).toward(pt(from.x, to.y), 0.85 * square);
                worn.extend([riser, to]);
            }
        }
        worn.push(form[form.len() - 1]);
        if is_smooth {
            super::skyline::soften(&worn)
        } else {
            worn
        }
    }

    /// A wall that runs from the cliff's `edge` to a side of the chasm, and the flank that carries it off the sheet.
    fn chasm_wall(&self, side: &[Point], edge: f64, dice: &mut Stream) -> (Mass, Mass) {
        const BAYS: usize = 5;
        let (width, height) = self.size();
        let lip = side[side.len() - 1];
        let inward = (lip.x - edge).signum();
        let reach = side.iter().map(|at| (at.x - edge).abs());
        let reach = reach.fold(0.0, f64::max) + 4.0 * self.grain;
        let to_lip = (lip.x - edge).abs();
        let dip = 0.035 * height.min(2.0 * to_lip);
        let highest = 2 + dice.below(BAYS - 2);
        let mut form = vec![pt(0.0, 0.0)];
        form.extend((0..BAYS).map(|n| {
            let down = if n == highest {
                0.0
            } else {
                dice.between(0.25, 1.0) * dip
            };
            pt(0.2 + to_lip * n as f64 / BAYS as f64, lip.y - down)
        }));
        let shoulder = form[1].y;
        let past = lip.y - 0.2 * dip;
        form.extend([pt(to_lip, past), pt(reach, past), pt(reach + 0.2, 0.0)]);

        let away = 0.3 * width.max(height).min(2.5 * height) + 0.3 * height;
        let under = 0.3 * to_lip;
        let flank = [
            pt(-1.02 * away, 0.0),
            pt(-away, shoulder - dice.unit() * dip),
            pt(-0.3 * away, shoulder - dice.unit() * dip),
            pt(0.0, shoulder - 0.2 * dip),
            pt(under, shoulder - 2.0 * dip),
            pt(under + 0.2, 0.0),
        ];
        let mut body = |form: &[Point]| {
            let placed = form.iter().map(|at| pt(edge + inward * at.x, at.y));
            let mut form: Vec<_> = placed.collect();
            form.order_by(|a, b| a.x.total_cmp(&b.x));
            self.body(&form, dice)
        };
        (body(&form), body(&flank))
    }

    /// A flat mass that is exactly as high as its form.
    fn body(&self, form: &[Point], dice: &mut Stream) -> Mass {
        let mut body = self.mass(form, dice);
        body.raise_to(form.iter().map(|at| at.y).fold(0.0, f64::max));
        body.fall = FLAT_FALL;
        body
    }
}

/// How far up the `n`th of `count` widths is, from 0 to 1. Benches have a riser and then a narrow tread.
fn step_up(kind: HollowKind, n: usize, count: usize, dice: &mut Stream) -> f64 {
    const TREAD: f64 = 0.012;
    let last = count - 1;
    match kind {
        _ if n == 0 || n == last => (n / last) as f64,
        HollowKind::Mine => (n.div_ceil(2) * 2) as f64 / count as f64 - TREAD * (n % 2) as f64,
        _ => (n as f64 + dice.about(0.33)) / last as f64,
    }
}

/// The form of a shaft's far wall: an arch from lip to lip, on a block that is wider than the shaft.
fn far_rim(hollow: &Hollow, width: f64, height: f64) -> Vec<Point> {
    const LEGS: u8 = 10;
    let [left, right] = hollow.mouth();
    let beyond = 0.12 * width.max(40.0);
    let arch = (0..=LEGS).map(|n| {
        let way = Point::heading(180.0 * (1.0 - f64::from(n) / f64::from(LEGS)));
        let x = left.toward(right, (1.0 + way.x) / 2.0).x;
        pt(x, left.y + (height - left.y) * way.y)
    });
    let start = [pt(-beyond - 0.2, 0.0), pt(-beyond, left.y)];
    let end = [pt(width + beyond, left.y), pt(width + beyond + 0.2, 0.0)];
    start.into_iter().chain(arch).chain(end).collect()
}

/// Moves the nearer side until there is rock round a place.
fn spare(hollow: &mut Hollow, at: Point) {
    let is_left = hollow.is_leftward(at);
    let way = if is_left == hollow.is_shaft {
        -1.0
    } else {
        1.0
    };
    let side = &mut hollow.sides[usize::from(!is_left)];
    let wanted = at.x + way * MARGIN_M;
    if way * (x_at(side, at.y) - wanted) >= 0.0 {
        return;
    }
    for y in [(at.y - MARGIN_M).max(0.0), at.y + MARGIN_M] {
        let knee = pt(x_at(side, y), y);
        side.insert(side.partition_point(|other| other.y < y), knee);
    }
    for knee in side {
        let slack = 0.8 * ((knee.y - at.y).abs() - MARGIN_M).max(0.0);
        knee.x = way * (way * knee.x).max(way * wanted - slack);
    }
}
