//! All that players may be given, as one type with no room for a secret.
//!
//! [`Handout::of`] is the only code here that sees the cliff. Their pictures, and the parts of a tabletop's module
//! that reach them, are made from what it copies out. A battle map is made from the same [`Sight`].

mod scouted;

use std::sync::{Arc, OnceLock};

use super::depths::Outlook;
use super::frame::Frame;
use super::pen::Pen;
use super::sheets::margins;
use super::sight::Sight;
use super::{Vtt, plate};
use crate::dice::Stream;
use crate::scene::{Figure, Scene};
use crate::{Presentation, View};
use scouted::Scouted;

pub struct Handout<'a> {
    pub name: &'a str,
    /// Its height, rock and shape.
    pub description: String,
    /// What the party first notices of each encounter, in the table's order.
    pub signs: Vec<Sign>,
    pub shown: Presentation,
    caption: String,
    sight: Sight<'a>,
    scouted: Scouted<'a>,
    frame: Frame,
    plate: OnceLock<Arc<[Figure]>>,
    /// On a descent, the part of the sight that shows from the rim, and its own plate.
    from_rim: Option<(Sight<'a>, OnceLock<Arc<[Figure]>>)>,
}

pub struct Sign {
    pub rolls: [i64; 2],
    pub text: String,
}

impl<'a> Handout<'a> {
    pub fn of(view: View<'a>, frame: Frame) -> Self {
        let cliff = view.cliff;
        let signs = cliff.encounters.rows.iter().map(|row| Sign {
            rolls: [row.min, row.max],
            text: view.plain(&row.text),
        });
        let sight = Sight::shown(view);
        let outlook = Outlook::of(view, &sight);
        Self {
            name: &cliff.name,
            description: margins::description(&cliff.environs, view.shown.units),
            signs: signs.collect(),
            shown: view.shown,
            caption: view.plain(&cliff.environs.text),
            scouted: Scouted::of(view, outlook.as_ref()),
            from_rim: outlook.map(|outlook| (outlook.narrow(sight.clone()), OnceLock::new())),
            sight,
            frame,
            plate: OnceLock::new(),
        }
    }

    /// The wall as the party sees it from where it starts.
    pub fn picture(&self) -> Scene {
        self.seen(|pen| {
            self.heading(pen);
            margins::caption(pen, &self.frame, &self.caption);
        })
    }

    /// What a party earns by reading the face: the lines that show, and how hard each looks.
    pub fn scouted(&self) -> Scene {
        self.seen(|pen| {
            self.scouted.draw(pen, &self.frame);
            self.heading(pen);
        })
    }

    pub(super) fn vtt(&self, frame: Frame, hex_px: u32) -> Vtt {
        let scene = Scene {
            size: frame.size,
            plate: plate::draw(&self.sight, &frame, self.shown.style).into(),
            overlay: Vec::new(),
        };
        Vtt {
            scene,
            hex_px,
            frame,
        }
    }

    /// The plate, with something drawn over it. The referee's sheets start from it too.
    pub(super) fn sheet(&self, overlay: impl FnOnce(&mut Pen)) -> Scene {
        self.over(&self.sight, &self.plate, overlay)
    }

    /// The same, but with only what the party can see before it sets out.
    fn seen(&self, overlay: impl FnOnce(&mut Pen)) -> Scene {
        match &self.from_rim {
            Some((sight, plate)) => self.over(sight, plate, overlay),
            None => self.sheet(overlay),
        }
    }

    fn over(
        &self,
        sight: &Sight,
        plate: &OnceLock<Arc<[Figure]>>,
        overlay: impl FnOnce(&mut Pen),
    ) -> Scene {
        let mut pen = Pen::new(self.shown.style, Stream::new(0));
        overlay(&mut pen);
        let draw = || plate::draw(sight, &self.frame, self.shown.style).into();
        Scene {
            size: self.frame.size,
            plate: plate.get_or_init(draw).clone(),
            overlay: pen.figures,
        }
    }

    fn heading(&self, pen: &mut Pen) {
        margins::title(pen, &self.frame, self.name, &self.description);
        margins::scale(pen, &self.frame, &self.sight, self.shown.units);
    }
}
