//! Released editions of the generator, each frozen as a WebAssembly module in `editions/`.
//!
//! An old edition's codes, seeds and maps are handed to its module, which gives back cliff files. So the living
//! generator holds no old code, and is free to change.

#[cfg(target_family = "wasm")]
mod host;
#[cfg(not(target_family = "wasm"))]
mod interpreter;

#[cfg(target_family = "wasm")]
use host::run;
#[cfg(target_family = "wasm")]
pub use host::{Runner, run_with};
#[cfg(not(target_family = "wasm"))]
use interpreter::run;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::{Cliff, Error, Field, Recipe, Result, Tables};

/// The generator's edition, and the first character of its share codes. It rises with each release that would give
/// any seed a different cliff.
pub const EDITION: u8 = 2;

/// An edition before this one.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Frozen(u8);

/// What a module can be asked. `editions/1.rs` is the other side.
#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Job<'a> {
    Roll(&'a Recipe),
    Code(&'a str),
    Sketch,
    Reroll(Vec<&'a str>),
    Range(Value),
    /// A `MountainJob`. Edition 1 has none.
    Mountain(Value),
}

/// A cliff file in the format of the edition that wrote it, and what that edition had to say.
#[derive(Deserialize)]
pub(crate) struct Written {
    pub file: String,
    pub notes: Vec<String>,
}

impl Written {
    pub fn cliff(&self) -> Result<Cliff> {
        Cliff::from_json(&self.file)
    }
}

impl Frozen {
    /// Nothing for the living edition. An edition that this release does not know is refused.
    pub fn of(edition: u8) -> Result<Option<Self>> {
        match edition {
            EDITION => Ok(None),
            1..EDITION => Ok(Some(Self(edition))),
            0 => refuse!(
                Version,
                "there is no edition 0. The editions are 1 to {EDITION}"
            ),
            _ => refuse!(
                Version,
                "edition {edition} is newer than this release of cragsmith, which has editions 1 to {EDITION}. \
                 Upgrade it, or ask for the cliff.json or topo.png"
            ),
        }
    }

    /// The module reads `file`, and the referee's tables, with its own readers.
    pub fn ask<T: DeserializeOwned>(self, job: Job, file: &[u8], tables: &Tables) -> Result<T> {
        let originals = tables.originals();
        let listed = originals.iter().map(|it| (&it.name, it.bytes.len()));
        let heading = json!({ "job": job, "tables": Vec::from_iter(listed) });
        let mut request = heading.to_string().into_bytes();
        request.push(0);
        for original in originals {
            request.extend(&original.bytes);
        }
        request.extend(file);

        let Self(edition) = self;
        let failed = |why: String| error!(Version, "edition {edition} could not be run: {why}");
        let reply = run(edition, &request).map_err(failed)?;
        serde_json::from_slice::<Result<T, String>>(&reply)
            .map_err(|error| failed(error.to_string()))?
            .map_err(|why| reworded(&why))
    }
}

/// Edition 1 spelt its refusals for the command line. This gives them fields, for each front to name in its own way.
fn reworded(refusal: &str) -> Error {
    const FIELDS: [(&str, Field); 4] = [
        ("tables", Field::Tables),
        ("hex-column", Field::HexColumn),
        ("terrain-column", Field::TerrainColumn),
        ("terrain", Field::Terrain),
    ];
    let mut pieces = refusal.split(" --");
    let start = Error::new(pieces.next().unwrap_or_default());
    pieces.fold(start, |error, piece| {
        let named = |(word, field)| Some((field, piece.strip_prefix(word)?));
        match FIELDS.into_iter().find_map(named) {
            Some((field, rest)) => error.and(" ".to_owned()).and(field).and(rest.to_owned()),
            None => error.and(format!(" {piece}")),
        }
    })
}
