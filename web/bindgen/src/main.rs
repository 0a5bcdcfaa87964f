//! `bindgen MODULE FOLDER`

use anyhow::{Context, Result};
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<()> {
    let mut paths = std::env::args_os().skip(1);
    let (module, folder) = paths
        .next()
        .zip(paths.next())
        .context("usage: bindgen MODULE FOLDER")?;
    let mut bindgen = Bindgen::new();
    bindgen
        .input_path(module)
        .web(true)?
        .typescript(true)
        .remove_name_section(true);
    bindgen.generate(folder)
}
