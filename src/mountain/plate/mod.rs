//! The mountain's pictures. One plate lies under the referee's, the players' and the scouted one.

mod build;
mod cover;
mod inking;
mod panorama;
mod relief;
mod routes;
mod sights;
mod valley;
mod village;

use std::sync::Arc;

use kurbo::{Shape, Size};

use self::panorama::Panorama;
use self::routes::Lines;
use self::valley::Valley;
use super::MountainView;
use crate::dice::Stream;
use crate::scene::{Figure, Scene};
use crate::topo::country::Country;
use crate::topo::land::sky::Backdrop;
use crate::topo::light::Lighting;
use crate::topo::palette::Palette;
use crate::topo::pen::Pen;
use crate::topo::sheets::margins;
use crate::topo::{Frame, Tag, mount};

const PICTURE: Size = Size::new(1500.0, 1290.0);
/// The far ranges stand on this share of the way down the picture.
const HORIZON: f64 = 0.82;

pub(super) struct Plate<'a> {
    view: &'a MountainView<'a>,
    frame: Frame,
    lines: Lines,
    figures: Arc<[Figure]>,
}

impl<'a> Plate<'a> {
    pub fn new(view: &'a MountainView<'a>) -> Self {
        let mountain = view.mountain;
        let frame = Frame::of_panorama(PICTURE, HORIZON);
        let mut sheet = Pen::new(view.shown.style, Stream::new(mountain.bulk.ink.into()));
        let lighting = Lighting::plain(view.shown);
        let country = Country::of(&view.view().cliff.environs, &mut sheet.dice.fork("country"));
        let country = &lighting.over(country);
        let palette = &Palette::in_light_of(country);
        let panorama = &Panorama::new(mountain, &frame);
        let lines = Lines::new(mountain, panorama, &frame);
        sheet.put(Figure::Fill {
            path: frame.size.to_rect().to_path(0.1),
            colour: sheet.paper,
        });
        let backdrop = Backdrop {
            frame: &frame,
            palette,
            country,
        };
        lighting.backdrop(&mut sheet, &backdrop);
        let mut land = sheet.fresh("land");
        panorama.ink(&mut land, palette, country);
        let valley = Valley {
            panorama,
            palette,
            country,
            mountain,
            village: lines.camps[0],
        };
        valley.draw(&mut land);
        for sight in &lines.sights {
            sight.draw(&mut land, palette);
        }
        lighting.lay(&mut sheet, land, &frame, country);
        mount(&mut sheet, &frame);
        Self {
            view,
            frame,
            lines,
            figures: sheet.figures.into(),
        }
    }

    #[cfg(feature = "pdf")]
    pub fn frame(&self) -> &Frame {
        &self.frame
    }

    fn sheet(&self, overlay: impl FnOnce(&mut Pen)) -> Scene {
        let mut pen = Pen::new(self.view.shown.style, Stream::new(0));
        margins::title(
            &mut pen,
            &self.frame,
            &self.view.mountain.name,
            &self.view.description(),
        );
        overlay(&mut pen);
        Scene {
            size: self.frame.size,
            plate: self.figures.clone(),
            overlay: pen.figures,
        }
    }

    /// The referee's picture, and its marks that lead to entries of the key.
    pub fn keyed(&self) -> (Scene, Vec<Tag>) {
        let mut tags = Vec::new();
        let scene = self.sheet(|pen| {
            tags = self.lines.draw(pen, self.view, &self.frame, true);
            margins::share_code(pen, &self.frame, self.view.mountain.code.as_deref());
        });
        (scene, tags)
    }

    /// The mountain as anyone sees it, and why the party has come.
    pub fn players(&self) -> Scene {
        self.sheet(|pen| {
            margins::caption(
                pen,
                &self.frame,
                &self.view.plain(&self.view.mountain.plot.text),
            )
        })
    }

    /// What a party earns by reading the mountain: the routes and their Classes, and no hazard.
    pub fn scouted(&self) -> Scene {
        self.sheet(|pen| drop(self.lines.draw(pen, self.view, &self.frame, false)))
    }
}
