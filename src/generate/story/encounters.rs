//! The encounter table, and everyone who can be met.

use super::draft::{fill, print};
use super::teller::Teller;
use crate::cliff::{Effect, Encounter, EncounterKind, Special, Stocking, met};
use crate::dice::Stream;
use crate::generate::environs;
use crate::grammar::capitalised;
use crate::order::Order;
use crate::tables::{Facts, Miss, Rolled, Roller, Row, Scope, Told, if_any};
use crate::{Cliff, Result};

/// The ids of all who live on the cliff or can be met there.
pub fn mentioned(cliff: &Cliff) -> Vec<String> {
    let at_stances = cliff.stances.iter().map(|stance| &stance.effects);
    let in_table = cliff.encounters.rows.iter().map(|row| &row.effects);
    let in_alarm = cliff
        .plot
        .iter()
        .flat_map(|plot| &plot.alarm)
        .map(|step| &step.effects);
    let arriving = at_stances
        .chain(in_table)
        .chain(in_alarm)
        .flat_map(|effects| met(effects));
    let patrolling = cliff
        .plot
        .iter()
        .flat_map(|plot| &plot.patrols)
        .map(|patrol| &patrol.creature);
    cliff
        .residents()
        .map(|(id, _)| id)
        .chain(arriving)
        .chain(patrolling)
        .cloned()
        .collect()
}

fn encounter(told: Told<'_>, kind: EncounterKind) -> Encounter {
    let name = capitalised(&told.name);
    let effects = told.fields.contents.effects.clone();
    Encounter {
        name,
        kind,
        text: told.text,
        secret: told.secret,
        effects,
        ..Encounter::default()
    }
}

/// What a creature's `let` stands for. It is rolled once, so that its encounter and its card agree.
fn names_of(roller: &mut Roller<'_>, creature: &Row) -> Rolled<Vec<(String, String)>> {
    let id = &creature.fields().id;
    let own = |(name, text): &(String, String)| {
        Some((
            name.strip_prefix(id)?.strip_prefix('/')?.into(),
            text.clone(),
        ))
    };
    let mut names: Vec<_> = roller.names.iter().filter_map(own).collect();
    if names.is_empty() {
        names = roller.bind(creature, &Scope::default(), &[], &mut roller.naming(id))?;
        roller.names.extend(
            names
                .iter()
                .map(|(name, text)| (format!("{id}/{name}"), text.clone())),
        );
    }
    Ok(names)
}

/// One of the ways in which a creature is met.
fn meeting<'t>(roller: &mut Roller<'t>, creature: &'t Row, dice: &mut Stream) -> Rolled<Encounter> {
    let fields = creature.fields();
    let scope = Scope::default();
    let row = roller
        .pick(&fields.stats.encounter, &scope, dice)
        .ok_or_else(|| Miss::Unfit("no creature wanders here".into()))?;
    let names = names_of(roller, creature)?;
    let mut encounter = encounter(
        roller.tell(row, &scope, &names, dice)?,
        EncounterKind::Creature,
    );
    fill(
        &mut encounter.name,
        capitalised(&roller.say(&fields.name, &scope, &names, dice)?),
    );
    encounter.effects.insert(
        0,
        Effect::Meet {
            creature: fields.id.clone(),
            number: fields.stats.number.0.to_string(),
        },
    );
    Ok(encounter)
}

impl Teller<'_> {
    pub fn tell_encounters(&mut self) -> Result<()> {
        let dice = &mut self.dice.fork("encounters");
        let every_min = environs::number(&mut self.roller, "encounter-frequency", 1..=1440, dice)?;
        fill(&mut self.cliff.encounters.every_min, every_min);
        if !self.cliff.encounters.rows.is_empty() {
            return Ok(());
        }
        if let Some((dice, rows)) = self.roller.own_encounters(dice)? {
            self.cliff.encounters.dice = dice;
            self.cliff.encounters.rows = rows;
            return Ok(());
        }
        let plan = self
            .roller
            .roll("encounter-dice", &Scope::default(), dice, |_| true)?
            .fields;
        self.cliff.encounters.dice = plan.encounters.dice.0.to_string();
        // The likeliest rows are filled first, so that they go to those who live here.
        let mut results: Vec<_> = plan
            .encounters
            .results
            .iter()
            .filter_map(|row| Some((row.range?, row.gist())))
            .collect();
        let middle = results
            .iter()
            .map(|(range, _)| range.min + range.max)
            .sum::<u32>()
            / results.len().max(1) as u32;
        results.order_by_key(|(range, _)| (range.min + range.max).abs_diff(middle));
        for (range, table) in results {
            let encounter = self.encounter(table, dice)?;
            self.cliff.encounters.rows.push(Encounter {
                min: range.min.into(),
                max: range.max.into(),
                ..encounter
            });
        }
        self.cliff.encounters.rows.order_by_key(|row| row.min);
        Ok(())
    }

    fn encounter(&mut self, table: &str, dice: &mut Stream) -> Result<Encounter> {
        if table == "meeting" {
            let told =
                if_any(self.roll_in(table, &Scope::default(), dice, &|card| card.is_fresh()))?;
            if let Some(told) = told {
                let is_met = met(&told.fields.contents.effects).next().is_some();
                return Ok(encounter(
                    told,
                    if is_met {
                        EncounterKind::Creature
                    } else {
                        EncounterKind::Hazard
                    },
                ));
            }
        }
        let (table, kind) = match table {
            "creature" | "meeting" => match self.wanderer(dice)? {
                Some(encounter) => return Ok(encounter),
                None => ("hazard", EncounterKind::Hazard),
            },
            "rockfall" => (table, EncounterKind::Rockfall),
            "weather-change" => (table, EncounterKind::Weather),
            "omen" => (table, EncounterKind::Quiet),
            _ => (table, EncounterKind::Hazard),
        };
        let mut encounter = encounter(self.roll(table, dice)?, kind);
        if kind == EncounterKind::Weather && !encounter.effects.contains(&Effect::Weather) {
            encounter.effects.push(Effect::Weather);
        }
        fill(&mut encounter.name, capitalised(&table.replace('-', " ")));
        Ok(encounter)
    }

    /// Someone who lives here and is not yet in the table, or else a stranger.
    fn wanderer(&mut self, dice: &mut Stream) -> Result<Option<Encounter>> {
        let listed: Vec<_> = self
            .cliff
            .encounters
            .rows
            .iter()
            .flat_map(|row| met(&row.effects))
            .collect();
        let mut residents: Vec<_> = self
            .cliff
            .residents()
            .map(|(id, _)| id)
            .filter(|id| !listed.contains(id))
            .collect();
        dice.shuffle(&mut residents);
        for id in &residents {
            let Some((creature, _)) = self.roller.creature(id)? else {
                continue;
            };
            if let Some(encounter) = if_any(meeting(&mut self.roller, creature, dice))? {
                return Ok(Some(encounter));
            }
        }
        let is_stranger = |id| !listed.contains(&id) && !residents.contains(&id);
        let has_strangers = self.cliff.environs.stocking == Stocking::Full;
        if_any(self.roller.draw_unheard(
            "creature",
            Facts::default(),
            dice,
            |card| has_strangers && is_stranger(&card.row.fields().id),
            meeting,
        ))
    }

    /// Gives a stat line to everyone who is mentioned and has none.
    pub fn enlist_creatures(&mut self) -> Result<()> {
        for id in mentioned(self.cliff) {
            let is_new = !self
                .cliff
                .creatures
                .iter()
                .any(|creature| creature.id == id);
            let Some((row, _)) = self.roller.creature(&id)?.filter(|_| is_new) else {
                continue;
            };
            let names = names_of(&mut self.roller, row)?;
            let told = self.roller.tell_bound(
                row,
                &Scope::default(),
                &names,
                &mut self.dice.fork("creature").fork(&id),
            )?;
            self.roller.spent.insert(row.key());
            let creature = told.creature(id);
            self.cliff.origin.memory.prints.push(print(&creature));
            self.cliff.creatures.push(creature);
        }
        Ok(())
    }

    /// Gives each pitch that draws rockfall a result of the encounter dice that is otherwise quiet.
    pub fn aim_rockfalls(&mut self) {
        let rows = &self.cliff.encounters.rows;
        let has_rockfall = rows.iter().any(|row| row.kind == EncounterKind::Rockfall);
        let quiet = rows
            .iter()
            .rfind(|row| has_rockfall && row.kind == EncounterKind::Quiet)
            .map(|row| row.max);
        for pitch in &mut self.cliff.pitches {
            pitch.specials.retain_mut(|special| match special {
                Special::Rockfall { on }
                    if !rows.iter().any(|row| (row.min..=row.max).contains(on)) =>
                {
                    quiet.inspect(|quiet| *on = *quiet).is_some()
                }
                _ => true,
            });
        }
    }
}
