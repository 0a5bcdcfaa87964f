//! An output folder that never replaces the user's work.
//!
//! A manifest in each folder holds the hash and the owner of every file written there. Subfolders have their own, so
//! a range of any size is checked and written one cliff at a time.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use cragsmith::{Error, ErrorKind, Result};
use serde::{Deserialize, Serialize};
use tempfile::TempPath;
use xxhash_rust::xxh3::Xxh3;

use super::interrupt;

const MANIFEST: &str = ".cragsmith-manifest";

/// Whose files they are.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Owner {
    /// The cliff or range. Its untouched files are refreshed freely.
    pub of: String,
    /// For a cliff that no code gives: a digest of where it was read from. Only that source may refresh its files,
    /// which may be the last copy of someone's edits.
    pub source: Option<String>,
    /// Whatever else decides the bytes, for [`Folder::holds`].
    pub version: String,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
struct Entry {
    name: String,
    hash: String,
    owner: Owner,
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
    pub fn obstacle(&self, names: &[&str], owner: &Owner) -> Option<Obstacle> {
        let entries = self.manifest();
        // Opening a folder's own cliff file speaks for the folder, however that cliff first came.
        let at_home = entries
            .iter()
            .any(|entry| entry.owner.of == owner.of && self.is_input(&entry.name));
        let is_ours = |theirs: &Owner| {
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
            match self.entry(&entries, name) {
                Some(entry) if is_ours(&entry.owner) => None,
                Some(_) => obstacle(name, "belongs to another cliff or range", true),
                None if entries.iter().any(|entry| entry.name == *name) => {
                    obstacle(name, "has been changed", true)
                }
                None => obstacle(name, "was not written by cragsmith", true),
            }
        })
    }

    /// Whether another cliff or range has files here, of any name.
    pub fn is_taken(&self, of: &str) -> bool {
        !self.force
            && self
                .manifest()
                .iter()
                .any(|entry| entry.owner.of != of && self.path.join(&entry.name).exists())
    }

    pub fn has_files_of(&self, of: &str) -> bool {
        self.manifest().iter().any(|entry| entry.owner.of == of)
    }

    /// Whether this very job has already written all these files, so that a run that was interrupted can skip them.
    pub fn holds(&self, names: &[&str], owner: &Owner) -> bool {
        let entries = self.manifest();
        names.iter().all(|name| {
            self.entry(&entries, name)
                .is_some_and(|entry| entry.owner == *owner)
        })
    }

    /// Writes all the files or, if the disk fills, none. Ask [`Self::obstacle`] first.
    pub fn write(&self, files: &[(&str, Vec<u8>)], owner: &Owner) -> Result<()> {
        // The manifest lands first and vouches for both old and new, so a crash at any point disowns no file.
        let old = self.manifest();
        let is_kept = |entry: &&Entry| {
            files.iter().all(|(name, _)| *name != entry.name)
                || self.entry(&old, &entry.name) == Some(entry)
        };
        let mut entries: Vec<_> = old.iter().filter(is_kept).cloned().collect();
        for (name, bytes) in files {
            let entry = Entry {
                name: (*name).into(),
                hash: digest(bytes),
                owner: owner.clone(),
            };
            entries.retain(|old| (&old.name, &old.hash) != (&entry.name, &entry.hash));
            entries.push(entry);
        }
        entries.sort_by(|a, b| a.name.cmp(&b.name));
        let manifest = serde_json::to_vec(&entries).expect("a manifest is plain data");
        let files = files.iter().map(|(name, bytes)| (*name, &bytes[..]));
        write_all(
            &self.path,
            [(MANIFEST, &manifest[..])].into_iter().chain(files),
        )
    }

    /// A manifest that is missing or unreadable vouches for nothing.
    fn manifest(&self) -> Vec<Entry> {
        let bytes = fs::read(self.path.join(MANIFEST)).unwrap_or_default();
        serde_json::from_slice(&bytes).unwrap_or_default()
    }

    /// The entry for the file as it now is, if it is as it was written.
    fn entry<'a>(&self, entries: &'a [Entry], name: &str) -> Option<&'a Entry> {
        let path = self.path.join(name);
        path.symlink_metadata().ok().filter(fs::Metadata::is_file)?;
        let hash = File::open(path).and_then(hash).ok()?;
        entries
            .iter()
            .find(|entry| entry.name == name && entry.hash == hash)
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
            Error::new(format!(
                "cannot write in {}: {error}. Choose another folder with --out",
                folder.display()
            ))
            .with_kind(ErrorKind::Io)
        })
    })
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
    let (mut hasher, mut buffer) = (Xxh3::new(), [0; 1 << 16]);
    loop {
        match bytes.read(&mut buffer)? {
            0 => return Ok(format!("{:016x}", hasher.digest())),
            read => hasher.update(&buffer[..read]),
        }
    }
}
