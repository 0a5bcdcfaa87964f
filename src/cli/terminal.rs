//! Printing that survives a closed pipe.

use std::fmt::Display;
use std::io::{self, Write};

use cragsmith::{Error, ErrorKind, Result};

/// Prints to standard output, and ends the line if the text has not. A reader that has gone is no error.
pub fn print(text: impl Display) -> Result<()> {
    let mut text = harmless(&text);
    if !text.ends_with('\n') {
        text.push('\n');
    }
    match std::io::stdout().lock().write_all(text.as_bytes()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(Error::new(format!("cannot print: {error}")).with_kind(ErrorKind::Io))
        }
        _ => Ok(()),
    }
}

/// Prints a remark to standard error, where it cannot spoil `--json`.
pub fn note(text: impl Display) {
    warn("note", text);
}

pub fn warn(label: &str, text: impl Display) {
    let lines = Vec::from_iter(harmless(&text).lines().map(shortened));
    // There is nowhere left to report a failure.
    let _ = writeln!(std::io::stderr(), "{label}: {}", lines.join("\n"));
}

/// A message may quote megabytes of a file. The place is at its start, and the mend at its end.
fn shortened(line: &str) -> String {
    const KEPT: usize = 1500;
    if line.len() <= 2 * KEPT {
        return line.into();
    }
    format!(
        "{}…{}",
        &line[..line.floor_char_boundary(KEPT)],
        &line[line.ceil_char_boundary(line.len() - KEPT)..]
    )
}

/// A name in someone else's file must not be able to command the terminal.
fn harmless(text: &impl Display) -> String {
    text.to_string().replace(
        |c: char| c.is_ascii_control() && !matches!(c, '\n' | '\t' | '\r' | '\x7f'),
        "\u{fffd}",
    )
}
