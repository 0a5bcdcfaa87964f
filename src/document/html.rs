//! Documents as HTML.

use std::collections::{BTreeMap, BTreeSet};

use data_encoding::BASE64;

use super::wording::words;
use super::{Document, Element, Entry, Link, Run, Section, Text, TextGrid, Voice, url_path};
use crate::scene::svg_group;

/// Family, style, weight, and the Latin letters of the face.
const FACES: [(&str, &str, u16, &[u8]); 4] = [
    (
        "Alegreya",
        "normal",
        400,
        include_bytes!("../../fonts/web/Alegreya_400Regular.woff2"),
    ),
    (
        "Alegreya",
        "italic",
        400,
        include_bytes!("../../fonts/web/Alegreya_400Regular_Italic.woff2"),
    ),
    (
        "Alegreya",
        "normal",
        700,
        include_bytes!("../../fonts/web/Alegreya_700Bold.woff2"),
    ),
    (
        "Fell",
        "normal",
        400,
        include_bytes!("../../fonts/web/IMFellEnglishSC_400Regular.woff2"),
    ),
];

/// Text that stays text, in an element or a quoted attribute.
pub fn escape_html(words: &str) -> String {
    quick_xml::escape::escape(words).into_owned()
}

/// The type and look of a document's HTML, fonts included.
pub fn html_style() -> String {
    let faces = FACES.map(|(family, style, weight, file)| {
        let source = format!("url(data:font/woff2;base64,{})", BASE64.encode(file));
        format!("@font-face {{ font-family: {family}; font-style: {style}; font-weight: {weight}; src: {source}; }}\n")
    });
    faces.concat() + include_str!("html.css")
}

/// A whole offline page in that look, with more `style` and a `body` that are already HTML.
pub fn html_page(title: &str, style: &str, body: &str) -> String {
    html_page_in(title, &(html_style() + style), body)
}

/// A whole page in `style` alone, for pages that import one copy of [`html_style`].
pub fn html_page_in(title: &str, style: &str, body: &str) -> String {
    format!(
        "<!doctype html>\n<html lang=\"en-GB\">\n<head>\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n<title>{}</title>\n\
         <link rel=\"icon\" href=\"data:,\">\n<style>\n{style}</style>\n</head>\n<body>\n{body}</body>\n</html>\n",
        escape_html(title),
    )
}

/// How one reader of HTML spells words and cross-references.
pub(super) trait Markup {
    /// Whether the reader shows inline SVG.
    const DRAWS: bool;

    fn words(&self, words: &str) -> String;

    fn reference(&self, words: &str, id: &str) -> String;

    /// An id where its owner is set out.
    fn target(&self, words: &str, _id: &str) -> String {
        self.words(words)
    }

    fn run(&self, run: &Run) -> String {
        let words = match &run.link {
            Some(Link::Anchor(id)) => self.reference(&run.words, id),
            Some(Link::Target(id)) => self.target(&run.words, id),
            Some(Link::File(path)) => format!(
                "<a href=\"{}\">{}</a>",
                url_path(path),
                self.words(&run.words)
            ),
            None => self.words(&run.words),
        };
        let words = match run.voice {
            Voice::Plain => words,
            Voice::Strong => format!("<b>{words}</b>"),
            Voice::Label => format!("<b class=\"lead\">{words}</b>"),
        };
        if run.aloud {
            format!("<i>{words}</i>")
        } else {
            words
        }
    }

    /// Its paragraphs, with `between` between them.
    fn parted(&self, text: &Text, between: &str) -> String {
        let paragraph = |text: &Text| String::from_iter(text.0.iter().map(|run| self.run(run)));
        Vec::from_iter(text.paragraphs().iter().map(paragraph)).join(between)
    }

    /// For a cell or an item.
    fn text(&self, text: &Text) -> String {
        self.parted(text, "<br><br>")
    }

    fn paragraphs(&self, text: &Text) -> String {
        format!("<p>{}</p>\n", self.parted(text, "</p>\n<p>"))
    }

    fn preformatted(&self, drawing: &str) -> String {
        format!("<pre>{}</pre>\n", self.words(drawing))
    }

    fn elements(&self, elements: &[Element]) -> String {
        elements
            .iter()
            .map(|element| self.element(element))
            .collect()
    }

    fn element(&self, element: &Element) -> String {
        match element {
            Element::Paragraph(text) => self.paragraphs(text),
            Element::ReadAloud(text) => {
                format!("<blockquote>{}</blockquote>\n", self.paragraphs(text))
            }
            Element::Stats(text) => format!("<p class=\"stats\">{}</p>\n", self.text(text)),
            Element::List(items) => {
                let items: String = items
                    .iter()
                    .map(|item| format!("<li>{}</li>\n", self.text(item)))
                    .collect();
                format!("<ul>\n{items}</ul>\n")
            }
            Element::Exits(exits) => {
                let items = exits.iter().map(|exit| {
                    let class = if exit.is_back { " class=\"back\"" } else { "" };
                    // The style sheet turns an arrow by this many eighths. The web page allows no inline style.
                    let turn = exit.direction as u8;
                    format!(
                        "<li{class} data-turn=\"{turn}\">{}</li>\n",
                        self.text(&exit.text)
                    )
                });
                format!("<ul class=\"exits\">\n{}</ul>\n", String::from_iter(items))
            }
            Element::Grid(grid) => self.grid(grid),
            Element::Preformatted(drawing) => self.preformatted(drawing),
            Element::Picture { .. } => String::new(),
            Element::Diagram { scene, caption, .. } if Self::DRAWS => {
                let id = crate::text::slug(caption);
                let caption = escape_html(caption);
                let figures = svg_group(&scene.plate, &format!("{id}-plate"))
                    + &svg_group(&scene.overlay, &id);
                let (width, height) = (scene.size.width, scene.size.height);
                format!(
                    "<figure><svg viewBox=\"0 0 {width} {height}\" aria-hidden=\"true\">{figures}</svg>\
                     <figcaption>{caption}</figcaption></figure>\n"
                )
            }
            Element::Diagram { instead, .. } => instead
                .iter()
                .map(|drawing| self.preformatted(drawing))
                .collect(),
            Element::Entry(entry) if !Self::DRAWS && entry.is_only_a_drawing() => String::new(),
            // A reader that keeps no style sheet would put the heading on a line of its own.
            Element::Entry(entry) if !Self::DRAWS && entry.run_in => {
                let (opening, rest) = entry.opening();
                self.paragraphs(&opening) + &self.elements(rest)
            }
            Element::Entry(entry) => self.entry(entry),
        }
    }

    fn entry(&self, entry: &Entry) -> String {
        let label = match &entry.label[..] {
            "" => String::new(),
            label => format!("<span class=\"label\">{}</span> ", self.words(label)),
        };
        let id = escape_html(&entry.id);
        let class = if entry.run_in {
            " class=\"run-in\""
        } else {
            ""
        };
        let title = self.words(&entry.title);
        let elements = self.elements(&entry.elements);
        format!(
            "<article id=\"{id}\"{class} tabindex=\"-1\">\n<h3>{label}{title}</h3>\n{elements}</article>\n"
        )
    }

    fn grid(&self, grid: &TextGrid) -> String {
        let head: String = grid
            .head
            .iter()
            .map(|title| format!("<th>{}</th>", self.words(title)))
            .collect();
        let rows = grid.rows.iter().map(|row| {
            let cells: String = row
                .iter()
                .map(|cell| format!("<td>{}</td>", self.text(cell)))
                .collect();
            format!("<tr>{cells}</tr>\n")
        });
        format!(
            "<table>\n<thead><tr>{head}</tr></thead>\n<tbody>\n{}</tbody>\n</table>\n",
            rows.collect::<String>()
        )
    }

    fn section(&self, section: &Section) -> String {
        let heading = if section.title.is_empty() {
            String::new()
        } else {
            format!("<h2>{}</h2>", self.words(&section.title))
        };
        let id = escape_html(&section.id);
        let class = if section.boxed {
            " class=\"boxed\""
        } else {
            ""
        };
        let elements = self.elements(&section.elements);
        format!("<section id=\"{id}\"{class} tabindex=\"-1\">{heading}\n{elements}</section>\n")
    }
}

/// A browser, on a page that can show these ids.
pub(super) struct Browser<'a> {
    ids: BTreeSet<&'a str>,
    /// The page shows an entry at a time, and has one for each target.
    is_piecemeal: bool,
}

impl<'a> Browser<'a> {
    /// For a page of `document` and `more` entries.
    pub fn of(document: &'a Document, more: &'a [Entry]) -> Self {
        let sections = document.sections.iter().map(|section| &section.id[..]);
        let entries = document
            .sections
            .iter()
            .flat_map(|section| &section.elements)
            .flat_map(Element::ids)
            .chain(more.iter().map(|entry| &entry.id[..]));
        Self {
            ids: sections.chain(entries).collect(),
            is_piecemeal: false,
        }
    }
}

impl Markup for Browser<'_> {
    const DRAWS: bool = true;

    fn words(&self, words: &str) -> String {
        escape_html(words)
    }

    fn target(&self, words: &str, id: &str) -> String {
        if self.is_piecemeal {
            return self.reference(words, id);
        }
        format!(
            "<span id=\"{}\" tabindex=\"-1\">{}</span>",
            escape_html(id),
            escape_html(words)
        )
    }

    fn reference(&self, words: &str, id: &str) -> String {
        let words = escape_html(words);
        if self.ids.contains(id) {
            format!("<a href=\"#{}\">{words}</a>", escape_html(id))
        } else {
            words
        }
    }
}

impl Document {
    /// The title and the sections, for the body of [`html_page`].
    pub(crate) fn html(&self) -> String {
        let browser = Browser::of(self, &[]);
        self.html_header()
            + &self
                .sections
                .iter()
                .map(|section| browser.section(section))
                .collect::<String>()
    }

    pub(super) fn html_header(&self) -> String {
        let code = self.code.as_ref().map(|code| {
            format!(
                "<p class=\"stats\">{} <code>{}</code></p>",
                words("cliff.code"),
                escape_html(code)
            )
        });
        let title = escape_html(&self.title);
        let subtitle = escape_html(&self.subtitle);
        format!(
            "<header id=\"cliff\"><h1>{title}</h1><p><i>{subtitle}</i></p>{}</header>\n",
            code.unwrap_or_default()
        )
    }

    /// The HTML of each section and entry by id, and of `more` entries, which replace any of the same id. Links are to `#id`.
    pub(crate) fn html_by_id(&self, more: &[Entry]) -> BTreeMap<String, String> {
        let browser = Browser {
            is_piecemeal: true,
            ..Browser::of(self, more)
        };
        let sections = self
            .sections
            .iter()
            .map(|section| (section.id.clone(), browser.section(section)));
        let entries = self.elements().filter_map(Element::entry).chain(more);
        sections
            .chain(entries.map(|entry| (entry.id.clone(), browser.entry(entry))))
            .collect()
    }
}
