//! Where in a referee's file a mistake is.

use std::fmt;

use super::{Error, ErrorPart, Field};

/// A file and a line of it, as far as they are known. It displays as `finds.toml:3: ` or `line 3: `.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Location {
    pub file: Option<String>,
    /// In a workbook, each of whose sheets counts its own lines.
    pub sheet: Option<String>,
    /// The first is 1.
    pub line: Option<usize>,
}

impl Location {
    /// The line, and in a workbook the sheet too: "3", or "3 (Finds)".
    pub fn line_and_sheet(&self) -> Option<String> {
        let line = self.line?;
        Some(match &self.sheet {
            Some(sheet) => format!("{line} ({sheet})"),
            None => line.to_string(),
        })
    }
}

impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.file, self.line_and_sheet()) {
            (Some(file), Some(line)) => write!(f, "{file}:{line}: "),
            (Some(file), None) => write!(f, "{file}: "),
            (None, Some(line)) => write!(f, "line {line}: "),
            (None, None) => Ok(()),
        }
    }
}

impl Error {
    /// The file at fault. The library knows the names only of files of tables; a front adds the rest.
    pub fn file(&self) -> Option<&str> {
        self.locations().find_map(|at| at.file.as_deref())
    }

    /// The line at fault. The first is 1.
    pub fn line(&self) -> Option<usize> {
        self.locations().find_map(|at| at.line)
    }

    /// The field at fault in a JSON or TOML file, as a path like `pitches[1].grade`. Lists count from 0.
    pub fn key(&self) -> Option<&str> {
        Some(&*self.key).filter(|key| !key.is_empty())
    }

    /// Names the file that was being read.
    #[must_use]
    pub fn in_file(self, file: impl fmt::Display) -> Self {
        self.located(|at| &mut at.file, file.to_string())
    }

    pub(crate) fn on_line(self, line: usize) -> Self {
        self.located(|at| &mut at.line, line)
    }

    pub(crate) fn at(mut self, location: Location) -> Self {
        self.parts.insert(0, ErrorPart::Location(location));
        self
    }

    /// Blames a field of a file. Any that is blamed already lies inside this one.
    pub(crate) fn at_key(self, outer: impl fmt::Display) -> Self {
        let key = match self.key() {
            Some(inner) => format!("{outer}.{inner}"),
            None => outer.to_string(),
        };
        self.with_key(key)
    }

    /// As [`Self::at_key`], and the sentence names the field too.
    pub(crate) fn under(self, outer: &str) -> Self {
        self.within(outer).at_key(outer)
    }

    pub(crate) fn with_key(self, key: String) -> Self {
        Self { key, ..self }
    }

    /// For a value that came from a file, and not from an option or a control: `key` gives the file's name for it.
    pub(crate) fn in_keys(mut self, key: fn(Field) -> Option<&'static str>) -> Self {
        for part in &mut self.parts {
            if let ErrorPart::Field(field) = part
                && let Some(key) = key(*field)
            {
                *part = format!("`{key}`").into();
            }
        }
        match self.field.and_then(key) {
            Some(key) => self.with_key(key.into()),
            None => self,
        }
    }

    fn locations(&self) -> impl Iterator<Item = &Location> {
        self.parts.iter().filter_map(|part| match part {
            ErrorPart::Location(location) => Some(location),
            _ => None,
        })
    }

    /// Fills a gap in the location that opens the sentence, or else opens it with another.
    fn located<T>(mut self, gap: fn(&mut Location) -> &mut Option<T>, value: T) -> Self {
        if let Some(ErrorPart::Location(first)) = self.parts.first_mut()
            && gap(first).is_none()
        {
            *gap(first) = Some(value);
            return self;
        }
        let mut location = Location::default();
        *gap(&mut location) = Some(value);
        self.at(location)
    }
}
