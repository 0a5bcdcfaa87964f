//! A referee's files of tables. One that cannot be used is set aside, and is never in the way of the rest.

use std::collections::BTreeMap;

use cragsmith::tables::{FileAccount, Original, PURPOSES, Purpose, Source};
use cragsmith::{Error, Tables};
use schemars::JsonSchema;
use serde::Serialize;
use wasm_bindgen::prelude::*;

use crate::refusal::worded;
use crate::{Answer, Desk, read, write};

/// Edition 1 read none of these.
const NEWER: [&str; 5] = [".xlsx", ".xlsm", ".xls", ".ods", ".json"];

#[derive(Serialize, JsonSchema)]
pub struct OwnTables {
    accounts: Vec<FileAccount>,
    /// Why each file that is set aside cannot be used.
    faults: BTreeMap<String, String>,
    warnings: Vec<String>,
    purposes: Vec<Purpose>,
}

#[wasm_bindgen]
impl Desk {
    /// Lays as many of the files as can be used over the built-in tables.
    pub fn use_tables(&mut self, files: &str) -> Answer {
        let (mut sources, choices) = crate::stored_tables::unpack(read(files)?);
        let is_old = |source: &&Source| {
            !NEWER
                .iter()
                .any(|end| source.name.to_lowercase().ends_with(end))
        };
        let originals = sources.iter().filter(is_old).map(Original::from).collect();
        let mut faults = BTreeMap::new();
        let tables = loop {
            match Tables::with_choices(&sources, &choices) {
                Ok(tables) => break tables,
                Err(error) => set_aside(&error, &mut sources, &mut faults),
            }
        };
        let own = OwnTables {
            accounts: tables.accounts().into(),
            faults,
            warnings: tables.warnings().into(),
            purposes: PURPOSES.into(),
        };
        self.tables = Tables::for_any_edition(originals, Ok(tables));
        Ok(write(&own))
    }
}

/// A refusal that names no file is the newest file's.
fn set_aside(error: &Error, sources: &mut Vec<Source>, faults: &mut BTreeMap<String, String>) {
    let before = sources.len();
    sources.retain(|Source { name, .. }| {
        let own = error
            .mistakes()
            .iter()
            .filter(|it| it.file() == Some(name.as_str()));
        let own = Vec::from_iter(own.map(worded));
        if !own.is_empty() {
            faults.insert(name.clone(), own.join("\n"));
        }
        own.is_empty()
    });
    if sources.len() == before
        && let Some(Source { name, .. }) = sources.pop()
    {
        let fault = worded(&error.clone().in_file(&name));
        faults.insert(name, fault);
    }
}
