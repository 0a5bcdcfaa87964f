//! The pictures on show, painted a screenful at a time.

use std::sync::Arc;

use cragsmith::Error;
use cragsmith::front::scene::{Canvas, Scene};
use cragsmith::press::Press;
use kurbo::Rect;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use wasm_bindgen::prelude::*;

use crate::{Answer, Desk, read};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Layer {
    Topo,
    Hexes,
    Players,
    Range,
    /// The range as its players know it.
    Country,
}

/// Left, top, width and height, in a picture's own pixels.
#[derive(Deserialize, JsonSchema)]
pub struct Part(f64, f64, f64, f64);

#[derive(Default)]
pub struct Pictures(Vec<(Layer, Arc<Scene>)>);

impl Pictures {
    pub fn of(press: &Press) -> Self {
        let all = [
            (Layer::Topo, press.topo()),
            (Layer::Hexes, press.hexmap()),
            (Layer::Players, press.players()),
        ];
        Self(all.map(|(layer, scene)| (layer, scene.clone())).into())
    }

    pub fn get(&self, layer: Layer) -> Option<&Scene> {
        self.0
            .iter()
            .find(|(name, _)| *name == layer)
            .map(|(_, scene)| &**scene)
    }
}

#[wasm_bindgen]
impl Desk {
    /// The pixels of one [`Part`] of a picture.
    pub fn paint(&self, layer: &str, part: &str, width: u16, height: u16) -> Answer<Vec<u8>> {
        let layer: Layer = read(layer)?;
        let Part(left, top, across, down) = read(part)?;
        let range = self.range.as_ref().and_then(|range| match layer {
            Layer::Range => Some(&range.scene),
            Layer::Country => Some(&range.players),
            _ => None,
        });
        let scene = range
            .or(self.pictures.get(layer))
            .ok_or_else(|| Error::new("there is no such picture to show"))?;
        let canvas = Canvas::over(
            Rect::from_origin_size((left, top), (across, down)),
            width,
            height,
        );
        Ok(canvas.paint(&scene.plate).paint(&scene.overlay).rgba())
    }
}
