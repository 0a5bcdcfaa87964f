//! The small things at a stance. Each is grown in metres from the middle of its base, and is at most about 4 high.

mod made;
mod wild;

use super::Works;
use super::mason::Mason;
use crate::cliff::{Point, PropKind, pt};
use crate::dice::Stream;
use crate::topo::emblems::{PROP_M, stands};
use crate::topo::frame::Frame;
use crate::topo::sight::Perch;

/// Each prop of these perches, as a work of its own.
pub fn grow(perches: &[Perch], frame: &Frame, ink: u32) -> Vec<Works> {
    let dice = Stream::new(ink.into()).fork("props");
    let mut grown = Vec::new();
    for (n, perch) in (0..).zip(perches) {
        // By its kind and its perch, so that no secret prop changes how it looks.
        let grow = |(kind, foot, size): (PropKind, _, _)| {
            one(kind, foot, size, dice.nth(n).fork(kind.word()))
        };
        grown.extend(stands(frame, perch).map(grow));
    }
    grown
}

/// `foot` and `size` are in pixels.
pub fn one(kind: PropKind, foot: Point, size: f64, dice: Stream) -> Works {
    let mut works = Works::default();
    let mut mason = Mason::new(&mut works, foot, size / PROP_M, dice);
    mason.tended = true;
    let stretch = [mason.dice.side(), mason.dice.between(0.9, 1.1)];
    mason.within(pt(0.0, 0.0), 0.0, stretch, |mason| mason.prop(kind));
    works
}

impl Mason<'_> {
    pub(super) fn prop(&mut self, kind: PropKind) {
        use PropKind::*;
        match kind {
            Shrine => self.wayside_shrine(),
            Ruin => self.broken_wall(),
            Ladder => self.ladder(pt(-0.4, 0.0), pt(0.3, 4.2)),
            Flag => self.flagstaff(),
            Hut => self.hut(),
            Tent => self.tent(),
            Bell => self.hung_bell(),
            Statue => self.statue(),
            Door => self.door(),
            Chain => self.hung_chain(),
            Rope => self.coil(),
            Cage => self.gibbet(),
            Lantern => self.lantern(),
            Fire => self.campfire(),
            Grave => self.grave(),
            Carving => self.tablet(),
            Winch => self.winch(),
            Chest => self.chest(),
            Boat => self.boat(),
            Cairn => self.pile(pt(0.0, 0.0), 0.72, 4, &[super::Stuff::Masonry]),
            Nest => self.eyrie(),
            Bones => self.remains(),
            Hive => self.hive(),
            Web => self.web(pt(0.0, 2.0), 2.0),
            Crystals => self.crystals(),
            Fungus => self.toadstools(),
            Spring => self.spring(),
            Garden => self.garden(),
        }
    }
}
