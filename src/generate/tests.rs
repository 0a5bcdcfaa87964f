//! What single stages promise. Whole cliffs are tested in `tests/suite/`.

use super::*;
use crate::cliff::{Climate, Feature, RockKind, Shape};

fn seeded(seed: u64) -> Recipe {
    Recipe {
        seed,
        ..Recipe::default()
    }
}

#[test]
fn rolled_environs_make_sense_and_chosen_ones_win() {
    let tables = Tables::built_in();
    for seed in 0..200 {
        let roll = |recipe: Recipe| environs::roll(&Recipe { seed, ..recipe }, &tables).unwrap();
        let ice = roll(Recipe {
            rock: Some(RockKind::Ice),
            ..seeded(0)
        });
        assert!(
            matches!(ice.climate, Climate::Alpine | Climate::Arctic)
                && (60..=130).contains(&ice.height_m)
        );
        let desert = roll(Recipe {
            climate: Some(Climate::Desert),
            pitches: Some(10),
            ..seeded(0)
        });
        assert!(
            desert.rock != RockKind::Ice
                && desert.shape != Shape::SeaCliff
                && desert.height_m == 185
        );
        let features = environs::features(&desert, &tables).unwrap();
        assert!(
            !features
                .iter()
                .any(|(feature, _)| [Feature::Moss, Feature::Ice, Feature::Seep].contains(feature))
        );
        let width = 20 + (seed as u16 * 37) % 1481;
        let odd = roll(Recipe {
            rock: Some(RockKind::Ice),
            climate: Some(Climate::Desert),
            width_m: Some(width),
            ..seeded(0)
        });
        assert_eq!(
            (odd.rock, odd.climate, odd.width_m),
            (RockKind::Ice, Climate::Desert, width)
        );
        assert!(Recipe::widths(odd.height_m).contains(&width));
    }
}

#[test]
fn what_a_referee_has_written_is_kept() {
    let tables = Tables::built_in();
    let mut untold = untold(
        &Recipe {
            stocking: crate::cliff::Stocking::Bare,
            ..seeded(3)
        },
        &Outline::default(),
        Given::default(),
        &tables,
    )
    .unwrap();
    let cliff = &mut untold.cliff;
    (cliff.name, cliff.stances[0].text, cliff.pitches[0].name) =
        ("Mine".into(), "A cat.".into(), "Own".into());
    cliff.stances[1].secret = "A key.".into();
    let mut cliff = untold.tell(&tables).unwrap();
    assert_eq!(
        [
            &cliff.name,
            &cliff.stances[0].text.0,
            &cliff.pitches[0].name
        ],
        ["Mine", "A cat.", "Own"]
    );
    assert!(cliff.stances[0].secret.is_empty() && !cliff.stances[0].name.is_empty());
    assert!(cliff.stances[1].secret.0 == "A key." && !cliff.stances[1].text.is_empty());
    let told = cliff.clone();
    story::key_blanks(&mut cliff, &tables).unwrap();
    assert_eq!((cliff.stances, cliff.pitches), (told.stances, told.pitches));
}
