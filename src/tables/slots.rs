//! The brackets in a referee's lists, which may be slots, other people's slots, or only brackets.

use std::ops::Range;

use super::template::{self, Part, Slot};

/// The bytes of each pair of brackets that holds no other, and no choice.
fn innermost(text: &str) -> impl Iterator<Item = Range<usize>> {
    text.match_indices('[').filter_map(|(open, _)| {
        let length = text[open + 1..].find(['[', ']', '|'])?;
        let is_slot = text[open + 1 + length..].starts_with(']') && !text[..open].ends_with('\\');
        is_slot.then_some(open..open + length + 2)
    })
}

/// The table or fact that a pair of brackets names, if it is not dice.
fn name(brackets: &str) -> Option<&str> {
    match template::parts(brackets).next()? {
        Ok(Part::Slot(Slot::Named(name) | Slot::Bound(name), _)) => Some(name),
        Ok(_) => None,
        Err(_) => Some(&brackets[1..brackets.len() - 1]),
    }
}

/// What a text's slots name.
pub fn names(text: &str) -> impl Iterator<Item = &str> {
    innermost(text).filter_map(|bytes| name(&text[bytes]))
}

/// Gives each slot the name that `table` finds for it. Brackets that name nothing are only brackets, and are counted,
/// unless they `are_ours` and are written like a table's name, and so are more likely a slip.
pub fn resolve(
    text: &mut String,
    are_ours: bool,
    mut table: impl FnMut(&str) -> Option<String>,
) -> usize {
    let mut resolved = String::new();
    let mut done = 0;
    let mut literal = 0;
    for bytes in innermost(text) {
        let brackets = &text[bytes.clone()];
        let Some(name) = name(brackets) else { continue };
        let is_slip = !name.is_empty()
            && name
                .chars()
                .all(|c| c.is_lowercase() || c.is_numeric() || "-:".contains(c));
        resolved += &text[done..bytes.start];
        done = bytes.end;
        match table(name) {
            Some(table) => resolved += &brackets.replacen(name, &table, 1),
            None if are_ours && is_slip => resolved += brackets,
            None => {
                literal += 1;
                resolved.extend(["\\", &brackets[..brackets.len() - 1], "\\]"]);
            }
        }
    }
    *text = resolved + &text[done..];
    literal
}
