//! The module's scenes: the whole face under hexes, and each likely fight under squares.

use serde_json::{Value, json};

use super::Module;
use crate::Result;
use crate::cliff::{Point, along};
use crate::document::html::Markup;
use crate::topo::{BattleMap, Frame};
use crate::units::Units;

const SQUARE_GRID: u8 = 1;
/// Flat-topped columns, with a whole hex at the top left.
const HEX_GRID: u8 = 5;
/// Foundry allows no smaller pin.
const LEAST_PIN_PX: u32 = 32;

/// A battle map that has been painted. A big wall has many, so their drawings are not kept.
pub struct Fight {
    id: String,
    frame: Frame,
    square_px: u32,
    pub(super) picture: Vec<u8>,
}

impl Fight {
    pub fn of(map: &BattleMap) -> Result<Self> {
        Ok(Self {
            id: map.id.clone(),
            frame: map.frame,
            square_px: map.square_px,
            picture: map.scene.png(None)?,
        })
    }

    pub(super) fn file(&self) -> String {
        format!("{}.png", self.id)
    }
}

impl Module<'_> {
    pub(super) fn face(&self, background: &str) -> Value {
        let units = self.key.shown.units;
        let distance = (self.key.cliff.hex_grid.size_m * units.per_metre()).round();
        let size = self.vtt.hex_px;
        let grid =
            json!({ "type": HEX_GRID, "size": size, "distance": distance, "units": units.word() });
        let scene = self.scene("scene", &self.vtt.frame, background, grid, size / 4);
        self.stamped("scene", self.handout.name, scene)
    }

    /// It is kept off the navigation bar, where it would tell players where the fights are.
    pub(super) fn fight(&self, fight: &Fight, background: &str) -> Value {
        let units = self.key.shown.units;
        let distance = match units {
            Units::Feet => 5.0,
            Units::Metres => 1.5,
        };
        let size = fight.square_px;
        let grid = json!({ "type": SQUARE_GRID, "size": size, "distance": distance, "units": units.word() });
        let id = format!("scene {}", fight.id);
        let mut scene = self.scene(&id, &fight.frame, background, grid, size / 2);
        scene["navigation"] = false.into();
        scene["navName"] = self.words(self.handout.name).into();
        scene["journalEntryPage"] = self.id(self.pages[&*fight.id]).into();
        let place = self.key.place(&fight.id).plain();
        self.stamped(&id, &format!("{}: {place}", self.handout.name), scene)
    }

    /// With a pin for each stance and pitch that is on it.
    fn scene(&self, id: &str, frame: &Frame, background: &str, grid: Value, pin_px: u32) -> Value {
        let cliff = self.key.cliff;
        let pin = |place: &str, at: Point, icon: &str| {
            let at = frame.place(at).round();
            frame.picture.contains(at).then(|| json!({
                "_id": self.id(&format!("{id} pin {place}")), "entryId": self.id("journal"),
                "pageId": self.id(self.pages[place]), "x": at.x as i64, "y": at.y as i64,
                "text": self.key.place(place).plain(), "global": true, "iconSize": pin_px.max(LEAST_PIN_PX),
                "texture": { "src": format!("icons/svg/{icon}.svg") },
            }))
        };
        let stances = cliff.stances.iter();
        let stances = stances.filter_map(|stance| pin(&stance.id, stance.at(), "anchor"));
        let pitches = cliff.pitches.iter();
        let pitches =
            pitches.filter_map(|pitch| pin(&pitch.id, along(&pitch.line, 0.5).0, "mountain"));
        json!({
            "width": frame.size.width as u32, "height": frame.size.height as u32, "padding": 0,
            "background": { "src": background }, "grid": grid, "tokenVision": false, "fog": { "exploration": false },
            "journal": self.id("journal"), "ownership": { "default": 0 },
            "notes": Vec::from_iter(stances.chain(pitches)),
        })
    }
}
