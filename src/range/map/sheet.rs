//! A hex key kept in a spreadsheet: CSV, a sheet of a workbook, or a Markdown table.

use unicode_normalization::UnicodeNormalization;

use super::builder::{MapBuilder, choose};
use super::spelling::{HexSpelling, number, starts_with_a_number};
use super::terrain::WORDS;
use super::{Coord, Lattice, Reading};
use crate::text::csv::{self, Record};
use crate::text::format::PREAMBLE;
use crate::text::workbook::{Worksheet, worksheets};
use crate::text::{excerpt, markup};
use crate::{Error, Field, Result};

const SEPARATORS: [u8; 4] = *b",;\t|";
/// The units of an altitude, and the metres in each.
const UNITS: [(&[&str], f64); 4] = [
    (&["m", "metre", "metres", "meter", "meters", "masl"], 1.0),
    (&["ft", "feet", "foot", "'", "′", "’"], 0.3048),
    (&["km", "kilometres", "kilometers"], 1000.0),
    (&["mi", "mile", "miles"], 1609.344),
];
/// In letters, of a heading like "Elev.". "Alt" may head another name.
const SHORTEST_ABBREVIATION: usize = 4;

#[derive(Default)]
struct HexColumns {
    separator: u8,
    /// The rows before the first hex.
    skipped: usize,
    hex: Option<usize>,
    x_and_y: Option<(usize, usize)>,
    terrain: usize,
    label: Option<usize>,
    has_settlements: bool,
    altitude: Option<usize>,
    /// The metres in the unit that the altitude's heading names, or a row under it.
    unit_m: Option<f64>,
}

fn rows(text: &str, separator: u8) -> impl Iterator<Item = Record> {
    csv::records(text, 0, separator)
}

fn cell(row: &Record, column: impl Into<Option<usize>>) -> &str {
    column
        .into()
        .map_or("", |column| row.cell(column))
        .trim_matches([' ', '"', '*'])
        .trim()
}

/// A cell that holds a number, with any wide digits or hard spaces made plain.
fn figures(row: &Record, column: impl Into<Option<usize>>) -> String {
    cell(row, column).chars().take(40).nfkc().collect()
}

fn letters(heading: &str) -> String {
    heading
        .chars()
        .take(80)
        .nfkc()
        .filter(|c| c.is_alphanumeric())
        .flat_map(char::to_lowercase)
        .collect()
}

/// A column given by its number from 1, or its letter.
fn numbered(typed: &str) -> Option<usize> {
    match typed.trim().to_ascii_uppercase().as_bytes() {
        [letter @ b'A'..=b'Z'] => Some(usize::from(letter - b'A')),
        _ => typed.trim().parse::<usize>().ok()?.checked_sub(1),
    }
}

impl HexColumns {
    /// The columns, if this row is the header.
    fn under(row: &Record, reading: &Reading) -> Option<Self> {
        let headings: Vec<_> = row.cells().map(letters).collect();
        let named = |name: &str| headings.iter().position(|heading| heading == name);
        let usual = |names: &[String]| names.iter().find_map(|name| named(name));
        let chosen = |typed: &String| named(&letters(typed)).or_else(|| numbered(typed));
        let names = &WORDS.columns;
        let terrain = match &reading.terrain_column {
            Some(typed) => chosen(typed)?,
            None => usual(&names.terrain)?,
        };
        let (hex, x_and_y) = match &reading.hex_column {
            Some(typed) => (Some(chosen(typed)?), None),
            None => (usual(&names.hex), usual(&names.x).zip(usual(&names.y))),
        };
        let is_heading =
            |column: usize| cell(row, column).len() > 1 && !starts_with_a_number(cell(row, column));
        let altitude = names.altitude.iter().find_map(|name| {
            let short = name.get(..SHORTEST_ABBREVIATION).unwrap_or(name);
            let column = headings
                .iter()
                .position(|heading| heading.starts_with(short))?;
            // As in "ElevationInFeet".
            let joined = headings[column]
                .trim_start_matches(name)
                .trim_start_matches("in");
            Some((
                column,
                unit_m(joined).or_else(|| unit_in(cell(row, column))),
            ))
        });
        let label = usual(&names.label).filter(|column| *column != terrain);
        let found =
            (hex.is_some_and(is_heading) || x_and_y.is_some()) && !cell(row, terrain).is_empty();
        found.then_some(Self {
            hex,
            x_and_y,
            terrain,
            label,
            has_settlements: label.is_some() && label == usual(&names.settlement),
            altitude: altitude.map(|(column, _)| column),
            unit_m: altitude.and_then(|(_, unit_m)| unit_m),
            ..Self::default()
        })
    }

    fn headed(text: &str, reading: &Reading) -> Option<Self> {
        SEPARATORS.into_iter().find_map(|separator| {
            let mut preamble = rows(text, separator).take(PREAMBLE).zip(1..);
            preamble.find_map(|(row, skipped)| {
                Some(Self {
                    separator,
                    skipped,
                    ..Self::under(&row, reading)?
                })
            })
        })
    }

    /// Columns given by number. Rows above the first hex are notes or a header.
    fn placed(text: &str, reading: &Reading) -> Option<Self> {
        let hex = numbered(reading.hex_column.as_ref()?)?;
        let terrain = numbered(reading.terrain_column.as_ref()?)?;
        SEPARATORS.into_iter().find_map(|separator| {
            let is_hex = |row: &Record| {
                row.width() > terrain && HexSpelling::default().read(cell(row, hex)).is_some()
            };
            let skipped = rows(text, separator)
                .take(PREAMBLE)
                .position(|row| is_hex(&row))?;
            let header = skipped
                .checked_sub(1)
                .and_then(|above| rows(text, separator).nth(above));
            let known = header
                .and_then(|header| Self::under(&header, reading))
                .unwrap_or_default();
            Some(Self {
                separator,
                skipped,
                hex: Some(hex),
                terrain,
                ..known
            })
        })
    }

    fn find(text: &str, reading: &Reading) -> Option<Self> {
        Self::placed(text, reading).or_else(|| Self::headed(text, reading))
    }

    fn altitude_m(&self, typed: &str) -> Option<f64> {
        let amount = typed.trim_end_matches(|c: char| !c.is_ascii_digit());
        let unit_m = match typed[amount.len()..].split_whitespace().next() {
            Some(unit) => unit_m(unit.trim_end_matches('.'))?,
            None => self.unit_m.unwrap_or(1.0),
        };
        // Nothing is thousands of kilometres high, so here "2.400" is not 2,400.
        let amount = match unit_m {
            1000.0.. => amount.replace(',', ".").parse().ok()?,
            _ => number(amount)?,
        };
        Some(amount * unit_m)
    }

    fn coord(&self, row: &Record, spelling: &HexSpelling) -> Option<Coord> {
        let hex = figures(row, self.hex);
        if !hex.is_empty() {
            return spelling.read(&hex);
        }
        let (x, y) = self.x_and_y?;
        let whole = |column| Some(number(&figures(row, column))?.to_string());
        Coord::from_parts(&[&whole(x)?, &whole(y)?])
    }

    /// Warns of a row with no hex that can be read, unless it is a note or a header.
    fn skip(&self, row: &Record, builder: &mut MapBuilder) {
        let hex = figures(row, self.hex);
        let terrain = cell(row, self.terrain);
        let is_header = WORDS.columns.terrain.contains(&letters(terrain)) || csv::is_rule(terrain);
        if !terrain.is_empty() && !is_header || starts_with_a_number(&hex) {
            let typed = match self.x_and_y.filter(|_| hex.is_empty()) {
                Some((x, y)) => format!("{} {}", figures(row, x), figures(row, y)),
                None => hex,
            };
            builder.skip(
                row.at,
                &[&typed, terrain],
                "give a row one hex number, written as `0107`",
            );
        }
    }
}

fn unit_m(word: &str) -> Option<f64> {
    let word = word.to_lowercase();
    let unit = UNITS.iter().find(|(words, _)| words.contains(&&*word));
    unit.map(|(_, metres)| *metres)
}

/// The first unit in a heading like "Elevation (ft asl)".
fn unit_in(heading: &str) -> Option<f64> {
    let mut words = heading.split(|c: char| !c.is_alphanumeric() && !"'′’".contains(c));
    words.find_map(unit_m)
}

pub fn has_header(text: &str) -> bool {
    HexColumns::headed(text, &Reading::default()).is_some()
}

pub fn read(text: &str, reading: &Reading, builder: &mut MapBuilder) -> Result<()> {
    let whole = Worksheet {
        name: "",
        at: 0,
        csv: text,
    };
    let sheets = worksheets(text).unwrap_or(vec![whole]);
    let keys = sheets.iter().filter_map(|sheet| {
        Some((
            sheet.name.to_owned(),
            (sheet, HexColumns::find(sheet.csv, reading)?),
        ))
    });
    match choose(keys.collect(), reading)? {
        Some((sheet, columns)) => read_rows(sheet, columns, builder),
        None => refuse_columns(sheets.first().map_or("", |sheet| sheet.csv), reading),
    }
}

fn read_rows(
    sheet: &Worksheet<'_>,
    mut columns: HexColumns,
    builder: &mut MapBuilder,
) -> Result<()> {
    let body = || csv::records(sheet.csv, sheet.at, columns.separator).skip(columns.skipped);
    let spelling = HexSpelling::of(body().map(|row| figures(&row, columns.hex)));
    // A row of units may stand between the header and the first hex.
    let unit_below = body()
        .take_while(|row| columns.coord(row, &spelling).is_none())
        .map(|row| figures(&row, columns.altitude))
        .filter(|typed| !starts_with_a_number(typed))
        .find_map(|typed| unit_in(&typed));
    columns.unit_m = columns.unit_m.or(unit_below);
    builder.lay(Lattice {
        numbering: spelling.numbering(),
        ..Lattice::default()
    });
    for row in body() {
        if row
            .cells()
            .any(|cell| swallows_rows(cell, &columns, &spelling))
        {
            let fault = "a quote is never closed, and hides the hexes below it. Close it";
            return Err(builder.blame((row.at, fault.into())));
        }
        let Some(coord) = columns.coord(&row, &spelling) else {
            columns.skip(&row, builder);
            continue;
        };
        let altitude = figures(&row, columns.altitude);
        let altitude_m = columns.altitude_m(&altitude);
        if altitude_m.is_none() && !altitude.is_empty() {
            builder.skip(
                row.at,
                &[&altitude],
                "write an altitude like 2400 m, 2.4 km or 8000 ft",
            );
        }
        let terrain = markup::plain(cell(&row, columns.terrain)).text;
        let label = label(&row, &columns);
        builder.add(coord, &terrain, &label, altitude_m)?;
        if columns.has_settlements && !terrain.is_empty() && super::tidy_label(&label).is_some() {
            builder.add(coord, super::Ground::Town.word(), "", None)?;
        }
    }
    let tiles = builder.map.tiles.values();
    let all = tiles.len();
    let blank = tiles.filter(|tile| tile.terrain.text.is_empty()).count();
    if blank > 0 {
        let has = if blank == 1 { "has" } else { "have" };
        let warning = format!(
            "{blank} of {all} hexes {has} no terrain, and so no cliff. A description is not read: fill in the terrain column"
        );
        builder.map.warnings.insert(0, warning);
    }
    Ok(())
}

/// In a Markdown table, the bar of `[[target|label]]` parts the cell in two.
fn label(row: &Record, columns: &HexColumns) -> String {
    let first = cell(row, columns.label);
    match columns
        .label
        .filter(|_| first.contains("[[") && !first.contains("]]"))
    {
        Some(column) => format!("{first}|{}", cell(row, column + 1)),
        None => first.into(),
    }
}

/// Whether a cell holds what are really the next rows.
fn swallows_rows(cell: &str, columns: &HexColumns, spelling: &HexSpelling) -> bool {
    cell.lines().skip(1).any(|line| {
        let cells: Vec<_> = line.split(char::from(columns.separator)).collect();
        let hex = columns
            .hex
            .or(columns.x_and_y.map(|(x, _)| x))
            .and_then(|column| cells.get(column));
        cells.len() > columns.terrain.max(1)
            && hex.is_some_and(|hex| hex.len() > 2 && spelling.read(hex).is_some())
    })
}

pub fn not_a_map() -> Error {
    error!(
        "this is not a map that can be read. Give Text Mapper text (`0107 mountain`), a spreadsheet with Hex and \
         Terrain columns, a Worldographer .wxx, a Hex Kit .map, the JSON of Perilous Shores, or Azgaar's Full JSON"
    )
}

fn refuse_columns(text: &str, reading: &Reading) -> Result<()> {
    let fullest = |row: &Record| row.filled().count().min(4);
    let firsts = SEPARATORS
        .into_iter()
        .flat_map(|separator| rows(text, separator).take(10))
        .collect::<Vec<_>>();
    let Some(row) = firsts
        .iter()
        .rev()
        .max_by_key(|row| fullest(row))
        .filter(|row| fullest(row) > 1)
    else {
        return Err(not_a_map());
    };
    let cells = row
        .cells()
        .zip(1..)
        .filter(|(cell, _)| !cell.is_empty())
        .take(8);
    let cells: Vec<_> = cells
        .map(|(cell, number)| format!("{number} `{}`", excerpt(cell)))
        .collect();
    let wanted = |typed: &Option<String>, usual| {
        typed
            .as_ref()
            .map_or(usual, |typed| format!("`{}`", excerpt(typed)))
    };
    refuse!(
        Invalid,
        "no header names both ",
        wanted(&reading.hex_column, "a hex column".into()),
        " and ",
        wanted(&reading.terrain_column, "a terrain column".into()),
        ". Say which columns they are with ",
        Field::HexColumn,
        " and ",
        Field::TerrainColumn,
        ", each by its heading or its number. The columns begin: ",
        cells.join(", "),
    )
}
