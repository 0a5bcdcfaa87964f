//! The plots of the cliffs or mountains that a referee has rolled lately.

use std::cmp::Reverse;
use std::fs;
use std::path::Path;

use cragsmith::Recipe;
use serde::Deserialize;

#[derive(Deserialize)]
struct StoredFile {
    plot: StoredPlot,
}

#[derive(Deserialize)]
struct StoredPlot {
    id: String,
}

/// Newest first. A folder that holds no such file with a plot is passed over.
pub fn plots(output: &Path, file_name: &str) -> Vec<String> {
    let folders = fs::read_dir(output).into_iter().flatten().flatten();
    let files = folders.map(|folder| folder.path().join(file_name));
    let mut files: Vec<_> = files
        .filter_map(|file| Some((file.metadata().ok()?.modified().ok()?, file)))
        .collect();
    files.sort_by_key(|(modified, _)| Reverse(*modified));
    let read = |file: &Path| serde_json::from_slice::<StoredFile>(&fs::read(file).ok()?).ok();
    let newest = files.iter().take(Recipe::RECENT_PLOTS);
    newest
        .filter_map(|(_, file)| Some(read(file)?.plot.id))
        .collect()
}
