//! The key as HTML, and the places on the pictures that lead to its entries.

use std::collections::BTreeMap;

use cragsmith::document::Spots;
use cragsmith::press::Press;
use cragsmith::topo::Frame;
use serde_json::json;
use wasm_bindgen::prelude::*;

use crate::{Answer, Desk, edit};

#[wasm_bindgen]
impl Desk {
    pub fn key(&self) -> Answer {
        let (cliff, press, frame) = (
            &self.cliff,
            Press::new(self.view()),
            &Frame::of(&self.cliff),
        );
        let topo = self
            .pictures
            .get("topo")
            .ok_or(cragsmith::Error::new("there is no cliff to key"))?;
        let spots = Spots {
            view: self.view(),
            frame,
        };
        let ways = cliff
            .stances
            .iter()
            .map(|stance| &stance.id)
            .chain(cliff.pitches.iter().map(|pitch| &pitch.id));
        let wholes = [("cliff", "name"), ("encounters", "encounters")];
        let answer = json!({
            "subtitle": press.key().subtitle,
            "sections": Vec::from_iter(press.key().contents()),
            "entries": press.entries(),
            "editable": Vec::from_iter(edit::parts(cliff).into_iter().map(|part| part.id)),
            "rerolls": BTreeMap::from_iter(ways.map(|id| (&id[..], &id[..])).chain(wholes)),
            "spots": { "topo": spots.ways(topo) + &spots.captions(topo), "hexes": spots.hexes() },
        });
        Ok(answer.to_string())
    }
}
