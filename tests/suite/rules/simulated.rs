//! Simulated odds, against exact ones.

use cragsmith::rules::{Ending, Expedition, PitchOdds, key_odds, typical_odds};

use super::*;

/// P4 goes straight to the summit, and the typical rope is long enough for it.
fn one_pitch(grade: u8) -> Cliff {
    let mut cliff = cliff(grade);
    (cliff.pitches[3].to, cliff.pitches[3].line[1].y) = (SUMMIT.into(), 50.0);
    cliff
}

#[test]
fn a_soloists_odds_are_the_exact_odds() {
    for (grade, no) in [
        (6, vec![]),
        (3, vec![Question::Light]),
        (7, vec![Question::Time]),
    ] {
        let (cliff, party) = (
            one_pitch(grade),
            Party {
                no,
                ..party(1, 4, 2, 9)
            },
        );
        let exact = PitchOdds::new(Rules::Troika, grade.into(), false, &party).unwrap();
        let game = game(&cliff, Rules::Troika, party);
        let odds = game.odds(&game.itinerary("P4").unwrap(), Some(100_000));
        assert!(
            odds.margin < 0.004 && (odds.summit - exact.success).abs() <= odds.margin,
            "{odds:?}"
        );
        assert!(
            (odds.death - exact.fall_rows["2"] - exact.snatched).abs() <= odds.margin,
            "{odds:?}"
        );
    }
}

#[test]
fn first_falls_land_on_each_row_as_often_as_the_exact_odds_say() {
    const RUNS: u64 = 4000;
    let (cliff, party) = (one_pitch(6), party(2, 4, 2, 4));
    let exact = PitchOdds::new(Rules::Troika, 6, false, &party).unwrap();
    let game = game(&cliff, Rules::Troika, party);
    let take = game.situation(&game.start(0)).unwrap().choices[1].action;
    let mut rows = Vec::new();
    for seed in 0..RUNS {
        let mut climb = game.start(seed);
        game.act(&mut climb, take)
            .and_then(|_| game.act(&mut climb, Action::Climb))
            .unwrap();
        rows.extend(
            game.roll_on(&mut climb)
                .unwrap()
                .into_iter()
                .filter(|line| line.kind == "fall-row"),
        );
    }
    for (row, chance) in exact.fall_rows {
        let share = rows
            .iter()
            .filter(|line| line.text.contains(&format!("row {row}.")))
            .count() as f64
            / RUNS as f64;
        assert!(
            (share - chance).abs() < 3.0 * (chance / RUNS as f64).sqrt(),
            "row {row}: {share} for {chance}"
        );
    }
}

#[test]
fn a_d100_day_is_the_exact_expedition() {
    let (cliff, party) = (
        cliff(4),
        Party {
            generous: true,
            ..Party::default()
        },
    );
    let exact = Expedition::new(Rules::D100, &["5".parse().unwrap()], &party).unwrap();
    let game = game(&cliff, Rules::D100, party);
    let odds = game.odds(&game.itinerary("R1").unwrap(), None);
    // A climber who fumbles falls, and may yet go on.
    let fumbles: f64 = exact.climbers.iter().map(|climber| climber.fumbles).sum();
    let beyond = odds.summit - (1.0 - exact.anyone_fails);
    assert!(
        -odds.margin <= beyond && beyond <= odds.margin + fumbles / 2.0,
        "{odds:?}"
    );
}

#[test]
fn the_safest_fastest_and_easiest_can_all_differ() {
    let mut cliff = cliff(3);
    cliff.pitches[2].specials.push(Special::GroundFall);
    cliff.pitches[4].grade = 4;
    cliff.pitches[3].grade = 5;
    cliff.pitches[3].specials = vec![Special::GroundFall, Special::Duration { minutes: 10 }];
    let survey = game(
        &cliff,
        Rules::Troika,
        Party {
            no: vec![Question::Time],
            ..Party::default()
        },
    )
    .survey()
    .unwrap();
    let ways =
        [&survey.safest, &survey.fastest, &survey.easiest].map(|odds| odds.pitches.join(" "));
    assert_eq!(ways, ["P1 P2 P6 P5", "P4 P5", "P1 P2 P3"]);
    assert!(survey.safest.death < survey.easiest.death && survey.routes.len() == 2);
}

#[test]
fn a_beaten_party_abseils_off() {
    let mut cliff = cliff(2);
    cliff.pitches[2].grade = 14;
    let game = game(&cliff, Rules::Troika, Party::default());
    let (climb, log) = game.play(&game.itinerary("r1").unwrap(), 1);
    assert_eq!(
        (climb.ending(), climb.pitons, climb.minutes()),
        (Ending::Retreat, 8, 25 + 25 + 10 + 10)
    );
    assert!(log.iter().any(|line| line.kind == "decides.hopeless"));
}

#[test]
fn routes_that_do_not_join_are_refused() {
    let cliff = cliff(2);
    let refusal = |route| {
        game(&cliff, Rules::Troika, Party::default())
            .itinerary(route)
            .unwrap_err()
            .to_string()
    };
    assert_eq!(
        refusal("P1,P3"),
        "`P3` does not join: the party is at Ledge (S1), where the ways are P1, P2"
    );
    assert!(refusal("P1,P2").contains("stops short") && refusal("P9").contains("no pitch"));
    assert!(refusal("safets").contains("Did you mean `safest`?"));
}

#[test]
fn a_pressed_party_is_worse_off_whatever_the_pressure() {
    for &question in Question::ALL {
        let cliff = Cliff {
            pressure: Some(pressure(question, 0)),
            ..cliff(4)
        };
        let [fresh, pressed] = typical_odds(View::new(&cliff, Presentation::default())).unwrap();
        assert!(
            pressed.falls > fresh.falls * 1.2,
            "{question}: {fresh:?} {pressed:?}"
        );
    }
}

#[test]
fn the_keys_line_claims_no_certainty_and_says_when_the_party_is_too_late() {
    let line = |grade| {
        let cliff = Cliff {
            pressure: Some(pressure(Question::Time, 60)),
            ..cliff(grade)
        };
        let odds = key_odds(View::new(&cliff, Presentation::default())).unwrap();
        odds.routes[0].1.0.clone()
    };
    let (easy, slow) = (line(1), line(6));
    assert!(
        easy.starts_with("over 9") && easy.contains("death in under") && !easy.contains("late"),
        "{easy}"
    );
    assert!(
        slow.starts_with("under") && slow.contains("too late"),
        "{slow}"
    );
}

#[test]
fn the_keys_line_is_the_same_every_time_in_every_system() {
    let cliff = cliff(4);
    for &rules in Rules::ALL {
        let view = View::new(
            &cliff,
            Presentation {
                rules,
                ..Presentation::default()
            },
        );
        assert_eq!(key_odds(view), key_odds(view));
        assert!(
            view.plain(&key_odds(view).unwrap().pressed)
                .contains("always “no”")
        );
    }
    assert!(key_odds(View::new(&Cliff::default(), Presentation::default())).is_none());
}

#[test]
fn two_parties_with_one_seed_meet_the_same_encounters() {
    let cliff = with_hazard(cliff(6), Vec::new());
    let checks = |no: &[Question], seed| {
        let party = Party {
            no: no.into(),
            ..Party::default()
        };
        let game = game(&cliff, Rules::Troika, party);
        let (_, log) = game.play(&game.itinerary("R1").unwrap(), seed);
        let checks = log.into_iter().filter(|line| line.kind == "check");
        Vec::from_iter(checks.map(|line| line.text).take(3))
    };
    for seed in 0..10 {
        let fresh = checks(&[], seed);
        assert!(fresh.len() == 3 && fresh == checks(&[Question::Hands], seed));
    }
}
