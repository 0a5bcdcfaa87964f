//! The options that decide a cliff, as a form holds them: all text, and empty where they are left to the dice.

use cragsmith::cliff::{Climate, RockKind, Shape, Stocking};
use cragsmith::press::Sheet;
use cragsmith::range::Plan;
use cragsmith::view::{Paper, Rules, Style, Units};
use cragsmith::{Error, Recipe, Result, Tables, View, recipe};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

#[derive(Default, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Pins {
    seed: String,
    rock: String,
    shape: String,
    climate: String,
    theme: String,
    height: String,
    grade: String,
    stocking: String,
}

fn pinned<T>(typed: &str, read: impl Fn(&str) -> Result<T>) -> Result<Option<T>> {
    Some(typed.trim())
        .filter(|typed| !typed.is_empty())
        .map(read)
        .transpose()
}

/// The recipe of one cliff, or of a whole range.
pub fn plan(pins: &str) -> Result<Plan> {
    let pins: Pins = crate::read(pins)?;
    let stocking = pinned(&pins.stocking, str::parse)?;
    let recipe = Recipe {
        seed: recipe::seed(&pins.seed),
        rock: pinned(&pins.rock, str::parse)?,
        shape: pinned(&pins.shape, str::parse)?,
        climate: pinned(&pins.climate, str::parse)?,
        theme: pinned(&pins.theme, |theme| Ok(recipe::theme(theme)))?,
        height_m: pinned(&pins.height, recipe::metres)?,
        grade: pinned(&pins.grade, |grade| {
            grade
                .parse()
                .map_err(|_| Error::new(format!("`{grade}` is not a Grade")))
        })?,
        stocking: stocking.unwrap_or_default(),
        ..Recipe::default()
    };
    recipe.check().map(|()| Plan {
        recipe,
        stocking,
        stocked: None,
    })
}

/// What each pin would hold to keep this cliff's value.
pub fn facts(view: View) -> Pins {
    let environs = &view.cliff.environs;
    Pins {
        seed: view.cliff.origin.recipe.seed.to_string(),
        rock: environs.rock.to_string(),
        shape: environs.shape.to_string(),
        climate: environs.climate.to_string(),
        theme: environs.theme.to_string(),
        height: view.length(environs.height_m.into()),
        grade: environs.base_grade.to_string(),
        stocking: environs.stocking.to_string(),
    }
}

type Words = &'static [&'static str];

/// The words of every menu.
#[derive(Serialize, JsonSchema)]
pub struct Menus {
    rock: Words,
    shape: Words,
    climate: Words,
    theme: Vec<String>,
    grade: Vec<String>,
    stocking: Words,
    rules: Words,
    units: Words,
    style: Words,
    paper: Words,
    sheets: Words,
}

pub fn menus(tables: &Tables) -> Menus {
    let is_allowed = |grade: &u8| {
        Recipe {
            grade: Some(*grade),
            ..Recipe::default()
        }
        .check()
        .is_ok()
    };
    Menus {
        rock: RockKind::WORDS,
        shape: Shape::WORDS,
        climate: Climate::WORDS,
        theme: Vec::from_iter(tables.themes()),
        grade: Vec::from_iter(
            (0..=u8::MAX)
                .filter(is_allowed)
                .map(|grade| grade.to_string()),
        ),
        stocking: Stocking::WORDS,
        rules: Rules::WORDS,
        units: Units::WORDS,
        style: Style::WORDS,
        paper: Paper::WORDS,
        sheets: Sheet::WORDS,
    }
}
