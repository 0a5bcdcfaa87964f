//! A referee's files of tables, as the browser keeps them. The press reads them too.

use std::collections::BTreeMap;

use cragsmith::tables::{Source, TableChoice};
use serde::Deserialize;

/// A file's name, its text, and the use chosen for each of its tables. A file's only table has no name.
#[derive(Deserialize)]
pub struct Stored(String, String, #[serde(default)] BTreeMap<String, String>);

pub fn unpack(files: Vec<Stored>) -> (Vec<Source>, Vec<TableChoice>) {
    let mut sources = Vec::new();
    let mut choices = Vec::new();
    for Stored(name, text, uses) in files {
        choices.extend(uses.into_iter().map(|(part, table)| TableChoice {
            file: name.clone(),
            part: Some(part).filter(|part| !part.is_empty()),
            table,
        }));
        sources.push(Source { name, text });
    }
    (sources, choices)
}
