use cragsmith::cliff::{GROUND, PitchKind, pt};
use cragsmith::{Cliff, Recipe, Tables, generate};

use crate::census::{Census, MOST_WORDS};
use crate::recipes;

fn roll(recipe: &Recipe) -> Cliff {
    generate(recipe, &Tables::built_in()).unwrap()
}

#[test]
fn every_guarantee_holds_across_rocks_shapes_and_sizes() {
    let limits = [
        (20, 20),
        (20, 160),
        (60, 20),
        (320, 40),
        (1500, 188),
        (188, 1500),
        (1500, 1500),
    ];
    let limits = limits.map(|(height, width)| Recipe {
        height_m: Some(height),
        width_m: Some(width),
        ..Recipe::default()
    });
    for recipe in (0..400).map(|seed| recipes::any(seed, 500.0)).chain(limits) {
        assert_eq!(roll(&recipe).broken_guarantees(), [""; 0], "{recipe:?}");
    }
}

#[test]
fn pitches_keep_out_of_the_notches_in_a_hollows_sides() {
    // In the first a stance is tempted into the air, in the second a pitch, and in the third its foot.
    for seed in [565_790, 589_724, 598_607] {
        let cliff = roll(&recipes::any(seed, 1500.0));
        assert!(cliff.rock.hollow.is_some());
        assert_eq!(cliff.broken_guarantees(), [""; 0], "{seed}");
    }
}

#[test]
fn default_cliffs_make_route_finding_a_choice() {
    let cliff = |seed| {
        roll(&Recipe {
            seed,
            ..Recipe::default()
        })
    };
    let census: Census = (0..40)
        .map(|seed| Census::climbing(&cliff(seed), 150))
        .sum();
    assert!(census.junctions / census.stances >= 0.5);
    assert!((14.0..=20.0).contains(&(census.pitches / census.cliffs)));
    assert!((18.0..=22.0).contains(&(census.ordinary_m / census.ordinary)));
    assert!(census.example_sized / census.cliffs >= 0.9);
    assert!(census.words / census.cliffs <= MOST_WORDS as f64 && census.brief == census.cliffs);
    assert!(census.dilemmas / census.climbed >= 0.8);
    assert!(census.rolled / census.climbed >= 0.9);
    assert!(census.safe / census.climbed >= 0.95);
}

#[test]
fn the_check_notices_each_kind_of_fault() {
    type Spoil = fn(&mut Cliff);
    let faults: [(&str, Spoil); 7] = [
        ("under 10 m", |cliff| {
            (cliff.stances[1].x_m, cliff.stances[1].y_m) =
                (cliff.stances[0].x_m + 9.0, cliff.stances[0].y_m)
        }),
        ("every ordinary route passes", |cliff| {
            cliff
                .pitches
                .iter_mut()
                .filter(|pitch| pitch.from == GROUND)
                .skip(1)
                .for_each(|pitch| pitch.kind = PitchKind::Long);
        }),
        ("leaves the rock", |cliff| {
            cliff.pitches[0].line.insert(1, pt(0.0, 500.0))
        }),
        ("crosses", |cliff| {
            cliff.pitches[0]
                .line
                .splice(1..1, [pt(-9.0, 31.3), pt(999.0, 31.3)])
                .for_each(drop)
        }),
        ("exits of S1", |cliff| {
            cliff.stances[0].exits[0].distance_m += 1.0
        }),
        ("mean Grade", |cliff| {
            cliff.hexes.iter_mut().for_each(|hex| hex.grade = 9)
        }),
        ("encounter table", |cliff| drop(cliff.encounters.rows.pop())),
    ];
    for (expected, spoil) in faults {
        let mut cliff = roll(&Recipe {
            seed: 7,
            ..Recipe::default()
        });
        spoil(&mut cliff);
        assert!(
            cliff
                .broken_guarantees()
                .iter()
                .any(|fault| fault.contains(expected)),
            "{expected}"
        );
    }
}

#[test]
fn pitches_asked_for_are_about_what_it_takes() {
    for (seed, pitches) in (0..).zip([2, 4, 7, 12, 30]) {
        let cliff = roll(&Recipe {
            seed,
            pitches: Some(pitches),
            ..Recipe::default()
        });
        let lengths: Vec<_> = cliff
            .routes
            .iter()
            .map(|route| route.pitches.len() as f64 / f64::from(pitches))
            .collect();
        assert!(
            lengths.iter().any(|share| (0.7..=1.3).contains(share)),
            "{pitches}: {lengths:?}"
        );
    }
}
