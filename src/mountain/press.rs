//! The sheets of one mountain, as the bytes of their files.

use std::sync::{Arc, OnceLock};

use super::plate::Plate;
use super::{MountainView, key};
use crate::Result;
use crate::document::{Document, Element, MapPage};
use crate::scene::{Canvas, Scene};
use crate::share::Enclosure;
use crate::topo::Tag;

keywords! {
    /// A file that can be made of a mountain. The default ones come first.
    MountainSheet, "mountain's file" {
        Booklet = "mountain.pdf", Page = "mountain.html", Picture = "mountain.png", Players = "players.png",
        Scouted = "scouted.png", Key = "key.md", MountainFile = "mountain.json",
        PictureSvg = "mountain.svg", PlayersSvg = "players.svg",
    }
}

impl MountainSheet {
    /// Whether it is written when no files are named.
    pub fn is_default(self) -> bool {
        self <= Self::MountainFile
    }
}

/// Prints sheets, from any number of threads. What they share is made once, by the first that needs it.
pub struct MountainPress<'a> {
    view: &'a MountainView<'a>,
    has_picture_beside: bool,
    key: OnceLock<Document>,
    plate: OnceLock<Plate<'a>>,
    keyed: OnceLock<(Arc<Scene>, Vec<Tag>)>,
    painted: OnceLock<Result<Canvas>>,
}

impl<'a> MountainPress<'a> {
    pub fn new(view: &'a MountainView<'a>) -> Self {
        Self {
            view,
            has_picture_beside: true,
            key: OnceLock::new(),
            plate: OnceLock::new(),
            keyed: OnceLock::new(),
            painted: OnceLock::new(),
        }
    }

    /// Says which sheets will lie in the folder, so that `key.md` shows the picture only if it is there.
    #[must_use]
    pub fn beside(self, job: &[MountainSheet]) -> Self {
        Self {
            has_picture_beside: job.contains(&MountainSheet::Picture),
            ..self
        }
    }

    pub fn print(&self, sheet: MountainSheet) -> Result<Vec<u8>> {
        let px = self.view.shown.px;
        Ok(match sheet {
            MountainSheet::Booklet => self.booklet()?,
            MountainSheet::Page => self.page().into(),
            MountainSheet::Picture => self.enclosure().png(self.png(&self.keyed().0)?),
            MountainSheet::Players => self.png(&self.plate().players())?,
            MountainSheet::Scouted => self.png(&self.plate().scouted())?,
            MountainSheet::Key => self.illustrated().markdown().into(),
            MountainSheet::MountainFile => self.view.mountain.to_json().into(),
            MountainSheet::PictureSvg => self.keyed().0.svg(px).into(),
            MountainSheet::PlayersSvg => self.plate().players().svg(px).into(),
        })
    }

    /// The whole key.
    pub fn key(&self) -> &Document {
        self.key.get_or_init(|| key::document(self.view))
    }

    /// The key as HTML, with no page round it.
    pub fn key_html(&self) -> String {
        self.key().html()
    }

    /// What the referee should be told about the sheets.
    pub fn notes(&self) -> Vec<String> {
        Vec::from_iter(crate::press::lacking(self.key()))
    }

    fn plate(&self) -> &Plate<'a> {
        self.plate.get_or_init(|| Plate::new(self.view))
    }

    fn keyed(&self) -> &(Arc<Scene>, Vec<Tag>) {
        self.keyed.get_or_init(|| {
            let (scene, tags) = self.plate().keyed();
            (scene.into(), tags)
        })
    }

    fn enclosure(&self) -> Enclosure {
        Enclosure::of_json(&self.view.mountain.to_json())
    }

    fn png(&self, scene: &Scene) -> Result<Vec<u8>> {
        let paint = || Ok(Canvas::new(scene.size, self.view.shown.px)?.paint(&scene.plate));
        let painted = self.painted.get_or_init(paint).as_ref();
        Ok(painted.map_err(Clone::clone)?.png(&scene.overlay))
    }

    /// The key, with its picture and a log to fill in.
    fn illustrated(&self) -> Document {
        let mut document = self.key().clone();
        let picture = self.has_picture_beside.then(|| Element::Picture {
            file: MountainSheet::Picture.to_string(),
            caption: self.view.mountain.name.clone(),
        });
        document.sections[0].elements.splice(..0, picture);
        document
            .sections
            .push(key::log::section(self.view.mountain));
        document
    }

    fn page(&self) -> String {
        let (keyed, tags) = self.keyed();
        let page = MapPage {
            document: self.key(),
            maps: [keyed, &self.plate().players()],
            names: ["Routes", "Bare"],
            spots: [crate::document::tag_spots(tags), String::new()],
            spots_are: ["Camps and legs", "The bare mountain"],
            more: &[],
        };
        page.html(&self.enclosure().html())
    }

    #[cfg(not(feature = "pdf"))]
    fn booklet(&self) -> Result<Vec<u8>> {
        refuse!(
            "{} needs a build with the `pdf` feature",
            MountainSheet::Booklet
        )
    }

    /// The picture and the key on two pages, the rules on a third, then the log and the players' picture.
    #[cfg(feature = "pdf")]
    fn booklet(&self) -> Result<Vec<u8>> {
        use crate::document::{Booklet, Picture, words};

        let mountain = self.view.mountain;
        let mut booklet = Booklet::new(&mountain.name, mountain.code.as_deref(), self.view.shown);
        let (scene, tags) = self.keyed();
        let links = Vec::from_iter(tags.iter().map(|tag| (tag.room, &tag.id[..])));
        let mut adventure = self.key().clone();
        let reference = Document {
            sections: adventure.sections.split_off(key::ADVENTURE_SECTIONS),
            ..Document::default()
        };
        let frame = self.plate().frame();
        let scene = Picture::trimmed(scene, frame);
        booklet.key(&adventure, &Picture::of(&scene, frame, &links), &[]);
        booklet.reference(&reference);
        booklet.map(words("peak.log"), &key::log::form(self.view).into(), &[]);
        booklet.handout(words("booklet.handout"), &self.plate().players().into());
        Ok(booklet.finish())
    }
}
