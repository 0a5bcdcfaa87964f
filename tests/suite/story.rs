//! The environs and the story, on the built-in tables.

#[path = "../support/misfits.rs"]
mod misfits;
#[path = "../support/reading.rs"]
pub mod reading;

use std::collections::BTreeSet;

use cragsmith::cliff::{Climate, Pitch, RockKind, Shape, Special, Stocking};
use cragsmith::{Cliff, Recipe, Tables, generate, share};

fn seeded(seed: u64) -> Recipe {
    Recipe {
        seed,
        ..Recipe::default()
    }
}

fn reroll(cliff: &mut Cliff, part: &str, tables: &Tables) -> cragsmith::Result<()> {
    *cliff = share::reroll(cliff, &[part], tables)?;
    Ok(())
}

fn keys(tables: &Tables, table: &str, theme: &str) -> BTreeSet<u32> {
    tables
        .batches(table, theme)
        .into_iter()
        .flat_map(|batch| batch.rows().unwrap().1)
        .map(|row| row.key())
        .collect()
}

#[test]
fn prose_suits_ice_darkness_and_the_arctic() {
    let tables = Tables::built_in();
    let places = [
        (Some(RockKind::Ice), None),
        (None, Some(Climate::Underground)),
        (None, Some(Climate::Arctic)),
    ];
    for theme in tables.themes() {
        for (seed, (rock, climate)) in (0..45).zip(places.into_iter().cycle()) {
            let recipe = Recipe {
                theme: Some(theme.clone()),
                rock,
                climate,
                ..seeded(seed)
            };
            let cliff = generate(&recipe, &tables).unwrap();
            assert_eq!(misfits::misfits(&cliff), [""; 0], "{:?}", cliff.code);
        }
    }
}

#[test]
fn the_proofreader_finds_rock_on_ice_and_a_leader_with_no_stat_line() {
    let recipe = Recipe {
        rock: Some(RockKind::Ice),
        ..seeded(1)
    };
    let mut cliff = generate(&recipe, &Tables::built_in()).unwrap();
    let names = &mut cliff.origin.memory.names;
    names.insert("chief".into(), "Old Grue".into());
    cliff.summit.secret = "Old Grue sits on the bare rock.".into();
    let found = misfits::misfits(&cliff);
    assert!(found[0].starts_with("`rock` on ice"), "{found:?}");
    assert!(found[1].starts_with("no stat line"), "{found:?}");
}

#[test]
fn keys_do_not_repeat_slip_or_resemble_one_another() {
    let tables = Tables::built_in();
    for theme in tables.themes() {
        let roll = |seed| {
            generate(
                &Recipe {
                    theme: Some(theme.clone()),
                    ..seeded(seed)
                },
                &tables,
            )
            .unwrap()
        };
        let cliffs: Vec<_> = (0..40).map(roll).collect();
        let pieces = keys(&tables, "set-piece", &theme);
        for cliff in &cliffs {
            assert!(
                (&cliff.origin.memory.rows() & &pieces).len() <= 2,
                "{:?}",
                cliff.code
            );
            assert_eq!(cliff.check(), Ok(()));
            assert_eq!(
                (reading::repeats(cliff), reading::slips(cliff)),
                (vec![], vec![]),
                "{:?}",
                cliff.code
            );
            assert_eq!(misfits::misfits(cliff), [""; 0], "{:?}", cliff.code);
            let (fair, storm) = reading::fair_and_storm(&cliff.weather);
            assert!(
                fair > 0.5 && storm < 0.1,
                "{}: {fair} fair, {storm} storm",
                cliff.environs.climate
            );
            assert!(
                !cliff.legend.text.is_empty()
                    && !cliff.lure.text.is_empty()
                    && cliff.pressure.is_some()
            );
        }
        assert!(
            reading::overlap(&Vec::from_iter(cliffs.iter().map(reading::runs))) < 0.05,
            "{theme}"
        );
        assert_eq!(
            BTreeSet::from_iter(cliffs.iter().map(|cliff| &cliff.name)).len(),
            cliffs.len()
        );
        let stances = || cliffs.iter().flat_map(|cliff| &cliff.stances);
        let stocked =
            stances().filter(|stance| stance.stocked).count() as f64 / stances().count() as f64;
        assert!((0.3..0.6).contains(&stocked), "{theme}: {stocked}");
    }
}

#[test]
fn light_cliffs_have_one_thing_of_note_and_bare_ones_none() {
    let tables = Tables::built_in();
    for (seed, (stocking, things)) in (0..20).zip(
        [(Stocking::Light, 1), (Stocking::Bare, 0)]
            .into_iter()
            .cycle(),
    ) {
        let cliff = generate(
            &Recipe {
                stocking,
                ..seeded(seed)
            },
            &tables,
        )
        .unwrap();
        assert_eq!(
            cliff.stances.iter().filter(|stance| stance.stocked).count(),
            things
        );
        assert!(
            cliff.threads.is_empty()
                && cliff.landmark.is_none()
                && (things > 0 || cliff.creatures.is_empty())
        );
    }
}

#[test]
fn a_big_wall_is_several_sites_joined_by_plain_climbing() {
    let cliff = generate(
        &Recipe {
            height_m: Some(700),
            ..seeded(1)
        },
        &Tables::built_in(),
    )
    .unwrap();
    let stretches = cliff.stances.chunk_by(|a, b| a.terse == b.terse);
    assert_eq!(
        stretches
            .filter(|stretch| !stretch[0].terse && stretch.len() > 5)
            .count(),
        3
    );
    let in_full: Vec<_> = cliff
        .stances
        .iter()
        .filter(|stance| !stance.terse)
        .map(|stance| &stance.name)
        .collect();
    assert!(in_full.len() <= 40 && !in_full.iter().any(|name| name.is_empty()));
    assert_eq!(BTreeSet::from_iter(&in_full).len(), in_full.len());
}

/// Each stance's and pitch's id, and all that is said of it.
fn entries(cliff: &Cliff) -> Vec<(String, String)> {
    let stances = cliff
        .stances
        .iter()
        .map(|stance| (stance.id.clone(), format!("{stance:?}")));
    stances
        .chain(
            cliff
                .pitches
                .iter()
                .map(|pitch| (pitch.id.clone(), format!("{pitch:?}"))),
        )
        .collect()
}

#[test]
fn a_reroll_changes_its_part_and_only_what_mentions_a_change() {
    let tables = Tables::built_in();
    for seed in 0..6 {
        let before = generate(&seeded(seed), &tables).unwrap();
        for (part, _) in entries(&before) {
            let mut after = before.clone();
            reroll(&mut after, &part.to_lowercase(), &tables).unwrap();
            assert_eq!(after.check(), Ok(()));
            let entry = |cliff| entries(cliff).into_iter().find(|(id, _)| *id == part);
            assert_ne!(entry(&before), entry(&after));
            assert_eq!(
                (&after.plot, &after.legend, &after.lure),
                (&before.plot, &before.legend, &before.lure)
            );
            assert_eq!(reading::repeats(&after), Vec::<String>::new());
            let changed: Vec<_> = entries(&before)
                .into_iter()
                .zip(entries(&after))
                .filter(|(a, b)| a != b)
                .map(|(a, _)| a)
                .collect();
            for (id, was) in changed.iter().filter(|(id, _)| *id != part) {
                assert!(
                    changed
                        .iter()
                        .any(|(other, _)| was.contains(&format!("{{{other}}}"))),
                    "{seed}: {part} changed {id}"
                );
            }
            assert!(
                after
                    .threads
                    .iter()
                    .all(|thread| !thread.places.contains(&part))
            );
            assert_eq!(
                (&after.name, &after.rock, &after.weather),
                (&before.name, &before.rock, &before.weather)
            );
        }
    }
}

#[test]
fn rerolls_come_out_the_same_from_a_file_as_from_a_recipe() {
    let (tables, parts) = (Tables::built_in(), ["S2", "name", "encounters", "P3", "S2"]);
    let mut cliff = generate(&seeded(9), &tables).unwrap();
    for part in parts {
        let before = cliff.clone();
        cliff = serde_json::from_value(serde_json::to_value(&before).unwrap()).unwrap();
        reroll(&mut cliff, part, &tables).unwrap();
        assert_eq!(cliff.name != before.name, part == "name");
        assert!(part != "encounters" || cliff.encounters != before.encounters);
    }
    assert!(
        cliff
            == generate(
                &Recipe {
                    rerolls: parts.map(String::from).into(),
                    ..seeded(9)
                },
                &tables
            )
            .unwrap()
    );
    assert!(
        reroll(&mut cliff, "S99", &tables)
            .unwrap_err()
            .to_string()
            .contains("`S99` cannot be rerolled")
    );
}

#[test]
fn an_edit_survives_a_reroll_of_the_place_that_it_mentions() {
    let tables = Tables::built_in();
    let stances = |cliff: &Cliff| {
        Vec::from_iter(
            cliff
                .threads
                .first()?
                .places
                .iter()
                .filter(|id| id.starts_with('S'))
                .cloned(),
        )
        .try_into()
        .ok()
    };
    // Threads are found on big walls.
    let wall = |seed| Recipe {
        height_m: Some(400),
        ..seeded(seed)
    };
    let mut cliffs = (0..100).map(|seed| generate(&wall(seed), &tables).unwrap());
    let (mut cliff, [edited, rerolled]): (Cliff, [String; 2]) = cliffs
        .find_map(|cliff| stances(&cliff).map(|ids| (cliff, ids)))
        .unwrap();
    cliff
        .stances
        .iter_mut()
        .find(|stance| stance.id == edited)
        .unwrap()
        .secret = format!("See {{{rerolled}}}.").into();
    let before = cliff.stance(&edited).cloned();
    reroll(&mut cliff, &rerolled, &tables).unwrap();
    assert_eq!(cliff.stance(&edited).cloned(), before);
}

/// Adds words to every secret, and says how many there are.
fn annotate(value: &mut serde_json::Value, words: &str) -> usize {
    match value {
        serde_json::Value::Array(items) => items.iter_mut().map(|item| annotate(item, words)).sum(),
        serde_json::Value::Object(fields) => {
            let secret = fields
                .get("secret")
                .and_then(|secret| secret.as_str())
                .map(|was| format!("{was} {words}"));
            let here = secret
                .map(|secret| fields["secret"] = secret.into())
                .into_iter()
                .count();
            here + fields
                .values_mut()
                .map(|field| annotate(field, words))
                .sum::<usize>()
        }
        _ => 0,
    }
}

#[test]
fn no_word_of_the_referees_is_lost_to_the_reroll_of_another_part() {
    let tables = Tables::built_in();
    let rolled = (0..20).map(|seed| generate(&seeded(seed), &tables).unwrap());
    let secretive = rolled.filter(|cliff| annotate(&mut serde_json::json!(cliff), "") > 10);
    let cliffs = Vec::from_iter(secretive.take(3));
    assert_eq!(cliffs.len(), 3);
    for told in cliffs {
        for (at, stance) in told
            .stances
            .iter()
            .enumerate()
            .filter(|(_, stance)| stance.stocked)
        {
            let mut file = serde_json::to_value(&told).unwrap();
            annotate(&mut file, &format!("My note on {{{}}}.", stance.id));
            let before: Cliff = serde_json::from_value(file).unwrap();
            let mut after = before.clone();
            reroll(&mut after, &stance.id, &tables).unwrap();
            assert_eq!(
                (&after.legend, &after.lure, &after.threads),
                (&before.legend, &before.lure, &before.threads)
            );
            assert_eq!(after.encounters, before.encounters);
            assert!(
                before
                    .creatures
                    .iter()
                    .all(|was| was.secret.is_empty() || after.creatures.contains(was))
            );
            let others = before
                .stances
                .iter()
                .enumerate()
                .filter(|(other, was)| *other != at && !was.secret.is_empty());
            assert!(
                others
                    .into_iter()
                    .all(|(other, was)| after.stances[other] == *was)
            );
            reroll(&mut after, "encounters", &tables).unwrap();
            assert!(
                before
                    .creatures
                    .iter()
                    .all(|was| was.secret.is_empty() || after.creatures.contains(was))
            );
        }
    }
}

#[test]
fn an_encounter_points_only_to_where_its_creature_now_is() {
    let tables = Tables::built_in();
    let pointers = |cliff: &Cliff, place: &str| {
        let view = cragsmith::View::new(cliff, Default::default());
        let said = cliff
            .encounters
            .rows
            .iter()
            .filter_map(|row| view.encounter_effect(row, row.effects.first()?).pop());
        said.filter(|said| said.0.contains(&format!("{{{place}}}")))
            .count()
    };
    let (mut cliff, place) = (0..40)
        .find_map(|seed| {
            let cliff = generate(&seeded(seed), &tables).unwrap();
            let place = cliff
                .stances
                .iter()
                .find(|stance| pointers(&cliff, &stance.id) > 0)?
                .id
                .clone();
            Some((cliff, place))
        })
        .unwrap();
    cliff
        .stances
        .iter_mut()
        .filter(|stance| stance.id == place)
        .for_each(|stance| stance.creatures.clear());
    assert_eq!(pointers(&cliff, &place), 0);
}

#[test]
fn a_landmark_keeps_no_capital_in_mid_sentence() {
    let tables = Tables::built_in();
    let mut mentions = 0;
    for seed in 0..12 {
        let cliff = generate(
            &Recipe {
                theme: Some("classic".into()),
                ..seeded(seed)
            },
            &tables,
        )
        .unwrap();
        let file = cliff.to_json();
        let name = cliff
            .landmark
            .map(|landmark| landmark.name)
            .unwrap_or_default();
        let Some(rest) = name.strip_prefix("The ") else {
            continue;
        };
        mentions += file.matches(&format!(" the {rest}")).count();
        assert!(
            file.match_indices(&format!(" {name}"))
                .all(|(at, _)| !file[..at].ends_with(char::is_alphabetic))
        );
    }
    assert!(mentions > 0);
}

#[test]
fn a_creature_is_the_same_in_its_encounter_and_on_its_card() {
    let text = "
        cap = ['red', 'green', 'blue']
        replace = ['encounter-dice']
        encounter-dice = [{ dice = '1d2', results = ['<1> creature', '<2> creature'] }]
        [[creature]]
        id = 'gnome'
        name = 'Gnome'
        weight = 100000
        let = { worn = '[cap]' }
        skill = 4
        stamina = 4
        initiative = 1
        armour = 0
        damage = 'small'
        weapon = 'spade'
        mien = ['a', 'b', 'c', 'd', 'e', 'f']
        text = 'Its cap is [worn].'
        encounter = [{ text = 'Here comes a cap, [worn].' }]";
    let tables = Tables::with(&[cragsmith::tables::Source {
        name: "gnome.toml".into(),
        text: text.into(),
    }])
    .unwrap();
    for seed in 0..5 {
        let cliff = generate(
            &Recipe {
                height_m: Some(30),
                ..seeded(seed)
            },
            &tables,
        )
        .unwrap();
        let met = cliff
            .encounters
            .rows
            .iter()
            .find(|row| row.name == "Gnome")
            .unwrap();
        let card = cliff
            .creatures
            .iter()
            .find(|creature| creature.id == "gnome")
            .unwrap();
        assert_eq!(
            met.text.0.split(' ').next_back(),
            card.text.0.split(' ').next_back()
        );
    }
}

#[test]
fn a_rerolled_long_pitch_still_asks_for_its_rope() {
    let tables = Tables::built_in();
    let has_rope = |pitch: &Pitch| {
        let mut specials = pitch.specials.iter();
        specials.any(|special| matches!(special, Special::Rope { .. }))
    };
    let mut tried = 0;
    for seed in 0..40 {
        let recipe = Recipe {
            shape: Some(Shape::Chasm),
            ..seeded(seed)
        };
        let cliff = generate(&recipe, &tables).unwrap();
        let long = cliff.pitches.iter().filter(|it| it.length_m > 50.0);
        for pitch in long.filter(|it| has_rope(it)) {
            let rerolled = share::reroll(&cliff, &[&pitch.id], &tables).unwrap();
            assert!(has_rope(rerolled.pitch(&pitch.id).unwrap()), "seed {seed}");
            tried += 1;
        }
    }
    assert!(tried > 0);
}
