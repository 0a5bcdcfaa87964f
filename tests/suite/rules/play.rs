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
    cliff.pitches[3].kind = PitchKind::Walk;
    cliff.pitches[5].hidden = true;
    cliff.pitches[0].specials = vec![Special::Watched { from: "S2".into() }];
    cliff.pitches[4].specials = vec![Special::Locked { key: "S1".into() }];
    cliff.stances[2].effects = vec![Effect::Alarm { unless: None }];
    let mut cliff = plot::held(cliff);
    let plot = cliff.plot.as_mut().unwrap();
    plot.patrols = vec![plot::patrol(&["S1", "S2"], 40)];
    plot.burden = Some(Burden {
        name: "the bell".into(),
        from: "S2".into(),
        question: Question::Slot,
    });
    cliff
}

/// A frail party, by any rules, under any deadline.
fn any_game<'a>(cliffs: &'a [Cliff], dice: &mut Stream) -> Game<'a> {
    let scores = [("skill", 4), ("luck", dice.die(9) as i32), ("hp", 8)];
    let party = Party {
        roll_each: *dice.pick(RollEach::ALL),
        generous: dice.chance(0.3),
        spacing_ft: 25,
        modern_rope: dice.chance(0.5),
        ..team(dice.die(4) as i32, &scores)
    };
    game(dice.pick(cliffs), *dice.pick(Rules::ALL), party)
}

fn busy_cliffs() -> Vec<Cliff> {
    let ending = |then: &Outcome| {
        let mut cliff = busy_cliff();
        cliff.pressure.as_mut().unwrap().then = Some(*then);
        cliff
    };
    Outcome::ALL.iter().map(ending).collect()
}

#[test]
fn any_offered_choice_works_survives_saving_and_keeps_the_secrets() {
    let cliffs = busy_cliffs();
    let mut kinds = BTreeSet::new();
    for seed in 0..200 {
        let mut dice = Stream::new(seed);
        let game = any_game(&cliffs, &mut dice);
        let mut climb = game.start(seed);
        let mut log = Vec::new();
        for _ in 0..60 {
            let now = game.situation(&climb).unwrap();
            let mut offered = now.choices.iter().map(|choice| choice.kind);
            assert_eq!(
                now.roll.is_some(),
                offered.any(|kind| kind == ChoiceKind::Roll)
            );
            let weighted = now.choices.iter().map(|choice| match choice.kind {
                _ if choice.action == Action::GiveUp => (choice.action, 0.1),
                ChoiceKind::Commit | ChoiceKind::Roll => (choice.action, 9.0),
                ChoiceKind::Exit => (choice.action, 5.0),
                ChoiceKind::Move => (choice.action, 0.1),
                _ => (choice.action, 1.0),
            });
            let Some(action) = dice.weighted(weighted) else {
                assert!(now.ending.is_some());
                break;
            };
            log.extend(game.act(&mut climb, action).unwrap());
        }
        let saved = serde_json::to_string(&climb).unwrap();
        assert_eq!(serde_json::from_str::<Climb>(&saved).unwrap(), climb);
        let window = (game.players(&climb).unwrap(), game.players_log(&log));
        let window = serde_json::to_string(&window).unwrap();
        for secret in ["SECRET", "Hounds", "Grade 5", "DC 18", "Very Hard"] {
            assert!(!window.contains(secret), "{secret} in {window}");
        }
        for line in log {
            assert!(!line.text.contains(['<', '{']), "{line:?}");
            kinds.insert(line.kind);
        }
    }
    for kind in [
        "alarm", "watched", "patrol", "burdened", "dying", "ravaged", "revives",
    ] {
        assert!(kinds.contains(kind), "{kind} never happened");
    }
}

#[test]
fn a_simulated_party_always_comes_to_an_ending() {
    let cliffs = busy_cliffs();
    for seed in 0..400 {
        let mut dice = Stream::new(seed);
        let game = any_game(&cliffs, &mut dice);
        let route = game.itinerary(&format!("R{}", dice.die(2))).unwrap();
        let (climb, log) = game.play(&route, seed);
        let now = game.situation(&climb).unwrap();
        assert!(
            now.ending.is_some() || climb.at == Position::Ground,
            "{log:#?}"
        );
    }
}

#[test]
fn each_line_of_the_log_is_for_one_audience_and_the_engine_says_it() {
    let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("src/engine");
    let read = |entry: std::io::Result<std::fs::DirEntry>| {
        let path = entry.unwrap().path();
        path.is_file()
            .then(|| std::fs::read_to_string(path).unwrap())
    };
    let folders = [folder.join("autopilot"), folder];
    let entries = folders.iter().flat_map(|it| std::fs::read_dir(it).unwrap());
    let source: String = entries.filter_map(read).collect();
    let log: toml::Table = include_str!("../../../tables/rules/log.toml")
        .parse()
        .unwrap();
    let groups = [("", &log["log"]), ("decides.", &log["log"]["decides"])];
    for (prefix, group) in groups {
        let lines = group.as_table().unwrap().iter();
        for (kind, line) in lines.filter(|(kind, _)| !["decides", "bits"].contains(&&kind[..])) {
            assert!(
                line.get("all").is_some() != line.get("referee").is_some(),
                "{kind}"
            );
            let is_said = source.contains(&format!("\"{prefix}{kind}\""));
            assert!(is_said || Outcome::WORDS.contains(&&kind[..]), "{kind}");
        }
    }
}

#[test]
fn players_see_only_where_they_have_been() {
    let cliff = busy_cliff();
    let mut table = Play::new(&cliff, party(2, 9, 9, 9));
    let seen = |table: &Play| {
        table
            .game
            .players(&table.climb)
            .unwrap()
            .pitches
            .into_iter()
            .map(|seen| {
                let is_it = |pitch: &&Pitch| pitch.line == seen.line;
                format!(
                    "{}={}",
                    seen.id,
                    cliff.pitches.iter().find(is_it).unwrap().id
                )
            })
            .collect::<Vec<_>>()
    };
    assert_eq!(seen(&table), ["A=P1", "B=P4"]);
    assert_eq!(seen(table.climb("P4", &[])), ["A=P1", "B=P4", "C=P5"]);
    assert_eq!(
        seen(table.act(Action::Find { pitch: 5 })),
        ["A=P1", "B=P4", "C=P5", "D=P6"]
    );
}

#[test]
fn a_refused_action_says_why_and_changes_nothing() {
    let cliff = cliff(9);
    let mut table = Play::new(&cliff, Party::default());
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
