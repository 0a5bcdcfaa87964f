//! What is true of a cliff or a place, and the conditions that rows put on it.

use std::collections::HashMap;
use std::ops::BitOr;
use std::sync::LazyLock;

use serde::Deserialize;

use crate::cliff::{
    Climate, Feature, Goal, Holder, HollowKind, LandmarkKind, PitchKind, RockKind, Shape,
    StanceKind, Steepness, Stocking,
};
use crate::keywords::did_you_mean;
use crate::order::Order;
use crate::{Error, Result};

const PLAIN: &str = "weird classic expedition grim descent held built on-formation beyond water tidal wooded sunless cold green sunny shady thin-air small big \
    wide narrow landmark low high loose damp off-route near-landmark at-foot at-summit cramped roomy bivouac \
    sheltered floor junction crack easy middling hard desperate climbing traverse leftward rightward short crux \
    hidden from-ground to-summit up down to-ground from-summit easiest hardest shortest wandering sustained has-crack";

const LONGEST_CONDITION: usize = 200;

/// Each fact's place in [`Facts`].
static BITS: LazyLock<HashMap<String, usize>> = LazyLock::new(|| {
    let plain: Vec<_> = PLAIN.split(' ').collect();
    let features: Vec<_> = Feature::ALL
        .iter()
        .map(|feature| Facts::word_for(*feature))
        .collect();
    let families: [(&str, &[&str]); 15] = [
        ("", &plain),
        ("", RockKind::WORDS),
        ("", Shape::WORDS),
        ("", HollowKind::WORDS),
        ("", Climate::WORDS),
        ("", Stocking::WORDS),
        ("", PitchKind::WORDS),
        ("", Steepness::WORDS),
        ("", &features),
        ("has-", &features),
        ("at-", StanceKind::WORDS),
        ("to-", StanceKind::WORDS),
        ("landmark-", LandmarkKind::WORDS),
        ("goal-", Goal::WORDS),
        ("held-by-", Holder::WORDS),
    ];
    let words = families
        .iter()
        .flat_map(|(prefix, words)| words.iter().map(move |word| format!("{prefix}{word}")));
    words.map(|word| word.replace(' ', "-")).zip(0..).collect()
});

/// Facts that hold so often that asking for one does not make a row particular.
static COMMON: LazyLock<Facts> = LazyLock::new(|| {
    let common = "easy middling hard steep climbing ordinary up down leftward rightward short low high sunny shady \
        floor at-ledge full";
    Facts::of(words(common).map(|word| (word, true)))
});

/// Enough words of 64 bits to give each fact one.
const LIMBS: usize = 5;

/// A set of facts.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Facts([u64; LIMBS]);

impl Facts {
    /// Those of the words that are marked true.
    ///
    /// # Panics
    /// If one is not a fact.
    pub fn of<'a>(words: impl IntoIterator<Item = (&'a str, bool)>) -> Self {
        let named =
            |word: &str| Self::named(word).unwrap_or_else(|| panic!("`{word}` is not a fact"));
        words
            .into_iter()
            .filter(|(_, holds)| *holds)
            .fold(Self::default(), |facts, (word, _)| facts | named(word))
    }

    /// One fact.
    pub fn that(word: &str) -> Self {
        Self::of([(word, true)])
    }

    pub fn named(word: &str) -> Option<Self> {
        let bit = BITS.get(word).or_else(|| {
            BITS.get(
                &word
                    .to_lowercase()
                    .replace([' ', '_'], "-")
                    .replace('ê', "e"),
            )
        })?;
        Some(Self(std::array::from_fn(|limb| {
            u64::from(limb == bit / 64) << (bit % 64)
        })))
    }

    /// A feature as conditions spell it. `ice` is the rock.
    pub fn word_for(feature: Feature) -> &'static str {
        match feature {
            Feature::Ice => "icefall",
            Feature::Arete => "arete",
            _ => feature.word(),
        }
    }

    pub fn meets(self, other: Self) -> bool {
        (0..LIMBS).any(|limb| self.0[limb] & other.0[limb] != 0)
    }

    pub fn words(self) -> Vec<&'static str> {
        let mut held: Vec<_> = BITS
            .iter()
            .filter(|(word, _)| self.meets(Self::that(word)))
            .collect();
        held.order_by_key(|(_, bit)| **bit);
        held.into_iter().map(|(word, _)| word.as_str()).collect()
    }
}

impl BitOr for Facts {
    type Output = Self;
    fn bitor(self, other: Self) -> Self {
        Self(std::array::from_fn(|limb| self.0[limb] | other.0[limb]))
    }
}

/// One of these must be true, or none of them.
#[derive(Debug, Clone, Default, PartialEq)]
struct Clause {
    facts: Facts,
    tags: Vec<String>,
    wanted: bool,
}

/// A row's `when`, such as `granite/gneiss hard !loose #bees`.
#[derive(Debug, Clone, Default, PartialEq, Deserialize)]
#[serde(try_from = "String")]
pub struct Terms(Vec<Clause>);

impl Terms {
    pub fn add(&mut self, typed: &str) -> Result<()> {
        let mut term = Clause {
            wanted: !typed.starts_with('!'),
            ..Clause::default()
        };
        for word in typed.strip_prefix('!').unwrap_or(typed).split(['/', '|']) {
            match Facts::named(word) {
                Some(fact) => term.facts = term.facts | fact,
                None if word.starts_with('#') => term.tags.push(word.into()),
                None if word.starts_with('!') => {
                    refuse!("`{typed}`: for neither write `!a/b`, with one `!` in front")
                }
                None => {
                    let hint = did_you_mean(word, BITS.keys().map(String::as_str));
                    refuse!(
                        Unknown,
                        "there is no fact called `{word}`.{hint} Facts of your own start with #"
                    );
                }
            }
        }
        self.0.push(term);
        if self.words() > LONGEST_CONDITION {
            refuse!(Limit, "a condition has at most {LONGEST_CONDITION} words");
        }
        Ok(())
    }

    /// Its terms and its tags.
    pub fn words(&self) -> usize {
        self.0.len() + self.tags().count()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn hold(&self, facts: Facts, tags: &[String]) -> bool {
        let is_met = |term: &Clause| {
            term.facts.meets(facts) || term.tags.iter().any(|tag| tags.contains(tag))
        };
        self.0.iter().all(|term| is_met(term) == term.wanted)
    }

    /// Whether it asks for this fact by name.
    pub fn name(&self, fact: Facts) -> bool {
        self.0
            .iter()
            .any(|term| term.wanted && term.facts.meets(fact))
    }

    /// Whether it asks for a fact that some row must set, and so belongs to that row.
    pub fn belongs(&self) -> bool {
        self.wanted_tags().next().is_some()
    }

    pub fn wanted_tags(&self) -> impl Iterator<Item = &String> {
        let wanted = self.0.iter().filter(|term| term.wanted);
        wanted.flat_map(|term| &term.tags)
    }

    /// Whether it asks for every fact of a row's that `other` does.
    pub fn has_tags_of(&self, other: &Self) -> bool {
        let mut theirs = other.wanted_tags();
        theirs.all(|tag| self.wanted_tags().any(|own| own == tag))
    }

    pub fn tags(&self) -> impl Iterator<Item = &String> {
        self.0.iter().flat_map(|term| &term.tags)
    }

    /// How much likelier a row is for being particular.
    pub fn favour(&self, tags: &[String]) -> f64 {
        let wanted = || self.0.iter().filter(|term| term.wanted);
        let belongs = wanted().any(|term| term.tags.iter().any(|tag| tags.contains(tag)));
        if belongs {
            400.0
        } else {
            f64::from(
                1u8 << wanted()
                    .filter(|term| !term.facts.meets(*COMMON))
                    .count()
                    .min(3),
            )
        }
    }
}

impl TryFrom<String> for Terms {
    type Error = Error;

    fn try_from(typed: String) -> Result<Self> {
        let mut terms = Self::default();
        words(&typed).try_for_each(|word| terms.add(word))?;
        Ok(terms)
    }
}

/// The items of a list that spaces or commas divide.
pub fn words(list: &str) -> impl Iterator<Item = &str> {
    list.split([' ', ',']).filter(|word| !word.is_empty())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_fact_has_a_bit_of_its_own() {
        assert_eq!(BITS.values().max(), Some(&(BITS.len() - 1)));
        assert!(BITS.len() <= 64 * LIMBS);
    }

    #[test]
    fn terms_join_with_and_or_and_not() {
        let terms = Terms::try_from("granite/gneiss hard !loose/#bees".to_owned()).unwrap();
        let facts = |list| Facts::of(words(list).map(|word| (word, true)));
        assert!(terms.hold(facts("gneiss hard"), &[]));
        assert!(!terms.hold(facts("gneiss hard"), &["#bees".into()]));
        for wrong in ["chalk hard", "granite", "granite hard loose"] {
            assert!(!terms.hold(facts(wrong), &[]), "{wrong}");
        }
    }
}
