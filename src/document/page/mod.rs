//! One offline page: a map that you tap, beside the key.

use super::html::{Browser, Markup, html_page};
use super::{Document, Entry, Key, Spots};
use crate::scene::{Scene, svg_group};
use crate::topo::Atlas;

const TOOLS: &str = r#"<div id="tools">
<label><input type="radio" name="map" id="show-topo" checked>Topo</label>
<label><input type="radio" name="map" id="show-hexes">Hexes</label>
<button id="zoom-out" aria-label="Zoom out">−</button><button id="zoom-in" aria-label="Zoom in">+</button>
</div>"#;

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
        let hexes = self.key.hex_entries();
        let size = self.topo.size;
        let spots = Spots {
            view: self.key.0,
            frame: self.atlas.frame(),
        };
        let layer = |class: &str, about: &str, inside: String| {
            format!(
                "<svg class=\"{class}\" viewBox=\"0 0 {} {}\" {about}>\n{inside}</svg>\n",
                size.width, size.height
            )
        };
        let drawn = [
            ("rock", &self.topo.plate[..]),
            ("topo", &self.topo.overlay),
            ("hexmap", &self.hexmap.overlay),
        ];
        let drawn = drawn
            .map(|(name, figures)| layer(name, "aria-hidden=\"true\"", svg_group(figures, name)));
        let body = [
            "<a id=\"skip\" href=\"#key\">Skip to the key</a>\n<div id=\"map\">\n",
            TOOLS,
            &format!(
                "\n<div id=\"window\"><div id=\"sheet\" style=\"--wide: {:.4}\">\n",
                size.width / size.height
            ),
            &drawn.concat(),
            &layer(
                "topo spots",
                "aria-label=\"Pitches and stances\"",
                spots.topo(self.atlas.tags()),
            ),
            &layer("hexmap spots", "aria-label=\"Hexes\"", spots.hexes()),
            "</div></div>\n</div>\n",
            &self.main(&hexes),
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

    fn main(&self, hexes: &[Entry]) -> String {
        let browser = Browser::of(self.document, hexes);
        let sections = &self.document.sections;
        let contents: String = sections
            .iter()
            .map(|section| browser.reference(&section.title, &section.id))
            .collect();
        let sections: String = sections
            .iter()
            .map(|section| browser.section(section))
            .collect();
        let hexes: String = hexes.iter().map(|hex| browser.entry(hex)).collect();
        format!(
            "<main id=\"key\" tabindex=\"-1\">\n{}<nav aria-label=\"Contents\">{contents}</nav>\n\
             <div id=\"hex-entries\">\n{hexes}</div>\n{sections}</main>\n",
            self.document.html_header(),
        )
    }
}
