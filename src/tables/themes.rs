//! Where the built-in rows are kept. Each theme's are one text, so that a web page can fetch only the one it rolls on.

use std::sync::OnceLock;

use crate::Result;

/// Each theme's name, and its batches' rows end to end. The rows for every theme come first, and have no name.
pub const THEME_TEXTS: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/themes.rs"));
const COMMON: &str = THEME_TEXTS[0].1;
const THEMES: usize = THEME_TEXTS.len();

/// Gives one of [`THEME_TEXTS`] by its name, if it has been fetched.
pub type Fetcher = fn(theme: &str) -> Option<String>;

static FETCHER: OnceLock<Fetcher> = OnceLock::new();

/// Says where a build with the `fetch-themes` feature gets them. Only the first call counts.
pub fn fetch_themes_with(fetcher: Fetcher) {
    FETCHER.get_or_init(|| fetcher);
}

/// The text of the theme that is at `index` in [`THEME_TEXTS`].
pub(super) fn text(index: usize, theme: &str) -> Result<&'static str> {
    static FETCHED: [OnceLock<String>; THEMES] = [const { OnceLock::new() }; THEMES];
    if !cfg!(feature = "fetch-themes") {
        return Ok(THEME_TEXTS[index].1);
    }
    if theme.is_empty() {
        return Ok(COMMON);
    }
    if let Some(text) = FETCHED[index].get() {
        return Ok(text);
    }
    match FETCHER.get().and_then(|fetch| fetch(theme)) {
        Some(text) => Ok(FETCHED[index].get_or_init(|| text)),
        None => refuse!("the {theme} theme has to be downloaded once. Go online, and try again"),
    }
}
