//! Whole mountains: what every one has, its code and file, the article's two examples, and the game.

use std::collections::BTreeSet;

use cragsmith::mountain::{
    Loads, Mountain, MountainGame, MountainPress, MountainRecipe, MountainSheet, MountainView,
    Order, Outfit, Sky, Stride, TrekOdds, Whereabouts,
};
use cragsmith::rules::Party;
use cragsmith::view::Rules;
use cragsmith::{Presentation, Tables, share};
use serde_json::Value;

use crate::desk::Desk;

const THEMES: [&str; 4] = ["weird", "classic", "expedition", "grim"];
const K2: &str = include_str!("../../examples/k2.toml");
const MATTERHORN: &str = include_str!("../../examples/matterhorn.toml");
const STORED: &str = include_str!("../mountains/format-1.json");

fn roll(seed: u64, height_m: Option<u16>, days: Option<u8>) -> Mountain {
    let recipe = MountainRecipe {
        seed,
        height_m,
        days,
        theme: Some(THEMES[seed as usize % 4].into()),
        ..MountainRecipe::default()
    };
    Mountain::roll(&recipe, &Tables::built_in()).unwrap()
}

fn open(text: &str) -> cragsmith::Result<Mountain> {
    Mountain::open_file(text.as_bytes(), &Tables::built_in()).unwrap()
}

fn view(mountain: &Mountain, rules: Rules) -> MountainView<'_> {
    let shown = Presentation {
        rules,
        ..Presentation::default()
    };
    MountainView::new(mountain, shown)
}

fn k2_team() -> Party {
    let follower = "[[climber]]\nclimb = 70\n".repeat(3);
    Party::from_toml(&format!(
        "oxygen = true\nspacing_ft = 20\n[[climber]]\nclimb = 90\n{follower}"
    ))
    .unwrap()
}

fn usual_odds(mountain: &Mountain, party: &Party, outfit: Outfit) -> TrekOdds {
    let view = view(mountain, Rules::D100);
    let game = MountainGame::new(&view, party, outfit).unwrap();
    game.odds(&game.courses()[0])
}

#[test]
fn every_mountain_has_its_camps_routes_and_plot_and_takes_the_days_asked_for() {
    let mut plots = BTreeSet::new();
    for seed in 0..140 {
        let days = 3 + (seed / 4 % 28) as u8;
        let mountain = roll(seed, Some(1000 + (seed * 1999 % 8001) as u16), Some(days));
        assert!((7..=16).contains(&mountain.camps.len()), "{seed}");
        let is_way_down = |route| mountain.legs_of(route).any(|leg| leg.is_only_down());
        let (down, up): (Vec<_>, Vec<_>) =
            mountain.routes.iter().partition(|route| is_way_down(route));
        assert!((2..=4).contains(&up.len()) && down.len() == 1, "{seed}");
        assert!(
            up.iter()
                .all(|route| mountain.legs_of(route).any(|leg| leg.cliff.is_some()))
        );
        assert_eq!(mountain.plot.finds.len(), 5);
        assert!(mountain.bands.iter().all(|band| band.encounters.len() == 4));
        let names = BTreeSet::from_iter(mountain.legs.iter().map(|leg| &leg.name));
        assert_eq!(names.len(), mountain.legs.len(), "{seed}");
        plots.insert(mountain.plot.id.clone());

        let view = view(&mountain, Rules::ALL[seed as usize / 4 % 4]);
        let key = MountainPress::new(&view).key().markdown();
        assert!(!key.contains(['{', '}']), "{seed}: {key}");
        let game = MountainGame::new(&view, &Party::default(), Outfit::default()).unwrap();
        let walk = 2 * mountain.legs[0].days as usize;
        assert_eq!(
            game.plan(&game.courses()[0]).len() - walk,
            usize::from(days),
            "{seed}"
        );
        let by_abseil = game.course(&format!("R2,{}", down[0].id)).unwrap();
        for course in game.courses().iter().chain([&by_abseil]) {
            let (trek, log) = game.play(course, seed);
            assert!(trek.day < 200 && !log.is_empty(), "{seed}");
        }
    }
    assert_eq!(plots.len(), 16);
}

#[test]
fn a_code_gives_its_mountain_and_is_never_taken_for_a_cliffs() {
    let tables = Tables::built_in();
    let parts = ["c3", "L2", "plot", "name", "encounters"].map(String::from);
    let first = roll(u64::MAX, Some(6200), Some(9));
    let again = first.rerolled(&parts, &tables).unwrap();
    assert!(
        first.camps[2] != again.camps[2]
            && first.plot.id != again.plot.id
            && first.name != again.name
    );
    assert_eq!(
        (&first.camps[3], &first.legs[2]),
        (&again.camps[3], &again.legs[2])
    );
    for mountain in [first, again] {
        let code = mountain.code.clone().unwrap();
        assert_eq!(
            Mountain::open_code(&format!("https://example.org/#{code}"), &tables),
            Some(Ok(mountain.clone()))
        );
        assert_eq!(open(&mountain.to_json()), Ok(mountain));
        assert!(
            share::open_code(&code, &tables)
                .unwrap_err()
                .to_string()
                .contains("mountain's code")
        );
    }
}

#[test]
fn a_crux_is_a_cliff_of_the_mountains_rock_and_height() {
    let tables = Tables::built_in();
    for mountain in [
        roll(1, Some(1000), None),
        roll(2, Some(9000), None),
        open(K2).unwrap(),
    ] {
        for leg in mountain.legs.iter().filter(|leg| leg.cliff.is_some()) {
            let code = leg.cliff.as_ref().unwrap();
            assert!(Mountain::open_code(code, &tables).is_none());
            let cliff = share::open_code(code, &tables).unwrap().cliff;
            let [from, to] = [&leg.from, &leg.to].map(|end| mountain.camp(end).unwrap().altitude_m);
            assert!((from..=to).contains(&cliff.environs.altitude_m));
            assert_eq!(
                (&cliff.name, cliff.environs.rock, &cliff.environs.theme),
                (&leg.name, mountain.rock, &mountain.theme)
            );
        }
    }
}

#[test]
fn a_stored_file_opens_whole_and_an_edit_is_kept_or_explained() {
    let stored = open(STORED).unwrap();
    assert!(stored.code.is_some() && stored.to_json() == STORED.replace("\r\n", "\n"));
    // If this fails after a release, codes have changed their meaning, and the edition must rise.
    let rolled = Mountain::open_code(stored.code.as_ref().unwrap(), &Tables::built_in())
        .unwrap()
        .unwrap();
    assert_eq!((&rolled.bulk, &rolled.camps), (&stored.bulk, &stored.camps));
    let edited = |path: &str, to: Value| {
        let mut json: Value = serde_json::from_str(STORED).unwrap();
        *json.pointer_mut(path).unwrap() = to;
        open(&json.to_string())
    };
    let renamed = edited("/camps/2/name", "Ours".into()).unwrap();
    assert_eq!((&renamed.code, &renamed.camps[2].name[..]), (&None, "Ours"));
    let rerolled = renamed
        .rerolled(&["plot".into()], &Tables::built_in())
        .unwrap();
    assert_eq!((rerolled.code, &rerolled.camps[2].name[..]), (None, "Ours"));
    for (path, to, words) in [
        ("/format", Value::from(2), "newer"),
        ("/legs/1/class", 9.into(), "leg L2: `class` is 9"),
        ("/legs/1/days", 1.2.into(), "whole or half days"),
        ("/legs/1/to", "C99".into(), "no camp `C99`"),
        ("/routes/0/legs/0", "L3".into(), "route R1"),
        ("/camps/1/shelter", "igloo".into(), "hut, tents, bivouac"),
    ] {
        let message = edited(path, to).unwrap_err().to_string();
        assert!(message.contains(words), "{message}");
    }
}

#[test]
fn the_articles_two_mountains_give_its_days_and_its_numbers() {
    let days = |sketch: &str, party: &Party| {
        let plan = usual_odds(&open(sketch).unwrap(), party, Outfit::default()).plan;
        Vec::from_iter(plan.iter().map(|day| (day.class, day.needs[1])))
    };
    let guided = Party::from_toml("[[climber]]\nclimb = 90\n[[climber]]\nclimb = 60").unwrap();
    assert_eq!(
        days(MATTERHORN, &guided),
        [(2, None), (4, Some(100)), (2, None)]
    );
    let k2 = days(K2, &k2_team());
    let climbing = [
        (4, 105),
        (4, 105),
        (5, 95),
        (5, 95),
        (5, 95),
        (5, 95),
        (4, 105),
        (4, 105),
    ];
    assert_eq!(
        k2[14..22],
        climbing.map(|(class, needs)| (class, Some(needs)))
    );
    assert_eq!(k2.len(), 36);
}

#[test]
fn a_giant_kills_about_one_in_four_and_an_alp_seldom_anyone() {
    let odds = |mountain: Mountain| usual_odds(&mountain, &k2_team(), Outfit::default());
    for giant in [open(K2).unwrap(), roll(3, Some(8611), None)].map(odds) {
        assert!(
            (0.18..0.32).contains(&giant.death)
                && giant.retreat > giant.death
                && giant.summit > 0.1,
            "{giant:?}"
        );
    }
    for alp in [open(MATTERHORN).unwrap(), roll(3, Some(4478), None)].map(odds) {
        assert!(alp.death < 0.02 && alp.summit > 0.6, "{alp:?}");
    }
}

#[test]
fn oxygen_matters_on_a_giant() {
    let k2 = open(K2).unwrap();
    let without = Party {
        oxygen: false,
        ..k2_team()
    };
    assert_eq!(usual_odds(&k2, &without, Outfit::default()).summit, 0.0);
}

#[test]
fn a_storm_pins_the_party_which_eats_and_then_starves() {
    let k2 = open(K2).unwrap();
    let view = view(&k2, Rules::Fifth);
    let game = MountainGame::new(&view, &Party::default(), Outfit::default()).unwrap();
    let mut trek = game.start(1);
    trek.at = Whereabouts::Camp(2);
    trek.used_to_m = 7000;
    trek.carried = Loads { food: 1, oxygen: 0 };
    trek.skies = vec![Sky::Storm, Sky::Fair, Sky::Fair];
    let onward = Order {
        strides: vec![Stride { leg: 2, up: true }; 2],
        ..Order::default()
    };
    let before = trek.clone();
    assert_eq!(
        game.act(&mut trek, &onward).unwrap_err().to_string(),
        "nobody climbs in a storm"
    );
    assert_eq!(trek, before);
    let choices = game.morning(&trek, &Order::default()).unwrap().choices;
    assert_eq!(
        Vec::from_iter(choices.iter().map(|choice| choice.is_allowed)),
        [false, false, true]
    );
    let hungry = |lines: Vec<cragsmith::mountain::TrekLine>| {
        lines.iter().filter(|line| line.kind == "hunger").count()
    };
    assert_eq!(hungry(game.act(&mut trek, &Order::default()).unwrap()), 0);
    assert_eq!(hungry(game.act(&mut trek, &Order::default()).unwrap()), 4);
}

#[test]
fn the_players_picture_owes_nothing_to_a_class_a_secret_or_the_code() {
    let svgs = |mountain: &Mountain| {
        let view = view(mountain, Rules::D100);
        let press = MountainPress::new(&view);
        [MountainSheet::PictureSvg, MountainSheet::PlayersSvg]
            .map(|sheet| press.print(sheet).unwrap())
    };
    let mut mountain = open(STORED).unwrap();
    let [keyed, players] = svgs(&mountain);
    mountain.code = None;
    mountain.plot.secret = "Another truth.".into();
    mountain.legs.iter_mut().for_each(|leg| leg.class = 1);
    let [keyed_after, players_after] = svgs(&mountain);
    assert!(keyed != keyed_after && players == players_after);
}

#[test]
fn the_commands_take_a_mountain_and_keep_a_referees_edits() {
    let desk = Desk::new();
    desk.run("mountain --seed 5 --height 8611 --days 20 --rules d100 --px 400 --out peak");
    let pdf = String::from_utf8_lossy(&std::fs::read(desk.path("peak/mountain.pdf")).unwrap())
        .into_owned();
    assert!((1..=8).contains(&pdf.matches("/MediaBox").count()));
    let file = desk.read("peak/mountain.json");
    for sheet in ["peak", "peak/mountain.png", "peak/mountain.html"] {
        assert_eq!(
            desk.run(&format!("open {sheet} --json")).trim(),
            file.trim()
        );
    }
    desk.refuses("open peak/players.png", "carries no");
    let odds: Value = serde_json::from_str(&desk.run("odds peak --route R1 --json")).unwrap();
    let chances =
        ["summit", "retreat", "death"].map(|fate| odds["routes"][0][fate].as_f64().unwrap());
    assert!((chances.iter().sum::<f64>() - 1.0).abs() < 1e-9);
    assert_eq!(
        desk.run("climb peak --route R2 --seed 3"),
        desk.run("climb peak --route R2 --seed 3")
    );
    desk.write("peak/key.md", "Mine");
    desk.refuses("open peak --out peak", "key.md has been changed");
    desk.refuses(
        "mountain --height 12000",
        "--height can be 1,000 m to 9,000 m",
    );
    desk.refuses("mountain --days 0", "--days can be 3 to 30");
    desk.refuses("mountain --only topo.png", "mountain.png");
    desk.refuses("reroll peak S4", "no part `S4`");
    desk.refuses("climb peak --route R9", "no route `R9`");
}
