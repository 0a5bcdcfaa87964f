//! Stories that are larger than one cliff. Each is told from its own seed, so every cliff in it agrees.

mod crux;
mod deal;
mod hex;
mod massif;
mod namer;
mod peak;
mod site;

pub(crate) use deal::{Deal, fitting};
pub(crate) use hex::{Errand, HexStory, errand_colour};
pub(crate) use massif::{Chapter, MassifStory, Power, QUARRELLING};
pub(crate) use namer::Namer;
pub(crate) use peak::{PeakScene, PeakStory};
pub(crate) use site::SiteHand;

use crate::recipe::{Saga, SagaKind};
use crate::{Cliff, Result, Tables};

/// Writes a saga's part into a cliff that has no words yet. The story then fills in the rest, as it does a sketch.
pub(super) fn stage(cliff: &mut Cliff, saga: Saga, tables: &Tables) -> Result<()> {
    match saga.of {
        SagaKind::Mountain => crux::stage(cliff, saga.seed, tables),
        // A hex has a plot of its own, which takes its places first. So its part is told with the story.
        SagaKind::Range => Ok(()),
    }
}
