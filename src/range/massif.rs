//! A massif: which cliffs it has, where its powers sit, whose each hex is, and which errands run between them.
//!
//! Each choice goes to the hex whose own dice rank it highest, so an edit that does not touch the winner changes nothing.

use std::cmp::Reverse;

use super::map::compass;
use super::map::{Ground, HexMap};
use super::relief::RELIEF;
use super::{CliffHex, Plan};
use crate::cliff::{Climate, Stocking, Way};
use crate::dice::Stream;
use crate::generate::saga::errand_colour;
use crate::mountain::MountainRecipe;
use crate::order::Order;
use crate::recipe::{Axial, Claim, HexPart, Landform, MOST_POWERS, OtherHex, Sides, Tenure};

/// Seats are at least this many hexes apart if they can be, and gain nothing by being further than `SEATS_CLEAR`.
const SEATS_APART: u32 = 2;
const SEATS_CLEAR: u32 = 4;
/// An errand goes no further than this many hexes, and gains nothing by being shorter than `SHORT_ERRAND`.
const LONGEST_ERRAND: u32 = 4;
const SHORT_ERRAND: u32 = 2;
/// Where one errand comes twice, its two endings are at least this many hexes apart.
const ENDS_APART: u32 = 5;

/// Cliffs that share one story. Each is given by where it stands among the range's mountains.
#[derive(Debug, Clone)]
pub struct Massif {
    pub cliffs: Vec<usize>,
    /// One for each of its powers. It has none if the referee has said who holds every cliff, or that nobody does,
    /// or if every cliff is a descent.
    pub seats: Vec<usize>,
    pub peak: Option<GreatPeak>,
    pub(super) at: Axial,
}

/// The high core of a massif, which is a whole mountain as well as a hex with a cliff.
#[derive(Debug, Clone)]
pub struct GreatPeak {
    pub cliff: usize,
    /// It lacks only its name, which comes from the tables.
    pub(super) recipe: MountainRecipe,
}

impl CliffHex {
    fn dice(&self, decision: &str) -> Stream {
        Stream::new(self.recipe.seed).fork(decision)
    }

    fn rank(&self, decision: &str) -> u64 {
        self.dice(decision).key()
    }

    /// Whether it is an adventure site.
    pub fn is_site(&self) -> bool {
        self.recipe.stocking == Stocking::Full
    }

    fn is_descent(&self) -> bool {
        self.recipe.way_on(self.recipe.shape.unwrap_or_default()) == Way::Down
    }

    fn part_mut(&mut self) -> &mut HexPart {
        self.recipe.locale.hex.get_or_insert_default()
    }

    fn place(&self) -> Axial {
        self.part().map(|part| part.at).unwrap_or_default()
    }

    fn steps_to(&self, other: &Self) -> u32 {
        self.place().steps(other.place())
    }

    fn sides(&self) -> Sides {
        self.claim().map(|claim| claim.sides).unwrap_or_default()
    }

    /// As it is seen `from` another.
    fn seen(&self, from: &Self, map: &HexMap) -> OtherHex {
        OtherHex {
            hex: self.hex.clone(),
            at: self.place(),
            way: compass(map.layout.centre(self.coord) - map.layout.centre(from.coord)),
            landform: self.landform(),
            label: self.recipe.locale.label.clone(),
        }
    }
}

impl Massif {
    /// Gives each of its `cliffs` its part.
    pub(super) fn settle(
        at: Axial,
        cliffs: Vec<usize>,
        plan: &Plan,
        map: &HexMap,
        all: &mut [CliffHex],
    ) -> Self {
        let mut massif = Self {
            cliffs,
            seats: Vec::new(),
            peak: None,
            at,
        };
        massif.raise_peak(map, all);
        if plan.recipe.holder.is_none() && plan.stocking != Some(Stocking::Bare) {
            massif.seat_powers(plan, all);
        }
        if !massif.seats.is_empty() {
            massif.claim_hexes(map, all);
            massif.run_errands(map, all);
        }
        if !plan.is_crowded() {
            massif.number_sites(all);
        }
        massif
    }

    fn raise_peak(&mut self, map: &HexMap, all: &mut [CliffHex]) {
        let rules = &RELIEF.great_peak;
        let tile = |at: usize| &map.tiles[&all[at].coord];
        let is_mountain = |at: &usize| tile(*at).terrain.is(Ground::Mountain);
        let mountains = Vec::from_iter(self.cliffs.iter().copied().filter(is_mountain));
        let has_sky = |at: &usize| all[*at].recipe.climate != Some(Climate::Underground);
        let height = |at: &usize| {
            let is_volcano = tile(*at).terrain.is(Ground::Volcano);
            let is_plain = all[*at].landform() == Landform::Cliff;
            let lift = tile(*at).terrain.lift.map(f64::to_bits);
            let foot_m = all[*at].recipe.locale.altitude_m;
            (tile(*at).altitude_m, is_volcano, lift, is_plain, foot_m)
        };
        let Some(at) = mountains.iter().copied().filter(has_sky).max_by_key(height) else {
            return;
        };
        let mapped_m = tile(at).altitude_m;
        let stands_alone = tile(at).terrain.is(Ground::Volcano) || mapped_m >= Some(rules.alone_m);
        let cliff = &mut all[at];
        let foot_m = cliff.recipe.locale.altitude_m.unwrap_or_default();
        let relief_m = rules.relief_m.at(cliff.dice("peak").unit()) as u16;
        let height_m = mapped_m.unwrap_or(foot_m + relief_m);
        let (lowest_m, highest_m) = MountainRecipe::HEIGHTS_M.into_inner();
        if height_m < lowest_m || mountains.len() < rules.mountains && !stands_alone {
            return;
        }
        // The map's altitude is the summit's, and the hex's cliff stands on its flank.
        let flank_m = (f64::from(height_m.min(highest_m)) * rules.flank) as u16 / 10 * 10;
        cliff.recipe.locale.altitude_m = Some(mapped_m.map_or(foot_m, |_| foot_m.min(flank_m)));
        let recipe = MountainRecipe {
            seed: cliff.rank("peak") >> 32,
            height_m: Some(height_m.min(highest_m)),
            rock: cliff.recipe.rock,
            climate: cliff.recipe.climate,
            theme: cliff.recipe.theme.clone(),
            ..MountainRecipe::default()
        };
        self.peak = Some(GreatPeak { cliff: at, recipe });
    }

    /// Seats are adventure sites, well apart. Where there are too few, others are made so, unless the referee has said
    /// how many there are to be.
    fn seat_powers(&mut self, plan: &Plan, all: &mut [CliffHex]) {
        let room = RELIEF.powers.cliffs_for.iter();
        for _ in room.filter(|cliffs| self.cliffs.len() >= **cliffs) {
            let merit = |at: &usize| {
                let cliff = &all[*at];
                let apart = self.seats.iter().map(|seat| cliff.steps_to(&all[*seat]));
                let apart = apart.fold(SEATS_CLEAR, u32::min);
                let is_plain = cliff.landform() == Landform::Cliff;
                let is_fit = cliff.is_site() && apart >= SEATS_APART;
                (is_fit, is_fit || is_plain, apart, cliff.rank("seat"))
            };
            // The powers' plots are all climbs.
            let is_free = |at: &usize| !self.seats.contains(at) && !all[*at].is_descent();
            let seat = self
                .cliffs
                .iter()
                .copied()
                .filter(is_free)
                .max_by_key(merit);
            self.seats.extend(seat);
        }
        let may_add_sites = plan.stocking.is_none() && plan.stocked.is_none();
        for seat in &self.seats {
            let seat = &mut all[*seat];
            if may_add_sites && seat.landform() != Landform::Fall {
                seat.recipe.stocking = Stocking::Full;
                seat.recipe.goal = plan.recipe.goal;
            }
        }
    }

    /// The powers, by how near their seats are to a cliff.
    fn nearest_powers(&self, cliff: &CliffHex, all: &[CliffHex]) -> Vec<u8> {
        let mut powers = Vec::from_iter(0..self.seats.len() as u8);
        powers.order_by_key(|power| cliff.steps_to(&all[self.seats[usize::from(*power)]]));
        powers
    }

    fn claim_hexes(&self, map: &HexMap, all: &mut [CliffHex]) {
        let holder = |at: &usize| self.nearest_powers(&all[*at], all)[0];
        let holders = Vec::from_iter(self.cliffs.iter().map(holder));
        for (at, power) in self.cliffs.iter().zip(&holders) {
            let cliff = &all[*at];
            let others = self.cliffs.iter().zip(&holders);
            let beside = others.filter(|(other, _)| cliff.steps_to(&all[**other]) == 1);
            let facing = beside
                .map(|(_, other)| *other)
                .filter(|it| it != power)
                .min();

            let shares = &RELIEF.powers;
            let mut dice = cliff.dice("tenure");
            let tenure = match cliff.landform() {
                _ if self.seats.contains(at) => Tenure::Seat,
                _ if cliff.is_site() => Tenure::Wild,
                Landform::Pass | Landform::Gorge => Tenure::Toll,
                _ if dice.chance(shares.wild) => Tenure::Wild,
                _ if facing.is_some() && dice.chance(shares.borders) => Tenure::Border,
                _ => Tenure::Outpost,
            };
            // The first two have the quarrel. The third fears whichever of them is nearer.
            let rival = match (facing, power) {
                (Some(facing), _) if tenure == Tenure::Border => facing,
                (_, 0) => 1,
                (_, 1) => 0,
                _ => self.nearest_powers(cliff, all)[1],
            };
            let spoken_of = if tenure == Tenure::Seat {
                rival
            } else {
                *power
            };
            let seat = self.seats.get(usize::from(spoken_of));
            let claim = Claim {
                tenure,
                sides: Sides {
                    power: *power,
                    rival,
                },
                seat: seat.map(|seat| all[*seat].seen(cliff, map)),
            };
            all[*at].part_mut().claim = Some(claim);
        }
    }

    /// A site has an errand of its own, so it is only ever the end of one. A cliff that is an end may start the next.
    fn run_errands(&self, map: &HexMap, all: &mut [CliffHex]) {
        let mut starts = self.cliffs.clone();
        starts.retain(|at| !all[*at].is_site());
        starts.order_by_key(|at| all[*at].rank("errand"));
        let has_inward = |cliff: &CliffHex| cliff.part().is_some_and(|it| it.errand_from.is_some());
        let mut endings = Vec::<(usize, Axial)>::new();
        for at in starts {
            let start = &all[at];
            if has_inward(start) && !start.dice("onward").chance(RELIEF.powers.onward) {
                continue;
            }
            let sides = start.sides();
            let colour = errand_colour(start.place());
            let is_repeat = |end: &CliffHex| {
                let is_near = |at: &Axial| at.steps(end.place()) < ENDS_APART;
                endings
                    .iter()
                    .any(|(its, at)| *its == colour && is_near(at))
            };
            let outward = |end: &CliffHex| Some(end.part()?.errand_to.as_ref()?.hex.clone());
            let is_open = |end: &&usize| {
                let end = &all[**end];
                (1..=LONGEST_ERRAND).contains(&start.steps_to(end))
                    && !has_inward(end)
                    && !is_repeat(end)
                    && outward(end).as_ref() != Some(&start.hex)
            };
            let merit = |end: &&usize| {
                let end = &all[**end];
                let is_idle = outward(end).is_none();
                let is_rivals = end.sides().power == sides.rival;
                let length = start.steps_to(end).max(SHORT_ERRAND);
                let whim = start.dice("end").nth(end.recipe.seed).key();
                (Reverse(length), is_rivals, end.is_site(), is_idle, whim)
            };
            let Some(&end) = self.cliffs.iter().filter(is_open).max_by_key(merit) else {
                continue;
            };
            endings.push((colour, all[end].place()));
            let there = all[end].seen(start, map);
            let here = start.seen(&all[end], map);
            all[at].part_mut().errand_to = Some(there);
            all[end].part_mut().errand_from = Some((here, sides));
        }
    }

    fn number_sites(&self, all: &mut [CliffHex]) {
        let mut others = self.cliffs.clone();
        others.retain(|at| !self.seats.contains(at) && all[*at].is_site());
        others.order_by_key(|at| all[*at].rank("site"));
        let others = others.into_iter().zip(MOST_POWERS..=u8::MAX);
        for (at, number) in self.seats.iter().copied().zip(0..).chain(others) {
            all[at].part_mut().site = all[at].is_site().then_some(number);
        }
    }
}
