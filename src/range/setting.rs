//! One hex's recipe, from the seed, its coordinates, its own facts and the terrain within three hexes.

use super::geology::Geology;
use super::landform::Crossings;
use super::map::{Coord, Ground, HexMap, Terrain, Tile, compass};
use super::relief::RELIEF;
use super::{Plan, way_round};
use crate::Recipe;
use crate::cliff::{Climate, Compass, Goal, Point, RockKind, Shape, Stocking, Way};
use crate::dice::Stream;
use crate::recipe::{HexPart, Landform, Locale, Saga, SagaKind};

/// The share of the country round a hex that makes its water a sea, or its foot wooded.
const SEA_SHARE: f64 = 0.25;
const WOODED_SHARE: f64 = 0.25;
/// A ground sets the climate if it is this share of the lowland round a hex. Deep in a range there is little
/// lowland, so it must be a share of all the country too.
const CLIMATE_SHARE_OF_LOWLAND: f64 = 0.22;
const CLIMATE_SHARE_OF_ALL: f64 = 0.05;
/// A swell above this raises a hex, and one below it lowers it.
const LEVEL_SWELL: f64 = 0.35;
/// Country that is less one-sided than this gives a cliff no facing.
const LEAST_ONE_SIDED: f64 = 0.03;
/// How far a rolled Grade strays from what the rise gives.
const GRADE_STRAY: f64 = 0.6;
/// The least height that a recipe can have.
const LOWEST_M: u16 = 20;
/// How much each ring of hexes counts, nearest first.
const RING_WEIGHTS: [f64; 3] = [0.5, 0.3, 0.2];
/// Steps that spread a share evenly over any patch of a grid: the inverse plastic number, and its square.
const SPREAD: [f64; 2] = [0.754_877_666_246_692_7, 0.569_840_290_998_053_2];
const HIGHEST_FOOT_M: u16 = 8000;
/// A range's stories have this many seeds, which keeps its hexes' codes short.
const SAGA_SEEDS: usize = 1 << 20;

/// A hex and what lies round it.
pub struct Setting<'a> {
    map: &'a HexMap,
    geology: &'a Geology,
    coord: Coord,
    tile: &'a Tile,
    at: Point,
    /// The terrain in each ring, the way to it, and how much it counts. A full map's weights add up to 1.
    rings: [Vec<(&'a Terrain, Point, f64)>; 3],
}

impl<'a> Setting<'a> {
    pub fn new(map: &'a HexMap, geology: &'a Geology, coord: Coord) -> Self {
        let at = map.layout.centre(coord);
        let coords = map.layout.rings(coord);
        let rings = std::array::from_fn(|ring| {
            let weight = RING_WEIGHTS[ring] / coords[ring].len() as f64;
            let known = coords[ring]
                .iter()
                .filter_map(|coord| Some((map.tiles.get(coord)?, map.layout.centre(*coord))));
            known
                .map(|(tile, centre)| (&*tile.terrain, (centre - at).unit(), weight))
                .collect()
        });
        Self {
            map,
            geology,
            coord,
            tile: &map.tiles[&coord],
            at,
            rings,
        }
    }

    fn is(&self, ground: Ground) -> bool {
        self.tile.terrain.is(ground)
    }

    fn touches(&self, ground: Ground) -> bool {
        self.is(ground) || self.rings[0].iter().any(|(terrain, ..)| terrain.is(ground))
    }

    fn around(&self, ground: Ground) -> impl Iterator<Item = (Point, f64)> {
        self.rings
            .iter()
            .flatten()
            .filter(move |(terrain, ..)| terrain.is(ground))
            .map(|(_, way, weight)| (*way, *weight))
    }

    /// The share of the country round about that is this ground.
    fn share(&self, ground: Ground) -> f64 {
        self.around(ground).map(|(_, weight)| weight).sum()
    }

    /// Which way most of this ground lies. The longer, the more one-sided.
    fn toward(&self, ground: Ground) -> Point {
        self.around(ground)
            .fold(Point::default(), |sum, (way, weight)| sum + way * weight)
    }

    /// Nameless water is the sea if there is much of it, and otherwise a tarn.
    fn is_coast(&self) -> bool {
        let by_wide_water = self.touches(Ground::Water) && self.share(Ground::Water) > SEA_SHARE;
        self.touches(Ground::Sea) || self.touches(Ground::Coast) || by_wide_water
    }

    /// From 0 at the edge of a range to 1 at its core.
    fn rise(&self) -> f64 {
        let by_altitude = self
            .tile
            .altitude_m
            .map(|metres| (f64::from(metres) / RELIEF.highest_m).min(1.0));
        let by_kind = match (self.tile.terrain.is_crag(), self.is(Ground::Snow)) {
            (true, _) => 0.0,
            (false, true) => 2.0 * RELIEF.plain_lift,
            (false, false) => RELIEF.plain_lift,
        };
        let lift = by_altitude.or(self.tile.terrain.lift).unwrap_or(by_kind);
        let shares = &RELIEF.rise;
        let rise = shares.mass * self.share(Ground::Mountain) + shares.lift * lift;
        (rise + shares.swell * (self.geology.swell(self.at) - LEVEL_SWELL)).clamp(0.0, 1.0)
    }

    fn climate(&self, rise: f64) -> Climate {
        let lowland = 1.0 - self.share(Ground::Mountain);
        let amid = |ground| {
            self.is(ground)
                || self.share(ground)
                    > (CLIMATE_SHARE_OF_LOWLAND * lowland).max(CLIMATE_SHARE_OF_ALL)
        };
        let is_high = self.is(Ground::Snow) || rise > RELIEF.snow_line && !self.is(Ground::Forest);
        let choices = [
            (Climate::Underground, self.is(Ground::Underground)),
            (Climate::Volcanic, self.is(Ground::Volcano)),
            (Climate::Jungle, self.is(Ground::Jungle)),
            (
                Climate::Desert,
                self.is(Ground::Desert) && !self.is(Ground::Snow),
            ),
            (Climate::Arctic, amid(Ground::Cold) && !amid(Ground::Jungle)),
            (Climate::Alpine, is_high),
            (Climate::Jungle, amid(Ground::Jungle)),
            (Climate::Desert, amid(Ground::Desert)),
            (Climate::Coastal, self.is_coast()),
        ];
        choices
            .into_iter()
            .find(|(_, fits)| *fits)
            .map_or(Climate::Temperate, |(climate, _)| climate)
    }

    fn rock(&self, rise: f64, climate: Climate) -> RockKind {
        let is_frozen =
            matches!(climate, Climate::Alpine | Climate::Arctic) && !self.is(Ground::Forest);
        match self.geology.rock(self.at) {
            _ if self.touches(Ground::Volcano) => RockKind::Basalt,
            _ if is_frozen && rise > RELIEF.ice_line && self.geology.is_icebound(self.at) => {
                RockKind::Ice
            }
            RockKind::Limestone if climate == Climate::Coastal => RockKind::Chalk,
            rock => rock,
        }
    }

    fn shape(
        &self,
        form: Landform,
        rise: f64,
        climate: Climate,
        dice: &mut Stream,
    ) -> Option<Shape> {
        if matches!(form, Landform::Pass | Landform::Fall) {
            Some(Shape::Wall)
        } else if matches!(form, Landform::Gorge | Landform::Chasm) {
            Some(Shape::Chasm)
        } else if form == Landform::Shaft {
            Some(Shape::Shaft)
        } else if self.is(Ground::Volcano) {
            Some(Shape::Peak)
        } else if self.is_coast() && climate != Climate::Alpine {
            Some(Shape::SeaCliff)
        } else if self.tile.terrain.is_crag() {
            Some(Shape::Wall)
        } else {
            dice.weighted(
                RELIEF
                    .shapes
                    .iter()
                    .map(|(shape, weight)| (*shape, weight.at(rise))),
            )
        }
    }

    /// Over the drop that the map marks, or else out to sea, or else away from the range.
    fn facing(&self, in_water: bool, dice: &mut Stream) -> Option<Compass> {
        if !self.tile.terrain.drops.is_empty() {
            return Some(*dice.pick(&self.tile.terrain.drops));
        }
        let way = match in_water {
            true => self.toward(Ground::Water) + self.toward(Ground::Coast),
            false => self.toward(Ground::Mountain) * -1.0,
        };
        (way.size() > LEAST_ONE_SIDED).then(|| compass(way))
    }

    fn height_m(&self, rise: f64, width_m: Option<u16>, dice: &mut Stream) -> u16 {
        let ramp = if self.tile.terrain.is_crag() {
            RELIEF.crag_height_m
        } else {
            RELIEF.mountain_height_m
        };
        let height = (ramp.at(rise) * dice.between(0.85, 1.15)).min(RELIEF.tallest_m);
        let height = ((height / 5.0).round() as u16 * 5).max(LOWEST_M);
        let fits =
            |height: &u16| width_m.is_none_or(|width| Recipe::widths(*height).contains(&width));
        (height..=RELIEF.tallest_m as u16)
            .chain((LOWEST_M..height).rev())
            .find(fits)
            .unwrap_or(height)
    }

    fn stocking(&self, plan: &Plan) -> Stocking {
        let start = Stream::new(plan.recipe.seed)
            .fork("stocked")
            .nth(self.coord.level.into())
            .unit();
        let turn = start
            + SPREAD[0] * f64::from(self.coord.column)
            + SPREAD[1] * f64::from(self.coord.row);
        if turn.rem_euclid(1.0) < plan.stocked.unwrap_or(RELIEF.stocked) {
            Stocking::Full
        } else {
            Stocking::Light
        }
    }

    /// Its part in its massif is left for the massif to fill in.
    pub fn recipe(&self, plan: &Plan, crossings: &Crossings) -> Recipe {
        let Coord { level, column, row } = self.coord;
        let dice = Stream::new(plan.recipe.seed)
            .fork("hex")
            .nth(level.into())
            .nth(column as u64)
            .nth(row as u64);
        let asked = &plan.recipe;
        let rise = self.rise();
        let climate = asked.climate.unwrap_or_else(|| self.climate(rise));
        let rock = asked.rock.unwrap_or_else(|| self.rock(rise, climate));
        let stocking = plan.stocking.unwrap_or_else(|| self.stocking(plan));
        let mut crossing = crossings.at(self.coord, rock, &mut dice.fork("landform"));
        crossing.landform = match crossing.landform {
            // A site's own legend has the stance that a fall would take.
            Landform::Fall if stocking == Stocking::Full => Landform::Gorge,
            Landform::Chasm | Landform::Shaft if asked.shape.is_some() => Landform::Cliff,
            landform => landform,
        };
        let landform = crossing.landform;
        let shape = asked
            .shape
            .or_else(|| self.shape(landform, rise, climate, &mut dice.fork("shape")));
        let in_water = shape == Some(Shape::SeaCliff) || climate == Climate::Coastal;
        let facing = self.facing(in_water, &mut dice.fork("facing"));
        let is_high_pass = landform == Landform::Pass && !self.tile.terrain.is_crag();
        let part = HexPart {
            landform,
            round: way_round::reckon(self.map, self.coord, crossing, facing),
            ..HexPart::default()
        };
        let mut stories = Stream::new(asked.seed).fork("saga").nth(level.into());
        let altitude_m = self
            .tile
            .altitude_m
            .unwrap_or((RELIEF.altitude_m.at(rise) / 10.0) as u16 * 10);
        let label = self.tile.label.as_deref();
        let height_m = || self.height_m(rise, asked.width_m, &mut dice.fork("height"));
        let grade = (RELIEF.grade.at(rise) + dice.fork("grade").about(GRADE_STRAY))
            .round()
            .clamp(1.0, 6.0) as u8;
        let by_woods = self.share(Ground::Forest) > WOODED_SHARE
            && !self.is(Ground::Snow)
            && rise < RELIEF.snow_line;
        Recipe {
            // Thirty-two bits keep codes short.
            seed: dice.key() >> 32,
            rock: Some(rock),
            shape,
            climate: Some(climate),
            height_m: asked
                .height_m
                .or_else(|| asked.pitches.is_none().then(height_m)),
            grade: asked.grade.or(Some(grade)),
            stocking,
            // A site's plot brings its own goal.
            goal: (asked.goal)
                .or((is_high_pass && stocking == Stocking::Light).then_some(Goal::Pass)),
            // A traveller comes into a gorge by its river.
            way: (asked.way).or((landform == Landform::Gorge).then_some(Way::Up)),
            saga: Some(Saga {
                of: SagaKind::Range,
                seed: stories.below(SAGA_SEEDS) as u32,
            }),
            locale: Locale {
                altitude_m: Some(if in_water {
                    0
                } else {
                    altitude_m.min(HIGHEST_FOOT_M)
                }),
                facing,
                label: label.map(Into::into),
                wooded: !in_water && (self.is(Ground::Forest) || by_woods),
                cave: self.is(Ground::Cave)
                    || label.is_some_and(|text| Ground::Cave.is_named_in(&text.to_lowercase())),
                share: None,
                hex: Some(part.into()),
            },
            ..asked.clone()
        }
    }
}
