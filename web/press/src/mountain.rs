//! The mountain page's calls. Data crosses as JSON, in the shapes that `Shapes` lists.

use cragsmith::cliff::{Climate, RockKind};
use cragsmith::front::text;
use cragsmith::mountain::{
    Morning, Mountain, MountainGame, MountainPress, MountainRecipe, MountainShape, MountainSheet,
    MountainView, Order, Outfit, Trek, TrekLine,
};
use cragsmith::rules::Party;
use cragsmith::view::Rules;
use cragsmith::{Presentation, Tables};
use schemars::JsonSchema;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use wasm_bindgen::prelude::*;

use crate::stored_tables;

/// A refusal is thrown as a string.
type Answer<T = String> = Result<T, String>;

fn refused(error: impl ToString) -> String {
    error.to_string()
}

fn read<T: DeserializeOwned>(json: &str) -> Answer<T> {
    serde_json::from_str(json).map_err(refused)
}

fn write(value: &impl Serialize) -> Answer {
    serde_json::to_string(value).map_err(refused)
}

/// A mountain that has been put on the desk.
#[derive(Serialize, JsonSchema)]
struct Peak {
    /// The text of `mountain.json`.
    file: String,
    code: Option<String>,
    name: String,
    slug: String,
    /// Its plot's id.
    plot: String,
    /// It stays the same through rerolls, which change the words and the code but not the ground.
    ground: String,
    /// HTML that the library escaped.
    key: String,
    notes: Vec<String>,
}

/// The words of the page's menus, and what an expedition usually has.
#[derive(Serialize, JsonSchema)]
struct PeakMenus {
    rock: &'static [&'static str],
    climate: Vec<Climate>,
    shape: &'static [&'static str],
    sheets: &'static [&'static str],
    outfit: Outfit,
}

/// What stays the same through an expedition.
#[derive(Serialize, Deserialize, JsonSchema)]
struct Muster {
    rules: Rules,
    party: Party,
    outfit: Outfit,
}

#[derive(Serialize, JsonSchema)]
struct Day {
    trek: Trek,
    lines: Vec<TrekLine>,
    morning: Morning,
}

/// All that the cliff page needs to play a crux.
#[derive(Serialize, JsonSchema)]
struct Crux {
    /// The text of `cliff.json`.
    file: String,
    party: Party,
    /// The engine's own state, which the page only keeps.
    climb: String,
}

/// The mountain on show, with the tables beside it. A call that is refused changes nothing.
#[wasm_bindgen]
#[derive(Default)]
pub struct MountainDesk {
    tables: Tables,
    shown: Presentation,
    mountain: Mountain,
}

#[wasm_bindgen]
impl MountainDesk {
    /// Has no mountain until one is rolled or opened.
    pub fn empty() -> Self {
        Self {
            tables: Tables::built_in(),
            ..Self::default()
        }
    }

    pub fn menus(&self) -> Answer {
        write(&PeakMenus {
            rock: RockKind::WORDS,
            climate: MountainRecipe::climates(),
            shape: MountainShape::WORDS,
            sheets: MountainSheet::WORDS,
            outfit: Outfit::default(),
        })
    }

    pub fn present(&mut self, shown: &str) -> Answer<()> {
        self.shown = read(shown)?;
        Ok(())
    }

    pub fn use_tables(&mut self, files: &str) -> Answer<()> {
        let (sources, choices) = stored_tables::unpack(read(files)?);
        self.tables = Tables::with_choices(&sources, &choices).map_err(refused)?;
        Ok(())
    }

    /// `recent` is the plots of the last mountains, the newest first. The seed is moved on to avoid them.
    pub fn roll(&mut self, recipe: &str, recent: Option<Vec<String>>) -> Answer {
        let mut recipe: MountainRecipe = read(recipe)?;
        if let Some(recent) = recent {
            recipe = recipe.avoiding(&recent, &self.tables).map_err(refused)?;
        }
        self.put(Mountain::roll(&recipe, &self.tables))
    }

    /// A code, or a file of any kind that stands for a mountain.
    pub fn open(&mut self, bytes: &[u8]) -> Answer {
        let opened = Mountain::open_file(bytes, &self.tables);
        self.put(
            opened.ok_or(
                "this is not a mountain's code, file, picture or sketch, or it has a typo",
            )?,
        )
    }

    pub fn reroll(&mut self, part: &str) -> Answer {
        self.put(self.mountain.rerolled(&[part.into()], &self.tables))
    }

    pub fn print(&self, sheet: &str) -> Answer<Vec<u8>> {
        let view = MountainView::new(&self.mountain, self.shown);
        let press = MountainPress::new(&view).beside(&[]);
        press
            .print(sheet.parse().map_err(refused)?)
            .map_err(refused)
    }

    /// Plays the orders, and says how the expedition then stands. With no trek, it starts one from the seed.
    pub fn day(&self, muster: &str, trek: &str, orders: &str, draft: &str, seed: u32) -> Answer {
        let muster: Muster = read(muster)?;
        let view = self.view(muster.rules);
        let game = MountainGame::new(&view, &muster.party, muster.outfit).map_err(refused)?;
        let mut trek = read::<Option<Trek>>(trek)?.unwrap_or_else(|| game.start(seed.into()));
        let mut lines = Vec::new();
        for order in read::<Vec<Order>>(orders)? {
            lines.extend(game.act(&mut trek, &order).map_err(refused)?);
        }
        let morning = game.morning(&trek, &read(draft)?).map_err(refused)?;
        write(&Day {
            trek,
            lines,
            morning,
        })
    }

    pub fn crux(&self, muster: &str, trek: &str, order: &str) -> Answer {
        let muster: Muster = read(muster)?;
        let view = self.view(muster.rules);
        let game = MountainGame::new(&view, &muster.party, muster.outfit).map_err(refused)?;
        let start = game.start_crux(&read(trek)?, &read(order)?, &self.tables);
        let start = start.map_err(refused)?;
        write(&Crux {
            file: start.cliff.to_json(),
            party: start.party,
            climb: write(&start.climb)?,
        })
    }
}

impl MountainDesk {
    fn view(&self, rules: Rules) -> MountainView<'_> {
        MountainView::new(
            &self.mountain,
            Presentation {
                rules,
                ..self.shown
            },
        )
    }

    fn put(&mut self, mountain: cragsmith::Result<Mountain>) -> Answer {
        self.mountain = mountain.map_err(refused)?;
        let mountain = &self.mountain;
        let view = MountainView::new(mountain, self.shown);
        let press = MountainPress::new(&view);
        let legs = mountain
            .legs
            .iter()
            .map(|leg| (&leg.from, &leg.to, leg.days));
        write(&Peak {
            file: mountain.to_json(),
            code: mountain.code.clone(),
            name: mountain.name.clone(),
            slug: text::slug(&mountain.name),
            plot: mountain.plot.id.clone(),
            ground: write(&(mountain.bulk.ink, mountain.height_m, Vec::from_iter(legs)))?,
            key: press.key_html(),
            notes: press.notes(),
        })
    }
}

/// `web/types` turns their schema into TypeScript at every build. Whatever these hold is included.
#[cfg(test)]
#[derive(JsonSchema)]
#[expect(dead_code, reason = "only its schema is wanted")]
struct Shapes {
    crux: Crux,
    day: Day,
    menus: PeakMenus,
    muster: Muster,
    peak: Peak,
    recipe: MountainRecipe,
}

/// It is a test so that none of it is built into the module.
#[test]
fn write_schema() -> std::io::Result<()> {
    let settings = schemars::generate::SchemaSettings::draft07().for_serialize();
    let schema = settings.into_generator().into_root_schema_for::<Shapes>();
    std::fs::write("../target/mountain-shapes.json", write(&schema).unwrap())
}
