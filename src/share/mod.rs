//! Passing a cliff on, as a code, a link or a file, and opening it again.

mod carried;
mod code;
mod link;
mod open;
mod reroll;
mod symbols;

pub use carried::Carried;
pub use code::Code;
pub use link::link;
pub use open::{Opened, open_code, open_file};
pub use reroll::reroll;

use crate::cliff::Packs;
use crate::{Cliff, Result, cliff_file};

/// The generator's edition, and the first character of every share code. It rises whenever any seed would give a
/// different cliff.
pub const EDITION: u8 = 1;

/// Gives a freshly rolled cliff its share code, and the seal that vouches for it.
pub fn stamp(cliff: &mut Cliff, packs: Option<Packs>) {
    (cliff.origin.edition, cliff.origin.packs) = (EDITION, packs);
    cliff.code = Some(Code::of(&cliff.origin).to_string());
    cliff.origin.seal = cliff_file::seal(cliff);
}

/// The edition that a code or link is from, unless it is mistyped.
pub fn edition(typed: &str) -> Option<u8> {
    match fragment(typed).split_once(link::MARK) {
        Some((edition, _)) => symbols::symbol(edition.parse().ok()?),
        None => symbols::Reader::new(fragment(typed)).ok()?.symbol(),
    }
}

fn check_edition(edition: u8) -> Result<()> {
    if edition != EDITION {
        let age = if edition > EDITION {
            "a newer"
        } else {
            "an older"
        };
        refuse!(
            "this is from edition {edition} of cragsmith, and edition {EDITION} would roll a different cliff. Open it \
             in {age} release, or ask for its cliff.json or topo.png"
        );
    }
    Ok(())
}

/// What follows a link's `#`, without the punctuation that a chat message puts round it.
fn fragment(typed: &str) -> &str {
    let fragment = typed.rsplit('#').next().unwrap_or(typed);
    fragment.trim_matches(|c: char| !c.is_alphanumeric())
}
