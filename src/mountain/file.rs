//! Reading and writing `mountain.json`, and opening whatever stands for a mountain.

use std::borrow::Cow;

use xxhash_rust::xxh3::xxh3_64;

use super::edition::MountainJob;
use super::{MOUNTAIN_FORMAT, Mountain, code, sketch};
use crate::{Result, Tables, cliff_file, share, text};

/// What stands for a mountain in a file.
enum MountainSource {
    File,
    Sketch,
    Code,
}

impl MountainSource {
    /// With its text.
    fn in_file(bytes: &[u8]) -> Option<(Self, Cow<'_, str>)> {
        let text = match share::enclosed(bytes) {
            Some(carried) => carried.into(),
            None => text::decode(bytes).ok()?,
        };
        let starts_camp = |line: &str| line.replace(' ', "").starts_with("[[camp]]");
        let held = if text.trim_start().starts_with('{') {
            cliff_file::is_of_a_mountain(&text).then_some(Self::File)
        } else if text::lines(&text).any(|(_, line)| starts_camp(line)) {
            Some(Self::Sketch)
        } else {
            Mountain::is_code(&text).then_some(Self::Code)
        };
        Some((held?, text))
    }
}

impl Mountain {
    /// The mountain file. Its `code` is null if the mountain has been changed since it was rolled.
    pub fn to_json(&self) -> String {
        let mut mountain = self.clone();
        mountain.drop_stale_code();
        cliff_file::lay_out(&mountain.compact())
    }

    /// Reads and checks a mountain file. If it has been edited, the mountain has no code.
    pub fn from_json(json: &str) -> Result<Self> {
        let mut mountain: Self = cliff_file::read_stored(json, "mountain", MOUNTAIN_FORMAT)?;
        mountain
            .check()
            .map_err(|error| cliff_file::located(json, error))?;
        mountain.drop_stale_code();
        if mountain.code.is_none() {
            mountain.follow_legs();
        }
        Ok(mountain)
    }

    /// Whether a share code is a mountain's. One with a typo is nobody's.
    pub fn is_code(typed: &str) -> bool {
        code::edition(typed).is_some()
    }

    /// Opens a share code, or a link that ends in one. Gives nothing if it is not a mountain's.
    pub fn open_code(typed: &str, tables: &Tables) -> Option<Result<Self>> {
        let edition = code::edition(typed)?;
        Some(MountainJob::Code(typed.into()).ask(edition, tables))
    }

    /// The JSON Schema of `mountain.json`.
    pub fn schema() -> String {
        cliff_file::schema_of::<Self>()
    }

    /// Whether a file is a mountain's, sound or not.
    pub fn is_file(bytes: &[u8]) -> bool {
        MountainSource::in_file(bytes).is_some()
    }

    /// Opens a mountain file, a referee's picture or page, a sketch or a saved code. Gives nothing if the file is
    /// not a mountain's.
    pub fn open_file(bytes: &[u8], tables: &Tables) -> Option<Result<Self>> {
        match MountainSource::in_file(bytes)? {
            (MountainSource::File, text) => Some(Self::from_json(&text)),
            (MountainSource::Sketch, text) => Some(sketch::open(&text, tables)),
            (MountainSource::Code, text) => Self::open_code(&text, tables),
        }
    }

    /// A digest of the mountain as it now is.
    pub fn seal(&self) -> String {
        let mut unsealed = self.clone();
        unsealed.origin.seal.clear();
        format!("{:016x}", xxh3_64(unsealed.compact().as_bytes()))
    }

    /// The code that it was rolled from, whatever has been done to it since.
    pub fn first_code(&self) -> String {
        code::spell(&self.origin)
    }

    /// Gives a freshly rolled mountain its code, and the seal that vouches for it.
    pub(super) fn stamp(&mut self) {
        self.code = Some(self.first_code());
        self.origin.seal = self.seal();
    }

    fn drop_stale_code(&mut self) {
        if self.seal() != self.origin.seal {
            self.code = None;
        }
    }

    pub(super) fn compact(&self) -> String {
        serde_json::to_string(self).expect("a mountain is plain data")
    }
}
