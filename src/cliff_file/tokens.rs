//! JSON cut into pieces, for the jobs that care how it is spelt.

/// Strings with their quotes, punctuation, single spaces, and the runs between. Joined, they are the text again.
pub fn tokens(mut json: &str) -> impl Iterator<Item = &str> {
    let ends_run = |byte: u8| {
        matches!(
            byte,
            b'{' | b'}' | b'[' | b']' | b',' | b':' | b'"' | ..=b' '
        )
    };
    std::iter::from_fn(move || {
        let first = json.bytes().next()?;
        let mut escaped = false;
        let closes = |byte| {
            let closes = byte == b'"' && !escaped;
            escaped = byte == b'\\' && !escaped;
            closes
        };
        let length = match first {
            b'"' => json.bytes().skip(1).position(closes).map(|at| at + 2),
            _ if ends_run(first) => Some(1),
            _ => json.bytes().position(ends_run),
        };
        let token;
        (token, json) = json.split_at(length.unwrap_or(json.len()));
        Some(token)
    })
}

/// Whether a token is the key of a field of prose.
pub fn is_prose_key(token: &str) -> bool {
    matches!(token, r#""text""# | r#""secret""#)
}
