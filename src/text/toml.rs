//! TOML, weighed before it is parsed: the parser keeps fifty bytes for each token, and a kilobyte for each table.

use toml_parser::Source;
use toml_parser::lexer::TokenKind::{self, Comma, Comment, Dot, Equals, Newline, Whitespace};
use toml_parser::lexer::TokenKind::{LeftCurlyBracket, LeftSquareBracket, RightSquareBracket};

use super::Fault;

/// Keys, values, punctuation, spaces and the ends of lines, but not comments or blank lines.
const MOST_TOKENS: usize = 10_000_000;
const MOST_VALUES: usize = 2_000_000;
/// Lists, `[[blocks]]` and `{ fields }`.
const MOST_BLOCKS: usize = 500_000;

/// The same TOML with spaces for its comments and blank lines, so that they cost nothing and no byte moves.
pub fn lean(toml: &str) -> Result<String, Fault> {
    let (mut lean, mut last) = (toml.as_bytes().to_vec(), TokenKind::Eof);
    let (mut tokens, mut values, mut blocks, mut dots, mut is_spaced) = (0, 0, 0, 0, false);
    for token in Source::new(toml).lex() {
        let (kind, at) = (token.kind(), token.span().start());
        if matches!((last, kind), (_, Comment | Whitespace) | (Newline, Newline)) {
            lean[at..token.span().end()].fill(b' ');
            is_spaced = true;
            continue;
        }
        match kind {
            LeftCurlyBracket => blocks += 1,
            LeftSquareBracket => blocks += usize::from(last != kind),
            // Each dot of a key opens a table. Those of a number do not.
            Dot => dots += 1,
            Equals | RightSquareBracket => blocks += std::mem::take(&mut dots),
            Comma | Newline => dots = 0,
            _ => {}
        }
        values += usize::from(matches!(kind, Comma | Equals));
        (tokens, last) = (
            tokens + 1 + usize::from(std::mem::take(&mut is_spaced)),
            kind,
        );
        let excess = match () {
            () if tokens > MOST_TOKENS => {
                format!("{MOST_TOKENS} words, spaces and punctuation marks outside quotes")
            }
            () if values > MOST_VALUES => format!("{MOST_VALUES} values"),
            () if blocks > MOST_BLOCKS => format!("{MOST_BLOCKS} lists and blocks"),
            () => continue,
        };
        return Err((
            at,
            format!("a TOML file holds at most {excess}. Make this one smaller"),
        ));
    }
    Ok(String::from_utf8(lean).expect("whole characters were replaced"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn comments_and_blank_lines_become_space_but_not_within_text() {
        let lean = lean("a = 1 # é\r\n\r\n# b\nc = '''\n\n# d'''\n").unwrap();
        assert_eq!(lean, "a = 1     \r\n      c = '''\n\n# d'''\n");
    }

    #[test]
    fn blocks_are_counted_however_they_are_written() {
        assert!(lean(&"[[a]]\nb=0.5\n".repeat(MOST_BLOCKS)).is_ok());
        for block in ["{},", "[a]", "a.b=1\n"] {
            assert!(
                lean(&block.repeat(MOST_BLOCKS + 1))
                    .unwrap_err()
                    .1
                    .contains("lists and blocks"),
                "{block}"
            );
        }
    }
}
