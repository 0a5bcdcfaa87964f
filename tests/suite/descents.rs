//! Cliffs that are rolled to be gone down. `rules/descent.rs` tests the ropes, and `hollows.rs` the two shapes.

use std::collections::BTreeSet;

use cragsmith::cliff::{Direction, GROUND, Goal, Holder, SUMMIT, Special, Steepness, Way};
use cragsmith::press::{Press, Sheet};
use cragsmith::recipe::LandmarkChoice;
use cragsmith::rules::{Action, Game, Party, Position};
use cragsmith::view::{Moment, Rules};
use cragsmith::{Cliff, Presentation, Recipe, Tables, View, generate, share};

use crate::census::Census;
use crate::recipes;
use crate::story::reading;

const THEMES: [&str; 4] = ["weird", "classic", "expedition", "grim"];

/// In each theme and each shape in turn.
fn recipe(seed: u64) -> Recipe {
    Recipe {
        theme: Some(THEMES[seed as usize % 4].into()),
        ..recipes::descent(seed)
    }
}

fn roll(recipe: &Recipe) -> Cliff {
    generate(recipe, &Tables::built_in()).unwrap_or_else(|error| panic!("{error}: {recipe:?}"))
}

fn small(cliff: &Cliff, moment: Option<Moment>) -> Press<'_> {
    let shown = Presentation {
        px: Some(200),
        moment,
        ..Presentation::default()
    };
    Press::new(View::new(cliff, shown))
}

#[test]
fn numbers_and_routes_start_at_the_rim_and_the_errand_is_at_the_bottom() {
    for cliff in (0..24).map(|seed| roll(&recipe(seed))) {
        let code = &cliff.code;
        assert!(
            cliff.stances.is_sorted_by(|a, b| a.y_m >= b.y_m),
            "{code:?}"
        );
        assert_eq!(cliff.pitches[0].to, SUMMIT);
        for route in &cliff.routes {
            let pitch = |id: Option<&String>| cliff.pitch(id.unwrap()).unwrap();
            assert_eq!(pitch(route.pitches.first()).to, SUMMIT, "{code:?}");
            assert_eq!(pitch(route.pitches.last()).from, GROUND, "{code:?}");
        }
        let plot = cliff.plot.as_ref().unwrap();
        assert_eq!(plot.goal_at.y, 0.0);
        assert_eq!(plot.burden.as_ref().unwrap().from, GROUND, "{code:?}");
        assert!(cliff.lure.text.0.contains("{ground}"), "{code:?}");
        assert!(!cliff.foot.secret.is_empty() && cliff.descent.minutes == 0);
    }
}

#[test]
fn no_rope_hangs_free_on_a_slab_and_no_traverse_has_a_doubtful_anchor() {
    for cliff in (0..120).map(|seed| roll(&recipe(seed))) {
        for pitch in &cliff.pitches {
            let place = (&cliff.code, &pitch.id);
            if pitch.specials.contains(&Special::FreeHanging) {
                assert_ne!(pitch.steepness, Steepness::Slabby, "{place:?}");
            }
            if pitch.specials.contains(&Special::Doubtful) {
                let mut exits = cliff.exits(&pitch.to).iter();
                let exit = exits.find(|exit| exit.pitch == pitch.id).unwrap();
                let is_level = matches!(exit.direction, Direction::Left | Direction::Right);
                assert!(!is_level, "{place:?}");
            }
        }
    }
}

#[test]
fn a_route_names_the_abseils_that_its_time_does_not_use_and_the_rim_its_dips() {
    let (mut shunned, mut dips) = (0, 0);
    for cliff in (0..24).map(|seed| roll(&recipe(seed))) {
        let key = small(&cliff, None).print(Sheet::Key).unwrap();
        let key = String::from_utf8(key).unwrap();
        for after in key.split("down-climbing [").skip(1) {
            let id = after.split(']').next().unwrap();
            let (low, high) = cliff.pitch(id).unwrap().ends();
            assert!(high.y > low.y, "{:?}", cliff.code);
            shunned += 1;
        }
        let starts = cliff.pitches.iter().filter(|pitch| pitch.to == SUMMIT);
        let mut depths = starts.map(|pitch| cliff.rock.top.y - pitch.ends().1.y);
        if depths.any(|depth_m| depth_m > 6.0) {
            assert!(key.contains("The rim dips to"), "{:?}", cliff.code);
            dips += 1;
        }
    }
    assert!(shunned > 0 && dips > 0, "{shunned} and {dips}");
}

#[test]
fn the_round_trip_is_a_choice_of_routes_and_its_key_is_brief() {
    let climb = |seed| Census::climbing(&roll(&recipe(seed)), 100);
    let census: Census = (0..36).map(climb).sum();
    assert!(census.dilemmas / census.climbed >= 0.8);
    assert!(census.rolled / census.climbed >= 0.9);
    assert!(census.safe / census.climbed >= 0.95);
    assert!(census.example_sized / census.cliffs >= 0.9);
    assert!(census.brief / census.cliffs >= 0.9);
}

#[test]
fn every_guarantee_holds_going_down_any_cliff() {
    for seed in 0..100 {
        let recipe = Recipe {
            way: Some(Way::Down),
            ..recipes::any(seed, 400.0)
        };
        assert_eq!(roll(&recipe).broken_guarantees(), [""; 0], "{recipe:?}");
    }
}

#[test]
fn every_route_can_be_finished_and_one_in_time_in_every_system() {
    for cliff in (0..6).map(|seed| roll(&recipe(seed))) {
        for &rules in Rules::ALL {
            let shown = Presentation {
                rules,
                ..Presentation::default()
            };
            let game = Game::new(View::new(&cliff, shown), Party::default()).unwrap();
            let odds = game.survey_with(40).unwrap();
            assert!(
                odds.routes.iter().all(|way| way.minutes.is_some()),
                "{rules} {:?}",
                cliff.code
            );
            assert!(odds.safest.summit > 0.0, "{rules} {:?}", cliff.code);
        }
    }
}

#[test]
fn any_goal_holder_and_landmark_can_be_asked_for_together() {
    let landmarks = LandmarkChoice::all();
    let pairs = Goal::ALL
        .iter()
        .flat_map(|goal| Holder::ALL.iter().map(move |holder| (*goal, *holder)));
    for (n, (goal, holder)) in pairs.enumerate() {
        let landmark = landmarks[n % landmarks.len()];
        let recipe = Recipe {
            goal: Some(goal),
            holder: Some(holder),
            landmark: Some(landmark),
            ..recipe((n + n / 8) as u64)
        };
        let cliff = roll(&recipe);
        let plot = cliff.plot.as_ref().unwrap();
        assert_eq!((plot.goal, plot.holder), (goal, holder), "{recipe:?}");
        assert_eq!(
            cliff.landmark.as_ref().map(|it| it.kind),
            landmark.0,
            "{recipe:?}"
        );
        let told = [&plot.secret, &cliff.lure.text, &cliff.foot.text];
        assert!(told.iter().all(|prose| !prose.is_empty()), "{recipe:?}");
    }
}

#[test]
fn no_key_has_a_slip_or_says_a_sentence_twice() {
    let faults = (0..200).flat_map(|seed| {
        let mut cliff = roll(&recipe(seed));
        let slips = reading::slips(&cliff);
        // Two routes can rightly avoid or reach the same thing.
        cliff.routes.clear();
        [reading::repeats(&cliff), slips].concat()
    });
    assert_eq!(BTreeSet::from_iter(faults), BTreeSet::new());
}

#[test]
fn no_stranger_on_a_descent_is_bound_for_the_summit() {
    for seed in 0..12 {
        let cliff = roll(&Recipe {
            height_m: Some(300),
            ..recipe(seed)
        });
        assert!(cliff.threads.is_empty());
        // The cause is no stranger: it was written for a descent, and may send somebody back to the rim.
        let cause = cliff.plot.as_ref().and_then(|plot| plot.cause.as_ref());
        let strangers = cliff.stances.iter().filter(|it| Some(&it.id) != cause);
        let plain = strangers.filter(|stance| {
            stance.text.0.contains("{summit}") || stance.secret.0.contains("{summit}")
        });
        assert_eq!(
            Vec::from_iter(plain.map(|stance| &stance.id)),
            [""; 0],
            "{:?}",
            cliff.code
        );
    }
}

#[test]
fn ten_descents_with_no_seed_share_no_cause_holder_or_errand() {
    for theme in THEMES {
        let mut plots = Vec::<String>::new();
        for seed in 0..10 {
            let recipe = Recipe {
                theme: Some(theme.into()),
                ..recipes::descent(seed)
            };
            let cliff = roll(&recipe.avoiding(&plots, &Tables::built_in()).unwrap());
            plots.insert(0, cliff.plot.unwrap().id);
        }
        for part in 0..3 {
            let met = BTreeSet::from_iter(plots.iter().map(|id| id.split('-').nth(part)));
            assert_eq!(met.len(), plots.len(), "{theme}");
        }
    }
}

#[test]
fn the_players_picture_is_the_same_whatever_is_printed_with_it() {
    let cliff = roll(&recipe(2));
    let sheets = [Sheet::Topo, Sheet::Players, Sheet::Scouted];
    let alone = sheets.map(|sheet| small(&cliff, None).print(sheet).unwrap());
    for order in [[0, 1, 2], [2, 1, 0]] {
        let press = small(&cliff, None);
        for at in order {
            assert!(
                press.print(sheets[at]).unwrap() == alone[at],
                "{}",
                sheets[at]
            );
        }
    }
}

#[test]
fn the_players_window_shows_the_goal_only_once_the_party_is_deep_enough() {
    let cliff = roll(&Recipe {
        goal: Some(Goal::Tower),
        ..recipe(2)
    });
    let mut other = cliff.clone();
    other.plot.as_mut().unwrap().goal = Goal::Village;
    let game = Game::new(View::new(&cliff, Presentation::default()), Party::default()).unwrap();
    let shows_goal = |climb: &_| {
        let moment = Some(game.players(climb).unwrap().moment);
        let [one, another] =
            [&cliff, &other].map(|cliff| small(cliff, moment).print(Sheet::PlayersSvg).unwrap());
        one != another
    };
    let mut climb = game.start(1);
    assert!(!shows_goal(&climb));
    let to = Position::Stance(cliff.stances.len() - 1);
    game.act(&mut climb, Action::Move { to }).unwrap();
    assert!(shows_goal(&climb));
}

#[test]
fn a_sketch_that_goes_down_keeps_its_own_goal_at_the_foot() {
    let sketch = "way = 'down'\nfoot = { name = 'The Drowned Temple', text = 'Wet steps.' }\n[[stance]]\nat = [30, 30]\n";
    let cliff = share::open_file(sketch.as_bytes(), &Tables::built_in())
        .unwrap()
        .cliff;
    assert_eq!(cliff.plot.as_ref().unwrap().goal, Goal::Shrine);
    assert_eq!(cliff.foot.text.0, "Wet steps.");
    assert_eq!(cliff.pitch(&cliff.routes[0].pitches[0]).unwrap().to, SUMMIT);
}
