//! The ranges that earlier runs left where this one may write.

use std::path::PathBuf;

use cragsmith::Result;
use cragsmith::press::Sheet;
use cragsmith::range::{Range, pages};
use serde::Deserialize;

use crate::cli::folder::{Folder, Occupant, digest};
use crate::cli::options::Output;
use crate::cli::source;

pub const JSON: &str = "range.json";
/// Holds the seed and the edition while a run is under way.
pub const UNFINISHED: &str = ".unfinished";
/// Folders from before there were two editions name none.
const FIRST_EDITION: u8 = 1;

pub struct Earlier {
    folder: Folder,
    pub seed: u64,
    pub edition: u8,
    pub is_finished: bool,
}

/// The top of `range.json`.
#[derive(Deserialize)]
struct RangeHeader {
    seed: String,
    edition: Option<u8>,
}

impl Earlier {
    pub fn all(output: &Output, name: &str) -> Vec<Self> {
        let paths: Vec<_> = match &output.out {
            Some(out) => vec![out.clone()],
            None => Output::default_folders(name)
                .take_while(|folder| folder.exists())
                .collect(),
        };
        paths.into_iter().filter_map(Self::at).collect()
    }

    fn at(path: PathBuf) -> Option<Self> {
        let read = |name| std::fs::read_to_string(path.join(name)).ok();
        let unfinished = read(UNFINISHED);
        let RangeHeader { seed, edition } = match &unfinished {
            Some(note) => {
                let mut words = note.split_whitespace();
                RangeHeader {
                    seed: words.next()?.into(),
                    edition: words.next().and_then(|edition| edition.parse().ok()),
                }
            }
            None => serde_json::from_str(read(JSON)?.trim_start_matches('\u{feff}')).ok()?,
        };
        Some(Self {
            seed: seed.parse().ok()?,
            edition: edition.unwrap_or(FIRST_EDITION),
            is_finished: unfinished.is_none(),
            folder: Folder::new(path, None, false),
        })
    }

    pub fn holds(&self, range: &Range) -> bool {
        self.folder.has_files_of(&owner(range).of)
    }

    /// Puts the cliffs that the referee has edited here in place of the range's own.
    pub fn lend_edits(&self, range: &mut Range) -> Result<()> {
        let hexes = Vec::from_iter(range.mountains.iter().map(|it| it.hex.clone()));
        for hex in hexes {
            let folder = self.folder.within(pages::hex_folder(&hex));
            if is_edited(&folder) {
                let cliff = source::cliff_file(&folder.path.join(Sheet::CliffFile.word()))?;
                range.replace(&hex, cliff)?;
            }
        }
        Ok(())
    }
}

/// Whose a range's files are.
pub fn owner(range: &Range) -> Occupant {
    Occupant {
        of: digest(range.identity.as_bytes()),
        ..Occupant::default()
    }
}

/// Whether a hex's folder has a cliff file that no range wrote. One that `open` or `reroll` put there is the
/// referee's too, and is told by having no version.
pub fn is_edited(hex: &Folder) -> bool {
    let name = Sheet::CliffFile.word();
    hex.path.join(name).is_file() && hex.owner_of(name).is_none_or(|it| it.version.is_empty())
}
