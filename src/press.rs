//! The sheets of one cliff, as the bytes of their files.

use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

use kurbo::Size;

use crate::document::{Document, Element, Fight, Key, Module, OfflinePage};
use crate::scene::{Canvas, Scene};
use crate::share::Enclosure;
use crate::topo::{Atlas, BattleMap, Vtt};
use crate::{Result, View};

keywords! {
    /// A file that can be made of a cliff. The default ones come first, in the order that a summary names them.
    Sheet, "file" {
        Booklet = "cliff.pdf", Page = "cliff.html", Topo = "topo.png", Players = "players.png", Hexmap = "hexmap.png",
        Key = "key.md", Encounters = "encounters.md", CliffFile = "cliff.json",
        TopoSvg = "topo.svg", PlayersSvg = "players.svg", HexmapSvg = "hexmap.svg", Hexes = "hexes.csv",
        Scouted = "scouted.png", Vtt = "vtt.png", Foundry = "foundry.zip",
        PlayersJpeg = "players.jpg", VttJpeg = "vtt.jpg",
    }
}

impl Sheet {
    /// Whether it is written when no files are named.
    pub fn is_default(self) -> bool {
        self <= Self::CliffFile
    }

    /// Whether it is a battle map, whose grid a tabletop must be told.
    pub fn is_battle_map(self) -> bool {
        matches!(self, Self::Vtt | Self::VttJpeg)
    }

    fn is_lettered(self) -> bool {
        !matches!(
            self,
            Self::Key
                | Self::Encounters
                | Self::CliffFile
                | Self::Hexes
                | Self::Vtt
                | Self::VttJpeg
                | Self::Foundry
        )
    }
}

/// Roll20's flat-topped hexes are a little irregular: these are its steps across and down, in pixels.
const ROLL20_STEP: (f64, f64) = (69.585, 79.689);
const MOST_CHARACTERS_LISTED: usize = 20;

/// Prints sheets, from any number of threads. What they share is made once, by the first that needs it.
pub struct Press<'a> {
    view: View<'a>,
    job: Vec<Sheet>,
    key: OnceLock<Document>,
    enclosure: OnceLock<Enclosure>,
    atlas: OnceLock<Atlas<'a>>,
    topo: OnceLock<Arc<Scene>>,
    players: OnceLock<Arc<Scene>>,
    hexmap: OnceLock<Arc<Scene>>,
    plate: OnceLock<Result<Canvas>>,
    /// On a descent the players have a plate of their own, which hides the depths.
    rim_plate: OnceLock<Result<Canvas>>,
    vtt: OnceLock<Vtt>,
    vtt_png: OnceLock<Result<Vec<u8>>>,
    /// The id of the place that battle maps are of, if they are not of the whole face.
    around: Option<String>,
    battle_map: OnceLock<BattleMap>,
}

impl<'a> Press<'a> {
    pub fn new(view: View<'a>) -> Self {
        Self {
            view,
            job: Sheet::ALL
                .iter()
                .copied()
                .filter(|sheet| sheet.is_default())
                .collect(),
            key: OnceLock::new(),
            enclosure: OnceLock::new(),
            atlas: OnceLock::new(),
            topo: OnceLock::new(),
            players: OnceLock::new(),
            hexmap: OnceLock::new(),
            plate: OnceLock::new(),
            rim_plate: OnceLock::new(),
            vtt: OnceLock::new(),
            vtt_png: OnceLock::new(),
            around: None,
            battle_map: OnceLock::new(),
        }
    }

    /// Says which sheets will lie in the folder, if not the default ones, so that `key.md` shows only those pictures.
    #[must_use]
    pub fn beside(self, job: &[Sheet]) -> Self {
        Self {
            job: job.into(),
            ..self
        }
    }

    /// Makes `vtt.png` a close view of one place, for squares of 5 ft, and adds that view to `foundry.zip`. The place
    /// is a stance (`S4`), a pitch (`P7`), `top` or `foot`.
    pub fn around(self, place: &str) -> Result<Self> {
        Ok(Self {
            around: Some(BattleMap::place(self.view.cliff, place)?),
            battle_map: OnceLock::new(),
            ..self
        })
    }

    pub fn print(&self, sheet: Sheet) -> Result<Vec<u8>> {
        let key = Key(self.view);
        let px = self.view.shown.px;
        Ok(match sheet {
            Sheet::Booklet => self.booklet()?,
            Sheet::Page => self.page().html(&self.enclosure().html()).into(),
            Sheet::Topo => self.enclosure().png(self.topo_png()?),
            Sheet::Players => self.players_plate()?.png(&self.players().overlay),
            Sheet::Hexmap => self.enclosure().png(self.png(self.hexmap())?),
            Sheet::Key => self.illustrated().markdown().into(),
            Sheet::Encounters => key.encounter_sheet().markdown().into(),
            Sheet::CliffFile => self.view.cliff.to_json().into(),
            Sheet::TopoSvg => self.topo().svg(px).into(),
            Sheet::PlayersSvg => self.players().svg(px).into(),
            Sheet::HexmapSvg => self.hexmap().svg(px).into(),
            Sheet::Hexes => key.hex_rows().csv(),
            Sheet::Scouted => self.players_plate()?.png(&self.atlas().scouted().overlay),
            Sheet::Vtt => match self.battle_map() {
                Some(map) => map.scene.png(None)?,
                None => self.vtt_png()?,
            },
            Sheet::PlayersJpeg => self.players_plate()?.jpeg(&self.players().overlay),
            Sheet::VttJpeg => match self.battle_map() {
                Some(map) => map.scene.jpeg(None)?,
                None => self.vtt().scene.jpeg(None)?,
            },
            Sheet::Foundry => self.module()?,
        })
    }

    /// The whole key.
    pub fn key(&self) -> &Document {
        self.key.get_or_init(|| Key(self.view).document())
    }

    /// The HTML of each section, entry, pitch and hex (`hex-0107`) of the key, by id.
    pub fn entries(&self) -> BTreeMap<String, String> {
        self.key().html_by_id(&Key(self.view).lone_entries())
    }

    /// What the referee should be told about the job's sheets.
    pub fn notes(&self) -> Vec<String> {
        let lacking = self
            .job
            .iter()
            .any(|sheet| sheet.is_lettered())
            .then(|| lacking(self.key()))
            .flatten();
        lacking
            .into_iter()
            .chain(
                self.job
                    .iter()
                    .find(|sheet| sheet.is_battle_map())
                    .map(|sheet| self.tabletop_numbers(*sheet)),
            )
            .collect()
    }

    fn tabletop_numbers(&self, sheet: Sheet) -> String {
        let Some(map) = self.battle_map() else {
            return self.hex_numbers(sheet);
        };
        let Size { width, height } = map.scene.size;
        let size = f64::from(map.square_px);
        let columns = width / size;
        let rows = height / size;
        format!(
            "{sheet} is {width} x {height} px: {columns} x {rows} squares of 5 ft.\n  \
             Foundry: grid Square, size {size}, padding 0.\n  \
             Owlbear Rodeo: grid Square, {size} px.\n  \
             Roll20: grid Square, and a page of {columns} x {rows} cells."
        )
    }

    fn hex_numbers(&self, sheet: Sheet) -> String {
        let (Vtt { scene, hex_px, .. }, hex) = (
            self.vtt(),
            self.view.length(self.view.cliff.hex_grid.size_m),
        );
        let width = scene.size.width;
        let height = scene.size.height;
        let size = f64::from(*hex_px);
        let (columns, rows) = (width / (size * 3_f64.sqrt() / 2.0), height / size);
        format!(
            "{sheet} is {width} x {height} px, for flat-topped hexes of {hex}.\n  \
             Foundry: grid Hexagonal Columns - Even, size {size}, padding 0.\n  \
             Owlbear Rodeo: grid Hex Horizontal, {size} px from flat to flat.\n  \
             Roll20: grid Hex (H), and set the picture's dimensions to {:.0} x {:.0} px.",
            columns * ROLL20_STEP.0,
            rows * ROLL20_STEP.1,
        )
    }

    fn enclosure(&self) -> &Enclosure {
        self.enclosure
            .get_or_init(|| Enclosure::new(self.view.cliff))
    }

    pub fn atlas(&self) -> &Atlas<'a> {
        self.atlas.get_or_init(|| Atlas::new(self.view))
    }

    pub fn topo(&self) -> &Arc<Scene> {
        self.topo.get_or_init(|| self.atlas().topo().into())
    }

    pub fn players(&self) -> &Arc<Scene> {
        self.players.get_or_init(|| self.atlas().players().into())
    }

    pub fn hexmap(&self) -> &Arc<Scene> {
        self.hexmap.get_or_init(|| self.atlas().hexmap().into())
    }

    fn vtt(&self) -> &Vtt {
        self.vtt.get_or_init(|| self.atlas().vtt())
    }

    /// The close view that [`Self::around`] asked for.
    pub fn battle_map(&self) -> Option<&BattleMap> {
        let id = self.around.as_ref()?;
        Some(
            self.battle_map
                .get_or_init(|| BattleMap::around(self.view, id)),
        )
    }

    fn module(&self) -> Result<Vec<u8>> {
        let mut places = self.view.cliff.fights();
        places.extend(self.around.as_deref().filter(|id| !places.contains(id)));
        let fights = places
            .into_iter()
            .map(|id| Fight::of(&BattleMap::around(self.view, id)));
        let fights: Vec<_> = fights.collect::<Result<_>>()?;
        let picture = self.vtt_png()?;
        let module = Module::new(
            Key(self.view),
            self.key(),
            self.atlas().handout(),
            self.vtt(),
            &picture,
        );
        Ok(module.zip(&fights))
    }

    /// Always at its natural size, since any other would lose the whole-pixel hexes.
    fn vtt_png(&self) -> Result<Vec<u8>> {
        self.vtt_png
            .get_or_init(|| self.vtt().scene.png(None))
            .clone()
    }

    /// A big wall's is its overview, unless it has been given the pixels for every label.
    fn topo_png(&self) -> Result<Vec<u8>> {
        if self.atlas().frame().shows_every_label(self.view.shown.px) {
            self.png(self.topo())
        } else {
            self.png(&self.atlas().overview().0)
        }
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
        let px = self.view.shown.px.or(self.atlas().frame().usual_px());
        let plate = plate.get_or_init(|| Ok(Canvas::new(scene.size, px)?.paint(&scene.plate)));
        plate.as_ref().map_err(Clone::clone)
    }

    /// The key, with those of its pictures that the job writes.
    fn illustrated(&self) -> Document {
        let mut key = self.key().clone();
        for (id, caption, sheets) in [
            (
                "environs",
                "The referee's topo",
                [Sheet::Topo, Sheet::TopoSvg],
            ),
            ("hexes", "The hex map", [Sheet::Hexmap, Sheet::HexmapSvg]),
        ] {
            let written = sheets.into_iter().find(|sheet| self.job.contains(sheet));
            if let Some((sheet, section)) =
                written.zip(key.sections.iter_mut().find(|section| section.id == id))
            {
                section.elements.insert(
                    0,
                    Element::Picture {
                        file: sheet.to_string(),
                        caption: caption.into(),
                    },
                );
            }
        }
        key
    }

    fn page(&self) -> OfflinePage<'_> {
        let document = self.key();
        let topo = self.topo();
        let hexmap = self.hexmap();
        OfflinePage {
            key: Key(self.view),
            document,
            topo,
            hexmap,
            atlas: self.atlas(),
        }
    }

    #[cfg(not(feature = "pdf"))]
    fn booklet(&self) -> Result<Vec<u8>> {
        refuse!("{} needs a build with the `pdf` feature", Sheet::Booklet)
    }

    #[cfg(feature = "pdf")]
    fn booklet(&self) -> Result<Vec<u8>> {
        let booklet = crate::document::CliffBooklet {
            view: self.view,
            key: self.key(),
            topo: self.topo(),
            hexmap: self.hexmap(),
            players: self.players(),
            atlas: self.atlas(),
        };
        Ok(booklet.pdf())
    }
}

/// A note of the characters in a document that the fonts lack, if there are any.
pub(crate) fn lacking(document: &Document) -> Option<String> {
    let lacking = document.unprintable();
    let listed = lacking
        .iter()
        .take(MOST_CHARACTERS_LISTED)
        .map(|c| format!("{c} (U+{:04X})", u32::from(*c)));
    let more = lacking
        .len()
        .checked_sub(MOST_CHARACTERS_LISTED + 1)
        .map(|more| format!("and {} more", more + 1));
    let listed = listed
        .chain(more)
        .reduce(|so_far, next| so_far + ", " + &next)?;
    Some(format!(
        "The fonts lack {listed}. Pictures and the PDF show an empty box for each; the text keeps them."
    ))
}
