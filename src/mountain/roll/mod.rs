//! Rolling a mountain: its size, then its bones and routes, then its words.

mod bulk;
mod crux;
mod plan;
mod reroll;
mod story;

pub(super) use bulk::{Bearings, bulk};
pub(super) use story::Narrator;

use super::numbers::NUMBERS;
use super::{MOUNTAIN_FORMAT, Mountain, MountainOrigin, MountainPlot, MountainRecipe};
use crate::cliff::{Climate, Compass, RockKind};
use crate::dice::Stream;
use crate::generate::fresh::freshest;
use crate::share::EDITION;
use crate::tables::DEFAULT_THEME;
use crate::{Result, Tables};

const USUAL_HEIGHTS_M: [f64; 2] = [2200.0, 8600.0];
const ROCKS: [(RockKind, f64); 5] = [
    (RockKind::Granite, 4.0),
    (RockKind::Gneiss, 3.0),
    (RockKind::Limestone, 3.0),
    (RockKind::Basalt, 1.8),
    (RockKind::Sandstone, 1.4),
];
/// Lower peaks have usually been surveyed.
const UNSURVEYED_M: u16 = 5000;

/// Thirty bits keep a crux's code short.
const PLOT_SEEDS: u32 = 1 << 30;

impl MountainRecipe {
    /// This recipe with a seed, derived from its own, whose plot has least in common with the `recent` ones. Those are
    /// [`MountainPlot::id`]s, newest first.
    pub fn avoiding(self, recent: &[impl AsRef<str>], tables: &Tables) -> Result<Self> {
        let seed = freshest(self.seed, recent, |seed| {
            let recipe = Self {
                seed,
                ..self.clone()
            };
            let mountain = Mountain::bare(&recipe, tables)?;
            Ok(mountain.story(mountain.plot.seed, tables)?.id())
        })?;
        Ok(Self { seed, ..self })
    }
}

impl Mountain {
    /// Rolls a mountain. The same recipe and tables give the same mountain on every machine.
    pub fn roll(recipe: &MountainRecipe, tables: &Tables) -> Result<Self> {
        let mut mountain = Self::bare(recipe, tables)?;
        let dice = Stream::new(recipe.seed).fork("mountain");
        plan::lay_out(&mut mountain, recipe.days, &dice);
        mountain.furnish(tables)?;
        for part in &recipe.rerolls {
            mountain.retell(part, tables)?;
        }
        mountain.stamp();
        // A referee's own rows can say more than a mountain file holds.
        mountain.check()?;
        Ok(mountain)
    }

    /// A peak with no camps or legs.
    pub(super) fn bare(recipe: &MountainRecipe, tables: &Tables) -> Result<Self> {
        recipe.check()?;
        tables.check_read()?;
        let theme = recipe.theme.as_deref().unwrap_or(DEFAULT_THEME);
        tables.check_theme(theme)?;
        let dice = Stream::new(recipe.seed).fork("mountain");
        let [lowest, highest] = USUAL_HEIGHTS_M;
        let rolled_m = dice.fork("height").between(lowest, highest) as u16;
        let height_m = recipe.height_m.unwrap_or(rolled_m);
        let is_volcano = recipe.climate == Some(Climate::Volcanic);
        let rock = recipe.rock.or(is_volcano.then_some(RockKind::Basalt));
        let rock = rock
            .or(dice.fork("rock").weighted(ROCKS))
            .unwrap_or_default();
        let rolled_climate = bulk::climate(height_m, rock, &mut dice.fork("climate"));
        let climate = recipe.climate.unwrap_or(rolled_climate);
        let rolled_shape = bulk::shape(height_m, rock, climate, &mut dice.fork("shape"));
        Ok(Self {
            format: MOUNTAIN_FORMAT,
            name: recipe.name.clone().unwrap_or_default(),
            height_m,
            theme: theme.into(),
            rock,
            climate,
            shape: recipe.shape.unwrap_or(rolled_shape),
            plot: MountainPlot {
                seed: dice.fork("plot").die(PLOT_SEEDS),
                ..MountainPlot::default()
            },
            facing: *dice.fork("facing").pick(Compass::ALL),
            known_route: height_m < UNSURVEYED_M,
            weather: NUMBERS.spells(height_m),
            origin: MountainOrigin {
                edition: EDITION,
                recipe: MountainRecipe {
                    rerolls: Vec::new(),
                    ..recipe.clone()
                },
                packs: tables.packs(),
                seal: String::new(),
            },
            ..Self::default()
        })
    }

    /// Rolls whatever words are missing, and the plot, the encounters and each route's crux.
    pub(super) fn furnish(&mut self, tables: &Tables) -> Result<()> {
        let mut narrator = Narrator::new(self, tables)?;
        narrator.tell_all()?;
        narrator.plot()?;
        for index in self.cruxes() {
            self.legs[index].cliff = Some(self.crux_code(index));
        }
        Ok(())
    }
}
