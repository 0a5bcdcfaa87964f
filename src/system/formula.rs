//! A number worked out from named ones: `"skill + ranks"`, or `{ of = "climb / 10 - 5", within = [0, 5] }`.

use crate::order::Order;
use std::collections::BTreeMap;

use serde::Deserialize;
use toml::Value;

/// No result is further from 0, so that sums of results cannot overflow.
const MOST: f64 = 9999.0;

/// A sum of products, rounded, kept within bounds, and then perhaps looked up among steps.
#[derive(Debug, Clone, Default, Deserialize)]
#[serde(try_from = "Value")]
pub struct Formula {
    terms: Vec<Term>,
    within: Option<[i32; 2]>,
    /// Lowest first.
    steps: Vec<Step>,
}

#[derive(Debug, Clone)]
struct Term {
    times: f64,
    names: Vec<String>,
}

/// What a result of `from` or more stands for.
#[derive(Debug, Clone)]
struct Step {
    from: i32,
    number: i32,
    text: Option<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct InFull {
    of: String,
    within: Option<[i32; 2]>,
    #[serde(default)]
    steps: BTreeMap<String, Value>,
}

impl Formula {
    pub fn names(&self) -> impl Iterator<Item = &String> {
        self.terms.iter().flat_map(|term| &term.names)
    }

    pub fn number(&self, named: impl Fn(&str) -> f64) -> i32 {
        self.work_out(named).0
    }

    /// The number, and the words that stand for it if its step has some.
    pub fn work_out(&self, named: impl Fn(&str) -> f64) -> (i32, Option<&str>) {
        let product = |term: &Term| {
            let factors = term.names.iter().map(|name| named(name));
            term.times * factors.product::<f64>()
        };
        let sum: f64 = self.terms.iter().map(product).sum();
        let rounded = sum.round().clamp(-MOST, MOST) as i32;
        let bounded = self
            .within
            .map_or(rounded, |[least, most]| rounded.clamp(least, most));
        let reached = self.steps.iter().rfind(|step| step.from <= bounded);
        match reached.or(self.steps.first()) {
            Some(step) => (step.number, step.text.as_deref()),
            None => (bounded, None),
        }
    }
}

pub fn is_name(text: &str) -> bool {
    text.starts_with(|first: char| first.is_ascii_lowercase())
        && text
            .chars()
            .all(|c| c.is_ascii_lowercase() || c.is_ascii_digit() || c == '_')
}

fn terms(sum: &str) -> Result<Vec<Term>, String> {
    let spelt = sum
        .to_lowercase()
        .replace(['-', '−'], "+~1*")
        .replace('×', "*")
        .replace('/', "*/");
    let term = |product: &str| {
        let mut term = Term {
            times: 1.0,
            names: Vec::new(),
        };
        for factor in product.split('*').map(str::trim) {
            let number = |text: &str| text.trim().parse().ok().filter(|n: &f64| n.is_finite());
            match factor.strip_prefix('/') {
                _ if factor == "~1" => term.times = -term.times,
                _ if is_name(factor) => term.names.push(factor.into()),
                Some(divisor) => term.times /= number(divisor).filter(|by| *by != 0.0)?,
                None => term.times *= number(factor)?,
            }
        }
        Some(term)
    };
    let spelt = spelt.trim();
    let products = spelt.strip_prefix('+').unwrap_or(spelt).split('+');
    products.map(term).collect::<Option<_>>().ok_or_else(|| {
        format!("`{sum}` is not a sum. Write it like `2 * strength + skill / 2 - 1`")
    })
}

fn step((from, value): (String, Value)) -> Result<Step, String> {
    let unreadable = || "write steps like { 0 = 1, 5 = 2 }, with whole numbers or text".to_owned();
    let from = from.parse().map_err(|_| unreadable())?;
    let (number, text) = match value {
        Value::Integer(number) => (number as i32, None),
        Value::String(text) => (from, Some(text)),
        _ => return Err(unreadable()),
    };
    Ok(Step { from, number, text })
}

impl TryFrom<Value> for Formula {
    type Error = String;

    fn try_from(value: Value) -> Result<Self, String> {
        let plain = |of| InFull {
            of,
            within: None,
            steps: BTreeMap::new(),
        };
        let typed = match value {
            Value::Integer(number) => plain(number.to_string()),
            Value::String(sum) => plain(sum),
            table => table
                .try_into()
                .map_err(|error: toml::de::Error| error.message().to_owned())?,
        };
        if typed.within.is_some_and(|[least, most]| least > most) {
            return Err("`within` gives the least first, and then the most".into());
        }
        let steps = typed.steps.into_iter().map(step);
        let mut steps = steps.collect::<Result<Vec<_>, _>>()?;
        steps.order_by_key(|step| step.from);
        Ok(Self {
            terms: terms(&typed.of)?,
            within: typed.within,
            steps,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(toml: &str) -> Result<Formula, String> {
        Formula::try_from(toml.parse::<Value>().unwrap())
    }

    #[test]
    fn sums_are_rounded_bounded_and_stepped() {
        let of_seven = |toml| read(toml).unwrap().number(|_| 7.0);
        let formulas = [
            "3",
            "-2",
            "'8 - 2 * a'",
            "'-A / 2 + a × a'",
            "{ of = 'a', within = [0, 5] }",
            "{ of = 'a', steps = { 0 = 1, 7 = 2, 10 = 3 } }",
        ];
        assert_eq!(formulas.map(of_seven), [3, -2, -6, 46, 5, 2]);
    }

    #[test]
    fn nonsense_is_refused() {
        for toml in ["''", "'a +'", "'a / 0'", "'a / b'", "'(a)'", "'2 a'", "[1]"] {
            assert!(read(toml).is_err(), "{toml}");
        }
    }
}
