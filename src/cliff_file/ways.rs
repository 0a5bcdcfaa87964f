//! Checks that stances, pitches, exits and routes agree with one another.

use super::check::{GRADES, bounded, counted, distinct, each, each_by_id, keyed, named, within};
use crate::cliff::{Exit, GROUND, Pitch, Place, Route, SUMMIT, Special, Stance, length};
use crate::{Cliff, Result};

/// Over twice what the biggest wall has.
const MOST_STANCES: usize = 1500;
const MOST_PITCHES: usize = 2000;
const MOST_ROUTES: usize = 100;
/// Of a place's props, or a pitch's conditions or specials.
const MOST_LISTED: usize = 20;
/// Of all the pitches' lines, as a multiple of the cliff's size. Labels that must dodge more take minutes to place.
const MOST_LINE: f64 = 200.0;
const LONGEST_PITCH_M: f64 = 3000.0;
/// How far from its stance a pitch's line may end.
const REACH_M: f64 = 3.0;

/// Marks and links find a place by the letter of its id.
pub(crate) fn numbered(id: &str, letter: char) -> Result<()> {
    let number = id
        .strip_prefix(letter)
        .and_then(|number| number.parse::<u16>().ok());
    if number.is_none_or(|number| id != format!("{letter}{number}")) {
        let error = error!(
            "its id must be {letter} and a number, like {letter}4. What it is called goes in `name`"
        );
        return Err(error.at_key("id"));
    }
    Ok(())
}

pub(crate) fn two_ends(from: &str, to: &str) -> Result<()> {
    if from == to {
        return Err(
            error!("it starts and ends at {from}. Give it two different ends").at_key("to"),
        );
    }
    Ok(())
}

impl Cliff {
    pub(crate) fn check_ways(&self) -> Result<()> {
        counted("stances", &self.stances, 0..=MOST_STANCES)?;
        counted("pitches", &self.pitches, 0..=MOST_PITCHES)?;
        counted("routes", &self.routes, 0..=MOST_ROUTES)?;
        counted("threads", &self.threads, 0..=MOST_STANCES)?;
        each_by_id(
            "stances",
            "stance",
            &self.stances,
            |stance| &stance.id,
            |stance| self.check_stance(stance),
        )?;
        each_by_id(
            "pitches",
            "pitch",
            &self.pitches,
            |pitch| &pitch.id,
            |pitch| self.check_pitch(pitch),
        )?;
        let lines_m = self
            .pitches
            .iter()
            .map(|pitch| length(&pitch.line))
            .sum::<f64>()
            .round();
        let size_m = f64::from(self.environs.height_m.max(self.environs.width_m));
        within(
            "the length of all the pitches' lines",
            lines_m,
            0.0..=MOST_LINE * size_m,
        )?;
        each(
            "stances",
            &self.stances,
            |stance| format!("stance {}", stance.id),
            |stance| self.check_exits(&stance.id),
        )?;
        for (key, id, place) in [
            ("foot", GROUND, &self.foot),
            ("summit", SUMMIT, &self.summit),
        ] {
            self.check_place(id, place)
                .map_err(|error| error.under(key))?;
        }
        each_by_id(
            "routes",
            "route",
            &self.routes,
            |route| &route.id,
            |route| self.check_route(route),
        )?;
        each(
            "threads",
            &self.threads,
            |thread| format!("thread `{}`", thread.name),
            |thread| match thread.places.iter().find(|id| self.name_of(id).is_none()) {
                Some(id) => refuse!(Unknown, "there is no place `{id}`. Take it out of `places`"),
                None => named(&thread.name),
            },
        )
    }

    fn check_place(&self, id: &str, place: &Place) -> Result<()> {
        named(&place.name)?;
        counted("props", &place.props, 0..=MOST_LISTED)?;
        self.check_creature_ids(&place.creatures)?;
        self.check_exits(id)
    }

    fn check_stance(&self, stance: &Stance) -> Result<()> {
        numbered(&stance.id, 'S')?;
        named(&stance.name)?;
        self.check_point(stance.at())?;
        counted("props", &stance.props, 0..=MOST_LISTED)?;
        self.check_creature_ids(&stance.creatures)?;
        self.check_effects(&stance.effects)?;
        self.check_specials(&stance.specials)
    }

    fn check_pitch(&self, pitch: &Pitch) -> Result<()> {
        numbered(&pitch.id, 'P')?;
        named(&pitch.name)?;
        bounded("grade", pitch.grade, GRADES)?;
        bounded("length_m", pitch.length_m, 0.1..=LONGEST_PITCH_M)?;
        within(
            "the number of points in its line",
            pitch.line.len(),
            2..=2000,
        )?;
        pitch
            .line
            .iter()
            .try_for_each(|point| self.check_point(*point))
            .map_err(|error| error.under("line"))?;
        within(
            "the length of its line",
            length(&pitch.line),
            0.1..=LONGEST_PITCH_M,
        )?;
        two_ends(&pitch.from, &pitch.to)?;
        let (start, end) = pitch.ends();
        for (field, id, beyond, at) in [
            ("from", &pitch.from, GROUND, start),
            ("to", &pitch.to, SUMMIT, end),
        ] {
            match self.stance(id) {
                None if id != beyond => {
                    let error = error!(
                        Unknown,
                        "`{field}` is `{id}`, but there is no such stance. Give a stance's id, or `{beyond}`"
                    );
                    return Err(error.at_key(field));
                }
                Some(stance) if stance.at().distance(at) > REACH_M => {
                    let error = error!(
                        "its line does not reach {id}, which is at [{}, {}]. Move the end of `line` there too",
                        stance.x_m, stance.y_m
                    );
                    return Err(error.at_key("line"));
                }
                _ => {}
            }
        }
        counted("conditions", &pitch.conditions, 0..=MOST_LISTED)?;
        pitch
            .conditions
            .iter()
            .try_for_each(|condition| within("a condition's grade", condition.grade, -9..=9))?;
        self.check_specials(&pitch.specials)
    }

    fn check_specials(&self, specials: &[Special]) -> Result<()> {
        counted("specials", specials, 0..=MOST_LISTED)?;
        let checked = specials.iter().try_for_each(|special| match special {
            Special::Escape { to, .. } if self.stance(to).is_none() => {
                refuse!(
                    Unknown,
                    "its escape leads to `{to}`, but there is no such stance"
                )
            }
            Special::Escape { share, grade, .. } => {
                within("its escape's share", *share, 0.0..=1.0)?;
                within("its escape's grade", *grade, GRADES)
            }
            Special::Locked { key } => self.check_stance_id(key),
            Special::Watched { from } if from != self.way.goal() => self.check_stance_id(from),
            Special::Duration { minutes } => within("its duration", *minutes, 1..=u16::MAX),
            _ => Ok(()),
        });
        keyed("specials", checked)
    }

    /// A place has one exit for each of its pitches, and no other.
    fn check_exits(&self, place: &str) -> Result<()> {
        let exits = self.exits(place);
        let pitches: Vec<_> = self
            .pitches
            .iter()
            .filter(|pitch| pitch.from == place || pitch.to == place)
            .collect();
        distinct(
            "exits",
            "exit's pitch",
            exits.iter().map(|exit| &exit.pitch),
        )?;
        keyed("exits", Self::match_exits(place, exits, &pitches))
    }

    fn match_exits(place: &str, exits: &[Exit], pitches: &[&Pitch]) -> Result<()> {
        for Exit {
            pitch,
            to,
            distance_m,
            ..
        } in exits
        {
            match pitches
                .iter()
                .find(|known| known.id == *pitch)
                .map(|pitch| pitch.beyond(place))
            {
                None => {
                    refuse!(
                        "it has an exit by `{pitch}`, but no such pitch starts or ends here. Take the exit out"
                    )
                }
                Some(end) if end != to => {
                    refuse!("its exit by {pitch} leads to `{to}`, but that pitch goes to {end}")
                }
                Some(_) => within("an exit's distance_m", *distance_m, 0.0..=LONGEST_PITCH_M)?,
            }
        }
        match pitches
            .iter()
            .find(|pitch| exits.iter().all(|exit| exit.pitch != pitch.id))
        {
            Some(pitch) => refuse!(
                "{} starts or ends here, but has no exit. Add one to `exits`",
                pitch.id
            ),
            None => Ok(()),
        }
    }

    fn check_route(&self, route: &Route) -> Result<()> {
        numbered(&route.id, 'R')?;
        named(&route.name)?;
        keyed("pitches", self.follow_route(route))
    }

    fn follow_route(&self, route: &Route) -> Result<()> {
        within(
            "the number of its pitches",
            route.pitches.len(),
            1..=self.pitches.len(),
        )?;
        let mut reached = self.way.start();
        for id in &route.pitches {
            match self.pitch(id) {
                Some(pitch) if pitch.from == reached || pitch.to == reached => {
                    reached = pitch.beyond(reached)
                }
                Some(_) => refuse!(
                    "{id} does not go on from {reached}. List its pitches in the order climbed"
                ),
                None => refuse!(
                    Unknown,
                    "there is no pitch `{id}`. Take it out of `pitches`"
                ),
            }
        }
        let goal = self.way.goal();
        if reached != goal {
            refuse!("it ends at {reached}. Add the pitches from there to the {goal}");
        }
        Ok(())
    }
}
