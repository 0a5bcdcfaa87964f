//! A referee's files as they were given, for an old edition to read in its own way.

use super::source::Original;
use super::store::Tables;
use crate::Result;

impl Tables {
    /// Tables for a job that may turn out to be an old edition's, from some files and what today's readers made of
    /// them. If they were refused, that is said only when today's generator comes to roll on them.
    pub fn for_any_edition(originals: Vec<Original>, read: Result<Self>) -> Self {
        let refused = |fault| Self {
            fault: Some(fault),
            ..Self::built_in()
        };
        Self {
            originals: originals.into(),
            ..read.unwrap_or_else(refused)
        }
    }

    /// Refuses tables that only an old edition may be able to read.
    pub fn check_read(&self) -> Result<()> {
        self.fault.clone().map_or(Ok(()), Err)
    }

    pub(crate) fn originals(&self) -> &[Original] {
        &self.originals
    }
}
