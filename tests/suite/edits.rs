//! Edits that reach past their own field, and rerolls that reach past their own part.

use cragsmith::Cliff;
use cragsmith::front::edit::{self, Rewritten};

use crate::desk::Desk;
use crate::sharing::as_value;

/// Its first pitch has an exit that gives its Grade away.
fn stored() -> Cliff {
    let mut cliff = Cliff::from_json(include_str!("../released/0.1.0/plain.json")).unwrap();
    let first = &cliff.pitches[0];
    let exit = cliff.foot.exits.iter_mut().find(|it| it.pitch == first.id);
    exit.unwrap().secret = format!("It is {{grade {}}}.", first.grade).into();
    cliff.drop_stale_code();
    cliff
}

#[test]
fn a_pitchs_grade_carries_to_its_hexes_and_exits() {
    let old = stored();
    let mut new = old.clone();
    edit::set_grade(&mut new, "P1", 15).unwrap();
    let (column, row) = new
        .hex_grid
        .cell_at(cragsmith::cliff::along(&new.pitches[0].line, 0.99).0);
    let end = format!("{column:02}{row:02}");
    let changed = Vec::from_iter(new.hexes.iter().filter(|hex| !old.hexes.contains(hex)));
    assert!(changed.iter().any(|hex| hex.id == end) && changed.len() < 5);
    assert!(changed.iter().all(|hex| hex.grade == 15));
    assert!(
        new.foot
            .exits
            .iter()
            .any(|it| it.secret.0 == "It is {grade 15}.")
    );

    let mut by_hand = as_value(&old);
    by_hand["pitches"][0]["grade"] = 15.into();
    assert!(Cliff::from_json(&by_hand.to_string()).unwrap() == new);

    // Where a harder pitch shares a hex, that one counts again.
    edit::set_grade(&mut new, "P1", old.pitches[0].grade).unwrap();
    assert!(new == old);
    assert!(edit::set_grade(&mut new, "P99", 3).is_err());
}

#[test]
fn a_grade_carries_in_a_file_of_format_1_too() {
    let json = include_str!("../released/0.1.0/plain.json");
    let mut expected = Cliff::from_json(json).unwrap();
    edit::set_grade(&mut expected, "P1", 15).unwrap();
    let mut file: serde_json::Value = serde_json::from_str(json).unwrap();
    file["pitches"][0]["grade"] = 15.into();
    let opened =
        cragsmith::share::open_file(file.to_string().as_bytes(), &cragsmith::Tables::built_in());
    assert_eq!(opened.unwrap().cliff.hexes, expected.hexes);
}

#[test]
fn a_hex_that_was_graded_by_hand_keeps_its_grade() {
    let mut file = as_value(&stored());
    file["pitches"][0]["grade"] = 15.into();
    for hex in file["hexes"].as_array_mut().unwrap() {
        hex["grade"] = 12.into();
    }
    let cliff = Cliff::from_json(&file.to_string()).unwrap();
    assert!(cliff.hexes.iter().all(|hex| hex.grade == 12));
}

#[test]
fn a_reroll_says_what_else_it_rewrote() {
    let old = stored();
    let mut new = old.clone();
    new.stances[0].text = "New.".into();
    assert_eq!(Rewritten::between(&old, &new, &["s1"]), None);
    new.stances[2].secret = "New.".into();
    new.lure.text = "New.".into();
    assert_eq!(
        Rewritten::between(&old, &new, &["S1"]).unwrap().to_string(),
        format!(
            "Also rewritten, to fit: {} (S3), the lure.",
            new.stances[2].name
        )
    );

    let desk = Desk::new();
    desk.write("cliff.json", old.to_json());
    let place = &old.threads[0].places[0];
    assert!(
        desk.run(&format!("reroll cliff.json {place} --json"))
            .contains("note: Also rewritten")
    );
}
