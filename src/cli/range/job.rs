//! Making a range's cliffs on every core, and writing each as it is made.

use std::fs;
use std::path::Path;

use cragsmith::document::Document;
use cragsmith::press::{Press, Sheet};
use cragsmith::range::pages::{self, INDEX, KEY_PAGE, OVERVIEW, STYLESHEET};
use cragsmith::range::{self, Listing, Mountain, Overview, Range};
use cragsmith::{Cliff, Error, ErrorKind, Presentation, Result, Tables, View};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use rayon::prelude::*;

use crate::cli::folder::{Folder, Owner, digest};
use crate::cli::options::Output;
use crate::cli::terminal;

const GAZETTEER: &str = "gazetteer.md";
pub const JSON: &str = "range.json";
const CSV: &str = "range.csv";
const PDF: &str = "range.pdf";
/// Holds the seed and the edition while a run is under way.
pub const UNFINISHED: &str = ".unfinished";
const TOPO_PX: u32 = 800;

pub struct Job<'a> {
    pub range: &'a Range,
    pub chosen: Vec<&'a Mountain>,
    pub tables: &'a Tables,
    pub shown: Presentation,
    /// For each cliff.
    pub sheets: Vec<Sheet>,
    pub pdf: bool,
    /// Whose files they are.
    pub of: String,
}

impl Job<'_> {
    /// Prints the range, or vets its whole folder and then fills it. `name` names the default folder.
    pub fn deliver(&self, output: &Output, name: &str, input: Option<&Path>) -> Result<()> {
        if output.json {
            return terminal::print(self.range.json(&self.each(&self.chosen, |_, _| Ok(()))?));
        }
        if self.pdf && self.chosen.len() > range::MOST_IN_BOOKLET {
            let most = range::MOST_IN_BOOKLET;
            return Err(Error::new(format!(
                "--pdf holds at most {most} cliffs. Choose some with --hex, or use --only cliff.pdf"
            ))
            .with_kind(ErrorKind::Limit));
        }
        let root = output.folder(name, &self.of, input, |root| {
            let in_hex = |mountain: &&Mountain| {
                self.folder(root, mountain)
                    .obstacle(&self.hex_files(), &self.owner(""))
            };
            root.obstacle(&self.root_files(root), &self.owner(""))
                .or_else(|| self.chosen.par_iter().find_map_first(in_hex))
        })?;
        self.write(&root)
    }

    fn owner(&self, version: &str) -> Owner {
        Owner {
            of: self.of.clone(),
            source: None,
            version: version.into(),
        }
    }

    fn is_whole(&self) -> bool {
        self.chosen.len() == self.range.mountains.len()
    }

    /// A few hexes made again do not replace the whole range's lists with their own.
    fn root_files(&self, root: &Folder) -> Vec<&'static str> {
        if !self.is_whole() && root.holds(&[JSON], &self.owner("whole")) {
            return Vec::new();
        }
        [INDEX, OVERVIEW, GAZETTEER, JSON, CSV, STYLESHEET]
            .into_iter()
            .chain(self.pdf.then_some(PDF))
            .collect()
    }

    fn hex_files(&self) -> Vec<&'static str> {
        self.sheets
            .iter()
            .map(|sheet| sheet.word())
            .chain([KEY_PAGE])
            .collect()
    }

    fn folder(&self, root: &Folder, mountain: &Mountain) -> Folder {
        root.within(pages::hex_folder(&mountain.hex))
    }

    fn generate(&self, mountain: &Mountain) -> Result<Cliff> {
        self.range.cliff(mountain, self.tables)
    }

    /// Makes each cliff on any core, hands it to `work`, and keeps only its listing.
    fn each(
        &self,
        mountains: &[&Mountain],
        work: impl Fn(&Mountain, &Cliff) -> Result<()> + Sync,
    ) -> Result<Vec<Listing>> {
        let bar = progress(mountains.len(), "cliffs");
        let listing = |mountain: &&Mountain| {
            let cliff = self.generate(mountain)?;
            work(mountain, &cliff)?;
            bar.inc(1);
            Ok(self.range.list(mountain, View::new(&cliff, self.shown)))
        };
        mountains.par_iter().with_max_len(1).map(listing).collect()
    }

    fn write_hex(&self, root: &Folder, mountain: &Mountain, cliff: &Cliff) -> Result<()> {
        let shown = Presentation {
            px: self.shown.px.or(Some(TOPO_PX)),
            ..self.shown
        };
        let version = format!(
            "{} {:?} {shown:?} {:?}",
            env!("CARGO_PKG_VERSION"),
            cliff.origin.seal,
            self.sheets
        );
        let (folder, owner) = (
            self.folder(root, mountain),
            self.owner(&digest(version.as_bytes())),
        );
        if folder.holds(&self.hex_files(), &owner) {
            return Ok(());
        }
        let press = Press::new(View::new(cliff, shown)).beside(&self.sheets);
        let printed = self
            .sheets
            .iter()
            .map(|sheet| Ok((sheet.word(), press.print(*sheet)?)));
        let mut files = printed.collect::<Result<Vec<_>>>()?;
        files.push((KEY_PAGE, pages::key_page(&mountain.hex, press.key()).into()));
        if self.sheets.iter().any(|sheet| sheet.is_battle_map()) {
            press
                .notes()
                .iter()
                .for_each(|note| terminal::note(format!("hex {}: {note}", mountain.hex)));
        }
        folder.write(&files, &owner)
    }

    fn write(&self, root: &Folder) -> Result<()> {
        let (range, root_files) = (self.range, self.root_files(root));
        // The first cliff finds out a bad option before the folder is claimed.
        self.write_hex(root, self.chosen[0], &self.generate(self.chosen[0])?)?;
        root.write(
            &[(
                UNFINISHED,
                format!("{} {}", range.seed, range.edition).into(),
            )],
            &self.owner(""),
        )?;
        let listed = self.each(&self.chosen, |mountain, cliff| {
            self.write_hex(root, mountain, cliff)
        })?;
        let gazetteer = if self.is_whole() {
            range.gazetteer(&listed, &listed, self.tables, self.shown)?
        } else {
            let talked_of = Range::in_order(
                self.chosen
                    .iter()
                    .map(|mountain| range.talked_of(mountain))
                    .collect(),
            );
            range.gazetteer(
                &listed,
                &self.each(&talked_of, |_, _| Ok(()))?,
                self.tables,
                self.shown,
            )?
        };
        let mut summary = format!("{}\n{}\n", range.title, range.byline());
        if !root_files.is_empty() {
            self.write_lists(root, &listed, gazetteer)?;
            summary += &format!(
                "Open: {}\nBeside it: {}\n",
                root.path.join(INDEX).display(),
                root_files[1..].join(", ")
            );
        }
        fs::remove_file(root.path.join(UNFINISHED)).ok();
        for cliff in listed.iter().filter(|_| !self.is_whole()) {
            let page = root.path.join(pages::hex_folder(&cliff.hex)).join(KEY_PAGE);
            summary += &format!(
                "{} {}, share code {}: {}\n",
                cliff.hex,
                cliff.name,
                cliff.code,
                page.display()
            );
        }
        terminal::print(summary)
    }

    fn write_lists(&self, root: &Folder, listed: &[Listing], gazetteer: Document) -> Result<()> {
        let range = self.range;
        let overview = Overview::new(range);
        let boxed = overview.unprintable();
        if !boxed.is_empty() {
            let some = boxed[..boxed.len().min(20)].join(", ");
            terminal::note(format!(
                "The fonts lack characters in the labels of {some}. Pictures show an empty box for each."
            ));
        }
        let overview = overview.scene(self.shown, listed);
        let size = overview.size;
        let mut files = vec![(OVERVIEW, overview.png(None)?)];
        if self.pdf {
            let cliffs = progress(listed.len(), "pages")
                .wrap_iter(self.chosen.iter().map(|mountain| self.generate(mountain)));
            files.push((
                PDF,
                range.booklet((listed, cliffs), overview, gazetteer.clone(), self.shown)?,
            ));
        } else {
            drop(overview);
        }
        files.extend([
            (GAZETTEER, gazetteer.markdown().into()),
            (JSON, range.json(listed).into()),
            (CSV, range::spreadsheet(listed)),
            (STYLESHEET, pages::stylesheet().into()),
            (
                INDEX,
                range.index(listed, gazetteer, size, &self.sheets).into(),
            ),
        ]);
        root.write(
            &files,
            &self.owner(if self.is_whole() { "whole" } else { "part" }),
        )
    }
}

/// Shows only on a terminal.
fn progress(count: usize, noun: &'static str) -> ProgressBar {
    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} {msg}, {eta} to go")
        .expect("the template is sound");
    ProgressBar::new(count as u64)
        .with_style(style)
        .with_message(noun)
        .with_finish(ProgressFinish::AndClear)
}
