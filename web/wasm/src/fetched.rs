//! Has the page fetch themes, and run old editions, for the library.

use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "../../page/engine/fetched")]
extern "C" {
    #[wasm_bindgen(catch, js_name = runEdition)]
    fn run_edition(edition: u8, request: &[u8]) -> Result<Option<Vec<u8>>, JsValue>;

    #[wasm_bindgen(js_name = themeText)]
    fn theme_text(theme: &str) -> Option<String>;
}

#[wasm_bindgen(start)]
fn start() {
    cragsmith::front::tables::fetch_themes_with(theme_text);
    cragsmith::front::editions::run_with(|edition, request| match run_edition(edition, request) {
        Ok(Some(reply)) => Ok(reply),
        Ok(None) => Err("it has to be downloaded once. Go online, and try again".into()),
        Err(thrown) => Err(format!("{thrown:?}")),
    });
}
