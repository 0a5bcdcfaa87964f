//! A cell or a line as a reader of the note sees it: without its Markdown or HTML, and apart from its comments.

use std::ops::Range;

use pulldown_cmark::{Event, LinkType, Options, Parser, Tag, TagEnd};

/// What opens and closes a comment in Obsidian and HTML.
const COMMENTS: [(&str, &str); 2] = [("%%", "%%"), ("<!--", "-->")];
/// After one of these, the rest of a row or of its brackets is the referee's.
const ASIDES: [&str; 9] = [
    "GM:", "DM:", "GM only:", "DM only:", "GM note:", "DM note:", "Secret:", "SECRET:", "Referee:",
];
/// HTML tags that part words, and need no closing tag.
const BREAKS: [&str; 6] = ["br", "hr", "p", "li", "div", "img"];

/// What may be read aloud, and what may not.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Plain {
    pub text: String,
    pub secret: String,
}

/// Each comment with its marks, and what is inside them. One that is never closed runs to the end.
pub fn comments(text: &str) -> Vec<(Range<usize>, &str)> {
    let mut found: Vec<(Range<usize>, &str)> = Vec::new();
    for (at, _) in text.match_indices(['%', '<']) {
        let is_past = found.last().is_none_or(|(last, _)| at >= last.end);
        let marks = COMMENTS
            .iter()
            .find(|(open, _)| text[at..].starts_with(open));
        if let Some((open, close)) = marks.filter(|_| is_past) {
            let rest = &text[at + open.len()..];
            let inside = rest.split_once(close).map_or(rest, |(inside, _)| inside);
            let end = at + open.len() + inside.len() + close.len();
            found.push((at..end.min(text.len()), inside));
        }
    }
    found
}

/// A row's own slots, marks and escapes pass through as they are.
pub fn plain(typed: &str) -> Plain {
    let mut shown = String::new();
    let mut secrets = Vec::new();
    let mut done = 0;
    for (comment, inside) in comments(typed) {
        shown += &typed[done..comment.start];
        let inside = inline(inside);
        secrets.extend([inside.text, inside.secret]);
        done = comment.end;
    }
    let Plain { text, secret } = inline(&(shown + &typed[done..]));
    let (text, aside) = without_aside(without_anchors(&text));
    secrets.extend([secret, aside]);
    Plain {
        text,
        secret: joined(secrets),
    }
}

/// Several texts as one, with a stop between any two.
pub fn joined(texts: impl IntoIterator<Item = String>) -> String {
    let mut all = String::new();
    for text in texts.into_iter().filter(|text| !text.is_empty()) {
        if all.ends_with(char::is_alphanumeric) {
            all.push('.');
        }
        if !all.is_empty() {
            all.push(' ');
        }
        all += &text;
    }
    all
}

fn inline(typed: &str) -> Plain {
    let mut writer = PlainWriter::default();
    if typed.contains(['*', '_', '`', '[', '<', '&', '\\', '~', '=']) {
        // The first word keeps the rest from being taken for a heading, a list or a block of HTML.
        let line = format!("x {}", protected(typed));
        let options = Options::ENABLE_WIKILINKS | Options::ENABLE_STRIKETHROUGH;
        Parser::new_ext(&line, options).for_each(|event| writer.write(event, typed));
        writer.plain.text = writer.plain.text[1..].replace("==", "");
    } else {
        writer.plain.text = typed.into();
    }
    let spaced = |text: &str| Vec::from_iter(text.split_whitespace()).join(" ");
    Plain {
        text: spaced(&writer.plain.text),
        secret: spaced(&writer.plain.secret),
    }
}

/// One line, with escapes where Markdown would take a row's own marks for its own.
fn protected(typed: &str) -> String {
    let mut line = String::new();
    let mut letters = typed.char_indices();
    while let Some((at, letter)) = letters.next() {
        let after = &typed[at + letter.len_utf8()..];
        match letter {
            '\\' if after.starts_with(['[', ']', '{', '<', '|', '\\']) => {
                line += r"\\\";
                line.extend(letters.next().map(|(_, escaped)| escaped));
            }
            '[' if after.strip_prefix('[').is_some_and(is_nested_choice) => line += r"\[",
            '[' if is_footnote(after) => _ = letters.find(|(_, letter)| *letter == ']'),
            // As in 2d6*10.
            '*' if line.ends_with(|c: char| c.is_ascii_digit())
                && after.starts_with(|c: char| c.is_ascii_digit()) =>
            {
                line += r"\*"
            }
            '\n' | '\r' => line.push(' '),
            _ => line.push(letter),
        }
    }
    line
}

/// Whether what follows `[[` goes on like `[[a|b]|c]`, and not like a link.
fn is_nested_choice(rest: &str) -> bool {
    let bracket = rest.find(['[', ']']);
    bracket.is_none_or(|at| !rest[at..].starts_with("]]"))
}

/// Whether what follows `[` goes on like `[^1]`.
fn is_footnote(rest: &str) -> bool {
    let past_id = |id: &str| {
        id.trim_start_matches(char::is_alphanumeric)
            .starts_with(']')
    };
    rest.strip_prefix('^').is_some_and(past_id)
}

#[derive(Default)]
struct PlainWriter {
    plain: Plain,
    /// Whether the text in hand is a picture's, or the target of a link.
    is_muted: bool,
    /// The tag that ends the secret in hand.
    secret_until: Option<String>,
}

impl PlainWriter {
    fn push(&mut self, text: &str) {
        match self.secret_until {
            _ if self.is_muted => {}
            Some(_) => self.plain.secret += text,
            None => self.plain.text += text,
        }
    }

    fn write(&mut self, event: Event<'_>, typed: &str) {
        match event {
            Event::Text(text) => self.push(&text),
            Event::Code(code) => self.push(&code_text(&code)),
            Event::InlineHtml(tag) => self.html(&tag, typed),
            Event::Start(Tag::Image { .. }) => self.is_muted = true,
            Event::Start(Tag::Link {
                link_type: LinkType::WikiLink { has_pothole: false },
                dest_url,
                ..
            }) => {
                self.push(note_name(&dest_url));
                self.is_muted = true;
            }
            Event::End(TagEnd::Image | TagEnd::Link) => self.is_muted = false,
            _ => {}
        }
    }

    fn html(&mut self, tag: &str, typed: &str) {
        let mut words = tag.split(['<', '>', '/', ' ']);
        let name = words.find(|word| !word.is_empty()).unwrap_or_default();
        let closing = format!("</{name}>");
        let is_secret = name == "details" || tag.contains("secret") || tag.contains("spoiler");
        if self.secret_until.as_deref() == Some(tag) {
            self.push(" ");
            self.secret_until = None;
        } else if is_secret && typed.contains(&closing) {
            self.secret_until.get_or_insert(closing);
        } else if BREAKS.contains(&&*name.to_lowercase()) {
            self.push(" ");
        } else if !typed.contains(&closing) {
            // A row's condition, such as <desert x3>.
            self.push(tag);
        }
    }
}

/// What a link with no label is called: "Goat" for `Bestiary/Goat#Stats`.
fn note_name(target: &str) -> &str {
    let mut parts = target.split('#');
    let path = parts.find(|part| !part.is_empty()).unwrap_or_default();
    path.rsplit('/').next().unwrap_or(path)
}

/// Obsidian's Dice Roller writes `dice: 2d4|avg`, and `dice: [[Note^finds]]` for a roll on another table.
fn code_text(code: &str) -> String {
    let roll = code
        .split_once(':')
        .filter(|(plugin, _)| plugin.starts_with("dice"));
    let Some((_, roll)) = roll else {
        return code.into();
    };
    match roll.split_once('^') {
        Some((_, id)) => format!("[{}]", id.split([']', ')', '|', '\\']).next().unwrap_or(id)),
        None => roll.split(['|', '\\']).next().unwrap_or(roll).trim().into(),
    }
}

/// Without the `^block-id` and `#tags` that may end a line of a note.
fn without_anchors(mut text: &str) -> &str {
    while let Some((before, last)) = text.rsplit_once(' ') {
        let is_word = |word: &str| {
            word.chars()
                .all(|c| c.is_alphanumeric() || "-_/".contains(c))
        };
        let tag = last
            .strip_prefix('#')
            .filter(|tag| tag.starts_with(char::is_alphabetic));
        if !last.strip_prefix('^').or(tag).is_some_and(is_word) {
            break;
        }
        text = before;
    }
    text
}

/// Parts "A sock. (GM: it holds a key.)" into its text and its secret.
fn without_aside(text: &str) -> (String, String) {
    let opens = |(at, _): &(usize, &str)| {
        let before = text[..*at].trim_end();
        before.ends_with(['.', '!', '?', '(', '[', '—', '–', '-', ';', '"', '”'])
    };
    let asides = ASIDES.iter().flat_map(|aside| text.match_indices(aside));
    let Some((at, aside)) = asides.filter(opens).min() else {
        return (text.into(), String::new());
    };
    let before = text[..at].trim_end();
    let mut secret = text[at + aside.len()..].trim();
    if before.ends_with(['(', '[']) {
        secret = secret.trim_end_matches('.').trim_end_matches([')', ']']);
    }
    let before = before.trim_end_matches(['(', '[', '—', '–', '-', ';', ' ']);
    (before.into(), secret.into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_rows_own_marks_pass_through() {
        for row in [
            "<desert x3> A [red|blue] sock, [[very |]old|new], of {coin [2d6*10]} or [1d4*10].",
            "[[a|b]|[c|d]] \\[sic\\] \\{x} [@hero]'s [beast:plural] & 2 * 3",
            "<small> 1. Not a list: # nor a heading",
        ] {
            assert_eq!(plain(row).text, row);
        }
    }

    #[test]
    fn markup_goes_and_secrets_are_set_apart() {
        for (typed, text, secret) in [
            (
                "A [[GM/Lair\\|nest]] ![[map.png]]of [[Birds/Owl#Eggs]][^1] ^a1",
                "A nest of Owl",
                "",
            ),
            (
                "<p>==Tar== &amp; <b>rope</b></p><p>Wet. #cliff</p>",
                "Tar & rope Wet.",
                "",
            ),
            (
                "A box.<section class=\"secret\"><p>Empty.</p></section>",
                "A box.",
                "Empty.",
            ),
            (
                "A sock. (GM: it holds a key.)",
                "A sock.",
                "it holds a key.",
            ),
            (
                "A sock %%red%% hangs. <!--Damp--> %%open",
                "A sock hangs.",
                "red. Damp. open",
            ),
        ] {
            let plain = plain(typed);
            assert_eq!((&*plain.text, &*plain.secret), (text, secret));
        }
    }
}
