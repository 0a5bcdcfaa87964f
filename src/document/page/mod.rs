//! One offline page: a map that you tap, beside the key.

use super::html::{Browser, Markup, html_page};
use super::{Document, Entry, Key, Spots};
use crate::scene::{Scene, svg_group};
use crate::topo::Atlas;

/// The parts of `cliff.html`.
pub struct OfflinePage<'a> {
    pub key: Key<'a>,
    pub document: &'a Document,
    pub topo: &'a Scene,
    pub hexmap: &'a Scene,
    pub atlas: &'a Atlas<'a>,
}

impl OfflinePage<'_> {
    /// `carried` is the element that holds the cliff file.
    pub fn html(&self, carried: &str) -> String {
        let spots = Spots {
            view: self.key.0,
            frame: self.atlas.frame(),
        };
        let page = MapPage {
            document: self.document,
            maps: [self.topo, self.hexmap],
            names: ["Topo", "Hexes"],
            spots: [spots.topo(self.atlas.tags()), spots.hexes()],
            spots_are: ["Pitches and stances", "Hexes"],
            more: &self.key.hex_entries(),
        };
        page.html(carried)
    }
}

/// A document beside two maps that share a plate, one shown at a time.
pub struct MapPage<'a> {
    pub document: &'a Document,
    pub maps: [&'a Scene; 2],
    pub names: [&'static str; 2],
    /// The SVG links over each, and what a screen reader calls them.
    pub spots: [String; 2],
    pub spots_are: [&'static str; 2],
    /// Entries that show only when a link leads to them.
    pub more: &'a [Entry],
}

impl MapPage<'_> {
    fn tools(&self) -> String {
        let [first, second] = self.names;
        format!(
            r#"<div id="tools">
<label><input type="radio" name="map" id="show-topo" checked>{first}</label>
<label><input type="radio" name="map" id="show-hexes">{second}</label>
<button id="zoom-out" aria-label="Zoom out">−</button><button id="zoom-in" aria-label="Zoom in">+</button>
</div>"#
        )
    }

    /// `carried` is the element that holds the file that it was made from.
    pub fn html(&self, carried: &str) -> String {
        let [first, second] = self.maps;
        let size = first.size;
        let layer = |class: &str, about: &str, inside: String| {
            format!(
                "<svg class=\"{class}\" viewBox=\"0 0 {} {}\" {about}>\n{inside}</svg>\n",
                size.width, size.height
            )
        };
        let drawn = [
            ("rock", &first.plate[..]),
            ("topo", &first.overlay),
            ("hexmap", &second.overlay),
        ];
        let drawn = drawn
            .map(|(name, figures)| layer(name, "aria-hidden=\"true\"", svg_group(figures, name)));
        let spots = |class: &str, map: usize| {
            let about = format!("aria-label=\"{}\"", self.spots_are[map]);
            layer(class, &about, self.spots[map].clone())
        };
        let body = [
            "<a id=\"skip\" href=\"#key\">Skip to the key</a>\n<div id=\"map\">\n",
            &self.tools(),
            &format!(
                "\n<div id=\"window\"><div id=\"sheet\" style=\"--wide: {:.4}\">\n",
                size.width / size.height
            ),
            &drawn.concat(),
            &spots("topo spots", 0),
            &spots("hexmap spots", 1),
            "</div></div>\n</div>\n",
            &self.main(),
            &format!(
                "<script>\n{}</script>\n{carried}\n",
                include_str!("page.js")
            ),
        ];
        html_page(
            &self.document.title,
            include_str!("page.css"),
            &body.concat(),
        )
    }

    fn main(&self) -> String {
        let browser = Browser::of(self.document, self.more);
        let sections = &self.document.sections;
        let contents: String = sections
            .iter()
            .map(|section| browser.reference(&section.title, &section.id))
            .collect();
        let sections: String = sections
            .iter()
            .map(|section| browser.section(section))
            .collect();
        let hexes: String = self.more.iter().map(|entry| browser.entry(entry)).collect();
        format!(
            "<main id=\"key\" tabindex=\"-1\">\n{}<nav aria-label=\"Contents\">{contents}</nav>\n\
             <div id=\"hex-entries\">\n{hexes}</div>\n{sections}</main>\n",
            self.document.html_header(),
        )
    }
}
