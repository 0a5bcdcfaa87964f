//! Choosing a seed whose plot a referee has not met lately.

use super::{environs, plot};
use crate::dice::Stream;
use crate::{Recipe, Result, Tables};

/// How many seeds are weighed.
const CANDIDATES: u64 = 48;
/// How much a referee minds meeting the same cause, holder, errand and goal again.
const STALENESS: [usize; 4] = [4, 4, 3, 1];

impl Recipe {
    /// How many of a referee's last cliffs are avoided.
    pub const RECENT_PLOTS: usize = 20;

    /// This recipe with a seed, derived from its own, whose plot has least in common with the `recent` ones. Those are
    /// [`Plot::id`](crate::cliff::Plot::id)s, newest first. Only the seed changes, so the share code stays plain.
    pub fn avoiding(self, recent: &[impl AsRef<str>], tables: &Tables) -> Result<Self> {
        let seed = freshest(self.seed, recent, |seed| {
            let recipe = Self {
                seed,
                ..self.clone()
            };
            let environs = environs::roll(&recipe, tables)?;
            Ok(plot::roll(&recipe, &environs, plot::Given::default(), tables)?.id())
        })?;
        Ok(Self { seed, ..self })
    }
}

/// Of some seeds derived from the `first`, the one whose plot's id has least in common with the `recent` ones.
pub(crate) fn freshest(
    first: u64,
    recent: &[impl AsRef<str>],
    plot_of: impl Fn(u64) -> Result<String>,
) -> Result<u64> {
    let recent = &recent[..recent.len().min(Recipe::RECENT_PLOTS)];
    let seeds = Stream::new(first).fork("fresh");
    let mut best = (usize::MAX, first);
    for n in 0..CANDIDATES {
        // Thirty-two bits keep the share code short.
        let seed = if n == 0 {
            first
        } else {
            seeds.nth(n).die(u32::MAX).into()
        };
        let id = plot_of(seed)?;
        let staleness = recent.iter().enumerate().map(|(age, old)| {
            let newness = Recipe::RECENT_PLOTS - age;
            shared(&id, old.as_ref()) * newness * newness
        });
        best = best.min((staleness.sum(), seed));
        if best.0 == 0 {
            break;
        }
    }
    Ok(best.1)
}

/// How much of one plot is in another.
fn shared(id: &str, other: &str) -> usize {
    let parts = id.split('-').zip(other.split('-')).zip(STALENESS);
    parts
        .filter(|((a, b), _)| a == b && a.contains(|digit| digit != '0'))
        .map(|(_, staleness)| staleness)
        .sum()
}
