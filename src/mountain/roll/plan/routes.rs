//! The routes up a peak, and the way down.
//!
//! A peak's routes are two to four of these: a long ridge on one hand, a couloir beside it, a buttress, and a glacier
//! or a ravine under a col on the other hand. Bearings here are for a ridge on the right, and are mirrored half the time.

use super::{BASE, MountainPlan, ROAD, Stature, TOP};
use crate::mountain::roll::bulk::{Bearings, SKYLINE};
use crate::mountain::{Ground, HazardKind, Shelter};
use crate::order::Order;

/// The chance that two neighbouring routes are not joined, and that they are joined at their second camps if they can be.
const UNJOINED: f64 = 0.4;
const JOINED_HIGH: f64 = 0.6;
/// The chance that the long ridge is as hard above its shoulder as below it.
const HARD_CREST: f64 = 0.4;
/// A ridge on a smaller bearing than this shows some of its outer side.
const ROOMY_RIDGE: i16 = 54;

impl MountainPlan {
    /// Each route's links from the base camp, and the altitudes of the shoulder and the col.
    pub(super) fn routes(&mut self) -> (Vec<Vec<usize>>, [u16; 2]) {
        let [least, most] = self.stature.walk_in_days();
        let walk = least + self.dice.below(most - least + 1);
        self.link([ROAD, BASE], Ground::Trail, 2, walk as f64, None);
        // Which of the couloir, the buttress and the glacier are routes. A short climb needs two for its six camps.
        let pair = if self.days.len() > 3 { 1.0 } else { 0.0 };
        let others = [
            ([true, true, true], 3.0),
            ([true, false, true], 3.0),
            ([false, true, true], 2.0),
            ([true, true, false], 2.0),
            ([false, true, false], 1.5 * pair),
            ([false, false, true], 1.5 * pair),
        ];
        let [has_couloir, has_buttress, has_glacier] =
            self.dice.weighted(others).unwrap_or_default();
        let ridge = self.ridge();
        let couloir = has_couloir.then(|| self.couloir(&ridge));
        let glacier = has_glacier.then(|| self.glacier());
        let buttress = has_buttress.then(|| self.buttress());
        let swept = [Some(&ridge), couloir.as_ref(), glacier.as_ref()];
        self.worsen(&Vec::from_iter(
            swept.into_iter().flatten().flatten().copied(),
        ));
        let shoulder = self.end(ridge[ridge.len() - 2]);
        let col = glacier.as_ref().map(|way| self.end(way[way.len() - 2]));
        let cols = [
            self.camps[shoulder].altitude_m,
            col.map_or(self.altitude(self.col_share), |col| {
                self.camps[col].altitude_m
            }),
        ];

        // Neighbouring routes are joined, at their first camps or their second, so that a party can change its mind.
        let ways = [
            Some(&ridge),
            couloir.as_ref(),
            buttress.as_ref(),
            glacier.as_ref(),
        ];
        let ways = Vec::from_iter(ways.into_iter().flatten());
        let surely_joined = self.dice.below(ways.len() - 1);
        for (n, pair) in ways.windows(2).enumerate() {
            let seconds = [pair[0], pair[1]].map(|way| self.end(way[1]));
            let [low, high] = seconds.map(|camp| self.camps[camp].altitude_m);
            let is_level = low.abs_diff(high) < (self.height_m - self.base_m) / 5;
            let can_be_high = is_level && low != high && !seconds.contains(&TOP);
            let mut ends = match can_be_high && self.dice.chance(JOINED_HIGH) {
                true => seconds,
                false => [pair[0], pair[1]].map(|way| self.end(way[0])),
            };
            if n != surely_joined && self.dice.chance(UNJOINED) {
                continue;
            }
            ends.order_by_key(|camp| self.camps[*camp].altitude_m);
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

    /// One of these legs is more dangerous than its kind, so that the safest route is not the same on every peak.
    fn worsen(&mut self, links: &[usize]) {
        let link = *self.dice.fork("worst").pick(links);
        let (kind, in_six) = match self.links[link].leg.hazard {
            Some(hazard) => (hazard.kind, hazard.in_six + 1),
            None => (HazardKind::Stonefall, 2),
        };
        self.links[link].leg.hazard = Some(self.hazard(kind, in_six));
    }

    fn end(&self, link: usize) -> usize {
        self.links[link].ends[1]
    }

    /// Long, with good camps. Its crux is under the shoulder, and its price is the wind.
    fn ridge(&mut self) -> Vec<usize> {
        let legs = self.days.len();
        let is_giant = self.stature == Stature::Giant;
        let crest_class = 3 + u8::from(self.dice.fork("crest").chance(HARD_CREST));
        let mut at = BASE;
        let mut step = |n: usize| {
            let from = at;
            let shelter = if n == 1 && self.stature == Stature::Alp {
                Shelter::Hut
            } else {
                Shelter::Tents
            };
            let (ground, class, hazard) = match legs - n {
                0 if is_giant => (Ground::Crest, 4, Some((HazardKind::Seracs, 2))),
                0 => (Ground::Crest, crest_class, Some((HazardKind::Wind, 3))),
                1 => (
                    Ground::Ridge,
                    4 + u8::from(is_giant),
                    Some((HazardKind::Wind, 3)),
                ),
                _ if n == 1 => (
                    Ground::Moraine,
                    3,
                    is_giant.then_some((HazardKind::Avalanche, 1)),
                ),
                _ => (
                    Ground::Ridge,
                    3 + u8::from(is_giant),
                    is_giant.then_some((HazardKind::Avalanche, 1)),
                ),
            };
            at = if n == legs {
                TOP
            } else {
                self.camp(n as f64 / legs as f64, self.bearings.ridge, shelter)
            };
            self.link([from, at], ground, class, self.days[n - 1], hazard)
        };
        (1..=legs).map(&mut step).collect()
    }

    /// Quick, and swept once the sun is on it. On a long climb it comes out on the ridge's shoulder.
    fn couloir(&mut self, ridge: &[usize]) -> Vec<usize> {
        let legs = self.days.len();
        let foot = self.camp(0.3, self.bearings.couloir, Shelter::Tents);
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
        let is_giant = self.stature == Stature::Giant;
        let legs = self.days.len();
        let mut at = BASE;
        let mut step = |n: usize| {
            let from = at;
            let (ground, class, hazard, days) = match legs - n {
                0 => (
                    Ground::Crest,
                    3 + u8::from(is_giant),
                    is_giant.then_some((HazardKind::Wind, 3)),
                    self.days[n - 1],
                ),
                1 => (
                    Ground::Slope,
                    3 + u8::from(self.stature != Stature::Alp),
                    is_giant.then_some((HazardKind::Avalanche, 1)),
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
                1 => self.camp(self.col_share, -SKYLINE, Shelter::Tents),
                _ => self.camp(
                    0.03 + 0.11 * n as f64,
                    self.bearings.glacier + 9 - 6 * n as i16,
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
        let is_giant = self.stature == Stature::Giant;
        let hazard = |kind| is_giant.then_some((kind, 1));
        let toe = self.camp(
            if legs == 2 { 0.42 } else { 0.3 },
            self.bearings.buttress,
            Shelter::Tents,
        );
        let first = self.link(
            [BASE, toe],
            Ground::Rib,
            4,
            self.days[0],
            hazard(HazardKind::Avalanche),
        );
        // Nobody would last a night in the open on a giant.
        let ledge = if is_giant {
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
                    self.camp(n as f64 / legs as f64, self.bearings.buttress, ledge),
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

    /// Down one side of the ridge on ropes, to its first camp.
    fn way_down(&mut self, ridge: &[usize]) -> Vec<usize> {
        // Abseils take a third as long as the ridge that they pass, in whole half days.
        let days = (self.days[1..].iter().sum::<f64>() / 1.5).floor().max(1.0) / 2.0;
        let ends = [self.end(ridge[0]), TOP];
        let abseils = self.link(
            ends,
            Ground::Abseil,
            6,
            days,
            Some((HazardKind::Stonefall, 1)),
        );
        // Outside a ridge that is near the skyline there is no room for a line, so it goes down the face instead.
        let Bearings {
            ridge: outer,
            couloir,
            ..
        } = self.bearings;
        self.links[abseils].leg.bend = match outer < ROOMY_RIDGE {
            true => SKYLINE - outer,
            false => (couloir - outer) / 2,
        };
        vec![ridge[0], abseils]
    }
}
