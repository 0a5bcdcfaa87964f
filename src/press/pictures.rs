//! The three pictures of a cliff and the plate under them, each made once.

use std::sync::{Arc, OnceLock};

use crate::scene::{Canvas, Scene};
use crate::topo::Atlas;
use crate::{Result, View};

pub(super) struct Pictures<'a> {
    view: View<'a>,
    pub atlas: Atlas<'a>,
    topo: OnceLock<Arc<Scene>>,
    players: OnceLock<Arc<Scene>>,
    hexmap: OnceLock<Arc<Scene>>,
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

    /// A big wall's is its overview, unless it has been given the pixels for every label.
    pub fn topo_png(&self) -> Result<Vec<u8>> {
        if self.atlas.frame().shows_every_label(self.view.shown.px) {
            self.png(self.topo())
        } else {
            self.png(&self.atlas.overview().0)
        }
    }

    pub fn hexmap_png(&self) -> Result<Vec<u8>> {
        self.png(self.hexmap())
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

    fn png(&self, scene: &Scene) -> Result<Vec<u8>> {
        Ok(self.painted(&self.plate, scene)?.png(&scene.overlay))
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
        let px = self.view.shown.px.or(self.atlas.frame().usual_px());
        let plate = plate.get_or_init(|| Ok(Canvas::new(scene.size, px)?.paint(&scene.plate)));
        plate.as_ref().map_err(Clone::clone)
    }
}
