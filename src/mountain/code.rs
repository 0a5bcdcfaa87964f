//! What decides a mountain, and its share code. The code starts with `M`, which no cliff's does.

use std::ops::RangeInclusive;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{MountainOrigin, MountainShape};
use crate::cliff::{Climate, RockKind};
use crate::error::metres;
use crate::recipe::{number, read_seed, within, write_seed};
use crate::share::symbols::{Reader, Writer};
use crate::share::{self, EDITION, MOUNTAIN_MARK, THEMES};
use crate::{Field, Recipe, Result, Tables};

const PARTS: &[&str] = &["name", "plot", "encounters"];

/// A seed and the options. Whatever is `None` is rolled.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct MountainRecipe {
    #[serde(serialize_with = "write_seed", deserialize_with = "read_seed")]
    #[schemars(with = "String")]
    pub seed: u64,
    pub height_m: Option<u16>,
    /// From the base camp to the top and back, by the usual route, in fair weather.
    pub days: Option<u8>,
    pub rock: Option<RockKind>,
    /// Any but `underground`.
    pub climate: Option<Climate>,
    pub shape: Option<MountainShape>,
    pub theme: Option<String>,
    pub name: Option<String>,
    /// Parts rolled again, in order: `C4`, `L7`, `name`, `plot`, `encounters`.
    pub rerolls: Vec<String>,
}

impl MountainRecipe {
    pub(crate) const HEIGHTS_M: RangeInclusive<u16> = 1000..=9000;
    pub const DAYS: RangeInclusive<u8> = 3..=30;

    /// Refuses options past the limits, and names the nearest that work.
    pub fn check(&self) -> Result<()> {
        within(Field::Height, self.height_m, Self::HEIGHTS_M, metres, "")?;
        within(Field::Days, self.days, Self::DAYS, number, "")?;
        self.climate.map_or(Ok(()), check_climate)?;
        let as_for_a_cliff = Recipe {
            name: self.name.clone(),
            rerolls: self.rerolls.clone(),
            ..Recipe::default()
        };
        as_for_a_cliff.check()
    }

    /// The share code of the mountain that it gives with these tables.
    pub fn code(&self, tables: &Tables) -> String {
        spell(&MountainOrigin {
            edition: EDITION,
            recipe: self.clone(),
            packs: tables.packs(),
            seal: String::new(),
        })
    }

    /// The climates that a mountain can have.
    pub fn climates() -> Vec<Climate> {
        let all = Climate::ALL.iter().copied();
        all.filter(|climate| check_climate(*climate).is_ok())
            .collect()
    }
}

pub(super) fn check_climate(climate: Climate) -> Result<()> {
    if climate == Climate::Underground {
        refuse!(
            Conflict,
            "a mountain needs a sky, so its climate cannot be {climate}"
        );
    }
    Ok(())
}

/// Codes depend on this order, so a new option goes last.
#[derive(Clone, Copy, strum::FromRepr)]
#[repr(u8)]
enum MountainTag {
    Seed,
    HighSeed,
    Height,
    Days,
    Rock,
    Theme,
    Name,
    Packs,
    Reroll,
    Climate,
    Shape,
}

pub(super) fn spell(origin: &MountainOrigin) -> String {
    // Spelt out with no `..`, so that a new option cannot be left out of the code.
    let MountainRecipe {
        seed,
        height_m,
        days,
        rock,
        climate,
        shape,
        theme,
        name,
        rerolls,
    } = &origin.recipe;
    let mut code = Writer::default();
    code.symbol(MOUNTAIN_MARK).symbol(origin.edition);
    let numbers = [
        (MountainTag::Seed, Some(*seed as u32)),
        (
            MountainTag::HighSeed,
            Some((seed >> 32) as u32).filter(|high| *high > 0),
        ),
        (MountainTag::Height, height_m.map(u32::from)),
        (MountainTag::Days, days.map(u32::from)),
        (MountainTag::Rock, rock.map(|rock| rock as u32)),
        (MountainTag::Climate, climate.map(|it| it as u32)),
        (MountainTag::Shape, shape.map(|shape| shape as u32)),
        (
            MountainTag::Packs,
            origin.packs.as_ref().map(|packs| packs.digest),
        ),
    ];
    for (tag, number) in numbers {
        number.inspect(|number| code.symbol(tag as u8).number(*number));
    }
    for (tag, text) in [(MountainTag::Theme, theme), (MountainTag::Name, name)] {
        text.iter()
            .for_each(|text| code.symbol(tag as u8).text(text, THEMES));
    }
    for part in rerolls {
        code.symbol(MountainTag::Reroll as u8).text(part, PARTS);
    }
    code.spelt()
}

/// The edition that a code is from, if it is a mountain's and has no typo.
pub(super) fn edition(typed: &str) -> Option<u8> {
    let mut symbols = Reader::new(share::fragment(typed)).ok()?;
    (symbols.symbol()? == MOUNTAIN_MARK).then(|| symbols.symbol().unwrap_or_default())
}

/// The recipe in a code of this edition, and the digest of any extra tables.
pub(super) fn read(typed: &str) -> Result<(MountainRecipe, Option<u32>)> {
    let mut symbols = Reader::new(share::fragment(typed))?;
    if [symbols.symbol(), symbols.symbol()] != [MOUNTAIN_MARK, EDITION].map(Some) {
        refuse!(
            Version,
            "this is not the code of a mountain of edition {EDITION}"
        );
    }
    options(&mut symbols).ok_or(error!(
        Damaged,
        "cragsmith never made this share code. Check it for typos"
    ))
}

fn options(from: &mut Reader) -> Option<(MountainRecipe, Option<u32>)> {
    let mut recipe = MountainRecipe::default();
    let mut packs = None;
    while let Some(symbol) = from.symbol() {
        match MountainTag::from_repr(symbol)? {
            MountainTag::Seed => recipe.seed |= from.number::<u64>()?,
            MountainTag::HighSeed => recipe.seed |= from.number::<u64>()? << 32,
            MountainTag::Height => recipe.height_m = Some(from.number()?),
            MountainTag::Days => recipe.days = Some(from.number()?),
            MountainTag::Rock => recipe.rock = Some(from.one_of(RockKind::ALL)?),
            MountainTag::Climate => recipe.climate = Some(from.one_of(Climate::ALL)?),
            MountainTag::Shape => recipe.shape = Some(from.one_of(MountainShape::ALL)?),
            MountainTag::Theme => recipe.theme = Some(from.text(THEMES)?),
            MountainTag::Name => recipe.name = Some(from.text(THEMES)?),
            MountainTag::Packs => packs = Some(from.number()?),
            MountainTag::Reroll => recipe.rerolls.push(from.text(PARTS)?),
        }
    }
    Some((recipe, packs))
}
