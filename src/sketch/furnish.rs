//! Writes a sketch's own words and rules on the bare wall, for the story to fill in round.

use super::format::{Creature, Encounter, Exits, Look, Place, Sketch};
use super::plan::id;
use crate::Result;
use crate::cliff::{self, Cliff, Effect, EncounterKind, Encounters, Exit, Passage, Prop, PropKind};
use crate::cliff_file::{check_creatures, keyed};

impl Sketch {
    pub fn write_on(self, cliff: &mut Cliff) -> Result<()> {
        cliff.name = self.name;
        cliff.environs.text = self.text;
        cliff.environs.sunrise_min = self.sunrise_min.or(cliff.environs.sunrise_min);
        cliff.environs.sunset_min = self.sunset_min.or(cliff.environs.sunset_min);
        cliff.legend = self.legend;
        cliff.lure = self.lure;
        cliff.pressure = self.pressure;
        cliff.landmark = self.landmark.and_then(|given| {
            Some(cliff::Landmark {
                kind: given.kind?,
                name: given.name,
                stances: Vec::new(),
            })
        });
        cliff.approach = self.approach;
        cliff.descent = self.descent;
        cliff.detour = self.detour;
        cliff.creatures = self
            .creatures
            .into_iter()
            .enumerate()
            .map(|(index, given)| keyed(format!("creatures[{index}]"), given.complete()))
            .collect::<Result<_>>()?;
        // Before the story adds its own, so that a mistake is blamed on the right one.
        check_creatures(&cliff.creatures)?;
        cliff.weather = self.weather;
        self.foot
            .write_on(&mut cliff.foot)
            .map_err(|error| error.under("foot"))?;
        self.summit
            .write_on(&mut cliff.summit)
            .map_err(|error| error.under("summit"))?;
        for (index, given) in self.stances.into_iter().enumerate() {
            let stance = cliff
                .stances
                .iter_mut()
                .find(|stance| stance.id == given.id)
                .expect("it was in the outline");
            look(given.exits, &mut stance.exits).map_err(|error| {
                error
                    .within(format!("stance {}", given.id))
                    .at_key(format!("stances[{index}]"))
            })?;
            stance.stocked = !(given.secret.is_empty()
                && given.creatures.is_empty()
                && given.effects.is_empty());
            stance.name = given.name;
            stance.text = given.text;
            stance.secret = given.secret;
            (stance.creatures, stance.specials, stance.effects) =
                (given.creatures, given.specials, given.effects);
            stance.props = props(given.props, given.secret_props);
        }
        for given in self.pitches {
            let pitch = cliff
                .pitches
                .iter_mut()
                .find(|pitch| pitch.id == given.id)
                .expect("it was in the outline");
            pitch.name = given.name;
            pitch.text = given.text;
            pitch.secret = given.secret;
            pitch.conditions = given.conditions;
            pitch.specials = given.specials;
            pitch.loose = given.loose.unwrap_or(pitch.loose);
            pitch.damp = given.damp.unwrap_or(pitch.damp);
        }
        if !self.routes.is_empty() {
            let route = |(n, given): (u32, super::format::Route)| cliff::Route {
                id: format!("R{n}"),
                name: given.name,
                pitches: given.pitches,
                text: given.text,
            };
            cliff.routes = (1..).zip(self.routes).map(route).collect();
        }
        let rows: Vec<_> = self
            .encounters
            .rows
            .into_iter()
            .map(Encounter::into_row)
            .collect();
        let one_die = rows
            .iter()
            .map(|row| row.max)
            .max()
            .map(|sides| format!("1d{sides}"));
        if one_die.is_none() && self.encounters.dice.is_some() {
            let error = error!(
                "`dice` needs rows to roll on. Add an [[encounters.row]] for each, or leave it out"
            );
            return Err(error.at_key("dice").under("encounters"));
        }
        let dice = self.encounters.dice.or(one_die).unwrap_or_default();
        cliff.encounters = Encounters {
            dice,
            rows,
            ..Encounters::default()
        };
        Ok(())
    }
}

impl Place {
    fn write_on(self, place: &mut cliff::Place) -> Result<()> {
        place.name = self.name;
        place.text = self.text;
        place.secret = self.secret;
        place.creatures = self.creatures;
        place.props = props(self.props, self.secret_props);
        look(self.exits, &mut place.exits)
    }
}

impl Creature {
    fn complete(self) -> Result<cliff::Creature> {
        let Self {
            id,
            name,
            skill,
            stamina,
            initiative,
            armour,
            damage,
            weapon,
            flies,
            mien,
            text,
            secret,
        } = self;
        if id.is_empty() && name.is_empty() {
            refuse!("a creature needs a `name`, or an `id`");
        }
        let name = if name.is_empty() {
            crate::grammar::capitalised(&id.replace('-', " "))
        } else {
            name
        };
        let id = if id.is_empty() {
            crate::text::slug(&name)
        } else {
            id
        };
        Ok(cliff::Creature {
            id,
            name,
            skill,
            stamina,
            initiative,
            armour,
            damage,
            weapon,
            flies,
            mien,
            text,
            secret,
        })
    }
}

impl Encounter {
    fn into_row(self) -> cliff::Encounter {
        let kind = self.kind.unwrap_or(match self.effects.first() {
            None => EncounterKind::Quiet,
            Some(Effect::Meet { .. }) => EncounterKind::Creature,
            Some(Effect::Weather) => EncounterKind::Weather,
            Some(_) => EncounterKind::Hazard,
        });
        let Self {
            roll,
            name,
            text,
            secret,
            effects,
            ..
        } = self;
        cliff::Encounter {
            min: roll.min,
            max: roll.max,
            name,
            kind,
            text,
            secret,
            effects,
        }
    }
}

fn props(seen: Vec<PropKind>, secret: Vec<PropKind>) -> Vec<Prop> {
    let seen = seen.into_iter().map(|kind| Prop {
        kind,
        secret: false,
    });
    seen.chain(secret.into_iter().map(|kind| Prop { kind, secret: true }))
        .collect()
}

fn look(given: Exits, exits: &mut [Exit]) -> Result<()> {
    for (pitch, look) in given {
        let Some(exit) = exits.iter_mut().find(|exit| exit.pitch == id(&pitch)) else {
            let error = error!(
                Unknown,
                "`exits` describes `{pitch}`, but no pitch with that id starts or ends here"
            );
            return Err(error.at_key(format!("exits.{pitch}")));
        };
        match look {
            Look::Honest(text) => exit.text = text,
            Look::Lying(Passage { text, secret }) => (exit.text, exit.secret) = (text, secret),
        }
    }
    Ok(())
}
