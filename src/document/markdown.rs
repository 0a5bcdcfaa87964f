//! Documents as Markdown, for GitHub and Obsidian alike.

use std::collections::{BTreeMap, BTreeSet};

use super::text::one_line;
use super::{Block, Document, Entry, Link, Table, Text, Voice, url_path};

impl Document {
    pub fn markdown(&self) -> String {
        let writer = Writer::new(self);
        let code = self
            .code
            .as_ref()
            .map(|code| format!("Share code `{}`", one_line(code.replace('`', ""))));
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
            parts.extend(section.blocks.iter().map(|block| writer.block(block)));
        }
        paragraphs(parts) + "\n"
    }
}

struct Writer<'a> {
    /// The fragment that reaches each id that is linked to.
    fragments: BTreeMap<&'a str, String>,
}

impl<'a> Writer<'a> {
    fn new(document: &'a Document) -> Self {
        let mut fragments = BTreeMap::new();
        let mut linked = BTreeSet::new();
        fragments.extend(
            document
                .sections
                .iter()
                .map(|section| (&section.id[..], fragment(&section.title))),
        );
        for block in document.blocks() {
            match block {
                Block::Entry(entry) => drop(fragments.insert(&entry.id, fragment(heading(entry)))),
                Block::Table(table) => {
                    fragments.extend(
                        table
                            .rows
                            .iter()
                            .flat_map(|row| &row.id)
                            .map(|id| (&id[..], fragment(id))),
                    );
                }
                _ => {}
            }
            for run in block.texts().into_iter().flat_map(|text| &text.0) {
                if let Some(Link::Anchor(id)) = &run.link {
                    linked.insert(&id[..]);
                }
            }
        }
        fragments.retain(|id, fragment| linked.contains(id) && !fragment.is_empty());
        Self { fragments }
    }

    fn anchor(&self, id: &str) -> String {
        self.fragments
            .get(id)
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

    fn block(&self, block: &Block) -> String {
        match block {
            Block::Paragraph(text) | Block::Stats(text) => self.line(text),
            Block::ReadAloud(text) => format!("> {}", self.line(text)),
            Block::Secret(text) => self.text(&text.clone().aside()),
            Block::List(items) => items
                .iter()
                .map(|item| format!("- {}", self.line(item)))
                .collect::<Vec<_>>()
                .join("\n"),
            Block::Table(table) => self.table(table),
            Block::Picture { file, caption } => {
                format!("![{}]({})", escape(caption), url_path(file))
            }
            Block::Diagram { instead, .. } => {
                instead.iter().map(|table| self.table(table)).collect()
            }
            Block::Entry(entry) if entry.is_only_a_drawing() => String::new(),
            Block::Entry(entry) => {
                let mut parts = Vec::from_iter(entry.blocks.iter().map(|block| self.block(block)));
                if !entry.label.is_empty() && !entry.title.is_empty() {
                    let name = self.text(&Text::strong(&entry.title));
                    match entry.blocks.first() {
                        Some(Block::Stats(_)) => parts[0] = format!("{name} · {}", parts[0]),
                        _ => parts.insert(0, name),
                    }
                }
                paragraphs(
                    std::iter::once(self.heading("###", &entry.id, heading(entry))).chain(parts),
                )
            }
        }
    }

    fn table(&self, table: &Table) -> String {
        let line = |cells: Vec<String>| format!("| {} |", cells.join(" | "));
        let mut lines = vec![line(table.head.iter().map(|title| escape(title)).collect())];
        lines.push(line(vec!["---".into(); table.head.len()]));
        for row in &table.rows {
            let mut cells: Vec<_> = row.cells.iter().map(|cell| self.text(cell)).collect();
            if let Some(id) = &row.id {
                cells[0].insert_str(0, &self.anchor(id));
            }
            lines.push(line(cells));
        }
        lines.join("\n")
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
        let mut line = String::new();
        for voiced in text.0.chunk_by(|a, b| a.voice == b.voice) {
            let words: String = voiced
                .iter()
                .map(|run| self.link(escape(&run.words), run.link.as_ref()))
                .collect();
            let stars = match voiced[0].voice {
                _ if words.trim().is_empty() => "",
                Voice::Plain => "",
                Voice::Strong | Voice::Aside => "**",
                Voice::Aloud => "*",
            };
            // Stars only count when they touch the words.
            line += &words.replacen(words.trim(), &format!("{stars}{}{stars}", words.trim()), 1);
        }
        line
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
