//! The range as offline pages: an index with the overview, and for each cliff its topo beside its key.

use kurbo::Size;

use super::listing::anchor;
use super::{Listing, Overview, Range};
use crate::document::{
    Document, Element, Text, escape_html, html_page_in, html_style, svg_link, svg_shape,
};
use crate::press::Sheet;

pub const INDEX: &str = "index.html";
pub const OVERVIEW: &str = "overview.png";
/// Every page imports it, so the fonts are written once.
pub const STYLESHEET: &str = "range.css";
/// In each cliff's folder.
pub const KEY_PAGE: &str = "key.html";

/// Where a hex's files lie, within the range's folder. A hex's number is only letters, digits, dots and dashes.
pub fn hex_folder(hex: &str) -> String {
    format!("hexes/{hex}")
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
    let mut key = key.clone();
    key.sections
        .iter_mut()
        .for_each(|section| section.elements.retain_mut(undraw));
    let topo = Sheet::Topo;
    let name = escape_html(&key.title);
    let entry = anchor(hex);
    let body = format!(
        "<div class=\"cliff\">\n<aside><nav><a href=\"../../{INDEX}#{entry}\">← Hex {hex} in the range</a></nav>\n\
         <a href=\"{topo}\"><img src=\"{topo}\" alt=\"The topo of {name}\"></a></aside>\n<main>\n{}</main>\n</div>\n",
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
        mut gazetteer: Document,
        size: Size,
        sheets: &[Sheet],
    ) -> String {
        let overview = Overview::new(self);
        let width = size.width;
        let height = size.height;
        let title = escape_html(&self.title);
        let mut body = format!(
            "<svg class=\"overview\" viewBox=\"0 0 {width} {height}\" role=\"group\" aria-label=\"Map of {title}\">\n\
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
                let links = Text::join(
                    " · ",
                    [link("Topo and key", KEY_PAGE)].into_iter().chain(files),
                );
                entry.elements.push(Element::Stats(links));
            }
        }
        body.extend([
            "</svg>\n<main class=\"range\">\n",
            &gazetteer.html(),
            "</main>\n",
        ]);
        html_page_in(&self.title, &format!("@import \"{STYLESHEET}\";\n"), &body)
    }
}
