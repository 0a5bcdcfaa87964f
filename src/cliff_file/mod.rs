//! `cliff.json`: written to be edited by hand, and checked so that nothing later need doubt it.

mod check;
mod layout;
mod migrate;
mod plot;
mod read;
mod rock;
mod seal;
mod tokens;
mod ways;

pub(crate) use check::{
    GRADES, bounded, check_creatures, counted, distinct, each, keyed, named, within,
};
pub(crate) use layout::lay_out;
pub(crate) use read::{check_size, located, read_stored, typed};
pub(crate) use seal::compact;
pub use seal::seal;
pub(crate) use ways::{numbered, two_ends};

use crate::Cliff;

/// The cliff file's JSON Schema.
pub fn schema() -> String {
    schema_of::<Cliff>()
}

pub(crate) fn schema_of<T: schemars::JsonSchema>() -> String {
    let schema = serde_json::to_string_pretty(&schemars::schema_for!(T));
    schema.expect("a schema is JSON") + "\n"
}

impl Cliff {
    /// The cliff file. Its `code` is null if the cliff has been changed since it was rolled.
    pub fn to_json(&self) -> String {
        let mut cliff = self.clone();
        cliff.drop_stale_code();
        if cliff.format > 1 {
            let grades = self.pitches.iter().map(|it| (it.id.clone(), it.grade));
            cliff.origin.graded = grades.collect();
        }
        layout::lay_out(&seal::written(&cliff))
    }
}

/// Whether some JSON is a mountain's file, sound or not.
pub(crate) fn is_of_a_mountain(json: &str) -> bool {
    json.contains("\"camps\"") && !json.contains("\"stances\"")
}
