//! Lists with a row to a line, numbered or not, as they are typed or pasted from a book.

use super::grid::{CellGrid, Found, Header, Holds};
use super::headings::is_sentence_end;
use crate::tables::rolls::{Die, Rolls};
use crate::text::csv::Record;
use crate::text::{self, markup};

const BULLETS: [&str; 6] = ["- ", "* ", "+ ", "•", "-\t", "*\t"];
const DASHES: [char; 4] = ['-', '–', '—', '−'];
/// In bytes, of something like `01 – 05`.
const LONGEST_ROLL: usize = 24;
/// How much further in than its row a line is, to be nested under it. Less only lines up numbers.
const NESTING: usize = 3;

#[derive(Debug, Clone, Default)]
pub struct TypedLine {
    pub at: usize,
    pub text: String,
    pub is_after_gap: bool,
    /// It has a bullet, so it does not go on from the line above.
    pub is_item: bool,
    /// It belongs to the row above, as its secret.
    pub is_nested: bool,
}

/// A line that starts with a roll.
pub struct Numbered<'a> {
    pub roll: &'a str,
    rolls: Rolls,
    /// Whether anything marks the number off, as in "3. goats" but not "3 goats".
    pub is_marked: bool,
    pub text: String,
}

pub fn numbered(line: &str) -> Option<Numbered<'_>> {
    let bare = line.trim_start_matches(['*', '_']);
    let emphasis = &line[..line.len() - bare.len()];
    // A roll may have words in it, as "5 to 6" has.
    let is_roll = |c: char| c.is_ascii_alphanumeric() || DASHES.contains(&c) || "+, ".contains(c);
    let letters = bare
        .char_indices()
        .take_while(|(at, c)| *at < LONGEST_ROLL && is_roll(*c));
    let ends_word = |&(at, c): &(usize, char)| {
        (c.is_ascii_alphanumeric() || c == '+')
            && !bare[at + 1..].starts_with(char::is_alphanumeric)
    };
    let ends = Vec::from_iter(letters.filter(ends_word));
    ends.into_iter().rev().find_map(|(last, _)| {
        let (roll, rest) = bare.split_at(last + 1);
        let rolls = Rolls::read(roll)?;
        let mut is_open = !emphasis.is_empty();
        let rest = closed(rest, emphasis, &mut is_open);
        let spaced = rest.trim_start_matches([' ', '\u{a0}']);
        let marked = spaced
            .strip_prefix(['.', ')', ':', '\t', '|'])
            .or(spaced.strip_prefix(DASHES));
        let text = closed(marked.unwrap_or(spaced), emphasis, &mut is_open);
        let is_apart = |text: &str| text.is_empty() || text.starts_with(char::is_whitespace);
        let is_sound = is_apart(rest)
            || is_apart(text)
            || marked.is_some() && text.starts_with(char::is_uppercase);
        is_sound.then(|| Numbered {
            roll,
            is_marked: marked.is_some()
                || roll.contains(DASHES) && !rolls.is_single()
                || !emphasis.is_empty() && !is_open,
            rolls,
            text: [if is_open { emphasis } else { "" }, text.trim()].concat(),
        })
    })
}

/// Takes off the stars that close a bold number, if they come next.
fn closed<'a>(text: &'a str, emphasis: &str, is_open: &mut bool) -> &'a str {
    let rest = text.strip_prefix(emphasis).filter(|_| *is_open);
    *is_open &= rest.is_none();
    rest.unwrap_or(text)
}

/// The lines of some text that starts at the byte `start` of its file.
pub fn split(text: &str, start: usize) -> Vec<TypedLine> {
    let mut lines = Vec::new();
    let mut end = 0;
    let mut row_indent = None;
    for (at, written) in text::lines(text) {
        let before = &text[std::mem::replace(&mut end, at + written.len())..at];
        let margin = before.rsplit(['\n', '\r']).next().unwrap_or_default();
        let indent = margin.len() + NESTING * margin.matches('\t').count();
        let is_after_gap = before.matches('\n').count() > 1;
        let written = written.trim_start_matches(['>', ' ']);
        let item = BULLETS
            .iter()
            .find_map(|bullet| written.strip_prefix(bullet));
        let line = item.unwrap_or(written).trim();
        let is_tag = line.starts_with('#') || line.starts_with('^') && !line.contains(' ');
        if !line.contains(char::is_alphanumeric) || is_tag || line.starts_with("```") {
            continue;
        }
        let is_listed = item.is_some() || numbered(line).is_some_and(|line| line.is_marked);
        let step = if item.is_some() { 1 } else { NESTING };
        let is_nested = is_listed && row_indent.is_some_and(|row| indent >= row + step);
        if !is_nested && (is_listed || row_indent.is_none()) {
            row_indent = Some(indent);
        }
        lines.push(TypedLine {
            at: start + at,
            text: line.into(),
            is_after_gap,
            is_item: item.is_some(),
            is_nested: is_nested || !is_after_gap && is_comment(line),
        });
    }
    lines
}

fn is_comment(line: &str) -> bool {
    let comments = markup::comments(line);
    comments
        .first()
        .is_some_and(|(bytes, _)| bytes.len() == line.len())
}

/// Whether a line reads as the name of the table below it.
pub fn is_title(line: &str) -> bool {
    let line = markup::plain(line).text;
    !line.is_empty() && !is_sentence_end(&line) && line.split(' ').count() <= 8
}

/// The roll of each line that starts a row, if the list is numbered.
fn starts(lines: &[TypedLine]) -> Option<Vec<Option<Numbered<'_>>>> {
    let mut last: Option<Rolls> = None;
    let mut starts = Vec::new();
    let mut with_number = 0;
    for (at, line) in lines.iter().enumerate() {
        let is_headed = line.is_after_gap || at > 0 && Die::named_in(&lines[at - 1].text).is_some();
        let start = numbered(&line.text).filter(|_| !line.is_nested);
        with_number += usize::from(start.is_some());
        let start = start.filter(|start| {
            let opens = at == 0 || is_headed || last.is_none() && start.rolls.min() <= 1;
            let follows = last.as_ref().is_some_and(|last| start.rolls.follows(last));
            start.is_marked || follows || opens
        });
        last = start.as_ref().map(|start| start.rolls.clone()).or(last);
        starts.push(start);
    }
    let all = lines.iter().filter(|line| !line.is_nested).count();
    let found = Vec::from_iter(starts.iter().flatten());
    let marked = found.iter().filter(|start| start.is_marked).count();
    let steps = found
        .windows(2)
        .filter(|pair| pair[1].rolls.follows(&pair[0].rolls))
        .count();
    // A wrapped line seldom starts with a number, so many out of turn are amounts: "3 goats", "2 bandits".
    let is_in_turn = 2 * (with_number - found.len()) < steps;
    // "3 goats" in a list of other things is only an entry, but a wrapped row may take many lines.
    let is_dense = 5 * found.len() >= all;
    let is_counted =
        steps > 0 && 2 * steps >= found.len() && (marked > 1 || is_dense && is_in_turn);
    let is_loose = lines
        .iter()
        .zip(&starts)
        .any(|(line, start)| line.is_item && !line.is_nested && start.is_none());
    (2 * marked > all || is_counted && (marked > 1 || !is_loose)).then_some(starts)
}

pub fn is_numbered(lines: &[TypedLine]) -> bool {
    starts(lines).is_some()
}

fn grid(title: &str, columns: &'static [Holds], rows: Vec<Record>) -> CellGrid {
    CellGrid {
        title: title.into(),
        anchor: String::new(),
        header: Header::Given(columns, String::new()),
        rows,
    }
}

fn append(cell: &mut String, text: &str) {
    *cell = format!("{cell} {text}").trim().into();
}

fn add_secret(row: &mut Record, line: &TypedLine) {
    if let Some(secret) = row.cells.last_mut() {
        *secret = markup::joined([std::mem::take(secret), line.text.clone()]);
    }
}

/// Reads the lines as one list, or as several if their numbers start again.
pub fn read(lines: &[TypedLine], title: &str, found: &mut Found) {
    match starts(lines) {
        Some(starts) => read_numbered(lines, starts, title, found),
        None => read_plain(lines, title, found),
    }
}

fn read_plain(lines: &[TypedLine], title: &str, found: &mut Found) {
    let (title, lines) = match lines {
        [first, rest @ ..] if heads(first, rest) => (&*markup::plain(&first.text).text, rest),
        _ => (title, lines),
    };
    let mut rows: Vec<Record> = Vec::new();
    for line in lines {
        match rows.last_mut().filter(|_| line.is_nested) {
            Some(row) => add_secret(row, line),
            None => rows.push(Record {
                at: line.at,
                cells: vec![line.text.clone(), String::new()],
            }),
        }
    }
    found
        .grids
        .push(grid(title, &[Holds::Text, Holds::Secret], rows));
}

/// Whether the first line of a list with no numbers is its title.
fn heads(first: &TypedLine, rest: &[TypedLine]) -> bool {
    let die = Die::named_in(&first.text).is_some_and(|die| die.name == format!("1d{}", rest.len()));
    let is_set_apart = matches!(rest, [second, others @ ..] if second.is_after_gap
        && !others.is_empty() && others.iter().all(|line| !line.is_after_gap));
    let is_unlike = rest.len() > 1 && rest.iter().all(|line| is_sentence_end(&line.text));
    !rest.is_empty()
        && !first.is_item
        && is_title(&first.text)
        && (first.text.ends_with(':')
            || die && rest.len() > 2
            || is_set_apart
            || is_unlike && !first.text.contains(['[', '{']))
}

fn read_numbered(
    lines: &[TypedLine],
    starts: Vec<Option<Numbered<'_>>>,
    title: &str,
    found: &mut Found,
) {
    // Markdown lets every item be "1.".
    let counts = starts.iter().flatten().any(|start| start.roll != "1");
    let mut tables: Vec<(String, Vec<Record>)> = Vec::new();
    let mut first = i64::MAX;
    let mut between = Vec::new();
    for (line, start) in lines.iter().zip(starts) {
        let Some(start) = start else {
            between.push(line);
            continue;
        };
        let is_new = tables.is_empty()
            || counts && start.rolls.min() <= first && (line.is_after_gap || !between.is_empty());
        let own_title = if is_new {
            take_title(&mut between, tables.is_empty())
        } else {
            None
        };
        attach(
            between.drain(..),
            tables.last_mut().and_then(|(_, rows)| rows.last_mut()),
            found,
        );
        if is_new {
            first = start.rolls.min();
            let own_title = own_title.filter(|_| title.is_empty() || !tables.is_empty());
            tables.push((own_title.unwrap_or(title.into()), Vec::new()));
        }
        if let Some((_, rows)) = tables.last_mut() {
            let roll = if counts {
                start.roll.into()
            } else {
                (rows.len() + 1).to_string()
            };
            let cells = vec![roll, start.text, String::new()];
            rows.push(Record { at: line.at, cells });
        }
    }
    attach(
        between,
        tables.last_mut().and_then(|(_, rows)| rows.last_mut()),
        found,
    );
    for (title, rows) in tables {
        found.grids.push(grid(
            &title,
            &[Holds::Roll, Holds::Text, Holds::Secret],
            rows,
        ));
    }
}

/// The title among the lines just above a table. One like "d6 Find" may have another above it.
fn take_title(above: &mut Vec<&TypedLine>, is_first: bool) -> Option<String> {
    let is_one = |line: &mut &TypedLine| !line.is_nested && is_title(&line.text);
    let last = above.pop_if(is_one)?;
    let is_header = Die::named_in(&last.text).is_some() && !last.is_after_gap;
    let over = above.pop_if(|line| is_header && is_one(line) && (is_first || line.is_after_gap));
    let title = over
        .into_iter()
        .chain([last])
        .map(|line| markup::plain(&line.text).text);
    Some(Vec::from_iter(title).join(" "))
}

/// Gives a row the lines that follow it, up to a gap.
fn attach<'a>(
    lines: impl IntoIterator<Item = &'a TypedLine>,
    mut row: Option<&mut Record>,
    found: &mut Found,
) {
    for line in lines {
        match &mut row {
            Some(row) if line.is_nested || line.is_item => add_secret(row, line),
            Some(row) if !line.is_after_gap || row.cells[1].is_empty() => {
                let column = if row.cells[2].is_empty() { 1 } else { 2 };
                append(&mut row.cells[column], &line.text);
            }
            _ => {
                row = None;
                found.omitted.push(("prose", line.at));
            }
        }
    }
}
