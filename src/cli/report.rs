//! Laying out what `odds` and `climb` print.

use cragsmith::rules::{Climber, Party};
use cragsmith::view::Rules;
use cragsmith::{Error, Result, View};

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

pub fn count(number: i32, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// The cliff's name and size, and the party, with those who are alike named together.
pub fn heading(view: View, party: &Party) -> String {
    let environs = &view.cliff.environs;
    let troika = view.shown.rules == Rules::Troika;
    let scores = |Climber {
                      skill,
                      ranks,
                      stamina,
                      luck,
                      climb,
                      hp,
                      ..
                  }: &Climber| match troika {
        true => format!("Skill {skill}, Climb {ranks}, Stamina {stamina}, Luck {luck}"),
        false => format!("Climb {climb}%, HP {hp}"),
    };
    let height = view.length(environs.height_m.into());
    let grade = view.grade(environs.base_grade);
    let mut text = format!(
        "{}: {height} of {}, base {grade}\n\n",
        view.cliff.name, environs.rock
    );
    for (at, alike) in party
        .climbers
        .chunk_by(|a, b| scores(a) == scores(b))
        .enumerate()
    {
        let names: Vec<_> = alike.iter().map(|climber| climber.name.as_str()).collect();
        let label = if at == 0 { "Party" } else { "" };
        text += &hanging(
            &format!("  {label:9}"),
            &format!("{}: {}", names.join(", "), scores(&alike[0])),
        );
    }
    let ropes = format!(
        "{} of {}",
        count(party.ropes, "rope"),
        view.rough_length(party.rope_m.into())
    );
    let rest = if troika {
        count(party.provisions(), "provision")
    } else {
        format!("a roll each {}", party.roll_each)
    };
    text += &format!(
        "  Gear     {ropes}, {}; {rest}\n",
        count(party.pitons, "piton")
    );
    if !party.no.is_empty() {
        text += &format!(
            "  Always   no to {}\n",
            party
                .no
                .iter()
                .map(|no| no.word())
                .collect::<Vec<_>>()
                .join(", ")
        );
    }
    if let Some(pressure) = &view.cliff.pressure {
        text += &hanging(
            "  Pressure ",
            &format!(
                "{}. {}",
                pressure.name,
                view.plain(&view.pressure(pressure))
            ),
        );
    }
    text
}
