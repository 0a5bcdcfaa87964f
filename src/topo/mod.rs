//! The pictures of a cliff, in pen and wash. One plate, drawn from what can be seen from the ground, is under them all.

mod battle;
pub(crate) mod country;
mod depths;
pub(crate) mod emblems;
mod flower;
mod frame;
pub(crate) mod land;
pub(crate) mod light;
pub(crate) mod palette;
pub(crate) mod pen;
mod plate;
mod players;
mod rock;
pub(crate) mod sheets;
mod sight;
pub(crate) mod stroke;
mod works;

use std::sync::OnceLock;

pub use battle::BattleMap;
pub use flower::flower;
pub use frame::Frame;
use kurbo::{Rect, Size};

use crate::View;
use crate::cliff::pt;
use crate::dice::Stream;
use crate::rules::PlayersWindow;
use crate::scene::{Figure, Scene};
use pen::Pen;
pub(crate) use plate::mount;
pub(crate) use players::Handout;
pub(crate) use rock::field::Grid;
pub use sheets::labels::Tag;
use sheets::{hexmap, keyed, trail};
use sight::Sight;

/// The widest and tallest picture that virtual tabletops take without scaling it down.
const VTT_SIDE: f64 = 4096.0;

pub struct Atlas<'a> {
    view: View<'a>,
    frame: Frame,
    handout: Handout<'a>,
    /// The topo's overlay, and its labels that lead to entries of the key.
    keyed: OnceLock<(Vec<Figure>, Vec<Tag>)>,
    hexes: OnceLock<Vec<Figure>>,
}

/// The whole face, with no grid and no secrets. A grid of flat-topped hexes fits it with a whole hex at the top left.
pub struct Vtt {
    pub scene: Scene,
    /// From flat to flat.
    pub hex_px: u32,
    /// Places things on it.
    pub frame: Frame,
}

impl<'a> Atlas<'a> {
    /// Nothing is drawn until a picture is asked for.
    pub fn new(view: View<'a>) -> Self {
        Self::in_frame(view, Frame::of(view.cliff))
    }

    /// Leaves out what a picture of the view's width could not show, if that is much.
    pub(crate) fn coarse(view: View<'a>) -> Option<Self> {
        let frame = Frame::of(view.cliff).coarse(view.shown.px)?;
        Some(Self::in_frame(view, frame))
    }

    fn in_frame(view: View<'a>, frame: Frame) -> Self {
        Self {
            view,
            frame,
            handout: Handout::of(view, frame),
            keyed: OnceLock::new(),
            hexes: OnceLock::new(),
        }
    }

    pub fn frame(&self) -> &Frame {
        &self.frame
    }

    fn pen(&self) -> Pen {
        Pen::new(self.view.shown.style, Stream::new(0))
    }

    fn sheet(&self, overlay: impl FnOnce(&mut Pen)) -> Scene {
        self.handout.sheet(overlay)
    }

    pub(crate) fn handout(&self) -> &Handout<'a> {
        &self.handout
    }

    /// The referee's keyed topo.
    pub fn topo(&self) -> Scene {
        self.sheet(|pen| pen.figures = self.topo_overlay().into())
    }

    fn keyed(&self) -> &(Vec<Figure>, Vec<Tag>) {
        self.keyed.get_or_init(|| {
            let mut pen = self.pen();
            let tags = keyed::draw(&mut pen, &self.view, &self.frame).tags;
            (pen.figures, tags)
        })
    }

    /// What the topo adds to the plate. It does not wait for the plate to be drawn.
    pub(crate) fn topo_overlay(&self) -> &[Figure] {
        &self.keyed().0
    }

    /// The same for the hex map.
    pub(crate) fn hexmap_overlay(&self) -> &[Figure] {
        self.hexes.get_or_init(|| {
            let mut pen = self.pen();
            hexmap::draw(&mut pen, &self.view, &self.frame);
            pen.figures
        })
    }

    /// The labels of the topo that lead to entries of the key. They cost nothing once the topo has been drawn.
    pub fn tags(&self) -> &[Tag] {
        &self.keyed().1
    }

    /// A big wall as it can be read on one page, and its labels that lead to entries of the key.
    pub fn overview(&self) -> (Scene, Vec<Tag>) {
        let mut tags = Vec::new();
        let scene =
            self.sheet(|pen| tags = sheets::overview::draw(pen, &self.view, &self.frame).tags);
        (scene, tags)
    }

    pub fn hexmap(&self) -> Scene {
        self.sheet(|pen| pen.figures = self.hexmap_overlay().into())
    }

    /// The wall as the party sees it from the ground.
    pub fn players(&self) -> Scene {
        self.handout.picture()
    }

    /// What a party earns by reading the face: the players' picture, with the pitches that show and how hard each looks.
    pub fn scouted(&self) -> Scene {
        self.handout.scouted()
    }

    /// What a party has seen of the routes so far, to lay over the players' picture.
    pub fn trail(&self, seen: &PlayersWindow) -> Vec<Figure> {
        let mut pen = self.pen();
        trail::draw(&mut pen, &self.view, &self.frame, seen);
        pen.figures
    }

    /// The room that each stance and label takes on the topo, and on the hex map.
    pub fn labels(&self) -> [Vec<Rect>; 2] {
        [keyed::draw, hexmap::draw].map(|draw| draw(&mut self.pen(), &self.view, &self.frame).taken)
    }

    /// The frame of [`Self::vtt`], and its hexes from flat to flat. Two columns lie to the left of the cliff's hex 0101,
    /// and as many whole rows above it as its sky and its goal need.
    pub fn vtt_frame(&self) -> (Frame, u32) {
        let cliff = self.view.cliff;
        let grid = &self.view.cliff.hex_grid;
        let ceiling = cliff.rock.top.y + works::headroom_m(&Sight::of(cliff));
        let above = ((ceiling - grid.origin.y) / grid.size_m - 0.5)
            .ceil()
            .max(1.0)
            + 0.5;
        let columns = f64::from(grid.columns) + 4.0;
        let rows = f64::from(grid.rows) + 1.0 + above;
        let wide = (1.5 * columns + 0.5) / 3.0_f64.sqrt();
        let hex_px = (VTT_SIDE / wide.max(rows))
            .min(grid.size_m * self.frame.scale.max(14.0))
            .max(1.0) as u32
            / 2
            * 2;
        let hex = f64::from(hex_px);
        let scale = f64::from(hex_px) / grid.size_m;
        let corner = grid.origin
            + pt(
                -2.0 * grid.stride_m() - grid.size_m / 3.0_f64.sqrt(),
                above * grid.size_m,
            );
        (
            Frame::bare(
                Size::new((wide * hex).round(), rows * hex),
                corner,
                scale,
                cliff.rock.grain,
            ),
            hex_px,
        )
    }

    pub fn vtt(&self) -> Vtt {
        let (frame, hex_px) = self.vtt_frame();
        self.handout.vtt(frame, hex_px)
    }
}
