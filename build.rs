//! Embeds `tables/`. Each table of each file becomes JSON, so that a cliff reads only those that it rolls on.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde_json::{Map, Value};

/// These folders hold numbers and words that other stages read for themselves.
const NOT_RANDOM: [&str; 3] = ["rules/", "range/", "key/"];

fn main() {
    println!("cargo::rerun-if-changed=tables");
    let root = Path::new("tables");
    let (mut files, mut batches) = (Vec::new(), Vec::new());
    for path in files_under(root) {
        let name = path
            .strip_prefix(root)
            .expect("under tables/")
            .to_string_lossy()
            .replace('\\', "/");
        if NOT_RANDOM.iter().any(|folder| name.starts_with(folder)) {
            continue;
        }
        let text = std::fs::read_to_string(&path)
            .expect("a table file")
            .replace("\r\n", "\n");
        let mut tables: Map<String, Value> =
            toml::from_str(&text).unwrap_or_else(|error| panic!("{name}: {error}"));
        let mut heading = |key| {
            tables
                .remove(key)
                .and_then(|word| word.as_str().map(String::from))
                .unwrap_or_default()
        };
        let [theme, when, _] = ["theme", "when", "replace"].map(&mut heading);
        batches.extend(
            tables
                .into_iter()
                .map(|(table, rows)| (table, theme.clone(), when.clone(), rows.to_string())),
        );
        files.push((name, text));
    }
    files.sort();
    batches.sort();
    let mut texts = BTreeMap::from_iter(batches.iter().map(|it| (&it.1, String::new())));
    let themes = Vec::from_iter(texts.keys().copied());
    let batches = Vec::from_iter(batches.iter().map(|(table, theme, when, rows)| {
        let index = themes.binary_search(&theme).expect("a batch's theme");
        let text = texts.entry(theme).or_default();
        let start = text.len();
        text.push_str(rows);
        (table, theme, when, (index, start..text.len()))
    }));
    let texts = Vec::from_iter(texts);
    let out = PathBuf::from(std::env::var_os("OUT_DIR").expect("set by cargo"));
    for (name, source) in [
        ("files.rs", format!("&{files:?}")),
        ("batches.rs", format!("&{batches:?}")),
        ("themes.rs", format!("&{texts:?}")),
    ] {
        std::fs::write(out.join(name), source).expect("a writable OUT_DIR");
    }
}

fn files_under(folder: &Path) -> Vec<PathBuf> {
    let paths = std::fs::read_dir(folder)
        .expect("the tables folder")
        .map(|entry| entry.expect("a file").path());
    let found = paths.flat_map(|path| {
        if path.is_dir() {
            files_under(&path)
        } else {
            vec![path]
        }
    });
    found
        .filter(|path| {
            path.extension()
                .is_some_and(|extension| extension == "toml")
        })
        .collect()
}
