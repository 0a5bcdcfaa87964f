//! A row of a table: a string, or a block of fields.

pub(super) mod fields;

use serde::de::value::SeqAccessDeserializer;
use serde::de::{Error as _, IntoDeserializer, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};
use xxhash_rust::xxh3::xxh3_64_with_seed;

use self::fields::Fields;
use super::facts::{Facts, Terms, words};
use super::ranges::{self, DiceRange};
use crate::{Error, Result};

#[derive(Debug, Clone, Default)]
pub struct Row {
    pub when: Terms,
    pub weight: Option<f64>,
    pub range: Option<DiceRange>,
    /// All of a row that is only a string.
    pub line: Box<str>,
    fields: Option<Box<Fields>>,
}

impl Row {
    pub fn fields(&self) -> &Fields {
        self.fields.as_deref().unwrap_or(Fields::none())
    }

    /// Whether it asks for a fact that `owner` sets.
    pub fn belongs_to(&self, owner: &Self) -> bool {
        words(&owner.fields().sets).any(|set| self.when.wanted_tags().any(|tag| tag == set))
    }

    /// Its weight where these things are true, or nothing if it does not fit.
    pub fn odds(&self, facts: Facts, tags: &[String]) -> f64 {
        if !self.when.hold(facts, tags) {
            return 0.0;
        }
        let thrice = |terms: &Terms| {
            if !terms.is_empty() && terms.hold(facts, tags) {
                3.0
            } else {
                1.0
            }
        };
        let bias = self
            .fields
            .as_ref()
            .map_or(1.0, |fields| thrice(&fields.more) / thrice(&fields.less));
        bias * self.weight.unwrap_or_else(|| self.when.favour(tags))
    }

    /// Its text, or the first of its texts, as written.
    pub fn gist(&self) -> &str {
        let fields = self.fields();
        let first = [&fields.text, &fields.secret, &fields.name]
            .into_iter()
            .find_map(|wording| wording.0.first());
        first.map_or(&self.line, Self::gist)
    }

    /// Tells rows apart by what they say, wherever they stand in their table.
    pub fn key(&self) -> u32 {
        xxh3_64_with_seed(self.gist().as_bytes(), 0) as u32
    }

    /// Reads `<desert x3 1-2> sand`.
    fn from_line(typed: &str) -> Result<Self> {
        let head = typed
            .strip_prefix('<')
            .and_then(|rest| rest.split_once('>'));
        // Text pasted from a web page may start with a tag, which is closed later on.
        let (head, line) = head
            .filter(|(_, line)| !line.contains("</"))
            .unwrap_or(("", typed));
        let mut row = Self {
            line: line.trim().into(),
            ..Self::default()
        };
        for word in words(head) {
            match word.strip_prefix(['x', '×']).map(str::parse) {
                Some(Ok(weight)) => row.weight = Some(weight),
                _ if word.starts_with(|c: char| c.is_ascii_digit()) => {
                    row.range = Some(word.parse()?)
                }
                _ => row.when.add(word)?,
            }
        }
        row.weighed()
    }

    fn from_fields(mut fields: Fields) -> Result<Self> {
        let when = std::mem::take(&mut fields.when);
        let weight = fields.weight;
        let range = fields.roll;
        Self {
            when,
            weight,
            range,
            line: Box::default(),
            fields: Some(Box::new(fields)),
        }
        .weighed()
    }

    fn weighed(self) -> Result<Self> {
        match self.weight {
            Some(weight) if !(0.0..=1e9).contains(&weight) => {
                refuse!(Limit, "a weight is 0 to a billion, not `{weight}`")
            }
            _ => Ok(self),
        }
    }
}

/// A field's text, or several of which one is picked.
#[derive(Debug, Clone, Default)]
pub struct Phrasings(pub Vec<Row>);

impl<'de> Deserialize<'de> for Row {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        struct RowVisitor;
        impl<'de> Visitor<'de> for RowVisitor {
            type Value = Row;

            fn expecting(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.write_str("text in quotes, or a row's fields")
            }

            fn visit_str<E: serde::de::Error>(self, typed: &str) -> Result<Row, E> {
                Row::from_line(typed).map_err(E::custom)
            }

            fn visit_map<M: MapAccess<'de>>(self, fields: M) -> Result<Row, M::Error> {
                Row::from_fields(Fields::read(fields)?).map_err(M::Error::custom)
            }
        }
        from.deserialize_any(RowVisitor)
    }
}

impl<'de> Deserialize<'de> for Phrasings {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let mut rows: Vec<Row> = one_or_many(from)?;
        ranges::set_weights(&mut rows).map_err(|(_, fault)| D::Error::custom(fault))?;
        Ok(Self(rows))
    }
}

/// Reads a list, or one string or number as a list of one.
pub(super) fn one_or_many<'de, T: Deserialize<'de>, D: Deserializer<'de>>(
    from: D,
) -> Result<Vec<T>, D::Error> {
    struct RowsVisitor<T>(Vec<T>);
    impl<'de, T: Deserialize<'de>> Visitor<'de> for RowsVisitor<T> {
        type Value = Vec<T>;

        fn expecting(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
            f.write_str("text in quotes, or a list")
        }

        fn visit_str<E: serde::de::Error>(mut self, typed: &str) -> Result<Vec<T>, E> {
            self.0.push(T::deserialize(typed.into_deserializer())?);
            Ok(self.0)
        }

        fn visit_i64<E: serde::de::Error>(self, number: i64) -> Result<Vec<T>, E> {
            self.visit_str(&number.to_string())
        }

        fn visit_u64<E: serde::de::Error>(self, number: u64) -> Result<Vec<T>, E> {
            self.visit_str(&number.to_string())
        }

        fn visit_seq<S: SeqAccess<'de>>(self, list: S) -> Result<Vec<T>, S::Error> {
            Vec::deserialize(SeqAccessDeserializer::new(list))
        }
    }
    from.deserialize_any(RowsVisitor(Vec::with_capacity(1)))
}

/// Reads a number, or text such as dice or a range.
pub fn parsed<'de, T: std::str::FromStr<Err = Error>, D: Deserializer<'de>>(
    from: D,
) -> Result<T, D::Error> {
    one_or_many::<String, D>(from)?
        .join(", ")
        .trim_matches(['[', ']'])
        .parse()
        .map_err(D::Error::custom)
}
