//! The way in to edition 1. `editions/freeze` adds this module to that edition's own source.
//!
//! A request is JSON, a zero byte, the bytes of each file of tables, and then those of the file that is asked about.

use std::sync::Mutex;

use serde::Deserialize;
use serde_json::{Value, json};

use crate::range::{self, HexMap, Plan, Range, Reading};
use crate::share::{self, Opened};
use crate::tables::Source;
use crate::{Cliff, Error, Recipe, Result, Tables, cliff_file, generate, text};

/// Holds the request, and then the reply.
static LETTER: Mutex<Vec<u8>> = Mutex::new(Vec::new());

#[derive(Deserialize)]
struct Request {
    job: Job,
    /// Each file's name and length.
    tables: Vec<(String, usize)>,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Job {
    Roll(Recipe),
    Code(String),
    Sketch,
    Reroll(Vec<String>),
    Range {
        name: String,
        grid: Option<(u16, u16)>,
        reading: Reading,
        plan: Plan,
    },
}

/// Where to write a request of this length.
#[unsafe(no_mangle)]
extern "C" fn room(length: usize) -> *mut u8 {
    let mut letter = LETTER.lock().unwrap();
    *letter = vec![0; length];
    letter.as_mut_ptr()
}

/// Where to read the reply: its length in four bytes, then `{"Ok": …}` or `{"Err": "why"}`.
#[unsafe(no_mangle)]
extern "C" fn reply() -> *const u8 {
    let mut letter = LETTER.lock().unwrap();
    let json = json!(answer(&letter).map_err(|Error(why)| why)).to_string();
    *letter = [&json.len().to_le_bytes(), json.as_bytes()].concat();
    letter.as_ptr()
}

fn answer(letter: &[u8]) -> Result<Value> {
    let end = letter.iter().position(|byte| *byte == 0).unwrap();
    let request: Request = serde_json::from_slice(&letter[..end]).map_err(too_new)?;
    let mut file = &letter[end + 1..];
    let mut sources = Vec::new();
    for (name, length) in request.tables {
        let bytes = file.split_off(..length).unwrap();
        // This edition passed over any workbook in a folder of tables.
        if !bytes.starts_with(b"PK\x03\x04") && !bytes.starts_with(b"\xd0\xcf\x11\xe0") {
            let text = text::decode(bytes).map_err(|error| error.within(&name))?.into();
            sources.push(Source { name, text });
        }
    }
    let tables = &Tables::with(&sources)?;
    let opened: Opened = match request.job {
        Job::Roll(recipe) => generate(&recipe, tables)?.into(),
        Job::Code(typed) => share::open_code(&typed, tables)?,
        Job::Sketch => share::open_file(file, tables)?,
        Job::Reroll(parts) => share::reroll(&Cliff::from_json(&text::decode(file)?)?, &parts, tables)?.into(),
        Job::Range { name, grid, reading, plan } => {
            let (map, title) = match grid {
                None => (HexMap::read(file, &reading)?, name),
                Some((columns, rows)) => (
                    HexMap::roll(columns, rows, plan.recipe.seed, &reading)?,
                    range::roll_title(&plan.recipe, tables)?,
                ),
            };
            let range = Range::new(map, &title, &plan);
            let recipes = range.mountains.iter().map(|mountain| (&mountain.hex, &mountain.recipe));
            return Ok(json!({
                "title": range.title,
                "identity": format!("{title} {plan:?} {:?}", tables.extra_digest()),
                "recipes": Vec::from_iter(recipes),
            }));
        }
    };
    Ok(json!({ "file": cliff_file::compact(&opened.cliff), "notes": opened.notes }))
}

fn too_new(error: serde_json::Error) -> Error {
    let option = error.to_string().split('`').nth(1).unwrap_or_default().to_owned();
    Error(format!("edition 1 has no `{option}`. Leave that out, or use today's edition"))
}
