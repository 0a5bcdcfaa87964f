//! Why a job was refused: a kind and a field for programs, and a sentence that each front words in its own terms.

use std::fmt;

pub type Result<T, E = Error> = std::result::Result<T, E>;

/// A refusal. It displays as a sentence for the referee, in metres, that names the cause and the way to mend it.
///
/// ```
/// use cragsmith::view::Units;
/// use cragsmith::{ErrorKind, Field, Recipe};
///
/// let error = Recipe { height_m: Some(5), ..Recipe::default() }.check().unwrap_err();
/// assert_eq!((error.kind(), error.field()), (ErrorKind::Limit, Some(Field::Height)));
/// assert_eq!(
///     error.worded(|field| format!("<{field}>"), |metres| Units::Feet.length(metres)),
///     "<height> can be 65 ft to 4,920 ft. The nearest that works is 65 ft"
/// );
/// ```
#[derive(Debug, Clone, PartialEq)]
pub struct Error {
    kind: ErrorKind,
    field: Option<Field>,
    parts: Vec<ErrorPart>,
}

/// What sort of thing is wrong.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A value or a file is not written as it must be.
    Invalid,
    /// A word or an id names nothing.
    Unknown,
    /// A number or a size is past a limit.
    Limit,
    /// Things that were asked for cannot go together.
    Conflict,
    /// A code, link or sheet was mistyped or cut short.
    Damaged,
    /// It comes from another version of cragsmith.
    Version,
    /// It needs extra tables that were not given.
    MissingTables,
    /// The rules do not allow the move.
    Forbidden,
    /// A front could not read or write.
    Io,
}

/// Something that the referee sets. Each front has its own name for it, such as an option or a control.
#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "kebab-case")]
pub enum Field {
    Theme,
    Name,
    Height,
    Width,
    Pitches,
    Days,
    Grade,
    #[strum(to_string = "hex size")]
    HexSize,
    #[strum(to_string = "picture width")]
    Px,
    #[strum(to_string = "extra tables")]
    Tables,
    /// The one hex of a range that is wanted.
    Hex,
    #[strum(to_string = "the terrain words")]
    Terrain,
    #[strum(to_string = "the hex column")]
    HexColumn,
    #[strum(to_string = "the terrain column")]
    TerrainColumn,
    /// Which map of a note or a workbook.
    #[strum(to_string = "the choice of map")]
    Map,
}

/// A piece of an [`Error`]'s sentence.
#[derive(Debug, Clone, PartialEq)]
pub enum ErrorPart {
    Text(String),
    Field(Field),
    Metres(f64),
}

impl Error {
    /// A plain sentence, of the kind [`ErrorKind::Invalid`].
    pub fn new(message: impl Into<String>) -> Self {
        Self::of(ErrorKind::Invalid, [ErrorPart::Text(message.into())])
    }

    /// The field at fault is the first that the parts name, unless [`Self::about`] gives another.
    pub fn of(kind: ErrorKind, parts: impl IntoIterator<Item = ErrorPart>) -> Self {
        let parts = Vec::from_iter(parts);
        let field = parts.iter().find_map(|part| match part {
            ErrorPart::Field(field) => Some(*field),
            _ => None,
        });
        Self { kind, field, parts }
    }

    #[must_use]
    pub fn with_kind(self, kind: ErrorKind) -> Self {
        Self { kind, ..self }
    }

    /// Blames a field.
    #[must_use]
    pub fn about(mut self, field: Field) -> Self {
        self.field = Some(field);
        self
    }

    /// Says where the trouble is, such as a file's name.
    #[must_use]
    pub fn within(mut self, place: impl fmt::Display) -> Self {
        self.parts.insert(0, format!("{place}: ").into());
        self
    }

    /// Adds to the end of the sentence.
    #[must_use]
    pub fn and(mut self, more: impl Into<ErrorPart>) -> Self {
        self.parts.push(more.into());
        self
    }

    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// The field at fault, where there is one.
    pub fn field(&self) -> Option<Field> {
        self.field
    }

    pub fn parts(&self) -> &[ErrorPart] {
        &self.parts
    }

    /// The sentence, with a front's own names for fields and its own units.
    pub fn worded(&self, name: impl Fn(Field) -> String, length: impl Fn(f64) -> String) -> String {
        let word = |part: &ErrorPart| match part {
            ErrorPart::Text(text) => text.clone(),
            ErrorPart::Field(field) => name(*field),
            ErrorPart::Metres(metres) => length(*metres),
        };
        self.parts.iter().map(word).collect()
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.worded(|field| field.to_string(), |metres| format!("{metres:.0} m")))
    }
}

impl std::error::Error for Error {}

impl From<String> for ErrorPart {
    fn from(text: String) -> Self {
        Self::Text(text)
    }
}

impl From<Field> for ErrorPart {
    fn from(field: Field) -> Self {
        Self::Field(field)
    }
}

/// A length in a refusal, which is told in the referee's units.
pub(crate) fn metres(length: impl Into<f64>) -> ErrorPart {
    ErrorPart::Metres(length.into())
}

/// Makes an [`Error`], in one of two ways:
///
/// - `error!("no {thing}")` takes what `format!` takes, and is of the kind `Invalid`.
/// - `error!(Limit, Field::Width, " can be at most ", metres(most), " for {name}")` takes a kind and then the parts
///   of the sentence. Each literal is formatted.
macro_rules! error {
    (@part $text:literal) => { $crate::ErrorPart::Text(format!($text)) };
    (@part $part:expr) => { $crate::ErrorPart::from($part) };
    ($kind:ident, $($part:expr),+ $(,)?) => {
        $crate::Error::of($crate::ErrorKind::$kind, [$(error!(@part $part)),+])
    };
    ($($message:tt)+) => { $crate::Error::new(format!($($message)+)) };
}

/// Returns what `error!` makes.
macro_rules! refuse {
    ($($error:tt)+) => { return Err(error!($($error)+)) };
}
