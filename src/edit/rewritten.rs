//! What else a reroll changed, since the referee may have read it already.

use std::fmt;

use crate::Cliff;
use crate::cliff::{Exit, Place, Stance};
use crate::reports::phrase;

/// The parts of a cliff that changed, besides those that were asked for. It displays as a sentence.
#[derive(Debug, Clone, PartialEq)]
pub struct Rewritten(pub Vec<String>);

impl Rewritten {
    /// Compares a cliff with its reroll. Nothing, if only the `asked` parts differ.
    pub fn between(old: &Cliff, new: &Cliff, asked: &[impl AsRef<str>]) -> Option<Self> {
        let is_asked = |id: &str| {
            asked
                .iter()
                .any(|part| part.as_ref().trim().eq_ignore_ascii_case(id))
        };
        // How a pitch looks from its ends is a part of that pitch.
        let others = |exits: &[Exit]| {
            Vec::from_iter(exits.iter().filter(|exit| !is_asked(&exit.pitch)).cloned())
        };
        let stance = |stance: &Stance| Stance {
            exits: others(&stance.exits),
            ..stance.clone()
        };
        let place = |place: &Place| Place {
            exits: others(&place.exits),
            ..place.clone()
        };

        let stances = (new.stances.iter())
            .filter(|it| old.stance(&it.id).map(stance) != Some(stance(it)))
            .map(|it| (&it.id, &it.name));
        let pitches = (new.pitches.iter())
            .filter(|it| old.pitch(&it.id) != Some(it))
            .map(|it| (&it.id, &it.name));
        let routes = (new.routes.iter())
            .filter(|it| !old.routes.contains(it))
            .map(|it| (&it.id, &it.name));
        let keyed = (stances.chain(pitches).chain(routes))
            .filter(|(id, _)| !is_asked(id))
            .map(|(id, name)| format!("{name} ({id})"));

        let whole = [
            ("name", old.name != new.name),
            ("foot", place(&old.foot) != place(&new.foot)),
            ("summit", place(&old.summit) != place(&new.summit)),
            ("plot", old.plot != new.plot),
            ("legend", old.legend != new.legend),
            ("landmark", old.landmark != new.landmark),
            ("lure", old.lure != new.lure),
            ("pressure", old.pressure != new.pressure),
            ("approach", old.approach != new.approach),
            ("descent", old.descent != new.descent),
            ("detour", old.detour != new.detour),
            ("formations", old.formations != new.formations),
            ("threads", old.threads != new.threads),
            ("encounters", old.encounters != new.encounters),
        ];
        let whole = (whole.into_iter())
            .filter(|(part, differs)| *differs && !is_asked(part))
            .map(|(part, _)| phrase("reroll.whole", &[("part", &part)]));

        let parts = Vec::from_iter(keyed.chain(whole));
        (!parts.is_empty()).then_some(Self(parts))
    }
}

impl fmt::Display for Rewritten {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&phrase(
            "reroll.rewritten",
            &[("parts", &self.0.join(", "))],
        ))
    }
}
