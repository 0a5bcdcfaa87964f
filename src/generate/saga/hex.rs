//! One hex's share of its massif's story. It needs no cliff, so a gazetteer can tell it too.

use super::deal::fitting;
use super::massif::NameList;
use super::{Chapter, Deal, MassifStory, Namer, Power};
use crate::cliff::{Prose, Stocking};
use crate::recipe::{Axial, Claim, HexPart, Landform, OtherHex, Sides, Tenure, Town};
use crate::tables::{Roller, Row, Scope, if_any};
use crate::{Recipe, Result, Tables, grammar};

/// A cause's marks are dealt over this many colours, so that none comes twice within four hexes.
const MARK_COLOURS: usize = 19;
/// The themes' words for the nearest settlement.
const SETTLEMENTS: [&str; 4] = ["near-town", "stead", "city", "valley"];

/// Errands are dealt over this many colours, however many rows they have.
const ERRAND_COLOURS: usize = 25;

/// Errands that start on hexes of one colour are the same errand.
pub(crate) fn errand_colour(start: Axial) -> usize {
    Deal::new(0, start).colour(ERRAND_COLOURS)
}

/// An errand from one cliff to another.
#[derive(Debug, Clone)]
pub(crate) struct Errand<'t> {
    pub row: &'t Row,
    pub starts_here: bool,
    /// As its first cliff sees the massif.
    pub sides: Sides,
    /// What its `let` and its sides' names stand for, at both ends alike.
    names: NameList,
    /// The other cliff, as a sentence names it.
    pub other: String,
}

#[derive(Debug, Clone)]
pub(crate) struct HexStory<'t> {
    pub part: HexPart,
    pub deal: Deal,
    pub massif: MassifStory<'t>,
    pub name: Option<String>,
    /// What `[@us]`, `[@near-town]` and the like stand for.
    pub names: NameList,
    /// Whose country it is in, and what they make of it.
    pub claim: Prose,
    /// A fall, or else how the massif's cause shows here.
    pub mark: Option<&'t Row>,
    pub errands: Vec<Errand<'t>>,
}

impl Errand<'_> {
    /// Its names, where `here` is what this end is called.
    pub fn names(&self, here: &str) -> NameList {
        let mut ends = [here, &self.other];
        if !self.starts_here {
            ends.reverse();
        }
        let ends = ["errand-start", "errand-end"].into_iter().zip(ends);
        let ends = ends.map(|(name, end)| (name.into(), end.into()));
        self.names.iter().cloned().chain(ends).collect()
    }
}

impl<'t> HexStory<'t> {
    /// Nothing, unless the recipe is for a hex of a range.
    pub fn tell(recipe: &Recipe, tables: &'t Tables) -> Result<Option<Self>> {
        let (Some(deal), Some(part)) = (Deal::of(recipe), &recipe.locale.hex) else {
            return Ok(None);
        };
        let namer = Namer::of(recipe, tables);
        let Some(massif) = MassifStory::tell(&namer, part.massif)? else {
            return Ok(None);
        };
        let mut part = HexPart::clone(part);
        if massif.powers.is_empty() {
            part.claim = None;
        }
        let mut story = Self {
            name: namer.cliff(part.at, part.landform, recipe.locale.label.as_deref())?,
            names: massif.names(part.claim.as_ref().map(|claim| claim.sides)),
            claim: Prose::default(),
            mark: None,
            errands: Vec::new(),
            part,
            deal,
            massif,
        };
        story.name_the_country(&namer)?;
        let mut roller = story.roller(&namer);
        if recipe.stocking == Stocking::Light {
            // A landmark that the referee has asked for brings its own legend.
            let is_allowed = |mark: &&Row| {
                let is_plain = mark.fields().tale.landmark.is_none();
                (recipe.landmark).is_none_or(|asked| asked.0.is_none() && is_plain)
            };
            story.mark = story.deal_mark(&mut roller)?.filter(is_allowed);
        }
        if let Some(claim) = story.part.claim.clone() {
            story.claim = story.word_claim(&mut roller, &claim, recipe.stocking)?;
            story.deal_errands(&namer, claim.sides)?;
        }
        Ok(Some(story))
    }

    pub fn roller(&self, namer: &Namer<'t>) -> Roller<'t> {
        let mut roller = self.massif.roller(namer, &self.deal, None);
        roller.names = self.names.clone();
        roller
    }

    pub fn tenure(&self) -> Option<Tenure> {
        Some(self.part.claim.as_ref()?.tenure)
    }

    /// The power whose country it is in.
    pub fn power(&self) -> Option<&Power<'t>> {
        let sides = self.part.claim.as_ref()?.sides;
        self.massif.powers.get(usize::from(sides.power))
    }

    /// The power that lives here.
    pub fn seated(&self) -> Option<&Power<'t>> {
        self.power().filter(|_| self.tenure() == Some(Tenure::Seat))
    }

    fn name_the_country(&mut self, namer: &Namer<'t>) -> Result<()> {
        // A map with no town near has one for each massif, somewhere off it.
        let unmapped = Town {
            at: self.part.massif,
            ..Town::default()
        };
        if let Some(town) = namer.town(self.part.town.as_ref().unwrap_or(&unmapped))? {
            (self.names).extend(SETTLEMENTS.map(|name| (name.into(), town.clone())));
        }
        let town_way = self.part.town.as_ref().and_then(|town| town.way);
        (self.names).extend(town_way.map(|way| ("town-way".into(), way.to_string())));
        (self.names).push(("round-way".into(), self.part.round.side.to_string()));
        if let Some(seat) = self.part.claim.iter().flat_map(|claim| &claim.seat).next() {
            let whose = self.seated().map_or("our-seat", |_| "their-seat");
            self.names.push((whose.into(), namer.other(seat)?));
        }
        let own = self.seated().map(|power| power.holder_names.clone());
        self.names.extend(own.into_iter().flatten());
        Ok(())
    }

    fn deal_mark(&self, roller: &mut Roller<'t>) -> Result<Option<&'t Row>> {
        if self.part.landform == Landform::Fall {
            return self.deal.row(roller, "hex-fall", |_| true);
        }
        let marks = fitting(roller, "massif-mark")?;
        let colour = self.deal.colour(MARK_COLOURS.max(marks.len()));
        // Colours next to one another lie in lines, so the marks are spread among them.
        let spacing = (MARK_COLOURS / marks.len().max(1)).max(1);
        let mark = marks.get(colour / spacing).copied();
        Ok(mark.filter(|_| colour.is_multiple_of(spacing)))
    }

    fn word_claim(
        &self,
        roller: &mut Roller<'t>,
        claim: &Claim,
        stocking: Stocking,
    ) -> Result<Prose> {
        let kind = match claim.tenure {
            Tenure::Seat if claim.seat.is_none() => "only-seat",
            Tenure::Wild if stocking == Stocking::Full => "site",
            tenure => tenure.word(),
        };
        let is_of_kind = |row: &Row| row.fields().holding.kind == kind;
        let Some(row) = self.deal.row(roller, "hex-claim", is_of_kind)? else {
            return Ok(Prose::default());
        };
        let told = roller.tell(row, &Scope::default(), &[], &mut self.deal.dice("claim"));
        Ok(if_any(told)?.map(|told| told.text).unwrap_or_default())
    }

    fn deal_errands(&mut self, namer: &Namer<'t>, sides: Sides) -> Result<()> {
        let part = &self.part;
        let outward = part.errand_to.iter().map(|end| (end, sides, true));
        let inward = (part.errand_from.iter()).map(|(start, sides)| (start, *sides, false));
        for (other, sides, starts_here) in outward.chain(inward) {
            let errand = self.errand(namer, other, sides, starts_here)?;
            self.errands.extend(errand);
        }
        Ok(())
    }

    /// Both ends roll it as its first cliff does, and so agree.
    fn errand(
        &self,
        namer: &Namer<'t>,
        other: &OtherHex,
        sides: Sides,
        starts_here: bool,
    ) -> Result<Option<Errand<'t>>> {
        let start = if starts_here { self.part.at } else { other.at };
        let deal = Deal::new(namer.seed, start);
        let mut roller = self.massif.roller(namer, &deal, Some(sides));
        let rows = deal.shuffled("hex-errand", fitting(&mut roller, "hex-errand")?);
        let Some(&row) = rows.get(errand_colour(start) % rows.len().max(1)) else {
            return Ok(None);
        };
        let bound = roller.bind(row, &Scope::default(), &[], &mut deal.dice("errand"));
        let Some(bound) = if_any(bound)? else {
            return Ok(None);
        };
        Ok(Some(Errand {
            row,
            starts_here,
            sides,
            names: [self.massif.names(Some(sides)), bound].concat(),
            other: namer.other(other)?,
        }))
    }

    /// An errand in a sentence or two, with this cliff called by its name.
    pub fn summary(&self, namer: &Namer<'t>, errand: &Errand<'t>, here: &str) -> Result<Chapter> {
        let mut roller = self.roller(namer);
        let names = errand.names(&grammar::within_sentence(here));
        roller.names.extend(names.iter().cloned());
        let dice = &mut self.deal.dice("summary");
        let told = roller.tell_bound(errand.row, &Scope::default(), &names, dice);
        Ok(if_any(told)?.map(Chapter::from).unwrap_or_default())
    }
}
