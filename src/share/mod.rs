//! Passing a cliff on, as a code, a link or a file, and opening it again.

mod code;
mod enclosure;
mod hex_part;
mod link;
mod open;
mod reroll;
mod roll;
pub(crate) mod symbols;

pub use crate::editions::EDITION;
pub use code::Code;
pub(crate) use code::THEMES;
pub use enclosure::Enclosure;
pub(crate) use enclosure::enclosed;
pub use link::link;
pub(crate) use open::check_packs;
pub use open::{Opened, open_code, open_file, open_file_in};
pub use reroll::reroll;
pub(crate) use roll::stamp;
pub use roll::{generate, generate_in};

/// `M`, which stands first in a mountain's code. No edition may ever have this number.
pub(crate) const MOUNTAIN_MARK: u8 = 20;

/// The edition that a code or link is from, unless it is mistyped.
pub fn edition(typed: &str) -> Option<u8> {
    match fragment(typed).split_once(link::MARK) {
        Some((edition, _)) => symbols::symbol(edition.parse().ok()?),
        None => symbols::Reader::new(fragment(typed)).ok()?.symbol(),
    }
}

/// What follows a link's `#`, without the punctuation that a chat message puts round it.
pub(crate) fn fragment(typed: &str) -> &str {
    let fragment = typed.rsplit('#').next().unwrap_or(typed);
    fragment.trim_matches(|c: char| !c.is_alphanumeric())
}
