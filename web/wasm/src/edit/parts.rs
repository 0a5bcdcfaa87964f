//! The entries of the key that can be edited.

use cragsmith::Cliff;
use cragsmith::cliff::{GROUND, SUMMIT};

type Fields = &'static [&'static str];

pub const TOLD: Fields = &["text", "secret"];
pub const NAMED: Fields = &["name", "text", "secret"];
const PLACE: Fields = &["name", "text", "secret", "exits"];
const JOURNEY: Fields = &["minutes", "text", "secret"];
const PITCH: Fields = &["name", "grade", "text", "secret"];
const CREATURE: Fields = &[
    "name",
    "skill",
    "stamina",
    "initiative",
    "armour",
    "weapon",
    "text",
    "secret",
];

/// An entry of the key, where the cliff file holds it, and the fields that can be changed.
pub struct Part {
    pub id: String,
    pub pointer: String,
    pub fields: Fields,
}

fn listed(list: &str, fields: Fields, ids: impl Iterator<Item = String>) -> Vec<Part> {
    let part = |(at, id)| Part {
        id,
        pointer: format!("/{list}/{at}"),
        fields,
    };
    ids.enumerate().map(part).collect()
}

pub fn parts(cliff: &Cliff) -> Vec<Part> {
    let single = [
        ("cliff", "", &["name"][..]),
        ("environs", "/environs", &["text"]),
        ("plot", "/plot", &["secret"]),
        ("obstacle", "/plot", &["text"]),
        ("legend", "/legend", TOLD),
        ("lure", "/lure", TOLD),
        ("pressure", "/pressure", NAMED),
        ("approach", "/approach", JOURNEY),
        ("detour", "/detour", JOURNEY),
        ("descent", "/descent", JOURNEY),
        (GROUND, "/foot", PLACE),
        (SUMMIT, "/summit", PLACE),
        ("encounters", "/encounters", &["every_min", "rows"]),
    ];
    let single = single.map(|(id, pointer, fields)| Part {
        id: id.into(),
        pointer: pointer.into(),
        fields,
    });
    let numbered = |noun, count| (1..=count).map(move |number| format!("{noun}-{number}"));
    let stances = cliff.stances.iter().map(|stance| stance.id.clone());
    let pitches = cliff.pitches.iter().map(|pitch| pitch.id.clone());
    let routes = cliff.routes.iter().map(|route| route.id.clone());
    let threads = numbered("thread", cliff.threads.len());
    let creatures = numbered("creature", cliff.creatures.len());
    let formations = numbered("formation", cliff.formations.len());
    let hexes = cliff.hexes.iter().map(|hex| format!("hex-{}", hex.id));
    let lists = [
        single.into(),
        listed("stances", PLACE, stances),
        listed("pitches", PITCH, pitches),
        listed("routes", &["name", "text"], routes),
        listed("formations", &["name", "text"], formations),
        listed("threads", &["name", "secret"], threads),
        listed("creatures", CREATURE, creatures),
        listed("hexes", &["feature", "grade"], hexes),
    ];
    lists.into_iter().flatten().collect()
}
