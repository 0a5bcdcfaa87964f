//! The referee's guide to a range: a page to run it from, the truth of each massif, and then each hex.

mod background;
mod hexes;
mod opening;
mod region;
mod rumours;

pub use rumours::roll_title;

use std::collections::BTreeSet;

use super::listing::{anchor, wording};
use super::words::phrase;
use super::{Listing, Lore, PeakLore, Range};
use crate::cliff::{Passage, Prose};
use crate::document::{Document, Entry, Section, Text};
use crate::{Presentation, Result, Tables, View};

/// The ids of the sections that come after the first page start with these.
const BACKGROUND: &str = "background";
const HEXES: &str = "gazetteer";

/// How many of a gazetteer's sections make its first page.
#[cfg(feature = "pdf")]
pub fn first_page(gazetteer: &Document) -> usize {
    let is_on_it = |it: &&Section| !it.id.starts_with(BACKGROUND) && it.id != HEXES;
    gazetteer.sections.iter().take_while(is_on_it).count()
}

struct Gazetteer<'a> {
    range: &'a Range,
    lore: &'a Lore,
    tables: &'a Tables,
    view: View<'static>,
    /// The numbers of the hexes that have an entry to link to.
    entries: BTreeSet<&'a str>,
}

impl Range {
    /// `listed` are the hexes to describe. `known` are those and the ones that their rumours are about, in order.
    pub fn gazetteer(
        &self,
        listed: &[Listing],
        known: &[Listing],
        lore: &Lore,
        tables: &Tables,
        shown: Presentation,
    ) -> Result<Document> {
        let gazetteer = Gazetteer::new(self, lore, listed.iter().map(|it| it.at), tables, shown);
        let mut sections = gazetteer.country()?;
        sections.push(gazetteer.hexes(listed, known)?);
        Ok(Document {
            title: self.title.clone(),
            subtitle: self.byline(),
            code: None,
            sections,
        })
    }

    /// As HTML, all of the gazetteer that comes before the entries of its first `count` hexes, with a link to
    /// `#hex-0107` for each of those that it names. It needs no cliff to be generated.
    pub fn guide(
        &self,
        count: usize,
        lore: &Lore,
        tables: &Tables,
        shown: Presentation,
    ) -> Result<String> {
        let listed = 0..count.min(self.mountains.len());
        let gazetteer = Gazetteer::new(self, lore, listed, tables, shown);
        let entry = |hex: &&str| Entry::new(&anchor(hex), hex, "", []);
        let entries = Vec::from_iter(gazetteer.entries.iter().map(entry));
        let guide = Document {
            sections: gazetteer.country()?,
            ..Document::default()
        };
        let html = guide.html_by_id(&entries);
        Ok(guide.contents().map(|(id, _)| &*html[id]).collect())
    }

    /// Whose country the mountain that stands `at` is in, and its errands. It needs no cliff to be generated.
    pub fn part_in_words(
        &self,
        at: usize,
        lore: &Lore,
        tables: &Tables,
        shown: Presentation,
    ) -> Result<Vec<String>> {
        let part = Gazetteer::new(self, lore, 0..0, tables, shown).part(at)?;
        let lines = [part.claim, part.errands].map(|line| line.plain());
        Ok(lines.into_iter().filter(|line| !line.is_empty()).collect())
    }
}

impl<'a> Gazetteer<'a> {
    fn new(
        range: &'a Range,
        lore: &'a Lore,
        listed: impl Iterator<Item = usize>,
        tables: &'a Tables,
        shown: Presentation,
    ) -> Self {
        Self {
            range,
            lore,
            tables,
            view: wording(shown),
            entries: listed.map(|at| &*range.mountains[at].hex).collect(),
        }
    }

    /// Everything before the entries.
    fn country(&self) -> Result<Vec<Section>> {
        let regions = self.regions()?;
        let mut sections = self.opening(&regions)?;
        for region in &regions {
            sections.push(self.background(region)?);
        }
        sections.retain(|section| !section.elements.is_empty());
        Ok(sections)
    }

    /// A hex's number, which leads to its entry if it has one.
    fn number(&self, hex: &str) -> Text {
        match self.entries.contains(hex) {
            true => Text::anchor(hex, &anchor(hex)),
            false => hex.into(),
        }
    }

    /// "Raven Scar (0307)".
    fn called(&self, at: usize) -> String {
        let name = crate::grammar::within_sentence(self.lore.cliff(at).unwrap_or_default());
        format!("{name} ({})", self.range.mountains[at].hex)
    }

    /// With a link on each hex's number that opens a bracket.
    fn linked(&self, words: &str) -> Text {
        let mut parts = words.split('(');
        let before = Text::from(parts.next().unwrap_or_default());
        parts.fold(before, |so_far, part| {
            let (hex, rest) = part.split_at(part.find([',', ')']).unwrap_or_default());
            so_far + "(" + self.number(hex) + rest
        })
    }

    /// "Old Skelder, 4,200 m".
    fn peak_called(&self, peak: &PeakLore) -> String {
        let height = self.view.length(peak.height_m.into());
        phrase("peak", &[("name", &peak.name), ("height", &height)])
    }

    /// What is said aloud, and then the truth.
    fn passage(&self, words: &Passage) -> Text {
        Text::join(
            " ",
            [self.said(&words.text).aloud(), self.said(&words.secret)],
        )
    }

    fn said(&self, prose: &Prose) -> Text {
        self.linked(&self.view.plain(prose))
    }
}
