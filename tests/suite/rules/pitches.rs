//! Ways of getting along a pitch, or off the routes.

use cragsmith::rules::{Ending, Score, pitch_time, route_minutes};

use super::*;

#[test]
fn each_follower_takes_half_the_leaders_time_as_the_key_says() {
    let cliff = cliff(4);
    let mut table = Play::new(&cliff, Party::default());
    table.climb("P1", &[]).climb("P2", &[]).climb("P3", &[]);
    assert_eq!(
        (table.climb.minutes(), table.now().ending),
        (3 * (20 + 3 * 10), Some(Ending::Summit))
    );
    assert_eq!(
        (
            pitch_time(
                View::new(&cliff, Presentation::default()),
                &cliff.pitches[0]
            )
            .unwrap()
            .leader_min,
            route_minutes(&cliff, &cliff.routes[0])
        ),
        (20, 150)
    );
}

#[test]
fn the_checklist_follows_the_state_and_the_referee_can_overrule_it() {
    let cliff = cliff(3);
    let mut table = Play::new(&cliff, Party::default());
    for (score, to) in [
        (Score::Health, 9),
        (Score::Items, 12),
        (Score::Holding, 1),
        (Score::Pitons, 0),
    ] {
        table.act(Action::Set { score, who: 0, to });
    }
    assert_eq!(table.take("P1").nos(), Question::ALL[..5]);
    table.act(Action::Answer {
        question: Question::Gear,
        yes: true,
    });
    table.act(Action::Answer {
        question: Question::Light,
        yes: false,
    });
    assert_eq!(table.checklist().difficulty, "Grade 8");
    assert_eq!(table.act(Action::Lead { who: 1 }).nos(), [Question::Light]);
}

#[test]
fn a_pitchs_own_condition_replaces_the_questions_one() {
    let mut cliff = cliff(3);
    cliff.pitches[0].conditions = vec![
        Condition {
            when: When::PoorLight,
            grade: 2,
        },
        Condition {
            when: When::Wet,
            grade: 1,
        },
    ];
    cliff.weather.flower[1] = Sky {
        no: vec![Question::Light],
        ..Sky::default()
    };
    cliff.weather.flower[2] = Sky {
        brings: vec![When::Wet],
        ..Sky::default()
    };
    let mut table = Play::new(&cliff, Party::default());
    let mut grades = |to| {
        table.act(Action::Set {
            score: Score::Sky,
            who: 0,
            to,
        });
        ["P1", "P4"]
            .map(|id| table.take(id).checklist().difficulty)
            .join(", ")
    };
    assert_eq!(
        [0, 1, 2].map(&mut grades),
        ["Grade 3, Grade 3", "Grade 5, Grade 4", "Grade 4, Grade 3"]
    );
}

#[test]
fn abseils_cost_a_piton_and_traverses_and_roofs_must_be_climbed() {
    let mut cliff = cliff(4);
    cliff.pitches[0].feature = Feature::Roof;
    let mut table = Play::new(&cliff, party(2, 5, 2, 9));
    table.climb("P1", &[]).climb("P2", &[]);
    assert!(
        table
            .take("P6")
            .refusal(Action::Abseil)
            .contains("must be climbed")
    );
    table.take("P2").act(Action::Abseil);
    assert_eq!((table.climb.minutes(), table.climb.pitons), (60 + 10, 9));
    assert!(
        table
            .take("P1")
            .refusal(Action::Abseil)
            .contains("must be climbed")
    );
    assert_eq!(
        (table.again(&[]).climb.minutes(), table.health()),
        (70 + 40 + 20, vec![18, 19])
    );
}

#[test]
fn a_fixed_rope_makes_a_pitch_automatic() {
    let cliff = cliff(5);
    let mut table = Play::new(&cliff, party(2, 2, 2, 9));
    table
        .climb("P1", &[12, 2])
        .act(Action::Fix)
        .take("P1")
        .act(Action::Abseil)
        .climb("P1", &[]);
    assert_eq!(
        (table.climb.ropes, table.climb.pitons, table.at()),
        (1, 10, "S1".into())
    );
    assert_eq!(table.act(Action::Unfix { pitch: 0 }).climb.ropes, 2);
}

#[test]
fn special_rules_set_the_rope_the_time_and_an_escape() {
    let mut cliff = cliff(2);
    let escape = Special::Escape {
        to: "S1".into(),
        share: 0.5,
        grade: 3,
    };
    cliff.pitches[3].specials = vec![
        Special::Rope { length_m: 60 },
        Special::Duration { minutes: 60 },
        escape,
    ];
    let mut short = Play::new(
        &cliff,
        Party {
            ropes: 1,
            ..party(2, 5, 2, 9)
        },
    );
    assert!(short.take("P4").nos() == [Question::Gear] && !short.checklist().roped);
    let mut long = Play::new(
        &cliff,
        Party {
            rope_m: 60,
            ..party(2, 5, 2, 9)
        },
    );
    assert_eq!(
        (long.climb("P4", &[]).climb.minutes(), long.health()),
        (90, vec![16, 19])
    );
    let (climb, _) = long
        .game
        .play(&long.game.itinerary("P4>S1, P2, P3").unwrap(), 1);
    assert_eq!((climb.ending(), climb.minutes()), (Ending::Summit, 45));
}

#[test]
fn three_hexes_make_a_pitch_at_their_worst_grade_and_fatigue_runs_on() {
    let cliff = cliff(2);
    let mut table = Play::new(&cliff, party(2, 9, 2, 9));
    table.take("0206").take("0205").take("0204");
    assert!(
        table
            .refusal(Action::Hex { column: 2, row: 3 })
            .contains("not within reach")
    );
    assert_eq!(table.checklist().difficulty, "Grade 6");
    assert_eq!(table.again(&[]).health(), [18, 19]);
    table.take("0203").take("0202").climb("0201", &[12, 2]);
    assert_eq!(
        (table.health(), table.take(SUMMIT).at()),
        (vec![16, 19], SUMMIT.into())
    );
}

#[test]
fn one_roll_can_settle_the_whole_climb() {
    let cliff = cliff(9);
    assert_eq!(
        Play::new(&cliff, Party::default())
            .act(Action::Shortcut)
            .roll(&[7])
            .at(),
        SUMMIT
    );
    let mut table = Play::new(&cliff, Party::default());
    assert_eq!(
        (table.act(Action::Shortcut).roll(&[8]).at(), table.health()),
        (GROUND.into(), vec![19; 4])
    );
    assert!(table.refusal(Action::Shortcut).contains("once"));
}

#[test]
fn conditions_are_bad_on_loose_rock_and_in_running_water() {
    let mut cliff = cliff(4);
    cliff.pitches[0].loose = true;
    cliff.pitches[3].feature = Feature::Waterfall;
    let view = View::new(&cliff, Presentation::default());
    let mut table = Play::new(&cliff, Party::default());
    for id in ["P1", "P4"] {
        assert_eq!(table.take(id).nos(), [Question::Conditions]);
        let list = table.checklist();
        let keyed = pitch_time(view, cliff.pitch(id).unwrap()).unwrap();
        assert_eq!(
            (list.automatic, list.leader_min, keyed.leader_min),
            (false, 30, 30)
        );
    }
}

#[test]
fn any_pitch_needs_a_rope_as_long_as_itself() {
    let cliff = cliff(2);
    let gear = [(1, 20), (2, 10), (1, 19)].map(|(ropes, rope_m)| {
        let party = Party {
            ropes,
            rope_m,
            ..Party::default()
        };
        let mut table = Play::new(&cliff, party);
        (table.take("P1").nos().is_empty(), table.checklist().roped)
    });
    assert_eq!(gear, [(true, true), (false, true), (false, false)]);
}

#[test]
fn a_pitch_can_be_joined_from_its_escape_at_no_less_than_its_own_grade() {
    let mut cliff = cliff(4);
    cliff.pitches[3].specials = vec![Special::Escape {
        to: "S1".into(),
        share: 0.5,
        grade: 1,
    }];
    cliff.pitches[3].grade = 6;
    let game = game(&cliff, Rules::Troika, Party::default());
    let crux = |route| {
        game.odds(&game.itinerary(route).unwrap(), Some(1))
            .crux_grade
    };
    assert_eq!(["P4>S1,P2,P3", "P1,P4>S3,P5"].map(crux), [4, 6]);
}
