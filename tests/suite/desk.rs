//! An empty folder in which to run the command as a user would.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

pub struct Desk(tempfile::TempDir);

impl Desk {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    /// Arguments are split at spaces.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_cragsmith"));
        command
            .args(arguments.split_whitespace())
            .current_dir(&self.0);
        command
    }

    /// What a command that must succeed prints, with its notes.
    pub fn run(&self, arguments: &str) -> String {
        let output = self.command(arguments).output().unwrap();
        let printed = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert!(output.status.success(), "{arguments}: {printed}");
        printed
    }

    /// Asserts that a command is refused with these words, and changes no file.
    pub fn refuses(&self, arguments: &str, words: &str) {
        let before = self.files();
        let output = self.command(arguments).output().unwrap();
        let message = String::from_utf8_lossy(&output.stderr);
        assert!(
            matches!(output.status.code(), Some(1 | 2)) && message.contains(words),
            "{arguments}: {message}"
        );
        assert!(self.files() == before, "{arguments} left something behind");
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.path(name), contents).unwrap();
    }

    /// Every file's bytes, and every folder.
    pub fn files(&self) -> BTreeMap<PathBuf, Vec<u8>> {
        fn gather(folder: &Path, found: &mut BTreeMap<PathBuf, Vec<u8>>) {
            for path in fs::read_dir(folder)
                .unwrap()
                .map(|entry| entry.unwrap().path())
            {
                if path.is_dir() {
                    gather(&path, found);
                }
                found.insert(path.clone(), fs::read(path).unwrap_or_default());
            }
        }
        let mut found = BTreeMap::new();
        gather(self.0.path(), &mut found);
        found
    }
}
