//! All that is round the climbing: the look, the two ends, the walks, the pressure and the weather.

use super::Teller;
use super::entry::{Entry, append, fill};
use super::survey::{FOOT, TOP};
use crate::Result;
use crate::cliff::{Cliff, Journey, Pressure, Question, Sky};
use crate::dice::Stream;
use crate::grammar::capitalised;
use crate::tables::{Block, Facts, Roller, Row, Scope, if_any};

fn minutes(block: &Block, dice: &mut Stream) -> u16 {
    block
        .minutes
        .0
        .roll(|sides| dice.die(sides))
        .clamp(0, u16::MAX.into()) as u16
}

impl<'a> Teller<'a> {
    pub(super) fn tell_setting(&mut self) -> Result<()> {
        if self.cliff.environs.text.is_empty() {
            for table in ["look-shape", "look-rock", "look-climate"] {
                let told = self.roll(table, &mut self.dice.fork(table))?;
                append(&mut self.cliff.environs.text, &told.text);
            }
        }
        self.tell_end(FOOT)?;
        self.tell_end(TOP)?;
        self.tell_journey("approach", |cliff| &mut cliff.approach)?;
        self.tell_journey("descent", |cliff| &mut cliff.descent)?;
        self.tell_journey("detour", |cliff| &mut cliff.detour)?;
        if self.cliff.pressure.is_none() {
            self.tell_pressure()?;
        }
        if self.cliff.weather.flower.is_empty() {
            self.tell_weather()?;
        }
        Ok(())
    }

    /// The foot or the summit.
    pub(super) fn tell_end(&mut self, at: usize) -> Result<()> {
        let table = if at == FOOT { "foot" } else { "summit" };
        if Entry::of(self.cliff, &self.survey.spots[at])
            .text
            .is_empty()
        {
            self.describe(at, table)?;
        }
        // A story that describes the place may not have named it, and a row's name would be of something else.
        self.name(at, &format!("{table}-name"))
    }

    fn tell_journey(&mut self, table: &str, journey: fn(&mut Cliff) -> &mut Journey) -> Result<()> {
        let dice = &mut self.dice.fork(table);
        let told = self.roll(table, dice)?;
        let journey = journey(self.cliff);
        fill(&mut journey.minutes, minutes(told.block, dice).into());
        if journey.text.is_empty() {
            (journey.text, journey.scramble) = (told.text, journey.scramble || told.block.scramble);
            fill(&mut journey.secret, told.secret);
        }
        Ok(())
    }

    fn tell_pressure(&mut self) -> Result<()> {
        let tell = |roller: &mut Roller<'a>, row: &'a Row, dice: &mut Stream| {
            let (block, mut scope) = (row.block(), Scope::default());
            let after_min = minutes(block, dice);
            scope.slot("onset", f64::from(after_min.div_ceil(30)) / 2.0);
            let told = roller.tell(row, &scope, &[], dice)?;
            Ok(Pressure {
                then: None,
                name: capitalised(&told.name),
                question: block.question.unwrap_or(Question::Time),
                after_min,
                brings: block.brings.0.first().copied(),
                text: told.text,
                secret: told.secret,
            })
        };
        let allowed = self.allowed();
        self.cliff.pressure = if_any(self.roller.draw(
            "pressure",
            Facts::default(),
            &mut self.dice.fork("pressure"),
            allowed,
            tell,
        ))?;
        Ok(())
    }

    fn tell_weather(&mut self) -> Result<()> {
        let tell = |roller: &mut Roller<'a>, row: &'a Row, dice: &mut Stream| {
            let names = roller.bind(row, &Scope::default(), &[], dice)?;
            let sky = |hex: &'a Row| {
                let (
                    told,
                    Block {
                        no,
                        brings,
                        blocked,
                        ..
                    },
                ) = (
                    roller.tell(hex, &Scope::default(), &names, dice)?,
                    hex.block(),
                );
                let name = capitalised(&told.name);
                Ok(Sky {
                    name,
                    text: told.text,
                    no: no.clone(),
                    brings: brings.0.clone(),
                    blocked: blocked.clone(),
                })
            };
            row.block().flower.iter().map(sky).collect()
        };
        let mut flower: Vec<Sky> = self.roller.draw(
            "weather",
            Facts::default(),
            &mut self.dice.fork("weather"),
            |_| true,
            tell,
        )?;
        if flower.iter().all(|sky| sky.blocked.is_empty()) {
            let edges = self.roller.odds("weather-edges", Facts::default())?;
            for (sky, hex) in flower.iter_mut().zip(1..) {
                let rows = edges.iter().filter(|(row, odds)| {
                    *odds > 0.0 && row.range.is_some_and(|range| range.covers(hex))
                });
                sky.blocked = rows
                    .flat_map(|(row, _)| row.block().blocked.clone())
                    .collect();
            }
        }
        self.cliff.weather.flower = flower;
        Ok(())
    }
}
