//! What one hex has heard of another. Rumours live in the gazetteer, so no cliff waits for its neighbours.

use super::Gazetteer;
use crate::cliff::Stocking;
use crate::dice::Stream;
use crate::document::Text;
use crate::generate::environs;
use crate::generate::saga::Deal;
use crate::grammar;
use crate::range::listing::anchor;
use crate::range::map::compass;
use crate::range::words::{phrase, words};
use crate::range::{CliffHex, Listing, Range};
use crate::tables::{Card, DEFAULT_THEME, Facts, Roller, Scope};
use crate::view::duration;
use crate::{Recipe, Result, Tables};

/// An adventure site is talked of this many times as much as a mere obstacle.
const FAME: f64 = 4.0;

/// A name for a range that has no map to take one from.
pub fn roll_title(recipe: &Recipe, tables: &Tables) -> Result<String> {
    let mut dice = Stream::new(recipe.seed).fork("range-name");
    let theme = recipe.theme.as_deref().unwrap_or(DEFAULT_THEME);
    let mut roller = Roller::new(tables, theme, Scope::default(), dice.fork("names"));
    Ok(roller.phrase("range-name", &Scope::default(), &mut dice, |_| true)?)
}

impl Range {
    /// The mountain that a hex's rumour is about: one within three hexes, or else the nearest, or else itself.
    pub fn talked_of<'a>(&'a self, here: &'a CliffHex) -> &'a CliffHex {
        let layout = &self.map.layout;
        let near = layout
            .rings(here.coord)
            .into_iter()
            .flatten()
            .filter_map(|coord| self.mountain_at(coord));
        let fame = |there: &'a CliffHex| {
            (
                there,
                if there.recipe.stocking == Stocking::Full {
                    FAME
                } else {
                    1.0
                },
            )
        };
        let distance = |there: &CliffHex| {
            layout
                .centre(there.coord)
                .distance(layout.centre(here.coord))
        };
        let others = self
            .mountains
            .iter()
            .filter(|there| there.coord != here.coord);
        let near = Stream::new(here.recipe.seed)
            .fork("talked-of")
            .weighted(near.map(|at| fame(&self.mountains[at])));
        near.or_else(|| others.min_by(|a, b| distance(a).total_cmp(&distance(b))))
            .unwrap_or(here)
    }
}

impl Gazetteer<'_> {
    pub(super) fn rumour(&self, here: &Listing, there: &Listing) -> Result<Text> {
        let range = self.range;
        let [from, to] =
            [here, there].map(|cliff| range.map.layout.centre(range.mountains[cliff.at].coord));
        let way = if from == to {
            words("rumour.here").into()
        } else {
            phrase("rumour.way", &[("compass", &compass(to - from))])
        };
        let talk = &there.talk;
        let mut scope = environs::scope(&talk.environs);
        scope.facts = scope.facts | Facts::of([("landmark", !talk.landmark.is_empty())]);
        let slots = [
            ("way", &way),
            ("landmark", &talk.landmark),
            ("hearsay", &talk.lure),
            ("dweller", &talk.dweller),
            ("haunt", &talk.haunt),
            ("top", &talk.summit),
            ("best-route", &there.route),
            ("worst-pitch", &there.crux),
            ("going-round", &duration(there.detour_min)),
        ];
        slots
            .into_iter()
            .filter(|(_, text)| !text.is_empty())
            .for_each(|(slot, text)| {
                scope.slot(
                    slot,
                    if slot == "hearsay" {
                        text.clone()
                    } else {
                        grammar::within_sentence(text)
                    },
                );
            });
        let mut dice = Stream::new(range.mountains[here.at].recipe.seed).fork("rumour");
        let mut roller = Roller::new(self.tables, &talk.environs.theme, scope, dice.fork("names"));
        // Neighbours are dealt different rows. A referee's own, which are few, are left to the dice.
        let deal = Deal::of(&range.mountains[here.at].recipe);
        let hand = match deal.filter(|_| !roller.has_own("rumour").unwrap_or_default()) {
            Some(deal) => deal.rows(&mut roller, "rumour", Facts::default())?,
            None => Vec::new(),
        };
        let mut roll = |keep: &dyn Fn(&Card) -> bool| {
            roller.phrase("rumour", &Scope::default(), &mut dice, keep)
        };
        let dealt =
            (hand.into_iter()).find_map(|row| roll(&|card| std::ptr::eq(card.row, row)).ok());
        let said = grammar::sentence(&dealt.map_or_else(|| roll(&|_| true), Ok)?);
        let link = Text::anchor(
            format!("{} ({})", grammar::within_sentence(&there.name), there.hex),
            &anchor(&there.hex),
        );
        let parts = said
            .split("{cliff}")
            .map(|part| Text::from(self.view.plain(&part.into())));
        Ok(parts
            .reduce(|before, after| before + link.clone() + after)
            .unwrap_or_default())
    }
}
