//! Random tables: the built-in ones, and a referee's own laid over them. `docs/tables.md` is their guide.

mod account;
mod assign;
pub(crate) mod batch;
mod check;
mod encounters;
mod facts;
mod fill;
mod import;
mod list_rows;
mod load;
mod originals;
mod pack;
mod purpose;
mod ranges;
mod roller;
mod rolls;
pub(crate) mod row;
mod schema;
mod slots;
mod source;
mod store;
mod template;
pub(crate) mod themes;
mod toml_file;

pub use account::{FileAccount, RowAccount, TableAccount};

pub(crate) use facts::Facts;
pub(crate) use fill::{Names, Told};
pub use purpose::{PURPOSES, Purpose};
pub(crate) use roller::{Card, Miss, OWN_ROWS_FIRST, Rolled, Roller, Scope, if_any};
pub(crate) use row::Row;
pub(crate) use row::fields::{Fields, PlaceKind, TaleFields, Tie};
pub(crate) use schema::IN_MASSIF;
pub use source::{Original, Source, TableChoice};
pub use store::Tables;

/// The theme of a cliff that names none.
pub const DEFAULT_THEME: &str = "weird";
