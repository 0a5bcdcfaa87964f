//! What a sketch fixes of the rock: a recipe, and an outline of its stances and pitches.

use super::format::{At, Size, Sketch, Stance};
use crate::cliff::{GROUND, Goal, LandmarkKind, Point, SUMMIT, Shape, Special, Way};
use crate::cliff_file::{
    GRADES, bounded, counted, distinct, each, keyed, numbered, two_ends, within,
};
use crate::error::metres;
use crate::generate::plot::Given;
use crate::generate::routes::{GivenPitch, GivenStance, Outline};
use crate::keywords::did_you_mean;
use crate::recipe::{self, LandmarkChoice, Locale};
use crate::{Recipe, Result};

/// More than the biggest rolled wall has. These bound the work of shaping the rock, which comes before the cliff's own
/// checks, and leave room under the cliff's limits for the stances and pitches that are rolled.
const MOST_GIVEN_STANCES: usize = 400;
const MOST_GIVEN_PITCHES: usize = 800;
const MOST_TURNS: usize = 40;
/// The rock that is left above and beside the outermost place, when the sketch gives no size.
const BORDER_M: f64 = 16.0;
/// Two stances that are closer than this are in one place.
const SAME_PLACE_M: f64 = 1.0;
/// A wall that is given no width is at most this many times as high as it is wide.
const SLENDEREST: u16 = 2;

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
        for (n, stance) in (1..).zip(&mut self.stances) {
            stance.id = own(&stance.id, 'S', n);
        }
        for (n, pitch) in (1..).zip(&mut self.pitches) {
            pitch.id = own(&pitch.id, 'P', n);
            settle(&mut pitch.from);
            settle(&mut pitch.to);
            for special in &mut pitch.specials {
                if let Special::Escape { to: place, .. }
                | Special::Watched { from: place }
                | Special::Locked { key: place } = special
                {
                    settle(place);
                }
            }
        }
        self.routes
            .iter_mut()
            .flat_map(|route| &mut route.pitches)
            .for_each(settle);
    }

    pub fn outline(&self) -> Result<Outline> {
        // A place is outside a wall only once the wall's own size is sound.
        let size = Recipe {
            height_m: self.height.map(|size| size.0),
            width_m: self.width.map(|size| size.0),
            ..Recipe::default()
        };
        size.check()?;
        counted("stances", &self.stances, 0..=MOST_GIVEN_STANCES)?;
        counted("pitches", &self.pitches, 0..=MOST_GIVEN_PITCHES)?;
        let mut outline = Outline::default();
        each(
            "stances",
            &self.stances,
            |stance| format!("stance {}", stance.id),
            |stance| {
                numbered(&stance.id, 'S')?;
                outline.stances.push(GivenStance {
                    id: stance.id.clone(),
                    at: keyed("at", self.position(stance, &outline))?,
                    kind: stance.kind,
                    room: stance.room,
                    bivouac: stance.bivouac,
                    is_written: !(stance.text.is_empty()
                        && stance.secret.is_empty()
                        && stance.name.is_empty()
                        && stance.creatures.is_empty()),
                });
                Ok(())
            },
        )?;
        distinct(
            "stances",
            "stance",
            outline.stances.iter().map(|stance| &stance.id),
        )?;
        each(
            "pitches",
            &self.pitches,
            |pitch| format!("pitch {}", pitch.id),
            |pitch| {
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
                self.check_pitch(&given, &outline)?;
                outline.pitches.push(given);
                Ok(())
            },
        )?;
        distinct(
            "pitches",
            "pitch",
            outline.pitches.iter().map(|pitch| &pitch.id),
        )?;
        Ok(outline)
    }

    fn position(&self, stance: &Stance, outline: &Outline) -> Result<Point> {
        let Some(At(at)) = stance.at else {
            refuse!("say where it is, like `at = [30, 18]`")
        };
        self.check_inside(at)?;
        let mut others = outline.stances.iter();
        match others.find(|other| other.at.distance(at) < SAME_PLACE_M) {
            Some(other) => refuse!("it is in the same place as {}. Move one of them", other.id),
            None => Ok(at),
        }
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
                let error = error!(
                    "say which stances it joins, like `from = \"ground\"` and `to = \"S1\"`"
                );
                return Err(error.at_key(field));
            } else if places().all(|place| place != end) {
                let hint = did_you_mean(end, [GROUND, SUMMIT]);
                let error = error!(
                    Unknown,
                    "`{field}` is `{end}`, but there is no such stance.{hint} Give a stance's id, `ground` or `summit`"
                );
                return Err(error.at_key(field));
            }
        }
        two_ends(&pitch.from, &pitch.to)?;
        pitch
            .grade
            .map_or(Ok(()), |grade| bounded("grade", grade, GRADES))?;
        keyed(
            "via",
            within(
                "the number of places in `via`",
                pitch.via.len(),
                0..=MOST_TURNS,
            ),
        )?;
        pitch
            .via
            .iter()
            .try_for_each(|at| self.check_inside(*at))
            .map_err(|error| error.under("via"))
    }

    fn check_inside(&self, at: Point) -> Result<()> {
        let most = |size: Option<Size>| {
            size.map_or(f64::from(*recipe::SIZES_M.end()) - BORDER_M, |size| {
                size.0.into()
            })
        };
        let lengths = [
            ("its distance from the left", at.x, most(self.width)),
            ("its height", at.y, most(self.height)),
        ];
        for (what, length, most) in lengths {
            if !(0.0..=most).contains(&length) {
                let sign = if length < 0.0 { "-" } else { "" };
                // Rounded outward, so that it never reads as the limit itself.
                let told = metres(length.abs().ceil());
                refuse!(
                    Limit,
                    "{what} is {sign}",
                    told,
                    ", but must be from 0 to ",
                    metres(most)
                );
            }
        }
        Ok(())
    }

    /// A sketch that tells a story of its own is not given another.
    pub fn given(&self) -> Given {
        let has_cause = !self.legend.text.is_empty();
        let goal = self.goal_place();
        let has_goal = !(goal.text.is_empty() && goal.secret.is_empty() && goal.name.is_empty());
        let has_errand = !self.lure.text.is_empty();
        let has_people = !self.creatures.is_empty()
            || self
                .stances
                .iter()
                .any(|stance| !stance.creatures.is_empty());
        Given {
            is_sketch: true,
            has_story: has_cause || has_goal || has_errand || has_people,
            has_goal,
            landmark: self.landmark.as_ref().and_then(|given| given.kind),
        }
    }

    /// The summit, or on a descent the foot.
    fn goal_place(&self) -> &super::format::Place {
        match self
            .way
            .or(self.shape.map(Shape::usual_way))
            .unwrap_or_default()
        {
            Way::Up => &self.summit,
            Way::Down => &self.foot,
        }
    }

    /// The goal that its place's name or text speaks of, so that the picture agrees with them.
    fn goal_in_words(&self) -> Option<Goal> {
        const SYNONYMS: [(&str, Goal); 6] = [
            ("castle", Goal::Fortress),
            ("fort", Goal::Fortress),
            ("keep", Goal::Fortress),
            ("temple", Goal::Shrine),
            ("monastery", Goal::Shrine),
            ("ruins", Goal::Ruin),
        ];
        let goal = self.goal_place();
        let said = format!("{} {}", goal.name, goal.text.0).to_lowercase();
        let is_gap = |letter: char| !letter.is_alphabetic();
        let in_name = goal.name.split(is_gap).filter(|it| !it.is_empty()).count();
        // "Keep" is a castle only in a name.
        let words = said.split(is_gap).filter(|word| !word.is_empty());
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
            reach.max(height / SLENDEREST).max(*widths.start())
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
                altitude_m: self.altitude.map(|altitude| altitude.0),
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
