//! Laying out what `odds` and `climb` print.

use cragsmith::front::reports::{phrase, words};
use cragsmith::{Error, Result};

use super::terminal;

const WIDTH: usize = 100;

pub fn print_json(result: &impl serde::Serialize) -> Result<()> {
    terminal::print(
        serde_json::to_string_pretty(result).map_err(|error| Error::new(error.to_string()))?,
    )
}

/// Wrapped, with every line after the first indented as far as `label`.
pub fn hanging(label: &str, text: &str) -> String {
    let indent = " ".repeat(label.chars().count());
    textwrap::fill(
        text,
        textwrap::Options::new(WIDTH)
            .initial_indent(label)
            .subsequent_indent(&indent),
    ) + "\n"
}

/// A line of a heading, after its label in a column of its own.
pub fn labelled(label: &str, text: &str) -> String {
    hanging(&format!("  {label:9}"), text)
}

/// The last lines of a climb's heading: its route, and the option that plays it again.
pub fn route_and_dice(route: &str, seed: u64) -> String {
    labelled(words("climb.route"), route)
        + &labelled(words("climb.dice"), &format!("--seed {seed}"))
}

/// Rows in columns under a ruled heading. `align` has `<` or `>` for each column.
pub fn table(align: &str, rows: &[Vec<String>]) -> String {
    let width = |column: usize| {
        rows.iter()
            .map(|row| row[column].chars().count())
            .max()
            .unwrap_or(0)
    };
    let widths: Vec<usize> = (0..align.len()).map(width).collect();
    let line = |row: &Vec<String>| {
        let cells = row.iter().zip(&widths).zip(align.chars());
        let padded = cells.map(|((cell, &width), side)| {
            if side == '<' {
                format!("  {cell:<width$}")
            } else {
                format!("  {cell:>width$}")
            }
        });
        padded.collect::<String>().trim_end().to_owned() + "\n"
    };
    let rule = widths.iter().map(|width| "─".repeat(*width)).collect();
    rows.iter()
        .take(1)
        .chain([&rule])
        .chain(rows.iter().skip(1))
        .map(line)
        .collect()
}

/// "1 rope" or "2 ropes".
pub fn count(number: i32, thing: &str) -> String {
    let form = if number == 1 { "one" } else { "many" };
    phrase(&format!("count.{thing}.{form}"), &[("number", &number)])
}

/// "4", or "4–7" for a run of days after so many are `done`.
pub fn day_numbers(done: usize, days: usize) -> String {
    match days {
        1 => (done + 1).to_string(),
        _ => format!("{}–{}", done + 1, done + days),
    }
}
