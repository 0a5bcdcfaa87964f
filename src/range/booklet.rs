//! The whole range as one PDF: the overview, the gazetteer and a page for each cliff.

use std::sync::Arc;

use kurbo::Rect;

use super::gazetteer::first_page;
use super::listing::anchor;
use super::words::words;
use super::{Listing, Overview, Range};
use crate::Presentation;
use crate::document::{Booklet, Document, Element, PackedScene, Text};
use crate::press::Press;
use crate::scene::Scene;

/// A booklet is built in memory, at about a megabyte for each cliff.
pub const MOST_IN_BOOKLET: usize = 500;

/// A cliff's page in the booklet. It is drawn apart from the rest, so that any core can draw it.
pub struct CliffPage {
    topo: PackedScene,
    synopsis: Document,
}

impl CliffPage {
    /// Its topo is the one that the press has drawn for `topo.png`, or would.
    pub fn new(hex: &str, press: &Press) -> Self {
        let (topo, mut synopsis) = press.in_brief();
        synopsis.title = format!("{hex} {}", synopsis.title);
        Self {
            topo: PackedScene::of(topo),
            synopsis,
        }
    }
}

impl Range {
    /// `cliffs` are the pages of `listed`, in order.
    pub fn booklet(
        &self,
        (listed, cliffs): (&[Listing], impl Iterator<Item = CliffPage>),
        overview: &Arc<Scene>,
        mut gazetteer: Document,
        shown: Presentation,
    ) -> Vec<u8> {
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
        booklet.map(words("page.overview"), overview, &links);
        booklet.tiles(words("page.overview"), overview, &links);
        let on_first_page = first_page(&gazetteer);
        let opening = Document {
            sections: gazetteer.sections.drain(..on_first_page).collect(),
            ..Document::default()
        };
        if !opening.sections.is_empty() {
            booklet.reference(&opening);
        }
        booklet.flow(&gazetteer);
        for (page, CliffPage { topo, synopsis }) in pages.iter().zip(cliffs) {
            booklet.leaf(page, topo, &synopsis);
        }
        booklet.finish()
    }
}
