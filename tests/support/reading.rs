//! Reads many keys as a proof-reader would. The quick test and the long sweep share these measures.

use std::collections::{BTreeMap, BTreeSet};

use cragsmith::cliff::{Bearing, Prose, Weather};
use cragsmith::front::text::sentences;
use cragsmith::view::{Rules, Units};
use cragsmith::{Cliff, Presentation, View};
use serde_json::Value;

/// Every string that stands under one of `keys` in the cliff file.
pub fn strings(cliff: &Cliff, keys: &[&str]) -> Vec<String> {
    fn walk(value: &Value, keys: &[&str], found: &mut Vec<String>) {
        value
            .as_array()
            .into_iter()
            .flatten()
            .for_each(|item| walk(item, keys, found));
        for (key, value) in value
            .as_object()
            .into_iter()
            .flatten()
            // A burden's name is a phrase within a sentence.
            .filter(|(key, _)| !["origin", "burden"].contains(&key.as_str()))
        {
            found.extend(
                value
                    .as_str()
                    .filter(|text| keys.contains(&&**key) && !text.is_empty())
                    .map(String::from),
            );
            walk(value, keys, found);
        }
    }
    let (worded, mut found) = (
        Cliff {
            rock: Default::default(),
            hexes: Vec::new(),
            ..cliff.clone()
        },
        Vec::new(),
    );
    walk(&serde_json::to_value(worded).unwrap(), keys, &mut found);
    found
}

fn description(cliff: &Cliff) -> Vec<String> {
    strings(cliff, &["text", "secret"])
}

pub fn words(text: &str) -> Vec<&str> {
    text.split(|c: char| !c.is_alphanumeric() && !"'-".contains(c))
        .filter(|word| !word.is_empty())
        .collect()
}

/// The sentences that come twice, whatever names and numbers are in them.
pub fn repeats(cliff: &Cliff) -> Vec<String> {
    let (mut seen, mut twice) = (BTreeSet::new(), Vec::new());
    // Two exits that lead to one thing rightly say the same.
    let mut cliff = cliff.clone();
    cliff
        .stances
        .iter_mut()
        .for_each(|stance| stance.exits.clear());
    cliff.foot.exits.clear();
    cliff.summit.exits.clear();
    // So do two routes that reach or avoid the same things.
    let is_summary = |sentence: &str| {
        let first = sentence.split_whitespace().next();
        matches!(first, Some("Reaches" | "Avoids"))
    };
    for text in description(&cliff) {
        for sentence in sentences(&text) {
            let is_fixed = |(at, word): &(usize, &str)| {
                !word.contains(|c: char| c.is_ascii_digit())
                    && (*at == 0 || !word.starts_with(char::is_uppercase))
            };
            let fixed: Vec<_> = words(sentence)
                .into_iter()
                .enumerate()
                .filter(is_fixed)
                .map(|(_, word)| word)
                .collect();
            if !seen.insert(fixed.join(" ")) && !is_summary(sentence) {
                twice.push(sentence.trim().to_owned());
            }
        }
    }
    twice
}

/// Each piece of debris, wrong article or wrong plural in the key as it is read, with the words round it.
pub fn slips(cliff: &Cliff) -> Vec<String> {
    let rules = Rules::ALL[cliff.origin.recipe.seed as usize % Rules::ALL.len()];
    let units = if cliff.origin.recipe.seed.is_multiple_of(3) {
        Units::Feet
    } else {
        Units::Metres
    };
    let view = View::new(
        cliff,
        Presentation {
            rules,
            units,
            ..Presentation::default()
        },
    );
    let said = description(cliff)
        .into_iter()
        .map(|text| view.plain(&Prose(text)));
    let mut slips = Vec::new();
    for text in said.chain(strings(cliff, &["name"])) {
        let debris = [
            "[", "]", "{", "}", "|", "<", ">", "\\", "  ", " ,", " .", ",,", ",.", ".,", "()",
            "s's's",
        ];
        slips.extend(
            debris
                .iter()
                .filter(|bit| text.contains(**bit))
                .map(|bit| format!("`{bit}` in: {text}")),
        );
        if text.starts_with(char::is_lowercase) {
            slips.push(format!("no capital: {text}"));
        }
        let lower = text.to_lowercase();
        for pair in Vec::from_iter(lower.split(' '))
            .windows(2)
            .filter(|pair| is_slip(pair[0], pair[1]))
        {
            slips.push(format!("`{}` in: {text}", pair.join(" ")));
        }
    }
    slips
}

/// Judged apart from the engine's own grammar, so that it can catch the engine out.
fn is_slip(word: &str, next: &str) -> bool {
    let starts = |list: &str| list.split(' ').any(|start| next.starts_with(start));
    let is_vowel = starts("a e i o 8 um un up ur ug ul us ut ud hour hon heir")
        && !starts("one once eu ewe uni use usu uten honey honk honed");
    let is_clear = next
        .split(['-', ',', '.'])
        .next()
        .is_some_and(|stem| stem.len() > 2)
        && !starts("uni 1 ' \"");
    match word {
        "a" | "an" | "the" if ["a", "an", "the"].contains(&next) => true,
        "a" | "an" => is_clear && is_vowel != (word == "an"),
        "1" | "one" => [
            "hours", "minutes", "days", "years", "pitches", "times", "pitons",
        ]
        .contains(&next.trim_end_matches(['.', ','])),
        _ => word == next && ["of", "and", "to", "with", "is"].contains(&word),
    }
}

/// Every run of five words in the cliff's description.
pub fn runs(cliff: &Cliff) -> BTreeSet<String> {
    let runs = |text: String| {
        Vec::from_iter(
            words(&text.to_lowercase())
                .windows(5)
                .map(|run| run.join(" ")),
        )
    };
    description(cliff).into_iter().flat_map(runs).collect()
}

/// The mean share of one cliff's runs that another has too, over all pairs.
pub fn overlap(cliffs: &[BTreeSet<String>]) -> f64 {
    let mut holders = BTreeMap::<&str, usize>::new();
    cliffs
        .iter()
        .flatten()
        .for_each(|run| *holders.entry(run).or_default() += 1);
    let shared = |runs: &BTreeSet<String>| {
        runs.iter().map(|run| holders[&**run] - 1).sum::<usize>() as f64 / runs.len() as f64
    };
    cliffs.iter().map(shared).sum::<f64>() / (cliffs.len() * (cliffs.len() - 1)) as f64
}

/// In the long run, how much of the time the weather is fair, and how much it is in the top three hexes.
pub fn fair_and_storm(weather: &Weather) -> (f64, f64) {
    let mut shares = [1.0 / 19.0; 19];
    for _ in 0..200 {
        let before = std::mem::replace(&mut shares, [0.0; 19]);
        for (hex, throw) in (0..19).flat_map(|hex| (0..36).map(move |throw| (hex, throw))) {
            shares[weather.next(hex, Bearing::rolled(throw / 6 + throw % 6 + 2))] +=
                before[hex] / 36.0;
        }
    }
    let fair = weather
        .flower
        .iter()
        .zip(shares)
        .filter(|(sky, _)| sky.no.is_empty())
        .map(|(_, share)| share);
    (fair.sum(), shares[16..].iter().sum())
}
