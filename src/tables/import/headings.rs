//! The words that head columns, and the look of the cells under them.

use super::grid::Holds;
use crate::tables::rolls::{Die, Rolls};

const SECRET: &str = "secret secrets gm dm referee keeper warden judge hidden truth twist spoiler \
    spoilers really actually note notes comment comments";
/// These are surely read aloud, even beside a description.
const SEEN: &str = "aloud see sees seen players boxed visible appearance";
const TEXT: &str = "text result results entry description desc outcome item detail details";
const WEIGHT: &str = "weight weights chance frequency odds probability %";
const ROLL: &str = "roll range die dice #";
/// A referee's filing, which is no part of a row.
const FILING: &str =
    "id key page pg p ref reference source book author credit tag tags image img url link";

fn words(heading: &str) -> Vec<String> {
    let words = heading.split(|c: char| !c.is_alphanumeric() && !"%#".contains(c));
    words
        .filter(|word| !word.is_empty())
        .map(str::to_lowercase)
        .collect()
}

fn is_among(word: &str, list: &str) -> bool {
    list.split_whitespace().any(|listed| listed == word)
}

/// A heading is a few words. A sentence that holds one of these is a row.
fn has(heading: &str, list: &str) -> bool {
    let words = words(heading);
    words.len() <= 5 && !is_sentence_end(heading) && words.iter().any(|word| is_among(word, list))
}

pub fn is_seen(heading: &str) -> bool {
    has(heading, SEEN) && !has(heading, SECRET)
}

pub fn is_filing(heading: &str) -> bool {
    words(heading)
        .first()
        .is_some_and(|word| is_among(word, FILING))
}

/// A column of notes is the text of a table that has no other, but one of secrets never is.
pub fn is_notes(heading: &str) -> bool {
    matches!(&words(heading)[..], [word] if word.starts_with("note"))
}

/// What a heading says that its column holds.
pub fn holds(heading: &str) -> Option<Holds> {
    let words = words(heading);
    let first = words.first()?;
    let is_short = words.len() <= 2;
    Some(match () {
        () if has(heading, SECRET) => Holds::Secret,
        () if is_seen(heading) => Holds::Text,
        () if is_short && is_among(first, TEXT) => Holds::Text,
        () if is_short && is_among(first, WEIGHT) => Holds::Weight,
        () if is_short && is_among(first, ROLL) => Holds::Roll,
        () if words.len() <= 4 && Die::named_in(heading).is_some() => Holds::Roll,
        () if is_short && is_among(first, "name title") => Holds::Name,
        () if is_short && is_among(first, "when condition") => Holds::When,
        () if words.len() == 1
            && strsim::damerau_levenshtein(first, "weight") == 1
            && first != "height" =>
        {
            Holds::Weight
        }
        () => return None,
    })
}

/// Whether a cell could be nothing but a heading. "Secret door" and "2d6 goats" could be rows.
pub fn is_surely_heading(cell: &str) -> bool {
    let is_known =
        |word: &String| holds(word).is_some() || is_among(word, "only read what they the");
    holds(cell).is_some() && words(cell).iter().all(is_known)
}

pub fn decimal(cell: &str) -> Option<f64> {
    let number = cell.trim_end_matches(['%', ' ']).replace(',', ".");
    number
        .parse()
        .ok()
        .filter(|number: &f64| number.is_finite())
}

/// Reads `1/2`, `3 in 6` or `3-in-6`.
pub fn fraction(cell: &str) -> Option<f64> {
    let cell = cell.to_lowercase();
    let (part, whole) = ["/", " in ", "-in-"]
        .iter()
        .find_map(|mark| cell.split_once(mark))?;
    let count = |digits: &str| digits.trim().parse::<u32>().ok().map(f64::from);
    Some(count(part)? / count(whole)?).filter(|share| share.is_finite())
}

pub fn is_number(cell: &str) -> bool {
    Rolls::read(cell).is_some() || decimal(cell).is_some()
}

pub fn is_sentence_end(text: &str) -> bool {
    text.trim_end_matches(['"', '”', ')']).ends_with(['.', '!'])
}

/// Whether a cell reads as a name or a word, and not as a sentence.
pub fn is_short(cell: &str) -> bool {
    !is_sentence_end(cell) && cell.split(' ').count() <= 4
}
