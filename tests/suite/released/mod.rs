//! What users stored with released versions, in `tests/released/`. Nothing writes those files again: if a test here
//! fails, the product is wrong.

mod edition_1;
mod edition_2;

use std::fs;
use std::path::{Path, PathBuf};

pub use edition_1::assert_whole;

use crate::desk::Desk;

fn folder(version: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("tests/released")
        .join(version)
}

/// A desk with a copy of all that a version stored.
fn desk(version: &str) -> Desk {
    let desk = Desk::new();
    copy(&folder(version), &desk.path(""));
    desk
}

fn copy(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
        let to = to.join(entry.file_name());
        if entry.path().is_dir() {
            copy(&entry.path(), &to);
        } else {
            fs::write(to, fs::read(entry.path()).unwrap()).unwrap();
        }
    }
}
