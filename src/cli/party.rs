//! The party for `odds` and `climb`: a file, options over it, and the typical party beneath both.

use std::path::PathBuf;

use cragsmith::cliff::Question;
use cragsmith::rules::{Party, RollEach, Sheet};
use cragsmith::{Result, text};

use super::options::{Wording, word};
use super::packs::TableOptions;
use super::source;

const MOST_BYTES: u64 = 1 << 20;

/// Who climbs, by which rules, and the tables that a share code may need.
#[derive(clap::Args)]
pub struct Playing {
    #[command(flatten)]
    pub party: PartyOptions,
    #[command(flatten)]
    pub wording: Wording,
    #[command(flatten)]
    pub tables: TableOptions,
}

#[derive(clap::Args)]
#[command(
    next_help_heading = "The party (four climbers, two of them with Climb 2, unless you say otherwise)"
)]
pub struct PartyOptions {
    /// A TOML file of climbers and gear. The options below change it
    #[arg(long, value_name = "FILE")]
    party: Option<PathBuf>,
    /// How many there are
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    climbers: Option<i32>,
    /// Everyone's Skill [typical: 5]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    skill: Option<i32>,
    /// Everyone's ranks in Climb [typical: 2 for the leaders]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    ranks: Option<i32>,
    /// Everyone's Stamina [typical: 19]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    stamina: Option<i32>,
    /// Everyone's Luck [typical: 9]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    luck: Option<i32>,
    /// How many ropes it carries [typical: 2]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    ropes: Option<i32>,
    /// Each rope's length in metres [typical: 50]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    rope_m: Option<i32>,
    /// How many pitons [typical: 10]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    pitons: Option<i32>,
    /// How many provisions, in all [typical: 6 each]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    provisions: Option<i32>,
    /// Checklist answers that are "no" all the way
    #[arg(long, value_name = "QUESTION,...", value_delimiter = ',', value_parser = word::<Question>(Question::WORDS))]
    no: Vec<Question>,
    /// When it leaves the ground [default: an hour after sunrise]
    #[arg(long, value_name = "HH:MM")]
    start: Option<String>,
    #[command(flatten)]
    percentile: Percentile,
}

#[derive(clap::Args)]
#[command(next_help_heading = "The party, with --rules d100")]
struct Percentile {
    /// Climb skills, the leader's first; the last stands for all the rest [typical: 70,70,60]
    #[arg(
        long,
        value_name = "PERCENT,...",
        value_delimiter = ',',
        allow_negative_numbers = true
    )]
    climb: Vec<i32>,
    /// Everyone's hit points [typical: 12]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    hp: Option<i32>,
    /// How often each climber rolls [default: day]
    #[arg(long, value_parser = word::<RollEach>(RollEach::WORDS))]
    roll_each: Option<RollEach>,
    /// The route has been surveyed: +10%
    #[arg(long)]
    known_route: bool,
    /// The party carries oxygen
    #[arg(long)]
    oxygen: bool,
    /// The free rope between climbers [typical: 15]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    spacing_ft: Option<i32>,
    /// The rope does not break past a 20 ft drop, as one from the 1930s does
    #[arg(long)]
    modern_rope: bool,
    /// A failed roll turns the party back, and only a fumble is a fall
    #[arg(long)]
    generous: bool,
}

impl PartyOptions {
    pub fn load(&self) -> Result<Party> {
        let read = |path: &PathBuf| {
            let bytes = source::read(path, MOST_BYTES)?;
            text::decode(&bytes)
                .and_then(|text| Party::from_toml(&text))
                .map_err(|error| error.within(path.display()))
        };
        let (mut party, d100) = (
            self.party
                .as_ref()
                .map(read)
                .transpose()?
                .unwrap_or_default(),
            &self.percentile,
        );
        party.resize(
            self.climbers
                .unwrap_or(party.climbers.len().max(d100.climb.len()) as i32),
        )?;
        let Self {
            skill,
            ranks,
            stamina,
            luck,
            ..
        } = *self;
        for (at, climber) in party.climbers.iter_mut().enumerate() {
            let climb = d100.climb.get(at).or(d100.climb.last()).copied();
            *climber = Sheet {
                skill,
                ranks,
                stamina,
                luck,
                climb,
                hp: d100.hp,
                ..Sheet::default()
            }
            .over(climber.clone());
            // The file was sound, so the fault is an option's, and no one climber's.
            climber.check()?;
        }
        let party = Party {
            ropes: self.ropes.unwrap_or(party.ropes),
            rope_m: self.rope_m.unwrap_or(party.rope_m),
            pitons: self.pitons.unwrap_or(party.pitons),
            provisions: self.provisions.or(party.provisions),
            no: Question::ALL
                .iter()
                .copied()
                .filter(|no| self.no.contains(no) || party.no.contains(no))
                .collect(),
            start: self.start.clone().or(party.start),
            roll_each: d100.roll_each.unwrap_or(party.roll_each),
            known_route: d100.known_route || party.known_route,
            oxygen: d100.oxygen || party.oxygen,
            spacing_ft: d100.spacing_ft.unwrap_or(party.spacing_ft),
            modern_rope: d100.modern_rope || party.modern_rope,
            generous: d100.generous || party.generous,
            climbers: party.climbers,
        };
        party.check().map(|()| party)
    }
}
