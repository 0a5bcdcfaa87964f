//! The rules, on a small cliff built by hand and with loaded dice.

mod commands;
mod day;
mod descent;
mod falls;
mod percentile;
mod pitches;
mod play;
mod plot;
mod referee;
mod released;
mod simulated;
mod systems;
mod worked;
mod wounds;

use cragsmith::cliff::*;
use cragsmith::rules::{Action, Climb, Game, Line, Party, Position, Score, Situation};
use cragsmith::view::Rules;
use cragsmith::{Presentation, View};

/// ```text
///   summit
///  P3    P5
///  S2-P6-S3      y = 40
///  P2    P4
///  S1    ground  y = 20
///  P1
/// ground
/// ```
/// Every pitch has this Grade. There are no encounters, and the sun is up from 06:00 to 20:00.
fn cliff(grade: u8) -> Cliff {
    let stance = |id: &str, x_m, y_m, room| Stance {
        id: id.into(),
        name: "Ledge".into(),
        x_m,
        y_m,
        room,
        ..Stance::default()
    };
    let pitch = |id: &str, from: &str, to: &str, line: [(f64, f64); 2]| Pitch {
        id: id.into(),
        name: "Crack".into(),
        from: from.into(),
        to: to.into(),
        grade,
        line: line.map(|(x, y)| pt(x, y)).into(),
        ..Pitch::default()
    };
    let route = |id: &str, pitches: &[&str]| Route {
        id: id.into(),
        pitches: pitches.iter().map(|&id| id.into()).collect(),
        ..Route::default()
    };
    let cells = (1..=4).flat_map(|column| (1..=6).map(move |row| (column, row)));
    Cliff {
        environs: Environs {
            height_m: 60,
            sunrise_min: Some(360),
            sunset_min: Some(1200),
            ..Environs::default()
        },
        stances: vec![
            stance("S1", 0.0, 20.0, 4),
            stance("S2", 0.0, 40.0, 4),
            stance("S3", 20.0, 40.0, 4),
        ],
        pitches: vec![
            pitch("P1", GROUND, "S1", [(0.0, 0.0), (0.0, 20.0)]),
            pitch("P2", "S1", "S2", [(0.0, 20.0), (0.0, 40.0)]),
            pitch("P3", "S2", SUMMIT, [(0.0, 40.0), (0.0, 60.0)]),
            pitch("P4", GROUND, "S3", [(20.0, 0.0), (20.0, 40.0)]),
            pitch("P5", "S3", SUMMIT, [(20.0, 40.0), (20.0, 60.0)]),
            pitch("P6", "S2", "S3", [(0.0, 40.0), (20.0, 40.0)]),
        ],
        routes: vec![route("R1", &["P1", "P2", "P3"]), route("R2", &["P4", "P5"])],
        hex_grid: HexGrid {
            size_m: 10.0,
            origin: pt(0.0, 58.0),
            columns: 4,
            rows: 6,
        },
        hexes: cells
            .map(|(column, row)| Hex {
                id: HexGrid::id(column, row),
                grade: row,
                ..Hex::default()
            })
            .collect(),
        weather: Weather {
            flower: vec![Sky::default(); 19],
        },
        ..Cliff::default()
    }
}

fn pressure(question: Question, after_min: u16) -> Pressure {
    let (name, text, secret) = ("tide".into(), Prose::default(), Prose::default());
    Pressure {
        then: None,
        name,
        question,
        after_min,
        brings: None,
        text,
        secret,
    }
}

/// Hourly checks on 1d6, with these effects on a 1.
fn with_hazard(mut cliff: Cliff, effects: Vec<Effect>) -> Cliff {
    let hazard = Encounter {
        min: 1,
        max: 1,
        kind: EncounterKind::Rockfall,
        effects,
        ..Encounter::default()
    };
    let rows = vec![
        hazard,
        Encounter {
            min: 2,
            max: 6,
            ..Encounter::default()
        },
    ];
    cliff.encounters = Encounters {
        dice: "1d6".into(),
        every_min: 60,
        rows,
    };
    cliff
}

/// Climbers who are all alike.
fn party(size: i32, skill: i32, ranks: i32, luck: i32) -> Party {
    team(size, &[("skill", skill), ("ranks", ranks), ("luck", luck)])
}

/// Climbers who all have these scores.
fn team(size: i32, scores: &[(&str, i32)]) -> Party {
    let mut party = Party::default();
    party.resize(size).unwrap();
    for climber in &mut party.climbers {
        let scores = scores.iter().map(|&(id, score)| (id.into(), score));
        climber.scores.extend(scores);
    }
    party
}

fn game(cliff: &Cliff, rules: Rules, party: Party) -> Game<'_> {
    Game::new(
        View::new(
            cliff,
            Presentation {
                rules,
                ..Presentation::default()
            },
        ),
        party,
    )
    .unwrap()
}

/// A game in play, with real dice.
struct Play<'a> {
    game: Game<'a>,
    climb: Climb,
    log: Vec<Line>,
}

impl<'a> Play<'a> {
    fn by(rules: Rules, cliff: &'a Cliff, party: Party) -> Self {
        let game = game(cliff, rules, party);
        Self {
            climb: game.start(1),
            game,
            log: Vec::new(),
        }
    }

    fn new(cliff: &'a Cliff, party: Party) -> Self {
        Self::by(Rules::Troika, cliff, party)
    }

    fn now(&self) -> Situation {
        self.game.situation(&self.climb).unwrap()
    }

    fn act(&mut self, action: Action) -> &mut Self {
        self.log
            .extend(self.game.act(&mut self.climb, action).unwrap());
        self
    }

    fn refusal(&mut self, action: Action) -> String {
        self.game
            .act(&mut self.climb, action)
            .unwrap_err()
            .to_string()
    }

    /// Chooses the pitch, hex or place with this id.
    fn take(&mut self, id: &str) -> &mut Self {
        let choice = self
            .now()
            .choices
            .into_iter()
            .find(|choice| choice.id.as_deref() == Some(id));
        self.act(
            choice
                .unwrap_or_else(|| panic!("{id} is not a choice"))
                .action,
        )
    }

    fn roll(&mut self, totals: &[i32]) -> &mut Self {
        for &total in totals {
            self.act(Action::Roll { total: Some(total) });
        }
        self
    }

    /// Climbs with exactly these rolls.
    fn climb(&mut self, id: &str, totals: &[i32]) -> &mut Self {
        self.take(id).again(totals)
    }

    fn again(&mut self, totals: &[i32]) -> &mut Self {
        self.act(Action::Climb).roll(totals);
        assert_eq!(self.now().roll, None);
        self
    }

    fn checklist(&self) -> cragsmith::rules::Checklist {
        self.now().checklist.unwrap()
    }

    fn nos(&self) -> Vec<Question> {
        self.checklist()
            .answers
            .iter()
            .filter(|answer| !answer.yes)
            .map(|answer| answer.question)
            .collect()
    }

    fn health(&self) -> Vec<i32> {
        self.climb.climbers.iter().map(|body| body.health).collect()
    }

    fn at(&self) -> String {
        self.now().status.place.id
    }

    fn state(&self, who: usize) -> &'static str {
        self.now().status.climbers[who].state
    }

    /// Stances are counted from 0.
    fn put_at(&mut self, stance: usize) -> &mut Self {
        let to = Position::Stance(stance);
        self.act(Action::Move { to })
    }

    fn set(&mut self, score: Score, who: usize, to: i32) -> &mut Self {
        self.act(Action::Set { score, who, to })
    }

    fn logged(&self, kind: &str) -> bool {
        self.log.iter().any(|line| line.kind == kind)
    }
}
