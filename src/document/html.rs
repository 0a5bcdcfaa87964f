//! Documents as HTML.

use std::collections::{BTreeMap, BTreeSet};

use data_encoding::BASE64;

use super::{Block, Document, Entry, Link, Run, Section, Table, Text, Voice, url_path};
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

    fn run(&self, run: &Run) -> String {
        let words = match &run.link {
            Some(Link::Anchor(id)) => self.reference(&run.words, id),
            Some(Link::File(path)) => format!(
                "<a href=\"{}\">{}</a>",
                url_path(path),
                self.words(&run.words)
            ),
            None => self.words(&run.words),
        };
        match run.voice {
            Voice::Plain => words,
            Voice::Strong => format!("<b>{words}</b>"),
            Voice::Aloud => format!("<i>{words}</i>"),
            Voice::Aside => format!("<b class=\"aside\">{words}</b>"),
        }
    }

    fn text(&self, text: &Text) -> String {
        text.0.iter().map(|run| self.run(run)).collect()
    }

    fn blocks(&self, blocks: &[Block]) -> String {
        blocks.iter().map(|block| self.block(block)).collect()
    }

    fn block(&self, block: &Block) -> String {
        match block {
            Block::Paragraph(text) => format!("<p>{}</p>\n", self.text(text)),
            Block::ReadAloud(text) => format!("<blockquote>{}</blockquote>\n", self.text(text)),
            Block::Secret(text) => format!("<p>{}</p>\n", self.text(&text.clone().aside())),
            Block::Stats(text) => format!("<p class=\"stats\">{}</p>\n", self.text(text)),
            Block::List(items) => {
                let items: String = items
                    .iter()
                    .map(|item| format!("<li>{}</li>\n", self.text(item)))
                    .collect();
                format!("<ul>\n{items}</ul>\n")
            }
            Block::Table(table) => self.table(table),
            Block::Picture { .. } => String::new(),
            Block::Diagram { scene, caption, .. } if Self::DRAWS => {
                let (caption, id) = (escape_html(caption), crate::text::slug(caption));
                let figures = svg_group(&scene.plate, &format!("{id}-plate"))
                    + &svg_group(&scene.overlay, &id);
                let (width, height) = (scene.size.width, scene.size.height);
                format!(
                    "<figure><svg viewBox=\"0 0 {width} {height}\" aria-hidden=\"true\">{figures}</svg>\
                     <figcaption>{caption}</figcaption></figure>\n"
                )
            }
            Block::Diagram { instead, .. } => {
                instead.iter().map(|table| self.table(table)).collect()
            }
            Block::Entry(entry) if !Self::DRAWS && entry.is_only_a_drawing() => String::new(),
            Block::Entry(entry) => self.entry(entry),
        }
    }

    fn entry(&self, entry: &Entry) -> String {
        let label = match &entry.label[..] {
            "" => String::new(),
            label => format!("<span class=\"label\">{}</span> ", self.words(label)),
        };
        let (id, title, blocks) = (
            escape_html(&entry.id),
            self.words(&entry.title),
            self.blocks(&entry.blocks),
        );
        format!(
            "<article id=\"{id}\" tabindex=\"-1\">\n<h3>{label}{title}</h3>\n{blocks}</article>\n"
        )
    }

    fn table(&self, table: &Table) -> String {
        let head: String = table
            .head
            .iter()
            .map(|title| format!("<th>{}</th>", self.words(title)))
            .collect();
        let rows = table.rows.iter().map(|row| {
            let id = row
                .id
                .as_ref()
                .map(|id| format!(" id=\"{}\" tabindex=\"-1\"", escape_html(id)));
            let cells: String = row
                .cells
                .iter()
                .map(|cell| format!("<td>{}</td>", self.text(cell)))
                .collect();
            format!("<tr{}>{cells}</tr>\n", id.unwrap_or_default())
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
        let (id, blocks) = (escape_html(&section.id), self.blocks(&section.blocks));
        format!("<section id=\"{id}\" tabindex=\"-1\">{heading}\n{blocks}</section>\n")
    }
}

/// A browser, on a page that holds these ids.
pub(super) struct Browser<'a>(BTreeSet<&'a str>);

impl<'a> Browser<'a> {
    /// For a page of `document` and `more` entries.
    pub fn of(document: &'a Document, more: &'a [Entry]) -> Self {
        let sections = document.sections.iter().map(|section| &section.id[..]);
        let entries = document
            .blocks()
            .flat_map(Block::ids)
            .chain(more.iter().map(|entry| &entry.id[..]));
        Self(sections.chain(entries).collect())
    }
}

impl Markup for Browser<'_> {
    const DRAWS: bool = true;

    fn words(&self, words: &str) -> String {
        escape_html(words)
    }

    fn reference(&self, words: &str, id: &str) -> String {
        let words = escape_html(words);
        if self.0.contains(id) {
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
                "<p class=\"stats\">Share code <code>{}</code></p>",
                escape_html(code)
            )
        });
        let (title, subtitle) = (escape_html(&self.title), escape_html(&self.subtitle));
        format!(
            "<header><h1>{title}</h1><p><i>{subtitle}</i></p>{}</header>\n",
            code.unwrap_or_default()
        )
    }

    /// The HTML of each section, entry and keyed row, and of `more` entries, by id. Links are to `#id`.
    pub(crate) fn html_by_id(&self, more: &[Entry]) -> BTreeMap<String, String> {
        let browser = Browser::of(self, more);
        let sections = self
            .sections
            .iter()
            .map(|section| (section.id.clone(), browser.section(section)));
        let entries = self
            .blocks()
            .flat_map(Block::entries)
            .chain(more.iter().cloned());
        sections
            .chain(entries.map(|entry| (entry.id.clone(), browser.entry(&entry))))
            .collect()
    }
}
