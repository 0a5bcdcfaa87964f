//! Cliffs of edition 1 on which the rules once gave a wrong result.

use cragsmith::rules::{Ending, RouteOdds, key_odds, route_time, typical_odds};
use cragsmith::{Tables, share};

use super::*;

fn opened(code: &str) -> Cliff {
    share::open_code(code, &Tables::built_in()).unwrap().cliff
}

fn odds_on_r1(cliff: &Cliff, party: Party) -> RouteOdds {
    let game = game(cliff, Rules::Troika, party);
    game.odds(&game.itinerary("R1").unwrap(), Some(300))
}

#[test]
fn the_fallen_do_not_top_out() {
    let cliff = opened("14S1-76R0-0000-19J0-M");
    let party = Party {
        pitons: 0,
        ..Party::default()
    };
    let game = game(&cliff, Rules::Troika, party);
    let mut splits = 0;
    for seed in 0..100 {
        let (climb, log) = game.play(&game.itinerary("R1").unwrap(), seed);
        splits += log
            .iter()
            .filter(|line| line.kind == "decides.fallen")
            .count();
        let is_whole = climb.climbers.iter().all(|body| body.gone.is_none());
        assert!(is_whole || climb.ending() != Ending::Summit, "{seed}");
    }
    assert!(splits > 0);
}

#[test]
fn a_rope_of_5_m_protects_nothing() {
    let cliff = opened("176R-0000-03GJ-JX");
    let [short, none] = [1, 0].map(|ropes| {
        let party = Party {
            ropes,
            rope_m: 5,
            ..Party::default()
        };
        odds_on_r1(&cliff, party)
    });
    let whole = odds_on_r1(&cliff, Party::default());
    assert!((short.death - none.death).abs() < short.margin);
    assert!(short.death > whole.death + 0.2, "{short:?} {whole:?}");
}

#[test]
fn gas_that_covers_the_face_at_five_hours_harms_an_eight_hour_climb_and_ends_it() {
    let cliff = opened("176R-0000-16FQ-97");
    let odds = odds_on_r1(&cliff, Party::default());
    assert!(odds.summit < 0.05, "{odds:?}");
    let game = game(&cliff, Rules::Troika, Party::default());
    let (_, log) = game.play(&game.itinerary("R1").unwrap(), 1);
    let first_harm = log.iter().find(|line| line.kind == "ravaged");
    assert_eq!(first_harm.unwrap().clock, "12:00");
}

#[test]
fn the_safest_way_is_never_clearly_beaten_and_the_key_agrees() {
    for code in ["1R00-000G-SEW6", "176R-0000-00XY-GK"] {
        let cliff = opened(code);
        let survey = game(&cliff, Rules::Troika, Party::default()).survey_with(1000);
        let survey = survey.unwrap();
        let [keyed, _] = typical_odds(View::new(&cliff, Presentation::default())).unwrap();
        let keyed = survey.routes.iter().find(|odds| odds.id == keyed.id);
        for safest in [&survey.safest, keyed.unwrap()] {
            for other in &survey.routes {
                let is_safer = other.death < safest.death - 0.05 && other.summit > safest.summit;
                let is_surer =
                    other.death < safest.death + 0.005 && other.summit > safest.summit + 0.1;
                assert!(
                    !is_safer && !is_surer,
                    "{code}: {safest:?} against {other:?}"
                );
            }
        }
    }
}

#[test]
fn a_route_across_class_6_has_no_time_and_no_odds() {
    let cliff = opened("133T-44F9-Z20E-VT");
    let shown = Presentation {
        rules: Rules::D100,
        ..Presentation::default()
    };
    let view = View::new(&cliff, shown);
    let with_odds = key_odds(view).unwrap().routes;
    let is_shut = |route: &Route| cliff.crux(route).unwrap().grade >= 8;
    assert!(cliff.routes.iter().any(is_shut));
    for route in &cliff.routes {
        assert_eq!(route_time(view, route).is_none(), is_shut(route));
        assert_eq!(
            with_odds.iter().all(|(id, _)| *id != route.id),
            is_shut(route)
        );
    }
}
