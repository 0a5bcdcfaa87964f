//! The fields that a row can have, in groups by what they are for. `schema` says which groups' fields belong to which
//! table.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::Deserialize;
use serde::de::{IgnoredAny, MapAccess};

use super::{Phrasings, Row, one_or_many, parsed};
use crate::cliff::{
    Bearing, Burden, Condition, Effect, Feature, Harm, LandmarkKind, Likeness, Outcome, PropKind,
    Question, Special, StanceKind, When,
};
use crate::dice::Dice;
use crate::tables::facts::Terms;
use crate::tables::ranges::DiceRange;
use crate::{Error, Result};

/// Declares a group of fields, which may hold other groups. Serde's `flatten` would do, but it loses the line of a
/// mistake.
macro_rules! group {
    (@key $field:ident) => { stringify!($field) };
    (@key $field:ident $key:literal) => { $key };
    (
        $(#[$about:meta])*
        $name:ident { $($(#[$note:meta])* $field:ident $(as $key:literal)?: $type:ty,)* }
        $(with { $($inner:ident: $group:ty,)* })?
    ) => {
        $(#[$about])*
        #[derive(Debug, Clone, Default)]
        pub struct $name {
            $($(#[$note])* pub $field: $type,)*
            $($(pub $inner: $group,)*)?
        }

        impl $name {
            /// Reads the value of `key`, and says whether it is one of this group's.
            fn take<'de, M: MapAccess<'de>>(&mut self, key: &str, from: &mut M) -> Result<bool, M::Error> {
                match key {
                    $(group!(@key $field $($key)?) => self.$field = from.next_value()?,)*
                    _ => return Ok(false $($(|| self.$inner.take(key, from)?)*)?),
                }
                Ok(true)
            }
        }
    };
}

group! {
    /// What any row can have.
    Fields {
        when: Terms,
        weight: Option<f64>,
        roll: Option<DiceRange>,
        more: Terms,
        less: Terms,
        sets: String,
        lets as "let": BTreeMap<String, Phrasings>,
        id: String,
        name: Phrasings,
        text: Phrasings,
        secret: Phrasings,
        plural: Phrasings,
        /// What an exit that leads here shows.
        sign: Phrasings,
        /// What a route's line says that a party pays for this pitch, or gets at this place.
        price: Phrasings,
        gain: Phrasings,
    } with {
        contents: Contents,
        role: Role,
        tale: TaleFields,
        holding: Holding,
        fork: ForkFields,
        lane: LaneFields,
        timing: Timing,
        weather: WeatherFields,
        stats: Stats,
        encounters: EncounterFields,
    }
}

group! {
    /// What a row puts in a place, besides words.
    Contents {
        creatures: Vec<String>,
        props: Vec<PropKind>,
        secret_props: Vec<PropKind>,
        conditions: Vec<Condition>,
        specials: Vec<Special>,
        effects: Vec<Effect>,
    }
}

group! {
    /// Where one place of a story must be.
    Role {
        at: PlaceKind,
        ties as "where": Ties,
    }
}

group! {
    /// A story across places: a legend, a lure or a thread.
    TaleFields {
        place: Vec<Row>,
        landmark: Option<LandmarkKind>,
        landmark_name: Phrasings,
        feature: Option<Feature>,
        formation: Phrasings,
        formation_name: Phrasings,
        burden: Option<Burden>,
    }
}

group! {
    /// A goal or a holder.
    Holding {
        kind: String,
        drawn_as: DrawnAs,
        lair: Option<StanceKind>,
        lair_sign: Phrasings,
        post_sign: Phrasings,
        alarm: Vec<Row>,
    }
}

group! {
    /// The way up that a cause, a holder or an errand owns; and what a claim says of the cause's stance.
    LaneFields {
        pitch: Vec<Row>,
        /// Whoever went this way before, and what they left at the stances.
        namesake: Phrasings,
        trail: Vec<Row>,
        lever: Phrasings,
    }
}

group! {
    /// A fork, or one of its two ways.
    ForkFields {
        way: Vec<Row>,
        loose: bool,
        /// How much harder than the base Grade.
        grade: Option<i8>,
        through_lair: bool,
    }
}

group! {
    /// A journey, a pressure or a patrol.
    Timing {
        minutes: Option<Amount>,
        scramble: bool,
        question: Option<Question>,
        brings: Brings,
        then: Option<Outcome>,
    }
}

group! {
    WeatherFields {
        flower: Vec<Row>,
        no: Vec<Question>,
        blocked: Vec<Bearing>,
    }
}

group! {
    /// A creature.
    Stats {
        skill: u8,
        stamina: u8,
        initiative: u8,
        armour: u8,
        damage: Harm,
        weapon: String,
        flies: bool,
        mien: Vec<String>,
        number: Amount,
        encounter: Vec<Row>,
    }
}

group! {
    /// The plan of an encounter table.
    EncounterFields {
        dice: Amount,
        results: Vec<Row>,
    }
}

impl Fields {
    /// Those of a row that is only a string.
    pub fn none() -> &'static Self {
        static NONE: LazyLock<Fields> = LazyLock::new(Fields::default);
        &NONE
    }

    /// A field that no row has is left to `schema`, whose message is better.
    pub(super) fn read<'de, M: MapAccess<'de>>(mut from: M) -> Result<Self, M::Error> {
        let mut fields = Self::default();
        while let Some(key) = from.next_key::<String>()? {
            if !fields.take(&key, &mut from)? {
                from.next_value::<IgnoredAny>()?;
            }
        }
        Ok(fields)
    }

    /// Every field that holds words.
    pub(in crate::tables) fn wordings(&self) -> [&Phrasings; 14] {
        [
            &self.text,
            &self.secret,
            &self.name,
            &self.plural,
            &self.sign,
            &self.price,
            &self.gain,
            &self.lane.namesake,
            &self.lane.lever,
            &self.tale.landmark_name,
            &self.tale.formation,
            &self.tale.formation_name,
            &self.holding.lair_sign,
            &self.holding.post_sign,
        ]
    }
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

#[derive(Debug, Clone, Default, Deserialize)]
pub struct DrawnAs(#[serde(deserialize_with = "one_or_many")] pub Vec<Likeness>);

keywords! {
    /// The sorts of place that a story can use.
    #[derive(Default)]
    PlaceKind, "sort of place" {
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
