//! `cragsmith mountain`, and the writing of a mountain's sheets.

pub mod trek;

use std::ffi::OsString;
use std::path::Path;

use cragsmith::cliff::{Climate, RockKind};
use cragsmith::front::reports::phrase;
use cragsmith::front::text;
use cragsmith::mountain::{
    Mountain, MountainPress, MountainRecipe, MountainShape, MountainSheet, MountainView,
};
use cragsmith::{Error, Result, Tables, recipe};
use rayon::iter::{IntoParallelRefIterator, ParallelIterator};

use super::folder::{Folder, Occupant, digest};
use super::options::{Printing, fresh_seed, offering, seed, word};
use super::packs::TableOptions;
use super::report::count;
use super::sheets::{code_line, source_digest};
use super::{source, terminal};

pub const EXAMPLES: &str = "Examples:
  cragsmith mountain
  cragsmith mountain --height 8611 --days 8 --theme expedition --rules d100
  cragsmith odds output/my-mountain --rules d100 --oxygen
  cragsmith reroll output/my-mountain plot C4";

#[derive(clap::Args)]
#[command(next_help_heading = "The mountain (whatever you leave out is rolled)")]
#[command(mut_arg("only", offering(MountainSheet::WORDS)))]
pub struct Arguments {
    /// A number or any words. The same seed and options give the same mountain
    #[arg(long, value_name = "TEXT", allow_negative_numbers = true, value_parser = seed)]
    seed: Option<u64>,
    /// Of the summit above the sea: 1000 to 9000 metres, or with a unit: 28000ft
    #[arg(long, value_name = "SIZE", allow_negative_numbers = true, value_parser = recipe::metres)]
    height: Option<u16>,
    /// From the base camp to the top and back, by the usual route in fair weather: 3 to 30
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    days: Option<i64>,
    /// What it is made of
    #[arg(long, value_parser = word::<RockKind>(RockKind::WORDS))]
    rock: Option<RockKind>,
    /// The country that it stands in. A low peak in a warm one has no ice
    #[arg(long, value_parser = word::<Climate>(&Climate::WORDS[..Climate::Underground as usize]))]
    climate: Option<Climate>,
    /// Its outline
    #[arg(long, value_parser = word::<MountainShape>(MountainShape::WORDS))]
    shape: Option<MountainShape>,
    /// Its plot and encounters: weird (the default), classic, expedition, grim, or one from your own tables
    #[arg(long)]
    theme: Option<String>,
    /// The mountain's name
    #[arg(long, value_name = "TEXT")]
    name: Option<String>,
    #[command(flatten)]
    tables: TableOptions,
    #[command(flatten)]
    printing: Printing,
}

pub fn run(arguments: Arguments) -> Result<()> {
    let mut recipe = MountainRecipe {
        seed: arguments.seed.map_or_else(fresh_seed, Ok)?,
        height_m: arguments.height,
        days: arguments
            .days
            .map(|days| days.clamp(0, u8::MAX.into()) as u8),
        rock: arguments.rock,
        climate: arguments.climate,
        shape: arguments.shape,
        theme: arguments.theme.as_deref().map(recipe::theme),
        name: arguments.name.as_deref().map(|name| name.trim().into()),
        rerolls: Vec::new(),
    };
    let tables = arguments.tables.load()?;
    if arguments.seed.is_none() {
        let recent = super::recent::plots(Path::new("output"), MountainSheet::MountainFile.word());
        recipe = recipe.avoiding(&recent, &tables)?;
    }
    let mountain = Mountain::roll(&recipe, &tables)?;
    deliver(&mountain, &arguments.printing, None, false)
}

pub fn print_code(mountain: &Mountain) -> Result<()> {
    let missing = || {
        Error::new(
            "no code gives this mountain, since it was sketched or edited. Share its mountain.json",
        )
    };
    terminal::print(mountain.code.as_ref().ok_or_else(missing)?)
}

/// Where `source` is one of the folder's sheets, `source_will_do` leaves it to stand for that sheet.
pub fn deliver(
    mountain: &Mountain,
    printing: &Printing,
    source: Option<&OsString>,
    source_will_do: bool,
) -> Result<()> {
    let output = &printing.output;
    if output.json {
        return terminal::print(mountain.to_json());
    }
    // A mountain stays the same mountain when it is edited, and becomes another when it is rerolled.
    let owner = Occupant {
        of: digest(mountain.first_code().as_bytes()),
        source: source
            .filter(|_| mountain.code.is_none())
            .map(source_digest),
        tells: mountain.seal(),
        version: String::new(),
    };
    let only = output.only::<MountainSheet>()?;
    // Sheets that were not asked for are made again if they would tell of another mountain.
    let job = |folder: &Folder| {
        let is_stale = |sheet: &MountainSheet| {
            folder
                .owner_of(sheet.word())
                .is_some_and(|its| its.tells != owner.tells)
        };
        let is_wanted =
            |sheet: &MountainSheet| only.contains(sheet) || only.is_empty() && sheet.is_default();
        Vec::from_iter(
            MountainSheet::ALL
                .iter()
                .copied()
                .filter(|sheet| is_wanted(sheet) || is_stale(sheet)),
        )
    };
    let to_write = |folder: &Folder| {
        let mut sheets = job(folder);
        sheets.retain(|sheet| !(source_will_do && folder.is_input(sheet.word())));
        sheets
    };
    let input = source.and_then(|source| source::file(source));
    let (folder, _lock) = output.claim(&mountain.name, &owner.of, input.as_deref(), |folder| {
        let mut names = Vec::from_iter(to_write(folder).into_iter().map(MountainSheet::word));
        names.extend(
            holds_other_edit(folder, mountain).then_some(MountainSheet::MountainFile.word()),
        );
        folder.obstacle(&names, &owner)
    })?;
    let sheets = to_write(&folder);
    let view = MountainView::new(mountain, printing.presentation());
    let press = MountainPress::new(&view).beside(&job(&folder));
    let printed: Result<Vec<_>> = sheets
        .par_iter()
        .map(|sheet| Ok((sheet.word(), press.print(*sheet)?)))
        .collect();
    folder.write(&printed?, &owner)?;
    terminal::print(summary(&view, &folder.path, &sheets))?;
    press.notes().into_iter().try_for_each(terminal::print)
}

/// Whether the folder's mountain file has been edited into some other mountain than this.
fn holds_other_edit(folder: &Folder, mountain: &Mountain) -> bool {
    let name = MountainSheet::MountainFile.word();
    let bytes = source::read(&folder.path.join(name), text::MOST_BYTES).ok();
    let theirs = bytes.and_then(|bytes| Mountain::open_file(&bytes, &Tables::built_in())?.ok());
    folder.owner_of(name).is_none() && theirs.is_some_and(|theirs| theirs != *mountain)
}

fn summary(view: &MountainView, folder: &Path, sheets: &[MountainSheet]) -> String {
    let mountain = view.mountain;
    let facts = phrase(
        "summary.mountain",
        &[
            ("height", &view.altitude(mountain.height_m)),
            ("rock", &mountain.rock),
            ("facing", &mountain.facing),
            ("camps", &count(mountain.camps.len() as i32 - 1, "camp")),
            ("legs", &count(mountain.legs.len() as i32, "leg")),
            ("plot", &mountain.plot.name),
        ],
    );
    let file = MountainSheet::MountainFile.word();
    let code = code_line(mountain.code.as_deref(), "mountain", file);
    let mut lines = vec![mountain.name.clone(), facts, code];
    lines.extend(super::sheets::written(
        folder,
        &Vec::from_iter(sheets.iter().map(|sheet| sheet.word())),
    ));
    lines.join("\n")
}
