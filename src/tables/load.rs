//! Laying a referee's files over the built-in tables.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::account::{FileAccount, TableAccount};
use super::assign::{self, ListFile, OwnList};
use super::batch::Batch;
use super::pack::{Pack, Unread};
use super::source::{Original, Source, TableChoice};
use super::store::Tables;
use super::{check, import, list_rows};
use crate::Result;
use crate::order::Order;
use crate::text::{self, Format, MOST_TABLE_BYTES, Sort};

/// The theme that a new one borrows from, unless it names another.
const LENDER: &str = "classic";
/// Of all the files together, as text.
const MOST_PACK_BYTES: usize = 4 * MOST_TABLE_BYTES;

impl Tables {
    /// The built-in tables with a referee's own laid over them. The error lists the mistakes by file and line.
    pub fn with(sources: &[Source]) -> Result<Self> {
        Self::with_choices(sources, &[])
    }

    /// As [`Self::with`], where the referee has said what some of the files are for.
    pub fn with_choices(sources: &[Source], choices: &[TableChoice]) -> Result<Self> {
        let mut tables = Self::built_in();
        if sources.is_empty() {
            return Ok(tables);
        }
        check_sizes(sources)?;
        // They are checked against every theme. All are asked for before any is missed, to be fetched together.
        let fetched = Vec::from_iter(tables.all().map(Batch::fetched));
        fetched.into_iter().try_for_each(|rows| rows.map(drop))?;
        let mut pack = Pack::new(sources);
        tables.accounts = read(&mut pack, sources, choices)?;
        tables.originals = sources.iter().map(Original::from).collect();
        let names = BTreeSet::from_iter(sources.iter().map(Source::file_name));
        tables.files = names.into_iter().map(Into::into).collect();
        tables.take(&mut pack);
        tables.warnings = check::check(&tables, &pack)?;
        Ok(tables)
    }

    fn take(&mut self, pack: &mut Pack<'_>) {
        let built_in = self.themes();
        let themes = pack.batches.iter().map(|batch| batch.theme.to_string());
        let new = themes.filter(|theme| !theme.is_empty() && !built_in.contains(theme));
        let named = pack.lenders.iter().map(|(themes, _)| themes.clone());
        self.lenders = new
            .map(|theme| (theme, LENDER.into()))
            .chain(named)
            .collect();
        self.replaced = pack.replaced.keys().cloned().collect();
        self.batches.extend(pack.batches.drain(..).map(Arc::new));
        fn order(batch: &Batch) -> ([&str; 4], bool, bool) {
            (batch.identity(), batch.is_extra, batch.is_spare)
        }
        self.batches.order_by(|a, b| order(a).cmp(&order(b)));
        self.batches.dedup_by(|a, b| order(a) == order(b));
    }
}

fn check_sizes(sources: &[Source]) -> Result<()> {
    for source in sources {
        let checked = text::check_size(&source.text, MOST_TABLE_BYTES, "a file of tables");
        checked.map_err(|error| error.in_file(&source.name))?;
    }
    if sources
        .iter()
        .map(|source| source.text.len())
        .sum::<usize>()
        > MOST_PACK_BYTES
    {
        let most = MOST_PACK_BYTES >> 20;
        refuse!(
            Limit,
            "these files of tables are too big: together they can be {most} MB"
        );
    }
    Ok(())
}

/// Fills the pack, and gives an account of each file.
fn read(
    pack: &mut Pack<'_>,
    sources: &[Source],
    choices: &[TableChoice],
) -> Result<Vec<FileAccount>> {
    let mut accounts = Vec::new();
    let mut files = Vec::new();
    for (index, source) in sources.iter().enumerate() {
        let text = pack.sources[index].1.clone();
        let name = source.file_name();
        let ending = name.rsplit('.').next().unwrap_or_default().to_lowercase();
        let format = Format::of_text(&text);
        if ending == "toml" || format == Format::TomlTables && text.parse::<toml::Table>().is_ok() {
            if choices.iter().any(|choice| choice.file == source.name) {
                let error = error!(
                    Conflict,
                    "a TOML file says itself which tables it has. Give it alone"
                );
                return Err(error.in_file(&source.name));
            }
            let before = pack.batches.len();
            let read = pack.read_toml(index, &text);
            pack.note(index, read);
            accounts.push(FileAccount::of_toml(&source.name, &pack.batches[before..]));
            continue;
        }
        let imported = pack
            .note(index, lists(&text, format, &ending))
            .unwrap_or_default();
        accounts.push(FileAccount::of_lists(
            &source.name,
            &text,
            &imported.omitted,
        ));
        if !imported.lists.is_empty() {
            files.push(ListFile {
                index,
                name: source.name.clone(),
                stem: stem(name).into(),
                has_other_slots: imported.has_other_slots,
                lists: imported.lists.into_iter().map(OwnList::new).collect(),
            });
        }
    }
    let slotted = assign::assign(&mut files, &pack.batches, choices)?;
    for file in &files {
        let is_wanted = |table: &str| assign::is_built_in(table) || slotted.contains(table);
        for own in &file.lists {
            let mut account =
                TableAccount::of_list(own, own.table.as_deref().is_some_and(is_wanted));
            account.notes.extend(add(pack, file, own));
            accounts[file.index].tables.push(account);
        }
    }
    Ok(accounts)
}

/// "detail" for `detail.csv.txt`, but all of "St. Anne's encounters".
fn stem(mut name: &str) -> &str {
    while let Some((before, ending)) = name.rsplit_once('.') {
        if before.is_empty() || ending.contains(' ') {
            break;
        }
        name = before;
    }
    name
}

fn lists(text: &str, format: Format, ending: &str) -> Result<import::Imported, Unread> {
    let fault = match format {
        Format::Foreign(foreign) => foreign.refusal().to_string(),
        Format::CliffFile => {
            "this JSON is not a Foundry RollTable. Save its rows as a list, one to a line".into()
        }
        Format::Page => {
            "this is a web page. Copy its table into a spreadsheet, or a plain text file".into()
        }
        // A table of terrains by hex, or of four-digit rolls, only looks like a map.
        Format::HexKey | Format::TextMapper => String::new(),
        _ if format.sort() == Sort::Map => "this is a map, and holds no tables".into(),
        _ => String::new(),
    };
    if !fault.is_empty() {
        return Err((0, fault).into());
    }
    let imported = import::read(text, format, ending)?;
    if imported.lists.is_empty() {
        let fault = "there are no rows here. Write one entry a line, or a table";
        return Err((0, fault.into()).into());
    }
    Ok(imported)
}

/// Adds a list to its table, and keeps it under its own name too. A mistake in one that nothing uses does not stand
/// in the way of the rest of its file, and is given back as a note.
fn add(pack: &mut Pack<'_>, file: &ListFile, own: &OwnList) -> Option<String> {
    if let Some(table) = &own.table {
        let batch = pack.note(file.index, list_rows::batch(file.index, &own.list, table));
        pack.batches.extend(batch);
        if *table == own.name {
            return None;
        }
    }
    let is_spare = !own.is_slotted && (own.table.is_some() || !file.has_one_list());
    match list_rows::batch(file.index, &own.list, &own.name) {
        Ok(batch) => pack.batches.push(Batch { is_spare, ..batch }),
        Err(Unread(at, fault)) if is_spare => {
            let line = text::LineCounter::new(&pack.sources[file.index].1).place(at);
            return Some(format!(
                "It cannot be used as it is. On line {line}, {fault}"
            ));
        }
        Err(fault) => _ = pack.note::<()>(file.index, Err(fault)),
    }
    None
}
