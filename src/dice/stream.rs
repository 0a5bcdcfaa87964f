//! A named stream for each decision, so that one roll never disturbs another.

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use xxhash_rust::xxh3::xxh3_64_with_seed;

/// Random numbers that are the same on every machine.
#[derive(Debug, Clone)]
pub struct Stream {
    key: u64,
    rng: Pcg32,
}

impl Stream {
    pub fn new(key: u64) -> Self {
        Self {
            key,
            rng: Pcg32::seed_from_u64(key),
        }
    }

    /// What `new` needs to start this stream again.
    pub fn key(&self) -> u64 {
        self.key
    }

    /// The stream for one decision. It does not depend on how much of this one has been used.
    pub fn fork(&self, name: &str) -> Self {
        Self::new(xxh3_64_with_seed(name.as_bytes(), self.key))
    }

    /// The stream for one of many things alike.
    pub fn nth(&self, n: u64) -> Self {
        Self::new(xxh3_64_with_seed(&n.to_le_bytes(), !self.key))
    }

    /// From 0 up to 1.
    pub fn unit(&mut self) -> f64 {
        f64::from(self.rng.random::<u32>()) / (f64::from(u32::MAX) + 1.0)
    }

    pub fn between(&mut self, low: f64, high: f64) -> f64 {
        low + (high - low) * self.unit()
    }

    /// Up to `reach` either side of 0.
    pub fn about(&mut self, reach: f64) -> f64 {
        self.between(-reach, reach)
    }

    pub fn chance(&mut self, of: f64) -> bool {
        self.unit() < of
    }

    /// -1 or 1.
    pub fn side(&mut self) -> f64 {
        if self.chance(0.5) { -1.0 } else { 1.0 }
    }

    /// From 0 up to `count`.
    pub fn below(&mut self, count: usize) -> usize {
        (self.unit() * count as f64) as usize
    }

    /// One die, from 1 to `sides`.
    pub fn die(&mut self, sides: u32) -> u32 {
        self.below(sides as usize) as u32 + 1
    }

    /// # Panics
    /// If there is nothing to pick.
    pub fn pick<'a, T>(&mut self, from: &'a [T]) -> &'a T {
        &from[self.below(from.len())]
    }

    /// One of `from` by weight, or none if nothing weighs anything.
    pub fn weighted<T>(&mut self, from: impl IntoIterator<Item = (T, f64)>) -> Option<T> {
        let mut from: Vec<_> = from
            .into_iter()
            .filter(|(_, weight)| *weight > 0.0)
            .collect();
        let mut left = self.unit() * from.iter().map(|(_, weight)| weight).sum::<f64>();
        let at = from.iter().position(|(_, weight)| {
            left -= weight;
            left < 0.0
        });
        Some(from.swap_remove(at.or(from.len().checked_sub(1))?).0)
    }

    pub(crate) fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}
