//! The key as HTML, and the places on the pictures that lead to its entries.

use std::collections::BTreeMap;

use cragsmith::cliff::{GROUND, SUMMIT};
use cragsmith::document::Spots;
use cragsmith::front::topo::Frame;
use cragsmith::press::Press;
use schemars::JsonSchema;
use serde::Serialize;
use wasm_bindgen::prelude::*;

use crate::picture::Layer;
use crate::{Answer, Desk, edit, write};

#[derive(Serialize, JsonSchema)]
pub struct Key<'a> {
    subtitle: &'a str,
    /// The id and title of each.
    sections: Vec<(&'a str, &'a str)>,
    /// HTML that the library escaped, by id.
    entries: BTreeMap<String, String>,
    editable: Vec<String>,
    /// The part that each entry's reroll names.
    rerolls: BTreeMap<&'a str, &'a str>,
    /// The id and name of each place that a battle map can be of, and whether a fight is likely there.
    places: Vec<(&'a str, String, bool)>,
    /// SVG that the library escaped.
    spots: BTreeMap<Layer, String>,
    /// What the referee should be told about the sheets.
    notes: Vec<String>,
}

#[wasm_bindgen]
impl Desk {
    pub fn key(&self) -> Answer {
        self.pictures
            .with_dependent(|_, press| self.key_from(press))
    }
}

impl Desk {
    fn key_from(&self, press: &Press) -> Answer {
        let cliff = &self.cliff;
        let frame = &Frame::of(cliff);
        let spots = Spots {
            view: self.view(),
            frame,
        };
        let ways = cliff
            .stances
            .iter()
            .map(|stance| &stance.id)
            .chain(cliff.pitches.iter().map(|pitch| &pitch.id));
        let fights = cliff.fights();
        let places = [GROUND, SUMMIT]
            .into_iter()
            .chain(ways.clone().map(|id| &id[..]));
        let places = places.map(|id| (id, self.view().place(id), fights.contains(&id)));
        let wholes = [("cliff", "name"), ("encounters", "encounters")];
        Ok(write(&Key {
            subtitle: &press.key().subtitle,
            sections: Vec::from_iter(press.key().contents()),
            notes: press.notes(),
            entries: press.entries(),
            editable: Vec::from_iter(edit::parts(cliff).into_iter().map(|part| part.id)),
            rerolls: BTreeMap::from_iter(ways.map(|id| (&id[..], &id[..])).chain(wholes)),
            places: places.collect(),
            spots: BTreeMap::from([
                (Layer::Topo, spots.topo(press.atlas().tags())),
                (Layer::Hexes, spots.hexes()),
            ]),
        }))
    }
}
