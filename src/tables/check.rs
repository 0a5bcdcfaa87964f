//! The mistakes that show only once all the tables are together: missing tables, cycles, stray marks.

use std::collections::{BTreeMap, BTreeSet};

use super::facts::words;
use super::fields::{Fields, PlaceKind, Tie};
use super::fill::MOST_DEPTH;
use super::pack::{FileByte, MOST_FAULTS, Pack};
use super::row::{Row, Wording};
use super::schema::{self, Kind};
use super::template::{self, Part, Slot};
use super::{BATCHES, Batch, Tables};
use crate::cliff::{Climate, Effect, Feature, Goal, Holder, Mark, RockKind, Shape, Weather};
use crate::keywords::did_you_mean;
use crate::{Error, Result};

/// What a story's places can lie from, besides one another.
const PLOT_PLACES: [&str; 4] = ["landmark", "cause", "lair", "post"];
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
                (checker.theme, checker.spot) = (&batch.theme, *spot);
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
    let faults = pack.list(pack.faults.iter().cloned().chain(faults).collect());
    if !faults.is_empty() {
        return Err(Error::new(faults.join("\n")));
    }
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
    Ok(pack.list(unused.take(100).chain(misspelt).chain(warnings).collect()))
}

/// Whether the names that a table's rows bind hold all over the cliff.
fn binds_names(table: &str) -> bool {
    matches!(table, "legend" | "holder")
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
    faults: Vec<(FileByte, String)>,
    warnings: Vec<(FileByte, String)>,
}

impl<'a> Checker<'a> {
    fn new(tables: &'a Tables, pack: &'a Pack<'a>) -> Result<Self> {
        let mut tags = BTreeSet::new();
        let mut bound = BTreeSet::new();
        for batch in tables
            .all()
            .filter(|batch| binds_names(&batch.table) || batch.json.contains("\"sets\""))
        {
            for block in batch.rows()?.1.iter().map(Row::block) {
                tags.extend(words(&block.sets));
                bound.extend(
                    block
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
    fn fault(&mut self, words: &str, fault: impl Into<String>) {
        self.faults
            .push((self.pack.find(self.spot, words), fault.into()));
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
                    format!("`{table}` is replaced, but no file has rows for it.{hint}"),
                ));
            } else if !theme.is_empty() && !self.themes.contains(theme) {
                self.faults.extend(
                    self.tables
                        .check_theme(theme)
                        .err()
                        .map(|error| (*spot, error.to_string())),
                );
            }
        }
        for ((theme, lender), spot) in &self.pack.lenders {
            match self.tables.check_theme(lender) {
                Err(error) => self.faults.push((*spot, error.to_string())),
                Ok(()) if theme.is_empty() => self
                    .faults
                    .push((*spot, "`borrows` needs a `theme` beside it".into())),
                Ok(()) if self.tables.lenders[theme] != *lender => self
                    .faults
                    .push((*spot, format!("`{theme}` can borrow from only one theme"))),
                Ok(()) => {}
            }
        }
    }

    /// `names` are bound by the rows that this one is within, and `roles` are their places.
    fn check_row(&mut self, row: &'a Row, kind: Kind, names: &[&'a str], roles: &[&'a str]) {
        let block = row.block();
        let names = Vec::from_iter(
            names
                .iter()
                .copied()
                .chain(block.lets.keys().map(String::as_str)),
        );
        let roles = Vec::from_iter(
            roles
                .iter()
                .copied()
                .chain(block.tale.place.iter().map(|place| &*place.block().id)),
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
        if let Some(tag) = words(&block.sets).find(|tag| !tag.starts_with('#')) {
            self.fault(
                "sets",
                format!("a fact of your own starts with #: write `#{tag}`"),
            );
        }
        self.check_slots(&row.line, kind, &names, 0);
        self.check_marks(&row.line, kind, &roles);
        for (name, wording) in &block.lets {
            let others = Vec::from_iter(names.iter().copied().filter(|other| other != name));
            wording
                .0
                .iter()
                .for_each(|row| self.check_row(row, kind, &others, &roles));
        }
        block
            .wordings()
            .iter()
            .flat_map(|wording| &wording.0)
            .for_each(|row| self.check_row(row, kind, &names, &roles));
        block.tale.place.iter().for_each(|row| {
            self.check_row(row, Kind::of_place(row.block().role.at), &names, &roles)
        });
        block
            .stats
            .encounter
            .iter()
            .chain(&block.weather.flower)
            .chain(&block.holding.alarm)
            .for_each(|row| self.check_row(row, kind, &names, &roles));
        for way in &block.fork.way {
            self.check_row(way, schema::WAY, &names, &roles);
        }
        self.check_block(block);
    }

    fn check_block(&mut self, block: &'a Fields) {
        let written = |wording: &'a Wording| wording.0.iter().map(Row::gist);
        if let Some(text) = written(&block.text).find(|text| text.contains("{grade ")) {
            self.fault(text, GRADE_ALOUD);
        }
        if let Some(name) = written(&block.name)
            .chain(written(&block.tale.landmark_name))
            .find(|name| name.contains('{'))
        {
            self.fault(name, "a name cannot hold a mark in braces");
        }
        if block.text.0.iter().any(|row| row.gist().is_empty()) {
            self.fault(
                "text",
                "this text is empty. Write something, or remove the row",
            );
        }
        let met = block.contents.effects.iter().filter_map(|effect| {
            if let Effect::Meet { creature, .. } = effect {
                Some(creature)
            } else {
                None
            }
        });
        for id in block.contents.creatures.iter().chain(met) {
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
                    rows.map(|row| &*row.block().id).filter(|other| other != id),
                );
                self.fault(
                    &format!("\"{id}\""),
                    format!("no creature of this theme has the id `{id}`.{hint}"),
                );
            }
        }
        for (index, place) in block.tale.place.iter().map(Row::block).enumerate() {
            let earlier = |id: &str| {
                block.tale.place[..index]
                    .iter()
                    .map(Row::block)
                    .find(|other| other.id == id)
            };
            if earlier(&place.id).is_some() || Mark::read(&place.id).is_some() {
                self.fault(
                    &format!("\"{}\"", place.id),
                    format!("the id `{}` is taken. Choose another", place.id),
                );
            }
            for (tie, id) in &place.role.ties.0 {
                let fault = match (tie, earlier(id).map(|other| other.role.at)) {
                    (_, None) if PLOT_PLACES.contains(&&**id) => continue,
                    (_, None) => format!(
                        "`{tie} {id}`: no earlier place has the id `{id}`. Put that place first"
                    ),
                    (Tie::On, Some(at)) if at != PlaceKind::Route => {
                        format!("`on {id}`: `{id}` is not at = \"route\"")
                    }
                    _ => continue,
                };
                self.fault(&format!("{tie} {id}"), fault);
            }
        }
    }

    /// The tables whose rows are not prose.
    fn check_special(&mut self, table: &str, row: &Row) {
        let block = row.block();
        let text = row.gist();
        let results = || block.encounters.dice.0.results().into_iter();
        let covers = |roll| {
            block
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
            "goal" => block.holding.kind.parse::<Goal>().err(),
            "holder" => block.holding.kind.parse::<Holder>().err(),
            "fork" | "obstacle" if block.fork.way.len() != 2 => {
                Some(error!("this needs two ways: the short one, then the long"))
            }
            "feature" => text.parse::<Feature>().err(),
            "weather" if block.weather.flower.len() != Weather::PLACES.len() => {
                Some(Error::new(format!(
                    "a flower has 19 hexes, and this has {}",
                    block.weather.flower.len()
                )))
            }
            "creature" if block.stats.mien.len() != 6 => {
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
                Some(Error::new("a name cannot hold a mark in braces"))
            }
            _ if row.line.contains("{grade ") && !Tables::holds_words(table) => {
                Some(Error::new(GRADE_ALOUD))
            }
            _ => None,
        };
        self.faults
            .extend(fault.map(|fault| (self.spot, fault.to_string())));
    }

    fn check_slots(&mut self, template: &'a str, kind: Kind, names: &[&str], depth: usize) {
        if depth > MOST_DEPTH {
            return self.fault("[[", "these choices nest more than 32 deep");
        }
        for part in template::parts(template) {
            match part {
                _ if self.is_weary() => return,
                Err(error) => self.fault(template, error.to_string()),
                Ok(Part::Slot(Slot::Choice(choices), _)) => {
                    choices
                        .into_iter()
                        .for_each(|choice| self.check_slots(choice, kind, names, depth + 1));
                }
                Ok(Part::Slot(Slot::Named(name), _))
                    if names.contains(&name) || kind.knows(name) => {}
                Ok(Part::Slot(Slot::Named(name), _)) if schema::is_fact_slot(name) => {
                    self.fault(
                        &format!("[{name}"),
                        format!("[{name}] stands for nothing in this table"),
                    );
                }
                Ok(Part::Slot(Slot::Bound(name), _)) if self.bound.contains(name) => {
                    _ = self.used.insert(name)
                }
                Ok(Part::Slot(Slot::Named(name) | Slot::Bound(name), _)) => {
                    self.check_table(name, names)
                }
                Ok(_) => {}
            }
        }
    }

    fn check_table(&mut self, name: &'a str, names: &[&str]) {
        self.used.insert(name);
        let has_rows = |batch: &&Batch| batch.json != "[]";
        if self
            .audience()
            .any(|theme| self.tables.batches(name, theme).iter().any(has_rows))
        {
            return;
        }
        let fault = match name
            .split_once(':')
            .map(|(_, form)| form.parse::<crate::grammar::Form>())
        {
            Some(Err(error)) => error.to_string(),
            _ => {
                let known = self
                    .tables
                    .all()
                    .map(|batch| &*batch.table)
                    .chain(names.iter().copied());
                let hint = did_you_mean(name, known.filter(|other| *other != name));
                let theme = if self.tables.check_table(name).is_ok() {
                    " with rows for this theme"
                } else {
                    ""
                };
                format!(
                    "there is no table called `{name}`{theme}.{hint} Add it, or write \\[ and \\] for plain brackets"
                )
            }
        };
        self.fault(&format!("{name}]"), fault);
    }

    fn check_marks(&mut self, template: &str, kind: Kind, roles: &[&str]) {
        for (_, mark) in template::marks(template).take(200) {
            let braced = format!("{{{mark}}}");
            // Not every cliff has an S12, so a row cannot name one.
            let is_sound = Mark::read(mark).is_some() && !mark.starts_with(['S', 'P', 'R']);
            // What a slot will put in a mark is not known yet.
            if mark.contains('[') || roles.contains(&mark) || kind.knows(&braced) || is_sound {
                continue;
            }
            let fault = match mark.split_once(' ') {
                Some(("test", test)) => test
                    .parse::<crate::cliff::Test>()
                    .err()
                    .map(|error| error.to_string()),
                Some(("harm", harm)) => harm
                    .parse::<crate::cliff::Harm>()
                    .err()
                    .map(|error| error.to_string()),
                _ => None,
            };
            let hint = did_you_mean(
                mark,
                roles.iter().copied().chain(["cliff", "ground", "summit"]),
            );
            let mend =
                "Marks look like {12 m}, {test luck} or a place's id; write \\{ for a plain brace";
            self.fault(
                &braced,
                fault.unwrap_or(format!(
                    "`{braced}` means nothing in this table.{hint} {mend}"
                )),
            );
        }
    }

    /// Finds the tables that can never finish a roll, because every row leads back round or too deep.
    fn check_cycles(&mut self) -> Result<()> {
        let mut endless = BTreeMap::<&str, (FileByte, Vec<&Row>, &str)>::new();
        for batch in self.tables.extra().filter(|batch| !batch.spots.is_empty()) {
            if self
                .tables
                .batches(&batch.table, &batch.theme)
                .iter()
                .all(|batch| batch.is_extra)
            {
                endless
                    .entry(&batch.table)
                    .or_insert((batch.spots[0], Vec::new(), ""))
                    .1
                    .extend(batch.rows()?.1);
            }
        }
        for _ in 0..MOST_DEPTH {
            let waiting = BTreeSet::from_iter(endless.keys().copied());
            endless.retain(|_, (_, rows, next)| {
                let blocks = |row: &&'a Row| {
                    blocker(
                        row.gist(),
                        &|name| waiting.contains(name) && !row.block().lets.contains_key(name),
                        0,
                    )
                };
                rows.iter()
                    .all(|row| blocks(row).inspect(|name| *next = name).is_some())
            });
        }
        for (table, (spot, ..)) in endless.iter().take(20) {
            let mut path = vec![*table];
            while let Some((.., next)) = endless
                .get(path[path.len() - 1])
                .filter(|_| path.len() < 8 && !path[1..].contains(table))
            {
                path.push(next);
            }
            let fault = "goes round in a cycle, or nests more than 32 deep. Give one of them a row without that slot";
            self.faults
                .push((*spot, format!("`{}` {fault}", path.join("` → `"))));
        }
        Ok(())
    }
}

/// A table that `template` cannot be filled without, if `is_endless` holds of one.
fn blocker<'a>(
    template: &'a str,
    is_endless: &dyn Fn(&str) -> bool,
    depth: usize,
) -> Option<&'a str> {
    template::parts(template)
        .flatten()
        .find_map(|part| match part {
            Part::Slot(Slot::Named(name) | Slot::Bound(name), _) => {
                (is_endless(name) && !Kind::of("").knows(name)).then_some(name)
            }
            Part::Slot(Slot::Choice(choices), _) if depth < MOST_DEPTH => choices
                .iter()
                .map(|choice| blocker(choice, is_endless, depth + 1))
                .collect::<Option<Vec<_>>>()?
                .pop(),
            _ => None,
        })
}
