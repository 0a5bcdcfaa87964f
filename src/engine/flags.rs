//! Small sets of checklist questions, or of the day's conditions.

use serde::{Deserialize, Serialize};

use crate::cliff::{Question, When};

pub trait Flag: Copy {
    fn bit(self) -> u8;
}

impl Flag for Question {
    fn bit(self) -> u8 {
        1 << self as u8
    }
}

impl Flag for When {
    fn bit(self) -> u8 {
        1 << self as u8
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Flags(u8);

impl Flags {
    pub fn of<T: Flag>(flags: &[T]) -> Self {
        Self(flags.iter().fold(0, |bits, flag| bits | flag.bit()))
    }

    pub fn has(self, flag: impl Flag) -> bool {
        self.0 & flag.bit() != 0
    }

    pub fn set(&mut self, flag: impl Flag, on: bool) {
        self.0 = if on {
            self.0 | flag.bit()
        } else {
            self.0 & !flag.bit()
        };
    }

    /// Turns the flag on if `on`, and never off.
    pub fn raise(&mut self, flag: impl Flag, on: bool) {
        self.0 |= if on { flag.bit() } else { 0 };
    }

    pub fn with(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    pub fn count(self) -> i32 {
        self.0.count_ones() as i32
    }
}
