//! Close views for 5 ft squares, their scenes in Foundry, and the key's line for a fight.

use std::io::{Cursor, Read};

use cragsmith::cliff::{Climate, Holder, SUMMIT, StanceKind, pt};
use cragsmith::front::scene::{Colour, Figure};
use cragsmith::press::{Press, Sheet};
use cragsmith::view::Rules;
use cragsmith::{Cliff, ErrorKind, Presentation, Recipe, Tables, View, generate};
use kurbo::{Rect, Shape};

const SQUARE_M: f64 = 1.524;

fn stored() -> Cliff {
    Cliff::from_json(include_str!("../released/0.1.0/plain.json")).unwrap()
}

fn press(cliff: &Cliff) -> Press<'_> {
    let shown = Presentation {
        rules: Rules::Ose,
        units: Rules::Ose.units(),
        ..Presentation::default()
    };
    Press::new(View::new(cliff, shown))
}

#[test]
fn the_top_of_a_deep_chasm_is_where_a_route_starts() {
    let recipe = Recipe {
        shape: Some(cragsmith::cliff::Shape::Chasm),
        height_m: Some(250),
        ..Recipe::default()
    };
    let cliff = generate(&recipe, &Tables::built_in()).unwrap();
    let press = press(&cliff).around("top").unwrap();
    let map = press.battle_map().unwrap();
    let starts = cliff.pitches.iter().filter(|pitch| pitch.to == SUMMIT);
    let mut starts = starts.map(|pitch| map.frame.place(pitch.ends().1));
    assert!(starts.any(|at| map.scene.size.to_rect().contains(at)));
}

/// Foundry puts the middle of the square in row i and column j at ((j + ½) size, (i + ½) size), and has as many
/// columns as the width needs.
#[test]
fn every_map_is_whole_squares_of_five_feet_with_its_place_on_it() {
    let cliff = stored();
    let longest = cliff
        .pitches
        .iter()
        .max_by(|a, b| a.length_m.total_cmp(&b.length_m));
    let longest = longest.unwrap();
    let stance = &cliff.stances[3];
    let places = [
        (&*stance.id, vec![stance.at()]),
        (&*longest.id, longest.line.clone()),
        ("Top", vec![cliff.rock.top]),
        ("foot", vec![]),
    ];
    for (id, points) in places {
        let press = press(&cliff).around(id).unwrap();
        let map = press.battle_map().unwrap();
        let size = f64::from(map.square_px);
        let whole = map.scene.size;
        assert!(
            whole.width % size == 0.0 && whole.height % size == 0.0,
            "{id}"
        );
        assert!(whole.max_side() <= 4096.0 && size >= 50.0);
        let far = map.frame.place(pt(20.0 * SQUARE_M, 0.0)) - map.frame.place(pt(0.0, 0.0));
        assert!((far.x - 20.0 * size).abs() < 1e-6);
        let inside = whole.to_rect().inset(-size);
        assert!(
            points
                .iter()
                .all(|at| inside.contains(map.frame.place(*at))),
            "{id}"
        );
    }
    let refusal = press(&cliff).around("S99").err().unwrap();
    assert_eq!(refusal.kind(), ErrorKind::Unknown);
}

#[test]
fn a_ledge_has_a_square_for_each_who_has_room_and_lies_on_a_line_of_the_grid() {
    // An icy floor is the colour of snow.
    const ICE: Colour = Colour::hex(0xfdfdfb);
    let mut cliff = stored();
    cliff.environs.rock = cragsmith::cliff::RockKind::Ice;
    cliff.stances[3].kind = StanceKind::Ledge;
    for room in [1, 4, 12] {
        cliff.stances[3].room = room;
        let press = press(&cliff).around(&cliff.stances[3].id).unwrap();
        let map = press.battle_map().unwrap();
        let size = f64::from(map.square_px);
        let floor = map.frame.place(cliff.stances[3].at());
        let is_whole = |px: f64| (px / size - (px / size).round()).abs() < 0.03;
        let is_tread = |it: Rect| {
            let fits = (it.width() / size - f64::from(room)).abs() < 0.05;
            fits && is_whole(it.x0) && (it.y0..it.y1).contains(&floor.y) && it.height() < size
        };
        let mut fills = map.scene.plate.iter().filter_map(|figure| match figure {
            Figure::Fill { path, colour: ICE } => Some(path.bounding_box()),
            _ => None,
        });
        assert!(is_whole(floor.y) && fills.any(is_tread), "room for {room}");
    }
}

#[test]
fn each_likely_fight_has_a_scene_and_a_line_in_the_key() {
    let recipe = Recipe {
        seed: 2,
        holder: Some(Holder::Bandits),
        climate: Some(Climate::Temperate),
        ..Recipe::default()
    };
    let cliff = generate(&recipe, &Tables::built_in()).unwrap();
    let fights = cliff.fights();
    let lair = cliff.plot.as_ref().unwrap().lair.as_ref().unwrap();
    assert!(fights.contains(&&**lair));
    let press = press(&cliff).around("p1").unwrap();
    let entries = press.entries();
    for stance in &cliff.stances {
        let line = entries[&stance.id]
            .split_once("Fight: ")
            .map(|(_, line)| line);
        assert_eq!(
            line.is_some(),
            fights.contains(&&*stance.id),
            "{}",
            stance.id
        );
        assert!(line.is_none_or(|line| line.contains("cover") && line.contains(" ft ")));
    }

    let mut zip = zip::ZipArchive::new(Cursor::new(press.print(Sheet::Foundry).unwrap())).unwrap();
    let mut files = Vec::new();
    for at in 0..zip.len() {
        let mut file = zip.by_index(at).unwrap();
        let mut bytes = Vec::new();
        file.read_to_end(&mut bytes).unwrap();
        files.push((file.name().unwrap().to_string(), bytes));
    }
    let file = |end: &str| {
        &files
            .iter()
            .find(|(name, _)| name.ends_with(end))
            .unwrap()
            .1
    };
    let adventure = crate::secrets::adventure(file(".log"));
    let scenes = &adventure["scenes"].as_array().unwrap()[1..];
    assert_eq!(scenes.len(), fights.len() + 1);
    for (scene, id) in scenes.iter().zip(fights.iter().chain(&["P1"])) {
        let source = scene["background"]["src"].as_str().unwrap();
        assert!(source.ends_with(&format!("/{id}.png")));
        let picture = image::load_from_memory(file(&source["modules/".len()..])).unwrap();
        assert!(scene["width"] == picture.width() && scene["height"] == picture.height());
        let grid = &scene["grid"];
        assert!(grid["type"] == 1 && grid["distance"] == 5.0 && grid["units"] == "ft");
        assert!(scene["padding"] == 0 && scene["navigation"] == false);
    }
}
