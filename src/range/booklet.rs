//! The whole range as one PDF: the overview, the gazetteer and a page for each cliff.

use std::sync::Arc;

use kurbo::Rect;

use super::gazetteer::first_page;
use super::listing::anchor;
use super::words::words;
use super::{Listing, Overview, Range};
use crate::document::{Booklet, Document, Element, Key, Text};
use crate::scene::Scene;
use crate::topo::Atlas;
use crate::{Presentation, Result, View};

/// A booklet is built in memory, at about a third of a megabyte for each cliff.
pub const MOST_IN_BOOKLET: usize = 500;

/// A cliff's page in the booklet. It is drawn apart from the rest, so that any core can draw it.
pub struct CliffPage {
    topo: Scene,
    synopsis: Document,
}

impl CliffPage {
    pub fn new(hex: &str, view: View) -> Self {
        Self {
            topo: Atlas::new(view).topo(),
            synopsis: Document {
                title: format!("{hex} {}", view.cliff.name),
                ..Key(view).synopsis()
            },
        }
    }
}

impl Range {
    /// `cliffs` are the pages of `listed`, in order, and are asked for one at a time.
    pub fn booklet(
        &self,
        (listed, cliffs): (&[Listing], impl Iterator<Item = Result<CliffPage>>),
        overview: Scene,
        mut gazetteer: Document,
        shown: Presentation,
    ) -> Result<Vec<u8>> {
        let page = |hex: &str| anchor(hex) + "-page";
        let map = Overview::new(self);
        let pages = listed
            .iter()
            .map(|cliff| page(&cliff.hex))
            .collect::<Vec<_>>();
        let area = |cliff: &Listing| {
            let corners = map.outline(&self.mountains[cliff.at]).into_iter();
            let bounds = corners
                .map(|at| Rect::from_points(at, at))
                .reduce(|a, b| a.union(b))
                .unwrap_or_default();
            bounds.inset(-bounds.size().min_side() / 8.0)
        };
        let links: Vec<_> = listed
            .iter()
            .map(area)
            .zip(pages.iter().map(String::as_str))
            .collect();
        for element in gazetteer
            .sections
            .iter_mut()
            .flat_map(|section| &mut section.elements)
        {
            if let Element::Entry(entry) = element {
                entry.elements.push(Element::Stats(Text::anchor(
                    words("page.routes"),
                    &page(&entry.label),
                )));
            }
        }
        let mut booklet = Booklet::new(&self.title, None, shown);
        let overview = Arc::new(overview);
        booklet.map(words("page.overview"), &overview, &links);
        booklet.tiles(words("page.overview"), &overview, &links);
        let on_first_page = first_page(&gazetteer);
        let opening = Document {
            sections: gazetteer.sections.drain(..on_first_page).collect(),
            ..Document::default()
        };
        if !opening.sections.is_empty() {
            booklet.reference(&opening);
        }
        booklet.flow(&gazetteer);
        for (page, cliff) in pages.iter().zip(cliffs) {
            let CliffPage { topo, synopsis } = cliff?;
            booklet.leaf(page, topo, &synopsis);
        }
        Ok(booklet.finish())
    }
}
