//! The boxes of an entry's form, in the chosen rules and units.

use std::ops::RangeInclusive;

use cragsmith::View;
use cragsmith::cliff::{Creature, Feature};
use cragsmith::view::Rules;
use schemars::JsonSchema;
use serde::Serialize;
use serde_json::Value;

use super::parts::{NAMED, TOLD};
use super::{GRADES, marks};

const MINUTES_IN_A_WEEK: u16 = 7 * 24 * 60;

#[derive(Serialize, JsonSchema)]
#[schemars(rename = "Box")]
pub struct Input {
    /// From the entry to the field, in the cliff file.
    pointer: String,
    label: &'static str,
    group: String,
    value: String,
    input: Control,
}

#[derive(Serialize, JsonSchema)]
#[serde(tag = "kind", rename_all = "lowercase")]
enum Control {
    Line,
    Prose,
    Number {
        least: u16,
        most: u16,
    },
    Menu {
        /// Each is a value and its words.
        options: Vec<(String, String)>,
    },
}

/// Of numbers that are worded alike, the menu has the one that is held `now`, or else the first.
fn menu(worded: Vec<(u8, String)>, now: u8) -> Control {
    let alike = worded.chunk_by(|a, b| a.1 == b.1);
    let options = alike.map(|run| run.iter().find(|one| one.0 == now).unwrap_or(&run[0]));
    Control::Menu {
        options: Vec::from_iter(options.map(|(value, words)| (value.to_string(), words.clone()))),
    }
}

fn reaching(usual: RangeInclusive<u8>, now: u8) -> RangeInclusive<u8> {
    now.min(*usual.start())..=now.max(*usual.end())
}

/// The cliff file holds Troika's numbers. Other rules choose one by the parts of the stat line that it changes.
fn stat_menu(
    view: View,
    creature: &Value,
    field: &str,
    values: RangeInclusive<u8>,
) -> Vec<(u8, String)> {
    let stat_line = |value: u8| {
        let mut creature = creature.clone();
        creature[field] = value.into();
        let creature: Creature = serde_json::from_value(creature).unwrap_or_default();
        let line = view.stat_line(&creature);
        Vec::from_iter(line.split([',', ';']).map(|part| part.trim().to_owned()))
    };
    let lines: Vec<_> = values.clone().map(stat_line).collect();
    let changing = |line: &Vec<String>| {
        let parts = line.iter().map(String::as_str);
        let changes = |part: &&str| {
            lines
                .iter()
                .any(|other| other.iter().all(|its| its != part))
        };
        Vec::from_iter(parts.filter(changes)).join(", ")
    };
    values.zip(lines.iter().map(changing)).collect()
}

/// A field's label and control, unless these rules have no use for it.
fn control(view: View, owner: &Value, field: &str) -> Option<(&'static str, Control)> {
    let now = owner[field].as_u64().unwrap_or_default() as u8;
    let number = |least, most| Control::Number { least, most };
    let stat = |troika, other, usual| {
        if view.shown.rules == Rules::Troika {
            return Some((troika, number(0, u8::MAX.into())));
        }
        let worded = stat_menu(view, owner, field, reaching(usual, now));
        let is_used = worded.iter().any(|(_, words)| !words.is_empty());
        is_used.then(|| (other, menu(worded, now)))
    };
    Some(match field {
        "text" => ("Read aloud", Control::Prose),
        "secret" => ("Referee only", Control::Prose),
        "weapon" => ("Weapon", Control::Line),
        "minutes" => ("Minutes", number(0, MINUTES_IN_A_WEEK)),
        "every_min" => ("Minutes between checks", number(1, MINUTES_IN_A_WEEK)),
        "grade" => {
            let worded = reaching(GRADES, now).map(|grade| (grade, view.grade(grade)));
            ("Difficulty", menu(worded.collect(), now))
        }
        "feature" => {
            let option = |word: &&str| (word.to_string(), word.to_string());
            let options = Feature::WORDS.iter().map(option).collect();
            ("Feature", Control::Menu { options })
        }
        "skill" => stat("Skill", "Prowess", 1..=16)?,
        "stamina" => stat("Stamina", "Toughness", 1..=60)?,
        "initiative" => stat("Initiative", "Speed", 1..=8)?,
        "armour" => stat("Armour", "Protection", 0..=5)?,
        _ => ("Name", Control::Line),
    })
}

/// The boxes for these fields of `owner`, which is at `pointer`, under the heading `group`.
pub fn boxes(view: View, owner: &Value, pointer: &str, fields: &[&str], group: &str) -> Vec<Input> {
    let mut inputs = Vec::new();
    for field in fields {
        let pointer = format!("{pointer}/{field}");
        for (at, row) in owner[field].as_array().into_iter().flatten().enumerate() {
            let (fields, group) = match row["pitch"].as_str() {
                Some(pitch) => (TOLD, format!("Exit by {pitch}")),
                None if row["min"] == row["max"] => (NAMED, format!("On a {}", row["min"])),
                None => (NAMED, format!("On {} to {}", row["min"], row["max"])),
            };
            inputs.extend(boxes(view, row, &format!("{pointer}/{at}"), fields, &group));
        }
        let value = match &owner[field] {
            Value::Array(_) => continue,
            // The file leaves out an empty secret.
            Value::Null => String::new(),
            Value::String(prose) if TOLD.contains(field) => marks::shown(view, prose),
            Value::String(words) => words.clone(),
            number => number.to_string(),
        };
        inputs.extend(control(view, owner, field).map(|(label, input)| Input {
            pointer,
            label,
            group: group.into(),
            value,
            input,
        }));
    }
    inputs
}
