//! Plain lists and spreadsheets, read into the rows that TOML would give.

use serde_json::{Map, Value, json};

use super::ranges::Range;
use super::rows::{MOST_ROWS, too_many};
use crate::keywords::did_you_mean;
use crate::text::csv::{self, Record};
use crate::text::{self, Fault};

const DASHES: [char; 4] = ['-', '–', '—', '−'];
const MOST_COLUMNS: usize = 1000;

/// A row, and the byte where it starts.
pub type Listed = Result<(usize, Value), Fault>;

/// The dice range that a line starts with, whether anything marks it off as one, and the rest of the line.
type Numbered<'a> = (String, bool, &'a str);

fn numbered(line: &str) -> Option<Numbered<'_>> {
    let digits = |text: &str| text.bytes().take_while(u8::is_ascii_digit).count();
    let (min, mut rest) = line.split_at(digits(line));
    let mut range = min.to_owned();
    if let Some(after) = rest
        .trim_start()
        .strip_prefix(DASHES)
        .map(str::trim_start)
        .filter(|after| digits(after) > 0)
    {
        (range, rest) = (
            format!("{min}-{}", &after[..digits(after)]),
            &after[digits(after)..],
        );
    }
    let text = rest.trim_start_matches([' ', '\u{a0}']);
    let marked = text
        .strip_prefix(['.', ')', ':', '\t', '|'])
        .or_else(|| text.strip_prefix(DASHES));
    let is_marked = marked.is_some() || range.contains('-');
    let text = marked.unwrap_or(text);
    let stands_apart =
        rest.starts_with(char::is_whitespace) || text.starts_with(char::is_whitespace);
    (!min.is_empty()
        && (stands_apart || (marked.is_some() && text.starts_with(char::is_uppercase))))
    .then(|| (range, is_marked, text.trim()))
}

/// One entry a line. Bullets, headings and the rules of a Markdown table go.
pub fn plain(text: &str) -> Result<impl Iterator<Item = Listed>, Fault> {
    let mut lines = Vec::new();
    for (at, written) in text::lines(text) {
        let line = written
            .strip_prefix('|')
            .and_then(|row| row.strip_suffix('|'))
            .unwrap_or(written)
            .trim();
        let line = ["- ", "* ", "+ ", "•", "-\t"]
            .iter()
            .find_map(|bullet| line.strip_prefix(bullet))
            .unwrap_or(line);
        if line.contains(char::is_alphanumeric) && !line.starts_with('#') {
            lines.push((at, line.trim()));
        } else if line.contains("--") && written.contains('|') {
            lines.pop();
        }
        // One may be a title.
        if lines.len() > MOST_ROWS + 1 {
            return Err(too_many(at));
        }
    }
    // A numbered list may have a title, but "3 goats" in a list of other things is only an entry.
    let title = usize::from(lines.len() > 2 && numbered(lines[0].1).is_none());
    let (mut marked, mut rolls, mut counts) = (0, Rolls::default(), false);
    for number in lines[title..].iter().map(|(_, line)| numbered(line)) {
        let (range, is_marked, _) = number.unwrap_or_default();
        marked += usize::from(is_marked);
        rolls.add(&range);
        // Markdown lets every item be "1.".
        counts |= !matches!(&*range, "" | "1");
    }
    let is_numbered = marked * 2 > lines.len() - title || rolls.are_rolls();
    let row = move |(at, line)| match numbered(line).filter(|_| is_numbered) {
        Some((range, _, text)) if counts => (at, json!({ "roll": range, "text": text })),
        Some((_, _, text)) => (at, text.into()),
        None => (at, line.into()),
    };
    Ok(lines
        .into_iter()
        .skip(if is_numbered { title } else { 0 })
        .map(row)
        .map(Ok))
}

/// What a column of numbers has been like so far.
#[derive(Clone, Default)]
struct Rolls {
    count: usize,
    last: Option<Range>,
    has_other: bool,
    has_span: bool,
    has_jump: bool,
}

impl Rolls {
    fn add(&mut self, cell: &str) {
        self.count += 1;
        let Some(range) = Range::read(cell) else {
            return self.has_other = true;
        };
        let follows = |last: Range| {
            range.min == last.max + 1 || (last.max % 10 == 6 && range.min == last.max + 5)
        };
        self.has_span |= range.min != range.max;
        self.has_jump |= !self.last.replace(range).is_none_or(follows);
    }

    /// Whether it counts along a die, and so is not weights.
    fn are_rolls(&self) -> bool {
        !self.has_other && (self.has_span || self.count > 1 && !self.has_jump)
    }
}

/// The field that a column's header stands for.
fn column(header: &str) -> Option<&'static str> {
    let header = header.to_lowercase();
    let word = header
        .split(|c: char| !c.is_alphanumeric() && c != '%' && c != '#')
        .find(|word| !word.is_empty())?;
    let is_dice = word.contains('d') && word.parse::<crate::dice::Dice>().is_ok();
    let is_short = header.split_whitespace().count() <= 2;
    Some(match word {
        _ if !is_short => return None,
        "text" | "result" | "results" | "entry" | "description" | "outcome" | "item" => "text",
        "weight" | "weights" | "chance" | "frequency" | "odds" | "probability" | "%" => "weight",
        "roll" | "range" | "die" | "dice" | "#" => "roll",
        _ if is_dice => "roll",
        "name" => "name",
        "secret" => "secret",
        "when" | "condition" => "when",
        _ => return None,
    })
}

fn is_number(cell: &str) -> bool {
    Range::read(cell).is_some() || weight(cell).is_some()
}

fn weight(cell: &str) -> Option<f64> {
    cell.trim_end_matches(['%', ' '])
        .replace(',', ".")
        .parse()
        .ok()
        .filter(|weight: &f64| weight.is_finite())
}

fn is_row(record: &Record) -> bool {
    record.filled().next().is_some_and(|first| {
        !["sep=", "# ", "```"]
            .iter()
            .any(|mark| first.starts_with(mark))
    })
}

/// Spreadsheets save with commas, semicolons or tabs. The right one sets numbers and headers apart.
fn separator(text: &str) -> Option<u8> {
    let is_split = |row: &Record| {
        row.width() > 1
            && row
                .cells()
                .any(|cell| cell.is_empty() || is_number(cell) || column(cell).is_some())
    };
    let score = |separator| {
        csv::records(text, separator)
            .flatten()
            .filter(is_row)
            .take(50)
            .filter(is_split)
            .count()
    };
    let scores = [b',', b';', b'\t'].map(|separator| (separator, score(separator)));
    Some(
        scores
            .into_iter()
            .filter(|(_, score)| *score > 0)
            .max_by_key(|(_, score)| *score)?
            .0,
    )
}

/// A column of text, and perhaps others, with or without a header. The text is read over and over, and never kept.
pub fn spreadsheet(text: &str) -> Result<impl Iterator<Item = Listed>, Fault> {
    let separator = separator(text).unwrap_or(0);
    let mut has_columns = false;
    for (count, record) in csv::records(text, separator)
        .filter(|row| !row.as_ref().is_ok_and(|row| !is_row(row)))
        .enumerate()
    {
        let record = record?;
        has_columns |= record.filled().count() > 1;
        // One may be a header.
        if count > MOST_ROWS {
            return Err(too_many(record.at));
        }
    }
    let rows = move |skipped| {
        csv::records(text, separator)
            .flatten()
            .filter(is_row)
            .skip(skipped)
    };
    // A title above the table fills one cell.
    let is_title = |row: &Record| {
        has_columns && row.filled().count() == 1 && row.filled().all(|cell| column(cell).is_none())
    };
    let title = rows(0).take_while(is_title).count();
    let has_numbers = |row: &Record| row.filled().any(is_number);
    let is_header = |row: &Record| {
        !has_numbers(row)
            && (row.filled().any(|cell| column(cell).is_some())
                || rows(title + 1).any(|row| has_numbers(&row)))
    };
    let header = rows(title).next().filter(is_header);
    let skipped = if header.is_some() { title + 1 } else { 0 };
    let fields = fields(&header.unwrap_or_default(), rows(skipped))?;
    let read = move |record: Record| {
        Ok((
            record.at,
            row(&fields, &record).map_err(|fault| (record.at, fault))?,
        ))
    };
    let mut sum = 0.0;
    Ok(rows(skipped).map(read).filter(move |listed: &Listed| {
        !listed
            .as_ref()
            .is_ok_and(|(_, row)| is_total(row, &mut sum))
    }))
}

/// Whether a row only adds up the weights above it. `sum` is theirs, and gains this one's.
fn is_total(row: &Value, sum: &mut f64) -> bool {
    let weight = row["weight"].as_f64().unwrap_or_default();
    let above = std::mem::replace(sum, *sum + weight);
    let is_named = |text: &str| {
        ["total", "totals", "sum"].contains(&&*text.trim_end_matches(':').to_lowercase())
    };
    weight > 0.0 && (weight - above).abs() < 1e-6 && row["text"].as_str().is_none_or(is_named)
}

/// What each column holds, by its header or else by its cells.
fn fields(header: &Record, rows: impl Iterator<Item = Record>) -> Result<Vec<&'static str>, Fault> {
    // How many cells of each are filled, and those that are numbers.
    let mut columns = vec![(0, Rolls::default()); header.width().min(MOST_COLUMNS)];
    for row in rows {
        if header.width() == 0 {
            columns.resize(
                row.width().clamp(columns.len(), MOST_COLUMNS),
                Default::default(),
            );
        }
        for ((filled, numbers), cell) in columns
            .iter_mut()
            .zip(row.cells())
            .filter(|(_, cell)| !cell.is_empty())
        {
            *filled += 1;
            if is_number(cell) {
                numbers.add(cell);
            }
        }
    }
    let (named, mut fields) = (Vec::from_iter(header.cells().map(column)), Vec::new());
    for (index, (filled, numbers)) in columns.into_iter().enumerate() {
        let is_taken = |field| fields.contains(&field) || named.contains(&Some(field));
        let is_numbers = numbers.count * 2 > filled;
        let title = Some(header.cell(index)).filter(|title| !title.is_empty());
        let is_misspelt =
            title.is_some_and(|title| !did_you_mean(title, ["secret", "weight"]).is_empty());
        let field = match named.get(index).copied().flatten() {
            Some(field) => Some(field),
            None if filled == 0 => Some(""),
            None if is_misspelt => None,
            None if !is_numbers && !is_taken("text") => Some("text"),
            // A column of the referee's own notes.
            None if title.is_some() && (!is_numbers || is_taken("weight") || is_taken("roll")) => {
                Some("")
            }
            None if is_numbers && numbers.are_rolls() => Some("roll"),
            None => (is_numbers && title.is_none()).then_some("weight"),
        };
        let mend =
            "Remove it, or name it in a header row: text, weight, roll, name, secret or when";
        let unclear = || {
            (
                header.at,
                format!("it is not clear what column {} holds. {mend}", index + 1),
            )
        };
        fields.push(
            field
                .filter(|field| field.is_empty() || !fields.contains(field))
                .ok_or_else(unclear)?,
        );
    }
    // A list of names has nothing else to say.
    if !fields.contains(&"text")
        && let Some(name) = fields.iter_mut().find(|field| **field == "name")
    {
        *name = "text";
    }
    Ok(fields)
}

fn row(fields: &[&str], record: &Record) -> Result<Value, String> {
    let mut row = Map::new();
    for (index, cell) in record
        .cells()
        .enumerate()
        .filter(|(_, cell)| !cell.is_empty())
    {
        let date = "If the spreadsheet turned a range into a date, format that column as text and type it again";
        let (field, value) = match fields.get(index).copied() {
            None => {
                return Err("this row has more cells than the header. Put quotes round text that has a comma".into());
            }
            Some("") => continue,
            Some("weight") => (
                "weight",
                weight(cell)
                    .ok_or_else(|| format!("`{cell}` is not a weight. {date}"))?
                    .into(),
            ),
            Some("roll") => {
                let Range { min, max } =
                    cell.parse().map_err(|error| format!("{error}. {date}"))?;
                ("roll", format!("{min}-{max}").into())
            }
            Some(field) => (field, cell.into()),
        };
        row.insert(field.into(), value);
    }
    Ok(row.into())
}
