//! Text Mapper's text: `0306 white mountain cliff0 "High Pass"`.

use super::{Spot, Survey};
use crate::Result;
use crate::text::{self, LONGEST_ROW};

const QUOTES: [char; 3] = ['"', '“', '”'];
/// Enough lines to know a file by.
const SAMPLE: usize = 5000;

/// Where each line starts, its first word and the rest.
fn lines(text: &str) -> impl Iterator<Item = (usize, &str, &str)> {
    text::lines(text)
        .filter(|(_, line)| !line.starts_with('#'))
        .map(|(at, line)| {
            let (first, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
            (at, first, rest)
        })
}

/// The share of lines that are surely hexes. Tabs may be a spreadsheet's, with descriptions in a later column.
pub fn likeness(text: &str) -> f64 {
    let includes = lines(text).any(|(_, first, _)| first.eq_ignore_ascii_case("include"));
    let (mut hexes, mut numbered, mut all) = (0, 0, 0);
    for (_, first, rest) in lines(text).take(SAMPLE) {
        let is_hex =
            Spot::read(first).is_some() && !rest.is_empty() && !rest.starts_with([',', ';', '|']);
        hexes += i32::from(is_hex && (includes || !rest.contains('\t')));
        numbered +=
            i32::from(starts_like_a_hex(first.trim_start_matches('"')) && path(first).is_none());
        all += 1;
    }
    let header = text
        .lines()
        .take(SAMPLE)
        .any(|line| !includes && line.contains('\t'));
    let share = f64::from(hexes) / f64::from(all.max(1));
    if 2 * hexes <= numbered {
        0.0
    } else {
        share.min(if header { 0.5 } else { 1.0 })
    }
}

pub fn read(text: &str, survey: &mut Survey) -> Result<()> {
    for (at, first, rest) in lines(text) {
        if first.len() + rest.len() > LONGEST_ROW && starts_like_a_hex(first) {
            survey.skip(at, &[first], "it is over 1 MB long");
        } else if let Some(spot) = Spot::read(first) {
            match terrain_and_label(rest) {
                Some((terrain, label)) if !rest.is_empty() => {
                    survey.add(spot, &terrain, label, None)?
                }
                Some(_) => survey.skip(at, &[first], "give it a terrain"),
                None => survey.skip(at, &[first, rest], "close its label's quotes"),
            }
        } else if let Some(spots) = path(first) {
            let kind = rest
                .split_whitespace()
                .next()
                .unwrap_or_default()
                .to_lowercase();
            if ["river", "road", "trail"].contains(&kind.as_str()) {
                survey.add_way(kind == "river", spots)?;
            }
        } else if starts_like_a_hex(first) && !is_definition(rest) {
            survey.skip(at, &[first, rest], "write a hex as `0107 mountain`");
        }
    }
    Ok(())
}

/// Starts with a digit, or is a number with a slip such as the letter O in it.
fn starts_like_a_hex(word: &str) -> bool {
    let digits = word.bytes().filter(u8::is_ascii_digit).count();
    word.trim_start_matches('-')
        .starts_with(|c: char| c.is_ascii_digit())
        || word.len() <= 6 && digits >= 3
}

fn is_definition(rest: &str) -> bool {
    rest.split_whitespace()
        .next()
        .is_some_and(|word| ["attributes", "path", "lib", "xml"].contains(&word))
}

/// Reads `0101-0203-0204`, in which a dash may also be a minus sign.
fn path(word: &str) -> Option<Vec<Spot>> {
    let (mut spots, mut start) = (Vec::new(), 0);
    for end in word
        .match_indices('-')
        .map(|(at, _)| at)
        .chain([word.len()])
        .take_while(|end| *end <= LONGEST_ROW)
    {
        if let Some(spot) = word
            .get(start..end)
            .filter(|part| part.len() >= 4)
            .and_then(Spot::read)
        {
            spots.push(spot);
            start = end + 1;
        }
    }
    (start > word.len() && spots.len() > 1).then_some(spots)
}

/// The words outside quotes, and the label: `name="…"`, or else the first text in plain quotes.
fn terrain_and_label(rest: &str) -> Option<(String, &str)> {
    let parts: Vec<_> = rest.split(QUOTES).collect();
    let (mut terrain, mut named, mut plain) = (String::new(), None, None);
    for pair in parts.chunks(2) {
        for word in pair[0].split_whitespace() {
            // A label may be followed by its size and by transforms.
            if !word.ends_with(['=', ')']) && !word.starts_with(|c: char| c.is_ascii_digit())
                || parts.len() == 1
            {
                terrain.extend([word, " "]);
            }
        }
        match pair {
            [before, quoted] if before.to_lowercase().ends_with("name=") => named = Some(*quoted),
            [before, quoted] if !before.ends_with('=') => plain = plain.or(Some(*quoted)),
            _ => {}
        }
    }
    (parts.len() % 2 == 1).then_some((terrain, named.or(plain).unwrap_or_default()))
}
