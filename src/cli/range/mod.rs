//! `range`: a cliff for each mountain hex of a map.

mod job;

use std::path::{Path, PathBuf};

use cragsmith::press::Sheet;
use cragsmith::range::{self, HexMap, Offset, Plan, Range, Reading};
use cragsmith::{Error, Result, text};
use job::{Job, UNFINISHED};

use super::folder::digest;
use super::options::{Deciding, Output, Printing, word};
use super::packs::TableOptions;
use super::{source, terminal};

#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  cragsmith range my-map.txt --seed winter\n  \
    cragsmith range key.csv --seed winter --hex 0306 --only cliff.pdf\n  cragsmith range --grid 20x15 --theme classic --pdf"
)]
#[command(mut_arg("only", |only| only.help("Also write these files for each cliff")))]
pub struct Arguments {
    /// Text Mapper text, a spreadsheet's CSV, a Worldographer .wxx, or Azgaar's full JSON
    #[arg(required_unless_present = "grid", conflicts_with = "grid")]
    map: Option<PathBuf>,
    /// In place of a map, roll one of this many columns and rows: 20x15
    #[arg(long, value_name = "COLUMNSxROWS", value_parser = grid)]
    grid: Option<(u16, u16)>,
    /// Make only these hexes' cliffs
    #[arg(
        long,
        value_name = "NUMBER,...",
        value_delimiter = ',',
        allow_hyphen_values = true
    )]
    hex: Vec<String>,
    /// The share of cliffs that are adventure sites, as 0.2, 20% or 1/5 [default: 0.2]
    #[arg(long, value_name = "SHARE", conflicts_with = "stocking", allow_negative_numbers = true, value_parser = share)]
    stocked: Option<f64>,
    /// The terrain words that earn a cliff [default: mountain,volcan,cliff,crag,peak]
    #[arg(long, value_name = "WORD,...", value_delimiter = ',')]
    terrain: Vec<String>,
    /// A spreadsheet's column of hex numbers, by heading, letter or number
    #[arg(long, value_name = "COLUMN")]
    hex_column: Option<String>,
    /// A spreadsheet's column of terrain, by heading, letter or number
    #[arg(long, value_name = "COLUMN")]
    terrain_column: Option<String>,
    /// Which columns sit half a hex higher [default: the map's own, or odd]
    #[arg(long, value_parser = word::<Offset>(Offset::WORDS))]
    offset: Option<Offset>,
    #[command(flatten)]
    deciding: Deciding,
    #[command(flatten)]
    tables: TableOptions,
    #[command(flatten)]
    printing: Printing,
    /// Also write range.pdf: the overview, the gazetteer and a page for each cliff
    #[arg(long, help_heading = "Output")]
    pdf: bool,
}

fn grid(typed: &str) -> Result<(u16, u16)> {
    let side = |side: &str| {
        side.trim()
            .parse()
            .ok()
            .filter(|side| (1..=9999).contains(side))
    };
    let sides = typed
        .split_once(['x', 'X', '×', '*'])
        .and_then(|(columns, rows)| side(columns).zip(side(rows)));
    sides.ok_or_else(|| Error::new("give columns and rows, each from 1 to 9999, as 20x15"))
}

fn share(typed: &str) -> Result<f64> {
    let number = |part: &str| part.trim().parse::<f64>().ok();
    let (part, whole) = typed
        .split_once('/')
        .or(typed.strip_suffix('%').zip(Some("100")))
        .unwrap_or((typed, "1"));
    let share = number(part)
        .zip(number(whole))
        .map(|(part, whole)| part / whole);
    share
        .filter(|share| (0.0..=1.0).contains(share))
        .ok_or_else(|| Error::new("give a share from 0 to 1, as 0.2, 20% or 1/5"))
}

pub fn run(mut arguments: Arguments) -> Result<()> {
    let name = match (&arguments.map, arguments.grid) {
        (_, Some((columns, rows))) => format!("range-{columns}x{rows}"),
        (map, None) => map
            .as_deref()
            .and_then(Path::file_stem)
            .unwrap_or_default()
            .to_string_lossy()
            .into_owned(),
    };
    arguments.deciding.seed = arguments
        .deciding
        .seed
        .or_else(|| arguments.unfinished_seed(&name));
    let plan = Plan {
        recipe: arguments.deciding.recipe()?,
        stocking: arguments.deciding.stocking,
        stocked: arguments.stocked,
    };
    let tables = &arguments.tables.load()?;
    let title = if arguments.grid.is_some() {
        range::roll_title(&plan.recipe, tables)?
    } else {
        name.clone()
    };
    let range = &Range::new(arguments.read_map(plan.recipe.seed)?, &title, &plan);
    let mut chosen = arguments
        .hex
        .iter()
        .map(|hex| range.mountain(hex))
        .collect::<Result<Vec<_>>>()?;
    if chosen.is_empty() {
        chosen.extend(&range.mountains);
    }
    let (shown, output) = (
        arguments.printing.presentation(),
        &arguments.printing.output,
    );
    let sheets = Sheet::ALL.iter().copied();
    let is_wanted = |sheet: &Sheet| {
        [Sheet::Topo, Sheet::CliffFile].contains(sheet) || output.only.contains(sheet)
    };
    let job = Job {
        range,
        chosen: Range::in_order(chosen),
        tables,
        shown,
        sheets: sheets.filter(is_wanted).collect(),
        pdf: arguments.pdf,
        // A map that is edited, or a grid that grows, is still the same range.
        of: digest(format!("{title} {plan:?} {:?}", tables.extra_digest()).as_bytes()),
    };
    job.deliver(output, &name, arguments.map.as_deref())
}

impl Arguments {
    fn read_map(&self, seed: u64) -> Result<HexMap> {
        let reading = Reading {
            terrain: self.terrain.clone(),
            hex_column: self.hex_column.clone(),
            terrain_column: self.terrain_column.clone(),
            offset: self.offset,
        };
        let Some(path) = &self.map else {
            let (columns, rows) = self.grid.unwrap_or_default();
            return HexMap::roll(columns, rows, seed, &reading)
                .map_err(|error| error.within("--grid"));
        };
        let map = HexMap::read(&source::read(path, range::MOST_MAP_BYTES)?, &reading);
        let map = map.map_err(|error| error.within(path.display()))?;
        map.warnings.iter().for_each(|warning| {
            terminal::warn("warning", format!("{}: {warning}", path.display()))
        });
        Ok(map)
    }

    /// The seed of an interrupted run in the folder, so that the same command finishes it.
    fn unfinished_seed(&self, name: &str) -> Option<u64> {
        let numbered = Output::default_folders(name).take_while(|folder| folder.exists());
        let folders = self
            .printing
            .output
            .out
            .clone()
            .map_or_else(|| numbered.collect(), |out| vec![out]);
        let seed = |folder: &PathBuf| {
            text::decode(&source::read(&folder.join(UNFINISHED), 99).ok()?)
                .ok()?
                .parse()
                .ok()
        };
        folders
            .iter()
            .filter(|_| !self.printing.output.json)
            .find_map(seed)
    }
}
