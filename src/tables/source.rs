//! A referee's files, and what the referee says that they are for.

/// A file of tables, as [`text::read`](crate::text::read) gives it. Its format is told from its contents.
#[derive(Debug, Clone)]
pub struct Source {
    pub name: String,
    pub text: String,
}

impl Source {
    pub fn file_name(&self) -> &str {
        self.name.rsplit(['/', '\\']).next().unwrap_or(&self.name)
    }
}

/// Says what the tables of a file that is not TOML are for.
#[derive(Debug, Clone)]
pub struct TableChoice {
    /// The name of a [`Source`].
    pub file: String,
    /// One of its tables, by name or title.
    pub part: Option<String>,
    /// One of the [`PURPOSES`](super::PURPOSES), the name of any table, or `nothing`.
    pub table: String,
}

/// A file of tables, byte for byte.
#[derive(Debug, Clone)]
pub struct Original {
    pub name: String,
    pub bytes: Vec<u8>,
}

impl From<&Source> for Original {
    fn from(source: &Source) -> Self {
        Self {
            name: source.name.clone(),
            bytes: source.text.clone().into(),
        }
    }
}
