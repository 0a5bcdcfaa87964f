//! A referee's own mountain, in TOML: one line of camps from the road to the top. What it leaves out is rolled.

use serde::Deserialize;

use super::roll::{Bearings, bulk};
use super::{
    Camp, Ground, Hazard, Mountain, MountainLeg, MountainRecipe, MountainRoute, MountainShape,
    Shelter,
};
use crate::cliff::{Climate, Compass, Prose, RockKind};
use crate::cliff_file::{keyed, within};
use crate::dice::Stream;
use crate::mountain::numbers::NUMBERS;
use crate::recipe::{self, read_seed};
use crate::text::keys;
use crate::{Error, Field, Result, Tables, text};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct MountainSketch {
    #[serde(default, deserialize_with = "read_seed")]
    seed: u64,
    name: Option<String>,
    theme: Option<String>,
    rock: Option<RockKind>,
    climate: Option<Climate>,
    shape: Option<MountainShape>,
    facing: Option<Compass>,
    known_route: Option<bool>,
    tree_line_m: Option<u16>,
    snow_line_m: Option<u16>,
    /// The name of its one route.
    #[serde(default)]
    route: String,
    camp: Vec<CampSketch>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct CampSketch {
    #[serde(default)]
    name: String,
    altitude_m: u16,
    #[serde(default)]
    shelter: Shelter,
    #[serde(default)]
    food: u8,
    #[serde(default)]
    oxygen: u8,
    #[serde(default)]
    text: Prose,
    #[serde(default)]
    secret: Prose,
    /// The way here from the camp before.
    leg: Option<LegSketch>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct LegSketch {
    #[serde(default)]
    name: String,
    class: u8,
    days: f64,
    ground: Option<Ground>,
    hazard: Option<Hazard>,
    #[serde(default)]
    text: Prose,
    #[serde(default)]
    secret: Prose,
}

pub(super) fn open(toml: &str, tables: &Tables) -> Result<Mountain> {
    text::check_size(toml, text::MOST_TABLE_BYTES, "a sketch")?;
    let sketch = keys::read_toml(toml, "the sketch")?;
    build(&sketch, tables)
        .map_err(|error| keys::located(toml, as_sketched(error), &[["camps", "camp"]]))
}

/// Blames the sketch's field for the mountain's. A leg is written under the camp that it leads to.
fn as_sketched(error: Error) -> Error {
    let error = error.in_keys(|field| match field {
        Field::Theme => Some("theme"),
        Field::Name => Some("name"),
        _ => None,
    });
    let under_camp = error.key().and_then(|key| {
        let (index, rest) = key.strip_prefix("legs[")?.split_once(']')?;
        Some(format!(
            "camp[{}].leg{rest}",
            index.parse::<usize>().ok()? + 1
        ))
    });
    match under_camp {
        Some(key) => error.with_key(key),
        None => error,
    }
}

fn build(sketch: &MountainSketch, tables: &Tables) -> Result<Mountain> {
    let count = sketch.camp.len();
    if count < 2 {
        refuse_at!("camp", "list at least two camps. The last is the summit");
    }
    let altitude = |index: usize| sketch.camp[index].altitude_m;
    let key = |index: usize| format!("camp[{index}].altitude_m");
    if let Some(low) = (1..count).find(|index| altitude(*index) <= altitude(index - 1)) {
        refuse_at!(
            key(low),
            "list the camps in order, each higher than the one before. The last is the summit"
        );
    }
    let summit_m = altitude(count - 1);
    let fits = within(
        "the summit's `altitude_m`",
        summit_m,
        MountainRecipe::HEIGHTS_M,
    );
    keyed(key(count - 1), fits)?;
    let recipe = MountainRecipe {
        seed: sketch.seed,
        height_m: Some(summit_m),
        rock: sketch.rock,
        // Its own words and hazards will most likely speak of snow.
        climate: sketch.climate.or(Some(Climate::Alpine)),
        shape: sketch.shape,
        theme: sketch.theme.as_deref().map(recipe::theme),
        name: sketch.name.clone(),
        ..MountainRecipe::default()
    };
    let mut mountain = Mountain::bare(&recipe, tables)?;
    sketch.lay_out(&mut mountain)?;
    // Names are checked once they have been rolled, and all else before anything relies on it.
    let mut named = mountain.clone();
    let names = named.camps.iter_mut().map(|camp| &mut camp.name);
    let names = names.chain(named.legs.iter_mut().map(|leg| &mut leg.name));
    for name in names.chain([&mut named.name, &mut named.routes[0].name]) {
        name.push('?');
    }
    named.check()?;
    mountain.furnish(tables)?;
    sketch.keep_words(&mut mountain);
    mountain.check().map(|()| mountain)
}

impl MountainSketch {
    fn lay_out(&self, mountain: &mut Mountain) -> Result<()> {
        let count = self.camp.len();
        let id = |index| Mountain::camp_id(index, count);
        for (index, camp) in self.camp.iter().enumerate() {
            let leg = match (&camp.leg, index) {
                (None, 0) => continue,
                (Some(leg), 1..) => leg,
                _ => refuse_at!(
                    format!("camp[{index}]"),
                    "camp {}: each camp but the first has a `leg`, which is the way to it",
                    index + 1
                ),
            };
            let is_walk = leg.class <= NUMBERS.walking_class;
            mountain.legs.push(MountainLeg {
                id: format!("L{index}"),
                name: leg.name.clone(),
                from: id(index - 1),
                to: id(index),
                class: leg.class,
                days: leg.days,
                ground: leg.ground.unwrap_or(if is_walk {
                    Ground::Trail
                } else {
                    Ground::Ridge
                }),
                hazard: leg.hazard,
                ..MountainLeg::default()
            });
        }
        let walks = mountain
            .legs
            .iter()
            .take_while(|leg| leg.class <= NUMBERS.walking_class);
        let base = walks.count().min(count - 2);
        mountain.base = id(base);
        let camps = self.camp.iter().enumerate().map(|(index, camp)| Camp {
            id: id(index),
            name: camp.name.clone(),
            altitude_m: camp.altitude_m,
            shelter: camp.shelter,
            food: camp.food,
            oxygen: camp.oxygen,
            ..Camp::default()
        });
        mountain.camps = camps.collect();
        mountain.routes = vec![MountainRoute {
            id: "R1".into(),
            name: self.route.clone(),
            legs: mountain.legs.iter().map(|leg| leg.id.clone()).collect(),
            ..MountainRoute::default()
        }];
        let mut dice = Stream::new(self.seed).fork("bulk");
        let base_m = self.camp[base].altitude_m;
        let above_base =
            |share: f64| base_m + (share * f64::from(mountain.height_m - base_m)) as u16;
        let cols = [0.72, mountain.shape.col_share()].map(above_base);
        mountain.bulk = bulk(mountain, Bearings::roll(&mut dice), cols, &mut dice);
        let ridge = mountain.bulk.spurs[0].bearing;
        for (index, camp) in mountain.camps.iter_mut().enumerate().skip(1) {
            camp.bearing = if index > base { ridge } else { ridge / 2 };
        }
        mountain.draw_lines(&mut dice);
        mountain.facing = self.facing.unwrap_or(mountain.facing);
        mountain.known_route = self.known_route.unwrap_or(mountain.known_route);
        mountain.tree_line_m = self.tree_line_m.unwrap_or(mountain.tree_line_m);
        mountain.snow_line_m = self.snow_line_m.unwrap_or(mountain.snow_line_m);
        Ok(())
    }

    /// Whatever the referee wrote stands in place of what was rolled.
    fn keep_words(&self, mountain: &mut Mountain) {
        let keep = |own: [&Prose; 2], [text, secret]: [&mut Prose; 2]| {
            if own.iter().any(|prose| !prose.is_empty()) {
                [*text, *secret] = own.map(Prose::clone);
            }
        };
        for (own, camp) in self.camp.iter().zip(&mut mountain.camps) {
            keep([&own.text, &own.secret], [&mut camp.text, &mut camp.secret]);
        }
        for (own, leg) in self
            .camp
            .iter()
            .flat_map(|camp| &camp.leg)
            .zip(&mut mountain.legs)
        {
            keep([&own.text, &own.secret], [&mut leg.text, &mut leg.secret]);
        }
    }
}
