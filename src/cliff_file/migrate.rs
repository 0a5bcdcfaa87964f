//! Bringing a cliff from one format to another.
//!
//! Format 2 only adds fields, and leaves all but `way` out when they are empty. So a file of format 1 is read as it stands, and
//! its seal can be checked before its number is changed.

use super::seal::{compact, seal};
use crate::Cliff;

impl Cliff {
    /// Changes the format's number. A code that the old seal vouched for is sealed again, and any other is dropped.
    pub(super) fn renumber(&mut self, format: u32) {
        self.drop_stale_code();
        if self.format != format {
            self.format = format;
            if self.code.is_some() {
                self.origin.seal = seal(self);
            }
        }
    }

    /// The cliff file as edition 1 reads it.
    pub(crate) fn to_first_format(&self) -> String {
        let mut cliff = self.clone();
        cliff.renumber(1);
        compact(&cliff)
    }
}
