//! The alarm, watchers, patrols, shut ways, the burden and deadlines.

use cragsmith::rules::{Ending, Score};

use super::*;

/// Its alarm has two steps, and the second costs half an hour.
pub fn held(mut cliff: Cliff) -> Cliff {
    let step = |effects| AlarmStep {
        text: "A horn blows.".into(),
        secret: "SECRET".into(),
        effects,
    };
    cliff.plot = Some(Plot {
        alarm: vec![step(vec![]), step(vec![Effect::Delay { minutes: 30 }])],
        ..Plot::default()
    });
    cliff
}

pub fn patrol(beat: &[&str], every_min: u16) -> Patrol {
    Patrol {
        creature: "SECRET".into(),
        number: "2".into(),
        beat: beat.iter().map(|&id| id.into()).collect(),
        every_min,
    }
}

fn racing(then: Option<Outcome>) -> Cliff {
    let pressure = Some(Pressure {
        then,
        ..pressure(Question::Time, 0)
    });
    Cliff {
        pressure,
        ..cliff(2)
    }
}

fn played(cliff: &Cliff, route: &str) -> (Climb, Vec<String>) {
    let game = game(cliff, Rules::Troika, Party::default());
    let (climb, log) = game.play(&game.itinerary(route).unwrap(), 1);
    (climb, log.into_iter().map(|line| line.kind).collect())
}

#[test]
fn falls_and_effects_raise_the_alarm_as_far_as_its_last_step() {
    let mut cliff = held(cliff(4));
    cliff.stances[0].effects = vec![Effect::Alarm { unless: None }; 2];
    let mut table = Play::new(&cliff, party(2, 2, 2, 9));
    assert_eq!(table.climb("P1", &[2, 12, 5]).climb.alarm, 1);
    table.again(&[12, 2]);
    assert_eq!((table.climb.alarm, table.climb.minutes()), (2, 30 + 30));
    assert_eq!(table.now().holders.unwrap().alarm, 2);
}

#[test]
fn a_watched_pitch_needs_sneaking_unless_it_is_dark_or_the_post_is_taken() {
    let mut cliff = held(cliff(2));
    let from = "S3".into();
    cliff.pitches[0].specials.push(Special::Watched { from });
    let table = |start: &str| {
        let start = Some(start.into());
        let party = Party {
            start,
            ..Party::default()
        };
        Play::new(&cliff, party)
    };
    assert_eq!(table("09:00").climb("P1", &[5]).climb.alarm, 0);
    assert_eq!(table("09:00").climb("P1", &[6]).climb.alarm, 1);
    assert!(!table("02:00").climb("P1", &[12, 2]).logged("watched"));
    let mut taken = table("09:00");
    taken.climb("P4", &[]).climb("P4", &[]).climb("P1", &[]);
    assert!(!taken.logged("watched"));
}

#[test]
fn a_patrol_walks_its_beat_and_back_and_is_met_once_a_stay() {
    let mut cliff = held(cliff(2));
    cliff.plot.as_mut().unwrap().patrols = vec![patrol(&["S3", "S2", "S1"], 30)];
    let mut table = Play::new(&cliff, Party::default());
    table.climb("P1", &[]).act(Action::Rest { minutes: 240 });
    assert_eq!(table.climb.minutes(), 60);
    table.roll(&[12]);
    assert_eq!((table.climb.alarm, table.climb.minutes()), (1, 265));
    let mut places = Vec::new();
    for _ in 0..5 {
        places.push(table.now().holders.unwrap().patrols.concat());
        table.act(Action::Clock { minutes: 30 });
    }
    let expected = [3, 2, 1, 2, 3].map(|number| format!("SECRET at Ledge (S{number})"));
    assert_eq!(places, expected);
}

#[test]
fn a_locked_way_is_listed_only_by_way_of_its_key() {
    let mut cliff = cliff(2);
    let key = "S1".into();
    cliff.pitches[4].specials.push(Special::Locked { key });
    cliff.pitches[2].grade = 9;
    let mut table = Play::new(&cliff, Party::default());
    let refusal = table.climb("P4", &[]).take("P5").refusal(Action::Climb);
    assert!(refusal.contains("key"), "{refusal}");
    assert_eq!(table.act(Action::Open).again(&[]).at(), SUMMIT);

    let survey = table.game.survey_with(20).unwrap();
    assert_eq!(survey.easiest.pitches, ["P1", "P1", "P4", "P5"]);
    assert_eq!(survey.routes[1].summit, 1.0);
    for way in [&survey.safest, &survey.fastest, &survey.routes[1]] {
        let (last, before) = way.pitches.split_last().unwrap();
        let touches_key = |pitch: &String| pitch == "P1" || pitch == "P2";
        assert!(last == "P5" && before.iter().any(touches_key), "{way:?}");
    }
    let refusal = table.game.itinerary("P4,P5").unwrap_err().to_string();
    assert!(refusal.contains("has been to Ledge (S1)"), "{refusal}");
}

#[test]
fn a_party_that_finds_a_pitch_closed_takes_another_way() {
    let mut cliff = cliff(2);
    let after_min = 40;
    cliff.pitches[2]
        .specials
        .push(Special::Closes { after_min });
    let (climb, log) = played(&cliff, "R1");
    assert_eq!((climb.ending(), climb.minutes()), (Ending::Summit, 4 * 25));
    assert!(log.contains(&"decides.diverts".into()));
    let survey = game(&cliff, Rules::Troika, Party::default()).survey_with(20);
    assert_eq!(survey.unwrap().routes[0].diverted, 1.0);
}

#[test]
fn a_party_waits_for_the_only_way_to_open_and_then_turns_back() {
    let shut_for = |minutes| {
        let mut cliff = cliff(2);
        for pitch in [2, 4] {
            let when = When::HighTide;
            cliff.pitches[pitch].specials.push(Special::Shut { when });
        }
        cliff.stances[1].effects.push(Effect::No {
            question: Question::Conditions,
            minutes,
            brings: Some(When::HighTide),
        });
        let (climb, _) = played(&cliff, "R1");
        (climb.ending(), climb.minutes())
    };
    assert_eq!(shut_for(100), (Ending::Summit, 3 * 25 + 120));
    assert_eq!(shut_for(600), (Ending::Retreat, 2 * 25 + 180 + 2 * 10));
}

#[test]
fn there_is_no_way_back_down_a_one_way_pitch() {
    let mut cliff = cliff(2);
    cliff.pitches[0].specials.push(Special::OneWay);
    let mut table = Play::new(&cliff, Party::default());
    let choices = table.climb("P1", &[]).now().choices;
    assert!(
        choices
            .iter()
            .all(|choice| choice.id.as_deref() != Some("P1"))
    );
}

#[test]
fn a_burden_is_a_no_from_where_it_is_taken_up() {
    let mut cliff = held(cliff(2));
    cliff.plot.as_mut().unwrap().burden = Some(Burden {
        name: "the bell".into(),
        from: "S1".into(),
        question: Question::Hands,
    });
    let mut table = Play::new(&cliff, Party::default());
    assert_eq!(table.take("P1").nos(), []);
    assert_eq!(table.again(&[]).take("P2").nos(), [Question::Hands]);
    assert_eq!(table.now().status.carrying.unwrap(), "the bell");
    assert_eq!(table.set(Score::Burden, 0, 0).nos(), []);
}

#[test]
fn a_deadline_loses_the_errand_cuts_off_the_foot_or_harms_everyone_each_hour() {
    let dawdled = |cliff, rolls: &[i32]| {
        let mut table = Play::new(cliff, party(2, 5, 2, 9));
        table
            .put_at(1)
            .act(Action::Rest { minutes: 180 })
            .roll(rolls);
        table
    };
    let [late, cut_off, deadly] = [None, Some(Outcome::CutOff), Some(Outcome::Deadly)].map(racing);
    let mut table = dawdled(&late, &[]);
    let now = table.climb("P3", &[12, 2]).now();
    let expected = (Some(Ending::Retreat), Some("The summit, too late"));
    assert_eq!((now.ending, now.status.verdict), expected);

    let mut table = dawdled(&cut_off, &[]);
    let refusal = table.put_at(0).take("P1").refusal(Action::Abseil);
    assert_eq!(refusal, "the foot can no longer be reached");

    let table = dawdled(&deadly, &[1, 6, 1, 6]);
    assert_eq!((table.health(), table.now().roll), (vec![15, 9], None));
}

#[test]
fn a_pressure_that_starts_in_the_night_is_logged_at_its_hour() {
    let cliff = Cliff {
        pressure: Some(pressure(Question::Time, 15 * 60)),
        ..cliff(2)
    };
    let mut table = Play::new(&cliff, Party::default());
    table.climb("P1", &[]).act(Action::Bivouac);
    let when = |kind| {
        &table
            .log
            .iter()
            .find(|line| line.kind == kind)
            .unwrap()
            .clock
    };
    assert_eq!(
        ["pressure", "deadline", "wakes"].map(when),
        ["22:00", "00:00", "07:00"]
    );
}

/// Soldiers in a fortress, with their lair at S1.
fn garrisoned() -> Cliff {
    let mut cliff = held(cliff(2));
    let plot = cliff.plot.as_mut().unwrap();
    plot.goal = Goal::Fortress;
    plot.holder = Holder::Soldiers;
    plot.lair = Some("S1".into());
    cliff
}

#[test]
fn a_garrison_hears_a_hammer_on_the_way_to_a_manned_place_but_not_slings() {
    let cliff = garrisoned();
    let table = || Play::new(&cliff, Party::default());
    assert_eq!(table().climb("P1", &[]).climb.alarm, 1);
    assert_eq!(table().climb("P4", &[]).climb.alarm, 0);
    let mut quiet = table();
    let question = Question::Gear;
    quiet.take("P1").act(Action::Answer {
        question,
        yes: false,
    });
    assert_eq!(quiet.now().checklist.unwrap().difficulty, "Grade 3");
    assert_eq!(
        (quiet.again(&[12, 2]).at(), quiet.climb.alarm),
        ("S1".into(), 0)
    );
    assert!(played(&cliff, "R1").1.contains(&"climbs-quietly".into()));
    let unguarded = held(super::cliff(2));
    assert_eq!(
        Play::new(&unguarded, Party::default())
            .climb("P1", &[])
            .climb
            .alarm,
        0
    );
}

#[test]
fn night_hides_a_party_from_the_walls_and_costs_it_the_light() {
    let mut cliff = garrisoned();
    let from = SUMMIT.into();
    cliff.pitches[3].specials.push(Special::Watched { from });
    let party = Party {
        start: Some("Night".into()),
        ..Party::default()
    };
    let mut dark = Play::new(&cliff, party.clone());
    let answers = dark.take("P4").now().checklist.unwrap().answers;
    let nos = answers.iter().filter(|answer| !answer.yes);
    assert!(nos.map(|answer| answer.question).eq([Question::Light]));
    assert!(!dark.again(&[12, 2]).logged("watched"));
    let alarm_after_a_fall = |pitch, party: &Party| {
        let mut play = Play::new(&cliff, party.clone());
        let question = Question::Gear;
        play.take(pitch).act(Action::Answer {
            question,
            yes: false,
        });
        play.again(&[2, 12, 5]).climb.alarm
    };
    assert_eq!(alarm_after_a_fall("P4", &party), 0);
    assert_eq!(alarm_after_a_fall("P1", &party), 1);
    let mut lit = Play::new(&cliff, party);
    let question = Question::Light;
    lit.take("P4").act(Action::Answer {
        question,
        yes: true,
    });
    assert!(lit.again(&[2]).logged("watched"));
}

#[test]
fn an_hour_at_a_blind_spot_lowers_a_garrisons_alarm_unless_it_is_full() {
    let cliff = garrisoned();
    let after_an_hour = |pitch, to| {
        let mut play = Play::new(&cliff, Party::default());
        let score = Score::Alarm;
        play.climb(pitch, &[])
            .act(Action::Set { score, who: 0, to });
        play.act(Action::Rest { minutes: 60 }).climb.alarm
    };
    assert_eq!(after_an_hour("P4", 1), 0);
    assert_eq!(after_an_hour("P4", 2), 2);
    assert_eq!(after_an_hour("P1", 1), 1);
}
