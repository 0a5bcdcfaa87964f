//! Enums whose variants are words, spelt the same in tables, files and on the command line.

/// Declares an enum whose variants are words: `ALL`, `word()`, `Display`, serde, and a forgiving `FromStr`.
macro_rules! keywords {
    ($(#[$meta:meta])* $name:ident, $noun:literal { $($(#[$about:meta])* $variant:ident = $word:literal),+ $(,)? }) => {
        $(#[$meta])*
        #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, schemars::JsonSchema)]
        pub enum $name { $($(#[$about])* #[serde(rename = $word)] $variant),+ }

        impl $name {
            pub const ALL: &'static [Self] = &[$(Self::$variant),+];
            pub const WORDS: &'static [&'static str] = &[$($word),+];

            pub const fn word(self) -> &'static str {
                Self::WORDS[self as usize]
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad(self.word())
            }
        }

        impl std::str::FromStr for $name {
            type Err = $crate::Error;

            fn from_str(typed: &str) -> $crate::Result<Self> {
                $crate::keywords::find(typed, $noun, Self::WORDS).map(|at| Self::ALL[at])
            }
        }

        impl<'de> serde::Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(from: D) -> std::result::Result<Self, D::Error> {
                <std::borrow::Cow<str>>::deserialize(from)?.parse().map_err(serde::de::Error::custom)
            }
        }
    };
}

/// A word's letters alone, so that `Sea Cliff` is `sea-cliff` and `arete` is `arête`.
fn letters(word: &str) -> impl Iterator<Item = char> {
    use unicode_normalization::UnicodeNormalization;
    word.nfd()
        .filter(|c| c.is_alphanumeric())
        .flat_map(char::to_lowercase)
}

/// Where `typed` stands among `words`.
pub(crate) fn find(typed: &str, noun: &str, words: &[&str]) -> crate::Result<usize> {
    let exact = words.iter().position(|word| *word == typed);
    exact
        .or_else(|| {
            words
                .iter()
                .position(|word| letters(word).eq(letters(typed)))
        })
        .ok_or_else(|| {
            let hint = did_you_mean(typed, words.iter().copied());
            let words = words.join(", ");
            error!(
                Unknown,
                "there is no {noun} called `{typed}`.{hint} Choose from: {words}"
            )
        })
}

/// " Did you mean `granite`?", or nothing when no word is near.
pub(crate) fn did_you_mean<'a>(typed: &str, words: impl IntoIterator<Item = &'a str>) -> String {
    let typed: String = typed.to_lowercase().chars().take(80).collect();
    let near = words
        .into_iter()
        .filter(|word| word.len() <= 200)
        .map(|word| (strsim::damerau_levenshtein(&typed, word), word))
        .min();
    match near {
        Some((slips, word)) if slips <= 1 + word.len() / 4 => format!(" Did you mean `{word}`?"),
        _ => String::new(),
    }
}
