//! Changes to a cliff that reach further than the field that is changed.

mod grades;
mod rewritten;

pub(crate) use grades::follow_grades;
pub use grades::{lay_on_hexes, set_grade};
pub use rewritten::Rewritten;
