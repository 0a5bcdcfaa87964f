//! The pictures on show, painted a screenful at a time.

use std::rc::Rc;

use cragsmith::front::scene::{Canvas, Scene};
use cragsmith::press::Press;
use cragsmith::{Cliff, Error, Presentation, View};
use kurbo::Rect;
use schemars::JsonSchema;
use self_cell::self_cell;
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

self_cell!(
    /// A cliff with its press, which draws each picture when it is first wanted.
    pub struct Pictures {
        owner: Rc<Cliff>,
        #[not_covariant]
        dependent: Press,
    }
);

impl Pictures {
    pub fn of(cliff: Rc<Cliff>, shown: Presentation) -> Self {
        Self::new(cliff, |cliff| Press::new(View::new(cliff, shown)))
    }

    fn get(&self, layer: Layer) -> Option<&Scene> {
        self.with_dependent(|_, press| match layer {
            Layer::Topo => Some(&**press.topo()),
            Layer::Hexes => Some(&**press.hexmap()),
            Layer::Players => Some(&**press.players()),
            Layer::Range | Layer::Country => None,
        })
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
