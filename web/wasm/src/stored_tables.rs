//! A referee's files of tables, as the browser keeps them. The press reads them too.

use std::collections::BTreeMap;

use cragsmith::tables::{Source, TableChoice};
use schemars::JsonSchema;
use serde::Deserialize;

/// A file's name, its text, and the use chosen for each of its tables. A file's only table has no name.
#[derive(Deserialize, JsonSchema)]
#[schemars(extend("minItems" = 2))]
pub struct TableFile(String, String, #[serde(default)] BTreeMap<String, String>);

#[derive(Deserialize, JsonSchema)]
pub struct TableFiles(Vec<TableFile>);

pub fn unpack(files: TableFiles) -> (Vec<Source>, Vec<TableChoice>) {
    let mut sources = Vec::new();
    let mut choices = Vec::new();
    for TableFile(name, text, uses) in files.0 {
        choices.extend(uses.into_iter().map(|(part, table)| TableChoice {
            file: name.clone(),
            part: Some(part).filter(|part| !part.is_empty()),
            table,
        }));
        sources.push(Source { name, text });
    }
    (sources, choices)
}
