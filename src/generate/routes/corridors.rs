//! The main lines from the foot to the top. The first two share no stance, and everything else hangs on them.

use super::scout::{Goal, Scout};
use super::web::{End, Role, Web};
use crate::cliff::{Point, Rock, pt};
use crate::dice::Stream;

/// Plans the corridors, and gives the links of each.
pub fn plan(web: &mut Web, scout: &Scout, width: f64, dice: &mut Stream) -> Vec<Vec<usize>> {
    let (height, rim) = (web.rock.top.y, web.rim);
    let lanes = (width / if height < 75.0 { 19.0 } else { 23.0 })
        .round()
        .clamp(
            2.0,
            3.0 + (width - 70.0).max(0.0).sqrt() / if width > 2.0 * height { 9.0 } else { 18.0 },
        );
    let lanes = if height < 80.0 && width > 56.0 {
        lanes.max(4.0)
    } else {
        lanes
    } as usize;
    let first = (lanes - 2 + dice.below(2)) / 2;
    let lane = |web: &mut Web, n: usize, freedom: f64, goal: Goal, dice: &mut Stream| {
        let share = (n as f64 + 0.5 + dice.about(0.2)) / lanes as f64;
        let (foot, top) = (
            width * (0.04 + 0.92 * share),
            rim.span[0] + (rim.span[1] - rim.span[0]) * share,
        );
        let plumb = rim.pair[usize::from(n > first)];
        let [foot, top] = [foot, top].map(|x| plumb + (x - plumb) * (2.0 * freedom).min(1.0));
        let guide = guide(
            web.rock,
            foot,
            top,
            freedom
                * (0.3 * width / lanes as f64)
                    .min(0.16 * height)
                    .min(2.4 * (height / 4.0).sqrt()),
            dice,
        );
        let before = web.links.len();
        let start = End::New(guide[0], Role::Foot);
        scout
            .walk(web, start, &guide, goal, freedom.min(1.0).sqrt(), dice)
            .then(|| (before..web.links.len()).collect())
    };
    // Each try is less bold than the last. Two plumb lines under the rim's pair are always sound, so one try succeeds.
    const TRIES: u32 = 24;
    let spines = (0..=TRIES).rev().find_map(|boldness| {
        web.undo((0, 0));
        let freedom = f64::from(boldness) / f64::from(TRIES);
        [first, first + 1]
            .into_iter()
            .map(|n| lane(web, n, freedom, Goal::Top, dice))
            .collect()
    });
    let mut corridors: Vec<Vec<usize>> = spines.unwrap_or_default();
    for n in (0..first).rev().chain(first + 2..lanes) {
        let goal = Goal::TopOrJoin(0.4 * height);
        corridors.extend((0..4).find_map(|_| lane(web, n, 1.0, goal, dice)));
    }
    corridors
}

/// A line from the foot to the skyline that sways from side to side, and keeps in from the edge of the rock.
fn guide(rock: &Rock, foot: f64, top: f64, sway: f64, dice: &mut Stream) -> Vec<Point> {
    let [foot, top] = [foot, top].map(|x| pt(x, 0.0).rounded().x);
    let height = rock.height_at(top).max(1.0);
    let (bends, phase) = (
        dice.between(0.7, 1.5) * (height / 100.0).sqrt(),
        dice.between(0.0, 360.0),
    );
    let knees = (height / 10.0).ceil().max(2.0);
    let knee = |n: usize| {
        let share = n as f64 / knees;
        let swing = Point::heading(phase + 360.0 * bends * share).y
            * (5.0 * share.min(1.0 - share)).min(1.0);
        let mut at = pt(
            foot + (top - foot) * share * share.sqrt() + sway * swing,
            height * share,
        );
        let margin = sway.min(8.0) * (1.0 - share);
        while (at.x - top).abs() > 1.0
            && ![-margin, margin]
                .into_iter()
                .all(|out| rock.holds(at + pt(out, margin)))
        {
            at.x += (top - at.x).signum();
        }
        at
    };
    let mut guide: Vec<_> = (0..=knees as usize).map(knee).collect();
    guide[0] = guide[0].rounded();
    guide
}
