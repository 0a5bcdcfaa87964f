//! A line of text in several voices, with links.

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Voice {
    #[default]
    Plain,
    Strong,
    /// Words that may be read aloud, within a line that has others.
    Aloud,
    /// The word that opens a secret.
    Aside,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Link {
    /// The id of a section, an entry or a row. Where there is none, the words stay plain.
    Anchor(String),
    /// A path beside the document, with `/` between folders.
    File(String),
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Run {
    pub words: String,
    pub voice: Voice,
    pub link: Option<Link>,
}

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Text(pub Vec<Run>);

impl Text {
    fn run(words: impl Into<String>, voice: Voice, link: Option<Link>) -> Self {
        let words = one_line(words.into());
        Self(if words.is_empty() {
            Vec::new()
        } else {
            vec![Run { words, voice, link }]
        })
    }

    pub fn strong(words: impl Into<String>) -> Self {
        Self::run(words, Voice::Strong, None)
    }

    /// A cross-reference.
    pub fn anchor(words: impl Into<String>, id: &str) -> Self {
        Self::run(words, Voice::Plain, Some(Link::Anchor(id.into())))
    }

    pub fn file(words: impl Into<String>, path: &str) -> Self {
        Self::run(words, Voice::Plain, Some(Link::File(path.into())))
    }

    /// The parts that are not empty, with `between` between them.
    pub fn join<T: Into<Self>>(between: &str, parts: impl IntoIterator<Item = T>) -> Self {
        let parts = parts
            .into_iter()
            .map(T::into)
            .filter(|part| !part.is_empty());
        parts
            .reduce(|so_far, part| so_far + between + part)
            .unwrap_or_default()
    }

    /// With its plain words in `voice`.
    #[must_use]
    pub fn voiced(mut self, voice: Voice) -> Self {
        let plain = self.0.iter_mut().filter(|run| run.voice == Voice::Plain);
        plain.for_each(|run| run.voice = voice);
        self
    }

    /// With a bold `label` in front, unless there is nothing to label.
    #[must_use]
    pub fn labelled(self, label: &str) -> Self {
        if self.is_empty() {
            self
        } else {
            Self::strong(label) + " " + self
        }
    }

    /// Marked as the referee's alone.
    #[must_use]
    pub fn aside(self) -> Self {
        if self.is_empty() {
            self
        } else {
            Self::run("Referee:", Voice::Aside, None) + " " + self
        }
    }

    pub fn is_empty(&self) -> bool {
        self.0.iter().all(|run| run.words.trim().is_empty())
    }

    /// The words alone.
    pub fn plain(&self) -> String {
        self.0.iter().map(|run| &run.words[..]).collect()
    }
}

/// A line break in a name would end a heading or a row.
pub(super) fn one_line(words: String) -> String {
    if words.contains(char::is_control) {
        words.replace(char::is_control, " ")
    } else {
        words
    }
}

impl From<String> for Text {
    fn from(words: String) -> Self {
        Self::run(words, Voice::Plain, None)
    }
}

impl From<&str> for Text {
    fn from(words: &str) -> Self {
        words.to_owned().into()
    }
}

impl From<&String> for Text {
    fn from(words: &String) -> Self {
        words.clone().into()
    }
}

impl<T: Into<Text>> std::ops::Add<T> for Text {
    type Output = Self;

    fn add(mut self, more: T) -> Self {
        for run in more.into().0 {
            match self.0.last_mut() {
                Some(last) if (last.voice, &last.link) == (run.voice, &run.link) => {
                    last.words += &run.words
                }
                _ => self.0.push(run),
            }
        }
        self
    }
}
