//! Making a range's cliffs on every core, and writing each as it is made.

mod lists;

use std::fs;
use std::path::Path;

use cragsmith::front::cliff_file;
use cragsmith::press::{Press, Sheet};
use cragsmith::range::pages::{self, INDEX, KEY_PAGE};
use cragsmith::range::{self, CliffHex, Listing, Range};
use cragsmith::{Cliff, Error, ErrorKind, Presentation, Result, Tables, View};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use rayon::prelude::*;

use super::earlier::{self, JSON, UNFINISHED};
use crate::cli::folder::{Folder, Occupant, digest};
use crate::cli::options::Output;
use crate::cli::terminal;

const GAZETTEER: &str = "gazetteer.md";
const CSV: &str = "range.csv";
const PDF: &str = "range.pdf";
const LISTS: [&str; 6] = [
    INDEX,
    pages::OVERVIEW,
    GAZETTEER,
    JSON,
    CSV,
    pages::STYLESHEET,
];
/// What every hex gets.
pub const USUAL_SHEETS: [Sheet; 2] = [Sheet::Topo, Sheet::CliffFile];
const TOPO_PX: u32 = 800;
/// The version of lists that hold every hex.
const WHOLE: &str = "whole";

pub struct RangeJob<'a> {
    pub range: &'a Range,
    /// In the range's order.
    pub chosen: Vec<&'a CliffHex>,
    pub tables: &'a Tables,
    pub shown: Presentation,
    /// For each chosen cliff.
    pub sheets: Vec<Sheet>,
    pub pdf: bool,
}

/// What a run must do to leave one folder telling of one range.
struct Work<'a> {
    mountains: Vec<&'a CliffHex>,
    /// Nothing, if the folder's lists are still true.
    lists: Option<Occupant>,
}

impl<'a> RangeJob<'a> {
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
        let owner = earlier::owner(self.range);
        let (root, _lock) = output.claim(name, &owner.of, input, |root| {
            let work = self.work(root);
            let lists = LISTS.into_iter().filter(|_| work.lists.is_some());
            let lists = Vec::from_iter(lists.chain(self.pdf.then_some(PDF)));
            let in_hex = |mountain: &&CliffHex| {
                let folder = root.within(pages::hex_folder(&mountain.hex));
                let sheets = self.hex_sheets(&folder, mountain);
                let mut names = names(&sheets);
                if mountain.edited().is_some() {
                    // Whatever made an edited hex's sheets, they are this range's now.
                    names.retain(|name| folder.owner_of(name).is_none());
                }
                folder.obstacle(&names, &owner)
            };
            root.obstacle(&lists, &owner)
                .or_else(|| work.mountains.par_iter().find_map_first(in_hex))
        })?;
        self.write(&root)
    }

    /// The lists tell of every hex in the folder. So if any has changed, a run for a few must look at them all.
    fn work(&self, root: &Folder) -> Work<'a> {
        let owner = earlier::owner(self.range);
        let listed = root.owner_of(JSON).filter(|listed| listed.of == owner.of);
        let was_whole = listed.as_ref().is_some_and(|it| it.version == WHOLE);
        let is_here = |mountain: &&CliffHex| {
            let folder = root.within(pages::hex_folder(&mountain.hex));
            was_whole || self.is_chosen(mountain) || folder.has_files_of(&owner.of)
        };
        let all = &self.range.mountains;
        let mountains = Vec::from_iter(all.iter().filter(is_here));
        let facts = mountains.iter().map(|mountain| {
            let edited = mountain.edited().map(cliff_file::seal);
            serde_json::json!([mountain.hex, mountain.recipe, edited]).to_string()
        });
        let lists = Occupant {
            tells: digest(facts.collect::<String>().as_bytes()),
            version: if mountains.len() == all.len() {
                WHOLE
            } else {
                "part"
            }
            .into(),
            ..owner
        };
        let is_for_a_few = self.chosen.len() < mountains.len() && !self.pdf;
        if is_for_a_few && listed.as_ref() == Some(&lists) {
            return Work {
                mountains: self.chosen.clone(),
                lists: None,
            };
        }
        Work {
            mountains,
            lists: Some(lists),
        }
    }

    fn is_chosen(&self, mountain: &CliffHex) -> bool {
        let found = (self.chosen).binary_search_by(|chosen| chosen.order(mountain));
        found.is_ok()
    }

    /// The referee's own cliff file is never among them.
    fn hex_sheets(&self, folder: &Folder, mountain: &CliffHex) -> Vec<Sheet> {
        let mut sheets = match self.is_chosen(mountain) {
            true => self.sheets.clone(),
            false => USUAL_SHEETS.into(),
        };
        if mountain.edited().is_some() && earlier::is_edited(folder) {
            sheets.retain(|sheet| *sheet != Sheet::CliffFile);
        }
        sheets
    }

    /// Makes each cliff on any core, hands it to `work`, and keeps only its listing.
    fn each(
        &self,
        mountains: &[&CliffHex],
        work: impl Fn(&CliffHex, &Cliff) -> Result<()> + Sync,
    ) -> Result<Vec<Listing>> {
        let bar = progress(mountains.len(), "cliffs");
        let listing = |mountain: &&CliffHex| {
            let cliff = self.range.cliff(mountain, self.tables)?;
            work(mountain, &cliff)?;
            bar.inc(1);
            Ok(self.range.list(mountain, View::new(&cliff, self.shown)))
        };
        mountains.par_iter().with_max_len(1).map(listing).collect()
    }

    fn write_hex(&self, root: &Folder, mountain: &CliffHex, cliff: &Cliff) -> Result<()> {
        let shown = Presentation {
            px: self.shown.px.or(Some(TOPO_PX)),
            ..self.shown
        };
        let owner = Occupant {
            tells: cliff_file::seal(cliff),
            version: digest(format!("{} {shown:?}", env!("CARGO_PKG_VERSION")).as_bytes()),
            ..earlier::owner(self.range)
        };
        let folder = root.within(pages::hex_folder(&mountain.hex));
        let mut sheets = self.hex_sheets(&folder, mountain);
        let stale = folder.stale_sheets(&owner);
        let stale = stale.filter(|sheet| *sheet != Sheet::CliffFile && !sheets.contains(sheet));
        let stale = Vec::from_iter(stale);
        sheets.extend(stale);
        // A hex that was not asked for keeps its own rules and units.
        let will_do = |theirs: Occupant| {
            theirs == owner || theirs.tells == owner.tells && !self.is_chosen(mountain)
        };
        let is_written = |name| folder.owner_of(name).is_some_and(will_do);
        if names(&sheets).into_iter().all(is_written) {
            return Ok(());
        }

        let press = Press::new(View::new(cliff, shown)).beside(&sheets);
        let print = |sheet: &Sheet| Ok((sheet.word(), press.print(*sheet)?));
        let mut files = sheets.iter().map(print).collect::<Result<Vec<_>>>()?;
        files.push((KEY_PAGE, pages::key_page(&mountain.hex, press.key()).into()));
        if sheets.iter().any(|sheet| sheet.is_battle_map()) {
            for note in press.notes() {
                terminal::note(format!("hex {}: {note}", mountain.hex));
            }
        }
        folder.write(&files, &owner)
    }

    fn write(&self, root: &Folder) -> Result<()> {
        let range = self.range;
        let work = self.work(root);
        // The first cliff finds out a bad option before anything is left in the folder.
        let first = self.chosen[0];
        self.write_hex(root, first, &range.cliff(first, self.tables)?)?;
        let unfinished = format!("{} {}", range.seed, range.edition);
        root.write(&[(UNFINISHED, unfinished.into())], &earlier::owner(range))?;
        let listed = self.each(&work.mountains, |mountain, cliff| {
            self.write_hex(root, mountain, cliff)
        })?;

        let mut summary = vec![range.title.clone(), range.byline()];
        if let Some(owner) = &work.lists {
            let files = self.lists(root, &work, &listed, owner)?;
            root.write(&files, owner)?;
            let beside = Vec::from_iter(files[1..].iter().map(|(name, _)| *name));
            summary.push(format!("Open: {}", root.path.join(INDEX).display()));
            summary.push(format!("Beside it: {}", beside.join(", ")));
        }
        fs::remove_file(root.path.join(UNFINISHED)).ok();
        let is_for_a_few = self.chosen.len() < range.mountains.len();
        for (mountain, cliff) in work.mountains.iter().zip(&listed) {
            let code = match mountain.edited() {
                Some(_) => "as you edited it".into(),
                None if is_for_a_few && self.is_chosen(mountain) => {
                    format!("share code {}", cliff.code)
                }
                None => continue,
            };
            let page = root.path.join(pages::hex_folder(&cliff.hex)).join(KEY_PAGE);
            summary.push(format!(
                "{} {}, {code}: {}",
                cliff.hex,
                cliff.name,
                page.display()
            ));
        }
        terminal::print(summary.join("\n"))
    }
}

/// Of a hex's files.
fn names(sheets: &[Sheet]) -> Vec<&'static str> {
    let sheets = sheets.iter().map(|sheet| sheet.word());
    sheets.chain([KEY_PAGE]).collect()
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
