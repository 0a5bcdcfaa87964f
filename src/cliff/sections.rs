//! The bands of height by which a big wall is keyed and drawn.

use super::Cliff;

/// About as much as half a page shows with its labels legible.
const SECTION_M: f64 = 200.0;
const LETTERS: usize = 26;

/// One band of a big wall.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct WallSection {
    /// A is where the party starts.
    pub letter: char,
    pub from_m: f64,
    pub to_m: f64,
}

impl Cliff {
    /// In the order that they are come to. A cliff with no terse stance has none.
    pub(crate) fn sections(&self) -> Vec<WallSection> {
        if !self.stances.iter().any(|stance| stance.terse) {
            return Vec::new();
        }
        let height = f64::from(self.environs.height_m);
        let count = ((height / SECTION_M).round() as usize).clamp(1, LETTERS);
        let level = |n: usize| (height * n as f64 / count as f64).round();
        let bands = (0..count).map(|n| if self.is_descent() { count - 1 - n } else { n });
        let sections = ('A'..).zip(bands).map(|(letter, n)| WallSection {
            letter,
            from_m: level(n),
            to_m: level(n + 1),
        });
        sections.collect()
    }
}
