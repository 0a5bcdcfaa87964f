//! The ridges of a peak, and the camps, legs and routes on them.
//!
//! Every peak has a long ridge on one hand, a couloir beside it, a buttress, and a glacier under a col on the other
//! hand. Two to four of those are routes. Bearings here are for a ridge on the right, and are mirrored half the time.

use super::massif::{BUTTRESS, COULOIR, GLACIER, RIDGE, SKYLINE, massif, tens};
use crate::cliff::Harm;
use crate::dice::Stream;
use crate::mountain::numbers::NUMBERS;
use crate::mountain::{Camp, Ground, Hazard, HazardKind, Leg, Mountain, MountainRoute, Shelter};

/// The share of the height that is above the base camp, and the most that it comes to.
const RELIEF: f64 = 0.42;
const MOST_RELIEF_M: f64 = 3600.0;
const LONGEST_WALK_UP_M: f64 = 2000.0;
/// From these heights a peak is a great one, and then a giant.
const GREAT_M: u16 = 5000;
const GIANT_M: u16 = 7000;
const MOST_LEGS_UP: usize = 5;

const ROAD: usize = 0;
const BASE: usize = 1;
const TOP: usize = 2;

/// A leg, with its ends as places in the list of camps.
struct Link {
    ends: [usize; 2],
    leg: Leg,
}

struct Network {
    dice: Stream,
    height_m: u16,
    base_m: u16,
    /// 0 for an alp, 1 for a great peak and 2 for a giant.
    stature: u8,
    /// The days of each leg of the usual route.
    days: Vec<f64>,
    camps: Vec<Camp>,
    links: Vec<Link>,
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

pub(super) fn lay_out(mountain: &mut Mountain, days: Option<u8>, dice: &Stream) {
    let mut network = Network::new(mountain.height_m, days, dice.fork("network"));
    let (routes, cols) = network.routes();
    network.finish(mountain, routes);
    let mut dice = dice.fork("massif");
    mountain.massif = massif(mountain, cols, &mut dice);
    mountain.draw_lines(&mut dice);
    if dice.chance(0.5) {
        mountain
            .camps
            .iter_mut()
            .for_each(|camp| camp.bearing *= -1);
        mountain.legs.iter_mut().for_each(|leg| leg.bend *= -1);
        mountain
            .massif
            .spurs
            .iter_mut()
            .for_each(|spur| spur.bearing *= -1);
    }
}

impl Network {
    fn new(height_m: u16, days: Option<u8>, mut dice: Stream) -> Self {
        let height = f64::from(height_m);
        let base = height - (RELIEF * height).min(MOST_RELIEF_M) * dice.between(0.92, 1.05);
        let road = base - (base * dice.between(0.4, 0.5)).min(LONGEST_WALK_UP_M);
        let stature = u8::from(height_m >= GREAT_M) + u8::from(height_m >= GIANT_M);
        let usual_days = [5, 7, 8][usize::from(stature)];
        let camp = |altitude_m, shelter, bearing| Camp {
            altitude_m,
            shelter,
            bearing,
            ..Camp::default()
        };
        let days = leg_days(days.unwrap_or(usual_days));
        let on_top = if days.last() == Some(&1.0) {
            Shelter::Tents
        } else {
            Shelter::Bivouac
        };
        let at_base = if stature == 0 {
            Shelter::Hut
        } else {
            Shelter::Tents
        };
        Self {
            height_m,
            base_m: tens(base),
            stature,
            days,
            camps: vec![
                camp(tens(road), Shelter::Hut, 18 * dice.side() as i16),
                camp(tens(base), at_base, 2),
                camp(height_m, on_top, 0),
            ],
            links: Vec::new(),
            dice,
        }
    }

    /// A camp about this share of the way from the base to the top.
    fn camp(&mut self, share: f64, bearing: i16, shelter: Shelter) -> usize {
        let relief = f64::from(self.height_m - self.base_m);
        self.camps.push(Camp {
            altitude_m: tens(f64::from(self.base_m) + relief * (share + self.dice.about(0.02))),
            shelter,
            bearing,
            ..Camp::default()
        });
        self.camps.len() - 1
    }

    fn link(
        &mut self,
        ends: [usize; 2],
        ground: Ground,
        class: u8,
        days: f64,
        hazard: Option<(HazardKind, u8)>,
    ) -> usize {
        let harms = match hazard {
            Some((HazardKind::Avalanche | HazardKind::Seracs, _)) => {
                [Harm::Modest, Harm::Large, Harm::Gigantic]
            }
            _ => [Harm::Small, Harm::Modest, Harm::Large],
        };
        let harm = harms[usize::from(self.stature)];
        let leg = Leg {
            ground,
            class,
            days,
            hazard: hazard.map(|(kind, in_six)| Hazard { kind, in_six, harm }),
            ..Leg::default()
        };
        self.links.push(Link { ends, leg });
        self.links.len() - 1
    }

    /// Each route's links from the base camp, and the altitudes of the shoulder and the col.
    fn routes(&mut self) -> (Vec<Vec<usize>>, [u16; 2]) {
        let [least, most] = [[1, 1], [3, 5], [8, 14]][usize::from(self.stature)];
        let walk = least + self.dice.below(most - least + 1);
        self.link([ROAD, BASE], Ground::Trail, 2, walk as f64, None);
        // Which of the couloir, the buttress and the glacier are routes. A short climb needs two for its six camps.
        let pair = if self.days.len() > 3 { 1.0 } else { 0.0 };
        let others = [
            ([true, true, true], 3.0),
            ([true, false, true], 3.0),
            ([false, true, true], 2.0),
            ([true, true, false], 2.0),
            ([false, true, false], pair),
        ];
        let [has_couloir, has_buttress, has_glacier] =
            self.dice.weighted(others).unwrap_or_default();
        let ridge = self.ridge();
        let couloir = has_couloir.then(|| self.couloir(&ridge));
        let glacier = has_glacier.then(|| self.glacier());
        let buttress = has_buttress.then(|| self.buttress());
        let shoulder = self.end(ridge[ridge.len() - 2]);
        let col = glacier
            .as_ref()
            .map_or(shoulder, |glacier| self.end(glacier[glacier.len() - 2]));
        let cols = [shoulder, col].map(|camp| self.camps[camp].altitude_m);

        // The first camps of neighbouring routes are joined, so that a party can change its mind.
        let ways = [
            Some(&ridge),
            couloir.as_ref(),
            buttress.as_ref(),
            glacier.as_ref(),
        ];
        let firsts = Vec::from_iter(ways.into_iter().flatten().map(|way| self.end(way[0])));
        for pair in firsts.windows(2) {
            let mut ends = [pair[0], pair[1]];
            ends.sort_by_key(|camp| self.camps[*camp].altitude_m);
            self.link(
                ends,
                Ground::Traverse,
                3,
                0.5,
                Some((HazardKind::Crevasses, 1)),
            );
        }
        let down = self.way_down(&ridge);
        let routes = [Some(ridge), couloir, buttress, glacier, Some(down)];
        (routes.into_iter().flatten().collect(), cols)
    }

    fn end(&self, link: usize) -> usize {
        self.links[link].ends[1]
    }

    /// Long, with good camps. Its crux is under the shoulder, and its price is the wind.
    fn ridge(&mut self) -> Vec<usize> {
        let legs = self.days.len();
        let giant = u8::from(self.stature == 2);
        let mut at = BASE;
        let mut step = |n: usize| {
            let from = at;
            let shelter = if n == 1 && self.stature == 0 {
                Shelter::Hut
            } else {
                Shelter::Tents
            };
            let (ground, class, hazard) = match legs - n {
                0 if giant == 1 => (Ground::Crest, 4, Some((HazardKind::Seracs, 2))),
                0 => (Ground::Crest, 3, Some((HazardKind::Wind, 3))),
                1 => (Ground::Ridge, 4 + giant, Some((HazardKind::Wind, 3))),
                _ if n == 1 => (
                    Ground::Moraine,
                    3,
                    (giant == 1).then_some((HazardKind::Avalanche, 1)),
                ),
                _ => (
                    Ground::Ridge,
                    3 + giant,
                    (giant == 1).then_some((HazardKind::Avalanche, 1)),
                ),
            };
            at = if n == legs {
                TOP
            } else {
                self.camp(n as f64 / legs as f64, RIDGE, shelter)
            };
            self.link([from, at], ground, class, self.days[n - 1], hazard)
        };
        (1..=legs).map(&mut step).collect()
    }

    /// Quick, and swept once the sun is on it. On a long climb it comes out on the ridge's shoulder.
    fn couloir(&mut self, ridge: &[usize]) -> Vec<usize> {
        let legs = self.days.len();
        let foot = self.camp(0.3, COULOIR, Shelter::Tents);
        let mut way = vec![self.link(
            [BASE, foot],
            Ground::Glacier,
            3,
            self.days[0],
            Some((HazardKind::Crevasses, 1)),
        )];
        let swept = *self
            .dice
            .pick(&[HazardKind::Avalanche, HazardKind::Stonefall]);
        let hazard = Some((swept, 3));
        if legs == 3 {
            way.push(self.link([foot, TOP], Ground::Couloir, 4, 0.5, hazard));
        } else {
            let shoulder = self.end(ridge[legs - 2]);
            let gully = self.link([foot, shoulder], Ground::Couloir, 4, self.days[1], hazard);
            self.links[gully].leg.bend = -10;
            way.extend([gully, ridge[legs - 1]]);
        }
        way
    }

    /// Easy enough for porters, through an icefall and up to a col, and a day longer each way.
    fn glacier(&mut self) -> Vec<usize> {
        let legs = self.days.len();
        let mut at = BASE;
        let mut step = |n: usize| {
            let from = at;
            let (ground, class, hazard, days) = match legs - n {
                0 => (
                    Ground::Crest,
                    3 + u8::from(self.stature == 2),
                    (self.stature == 2).then_some((HazardKind::Wind, 3)),
                    self.days[n - 1],
                ),
                1 => (
                    Ground::Face,
                    3 + u8::from(self.stature > 0),
                    (self.stature == 2).then_some((HazardKind::Avalanche, 1)),
                    self.days[n - 1],
                ),
                _ if n == 1 => (
                    Ground::Icefall,
                    3,
                    Some((HazardKind::Seracs, 1)),
                    self.days[0] + 1.0,
                ),
                _ => (
                    Ground::Glacier,
                    2,
                    Some((HazardKind::Crevasses, 1)),
                    self.days[n - 1],
                ),
            };
            at = match legs - n {
                0 => TOP,
                1 => self.camp(0.68, -SKYLINE, Shelter::Tents),
                _ => self.camp(
                    0.03 + 0.11 * n as f64,
                    GLACIER + 6 - 6 * n as i16,
                    Shelter::Tents,
                ),
            };
            self.link([from, at], ground, class, days, hazard)
        };
        (1..=legs).map(&mut step).collect()
    }

    /// Direct and hard, with nowhere to pitch a tent. Only on a giant does anything fall on it.
    fn buttress(&mut self) -> Vec<usize> {
        let legs = self.days.len() - 1;
        let is_giant = self.stature == 2;
        let hazard = |kind| is_giant.then_some((kind, 1));
        let toe = self.camp(if legs == 2 { 0.42 } else { 0.3 }, BUTTRESS, Shelter::Tents);
        let first = self.link(
            [BASE, toe],
            Ground::Moraine,
            4,
            self.days[0],
            hazard(HazardKind::Avalanche),
        );
        // Nobody would last a night in the open on a giant.
        let ledge = if self.stature == 2 {
            Shelter::Tents
        } else {
            Shelter::Bivouac
        };
        let mut way = vec![first];
        for n in 2..=legs {
            let from = self.end(way[way.len() - 1]);
            let (to, days) = match n == legs {
                true if legs == 2 => (TOP, 0.5),
                true => (TOP, self.days[legs]),
                false => (
                    self.camp(n as f64 / legs as f64, BUTTRESS, ledge),
                    self.days[n - 1],
                ),
            };
            way.push(self.link(
                [from, to],
                Ground::Face,
                5,
                days,
                hazard(HazardKind::Seracs),
            ));
        }
        way
    }

    /// Down the outside of the ridge on ropes, to its first camp.
    fn way_down(&mut self, ridge: &[usize]) -> Vec<usize> {
        let days = (self.days[1..].iter().sum::<f64>() / 1.5).floor().max(1.0) / 2.0;
        let ends = [self.end(ridge[0]), TOP];
        let abseils = self.link(
            ends,
            Ground::Abseil,
            6,
            days,
            Some((HazardKind::Stonefall, 1)),
        );
        self.links[abseils].leg.bend = 42;
        vec![ridge[0], abseils]
    }

    /// Numbers the camps from the lowest and the legs by their starts, and leaves the last expedition's stores.
    fn finish(mut self, mountain: &mut Mountain, routes: Vec<Vec<usize>>) {
        let count = self.camps.len();
        let mut order = Vec::from_iter(0..count);
        order.sort_by_key(|camp| self.camps[*camp].altitude_m);
        for (rank, camp) in order.iter().enumerate() {
            self.camps[*camp].id = Mountain::camp_id(rank, count);
        }
        let mut links = Vec::from_iter(0..self.links.len());
        links.sort_by_key(|link| {
            self.links[*link]
                .ends
                .map(|end| order.iter().position(|camp| *camp == end))
        });
        for (rank, link) in links.iter().enumerate() {
            let Link { ends, leg } = &mut self.links[*link];
            leg.id = format!("L{}", rank + 1);
            [leg.from, leg.to] = ends.map(|end| self.camps[end].id.clone());
        }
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
