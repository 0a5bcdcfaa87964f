//! What a sketch fixes of the rock: a recipe, and an outline of its stances and pitches.

use std::ops::Range;

use super::format::{At, Size, Sketch};
use crate::cliff::{GROUND, Goal, LandmarkKind, Point, SUMMIT, Special};
use crate::cliff_file::{GRADES, distinct, numbered, within};
use crate::generate::plot::Given;
use crate::generate::routes::{GivenPitch, GivenStance, Outline};
use crate::keywords::did_you_mean;
use crate::recipe::{self, LandmarkChoice, Locale};
use crate::{Error, Recipe, Result};

/// More than the biggest rolled wall has.
const MOST_STANCES: usize = 400;
const MOST_PITCHES: usize = 800;
const MOST_TURNS: usize = 40;
/// The rock that is left above and beside the outermost place, when the sketch gives no size.
const BORDER_M: f64 = 16.0;

/// An id as the cliff file spells it.
pub fn id(typed: &str) -> String {
    let typed = typed.trim();
    [GROUND, SUMMIT]
        .into_iter()
        .find(|end| end.eq_ignore_ascii_case(typed))
        .map_or(typed.to_uppercase(), Into::into)
}

impl Sketch {
    /// Gives every stance and pitch an id, and spells all mentions of ids alike.
    pub fn settle_ids(&mut self) {
        let settle = |typed: &mut String| *typed = id(typed);
        let own = |typed: &str, letter, n| {
            if typed.is_empty() {
                format!("{letter}{n}")
            } else {
                id(typed)
            }
        };
        for (n, stance) in (1..).zip(self.stances.iter_mut().map(AsMut::as_mut)) {
            stance.id = own(&stance.id, 'S', n);
        }
        for (n, pitch) in (1..).zip(self.pitches.iter_mut().map(AsMut::as_mut)) {
            pitch.id = own(&pitch.id, 'P', n);
            settle(&mut pitch.from);
            settle(&mut pitch.to);
            for special in &mut pitch.specials {
                if let Special::Escape { to, .. } = special {
                    settle(to);
                }
            }
        }
        self.routes
            .iter_mut()
            .flat_map(|route| &mut route.pitches)
            .for_each(settle);
    }

    /// `line_of` names the line on which part of the file starts.
    pub fn outline(&self, line_of: impl Fn(Range<usize>) -> usize) -> Result<Outline> {
        within(
            "the number of stances",
            self.stances.len(),
            0..=MOST_STANCES,
        )?;
        within(
            "the number of pitches",
            self.pitches.len(),
            0..=MOST_PITCHES,
        )?;
        let mut outline = Outline::default();
        for spanned in &self.stances {
            let stance = spanned.get_ref();
            let given = || {
                numbered(&stance.id, 'S')?;
                let Some(At(at)) = stance.at else {
                    refuse!("say where it is, like `at = [30, 18]`")
                };
                self.check_inside(at)?;
                if let Some(other) = outline
                    .stances
                    .iter()
                    .find(|other| other.at.distance(at) < 1.0)
                {
                    refuse!("it is in the same place as {}. Move one of them", other.id);
                }
                Ok(GivenStance {
                    id: stance.id.clone(),
                    at,
                    kind: stance.kind,
                    room: stance.room,
                    bivouac: stance.bivouac,
                    is_written: !(stance.text.is_empty()
                        && stance.secret.is_empty()
                        && stance.name.is_empty()
                        && stance.creatures.is_empty()),
                })
            };
            let blame = |error: Error| {
                error.within(format!(
                    "line {}, stance {}",
                    line_of(spanned.span()),
                    stance.id
                ))
            };
            outline.stances.push(given().map_err(blame)?);
        }
        distinct("stance", outline.stances.iter().map(|stance| &stance.id))?;
        for spanned in &self.pitches {
            let pitch = spanned.get_ref();
            let given = GivenPitch {
                id: pitch.id.clone(),
                from: pitch.from.clone(),
                to: pitch.to.clone(),
                via: pitch.via.iter().map(|at| at.0).collect(),
                kind: pitch.kind,
                feature: pitch.feature,
                grade: pitch.grade,
                steepness: pitch.steepness,
                hidden: pitch.hidden,
            };
            let blame = |error: Error| {
                error.within(format!(
                    "line {}, pitch {}",
                    line_of(spanned.span()),
                    pitch.id
                ))
            };
            self.check_pitch(&given, &outline).map_err(blame)?;
            outline.pitches.push(given);
        }
        distinct("pitch", outline.pitches.iter().map(|pitch| &pitch.id))?;
        Ok(outline)
    }

    fn check_pitch(&self, pitch: &GivenPitch, outline: &Outline) -> Result<()> {
        numbered(&pitch.id, 'P')?;
        let places = || {
            outline
                .stances
                .iter()
                .map(|stance| &stance.id[..])
                .chain([GROUND, SUMMIT])
        };
        for (field, end) in [("from", &pitch.from), ("to", &pitch.to)] {
            if end.is_empty() {
                refuse!("say which stances it joins, like `from = \"ground\"` and `to = \"S1\"`");
            } else if places().all(|place| place != end) {
                let hint = did_you_mean(end, [GROUND, SUMMIT]);
                refuse!(
                    Unknown,
                    "`{field}` is `{end}`, but there is no such stance.{hint} Give a stance's id, `ground` or `summit`"
                );
            }
        }
        if pitch.from == pitch.to {
            refuse!(
                "it starts and ends at {}. Give it two different ends",
                pitch.from
            );
        }
        pitch
            .grade
            .map_or(Ok(()), |grade| within("grade", grade, GRADES))?;
        within(
            "the number of places in `via`",
            pitch.via.len(),
            0..=MOST_TURNS,
        )?;
        pitch
            .via
            .iter()
            .try_for_each(|at| self.check_inside(*at))
            .map_err(|error| error.within("via"))
    }

    fn check_inside(&self, at: Point) -> Result<()> {
        let most = |size: Option<Size>| {
            size.map_or(f64::from(*recipe::SIZES_M.end()) - BORDER_M, |size| {
                size.0.into()
            })
        };
        within("its distance from the left", at.x, 0.0..=most(self.width))?;
        within("its height", at.y, 0.0..=most(self.height))
    }

    /// A sketch that tells a story of its own is not given another.
    pub fn given(&self) -> Given {
        let has_cause = !self.legend.text.is_empty();
        let has_goal = !(self.summit.text.is_empty()
            && self.summit.secret.is_empty()
            && self.summit.name.is_empty());
        let has_errand = !self.lure.text.is_empty();
        let has_people = !self.creatures.is_empty()
            || self
                .stances
                .iter()
                .any(|stance| !stance.get_ref().creatures.is_empty());
        Given {
            is_sketch: true,
            has_story: has_cause || has_goal || has_errand || has_people,
            has_goal,
            landmark: self.landmark.as_ref().and_then(|given| given.kind),
        }
    }

    /// The goal that the summit's name or text speaks of, so that the picture agrees with them.
    fn goal_in_words(&self) -> Option<Goal> {
        const SYNONYMS: [(&str, Goal); 6] = [
            ("castle", Goal::Fortress),
            ("fort", Goal::Fortress),
            ("keep", Goal::Fortress),
            ("temple", Goal::Shrine),
            ("monastery", Goal::Shrine),
            ("ruins", Goal::Ruin),
        ];
        let said = format!("{} {}", self.summit.name, self.summit.text.0).to_lowercase();
        let in_name = self.summit.name.split_whitespace().count();
        // "Keep" is a castle only in a name.
        let words = said
            .split(|letter: char| !letter.is_alphabetic())
            .filter(|word| !word.is_empty());
        words
            .enumerate()
            .filter(|(n, word)| *n < in_name || *word != "keep")
            .find_map(|(_, word)| {
                let synonym = SYNONYMS
                    .iter()
                    .find(|(synonym, _)| *synonym == word)
                    .map(|(_, goal)| *goal);
                synonym.or(Goal::ALL.iter().copied().find(|goal| goal.word() == word))
            })
    }

    /// A size that is left out is made to hold the outline.
    pub fn recipe(&self, outline: &Outline) -> Result<Recipe> {
        let turns = outline
            .pitches
            .iter()
            .flat_map(|pitch| pitch.via.iter().copied());
        let places: Vec<_> = outline
            .stances
            .iter()
            .map(|stance| stance.at)
            .chain(turns)
            .collect();
        let reach = |axis: fn(&Point) -> f64| {
            places
                .iter()
                .map(|at| (axis(at) + BORDER_M).ceil() as u16)
                .max()
        };
        let metres = |size: Option<Size>| size.map(|size| size.0);
        let widest = metres(self.width).or(reach(|at| at.x));
        let height_m =
            metres(self.height)
                .or(reach(|at| at.y)
                    .map(|reach| reach.max(Recipe::lowest(widest.unwrap_or_default()))));
        let fitted = reach(|at| at.x).zip(height_m).map(|(reach, height)| {
            let widths = Recipe::widths(height);
            reach.max(height / 2).max(*widths.start())
        });
        let recipe = Recipe {
            seed: self.seed.as_ref().map_or(0, |seed| recipe::seed(&seed.0)),
            rock: self.rock,
            shape: self.shape,
            climate: self.climate,
            theme: self.theme.as_deref().map(recipe::theme),
            height_m,
            width_m: metres(self.width).or(fitted),
            grade: self.grade,
            stocking: self.stocking,
            hex_size_m: metres(self.hex_size),
            goal: self.goal.or_else(|| self.goal_in_words()),
            holder: self.holder,
            way: self.way,
            landmark: self
                .landmark
                .as_ref()
                .map(|given| given.kind)
                .filter(|kind| !kind.is_some_and(LandmarkKind::is_on_summit))
                .map(LandmarkChoice),
            locale: Locale {
                altitude_m: metres(self.altitude),
                facing: self.facing,
                wooded: self.wooded,
                ..Locale::default()
            },
            ..Recipe::default()
        };
        recipe.check()?;
        Ok(recipe)
    }
}
