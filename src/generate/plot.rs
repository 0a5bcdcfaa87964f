//! The second stage: what is going on. It only chooses rows. The routes are laid out to hold them, and the story puts
//! them into words.

use std::cell::RefCell;

use super::claims::Claims;
use super::environs;
use super::saga::{Deal, HexStory, SiteHand, fitting};
use crate::cliff::{
    Environs, Feature, Goal, Holder, LandmarkKind, Special, StanceKind, Stocking, Way,
};
use crate::dice::Stream;
use crate::order::Order;
use crate::tables::{Card, Facts, OWN_ROWS_FIRST, Roller, Row, Scope, if_any};
use crate::{Recipe, Result, Tables};

/// The rows that a plot is made of.
#[derive(Debug, Clone, Default)]
pub struct Premise<'t> {
    pub is_sketched: bool,
    pub way: Way,
    pub goal: Goal,
    pub holder: Holder,
    pub landmark: Option<LandmarkKind>,
    pub cause_row: Option<&'t Row>,
    pub goal_row: Option<&'t Row>,
    pub holder_row: Option<&'t Row>,
    pub errand_row: Option<&'t Row>,
    /// Why this holder has come to this cause, if that has been written.
    pub claim_row: Option<&'t Row>,
    /// Patterns in order of choice, of which the first that fits is taken: for the fork at the foot, for any higher
    /// fork, and for the last.
    pub first_forks: Vec<&'t Row>,
    pub later_forks: Vec<&'t Row>,
    pub obstacles: Vec<&'t Row>,
    /// Its part in a range. If that has a mark on the cliff, the mark is the `cause_row`.
    pub(crate) hex: Option<HexStory<'t>>,
}

/// How much of the plot a referee has left to be rolled.
#[derive(Debug, Clone, Copy, Default)]
pub struct Given {
    pub is_sketch: bool,
    /// They have a story of their own, so only what the recipe asks for is added to it.
    pub has_story: bool,
    pub has_goal: bool,
    pub landmark: Option<LandmarkKind>,
}

impl<'t> Premise<'t> {
    /// The holder, unless it is a power of the range, whose names are settled already.
    pub fn unnamed_holder(&self) -> Option<&'t Row> {
        let seated = self.hex.as_ref().and_then(HexStory::seated);
        self.holder_row.filter(|_| seated.is_none())
    }

    /// The keys of its cause, holder, errand and goal. A part that it lacks is 0.
    pub fn keys(&self) -> [u32; 4] {
        [
            self.cause_row,
            self.holder_row,
            self.errand_row,
            self.goal_row,
        ]
        .map(|row| row.map_or(0, Row::key))
    }

    pub fn id(&self) -> String {
        self.keys().map(|key| format!("{key:08x}")).join("-")
    }

    /// Whether some stance is the cause's own.
    pub fn has_cause(&self) -> bool {
        self.cause_row.is_some() || self.landmark.is_some()
    }

    /// What sort of stance the holder lives at, if anyone holds the cliff.
    pub fn lair(&self) -> Option<StanceKind> {
        let row = self.holder_row.filter(|_| self.holder != Holder::Nobody)?;
        Some(row.fields().holding.lair.unwrap_or(StanceKind::Cave))
    }
}

/// What tables can ask of a cliff that is taken this way, before it has a plot.
pub fn scope(environs: &Environs, way: Way) -> Scope {
    let mut scope = environs::scope(environs);
    scope.facts = scope.facts | Facts::of([("descent", way == Way::Down)]);
    scope
}

/// What tables can ask of a plot.
pub fn facts(goal: Goal, holder: Holder) -> Facts {
    Facts::of([
        (&*format!("goal-{goal}"), true),
        (
            "built",
            !matches!(goal, Goal::Lair | Goal::Wreck | Goal::Pass),
        ),
    ]) | holder_facts(holder)
}

fn holder_facts(holder: Holder) -> Facts {
    Facts::of([
        (&*format!("held-by-{holder}"), true),
        ("held", holder != Holder::Nobody),
    ])
}

pub fn landmark_facts(kind: LandmarkKind) -> Facts {
    Facts::that("landmark") | Facts::that(&format!("landmark-{kind}"))
}

pub fn roll<'t>(
    recipe: &Recipe,
    environs: &Environs,
    given: Given,
    tables: &'t Tables,
) -> Result<Premise<'t>> {
    let dice = Stream::new(recipe.seed).fork("plot");
    let way = recipe.way_on(environs.shape);
    let scope = scope(environs, way);
    let roller = Roller::new(tables, &environs.theme, scope, dice.clone());
    let mut dealer = Dealer {
        roller,
        dice,
        hand: Vec::new(),
        deal: Deal::of(recipe),
    };
    let is_whole = environs.stocking == Stocking::Full && !given.has_story;
    let hex = HexStory::tell(recipe, tables)?;
    let mut premise = Premise {
        is_sketched: given.is_sketch,
        way,
        ..Premise::default()
    };

    let site = hex.as_ref().filter(|_| is_whole || recipe.holder.is_some());
    let site = site.map(|hex| SiteHand::deal(hex, &mut dealer.roller, way, recipe.holder));
    let site = site.transpose()?;

    let mut claims = Claims::of(&mut dealer.roller, recipe.holder, recipe.goal)?;
    // A holder is better at a cause of its own with another's goal, than the other way round.
    if claims.is_empty() && recipe.holder.is_some() {
        claims = Claims::of(&mut dealer.roller, recipe.holder, None)?;
    }
    let asked = given
        .landmark
        .map(Some)
        .or(recipe.landmark.map(|choice| choice.0));
    if is_whole || (!given.has_story && asked.flatten().is_some()) {
        let suits = |card: &Card<'_>| {
            let landmark = card.row.fields().tale.landmark;
            // One on the summit would stand where the goal does.
            let is_in_the_way =
                landmark.is_some_and(LandmarkKind::is_on_summit) && recipe.goal.is_some();
            asked.is_none_or(|asked| asked == landmark) && !is_in_the_way
        };
        dealer
            .hand
            .extend(site.iter().flat_map(|site| &site.causes));
        let is_unasked = hex.is_some() || (recipe.holder.is_none() && recipe.goal.is_none());
        let is_claimed = |card: &Card<'_>| is_unasked || card.is_own || claims.name(card.row);
        premise.cause_row =
            match dealer.deal("legend", false, |card| suits(card) && is_claimed(card))? {
                None => dealer.deal("legend", asked.is_some(), suits)?,
                claimed => claimed,
            };
    }
    premise.cause_row = premise.cause_row.or(hex.as_ref().and_then(|hex| hex.mark));
    premise.landmark =
        asked.unwrap_or(premise.cause_row.and_then(|row| row.fields().tale.landmark));
    dealer.learn(premise.landmark.map(landmark_facts).unwrap_or_default());

    let is_top_free = is_whole && !premise.landmark.is_some_and(LandmarkKind::is_on_summit);
    if let Some(power) = hex.as_ref().and_then(HexStory::seated) {
        dealer.roller.set_tags(power.holder_row);
        premise.holder_row = Some(power.holder_row);
    } else if is_whole || recipe.holder.is_some_and(|holder| holder != Holder::Nobody) {
        (dealer.hand).extend(
            site.iter()
                .flat_map(|site| site.holders_of(premise.cause_row)),
        );
        // A claim on this cause that brings another goal is better than none.
        if recipe.holder.is_some() && !premise.cause_row.is_some_and(|cause| claims.name(cause)) {
            claims = Claims::of(&mut dealer.roller, recipe.holder, None)?;
        }
        premise.holder_row = dealer.deal_holder(recipe, premise.cause_row, &claims)?;
    }
    premise.holder = premise.holder_row.and_then(kind).unwrap_or_default();
    dealer.learn(holder_facts(premise.holder));
    premise.claim_row = dealer.draw("claim", |card| card.row.when.belongs())?;

    if !given.has_goal && (is_top_free || recipe.goal.is_some()) {
        dealer.take_hand("goal")?;
        premise.goal_row = dealer.deal_goal(recipe.goal)?;
    }
    premise.goal = recipe
        .goal
        .or(premise.goal_row.and_then(kind))
        .unwrap_or_default();
    dealer.learn(facts(premise.goal, premise.holder));

    if is_whole {
        premise.errand_row = dealer.deal_errand(site.map(|site| site.errand_turn))?;
    }
    premise.first_forks = dealer.in_order("fork", Facts::that("from-ground"))?;
    if environs.stocking != Stocking::Light {
        premise.later_forks = dealer.in_order("fork", Facts::default())?;
        premise.obstacles = dealer.in_order("obstacle", Facts::default())?;
    } else if let Some(deal) = &dealer.deal {
        // A light cliff has one fork, so its neighbours should have others.
        let has_risk = |row: &&Row| row.fields().fork.way.first().is_some_and(is_risky);
        let mut rows = dealer.roller.odds("fork", Facts::that("from-ground"))?;
        rows.retain(|(_, odds)| *odds > 0.0);
        let risky = Vec::from_iter(rows.iter().map(|(row, _)| *row).filter(has_risk));
        premise.first_forks.splice(..0, deal.order("fork", risky));
    }
    premise.hex = hex;
    Ok(premise)
}

/// Whether a way calls for a roll even from a fresh party in fair weather.
pub fn is_risky(way: &Row) -> bool {
    let fields = way.fields();
    fields.fork.loose
        || fields.tale.feature == Some(Feature::Waterfall)
        || fields.contents.specials.contains(&Special::Treacherous)
}

/// The kind of goal or holder that a row is.
fn kind<T: std::str::FromStr>(row: &Row) -> Option<T> {
    row.fields().holding.kind.parse().ok()
}

/// Picks rows without telling them.
struct Dealer<'t> {
    roller: Roller<'t>,
    dice: Stream,
    deal: Option<Deal>,
    /// In a range, the rows that the next deal tries first.
    hand: Vec<&'t Row>,
}

impl<'t> Dealer<'t> {
    /// Takes the hand that a range deals to this hex.
    fn take_hand(&mut self, table: &str) -> Result<()> {
        if let Some(deal) = &self.deal {
            let rows = self.roller.odds(table, Facts::default())?.into_iter();
            self.hand = deal.order(table, rows.map(|(row, _)| row).collect());
        }
        Ok(())
    }

    /// The first row of the hand that fits and `suits`.
    fn play(&mut self, table: &str, suits: impl Fn(&Card<'t>) -> bool) -> Result<Option<&'t Row>> {
        let hand = std::mem::take(&mut self.hand);
        if hand.is_empty() {
            return Ok(None);
        }
        // A draw that keeps nothing is shown every card that fits.
        let shown = RefCell::new(Vec::new());
        self.draw(table, |card| {
            shown.borrow_mut().extend(suits(card).then_some(card.row));
            false
        })?;
        let is_shown = |row: &&Row| shown.borrow().iter().any(|it| std::ptr::eq(*it, *row));
        match hand.into_iter().find(is_shown) {
            Some(row) => self.draw(table, |card| std::ptr::eq(card.row, row)),
            None => Ok(None),
        }
    }

    fn learn(&mut self, facts: Facts) {
        self.roller.whole.facts = self.roller.whole.facts | facts;
    }

    fn draw(&mut self, table: &str, keep: impl Fn(&Card<'t>) -> bool) -> Result<Option<&'t Row>> {
        let dice = &mut self.dice.fork(table);
        if_any(
            self.roller
                .draw(table, Facts::default(), dice, keep, |_, row, _| Ok(row)),
        )
    }

    /// A row that `suits`. What a referee has asked for by name is given even where its `when` does not hold.
    fn deal(
        &mut self,
        table: &str,
        is_asked: bool,
        suits: impl Fn(&Card<'t>) -> bool,
    ) -> Result<Option<&'t Row>> {
        if let Some(row) = self.play(table, &suits)? {
            return Ok(Some(row));
        }
        match self.draw(table, &suits)? {
            None if is_asked => self.roller.adopt(table, suits),
            row => Ok(row),
        }
    }

    fn deal_kind<T: std::str::FromStr + PartialEq>(
        &mut self,
        table: &str,
        asked: Option<T>,
    ) -> Result<Option<&'t Row>> {
        self.deal(table, asked.is_some(), |card| {
            asked.is_none() || kind(card.row) == asked
        })
    }

    /// One that has a claim on the cause, if any has and no range has dealt a hand.
    fn deal_holder(
        &mut self,
        recipe: &Recipe,
        cause: Option<&Row>,
        claims: &Claims,
    ) -> Result<Option<&'t Row>> {
        if let Some(cause) = cause.filter(|cause| self.hand.is_empty() && claims.name(cause)) {
            let suits = |card: &Card<'_>| {
                let is_of_kind = recipe.holder.is_none() || kind(card.row) == recipe.holder;
                is_of_kind && (card.is_own || claims.join(cause, card.row))
            };
            if let Some(row) = self.draw("holder", suits)? {
                return Ok(Some(row));
            }
        }
        let asked = match recipe.holder {
            None => self.holder_for(recipe.goal)?,
            asked => asked,
        };
        self.deal_kind("holder", asked)
    }

    /// The plot's own goal, or else one that suits the holder. A referee's own come first now and then.
    fn deal_goal(&mut self, asked: Option<Goal>) -> Result<Option<&'t Row>> {
        let is_own_first =
            self.roller.has_own("goal")? && self.dice.fork("own goal").chance(OWN_ROWS_FIRST);
        let is_first = |card: &Card<'_>| {
            let is_first = if is_own_first {
                card.is_own
            } else {
                card.row.when.belongs()
            };
            is_first && (asked.is_none() || kind(card.row) == asked)
        };
        if let Some(row) = self.draw("goal", is_first)? {
            self.hand.clear();
            return Ok(Some(row));
        }
        let seat = self.draw("seat", |_| true)?;
        self.deal_kind(
            "goal",
            asked.or(seat.and_then(|row| row.gist().parse().ok())),
        )
    }

    /// A holder whose seat this goal could be.
    fn holder_for(&mut self, goal: Option<Goal>) -> Result<Option<Holder>> {
        let Some(goal) = goal else { return Ok(None) };
        let mut holders = Vec::new();
        for holder in Holder::ALL {
            let seats = self.roller.odds("seat", holder_facts(*holder))?;
            holders.extend(
                seats
                    .iter()
                    .filter(|(row, _)| row.gist() == goal.word())
                    .map(|(_, odds)| (*holder, *odds)),
            );
        }
        Ok(self.dice.fork("holder for goal").weighted(holders))
    }

    fn deal_errand(&mut self, turn: Option<usize>) -> Result<Option<&'t Row>> {
        let is_own_first = self.dice.fork("own errand").chance(OWN_ROWS_FIRST);
        match self.draw("lure", |card| is_own_first && card.is_own)? {
            None => match self.errand_in_turn(turn)? {
                Some(row) => self.draw("lure", |card| std::ptr::eq(card.row, row)),
                None => self.draw("lure", |_| true),
            },
            own => Ok(own),
        }
    }

    /// One of the holder's own errands.
    fn errand_in_turn(&mut self, turn: Option<usize>) -> Result<Option<&'t Row>> {
        let (Some(deal), Some(turn)) = (&self.deal, turn) else {
            return Ok(None);
        };
        let mut rows = fitting(&mut self.roller, "lure")?;
        rows.retain(|row| row.when.belongs());
        Ok(deal.in_turn("lure", rows, turn).first().copied())
    }

    /// Every row that fits: first those that belong to the plot, and then the heavier ones likelier to be first.
    fn in_order(&mut self, table: &str, facts: Facts) -> Result<Vec<&'t Row>> {
        let dice = &mut self.dice.fork(table).nth(facts.words().len() as u64);
        let mut left = self.roller.odds(table, facts)?;
        let mut next = || {
            let at = dice.weighted(left.iter().map(|(_, odds)| *odds).enumerate())?;
            Some(left.swap_remove(at).0)
        };
        let mut rows = Vec::from_iter(std::iter::from_fn(&mut next));
        rows.order_by_key(|row| !row.when.belongs());
        Ok(rows)
    }
}
