//! `cragsmith tables`: listing, reading, rolling, checking and exporting the random tables.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;
use std::path::{Path, PathBuf};

use clap::{Args, Subcommand};
use cragsmith::cliff::{Climate, RockKind, Stocking};
use cragsmith::dice::Stream;
use cragsmith::front::reports::{phrase, words};
use cragsmith::tables::{FileAccount, TableAccount};
use cragsmith::{Error, ErrorKind, Recipe, Result, Tables, View, generate};

use super::folder::write_all;
use super::options::{Deciding, Wording};
use super::packs::TableOptions;
use super::terminal;

/// How many cliffs of each theme `check` rolls: enough for every rock in every climate.
const TRIALS: usize = 64;
/// How many cliffs `roll` looks on, for a place where a table's rows fit.
const SEARCHED: u64 = 40;
/// How many rows of each table `check` prints.
const SHOWN: usize = 20;

#[derive(Args)]
#[command(
    after_help = "Examples:\n  cragsmith tables roll set-piece --theme classic -n 3\n  \
    cragsmith tables export my-tables\n  cragsmith tables check my-tables"
)]
pub struct Arguments {
    #[command(subcommand)]
    job: TablesCommand,
}

#[derive(Subcommand)]
enum TablesCommand {
    /// List every table, with its rows in each theme
    List {
        #[command(flatten)]
        tables: TableOptions,
    },
    /// Print a table's rows as they are written
    Show {
        /// Its name, as `tables list` prints it
        table: String,
        /// Only the rows that this theme draws on
        #[arg(long)]
        theme: Option<String>,
        #[command(flatten)]
        tables: TableOptions,
    },
    /// Roll on a table, at some place on a cliff
    Roll {
        /// Its name, as `tables list` prints it
        table: String,
        /// How many rolls
        #[arg(short = 'n', long, default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..=10_000))]
        times: u16,
        #[command(flatten)]
        deciding: Deciding,
        #[command(flatten)]
        wording: Wording,
        #[command(flatten)]
        tables: TableOptions,
    },
    /// Show how your files are understood, name the line of each mistake, and try them on many cliffs
    Check {
        /// Files or folders of tables, as --tables takes them; without any, the built-in ones
        paths: Vec<PathBuf>,
        #[command(flatten)]
        tables: TableOptions,
    },
    /// Write the built-in tables to a folder, to edit and use with --tables
    Export {
        /// Where to write them
        #[arg(default_value = "my-tables")]
        folder: PathBuf,
        /// The folder, as other commands name it
        #[arg(long, value_name = "DIR", conflicts_with = "folder")]
        out: Option<PathBuf>,
        /// Replace files that you have changed
        #[arg(long)]
        force: bool,
    },
}

pub fn run(arguments: Arguments) -> Result<()> {
    terminal::print(match arguments.job {
        TablesCommand::List { tables } => list(&tables.load()?)?,
        TablesCommand::Show {
            table,
            theme,
            tables,
        } => {
            let tables = tables.load()?;
            let theme = theme.as_deref().map(cragsmith::recipe::theme);
            show(&tables, &tables.meant(&table)?, theme.as_deref())?
        }
        TablesCommand::Roll {
            table,
            times,
            deciding,
            wording,
            tables,
        } => {
            let tables = tables.load()?;
            roll(
                &tables,
                &tables.meant(&table)?,
                times,
                deciding.recipe()?,
                &wording,
            )?
        }
        TablesCommand::Check { paths, mut tables } => {
            tables.tables.extend(paths);
            if tables.tables.is_empty() {
                check(&Tables::with(&Tables::export())?)?
            } else {
                let tables = tables.load()?;
                terminal::print(String::from_iter(tables.accounts().iter().map(account)))?;
                check(&tables)?
            }
        }
        TablesCommand::Export { folder, out, force } => export(&out.unwrap_or(folder), force)?,
    })
}

fn list(tables: &Tables) -> Result<String> {
    let mut counts = BTreeMap::<&str, BTreeMap<&str, usize>>::new();
    for batch in tables.all() {
        *counts
            .entry(&batch.table)
            .or_default()
            .entry(&batch.theme)
            .or_default() += batch.rows()?.1.len();
    }
    let line = |(table, themes): (&str, BTreeMap<&str, usize>)| {
        let count = |(theme, rows): (&&str, &usize)| match *theme {
            "" => phrase("tables.in-any-theme", &[("rows", rows)]),
            _ => phrase("tables.in-theme", &[("rows", rows), ("theme", theme)]),
        };
        format!(
            "{table:<24} {}\n",
            Vec::from_iter(themes.iter().map(count)).join(", ")
        )
    };
    Ok(counts.into_iter().map(line).collect())
}

fn show(tables: &Tables, table: &str, theme: Option<&str>) -> Result<String> {
    theme.map_or(Ok(()), |theme| tables.check_theme(theme))?;
    let all = || tables.all().filter(|batch| batch.table == table).collect();
    let mut shown = String::new();
    for batch in theme.map_or_else(all, |theme| tables.batches(table, theme)) {
        let mut heading = match &*batch.theme {
            "" => words("tables.any-theme").into(),
            theme => phrase("tables.theme", &[("theme", &theme)]),
        };
        if !batch.when.is_empty() {
            heading = phrase(
                "tables.when",
                &[("heading", &heading), ("when", &batch.when)],
            );
        }
        let _ = writeln!(shown, "{heading}");
        for row in batch.written() {
            let _ = match row {
                toml::Value::Table(fields) => {
                    writeln!(
                        shown,
                        "{}",
                        toml::Table::from_iter([(table.into(), vec![fields].into())])
                    )
                }
                line => writeln!(shown, "{}", line.as_str().unwrap_or_default()),
            };
        }
    }
    Ok(shown)
}

fn roll(
    tables: &Tables,
    table: &str,
    times: u16,
    mut recipe: Recipe,
    wording: &Wording,
) -> Result<String> {
    let is_for = |theme: &str| !tables.batches(table, theme).is_empty();
    if recipe.theme.is_none() && !is_for(cragsmith::tables::DEFAULT_THEME) {
        recipe.theme = tables.themes().into_iter().find(|theme| is_for(theme));
    }
    recipe.locale.label = Some("Label".into()).filter(|_| table == "label-name");
    let dice = Stream::new(recipe.seed).fork("sample");
    let mut rolls = String::new();
    let mut cliff = generate(&recipe, tables)?;
    let mut searched = 0;
    for nth in 0..times {
        let parts = loop {
            match cragsmith::front::tables::sample(
                &cliff,
                table,
                tables,
                &mut dice.nth(nth.into()),
            )? {
                Ok(parts) => break parts,
                Err(why) if searched == SEARCHED => return Err(why),
                Err(_) => searched += 1,
            }
            cliff = generate(
                &Recipe {
                    seed: recipe.seed.wrapping_add(searched),
                    ..recipe.clone()
                },
                tables,
            )?;
        };
        let view = View::new(&cliff, wording.presentation());
        for (index, (name, passage)) in parts.iter().enumerate() {
            let indent = if index > 0 { "  " } else { "" };
            let name = if name.is_empty() {
                String::new()
            } else {
                format!("{name}: ")
            };
            let secret = if passage.secret.is_empty() {
                String::new()
            } else {
                format!(" {}", secret(&view.plain(&passage.secret)))
            };
            let _ = writeln!(
                rolls,
                "{indent}{name}{}",
                (view.plain(&passage.text) + &secret).trim()
            );
        }
    }
    Ok(rolls)
}

fn secret(text: &str) -> String {
    phrase("tables.secret", &[("secret", &text)])
}

/// How a file was understood.
fn account(file: &FileAccount) -> String {
    let mut lines = vec![file.file.clone()];
    lines.extend(file.tables.iter().flat_map(table_account));
    lines.extend(
        file.left_out
            .iter()
            .map(|what| format!("  {}", phrase("tables.left-out", &[("why", what)]))),
    );
    lines.join("\n") + "\n"
}

fn table_account(table: &TableAccount) -> Vec<String> {
    let mut lines = vec![format!("  {}: {}", table.name, table.summary)];
    if !table.columns.is_empty() {
        let columns = phrase("tables.columns", &[("columns", &table.columns.join("; "))]);
        lines.push(format!("    {columns}"));
    }
    for row in table.rows.iter().take(SHOWN) {
        let name = if row.name.is_empty() {
            String::new()
        } else {
            phrase("tables.name", &[("name", &row.name)])
        };
        lines.push(format!("    {:>10}  {name}{}", row.chance, row.text));
        if !row.secret.is_empty() {
            lines.push(format!("    {:>10}  {}", "", secret(&row.secret)));
        }
    }
    if table.rows.len() > SHOWN {
        let more = phrase(
            "tables.more",
            &[("more", &(table.count - SHOWN)), ("table", &table.name)],
        );
        lines.push(format!("    {more}"));
    }
    lines.extend(table.notes.iter().map(|note| format!("    {note}")));
    lines
}

/// Loading has found what can be seen by reading; this finds what only rolling shows.
fn check(tables: &Tables) -> Result<String> {
    let mut faults = BTreeMap::new();
    let themes = tables.themes();
    let mut note = |error: Error| {
        let fault = error.to_string();
        _ = faults
            .entry(fault.split('(').next().map(String::from))
            .or_insert(fault)
    };
    for theme in &themes {
        let extra: BTreeSet<_> = tables.extra().map(|batch| &*batch.table).collect();
        for trial in 0..TRIALS {
            let recipe = Recipe {
                seed: trial as u64,
                theme: Some(theme.clone()),
                rock: Some(RockKind::ALL[trial % RockKind::ALL.len()]),
                climate: Some(Climate::ALL[trial / RockKind::ALL.len() % Climate::ALL.len()]),
                // Five trials in seven have the usual stocking.
                stocking: Stocking::ALL[(trial % 7).saturating_sub(4)],
                ..Recipe::default()
            };
            match generate(&recipe, tables) {
                Ok(cliff) if trial == 0 => {
                    let rolls = extra.iter().map(|table| {
                        cragsmith::front::tables::sample(&cliff, table, tables, &mut Stream::new(0))
                    });
                    rolls.filter_map(Result::err).take(5).for_each(&mut note);
                }
                Ok(_) => {}
                Err(error) => note(error),
            }
        }
    }
    if !faults.is_empty() {
        return Err(Error::new(Vec::from_iter(faults.into_values()).join("\n")));
    }
    let own = tables.accounts().iter().flat_map(|file| &file.tables);
    let rows: usize = own.map(|table| table.count).sum();
    let cliffs = TRIALS * themes.len();
    Ok(phrase(
        "tables.sound",
        &[("rows", &rows), ("cliffs", &cliffs)],
    ))
}

fn export(folder: &Path, force: bool) -> Result<String> {
    let files = Tables::export();
    for file in files.iter().filter(|_| !force) {
        let path = folder.join(&file.name);
        if std::fs::read(&path).is_ok_and(|there| there != file.text.as_bytes()) {
            return Err(Error::new(format!(
                "{} has been changed. Export to a new folder, or add --force",
                path.display()
            ))
            .with_kind(ErrorKind::Conflict));
        }
    }
    write_all(
        folder,
        files.iter().map(|file| (&*file.name, file.text.as_bytes())),
    )?;
    Ok(phrase(
        "tables.exported",
        &[("files", &files.len()), ("folder", &folder.display())],
    ))
}
