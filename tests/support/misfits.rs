//! Finds prose that its own cliff contradicts: by the place, by the numbers, or by leaving somebody without a stat line.

use cragsmith::Cliff;
use cragsmith::cliff::{Climate, Prose, RockKind};

use super::reading::{strings, words};

/// Too high for cattle and crops.
const THIN_AIR_M: u16 = 3000;

const NOT_ON_ICE: &str = "rock rocky rockface bedrock quarry quarried scree ore moss mossy lichen ivy vine vines \
    granite limestone sandstone basalt gneiss chalky conglomerate";
const NOT_UNDERGROUND: &str = "sun sun's sunlight sunlit sunny sunrise sunset dawn dusk noon nightfall moon moonlight \
    moonrise sky skyline stars rain rains cloud clouds snow lightning bird birds gull gulls raven ravens crow crows eagle \
    eagles hawk hawks vulture vultures farm farms farmer meadow orchard hay horizon";
const NOT_IN_THE_ARCTIC: &str = "rain rains lizard lizards snake snakes scorpion scorpions vine vines vineyard orchard \
    cicada cicadas monkey monkeys parrot parrots";
const NOT_IN_THE_JUNGLE: &str = "snow snows frost frozen icicle icicles sleet glacier";
const NOT_IN_THIN_AIR: &str =
    "cow cows cowbell cowbells cattle orchard vine vines vineyard lizard lizards";
const NOT_ON_A_HARD_PITCH: &str = "easy easily effortless trivial stroll";
const NOT_ON_AN_EASY_PITCH: &str = "desperate holdless unclimbable";

/// Each contradiction, with the words round it.
pub fn misfits(cliff: &Cliff) -> Vec<String> {
    [of_place(cliff), of_grade(cliff), of_leader(cliff)].concat()
}

fn barred(text: &str, list: &str, place: &str) -> Option<String> {
    let lower = text.to_lowercase();
    let is_barred = |word: &&str| list.split_whitespace().any(|it| it == *word);
    let word = words(&lower).into_iter().find(is_barred)?;
    Some(format!("`{word}` {place}: {text}"))
}

fn of_place(cliff: &Cliff) -> Vec<String> {
    let climate = cliff.environs.climate;
    let is_ice = cliff.environs.rock == RockKind::Ice;
    let is_high = cliff.environs.altitude_m > THIN_AIR_M;
    let places = [
        (is_ice, NOT_ON_ICE, "on ice"),
        (
            climate == Climate::Underground,
            NOT_UNDERGROUND,
            "underground",
        ),
        (
            climate == Climate::Arctic,
            NOT_IN_THE_ARCTIC,
            "in the Arctic",
        ),
        (
            climate == Climate::Jungle,
            NOT_IN_THE_JUNGLE,
            "in the jungle",
        ),
        (is_high, NOT_IN_THIN_AIR, "in thin air"),
    ];
    let texts = strings(cliff, &["name", "text", "secret"]);
    let here = places.into_iter().filter(|(holds, ..)| *holds);
    here.flat_map(|(_, list, place)| texts.iter().filter_map(|text| barred(text, list, place)))
        .collect()
}

fn of_grade(cliff: &Cliff) -> Vec<String> {
    let misfits = cliff.pitches.iter().filter_map(|pitch| match pitch.grade {
        ..=2 => barred(&pitch.text.0, NOT_ON_AN_EASY_PITCH, "on an easy pitch"),
        5.. => barred(&pitch.text.0, NOT_ON_A_HARD_PITCH, "on a hard pitch"),
        _ => None,
    });
    misfits.collect()
}

/// A leader who is met at either end of the cliff must have a stat line under their own name.
fn of_leader(cliff: &Cliff) -> Vec<String> {
    let Some(chief) = cliff.origin.memory.names.get("chief") else {
        return Vec::new();
    };
    let chief = chief.to_lowercase();
    let chief = chief.trim_start_matches("the ");
    let names = |text: &str| text.to_lowercase().contains(chief);
    if cliff.creatures.iter().any(|creature| names(&creature.name)) {
        return Vec::new();
    }
    let ends = [&cliff.foot.secret, &cliff.summit.secret].into_iter();
    ends.filter(|Prose(secret)| names(secret))
        .map(|Prose(secret)| format!("no stat line for {chief}: {secret}"))
        .collect()
}
