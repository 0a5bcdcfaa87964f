//! Keys like `pitches[1].grade`, and the bytes of a TOML file where they are written.

use toml::Spanned;
use toml::de::{DeTable, DeValue};

/// `pitches`, `1` and `grade`.
pub(crate) fn steps(key: &str) -> impl Iterator<Item = &str> {
    key.split(['.', '[', ']']).filter(|step| !step.is_empty())
}

pub(crate) struct TomlKeys<'a>(DeValue<'a>);

impl<'a> TomlKeys<'a> {
    /// Text that is not TOML has no keys.
    pub fn new(text: &'a str) -> Self {
        let fields = DeTable::parse(text).map(Spanned::into_inner);
        Self(DeValue::Table(fields.unwrap_or_default()))
    }

    /// The innermost field that is written at a byte. It is empty if none is.
    pub fn key_at(&self, byte: usize) -> String {
        let path = path_to(&self.0, byte).unwrap_or_default();
        path.trim_start_matches('.').into()
    }

    /// Where as much of a key as the file has is written. Each pair of `aliases` names one field.
    pub fn byte_of(&self, key: &str, aliases: &[[&str; 2]]) -> Option<usize> {
        let mut value = &self.0;
        let mut byte = None;
        for step in steps(key) {
            let alias = aliases.iter().find(|pair| pair.contains(&step));
            let names = alias.copied().unwrap_or([step; 2]);
            let inner = match step.parse::<usize>() {
                Ok(index) => value.get(index),
                Err(_) => names.into_iter().find_map(|name| value.get(name)),
            };
            let Some(inner) = inner else { break };
            byte = Some(inner.span().start);
            value = inner.get_ref();
        }
        byte
    }
}

/// The span of a `[[row]]` is only its heading, so every value is looked into.
fn path_to(value: &DeValue<'_>, byte: usize) -> Option<String> {
    let within = |inner: &Spanned<DeValue<'_>>| {
        path_to(inner.get_ref(), byte).or_else(|| inner.span().contains(&byte).then(String::new))
    };
    match value {
        DeValue::Array(items) => {
            let mut items = items.iter().enumerate();
            items.find_map(|(index, item)| within(item).map(|rest| format!("[{index}]{rest}")))
        }
        DeValue::Table(fields) => fields.iter().find_map(|(name, inner)| {
            let rest = within(inner).or_else(|| name.span().contains(&byte).then(String::new))?;
            Some(format!(".{}{rest}", name.get_ref()))
        }),
        _ => None,
    }
}
