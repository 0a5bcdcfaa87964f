//! Players get the same things, whatever the secrets are.

use std::io::{Cursor, Read};

use cragsmith::cliff::{Prop, PropKind, pt};
use cragsmith::front::topo::Atlas;
use cragsmith::press::{Press, Sheet};
use cragsmith::view::{Light, Rules};
use cragsmith::{Cliff, Presentation, View};
use serde_json::Value;

use crate::sharing::{as_value, rolled};

/// A stored cliff with a lying exit, and a fresh one. Each has a hidden pitch.
fn cliffs() -> [Cliff; 2] {
    let stored = Cliff::from_json(include_str!("../released/0.1.0/plain.json")).unwrap();
    [stored, rolled(3)].map(|mut cliff| {
        cliff.pitches[4].hidden = true;
        cliff.foot.exits[0].secret = "It is harder.".into();
        cliff
    })
}

fn reword_secrets(value: &mut Value) {
    match value {
        Value::Array(list) => list.iter_mut().for_each(reword_secrets),
        Value::Object(fields) => {
            if let Some(Value::String(secret)) = fields.get_mut("secret") {
                *secret = "Another secret.".into();
            }
            fields.values_mut().for_each(reword_secrets);
        }
        _ => {}
    }
}

/// The same cliff to look at, with all that only the referee knows changed.
fn with_other_secrets(cliff: &Cliff) -> Cliff {
    let mut file = as_value(cliff);
    reword_secrets(&mut file);
    let mut other: Cliff = serde_json::from_value(file).unwrap();
    other.code = Some("2R00-0000-0000".into());
    other.origin = Default::default();
    other.threads.clear();
    if let Some(plot) = &mut other.plot {
        plot.id = "another".into();
        plot.alarm.clear();
        plot.patrols.clear();
        plot.burden = None;
    }
    other.hexes.iter_mut().for_each(|hex| hex.grade += 1);
    other
        .creatures
        .iter_mut()
        .for_each(|it| it.name = "Another".into());
    for row in &mut other.encounters.rows {
        row.name = "Another".into();
        row.effects.clear();
    }
    for stance in &mut other.stances {
        stance.name = "Another".into();
        stance.secret = "Another secret.".into();
        stance.bivouac = !stance.bivouac;
        stance.creatures.clear();
        stance.props.retain(|prop| !prop.secret);
        stance.props.push(Prop {
            kind: PropKind::Chest,
            secret: true,
        });
    }
    for pitch in &mut other.pitches {
        pitch.secret = "Another secret.".into();
        pitch.conditions.clear();
        pitch.specials.clear();
        if pitch.hidden {
            pitch.line.insert(1, pitch.line[0] + pt(3.0, 3.0));
        }
        if pitch.hidden || pitch.id == cliff.foot.exits[0].pitch {
            pitch.grade += 4;
        }
    }
    other
}

/// A module's file names, its manifest, its picture of the whole face and its tables. Like the journal, the fights'
/// scenes are the referee's until they are shown.
fn public_parts(module: Vec<u8>) -> Vec<Vec<u8>> {
    let mut zip = zip::ZipArchive::new(Cursor::new(module)).unwrap();
    let mut parts = Vec::new();
    for at in 0..zip.len() {
        let mut file = zip.by_index(at).unwrap();
        let name = file.name().unwrap().to_string();
        if name.ends_with(".png") && !name.ends_with("vtt.png") {
            continue;
        }
        let mut bytes = Vec::new();
        file.read_to_end(&mut bytes).unwrap();
        if name.ends_with(".log") {
            bytes = adventure(&bytes)["tables"].to_string().into();
        }
        parts.extend([name.into(), bytes]);
    }
    parts
}

/// The one record of a LevelDB log, which is cut into blocks that each have a heading.
pub fn adventure(log: &[u8]) -> Value {
    let record = Vec::from_iter(log.chunks(1 << 15).flat_map(|block| &block[7..]).copied());
    let start = record.windows(3).position(|it| it == b"{\"_").unwrap();
    serde_json::from_slice(&record[start..]).unwrap()
}

#[test]
fn no_secret_changes_what_players_get() {
    for (cliff, rules) in cliffs().into_iter().zip([Rules::Troika, Rules::D100]) {
        let other = with_other_secrets(&cliff);
        let shown = Presentation {
            rules,
            px: Some(600),
            ..Presentation::default()
        };
        let presses = [&cliff, &other].map(|cliff| Press::new(View::new(cliff, shown)));
        let print = |sheet| presses.each_ref().map(|press| press.print(sheet).unwrap());
        for sheet in [
            Sheet::Players,
            Sheet::PlayersSvg,
            Sheet::PlayersJpeg,
            Sheet::Scouted,
            Sheet::Vtt,
        ] {
            let [one, another] = print(sheet);
            assert!(one == another, "{sheet}");
        }
        let [one, another] = print(Sheet::Foundry);
        assert!(one != another);
        assert!(public_parts(one) == public_parts(another));
    }
}

#[test]
fn the_scouted_picture_has_no_ids_and_no_grades() {
    let [cliff, _] = cliffs();
    let lettering = |cliff: &Cliff, rules| {
        let shown = Presentation {
            rules,
            ..Presentation::default()
        };
        format!(
            "{:?}",
            Atlas::new(View::new(cliff, shown)).scouted().overlay
        )
    };
    let words = lettering(&cliff, Rules::Troika);
    assert!(words.contains("\"tricky\"") && !words.contains("Grade"));
    assert!(lettering(&cliff, Rules::D100).contains("\"Class "));
    for pitch in &cliff.pitches {
        assert!(!words.contains(&format!("\"{}\"", pitch.id)));
    }
    let mut without = cliff.clone();
    without.pitches.retain(|pitch| !pitch.hidden);
    assert!(lettering(&without, Rules::Troika) == words);
}

#[test]
fn no_secret_changes_a_battle_map_or_the_night() {
    for cliff in cliffs() {
        let mut other = with_other_secrets(&cliff);
        // A patrol's lamp is there for anyone to see.
        if let Some((plot, same)) = other.plot.as_mut().zip(cliff.plot.as_ref()) {
            plot.patrols = same.patrols.clone();
        }
        let shown = Presentation {
            light: Light::Night,
            ..Presentation::default()
        };
        let drawings = |cliff: &Cliff| {
            let press = Press::new(View::new(cliff, shown));
            let mut drawn = format!("{:?}", press.players().plate);
            for place in [&cliff.pitches[4].to, "top"] {
                let press = Press::new(View::new(cliff, shown)).around(place).unwrap();
                drawn += &format!("{:?}", press.battle_map().unwrap().scene);
            }
            drawn
        };
        assert!(drawings(&cliff) == drawings(&other));
    }
}
