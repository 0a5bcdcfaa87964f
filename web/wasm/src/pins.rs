//! The options that decide a cliff, as a form holds them: all text, and empty where they are left to the dice.

use std::collections::BTreeMap;

use cragsmith::cliff::{Climate, Goal, Holder, RockKind, Shape, Stocking, Way};
use cragsmith::press::Sheet;
use cragsmith::range::Plan;
use cragsmith::recipe::LandmarkChoice;
use cragsmith::view::{Light, Paper, Rules, Style, Units};
use cragsmith::{Error, Recipe, Result, Tables, View, recipe, share};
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
    way: String,
    goal: String,
    holder: String,
    landmark: String,
    name: String,
    height: String,
    grade: String,
    stocking: String,
    edition: String,
}

fn pinned<T>(typed: &str, read: impl Fn(&str) -> Result<T>) -> Result<Option<T>> {
    Some(typed.trim())
        .filter(|typed| !typed.is_empty())
        .map(read)
        .transpose()
}

fn number(typed: &str) -> Result<u8> {
    let number = typed.parse();
    number.map_err(|_| Error::new(format!("`{typed}` is not a small whole number")))
}

impl Pins {
    pub fn edition(&self) -> Result<u8> {
        Ok(pinned(&self.edition, number)?.unwrap_or(share::EDITION))
    }

    /// The recipe of one cliff, or of a whole range.
    pub fn plan(&self) -> Result<Plan> {
        let stocking = pinned(&self.stocking, str::parse)?;
        let recipe = Recipe {
            seed: recipe::seed(&self.seed),
            rock: pinned(&self.rock, str::parse)?,
            shape: pinned(&self.shape, str::parse)?,
            climate: pinned(&self.climate, str::parse)?,
            theme: pinned(&self.theme, |theme| Ok(recipe::theme(theme)))?,
            way: pinned(&self.way, str::parse)?,
            goal: pinned(&self.goal, str::parse)?,
            holder: pinned(&self.holder, str::parse)?,
            landmark: pinned(&self.landmark, str::parse)?,
            name: pinned(&self.name, |name| Ok(name.into()))?,
            height_m: pinned(&self.height, recipe::metres)?,
            grade: pinned(&self.grade, number)?,
            stocking: stocking.unwrap_or_default(),
            ..Recipe::default()
        };
        recipe.check().map(|()| Plan {
            recipe,
            stocking,
            stocked: None,
        })
    }
}

/// What each pin would hold to keep this cliff's value.
pub fn facts(view: View) -> Pins {
    let environs = &view.cliff.environs;
    let plot = view.cliff.plot.as_ref();
    let landmark = view.cliff.landmark.as_ref().map(|landmark| landmark.kind);
    let on_face = LandmarkChoice(landmark.filter(|kind| !kind.is_on_summit()));
    Pins {
        way: view.cliff.way.to_string(),
        goal: plot.map(|plot| plot.goal.to_string()).unwrap_or_default(),
        holder: plot.map(|plot| plot.holder.to_string()).unwrap_or_default(),
        landmark: on_face.word().into(),
        name: view.cliff.name.clone(),
        seed: view.cliff.origin.recipe.seed.to_string(),
        rock: environs.rock.to_string(),
        shape: environs.shape.to_string(),
        climate: environs.climate.to_string(),
        theme: environs.theme.to_string(),
        height: view.length(environs.height_m.into()),
        grade: environs.base_grade.to_string(),
        stocking: environs.stocking.to_string(),
        edition: view.cliff.origin.edition.to_string(),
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
    way: Words,
    goal: Words,
    holder: Words,
    landmark: Words,
    grade: Vec<String>,
    /// Each of those in the chosen rules.
    grades: BTreeMap<String, String>,
    stocking: Words,
    edition: Vec<String>,
    rules: Words,
    units: Words,
    style: Words,
    light: Words,
    paper: Words,
    sheets: Words,
}

pub fn menus(tables: &Tables, view: View) -> Menus {
    let is_allowed = |grade: &u8| {
        Recipe {
            grade: Some(*grade),
            ..Recipe::default()
        }
        .check()
        .is_ok()
    };
    let grades = || (0..=u8::MAX).filter(is_allowed);
    Menus {
        rock: RockKind::WORDS,
        shape: Shape::WORDS,
        climate: Climate::WORDS,
        way: Way::WORDS,
        goal: Goal::WORDS,
        holder: Holder::WORDS,
        landmark: LandmarkChoice::words(),
        theme: Vec::from_iter(tables.themes()),
        grade: Vec::from_iter(grades().map(|grade| grade.to_string())),
        grades: BTreeMap::from_iter(grades().map(|grade| (grade.to_string(), view.grade(grade)))),
        edition: Vec::from_iter((1..=share::EDITION).map(|edition| edition.to_string())),
        stocking: Stocking::WORDS,
        rules: Rules::WORDS,
        units: Units::WORDS,
        style: Style::WORDS,
        light: Light::WORDS,
        paper: Paper::WORDS,
        sheets: Sheet::WORDS,
    }
}
