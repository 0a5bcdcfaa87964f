//! `range`: a cliff for each mountain hex of a map.

mod earlier;
mod job;

use std::path::{Path, PathBuf};

use cragsmith::press::Sheet;
use cragsmith::range::{self, MapSource, Offset, Plan, Range, Reading};
use cragsmith::{Error, Result, Tables};
use earlier::Earlier;
use job::{RangeJob, USUAL_SHEETS};

use super::options::{Deciding, Printing, offering, word};
use super::packs::TableOptions;
use super::source::{self, Edition};
use super::terminal;

#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  cragsmith range my-map.txt --seed winter\n  \
    cragsmith range key.csv --seed winter --hex 0306 --only cliff.pdf\n  cragsmith range --grid 20x15 --theme classic --pdf"
)]
#[command(mut_arg("only", |only| only.help("Also write these files for each cliff")))]
#[command(mut_arg("only", offering(Sheet::WORDS)))]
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
    /// Which map of a note or a workbook, by heading or number
    #[arg(long = "map", value_name = "NAME")]
    which_map: Option<String>,
    /// Which columns sit half a hex higher [default: the map's own, or odd]
    #[arg(long, value_parser = word::<Offset>(Offset::WORDS))]
    offset: Option<Offset>,
    #[command(flatten)]
    deciding: Deciding,
    #[command(flatten)]
    edition: Edition,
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
    let earlier = Earlier::all(&arguments.printing.output, &name);
    // The same command finishes a run that was interrupted.
    let writes = !arguments.printing.output.json;
    let unfinished = earlier
        .iter()
        .find(|earlier| writes && !earlier.is_finished);
    let seed = &mut arguments.deciding.seed;
    *seed = seed.or(unfinished.map(|earlier| earlier.seed));
    if arguments.deciding.name.is_some() {
        return Err(Error::new(
            "--name would give every cliff of the range one name. Label the hexes on the map",
        ));
    }
    let plan = Plan {
        recipe: arguments.deciding.recipe()?,
        stocking: arguments.deciding.stocking,
        stocked: arguments.stocked,
    };
    let tables = &arguments.tables.load_for_any_edition()?;
    let mut range = arguments.range(&name, &plan, tables, &earlier)?;
    for earlier in &earlier {
        if earlier.holds(&range) {
            earlier.lend_edits(&mut range)?;
        }
    }
    let range = &range;
    let mut chosen = arguments
        .hex
        .iter()
        .map(|hex| range.mountain(hex))
        .collect::<Result<Vec<_>>>()?;
    if chosen.is_empty() {
        chosen.extend(&range.mountains);
    }
    let shown = arguments.printing.presentation();
    let output = &arguments.printing.output;
    let sheets = Sheet::ALL.iter().copied();
    let only = output.only::<Sheet>()?;
    let is_wanted = |sheet: &Sheet| USUAL_SHEETS.contains(sheet) || only.contains(sheet);
    let job = RangeJob {
        range,
        lore: range.lore(tables)?,
        chosen: Range::in_order(chosen),
        tables,
        shown,
        sheets: sheets.filter(is_wanted).collect(),
        pdf: arguments.pdf,
    };
    job.deliver(output, &name, arguments.map.as_deref())
}

impl Arguments {
    /// The range in the edition that was asked for, or else in that of the first folder that already holds it.
    fn range(
        &self,
        name: &str,
        plan: &Plan,
        tables: &Tables,
        earlier: &[Earlier],
    ) -> Result<Range> {
        let reading = Reading {
            terrain: self.terrain.clone(),
            hex_column: self.hex_column.clone(),
            terrain_column: self.terrain_column.clone(),
            offset: self.offset,
            map: self.which_map.clone(),
        };
        let file = self
            .map
            .as_ref()
            .map(|path| source::read(path, range::MOST_MAP_BYTES));
        let file = file.transpose()?;
        let (columns, rows) = self.grid.unwrap_or_default();
        let source = match &file {
            Some(bytes) => MapSource::File { name, bytes },
            None => MapSource::Grid { columns, rows },
        };
        let place = self.map.as_deref().unwrap_or("--grid".as_ref()).display();
        let in_edition = |edition| {
            Range::in_edition(edition, source, &reading, plan, tables)
                .map_err(|error| error.within(&place))
        };
        let is_named = self.printing.output.out.is_some();
        let kept = earlier
            .iter()
            .filter(|earlier| earlier.seed == plan.recipe.seed)
            .filter(|_| self.edition.edition.is_none())
            .find_map(|earlier| match in_edition(earlier.edition) {
                Ok(range) if earlier.holds(&range) => Some(Ok(range)),
                other => is_named.then_some(other),
            });
        let range = kept.unwrap_or_else(|| in_edition(self.edition.or_latest()))?;
        for warning in &range.map.warnings {
            terminal::warn("warning", format!("{place}: {warning}"));
        }
        Ok(range)
    }
}
