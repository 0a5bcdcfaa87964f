//! The seal, which tells whether a cliff is still the one that its code gives.
//!
//! It is a digest of the cliff as the program would write it, so spaces, the order of keys and the spelling of numbers
//! are not edits. It covers the code and the recipe too, so neither can be borrowed from another cliff.

use std::io;

use serde::Serialize;
use serde_json::ser::{CompactFormatter, Formatter};
use xxhash_rust::xxh3::xxh3_64;

use crate::Cliff;

/// Writes -0 as 0, as many editors would.
struct OneZero;

impl Formatter for OneZero {
    fn write_f64<W: ?Sized + io::Write>(&mut self, to: &mut W, number: f64) -> io::Result<()> {
        CompactFormatter.write_f64(to, number + 0.0)
    }
}

pub(super) fn written(cliff: &Cliff) -> String {
    let mut json = Vec::with_capacity(1 << 17);
    cliff
        .serialize(&mut serde_json::Serializer::with_formatter(
            &mut json, OneZero,
        ))
        .expect("a cliff is plain data");
    let json = String::from_utf8(json).expect("JSON is UTF-8");
    // Format 1 has no `way`, and its seals were made without one.
    if cliff.format == 1 {
        return json.replacen(r#""way":"up","#, "", 1);
    }
    json
}

fn digest(written: &str) -> String {
    let (sealed, _) = written
        .rsplit_once(r#""seal":"#)
        .expect("the seal is the last field");
    format!("{:016x}", xxh3_64(sealed.as_bytes()))
}

/// The seal that the cliff would have as it now is.
pub fn seal(cliff: &Cliff) -> String {
    digest(&written(cliff))
}

/// The cliff file on one line, with no code unless the seal holds.
pub fn compact(cliff: &Cliff) -> String {
    let json = written(cliff);
    if cliff.code.is_none() || digest(&json) == cliff.origin.seal {
        return json;
    }
    written(&Cliff {
        code: None,
        ..cliff.clone()
    })
}

impl Cliff {
    /// Drops the share code if the cliff has been changed since it was rolled. Call it after any edit in memory;
    /// reading and writing the cliff file do so themselves.
    pub fn drop_stale_code(&mut self) {
        if self.code.is_some() && seal(self) != self.origin.seal {
            self.code = None;
        }
    }
}
