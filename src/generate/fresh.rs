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
        let recent = &recent[..recent.len().min(Self::RECENT_PLOTS)];
        let seeds = Stream::new(self.seed).fork("fresh");
        let mut best = (usize::MAX, self.seed);
        for n in 0..CANDIDATES {
            // Thirty-two bits keep the share code short.
            let seed = if n == 0 {
                self.seed
            } else {
                seeds.nth(n).die(u32::MAX).into()
            };
            let recipe = Self {
                seed,
                ..self.clone()
            };
            let environs = environs::roll(&recipe, tables)?;
            let id = plot::roll(&recipe, &environs, plot::Given::default(), tables)?.id();
            let staleness = recent.iter().enumerate().map(|(age, old)| {
                let newness = Self::RECENT_PLOTS - age;
                shared(&id, old.as_ref()) * newness * newness
            });
            best = best.min((staleness.sum(), seed));
            if best.0 == 0 {
                break;
            }
        }
        Ok(Self {
            seed: best.1,
            ..self
        })
    }
}

/// How much of one plot is in another.
fn shared(id: &str, other: &str) -> usize {
    let parts = id.split('-').zip(other.split('-')).zip(STALENESS);
    parts
        .filter(|((a, b), _)| a == b && a.contains(|digit| digit != '0'))
        .map(|(_, staleness)| staleness)
        .sum()
}
