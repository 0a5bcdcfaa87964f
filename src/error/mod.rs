//! Why a job was refused: a kind, a place and a field for programs, and a sentence that each front words in its own terms.

mod location;

use std::fmt;

pub use location::Location;

pub type Result<T, E = Error> = std::result::Result<T, E>;

/// A refusal. It displays as a sentence for the referee, in metres, that names the cause and the way to mend it.
///
/// ```
/// use cragsmith::view::Units;
/// use cragsmith::{ErrorKind, ErrorPart, Field, Recipe};
///
/// let error = Recipe { height_m: Some(5), ..Recipe::default() }.check().unwrap_err();
/// assert_eq!((error.kind(), error.field()), (ErrorKind::Limit, Some(Field::Height)));
/// let in_feet = error.worded(|part| match part {
///     ErrorPart::Metres(metres) => Units::Feet.length(*metres),
///     other => other.to_string(),
/// });
/// assert_eq!(in_feet, "height can be 65 ft to 4,920 ft. The nearest that works is 65 ft");
/// ```
///
/// A mistake in a file has a line and a key, and files of tables give all their mistakes at once.
///
/// ```
/// use cragsmith::tables::Source;
/// use cragsmith::{ErrorKind, Tables};
///
/// let text = "[[detail]]\ntext = 'A cairn.'\nwieght = 2".into();
/// let error = Tables::with(&[Source { name: "mine.toml".into(), text }]).unwrap_err();
/// let first = &error.mistakes()[0];
/// assert_eq!((first.file(), first.line()), (Some("mine.toml"), Some(3)));
/// assert_eq!((first.kind(), first.key()), (ErrorKind::Unknown, Some("detail[0].wieght")));
/// ```
#[derive(Debug, Clone, PartialEq)]
pub struct Error {
    kind: ErrorKind,
    field: Option<Field>,
    /// Empty where no field of a file is at fault.
    key: String,
    parts: Vec<ErrorPart>,
    /// Empty unless this is a list of mistakes.
    listed: Vec<Error>,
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
    /// It goes before what is said of that place.
    Location(Location),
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
        Self {
            kind,
            field,
            key: String::new(),
            parts,
            listed: Vec::new(),
        }
    }

    /// One refusal for any mistakes that there are, a line to each. It has the kind and the place of the first.
    pub(crate) fn listing(listed: Vec<Self>) -> Option<Self> {
        let (first, rest) = listed.split_first()?;
        let mut all = first.clone();
        for next in rest {
            all.parts.push(String::from("\n").into());
            all.parts.extend(next.parts.iter().cloned());
        }
        Some(Self { listed, ..all })
    }

    /// Each mistake by itself. Most refusals are of one.
    pub fn mistakes(&self) -> &[Self] {
        match &self.listed[..] {
            [] => std::slice::from_ref(self),
            listed => listed,
        }
    }

    /// Cuts short any text, which may quote a whole file, at so many characters.
    pub(crate) fn shortened(mut self, longest: usize) -> Self {
        for part in &mut self.parts {
            if let ErrorPart::Text(text) = part {
                *text = text.chars().take(longest).collect();
            }
        }
        self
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

    /// Says what the trouble is in, such as a stance. For a file, see [`Self::in_file`].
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

    /// The option or control at fault, where there is one. For a field of a file, see [`Self::key`].
    pub fn field(&self) -> Option<Field> {
        self.field
    }

    pub fn parts(&self) -> &[ErrorPart] {
        &self.parts
    }

    /// The sentence in a front's own terms. A part that it has no terms for displays plainly.
    pub fn worded(&self, word: impl Fn(&ErrorPart) -> String) -> String {
        self.parts.iter().map(word).collect()
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.worded(ErrorPart::to_string))
    }
}

impl fmt::Display for ErrorPart {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Text(text) => text.fmt(f),
            Self::Field(field) => field.fmt(f),
            Self::Metres(metres) => write!(f, "{metres:.0} m"),
            Self::Location(location) => location.fmt(f),
        }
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

/// As `refuse!`, after the key of the field that is at fault in a file.
macro_rules! refuse_at {
    ($key:expr, $($error:tt)+) => { return Err(error!($($error)+).at_key($key)) };
}
