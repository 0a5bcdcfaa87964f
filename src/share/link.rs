//! A link for a cliff that no code gives: a code for the nearest cliff that one does, and the differences.
//!
//! The differences are from the file as that code's edition writes it, which never changes. Both are packed into one run of letters, so a link that is cut short cannot open the unedited cliff by mistake.

use std::cell::Cell;
use std::rc::Rc;

use data_encoding::BASE32_NOPAD;
use flate2::Compression;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::enclosure::{deflate, inflate};
use super::symbols::{letter, symbol};
use super::{Code, EDITION, generate};
use crate::editions::{Frozen, Job, Written};
use crate::{Cliff, Result, Tables, cliff_file};

/// Follows the edition. No share code has it.
pub(super) const MARK: char = '~';

/// The code of the cliff to start from, and what to put at each JSON pointer.
#[derive(Serialize, Deserialize)]
struct Edits(Option<String>, Vec<(String, Value)>);

/// What goes after a link's `#`: the share code if it is enough, or else something longer that needs no extra tables.
pub fn link(cliff: &Cliff) -> String {
    let edited = as_value(cliff);
    let nearest = Code {
        packs: None,
        ..Code::of(&cliff.origin)
    };
    let is_known = Frozen::of(nearest.edition).is_ok();
    if let (Some(code), None, true) = (edited["code"].as_str(), &cliff.origin.packs, is_known) {
        return code.into();
    }
    // A sketch's recipe alone may give no cliff. Then the differences are the whole file.
    let rolled = rolled_lately(&nearest);
    let edition = rolled.as_ref().map_or(EDITION, |_| nearest.edition);
    let code = rolled.as_ref().map(|_| nearest.to_string());
    let mut changes = Vec::new();
    compare(
        String::new(),
        rolled.as_deref().unwrap_or(&Value::Null),
        &edited,
        &mut changes,
    );
    let edits = serde_json::to_string(&Edits(code, changes)).expect("edits are plain data");
    format!(
        "{}{MARK}{}",
        letter(edition),
        BASE32_NOPAD.encode(&deflate(&edits, Compression::best()))
    )
}

/// Opens the two halves of a long link.
pub(super) fn open(edition: &str, packed: &str) -> Result<Cliff> {
    let broken = || {
        error!(
            Damaged,
            "this link is cut short or mistyped. Copy all of it, or ask for the cliff.json"
        )
    };
    Frozen::of(edition.parse().ok().and_then(symbol).ok_or_else(broken)?)?;
    let packed: String = packed.to_ascii_uppercase().split_whitespace().collect();
    let edits = BASE32_NOPAD
        .decode(packed.as_bytes())
        .ok()
        .and_then(|deflated| inflate(&deflated));
    let edits = edits.ok_or_else(broken)?;
    cliff_file::check_size(&edits)?;
    let Edits(code, changes) = serde_json::from_str(&edits).map_err(|_| broken())?;
    let mut cliff = code.map_or(Ok(Value::Null), |code| rolled(&code.parse()?))?;
    for (pointer, value) in changes {
        // A change may only go so deep, or a chain of them could nest without limit.
        let is_shallow = pointer.matches('/').count() < 16;
        *place(&mut cliff, &pointer)
            .filter(|_| is_shallow)
            .ok_or_else(broken)? = value;
    }
    Cliff::from_json(&cliff.to_string())
}

/// What a pointer names. A field that its object lacks is added.
fn place<'a>(file: &'a mut Value, pointer: &str) -> Option<&'a mut Value> {
    if let Some((parent, field)) = pointer.rsplit_once('/')
        && let Value::Object(fields) = file.pointer_mut(parent)?
    {
        fields.entry(field).or_insert(Value::Null);
    }
    file.pointer_mut(pointer)
}

/// One edit follows another, so the last cliff that was linked from is kept.
fn rolled_lately(code: &Code) -> Option<Rc<Value>> {
    thread_local!(static LAST: Cell<Option<(Code, Rc<Value>)>> = const { Cell::new(None) });
    let file = match LAST.take() {
        Some((last, file)) if last == *code => file,
        _ => rolled(code).ok()?.into(),
    };
    LAST.set(Some((code.clone(), file.clone())));
    Some(file)
}

fn rolled(code: &Code) -> Result<Value> {
    let tables = &Tables::built_in();
    match Frozen::of(code.edition)? {
        Some(frozen) => {
            let written: Written = frozen.ask(Job::Roll(&code.recipe), &[], tables)?;
            Ok(serde_json::from_str(&written.file).expect("a cliff file is JSON"))
        }
        None => Ok(as_value(&generate(&code.recipe, tables)?)),
    }
}

fn as_value(cliff: &Cliff) -> Value {
    serde_json::from_str(&cliff_file::compact(cliff)).expect("a cliff file is JSON")
}

fn compare(pointer: String, old: &Value, new: &Value, changes: &mut Vec<(String, Value)>) {
    match (old, new) {
        _ if old == new => {}
        (Value::Object(old), Value::Object(new)) if old.keys().all(|key| new.contains_key(key)) => {
            for (key, new) in new {
                let pointer = format!("{pointer}/{key}");
                match old.get(key) {
                    Some(old) => compare(pointer, old, new, changes),
                    None => changes.push((pointer, new.clone())),
                }
            }
        }
        (Value::Array(old), Value::Array(new))
            if old.len() == new.len() && new.iter().all(Value::is_object) =>
        {
            new.iter()
                .enumerate()
                .for_each(|(at, new)| compare(format!("{pointer}/{at}"), &old[at], new, changes));
        }
        _ => changes.push((pointer, new.clone())),
    }
}
