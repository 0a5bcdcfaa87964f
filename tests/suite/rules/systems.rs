//! 5e, OSE and a referee's own system, against arithmetic done here and the numbers of their SRDs.

use cragsmith::press::{Press, Sheet};
use cragsmith::rules::{Ending, PitchOdds, Position, Score};
use cragsmith::view::Units;

use super::*;

const OWN: &str = include_str!("../../../examples/roll-under.toml");

fn share_of(sides: i32, passes: impl Fn(i32) -> bool) -> f64 {
    (1..=sides).filter(|roll| passes(*roll)).count() as f64 / f64::from(sides)
}

/// With this many of the answers "no".
fn success(rules: Rules, grade: i32, nos: usize, scores: &[(&str, i32)]) -> Option<f64> {
    let party = Party {
        no: Question::ALL[8 - nos..].into(),
        ..team(2, scores)
    };
    Some(PitchOdds::new(rules, grade, false, &party).ok()?.success)
}

fn adventurers(hp: i32) -> Party {
    team(2, &[("athletics", 5), ("dex_save", 2), ("hp", hp)])
}

fn dice_due(table: &Play) -> String {
    table.now().roll.unwrap().dice
}

#[test]
fn a_5e_pitch_is_athletics_against_8_and_twice_the_grade() {
    for (grade, nos, bonus) in (1..=9).flat_map(|grade| [(grade, 0, 5), (grade, 2, -1)]) {
        let dc = 8 + 2 * (grade + nos as i32);
        let is_passive = nos == 0 && 10 + bonus >= dc;
        let expected = share_of(20, |roll| is_passive || roll + bonus >= dc);
        let scores = [("athletics", bonus)];
        assert_eq!(success(Rules::Fifth, grade, nos, &scores), Some(expected));
    }
}

#[test]
fn a_5e_rope_holds_every_fall_to_25_ft_and_the_ground_does_at_most_20d6() {
    let mut cliff = cliff(5);
    let roped = [1, 6, 10].map(|save| {
        let mut table = Play::by(Rules::Fifth, &cliff, adventurers(20));
        table
            .put_at(1)
            .take("P3")
            .act(Action::Climb)
            .roll(&[1, save]);
        dice_due(&table)
    });
    assert_eq!(roped, ["2d6", "2d6", "1d6"]);
    // From halfway: 164 ft, and then 394 ft.
    for (top_m, dice) in [(60.0, "16d6"), (200.0, "20d6")] {
        cliff.pitches[2].line[1].y = top_m;
        let party = Party {
            pitons: 0,
            ..adventurers(20)
        };
        let mut table = Play::by(Rules::Fifth, &cliff, party);
        table.put_at(1).take("P3").act(Action::Climb).roll(&[1]);
        assert_eq!(dice_due(&table), dice);
    }
}

#[test]
fn a_5e_climber_at_0_makes_death_saves_unless_the_damage_is_massive() {
    let cliff = cliff(5);
    // A failed check and save, 1d6 damage, and then by turns a friend's Medicine and a death save.
    let after = |damage, rounds: &[i32]| {
        let mut table = Play::by(Rules::Fifth, &cliff, adventurers(3));
        table.climb("P1", &[&[1, 10, damage], rounds].concat());
        table.state(0)
    };
    assert_eq!(after(6, &[]), "dead");
    assert_eq!(after(5, &[9]), "unconscious");
    assert_eq!(after(5, &[8, 9, 8, 9, 8, 9]), "dead");
    assert_eq!(after(5, &[8, 1, 8, 9]), "dead");
    assert_eq!(after(5, &[8, 10, 8, 9, 8, 10, 8, 10]), "unconscious");
    assert_eq!(after(5, &[8, 20]), "fit");
}

#[test]
fn a_5e_party_tires_without_beds_and_spends_hit_dice_after_a_short_rest() {
    let cliff = cliff(5);
    let mut table = Play::by(Rules::Fifth, &cliff, adventurers(20));
    assert_eq!(table.put_at(0).take("P2").checklist().chance, 8.0 / 20.0);
    table.act(Action::Bivouac).roll(&[7]);
    assert_eq!(table.take("P2").checklist().chance, 6.0 / 20.0);

    table.set(Score::Health, 0, 5);
    assert!(table.refusal(Action::Eat { who: 0 }).contains("short rest"));
    table.act(Action::Rest { minutes: 60 });
    table.act(Action::Eat { who: 0 }).roll(&[4]);
    assert_eq!((table.health()[0], table.climb.provisions), (5 + 4 + 2, 12));
}

#[test]
fn a_climbing_speed_halves_the_time() {
    let minutes = |speed| {
        let party = team(2, &[("athletics", 6), ("climb_speed", speed)]);
        PitchOdds::new(Rules::Fifth, 6, false, &party)
            .unwrap()
            .leader_min
    };
    assert_eq!([0, 30].map(minutes), [40, 20]);
}

#[test]
fn an_ose_thief_climbs_at_87_and_nobody_else_does_better() {
    for grade in 0..=9 {
        let target = 87 + 30 - 10 * (grade + 1);
        let expected = share_of(100, |roll| roll <= target && roll < 100);
        assert_eq!(
            success(Rules::Ose, grade, 1, &[("thief", 1)]),
            Some(expected)
        );
        for (dexterity, nos) in (3..=25).flat_map(|score| [(score, 0), (score, 1)]) {
            let other = success(
                Rules::Ose,
                grade,
                nos,
                &[("thief", 0), ("dexterity", dexterity)],
            );
            assert!(other <= success(Rules::Ose, grade, nos, &[("thief", 1)]));
        }
    }
    let fighter = [("thief", 0), ("dexterity", 13)];
    assert_eq!(success(Rules::Ose, 4, 0, &fighter), Some(11.0 / 20.0));
    assert_eq!(success(Rules::Ose, 7, 0, &fighter), None);
}

#[test]
fn an_ose_thief_rolls_for_each_100_ft_and_dies_at_0() {
    let cliff = cliff(5);
    let mut table = Play::by(Rules::Ose, &cliff, team(2, &[("thief", 1), ("hp", 4)]));
    let chances = ["P1", "P4"].map(|id| table.take(id).checklist().chance);
    assert_eq!(chances, [0.67, 0.67 * 0.67]);
    // The second roll fails, and so does the save, by 5.
    table.again(&[67, 68, 11, 4]);
    assert_eq!((table.state(0), table.health()[1]), ("dead", 4));
}

#[test]
fn ose_searches_are_1_in_6_and_thief_skills_favour_thieves() {
    let best_passing = |test, thief, sides| {
        let mut cliff = cliff(1);
        cliff.stances[0].effects.push(Effect::Lose {
            gear: Gear::Rope,
            unless: Some(test),
        });
        let passes = |roll: &i32| {
            let mut table = Play::by(Rules::Ose, &cliff, team(2, &[("thief", thief)]));
            table.put_at(0).roll(&[*roll]).climb.ropes == 2
        };
        (1..=sides).take_while(passes).last().unwrap()
    };
    assert_eq!(best_passing(Test::Notice, 0, 6), 1);
    assert_eq!(
        [0, 1].map(|level| best_passing(Test::Sneak, level, 100)),
        [15, 20]
    );
    assert_eq!(
        [0, 1].map(|level| best_passing(Test::Tinker, level, 100)),
        [10, 15]
    );
}

/// With no rope the first fall ends the climb, so the chance of topping out is the product of each pitch's.
#[test]
fn each_systems_simulated_soloist_matches_the_arithmetic() {
    let own = Rules::read(OWN).unwrap();
    let cliff = Cliff {
        routes: Vec::new(),
        ..cliff(5)
    };
    let cases = [
        (Rules::Fifth, [("athletics", 12), ("hp", 1)], 13.0 / 20.0),
        (Rules::Ose, [("thief", 14), ("hp", 1)], 0.69),
        (own, [("grip", 18), ("vigour", 1)], 15.0 / 20.0),
    ];
    for (rules, scores, each) in cases {
        let party = Party {
            no: vec![Question::Hands],
            ..team(1, &scores)
        };
        let game = game(&cliff, rules, party);
        let odds = game.odds(&game.itinerary("P1,P2,P3").unwrap(), Some(4000));
        let miss = (odds.summit - each * each * each).abs();
        assert!(miss < 1.5 * odds.margin, "{rules}: {odds:?}");
    }
}

#[test]
fn no_system_shows_anothers_words_and_a_key_has_one_set_of_units() {
    let cliff = Cliff::from_json(include_str!("../../samples/format-1-rolled.json")).unwrap();
    let jargon = [
        (
            Rules::Troika,
            &["Stamina", "Skill Total", "Grade ", "Beast", "Mien"][..],
        ),
        (Rules::D100, &["Class ", "Sanity", "Spot Hidden"]),
        (Rules::Fifth, &["DC ", "Athletics", "Hit Die"]),
        (Rules::Ose, &["THAC0", "Sheer Surfaces", "versus breath"]),
    ];
    let own = Rules::read(OWN).unwrap();
    for &rules in Rules::ALL.iter().chain([&own]) {
        for (units, other) in [(Units::Metres, "ft"), (Units::Feet, "m")] {
            let shown = Presentation {
                rules,
                units,
                ..Presentation::default()
            };
            let view = View::new(&cliff, shown);
            let party = Party {
                no: vec![Question::Hands, Question::Time],
                ..Party::default()
            };
            let game = Game::new(view, party).unwrap();
            let key = Press::new(view).print("key.md".parse::<Sheet>().unwrap());
            let mut said = String::from_utf8(key.unwrap()).unwrap() + &game.policy();
            for seed in 0..20 {
                let (_, log) = game.play(&game.itinerary("R1").unwrap(), seed);
                said.extend(log.iter().map(|line| format!(" {}", line.text)));
            }
            let others = jargon.iter().filter(|(owner, _)| *owner != rules);
            for word in others.flat_map(|(_, words)| *words) {
                assert!(!said.contains(word), "{rules} says {word}");
            }
            let words = Vec::from_iter(said.split(|c: char| !c.is_alphanumeric()));
            let is_number = |word: &str| word.ends_with(|c: char| c.is_ascii_digit());
            let stray = words
                .windows(2)
                .find(|pair| is_number(pair[0]) && pair[1] == other);
            assert_eq!(stray, None, "{rules} in {units}");
        }
    }
}

#[test]
fn a_party_keeps_only_the_scores_of_the_rules_in_play() {
    let party = Party::from_toml("[[climber]]\nskill = 6\nranks = 9\nclimb = 55").unwrap();
    let cliff = cliff(5);
    let game = game(&cliff, Rules::D100, party);
    let scores = &game.party().climbers[0].scores;
    assert!(scores["climb"] == 55 && !scores.contains_key("ranks"));
}

#[test]
fn a_referees_own_system_plays_and_survives_saving() {
    let rules = Rules::read(OWN).unwrap();
    assert_eq!(success(rules, 5, 1, &[("grip", 12)]), Some(9.0 / 20.0));
    let saved = serde_json::to_string(&rules).unwrap();
    assert_eq!(serde_json::from_str::<Rules>(&saved).unwrap(), rules);

    let cliff = cliff(5);
    let mut table = Play::by(rules, &cliff, Party::default());
    table.climb("P1", &[14, 20, 5]);
    assert_eq!((table.health()[0], table.climb.ropes), (9, 1));
    table.act(Action::Move {
        to: Position::Summit,
    });
    assert_eq!(table.now().ending, Some(Ending::Summit));
}

#[test]
fn a_house_rule_changes_only_what_it_names() {
    let text = "name = 'Gritty'\nlike = '5e'\ntest.any.reach = 15";
    let rules = Rules::read(text).unwrap();
    let hangs = |rules| {
        PitchOdds::new(rules, 20, false, &adventurers(20))
            .unwrap()
            .hangs
    };
    assert!((hangs(Rules::Fifth) - 0.5).abs() < 1e-9 && (hangs(rules) - 0.4).abs() < 1e-9);
    assert_eq!(rules.units(), Units::Feet);
}

#[test]
fn a_faulty_system_is_refused_with_its_cause() {
    let faults = [
        (
            "under = \"grip\", always",
            "under = \"grpi\", always",
            "Did you mean `grip`?",
        ),
        ("per_grade = -1", "per_grade = 1", "must be harder"),
        ("per_grade = -1", "per_grade = -1000000", "no number passes"),
        ("automatic =", "automatik =", "climb[0]"),
        ("each_ft = 10", "each_ft = 0", "fall.damage.each_ft"),
        ("\"1d4\"", "\"900d900\"", "at most 20 dice"),
        ("typical = [11]", "typical = []", "`wits` needs `typical`"),
        ("skill + 4", "grip + 4", "cannot be worked out"),
        ("Grip <grip>", "Grip <grasp>", "nothing fills <grasp>"),
        ("grade-noun", "grade-nuon", "Did you mean `grade-noun`?"),
        ("[fall]", "[fall", "line "),
    ];
    for (sound, faulty, cause) in faults {
        assert!(OWN.contains(sound), "{sound}");
        let refusal = Rules::read(&OWN.replace(sound, faulty)).unwrap_err();
        assert!(refusal.to_string().contains(cause), "{refusal}");
    }
    assert!(
        Rules::read("# Nothing")
            .unwrap_err()
            .to_string()
            .contains("empty")
    );
}
