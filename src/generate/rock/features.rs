//! Rolls features where they could be: ledges run level, waterfalls fall, and moss wants water.

use super::RockMaps;
use crate::cliff::{Cut, Feature, Point, Rock, Site, pt};
use crate::dice::Stream;

/// A feature is this much likelier where the rock has the shape for it, and this much less likely elsewhere.
const IN_PLACE: f64 = 3.5;
const OUT_OF_PLACE: f64 = 0.8;
/// Each time that a feature is among the last few, its odds are multiplied by `STALENESS`.
const REMEMBERED: usize = 30;
const STALENESS: f64 = 0.45;
/// How many other features come between two waterfalls.
const BETWEEN_WATERFALLS: usize = 60;
/// One feature is tried for each patch of this many square metres, at a grain of 1. Most find no room.
const AREA_FOR_A_TRY: f64 = 130.0;
const MOST_TRIES: f64 = 900.0;
/// The share of scattered features that run nearly upright. The rest slant or lie level.
const UPRIGHT_SHARE: f64 = 0.65;
/// A scattered feature's length, and the bare rock round it, at a grain of 1.
const SHORTEST_M: f64 = 9.0;
const LONGEST_M: f64 = 24.0;
const CLEARANCE_M: f64 = 3.6;

/// The feature table's weights for this rock and climate.
pub struct Features(pub Vec<(Feature, f64)>);

impl Features {
    /// A feature's share of the table, from 0 to 1.
    pub fn share(&self, feature: Feature) -> f64 {
        let weight = |all: bool| {
            self.0
                .iter()
                .filter(|row| all || row.0 == feature)
                .map(|row| row.1)
                .sum::<f64>()
        };
        weight(false) / weight(true).max(1e-9)
    }

    /// One of `among` by its weight on the table, if the table has any of them.
    pub fn among(&self, among: &[Feature], dice: &mut Stream) -> Option<Feature> {
        dice.weighted(
            self.0
                .iter()
                .copied()
                .filter(|(feature, _)| among.contains(feature)),
        )
    }

    /// A feature that could run along a leg. Those that have come up lately are less likely.
    pub fn along(
        &self,
        rock: &Rock,
        maps: &RockMaps,
        [a, b]: [Point; 2],
        used: &[Feature],
        dice: &mut Stream,
    ) -> Feature {
        use Feature::*;
        let middle = a.toward(b, 0.5);
        let rise = (b - a).unit().y.abs();
        // Doubled, so that average rock gives 1 and leaves the odds as they are.
        let [wet, loose, steep, broken] =
            [&maps.wet, &maps.loose, &maps.steep, &maps.broken].map(|map| 2.0 * map.at(middle));
        let mass = rock.mass_at(middle);
        let on_crest = mass.is_some_and(|mass| {
            (rock.masses[mass].crest_at(middle.y) - middle.x).abs() < 2.0 * rock.grain
        });
        let at_edge = rock.mass_at(middle - pt(2.5, 0.0)) != rock.mass_at(middle + pt(2.5, 0.0));
        // Water needs rock above it to come out of.
        let head = if a.y > b.y { a } else { b };
        let spring =
            wet * wet * f64::from([-3.0, 3.0].iter().all(|x| rock.holds(head + pt(*x, 6.0))));
        // `rise` is the sine of the slope: 0 is level, 0.7 is a diagonal and 1 is upright.
        let lies = |least: f64, most: f64| f64::from((least..=most).contains(&rise));
        let likely = |so: bool| if so { IN_PLACE } else { OUT_OF_PLACE };
        let fit = |feature| match feature {
            Seam | FingerCrack | HandCrack | FistCrack => lies(0.45, 1.0) * broken.max(0.5),
            OffWidth | Flake => lies(0.6, 1.0),
            Chimney | Corner | Gully => lies(0.8, 1.0) * likely(at_edge),
            Arete => lies(0.8, 1.0) * likely(on_crest),
            Pillar | Columns | Tufas | Grooves => lies(0.88, 1.0),
            Waterfall => {
                lies(0.94, 1.0)
                    * spring
                    * f64::from(
                        !used
                            .iter()
                            .rev()
                            .take(BETWEEN_WATERFALLS)
                            .any(|used| *used == Waterfall),
                    )
            }
            Seep => lies(0.8, 1.0) * spring,
            Moss => wet * wet,
            Choss => loose * loose,
            Slab => (2.0 - steep) * (2.0 - steep),
            Roof => lies(0.6, 1.0) * steep * steep,
            Arch => lies(0.3, 0.85) * 1.5,
            Ramp => lies(0.3, 0.8) * 2.0,
            Ledges => lies(0.0, 0.62) * 2.5,
            Break => lies(0.0, 0.36) * 3.0,
            Flints => 0.7 + lies(0.0, 0.4),
            Vein | Pockets | Cobbles | Trees | Vines | Ice | Snow | Face => 1.0,
            Cave | Blank | Air | Stair | Chain | Bridge | Boulder => 0.0,
        };
        let fresh = |feature| {
            used.iter()
                .rev()
                .take(REMEMBERED)
                .filter(|used| **used == feature)
                .fold(1.0, |odds, _| odds * STALENESS)
        };
        dice.weighted(
            self.0
                .iter()
                .map(|&(feature, weight)| (feature, weight * fit(feature) * fresh(feature))),
        )
        .unwrap_or(Face)
    }

    /// A feature that could run for several pitches, dry and sound, and that no other formation has.
    pub fn lasting(
        &self,
        rock: &Rock,
        maps: &RockMaps,
        leg: [Point; 2],
        used: &[Feature],
        is_easy: bool,
        dice: &mut Stream,
    ) -> Feature {
        use Feature::*;
        const RECENT: usize = 5;
        let is_lasting = |(feature, _): &(Feature, f64)| {
            let is_passing = matches!(
                feature,
                Roof | Arch | Break | Cave | Blank | Face | Seam | Choss | Seep | Waterfall
            );
            // Anyone can climb an errand's line, and its rows speak of holds in the rock.
            let is_unfit =
                is_easy && matches!(feature, FingerCrack | OffWidth | Ice | Trees | Vines);
            let is_recent = used.iter().rev().take(RECENT).any(|used| used == feature);
            !(is_passing || is_unfit || is_recent)
        };
        Self(self.0.iter().copied().filter(is_lasting).collect()).along(rock, maps, leg, &[], dice)
    }

    /// Features that lead nowhere, on the rock between the `lines` of the pitches.
    pub fn scatter(
        &self,
        rock: &Rock,
        maps: &RockMaps,
        width: f64,
        lines: &[&[Point]],
        dice: &mut Stream,
    ) -> Vec<Cut> {
        let (mut cuts, mut used): (Vec<Cut>, _) = (Vec::new(), Vec::new());
        let Site {
            at: landmark,
            size_m,
        } = rock.landmark_site;
        // Features grow more slowly than blocks do, so that they stay about a pitch long.
        let reach = libm::pow(rock.grain, 0.6);
        for _ in 0..(width * rock.top.y / (AREA_FOR_A_TRY * reach * reach)).min(MOST_TRIES) as usize
        {
            let a = pt(
                dice.between(0.0, width),
                dice.between(0.03, 0.92) * rock.top.y,
            );
            let slant = if dice.chance(UPRIGHT_SHARE) {
                dice.about(16.0)
            } else {
                dice.side() * dice.between(45.0, 88.0)
            };
            let b =
                a + Point::heading(90.0 + slant) * (dice.between(SHORTEST_M, LONGEST_M) * reach);
            let knee =
                |share: f64| (a.toward(b, share) + (b - a).left() * dice.about(0.04)).rounded();
            let line: Vec<_> = [0.0, 0.25, 0.5, 0.75, 1.0].map(knee).into();
            let room = CLEARANCE_M * reach;
            // Only to save time: a line that starts farther off is too short to come close.
            let near = |other: &&[Point]| other[0].distance(a) < 70.0 + 30.0 * reach;
            let others: Vec<_> = lines
                .iter()
                .copied()
                .chain(cuts.iter().map(|cut| &cut.line[..]))
                .filter(near)
                .collect();
            let clear = |at: &Point| {
                [-room, room]
                    .iter()
                    .all(|out| rock.holds(*at + pt(*out, room)))
                    && at.distance(landmark) > 0.6 * size_m
                    && others.iter().all(|other| at.distance_to_line(other) > room)
            };
            if line.iter().all(clear) {
                let feature = self.along(rock, maps, [a, b], &used, dice);
                used.push(feature);
                cuts.push(Cut { feature, line });
            }
        }
        cuts
    }
}
