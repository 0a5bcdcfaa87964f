//! d100 climbs. On Class 5 a pair with Climb 70 need 85 to lead and 95 to follow.

use cragsmith::rules::{Expedition, RollEach, Score, Stage};

use super::*;

fn pair() -> Party {
    Party {
        roll_each: RollEach::Pitch,
        ..party(2, 5, 2, 9)
    }
}

fn table(cliff: &Cliff, party: Party) -> Play<'_> {
    Play::by(Rules::D100, cliff, party)
}

#[test]
fn a_held_fall_is_the_free_rope_and_an_injury_costs_ten() {
    let cliff = cliff(4);
    let mut table = table(&cliff, pair());
    table.climb("P1", &[85, 95]).climb("P2", &[86, 50, 95, 6]);
    assert_eq!(
        (
            table.health(),
            table.climb.is_hanging(),
            table.checklist().chance
        ),
        (vec![8, 12], true, 0.75)
    );
}

#[test]
fn a_partner_who_fails_falls_too() {
    let cliff = cliff(4);
    assert_eq!(
        table(&cliff, pair())
            .climb("P1", &[1, 1])
            .climb("P2", &[86, 45, 96, 10, 4])
            .health(),
        [10, 12]
    );
}

#[test]
fn an_old_rope_breaks_past_twenty_feet() {
    let cliff = cliff(4);
    let ropes = |spacing_ft, modern_rope| {
        table(
            &cliff,
            Party {
                spacing_ft,
                modern_rope,
                ..pair()
            },
        )
        .climb("P1", &[86, 30, 1, 6])
        .climb
        .ropes
    };
    assert_eq!(
        [ropes(20, false), ropes(21, false), ropes(21, true)],
        [2, 1, 2]
    );
}

#[test]
fn a_generous_keeper_turns_the_party_back_but_not_from_a_fumble() {
    let cliff = cliff(4);
    let mut table = table(
        &cliff,
        Party {
            generous: true,
            ..pair()
        },
    );
    assert_eq!(
        (table.climb("P1", &[1, 96]).at(), table.health()),
        (GROUND.into(), vec![12, 12])
    );
    assert!(
        table
            .take("P1")
            .refusal(Action::Climb)
            .contains("turned back")
    );
    assert_eq!(
        (
            table.climb("P4", &[100, 30, 12]).health(),
            table.climb.ropes
        ),
        (vec![6, 12], 1)
    );
}

#[test]
fn one_roll_a_day_meets_the_days_worst_class() {
    let mut cliff = cliff(2);
    cliff.pitches[1].grade = 4;
    let mut table = table(&cliff, party(2, 5, 2, 9));
    assert_eq!(table.climb("P1", &[90, 90]).at(), "S1");
    assert_eq!(
        table
            .climb("P2", &[50, 1, 1])
            .again(&[])
            .climb("P3", &[])
            .climb
            .falls,
        1
    );
}

#[test]
fn a_pressure_that_never_lifts_costs_twenty_and_only_weather_adds_a_class() {
    let mut cliff = Cliff {
        pressure: Some(pressure(Question::Conditions, 10)),
        ..cliff(4)
    };
    cliff.weather.flower[1].no.push(Question::Conditions);
    let mut table = table(&cliff, pair());
    let pressed = table.climb("P1", &[1, 1]).take("P2").checklist();
    assert_eq!((&pressed.difficulty[..], pressed.chance), ("Class 5", 0.65));
    assert_eq!(
        table
            .act(Action::Set {
                score: Score::Sky,
                who: 0,
                to: 1
            })
            .checklist()
            .difficulty,
        "Class 6"
    );
}

#[test]
fn class_six_goes_down_but_not_up() {
    let mut cliff = cliff(4);
    cliff.weather.flower[1].no.push(Question::Conditions);
    let mut stormy = table(&cliff, pair());
    stormy.climb("P1", &[1, 1]).act(Action::Set {
        score: Score::Sky,
        who: 0,
        to: 1,
    });
    assert_eq!(
        stormy.take("P2").refusal(Action::Climb),
        "Class 6 cannot be climbed"
    );
    assert_eq!(stormy.take("P1").checklist().difficulty, "Class 5");

    cliff.environs.altitude_m = 8000;
    let class = |oxygen| {
        table(&cliff, Party { oxygen, ..pair() })
            .take("P1")
            .checklist()
            .difficulty
    };
    assert_eq!([class(true), class(false)], ["Class 5", "Class 6"]);
}

#[test]
fn reading_the_face_shows_the_classes_of_visible_pitches() {
    let mut cliff = cliff(4);
    cliff.pitches[5].hidden = true;
    let classes = |roll| {
        let mut table = table(&cliff, pair());
        table.act(Action::ReadFace).roll(&[roll]);
        table
            .game
            .players(&table.climb)
            .unwrap()
            .pitches
            .into_iter()
            .filter_map(|pitch| pitch.class)
            .collect::<Vec<_>>()
    };
    assert_eq!(
        (classes(50), classes(51).len()),
        (vec!["Class 5a".to_owned(); 5], 0)
    );
}

#[test]
fn a_storm_makes_any_descent_harder_and_shuts_none() {
    let needs = |grade, no: &[Question]| {
        let stage = Stage::pitch(Rules::D100, grade, true).unwrap();
        let party = Party {
            no: no.into(),
            ..pair()
        };
        Expedition::new(Rules::D100, &[stage], &party).unwrap().days[0].needs[0]
    };
    assert_eq!(
        [1, 2, 5, 8].map(|grade| needs(grade, &[])),
        [105, 95, 85, 85]
    );
    let stormy = [1, 2, 5, 8].map(|grade| needs(grade, &[Question::Conditions]));
    assert_eq!(stormy, [95, 85, 75, 75]);
}

#[test]
fn the_best_climber_leads_at_their_own_pace_whichever_row_they_are_in() {
    let cliff = cliff(5);
    let led = [0, 3].map(|row| {
        let mut party = team(4, &[("climb", 40)]);
        party.climbers[row].scores.insert("climb".into(), 80);
        let mut table = table(&cliff, party);
        let minutes = table.take("P1").checklist().leader_min;
        (table.climb.leader, minutes)
    });
    assert_eq!(led, [(0, 20), (3, 20)]);
}

#[test]
fn the_chance_shown_follows_the_days_standing_roll() {
    let mut cliff = cliff(2);
    cliff.pitches[1].grade = 4;
    let shown = [85, 86].map(|roll| {
        let mut table = table(&cliff, party(2, 5, 2, 9));
        let list = table.climb("P1", &[roll, 1]).take("P2").checklist();
        (list.automatic, list.chance)
    });
    assert_eq!(shown, [(true, 1.0), (true, 0.0)]);
}

#[test]
fn loose_rock_costs_twenty_and_closes_nothing() {
    let mut cliff = cliff(4);
    cliff.pitches[0].loose = true;
    let list = table(&cliff, pair()).take("P1").checklist();
    assert_eq!((&list.difficulty[..], list.chance), ("Class 5", 0.65));
}
