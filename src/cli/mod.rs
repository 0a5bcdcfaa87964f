//! The command line. Each subcommand has a file of its own, with its arguments and its `run`.

mod climb;
mod folder;
mod interrupt;
mod lock;
mod mountain;
mod odds;
mod options;
mod packs;
mod party;
mod range;
mod recent;
mod refusal;
mod report;
mod sheets;
mod source;
mod tables;
mod terminal;

use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};
use cragsmith::Result;

const EXAMPLES: &str = "Examples:
  cragsmith                                      roll a cliff, and write its sheets in output/
  cragsmith --rock chalk --height 300ft --rules 5e
  cragsmith open 1R00-001A-C9KS                  the cliff that someone shared
  cragsmith open output/my-cliff/cliff.json      fresh sheets, after you have edited it
  cragsmith reroll output/my-cliff S4 encounters
  cragsmith mountain --height 6000               a whole peak, for an expedition of days
  cragsmith help open                            more on one command";

const NEW_EXAMPLES: &str = "Examples:
  cragsmith new --seed \"the giant's causeway\" --rock basalt --shape sea-cliff
  cragsmith new --pitches 3 --stocking light --style ink --paper letter
  cragsmith new --only vtt.png,foundry.zip --out next-session";

const OPEN_EXAMPLES: &str = "Examples:
  cragsmith open 1R00-001A-C9KS --rules ose --units ft
  cragsmith open topo.png
  cragsmith open my-sketch.toml --out my-cliff";

const REROLL_EXAMPLES: &str = "Examples:
  cragsmith reroll 1R00-001A-C9KS name
  cragsmith reroll output/my-cliff/cliff.json S4 P7 encounters";

/// Rolls a cliff for your tabletop game: a keyed topo, a hex map, encounters and a booklet to print.
#[derive(Parser)]
#[command(version, args_conflicts_with_subcommands = true, max_term_width = 110, after_help = EXAMPLES)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    new: sheets::New,
}

#[derive(Subcommand)]
enum Command {
    /// Roll a cliff and write its sheets (what `cragsmith` alone does)
    #[command(after_help = NEW_EXAMPLES)]
    New(sheets::New),
    /// Write the sheets of a shared, saved, edited or sketched cliff
    #[command(after_help = OPEN_EXAMPLES)]
    Open(sheets::Open),
    /// Roll parts of a cliff again, and keep the rest
    #[command(after_help = REROLL_EXAMPLES)]
    Reroll(sheets::Reroll),
    /// Roll a whole mountain, with camps, routes and a plot, for an expedition of days
    #[command(after_help = mountain::EXAMPLES)]
    Mountain(mountain::Arguments),
    /// Give each mountain hex of a hex-crawl map its own cliff
    Range(Box<range::Arguments>),
    /// A party's chances on one pitch, or on a cliff's routes
    #[command(after_help = odds::EXAMPLES)]
    Odds(odds::Arguments),
    /// Play one ascent by the rules, and print every roll
    #[command(after_help = climb::EXAMPLES)]
    Climb(climb::Arguments),
    /// Work with the random tables, built-in or your own
    Tables(tables::Arguments),
    /// Print a script that completes commands and options in your shell
    #[command(
        after_help = "Example:\n  cragsmith completions fish > ~/.config/fish/completions/cragsmith.fish"
    )]
    Completions { shell: clap_complete::Shell },
}

pub fn run() -> ExitCode {
    // As one of the workers, this thread uses again the memory that it has freed. Failing that, rayon makes its own.
    let workers = rayon::ThreadPoolBuilder::new().use_current_thread();
    workers.build_global().ok();
    let matches = Arguments::command().get_matches();
    let arguments = Arguments::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    let done = match arguments.command.unwrap_or(Command::New(arguments.new)) {
        Command::New(new) => new.run(),
        Command::Open(open) => open.run(),
        Command::Reroll(reroll) => reroll.run(),
        Command::Mountain(arguments) => mountain::run(arguments),
        Command::Range(arguments) => range::run(*arguments),
        Command::Odds(arguments) => odds::run(arguments),
        Command::Climb(arguments) => climb::run(arguments),
        Command::Tables(arguments) => tables::run(arguments),
        Command::Completions { shell } => completions(shell),
    };
    match done {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            terminal::warn("error", refusal::worded(&error, refusal::units(&matches)));
            ExitCode::FAILURE
        }
    }
}

fn completions(shell: clap_complete::Shell) -> Result<()> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Arguments::command(), "cragsmith", &mut script);
    terminal::print(String::from_utf8_lossy(&script))
}
