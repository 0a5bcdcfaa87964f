//! A row of a table: a string, or a block of fields.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::de::value::{MapAccessDeserializer, SeqAccessDeserializer};
use serde::de::{Error as _, IntoDeserializer, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::facts::{Facts, Terms, words};
use super::ranges::{self, Range};
use crate::cliff::{
    Bearing, Condition, Effect, Harm, LandmarkKind, PropKind, Question, Special, When,
};
use crate::dice::Dice;
use crate::{Error, Result};

#[derive(Debug, Clone, Default)]
pub struct Row {
    pub when: Terms,
    pub weight: Option<f64>,
    pub range: Option<Range>,
    /// All of a row that is only a string.
    pub line: Box<str>,
    block: Option<Box<Block>>,
}

/// Every field that any row can have. `schema` says which belong to which table.
#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default)]
pub struct Block {
    when: Terms,
    weight: Option<f64>,
    roll: Option<Range>,
    pub more: Terms,
    pub less: Terms,
    pub sets: String,
    #[serde(rename = "let")]
    pub lets: BTreeMap<String, Wording>,
    pub name: Wording,
    pub text: Wording,
    pub secret: Wording,
    pub plural: Wording,

    pub creatures: Vec<String>,
    pub props: Vec<PropKind>,
    pub secret_props: Vec<PropKind>,
    pub conditions: Vec<Condition>,
    pub specials: Vec<Special>,
    pub effects: Vec<Effect>,

    pub landmark: Option<LandmarkKind>,
    pub landmark_name: Wording,
    pub place: Vec<Row>,
    pub id: String,
    pub at: Ground,
    #[serde(rename = "where")]
    pub ties: Ties,

    pub minutes: Amount,
    pub scramble: bool,
    pub question: Option<Question>,
    pub brings: Brings,
    pub flower: Vec<Row>,
    pub no: Vec<Question>,
    pub blocked: Vec<Bearing>,

    pub skill: u8,
    pub stamina: u8,
    pub initiative: u8,
    pub armour: u8,
    pub damage: Harm,
    pub weapon: String,
    pub flies: bool,
    pub mien: Vec<String>,
    pub number: Amount,
    pub encounter: Vec<Row>,
    pub dice: Amount,
    pub results: Vec<Row>,
}

impl Block {
    /// The rows within this one.
    pub(super) fn inner_rows(&self) -> impl Iterator<Item = &Row> {
        let wordings = self
            .lets
            .values()
            .chain(self.wordings())
            .map(|wording| &wording.0);
        wordings
            .chain([&self.place, &self.flower, &self.encounter, &self.results])
            .flatten()
    }

    pub(super) fn wordings(&self) -> [&Wording; 5] {
        [
            &self.text,
            &self.secret,
            &self.name,
            &self.plural,
            &self.landmark_name,
        ]
    }
}

impl Row {
    pub(super) fn has_block(&self) -> bool {
        self.block.is_some()
    }

    /// For a row whose only field of its own is `text`: the same row as a string, which is a tenth of the size.
    pub(super) fn into_line(self) -> Self {
        match &self.block().text.0[..] {
            [
                Self {
                    when,
                    weight: None,
                    range: None,
                    line,
                    block: None,
                },
            ] if when.is_empty() => Self {
                line: line.clone(),
                block: None,
                ..self
            },
            _ => self,
        }
    }

    pub fn block(&self) -> &Block {
        static EMPTY: LazyLock<Block> = LazyLock::new(Block::default);
        self.block.as_deref().unwrap_or_else(|| &EMPTY)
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
        let lean = self
            .block
            .as_ref()
            .map_or(1.0, |block| thrice(&block.more) / thrice(&block.less));
        lean * self.weight.unwrap_or_else(|| self.when.favour(tags))
    }

    /// Its text, or the first of its texts, as written.
    pub fn gist(&self) -> &str {
        let block = self.block();
        let first = [&block.text, &block.secret, &block.name]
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

    fn from_block(mut block: Block) -> Result<Self> {
        let (when, weight, range) = (std::mem::take(&mut block.when), block.weight, block.roll);
        Self {
            when,
            weight,
            range,
            line: Box::default(),
            block: Some(Box::new(block)),
        }
        .weighed()
    }

    fn weighed(self) -> Result<Self> {
        match self.weight {
            Some(weight) if !(0.0..=1e9).contains(&weight) => {
                refuse!("a weight is 0 to a billion, not `{weight}`")
            }
            _ => Ok(self),
        }
    }
}

/// A field's text, or several of which one is picked.
#[derive(Debug, Clone, Default)]
pub struct Wording(pub Vec<Row>);

impl<'de> Deserialize<'de> for Row {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        struct Reader;
        impl<'de> Visitor<'de> for Reader {
            type Value = Row;

            fn expecting(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.write_str("text in quotes, or a row's fields")
            }

            fn visit_str<E: serde::de::Error>(self, typed: &str) -> Result<Row, E> {
                Row::from_line(typed).map_err(E::custom)
            }

            fn visit_map<M: MapAccess<'de>>(self, fields: M) -> Result<Row, M::Error> {
                Row::from_block(Block::deserialize(MapAccessDeserializer::new(fields))?)
                    .map_err(M::Error::custom)
            }
        }
        from.deserialize_any(Reader)
    }
}

impl<'de> Deserialize<'de> for Wording {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let mut rows: Vec<Row> = one_or_many(from)?;
        ranges::weigh(&mut rows).map_err(|(_, fault)| D::Error::custom(fault))?;
        Ok(Self(rows))
    }
}

/// Reads a list, or one string or number as a list of one.
fn one_or_many<'de, T: Deserialize<'de>, D: Deserializer<'de>>(
    from: D,
) -> Result<Vec<T>, D::Error> {
    struct Reader<T>(Vec<T>);
    impl<'de, T: Deserialize<'de>> Visitor<'de> for Reader<T> {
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
    from.deserialize_any(Reader(Vec::with_capacity(1)))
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

/// A number, or dice.
#[derive(Debug, Clone, Copy, Deserialize)]
pub struct Amount(#[serde(deserialize_with = "parsed")] pub Dice);

impl Default for Amount {
    fn default() -> Self {
        Self(Dice {
            plus: 1,
            ..Dice::new(0, 1)
        })
    }
}

#[derive(Debug, Clone, Default, Deserialize)]
pub struct Brings(#[serde(deserialize_with = "one_or_many")] pub Vec<When>);

keywords! {
    /// The sorts of place that a story can use.
    #[derive(Default)]
    Ground, "sort of place" {
        #[default] Stance = "stance", Pitch = "pitch", Route = "route", Foot = "foot", Summit = "summit",
    }
}

keywords! {
    /// How one place of a story lies from another.
    Tie, "relation" { Beside = "beside", Above = "above", Below = "below", Far = "far", On = "on", Near = "near" }
}

/// A place's `where`, such as `on line, above first`.
#[derive(Debug, Clone, Default, Deserialize)]
#[serde(try_from = "String")]
pub struct Ties(pub Vec<(Tie, String)>);

impl TryFrom<String> for Ties {
    type Error = Error;

    fn try_from(typed: String) -> Result<Self> {
        let read = |tie: &str| match tie.split_whitespace().collect::<Vec<_>>()[..] {
            [how, id] => Ok((how.parse()?, id.into())),
            _ => Err(Error::new(format!(
                "`{typed}`: write a relation and a place's id, as in `beside nest, above foot`"
            ))),
        };
        typed.split(',').map(read).collect::<Result<_>>().map(Self)
    }
}
