//! Going down, being left behind, and what counts as the summit.

use cragsmith::rules::{Ending, RollEach, Score};

use super::*;

fn unprotected(party: Party) -> Party {
    Party {
        pitons: 0,
        roll_each: RollEach::Pitch,
        ..party
    }
}

#[test]
fn a_dying_troika_climber_has_one_chance_of_a_provision() {
    let cliff = cliff(4);
    let after = |size, provisions, rolls: &[i32]| {
        let party = Party {
            provisions: Some(provisions),
            ..unprotected(party(size, 2, 2, 9))
        };
        let mut table = Play::new(&cliff, party);
        table.climb("P1", &[&[2, 12, 5], rolls].concat());
        (table.state(0), table.climb.ending())
    };
    assert_eq!(after(2, 1, &[3]), ("fit", Ending::Retreat));
    assert_eq!(after(2, 0, &[]), ("dead", Ending::Death));
    assert_eq!(after(1, 6, &[]), ("dead", Ending::Death));
}

#[test]
fn a_follower_who_fell_lives_only_if_the_party_comes_back() {
    let cliff = cliff(4);
    let fallen = || {
        let party = Party {
            ropes: 0,
            ..party(2, 2, 2, 9)
        };
        let mut table = Play::new(&cliff, party);
        table.climb("P1", &[12, 2, 2, 12, 5]);
        assert_eq!((table.at(), table.state(1)), ("S1".into(), "dying"));
        table
    };
    assert_eq!(fallen().climb("P1", &[12, 2, 4]).state(1), "fit");
    let mut table = fallen();
    table.climb("P2", &[12, 2]).climb("P3", &[12, 2]);
    assert_eq!(table.now().ending, Some(Ending::Death));
}

#[test]
fn a_d100_follower_who_falls_to_the_ground_does_not_arrive_or_top_out() {
    let cliff = cliff(4);
    let mut table = Play::by(Rules::D100, &cliff, unprotected(team(2, &[])));
    table.climb("P1", &[1, 96, 50, 10]);
    assert_eq!((table.state(1), table.health()[1]), ("fallen", 8));
    assert!(table.logged("left-below") && !table.logged("arrives"));
    table.climb("P2", &[1]).climb("P3", &[1]);
    assert_eq!(table.now().ending, Some(Ending::Retreat));
}

#[test]
fn d100_hit_points_stop_at_0_and_only_one_great_blow_kills_outright() {
    let cliff = cliff(4);
    // A fall of 50 ft does 5d6−10, to a climber with 3 of 12 hit points.
    let after = |total, rounds: &[i32]| {
        let mut table = Play::by(Rules::D100, &cliff, unprotected(team(2, &[])));
        table.put_at(0).set(Score::Health, 0, 3);
        table.climb("P2", &[&[96, 50, total], rounds].concat());
        (table.state(0), table.now().status.climbers[0].health)
    };
    assert_eq!(after(15, &[]), ("unconscious", 0));
    assert_eq!(after(22, &[]), ("dead", 0));
    // With a major wound: First Aid at 50, and CON at 60, by turns.
    assert_eq!(after(21, &[51, 60, 50]), ("unconscious", 0));
    assert_eq!(after(16, &[51, 61]), ("dead", 0));
}

#[test]
fn over_12_items_is_4_off_every_roll() {
    let cliff = cliff(4);
    let chance = |items, skill| {
        let party = team(2, &[("items", items), ("skill", skill)]);
        Play::new(&cliff, party).take("P1").checklist().chance
    };
    assert_eq!(chance(13, 7), chance(12, 3));
    let mut table = Play::new(&cliff, team(2, &[("items", 13), ("luck", 12)]));
    assert!(table.climb("P1", &[2, 12, 10]).logged("fall-row"));
}

#[test]
fn declining_a_luck_test_keeps_the_luck_and_takes_the_consequence() {
    let mut cliff = cliff(4);
    cliff.stances[0].effects.push(Effect::Lose {
        gear: Gear::Rope,
        unless: Some(Test::Luck),
    });
    let mut table = Play::new(&cliff, party(2, 2, 2, 9));
    table.take("P1").act(Action::Climb).roll(&[2, 12]);
    table.act(Action::Decline).roll(&[8]);
    table.act(Action::Climb).roll(&[12, 2]).act(Action::Decline);
    let climb = &table.climb;
    assert_eq!(
        (climb.climbers[0].luck, climb.pitons, climb.ropes),
        (9, 9, 1)
    );
}

#[test]
fn fatigue_runs_on_when_the_leader_is_lowered_but_not_after_a_rest() {
    // 30 minutes a lead: 15 for the failed attempt, and 30 more.
    let cliff = cliff(5);
    let health = |rests: bool| {
        let mut table = Play::new(&cliff, party(2, 2, 2, 9));
        table.climb("P1", &[2, 12, 12]);
        if rests {
            table.act(Action::Rest { minutes: 60 });
        }
        table.again(&[12, 2]).health()[0]
    };
    assert_eq!([false, true].map(health), [18, 19]);
}

#[test]
fn a_soloist_who_survives_the_ground_is_back_at_the_foot() {
    let cliff = cliff(5);
    let mut table = Play::by(Rules::Fifth, &cliff, team(1, &[]));
    table.put_at(0).climb("P2", &[1, 9]);
    assert_eq!((table.at(), table.state(0)), (GROUND.into(), "fit"));
    assert_eq!(table.now().ending, Some(Ending::Retreat));
}
