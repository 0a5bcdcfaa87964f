//! Documents as Markdown, for GitHub and Obsidian alike.

use std::collections::{BTreeMap, BTreeSet};

use super::text::one_line;
use super::wording::words;
use super::{Document, Element, Entry, Link, Run, Text, TextGrid, Voice, url_path};

impl Document {
    pub fn markdown(&self) -> String {
        let writer = MarkdownWriter::new(self);
        let code = self.code.as_ref().map(|code| {
            format!(
                "{} `{}`",
                words("cliff.code"),
                one_line(code.replace('`', ""))
            )
        });
        let byline: Vec<_> = [Some(escape(&self.subtitle)), code]
            .into_iter()
            .flatten()
            .collect();
        let mut parts = vec![format!("# {}", escape(&self.title))];
        parts.extend(byline);
        for section in &self.sections {
            if !section.title.is_empty() {
                parts.push(writer.heading("##", &section.id, &section.title));
            }
            parts.extend(
                section
                    .elements
                    .iter()
                    .map(|element| writer.element(element)),
            );
        }
        paragraphs(parts) + "\n"
    }
}

struct MarkdownWriter<'a> {
    /// The fragment that reaches each id. Obsidian links only to headings, so that is the one that the id is under.
    fragments: BTreeMap<&'a str, String>,
    /// The fragments that links use.
    linked: BTreeSet<String>,
}

impl<'a> MarkdownWriter<'a> {
    fn new(document: &'a Document) -> Self {
        let mut fragments = BTreeMap::new();
        for section in &document.sections {
            let mut above = fragment(&section.title);
            fragments.insert(&section.id[..], above.clone());
            for element in &section.elements {
                if let Some(entry) = element.entry().filter(|entry| !entry.run_in) {
                    above = fragment(heading(entry));
                }
                fragments.extend(element.ids().map(|id| (id, above.clone())));
            }
        }
        fragments.retain(|_, fragment| !fragment.is_empty());
        let runs = document
            .elements()
            .flat_map(Element::texts)
            .flat_map(|text| &text.0);
        let linked = runs.filter_map(|run| match &run.link {
            Some(Link::Anchor(id)) => fragments.get(&id[..]).cloned(),
            _ => None,
        });
        Self {
            linked: linked.collect(),
            fragments,
        }
    }

    fn anchor(&self, id: &str) -> String {
        self.fragments
            .get(id)
            .filter(|fragment| self.linked.contains(*fragment))
            .map(|fragment| format!("<a id=\"{fragment}\"></a>"))
            .unwrap_or_default()
    }

    fn heading(&self, hashes: &str, id: &str, title: &str) -> String {
        // GitHub's own anchor serves for a heading of one word.
        let is_word = title.chars().all(|c| c.is_ascii_alphanumeric());
        paragraphs([
            if is_word {
                String::new()
            } else {
                self.anchor(id)
            },
            format!("{hashes} {}", escape(title)),
        ])
    }

    fn element(&self, element: &Element) -> String {
        match element {
            Element::Paragraph(text) | Element::Stats(text) => self.lines(text, "\n\n"),
            Element::ReadAloud(text) => format!("> {}", self.lines(text, "\n>\n> ")),
            Element::List(_) | Element::Exits(_) => {
                let item = |text| format!("- {}", self.lines(text, "\n\n  "));
                Vec::from_iter(element.texts().into_iter().map(item)).join("\n")
            }
            Element::Grid(grid) => self.grid(grid),
            Element::Picture { file, caption } => {
                format!("![{}]({})", escape(caption), url_path(file))
            }
            Element::Diagram { instead, .. } => instead.as_deref().map(fenced).unwrap_or_default(),
            Element::Preformatted(drawing) => fenced(drawing),
            Element::Entry(entry) if entry.is_only_a_drawing() => String::new(),
            Element::Entry(entry) if entry.run_in => {
                let (opening, rest) = entry.opening();
                let rest = rest.iter().map(|element| self.element(element));
                paragraphs(std::iter::once(self.lines(&opening, "\n\n")).chain(rest))
            }
            Element::Entry(entry) => self.entry(entry),
        }
    }

    fn entry(&self, entry: &Entry) -> String {
        let mut parts = Vec::from_iter(entry.elements.iter().map(|element| self.element(element)));
        if !entry.label.is_empty() && !entry.title.is_empty() {
            let name = self.text(&Text::strong(&entry.title));
            match entry.elements.first() {
                Some(Element::Stats(_)) => parts[0] = format!("{name} · {}", parts[0]),
                _ => parts.insert(0, name),
            }
        }
        parts.insert(0, self.heading("###", &entry.id, heading(entry)));
        paragraphs(parts)
    }

    fn grid(&self, grid: &TextGrid) -> String {
        let line = |cells: Vec<String>| format!("| {} |", cells.join(" | "));
        let cell = |text: &Text| {
            Vec::from_iter(text.paragraphs().iter().map(|text| self.text(text))).join("<br><br>")
        };
        let mut lines = vec![line(grid.head.iter().map(|title| escape(title)).collect())];
        lines.push(line(vec!["---".into(); grid.head.len()]));
        lines.extend(
            grid.rows
                .iter()
                .map(|row| line(row.iter().map(cell).collect())),
        );
        lines.join("\n")
    }

    /// Its paragraphs, with `between` between them.
    fn lines(&self, text: &Text, between: &str) -> String {
        Vec::from_iter(text.paragraphs().iter().map(|text| self.line(text))).join(between)
    }

    /// Text that starts a line, where a dash or a number would start a list.
    fn line(&self, text: &Text) -> String {
        let mut line = self.text(text).trim_start().to_owned();
        let digits = line.bytes().take_while(u8::is_ascii_digit).count();
        if line[digits..].starts_with(if digits == 0 { ['-', '+'] } else { ['.', ')'] }) {
            line.insert(digits, '\\');
        }
        line
    }

    fn text(&self, text: &Text) -> String {
        let is_bold = |run: &Run| run.voice != Voice::Plain;
        let weighted = |runs: &[Run]| {
            let words = runs
                .iter()
                .map(|run| self.link(escape(&run.words), run.link.as_ref()));
            starred(words.collect(), if is_bold(&runs[0]) { "**" } else { "" })
        };
        let slanted = |runs: &[Run]| {
            let words = runs.chunk_by(|a, b| is_bold(a) == is_bold(b)).map(weighted);
            starred(words.collect(), if runs[0].aloud { "*" } else { "" })
        };
        text.0
            .chunk_by(|a, b| a.aloud == b.aloud)
            .map(slanted)
            .collect()
    }

    fn link(&self, words: String, link: Option<&Link>) -> String {
        match link {
            Some(Link::File(path)) => format!("[{words}]({})", url_path(path)),
            Some(Link::Anchor(id)) if self.fragments.contains_key(&id[..]) => {
                format!(
                    "[{words}](#{})",
                    self.fragments[&id[..]].replace(' ', "%20")
                )
            }
            _ => words,
        }
    }
}

/// Stars only count when they touch the words.
fn starred(words: String, stars: &str) -> String {
    match words.trim() {
        inner if inner.is_empty() || stars.is_empty() => words,
        inner => words.replacen(inner, &format!("{stars}{inner}{stars}"), 1),
    }
}

fn fenced(drawing: &str) -> String {
    format!("```text\n{}\n```", drawing.replace('`', "'"))
}

/// A place is headed by its number alone, since `#s4` is the only kind of link that every reader spells alike.
fn heading(entry: &Entry) -> &str {
    if entry.label.is_empty() {
        &entry.title
    } else {
        &entry.label
    }
}

fn paragraphs(parts: impl IntoIterator<Item = String>) -> String {
    parts
        .into_iter()
        .filter(|part| !part.is_empty())
        .collect::<Vec<_>>()
        .join("\n\n")
}

/// Obsidian finds a heading by its words, whatever their case and most of their punctuation. GitHub finds the same
/// fragment as the id of an anchor, so one link serves both.
fn fragment(heading: &str) -> String {
    let heading = escape(heading).to_lowercase();
    let words = heading
        .split(|c: char| c.is_whitespace() || c.is_ascii_punctuation() && !"'-_".contains(c));
    words
        .filter(|word| !word.is_empty())
        .collect::<Vec<_>>()
        .join(" ")
}

/// Text that stays text, under GitHub's and Obsidian's additions too.
fn escape(words: &str) -> String {
    let mut escaped = String::with_capacity(words.len());
    for c in words.chars() {
        let doubled = "%=".contains(c) && escaped.ends_with(c);
        if doubled || "\\`*_[]<>|#~$&^".contains(c) {
            escaped.push('\\');
        }
        escaped.push(if c.is_control() { ' ' } else { c });
    }
    escaped
}
