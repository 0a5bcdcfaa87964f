//! Reading a system's file. It is laid over the common one, and over the system that it is `like`.

use serde::de::DeserializeOwned;
use toml::{Table, Value};

use super::reference::Reference;
use super::stats::Stats;
use super::{BUILT_IN, Rules, System};
use crate::Result;
use crate::cliff::Test;
use crate::text::keys;

const COMMON: &str = include_str!("../../tables/rules/common.toml");
/// Thirty times the longest built-in system.
const MOST_BYTES: usize = 256 << 10;
/// Above the height of thin air in feet, and far below any overflow.
const MOST_NUMBER: f64 = 99_999.0;
/// A roll has only one of these, so a new one replaces whichever was there.
const AIMS: [&str; 3] = ["under", "over", "plus"];

impl System {
    /// A referee's own, checked. A refusal has the line of the field at fault, if that is in the file.
    pub(super) fn read_own(text: &str) -> Result<Self> {
        if text.len() > MOST_BYTES {
            let most = MOST_BYTES >> 10;
            refuse!(Limit, "a rule system is at most {most} KB");
        }
        let checked = Self::read(text).and_then(|system| system.validate().map(|()| system));
        // A test that is not written out is `any`.
        let aliases = Vec::from_iter(Test::WORDS.iter().map(|test| [*test, "any"]));
        checked.map_err(|error| keys::located(text, error, &aliases))
    }

    pub(super) fn read(text: &str) -> Result<Self> {
        let mut own = parse(text)?;
        if own.is_empty() {
            refuse!("this file is empty. A rule system starts with a line such as name = \"Mine\"");
        }
        own.iter()
            .try_for_each(|(key, value)| check_sizes(key, value))?;
        let mut file = parse(COMMON)?;
        // A table would be read as a whole system, under the lock that is held for this one.
        if own.get("like").is_some_and(|like| !like.is_str()) {
            refuse_at!("like", "`like` names a built-in system");
        }
        if let Some(at) = take::<Option<Rules>>(&mut own, "like")?.and_then(Rules::built_in) {
            lay_over(&mut file, parse(BUILT_IN[at])?);
        }
        lay_over(&mut file, own);
        spell_out(&mut file);
        let reference = Reference::new(
            take(&mut file, "checklist")?,
            take(&mut file, "falls")?,
            take(&mut file, "reference")?,
            [take(&mut file, "descent")?, take(&mut file, "alarm")?],
        );
        Ok(Self {
            reference,
            words: take(&mut file, "words")?,
            stats: Stats::new(take(&mut file, "stats")?)?,
            numbers: typed("", file.into())?,
        })
    }
}

fn parse(text: &str) -> Result<Table> {
    keys::read_toml(text, "the rules")
}

fn take<T: DeserializeOwned + Default>(file: &mut Table, key: &str) -> Result<T> {
    let found = file.remove(key);
    found.map_or_else(|| Ok(T::default()), |value| typed(key, value))
}

/// A refusal names the field at fault, since lines are lost when files are laid together.
fn typed<T: DeserializeOwned>(key: &str, value: Value) -> Result<T> {
    serde_path_to_error::deserialize(value).map_err(|fault| {
        let path = format!("{key}.{}", fault.path());
        let refusal = error!("{}", keys::in_plain_words(fault.inner().message()));
        match path.trim_matches('.') {
            "" => refusal,
            path => refusal.under(path),
        }
    })
}

fn check_sizes(key: &str, value: &Value) -> Result<()> {
    let number = match value {
        Value::Integer(number) => *number as f64,
        Value::Float(number) => *number,
        Value::Array(all) => {
            let mut items = all.iter().enumerate();
            return items.try_for_each(|(at, value)| check_sizes(&format!("{key}[{at}]"), value));
        }
        Value::Table(all) => {
            return all
                .iter()
                .try_for_each(|(name, value)| check_sizes(&format!("{key}.{name}"), value));
        }
        _ => 0.0,
    };
    if !(-MOST_NUMBER..=MOST_NUMBER).contains(&number) {
        refuse_at!(
            key,
            Limit,
            "`{key}` cannot be {value}: no number passes {MOST_NUMBER}"
        );
    }
    Ok(())
}

/// Tables are merged, and anything else is replaced.
fn lay_over(under: &mut Table, over: Table) {
    if AIMS.iter().any(|aim| over.contains_key(*aim)) {
        under.retain(|key, _| !AIMS.contains(&key));
    }
    for (key, value) in over {
        match (under.get_mut(&key), value) {
            // A formula is one thing, though it is written as a table.
            (Some(Value::Table(old)), Value::Table(new)) if !new.contains_key("of") => {
                lay_over(old, new);
            }
            (_, value) => drop(under.insert(key, value)),
        }
    }
}

/// Writes the short forms out: each test is laid over `any`, and a bare harm is its dice.
fn spell_out(file: &mut Table) {
    if let Some(Value::Table(tests)) = file.get_mut("test")
        && let Some(any) = tests.remove("any")
    {
        let mut all = Table::from_iter(Test::WORDS.iter().map(|&test| (test.into(), any.clone())));
        lay_over(&mut all, std::mem::take(tests));
        *tests = all;
    }
    if let Some(Value::Table(harms)) = file.get_mut("harm") {
        for (_, harm) in harms.iter_mut().filter(|(_, harm)| !harm.is_table()) {
            *harm = Table::from_iter([("dice".into(), harm.clone())]).into();
        }
    }
}
