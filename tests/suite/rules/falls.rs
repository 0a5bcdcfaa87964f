//! Each row of Troika's fall table, and the falls that go past it.

use cragsmith::rules::{Ending, Gone, Score};

use super::*;

/// The leader of a pair loses the roll on P1, rolls `row` against Luck 1, and then rolls `after`.
fn fall<'a>(cliff: &'a Cliff, row: i32, after: &[i32]) -> Play<'a> {
    let mut table = Play::new(cliff, party(2, 2, 2, 1));
    table.act(Action::Set {
        score: Score::Holding,
        who: 0,
        to: (row == 10).into(),
    });
    table.climb("P1", &[&[2, 12, row], after].concat());
    table
}

#[test]
fn a_passed_luck_test_leaves_half_the_pitch_to_climb() {
    let cliff = cliff(4);
    let mut table = Play::new(&cliff, party(2, 2, 2, 9));
    table.climb("P1", &[7, 7, 2, 12, 9]);
    assert!(table.logged("ties") && table.climb.is_hanging());
    assert_eq!(
        (
            table.climb.minutes(),
            table.climb.climbers[0].luck,
            table.health()
        ),
        (10, 8, vec![19, 19])
    );
    table.again(&[12, 2]);
    assert_eq!(
        (table.at(), table.climb.minutes()),
        ("S1".into(), 10 + 10 + 10)
    );
}

#[test]
fn row_2_is_a_ground_fall_and_leaves_the_partner_to_solo() {
    let cliff = cliff(4);
    let mut low = fall(&cliff, 2, &[3]);
    assert_eq!(
        (low.health(), low.climb.ropes, low.climb.leader),
        (vec![3, 19], 0, 0)
    );
    assert!(!low.take("P1").checklist().roped);

    let mut high = Play::new(&cliff, party(2, 2, 2, 1));
    high.climb("P1", &[12, 2]).climb("P2", &[2, 12, 2]);
    assert_eq!(
        (high.climb.ending(), high.at()),
        (Ending::Death, "S1".into())
    );
    assert!(high.logged("left-to-solo"));
}

#[test]
fn row_3_hits_as_a_gigantic_beast_and_breaks_the_rope() {
    let cliff = cliff(4);
    let table = fall(&cliff, 3, &[6]);
    assert_eq!(
        (
            table.health()[0],
            table.climb.ropes,
            table.climb.is_hanging()
        ),
        (19 - 18, 1, false)
    );
}

#[test]
fn row_4_hits_as_a_large_beast_and_the_rope_breaks_after_the_next_fall() {
    let cliff = cliff(4);
    let mut table = fall(&cliff, 4, &[2]);
    assert_eq!(
        (table.health()[0], table.climb.ropes, table.climb.frayed),
        (19 - 6, 2, true)
    );
    table.again(&[2, 12, 8]);
    assert_eq!((table.climb.ropes, table.climb.frayed), (1, false));
}

#[test]
fn row_5_hits_as_a_modest_beast_and_burns_the_belayer() {
    assert_eq!(fall(&cliff(4), 5, &[4]).health(), [19 - 8, 18]);
}

#[test]
fn row_6_hits_as_a_small_beast() {
    let cliff = cliff(4);
    let table = fall(&cliff, 6, &[6]);
    assert_eq!(
        (table.health(), table.nos()),
        (vec![19 - 5, 19], vec![Question::FullStamina])
    );
}

#[test]
fn rows_7_and_8_break_pitons() {
    assert_eq!(
        (
            fall(&cliff(4), 7, &[4]).climb.pitons,
            fall(&cliff(4), 8, &[]).climb.pitons
        ),
        (6, 9)
    );
}

#[test]
fn row_9_loses_a_random_item() {
    let cliff = cliff(4);
    let table = fall(&cliff, 9, &[3]);
    assert_eq!(table.climb.climbers[0].items, 8);
    assert!(
        table
            .log
            .iter()
            .any(|line| line.text == "Ada loses the item in slot 3.")
    );
}

#[test]
fn row_10_frees_the_hands() {
    let cliff = cliff(4);
    let table = fall(&cliff, 10, &[]);
    assert!(
        table
            .log
            .iter()
            .any(|line| line.text.contains("Both hands free? NO"))
    );
    assert_eq!(table.nos(), []);
}

#[test]
fn row_11_makes_that_pitch_harder_until_tomorrow() {
    let cliff = cliff(4);
    let mut table = fall(&cliff, 11, &[]);
    assert!(!table.climb.is_hanging());
    assert_eq!(
        [
            table.checklist().difficulty,
            table.take("P4").checklist().difficulty
        ],
        ["Grade 5", "Grade 4"]
    );
    table.act(Action::Bivouac).roll(&[7, 7]);
    assert_eq!(table.take("P1").checklist().difficulty, "Grade 4");
}

#[test]
fn row_12_starts_the_pitch_again_and_fails_any_luck() {
    let cliff = cliff(4);
    let mut table = Play::new(&cliff, party(2, 2, 2, 12));
    assert!(!table.climb("P1", &[2, 12, 12]).climb.is_hanging());
    assert_eq!(table.again(&[12, 2]).climb.minutes(), 10 + 20 + 10);
}

#[test]
fn with_no_rope_or_no_pitons_every_fall_is_a_ground_fall_but_for_the_predator() {
    let cliff = cliff(4);
    for (ropes, pitons) in [(0, 10), (2, 0)] {
        let party = Party {
            ropes,
            pitons,
            ..party(2, 2, 2, 12)
        };
        assert_eq!(
            Play::new(&cliff, party.clone())
                .climb("P1", &[2, 12, 5, 1])
                .health(),
            [1, 19]
        );
        let mut table = Play::new(&cliff, party);
        assert_eq!(
            table.climb("P1", &[2, 12, 12]).climb.climbers[0].gone,
            Some(Gone::Snatched)
        );
    }
}

#[test]
fn with_no_rope_followers_roll_too() {
    let cliff = cliff(4);
    let mut table = Play::new(
        &cliff,
        Party {
            ropes: 0,
            ..party(3, 2, 2, 9)
        },
    );
    table.climb("P1", &[12, 2, 2, 12, 5, 12, 2]);
    assert_eq!((table.health(), table.at()), (vec![19, 0, 19], "S1".into()));
}

#[test]
fn some_pitches_are_always_ground_falls_and_some_belays_share_them() {
    let mut cliff = cliff(4);
    cliff.pitches[2].specials.push(Special::GroundFall);
    cliff.stances[1].specials.push(Special::SharedFall);
    let mut table = Play::new(&cliff, party(3, 2, 2, 12));
    table
        .climb("P1", &[12, 2])
        .climb("P2", &[12, 2])
        .climb("P3", &[2, 12]);
    assert_eq!(table.health(), [-1, -1, 19]);
}
