//! The three pictures of a cliff and the plate under them, each made once.

use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use crate::scene::{Canvas, Figure, Raster, Scene, Tracing};
use crate::topo::Atlas;
use crate::{Result, View};

/// An overlay that may have been traced ahead of its sheet.
#[derive(Default)]
struct Ahead(Mutex<Option<Tracing>>);

impl Ahead {
    fn swap(&self, tracing: Option<Tracing>) -> Option<Tracing> {
        let mut held = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        std::mem::replace(&mut held, tracing)
    }
}

pub(super) struct Pictures<'a> {
    view: View<'a>,
    pub atlas: Atlas<'a>,
    topo: OnceLock<Arc<Scene>>,
    players: OnceLock<Arc<Scene>>,
    hexmap: OnceLock<Arc<Scene>>,
    topo_ahead: Ahead,
    hexmap_ahead: Ahead,
    plate: OnceLock<Result<Canvas>>,
    /// On a descent the players have a plate of their own, which hides the depths.
    rim_plate: OnceLock<Result<Canvas>>,
}

impl<'a> Pictures<'a> {
    pub fn new(view: View<'a>, atlas: Atlas<'a>) -> Self {
        Self {
            view,
            atlas,
            topo: OnceLock::new(),
            players: OnceLock::new(),
            hexmap: OnceLock::new(),
            topo_ahead: Ahead::default(),
            hexmap_ahead: Ahead::default(),
            plate: OnceLock::new(),
            rim_plate: OnceLock::new(),
        }
    }

    pub fn topo(&self) -> &Arc<Scene> {
        self.topo.get_or_init(|| self.atlas.topo().into())
    }

    pub fn players(&self) -> &Arc<Scene> {
        self.players.get_or_init(|| self.atlas.players().into())
    }

    pub fn hexmap(&self) -> &Arc<Scene> {
        self.hexmap.get_or_init(|| self.atlas.hexmap().into())
    }

    fn shows_every_label(&self) -> bool {
        self.atlas.frame().shows_every_label(self.view.shown.px)
    }

    pub fn trace_topo(&self) {
        if self.shows_every_label() {
            self.topo_ahead
                .swap(self.trace(self.atlas.topo_overlay()).ok());
        }
    }

    pub fn trace_hexmap(&self) {
        self.hexmap_ahead
            .swap(self.trace(self.atlas.hexmap_overlay()).ok());
    }

    /// A big wall's is its overview, unless it has been given the pixels for every label.
    pub fn topo_png(&self) -> Result<Vec<u8>> {
        if self.shows_every_label() {
            self.png(self.topo(), &self.topo_ahead)
        } else {
            self.png(&self.atlas.overview().0, &Ahead::default())
        }
    }

    pub fn hexmap_png(&self) -> Result<Vec<u8>> {
        self.png(self.hexmap(), &self.hexmap_ahead)
    }

    pub fn players_png(&self) -> Result<Vec<u8>> {
        Ok(self.players_plate()?.png(&self.players().overlay))
    }

    pub fn players_jpeg(&self) -> Result<Vec<u8>> {
        Ok(self.players_plate()?.jpeg(&self.players().overlay))
    }

    pub fn scouted_png(&self) -> Result<Vec<u8>> {
        Ok(self.players_plate()?.png(&self.atlas.scouted().overlay))
    }

    fn raster(&self) -> Result<Raster> {
        let frame = self.atlas.frame();
        Raster::new(frame.size, self.view.shown.px.or(frame.usual_px()))
    }

    fn trace(&self, overlay: &[Figure]) -> Result<Tracing> {
        Ok(self.raster()?.trace(overlay))
    }

    fn png(&self, scene: &Scene, ahead: &Ahead) -> Result<Vec<u8>> {
        let plate = self.painted(&self.plate, scene)?;
        let overlay = ahead
            .swap(None)
            .map_or_else(|| self.trace(&scene.overlay), Ok)?;
        Ok(plate.png_under(&overlay))
    }

    fn players_plate(&self) -> Result<&Canvas> {
        let plate = match self.view.cliff.is_descent() {
            true => &self.rim_plate,
            false => &self.plate,
        };
        self.painted(plate, self.players())
    }

    fn painted<'p>(
        &self,
        plate: &'p OnceLock<Result<Canvas>>,
        scene: &Scene,
    ) -> Result<&'p Canvas> {
        let plate = plate.get_or_init(|| Ok(self.raster()?.canvas().paint(&scene.plate)));
        plate.as_ref().map_err(Clone::clone)
    }
}
