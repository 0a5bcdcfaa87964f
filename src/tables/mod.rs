//! Random tables: the built-in ones, and a referee's own laid over them. `docs/tables.md` is their guide.

mod check;
mod facts;
mod fill;
mod lists;
mod originals;
mod pack;
mod ranges;
mod roller;
mod row;
mod rows;
mod schema;
mod template;

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, LazyLock, OnceLock};

use xxhash_rust::xxh3::Xxh3;

use crate::cliff::Packs;
use crate::keywords::did_you_mean;
use crate::{Error, Field, Result};
pub(crate) use facts::Facts;
use facts::Terms;
pub(crate) use fill::Told;
pub use originals::Original;
pub use pack::Source;
use pack::{Pack, Spot};
pub(crate) use roller::{Card, Miss, Rolled, Roller, Scope, if_any};
pub use row::Row;
pub(crate) use row::{Block, Ground, Tie};

/// Each built-in table of each file, in order: its name, theme, condition and rows.
static BATCHES: &[(&str, &str, &str, &str)] = include!(concat!(env!("OUT_DIR"), "/batches.rs"));
/// The theme of a cliff that names none.
pub const DEFAULT_THEME: &str = "weird";
/// The theme that a new one borrows from, unless it names another.
const LENDER: &str = "classic";

/// The rows that one file gives to one table.
#[derive(Debug, Clone, Default)]
pub struct Batch {
    pub table: Cow<'static, str>,
    /// Empty if they are for every theme.
    pub theme: Cow<'static, str>,
    /// The condition on all of them.
    pub when: Cow<'static, str>,
    /// The rows as written, without their file's layout and comments.
    pub json: Cow<'static, str>,
    pub is_extra: bool,
    read: OnceLock<Result<(Terms, Vec<Row>)>>,
    /// Where each row of an extra batch is written.
    spots: Vec<Spot>,
}

impl Batch {
    fn built_in(&(table, theme, when, json): &'static (&str, &str, &str, &str)) -> Self {
        Self {
            table: table.into(),
            theme: theme.into(),
            when: when.into(),
            json: json.into(),
            ..Self::default()
        }
    }

    /// Batches are kept in this order, so that the names and order of files never change a cliff.
    fn identity(&self) -> [&str; 4] {
        [&self.table, &self.theme, &self.when, &self.json]
    }

    /// Its rows as they are written, one at a time.
    pub fn written(&self) -> impl Iterator<Item = toml::Value> {
        let mut rest = &*self.json;
        std::iter::from_fn(move || {
            // Each row follows the list's bracket or a comma.
            let mut rows = serde_json::Deserializer::from_str(&rest[1..]).into_iter();
            let row = rows.next()?.ok()?;
            rest = &rest[1 + rows.byte_offset()..];
            Some(row)
        })
    }

    /// The condition on its file, and its rows, which are read when they are first wanted.
    pub fn rows(&self) -> Result<(&Terms, &[Row])> {
        let read = self.read.get_or_init(|| {
            let rows = serde_json::from_str::<row::Wording>(&self.json)
                .map_err(|error| Error::new(error.to_string()));
            Ok((self.when.to_string().try_into()?, rows?.0))
        });
        let within = |error: &Error| error.clone().within(format!("the table `{}`", self.table));
        read.as_ref()
            .map(|(terms, rows)| (terms, &rows[..]))
            .map_err(within)
    }
}

#[derive(Debug, Clone, Default)]
pub struct Tables {
    batches: Vec<Arc<Batch>>,
    /// Built-in tables that are dropped, and the theme that they are dropped for; an empty name is all of them.
    replaced: BTreeSet<(String, String)>,
    /// The theme that each new one borrows from.
    lenders: BTreeMap<String, String>,
    /// The extra files' names, without their folders.
    files: Vec<String>,
    warnings: Vec<String>,
    originals: Arc<[Original]>,
    /// Why the originals could not be read.
    fault: Option<Error>,
}

impl Tables {
    pub fn built_in() -> Self {
        // Shared, so that their rows are read once however many sets of tables there are.
        static SHARED: LazyLock<Vec<Arc<Batch>>> =
            LazyLock::new(|| BATCHES.iter().map(Batch::built_in).map(Arc::new).collect());
        Self {
            batches: SHARED.clone(),
            ..Self::default()
        }
    }

    /// The built-in tables with a referee's own laid over them. The error lists the mistakes by file and line.
    pub fn with(sources: &[Source]) -> Result<Self> {
        let mut tables = Self::built_in();
        if sources.is_empty() {
            return Ok(tables);
        }
        tables.originals = sources.iter().map(Original::from).collect();
        let mut pack = Pack::read(sources);
        let built_in = tables.themes();
        let new = pack.batches.iter().map(|batch| batch.theme.to_string());
        let new = new.filter(|theme| !theme.is_empty() && !built_in.contains(theme));
        let named = pack.lenders.iter().map(|(themes, _)| themes.clone());
        tables.lenders = new
            .map(|theme| (theme, LENDER.into()))
            .chain(named)
            .collect();
        tables.replaced = pack.replaced.keys().cloned().collect();
        tables.batches.extend(pack.batches.drain(..).map(Arc::new));
        tables.batches.sort_by(|a, b| {
            a.identity()
                .cmp(&b.identity())
                .then(a.is_extra.cmp(&b.is_extra))
        });
        tables
            .batches
            .dedup_by(|a, b| a.is_extra == b.is_extra && a.identity() == b.identity());
        tables.files =
            BTreeSet::from_iter(sources.iter().map(|source| source.file_name().to_owned()))
                .into_iter()
                .collect();
        tables.warnings = check::check(&tables, &pack)?;
        Ok(tables)
    }

    /// The built-in tables as they are written, for a referee to start from.
    pub fn export() -> Vec<Source> {
        let files: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/files.rs"));
        files
            .iter()
            .map(|&(name, text)| Source {
                name: name.into(),
                text: text.into(),
            })
            .collect()
    }

    /// What is odd in the extra tables, but not wrong.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// Changes with any row of the built-in tables.
    pub fn digest(&self) -> u64 {
        digest(
            self.every()
                .filter(|batch| !batch.is_extra)
                .flat_map(Batch::identity),
        )
    }

    /// Changes with any row of the extra tables, but not with their files' names, order, comments or line endings.
    pub fn extra_digest(&self) -> Option<u64> {
        let rows = self.extra().flat_map(Batch::identity);
        let replaced = self
            .replaced
            .iter()
            .flat_map(|(table, theme)| ["replace", table, theme]);
        let lenders = self
            .lenders
            .iter()
            .flat_map(|(theme, lender)| ["borrows", theme, lender]);
        let mut words = rows.chain(replaced).chain(lenders).peekable();
        words.peek().is_some().then(|| digest(words))
    }

    /// What a cliff records of the extra tables that it was rolled with.
    pub fn packs(&self) -> Option<Packs> {
        self.extra_digest().map(|digest| Packs {
            names: self.files.clone(),
            digest: digest as u32,
        })
    }

    fn every(&self) -> impl Iterator<Item = &Batch> {
        self.batches.iter().map(AsRef::as_ref)
    }

    /// Every batch that is in use, by the name of its table.
    pub fn all(&self) -> impl Iterator<Item = &Batch> {
        self.every()
            .filter(|batch| !self.is_dropped(batch, &batch.theme))
    }

    /// The batches of a referee's own files.
    pub fn extra(&self) -> impl Iterator<Item = &Batch> {
        self.every().filter(|batch| batch.is_extra)
    }

    pub fn themes(&self) -> BTreeSet<String> {
        let themes = self
            .all()
            .map(|batch| &*batch.theme)
            .chain(self.lenders.keys().map(String::as_str));
        themes
            .filter(|theme| !theme.is_empty())
            .collect::<BTreeSet<_>>()
            .into_iter()
            .map(String::from)
            .collect()
    }

    /// Refuses a theme that these tables do not have.
    pub fn check_theme(&self, theme: &str) -> Result<()> {
        if !self.lenders.contains_key(theme)
            && (theme.is_empty() || !self.all().any(|batch| batch.theme == theme))
        {
            let themes = Vec::from_iter(self.themes());
            let hint = did_you_mean(theme, themes.iter().map(String::as_str));
            let themes = themes.join(", ");
            let error = error!(
                Unknown,
                "there is no theme called `{theme}`.{hint} Choose from: {themes}; or add it with ",
                Field::Tables
            );
            return Err(error.about(Field::Theme));
        }
        Ok(())
    }

    /// Refuses a table that does not exist.
    pub fn check_table(&self, table: &str) -> Result<()> {
        if !self
            .named(table)
            .any(|batch| !self.is_dropped(batch, &batch.theme))
        {
            let hint = did_you_mean(table, self.all().map(|batch| &*batch.table));
            refuse!(Unknown, "there is no table called `{table}`.{hint}");
        }
        Ok(())
    }

    /// Whether a table's rows are words for a slot or a name, and not sentences.
    pub(crate) fn holds_words(table: &str) -> bool {
        table.ends_with("-name") || !schema::rolled().any(|name| name == table)
    }

    fn named<'a>(&'a self, table: &str) -> impl Iterator<Item = &'a Batch> + use<'a> {
        let from = &self.batches[self.batches.partition_point(|batch| *batch.table < *table)..];
        from[..from.partition_point(|batch| batch.table == table)]
            .iter()
            .map(AsRef::as_ref)
    }

    fn is_dropped(&self, batch: &Batch, theme: &str) -> bool {
        let is_replaced = |table: &str| {
            ["", theme]
                .iter()
                .any(|of| self.replaced.contains(&(table.into(), (*of).into())))
        };
        !batch.is_extra
            && !self.replaced.is_empty()
            && ["", &batch.table].into_iter().any(is_replaced)
    }

    /// A theme, then the one that it borrows from, and so on.
    fn lineage<'a>(&'a self, theme: &'a str) -> impl Iterator<Item = &'a str> {
        let lender = |theme: &&str| self.lenders.get(*theme).map(String::as_str);
        std::iter::successors(Some(theme), lender).take(self.lenders.len() + 1)
    }

    /// What a cliff of this theme draws on: the rows for every theme, and its own or else borrowed ones.
    pub fn batches(&self, table: &str, theme: &str) -> Vec<&Batch> {
        let mut batches: Vec<_> = self
            .named(table)
            .filter(|batch| !self.is_dropped(batch, theme))
            .collect();
        let own = self
            .lineage(theme)
            .find(|theme| batches.iter().any(|batch| batch.theme == *theme));
        batches.retain(|batch| batch.theme.is_empty() || Some(&*batch.theme) == own);
        batches
    }

    /// The creature with this id, and the condition on its file. A referee's own comes before a built-in one.
    fn creature(&self, id: &str, theme: &str) -> Result<Option<(&Terms, &Row)>> {
        for is_extra in [true, false] {
            for owner in self.lineage(theme).chain([""]) {
                let is_searched =
                    |batch: &&Batch| batch.theme == owner && batch.is_extra == is_extra;
                for batch in self.named("creature").filter(is_searched) {
                    let (heading, rows) = batch.rows()?;
                    match rows.iter().find(|row| row.block().id == id) {
                        Some(row) if !self.is_dropped(batch, theme) => {
                            return Ok(Some((heading, row)));
                        }
                        _ => {}
                    }
                }
            }
        }
        Ok(None)
    }
}

fn digest<'a>(words: impl Iterator<Item = &'a str>) -> u64 {
    let mut hash = Xxh3::new();
    for word in words {
        hash.update(word.as_bytes());
        hash.update(&[0xff]);
    }
    hash.digest()
}
