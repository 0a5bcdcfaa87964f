//! Reading what the user names: a code or a file.

use std::ffi::OsStr;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use clap::Args;
use cragsmith::front::text;
use cragsmith::mountain::{Mountain, MountainSheet};
use cragsmith::press::Sheet;
use cragsmith::share::{self, Opened};
use cragsmith::{Cliff, Error, ErrorKind, Result, Tables};

use super::terminal;

/// Room for a picture of 100 megapixels.
const MOST_PICTURE_BYTES: u64 = 320 << 20;

#[derive(Args)]
pub struct Edition {
    /// Roll as that edition did: 1 is cragsmith 0.1. Codes, links and range folders name their own
    #[arg(
        long,
        value_name = "N",
        help_heading = "The cliff (whatever you leave out is rolled)"
    )]
    #[arg(value_parser = clap::value_parser!(u8).range(1..=i64::from(share::EDITION)))]
    pub edition: Option<u8>,
}

impl Edition {
    pub fn or_latest(&self) -> u8 {
        self.edition.unwrap_or(share::EDITION)
    }
}

/// What a CODE|FILE argument names.
pub enum CliffOrMountain {
    Cliff(Box<Cliff>),
    Mountain(Box<Mountain>),
}

pub fn open(source: &OsStr, tables: &Tables) -> Result<CliffOrMountain> {
    open_in(share::EDITION, source, tables)
}

/// A sketch is filled in by this edition. Anything else names its own.
pub fn open_in(edition: u8, source: &OsStr, tables: &Tables) -> Result<CliffOrMountain> {
    let Opened { cliff, notes } = match file(source) {
        Some(path) => {
            let is_picture = path
                .extension()
                .is_some_and(|extension| extension.eq_ignore_ascii_case("png"));
            let bytes = read(
                &path,
                if is_picture {
                    MOST_PICTURE_BYTES
                } else {
                    text::MOST_BYTES
                },
            )?;
            if let Some(opened) = Mountain::open_file(&bytes, tables) {
                return Ok(CliffOrMountain::Mountain(
                    opened
                        .map_err(|error| error.in_file(path.display()))?
                        .into(),
                ));
            }
            share::open_file_in(edition, &bytes, tables)
                .map_err(|error| error.in_file(path.display()))?
        }
        None => {
            let typed = source.to_string_lossy();
            if let Some(opened) = Mountain::open_code(&typed, tables) {
                return Ok(CliffOrMountain::Mountain(opened?.into()));
            }
            share::open_code(&typed, tables)
                .map_err(|error| error.within(format!("`{}`", text::excerpt(&typed))))?
        }
    };
    if cliff.origin.edition == share::EDITION {
        tables.check_read()?;
    }
    notes.into_iter().for_each(terminal::note);
    Ok(CliffOrMountain::Cliff(cliff.into()))
}

pub fn cliff_file(path: &Path) -> Result<Cliff> {
    let bytes = read(path, text::MOST_BYTES)?;
    let opened = share::open_file(&bytes, &Tables::built_in());
    Ok(opened.map_err(|error| error.in_file(path.display()))?.cliff)
}

/// The file that a CODE|FILE argument names, unless it is a code or a link. A folder stands for its cliff or mountain file.
pub fn file(source: &OsStr) -> Option<PathBuf> {
    let path = Path::new(source);
    let typed = source.to_string_lossy();
    if path.is_dir() {
        let [cliff, mountain] = [Sheet::CliffFile.word(), MountainSheet::MountainFile.word()]
            .map(|name| path.join(name));
        return Some(if mountain.exists() && !cliff.exists() {
            mountain
        } else {
            cliff
        });
    }
    let looks_like_path = !typed.contains('#')
        && typed
            .trim()
            .trim_end_matches('.')
            .contains(['.', '/', '\\']);
    (looks_like_path || path.exists()).then(|| path.into())
}

/// A file's bytes. One past `most` is refused without being read whole.
pub fn read(path: &Path, most: u64) -> Result<Vec<u8>> {
    let unreadable = |error: std::io::Error| {
        Error::new(format!("cannot read {}: {error}", path.display())).with_kind(ErrorKind::Io)
    };
    let file = File::open(path).map_err(unreadable)?;
    let size = file.metadata().map_err(unreadable)?.len();
    let mut bytes = Vec::new();
    // A pipe has no size until it is read.
    if size > most
        || file
            .take(most + 1)
            .read_to_end(&mut bytes)
            .map_err(unreadable)? as u64
            > most
    {
        return Err(Error::new(format!(
            "{} is too big: the most is {} MB",
            path.display(),
            most >> 20
        ))
        .with_kind(ErrorKind::Limit));
    }
    Ok(bytes)
}
