//! Ways to spoil an input: as bytes, as words, and as a tree that stays well formed.

use cragsmith::dice::Stream;
use serde_json::{Value, json};

const NUMBERS: &str = "0 1 2 3 6 9 -1 -9 19 20 21 30 66 99 100 127 -128 200 255 256 999 1000 1440 1500 3000 9999 65535 \
    65536 1000000 2147483647 -2147483648 4294967295 9223372036854775807 -9223372036854775808 18446744073709551615 \
    0.1 0.5 -0.5 1e-9 1e-320 1e18 1e308 -1e308";
#[rustfmt::skip]
const PIECES: &[&str] = &[
    "", " ", "\n", "\r", "\t", "\0", "\"", "'", "\\", ",", ";", ".", ":", "-", "+", "#", "|", "=", "~", "%", "&", "<", ">",
    "[", "]", "{", "}", "(", ")", "*", "/", "../", "@", "!", "nan", "inf", "é", "ß", "İ", "ŉ", "“", "–", "×", "٣", "山", "𝒜",
    "👩‍🚀", "\u{301}", "\u{a0}", "\u{ad}", "\u{200b}", "\u{202e}", "\u{2028}", "\u{feff}", "a ", "A ", "the ", ". ",
    "ground", "summit", "S1", "S2", "P1", "R1", "S65535", "0101", "9999", "d66", "1000d1000x1000000", "0d6", "1d1-9",
    "{S1}", "{S01}", "{P99}", "{cliff}", "{0 m}", "{9999999 m}", "{grade 255}", "{grade -128}", "{grade +0}",
    "{health 1000d1000x1000000+1000000}", "{health 0}", "{coin 4294967295}", "{test luck}", "{harm maul}",
    "[detail]", "[@hero]", "[a|b|]", "[1d6-9:words]", "[1000d1000x1000000:words]", ":a", ":s", ":title", "[[", "]]",
];

/// One deep case costs as much as hundreds of others, so nearly all the time goes on them.
pub fn is_deep(case: &Stream) -> bool {
    case.fork("deep").chance(0.3)
}

fn number(dice: &mut Stream) -> &'static str {
    dice.pick::<&str>(&NUMBERS.split_whitespace().collect::<Vec<_>>())
}

fn many(dice: &mut Stream) -> usize {
    *dice.pick(&[2, 2, 3, 7, 19, 40, 199, 2000])
}

pub fn bytes(sample: &[u8], dice: &mut Stream) -> Vec<u8> {
    let mut bytes = sample.to_vec();
    for _ in 0..dice.die(3) {
        let at = dice.below(bytes.len() + 1);
        match dice.die(4) {
            1 => bytes.truncate(at),
            2 => bytes.insert(at, dice.below(256) as u8),
            _ => bytes
                .iter_mut()
                .skip(at)
                .take(dice.below(4) + 1)
                .for_each(|byte| *byte = *dice.pick(&[0, 128, 255])),
        }
    }
    bytes
}

pub fn text(sample: &str, dice: &mut Stream) -> String {
    // Cutting all of a long sample into words would take longer than reading it.
    if sample.len() > 4000 {
        let from = sample.floor_char_boundary(dice.below(sample.len()));
        let to = sample.floor_char_boundary(from + 400);
        let rest = if dice.chance(0.05) { "" } else { &sample[to..] };
        return [&sample[..from], &text(&sample[from..to], dice), rest].concat();
    }
    let letters: Vec<_> = sample.chars().collect();
    let alike = |a: &char, b: &char| {
        a.is_numeric() && b.is_numeric() || a.is_alphabetic() && b.is_alphabetic()
    };
    let mut words: Vec<String> = letters
        .chunk_by(alike)
        .map(String::from_iter)
        .chain([String::new()])
        .collect();
    for _ in 0..*dice.pick(&[1, 1, 2, 5]) {
        let (at, other) = (dice.below(words.len()), dice.below(words.len()));
        match dice.die(12) {
            1..=3 => {
                let next_number =
                    (at..words.len()).find(|at| words[*at].starts_with(char::is_numeric));
                words[next_number.unwrap_or(at)] = number(dice).into();
            }
            4 | 5 => words[at] = dice.pick(PIECES).to_string(),
            6 | 7 => words[at] += *dice.pick(PIECES),
            8 => words[at] = words[other].clone(),
            9 => words[at] += &dice.pick(PIECES).repeat(many(dice)),
            10 => {
                words[at] = words[at..]
                    .concat()
                    .chars()
                    .take(dice.below(30))
                    .collect::<String>()
                    .repeat(many(dice))
            }
            11 => words
                .iter_mut()
                .skip(at)
                .take(dice.below(20))
                .for_each(String::clear),
            _ => words.truncate(at + 1),
        }
    }
    words.concat()
}

/// A deep case tries many changes and keeps those that leave the tree sound, and sometimes one more. Any other makes one
/// or two, regardless. A `donor` of the same shape lends its words and branches.
pub fn tree(
    sample: &Value,
    donor: &Value,
    dice: &mut Stream,
    is_sound: impl Fn(&Value) -> bool,
) -> Value {
    let mut tree = sample.clone();
    if !is_deep(dice) {
        (0..dice.die(2)).for_each(|_| change(&mut tree, donor, dice));
        return tree;
    }
    for _ in 0..*dice.pick(&[2, 6, 16]) {
        let mut changed = tree.clone();
        change(&mut changed, donor, dice);
        // Making a case must not fail: one that panics here is left for the reader to find.
        match std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| is_sound(&changed))) {
            Ok(true) => tree = changed,
            Ok(false) => {}
            Err(_) => return changed,
        }
    }
    if dice.chance(0.2) {
        change(&mut tree, donor, dice);
    }
    tree
}

/// Walks down by field and not by leaf, so that a lone number is changed as often as one of a thousand corners.
fn change(value: &mut Value, donor: &Value, dice: &mut Stream) {
    if !donor.is_null() && dice.chance(0.06) {
        return *value = donor.clone();
    }
    match value {
        Value::Object(fields) if !fields.is_empty() => {
            let keys = fields
                .keys()
                .chain(donor.as_object().into_iter().flat_map(|donor| donor.keys()));
            // Deep fields have more in them to go wrong.
            let weight = |key: &String| {
                if fields.get(key).is_some_and(Value::is_array) {
                    3.0
                } else {
                    1.0
                }
            };
            let key = dice
                .weighted(keys.map(|key| (key.clone(), weight(key))))
                .expect("a field");
            match fields.get_mut(&key) {
                None => _ = fields.insert(key.clone(), donor[&key].clone()),
                Some(_) if dice.chance(0.04) => _ = fields.remove(&key),
                Some(field) => change(field, &donor[&key], dice),
            }
        }
        Value::Array(items) if !items.is_empty() => {
            let at = dice.below(items.len());
            let donor = &donor[dice.below(donor.as_array().map_or(0, Vec::len).max(1))];
            match dice.die(20) {
                1 => items.truncate(dice.below(4)),
                2 => _ = items.remove(at),
                3 => items.reverse(),
                4 => *items = vec![items[at].clone(); items.len()],
                5 => items.extend(vec![items[at].clone(); many(dice).min(200)]),
                // The same change to every one.
                6..=12 => {
                    let key = dice.below(1 << 30) as u64;
                    items
                        .iter_mut()
                        .take(300)
                        .for_each(|item| change(item, donor, &mut Stream::new(key)));
                }
                _ => change(&mut items[at], donor, dice),
            }
        }
        Value::Bool(holds) => *holds = !*holds,
        Value::String(words) => {
            *words = match dice.die(6) {
                1 => donor.as_str().unwrap_or_default().into(),
                2 => dice.pick(PIECES).repeat(dice.below(2) * many(dice) + 1),
                _ => text(words, dice),
            }
        }
        Value::Number(number) if dice.chance(0.4) => {
            let scaled = number.as_f64().unwrap_or_default()
                * dice.pick(&[-1.0, 0.01, 0.5, 0.9, 1.1, 1.5, 2.0, 8.0]);
            *value = if number.is_f64() {
                json!(scaled)
            } else {
                json!(scaled as i64)
            };
        }
        _ => *value = number(dice).parse().expect("a JSON number"),
    }
}
