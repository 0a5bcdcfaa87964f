//! A mountain as plain, resolved data. It is `mountain.json`.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::MountainRecipe;
use crate::cliff::{Climate, Compass, Creature, Harm, Packs, PropKind, Prose, RockKind, SUMMIT};

/// The mountain file's format number.
pub(crate) const MOUNTAIN_FORMAT: u32 = 1;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Mountain {
    pub format: u32,
    /// The share code; null once no code gives this mountain.
    pub code: Option<String>,
    pub name: String,
    /// Of the summit, above the sea.
    pub height_m: u16,
    pub theme: String,
    pub rock: RockKind,
    pub climate: Climate,
    pub shape: MountainShape,
    pub facing: Compass,
    pub tree_line_m: u16,
    pub snow_line_m: u16,
    /// Its routes have been surveyed.
    pub known_route: bool,
    pub plot: MountainPlot,
    /// The camp where the walk ends and the stores are.
    pub base: String,
    /// The first is where the road ends, and the last is the summit.
    pub camps: Vec<Camp>,
    pub legs: Vec<MountainLeg>,
    pub routes: Vec<MountainRoute>,
    pub weather: Spells,
    /// From the lowest.
    pub bands: Vec<Band>,
    pub creatures: Vec<Creature>,
    pub bulk: Bulk,
    pub origin: MountainOrigin,
}

keywords! {
    #[derive(Default)]
    MountainShape, "mountain's shape" {
        #[default] Pyramid = "pyramid", Horn = "horn", Dome = "dome", Wall = "wall", Twins = "twins",
        Towers = "towers", Table = "table", Cone = "cone",
    }
}

/// Why this peak. Its secret is the truth.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct MountainPlot {
    /// Two mountains with one id tell the same story.
    pub id: String,
    /// Of the story, which its cruxes share.
    pub seed: u32,
    pub name: String,
    pub text: Prose,
    pub secret: Prose,
    /// Who else is on it.
    pub rivals: Meeting,
    pub finds: Vec<Find>,
}

/// A piece of the plot, at a camp or on a leg.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Find {
    pub at: Vec<String>,
    pub scene: Meeting,
    /// What anyone can see there, and the pictures show.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub props: Vec<PropKind>,
}

/// Something met: what the players are told, and what is true.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Meeting {
    #[serde(skip_serializing_if = "String::is_empty")]
    pub name: String,
    pub text: Prose,
    #[serde(skip_serializing_if = "Prose::is_empty")]
    pub secret: Prose,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub creatures: Vec<String>,
}

keywords! {
    #[derive(Default)]
    Shelter, "shelter" { Hut = "hut", #[default] Tents = "tents", Bivouac = "bivouac" }
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Camp {
    pub id: String,
    pub name: String,
    pub altitude_m: u16,
    pub shelter: Shelter,
    /// The loads that lie here before the party comes.
    #[serde(default)]
    pub food: u8,
    #[serde(default)]
    pub oxygen: u8,
    /// From the summit, in degrees: 0 is toward the viewer, and 90 is to the right.
    pub bearing: i16,
    #[serde(default)]
    pub text: Prose,
    #[serde(default, skip_serializing_if = "Prose::is_empty")]
    pub secret: Prose,
}

keywords! {
    #[derive(Default)]
    Ground, "ground" {
        Trail = "trail", Moraine = "moraine", Glacier = "glacier", Icefall = "icefall", Couloir = "couloir",
        #[default] Ridge = "ridge", Face = "face", Traverse = "traverse", Crest = "crest", Abseil = "abseil",
        Scree = "scree", Corrie = "corrie", Ravine = "ravine", Slope = "slope", Rib = "rib",
    }
}

keywords! {
    HazardKind, "hazard" {
        Avalanche = "avalanche", Stonefall = "stonefall", Seracs = "seracs", Crevasses = "crevasses", Wind = "wind",
        Flood = "flood",
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Hazard {
    pub kind: HazardKind,
    /// Its chance on a d6, each day on the leg.
    pub in_six: u8,
    pub harm: Harm,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct MountainLeg {
    pub id: String,
    pub name: String,
    pub from: String,
    pub to: String,
    pub class: u8,
    /// Each way, in whole or half days.
    pub days: f64,
    pub ground: Ground,
    pub hazard: Option<Hazard>,
    /// The share code of the cliff that is its crux.
    pub cliff: Option<String>,
    /// How many degrees its line swings to the right of the straight way.
    #[serde(default)]
    pub bend: i16,
    #[serde(default)]
    pub text: Prose,
    #[serde(default, skip_serializing_if = "Prose::is_empty")]
    pub secret: Prose,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct MountainRoute {
    pub id: String,
    pub name: String,
    /// From the road to the summit, even if it is only a way down.
    pub legs: Vec<String>,
    /// Its character and its price.
    #[serde(default)]
    pub text: Prose,
}

keywords! {
    #[derive(Default)]
    Sky, "weather" { #[default] Fair = "fair", Bad = "bad", Storm = "storm" }
}

/// After each kind of day, the next day's weather for each face of a d6.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Spells {
    pub fair: [Sky; 6],
    pub bad: [Sky; 6],
    pub storm: [Sky; 6],
}

/// A band of height, and its encounters for the lowest faces of a d6.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Band {
    pub up_to_m: u16,
    pub encounters: Vec<Meeting>,
}

/// The ridges of the peak, on which its picture is grown.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Bulk {
    /// Seeds the noise.
    pub ink: u32,
    pub spurs: Vec<Spur>,
}

/// A ridge that falls from the summit to a shoulder or a col, and then to the valley.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Spur {
    pub bearing: i16,
    pub col_m: u16,
    /// The top that stands beyond the col. If it is no higher, the col is a shoulder.
    pub top_m: u16,
}

/// What a reroll needs to know.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct MountainOrigin {
    pub edition: u8,
    pub recipe: MountainRecipe,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub packs: Option<Packs>,
    /// A digest of all the rest, which tells when the file has been edited.
    #[serde(default)]
    pub seal: String,
}

impl Ground {
    /// What it is on a peak with no ice.
    pub(super) fn thawed(self) -> Self {
        match self {
            Self::Moraine => Self::Scree,
            Self::Glacier => Self::Corrie,
            Self::Icefall => Self::Ravine,
            other => other,
        }
    }
}

impl Spells {
    pub fn after(&self, sky: Sky) -> &[Sky; 6] {
        match sky {
            Sky::Fair => &self.fair,
            Sky::Bad => &self.bad,
            Sky::Storm => &self.storm,
        }
    }
}

impl MountainLeg {
    pub(super) fn half_days(&self) -> u8 {
        (self.days * 2.0) as u8
    }

    /// It can be descended on ropes, but not climbed.
    pub fn is_only_down(&self) -> bool {
        i32::from(self.class) >= crate::system::UNCLIMBABLE
    }
}

impl Mountain {
    pub fn camp(&self, id: &str) -> Option<&Camp> {
        self.camps.iter().find(|camp| camp.id == id)
    }

    /// Its place in the list. A checked mountain has every camp that it names.
    pub(super) fn camp_index(&self, id: &str) -> usize {
        self.camps
            .iter()
            .position(|camp| camp.id == id)
            .unwrap_or(0)
    }

    pub fn leg(&self, id: &str) -> Option<&MountainLeg> {
        self.legs.iter().find(|leg| leg.id == id)
    }

    pub fn legs_of<'a>(
        &'a self,
        route: &'a MountainRoute,
    ) -> impl Iterator<Item = &'a MountainLeg> {
        route.legs.iter().filter_map(|id| self.leg(id))
    }

    /// The name of a camp, a leg or a route.
    pub fn name_of(&self, id: &str) -> Option<&str> {
        let route = self.routes.iter().find(|route| route.id == id);
        let camp = self.camp(id).map(|camp| &camp.name);
        let leg = self.leg(id).map(|leg| &leg.name);
        Some(camp.or(leg).or(route.map(|route| &route.name))?)
    }

    pub(super) fn altitude_of(&self, id: &str) -> u16 {
        self.camp(id).map_or(0, |camp| camp.altitude_m)
    }

    pub(super) fn is_way_down(&self, route: &MountainRoute) -> bool {
        self.legs_of(route).any(MountainLeg::is_only_down)
    }

    /// A route's legs from the base camp up.
    pub(super) fn climbing<'a>(
        &'a self,
        route: &'a MountainRoute,
    ) -> impl Iterator<Item = &'a MountainLeg> {
        self.legs_of(route).skip_while(|leg| leg.from != self.base)
    }

    /// The id that the camp at this place in the list is given.
    pub(super) fn camp_id(index: usize, count: usize) -> String {
        if index + 1 == count {
            SUMMIT.into()
        } else {
            format!("C{}", index + 1)
        }
    }
}
