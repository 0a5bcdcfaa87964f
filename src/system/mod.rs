//! Rule systems, as data. The engine asks a [`System`] for its numbers, and a view asks it for its words; neither
//! knows which game it is.

mod check;
mod formula;
mod phrasebook;
mod procedures;
mod read;
mod reference;
mod sheet;
mod stats;
mod validate;

use std::fmt;
use std::sync::{Mutex, OnceLock};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub(crate) use check::{Check, Method};
pub(crate) use phrasebook::{Blanks, Words, fill_blanks};
pub(crate) use procedures::{
    Classes, Cost, Dies, Footing, Numbers, Pace, Rope, RopeHarm, UNCLIMBABLE,
};
pub use reference::RulesSection;
pub(crate) use sheet::Abilities;
pub use sheet::Trait;

use crate::units::Units;
use crate::{Error, Result};

/// In minutes.
pub(crate) const DAY: u32 = 24 * 60;

/// In the order of [`Rules::ALL`].
const BUILT_IN: [&str; 4] = [
    include_str!("../../tables/rules/troika.toml"),
    include_str!("../../tables/rules/d100.toml"),
    include_str!("../../tables/rules/5e.toml"),
    include_str!("../../tables/rules/ose.toml"),
];

/// A rule system: a built-in one, or a referee's own from [`Rules::read`].
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(try_from = "Spelling", into = "Spelling")]
pub enum Rules {
    #[default]
    Troika,
    D100,
    Fifth,
    Ose,
    Own(OwnRules),
}

/// A referee's own system. Two are equal if their files are.
#[derive(Clone, Copy)]
pub struct OwnRules(&'static Own);

struct Own {
    text: String,
    system: System,
}

/// A built-in system's word, or the whole text of a referee's file.
#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(untagged)]
enum Spelling {
    BuiltIn(String),
    Own { own: String },
}

#[derive(Debug)]
pub(crate) struct System {
    pub numbers: Numbers,
    words: Words,
    stats: stats::Stats,
    reference: reference::Reference,
}

impl Rules {
    /// The built-in systems.
    pub const ALL: &'static [Self] = &[Self::Troika, Self::D100, Self::Fifth, Self::Ose];
    pub const WORDS: &'static [&'static str] = &["troika", "d100", "5e", "ose"];

    /// Reads a referee's own system from TOML. So that a [`Rules`] can be copied freely, each distinct file is kept
    /// until the program ends.
    pub fn read(text: &str) -> Result<Self> {
        static KEPT: Mutex<Vec<&Own>> = Mutex::new(Vec::new());
        let mut kept = KEPT.lock().unwrap_or_else(|poisoned| poisoned.into_inner());
        if let Some(own) = kept.iter().find(|own| own.text == text) {
            return Ok(Self::Own(OwnRules(own)));
        }
        let system = System::read_own(text)?;
        let text = text.into();
        let own = Box::leak(Box::new(Own { text, system }));
        kept.push(own);
        Ok(Self::Own(OwnRules(own)))
    }

    /// As it is typed; or the name of a referee's own.
    pub fn word(self) -> &'static str {
        self.built_in().map_or(self.name(), |at| Self::WORDS[at])
    }

    /// "Troika" or "OSE".
    pub fn name(self) -> &'static str {
        &self.numbers().name
    }

    /// What its players measure in, unless the referee says otherwise.
    pub fn units(self) -> Units {
        self.numbers().units
    }

    /// The scores that its climbers have.
    pub fn sheet(self) -> &'static [Trait] {
        &self.numbers().sheet
    }

    /// Whether it rates climbs by Class and rolls for whole days, so that a party's optional rules apply.
    pub fn has_classes(self) -> bool {
        self.numbers().classes.is_some()
    }

    pub(crate) fn numbers(self) -> &'static Numbers {
        &self.system().numbers
    }

    fn built_in(self) -> Option<usize> {
        Self::ALL.iter().position(|rules| *rules == self)
    }

    fn system(self) -> &'static System {
        static READ: [OnceLock<System>; 4] = [const { OnceLock::new() }; 4];
        if let Self::Own(OwnRules(own)) = self {
            return &own.system;
        }
        let at = self.built_in().unwrap_or_default();
        READ[at].get_or_init(|| System::read(BUILT_IN[at]).expect("a test reads each system"))
    }
}

impl PartialEq for OwnRules {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.0, other.0)
    }
}

impl Eq for OwnRules {}

impl fmt::Debug for OwnRules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let digest = xxhash_rust::xxh3::xxh3_64(self.0.text.as_bytes());
        write!(f, "{} {digest:x}", self.0.system.numbers.name)
    }
}

impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.word())
    }
}

impl std::str::FromStr for Rules {
    type Err = Error;

    fn from_str(typed: &str) -> Result<Self> {
        crate::keywords::find(typed, "rule system", Self::WORDS).map(|at| Self::ALL[at])
    }
}

impl TryFrom<Spelling> for Rules {
    type Error = Error;

    fn try_from(spelling: Spelling) -> Result<Self> {
        match spelling {
            Spelling::BuiltIn(word) => word.parse(),
            Spelling::Own { own } => Self::read(&own),
        }
    }
}

impl From<Rules> for Spelling {
    fn from(rules: Rules) -> Self {
        match rules {
            Rules::Own(OwnRules(own)) => Self::Own {
                own: own.text.clone(),
            },
            _ => Self::BuiltIn(rules.word().into()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_built_in_system_passes_the_checks_on_a_referees_own() {
        for (text, rules) in BUILT_IN.iter().zip(Rules::ALL) {
            assert_eq!(Rules::read(text).unwrap().name(), rules.name());
        }
    }
}
