//! Values worked by hand from the two sets of rules.

use cragsmith::rules::{Expedition, PitchOdds, Stage};

use super::*;

#[test]
fn troika_pitches() {
    // Grade, Skill, ranks, Luck, "no"s; then success, the leader's and second's minutes, and fatigue.
    let worked = [
        ((5, 4, 2, 7, 0), (1.0, 30, 15, 0)),
        ((3, 4, 2, 9, 1), (861.0 / 1171.0, 20, 10, 0)),
        ((6, 4, 2, 9, 0), (0.5, 40, 20, 1)),
        ((6, 4, 0, 4, 3), (70.0 / 1240.0, 90, 45, 6)),
    ];
    for ((grade, skill, ranks, luck, nos), expected) in worked {
        let party = Party {
            no: Question::ALL[8 - nos..].into(),
            ..party(2, skill, ranks, luck)
        };
        let odds = PitchOdds::new(Rules::Troika, grade, false, &party).unwrap();
        assert_eq!(
            (odds.success, odds.leader_min, odds.second_min, odds.fatigue),
            expected
        );
        assert_eq!(odds.automatic, grade == 5);
        assert!(
            (odds.success + odds.hangs + odds.fall_rows.values().sum::<f64>() - 1.0).abs() < 1e-12
        );

        let cliff = cliff(grade as u8);
        let mut table = Play::new(&cliff, party);
        assert_eq!(table.take("P1").checklist().chance, expected.0);
        table.again(if odds.automatic { &[] } else { &[12, 2] });
        assert_eq!(
            (table.climb.minutes(), 19 - table.health()[0]),
            (expected.1 + expected.2, expected.3)
        );
    }
}

#[test]
fn fall_rows_are_the_failed_luck_rolls() {
    let rows = |party: &Party| {
        let rows = PitchOdds::new(Rules::Troika, 6, false, party)
            .unwrap()
            .fall_rows;
        Vec::from_iter(
            rows.into_iter()
                .map(|(row, chance)| (row.parse().unwrap(), chance)),
        )
    };
    assert_eq!(
        rows(&party(2, 4, 2, 9)),
        [(10, 1.5 / 36.0), (11, 1.0 / 36.0), (12, 0.5 / 36.0)]
    );
    assert_eq!(rows(&party(2, 4, 2, 12)), [(12, 0.5 / 36.0)]);
    let solo = PitchOdds::new(Rules::Troika, 6, false, &party(1, 4, 2, 9)).unwrap();
    assert!((solo.fall_rows["2"] - 17.5 / 36.0).abs() < 1e-12 && solo.snatched == 0.5 / 36.0);
}

#[test]
fn the_least_time_applies_before_down_climbing_doubles_it() {
    let odds = PitchOdds::new(Rules::Troika, 1, true, &party(2, 4, 2, 9)).unwrap();
    assert_eq!((odds.leader_min, odds.second_min), (20, 10));
}

fn climbing(climbs: &[i32]) -> Party {
    let mut party = party(climbs.len() as i32, 4, 2, 9);
    party
        .climbers
        .iter_mut()
        .zip(climbs)
        .for_each(|(climber, climb)| climber.scores.extend([("climb".into(), *climb)]));
    party
}

fn expedition(days: &str, party: &Party) -> cragsmith::Result<Expedition> {
    Expedition::new(
        Rules::D100,
        &days
            .split(',')
            .map(str::parse)
            .collect::<cragsmith::Result<Vec<Stage>>>()?,
        party,
    )
}

#[test]
fn the_matterhorn() {
    let odds = expedition(
        "4",
        &Party {
            known_route: true,
            ..climbing(&[90, 60])
        },
    )
    .unwrap();
    assert_eq!(
        (
            odds.days[0].needs[1],
            odds.roped_fall_ft,
            &*odds.roped_fall_damage
        ),
        (100, 15, "1d6-2")
    );
    assert!((odds.climbers[1].fails - 0.05).abs() < 1e-12);
}

#[test]
fn k2() {
    let party = Party {
        oxygen: true,
        spacing_ft: 20,
        ..climbing(&[90, 70, 70, 70])
    };
    let odds = expedition("4,4,5ax4,4x2", &party).unwrap();
    for follower in 1..4 {
        let needs: Vec<_> = odds.days.iter().map(|day| day.needs[follower]).collect();
        assert_eq!(needs, [105, 105, 95, 95, 95, 95, 105, 105]);
        assert!((odds.climbers[follower].fails - 0.3366).abs() < 5e-5);
    }
    assert_eq!(
        (&*odds.roped_fall_damage, odds.rope_breaks),
        ("2d6-4", false)
    );
}

#[test]
fn weather_and_thin_air_each_add_a_class() {
    let classes: Vec<_> = expedition("3,3w,3a,3wa", &climbing(&[70]))
        .unwrap()
        .days
        .iter()
        .map(|day| day.class)
        .collect();
    assert_eq!(classes, [3, 4, 4, 5]);
    assert!(
        expedition("4,5w", &climbing(&[70]))
            .unwrap_err()
            .to_string()
            .starts_with("day 2 comes to Class 6")
    );
    assert!(
        ["0", "7", "4z", "", "4x0"]
            .iter()
            .all(|days| expedition(days, &climbing(&[70])).is_err())
    );
}

#[test]
fn impossible_parties_are_refused_by_name() {
    let read = |text: &str| Party::from_toml(text)?.under(Rules::Troika);
    let refusal = |text: &str| read(text).unwrap_err().to_string();
    assert!(refusal("[[climber]]\nlcuk = 3").contains("Did you mean `luck`?"));
    assert_eq!(
        refusal("[[climber]]\nname = 'Wen'\nluck = -1"),
        "Wen: `luck` cannot be -1: give a number from 0 to 99"
    );
    assert!(refusal("ropes = 2\npitton = 3").contains("line 2"));
    assert!(refusal(" \n").contains("empty"));
    assert!(refusal("no = ['ligt']").contains("Did you mean `light`?"));
    assert!(
        refusal("start = '25:00'").contains("24-hour")
            && refusal("climbers = []").contains("from 1 to")
    );
    let read = read("pitons = 3\n[[climber]]\nskill = 6").unwrap();
    assert_eq!(
        (
            read.pitons,
            read.ropes,
            read.climbers.len(),
            read.climbers[0].scores["skill"] + read.climbers[0].scores["ranks"]
        ),
        (3, 2, 1, 8)
    );
}
