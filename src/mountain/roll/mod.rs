//! Rolling a mountain: its size, then its bones and routes, then its words.

mod crux;
mod massif;
mod plan;
mod reroll;
mod story;

pub(super) use massif::massif;
pub(super) use story::Narrator;

use super::numbers::NUMBERS;
use super::{MOUNTAIN_FORMAT, Mountain, MountainOrigin, MountainRecipe};
use crate::cliff::{Compass, RockKind};
use crate::dice::Stream;
use crate::share::EDITION;
use crate::tables::DEFAULT_THEME;
use crate::{Result, Tables};

const USUAL_HEIGHTS_M: [f64; 2] = [3400.0, 8400.0];
const ROCKS: [(RockKind, f64); 5] = [
    (RockKind::Granite, 4.0),
    (RockKind::Gneiss, 3.0),
    (RockKind::Limestone, 3.0),
    (RockKind::Basalt, 1.0),
    (RockKind::Sandstone, 1.0),
];
/// Lower peaks have usually been surveyed.
const UNSURVEYED_M: u16 = 5000;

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
        let rock = recipe.rock.or(dice.fork("rock").weighted(ROCKS));
        Ok(Self {
            format: MOUNTAIN_FORMAT,
            name: recipe.name.clone().unwrap_or_default(),
            height_m,
            theme: theme.into(),
            rock: rock.unwrap_or_default(),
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
        Narrator::new(self, tables).tell_all()?;
        for index in self.cruxes() {
            self.legs[index].cliff = Some(self.crux_code(index));
        }
        Narrator::new(self, tables).plot("")?;
        Narrator::new(self, tables).encounters()
    }
}
