//! The readers of mountains: their files, sketches and codes.

use std::sync::LazyLock;

use cragsmith::dice::Stream;
use cragsmith::mountain::{
    Mountain, MountainGame, MountainPress, MountainRecipe, MountainSheet, MountainView, Outfit,
};
use cragsmith::rules::Party;
use cragsmith::{Error, Result};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::mutate::{self, is_deep};
use crate::readers::{json, shown, spoilt, toml};
use crate::samples::TABLES;

const SKETCHES: [&str; 2] = [
    include_str!("../k2.toml"),
    include_str!("../matterhorn.toml"),
];

pub fn file(dice: &mut Stream) -> Vec<u8> {
    static TREES: LazyLock<[Value; 2]> = LazyLock::new(|| {
        [1, 2].map(|seed| {
            let recipe = MountainRecipe {
                seed,
                ..MountainRecipe::default()
            };
            json!(Mountain::roll(&recipe, &TABLES).expect("a default mountain"))
        })
    });
    let [sample, donor] = [(); 2].map(|()| dice.pick(&*TREES));
    json(sample, donor, dice, |tree| {
        Mountain::deserialize(tree).is_ok_and(|mountain| mountain.check().is_ok())
    })
}

pub fn sketch(dice: &mut Stream) -> Vec<u8> {
    toml(dice.pick::<&str>(&SKETCHES), dice, |text| {
        opened(text.as_bytes()).is_ok()
    })
}

/// Goes through a recipe, since a code that is only mistyped fails its check at once.
pub fn code(dice: &mut Stream) -> Vec<u8> {
    let sample =
        json!({ "seed": "7", "height_m": 4000, "days": 9, "name": "A", "rerolls": ["plot", "C3"] });
    let recipe = |tree: &Value| MountainRecipe::deserialize(tree).ok();
    let tree = mutate::tree(&sample, &Value::Null, dice, |tree| recipe(tree).is_some());
    let code = recipe(&tree).unwrap_or_default().code(&TABLES);
    if dice.chance(0.3) {
        spoilt(&code, dice)
    } else {
        code.into()
    }
}

fn opened(input: &[u8]) -> Result<Mountain> {
    Mountain::open_file(input, &TABLES).unwrap_or_else(|| Err(Error::new("no mountain's")))
}

pub fn open(input: &[u8], dice: &mut Stream) -> Result<()> {
    let mountain = opened(input)?;
    Mountain::from_json(&mountain.to_json()).expect("a mountain file that was just written");
    let view = MountainView::new(&mountain, shown(dice));
    let press = MountainPress::new(&view);
    press
        .print(MountainSheet::Key)
        .expect("the key of a mountain that opened");
    let game = MountainGame::new(&view, &Party::default(), Outfit::default())?;
    let course = dice.pick(&game.courses()).clone();
    game.play(&course, dice.die(1000).into());
    if is_deep(dice) {
        for part in ["C2", "L1", "name", "plot", "encounters"] {
            mountain.rerolled(&[part.into()], &TABLES).ok();
        }
        game.play_with_cruxes(&course, 1, &TABLES).ok();
        press
            .print(MountainSheet::Booklet)
            .expect("the booklet of a mountain that opened");
    }
    Ok(())
}
