//! Has the page run old editions for the library.

use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "../../page/engine/editions")]
extern "C" {
    #[wasm_bindgen(catch, js_name = runEdition)]
    fn run_edition(edition: u8, request: &[u8]) -> Result<Option<Vec<u8>>, JsValue>;
}

#[wasm_bindgen(start)]
fn start() {
    cragsmith::front::editions::run_with(|edition, request| match run_edition(edition, request) {
        Ok(Some(reply)) => Ok(reply),
        Ok(None) => Err("it has to be downloaded once. Go online, and try again".into()),
        Err(thrown) => Err(format!("{thrown:?}")),
    });
}
