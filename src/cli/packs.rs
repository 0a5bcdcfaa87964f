//! Reading the files and folders of a referee's own tables.

use std::path::{Path, PathBuf};

use cragsmith::tables::{Original, Source};
use cragsmith::{Error, Result, Tables, text};

use super::{source, terminal};

const KINDS: [&str; 5] = ["toml", "txt", "md", "csv", "tsv"];
const MOST_DEPTH: usize = 8;
const MOST_FILES: usize = 2000;

#[derive(clap::Args)]
#[command(next_help_heading = "Your own tables")]
pub struct TableOptions {
    /// A file or folder of tables to add to the built-in ones. Can be given many times
    #[arg(long, value_name = "PATH")]
    pub tables: Vec<PathBuf>,
}

impl TableOptions {
    pub fn load(&self) -> Result<Tables> {
        let tables = self.load_for_any_edition()?;
        tables.check_read()?;
        Ok(tables)
    }

    /// Files that today's readers refuse are kept, since an old edition may read them.
    pub fn load_for_any_edition(&self) -> Result<Tables> {
        let mut sources = Vec::new();
        for path in &self.tables {
            let before = sources.len();
            gather(path, 0, &mut sources)?;
            if sources.len() == before {
                return Err(Error::new(format!(
                    "{} holds no tables: no .{} file",
                    path.display(),
                    KINDS.join(", .")
                )));
            }
        }
        let decoded: Result<Vec<_>> = sources.iter().map(decode).collect();
        let read = decoded.and_then(|decoded| Tables::with(&decoded));
        let tables = Tables::for_any_edition(sources, read);
        tables.warnings().iter().for_each(terminal::note);
        Ok(tables)
    }
}

fn decode(Original { name, bytes }: &Original) -> Result<Source> {
    if bytes.starts_with(b"PK\x03\x04") {
        return Err(Error::new(format!(
            "{name}: this is a workbook, a document or a zip. Save it as CSV or plain text, or unpack it"
        )));
    }
    Ok(Source {
        name: name.clone(),
        text: text::decode(bytes).map_err(|why| why.within(name))?.into(),
    })
}

fn gather(path: &Path, depth: usize, sources: &mut Vec<Original>) -> Result<()> {
    let refusal = |why: &dyn std::fmt::Display| Error::new(format!("{}: {why}", path.display()));
    if depth > MOST_DEPTH || sources.len() > MOST_FILES {
        return Err(refusal(
            &"too many files or folders. Give --tables a folder that holds only tables",
        ));
    }
    if !path.is_dir() {
        sources.push(Original {
            name: path.display().to_string(),
            bytes: source::read(path, text::MOST_BYTES)?,
        });
        return Ok(());
    }
    let entries = std::fs::read_dir(path)
        .and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
    let mut paths: Vec<PathBuf> = entries.map_err(|why| refusal(&why))?;
    paths.sort();
    paths
        .iter()
        .filter(|path| holds_tables(path))
        .try_for_each(|path| gather(path, depth + 1, sources))
}

/// A folder's notes, and the files that editors and systems leave in it, are not tables. Nor are the rule and
/// terrain numbers that lie beside the built-in tables in the source.
fn holds_tables(path: &Path) -> bool {
    let name = path
        .file_name()
        .unwrap_or_default()
        .to_string_lossy()
        .to_lowercase();
    let is_litter = [".", "~", "__macosx", "readme", "licen"]
        .iter()
        .any(|start| name.starts_with(start));
    let is_numbers =
        ["rules", "range"].contains(&&*name) && path.with_file_name("whole.toml").exists();
    let is_table = name
        .rsplit_once('.')
        .is_some_and(|(_, kind)| KINDS.contains(&kind));
    !is_litter && !is_numbers && (is_table || path.is_dir())
}
