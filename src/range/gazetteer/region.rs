//! A massif as the gazetteer tells of it, and the names that its tables can use.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use super::{BACKGROUND, Gazetteer};
use crate::document::Text;
use crate::generate::saga::MassifStory;
use crate::order::Order;
use crate::range::{Massif, MassifLore};
use crate::recipe::{Sides, Tenure};
use crate::tables::{Roller, Row, Scope, if_any};
use crate::{Result, grammar};

pub(super) struct Region<'a> {
    /// Where it stands among the range's massifs.
    pub number: usize,
    pub massif: &'a Massif,
    pub lore: &'a MassifLore,
    pub story: MassifStory<'a>,
}

/// The id of a massif's section on the first page.
pub(super) fn massif_anchor(number: usize) -> String {
    format!("massif-{}", number + 1)
}

pub(super) fn background_anchor(number: usize) -> String {
    format!("{BACKGROUND}-{}", number + 1)
}

impl Region<'_> {
    /// How many powers it speaks of. A lone power's rival has no cliff here yet.
    pub fn powers(&self) -> usize {
        match self.lore.powers.len() {
            1 => 2,
            seated => seated,
        }
    }
}

impl<'a> Gazetteer<'a> {
    /// The massifs that have a hex with an entry, largest first.
    pub(super) fn regions(&self) -> Result<Vec<Region<'a>>> {
        let range = self.range;
        let has_entry = |at: &usize| self.entries.contains(&*range.mountains[*at].hex);
        let mut regions = Vec::new();
        for (number, (massif, lore)) in range.massifs.iter().zip(&self.lore.massifs).enumerate() {
            if massif.cliffs.iter().any(has_entry) {
                let story = MassifStory::tell(&range.namer(massif, self.tables), massif.at)?;
                regions.extend(story.map(|story| Region {
                    number,
                    massif,
                    lore,
                    story,
                }));
            }
        }
        regions.order_by_key(|region| Reverse(region.massif.cliffs.len()));
        Ok(regions)
    }

    /// It knows the massif from one side's view, with one of that side's cliffs as `[@some-cliff]`.
    pub(super) fn roller(
        &self,
        region: &Region<'a>,
        sides: Option<Sides>,
        turn: usize,
    ) -> Roller<'a> {
        let Region { massif, story, .. } = region;
        let namer = self.range.namer(massif, self.tables);
        let mut roller = story.roller(&namer, &story.deal, sides);
        let mut name = |name: &str, text: Option<String>| {
            roller.names.extend(text.map(|text| (name.into(), text)));
        };
        let seat = |power: u8| Some(self.called(*massif.seats.get(usize::from(power))?));
        name("our-seat", sides.and_then(|sides| seat(sides.power)));
        name("their-seat", sides.and_then(|sides| seat(sides.rival)));
        let is_theirs = |at: &&usize| {
            let claim = self.range.mountains[**at].claim();
            (claim.zip(sides)).is_none_or(|(claim, sides)| {
                claim.sides.power == sides.power && claim.tenure != Tenure::Seat
            })
        };
        let theirs = Vec::from_iter(massif.cliffs.iter().filter(is_theirs));
        let mut dice = story.deal.dice("some").nth(turn as u64);
        let some = theirs.get(dice.below(theirs.len().max(1)));
        name("some-cliff", some.map(|at| self.called(**at)));
        let peak = region.lore.peak.as_ref();
        name(
            "great-peak",
            peak.map(|peak| grammar::within_sentence(&peak.name)),
        );
        let towns = self.towns_of(region);
        let town = towns.iter().cycle().nth(turn);
        name("near-town", town.map(|(_, name)| (*name).into()));
        roller
    }

    /// An encounter or a rumour, from the side of the power whose `turn` it is. Nothing, if it does not fit.
    pub(super) fn told_in_turn(
        &self,
        region: &Region<'a>,
        row: &'a Row,
        turn: usize,
    ) -> Result<Option<Text>> {
        let sides = turn
            .checked_rem(region.lore.powers.len())
            .map(|power| Sides {
                power: power as u8,
                rival: u8::from(power == 0),
            });
        let dice = &mut region.story.deal.dice("hearsay").nth(row.key().into());
        let told = (self.roller(region, sides, turn)).tell(row, &Scope::default(), &[], dice);
        Ok(if_any(told)?.map(|told| self.passage(&told.passage())))
    }

    /// The towns that its cliffs speak of, each with its hex's number.
    pub(super) fn towns_of(&self, region: &Region) -> Vec<(String, &'a str)> {
        let cliffs = region.massif.cliffs.iter();
        let coords = BTreeSet::from_iter(cliffs.filter_map(|at| self.range.mountains[*at].town));
        let named = |coord| {
            Some((
                self.range.map.layout.id(coord),
                &**self.lore.towns.get(&coord)?,
            ))
        };
        coords.into_iter().filter_map(named).collect()
    }
}
