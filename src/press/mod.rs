//! The sheets of one cliff, as the bytes of their files.

mod pictures;

use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

use kurbo::Size;

use crate::document::{Document, Element, Fight, Key, Module, OfflinePage};
use crate::scene::Scene;
use crate::share::Enclosure;
use crate::topo::{Atlas, BattleMap, Vtt};
use crate::{Result, View};
use pictures::Pictures;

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
    fine: OnceLock<Pictures<'a>>,
    /// For PNGs and JPEGs that are too small to show the finest marks.
    coarse: OnceLock<Option<Pictures<'a>>>,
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
            fine: OnceLock::new(),
            coarse: OnceLock::new(),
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
            Sheet::Topo => self.enclosure().png(self.in_pixels().topo_png()?),
            Sheet::Players => self.in_pixels().players_png()?,
            Sheet::Hexmap => self.enclosure().png(self.in_pixels().hexmap_png()?),
            Sheet::Key => self.illustrated().markdown().into(),
            Sheet::Encounters => key.encounter_sheet().markdown().into(),
            Sheet::CliffFile => self.view.cliff.to_json().into(),
            Sheet::TopoSvg => self.topo().svg(px).into(),
            Sheet::PlayersSvg => self.players().svg(px).into(),
            Sheet::HexmapSvg => self.hexmap().svg(px).into(),
            Sheet::Hexes => key.hex_rows().csv(),
            Sheet::Scouted => self.in_pixels().scouted_png()?,
            Sheet::Vtt => match self.battle_map() {
                Some(map) => map.scene.png(None)?,
                None => self.vtt_png()?,
            },
            Sheet::PlayersJpeg => self.in_pixels().players_jpeg()?,
            Sheet::VttJpeg => match self.battle_map() {
                Some(map) => map.scene.jpeg(None)?,
                None => self.vtt().scene.jpeg(None)?,
            },
            Sheet::Foundry => self.module()?,
        })
    }

    /// Does as much of the job as needs no plate. A second thread can call it while the first prints a picture.
    pub fn prepare(&self) {
        for sheet in self.job.iter().rev() {
            match sheet {
                Sheet::Topo => self.in_pixels().trace_topo(),
                Sheet::Hexmap => self.in_pixels().trace_hexmap(),
                Sheet::Booklet | Sheet::Key => _ = self.key(),
                Sheet::Page => _ = self.enclosure(),
                _ => {}
            }
        }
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

    fn fine(&self) -> &Pictures<'a> {
        self.fine
            .get_or_init(|| Pictures::new(self.view, Atlas::new(self.view)))
    }

    /// The pictures with as much detail as the width that was asked for can show.
    fn in_pixels(&self) -> &Pictures<'a> {
        let coarse = || Some(Pictures::new(self.view, Atlas::coarse(self.view)?));
        let coarse = self.coarse.get_or_init(coarse).as_ref();
        coarse.unwrap_or_else(|| self.fine())
    }

    pub fn atlas(&self) -> &Atlas<'a> {
        &self.fine().atlas
    }

    pub fn topo(&self) -> &Arc<Scene> {
        self.fine().topo()
    }

    pub fn players(&self) -> &Arc<Scene> {
        self.fine().players()
    }

    pub fn hexmap(&self) -> &Arc<Scene> {
        self.fine().hexmap()
    }

    /// The topo, the hex map or the players' picture, with only the detail that the view's width can show. Any other
    /// sheet gives nothing.
    pub fn small(&self, sheet: Sheet) -> Option<&Arc<Scene>> {
        match sheet {
            Sheet::Topo => Some(self.in_pixels().topo()),
            Sheet::Hexmap => Some(self.in_pixels().hexmap()),
            Sheet::Players => Some(self.in_pixels().players()),
            _ => None,
        }
    }

    /// The topo with only the detail that its PNG shows, and the key in a few lines.
    #[cfg(feature = "pdf")]
    pub(crate) fn in_brief(&self) -> (&Scene, Document) {
        (self.in_pixels().topo(), Key(self.view).synopsis())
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
