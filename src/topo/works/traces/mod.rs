//! The lair, as anyone can see it from the ground: each kind of holder has its own mark on the rock and its own
//! works. They are drawn in metres from the lair's floor, with x running toward the side that has more room.

mod animals;
mod figures;
mod people;
pub mod trails;

use super::landmarks::{RUST, landmark_site};
use super::mason::Mason;
use super::{Stuff, Works};
use crate::cliff::{Holder, Likeness, Point, StanceKind, pt};
use crate::dice::Stream;
use crate::scene::Colour;
use crate::topo::frame::Frame;
use crate::topo::palette::{INK, SNOW};
use crate::topo::sight::{Perch, Sight};

const FILTH: Colour = Colour::hex(0x5a4326);
/// The radius of the part of a landmark that must stay in view, as a share of its height.
const LANDMARK_CORE: f64 = 0.38;
const FLOOR: Point = pt(0.0, 0.0);

/// What a holder's traces are fitted to.
struct Lair<'a> {
    drawn_as: &'a [Likeness],
    /// How far its floor runs to each side.
    half: f64,
    is_cave: bool,
    /// Its people have rifles and sandbags, and not spears and battlements.
    is_modern: bool,
    /// On a battle map, tokens stand for whoever is there.
    is_peopled: bool,
    /// Whatever they built beside their floor would hide the landmark.
    is_cramped: bool,
}

impl Lair<'_> {
    fn is(&self, likeness: Likeness) -> bool {
        self.drawn_as.contains(&likeness)
    }
}

fn at_lair(works: &mut Works, sight: &Sight, frame: &Frame, draw: impl FnOnce(&mut Mason, &Lair)) {
    let is_lair = |perch: &&Perch| Some(perch.at) == sight.lair && perch.kind.is_some();
    let Some(perch) = sight.perches.iter().find(is_lair) else {
        return;
    };
    let site = landmark_site(sight).unwrap_or_default();
    let room = |side: f64| {
        let at = perch.at + pt(8.0 * side, 1.0);
        let lines = sight
            .climbs
            .iter()
            .map(|(_, line)| at.distance_to_line(line));

        let from_landmark = (at.distance(site.at) - 0.5 * site.size_m).min(8.0);
        let is_rock = sight.rock.holds(at + pt(3.0 * side, 4.0));
        lines.fold(5.0, f64::min) + from_landmark + 30.0 * f64::from(is_rock)
    };
    let side = if room(-1.0) > room(1.0) { -1.0 } else { 1.0 };
    // A small crag has room for less of everything, and so has a lair that is hard by the landmark.
    let size = (f64::from(sight.environs.height_m) / 80.0).clamp(0.75, 1.0);
    let spare_m = (perch.at + pt(8.0 * side, 3.0)).distance(site.at) - 0.3 * site.size_m;
    let size = size.min((spare_m / 8.0).max(0.7));
    // Its floor stops where the rock does.
    let is_walled = |half: &f64| {
        [-half, *half]
            .iter()
            .all(|x| sight.rock.holds(perch.at + pt(*x, 0.0)))
    };
    let mut halves = [1.0, 0.8].map(|share| share * perch.half_m()).into_iter();
    let half_m = halves.find(is_walled).unwrap_or(0.65 * perch.half_m());
    let lair = Lair {
        drawn_as: &sight.drawn_as.holder,
        half: half_m / size,
        is_cave: perch.kind == Some(StanceKind::Cave),
        is_modern: sight.environs.theme == "expedition",
        is_peopled: !frame.is_close,
        is_cramped: (perch.at + pt((half_m + 2.5) * side, 4.0)).distance(site.at)
            < LANDMARK_CORE * site.size_m,
    };
    let dice = Stream::new(sight.rock.ink.into()).fork("traces");
    let mut mason = Mason::new(works, perch.floor(frame), size * frame.metre(), dice);
    mason.tended = true;
    mason.clings = true;
    mason.within(FLOOR, 0.0, [side, 1.0], |mason| draw(mason, &lair));
}

/// What is smeared, painted or cut on the rock.
pub fn mark(works: &mut Works, sight: &Sight, frame: &Frame) {
    trails::wear(works, sight, frame);
    at_lair(works, sight, frame, |mason, lair| {
        let lip = [pt(-lair.half, -0.5), pt(lair.half, -0.5)];
        match sight.holder {
            _ if lair.is(Likeness::Unseen) => {}
            Holder::Nobody => {}
            Holder::Cult => mason.sigil(lair),
            Holder::Soldiers | Holder::Bandits | Holder::Folk => {
                mason.within(FLOOR, 0.0, [1.0, -1.0], |mason| {
                    mason.runs([pt(-1.5, -3.0), pt(2.5, -3.0)], 13.0, INK.thinned(0.6), 7)
                });
                mason.runs(lip, 16.0, FILTH, 5);
            }
            Holder::Beasts => {
                mason.runs(lip, 20.0, FILTH, 9);
                mason.runs(lip, 14.0, SNOW, 12);
            }
            Holder::Undead => mason.runs(lip, 22.0, Colour::hex(0x4f6b4a), 14),
            Holder::Monster => {
                mason.runs(lip, 24.0, Colour::hex(0x6d2420), 12);
                mason.gouges(lair);
            }
        }
    });
}

/// What stands there.
pub fn raise(sight: &Sight, frame: &Frame) -> Works {
    let mut works = Works::default();
    at_lair(&mut works, sight, frame, |mason, lair| {
        if lair.is_cramped && Stuff::flown_by(sight.holder).is_some() {
            let count = if lair.is(Likeness::Unseen) { 0 } else { 3 };
            return mason.muster([-lair.half, lair.half], count, sight.holder, lair);
        }
        if lair.is(Likeness::Tents) {
            mason.camp(lair);
        }
        match sight.holder {
            _ if lair.is(Likeness::Unseen) => {}
            Holder::Nobody => {}
            Holder::Soldiers => mason.outpost(lair),
            Holder::Bandits => mason.hideout(lair),
            Holder::Cult => mason.rite(lair),
            Holder::Undead => mason.charnel(lair),
            Holder::Folk => mason.homestead(lair),
            Holder::Beasts => mason.beasts(lair, Stuff::named(lair.drawn_as)),
            Holder::Monster => mason.den(lair),
        }
    });
    works
}
