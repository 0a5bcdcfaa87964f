//! `odds` and `climb`, as a user runs them, and the rules on generated cliffs.

use cragsmith::rules::typical_odds;
use cragsmith::{Recipe, Tables, generate};
use serde_json::{Value, json};

use super::*;
use crate::desk::Desk;

fn json_of(desk: &Desk, arguments: &str) -> Value {
    serde_json::from_str(&desk.run(arguments)).unwrap()
}

fn desk_with_cliff() -> Desk {
    let desk = Desk::new();
    desk.write("cliff.json", desk.run("new --seed 3 --grade 4 --json"));
    desk
}

#[test]
fn one_pitch_in_full_precision() {
    let odds = json_of(
        &Desk::new(),
        "odds --grade 6 --skill 4 --ranks 2 --luck 9 --json",
    );
    let rows = json!({"10": 1.5 / 36.0, "11": 1.0 / 36.0, "12": 0.5 / 36.0});
    let expected = json!({"automatic": false, "success": 0.5, "leader_min": 40, "second_min": 20, "fatigue": 1, "fall_rows": rows});
    for (field, value) in expected.as_object().unwrap() {
        assert_eq!(&odds[field], value, "{field}");
    }
}

#[test]
fn an_expedition_needs_no_cliff() {
    let printed = Desk::new()
        .run("odds --rules d100 --classes 4,4,5ax4,4,4 --climb 90,70 --oxygen --spacing-ft 20");
    assert!(
        ["105%", "95%", "33.7%", "2d6-4"]
            .iter()
            .all(|figure| printed.contains(figure)),
        "{printed}"
    );
}

#[test]
fn a_cliffs_odds_add_up_and_climb_takes_the_safest_route() {
    let desk = desk_with_cliff();
    desk.write(
        "party.toml",
        "\u{feff}no = [\"time\"]\r\n[[climber]]\r\nname = \"Wen\"\r\n[[climber]]\r\nluck = 7\r\n",
    );
    let odds = json_of(&desk, "odds cliff.json --party party.toml --json");
    for route in ["safest", "fastest", "easiest"].map(|best| &odds[best]) {
        let whole: f64 = ["summit", "retreat", "death"]
            .iter()
            .filter_map(|ending| route[ending].as_f64())
            .sum();
        assert!(
            (whole - 1.0).abs() < 1e-9
                && route["crux_grade"].as_u64() >= odds["easiest"]["crux_grade"].as_u64()
        );
    }
    let climb = "climb cliff.json --party party.toml --seed owl";
    assert_eq!(
        json_of(&desk, &format!("{climb} --json"))["pitches"],
        odds["safest"]["pitches"]
    );
    let printed = desk.run(climb);
    assert!(
        printed == desk.run(climb)
            && printed.contains("Wen rolls")
            && printed.contains("Properly equipped?")
    );
}

#[test]
fn impossible_input_is_refused() {
    let desk = desk_with_cliff();
    desk.write("party.toml", "ropes = 1\nlcuk = 3\n");
    desk.refuses("odds --grade 3 --luck -2", "`luck` cannot be -2");
    desk.refuses("odds", "name a cliff");
    desk.refuses("odds --classes 4", "--rules d100");
    desk.refuses(
        "odds --grade 3 --rules 5e --score atletics=3",
        "`athletics`",
    );
    desk.refuses("odds cliff.json --party party.toml", "party.toml:2: ");
    desk.refuses(
        "climb cliff.json --route P1,P1,P999",
        "no pitch of this cliff",
    );
    desk.refuses("climb cliff.json --climbers 0", "from 1 to 100");
}

#[test]
fn a_pressed_partys_falls_rise_with_the_base_grade_and_a_fresh_one_falls_less() {
    let tables = Tables::built_in();
    let falls = [1, 2, 3, 4, 5, 6].map(|grade| {
        (0..10).fold([0.0; 2], |sums, seed| {
            let cliff = generate(
                &Recipe {
                    seed,
                    grade: Some(grade),
                    ..Recipe::default()
                },
                &tables,
            )
            .unwrap();
            let [fresh, pressed] =
                typical_odds(View::new(&cliff, Presentation::default())).unwrap();
            [sums[0] + fresh.falls, sums[1] + pressed.falls]
        })
    });
    assert!(
        falls.windows(2).all(|pair| pair[0][1] < pair[1][1]),
        "{falls:?}"
    );
    assert!(
        falls.iter().all(|[fresh, pressed]| fresh < pressed),
        "{falls:?}"
    );
}

#[test]
fn every_system_plays_and_a_file_of_ones_own_does_too() {
    let desk = Desk::new();
    desk.write(
        "cliff.json",
        include_str!("../../samples/format-1-rolled.json"),
    );
    let own = include_str!("../../../examples/roll-under.toml");
    desk.write(
        "mine.toml",
        format!("\u{feff}{}", own.replace('\n', "\r\n")),
    );
    let systems = [
        ("d100", "Climb 70%", " ft of "),
        ("5e", "Athletics +7", " ft of "),
        ("ose", "Thief level 4", " ft of "),
        ("mine.toml", "Grip 15", " m of "),
    ];
    for (rules, sheet, height) in systems {
        let printed = desk.run(&format!(
            "climb cliff.json --route R1 --seed 1 --rules {rules}"
        ));
        assert!(
            printed.contains(sheet) && printed.contains(height),
            "{printed}"
        );
    }
    let odds = json_of(
        &desk,
        "odds --grade 5 --rules mine.toml --score grip=12 --json",
    );
    assert_eq!(odds["success"], 0.5);
    desk.write("mine.toml", own.replace("per_grade", "per_grad"));
    desk.refuses("odds --grade 5 --rules mine.toml", "mine.toml:18: climb[0]");
    desk.refuses("odds --grade 5 --rules 5ee", "Did you mean `5e`?");
}

#[test]
fn a_height_in_feet_reads_as_it_was_typed() {
    for feet in (70..=4900).step_by(5) {
        let metres = cragsmith::recipe::metres(&format!("{feet}ft")).unwrap();
        let said = cragsmith::view::Units::Feet.length(metres.into());
        assert_eq!(said.replace(',', ""), format!("{feet} ft"));
    }
}
