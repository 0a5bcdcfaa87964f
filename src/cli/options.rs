//! Groups of options that several commands share.

use std::ffi::OsStr;
use std::marker::PhantomData;
use std::path::PathBuf;
use std::str::FromStr;
use std::sync::LazyLock;

use clap::Args;
use clap::builder::{PossibleValue, StringValueParser, TypedValueParser};
use cragsmith::cliff::{Climate, Goal, Holder, RockKind, Shape, Stocking, Way};
use cragsmith::mountain::{Mountain, MountainSheet};
use cragsmith::press::Sheet;
use cragsmith::recipe::LandmarkChoice;
use cragsmith::share::Code;
use cragsmith::view::{Light, Paper, Rules, Style, Units};
use cragsmith::{Error, ErrorKind, Presentation, Recipe, Result, recipe};

/// Reads one of a closed list of words as forgivingly as files do, and lists them in help and completions.
pub fn word<T>(words: &'static [&'static str]) -> Word<T> {
    Word(words, PhantomData)
}

#[derive(Clone)]
pub struct Word<T>(&'static [&'static str], PhantomData<T>);

impl<T: FromStr<Err = Error> + Clone + Send + Sync + 'static> TypedValueParser for Word<T> {
    type Value = T;

    fn parse_ref(
        &self,
        command: &clap::Command,
        option: Option<&clap::Arg>,
        typed: &OsStr,
    ) -> Result<T, clap::Error> {
        StringValueParser::new()
            .try_map(|typed| typed.parse::<T>())
            .parse_ref(command, option, typed)
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(self.0.iter().map(PossibleValue::new)))
    }
}

#[derive(Args)]
#[command(next_help_heading = "The cliff (whatever you leave out is rolled)")]
pub struct Deciding {
    /// A number or any words. The same seed and options give the same cliff
    #[arg(long, value_name = "TEXT", allow_negative_numbers = true, value_parser = seed)]
    pub seed: Option<u64>,
    /// What it is made of
    #[arg(long, value_parser = word::<RockKind>(RockKind::WORDS))]
    pub rock: Option<RockKind>,
    /// Its outline
    #[arg(long, value_parser = word::<Shape>(Shape::WORDS))]
    pub shape: Option<Shape>,
    /// Where it stands
    #[arg(long, value_parser = word::<Climate>(Climate::WORDS))]
    pub climate: Option<Climate>,
    /// Who and what is on it: weird (the default), classic, expedition, grim, or one from your own tables
    #[arg(long)]
    pub theme: Option<String>,
    /// 20 to 1500 metres, or with a unit: 400ft
    #[arg(long, value_name = "SIZE", allow_negative_numbers = true, value_parser = recipe::metres)]
    pub height: Option<u16>,
    /// 20 to 1500 metres, or with a unit
    #[arg(long, value_name = "SIZE", allow_negative_numbers = true, value_parser = recipe::metres)]
    pub width: Option<u16>,
    /// In place of a height: about this many pitches to the top
    #[arg(
        long,
        value_name = "N",
        conflicts_with = "height",
        allow_negative_numbers = true
    )]
    #[arg(value_parser = clap::value_parser!(u8).range(1..=i64::from(Recipe::MOST_PITCHES)))]
    pub pitches: Option<u8>,
    /// The base Grade, 1 to 6
    #[arg(long, allow_negative_numbers = true, value_parser = clap::value_parser!(u8).range(1..=6))]
    pub grade: Option<u8>,
    /// What the climb leads to
    #[arg(long, value_name = "KIND", value_parser = word::<Goal>(Goal::WORDS))]
    pub goal: Option<Goal>,
    /// Where the party starts: at the foot, or at the rim, to go down and come back [default: down for a chasm or a
    /// shaft, and otherwise up]
    #[arg(long, value_parser = word::<Way>(Way::WORDS))]
    pub way: Option<Way>,
    /// Who holds the cliff
    #[arg(long, value_name = "KIND", value_parser = word::<Holder>(Holder::WORDS))]
    pub holder: Option<Holder>,
    /// What is on the face
    #[arg(long, value_name = "KIND", value_parser = word::<LandmarkChoice>(LandmarkChoice::words()))]
    pub landmark: Option<LandmarkChoice>,
    /// The cliff's name
    #[arg(long, value_name = "TEXT")]
    pub name: Option<String>,
    /// An adventure site (the default), one thing of note, or only rock and weather
    #[arg(long, value_parser = word::<Stocking>(Stocking::WORDS))]
    pub stocking: Option<Stocking>,
    /// Across one hex of the face: 10 m, or more on a big wall
    #[arg(long, value_name = "SIZE", allow_negative_numbers = true, value_parser = recipe::metres)]
    pub hex_size: Option<u16>,
}

pub fn seed(typed: &str) -> Result<u64> {
    if typed.trim().is_empty() {
        return Err(Error::new(
            "give a number or some words, or leave --seed out to roll one",
        ));
    }
    if typed.parse::<Code>().is_ok() || Mountain::is_code(typed) {
        return Err(Error::new(format!(
            "that is a share code. To get its cliff, run: cragsmith open {typed}"
        )));
    }
    Ok(recipe::seed(typed))
}

impl Deciding {
    /// The recipe, with a fresh seed if none was given.
    pub fn recipe(&self) -> Result<Recipe> {
        let recipe = Recipe {
            seed: self.seed.map_or_else(fresh_seed, Ok)?,
            rock: self.rock,
            shape: self.shape,
            climate: self.climate,
            theme: self.theme.as_deref().map(recipe::theme),
            height_m: self.height,
            width_m: self.width,
            pitches: self.pitches,
            grade: self.grade,
            stocking: self.stocking.unwrap_or_default(),
            hex_size_m: self.hex_size,
            goal: self.goal,
            way: self.way,
            holder: self.holder,
            landmark: self.landmark,
            name: self.name.as_deref().map(|name| name.trim().into()),
            ..Recipe::default()
        };
        recipe.check()?;
        Ok(recipe)
    }
}

/// Thirty-two bits keep the share code short.
pub fn fresh_seed() -> Result<u64> {
    getrandom::u32().map(u64::from).map_err(|error| {
        Error::new(format!(
            "cannot roll a seed ({error}). Give one with --seed"
        ))
        .with_kind(ErrorKind::Io)
    })
}

/// The words in which a cliff is told.
#[derive(Args)]
#[command(next_help_heading = "How it is shown (the cliff stays the same)")]
pub struct Wording {
    /// The game's rules: troika, d100, 5e, ose, or a TOML file of your own
    #[arg(long, value_name = "RULES|FILE", default_value_t, value_parser = super::party::rules)]
    pub rules: Rules,
    /// Metres or feet [default: m for troika, and ft for the others]
    #[arg(long, value_parser = word::<Units>(Units::WORDS))]
    pub units: Option<Units>,
}

impl Wording {
    pub fn presentation(&self) -> Presentation {
        Presentation {
            rules: self.rules,
            units: self.units.unwrap_or(self.rules.units()),
            ..Presentation::default()
        }
    }
}

#[derive(Args)]
#[command(next_help_heading = "How it is shown (the cliff stays the same)")]
struct Presenting {
    #[command(flatten)]
    wording: Wording,
    /// Washed in colour, or black ink for a home printer
    #[arg(long, default_value_t, value_parser = word::<Style>(Style::WORDS))]
    style: Style,
    /// What the pictures are drawn by
    #[arg(long, default_value_t, value_parser = word::<Light>(Light::WORDS))]
    light: Light,
    /// The booklet's pages
    #[arg(long, default_value_t, value_parser = word::<Paper>(Paper::WORDS))]
    paper: Paper,
    /// The width of pictures, in pixels
    #[arg(long, value_name = "WIDTH", allow_negative_numbers = true)]
    px: Option<u32>,
}

#[derive(Args)]

pub struct Printing {
    #[command(flatten)]
    presenting: Presenting,
    #[command(flatten)]
    pub output: Output,
}

impl Printing {
    pub fn presentation(&self) -> Presentation {
        let Presenting {
            ref wording,
            style,
            light,
            paper,
            px,
        } = self.presenting;
        Presentation {
            style,
            light,
            paper,
            px,
            ..wording.presentation()
        }
    }
}

#[derive(Args)]
#[command(next_help_heading = "Output")]
pub struct Output {
    /// The folder to write in [default: output/<its name>]
    #[arg(long, value_name = "DIR")]
    pub out: Option<PathBuf>,
    /// Replace files that you have changed, or that belong to another cliff
    #[arg(long)]
    pub force: bool,
    /// Print the result as JSON, and write no file
    #[arg(long)]
    pub json: bool,
    /// Write these files in place of the usual ones
    #[arg(long, value_name = "NAME,...", value_delimiter = ',', value_parser = word::<SheetName>(&SHEET_NAMES))]
    only: Vec<SheetName>,
}

/// A cliff's files, and then those that only a mountain has.
static SHEET_NAMES: LazyLock<Vec<&str>> = LazyLock::new(|| {
    let others = MountainSheet::WORDS
        .iter()
        .filter(|word| !Sheet::WORDS.contains(word));
    Sheet::WORDS.iter().chain(others).copied().collect()
});

/// One of a cliff's files, or of a mountain's.
#[derive(Clone)]
struct SheetName(&'static str);

impl FromStr for SheetName {
    type Err = Error;

    fn from_str(typed: &str) -> Result<Self> {
        let of_mountain = |error| typed.parse().map(MountainSheet::word).map_err(|_| error);
        typed
            .parse()
            .map(Sheet::word)
            .or_else(of_mountain)
            .map(Self)
    }
}

/// Has a command's help list only these files under `--only`.
pub fn offering(sheets: &'static [&'static str]) -> impl FnOnce(clap::Arg) -> clap::Arg {
    move |only| only.value_parser(word::<SheetName>(sheets))
}

impl Output {
    /// The files that `--only` names, as a cliff's or as a mountain's.
    pub fn only<T: FromStr<Err = Error>>(&self) -> Result<Vec<T>> {
        self.only.iter().map(|name| name.0.parse()).collect()
    }
}
