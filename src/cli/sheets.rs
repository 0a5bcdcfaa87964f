//! `new`, `open` and `reroll`: three ways to come by a cliff, and the writing of its sheets.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::path::Path;

use clap::Args;
use cragsmith::front::cliff_file;
use cragsmith::front::edit::Rewritten;
use cragsmith::front::reports::phrase;
use cragsmith::front::scene::Canvas;
use cragsmith::front::topo::Frame;
use cragsmith::press::{Press, Sheet};
use cragsmith::share::{self, Code};
use cragsmith::{Cliff, Error, Result, View};
use rayon::iter::{ParallelBridge, ParallelIterator};

use super::folder::{Folder, Occupant, digest};
use super::options::{Deciding, Printing, offering};
use super::packs::TableOptions;
use super::source::{self, CliffOrMountain, Edition};
use super::{mountain, terminal};

#[derive(Args)]
#[command(mut_arg("only", offering(Sheet::WORDS)))]
pub struct New {
    #[command(flatten)]
    deciding: Deciding,
    #[command(flatten)]
    edition: Edition,
    #[command(flatten)]
    tables: TableOptions,
    #[command(flatten)]
    printing: Printing,
    #[command(flatten)]
    closer: Closer,
}

#[derive(Args)]
pub struct Open {
    /// A share code or link, a cliff.json or mountain.json, a referee's PNG or HTML sheet, or a TOML sketch
    #[arg(value_name = "CODE|FILE")]
    source: OsString,
    /// Print a code that gives this very cliff, however long edits make it, and write no file
    #[arg(long, conflicts_with = "json")]
    link: bool,
    #[command(flatten)]
    edition: Edition,
    #[command(flatten)]
    tables: TableOptions,
    #[command(flatten)]
    printing: Printing,
    #[command(flatten)]
    closer: Closer,
}

#[derive(Args)]
pub struct Reroll {
    /// The cliff, as for `open`
    #[arg(value_name = "CODE|FILE")]
    source: OsString,
    /// A stance (S4), a pitch (P7), name or encounters. Of a mountain: a camp (C4), a leg (L7), or plot too
    #[arg(value_name = "PART", required = true, value_delimiter = ',')]
    parts: Vec<String>,
    #[command(flatten)]
    tables: TableOptions,
    #[command(flatten)]
    printing: Printing,
    #[command(flatten)]
    closer: Closer,
}

#[derive(Args)]
#[command(next_help_heading = "Output")]
struct Closer {
    /// Write vtt.png as a battle map of one place, for 5 ft squares: a stance (S4), a pitch (P7), top or foot.
    /// foundry.zip gains a scene of it
    #[arg(long, value_name = "PLACE", conflicts_with = "json")]
    around: Option<String>,
}

impl Closer {
    fn refuse_mountain(&self) -> Result<()> {
        match self.around {
            Some(_) => Err(Error::new(
                "--around needs a cliff: open the code of one of this mountain's legs",
            )),
            None => Ok(()),
        }
    }
}

impl New {
    pub fn run(self) -> Result<()> {
        let mut recipe = self.deciding.recipe()?;
        let tables = self.tables.load_for_any_edition()?;
        if self.deciding.seed.is_none() && self.edition.or_latest() == share::EDITION {
            recipe = recipe.avoiding(
                &super::recent::plots(std::path::Path::new("output"), Sheet::CliffFile.word()),
                &tables,
            )?;
        }
        let cliff = share::generate_in(self.edition.or_latest(), &recipe, &tables)?;
        self.printing
            .deliver(&cliff, &self.closer, &owner(&cliff, None), None, false)
    }
}

impl Open {
    pub fn run(self) -> Result<()> {
        let tables = self.tables.load_for_any_edition()?;
        let cliff = match source::open_in(self.edition.or_latest(), &self.source, &tables)? {
            CliffOrMountain::Cliff(cliff) => cliff,
            CliffOrMountain::Mountain(peak) if self.link => return mountain::print_code(&peak),
            CliffOrMountain::Mountain(peak) => {
                self.closer.refuse_mountain()?;
                return mountain::deliver(&peak, &self.printing, Some(&self.source), true);
            }
        };
        if self.link {
            return terminal::print(share::link(&cliff));
        }
        let input = source::file(&self.source);
        self.printing.deliver(
            &cliff,
            &self.closer,
            &owner(&cliff, Some(&self.source)),
            input.as_deref(),
            true,
        )
    }
}

impl Reroll {
    pub fn run(self) -> Result<()> {
        let tables = self.tables.load_for_any_edition()?;
        let old = match source::open(&self.source, &tables)? {
            CliffOrMountain::Cliff(cliff) => cliff,
            CliffOrMountain::Mountain(old) => {
                self.closer.refuse_mountain()?;
                let peak = old.rerolled(&self.parts, &tables)?;
                return mountain::deliver(&peak, &self.printing, Some(&self.source), false);
            }
        };
        let cliff = share::reroll(&old, &self.parts, &tables)?;
        let input = source::file(&self.source);
        let owner = owner(&cliff, Some(&self.source));
        self.printing
            .deliver(&cliff, &self.closer, &owner, input.as_deref(), false)?;
        if let Some(rewritten) = Rewritten::between(&old, &cliff, &self.parts) {
            terminal::note(rewritten);
        }
        Ok(())
    }
}

/// A cliff stays the same cliff when it is edited, and becomes another when it is rerolled.
fn owner(cliff: &Cliff, source: Option<&OsString>) -> Occupant {
    let origin = &cliff.origin;
    // A sketch's cliff was never sealed. Its recipe changes as the sketch is worked on, so its source tells it apart.
    let of = if origin.seal.is_empty() {
        let rerolls = origin.recipe.rerolls.join(" ");
        // Each edition fills a sketch in differently, and the first did not say which it was.
        match origin.edition {
            1 => format!("sketch {rerolls}"),
            edition => format!("{edition} sketch {rerolls}"),
        }
    } else {
        format!("{} {}", origin.edition, Code::of(origin))
    };
    let source = source.filter(|_| cliff.code.is_none()).map(source_digest);
    // The manifest may lie beside a players' sheet, so it does not spell out the code.
    Occupant {
        of: digest(of.as_bytes()),
        source,
        tells: cliff_file::seal(cliff),
        version: String::new(),
    }
}

/// Tells one CODE|FILE argument from another.
pub fn source_digest(source: &OsString) -> String {
    let resolved = source::file(source).and_then(|path| path.canonicalize().ok());
    digest(
        resolved
            .as_deref()
            .map_or(source.as_os_str(), Path::as_os_str)
            .as_encoded_bytes(),
    )
}

impl Printing {
    /// Where `input` is one of the folder's sheets, `input_will_do` leaves it to stand for that sheet.
    fn deliver(
        &self,
        cliff: &Cliff,
        closer: &Closer,
        owner: &Occupant,
        input: Option<&Path>,
        input_will_do: bool,
    ) -> Result<()> {
        let view = View::new(cliff, self.presentation());
        if view.shown.px.is_some() {
            Canvas::pixels(Frame::of(cliff).size, view.shown.px)?;
        }
        if self.output.json {
            return terminal::print(cliff.to_json());
        }
        let mut press = Press::new(view);
        if let Some(place) = &closer.around {
            press = press.around(place)?;
        }
        let only = self.output.only::<Sheet>()?;
        let shows_place = only
            .iter()
            .any(|sheet| sheet.is_battle_map() || *sheet == Sheet::Foundry);
        let is_wanted = |sheet: &Sheet| {
            if *sheet == Sheet::Vtt && closer.around.is_some() && !shows_place {
                true
            } else if only.is_empty() {
                sheet.is_default()
            } else {
                only.contains(sheet)
            }
        };
        let job: Vec<_> = Sheet::ALL.iter().copied().filter(is_wanted).collect();
        // Sheets that were not asked for are made again if they would tell of another cliff.
        let with_stale = |folder: &Folder| {
            let all = job.iter().copied().chain(folder.stale_sheets(owner));
            Vec::from_iter(BTreeSet::from_iter(all))
        };
        let to_write = |folder: &Folder| {
            let mut sheets = with_stale(folder);
            sheets.retain(|sheet| !(input_will_do && folder.is_input(sheet.word())));
            sheets
        };
        let (folder, _lock) = self.output.claim(&cliff.name, &owner.of, input, |folder| {
            let mut names = Vec::from_iter(to_write(folder).into_iter().map(Sheet::word));
            names.extend(holds_other_edit(folder, cliff).then_some(Sheet::CliffFile.word()));
            folder.obstacle(&names, owner)
        })?;
        let sheets = to_write(&folder);

        let press = press.beside(&with_stale(&folder));
        let printed = print_all(&press, &sheets);
        folder.write(&printed?, owner)?;

        terminal::print(summary(view, &folder.path, &sheets))?;
        for kept in job.iter().filter(|sheet| !sheets.contains(sheet)) {
            terminal::note(format!(
                "{kept} is the file that you opened, so it was left as it is"
            ));
        }
        press.notes().into_iter().try_for_each(terminal::print)
    }
}

/// Threads take the steps in this order. One draws the plate for the players' picture, and another does without it
/// meanwhile.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Step {
    Plate(Sheet),
    Prepare,
    Text(Sheet),
    Picture(Sheet),
}

fn print_all(press: &Press, sheets: &[Sheet]) -> Result<Vec<(&'static str, Vec<u8>)>> {
    let mut steps = BTreeSet::from_iter(sheets.iter().map(|&sheet| match sheet {
        Sheet::Players => Step::Plate(sheet),
        Sheet::Key | Sheet::Encounters | Sheet::CliffFile => Step::Text(sheet),
        _ => Step::Picture(sheet),
    }));
    steps.extend((sheets.len() > 1).then_some(Step::Prepare));
    let take = |step| match step {
        Step::Prepare => {
            press.prepare();
            None
        }
        Step::Plate(sheet) | Step::Text(sheet) | Step::Picture(sheet) => {
            Some(press.print(sheet).map(|bytes| (sheet.word(), bytes)))
        }
    };
    steps.into_iter().par_bridge().filter_map(take).collect()
}

/// Whether the folder's cliff file has been edited into some other cliff than this.
fn holds_other_edit(folder: &Folder, cliff: &Cliff) -> bool {
    let name = Sheet::CliffFile.word();
    folder.owner_of(name).is_none()
        && source::cliff_file(&folder.path.join(name)).is_ok_and(|theirs| theirs != *cliff)
}

fn summary(view: View, folder: &Path, sheets: &[Sheet]) -> String {
    let cliff = view.cliff;
    let environs = &view.cliff.environs;
    let aspect = match environs.hollow {
        Some(kind) => phrase("summary.hollow", &[("kind", &kind)]),
        None => phrase("summary.facing", &[("facing", &environs.facing)]),
    };
    let facts = phrase(
        "summary.cliff",
        &[
            ("height", &view.length(environs.height_m.into())),
            ("climate", &environs.climate),
            ("rock", &environs.rock),
            ("shape", &environs.shape.called(environs.climate)),
            ("aspect", &aspect),
            ("grade", &view.grade(environs.base_grade)),
            ("stances", &cliff.stances.len()),
            ("pitches", &cliff.pitches.len()),
        ],
    );
    let code = code_line(cliff.code.as_deref(), "cliff", Sheet::CliffFile.word());
    let mut lines = vec![cliff.name.clone(), facts, code];
    let names = Vec::from_iter(sheets.iter().map(|sheet| sheet.word()));
    lines.extend(written(folder, &names));
    lines.join("\n")
}

/// The line of a summary that tells how to share the `thing`.
pub fn code_line(code: Option<&str>, thing: &str, file: &str) -> String {
    match code {
        Some(code) => phrase("summary.code", &[("code", &code)]),
        None => phrase("summary.no-code", &[("thing", &thing), ("file", &file)]),
    }
}

/// The lines of a summary that name its files.
pub fn written(folder: &Path, names: &[&str]) -> Vec<String> {
    let Some((first, rest)) = names.split_first() else {
        return Vec::new();
    };
    let open = phrase("summary.open", &[("file", &folder.join(first).display())]);
    let beside =
        (!rest.is_empty()).then(|| phrase("summary.beside", &[("files", &rest.join(", "))]));
    [open].into_iter().chain(beside).collect()
}
