//! The files at the top of a range's folder: its overview, gazetteer, tables and booklet.

use std::sync::Arc;

use cragsmith::Result;
use cragsmith::document::Document;
use cragsmith::front::reports::phrase;
use cragsmith::front::scene::Scene;
use cragsmith::range::pages::{self, INDEX, OVERVIEW, PLAYERS, STYLESHEET};
use cragsmith::range::{self, CliffHex, CliffPage, Listing, Overview, Range};

use super::{CSV, GAZETTEER, JSON, PDF, RangeJob, USUAL_SHEETS, Work, progress};
use crate::cli::terminal;

const MOST_HEXES_NAMED: usize = 20;

impl RangeJob<'_> {
    /// The index comes first. `listed` and `cliff_pages` are of the work's mountains.
    pub(super) fn lists(
        &self,
        work: &Work,
        listed: &[Listing],
        cliff_pages: Vec<Option<CliffPage>>,
    ) -> Result<Vec<(&'static str, Vec<u8>)>> {
        let range = self.range;
        let overview = Overview::new(range);
        let mut boxed = overview.unprintable();
        boxed.truncate(MOST_HEXES_NAMED);
        if !boxed.is_empty() {
            terminal::note(phrase("range.boxes", &[("hexes", &boxed.join(", "))]));
        }
        let lore = &self.lore.clone().knowing(listed);
        let scene = Arc::new(overview.scene(self.shown, lore));
        let texts = || -> Result<_> {
            let gazetteer = self.gazetteer(&work.mountains, listed)?;
            let booklet = self.booklet(work, listed, cliff_pages, &scene)?;
            Ok((gazetteer.markdown(), gazetteer, booklet))
        };
        let pictures = || {
            let players = || overview.players(self.shown, lore).png(None);
            rayon::join(|| scene.png(None), players)
        };
        let (texts, (referees, players)) = rayon::join(texts, pictures);
        let (markdown, gazetteer, booklet) = texts?;
        let all_have = match self.chosen.len() == listed.len() {
            true => &self.sheets[..],
            false => &USUAL_SHEETS,
        };
        let index = range.index(listed, lore, gazetteer, scene.size, all_have);
        let mut files = vec![
            (INDEX, index.into()),
            (OVERVIEW, referees?),
            (PLAYERS, players?),
            (GAZETTEER, markdown.into()),
            (JSON, range.json(lore, listed).into()),
            (CSV, range::spreadsheet(listed)),
            (STYLESHEET, pages::stylesheet().into()),
        ];
        files.extend(booklet.map(|booklet| (PDF, booklet)));
        Ok(files)
    }

    fn gazetteer(&self, mountains: &[&CliffHex], listed: &[Listing]) -> Result<Document> {
        let range = self.range;
        if listed.len() == range.mountains.len() {
            return range.gazetteer(listed, listed, &self.lore, self.tables, self.shown);
        }
        // Their rumours may be of hexes that are not listed.
        let talked_of = mountains.iter().map(|mountain| range.talked_of(mountain));
        let known = self.listings(&Range::in_order(talked_of.collect()))?;
        range.gazetteer(listed, &known, &self.lore, self.tables, self.shown)
    }

    /// Of the cliffs that have a page, if any has.
    fn booklet(
        &self,
        work: &Work,
        listed: &[Listing],
        cliff_pages: Vec<Option<CliffPage>>,
        overview: &Arc<Scene>,
    ) -> Result<Option<Vec<u8>>> {
        let all = work.mountains.iter().zip(listed).zip(cliff_pages);
        let (mountains, listed, cliff_pages): (Vec<_>, Vec<_>, Vec<_>) = all
            .filter_map(|((mountain, listing), page)| Some((*mountain, listing.clone(), page?)))
            .collect();
        if cliff_pages.is_empty() {
            return Ok(None);
        }
        let gazetteer = self.gazetteer(&mountains, &listed)?;
        let cliff_pages = progress(listed.len(), "pages").wrap_iter(cliff_pages.into_iter());
        let cliffs = (&listed[..], cliff_pages);
        Ok(Some(
            self.range.booklet(cliffs, overview, gazetteer, self.shown),
        ))
    }
}
