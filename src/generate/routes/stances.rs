//! What each stance is, from the rock round it.

use super::layout::Layout;
use super::outline::GivenStance;
use crate::cliff::{Feature, Stance, StanceKind};
use crate::dice::Stream;
use crate::generate::rock::{Features, RockMaps};
use crate::order::Order;

/// Settles the kind of every stance that has none yet.
pub fn settle(
    layout: &mut Layout,
    maps: &RockMaps,
    features: &Features,
    needs_cave: bool,
    dice: &Stream,
) {
    let mut open: Vec<_> = layout
        .stances()
        .filter(|knot| layout.knots[*knot].kind.is_none())
        .collect();
    open.order_by(|a, b| {
        maps.footing(layout.knots[*b].at)
            .total_cmp(&maps.footing(layout.knots[*a].at))
    });
    for (rank, &knot) in open.iter().enumerate() {
        let at = layout.knots[knot].at;
        let dice = &mut dice.nth(knot as u64);
        // From 1 on the best footing of the cliff to 0 on the worst.
        let good = 1.0 - (rank as f64 + 0.5) / open.len() as f64;
        let on_head = layout
            .rock
            .masses
            .iter()
            .any(|mass| mass.top().distance(at) < 1.0);
        let walled = f64::from(layout.is_walled(at));
        let kinds = [
            (StanceKind::Ledge, 4.0),
            (StanceKind::Terrace, 2.4 * good * good),
            (
                StanceKind::Tree,
                (features.share(Feature::Trees) * 60.0).min(2.2),
            ),
            (
                StanceKind::Cave,
                (features.share(Feature::Cave) * 15.0).min(0.5) * walled,
            ),
            (StanceKind::Alcove, 0.9 * walled),
            (StanceKind::Pillar, if on_head { 40.0 } else { 0.35 }),
            (StanceKind::Foothold, 2.4 * (1.0 - good)),
            // Below 0, and so never drawn, on all but the worst three tenths.
            (StanceKind::Hanging, 14.0 * (0.3 - good)),
        ];
        layout.knots[knot].kind = match rank {
            0 if needs_cave => Some(StanceKind::Cave),
            // Any wall that takes all day has somewhere to sleep.
            1 if open.len() > 6 => Some(StanceKind::Terrace),
            _ => dice.weighted(kinds),
        };
    }
}

pub fn stance(
    layout: &Layout,
    knot: usize,
    id: &str,
    given: Option<&GivenStance>,
    dice: &mut Stream,
) -> Stance {
    let at = layout.knots[knot].at;
    let kind = layout.knots[knot].kind.unwrap_or_default();
    // How many it has room for, and the room at which it can be slept on. A 9 is never reached.
    let (fewest, most, to_sleep) = match kind {
        StanceKind::Ledge => (2, 5, 4),
        StanceKind::Terrace | StanceKind::Hill => (6, 12, 0),
        StanceKind::Tree => (2, 4, 4),
        StanceKind::Cave => (4, 10, 0),
        StanceKind::Alcove => (2, 4, 3),
        StanceKind::Pillar => (1, 4, 4),
        StanceKind::Foothold => (1, 2, 9),
        StanceKind::Hanging => (0, 0, 9),
    };
    let room = given
        .and_then(|given| given.room)
        .unwrap_or(fewest + dice.below(usize::from(most - fewest) + 1) as u8);
    let bivouac = given
        .and_then(|given| given.bivouac)
        .unwrap_or(room >= to_sleep);
    Stance {
        id: id.to_owned(),
        kind,
        x_m: at.x,
        y_m: at.y,
        room,
        bivouac,
        ..Stance::default()
    }
}
