//! Text Mapper's text: `0306 white mountain cliff0 "High Pass"`.

use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag, TagEnd};

use super::builder::{MapBuilder, choose};
use super::layout::Numbering;
use super::{Coord, Lattice, Offset, Reading};
use crate::Result;
use crate::text::{self, Format};

const QUOTES: [char; 3] = ['"', '“', '”'];

/// Where each line starts, its first word and the rest. In a note, a map may be within a quote.
fn lines(text: &str) -> impl Iterator<Item = (usize, &str, &str)> {
    let lines = text::lines(text).map(|(at, line)| (at, line.trim_start_matches(['>', ' '])));
    lines
        .filter(|(_, line)| !line.starts_with('#'))
        .map(|(at, line)| {
            let line = uncommented(line);
            let (first, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
            (at, first, rest)
        })
}

/// A comment starts at a `#` that follows a space and is not in a label.
fn uncommented(line: &str) -> &str {
    let mut is_quoted = false;
    let comment = line.char_indices().find(|&(at, c)| {
        is_quoted ^= QUOTES.contains(&c);
        c == '#' && !is_quoted && line[..at].ends_with(char::is_whitespace)
    });
    comment.map_or(line, |(at, _)| line[..at].trim_end())
}

/// Whether any line could be a hex, and not a spreadsheet's row.
pub fn has_hexes(text: &str) -> bool {
    let is_terrain = |rest: &str| rest.trim_start().starts_with(char::is_alphabetic);
    !text.contains('\t')
        && lines(text).any(|(_, first, rest)| Coord::read(first).is_some() && is_terrain(rest))
}

/// Each fenced map of a Markdown note: the heading above it, the byte where it starts, and its text.
fn fenced_maps(note: &str) -> Vec<(String, (usize, &str))> {
    let mut maps = Vec::new();
    let mut heading = String::new();
    let mut is_in_heading = false;
    for (event, bytes) in Parser::new(note).into_offset_iter() {
        match event {
            Event::Start(Tag::Heading { .. }) => {
                heading.clear();
                is_in_heading = true;
            }
            Event::End(TagEnd::Heading(_)) => is_in_heading = false,
            Event::Text(text) if is_in_heading => heading += &text,
            Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(_))) => {
                let fenced = &note[bytes.clone()];
                if Format::of_text(fenced) == Format::TextMapper {
                    maps.push((std::mem::take(&mut heading), (bytes.start, fenced)));
                }
            }
            _ => {}
        }
    }
    maps
}

/// The `option` lines of Obsidian's Text Mapper.
fn lattice(text: &str) -> Lattice {
    let mut lattice = Lattice::default();
    for (_, _, option) in lines(text).filter(|(_, first, _)| first.eq_ignore_ascii_case("option")) {
        let option = option.trim().to_lowercase();
        match option.split_once(' ').unwrap_or((&option, "")) {
            ("horizontal", _) => lattice.pointy = true,
            ("swap-even-odd", _) => lattice.offset = Offset::Even,
            ("coordinates-format", format) if format.find("{y}") < format.find("{x}") => {
                lattice.numbering = Numbering::RowFirst;
            }
            _ => {}
        }
    }
    lattice
}

pub fn read(file: &str, reading: &Reading, builder: &mut MapBuilder) -> Result<()> {
    let has_fences = file.contains("```") || file.contains("~~~");
    let maps = if has_fences {
        fenced_maps(file)
    } else {
        Vec::new()
    };
    let (start, text) = choose(maps, reading)?.unwrap_or((0, file));
    builder.lay(lattice(text));
    let mut escarpments = Vec::new();
    for (at, first, rest) in lines(text) {
        let at = start + at;
        if let Some(coord) = Coord::read(first) {
            match terrain_and_label(rest) {
                Some((terrain, label)) if !rest.is_empty() => {
                    builder.add(coord, &terrain, label, None)?
                }
                Some(_) => builder.skip(at, &[first], "give it a terrain"),
                None => builder.skip(at, &[first, rest], "close its label's quotes"),
            }
        } else if let Some(coords) = path(first) {
            let kind = rest.split_whitespace().next().unwrap_or_default();
            match &*kind.to_lowercase() {
                "river" => builder.add_way(true, coords)?,
                "road" | "trail" => builder.add_way(false, coords)?,
                "cliff" | "cliffs" => escarpments.push(coords),
                _ => {}
            }
        } else if starts_like_a_hex(first) && !is_definition(rest) {
            builder.skip(at, &[first, rest], "write a hex as `0107 mountain`");
        }
    }
    // Last, since a path may be written above its hexes.
    escarpments
        .iter()
        .try_for_each(|coords| builder.add_escarpment(coords))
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
fn path(word: &str) -> Option<Vec<Coord>> {
    let mut coords = Vec::new();
    let mut start = 0;
    for end in word
        .match_indices('-')
        .map(|(at, _)| at)
        .chain([word.len()])
    {
        if let Some(coord) = word
            .get(start..end)
            .filter(|part| part.len() >= 4)
            .and_then(Coord::read)
        {
            coords.push(coord);
            start = end + 1;
        }
    }
    (start > word.len() && coords.len() > 1).then_some(coords)
}

/// The words outside quotes, and the label: `name="…"`, or else the first text in plain quotes.
fn terrain_and_label(rest: &str) -> Option<(String, &str)> {
    let parts: Vec<_> = rest.split(QUOTES).collect();
    let mut terrain = String::new();
    let mut named = None;
    let mut plain = None;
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
