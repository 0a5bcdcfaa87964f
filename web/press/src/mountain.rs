//! The mountain page's calls. Each takes the text of a mountain file, and keeps nothing.

use cragsmith::front::text;
use cragsmith::mountain::{
    Mountain, MountainGame, MountainPress, MountainRecipe, MountainView, Order, Outfit, Trek,
};
use cragsmith::rules::Party;
use cragsmith::view::{Light, Rules};
use cragsmith::{Error, Presentation, Result, Tables};
use serde_json::{Value, from_value, json};
use wasm_bindgen::prelude::*;

/// A field of a request. One that is left out is null.
macro_rules! field {
    ($request:expr, $name:literal) => {
        from_value($request[$name].clone()).map_err(|error| Error::new(error.to_string()))?
    };
}

fn mountain(request: &Value, bytes: &[u8]) -> Result<Mountain> {
    let tables = Tables::built_in();
    if !request["recipe"].is_null() {
        let recipe: MountainRecipe = field!(request, "recipe");
        return Mountain::roll(&recipe, &tables);
    }
    let opened = Mountain::open_file(bytes, &tables).unwrap_or_else(|| {
        Err(Error::new(
            "this is not a mountain's code, file, picture or sketch, or it has a typo",
        ))
    })?;
    match request["reroll"].as_str() {
        Some(part) => opened.rerolled(&[part.into()], &tables),
        None => Ok(opened),
    }
}

fn shown(request: &Value) -> Result<Presentation> {
    let rules: Rules = field!(request, "rules");
    let light: Option<Light> = field!(request, "light");
    Ok(Presentation {
        rules,
        light: light.unwrap_or_default(),
        units: rules.units(),
        ..Presentation::default()
    })
}

/// Starts an expedition or moves it on, and says how it then stands.
fn day(view: &MountainView, request: &Value) -> Result<Value> {
    let party: Party = field!(request, "party");
    let game = MountainGame::new(view, &party, Outfit::default())?;
    let trek: Option<Trek> = field!(request, "trek");
    let seed: u64 = field!(request, "seed");
    let mut trek = trek.unwrap_or_else(|| game.start(seed));
    let orders: Vec<Order> = field!(request, "orders");
    let mut lines = Vec::new();
    for order in &orders {
        lines.extend(game.act(&mut trek, order)?);
    }
    let draft: Order = field!(request, "draft");
    let morning = game.morning(&trek, &draft)?;
    Ok(json!({ "trek": trek, "lines": lines, "morning": morning }))
}

fn answer(request: &str, bytes: &[u8]) -> Result<Vec<u8>> {
    let request: Value =
        serde_json::from_str(request).map_err(|error| Error::new(error.to_string()))?;
    let mountain = mountain(&request, bytes)?;
    let shown = shown(&request)?;
    let view = MountainView::new(&mountain, shown);
    let press = MountainPress::new(&view).beside(&[]);
    let answer = match (request["sheet"].as_str(), request["party"].is_null()) {
        (Some(sheet), _) => return press.print(sheet.parse()?),
        (None, false) => day(&view, &request)?,
        (None, true) => json!({
            "file": mountain.to_json(), "code": mountain.code, "name": mountain.name,
            "slug": text::slug(&mountain.name), "key": press.key_html(),
            "sheet": shown.rules.sheet(), "party": Party::default().under(shown.rules)?,
        }),
    };
    Ok(answer.to_string().into())
}

/// Rolls the request's `recipe`, or opens `bytes`. Gives the `sheet` that is asked for, or as JSON the `party`'s
/// day, or else the mountain. A refusal is thrown as a string.
#[wasm_bindgen]
pub fn ask_mountain(request: &str, bytes: &[u8]) -> Result<Vec<u8>, String> {
    answer(request, bytes).map_err(|error| error.to_string())
}
