//! The referee's rulings, what players are told, and climbs that an older release saved.

use cragsmith::rules::{Ending, Position, Score};
use serde_json::{Value, from_value};

use super::*;

#[test]
fn the_clock_moves_by_any_minutes_with_no_encounter_checks() {
    let cliff = with_hazard(cliff(2), Vec::new());
    let mut table = Play::new(&cliff, Party::default());
    let mut moved = |minutes| {
        let now = table.act(Action::Clock { minutes }).now();
        format!("{} {}", now.status.clock, now.next_check.unwrap())
    };
    assert_eq!([137, -200].map(&mut moved), ["09:17 10:17", "05:57 06:57"]);
    let minutes = -400;
    assert!(
        table
            .refusal(Action::Clock { minutes })
            .contains("first day")
    );
}

#[test]
fn the_party_can_be_put_anywhere() {
    let cliff = cliff(4);
    let mut table = Play::new(&cliff, party(2, 2, 2, 9));
    table.climb("P1", &[2, 12, 5]);
    let to = Position::Hex(2, 3);
    assert_eq!(table.act(Action::Move { to }).at(), "0203");
    assert!(!table.climb.is_hanging());
    let to = Position::Stance(9);
    assert_eq!(table.refusal(Action::Move { to }), "there is no such place");
}

#[test]
fn a_changed_grade_lasts_for_one_attempt() {
    let cliff = cliff(4);
    let mut table = Play::new(&cliff, party(2, 2, 2, 9));
    let list = table.take("P1").act(Action::Regrade { by: 2 }).checklist();
    assert_eq!(list.difficulty, "Grade 6");
    assert_eq!(list.regraded.unwrap(), "2 Grades harder");
    table.again(&[8, 7, 5]);
    assert!(table.climb.is_hanging());
    assert_eq!(table.checklist().difficulty, "Grade 4");
}

#[test]
fn an_overruled_answer_does_not_pass_to_the_next_leader() {
    let cliff = cliff(4);
    let mut table = Play::new(&cliff, Party::default());
    let (question, yes) = (Question::Hands, false);
    table.take("P1").act(Action::Answer { question, yes });
    assert_eq!(table.act(Action::Lead { who: 1 }).nos(), []);
}

#[test]
fn the_dead_and_the_snatched_can_be_revived() {
    let cliff = cliff(4);
    for last_roll in [5, 12] {
        let mut table = Play::new(&cliff, party(1, 2, 2, 9));
        table.put_at(1).climb("P3", &[2, 12, last_roll]);
        assert_eq!(table.now().ending, Some(Ending::Death));
        table.act(Action::Revive { who: 0 });
        assert_eq!((table.state(0), table.now().ending), ("fit", None));
    }
}

#[test]
fn the_encounters_can_be_rerolled_in_mid_climb_even_with_a_roll_due() {
    let harm = Effect::Harm {
        harm: Harm::Small,
        unless: None,
        everyone: false,
    };
    let before = with_hazard(cliff(2), vec![harm.clone(), harm]);
    let mut table = Play::new(&before, Party::default());
    table.climb("P1", &[]).act(Action::Check).roll(&[1]);
    let after = with_hazard(cliff(2), Vec::new());
    table.game = game(&after, Rules::Troika, Party::default());
    assert_eq!(table.roll(&[1]).now().roll, None);
}

#[test]
fn a_retreat_has_an_ending() {
    let cliff = cliff(2);
    let mut table = Play::new(&cliff, Party::default());
    assert_eq!(table.now().ending, None);
    table.climb("P1", &[]).take("P1").act(Action::Abseil);
    assert_eq!(table.now().ending, Some(Ending::Retreat));
    assert_eq!(table.climb("P1", &[]).now().ending, None);
    let status = table.act(Action::GiveUp).now().status;
    assert_eq!(status.verdict, Some("Stranded on the face"));
}

#[test]
fn players_are_not_told_an_encounters_effects_or_the_keys_ids() {
    let no = Effect::No {
        question: Question::Conditions,
        minutes: 30,
        brings: None,
    };
    let mut cliff = with_hazard(cliff(2), vec![no, Effect::Weather]);
    cliff.weather.flower[4].no.push(Question::Light);
    let mut table = Play::new(&cliff, Party::default());
    table.climb("P1", &[]).act(Action::Check).roll(&[1, 12]);
    let referee = serde_json::to_string(&table.log).unwrap();
    let window = table.game.players(&table.climb).unwrap();
    let players = serde_json::to_string(&(window, table.game.players_log(&table.log))).unwrap();
    for secret in ["For 30 min", "+1 Grade", "S1", "P1"] {
        assert!(
            referee.contains(secret) && !players.contains(secret),
            "{secret}"
        );
    }
    assert!(players.contains("The party reaches Ledge."));
}

/// Each line is a climb that 0.1.0 saved with some roll due, and what its screen then showed.
#[test]
fn climbs_and_parties_that_the_last_release_saved_open_whole_and_play_on() {
    let cliff = Cliff::from_json(include_str!("../../samples/format-1-rolled.json")).unwrap();
    let mut leaks = 0;
    for line in include_str!("../../samples/saved/format-1-climbs.jsonl").lines() {
        let saved: Value = serde_json::from_str(line).unwrap();
        let rules = from_value(saved["setup"]["rules"].clone()).unwrap();
        let game = game(
            &cliff,
            rules,
            from_value(saved["setup"]["party"].clone()).unwrap(),
        );
        let mut climb: Climb = from_value(saved["climb"].clone()).unwrap();
        let now = game.situation(&climb).unwrap();
        let health = Vec::from_iter(climb.climbers.iter().map(|body| body.health));
        assert_eq!(saved["at"], now.status.place.id);
        assert_eq!(saved["clock"], now.status.clock);
        assert_eq!(saved["health"], Value::from(health));
        assert_eq!(saved["climb"]["pitons"], now.status.pitons);
        // d100 no longer borrows Troika's slots, so which item is lost is not rolled.
        let is_slot = rules == Rules::D100 && line.contains("LoseItem");
        let dice = Value::from(now.roll.map(|ask| ask.dice));
        assert!(is_slot || saved["dice"] == dice, "{line}");

        let lines: Vec<Line> = from_value(saved["lines"].clone()).unwrap();
        leaks += lines.iter().filter(|line| !line.secret).count();
        assert_eq!(game.players_log(&lines), []);

        game.roll_on(&mut climb).unwrap();
        let (score, who, to) = (Score::Ropes, 0, 3);
        game.act(&mut climb, Action::Set { score, who, to })
            .unwrap();
    }
    assert!(leaks > 0, "some saved lines were effects, marked as public");
}

#[test]
fn a_party_file_of_the_last_release_serves_both_of_its_systems() {
    let file = "ropes = 1\nroll_each = 'pitch'\n[[climber]]\nname = 'Wen'\nskill = 6\nranks = 1\nstamina = 20\n\
                luck = 8\nitems = 12\nholding = true\nclimb = 45\nhp = 9";
    let cliff = cliff(4);
    let vitals = [Rules::Troika, Rules::D100].map(|rules| {
        let table = Play::by(rules, &cliff, Party::from_toml(file).unwrap());
        table.now().status.climbers.remove(0).vitals
    });
    assert_eq!(vitals, ["Stamina 20 of 20, Luck 8", "hit points 9 of 9"]);
}
