//! Drawing rows for one cliff, so that none comes twice until its table has run dry.

use std::collections::{BTreeSet, HashMap, HashSet};

use super::facts::{Facts, Terms, words};
use super::row::Row;
use super::schema::{is_one_way, is_stranger};
use super::store::Tables;
use crate::cliff::HollowKind;
use crate::dice::Stream;
use crate::{Error, Result};

/// How many rows are tried, before a table is taken to have none that can be filled in.
const MOST_TRIES: usize = 200;
/// How many rows are put back for sharing a sentence with an earlier one, before the table is taken to be dry.
const MOST_ECHOES: usize = 2;

/// How often a referee's own rows are asked before the built-in ones, whose sheer number would bury them.
pub const OWN_ROWS_FIRST: f64 = 0.6;

/// What is true at a place, and what its fact slots and marks stand for.
#[derive(Debug, Clone, Default)]
pub struct Scope {
    pub facts: Facts,
    pub slots: Vec<(String, String)>,
    /// `{next}` may be `{S4}`.
    pub marks: Vec<(String, String)>,
}

impl Scope {
    pub fn slot(&mut self, name: &str, text: impl ToString) {
        self.slots.push((name.into(), text.to_string()));
    }

    pub fn mark(&mut self, name: &str, id: &str) {
        self.marks.push((name.into(), id.into()));
    }
}

/// Why nothing was rolled.
#[derive(Debug)]
pub enum Miss {
    /// Nothing fits this place; another row may.
    Unfit(String),
    Broken(Error),
}

pub type Rolled<T> = Result<T, Miss>;

impl From<Error> for Miss {
    fn from(error: Error) -> Self {
        Self::Broken(error)
    }
}

impl From<Miss> for Error {
    fn from(miss: Miss) -> Self {
        match miss {
            Miss::Unfit(why) => Self::new(why),
            Miss::Broken(error) => error,
        }
    }
}

/// For a table that a cliff can do without.
pub fn if_any<T>(rolled: Rolled<T>) -> Result<Option<T>> {
    match rolled {
        Ok(found) => Ok(Some(found)),
        Err(Miss::Unfit(_)) => Ok(None),
        Err(Miss::Broken(error)) => Err(error),
    }
}

/// A row in one cliff's deck.
pub struct Card<'t> {
    pub row: &'t Row,
    /// Its place in the table.
    pub index: usize,
    pub is_themed: bool,
    /// It is a referee's, laid over the built-in tables.
    pub is_own: bool,
    /// The condition on its whole file.
    heading: &'t Terms,
    draws: u32,
}

impl Card<'_> {
    /// Whether it asks for this fact by name.
    pub fn names(&self, fact: Facts) -> bool {
        self.row.when.name(fact) || self.heading.name(fact)
    }

    pub fn is_fresh(&self) -> bool {
        self.draws == 0
    }

    fn odds(&self, facts: Facts, tags: &[String]) -> f64 {
        if self.heading.hold(facts, tags) {
            self.row.odds(facts, tags)
        } else {
            0.0
        }
    }
}

/// Leaves a descent the rows that ask for one, those that hold either way, and a referee's own.
fn drop_upward(table: &str, cards: &mut Vec<Card<'_>>) {
    const EITHER_WAY: &str = "tyrolean tunnel pendulum walk stair chain bridge boulder chasm shaft";
    let descent = Facts::that("descent");
    let kinds = words(EITHER_WAY).chain(HollowKind::WORDS.iter().copied());
    let fitting = descent | Facts::of(kinds.map(|word| (word, true)));
    let is_for_descents = |card: &Card<'_>| !card.is_own && card.names(descent);
    let is_strict = is_one_way(table) && cards.iter().any(is_for_descents);
    let is_upward = |row: &Row| is_strict || (is_stranger(table) && heads_for_the_top(row));
    cards.retain(|card| card.is_own || card.names(fitting) || !is_upward(card.row));
    for (index, card) in cards.iter_mut().enumerate() {
        card.index = index;
    }
}

fn heads_for_the_top(row: &Row) -> bool {
    let secrets = row.fields().secret.0.iter().map(Row::gist);
    let mut said = secrets.chain([row.gist()]);
    said.any(|words| ["summit", "the top"].iter().any(|top| words.contains(top)))
}

pub struct Roller<'t> {
    tables: &'t Tables,
    theme: String,
    /// What holds all over the cliff.
    pub whole: Scope,
    /// The names that `[@hero]` and the like stand for. The last of a name counts.
    pub names: Vec<(String, String)>,
    pub tags: Vec<String>,
    /// The keys of rows that an earlier telling drew.
    pub spent: BTreeSet<u32>,
    insisted: Option<&'t Row>,
    decks: Vec<Vec<Card<'t>>>,
    shelf: HashMap<String, usize>,
    naming: Stream,
    /// Each sentence so far, without its names and numbers, and how many have come again.
    said: HashSet<String>,
    echoes: usize,
    /// The tables that are being rolled on, outermost first.
    pub(super) within: Vec<usize>,
    pub(super) depth: usize,
    /// Rows looked at and slots filled, in this expansion.
    pub(super) work: usize,
}

impl<'t> Roller<'t> {
    pub fn new(tables: &'t Tables, theme: &str, whole: Scope, naming: Stream) -> Self {
        Self {
            tables,
            theme: theme.into(),
            whole,
            names: Vec::new(),
            tags: Vec::new(),
            spent: BTreeSet::new(),
            insisted: None,
            decks: Vec::new(),
            shelf: HashMap::new(),
            naming,
            said: HashSet::new(),
            echoes: 0,
            within: Vec::new(),
            depth: 0,
            work: 0,
        }
    }

    /// The stream for a name that is the same wherever and whenever it is asked for.
    pub fn naming(&self, name: &str) -> Stream {
        self.naming.fork(name)
    }

    fn deck(&mut self, table: &str) -> Result<usize> {
        if let Some(deck) = self.shelf.get(table) {
            return Ok(*deck);
        }
        let mut cards = Vec::new();
        let batches = self.tables.batches(table, &self.theme);
        // Where a referee has replaced everything, their rows are the ordinary ones.
        let has_built_in = self.tables.all().any(|batch| !batch.is_extra);
        for batch in batches {
            let (heading, rows) = batch.rows()?;
            cards.reserve_exact(rows.len());
            for row in rows {
                let draws = (!self.spent.is_empty() && self.spent.contains(&row.key())).into();
                cards.push(Card {
                    row,
                    index: cards.len(),
                    is_themed: !batch.theme.is_empty(),
                    is_own: batch.is_extra && has_built_in,
                    heading,
                    draws,
                });
            }
        }
        if self.whole.facts.meets(Facts::that("descent")) {
            drop_upward(table, &mut cards);
        }
        self.shelf.insert(table.into(), self.decks.len());
        self.decks.push(cards);
        Ok(self.decks.len() - 1)
    }

    /// Whether a referee has written rows for a table.
    pub fn has_own(&mut self, table: &str) -> Result<bool> {
        let deck = self.deck(table)?;
        Ok(self.decks[deck].iter().any(|card| card.is_own))
    }

    /// How many rows have been drawn from a table.
    pub fn draws(&mut self, table: &str) -> Result<u64> {
        let deck = self.deck(table)?;
        Ok(self.decks[deck]
            .iter()
            .map(|card| u64::from(card.draws))
            .sum())
    }

    /// The first row that `keep` allows, whatever its `when`, with the facts that it sets.
    pub fn adopt(
        &mut self,
        table: &str,
        keep: impl Fn(&Card<'t>) -> bool,
    ) -> Result<Option<&'t Row>> {
        let deck = self.deck(table)?;
        let row = self.decks[deck]
            .iter()
            .find(|card| keep(card))
            .map(|card| card.row);
        Ok(row.inspect(|row| self.set_tags(row)))
    }

    /// Lets a row be drawn whatever its `when`.
    pub fn insist(&mut self, row: &'t Row) {
        self.insisted = Some(row);
    }

    /// Makes true the facts that a row sets.
    pub fn set_tags(&mut self, row: &Row) {
        for tag in words(&row.fields().sets) {
            if !self.tags.iter().any(|known| known == tag) {
                self.tags.push(tag.into());
            }
        }
    }

    /// The keys of every row that has been drawn.
    pub fn drawn(&self) -> BTreeSet<u32> {
        let cards = self.decks.iter().flatten().filter(|card| card.draws > 0);
        cards
            .map(|card| card.row.key())
            .chain(self.spent.iter().copied())
            .collect()
    }

    /// Every row of a table, with its weight where `facts` hold.
    pub fn odds(&mut self, table: &str, facts: Facts) -> Result<Vec<(&'t Row, f64)>> {
        let deck = self.deck(table)?;
        Ok(self.decks[deck]
            .iter()
            .map(|card| (card.row, card.odds(self.whole.facts | facts, &self.tags)))
            .collect())
    }

    /// The creature with this id, and whether it suits the cliff.
    pub fn creature(&self, id: &str) -> Result<Option<(&'t Row, bool)>> {
        let found = self.tables.creature(id, &self.theme)?;
        Ok(found.map(|(heading, row)| {
            (
                row,
                self.holds(heading, Facts::default()) && self.holds(&row.when, Facts::default()),
            )
        }))
    }

    pub fn holds(&self, terms: &Terms, facts: Facts) -> bool {
        terms.hold(self.whole.facts | facts, &self.tags)
    }

    /// Draws one of the least-drawn rows that fit and that `keep` allows. If `tell` finds it unfit, draws another.
    pub fn draw<T>(
        &mut self,
        table: &str,
        facts: Facts,
        dice: &mut Stream,
        keep: impl Fn(&Card<'t>) -> bool,
        mut tell: impl FnMut(&mut Self, &'t Row, &mut Stream) -> Rolled<T>,
    ) -> Rolled<T> {
        let deck = self.deck(table)?;
        let facts = self.whole.facts | facts;
        let mut least = 0;
        let mut fitting = Vec::new();
        let mut why = None;
        for _ in 0..MOST_TRIES {
            if fitting.is_empty() {
                (fitting, least) = self.freshest(deck, facts, least, &keep);
            }
            let Some(at) = dice.weighted(
                fitting
                    .iter()
                    .enumerate()
                    .map(|(at, (_, odds))| (at, *odds)),
            ) else {
                break;
            };
            match self.attempt(deck, fitting.swap_remove(at).0, |roller, row| {
                tell(roller, row, dice)
            }) {
                Err(Miss::Unfit(reason)) => why = Some(reason),
                done => return done,
            }
        }
        Err(Miss::Unfit(why.unwrap_or_else(|| {
            let theme = &self.theme;
            let facts = facts.words().join(" ");
            format!("no row of the table `{table}` fits here ({facts}) in the theme {theme}. Add one with no condition")
        })))
    }

    /// Draws a row, and if it can, one that shares no sentence with any before it.
    pub fn draw_unheard<T>(
        &mut self,
        table: &str,
        facts: Facts,
        dice: &mut Stream,
        keep: impl Fn(&Card<'t>) -> bool,
        mut tell: impl FnMut(&mut Self, &'t Row, &mut Stream) -> Rolled<T>,
    ) -> Rolled<T> {
        let mut retries = MOST_ECHOES;
        let unheard = |roller: &mut Self, row: &'t Row, dice: &mut Stream| {
            let before = roller.echoes;
            let told = tell(roller, row, dice)?;
            if roller.echoes > before && retries > 0 {
                retries -= 1;
                return Err(Miss::Unfit("it has been said".into()));
            }
            Ok(told)
        };
        match self.draw(table, facts, dice, &keep, unheard) {
            Err(Miss::Unfit(_)) if retries < MOST_ECHOES => {
                self.draw(table, facts, dice, keep, tell)
            }
            told => told,
        }
    }

    /// Notes a sentence that has been told.
    pub(super) fn hear(&mut self, skeleton: String) {
        self.echoes += usize::from(!self.said.insert(skeleton));
    }

    /// The rows that fit and have been drawn least, but at least `least` times; and one more than that count.
    fn freshest(
        &mut self,
        deck: usize,
        facts: Facts,
        least: u32,
        keep: impl Fn(&Card<'t>) -> bool,
    ) -> (Vec<(usize, f64)>, u32) {
        let mut fitting = Vec::new();
        let mut fewest = u32::MAX - 1;
        self.work += self.decks[deck].len();
        for card in &self.decks[deck] {
            let odds = match self.insisted {
                _ if !(least..=fewest).contains(&card.draws) => 0.0,
                Some(row) if std::ptr::eq(row, card.row) => 1.0,
                _ => card.odds(facts, &self.tags),
            };
            if odds > 0.0 && keep(card) {
                if card.draws < fewest {
                    fitting.clear();
                    fewest = card.draws;
                }
                fitting.push((card.index, odds));
            }
        }
        (fitting, fewest + 1)
    }

    /// Tells one row, and forgets what it bound and set if that fails.
    fn attempt<T>(
        &mut self,
        deck: usize,
        at: usize,
        tell: impl FnOnce(&mut Self, &'t Row) -> Rolled<T>,
    ) -> Rolled<T> {
        let row = self.decks[deck][at].row;
        let names = self.names.len();
        let tags = self.tags.len();
        self.decks[deck][at].draws += 1;
        self.set_tags(row);
        self.within.push(deck);
        let told = tell(self, row);
        self.within.pop();
        if told.is_err() {
            self.decks[deck][at].draws -= 1;
            self.names.truncate(names);
            self.tags.truncate(tags);
        }
        told
    }

    /// Refuses an expansion, and names the tables that it went through.
    pub(super) fn runaway(&self, what: &str) -> Miss {
        let name = |deck: &usize| {
            self.shelf
                .iter()
                .find(|(_, at)| *at == deck)
                .map(|(name, _)| name.as_str())
        };
        let tables: Vec<_> = self.within.iter().take(5).filter_map(name).collect();
        let tables = tables.join("` → `");
        Miss::Broken(error!(
            Limit,
            "the table `{tables}` {what}. Give it rows that end sooner"
        ))
    }
}
