//! What a range's places and powers are called. It needs the tables, but no cliff.

use std::collections::BTreeMap;

use serde::Serialize;

use super::map::Coord;
use super::towns::Towns;
use super::words::words;
use super::{CliffHex, GreatPeak, Massif, Range};
use crate::generate::saga::{MassifStory, Namer};
use crate::mountain::MountainRecipe;
use crate::{Result, Tables, grammar};

/// A range of edition 1 has no massifs, and names nothing until its cliffs are generated.
#[derive(Debug, Clone, Default)]
pub struct Lore {
    /// In the order of the range's massifs.
    pub massifs: Vec<MassifLore>,
    /// By where each stands among the range's mountains.
    pub(super) cliffs: BTreeMap<usize, String>,
    pub(super) towns: BTreeMap<Coord, String>,
}

#[derive(Debug, Clone, Default, Serialize)]
pub struct MassifLore {
    pub name: String,
    pub powers: Vec<PowerLore>,
    pub peak: Option<PeakLore>,
}

#[derive(Debug, Clone, Serialize)]
pub struct PowerLore {
    pub name: String,
    /// Its hex's number.
    pub seat: String,
}

#[derive(Debug, Clone, Serialize)]
pub struct PeakLore {
    pub name: String,
    pub hex: String,
    pub height_m: u16,
    pub code: String,
    #[serde(skip)]
    pub recipe: MountainRecipe,
}

impl Lore {
    /// The name of the mountain that stands here among the range's.
    pub fn cliff(&self, at: usize) -> Option<&str> {
        self.cliffs.get(&at).map(String::as_str)
    }

    pub fn massif_of(&self, cliff: &CliffHex) -> Option<&MassifLore> {
        self.massifs.get(cliff.massif?)
    }

    /// The power whose country a cliff is in.
    pub fn power_of(&self, cliff: &CliffHex) -> Option<&PowerLore> {
        let powers = &self.massif_of(cliff)?.powers;
        powers.get(usize::from(cliff.claim()?.sides.power))
    }

    /// The great peak that stands in a cliff's own hex.
    pub fn peak_over(&self, cliff: &CliffHex) -> Option<&PeakLore> {
        let peak = self.massif_of(cliff)?.peak.as_ref();
        peak.filter(|peak| peak.hex == cliff.hex)
    }
}

impl Range {
    pub fn lore(&self, tables: &Tables) -> Result<Lore> {
        let mut lore = Lore::default();
        let towns = Towns::of(&self.map);
        for massif in &self.massifs {
            let namer = self.namer(massif, tables);
            lore.massifs.push(self.massif_lore(massif, &namer)?);
            for &at in &massif.cliffs {
                let cliff = &self.mountains[at];
                let label = cliff.recipe.locale.label.as_deref();
                let name = match (cliff.edited(), cliff.part()) {
                    (Some(edited), _) => Some(edited.name.clone()),
                    (None, Some(part)) => namer.cliff(part.at, part.landform, label)?,
                    (None, None) => None,
                };
                lore.cliffs.extend(name.map(|name| (at, name)));
                if let Some(town) = cliff.town.filter(|town| !lore.towns.contains_key(town)) {
                    let name = namer.town(&towns.seen(town, town))?;
                    lore.towns.extend(name.map(|name| (town, name)));
                }
            }
        }
        Ok(lore)
    }

    pub(super) fn namer<'t>(&self, massif: &Massif, tables: &'t Tables) -> Namer<'t> {
        Namer::of(&self.mountains[massif.cliffs[0]].recipe, tables)
    }

    fn massif_lore(&self, massif: &Massif, namer: &Namer) -> Result<MassifLore> {
        let peak = massif.peak.as_ref();
        let peak = peak.map(|peak| self.peak_lore(massif, peak, namer));
        let mut lore = MassifLore {
            peak: peak.transpose()?,
            ..MassifLore::default()
        };
        if let Some(story) = MassifStory::tell(namer, massif.at)? {
            for (power, seat) in story.powers.iter().zip(&massif.seats) {
                lore.powers.push(PowerLore {
                    name: grammar::capitalised(power.called("holders")),
                    seat: self.mountains[*seat].hex.clone(),
                });
            }
            lore.name = story.name;
        }
        Ok(lore)
    }

    fn peak_lore(&self, massif: &Massif, peak: &GreatPeak, namer: &Namer) -> Result<PeakLore> {
        let cliff = &self.mountains[peak.cliff];
        let name = namer.peak(massif.at, cliff.recipe.locale.label.as_deref())?;
        let recipe = MountainRecipe {
            name: name.clone(),
            ..peak.recipe.clone()
        };
        Ok(PeakLore {
            name: name.unwrap_or_else(|| words("nameless-peak").into()),
            hex: cliff.hex.clone(),
            height_m: recipe.height_m.unwrap_or_default(),
            code: recipe.code(namer.tables),
            recipe,
        })
    }
}
