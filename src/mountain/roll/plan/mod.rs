//! A peak's camps and legs while they are laid out, and their numbering.

mod routes;

use super::bulk::{Bearings, HIGHEST_SHORE_BASE_M, bulk, tens};
use crate::cliff::{Climate, Harm};
use crate::dice::Stream;
use crate::mountain::numbers::NUMBERS;
use crate::mountain::{
    Camp, Ground, Hazard, HazardKind, Mountain, MountainLeg, MountainRoute, Shelter,
};
use crate::order::Order;

/// The share of the height that is above the base camp, and the most that it comes to.
const RELIEF: f64 = 0.42;
const MOST_RELIEF_M: f64 = 3600.0;
/// A low peak rises this far over its base camp, or by that share of its height, so that it is still days of climbing.
const LOW_RELIEF_M: f64 = 1300.0;
const LOW_RELIEF: f64 = 0.75;
/// Under this height a peak is up and down in three days.
const SMALL_M: u16 = 2000;
const SHORE_M: f64 = 10.0;
const LONGEST_WALK_UP_M: f64 = 2000.0;
/// From these heights a peak is a great one, and then a giant.
const GREAT_M: u16 = 5000;
const GIANT_M: u16 = 7000;
const MOST_LEGS_UP: usize = 5;

/// A greater peak has a longer walk in, harder ground and worse hazards.
#[derive(Clone, Copy, PartialEq)]
enum Stature {
    Alp,
    Great,
    Giant,
}

impl Stature {
    fn of(height_m: u16) -> Self {
        match height_m {
            ..GREAT_M => Self::Alp,
            GREAT_M..GIANT_M => Self::Great,
            GIANT_M.. => Self::Giant,
        }
    }

    /// From the base camp to the top and back. A giant takes K2's eight.
    fn usual_days(self, height_m: u16) -> u8 {
        match self {
            Self::Alp if height_m < SMALL_M => 3,
            Self::Alp => 5,
            Self::Great => 7,
            Self::Giant => 8,
        }
    }

    /// The least and the most.
    fn walk_in_days(self) -> [usize; 2] {
        match self {
            Self::Alp => [1, 1],
            Self::Great => [3, 5],
            Self::Giant => [8, 14],
        }
    }
}

const ROAD: usize = 0;
const BASE: usize = 1;
const TOP: usize = 2;

/// A leg, with its ends as places in the list of camps.
struct PlannedLeg {
    ends: [usize; 2],
    leg: MountainLeg,
}

struct MountainPlan {
    dice: Stream,
    height_m: u16,
    base_m: u16,
    bearings: Bearings,
    /// How far the col is from the base camp to the top.
    col_share: f64,
    is_icy: bool,
    stature: Stature,
    /// The days of each leg of the usual route.
    days: Vec<f64>,
    camps: Vec<Camp>,
    links: Vec<PlannedLeg>,
}

/// Splits the days there and back among the legs of the way up.
fn leg_days(days: u8) -> Vec<f64> {
    let whole = usize::from(days / 2);
    let last = if days % 2 == 1 { 0.5 } else { 1.0 };
    if days < 5 {
        return vec![0.5, 0.5, last];
    }
    let below = whole - usize::from(last == 1.0);
    let legs = below.min(MOST_LEGS_UP - 1);
    let share = |leg: usize| (below / legs + usize::from(leg < below % legs)) as f64;
    (0..legs).map(share).chain([last]).collect()
}

/// A hazard of some ground, and its chance, on a peak with no ice.
fn thawed(ground: Ground, (kind, in_six): (HazardKind, u8)) -> Option<(HazardKind, u8)> {
    match kind {
        _ if ground == Ground::Icefall => Some((HazardKind::Flood, 4)),
        HazardKind::Crevasses => None,
        HazardKind::Avalanche | HazardKind::Seracs => Some((HazardKind::Stonefall, in_six)),
        _ => Some((kind, in_six)),
    }
}

pub(super) fn lay_out(mountain: &mut Mountain, days: Option<u8>, dice: &Stream) {
    let mut plan = MountainPlan::new(mountain, days, dice.fork("network"));
    let (routes, cols) = plan.routes();
    let bearings = plan.bearings;
    plan.finish(mountain, routes);
    let mut dice = dice.fork("bulk");
    mountain.bulk = bulk(mountain, bearings, cols, &mut dice);
    mountain.draw_lines(&mut dice);
    if dice.chance(0.5) {
        mountain
            .camps
            .iter_mut()
            .for_each(|camp| camp.bearing *= -1);
        mountain.legs.iter_mut().for_each(|leg| leg.bend *= -1);
        mountain
            .bulk
            .spurs
            .iter_mut()
            .for_each(|spur| spur.bearing *= -1);
    }
}

impl MountainPlan {
    fn new(mountain: &Mountain, days: Option<u8>, mut dice: Stream) -> Self {
        let height_m = mountain.height_m;
        let height = f64::from(height_m);
        let least_relief = (LOW_RELIEF * height).min(LOW_RELIEF_M);
        let relief = (RELIEF * height).clamp(least_relief, MOST_RELIEF_M);
        let base = height - relief * dice.between(0.92, 1.05);
        let is_on_shore = matches!(mountain.climate, Climate::Arctic | Climate::Coastal)
            && base <= HIGHEST_SHORE_BASE_M;
        let road = match is_on_shore {
            true => SHORE_M,
            false => base - (base * dice.between(0.4, 0.5)).min(LONGEST_WALK_UP_M),
        };
        let stature = Stature::of(height_m);
        let camp = |altitude_m, shelter, bearing| Camp {
            altitude_m,
            shelter,
            bearing,
            ..Camp::default()
        };
        let days = leg_days(days.unwrap_or(stature.usual_days(height_m)));
        let on_top = if days.last() == Some(&1.0) {
            Shelter::Tents
        } else {
            Shelter::Bivouac
        };
        // The walk in keeps off the glacier, which is on the left.
        let side = if mountain.is_icy() { 1.0 } else { dice.side() };
        let at_base = if stature == Stature::Alp {
            Shelter::Hut
        } else {
            Shelter::Tents
        };
        Self {
            height_m,
            base_m: tens(base),
            bearings: Bearings::roll(&mut dice),
            col_share: mountain.shape.col_share(),
            is_icy: mountain.is_icy(),
            stature,
            days,
            camps: vec![
                camp(
                    tens(road),
                    Shelter::Hut,
                    (dice.between(9.0, 24.0) * side) as i16,
                ),
                camp(tens(base), at_base, (6.0 * side + dice.about(8.0)) as i16),
                camp(height_m, on_top, 0),
            ],
            links: Vec::new(),
            dice,
        }
    }

    /// This share of the way from the base to the top.
    fn altitude(&self, share: f64) -> u16 {
        tens(f64::from(self.base_m) + f64::from(self.height_m - self.base_m) * share)
    }

    /// A camp about that high.
    fn camp(&mut self, share: f64, bearing: i16, shelter: Shelter) -> usize {
        let share = share + self.dice.about(0.025);
        self.camps.push(Camp {
            altitude_m: self.altitude(share),
            shelter,
            bearing,
            ..Camp::default()
        });
        self.camps.len() - 1
    }

    /// It does more harm on a greater peak.
    fn hazard(&self, kind: HazardKind, in_six: u8) -> Hazard {
        let harms = match kind {
            HazardKind::Avalanche | HazardKind::Seracs => {
                [Harm::Modest, Harm::Large, Harm::Gigantic]
            }
            _ => [Harm::Small, Harm::Modest, Harm::Large],
        };
        let harm = harms[self.stature as usize];
        Hazard { kind, in_six, harm }
    }

    fn link(
        &mut self,
        ends: [usize; 2],
        ground: Ground,
        class: u8,
        days: f64,
        hazard: Option<(HazardKind, u8)>,
    ) -> usize {
        let (ground, hazard) = match self.is_icy {
            true => (ground, hazard),
            false => (ground.thawed(), hazard.and_then(|it| thawed(ground, it))),
        };
        let leg = MountainLeg {
            ground,
            class,
            days,
            hazard: hazard.map(|(kind, in_six)| self.hazard(kind, in_six)),
            ..MountainLeg::default()
        };
        self.links.push(PlannedLeg { ends, leg });
        self.links.len() - 1
    }

    /// Numbers the camps from the lowest and the legs by their starts, and leaves the last expedition's stores.
    fn finish(mut self, mountain: &mut Mountain, routes: Vec<Vec<usize>>) {
        let count = self.camps.len();
        let mut order = Vec::from_iter(0..count);
        order.order_by_key(|camp| self.camps[*camp].altitude_m);
        for (rank, camp) in order.iter().enumerate() {
            self.camps[*camp].id = Mountain::camp_id(rank, count);
        }
        let mut links = Vec::from_iter(0..self.links.len());
        links.order_by_key(|link| {
            self.links[*link]
                .ends
                .map(|end| order.iter().position(|camp| *camp == end))
        });
        for (rank, link) in links.iter().enumerate() {
            let PlannedLeg { ends, leg } = &mut self.links[*link];
            leg.id = format!("L{}", rank + 1);
            [leg.from, leg.to] = ends.map(|end| self.camps[end].id.clone());
        }
        // One of the three highest camps, the summit aside.
        let stocked = &mut self.camps[order[count - 2 - self.dice.below(3)]];
        stocked.food = 1 + self.dice.die(3) as u8;
        stocked.oxygen = u8::from(self.height_m > NUMBERS.air.thin_m);
        mountain.base = self.camps[BASE].id.clone();
        let routes = routes
            .iter()
            .zip(1..)
            .map(|(way, number): (_, usize)| MountainRoute {
                id: format!("R{number}"),
                legs: [&0]
                    .into_iter()
                    .chain(way)
                    .map(|link| self.links[*link].leg.id.clone())
                    .collect(),
                ..MountainRoute::default()
            });
        mountain.routes = routes.collect();
        mountain.camps = order.iter().map(|camp| self.camps[*camp].clone()).collect();
        mountain.legs = links
            .iter()
            .map(|link| self.links[*link].leg.clone())
            .collect();
    }
}
