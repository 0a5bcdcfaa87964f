//! Reading the files and folders of a referee's own tables.

use std::path::{Path, PathBuf};

use cragsmith::front::text::{self, Format};
use cragsmith::tables::{FileAccount, Original, PURPOSES, Source, TableChoice};
use cragsmith::{Error, Result, Tables};

use super::{source, terminal};

/// The endings that a folder is searched for. Edition 1 took only the first sort.
const TEXT_KINDS: [&str; 5] = ["toml", "txt", "md", "csv", "tsv"];
const OTHER_KINDS: [&str; 6] = ["xlsx", "xlsm", "xls", "ods", "json", "markdown"];
const MOST_DEPTH: usize = 8;
const MOST_FILES: usize = 2000;
/// Of all the files together. A workbook may hold pictures.
const MOST_BYTES: u64 = 64 << 20;
/// Of a file's tables, in one note.
const MOST_NAMED: usize = 6;

#[derive(clap::Args)]
#[command(next_help_heading = "Your own tables")]
pub struct TableOptions {
    /// A file or folder of tables to add to the built-in ones. FILE:TABLE says what it is for: encounters, ledges,
    /// treasure, names, cliff-names, ledge-names, traps, hazards, omens, rumours, or any table. FILE#HEADING:TABLE takes
    /// one table of a file. Can be given many times
    #[arg(long, value_name = "PATH[:TABLE]")]
    pub tables: Vec<PathBuf>,
}

#[derive(Default)]
struct Gathered {
    files: Vec<Original>,
    /// The names of those that edition 1 would have passed over.
    newer: Vec<String>,
    choices: Vec<TableChoice>,
}

impl TableOptions {
    pub fn load(&self) -> Result<Tables> {
        let tables = self.load_for_any_edition()?;
        tables.check_read()?;
        Ok(tables)
    }

    /// Files that today's readers refuse are kept, since an old edition may read them.
    pub fn load_for_any_edition(&self) -> Result<Tables> {
        let mut gathered = Gathered::default();
        self.tables
            .iter()
            .try_for_each(|typed| gathered.add(typed))?;
        let Gathered {
            mut files,
            newer,
            choices,
        } = gathered;
        let sources: Result<Vec<_>> = files.iter().map(decode).collect();
        let read = sources.and_then(|sources| Tables::with_choices(&sources, &choices));
        files.retain(|file| !newer.contains(&file.name));
        let tables = Tables::for_any_edition(files, read);
        tables.warnings().iter().for_each(terminal::note);
        tables
            .accounts()
            .iter()
            .flat_map(notes)
            .for_each(terminal::note);
        Ok(tables)
    }
}

fn decode(Original { name, bytes }: &Original) -> Result<Source> {
    Ok(Source {
        name: name.clone(),
        text: text::read(bytes).map_err(|why| why.in_file(name))?.into(),
    })
}

/// Says what was only guessed of a file, and what of it no cliff will use.
fn notes(account: &FileAccount) -> Vec<String> {
    let file = &account.file;
    let guessed = account
        .tables
        .iter()
        .filter(|table| table.is_guess)
        .take(MOST_NAMED);
    let mut notes =
        Vec::from_iter(guessed.map(|table| format!("{file}: `{}`, {}", table.name, table.summary)));
    let unused = Vec::from_iter(
        account
            .tables
            .iter()
            .filter(|table| table.is_undecided)
            .map(|table| &*table.name),
    );
    if let Some(first) = unused.first() {
        let named = unused[..unused.len().min(MOST_NAMED)].join("`, `");
        let more = if unused.len() > MOST_NAMED {
            " and more"
        } else {
            ""
        };
        let part = if account.tables.len() > 1 {
            format!("#{first}")
        } else {
            String::new()
        };
        let words = PURPOSES.map(|purpose| purpose.word).join(", ");
        notes.push(format!(
            "{file}: no cliff uses `{named}`{more}. Say what a table is for with --tables \"{file}{part}:ledges\". \
             After the colon goes one of: {words}"
        ));
    }
    notes
}

/// Parts `FILE#HEADING:TABLE`. A file may have either mark in its own name, and a Windows path has a colon.
fn parted(typed: &Path) -> (PathBuf, Option<(Option<String>, String)>) {
    let split = typed
        .to_str()
        .filter(|_| !typed.exists())
        .and_then(|typed| typed.rsplit_once(':'));
    let Some((file, table)) =
        split.filter(|(_, table)| !table.is_empty() && !table.contains(['/', '\\']))
    else {
        return (typed.into(), None);
    };
    let marks = file
        .match_indices('#')
        .map(|(at, _)| (&file[..at], &file[at + 1..]));
    let mut marks =
        marks.filter(|(before, _)| !Path::new(file).exists() && Path::new(before).exists());
    match marks.next() {
        Some((file, part)) => (file.into(), Some((Some(part.into()), table.into()))),
        None => (file.into(), Some((None, table.into()))),
    }
}

fn ending(path: &Path) -> String {
    path.extension()
        .unwrap_or_default()
        .to_string_lossy()
        .to_lowercase()
}

impl Gathered {
    fn add(&mut self, typed: &Path) -> Result<()> {
        let (path, chosen) = parted(typed);
        let mut names = Vec::new();
        self.gather(&path, 0, &mut names)?;
        if names.is_empty() {
            let kinds = [&TEXT_KINDS[..], &OTHER_KINDS].concat().join(", .");
            return Err(Error::new(format!(
                "{} holds no tables: no .{kinds} file",
                path.display()
            )));
        }
        if let Some((part, table)) = chosen {
            names.retain(|name| !path.is_dir() || ending(Path::new(name)) != "toml");
            let choice = |file| TableChoice {
                file,
                part: part.clone(),
                table: table.clone(),
            };
            self.choices.extend(names.into_iter().map(choice));
        }
        Ok(())
    }

    /// Takes a file, or those in a folder, and adds their names to `names`.
    fn gather(&mut self, path: &Path, depth: usize, names: &mut Vec<String>) -> Result<()> {
        let refusal =
            |why: &dyn std::fmt::Display| Error::new(why.to_string()).in_file(path.display());
        let size: u64 = self.files.iter().map(|file| file.bytes.len() as u64).sum();
        if depth > MOST_DEPTH || self.files.len() > MOST_FILES || size > MOST_BYTES {
            return Err(refusal(
                &"too many files or folders. Give --tables a folder that holds only tables",
            ));
        }
        if !path.is_dir() {
            names.extend(self.take(path, depth > 0)?);
            return Ok(());
        }
        let entries = std::fs::read_dir(path)
            .and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
        let mut paths: Vec<PathBuf> = entries.map_err(|why| refusal(&why))?;
        paths.sort();
        paths.retain(|path| !is_litter(path));
        paths
            .iter()
            .try_for_each(|path| self.gather(path, depth + 1, names))
    }

    /// Gives the file's name, unless it is passed over.
    fn take(&mut self, path: &Path, is_in_folder: bool) -> Result<Option<String>> {
        let name = path.display().to_string();
        if self.files.iter().any(|file| file.name == name) {
            return Ok(Some(name));
        }
        let kind = ending(path);
        let is_newer = is_in_folder && !TEXT_KINDS.contains(&&*kind);
        let is_read = !is_newer || OTHER_KINDS.contains(&&*kind);
        let bytes = is_read
            .then(|| source::read(path, MOST_BYTES))
            .transpose()?;
        let is_other_json = |bytes: &Vec<u8>| {
            is_newer && kind == "json" && Format::of(bytes) != Format::FoundryTable
        };
        let Some(bytes) = bytes.filter(|bytes| !is_other_json(bytes)) else {
            terminal::note(format!(
                "{name} is passed over, since it is not a kind of file that holds tables"
            ));
            return Ok(None);
        };
        self.newer.extend(is_newer.then(|| name.clone()));
        self.files.push(Original {
            name: name.clone(),
            bytes,
        });
        Ok(Some(name))
    }
}

/// A folder's notes, and the files that editors and systems leave in it, are not tables. Nor are the rule and
/// terrain numbers that lie beside the built-in tables in the source.
fn is_litter(path: &Path) -> bool {
    let name = path
        .file_name()
        .unwrap_or_default()
        .to_string_lossy()
        .to_lowercase();
    let is_stray = [".", "~", "__macosx", "readme", "licen"]
        .iter()
        .any(|start| name.starts_with(start));
    let is_numbers =
        ["rules", "range"].contains(&&*name) && path.with_file_name("whole.toml").exists();
    is_stray || is_numbers
}
