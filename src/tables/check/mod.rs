//! The mistakes that show only once all the tables are together: missing tables, cycles, stray marks.

mod cycles;
mod templates;

use std::collections::BTreeSet;

use super::batch::{BATCHES, Batch};
use super::facts::words;
use super::pack::{FileByte, MOST_FAULTS, Pack};
use super::row::fields::{Fields, PlaceKind, Tie};
use super::row::{Phrasings, Row};
use super::schema::{self, Kind};
use super::store::Tables;
use crate::cliff::{Climate, Feature, Goal, Holder, Mark, RockKind, Shape, Weather, met};
use crate::keywords::did_you_mean;
use crate::{Error, Result};

/// What a story's places can lie from, besides one another.
const PLOT_PLACES: [&str; 4] = ["landmark", "cause", "lair", "post"];
/// How many unused tables are warned of.
const MOST_UNUSED: usize = 100;
const MARK_IN_NAME: &str = "a name cannot hold a mark in braces";
const GRADE_ALOUD: &str = "`text` is read aloud, and a Grade is secret. Move the mark to `secret`";

/// Refuses a pack with mistakes in it, or gives its warnings.
pub fn check(tables: &Tables, pack: &Pack<'_>) -> Result<Vec<String>> {
    let mut checker = Checker::new(tables, pack)?;
    // A file that could not be read would make sound rows elsewhere look wrong.
    if pack.faults.is_empty() {
        checker.check_headings();
        for batch in tables.extra() {
            let kind = Kind::of(&batch.table);
            for (row, spot) in batch.rows()?.1.iter().zip(&batch.spots) {
                if checker.is_weary() {
                    break;
                }
                checker.theme = &batch.theme;
                checker.spot = *spot;
                checker.check_row(row, kind, &[], &[]);
                checker.check_special(&batch.table, row);
            }
        }
        checker.check_cycles()?;
    }
    let Checker {
        faults,
        warnings,
        used,
        ..
    } = checker;
    pack.refuse(faults)?;
    let is_known = |table: &str| {
        schema::rolled().any(|name| name == table)
            || tables.named(table).any(|batch| !batch.is_extra)
    };
    let unused = tables
        .extra()
        .filter(|batch| !batch.is_list && !used.contains(&*batch.table) && !is_known(&batch.table));
    let unused = unused.filter_map(|Batch { table, spots, .. }| {
        let hint = did_you_mean(
            table,
            tables
                .all()
                .filter(|batch| !batch.is_extra)
                .map(|batch| &*batch.table),
        );
        Some((
            *spots.first()?,
            format!("no cliff rolls on `{table}`, and no row has the slot [{table}].{hint}"),
        ))
    });
    let themes = BTreeSet::from_iter(BATCHES.iter().map(|(_, theme, ..)| *theme));
    let misspelt = tables
        .extra()
        .filter(|batch| !themes.contains(&*batch.theme))
        .filter_map(|batch| {
            let hint = did_you_mean(
                &batch.theme,
                themes.iter().copied().filter(|theme| !theme.is_empty()),
            );
            let spot = pack.find((batch.spots.first()?.0, 0), "theme");
            (!hint.is_empty()).then(|| (spot, format!("`{}` is a new theme.{hint}", batch.theme)))
        });
    Ok(pack.warn(
        unused
            .take(MOST_UNUSED)
            .chain(misspelt)
            .chain(warnings)
            .collect(),
    ))
}

/// Whether the names that a table's rows bind hold all over the cliff.
fn binds_names(table: &str) -> bool {
    matches!(
        table,
        "legend"
            | "holder"
            | "massif-cause"
            | "mountain-plot"
            | "mountain-rivals"
            | "mountain-last"
    )
}

struct Checker<'a> {
    tables: &'a Tables,
    pack: &'a Pack<'a>,
    themes: BTreeSet<String>,
    /// The tags that some row sets, and the names that some legend binds.
    tags: BTreeSet<&'a str>,
    bound: BTreeSet<&'a str>,
    /// The tables that a slot names.
    used: BTreeSet<&'a str>,
    theme: &'a str,
    spot: FileByte,
    faults: Vec<(FileByte, Error)>,
    warnings: Vec<(FileByte, String)>,
}

impl<'a> Checker<'a> {
    fn new(tables: &'a Tables, pack: &'a Pack<'a>) -> Result<Self> {
        let mut tags = BTreeSet::from([schema::IN_MASSIF]);
        let mut bound = BTreeSet::from_iter(words(schema::RANGE_NAMES));
        for batch in tables
            .all()
            .filter(|batch| binds_names(&batch.table) || batch.json().contains("\"sets\""))
        {
            for fields in batch.rows()?.1.iter().map(Row::fields) {
                tags.extend(words(&fields.sets));
                bound.extend(
                    fields
                        .lets
                        .keys()
                        .filter(|_| binds_names(&batch.table))
                        .map(String::as_str),
                );
            }
        }
        let (used, theme, spot, faults, warnings) = Default::default();
        Ok(Self {
            tables,
            pack,
            themes: tables.themes(),
            tags,
            bound,
            used,
            theme,
            spot,
            faults,
            warnings,
        })
    }

    /// Notes a mistake, on the line where `words` stand.
    fn fault(&mut self, words: &str, fault: Error) {
        self.faults.push((self.pack.find(self.spot, words), fault));
    }

    fn is_weary(&self) -> bool {
        self.faults.len() > MOST_FAULTS
    }

    /// The themes in which the row in hand can come up.
    fn audience(&self) -> impl Iterator<Item = &str> {
        let all = self
            .themes
            .iter()
            .map(String::as_str)
            .filter(|_| self.theme.is_empty());
        std::iter::once(self.theme).chain(all)
    }

    fn check_headings(&mut self) {
        for ((table, theme), spot) in self
            .pack
            .replaced
            .iter()
            .filter(|((table, _), _)| !table.is_empty())
        {
            if self.is_weary() {
                break;
            } else if !self.tables.named(table).any(|batch| batch.is_extra) {
                let hint = did_you_mean(
                    table,
                    self.tables
                        .batches
                        .iter()
                        .map(|batch| &*batch.table)
                        .filter(|name| name != table),
                );
                self.faults.push((
                    *spot,
                    error!(
                        Unknown,
                        "`{table}` is replaced, but no file has rows for it.{hint}"
                    ),
                ));
            } else if !theme.is_empty() && !self.themes.contains(theme) {
                self.faults.extend(
                    self.tables
                        .check_theme(theme)
                        .err()
                        .map(|error| (*spot, error)),
                );
            }
        }
        for ((theme, lender), spot) in &self.pack.lenders {
            match self.tables.check_theme(lender) {
                Err(error) => self.faults.push((*spot, error)),
                Ok(()) if theme.is_empty() => self
                    .faults
                    .push((*spot, error!("`borrows` needs a `theme` beside it"))),
                Ok(()) if self.tables.lenders[theme] != *lender => self.faults.push((
                    *spot,
                    error!(Conflict, "`{theme}` can borrow from only one theme"),
                )),
                Ok(()) => {}
            }
        }
    }

    /// `names` are bound by the rows that this one is within, and `roles` are their places.
    fn check_row(&mut self, row: &'a Row, kind: Kind, names: &[&'a str], roles: &[&'a str]) {
        let fields = row.fields();
        let names = Vec::from_iter(
            names
                .iter()
                .copied()
                .chain(fields.lets.keys().map(String::as_str)),
        );
        let roles = Vec::from_iter(
            roles
                .iter()
                .copied()
                .chain(fields.tale.place.iter().map(|place| &*place.fields().id))
                .chain(kind.peak_marks()),
        );
        if self.is_weary() {
            return;
        }
        let room = MOST_FAULTS - self.warnings.len();
        for tag in row
            .when
            .tags()
            .filter(|tag| !self.tags.contains(tag.as_str()))
            .take(room)
        {
            let warning = format!(
                "no row sets `{tag}`.{}",
                did_you_mean(tag, self.tags.iter().copied())
            );
            self.warnings
                .push((self.pack.find(self.spot, tag), warning));
        }
        if let Some(tag) = words(&fields.sets).find(|tag| !tag.starts_with('#')) {
            self.fault(
                "sets",
                error!("a fact of your own starts with #: write `#{tag}`"),
            );
        }
        self.check_slots(&row.line, kind, &names, 0);
        self.check_marks(&row.line, kind, &roles);
        for (name, wording) in &fields.lets {
            let others = Vec::from_iter(names.iter().copied().filter(|other| other != name));
            wording
                .0
                .iter()
                .for_each(|row| self.check_row(row, kind, &others, &roles));
        }
        fields
            .wordings()
            .iter()
            .flat_map(|wording| &wording.0)
            .for_each(|row| self.check_row(row, kind, &names, &roles));
        fields.tale.place.iter().for_each(|row| {
            self.check_row(row, Kind::of_place(row.fields().role.at), &names, &roles)
        });
        fields
            .stats
            .encounter
            .iter()
            .chain(&fields.weather.flower)
            .chain(&fields.holding.alarm)
            .for_each(|row| self.check_row(row, kind, &names, &roles));
        for trace in &fields.lane.trail {
            self.check_row(trace, Kind::of("detail"), &names, &roles);
        }
        for way in fields.fork.way.iter().chain(&fields.lane.pitch) {
            self.check_row(way, schema::WAY, &names, &roles);
        }
        self.check_fields(fields);
    }

    fn check_fields(&mut self, fields: &'a Fields) {
        let written = |wording: &'a Phrasings| wording.0.iter().map(Row::gist);
        if let Some(text) = written(&fields.text).find(|text| text.contains("{grade ")) {
            self.fault(text, Error::new(GRADE_ALOUD));
        }
        if let Some(name) = written(&fields.name)
            .chain(written(&fields.tale.landmark_name))
            .find(|name| name.contains('{'))
        {
            self.fault(name, Error::new(MARK_IN_NAME));
        }
        if fields.text.0.iter().any(|row| row.gist().is_empty()) {
            self.fault(
                "text",
                error!("this text is empty. Write something, or remove the row"),
            );
        }
        let met = met(&fields.contents.effects);
        for id in fields.contents.creatures.iter().chain(met) {
            if !self
                .audience()
                .any(|theme| matches!(self.tables.creature(id, theme), Ok(Some(_))))
            {
                let rows = self
                    .tables
                    .named("creature")
                    .filter_map(|batch| batch.rows().ok())
                    .flat_map(|(_, rows)| rows);
                let hint = did_you_mean(
                    id,
                    rows.map(|row| &*row.fields().id)
                        .filter(|other| other != id),
                );
                self.fault(
                    &format!("\"{id}\""),
                    error!(
                        Unknown,
                        "no creature of this theme has the id `{id}`.{hint}"
                    ),
                );
            }
        }
        for (index, place) in fields.tale.place.iter().map(Row::fields).enumerate() {
            let earlier = |id: &str| {
                fields.tale.place[..index]
                    .iter()
                    .map(Row::fields)
                    .find(|other| other.id == id)
            };
            if earlier(&place.id).is_some() || Mark::read(&place.id).is_some() {
                self.fault(
                    &format!("\"{}\"", place.id),
                    error!(
                        Conflict,
                        format!("the id `{}` is taken. Choose another", place.id)
                    ),
                );
            }
            for (tie, id) in &place.role.ties.0 {
                let fault = match (tie, earlier(id).map(|other| other.role.at)) {
                    (_, None) if PLOT_PLACES.contains(&&**id) => continue,
                    (_, None) => error!(
                        Unknown,
                        "`{tie} {id}`: no earlier place has the id `{id}`. Put that place first"
                    ),
                    (Tie::On, Some(at)) if at != PlaceKind::Route => {
                        error!(Conflict, "`on {id}`: `{id}` is not at = \"route\"")
                    }
                    _ => continue,
                };
                self.fault(&format!("{tie} {id}"), fault);
            }
        }
    }

    /// The tables whose rows are not prose.
    fn check_special(&mut self, table: &str, row: &Row) {
        let fields = row.fields();
        let text = row.gist();
        let results = || fields.encounters.dice.0.results().into_iter();
        let covers = |roll| {
            fields
                .encounters
                .results
                .iter()
                .filter(|row| row.range.is_some_and(|range| range.covers(roll)))
                .count()
        };
        let fault = match table {
            "rock" => text.parse::<RockKind>().err(),
            "shape" => text.parse::<Shape>().err(),
            "climate" => text.parse::<Climate>().err(),
            "hollow" => text.parse::<crate::cliff::HollowKind>().err(),
            "goal" => fields.holding.kind.parse::<Goal>().err(),
            "holder" => fields.holding.kind.parse::<Holder>().err(),
            "fork" | "obstacle" if fields.fork.way.len() != 2 => {
                Some(error!("this needs two ways: the short one, then the long"))
            }
            "feature" => text.parse::<Feature>().err(),
            "weather" if fields.weather.flower.len() != Weather::PLACES.len() => {
                Some(Error::new(format!(
                    "a flower has 19 hexes, and this has {}",
                    fields.weather.flower.len()
                )))
            }
            "creature" if fields.stats.mien.len() != 6 => {
                Some(Error::new("`mien` needs six moods, for a D6"))
            }
            "encounter-dice" => results()
                .find(|roll| covers(*roll) != 1)
                .map(|roll| Error::new(format!("`results` needs exactly one row for {roll}"))),
            _ if text.is_empty() && !matches!(table, "weather" | "weather-edges" | "fork") => {
                Some(Error::new(
                    "this row is empty. For a slot that may give nothing, write a choice: [word |]",
                ))
            }
            _ if table.ends_with("-name")
                && schema::rolled().any(|name| name == table)
                && text.contains('{') =>
            {
                Some(Error::new(MARK_IN_NAME))
            }
            _ if row.line.contains("{grade ") && !Tables::holds_words(table) => {
                Some(Error::new(GRADE_ALOUD))
            }
            _ => None,
        };
        self.faults.extend(fault.map(|fault| (self.spot, fault)));
    }
}
