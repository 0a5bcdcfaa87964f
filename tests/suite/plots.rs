//! Plots that can be asked for, and that hold together.

use std::collections::BTreeSet;

use cragsmith::cliff::{
    Feature, Goal, Holder, LandmarkKind, PitchKind, Special, StanceKind, Stocking,
};
use cragsmith::recipe::LandmarkChoice;
use cragsmith::rules::{Game, Party};
use cragsmith::tables::Source;
use cragsmith::{Cliff, Recipe, Tables, View, generate, share};

fn roll(recipe: Recipe) -> Cliff {
    generate(&recipe, &Tables::built_in()).unwrap()
}

fn seeded(seed: u64) -> Recipe {
    Recipe {
        seed,
        ..Recipe::default()
    }
}

fn sketch(toml: &str) -> Cliff {
    share::open_file(toml.as_bytes(), &Tables::built_in())
        .unwrap()
        .cliff
}

#[test]
fn every_goal_holder_and_landmark_can_be_asked_for_in_every_theme() {
    let landmarks = LandmarkChoice::all();
    for (theme, first) in Tables::built_in()
        .themes()
        .into_iter()
        .zip((0..).step_by(100))
    {
        for (n, landmark) in landmarks.iter().enumerate() {
            let goal = Goal::ALL[n % Goal::ALL.len()];
            let holder = Holder::ALL[(n + n / Goal::ALL.len()) % Holder::ALL.len()];
            let recipe = Recipe {
                theme: Some(theme.clone()),
                goal: Some(goal),
                holder: Some(holder),
                landmark: Some(*landmark),
                name: Some("Mine".into()),
                ..seeded(first + n as u64)
            };
            let cliff = roll(recipe.clone());
            let plot = cliff.plot.as_ref().unwrap();
            assert_eq!(
                (plot.goal, plot.holder, &*cliff.name),
                (goal, holder, "Mine"),
                "{recipe:?}"
            );
            assert_eq!(
                cliff.landmark.as_ref().map(|landmark| landmark.kind),
                landmark.0,
                "{recipe:?}"
            );
            assert_eq!(cliff.broken_guarantees(), [""; 0], "{recipe:?}");
            let told = [
                &plot.secret,
                &cliff.legend.text,
                &cliff.lure.text,
                &cliff.summit.secret,
            ];
            assert!(told.iter().all(|prose| !prose.is_empty()), "{recipe:?}");
            let is_held = holder != Holder::Nobody;
            assert_eq!(
                (plot.lair.is_some(), !plot.alarm.is_empty()),
                (is_held, is_held),
                "{recipe:?}"
            );
            let code: share::Code = cliff.code.unwrap().parse().unwrap();
            assert_eq!(code.recipe, recipe);
        }
    }
}

#[test]
fn a_landmark_is_climbed() {
    let with = |kind, seed| {
        roll(Recipe {
            landmark: Some(LandmarkChoice(Some(kind))),
            ..seeded(seed)
        })
    };
    for seed in 0..4 {
        for (kind, feature) in [
            (LandmarkKind::Stair, Feature::Stair),
            (LandmarkKind::Chain, Feature::Chain),
        ] {
            let cliff = with(kind, seed);
            let pitch = cliff
                .pitches
                .iter()
                .find(|pitch| pitch.feature == feature)
                .unwrap();
            assert_eq!(
                cliff.landmark.as_ref().unwrap().stances.last(),
                Some(&pitch.to)
            );
        }
        let cliff = with(LandmarkKind::Gate, seed);
        let exits = cliff.exits(&cliff.landmark.as_ref().unwrap().stances[0]);
        assert!(
            exits
                .iter()
                .any(|exit| cliff.pitch(&exit.pitch).unwrap().kind == PitchKind::Tunnel)
        );
    }
}

#[test]
fn the_first_fork_shows_both_prices_and_features_outlast_a_pitch() {
    for (seed, stocking) in (0..18).zip(Stocking::ALL.iter().cycle()) {
        let cliff = roll(Recipe {
            stocking: *stocking,
            ..seeded(seed)
        });
        for route in &cliff.routes[..2] {
            assert!(
                !cliff.pitch(&route.pitches[0]).unwrap().text.is_empty(),
                "{seed}"
            );
            assert!(!route.text.is_empty(), "{seed}");
        }
        assert!(
            cliff
                .formations
                .iter()
                .any(|formation| formation.pitches.len() >= 3),
            "{seed}"
        );
        for formation in &cliff.formations {
            assert!(
                !formation.name.is_empty()
                    && (*stocking == Stocking::Full || !formation.text.is_empty()),
                "{seed}: {formation:?}"
            );
            assert!(
                formation
                    .pitches
                    .iter()
                    .all(|id| cliff.pitch(id).unwrap().feature == formation.feature)
            );
        }
    }
}

#[test]
fn the_holders_line_is_watched_and_the_errands_is_not_and_neither_has_the_cause() {
    let tables = Tables::built_in();
    let mut whole = 0;
    let themes = Vec::from_iter(tables.themes());
    for (seed, theme) in (0..24).zip(themes.iter().cycle()) {
        let cliff = roll(Recipe {
            theme: Some(theme.clone()),
            holder: Some(Holder::Soldiers),
            ..seeded(seed)
        });
        let plot = cliff.plot.as_ref().unwrap();
        if plot.errand_line.is_empty() || plot.holder_line.is_empty() {
            continue;
        }
        whole += 1;
        let is_watched = |id: &String| {
            let mut specials = cliff.pitch(id).unwrap().specials.iter();
            specials.any(|special| matches!(special, Special::Watched { .. }))
        };
        assert!(plot.holder_line.iter().any(is_watched), "{theme} {seed}");
        assert!(!plot.errand_line.iter().any(is_watched), "{theme} {seed}");
        let reaches = |id: &String| Some(&cliff.pitch(id).unwrap().to) == plot.cause.as_ref();
        assert!(!plot.errand_line.iter().any(reaches), "{theme} {seed}");
        assert!(!plot.holder_line.iter().any(reaches), "{theme} {seed}");
    }
    assert!(whole >= 16, "{whole}");
}

#[test]
fn a_claim_joins_a_referees_cause_and_holder() {
    let text = "theme = 'mine'\nborrows = 'classic'\n\
        [[legend]]\nsets = '#keel'\nlandmark_name = 'The Keel'\ntext = 'A flood left it.'\n\
        [[legend.place]]\nid = 'deck'\nwhere = 'on landmark'\ntext = 'A **cable**.'\nsecret = 'It hums.'\n\
        [[holder]]\nkind = 'bandits'\nsets = '#toll'\nsecret = 'They rob.'\n\
        [[holder]]\nkind = 'cult'\nsets = '#hymn'\nsecret = 'They sing.'\n\
        [[claim]]\nwhen = '#keel #toll'\nsecret = 'They were her crew.'\nlever = '**Cable:** drops her.'";
    let tables = Tables::with(&[Source {
        name: "own.toml".into(),
        text: text.into(),
    }])
    .unwrap();
    let recipe = |holder| Recipe {
        theme: Some("mine".into()),
        holder: Some(holder),
        ..seeded(3)
    };
    let claimed = generate(&recipe(Holder::Bandits), &tables).unwrap();
    let lever = |cliff: &Cliff| {
        let cause = cliff.plot.as_ref().unwrap().cause.as_ref().unwrap();
        cliff.stance(cause).unwrap().secret.0.clone()
    };
    assert!(claimed.plot.as_ref().unwrap().secret.0.contains("her crew"));
    assert_eq!(lever(&claimed), "**Cable:** drops her.");
    let unclaimed = generate(&recipe(Holder::Cult), &tables).unwrap();
    assert_eq!(lever(&unclaimed), "It hums.");
}

#[test]
fn a_sketched_last_pitch_has_rock_to_climb() {
    for seed in 0..6 {
        let cliff = sketch(&format!(
            "seed = {seed}\nheight = 130\nwidth = 130\nshape = 'wall'\nstance = [{{ at = [100, 116] }}]\n\
            pitch = [{{ from = 'S1', to = 'summit' }}]"
        ));
        assert!(cliff.pitch("P1").unwrap().ends().1.y >= 125.0, "{seed}");
    }
}

#[test]
fn a_lookout_sees_some_pitch_and_the_deadline_can_be_beaten() {
    for seed in 0..12 {
        let cliff = roll(Recipe {
            holder: Some(Holder::Soldiers),
            ..seeded(seed)
        });
        let mut specials = cliff.pitches.iter().flat_map(|pitch| &pitch.specials);
        assert!(
            specials.any(|special| matches!(special, Special::Watched { .. })),
            "{seed}"
        );
        let game = Game::new(View::new(&cliff, Default::default()), Party::default()).unwrap();
        let quickest = game.survey_with(40).unwrap().fastest.minutes.unwrap();
        assert!(
            quickest <= cliff.pressure.unwrap().after_min.into(),
            "{seed}"
        );
    }
}

#[test]
fn a_cliff_with_no_seed_avoids_the_last_plots() {
    let tables = Tables::built_in();
    let mut recent: Vec<String> = Vec::new();
    for _ in 0..10 {
        let recipe = seeded(1).avoiding(&recent, &tables).unwrap();
        recent.insert(0, roll(recipe).plot.unwrap().id);
    }
    for part in 0..3 {
        assert_eq!(
            BTreeSet::from_iter(recent.iter().map(|id| id.split('-').nth(part))).len(),
            recent.len()
        );
    }
}

#[test]
fn a_reroll_keeps_the_errands_place() {
    let tables = Tables::built_in();
    let before = roll(seeded(4));
    let id = before
        .origin
        .memory
        .lure
        .iter()
        .find(|id| id.starts_with('S'))
        .unwrap();
    let after = share::reroll(&before, &[id, id], &tables).unwrap();
    let [was, is] = [&before, &after].map(|cliff| cliff.stance(id).unwrap());
    assert!(is.text.0.starts_with(&was.text.0) && is.secret.0.starts_with(&was.secret.0));
    let once = share::reroll(&before, &[id], &tables).unwrap();
    assert!(!is.text.0.starts_with(&once.stance(id).unwrap().text.0));
}

#[test]
fn a_referees_own_rows_are_not_buried() {
    let text =
        "detail = ['A gannet feather.', 'A chalked arrow.']\n[[lure]]\ntext = 'Fetch my hat.'";
    let tables = Tables::with(&[Source {
        name: "own.toml".into(),
        text: text.into(),
    }])
    .unwrap();
    let files: Vec<_> = (0..10)
        .map(|seed| generate(&seeded(seed), &tables).unwrap().to_json())
        .collect();
    let count = |words| files.iter().filter(|file| file.contains(words)).count();
    assert!(count("gannet feather") >= 7 && (3..10).contains(&count("my hat")));
}

#[test]
fn a_sketch_with_its_own_story_is_given_no_other() {
    let cliff = sketch(
        "[summit]\nname = 'Varn Fortress'\ntext = 'Black walls.'\n[[creature]]\nname = 'Bat rider'",
    );
    assert_eq!(
        cliff.plot.as_ref().map(|plot| (plot.goal, plot.holder)),
        Some((Goal::Fortress, Holder::Nobody))
    );
    assert!(cliff.lure.text.is_empty() && cliff.legend.text.is_empty() && cliff.landmark.is_none());
    assert_eq!(
        (&*cliff.summit.text.0, &*cliff.creatures[0].id),
        ("Black walls.", "bat-rider")
    );

    let cliff = sketch("goal = 'tower'\nholder = 'cult'\nlandmark = 'bell'");
    assert_eq!(
        cliff.plot.as_ref().map(|plot| (plot.goal, plot.holder)),
        Some((Goal::Tower, Holder::Cult))
    );
    assert!(!cliff.lure.text.is_empty() && cliff.broken_guarantees().is_empty());
}

#[test]
fn a_sketch_gains_the_ways_that_it_lacks() {
    let hidden = "height = 60\nwidth = 60\nshape = 'wall'\nstance = [{ at = [15, 20] }, { at = [45, 35] }]\n\
        pitch = [{ from = 'S1', to = 'S2', hidden = true }]";
    assert!(!sketch(hidden).routes.is_empty());

    let hill = "height = 100\nwidth = 100\nshape = 'peak'\nstance = [{ at = [22, 30] }, { at = [2, 20], kind = 'hill' }]\n\
        pitch = [{ from = 'ground', to = 'S1' }, { from = 'S2', to = 'S1' }, { from = 'S1', to = 'summit' }]";
    let cliff = sketch(hill);
    assert_eq!(cliff.stance("S2").unwrap().kind, StanceKind::Hill);
    assert!(cliff.foot.exits.iter().any(|exit| exit.to == "S2"));
    assert!(cliff.pitch("P3").unwrap().ends().1.y > 80.0);
}

#[test]
fn the_smallest_crag_has_a_stance_for_its_landmark() {
    for seed in 0..30 {
        let landmark = Some(LandmarkChoice(Some(LandmarkKind::Ship)));
        let cliff = roll(Recipe {
            height_m: Some(20),
            width_m: Some(20),
            landmark,
            ..seeded(seed)
        });
        assert!(
            cliff.landmark.is_some() && cliff.broken_guarantees().is_empty(),
            "{seed}"
        );
    }
}
