//! The range as offline pages: an index with the overview, and for each cliff its topo beside its key.

use kurbo::Size;

pub use super::listing::anchor;
use super::words::{phrase, words};
use super::{Listing, Lore, Overview, Range};
use crate::document::{
    Document, Element, Text, escape_html, html_page_in, html_style, svg_link, svg_shape,
};
use crate::mountain::MountainSheet;
use crate::press::Sheet;

pub const INDEX: &str = "index.html";
pub const OVERVIEW: &str = "overview.png";
pub const PLAYERS: &str = "players.png";
/// Every page imports it, so the fonts are written once.
pub const STYLESHEET: &str = "range.css";
/// In the folder of each cliff and great peak.
pub const KEY_PAGE: &str = "key.html";

/// Where a hex's files lie, within the range's folder. A hex's number is only letters, digits, dots and dashes.
pub fn hex_folder(hex: &str) -> String {
    format!("hexes/{hex}")
}

/// The same for the great peak that stands in a hex.
pub fn peak_folder(hex: &str) -> String {
    format!("peaks/{hex}")
}

pub fn stylesheet() -> String {
    html_style() + include_str!("pages.css")
}

/// Drawings outweigh all of a key's words, so characters stand in for them. Says whether anything is left.
fn undraw(element: &mut Element) -> bool {
    match element {
        Element::Entry(entry) => {
            entry.elements.retain_mut(undraw);
            !entry.elements.is_empty()
        }
        Element::Diagram { instead, .. } => instead
            .take()
            .map(|drawing| *element = Element::Preformatted(drawing))
            .is_some(),
        _ => true,
    }
}

/// A cliff's key, beside its topo.
pub fn key_page(hex: &str, key: &Document) -> String {
    illustrated(hex, key, Sheet::Topo.word(), "page.topo")
}

/// A great peak's key, beside its picture.
pub fn peak_page(hex: &str, key: &Document) -> String {
    illustrated(hex, key, MountainSheet::Picture.word(), "page.peak-picture")
}

/// `shows` is the phrase that stands in for the picture.
fn illustrated(hex: &str, key: &Document, picture: &str, shows: &str) -> String {
    let mut key = key.clone();
    key.sections
        .iter_mut()
        .for_each(|section| section.elements.retain_mut(undraw));
    let shows = escape_html(&phrase(shows, &[("name", &key.title)]));
    let back = phrase("page.back", &[("hex", &hex)]);
    let entry = anchor(hex);
    let body = format!(
        "<div class=\"cliff\">\n<aside><nav><a href=\"../../{INDEX}#{entry}\">{back}</a></nav>\n\
         <a href=\"{picture}\"><img src=\"{picture}\" alt=\"{shows}\"></a></aside>\n<main>\n{}</main>\n</div>\n",
        key.html()
    );
    html_page_in(
        &format!("{hex} {}", key.title),
        &format!("@import \"../../{STYLESHEET}\";\n"),
        &body,
    )
}

impl Range {
    /// The overview, whose picture is `size`, with a link on each cliff; and the gazetteer, with links to `sheets`.
    pub fn index(
        &self,
        listed: &[Listing],
        lore: &Lore,
        mut gazetteer: Document,
        size: Size,
        sheets: &[Sheet],
    ) -> String {
        let overview = Overview::new(self);
        let width = size.width;
        let height = size.height;
        let title = escape_html(&phrase("page.map", &[("title", &self.title)]));
        let mut body = format!(
            "<svg class=\"overview\" viewBox=\"0 0 {width} {height}\" role=\"group\" aria-label=\"{title}\">\n\
             <image href=\"{OVERVIEW}\" width=\"{width}\" height=\"{height}\"/>\n"
        );
        for cliff in listed {
            let shape = svg_shape("polygon", overview.outline(&self.mountains[cliff.at]));
            let page = format!("{}/{KEY_PAGE}", hex_folder(&cliff.hex));
            body += &svg_link(
                &page,
                &format!("{} {}", cliff.hex, cliff.name),
                true,
                &shape,
            );
        }
        for element in gazetteer
            .sections
            .iter_mut()
            .flat_map(|section| &mut section.elements)
        {
            if let Element::Entry(entry) = element {
                let link = |words: &str, file: &str| {
                    Text::file(words, &format!("{}/{file}", hex_folder(&entry.label)))
                };
                let files = sheets.iter().map(|sheet| link(sheet.word(), sheet.word()));
                let mut peaks = lore.massifs.iter().flat_map(|massif| &massif.peak);
                let peak = peaks.find(|peak| peak.hex == entry.label).map(|peak| {
                    Text::file(
                        &peak.name,
                        &format!("{}/{KEY_PAGE}", peak_folder(&peak.hex)),
                    )
                });
                let links = [link(words("page.key"), KEY_PAGE)].into_iter();
                let links = Text::join(" · ", links.chain(files).chain(peak));
                entry.elements.push(Element::Stats(links));
            }
        }
        body.extend([
            "</svg>\n<main class=\"range\">\n",
            &format!(
                "<nav><a href=\"{PLAYERS}\">{}</a></nav>\n",
                words("page.players")
            ),
            &gazetteer.html(),
            "</main>\n",
        ]);
        html_page_in(&self.title, &format!("@import \"{STYLESHEET}\";\n"), &body)
    }
}
