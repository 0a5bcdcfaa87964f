//! All the tables that a cliff is rolled with.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, LazyLock};

use xxhash_rust::xxh3::Xxh3;

use super::account::FileAccount;
use super::batch::{BATCHES, Batch};
use super::facts::Terms;
use super::row::Row;
use super::source::{Original, Source};
use super::{purpose, schema};
use crate::cliff::Packs;
use crate::keywords::did_you_mean;
use crate::text::slug;
use crate::{Error, Field, Result};

#[derive(Debug, Clone, Default)]
pub struct Tables {
    pub(super) batches: Vec<Arc<Batch>>,
    /// Built-in tables that are dropped, and the theme that they are dropped for; an empty name is all of them.
    pub(super) replaced: BTreeSet<(String, String)>,
    /// The theme that each new one borrows from.
    pub(super) lenders: BTreeMap<String, String>,
    /// The extra files' names, without their folders.
    pub(super) files: Vec<String>,
    pub(super) warnings: Vec<String>,
    pub(super) accounts: Vec<FileAccount>,
    pub(super) originals: Arc<[Original]>,
    /// Why the originals could not be read.
    pub(super) fault: Option<Error>,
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

    /// How each of the extra files was understood.
    pub fn accounts(&self) -> &[FileAccount] {
        &self.accounts
    }

    /// The table that a referee means by a word: its name, the title of one of their own, or its purpose.
    pub fn meant(&self, word: &str) -> Result<String> {
        let name = slug(word);
        let mut own = self.accounts.iter().flat_map(|file| &file.tables);
        let titled = own
            .find(|table| slug(&table.title) == name)
            .map(|table| &*table.name);
        let guesses = [Some(word), Some(&name), titled, purpose::named(&name)];
        match guesses
            .into_iter()
            .flatten()
            .find(|name| self.check_table(name).is_ok())
        {
            Some(name) => Ok(name.into()),
            None => self.check_table(word).map(|()| word.into()),
        }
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

    /// The batches of a referee's own files that a cliff may draw on.
    pub fn extra(&self) -> impl Iterator<Item = &Batch> {
        self.every()
            .filter(|batch| batch.is_extra && !batch.is_spare)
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
    pub(crate) fn check_table(&self, table: &str) -> Result<()> {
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

    pub(super) fn named<'a>(&'a self, table: &str) -> impl Iterator<Item = &'a Batch> + use<'a> {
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
    pub(super) fn creature(&self, id: &str, theme: &str) -> Result<Option<(&Terms, &Row)>> {
        for is_extra in [true, false] {
            for owner in self.lineage(theme).chain([""]) {
                let is_searched =
                    |batch: &&Batch| batch.theme == owner && batch.is_extra == is_extra;
                for batch in self.named("creature").filter(is_searched) {
                    let (heading, rows) = batch.rows()?;
                    match rows.iter().find(|row| row.fields().id == id) {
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
