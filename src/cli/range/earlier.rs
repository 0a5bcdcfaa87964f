//! The ranges that earlier runs left where this one may write.

use std::path::PathBuf;

use cragsmith::range::Range;
use serde::Deserialize;

use super::job::{JSON, UNFINISHED};
use crate::cli::folder::{Folder, digest};
use crate::cli::options::Output;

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
struct Heading {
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
        let Heading { seed, edition } = match &unfinished {
            Some(note) => {
                let mut words = note.split_whitespace();
                Heading {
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
        self.folder.has_files_of(&digest(range.identity.as_bytes()))
    }
}
