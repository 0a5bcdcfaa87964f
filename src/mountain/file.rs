//! Reading and writing `mountain.json`, and opening whatever stands for a mountain.

use xxhash_rust::xxh3::xxh3_64;

use super::{MOUNTAIN_FORMAT, Mountain, code, sketch};
use crate::{Result, Tables, cliff_file, share, text};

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
        Ok(mountain)
    }

    /// Whether a share code is a mountain's. One with a typo is nobody's.
    pub fn is_code(typed: &str) -> bool {
        share::edition(typed) == Some(share::MOUNTAIN_MARK)
    }

    /// Opens a share code, or a link that ends in one. Gives nothing if it is not a mountain's.
    pub fn open_code(typed: &str, tables: &Tables) -> Option<Result<Self>> {
        let open = || {
            let (recipe, packs) = code::read(typed)?;
            share::check_packs("mountain", packs, tables)?;
            match packs {
                Some(_) => Self::roll(&recipe, tables),
                None => Self::roll(&recipe, &Tables::built_in()),
            }
        };
        Self::is_code(typed).then(open)
    }

    /// Opens a mountain file, a referee's picture or page, a sketch or a saved code. Gives nothing if the file is
    /// not a mountain's.
    pub fn open_file(bytes: &[u8], tables: &Tables) -> Option<Result<Self>> {
        let text = match share::enclosed(bytes) {
            Some(carried) => carried.into(),
            None => text::decode(bytes).ok()?,
        };
        if text.trim_start().starts_with('{') {
            let is_ours = text.contains("\"camps\"") && !text.contains("\"stances\"");
            is_ours.then(|| Self::from_json(&text))
        } else if text::lines(&text).any(|(_, line)| line.replace(' ', "").starts_with("[[camp]]"))
        {
            Some(sketch::open(&text, tables))
        } else {
            Self::open_code(&text, tables)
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

    pub(super) fn drop_stale_code(&mut self) {
        if self.seal() != self.origin.seal {
            self.code = None;
        }
    }

    pub(super) fn compact(&self) -> String {
        serde_json::to_string(self).expect("a mountain is plain data")
    }
}
