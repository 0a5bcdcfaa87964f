//! Phrases with `<blanks>` in them.

/// A stretch of a phrase.
pub(crate) enum PhrasePart<'a, V> {
    Words(&'a str),
    Filled(&'a V),
    /// The name of a blank that was given no value.
    Unfilled(&'a str),
}

/// Cuts a phrase at its blanks, and gives each the last value of its name. A `<` that opens no blank is only text.
pub(crate) fn fill<'a, V>(
    phrase: &'a str,
    values: &'a [(&str, V)],
) -> impl Iterator<Item = PhrasePart<'a, V>> {
    let mut parts = phrase.split('<');
    let opening = parts.next().map(PhrasePart::Words);
    let rest = parts.flat_map(move |part| {
        let Some((blank, after)) = part.split_once('>') else {
            return [PhrasePart::Words("<"), PhrasePart::Words(part)];
        };
        let filled = match values.iter().rfind(|(name, _)| *name == blank) {
            Some((_, value)) => PhrasePart::Filled(value),
            None => PhrasePart::Unfilled(blank),
        };
        [filled, PhrasePart::Words(after)]
    });
    opening.into_iter().chain(rest)
}
