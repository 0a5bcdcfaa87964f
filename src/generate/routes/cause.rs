//! Where the cause is: a stance, and round it a patch of the face that is kept for its landmark.

use super::lanes::Lanes;
use super::layout::Layout;
use crate::cliff::{Feature, LandmarkKind, Point, Site, StanceKind, Way, pt, tenths};
use crate::dice::Stream;
use crate::generate::plot::Premise;

/// A landmark is at most this tall, and this share of a smaller cliff.
const TALLEST_M: f64 = 30.0;
const SHARE_OF_HEIGHT: f64 = 0.3;
const SMALLEST_M: f64 = 6.0;
/// Its half-width, as a share of its height.
const HALF_WIDTH: f64 = 0.42;
/// It looks best at this share of the cliff's height.
const BEST_HEIGHT: f64 = 0.48;
const IN_SIGHT_OF_THE_RIM: f64 = 0.6;

#[derive(Debug, Clone, Copy)]
pub struct CauseSite {
    pub knot: usize,
    /// The link by which its lane comes up to it.
    pub approach: usize,
    /// What that link is, if it is the landmark itself.
    pub span: Option<Feature>,
    pub site: Site,
}

/// Chooses among the stances that are `open`, and keeps later links clear of the landmark.
pub fn place(
    layout: &mut Layout,
    lanes: &Lanes,
    premise: &Premise,
    open: impl Fn(usize) -> bool,
    dice: &mut Stream,
) -> Option<CauseSite> {
    let kind = premise.landmark.filter(|kind| !kind.is_on_summit());
    let span = match kind {
        Some(LandmarkKind::Stair) => Some(Feature::Stair),
        Some(LandmarkKind::Chain) => Some(Feature::Chain),
        _ => None,
    };
    let feature = premise.cause_row.and_then(|row| row.fields().tale.feature);
    let is_wet = matches!(feature, Some(Feature::Seep | Feature::Waterfall));
    let height = layout.rock.top.y;
    let is_descent = lanes.way == Way::Down;
    let best_height = if is_descent {
        IN_SIGHT_OF_THE_RIM
    } else {
        BEST_HEIGHT
    };
    let owns_line = premise
        .cause_row
        .is_some_and(|row| !row.fields().lane.pitch.is_empty());
    let mut choices = Vec::new();
    for (n, lane) in lanes.all().enumerate() {
        for (step, (&approach, &knot)) in
            lane.links.iter().zip(lane.knots.iter().skip(1)).enumerate()
        {
            if !layout.is_stance(knot) || !open(knot) {
                continue;
            }
            let at = layout.knots[knot].at;
            let site = match span {
                Some(_) => spanning(layout.knots[lane.knots[step]].at, at, height),
                None => standing(layout, knot, kind.map_or(0.3, LandmarkKind::footing)),
            };
            let (is_direct, is_long) = (n == 0, n == 1);
            let merits = [
                site.size_m / TALLEST_M,
                -1.5 * (site.at.y / height - best_height).abs(),
                // The formation that leads to it should outlast a pitch.
                -0.4 * f64::from(step < 1 + usize::from(span.is_some())),
                -2.0 * f64::from(lanes.site_at(at.y).is_none()),
                // The long line must stay dry, and the direct line must not be a staircase.
                -0.6 * f64::from((is_long && is_wet) || (is_direct && span.is_some())),
                0.12 * f64::from(is_direct),
                // What it has written of the direct line leads to it, and on to a stance beyond.
                1.5 * f64::from(owns_line && is_direct),
                // Where the lines meet, any of them would gain it.
                -1.1 * f64::from((owns_line || is_descent) && step + 2 >= lane.links.len()),
                // It should not hang off the edge of the rock.
                -0.5 * f64::from(
                    !layout.is_walled(at + pt(-5.0, 0.0)) || !layout.is_walled(at + pt(5.0, 0.0)),
                ),
                dice.about(0.1),
            ];
            choices.push((
                merits.iter().sum::<f64>(),
                CauseSite {
                    knot,
                    approach,
                    span,
                    site,
                },
            ));
        }
    }
    let (_, cause) = choices.into_iter().max_by(|a, b| a.0.total_cmp(&b.0))?;
    layout.knots[cause.knot]
        .kind
        .get_or_insert(StanceKind::Terrace);
    if kind.is_some() && span.is_none() {
        layout.clearing = Some((cause.knot, cause.site));
    }
    Some(cause)
}

/// The site of a stair or a chain.
fn spanning(foot: Point, head: Point, height: f64) -> Site {
    Site {
        at: foot.toward(head, 0.5).rounded(),
        size_m: tenths(foot.distance(head).min(height.floor() - 1.0)),
    }
}

/// The biggest site with its footing at `knot` that is on the rock, and clear of other stances' pitches.
pub fn standing(layout: &Layout, knot: usize, footing: f64) -> Site {
    let rock = layout.rock;
    let sized = |size_m: f64| Site {
        at: (layout.knots[knot].at + pt(0.0, footing * size_m)).rounded(),
        size_m,
    };
    let fits = |site: &Site| {
        let outline = [pt(-HALF_WIDTH, 0.4), pt(0.0, 0.6), pt(HALF_WIDTH, 0.4)];
        let mut others = layout
            .links
            .iter()
            .filter(|link| !link.ends.contains(&knot));
        site.at.y > site.size_m / 2.0
            && outline
                .iter()
                .all(|edge| rock.holds(site.at + *edge * site.size_m))
            && others
                .all(|link| site.at.distance_to_line(&layout.leg(link)) > HALF_WIDTH * site.size_m)
    };
    let tallest = TALLEST_M.min(SHARE_OF_HEIGHT * rock.top.y) as u8;
    (SMALLEST_M as u8..=tallest)
        .rev()
        .map(f64::from)
        .map(sized)
        .find(fits)
        .unwrap_or(sized(SMALLEST_M))
}

/// For a landmark that no stance can be given: the blankest stretch of the face.
pub fn clearing(layout: &Layout, width: f64) -> Site {
    const STEPS: u8 = 24;
    let rock = layout.rock;
    let step = |n: u8, whole: f64| whole * f64::from(n) / f64::from(STEPS);
    let places = (1..STEPS)
        .flat_map(|x| (4..STEPS - 3).map(move |y| pt(step(x, width), step(y, rock.top.y))));
    let site = |at: Point| {
        let clear = layout
            .links
            .iter()
            .map(|link| at.distance_to_line(&layout.leg(link)));
        let headroom = (rock.height_at(at.x) - at.y).min(at.y).max(0.0);
        let size_m = 1.6 * clear.fold(headroom, f64::min);
        Site {
            at: at.rounded(),
            size_m: tenths(size_m.min(TALLEST_M)),
        }
    };
    places
        .map(site)
        .max_by(|a, b| a.size_m.total_cmp(&b.size_m))
        .unwrap_or_default()
}
