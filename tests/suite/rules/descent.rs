//! Down and back: ropes pulled and fixed, doubtful anchors, swings, and the burden.

use cragsmith::rules::{Ending, Line};

use super::plot::held;
use super::*;

/// The usual small cliff, from its rim. R1 is three drops of 20 m; R2 is one of 20 m and one of 40 m.
fn descent(grade: u8) -> Cliff {
    let mut cliff = cliff(grade);
    cliff.way = Way::Down;
    for route in &mut cliff.routes {
        route.pitches.reverse();
    }
    cliff
}

fn rigged(mut cliff: Cliff, id: &str, special: Special) -> Cliff {
    let pitch = cliff.pitches.iter_mut().find(|pitch| pitch.id == id);
    pitch.unwrap().specials.push(special);
    cliff
}

fn with_bell(mut cliff: Cliff) -> Cliff {
    cliff.plot.get_or_insert_default().burden = Some(Burden {
        name: "the bell".into(),
        from: GROUND.into(),
        question: Question::Hands,
    });
    cliff
}

impl Play<'_> {
    fn pull(&mut self, ids: &[&str]) -> &mut Self {
        for id in ids {
            self.take(id).act(Action::Abseil);
        }
        self
    }

    fn fix(&mut self, id: &str) -> &mut Self {
        self.take(id).act(Action::FixAndAbseil)
    }
}

#[test]
fn a_descent_starts_at_the_rim_and_is_over_only_when_the_party_is_back() {
    let cliff = descent(3);
    let mut table = Play::new(&cliff, Party::default());
    assert_eq!((table.at(), table.now().ending), (SUMMIT.into(), None));
    table.pull(&["P3", "P2", "P1"]);
    assert_eq!((table.at(), table.now().ending), (GROUND.into(), None));
    assert_eq!((table.climb.minutes(), table.climb.pitons), (30, 7));
    table.climb("P1", &[]).climb("P2", &[]).climb("P3", &[]);
    assert_eq!(table.now().ending, Some(Ending::Summit));
    assert_eq!(table.now().status.verdict, Some("Down and back"));

    let mut shy = Play::new(&cliff, Party::default());
    shy.pull(&["P3"]).climb("P3", &[]);
    assert_eq!(shy.now().ending, Some(Ending::Retreat));
}

#[test]
fn a_fixed_rope_is_out_of_hand_until_it_is_climbed_and_needs_no_roll() {
    let cliff = descent(7);
    let mut table = Play::new(&cliff, Party::default());
    assert_eq!(table.fix("P3").climb.ropes, 1);
    assert!(table.refusal(Action::Unfix { pitch: 2 }).contains("top"));
    table.pull(&["P2"]);
    assert!(table.refusal(Action::Fix).contains("top"));
    assert!(!table.take("P2").checklist().automatic);
    table.put_at(1).climb("P3", &[]);
    assert_eq!((table.at(), table.climb.ropes), (SUMMIT.into(), 2));
}

#[test]
fn a_doubled_rope_reaches_half_as_far() {
    let cliff = descent(3);
    let mut table = Play::new(&cliff, Party::default());
    table.fix("P5").take("P4");
    assert!(table.refusal(Action::Abseil).contains("does not reach"));
    assert!(table.checklist().rules[0].contains("does not reach"));
    table.act(Action::FixAndAbseil);
    assert_eq!((table.at(), table.climb.ropes), (GROUND.into(), 0));

    let mut thrifty = Play::new(&cliff, Party::default());
    assert_eq!(thrifty.pull(&["P5", "P4"]).climb.ropes, 2);
}

#[test]
fn a_doubtful_anchor_is_tried_at_each_use_and_rips_out_for_good() {
    let cliff = rigged(descent(3), "P3", Special::Doubtful);
    let mut table = Play::new(&cliff, Party::default());
    table.fix("P3").roll(&[3]);
    assert_eq!((table.at(), table.climb.pitons), ("S2".into(), 10));
    // The second roll is the Luck test of the fall.
    table.climb("P3", &[2, 5]);
    assert!(table.climb.is_hanging());
    assert_eq!((table.climb.falls, table.climb.ropes), (1, 2));
    table.again(&[]).take("P3");
    assert!(table.refusal(Action::Abseil).contains("ripped out"));
}

#[test]
fn off_the_routes_every_anchor_is_doubtful() {
    let cliff = descent(3);
    let mut table = Play::new(&cliff, Party::default());
    table.take("0201").act(Action::Abseil);
    assert_eq!(table.now().roll.unwrap().dice, "1d6");
}

#[test]
fn a_missed_swing_is_a_fall_and_can_be_tried_again_on_the_same_piton() {
    let cliff = rigged(descent(3), "P3", Special::Swing);
    let mut table = Play::new(&cliff, Party::default());
    table.pull(&["P3"]).roll(&[8, 5]);
    assert_eq!((table.at(), table.climb.falls), (SUMMIT.into(), 1));
    table.act(Action::Abseil).roll(&[7]);
    assert_eq!((table.at(), table.climb.pitons), ("S2".into(), 9));
}

#[test]
fn a_party_that_pulls_its_rope_from_a_free_hanging_pitch_is_committed() {
    let cliff = rigged(descent(3), "P3", Special::FreeHanging);
    let mut table = Play::new(&cliff, Party::default());
    assert!(table.take("P3").refusal(Action::Climb).contains("abseil"));
    table.act(Action::Abseil).take("P3");
    assert!(table.refusal(Action::Climb).contains("no rope"));

    let game = game(&cliff, Rules::Troika, Party::default());
    let odds = |route| game.odds(&game.itinerary(route).unwrap(), Some(20));
    assert!(odds("R1").fixed.contains(&"P3".into()));
    assert_eq!((odds("R1").summit, odds("R1").diverted), (1.0, 0.0));
    assert_eq!(
        (odds("R1,pull").summit, odds("R1,pull").diverted),
        (1.0, 1.0)
    );
}

#[test]
fn a_party_whose_last_rope_is_fixed_does_not_turn_back_for_want_of_one() {
    let cliff = rigged(descent(2), "P1", Special::Swing);
    let game = game(&cliff, Rules::Troika, Party::default());
    let way = game.itinerary("P3,P2:fix,P1:fix").unwrap();
    let trips = Vec::from_iter((0..200).map(|seed| game.play(&way, seed).1));
    let has = |lines: &[Line], kind: &str| lines.iter().any(|line| line.kind == kind);
    assert!(trips.iter().any(|lines| has(lines, "swings-again")));
    for lines in trips.iter().filter(|lines| has(lines, "decides.gear")) {
        let mut before = lines.iter().take_while(|line| line.kind != "decides.gear");
        assert!(before.any(|line| line.text.contains("break")), "{lines:#?}");
    }
}

#[test]
fn the_burden_is_carried_with_a_roll_or_hauled_on_a_spare_rope() {
    let cliff = with_bell(descent(3));
    let mut table = Play::new(&cliff, Party::default());
    table.pull(&["P3", "P2", "P1"]).take("P1");
    assert_eq!(table.nos(), [Question::Hands]);
    table.act(Action::Haul { on: true }).again(&[]);
    assert_eq!(table.climb.minutes(), 30 + 25 + 40);
    table.set(Score::Ropes, 0, 1).take("P2");
    assert_eq!(table.nos(), [Question::Hands]);
    table.act(Action::Drop).again(&[]).climb("P3", &[]);
    assert_eq!(table.now().ending, Some(Ending::Retreat));
    assert!(table.now().status.verdict.unwrap().contains("empty-handed"));
}

#[test]
fn at_the_last_step_of_the_alarm_the_highest_rope_may_be_cut() {
    let cliff = held(descent(3));
    for (luck, left) in [(5, &["P3", "P2"][..]), (11, &["P2"])] {
        let mut table = Play::new(&cliff, Party::default());
        table
            .fix("P3")
            .fix("P2")
            .set(Score::Alarm, 0, 2)
            .roll(&[luck]);
        assert_eq!(table.now().status.fixed, left);
    }
}

#[test]
fn the_deadline_is_for_being_back_on_the_rim() {
    let cliff = Cliff {
        pressure: Some(pressure(Question::Time, 0)),
        ..descent(1)
    };
    let mut table = Play::new(&cliff, Party::default());
    table.pull(&["P3", "P2", "P1"]);
    assert!(table.act(Action::Rest { minutes: 120 }).climb.late);
}

#[test]
fn a_typed_route_is_retraced_and_takes_orders_for_its_ropes() {
    let cliff = with_bell(descent(4));
    let game = game(&cliff, Rules::Troika, Party::default());
    let told = |typed| game.itinerary(typed).map(|way| game.directions(&way));
    assert_eq!(
        told("p3,P2:fix,P1").unwrap(),
        "P3, P2, P1; back the same way. Fixes P2; wary."
    );
    assert_eq!(
        told("P3,P2,P1,P4,P5,pull,bold").unwrap(),
        "P3, P2, P1; back by P4, P5. Pulls every rope; bold."
    );
    for (typed, fault) in [
        ("P3,P2", "short of the ground"),
        ("P3,P3", "short of the ground"),
        ("P3,P2,P1,P1", "short of the summit"),
        ("P1", "does not join"),
        ("P3,P6:fix,P4", "not abseiled"),
    ] {
        let refusal = told(typed).unwrap_err().to_string();
        assert!(refusal.contains(fault), "{typed}: {refusal}");
    }
}

#[test]
fn every_system_and_any_gear_plays_the_round_trip_to_an_end() {
    let cliff = rigged(held(descent(3)), "P3", Special::Swing);
    let cliff = rigged(cliff, "P3", Special::FreeHanging);
    let cliff = rigged(cliff, "P1", Special::Rope { length_m: 40 });
    let cliff = with_bell(rigged(cliff, "P2", Special::Doubtful));
    for rules in Rules::ALL {
        for (ropes, pitons) in [(2, 10), (1, 10), (0, 0), (5, 1)] {
            let party = Party {
                ropes,
                pitons,
                ..Party::default()
            };
            let game = game(&cliff, *rules, party);
            let odds = game.survey_with(40).unwrap();
            for way in odds.routes.iter().chain([&odds.fastest]) {
                assert!((way.summit + way.retreat + way.death - 1.0).abs() < 1e-9);
                assert!(ropes != 2 || way.summit > 0.3, "{rules} {way:?}");
            }
        }
    }
}
