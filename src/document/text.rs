//! Text in several voices, with links and paragraph breaks.

use crate::grammar::capitalised;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Voice {
    #[default]
    Plain,
    /// A thing to act on, or a number to find quickly.
    Strong,
    /// The key's own word for what follows.
    Label,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Link {
    /// The id of a section, an entry or a target. Where there is none, the words stay plain.
    Anchor(String),
    /// Where a thing that has no entry of its own is set out, so that links to this id arrive here.
    Target(String),
    /// A path beside the document, with `/` between folders.
    File(String),
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Run {
    pub words: String,
    pub voice: Voice,
    /// May be read to the players, within a line that has other words.
    pub aloud: bool,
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
            vec![Run {
                words,
                voice,
                aloud: false,
                link,
            }]
        })
    }

    pub fn strong(words: impl Into<String>) -> Self {
        Self::run(words, Voice::Strong, None)
    }

    pub fn label(words: impl Into<String>) -> Self {
        Self::run(words, Voice::Label, None)
    }

    /// Words whose line breaks part paragraphs.
    pub fn prose(words: &str) -> Self {
        let lines = Vec::from_iter(words.split('\n').map(|line| one_line(line.into())));
        let mut text = Self::from(words);
        text.0
            .iter_mut()
            .for_each(|run| run.words = lines.join("\n"));
        text
    }

    /// An id, at the place where its owner is set out.
    pub fn target(id: &str) -> Self {
        Self::run(id, Voice::Label, Some(Link::Target(id.into())))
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

    /// With a `label` in front, unless there is nothing to label.
    #[must_use]
    pub fn labelled(self, label: &str) -> Self {
        if self.is_empty() {
            self
        } else {
            Self::label(label) + " " + self
        }
    }

    /// Marked as fit to be read to the players.
    #[must_use]
    pub fn aloud(mut self) -> Self {
        self.0.iter_mut().for_each(|run| run.aloud = true);
        self
    }

    /// With a capital and a full stop, unless it is empty.
    #[must_use]
    pub fn sentence(self) -> Self {
        match self.0.last() {
            Some(last) if !last.words.ends_with(['.', '!', '?']) => self.capitalised() + ".",
            _ => self.capitalised(),
        }
    }

    #[must_use]
    pub fn capitalised(mut self) -> Self {
        if let Some(first) = self.0.first_mut() {
            first.words = capitalised(&first.words);
        }
        self
    }

    /// Each paragraph that has words, with no space at its ends.
    pub fn paragraphs(&self) -> Vec<Self> {
        let mut paragraphs = Vec::new();
        let mut runs: Vec<Run> = Vec::new();
        for run in &self.0 {
            for (n, line) in run.words.split('\n').enumerate() {
                if n > 0 {
                    paragraphs.push(Self(std::mem::take(&mut runs)));
                }
                let words = if runs.is_empty() {
                    line.trim_start()
                } else {
                    line
                };
                if !words.is_empty() {
                    runs.push(Run {
                        words: words.into(),
                        link: run.link.clone(),
                        ..*run
                    });
                }
            }
        }
        paragraphs.push(Self(runs));
        paragraphs.retain(|paragraph| !paragraph.is_empty());
        for last in paragraphs.iter_mut().filter_map(|text| text.0.last_mut()) {
            last.words.truncate(last.words.trim_end().len());
        }
        paragraphs
    }

    /// The ids that are set out in it.
    pub fn targets(&self) -> impl Iterator<Item = &str> {
        self.0.iter().filter_map(|run| match &run.link {
            Some(Link::Target(id)) => Some(&id[..]),
            _ => None,
        })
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
                Some(last)
                    if (last.voice, last.aloud, &last.link)
                        == (run.voice, run.aloud, &run.link) =>
                {
                    last.words += &run.words
                }
                _ => self.0.push(run),
            }
        }
        self
    }
}
