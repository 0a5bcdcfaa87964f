//! The engine as a front end drives it.

use std::collections::BTreeSet;

use cragsmith::dice::Stream;
use cragsmith::rules::{ChoiceKind, RollEach, Score};

use super::*;

/// Has every effect and special rule, and "SECRET" in every secret.
fn busy_cliff() -> Cliff {
    let mut effects = vec![
        Effect::Harm {
            harm: Harm::Graze,
            unless: None,
            everyone: true,
        },
        Effect::Harm {
            harm: Harm::Small,
            unless: Some(Test::Notice),
            everyone: false,
        },
        Effect::Fall {
            unless: Test::Climb,
        },
        Effect::Delay { minutes: 70 },
        Effect::No {
            question: Question::Light,
            minutes: 60,
            brings: Some(When::Wet),
        },
        Effect::Weather,
        Effect::Meet {
            creature: "SECRET".into(),
            number: "1d6".into(),
        },
    ];
    effects.extend(Gear::ALL.iter().map(|&gear| Effect::Lose {
        gear,
        unless: Some(Test::Luck),
    }));
    let mut cliff = with_hazard(cliff(5), effects);
    let (name, text, secret) = ("Hounds".into(), Prose::default(), Prose::from("SECRET"));
    cliff.encounters.rows[0].secret = secret.clone();
    cliff.encounters.rows[0].text = "A whistling.".into();
    cliff
        .stances
        .iter_mut()
        .for_each(|stance| stance.secret = secret.clone());
    cliff
        .pitches
        .iter_mut()
        .for_each(|pitch| pitch.secret = secret.clone());
    cliff.pressure = Some(Pressure {
        then: None,
        name,
        question: Question::Time,
        after_min: 200,
        brings: None,
        text,
        secret,
    });
    (cliff.stances[0].room, cliff.stances[0].bivouac) = (2, true);
    cliff.stances[0].specials.push(Special::SharedFall);
    cliff.pitches[1].specials = vec![
        Special::GroundFall,
        Special::Escape {
            to: "S3".into(),
            share: 0.5,
            grade: 3,
        },
    ];
    (cliff.pitches[3].kind, cliff.pitches[5].hidden) = (PitchKind::Walk, true);
    cliff
}

#[test]
fn any_offered_choice_works_survives_saving_and_keeps_the_secrets() {
    let (cliff, mut kinds) = (busy_cliff(), BTreeSet::new());
    for seed in 0..400 {
        let mut dice = Stream::new(seed);
        let (size, luck, roll_each) = (
            dice.die(4) as i32,
            dice.die(9) as i32,
            *dice.pick(RollEach::ALL),
        );
        let party = Party {
            roll_each,
            generous: dice.chance(0.3),
            spacing_ft: 25,
            modern_rope: dice.chance(0.5),
            ..party(size, 4, 2, luck)
        };
        let game = game(
            &cliff,
            if seed % 3 == 0 {
                Rules::D100
            } else {
                Rules::Troika
            },
            party,
        );
        let mut climb = game.start(seed);
        for _ in 0..60 {
            let now = game.situation(&climb).unwrap();
            assert_eq!(
                now.roll.is_some(),
                now.choices
                    .iter()
                    .any(|choice| choice.kind == ChoiceKind::Roll)
            );
            let weight = |kind| {
                if kind == ChoiceKind::Commit {
                    9.0
                } else if kind == ChoiceKind::Exit {
                    3.0
                } else {
                    1.0
                }
            };
            let Some(action) = dice.weighted(
                now.choices
                    .iter()
                    .map(|choice| (choice.action, weight(choice.kind))),
            ) else {
                assert!(now.ending.is_some());
                break;
            };
            for line in game.act(&mut climb, action).unwrap() {
                assert!(!line.text.contains(['<', '{']), "{line:?}");
                assert!(
                    line.secret
                        || !["SECRET", "Grade 5", "Class 5"]
                            .iter()
                            .any(|secret| line.text.contains(secret)),
                    "{line:?}"
                );
                kinds.insert(line.kind);
            }
        }
        assert_eq!(
            serde_json::from_str::<Climb>(&serde_json::to_string(&climb).unwrap()).unwrap(),
            climb
        );
        assert!(
            !serde_json::to_string(&game.players(&climb).unwrap())
                .unwrap()
                .contains("SECRET")
        );
    }
    let log: toml::Table = include_str!("../../../tables/rules/log.toml")
        .parse()
        .unwrap();
    let phrases = log["log"].as_table().unwrap().iter();
    let is_line = |line: &toml::Value| line.get("all").or(line.get("referee")).is_some();
    let unsaid: Vec<_> = phrases
        .filter(|(kind, line)| is_line(line) && !kinds.contains(*kind))
        .map(|(kind, _)| kind)
        .collect();
    assert_eq!(
        unsaid,
        ["sets", "sets-gear", "sky"],
        "only the referee's corrections are never offered"
    );
}

#[test]
fn players_see_only_where_they_have_been() {
    let cliff = busy_cliff();
    let mut table = Table::new(&cliff, party(2, 9, 9, 9));
    let seen = |table: &Table| {
        table
            .game
            .players(&table.climb)
            .unwrap()
            .pitches
            .into_iter()
            .map(|pitch| pitch.id)
            .collect::<Vec<_>>()
    };
    assert_eq!(seen(&table), ["P1", "P4"]);
    assert_eq!(seen(table.climb("P4", &[])), ["P1", "P4", "P5"]);
    assert_eq!(
        seen(table.act(Action::Find { pitch: 5 })),
        ["P1", "P4", "P5", "P6"]
    );
}

#[test]
fn a_refused_action_says_why_and_changes_nothing() {
    let cliff = cliff(9);
    let mut table = Table::new(&cliff, Party::default());
    assert_eq!(
        table.refusal(Action::Take { leg: usize::MAX }),
        "that way does not start here"
    );
    assert_eq!(
        table.refusal(Action::Set {
            score: Score::Luck,
            who: 0,
            to: -1
        }),
        "that score cannot be that number"
    );
    let before = table.take("P1").act(Action::Climb).climb.clone();
    let ask = table.now().roll.unwrap();
    assert_eq!(
        (&*ask.dice, &*ask.why, ask.least, ask.most),
        ("2d6", "Ada climbs", 2, 12)
    );
    assert_eq!(
        table.refusal(Action::Roll { total: Some(13) }),
        "2d6 cannot come to 13: give a total from 2 to 12"
    );
    assert_eq!(table.refusal(Action::Bivouac), "a roll is due first");
    assert_eq!(table.climb, before);
    assert!(
        game(&cliff, Rules::Troika, party(2, 5, 2, 9))
            .situation(&before)
            .unwrap_err()
            .to_string()
            .contains("another cliff")
    );
}
