//! The party for `odds` and `climb`: a file, options over it, and the typical party beneath both.

use std::path::{Path, PathBuf};

use cragsmith::cliff::Question;
use cragsmith::front::reports::{phrase, words};
use cragsmith::front::text;
use cragsmith::rules::{Climber, Party, RollEach};
use cragsmith::view::Rules;
use cragsmith::{Error, Result, View};

use super::options::{Wording, word};
use super::packs::TableOptions;
use super::report::{count, labelled};
use super::{source, terminal};

const MOST_BYTES: u64 = 1 << 20;

/// Who climbs, by which rules, and the tables that a share code may need.
#[derive(clap::Args)]
pub struct Playing {
    #[command(flatten)]
    party: PartyOptions,
    #[command(flatten)]
    pub wording: Wording,
    #[command(flatten)]
    pub tables: TableOptions,
}

#[derive(clap::Args)]
#[command(
    next_help_heading = "The party (four climbers, two of them skilled, unless you say otherwise)"
)]
struct PartyOptions {
    /// A TOML file of climbers and gear. The options below change it
    #[arg(long, value_name = "FILE")]
    party: Option<PathBuf>,
    /// How many there are
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    climbers: Option<i32>,
    /// Any score of the rules' sheet, such as dex_save=3 or thief=5,0. The last number stands for all the rest
    #[arg(long, value_name = "NAME=N,...", value_parser = score)]
    score: Vec<(String, Vec<i32>)>,
    /// Everyone's hit points, with d100, 5e or ose
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    hp: Option<i32>,
    /// With 5e: Athletics bonuses; the best leads, and the last stands for all the rest [typical: 7,6,2,0]
    #[arg(
        long,
        value_name = "N,...",
        value_delimiter = ',',
        allow_negative_numbers = true
    )]
    athletics: Vec<i32>,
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
    /// When it sets out: a time, or night [default: an hour after sunrise]
    #[arg(long, value_name = "HH:MM|night")]
    start: Option<String>,
    #[command(flatten)]
    troika: Troika,
    #[command(flatten)]
    percentile: Percentile,
}

#[derive(clap::Args)]
#[command(next_help_heading = "The party, with --rules troika")]
struct Troika {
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
}

#[derive(clap::Args)]
#[command(next_help_heading = "The party, with --rules d100")]
struct Percentile {
    /// Climb skills; the best leads, and the last stands for all the rest [typical: 70,70,60]
    #[arg(
        long,
        value_name = "PERCENT,...",
        value_delimiter = ',',
        allow_negative_numbers = true
    )]
    climb: Vec<i32>,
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

fn score(typed: &str) -> Result<(String, Vec<i32>)> {
    let read = typed.split_once('=').and_then(|(id, numbers)| {
        let numbers = numbers.split(',').map(|number| number.trim().parse().ok());
        let id = id.trim().to_lowercase().replace(['-', ' '], "_");
        Some((id, numbers.collect::<Option<_>>()?))
    });
    read.ok_or_else(|| Error::new("write a score like dex_save=3 or thief=5,0"))
}

fn read_toml<T>(path: &Path, read: impl Fn(&str) -> Result<T>) -> Result<T> {
    let bytes = source::read(path, MOST_BYTES)?;
    let value = text::decode(&bytes).and_then(|text| read(&text));
    value.map_err(|error| error.in_file(path.display()))
}

/// A built-in system's word, or the path of a referee's own.
pub fn rules(typed: &str) -> Result<Rules> {
    let is_path = typed.contains(['.', '/', '\\']);
    match typed.parse() {
        Ok(rules) if !is_path => Ok(rules),
        Err(error) if !is_path && !Path::new(typed).is_file() => {
            Err(error.and(", or name a file".to_owned()))
        }
        _ => read_toml(Path::new(typed), Rules::read),
    }
}

impl Playing {
    /// With every score of the chosen rules.
    pub fn party(&self) -> Result<Party> {
        let options = &self.party;
        let rules = self.wording.rules;
        let read = |path: &PathBuf| read_toml(path, |text| Party::from_toml_under(text, rules));
        let filed = options.party.as_ref().map(read).transpose()?;
        let mut party = options.gear_over(filed.unwrap_or_default());
        let scores = options.scores();
        let listed = scores.iter().map(|(_, numbers)| numbers.len());
        let size = listed.fold(party.climbers.len(), usize::max);
        party.resize(options.climbers.unwrap_or(size as i32))?;
        for (at, climber) in party.climbers.iter_mut().enumerate() {
            for (id, numbers) in &scores {
                let number = numbers[at.min(numbers.len() - 1)];
                climber.scores.insert(id.to_string(), number);
            }
            // The file was sound, so a fault is an option's, and no one climber's.
            *climber = climber.under(rules)?;
        }
        for (id, _) in scores {
            if rules.sheet().iter().all(|line| line.id != id) {
                terminal::note(format!(
                    "{rules} climbers have no `{id}`, so it is not used"
                ));
            }
        }
        party.under(rules)
    }
}

impl PartyOptions {
    /// Each score that was given, with a number for each climber in turn.
    fn scores(&self) -> Vec<(&str, &[i32])> {
        let troika = &self.troika;
        let mut scores = vec![
            ("skill", troika.skill.as_slice()),
            ("ranks", troika.ranks.as_slice()),
            ("stamina", troika.stamina.as_slice()),
            ("luck", troika.luck.as_slice()),
            ("hp", self.hp.as_slice()),
            ("climb", &self.percentile.climb),
            ("athletics", &self.athletics),
        ];
        scores.extend(
            self.score
                .iter()
                .map(|(id, numbers)| (&id[..], &numbers[..])),
        );
        scores.retain(|(_, numbers)| !numbers.is_empty());
        scores
    }

    fn gear_over(&self, party: Party) -> Party {
        let d100 = &self.percentile;
        let is_no = |question: &Question| self.no.contains(question) || party.no.contains(question);
        Party {
            ropes: self.ropes.unwrap_or(party.ropes),
            rope_m: self.rope_m.unwrap_or(party.rope_m),
            pitons: self.pitons.unwrap_or(party.pitons),
            provisions: self.provisions.or(party.provisions),
            no: Question::ALL.iter().copied().filter(is_no).collect(),
            start: self.start.clone().or(party.start),
            roll_each: d100.roll_each.unwrap_or(party.roll_each),
            known_route: d100.known_route || party.known_route,
            oxygen: d100.oxygen || party.oxygen,
            spacing_ft: d100.spacing_ft.unwrap_or(party.spacing_ft),
            modern_rope: d100.modern_rope || party.modern_rope,
            generous: d100.generous || party.generous,
            climbers: party.climbers,
        }
    }
}

/// The sheet's main scores, and any other that is not the typical one.
fn sheet(rules: Rules, climber: &Climber) -> String {
    let said = rules.sheet().iter().filter_map(|line| {
        let score = *climber.scores.get(&line.id)?;
        (!line.minor || !line.typical.contains(&score)).then(|| line.said(score))
    });
    Vec::from_iter(said).join(", ")
}

/// The cliff's name and size, and the party.
pub fn heading(view: View, party: &Party) -> String {
    let cliff = view.cliff;
    let rules = view.shown.rules;
    let environs = &cliff.environs;
    let height = view.length(environs.height_m.into());
    let grade = view.grade(environs.base_grade);
    let mut text = phrase(
        "heading.cliff",
        &[
            ("name", &cliff.name),
            ("height", &height),
            ("rock", &environs.rock),
            ("grade", &grade),
        ],
    ) + "\n\n";
    text += &roster(rules, party);
    let mut add = |label: &str, line: String| text += &labelled(label, &line);
    let ropes = count(party.ropes, "rope");
    let length = view.length(party.rope_m.into());
    let pitons = count(party.pitons, "piton");
    let rest = match rules.has_classes() {
        true => phrase("heading.roll-each", &[("span", &party.roll_each)]),
        false => count(party.provisions(), "meal"),
    };
    let carried = phrase(
        "heading.carried",
        &[
            ("ropes", &ropes),
            ("length", &length),
            ("pitons", &pitons),
            ("rest", &rest),
        ],
    );
    add(words("heading.gear"), carried);
    if !party.no.is_empty() {
        let nos = Vec::from_iter(party.no.iter().map(|no| no.word())).join(", ");
        add(
            words("heading.always"),
            phrase("heading.no-to", &[("questions", &nos)]),
        );
    }
    if let Some(pressure) = &cliff.pressure {
        let rule = view.plain(&view.pressure(pressure));
        add(
            words("heading.pressure"),
            format!("{}. {rule}", pressure.name),
        );
    }
    text
}

/// The climbers, with those who are alike named together.
pub fn roster(rules: Rules, party: &Party) -> String {
    let groups = party.climbers.chunk_by(|a, b| a.scores == b.scores);
    let lines = groups.enumerate().map(|(at, alike)| {
        let names = Vec::from_iter(alike.iter().map(|climber| climber.name.as_str())).join(", ");
        let label = if at == 0 { words("heading.party") } else { "" };
        labelled(label, &format!("{names}: {}", sheet(rules, &alike[0])))
    });
    lines.collect()
}
