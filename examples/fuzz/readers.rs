//! Each reader: how its input is made, and all that the commands would go on to do with it.

use std::io::Write;
use std::sync::LazyLock;

use cragsmith::cliff::Prose;
use cragsmith::dice::{Dice, Stream};
use cragsmith::front::text;
use cragsmith::press::{Press, Sheet};
use cragsmith::range::{self, HexMap, Overview, Plan, Range, Reading};
use cragsmith::rules::{Expedition, Game, Party, PitchOdds, Stage};
use cragsmith::share::{self, Code, Enclosure};
use cragsmith::tables::Source;
use cragsmith::view::{Light, Paper, Rules, Style, Units};
use cragsmith::{Cliff, Presentation, Recipe, Result, Tables, View, generate, recipe};
use flate2::write::{GzEncoder, ZlibEncoder};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::mountains;
use crate::mutate::{self, is_deep};
use crate::samples::{self, CLIFFS, PACK, TABLES};

pub struct Reader {
    pub name: &'static str,
    pub make: fn(&mut Stream) -> Vec<u8>,
    pub read: fn(&[u8], &mut Stream) -> Result<()>,
}

#[rustfmt::skip]
pub const READERS: &[Reader] = &[
    Reader { name: "code", make: code, read: open_code },
    Reader { name: "link", make: link, read: open },
    Reader { name: "sheet", make: sheet, read: |input, _| share::open_file(input, &TABLES).map(drop) },
    Reader { name: "cliff-file", make: cliff_file, read: open },
    Reader { name: "sketch", make: sketch, read: open },
    Reader { name: "mountain-file", make: mountains::file, read: mountains::open },
    Reader { name: "mountain-sketch", make: mountains::sketch, read: mountains::open },
    Reader { name: "mountain-code", make: mountains::code, read: mountains::open },
    Reader { name: "dice", make: |dice| spoilt(dice.pick::<&str>(&samples::DICE), dice), read: short_words },
    Reader { name: "marks", make: |dice| spoilt(samples::MARKS, dice), read: marks },
    Reader { name: "party", make: |dice| toml(samples::PARTY, dice, |text| Party::from_toml(text).is_ok()), read: party },
    Reader { name: "toml-table", make: toml_table, read: |input, dice| pack(0, input, dice) },
    Reader { name: "list-table", make: |dice| spoilt(PACK[1].1, dice), read: |input, dice| pack(1, input, dice) },
    Reader { name: "csv-table", make: |dice| spoilt(PACK[2].1, dice), read: |input, dice| pack(2, input, dice) },
    Reader { name: "kept-table", make: |dice| spoilt(dice.pick::<&str>(&samples::KEPT_TABLES), dice), read: |input, dice| pack(1, input, dice) },
    Reader { name: "other-map", make: |dice| spoilt(dice.pick::<&str>(&samples::OTHER_MAPS), dice), read: map },
    Reader { name: "text-mapper", make: |dice| spoilt(samples::TEXT_MAPPER, dice), read: map },
    Reader { name: "spreadsheet", make: |dice| spoilt(dice.pick::<&str>(&samples::SPREADSHEETS), dice), read: map },
    Reader { name: "worldographer", make: worldographer, read: map },
    Reader { name: "azgaar", make: azgaar, read: map },
];

pub fn spoilt(sample: &str, dice: &mut Stream) -> Vec<u8> {
    if dice.chance(0.05) {
        mutate::bytes(sample.as_bytes(), dice)
    } else {
        mutate::text(sample, dice).into()
    }
}

/// Mostly a sound tree of extremes, and sometimes broken text.
pub fn json(
    sample: &Value,
    donor: &Value,
    dice: &mut Stream,
    is_sound: impl Fn(&Value) -> bool,
) -> Vec<u8> {
    if dice.chance(0.3) {
        return spoilt(&format!("{sample:#}"), dice);
    }
    mutate::tree(sample, donor, dice, is_sound)
        .to_string()
        .into()
}

pub fn toml(sample: &str, dice: &mut Stream, is_sound: impl Fn(&str) -> bool) -> Vec<u8> {
    if dice.chance(0.3) {
        return spoilt(sample, dice);
    }
    let tree = toml::from_str(sample).expect("TOML");
    let written = |tree: &Value| toml::to_string(tree);
    let tree = mutate::tree(&tree, &tree, dice, |tree| {
        written(tree).is_ok_and(|text| is_sound(&text))
    });
    written(&tree).unwrap_or_default().into()
}

/// Goes through a recipe, since a code that is only mistyped fails its check at once.
fn code(dice: &mut Stream) -> Vec<u8> {
    let recipe = |tree: &Value| Recipe::deserialize(tree).ok();
    let tree = mutate::tree(&samples::recipe(), &Value::Null, dice, |tree| {
        recipe(tree).is_some_and(|r| r.check().is_ok())
    });
    let code = Code {
        edition: share::EDITION,
        recipe: recipe(&tree).unwrap_or_default(),
        packs: None,
    }
    .to_string();
    if dice.chance(0.3) {
        spoilt(&format!("<page.html#{code}>"), dice)
    } else {
        code.into()
    }
}

fn link(dice: &mut Stream) -> Vec<u8> {
    let changes = json!([
        ["/name", "A"],
        ["/stances/0/room", 1],
        ["/rock/top", [9, 9]],
        ["/threads", []]
    ]);
    let sample = json!([CLIFFS[0].code, changes]);
    let edits = json(&sample, &Value::Null, dice, |tree| {
        tree[0] == sample[0] && tree[1][0][0] == "/name"
    });
    let mut packer = ZlibEncoder::new(Vec::new(), Default::default());
    let packed = packer
        .write_all(&edits)
        .and_then(|()| packer.finish())
        .expect("a vector");
    let link = format!(
        "{}~{}",
        share::EDITION,
        data_encoding::BASE32_NOPAD.encode(&packed)
    );
    if dice.chance(0.3) {
        spoilt(&link, dice)
    } else {
        link.into()
    }
}

fn sheet(dice: &mut Stream) -> Vec<u8> {
    static CARRIED: LazyLock<Enclosure> = LazyLock::new(|| Enclosure::new(&CLIFFS[0]));
    let blank = [
        &b"\x89PNG\r\n\x1a\n\0\0\0\x0dIHDR"[..],
        &[0; 21],
        b"IEND\0\0\0\0",
    ]
    .concat();
    if dice.chance(0.5) {
        mutate::bytes(&CARRIED.png(blank), dice)
    } else {
        spoilt(&CARRIED.html(), dice)
    }
}

fn cliff_file(dice: &mut Stream) -> Vec<u8> {
    static TREES: LazyLock<Vec<Value>> =
        LazyLock::new(|| CLIFFS.iter().map(|cliff| json!(cliff)).collect());
    let [sample, donor] = [(); 2].map(|()| dice.pick(&TREES));
    json(sample, donor, dice, |tree| {
        Cliff::deserialize(tree).is_ok_and(|cliff| cliff.check().is_ok())
    })
}

fn sketch(dice: &mut Stream) -> Vec<u8> {
    // Some keep only a few fields, and leave the rest to be rolled.
    let mut fields: toml::Table = samples::SKETCHES[usize::from(is_deep(dice) || dice.chance(0.2))]
        .parse()
        .expect("TOML");
    let share = *dice.pick(&[1.0, 0.6]);
    fields.retain(|_, _| dice.chance(share));
    toml(&fields.to_string(), dice, |text| {
        cragsmith::share::open_file(text.as_bytes(), &TABLES).is_ok()
    })
}

/// The example theme, or some built-in tables as part of it.
fn toml_table(dice: &mut Stream) -> Vec<u8> {
    let mut tables: toml::Table = PACK[0].1.parse().expect("TOML");
    if dice.chance(0.6) {
        let mut more = dice.pick(&samples::BUILT_IN).clone();
        more.retain(|table, _| !tables.contains_key(table));
        tables.extend(more);
    }
    toml(&tables.to_string(), dice, |text| {
        tables_with(0, text).is_ok()
    })
}

fn worldographer(dice: &mut Stream) -> Vec<u8> {
    let mut packer = GzEncoder::new(Vec::new(), Default::default());
    let packed = packer
        .write_all(&spoilt(samples::WORLDOGRAPHER, dice))
        .and_then(|()| packer.finish())
        .expect("a vector");
    if dice.chance(0.1) {
        mutate::bytes(&packed, dice)
    } else {
        packed
    }
}

fn azgaar(dice: &mut Stream) -> Vec<u8> {
    let sample = samples::azgaar();
    json(&sample, &sample, dice, |tree| {
        HexMap::read(tree.to_string().as_bytes(), &Reading::default()).is_ok()
    })
}

pub fn shown(dice: &mut Stream) -> Presentation {
    let rules = *dice.pick(Rules::ALL);
    let units = *dice.pick(Units::ALL);
    Presentation {
        rules,
        units,
        style: *dice.pick(Style::ALL),
        light: *dice.pick(Light::ALL),
        paper: *dice.pick(Paper::ALL),
        px: Some(200),
        moment: None,
    }
}

fn open_code(input: &[u8], dice: &mut Stream) -> Result<()> {
    let code: Code = text::decode(input)?.parse()?;
    assert_eq!(code.to_string().parse().as_ref(), Ok(&code));
    if is_deep(dice) {
        open(input, dice)
    } else {
        Ok(())
    }
}

fn open(input: &[u8], dice: &mut Stream) -> Result<()> {
    let cliff = share::open_file(input, &TABLES)?.cliff;
    if !is_deep(dice) {
        return Ok(());
    }
    for part in ["S1", "P2", "name", "encounters"] {
        share::reroll(&cliff, &[part], &TABLES).inspect(reopen).ok();
    }
    print(&cliff, 1.0, dice);
    climb(&cliff, Party::default(), dice).ok();
    Ok(())
}

/// Whatever is written must open again.
fn reopen(cliff: &Cliff) {
    Cliff::from_json(&cliff.to_json()).expect("a cliff file that was just written");
}

/// The key, and with the chance `drawn` the sheets that between them use every pen.
fn print(cliff: &Cliff, drawn: f64, dice: &mut Stream) {
    reopen(cliff);
    let press = Press::new(View::new(cliff, shown(dice)));
    let mut sheets = vec![Sheet::Key, Sheet::Encounters, Sheet::Hexes];
    if dice.chance(drawn) {
        sheets.extend([Sheet::Booklet, *dice.pick(Sheet::ALL)]);
    }
    for sheet in sheets {
        press
            .print(sheet)
            .expect("any sheet of a cliff that opened");
    }
    press.notes();
}

fn climb(cliff: &Cliff, party: Party, dice: &mut Stream) -> Result<()> {
    let rules = *dice.pick(Rules::ALL);
    let game = Game::new(
        View::new(
            cliff,
            Presentation {
                rules,
                ..shown(dice)
            },
        ),
        party,
    )?;
    let way = game.itinerary(&if dice.chance(0.1) {
        mutate::text("P1,P2", dice)
    } else {
        "easiest".into()
    })?;
    game.odds(&way, Some(20));
    game.situation(&game.play(&way, dice.die(1000).into()).0)
        .map(drop)
}

/// Dice, and the other things that are typed as one word.
fn short_words(input: &[u8], dice: &mut Stream) -> Result<()> {
    let typed = text::decode(input)?;
    let days = typed
        .parse::<Stage>()
        .and_then(|stage| Expedition::new(Rules::D100, &[stage], &Party::default()));
    let roll = typed.parse::<Dice>().inspect(|roll| {
        assert!(
            roll.results().contains(&roll.roll(|sides| dice.die(sides))),
            "{roll} rolls only its results"
        );
    });
    recipe::seed(&typed);
    roll.map(drop)
        .or(days.map(drop))
        .or(recipe::metres(&typed).map(drop))
}

fn marks(input: &[u8], dice: &mut Stream) -> Result<()> {
    View::new(&CLIFFS[0], shown(dice)).plain(&Prose::from(text::decode(input)?));
    Ok(())
}

fn party(input: &[u8], dice: &mut Stream) -> Result<()> {
    let party = Party::from_toml(&text::decode(input)?)?;
    let grade = dice.below(21) as i32;
    let down = dice.chance(0.5);
    PitchOdds::new(*dice.pick(Rules::ALL), grade, down, &party).ok();
    Stage::pitch(Rules::D100, grade, down)
        .and_then(|stage| Expedition::new(Rules::D100, &[stage], &party))
        .ok();
    if is_deep(dice) || dice.chance(0.1) {
        climb(dice.pick(&CLIFFS), party, dice)
    } else {
        Ok(())
    }
}

/// The example pack, with one of its files replaced.
fn tables_with(file: usize, text: &str) -> Result<Tables> {
    let mut sources = PACK.map(|(name, text)| Source {
        name: name.into(),
        text: text.into(),
    });
    sources[file].text = text.into();
    Tables::with(&sources)
}

fn pack(file: usize, input: &[u8], dice: &mut Stream) -> Result<()> {
    let tables = tables_with(file, &text::decode(input)?)?;
    for batch in tables.extra() {
        assert_eq!(
            batch.written().count(),
            batch.rows()?.1.len(),
            "every row can be shown"
        );
    }
    if !is_deep(dice) {
        return Ok(());
    }
    let recipe = Recipe {
        theme: Some("salt".into()),
        ..dice.pick(&CLIFFS).origin.recipe.clone()
    };
    let cliff = generate(&recipe, &tables)?;
    for batch in tables.extra() {
        cragsmith::front::tables::sample(&cliff, &batch.table, &tables, dice).ok();
    }
    print(&cliff, 0.1, dice);
    climb(&cliff, Party::default(), dice)
}

fn map(input: &[u8], dice: &mut Stream) -> Result<()> {
    let range = Range::new(
        HexMap::read(input, &Reading::default())?,
        "fuzz",
        &Plan::default(),
    );
    let shown = shown(dice);
    let mountain = dice.pick(&range.mountains);
    range
        .mountain(&mountain.hex)
        .expect("a hex by its own number");
    range.mountain(&mutate::text(&mountain.hex, dice)).ok();
    mountain.recipe.check().expect("a hex's own recipe");
    if !is_deep(dice) {
        return Ok(());
    }
    let lore = &range.lore(&TABLES)?;
    let mut listed = Vec::new();
    if range.mountains.len() < 5 && dice.chance(0.3) {
        for mountain in &range.mountains {
            let cliff = generate(&mountain.recipe, &TABLES)
                .inspect(reopen)
                .expect("a hex's cliff");
            listed.push(range.list(mountain, lore, View::new(&cliff, shown)));
        }
        range::spreadsheet(&listed);
        range.index(
            &listed,
            lore,
            range.gazetteer(&listed, &listed, lore, &TABLES, shown)?,
            Default::default(),
            &[],
        );
    }
    let overview = Overview::new(&range).scene(shown, lore);
    if dice.chance(0.1) {
        overview.png(None).expect("the overview");
    }
    Ok(())
}
