//! The names of a range's places. Each comes from the range's seed and the place alone, so any hex can name another.

use super::Deal;
use crate::recipe::{Axial, Landform, OtherHex, Town};
use crate::tables::{Card, DEFAULT_THEME, OWN_ROWS_FIRST, Roller, Row, Scope, if_any};
use crate::{Recipe, Result, Tables, grammar};

/// However few names a referee has written, each keeps to one hex in this many.
const FEWEST_COLOURS: usize = 61;

pub(crate) struct Namer<'t> {
    pub tables: &'t Tables,
    pub theme: String,
    pub seed: u32,
}

impl<'t> Namer<'t> {
    /// For the range that a recipe is a part of.
    pub fn of(recipe: &Recipe, tables: &'t Tables) -> Self {
        Self {
            tables,
            theme: recipe.theme.as_deref().unwrap_or(DEFAULT_THEME).into(),
            seed: recipe.saga.map_or(0, |saga| saga.seed),
        }
    }

    pub fn roller(&self, deal: &Deal) -> Roller<'t> {
        let naming = deal.dice("names");
        Roller::new(self.tables, &self.theme, Scope::default(), naming)
    }

    /// A row in words, with the `root` that its `[@name-start]` stands for.
    fn spell(
        &self,
        deal: &Deal,
        (table, row): (&str, Option<&Row>),
        root: Option<String>,
    ) -> Result<Option<String>> {
        let mut roller = self.roller(deal);
        roller
            .names
            .extend(root.map(|root| ("name-start".into(), root)));
        let is_it = |card: &Card| row.is_some_and(|row| std::ptr::eq(card.row, row));
        if_any(roller.phrase(table, &Scope::default(), &mut deal.dice(table), is_it))
    }

    /// A label in the pattern that is dealt to its place.
    fn patterned(&self, deal: &Deal, patterns: &str, label: String) -> Result<Option<String>> {
        let pattern = deal.row(&mut self.roller(deal), patterns, |_| true)?;
        self.spell(deal, (patterns, pattern), Some(label))
    }

    /// A root and a pattern are dealt apart, so that neighbours share neither.
    fn compound(&self, at: Axial, roots: &str, patterns: &str) -> Result<Option<String>> {
        let deal = &Deal::new(self.seed, at);
        let [root, pattern] = deal.pair(&mut self.roller(deal), [roots, patterns])?;
        let root = self.spell(deal, (roots, root), None)?;
        let name = self.spell(deal, (patterns, pattern), root)?;
        Ok(name.map(|name| grammar::capitalised(&name)))
    }

    pub fn massif(&self, massif: Axial) -> Result<Option<String>> {
        self.compound(massif, "massif-root", "massif-name")
    }

    /// Its hex's label is its name, if that is a mountain's and not, say, a village's.
    pub fn peak(&self, massif: Axial, label: Option<&str>) -> Result<Option<String>> {
        let deal = &Deal::new(self.seed, massif);
        match label.map(plain) {
            Some(label) if self.has_word_of("peak-word", deal, &label)? => Ok(Some(label)),
            _ => self.compound(massif, "peak-root", "peak-name"),
        }
    }

    pub fn town(&self, town: &Town) -> Result<Option<String>> {
        match &town.label {
            Some(label) => Ok(Some(plain(label))),
            None => self.compound(town.at, "town-root", "town-name"),
        }
    }

    pub fn cliff(&self, at: Axial, form: Landform, label: Option<&str>) -> Result<Option<String>> {
        let deal = &Deal::new(self.seed, at);
        let patterns = &format!("hex-{form}-name");
        match label.map(plain).filter(|label| !label.trim().is_empty()) {
            Some(label) if self.has_word_of("landform-word", deal, &label)? => Ok(Some(label)),
            Some(label) if form == Landform::Cliff => self.patterned(deal, "hex-label-name", label),
            Some(label) => self.patterned(deal, patterns, label),
            None => match self.own(deal)? {
                Some(own) if form == Landform::Cliff => Ok(Some(own)),
                _ => self.compound(at, "hex-root", patterns),
            },
        }
    }

    /// "Raven Scar (0307, north)".
    pub fn other(&self, other: &OtherHex) -> Result<String> {
        let name = self.cliff(other.at, other.landform, other.label.as_deref())?;
        let name = grammar::within_sentence(&name.unwrap_or_default());
        Ok(format!("{name} ({}, {})", other.hex, other.way))
    }

    /// A label such as "High Pass" is a whole name already.
    fn has_word_of(&self, table: &str, deal: &Deal, label: &str) -> Result<bool> {
        let endings = super::deal::fitting(&mut self.roller(deal), table)?;
        let label = label.to_lowercase();
        let mut words = label.split(|c: char| !c.is_alphabetic());
        Ok(words.any(|word| {
            let one = word.strip_suffix('s').unwrap_or(word);
            (endings.iter()).any(|ending| [word, one].iter().any(|it| it.ends_with(ending.gist())))
        }))
    }

    /// One of the referee's own names for cliffs, if one is dealt here.
    fn own(&self, deal: &Deal) -> Result<Option<String>> {
        let batches = self.tables.batches("cliff-name", &self.theme);
        let mut own = Vec::new();
        // An exported copy of the built-in tables replaces them, and is nobody's own.
        let has_built_in = || self.tables.all().any(|batch| !batch.is_extra);
        for batch in batches.iter().filter(|it| it.is_extra && has_built_in()) {
            own.extend(batch.rows()?.1);
        }
        if own.is_empty() {
            return Ok(None);
        }
        let colours = ((own.len() as f64 / OWN_ROWS_FIRST) as usize).max(FEWEST_COLOURS);
        let Some(row) = own.get(deal.colour(colours)) else {
            return Ok(None);
        };
        let is_it = |card: &Card| std::ptr::eq(card.row, *row);
        let dice = &mut deal.dice("cliff-name");
        let name = (self.roller(deal)).phrase("cliff-name", &Scope::default(), dice, is_it);
        Ok(if_any(name)?.map(|name| grammar::title(&name)))
    }
}

/// A label can hold no mark.
fn plain(label: &str) -> String {
    label.replace(['{', '}'], "").replace("**", "")
}
