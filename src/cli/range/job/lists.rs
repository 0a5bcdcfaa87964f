//! The files at the top of a range's folder: its overview, gazetteer, tables and booklet.

use std::sync::mpsc;
use std::thread;

use cragsmith::document::Document;
use cragsmith::front::reports::phrase;
use cragsmith::range::pages::{self, INDEX, OVERVIEW, PLAYERS, STYLESHEET};
use cragsmith::range::{self, CliffHex, CliffPage, Listing, Overview, Range};
use cragsmith::{Result, View};
use rayon::prelude::*;

use super::{CSV, GAZETTEER, JSON, PDF, RangeJob, USUAL_SHEETS, Work, progress};
use crate::cli::folder::{Folder, Occupant};
use crate::cli::terminal;

const MOST_HEXES_NAMED: usize = 20;

impl RangeJob<'_> {
    /// The index comes first. `listed` are the work's mountains.
    pub(super) fn lists(
        &self,
        root: &Folder,
        work: &Work,
        listed: &[Listing],
        owner: &Occupant,
    ) -> Result<Vec<(&'static str, Vec<u8>)>> {
        let range = self.range;
        let overview = Overview::new(range);
        let mut boxed = overview.unprintable();
        boxed.truncate(MOST_HEXES_NAMED);
        if !boxed.is_empty() {
            terminal::note(phrase("range.boxes", &[("hexes", &boxed.join(", "))]));
        }
        let lore = &self.lore.clone().knowing(listed);
        let scene = overview.scene(self.shown, lore);
        let size = scene.size;
        let (referees, players) = rayon::join(
            move || scene.png(None),
            || overview.players(self.shown, lore).png(None),
        );
        let gazetteer = self.gazetteer(&work.mountains, listed)?;
        let markdown = gazetteer.markdown();
        let all_have = match self.chosen.len() == listed.len() {
            true => &self.sheets[..],
            false => &USUAL_SHEETS,
        };
        let mut files = vec![
            (
                INDEX,
                range.index(listed, lore, gazetteer, size, all_have).into(),
            ),
            (OVERVIEW, referees?),
            (PLAYERS, players?),
            (GAZETTEER, markdown.into()),
            (JSON, range.json(lore, listed).into()),
            (CSV, range::spreadsheet(listed)),
            (STYLESHEET, pages::stylesheet().into()),
        ];

        let is_stale = root.owner_of(PDF).is_some_and(|it| it.tells != owner.tells);
        if self.pdf {
            let both = work.mountains.iter().zip(listed);
            let chosen = both.filter(|(mountain, _)| self.is_chosen(mountain));
            let chosen = Vec::from_iter(chosen.map(|(_, listing)| listing.clone()));
            files.push((PDF, self.booklet(&self.chosen, &chosen)?));
        } else if is_stale && listed.len() <= range::MOST_IN_BOOKLET {
            files.push((PDF, self.booklet(&work.mountains, listed)?));
        } else if is_stale && std::fs::remove_file(root.path.join(PDF)).is_ok() {
            terminal::note(phrase("range.removed", &[("file", &PDF)]));
        }
        Ok(files)
    }

    fn gazetteer(&self, mountains: &[&CliffHex], listed: &[Listing]) -> Result<Document> {
        let range = self.range;
        if listed.len() == range.mountains.len() {
            return range.gazetteer(listed, listed, &self.lore, self.tables, self.shown);
        }
        // Their rumours may be of hexes that are not listed.
        let talked_of = mountains.iter().map(|mountain| range.talked_of(mountain));
        let known = self.each(&Range::in_order(talked_of.collect()), |_, _| Ok(()))?;
        range.gazetteer(listed, &known, &self.lore, self.tables, self.shown)
    }

    fn booklet(&self, mountains: &[&CliffHex], listed: &[Listing]) -> Result<Vec<u8>> {
        let range = self.range;
        let overview = Overview::new(range).scene(self.shown, &self.lore.clone().knowing(listed));
        let gazetteer = self.gazetteer(mountains, listed)?;
        let page = |mountain: &&CliffHex| {
            let cliff = range.cliff(mountain, self.tables)?;
            Ok(CliffPage::new(&mountain.hex, View::new(&cliff, self.shown)))
        };
        // Pages are bound in order on this core, while the others draw the next few.
        let (drawn, to_bind) = mpsc::sync_channel(1);
        thread::scope(|scope| {
            scope.spawn(move || {
                let mut batches = mountains.chunks(rayon::current_num_threads());
                batches.try_for_each(|batch| {
                    drawn.send(batch.par_iter().map(page).collect::<Vec<_>>())
                })
            });
            let pages = progress(listed.len(), "pages").wrap_iter(to_bind.into_iter().flatten());
            range.booklet((listed, pages), overview, gazetteer, self.shown)
        })
    }
}
