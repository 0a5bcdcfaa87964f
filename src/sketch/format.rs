//! A sketch as it is typed. Whatever is absent or empty is rolled.
//!
//! Fields that the cliff also has are listed again, since serde cannot both flatten a struct and refuse a misspelt field.

use std::collections::BTreeMap;

use serde::{Deserialize, Deserializer, de};

use crate::cliff::{
    Climate, Compass, Condition, Effect, EncounterKind, Feature, Goal, Harm, Holder, Journey,
    LandmarkKind, Passage, PitchKind, Point, Pressure, PropKind, Prose, RockKind, Shape, Special,
    StanceKind, Steepness, Stocking, Way, Weather, pt,
};
use crate::recipe::{self, LandmarkChoice, Typed};

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Sketch {
    pub name: String,
    pub seed: Option<Typed>,
    pub rock: Option<RockKind>,
    pub shape: Option<Shape>,
    pub climate: Option<Climate>,
    pub theme: Option<String>,
    #[serde(alias = "height_m")]
    pub height: Option<Size>,
    #[serde(alias = "width_m")]
    pub width: Option<Size>,
    #[serde(alias = "base_grade")]
    pub grade: Option<u8>,
    pub stocking: Stocking,
    pub hex_size: Option<Size>,
    pub facing: Option<Compass>,
    #[serde(alias = "altitude_m")]
    pub altitude: Option<Altitude>,
    /// Minutes after midnight.
    pub sunrise_min: Option<u16>,
    pub sunset_min: Option<u16>,
    pub wooded: bool,
    /// How the cliff looks.
    pub text: Prose,
    pub legend: Passage,
    pub landmark: Option<Landmark>,
    pub goal: Option<Goal>,
    pub holder: Option<Holder>,
    pub way: Option<Way>,
    pub lure: Passage,
    pub pressure: Option<Pressure>,
    pub approach: Journey,
    pub descent: Journey,
    pub detour: Journey,
    pub foot: Place,
    pub summit: Place,
    #[serde(rename = "stance", alias = "stances")]
    pub stances: Vec<Stance>,
    #[serde(rename = "pitch", alias = "pitches")]
    pub pitches: Vec<Pitch>,
    #[serde(rename = "route", alias = "routes")]
    pub routes: Vec<Route>,
    pub encounters: Encounters,
    #[serde(rename = "creature", alias = "creatures")]
    pub creatures: Vec<Creature>,
    pub weather: Weather,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Place {
    pub name: String,
    pub text: Prose,
    pub secret: Prose,
    pub creatures: Vec<String>,
    pub props: Vec<PropKind>,
    pub secret_props: Vec<PropKind>,
    pub exits: Exits,
}

/// `"ship"`, `"none"`, or a table with a `kind` and a `name`.
#[derive(Default)]
pub struct Landmark {
    pub kind: Option<LandmarkKind>,
    pub name: String,
}

impl<'de> Deserialize<'de> for Landmark {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        #[derive(Deserialize)]
        #[serde(deny_unknown_fields)]
        struct NamedLandmark {
            kind: LandmarkKind,
            #[serde(default)]
            name: String,
        }
        match toml::Value::deserialize(from)? {
            toml::Value::String(word) => {
                let LandmarkChoice(kind) = word.parse().map_err(de::Error::custom)?;
                Ok(Self {
                    kind,
                    name: String::new(),
                })
            }
            table => {
                let NamedLandmark { kind, name } = table
                    .try_into()
                    .map_err(|error: toml::de::Error| de::Error::custom(error.message()))?;
                Ok(Self {
                    kind: Some(kind),
                    name,
                })
            }
        }
    }
}

/// Only a name or an id is needed. The rest is that of an ordinary armed person.
#[derive(Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Creature {
    pub id: String,
    pub name: String,
    pub skill: u8,
    pub stamina: u8,
    pub initiative: u8,
    pub armour: u8,
    pub damage: Harm,
    pub weapon: String,
    pub flies: bool,
    pub mien: Vec<String>,
    pub text: Prose,
    pub secret: Prose,
}

/// Troika!'s scores for an ordinary armed person.
impl Default for Creature {
    fn default() -> Self {
        Self {
            id: String::new(),
            name: String::new(),
            skill: 6,
            stamina: 9,
            initiative: 2,
            armour: 0,
            damage: Harm::Modest,
            weapon: "attack".into(),
            flies: false,
            mien: ["Hostile", "Wary", "Busy", "Hungry", "Curious", "Asleep"]
                .map(String::from)
                .into(),
            text: Prose::default(),
            secret: Prose::default(),
        }
    }
}

/// How each pitch looks from this end, by the pitch's id.
pub type Exits = BTreeMap<String, Look>;

#[derive(Deserialize)]
#[serde(
    untagged,
    expecting = "an exit is text, or { text = \"...\", secret = \"...\" }"
)]
pub enum Look {
    Honest(Prose),
    Lying(Passage),
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Stance {
    pub id: String,
    pub at: Option<At>,
    pub kind: Option<StanceKind>,
    pub room: Option<u8>,
    pub bivouac: Option<bool>,
    pub name: String,
    pub text: Prose,
    pub secret: Prose,
    pub creatures: Vec<String>,
    pub props: Vec<PropKind>,
    pub secret_props: Vec<PropKind>,
    pub specials: Vec<Special>,
    pub effects: Vec<Effect>,
    pub exits: Exits,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Pitch {
    pub id: String,
    pub from: String,
    pub to: String,
    pub via: Vec<At>,
    pub kind: Option<PitchKind>,
    pub feature: Option<Feature>,
    pub grade: Option<u8>,
    pub steepness: Option<Steepness>,
    pub loose: Option<bool>,
    pub damp: Option<bool>,
    pub hidden: bool,
    pub name: String,
    pub text: Prose,
    pub secret: Prose,
    pub conditions: Vec<Condition>,
    pub specials: Vec<Special>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Route {
    pub name: String,
    pub pitches: Vec<String>,
    pub text: Prose,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Encounters {
    pub dice: Option<String>,
    pub every_min: Option<u16>,
    #[serde(rename = "row", alias = "rows")]
    pub rows: Vec<Encounter>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Encounter {
    pub roll: Roll,
    pub text: Prose,
    #[serde(default)]
    pub name: String,
    pub kind: Option<EncounterKind>,
    #[serde(default)]
    pub secret: Prose,
    #[serde(default)]
    pub effects: Vec<Effect>,
}

/// Whole metres, from `120` or `"400ft"`.
#[derive(Clone, Copy)]
pub struct Size(pub u16);

impl<'de> Deserialize<'de> for Size {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        recipe::metres(&Typed::deserialize(from)?.0)
            .map(Self)
            .map_err(de::Error::custom)
    }
}

/// Whole metres above the sea.
#[derive(Clone, Copy)]
pub struct Altitude(pub u16);

impl<'de> Deserialize<'de> for Altitude {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let Typed(typed) = Typed::deserialize(from)?;
        let metres = recipe::length(&typed).map_err(de::Error::custom)?;
        u16::try_from(metres.round() as i64).map(Self).map_err(|_| {
            de::Error::custom(format!(
                "`{typed}` is no altitude. Give the height of the foot above the sea"
            ))
        })
    }
}

/// `[30, 18]` or `["100ft", "60ft"]`: from the left, and above the foot.
#[derive(Clone, Copy)]
pub struct At(pub Point);

impl<'de> Deserialize<'de> for At {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let lengths = Vec::<Typed>::deserialize(from)?
            .into_iter()
            .map(|typed| recipe::length(&typed.0));
        match lengths
            .collect::<crate::Result<Vec<_>>>()
            .map_err(de::Error::custom)?[..]
        {
            [x, y] => Ok(Self(pt(x, y).rounded())),
            _ => Err(de::Error::custom(
                "a position is two lengths, from the left and above the foot: [30, 18]",
            )),
        }
    }
}

/// `2` or `"3-4"`.
#[derive(Clone, Copy)]
pub struct Roll {
    pub min: i64,
    pub max: i64,
}

impl<'de> Deserialize<'de> for Roll {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let typed = Typed::deserialize(from)?.0;
        let (min, max) = typed.split_once(['-', '–']).unwrap_or((&typed, &typed));
        match (min.trim().parse(), max.trim().parse()) {
            (Ok(min), Ok(max)) => Ok(Self { min, max }),
            _ => Err(de::Error::custom(format!(
                "`{typed}` is not a roll. Write it like 2 or \"3-4\""
            ))),
        }
    }
}
