//! The slots and marks in a row's text.

use crate::dice::Dice;
use crate::grammar::Form;
use crate::{Error, Result};

pub enum Part<'a> {
    Text(&'a str),
    Slot(Slot<'a>, Vec<Form>),
}

pub enum Slot<'a> {
    /// `[a|b]`
    Choice(Vec<&'a str>),
    /// `[2d6]`
    Dice(Dice),
    /// `[@hero]`
    Bound(&'a str),
    /// A name that the row binds, a fact or a table.
    Named(&'a str),
}

/// Takes the first part off `rest`.
fn next_part<'a>(rest: &mut &'a str) -> Result<Part<'a>> {
    let text = *rest;
    let plain = text
        .bytes()
        .position(|byte| matches!(byte, b'[' | b']' | b'\\'))
        .unwrap_or(text.len());
    let (part, used) = match text.as_bytes() {
        _ if plain > 0 => (Part::Text(&text[..plain]), plain),
        [b'\\', b'[' | b']' | b'|' | b'{' | b'<' | b'\\', ..] => (Part::Text(&text[1..2]), 2),
        [b'\\', ..] => (Part::Text("\\"), 1),
        [b']', ..] => refuse!("a `]` has no `[` before it. Write \\] for the bracket itself"),
        _ => slot(text)?,
    };
    *rest = &text[used..];
    Ok(part)
}

/// The slot that `text` starts with, and its length.
fn slot(text: &str) -> Result<(Part<'_>, usize)> {
    let mut depth = 0;
    let mut start = 1;
    let mut choices = Vec::new();
    let mut bytes = text.bytes().enumerate();
    let close = loop {
        match bytes.next() {
            None => {
                refuse!("a `[` is never closed. Add its `]`, or write \\[ for the bracket itself")
            }
            Some((_, b'\\')) => _ = bytes.next(),
            Some((_, b'[')) => depth += 1,
            Some((at, b']')) if depth == 1 => break at,
            Some((_, b']')) => depth -= 1,
            Some((at, b'|')) if depth == 1 => {
                choices.push(&text[std::mem::replace(&mut start, at + 1)..at])
            }
            Some(_) => {}
        }
    };
    let mut last = &text[start..close];
    let mut forms = Vec::new();
    let form = |word: &str| Form::ALL.iter().copied().find(|form| form.word() == word);
    while let Some((before, form)) = last
        .rsplit_once(':')
        .and_then(|(before, word)| Some((before, form(word)?)))
    {
        forms.push(form);
        last = before;
    }
    forms.reverse();
    let is_dice = last
        .trim_start_matches(['d', 'D'])
        .starts_with(|c: char| c.is_ascii_digit() || c == '%');
    let slot = match last.strip_prefix('@') {
        _ if !choices.is_empty() || last.contains('[') => {
            choices.push(last);
            Slot::Choice(choices)
        }
        Some(name) => Slot::Bound(name),
        None if is_dice => Slot::Dice(last.parse()?),
        None => Slot::Named(last),
    };
    Ok((Part::Slot(slot, forms), close + 1))
}

/// A template's text and slots, in order, up to the first mistake.
pub fn parts(mut rest: &str) -> impl Iterator<Item = Result<Part<'_>, Error>> {
    std::iter::from_fn(move || {
        (!rest.is_empty()).then(|| next_part(&mut rest).inspect_err(|_| rest = ""))
    })
}

/// What stands in each pair of braces, with where the pair starts.
pub fn marks(text: &str) -> impl Iterator<Item = (usize, &str)> {
    text.match_indices('{').filter_map(|(open, _)| {
        let after = &text[open + 1..];
        let close = after
            .find(['{', '}'])
            .filter(|close| after[*close..].starts_with('}'))?;
        (!text[..open].ends_with('\\')).then_some((open, &after[..close]))
    })
}
