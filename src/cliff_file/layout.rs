//! Line breaks where a referee edits, and none where only the geometry is.

use super::tokens::{is_prose_key, tokens};

/// A list of things with parts is broken up once it is this long.
const LONGEST_LIST: usize = 240;

pub fn lay_out(compact: &str) -> String {
    let mut broken = breaks(compact).into_iter();
    let mut file = String::with_capacity(compact.len() * 3 / 2);
    // Whether each open list or object has a line for each of its members.
    let mut open: Vec<bool> = Vec::new();
    let new_line = |file: &mut String, depth: usize| {
        file.push('\n');
        file.extend(std::iter::repeat_n("  ", depth));
    };
    for token in tokens(compact) {
        match token {
            "{" | "[" => open.extend(broken.next()),
            "}" | "]" if open.pop() == Some(true) => new_line(&mut file, open.len()),
            _ => {}
        }
        file.push_str(token);
        match token {
            "{" | "[" | "," if open.last() == Some(&true) => new_line(&mut file, open.len()),
            ":" if open.last() == Some(&true) => file.push(' '),
            _ => {}
        }
    }
    file + "\n"
}

/// For each list and object, in the order that they open: whether to give each member a line.
fn breaks(compact: &str) -> Vec<bool> {
    let mut broken = Vec::new();
    let mut open = Vec::new();
    let mut at = 0;
    let mut key = "";
    for token in tokens(compact) {
        let must_break = match token {
            "{" | "[" => {
                open.push((broken.len(), at));
                broken.push(false);
                false
            }
            "}" | "]" => open.pop().is_some_and(|(which, start)| {
                let is_long = at - start > LONGEST_LIST;
                // A list of points stays whole, however long.
                let has_parts = ["[{", "[[["]
                    .iter()
                    .any(|head| compact[start..].starts_with(head));
                broken[which] |= is_long && (has_parts || open.len() < 2);
                broken[which]
            }),
            _ => is_prose_key(key) && token.starts_with('"'),
        };
        if let Some((which, _)) = open.last().filter(|_| must_break) {
            broken[*which] = true;
        }
        key = if token == ":" { key } else { token };
        at += token.len();
    }
    broken
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn prose_gets_its_own_lines_and_geometry_does_not() {
        let compact = r#"{"pitches":[{"line":[[1,2],[3,4]],"text":"a \"[b\", c\\","props":[{"secret":true}]}],"top":[]}"#;
        let expected = r#"{
  "pitches": [
    {
      "line": [[1,2],[3,4]],
      "text": "a \"[b\", c\\",
      "props": [{"secret":true}]
    }
  ],
  "top": []
}
"#;
        assert_eq!(lay_out(compact), expected);
    }
}
