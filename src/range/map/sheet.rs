//! A hex key kept in a spreadsheet, and saved as CSV.

use unicode_normalization::UnicodeNormalization;

use super::spelling::{Spelling, number, starts_with_a_number};

use super::{Lattice, Reading, Spot, Survey};
use crate::range::tuning::WORDS;
use crate::text::csv::{self, Record};
use crate::text::excerpt;
use crate::view::Units;
use crate::{Field, Result};

const SEPARATORS: [u8; 4] = *b",;\t|";
/// The header is somewhere in this many rows.
const PREAMBLE: usize = 200;

#[derive(Default)]
struct Columns {
    separator: u8,
    /// The rows before the first hex.
    skipped: usize,
    hex: Option<usize>,
    x_and_y: Option<(usize, usize)>,
    terrain: usize,
    label: Option<usize>,
    altitude: Option<usize>,
    in_feet: bool,
}

fn rows(text: &str, separator: u8) -> impl Iterator<Item = Record> {
    csv::records(text, separator).flatten()
}

fn cell(row: &Record, column: impl Into<Option<usize>>) -> &str {
    column
        .into()
        .map_or("", |column| row.cell(column))
        .trim_matches([' ', '"'])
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

impl Columns {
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
        let altitude = usual(&names.altitude);
        let in_feet = altitude.is_some_and(|column| headings[column].ends_with("ft"));
        let label = usual(&names.label).filter(|column| *column != terrain);
        let found =
            (hex.is_some_and(is_heading) || x_and_y.is_some()) && !cell(row, terrain).is_empty();
        found.then_some(Self {
            hex,
            x_and_y,
            terrain,
            label,
            altitude,
            in_feet,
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
                row.width() > terrain && Spelling::default().read(cell(row, hex)).is_some()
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

    fn altitude_m(&self, typed: &str) -> Option<f64> {
        let amount = typed.trim_end_matches(|c: char| !c.is_ascii_digit());
        let unit = typed[amount.len()..].trim();
        let in_feet = if unit.is_empty() {
            self.in_feet
        } else {
            unit.starts_with(['f', 'F', '\''])
        };
        Some(
            number(amount)?
                / if in_feet {
                    Units::Feet.per_metre()
                } else {
                    1.0
                },
        )
    }
}

pub fn has_header(text: &str) -> bool {
    Columns::headed(text, &Reading::default()).is_some()
}

pub fn read(text: &str, reading: &Reading, survey: &mut Survey) -> Result<()> {
    let Some(columns) = Columns::placed(text, reading).or_else(|| Columns::headed(text, reading))
    else {
        return refuse_columns(text, reading);
    };
    let body = || csv::records(text, columns.separator).skip(columns.skipped);
    let spelling = Spelling::of(body().flatten().map(|row| figures(&row, columns.hex)));
    survey.lay(Lattice {
        numbering: spelling.numbering(),
        ..Lattice::default()
    });
    for row in body() {
        let row = row.map_err(|fault| survey.blame(fault))?;
        let (hex, terrain) = (&figures(&row, columns.hex), cell(&row, columns.terrain));
        let x_and_y = columns
            .x_and_y
            .map(|(x, y)| [x, y].map(|column| figures(&row, column)))
            .unwrap_or_default();
        let spot = if hex.is_empty() {
            let [x, y] = x_and_y
                .each_ref()
                .map(|typed| number(typed).map(|n| n.to_string()).unwrap_or_default());
            Spot::from_parts(&[&x, &y])
        } else {
            spelling.read(hex)
        };
        let is_header_again = || WORDS.columns.terrain.contains(&letters(terrain));
        if let Some(spot) = spot {
            let altitude = figures(&row, columns.altitude);
            let altitude_m = columns.altitude_m(&altitude);
            if altitude_m.is_none() && !altitude.is_empty() {
                survey.skip(row.at, &[&altitude], "write an altitude as a number");
            }
            survey.add(spot, terrain, cell(&row, columns.label), altitude_m)?;
        } else if !terrain.is_empty() && !is_header_again() || starts_with_a_number(hex) {
            let typed = if hex.is_empty() {
                x_and_y.join(" ")
            } else {
                hex.to_owned()
            };
            survey.skip(row.at, &[&typed, terrain], "write its hex number as `0107`");
        }
        if row
            .cells()
            .any(|cell| swallows_rows(cell, &columns, &spelling))
        {
            return Err(survey.blame((
                row.at,
                "a quote is never closed, and hides the hexes below it. Close it".into(),
            )));
        }
    }
    Ok(())
}

/// Whether a cell holds what are really the next rows.
fn swallows_rows(cell: &str, columns: &Columns, spelling: &Spelling) -> bool {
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
        refuse!(
            "this is not a map that can be read. Give Text Mapper text (`0107 mountain`), a spreadsheet saved as \
             CSV with Hex and Terrain columns, a Worldographer .wxx, or Azgaar's full JSON"
        );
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
