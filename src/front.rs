//! What the command and the web page need, beyond what a program that rolls and prints cliffs does.
//!
//! These names follow the needs of those two fronts, and may change in any release.

/// The schema of `cliff.json`, and the seal that tells whether it was edited.
pub mod cliff_file {
    pub use crate::cliff_file::{schema, seal};
}

/// Strokes that move, add and remove stances and pitches, on a cliff or a blank wall.
pub mod draw {
    pub use crate::draw::*;
}

/// Edits that reach past one field, and what they rewrote.
pub mod edit {
    pub use crate::edit::*;
}

/// Running the generators of earlier editions.
pub mod editions {
    pub use crate::editions::*;
}

/// The headings and sentences that a front puts round a result.
pub mod reports {
    pub use crate::reports::{phrase, words};
}

/// A picture as paths and text, to paint or encode.
pub mod scene {
    pub use crate::scene::*;
}

/// Looking into the tables: their rows as written, and a roll on one of them.
pub mod tables {
    pub use crate::generate::story::{Sample, sample};
    pub use crate::tables::batch::Batch;
    pub use crate::tables::row::Row;
    pub use crate::tables::themes::{Fetcher, THEME_TEXTS, fetch_themes_with};
}

/// Telling what a referee's file is, and reading it as text.
pub mod text {
    pub use crate::grammar::sentences;
    pub use crate::text::*;
}

/// Each picture of a cliff, and where its labels are.
pub mod topo {
    pub use crate::topo::*;
}
