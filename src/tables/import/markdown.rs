//! Notes: their tables and lists, each under its heading, apart from their prose.

use std::ops::Range;

use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag, TagEnd};

use super::grid::{CellGrid, Found, Header};
use super::lines::{self, TypedLine};
use crate::text::csv::{self, Record};
use crate::text::markup;

/// Stands for a bar that parts no cells, such as the one in `[red|blue]`, while the note is parsed.
const BAR: &str = "\u{1f}";
/// A fence in one of these languages only wraps the list, as chat programs do.
const WRAPPERS: [&str; 5] = ["", "md", "markdown", "text", "txt"];
const SECRET_CALLOUTS: [&str; 4] = ["[!secret", "[!gm", "[!dm", "[!spoiler"];

enum NotePart {
    Heading(String),
    Table(CellGrid),
    Bullets(Vec<TypedLine>),
    /// Paragraphs and numbered lists. Markdown knows nothing of `1-3`, so these are read line by line.
    Lines(Range<usize>),
}

/// `is_note` says that the file is named as Markdown, where a bare line is more likely prose.
pub fn read(text: &str, is_note: bool, found: &mut Found) {
    let note = masked(text, found);
    let mut parts = Vec::new();
    gather(&note, 0..note.len(), &mut parts, found);
    let split =
        |bytes: &Range<usize>| lines::split(&note[bytes.clone()].replace(BAR, "|"), bytes.start);

    let mut listed = 0;
    let mut bare = 0;
    let mut has_table = false;
    for part in &parts {
        match part {
            NotePart::Heading(_) => {}
            NotePart::Table(_) => has_table = true,
            NotePart::Bullets(items) => listed += items.len(),
            NotePart::Lines(bytes) => {
                let lines = split(bytes);
                has_table |= lines::is_numbered(&lines) || is_barred(&lines);
                bare += lines.len();
            }
        }
    }
    let are_lines_rows =
        !has_table && (listed < 2 && bare > listed || !is_note && bare > 2 * listed);

    let mut title = String::new();
    let mut since_title = found.grids.len();
    for part in parts {
        match part {
            NotePart::Heading(heading) => {
                title = heading;
                since_title = found.grids.len();
            }
            NotePart::Table(grid) => found.grids.push(CellGrid {
                title: title.clone(),
                ..grid
            }),
            NotePart::Bullets(items) => lines::read(&items, &title, found),
            NotePart::Lines(bytes) => {
                let lines = split(&bytes);
                if let Some(grid) = found.grids.last_mut().filter(|grid| grid.anchor.is_empty()) {
                    grid.anchor = anchor(&note[bytes]);
                }
                if is_barred(&lines) {
                    found.grids.push(barred(&lines, &title));
                } else if are_lines_rows || lines::is_numbered(&lines) {
                    lines::read(&lines, &title, found);
                } else {
                    let is_free = title.is_empty() || found.grids.len() > since_title;
                    title = prose(&lines, is_free, found).unwrap_or(title);
                }
            }
        }
    }
}

/// Leaves prose out, and gives its last line if that is the title of what comes next.
fn prose(lines: &[TypedLine], is_title_wanted: bool, found: &mut Found) -> Option<String> {
    let is_bold = |line: &str| line.starts_with("**") && line.ends_with("**");
    let title = lines
        .last()
        .filter(|last| lines::is_title(&last.text) && (is_title_wanted || is_bold(&last.text)));
    let prose = &lines[..lines.len() - usize::from(title.is_some())];
    found
        .omitted
        .extend(prose.iter().map(|line| ("prose", line.at)));
    title.map(|line| markup::plain(&line.text).text)
}

/// The block id that some text starts with.
fn anchor(text: &str) -> String {
    let id = text.trim_start().strip_prefix('^').unwrap_or_default();
    id.split_whitespace().next().unwrap_or_default().into()
}

/// The same note, byte for byte, without its front matter, and with each comment on one line and in one cell.
fn masked(text: &str, found: &mut Found) -> String {
    let mut note = text.as_bytes().to_vec();
    let options = Options::ENABLE_YAML_STYLE_METADATA_BLOCKS
        | Options::ENABLE_PLUSES_DELIMITED_METADATA_BLOCKS;
    if let Some((Event::Start(Tag::MetadataBlock(_)), bytes)) =
        Parser::new_ext(text, options).into_offset_iter().next()
    {
        found.omitted.push(("front matter", bytes.start));
        note[bytes].fill(b'\n');
    }
    for (bytes, _) in markup::comments(text) {
        for byte in &mut note[bytes] {
            match byte {
                b'\n' => *byte = b' ',
                b'|' => *byte = BAR.as_bytes()[0],
                _ => {}
            }
        }
    }
    note.split_mut(|byte| *byte == b'\n').for_each(mask_bars);
    String::from_utf8(note).expect("only whole characters were replaced")
}

/// Masks the bars within a line's brackets and backticks.
fn mask_bars(line: &mut [u8]) {
    let mut opened = Vec::new();
    let mut bars = Vec::new();
    for at in 0..line.len() {
        let innermost = opened.last().map(|open| line[*open]);
        match (line[at], innermost) {
            (b']', Some(b'[')) | (b'`', Some(b'`')) => {
                let open = opened.pop().unwrap_or_default();
                while let Some(bar) = bars.pop_if(|bar: &mut usize| *bar > open) {
                    line[bar] = BAR.as_bytes()[0];
                }
            }
            (b'[' | b'`', _) => opened.push(at),
            (b'|', _) => bars.push(at),
            _ => {}
        }
    }
}

/// Finds the parts of some bytes of a note.
fn gather(note: &str, within: Range<usize>, parts: &mut Vec<NotePart>, found: &mut Found) {
    let parser = Parser::new_ext(&note[within.clone()], Options::ENABLE_TABLES).into_offset_iter();
    let mut events =
        parser.map(|(event, bytes)| (event, bytes.start + within.start..bytes.end + within.start));
    let mut done = within.start;
    while let Some((event, bytes)) = events.next() {
        let text = &note[bytes.clone()];
        let Event::Start(tag) = event else { continue };
        match tag {
            _ if bytes.start < done => continue,
            Tag::BlockQuote(_) if !is_secret_callout(text) => continue,
            Tag::BlockQuote(_) => found.omitted.push(("a secret callout", bytes.start)),
            // A rule under a list makes all its lines one heading.
            Tag::Heading { .. } if text.trim().lines().count() <= 2 => {
                let line = text
                    .lines()
                    .next()
                    .unwrap_or_default()
                    .trim_matches(['#', ' ']);
                parts.push(NotePart::Heading(
                    markup::plain(&line.replace(BAR, "|")).text,
                ));
            }
            Tag::Table(_) => parts.push(NotePart::Table(table(note, &mut events, found))),
            Tag::List(None) if !follows_a_number(note, parts, bytes.start) => {
                parts.push(NotePart::Bullets(bullets(note, &mut events)));
            }
            Tag::CodeBlock(CodeBlockKind::Fenced(language)) => {
                let is_wrapper = WRAPPERS.contains(&&*language) && within.start == 0;
                match text.find('\n').filter(|_| is_wrapper) {
                    Some(first) => {
                        let end = text
                            .trim_end()
                            .trim_end_matches(['`', '~'])
                            .len()
                            .max(first);
                        gather(note, bytes.start + first..bytes.start + end, parts, found);
                    }
                    None => found.omitted.push(("a block of code", bytes.start)),
                }
            }
            Tag::HtmlBlock if text.contains("<table") => {
                found.omitted.push(("an HTML table", bytes.start))
            }
            _ => match parts.last_mut() {
                Some(NotePart::Lines(run))
                    if !note[run.end..bytes.start].contains(char::is_alphanumeric) =>
                {
                    run.end = bytes.end
                }
                _ => parts.push(NotePart::Lines(bytes.clone())),
            },
        }
        done = bytes.end;
    }
}

fn is_secret_callout(quote: &str) -> bool {
    let first = quote.lines().next().unwrap_or_default().to_lowercase();
    SECRET_CALLOUTS
        .iter()
        .any(|callout| first.contains(callout))
}

/// Whether bullets hang from a numbered row just above them.
fn follows_a_number(note: &str, parts: &[NotePart], at: usize) -> bool {
    let Some(NotePart::Lines(run)) = parts.last() else {
        return false;
    };
    let mut above = note[run.start..at]
        .lines()
        .rev()
        .skip_while(|line| line.trim().is_empty() && !line.is_empty());
    above
        .next()
        .is_some_and(|line| lines::numbered(line.trim()).is_some())
}

type Events<'a> = dyn Iterator<Item = (Event<'a>, Range<usize>)> + 'a;

fn cell(typed: &str) -> String {
    typed.replace(BAR, "|").replace("\\|", "|")
}

fn table<'a>(note: &str, events: &mut Events<'a>, found: &mut Found) -> CellGrid {
    let mut grid = CellGrid {
        header: Header::Marked,
        ..CellGrid::default()
    };
    let mut cells = Vec::new();
    let mut end = 0;
    for (event, bytes) in events {
        match event {
            Event::Start(Tag::TableCell) => {
                end = bytes.end;
                cells.push(cell(&note[bytes]));
            }
            Event::End(TagEnd::TableHead | TagEnd::TableRow) => {
                let line = &note[bytes.clone()];
                // Markdown drops the cells past the header's last, and takes the line below a table for a row.
                let excess = note.get(end..bytes.end).unwrap_or_default();
                cells.extend(excess.trim().trim_matches('|').split('|').map(cell));
                let cells = std::mem::take(&mut cells);
                match anchor(line) {
                    _ if line.contains('|') => grid.rows.push(Record {
                        at: bytes.start,
                        cells,
                    }),
                    id if id.is_empty() => found.omitted.push(("prose", bytes.start)),
                    id => grid.anchor = id,
                }
            }
            Event::End(TagEnd::Table) => break,
            _ => {}
        }
    }
    grid
}

/// Each item's first paragraph, and then whatever is nested in it.
fn bullets<'a>(note: &str, events: &mut Events<'a>) -> Vec<TypedLine> {
    let mut items = Vec::new();
    let mut depth = 0;
    for (event, bytes) in events {
        match event {
            Event::Start(Tag::List(_)) => depth += 1,
            Event::End(TagEnd::List(_)) if depth == 0 => break,
            Event::End(TagEnd::List(_)) => depth -= 1,
            Event::Start(Tag::Item) if depth == 0 => {
                let mut lines = lines::split(&note[bytes.clone()].replace(BAR, "|"), bytes.start)
                    .into_iter()
                    .peekable();
                let Some(mut item) = lines.next() else {
                    continue;
                };
                let is_wrapped =
                    |line: &TypedLine| !line.is_item && !line.is_nested && !line.is_after_gap;
                while let Some(line) = lines.next_if(is_wrapped) {
                    item.text = format!("{} {}", item.text, line.text);
                }
                let boxes = ["[ ] ", "[x] ", "[X] "];
                let text = boxes.iter().find_map(|tick| item.text.strip_prefix(tick));
                item.text = text.unwrap_or(&item.text).into();
                items.push(TypedLine {
                    is_item: true,
                    is_nested: false,
                    ..item
                });
                items.extend(lines.map(|line| TypedLine {
                    is_nested: true,
                    ..line
                }));
            }
            _ => {}
        }
    }
    items
}

/// Whether lines are a table that lacks the rule that Markdown needs under its header.
fn is_barred(lines: &[TypedLine]) -> bool {
    let is_row = |line: &&TypedLine| {
        line.text.starts_with('|') || line.text.contains(" | ") && !line.text.contains('[')
    };
    2 * lines.iter().filter(is_row).count() > lines.len().max(2)
}

fn barred(lines: &[TypedLine], title: &str) -> CellGrid {
    let row = |line: &TypedLine| {
        let mut text = line.text.clone().into_bytes();
        mask_bars(&mut text);
        let text = String::from_utf8_lossy(&text).replace("\\|", BAR);
        let cells = text
            .strip_prefix('|')
            .unwrap_or(&text)
            .split('|')
            .map(cell)
            .collect();
        Record { at: line.at, cells }
    };
    let rows = lines
        .iter()
        .filter(|line| !csv::is_rule(&line.text))
        .map(row);
    CellGrid {
        title: title.into(),
        rows: rows.collect(),
        ..CellGrid::default()
    }
}
