//! The library as the page's worker calls it. Data crosses as JSON, in the shapes that `shapes.rs` lists.

// The first module leaves out the calls that use some of what is shared.
#![cfg_attr(not(feature = "whole"), allow(dead_code, unused_imports))]

#[cfg(feature = "whole")]
mod draw;
#[cfg(feature = "whole")]
mod dropped;
mod edit;
#[cfg(target_family = "wasm")]
mod fetched;
mod key;
#[cfg(feature = "whole")]
mod own_tables;
mod picture;
mod pins;
#[cfg(feature = "whole")]
mod play;
mod range;
mod refusal;
#[cfg(test)]
mod shapes;
#[cfg(feature = "whole")]
mod stored_tables;

use std::rc::Rc;

use cragsmith::front::edit::Rewritten;
use cragsmith::front::text;
use cragsmith::front::topo::Frame;
use cragsmith::share::{self, Opened};
use cragsmith::{Cliff, Error, Presentation, Tables, View};
use picture::Pictures;
use refusal::Answer;
use schemars::JsonSchema;
use serde::Serialize;
use serde::de::DeserializeOwned;
use wasm_bindgen::prelude::*;

fn read<T: DeserializeOwned>(json: &str) -> cragsmith::Result<T> {
    let value = serde_json::from_str(json).and_then(serde_json::from_value);
    value.map_err(|error| Error::new(error.to_string()))
}

fn write(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("every key is text")
}

/// A cliff that has been put on the desk.
#[derive(Serialize, JsonSchema)]
#[schemars(rename = "Cliff")]
struct Shown {
    /// The text of `cliff.json`.
    file: String,
    /// What follows the `#`.
    link: String,
    name: String,
    slug: String,
    size: [f64; 2],
    edition: u8,
    /// Its plot's id.
    plot: Option<String>,
    facts: pins::Pins,
    notes: Vec<String>,
}

/// The cliff on show, with the tables and the map beside it. A call that is refused changes nothing.
#[wasm_bindgen]
pub struct Desk {
    tables: Tables,
    shown: Presentation,
    cliff: Rc<Cliff>,
    pictures: Pictures,
    range: Option<range::Mapped>,
}

#[wasm_bindgen]
impl Desk {
    /// Has no cliff until one is rolled or opened.
    pub fn empty() -> Self {
        Self {
            tables: Tables::built_in(),
            shown: Presentation::default(),
            cliff: Rc::default(),
            pictures: Pictures::of(Rc::default(), Presentation::default()),
            range: None,
        }
    }

    /// Fills in what was not chosen, and gives the whole. It takes effect when a cliff or a range is next put on the
    /// desk.
    pub fn present(&mut self, chosen: &str) -> Answer {
        self.shown = read(chosen)?;
        if read::<serde_json::Value>(chosen)?["units"].is_null() {
            self.shown.units = self.shown.rules.units();
        }
        refusal::UNITS.set(self.shown.units);
        Ok(write(&self.shown))
    }

    pub fn menus(&self) -> String {
        write(&pins::menus(&self.tables, self.view()))
    }

    pub fn check_pins(&self, pins: &str) -> Answer<()> {
        Ok(read::<pins::Pins>(pins)?.plan().map(drop)?)
    }

    /// `recent` is the plots of the last cliffs, the newest first. The seed is moved on to avoid them.
    pub fn roll(&mut self, pins: &str, recent: Option<Vec<String>>) -> Answer {
        let pins: pins::Pins = read(pins)?;
        let edition = pins.edition()?;
        let mut recipe = pins.plan()?.recipe;
        if let Some(recent) = recent.filter(|_| edition == share::EDITION) {
            recipe = recipe.avoiding(&recent, &self.tables)?;
        }
        let cliff = share::generate_in(edition, &recipe, &self.tables)?;
        Ok(self.put(cliff.into()))
    }

    pub fn open_link(&mut self, link: &str) -> Answer {
        Ok(self.put(share::open_code(link, &self.tables)?))
    }
}

#[cfg_attr(feature = "whole", wasm_bindgen)]
impl Desk {
    pub fn open_file(&mut self, bytes: &[u8]) -> Answer {
        Ok(self.put(share::open_file(bytes, &self.tables)?))
    }

    pub fn reroll(&mut self, part: &str) -> Answer {
        let cliff = share::reroll(&self.cliff, &[part], &self.tables)?;
        let rewritten = Rewritten::between(&self.cliff, &cliff, &[part]);
        let notes = rewritten.iter().map(Rewritten::to_string).collect();
        Ok(self.put(Opened { cliff, notes }))
    }
}

impl Desk {
    fn view(&self) -> View<'_> {
        View::new(&self.cliff, self.shown)
    }

    fn put(&mut self, opened: Opened) -> String {
        write(&self.lay(opened))
    }

    fn lay(&mut self, Opened { cliff, notes }: Opened) -> Shown {
        self.cliff = cliff.into();
        self.pictures = Pictures::of(self.cliff.clone(), self.shown);
        let cliff = &self.cliff;
        let size = Frame::of(cliff).size;
        Shown {
            file: cliff.to_json(),
            link: share::link(cliff),
            name: cliff.name.clone(),
            slug: text::slug(&cliff.name),
            size: [size.width, size.height],
            edition: cliff.origin.edition,
            plot: cliff.plot.as_ref().map(|plot| plot.id.clone()),
            facts: pins::facts(self.view()),
            notes,
        }
    }
}
