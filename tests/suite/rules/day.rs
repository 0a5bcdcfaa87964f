//! Daylight, pressure, encounters, weather and nights.

use cragsmith::rules::Score;

use super::*;

#[test]
fn dusk_takes_the_spare_time_and_then_the_light() {
    let cliff = cliff(2);
    let nos = |start: &str| {
        Play::new(
            &cliff,
            Party {
                start: Some(start.into()),
                ..Party::default()
            },
        )
        .take("P1")
        .nos()
    };
    let (light, time) = (Question::Light, Question::Time);
    assert_eq!(
        ["05:00", "18:00", "18:10", "20:00"].map(nos),
        [vec![light], vec![], vec![time], vec![light, time]]
    );
}

#[test]
fn the_pressure_counts_from_leaving_the_ground() {
    let cliff = Cliff {
        pressure: Some(pressure(Question::Conditions, 60)),
        ..cliff(4)
    };
    let mut table = Play::new(&cliff, Party::default());
    assert_eq!(
        table
            .act(Action::Rest { minutes: 120 })
            .climb("P1", &[])
            .take("P2")
            .nos(),
        []
    );
    assert_eq!(table.again(&[]).take("P3").nos(), [Question::Conditions]);
}

#[test]
fn rockfall_can_knock_a_leader_off_and_loose_pitches_have_more_of_it() {
    let harm = Effect::Harm {
        harm: Harm::Large,
        unless: Some(Test::Luck),
        everyone: false,
    };
    let mut cliff = with_hazard(cliff(4), vec![harm, Effect::Fall { unless: Test::Luck }]);
    cliff.pitches[1].specials.push(Special::Rockfall { on: 5 });
    let mut table = Play::new(&cliff, Party::default());
    table.climb("P1", &[]).climb("P2", &[5, 10, 1, 9, 7]);
    assert_eq!(
        (
            table.health()[0],
            table.climb.climbers[0].luck,
            table.climb.is_hanging()
        ),
        (15, 6, true)
    );
    // On the ground a 5 is quiet, and there is nothing to fall from.
    let mut table = Play::new(&cliff, Party::default());
    assert_eq!(
        table
            .act(Action::Rest { minutes: 120 })
            .roll(&[5, 1, 2])
            .now()
            .roll,
        None
    );
}

#[test]
fn encounters_move_the_weather_and_bring_a_no_for_a_while() {
    let no = Effect::No {
        question: Question::Hands,
        minutes: 30,
        brings: None,
    };
    let cliff = with_hazard(
        cliff(2),
        vec![Effect::Weather, Effect::Delay { minutes: 90 }, no],
    );
    let mut table = Play::new(&cliff, Party::default());
    table
        .act(Action::Rest { minutes: 60 })
        .roll(&[1, 12])
        .take("P1");
    assert_eq!(
        (table.climb.sky, table.now().status.clock, table.nos()),
        (4, "09:30".into(), vec![Question::Hands])
    );
    assert_eq!(table.act(Action::Rest { minutes: 30 }).nos(), []);
}

#[test]
fn a_stances_effects_come_once() {
    let mut cliff = cliff(2);
    cliff.stances[0].effects.push(Effect::Lose {
        gear: Gear::Rope,
        unless: None,
    });
    let mut table = Play::new(&cliff, Party::default());
    assert_eq!(
        table
            .climb("P1", &[])
            .climb("P2", &[])
            .climb("P2", &[])
            .climb
            .ropes,
        1
    );
}

#[test]
fn three_meals_a_day_heal_and_only_those_with_a_bed_sleep() {
    let mut cliff = cliff(2);
    (cliff.stances[0].room, cliff.stances[0].bivouac) = (1, true);
    let mut table = Play::new(&cliff, party(2, 5, 2, 9));
    table.climb("P1", &[]);
    for (score, who, to) in [
        (Score::Health, 0, 15),
        (Score::Health, 1, 1),
        (Score::Luck, 1, 2),
    ] {
        table.act(Action::Set { score, who, to });
    }
    for _ in 0..3 {
        table.act(Action::Eat { who: 1 }).roll(&[2]);
    }
    assert!(
        table
            .refusal(Action::Eat { who: 1 })
            .contains("no more meals")
    );
    let status = table.act(Action::Bivouac).roll(&[5, 12, 7]).now().status;
    assert_eq!(
        (table.health(), status.climbers[1].luck, status.provisions),
        (vec![15, 12], Some(9), 9)
    );
    assert_eq!(
        (status.day, &*status.clock, status.climbers[1].hangs),
        (2, "07:00", true)
    );
    table.act(Action::Eat { who: 1 });
}
