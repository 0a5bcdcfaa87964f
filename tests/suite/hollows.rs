//! Chasms and shafts.

use std::collections::BTreeSet;

use cragsmith::cliff::{Feature, HollowKind, PitchKind, Shape, Way, pt};
use cragsmith::{Cliff, Recipe, Tables, generate};

use crate::recipes;

const SHAPES: [Shape; 2] = [Shape::Chasm, Shape::Shaft];

fn roll(recipe: &Recipe) -> Cliff {
    generate(recipe, &Tables::built_in()).unwrap_or_else(|error| panic!("{error}: {recipe:?}"))
}

fn of_shape(shape: Shape, seed: u64) -> Recipe {
    Recipe {
        seed,
        shape: Some(shape),
        ..Recipe::default()
    }
}

#[test]
fn every_guarantee_holds_in_any_rock_and_size_and_either_way() {
    let limits = [(20, 20), (20, 160), (60, 20), (320, 40), (1000, 188)];
    for shape in SHAPES {
        let any = (0..60).map(|seed| Recipe {
            shape: Some(shape),
            way: Some(Way::ALL[seed as usize % 2]),
            ..recipes::any(seed, 300.0)
        });
        let limits = (0..).zip(limits).map(|(seed, (height, width))| Recipe {
            height_m: Some(height),
            width_m: Some(width),
            ..of_shape(shape, seed)
        });
        for recipe in any.chain(limits) {
            assert_eq!(roll(&recipe).broken_guarantees(), [""; 0], "{recipe:?}");
        }
    }
}

#[test]
fn they_lead_down_and_come_only_when_asked_for() {
    let mut kinds = BTreeSet::new();
    for seed in 0..40 {
        let plain = Recipe {
            seed,
            ..Recipe::default()
        };
        assert!(!roll(&plain).environs.shape.is_hollow());
        for shape in SHAPES {
            let cliff = roll(&of_shape(shape, seed));
            assert_eq!(cliff.way, Way::Down);
            kinds.extend(cliff.environs.hollow);
        }
    }
    assert_eq!(kinds.len(), HollowKind::ALL.len());
}

#[test]
fn a_chasm_has_stances_on_both_walls_and_ways_across_the_air_between() {
    let mut crossings = BTreeSet::new();
    for seed in 0..30 {
        let cliff = roll(&of_shape(Shape::Chasm, seed));
        let is_over_air = |(a, b): (_, _)| {
            let mut places = (1..20).map(|n| pt(0.0, 0.0) + a + (b - a) * (f64::from(n) / 20.0));
            places.any(|at| !cliff.rock.holds(at))
        };
        let pitches = cliff.pitches.iter().filter(|pitch| {
            (pitch.feature.is_span() || pitch.kind == PitchKind::Tyrolean)
                && is_over_air(pitch.ends())
        });
        let features: Vec<_> = pitches.map(|pitch| pitch.feature).collect();
        assert!(!features.is_empty(), "seed {seed} has no way across");
        assert!(cliff.stances.iter().all(|it| cliff.rock.holds(it.at())));
        crossings.extend(features);
    }
    let all = [Feature::Air, Feature::Bridge, Feature::Boulder];
    assert_eq!(crossings, all.into());
}
