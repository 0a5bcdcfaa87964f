//! Making a range's cliffs on every core, and writing each as it is made.

mod lists;
mod peaks;

use std::fs;
use std::path::Path;

use cragsmith::front::cliff_file;
use cragsmith::front::reports::phrase;
use cragsmith::press::{Press, Sheet};
use cragsmith::range::pages::{self, INDEX, KEY_PAGE};
use cragsmith::range::{self, CliffHex, CliffPage, Listing, Lore, Range};
use cragsmith::{Cliff, Error, ErrorKind, Presentation, Result, Tables, View};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use rayon::ThreadPoolBuilder;
use rayon::prelude::*;

use super::earlier::{self, JSON, UNFINISHED};
use crate::cli::folder::{Folder, Occupant, digest};
use crate::cli::options::Output;
use crate::cli::{sheets, terminal};

const GAZETTEER: &str = "gazetteer.md";
const CSV: &str = "range.csv";
const PDF: &str = "range.pdf";
const LISTS: [&str; 7] = [
    INDEX,
    pages::OVERVIEW,
    pages::PLAYERS,
    GAZETTEER,
    JSON,
    CSV,
    pages::STYLESHEET,
];
/// What every hex gets.
pub const USUAL_SHEETS: [Sheet; 2] = [Sheet::Topo, Sheet::CliffFile];
const TOPO_PX: u32 = 800;
/// Pictures of this many pixels, in all, may be painted at once. Each pixel takes about five bytes.
const MOST_PIXELS_AT_ONCE: u64 = 32_000_000;
/// The version of lists that hold every hex.
const WHOLE: &str = "whole";

pub struct RangeJob<'a> {
    pub range: &'a Range,
    pub lore: Lore,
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
    booklet: Binding,
}

/// Which cliffs have a page in the booklet that this run writes.
#[derive(Clone, Copy, PartialEq)]
enum Binding {
    None,
    Chosen,
    /// The folder has a booklet that is no longer true.
    All,
    /// It has one, but has outgrown it.
    TooMany,
}

impl<'a> RangeJob<'a> {
    /// Prints the range, or vets its whole folder and then fills it. `name` names the default folder.
    pub fn deliver(&self, output: &Output, name: &str, input: Option<&Path>) -> Result<()> {
        if output.json {
            let listed = self.listings(&self.chosen)?;
            return terminal::print(self.range.json(&self.lore, &listed));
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
                (folder.obstacle(&names, &owner)).or_else(|| self.peak_obstacle(root, mountain))
            };
            root.obstacle(&lists, &owner)
                .or_else(|| work.mountains.par_iter().find_map_first(in_hex))
        })?;
        let pool = ThreadPoolBuilder::new()
            .num_threads(self.painters())
            .build();
        let pool = pool.map_err(|error| Error::new(format!("cannot start threads: {error}")))?;
        pool.install(|| self.write(&root))
    }

    /// How many cliffs are painted at once: one for each core, unless they are very large.
    fn painters(&self) -> usize {
        let px = u64::from(self.shown.px.unwrap_or(TOPO_PX)).max(1);
        let cores = rayon::current_num_threads();
        ((MOST_PIXELS_AT_ONCE / (px * px)) as usize).clamp(1, cores)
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
            let peak = self.lore.peak_over(mountain);
            serde_json::json!([mountain.hex, mountain.recipe, edited, peak]).to_string()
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
                booklet: Binding::None,
            };
        }
        let is_stale = root.owner_of(PDF).is_some_and(|it| it.tells != lists.tells);
        let booklet = match (self.pdf, is_stale) {
            (true, _) => Binding::Chosen,
            (false, false) => Binding::None,
            (false, true) if mountains.len() <= range::MOST_IN_BOOKLET => Binding::All,
            (false, true) => Binding::TooMany,
        };
        Work {
            mountains,
            booklet,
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

    /// Makes each cliff on any core, and keeps only its listing and what `work` makes of it.
    fn each<T: Send>(
        &self,
        mountains: &[&CliffHex],
        work: impl Fn(&CliffHex, &Cliff) -> Result<T> + Sync,
    ) -> Result<(Vec<Listing>, Vec<T>)> {
        let bar = progress(mountains.len(), "cliffs");
        let listing = |mountain: &&CliffHex| {
            let cliff = self.range.cliff(mountain, self.tables)?;
            let made = work(mountain, &cliff)?;
            bar.inc(1);
            let view = View::new(&cliff, self.shown);
            Ok((self.range.list(mountain, &self.lore, view), made))
        };
        mountains.par_iter().with_max_len(1).map(listing).collect()
    }

    fn listings(&self, mountains: &[&CliffHex]) -> Result<Vec<Listing>> {
        Ok(self.each(mountains, |_, _| Ok(()))?.0)
    }

    /// How the sheets of one hex are shown.
    fn small(&self) -> Presentation {
        Presentation {
            px: self.shown.px.or(Some(TOPO_PX)),
            ..self.shown
        }
    }

    /// Of the sheets that tell of one cliff or peak.
    fn owner(&self, tells: String) -> Occupant {
        let version = format!("{} {:?}", env!("CARGO_PKG_VERSION"), self.small());
        Occupant {
            tells,
            version: digest(version.as_bytes()),
            ..earlier::owner(self.range)
        }
    }

    /// A hex that was not asked for keeps its own rules and units.
    fn is_written(
        &self,
        folder: &Folder,
        names: &[&str],
        owner: &Occupant,
        hex: &CliffHex,
    ) -> bool {
        let will_do = |theirs: Occupant| {
            theirs == *owner || theirs.tells == owner.tells && !self.is_chosen(hex)
        };
        names
            .iter()
            .all(|name| folder.owner_of(name).is_some_and(will_do))
    }

    /// Gives the press, which keeps what it has drawn.
    fn write_hex<'c>(
        &self,
        root: &Folder,
        mountain: &CliffHex,
        cliff: &'c Cliff,
    ) -> Result<Press<'c>> {
        let owner = self.owner(cliff_file::seal(cliff));
        let folder = root.within(pages::hex_folder(&mountain.hex));
        let mut sheets = self.hex_sheets(&folder, mountain);
        let stale = folder.stale_sheets(&owner);
        let stale = stale.filter(|sheet| *sheet != Sheet::CliffFile && !sheets.contains(sheet));
        let stale = Vec::from_iter(stale);
        sheets.extend(stale);
        let press = Press::new(View::new(cliff, self.small())).beside(&sheets);
        if self.is_written(&folder, &names(&sheets), &owner, mountain) {
            return Ok(press);
        }

        let print = |sheet: &Sheet| Ok((sheet.word(), press.print(*sheet)?));
        let mut files = sheets.iter().map(print).collect::<Result<Vec<_>>>()?;
        files.push((KEY_PAGE, pages::key_page(&mountain.hex, press.key()).into()));
        if sheets.iter().any(|sheet| sheet.is_battle_map()) {
            for note in press.notes() {
                terminal::note(phrase(
                    "range.note",
                    &[("hex", &mountain.hex), ("note", &note)],
                ));
            }
        }
        folder.write(&files, &owner)?;
        Ok(press)
    }

    fn write(&self, root: &Folder) -> Result<()> {
        let range = self.range;
        let work = self.work(root);
        // The first cliff finds out a bad option before anything is left in the folder.
        let first = self.chosen[0];
        self.write_hex(root, first, &range.cliff(first, self.tables)?)?;
        let unfinished = format!("{} {}", range.seed, range.edition);
        root.write(&[(UNFINISHED, unfinished.into())], &earlier::owner(range))?;
        let (listed, cliff_pages) = self.each(&work.mountains, |mountain, cliff| {
            self.write_peak(root, mountain)?;
            let press = self.write_hex(root, mountain, cliff)?;
            let is_bound = match work.booklet {
                Binding::Chosen => self.is_chosen(mountain),
                binding => binding == Binding::All,
            };
            Ok(is_bound.then(|| CliffPage::new(&mountain.hex, &press)))
        })?;

        let mut summary = vec![range.title.clone(), range.byline()];
        if let Some(owner) = &work.lists {
            let files = self.lists(&work, &listed, cliff_pages)?;
            root.write(&files, owner)?;
            let names = Vec::from_iter(files.iter().map(|(name, _)| *name));
            summary.extend(sheets::written(&root.path, &names));
        }
        if work.booklet == Binding::TooMany && fs::remove_file(root.path.join(PDF)).is_ok() {
            terminal::note(phrase("range.removed", &[("file", &PDF)]));
        }
        fs::remove_file(root.path.join(UNFINISHED)).ok();
        let is_for_a_few = self.chosen.len() < range.mountains.len();
        for (mountain, cliff) in work.mountains.iter().zip(&listed) {
            let key = match mountain.edited() {
                Some(_) => "range.edited",
                None if is_for_a_few && self.is_chosen(mountain) => "range.chosen",
                None => continue,
            };
            let page = root.path.join(pages::hex_folder(&cliff.hex)).join(KEY_PAGE);
            let Listing {
                hex, name, code, ..
            } = cliff;
            summary.push(phrase(
                key,
                &[
                    ("hex", hex),
                    ("name", name),
                    ("code", code),
                    ("file", &page.display()),
                ],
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
