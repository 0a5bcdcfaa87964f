//! Stories that are larger than one cliff. Each is told from its own seed, so every cliff in it agrees.

mod crux;
mod peak;

pub(crate) use peak::{PeakScene, PeakStory};

use crate::recipe::{Saga, SagaKind};
use crate::{Cliff, Result, Tables};

/// Writes a saga's part into a cliff that has no words yet. The story then fills in the rest, as it does a sketch.
pub(super) fn stage(cliff: &mut Cliff, saga: Saga, tables: &Tables) -> Result<()> {
    match saga.of {
        SagaKind::Mountain => crux::stage(cliff, saga.seed, tables),
    }
}
