//! Seeds and sizes as people type them.

use serde::de::Visitor;
use serde::{Deserialize, Deserializer, Serializer};
use unicode_normalization::UnicodeNormalization;
use xxhash_rust::xxh3::xxh3_64;

use crate::units::Units;
use crate::{Error, Result};

/// A number is itself. Words ignore case, outer space and Unicode composition, and give a seed small enough for a
/// short share code.
pub fn seed(typed: &str) -> u64 {
    let typed = typed.trim();
    typed.parse().unwrap_or_else(|_| {
        // Through upper case, so that ß is SS, and a final sigma is any sigma.
        let folded = typed
            .nfd()
            .flat_map(char::to_lowercase)
            .flat_map(char::to_uppercase);
        xxh3_64(folded.nfc().collect::<String>().as_bytes()) >> 32
    })
}

/// A theme's name, as tables and share codes spell it.
pub fn theme(typed: &str) -> String {
    typed.trim().to_lowercase()
}

/// A size in whole metres, from `120`, `120 m`, `400ft` or `1,200 feet`. One far past the limits is left just as
/// unusable, for the recipe's check to refuse by name and in the referee's units.
pub fn metres(typed: &str) -> Result<u16> {
    length(typed).map(|metres| metres.round() as u16)
}

/// A length in metres, from a number with or without its unit.
pub fn length(typed: &str) -> Result<f64> {
    let unreadable = || {
        Error::new(format!(
            "`{typed}` is not a length. Write it like 120, 120m or 400ft"
        ))
    };
    let text = typed.trim().to_lowercase();
    let number = text.trim_end_matches(|c: char| !c.is_ascii_digit());
    let units = match text[number.len()..].trim().trim_end_matches('.') {
        "" | "m" | "metre" | "metres" | "meter" | "meters" => Units::Metres,
        "ft" | "foot" | "feet" | "'" | "’" | "′" => Units::Feet,
        _ => return Err(unreadable()),
    };
    // A comma may only set off thousands: "12,5" is not 125.
    if number.split(',').skip(1).any(|group| {
        group
            .split('.')
            .next()
            .is_none_or(|digits| digits.len() != 3)
    }) {
        return Err(unreadable());
    }
    let number = number
        .replace(',', "")
        .parse::<f64>()
        .ok()
        .filter(|number| number.is_finite());
    Ok(number.ok_or_else(unreadable)? / units.per_metre())
}

/// A field that may be a number or text, as text.
pub(crate) struct Typed(pub String);

impl<'de> Deserialize<'de> for Typed {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        struct TextVisitor;
        impl Visitor<'_> for TextVisitor {
            type Value = String;

            fn expecting(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.write_str("a number, or text in quotes")
            }

            fn visit_u64<E>(self, number: u64) -> Result<String, E> {
                Ok(number.to_string())
            }

            fn visit_i64<E>(self, number: i64) -> Result<String, E> {
                Ok(number.to_string())
            }

            fn visit_f64<E>(self, number: f64) -> Result<String, E> {
                Ok(number.to_string())
            }

            fn visit_str<E>(self, text: &str) -> Result<String, E> {
                Ok(text.into())
            }
        }
        from.deserialize_any(TextVisitor).map(Self)
    }
}

pub(crate) fn write_seed<S: Serializer>(seed: &u64, to: S) -> Result<S::Ok, S::Error> {
    to.collect_str(seed)
}

pub(crate) fn read_seed<'de, D: Deserializer<'de>>(from: D) -> Result<u64, D::Error> {
    Ok(seed(&Typed::deserialize(from)?.0))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_seed_of_words_ignores_case_outer_space_and_composition() {
        assert_eq!(seed("Arête Weiß"), seed("  ARE\u{302}TE WEISS\n"));
        assert_ne!(seed("arête"), seed("arete"));
        assert_eq!(seed(" 18446744073709551615 "), u64::MAX);
    }

    #[test]
    fn sizes_take_units() {
        let sizes = ["120", " 120 M ", "119.6m", "400ft", "400'", "1,200 feet"]
            .map(|typed| metres(typed).unwrap());
        assert_eq!(sizes, [120, 120, 120, 122, 122, 366]);
        assert_eq!(["1e9", "-5"].map(metres), [Ok(u16::MAX), Ok(0)]);
        for typed in ["", "NaN", "inf", "1e999", "12,5", "3 km", "ft", "tall"] {
            assert!(metres(typed).is_err(), "{typed}");
        }
    }
}
