//! An output folder that never replaces the user's work.
//!
//! A manifest in each folder holds the hash and the owner of every file written there. Subfolders have their own, so
//! a range of any size is checked and written one cliff at a time.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use cragsmith::front::text;
use cragsmith::press::Sheet;
use cragsmith::{Error, ErrorKind, Result};
use serde::{Deserialize, Serialize};
use tempfile::TempPath;
use xxhash_rust::xxh3::Xxh3;

use super::interrupt;
use super::lock::Lock;
use super::options::Output;

const MANIFEST: &str = ".cragsmith-manifest";

/// Whose files they are.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Occupant {
    /// The cliff or range. Its untouched files are refreshed freely.
    pub of: String,
    /// For a cliff that no code gives: a digest of where it was read from. Only that source may refresh its files,
    /// which may be the last copy of someone's edits.
    pub source: Option<String>,
    /// A digest of the cliff or cliffs as the file tells of them, edits and all.
    #[serde(default)]
    pub tells: String,
    /// Whatever else decides the bytes, so that a run that was interrupted can skip what it had written.
    pub version: String,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
struct FileRecord {
    name: String,
    hash: String,
    owner: Occupant,
}

/// Why a file may not be written.
#[derive(Debug)]
pub struct Obstacle {
    pub message: String,
    pub yields_to_force: bool,
}

#[derive(Debug, Clone)]
pub struct Folder {
    pub path: PathBuf,
    /// The user's input, resolved. It is never replaced.
    input: Option<PathBuf>,
    force: bool,
}

impl Output {
    /// Where to write: `--out`, or the first of `output/name`, `output/name-2` and so on that is free for `of`, the
    /// files' owner. `obstacle` vets a folder, with any subfolders, once no other run can write there.
    pub fn claim(
        &self,
        name: &str,
        of: &str,
        input: Option<&Path>,
        obstacle: impl Fn(&Folder) -> Option<Obstacle>,
    ) -> Result<(Folder, Lock)> {
        let locked = |path: PathBuf| {
            let lock = Lock::take(&path).map_err(|error| unwritable(&path, &error))?;
            Ok((Folder::new(path, input, self.force), lock))
        };
        if let Some(out) = &self.out {
            let (folder, lock) = locked(out.clone())?;
            return obstacle(&folder).map_or(Ok((folder, lock)), |it| Err(it.into()));
        }
        Self::default_folders(name)
            .filter(|path| !path.is_file())
            .map(locked)
            .find(|claimed| match claimed {
                Ok((folder, _)) => !folder.is_taken(of) && obstacle(folder).is_none(),
                Err(_) => true,
            })
            .expect("the numbers never run out")
    }

    pub fn default_folders(name: &str) -> impl Iterator<Item = PathBuf> {
        let slug = text::slug(name);
        let names = std::iter::once(slug.clone())
            .chain((2..).map(move |number| format!("{slug}-{number}")));
        names.map(|name| Path::new("output").join(name))
    }
}

impl From<Obstacle> for Error {
    fn from(obstacle: Obstacle) -> Self {
        let or_force = match obstacle.yields_to_force {
            true => ", or replace it with --force",
            false => "",
        };
        Self::new(format!(
            "{}, so nothing was written. Choose another folder with --out{or_force}",
            obstacle.message
        ))
        .with_kind(ErrorKind::Conflict)
    }
}

impl Folder {
    pub fn new(path: PathBuf, input: Option<&Path>, force: bool) -> Self {
        Self {
            path,
            input: input.and_then(|input| input.canonicalize().ok()),
            force,
        }
    }

    pub fn within(&self, subfolder: impl AsRef<Path>) -> Self {
        Self {
            path: self.path.join(subfolder),
            ..self.clone()
        }
    }

    pub fn is_input(&self, name: &str) -> bool {
        self.input.is_some() && self.path.join(name).canonicalize().ok() == self.input
    }

    /// The first reason why `owner` may not write these files here.
    pub fn obstacle(&self, names: &[&str], owner: &Occupant) -> Option<Obstacle> {
        let records = self.manifest();
        // Opening a folder's own cliff file speaks for the folder, however that cliff first came.
        let at_home = records
            .iter()
            .any(|record| record.owner.of == owner.of && self.is_input(&record.name));
        let is_ours = |theirs: &Occupant| {
            theirs.of == owner.of
                && (at_home || theirs.source.is_none() || theirs.source == owner.source)
        };
        let obstacle = |name: &str, trouble: &str, yields_to_force| {
            Some(Obstacle {
                message: format!("{} {trouble}", self.path.join(name).display()),
                yields_to_force,
            })
        };
        names.iter().find_map(|name| {
            if self.path.join(name).symlink_metadata().ok()?.is_dir() {
                return obstacle(name, "is a folder", false);
            } else if self.is_input(name) {
                return obstacle(name, "is the input, which is never replaced", false);
            } else if self.force {
                return None;
            }
            match self.record(&records, name) {
                Some(record) if is_ours(&record.owner) => None,
                Some(_) => obstacle(name, "belongs to another cliff or range", true),
                None if records.iter().any(|record| record.name == *name) => {
                    obstacle(name, "has been changed", true)
                }
                None => obstacle(name, "was not written by cragsmith", true),
            }
        })
    }

    /// Whether another cliff or range has files here, of any name.
    fn is_taken(&self, of: &str) -> bool {
        !self.force
            && self
                .manifest()
                .iter()
                .any(|record| record.owner.of != of && self.path.join(&record.name).exists())
    }

    pub fn has_files_of(&self, of: &str) -> bool {
        self.manifest().iter().any(|record| record.owner.of == of)
    }

    /// Whose a file is, if it is still as it was written.
    pub fn owner_of(&self, name: &str) -> Option<Occupant> {
        Some(self.record(&self.manifest(), name)?.owner.clone())
    }

    /// The untouched sheets that tell of another cliff, or of this one as it used to be.
    pub fn stale_sheets(&self, owner: &Occupant) -> impl Iterator<Item = Sheet> {
        let records = self.manifest();
        Sheet::ALL.iter().copied().filter(move |sheet| {
            let differs =
                |it: &FileRecord| it.name == sheet.word() && it.owner.tells != owner.tells;
            // The first test spares hashing the file.
            records.iter().any(differs) && self.record(&records, sheet.word()).is_some_and(differs)
        })
    }

    /// Writes all the files or, if the disk fills, none. Ask [`Self::obstacle`] first.
    pub fn write(&self, files: &[(&str, Vec<u8>)], owner: &Occupant) -> Result<()> {
        // The manifest lands first and vouches for both old and new, so a crash at any point disowns no file.
        let old = self.manifest();
        let is_kept = |record: &&FileRecord| {
            files.iter().all(|(name, _)| *name != record.name)
                || self.record(&old, &record.name) == Some(record)
        };
        let mut records: Vec<_> = old.iter().filter(is_kept).cloned().collect();
        for (name, bytes) in files {
            let record = FileRecord {
                name: (*name).into(),
                hash: digest(bytes),
                owner: owner.clone(),
            };
            records.retain(|old| (&old.name, &old.hash) != (&record.name, &record.hash));
            records.push(record);
        }
        records.sort_by(|a, b| a.name.cmp(&b.name));
        let manifest = serde_json::to_vec(&records).expect("a manifest is plain data");
        let files = files.iter().map(|(name, bytes)| (*name, &bytes[..]));
        write_all(
            &self.path,
            [(MANIFEST, &manifest[..])].into_iter().chain(files),
        )
    }

    /// A manifest that is missing or unreadable vouches for nothing.
    fn manifest(&self) -> Vec<FileRecord> {
        let bytes = fs::read(self.path.join(MANIFEST)).unwrap_or_default();
        serde_json::from_slice(&bytes).unwrap_or_default()
    }

    /// The record for the file as it now is, if it is as it was written.
    fn record<'a>(&self, records: &'a [FileRecord], name: &str) -> Option<&'a FileRecord> {
        let path = self.path.join(name);
        path.symlink_metadata().ok().filter(fs::Metadata::is_file)?;
        let hash = File::open(path).and_then(hash).ok()?;
        records
            .iter()
            .find(|record| record.name == name && record.hash == hash)
    }
}

/// Puts every file in place, in order. If the disk fills, it leaves no file or folder behind.
pub fn write_all<'a>(
    folder: &Path,
    files: impl Iterator<Item = (&'a str, &'a [u8])>,
) -> Result<()> {
    let files: Vec<_> = files
        .map(|(name, bytes)| (folder.join(name), bytes))
        .collect();
    let folders = files.iter().flat_map(|(path, _)| {
        path.ancestors()
            .skip(1)
            .take_while(|folder| !folder.exists())
    });
    let missing: BTreeSet<_> = folders.collect();
    let put_in_place = || -> io::Result<()> {
        let staged = files
            .iter()
            .map(|(path, bytes)| stage(path, bytes))
            .collect::<io::Result<Vec<_>>>()?;
        staged
            .into_iter()
            .zip(&files)
            .try_for_each(|(file, (path, _))| Ok(file.persist(path)?))
    };
    interrupt::undisturbed(|| {
        put_in_place().map_err(|error| {
            // Only folders that are still empty can go.
            missing
                .iter()
                .rev()
                .for_each(|folder| drop(fs::remove_dir(folder)));
            unwritable(folder, &error)
        })
    })
}

fn unwritable(folder: &Path, error: &io::Error) -> Error {
    let folder = folder.display();
    Error::new(format!(
        "cannot write in {folder}: {error}. Choose another folder with --out"
    ))
    .with_kind(ErrorKind::Io)
}

/// Writes a file beside `path`, under a name that goes when it is dropped.
fn stage(path: &Path, bytes: &[u8]) -> io::Result<TempPath> {
    let folder = path.parent().unwrap_or(path);
    fs::create_dir_all(folder)?;
    let mut file = tempfile::Builder::new()
        .prefix(".part-")
        .make_in(folder, |path| File::create_new(path))?;
    file.as_file_mut().write_all(bytes)?;
    Ok(file.into_temp_path())
}

pub fn digest(bytes: &[u8]) -> String {
    hash(bytes).expect("a slice can be read")
}

fn hash(mut bytes: impl io::Read) -> io::Result<String> {
    let mut hasher = Xxh3::new();
    let mut buffer = [0; 1 << 16];
    loop {
        match bytes.read(&mut buffer)? {
            0 => return Ok(format!("{:016x}", hasher.digest())),
            read => hasher.update(&buffer[..read]),
        }
    }
}
