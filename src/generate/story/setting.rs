//! All that is round the climbing: the look, the two ends, the walks, the pressure and the weather.

use super::draft::{Draft, append, fill};
use super::survey::{FOOT, TOP};
use super::teller::{Teller, preferring};
use crate::Result;
use crate::cliff::{Cliff, Journey, Pressure, Question, Sky};
use crate::dice::Stream;
use crate::grammar::capitalised;
use crate::tables::{Card, Facts, Fields, Miss, Roller, Row, Scope, if_any};

/// Climbers set out this long after sunrise.
const IDLE_MIN: u32 = 60;
const DAY_MIN: u32 = 24 * 60;
/// A `time` pressure's deadline falls this long after it starts.
const GRACE_MIN: u32 = 120;

fn minutes(fields: &Fields, dice: &mut Stream) -> u16 {
    let rolled = fields
        .timing
        .minutes
        .map_or(0, |minutes| minutes.0.roll(|sides| dice.die(sides)));
    rolled.clamp(0, u16::MAX.into()) as u16
}

/// When a party that takes the sure way, and has a little trouble, will be up: in whole hours, nights included.
fn time_allowed(cliff: &Cliff, sure_min: u32) -> u16 {
    /// The quick way takes at most this share of the sure way's time.
    const QUICK: f64 = 0.7;
    /// A descent's is too dangerous to be the only way, so its sure way must be all but done by dark.
    const NEARLY: f64 = 0.92;
    let sun = cliff.environs.sunrise_min.zip(cliff.environs.sunset_min);
    let daylight = sun.map_or(DAY_MIN, |(rise, set)| set.saturating_sub(rise).into());
    let day = daylight.saturating_sub(IDLE_MIN).max(IDLE_MIN);
    let needed = sure_min + sure_min / 10;
    // If the quick way can be done by dark, the night is the long way's price.
    let share = if cliff.is_descent() { NEARLY } else { QUICK };
    let nights = if f64::from(sure_min) * share <= day.into() {
        0
    } else {
        needed / day
    };
    let minutes = needed + nights * (DAY_MIN - day.min(DAY_MIN / 2));
    minutes
        .max(GRACE_MIN)
        .next_multiple_of(60)
        .min(u32::from(u16::MAX / 60 * 60)) as u16
}

impl<'a> Teller<'a> {
    pub fn tell_setting(&mut self, sure_min: u32) -> Result<()> {
        if self.cliff.environs.text.is_empty() {
            for table in ["look-shape", "look-rock", "look-climate"] {
                // Looking over the edge is how any descent begins.
                let is_needed = self.cliff.is_descent() && table == "look-climate";
                if !is_needed && !self.has_words_to_spare() && !self.roller.has_own(table)? {
                    continue;
                }
                let told = self.roll(table, &mut self.dice.fork(table))?;
                append(&mut self.cliff.environs.text, &told.text);
            }
            self.tell_lie_of_the_land()?;
        }
        self.tell_end(FOOT)?;
        self.tell_end(TOP)?;
        self.tell_journey("approach", |cliff| &mut cliff.approach)?;
        if !self.cliff.is_descent() {
            self.tell_journey("descent", |cliff| &mut cliff.descent)?;
        }
        let is_detour_given = self.cliff.detour.minutes > 0;
        self.tell_journey("detour", |cliff| &mut cliff.detour)?;
        if self.cliff.pressure.is_none() {
            self.tell_pressure(time_allowed(self.cliff, sure_min))?;
        }
        // An errand that could be run by going round would need no climb.
        if let Some(pressure) = self
            .cliff
            .pressure
            .as_ref()
            .filter(|_| !is_detour_given && self.is_full())
        {
            let too_late = (u32::from(pressure.after_min) + 2 * GRACE_MIN).next_multiple_of(60);
            self.cliff.detour.minutes = self.cliff.detour.minutes.max(too_late);
        }
        if self.cliff.weather.flower.is_empty() {
            self.tell_weather()?;
        }
        Ok(())
    }

    /// The foot or the summit.
    pub fn tell_end(&mut self, at: usize) -> Result<()> {
        let table = if at == FOOT { "foot" } else { "summit" };
        if Draft::of(self.cliff, &self.survey.subjects[at])
            .text
            .is_empty()
        {
            // The plot has the key's words, so the foot is only a place to start.
            let is_brief = !self.has_words_to_spare();
            let keep =
                |card: &Card<'_>| !is_brief || card.is_own || card.row.fields().secret.0.is_empty();
            match self.roll_at(table, at, &keep)?.filter(|_| self.is_free[at]) {
                Some(told) => self.furnish(at, &told),
                None => self.describe(at, table)?,
            }
        }
        // A story that describes the place may not have named it, and a row's name would be of something else.
        self.name(at, &format!("{table}-name"))
    }

    fn tell_journey(&mut self, table: &str, journey: fn(&mut Cliff) -> &mut Journey) -> Result<()> {
        let dice = &mut self.dice.fork(table);
        // Where the plot has its own lines, an anecdote from the road would be a second story.
        let is_plain = !self.cliff.origin.memory.gains.is_empty() && !self.roller.has_own(table)?;
        let plain = |card: &Card<'_>| is_plain && (!card.is_themed || card.row.when.belongs());
        let mut told = preferring(&[&plain], |keep| {
            self.roll_in(table, &Scope::default(), dice, keep)
        })?;
        if is_plain && !told.text.0.contains("**") {
            told.secret.0.clear();
        }
        let journey = journey(self.cliff);
        fill(&mut journey.minutes, minutes(told.fields, dice).into());
        if journey.text.is_empty() {
            (journey.text, journey.scramble) =
                (told.text, journey.scramble || told.fields.timing.scramble);
            fill(&mut journey.secret, told.secret);
        }
        Ok(())
    }

    fn tell_pressure(&mut self, allowed_min: u16) -> Result<()> {
        let tell = |roller: &mut Roller<'a>, row: &'a Row, dice: &mut Stream| {
            let fields = row.fields();
            let mut scope = Scope::default();
            let question = fields.timing.question.unwrap_or(Question::Time);
            let mut after_min = minutes(fields, dice);
            // A row that gives its hours in words of its own cannot be moved.
            if fields.timing.minutes.is_none()
                || fields.secret.0.iter().any(|secret| {
                    ["[onset", "[deadline"]
                        .iter()
                        .any(|slot| secret.gist().contains(slot))
                })
            {
                after_min = after_min.max(allowed_min);
            } else if question == Question::Time
                && u32::from(after_min) + GRACE_MIN < allowed_min.into()
            {
                return Err(Miss::Unfit("no route could beat this deadline".into()));
            }
            let hours = |minutes: u32| f64::from(minutes.div_ceil(30)) / 2.0;
            scope.slot("onset", hours(after_min.into()));
            scope.slot("deadline", hours(u32::from(after_min) + GRACE_MIN));
            let told = roller.tell(row, &scope, &[], dice)?;
            Ok(Pressure {
                name: capitalised(&told.name),
                question,
                after_min,
                brings: fields.timing.brings.0.first().copied(),
                then: fields.timing.then,
                text: told.text,
                secret: told.secret,
            })
        };
        let dice = &mut self.dice.fork("pressure");
        self.cliff.pressure =
            if_any(self.draw("pressure", Facts::default(), dice, &|_| true, tell))?;
        Ok(())
    }

    fn tell_weather(&mut self) -> Result<()> {
        let tell = |roller: &mut Roller<'a>, row: &'a Row, dice: &mut Stream| {
            let names = roller.bind(row, &Scope::default(), &[], dice)?;
            let sky = |hex: &'a Row| {
                let told = roller.tell(hex, &Scope::default(), &names, dice)?;
                let fields = hex.fields();
                let name = capitalised(&told.name);
                Ok(Sky {
                    name,
                    text: told.text,
                    no: fields.weather.no.clone(),
                    brings: fields.timing.brings.0.clone(),
                    blocked: fields.weather.blocked.clone(),
                })
            };
            row.fields().weather.flower.iter().map(sky).collect()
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
                    .flat_map(|(row, _)| row.fields().weather.blocked.clone())
                    .collect();
            }
        }
        self.cliff.weather.flower = flower;
        Ok(())
    }
}
