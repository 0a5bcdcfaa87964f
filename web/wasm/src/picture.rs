//! The pictures on show, painted a screenful at a time.

use std::rc::Rc;

use cragsmith::front::scene::{Canvas, Scene};
use cragsmith::front::topo::Frame;
use cragsmith::press::{Press, Sheet};
use cragsmith::{Cliff, Error, Presentation, View};
use kurbo::Rect;
use schemars::JsonSchema;
use self_cell::self_cell;
use serde::{Deserialize, Serialize};
use wasm_bindgen::prelude::*;

use crate::{Answer, Desk, read};

/// At this scale or under, a picture has a coarser plate, which is quicker to draw.
const SMALL: f64 = 0.55;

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
        let px = Some((SMALL * Frame::of(&cliff).size.width) as u32);
        let shown = Presentation { px, ..shown };
        Self::new(cliff, |cliff| Press::new(View::new(cliff, shown)))
    }

    fn get(&self, layer: Layer, scale: f64) -> Option<&Scene> {
        let scene = self.with_dependent(|_, press| match (layer, scale <= SMALL) {
            (Layer::Topo, true) => press.small(Sheet::Topo),
            (Layer::Topo, false) => Some(press.topo()),
            (Layer::Hexes, true) => press.small(Sheet::Hexmap),
            (Layer::Hexes, false) => Some(press.hexmap()),
            (Layer::Players, true) => press.small(Sheet::Players),
            (Layer::Players, false) => Some(press.players()),
            (Layer::Range | Layer::Country, _) => None,
        });
        scene.map(|scene| &**scene)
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
            .or_else(|| self.pictures.get(layer, f64::from(width) / across))
            .ok_or_else(|| Error::new("there is no such picture to show"))?;
        let canvas = Canvas::over(
            Rect::from_origin_size((left, top), (across, down)),
            width,
            height,
        );
        Ok(canvas.paint(&scene.plate).paint(&scene.overlay).rgba())
    }
}
