//! The shape of the library, read from its source.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use petgraph::algo::tarjan_scc;
use petgraph::graph::DiGraph;

/// A file of the library, without its comments and unit tests.
struct Source {
    path: PathBuf,
    /// The top-level module that it is part of.
    module: String,
    code: String,
}

fn files(path: PathBuf) -> Vec<PathBuf> {
    match fs::read_dir(&path) {
        Ok(folder) => folder
            .flat_map(|entry| files(entry.unwrap().path()))
            .collect(),
        Err(_) => vec![path],
    }
}

fn library() -> Vec<Source> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let read = |path: PathBuf| {
        let text = fs::read_to_string(&path).unwrap();
        let lines = text.lines().take_while(|line| *line != "mod tests {");
        let code =
            Vec::from_iter(lines.filter(|line| !line.trim_start().starts_with("//"))).join("\n");
        let path = path.strip_prefix(&root).unwrap().with_extension("");
        let module = path.iter().next().unwrap().to_string_lossy().into();
        Source { path, module, code }
    };
    files(root.clone())
        .into_iter()
        .filter(|path| path.extension().is_some_and(|kind| kind == "rs"))
        .filter(|path| !path.ends_with("tests.rs"))
        .map(read)
        .filter(|source| !matches!(&source.module[..], "cli" | "main"))
        .collect()
}

/// With its `::` if it has them, since the module `generate::` is not the function `generate`.
fn first_name(path: &str) -> &str {
    let path = path.trim_start();
    let end = path
        .find(|c: char| !c.is_alphanumeric() && c != '_')
        .unwrap_or(path.len());
    &path[..end + if path[end..].starts_with("::") { 2 } else { 0 }]
}

/// What a path starts with: `a::` for `a::b`, and `a::` and `C` for `{a::{b, c}, C}`.
fn heads(path: &str) -> Vec<&str> {
    if !path.starts_with('{') {
        return vec![first_name(path)];
    }
    let mut heads = Vec::new();
    let mut depth = 0;
    for (at, c) in path.char_indices() {
        depth += i32::from(c == '{') - i32::from(c == '}');
        match (depth, c) {
            (0, _) => break,
            (1, '{' | ',') => heads.push(first_name(&path[at + 1..])),
            _ => {}
        }
    }
    heads
}

/// The names that a file takes from the crate's root, by `crate::` or by enough of `super::`.
fn imports(source: &Source) -> Vec<&str> {
    let depth = source.path.iter().filter(|part| *part != "mod").count();
    let by_super = "super::".repeat(depth);
    let paths = source.code.split("crate::").skip(1);
    paths
        .chain(source.code.split(&by_super).skip(1))
        .flat_map(heads)
        .collect()
}

/// Each import that is part of a circle of modules.
fn circles(sources: &[Source]) -> BTreeSet<String> {
    let mut graph = DiGraph::new();
    let mut modules = BTreeMap::new();
    for source in sources {
        modules
            .entry(&source.module[..])
            .or_insert_with(|| graph.add_node(()));
    }
    let mut exports = BTreeMap::new();
    let root = sources
        .iter()
        .find(|source| source.module == "lib")
        .unwrap();
    for export in root.code.split("pub use ").skip(1) {
        let statement = export.split(';').next().unwrap();
        let (module, _) = statement.split_once("::").unwrap();
        let (_, names) = statement.rsplit_once("::").unwrap();
        if let Some(home) = modules.get(module) {
            exports.extend(heads(names).into_iter().map(|name| (name, *home)));
        }
    }
    for source in sources {
        for head in imports(source) {
            let name = head.trim_end_matches(':');
            if let Some(home) = exports
                .get(head)
                .or(modules.get(name))
                .or(exports.get(name))
            {
                let import = format!("{} uses {name}", source.path.display());
                graph.add_edge(modules[&source.module[..]], *home, import);
            }
        }
    }
    let knots = tarjan_scc(&graph);
    let knot = |module| knots.iter().position(|knot| knot.contains(&module));
    graph
        .raw_edges()
        .iter()
        .filter(|edge| edge.source() != edge.target() && knot(edge.source()) == knot(edge.target()))
        .map(|edge| edge.weight.clone())
        .collect()
}

#[test]
fn no_top_level_modules_import_each_other_even_through_a_third() {
    let circles = circles(&library());
    assert!(circles.is_empty(), "{circles:#?}");
}

/// One folder, as if it were a crate of its own.
fn folder(name: &str) -> Vec<Source> {
    let inner = |source: Source| {
        let path = source.path.strip_prefix(name).ok()?;
        let path = PathBuf::from(if path == Path::new("mod") {
            "lib".as_ref()
        } else {
            path
        });
        let code = (source.code.replace("crate::", "outside::"))
            .replace(&format!("outside::{name}::"), "crate::")
            .replace("pub(crate) use ", "pub use ");
        let module = path.iter().next()?.to_string_lossy().into();
        Some(Source { path, module, code })
    };
    library().into_iter().filter_map(inner).collect()
}

#[test]
fn no_modules_inside_the_tables_or_the_range_import_each_other() {
    let circles = ["tables", "range"].map(|name| circles(&folder(name)));
    assert!(circles.iter().all(BTreeSet::is_empty), "{circles:#?}");
}

#[test]
fn the_public_modules_are_the_chosen_few() {
    let lines = include_str!("../../src/lib.rs").lines();
    let public = lines.filter_map(|line| line.strip_prefix("pub mod ")?.strip_suffix(';'));
    assert_eq!(
        Vec::from_iter(public).join(" "),
        "cliff dice document front mountain press range recipe rules share tables view"
    );
}

#[test]
fn a_circle_is_found_however_it_is_spelt() {
    let sources = [
        ("lib", "pub use a::{One, Two}; pub use a::inner::d;"),
        ("a/mod", "use super::b;"),
        ("b/inner", "use crate::{d::{a, x}, c::Thing};"),
        ("c", "fn f(_: crate::Two) {}"),
        ("d", "use std::fmt;"),
        ("a/inner", "use crate::d::x;"),
    ]
    .map(|(path, code)| Source {
        path: path.into(),
        module: first_name(path).into(),
        code: code.into(),
    });
    assert_eq!(
        Vec::from_iter(circles(&sources)),
        ["a/mod uses b", "b/inner uses c", "c uses Two"]
    );
}

#[test]
fn the_library_hides_nothing_public_and_names_no_flag() {
    let is_flag = |word: &str| {
        let name = word.strip_prefix("--").unwrap_or_default();
        // A CSS variable is followed by its colon.
        name.starts_with(|c: char| c.is_ascii_lowercase()) && !name.ends_with(':')
    };
    let mut faults = Vec::new();
    for source in library() {
        let words = source.code.split([' ', '\n', '"', '`']);
        for word in words.filter(|word| is_flag(word) || *word == "#[doc(hidden)]") {
            faults.push(format!("{}: {word}", source.path.display()));
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}
