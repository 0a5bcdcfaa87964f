//! A mountain's words, rolled on the `mountain-…` tables.

use crate::cliff::{Climate, SUMMIT};
use crate::dice::Stream;
use crate::grammar::capitalised;
use crate::mountain::{Band, Find, Ground, Meeting, Mountain, MountainPlot, Shelter};
use crate::tables::{Card, Facts, Roller, Row, Scope, Told};
use crate::{Result, Tables};

const BANDS: [&str; 3] = ["low", "middle", "high"];
/// The high band starts this share of the way from the base camp to the top.
const HIGH: f64 = 0.55;
/// Each band's encounters: one of the plot's, and then these many of the theme's and of any mountain's.
const THEMED_ENCOUNTERS: usize = 2;
const PLAIN_ENCOUNTERS: usize = 1;

pub(in crate::mountain) struct Narrator<'a> {
    mountain: &'a mut Mountain,
    roller: Roller<'a>,
    dice: Stream,
}

fn meeting(told: Told) -> Meeting {
    Meeting {
        name: capitalised(&told.name),
        creatures: told.fields.contents.creatures.clone(),
        text: told.text,
        secret: told.secret,
    }
}

fn is_of(card: &Card, kind: &str) -> bool {
    card.row.fields().holding.kind == kind
}

impl<'a> Narrator<'a> {
    /// Each reroll so far has moved the dice on. Names such as `[@hero]` stay the same.
    pub fn new(mountain: &'a mut Mountain, tables: &'a Tables) -> Self {
        let recipe = &mountain.origin.recipe;
        let dice = Stream::new(recipe.seed).fork("mountain-story");
        let mut whole = Scope {
            facts: Facts::of(
                [mountain.rock.word(), Climate::Alpine.word(), "cold"].map(|fact| (fact, true)),
            ),
            ..Scope::default()
        };
        whole.slot("rock", mountain.rock);
        whole.slot("facing", mountain.facing);
        Self {
            roller: Roller::new(tables, &mountain.theme, whole, dice.fork("names")),
            dice: dice.nth(recipe.rerolls.len() as u64),
            mountain,
        }
    }

    /// A row of this kind, and if there is one, a row whose words the mountain does not have yet.
    fn row(&mut self, table: &str, kind: &str, id: &str) -> Result<Meeting> {
        /// More than the rows of any one kind.
        const TRIES: usize = 12;
        let mut dice = self.dice.fork(table).fork(id);
        let mut told = Meeting::default();
        for _ in 0..TRIES {
            told = meeting(
                self.roller
                    .roll(table, &Scope::default(), &mut dice, |card| {
                        is_of(card, kind)
                    })?,
            );
            let camps = self
                .mountain
                .camps
                .iter()
                .map(|camp| (&camp.name, &camp.text));
            let legs = self.mountain.legs.iter().map(|leg| (&leg.name, &leg.text));
            if camps
                .chain(legs)
                .all(|(name, text)| *name != told.name && *text != told.text)
            {
                break;
            }
        }
        Ok(told)
    }

    /// Fills in whatever has no name.
    pub fn tell_all(&mut self) -> Result<()> {
        if self.mountain.name.is_empty() {
            self.name()?;
        }
        for index in 0..self.mountain.camps.len() {
            if self.mountain.camps[index].name.is_empty() {
                self.camp(index)?;
            }
        }
        for index in 0..self.mountain.legs.len() {
            if self.mountain.legs[index].name.is_empty() {
                self.leg(index)?;
            }
        }
        (0..self.mountain.routes.len()).try_for_each(|index| self.route(index))
    }

    pub fn name(&mut self) -> Result<()> {
        let mut dice = self.dice.fork("name");
        let mut roll = || {
            self.roller
                .phrase("mountain-name", &Scope::default(), &mut dice, |_| true)
        };
        let mut name = roll()?;
        if name == self.mountain.name {
            name = roll()?;
        }
        self.mountain.name = name;
        Ok(())
    }

    pub fn camp(&mut self, index: usize) -> Result<()> {
        let mountain = &*self.mountain;
        let camp = &mountain.camps[index];
        let reached_by = mountain
            .legs
            .iter()
            .filter(|leg| leg.to == camp.id && leg.ground != Ground::Traverse);
        let grounds = Vec::from_iter(reached_by.map(|leg| leg.ground));
        let spurs = &mountain.massif.spurs;
        let spur = spurs
            .iter()
            .find(|spur| (spur.bearing, spur.col_m) == (camp.bearing, camp.altitude_m));
        let kind = match (camp.shelter, spur) {
            _ if camp.id == SUMMIT => "summit",
            _ if index == 0 => "road",
            (Shelter::Hut, _) => "hut",
            _ if camp.id == mountain.base => "base",
            (Shelter::Bivouac, _) => "bivouac",
            (_, Some(spur)) if spur.top_m > spur.col_m => "col",
            (_, Some(_)) => "shoulder",
            _ if grounds.contains(&Ground::Glacier) || grounds.contains(&Ground::Icefall) => "ice",
            _ => "rock",
        };
        let told = self.row("mountain-camp", kind, &camp.id.clone())?;
        let camp = &mut self.mountain.camps[index];
        camp.name = told.name;
        camp.text = told.text;
        camp.secret = told.secret;
        Ok(())
    }

    pub fn leg(&mut self, index: usize) -> Result<()> {
        let leg = &self.mountain.legs[index];
        let told = self.row("mountain-leg", leg.ground.word(), &leg.id.clone())?;
        let leg = &mut self.mountain.legs[index];
        leg.name = told.name;
        leg.text = told.text;
        leg.secret = told.secret;
        Ok(())
    }

    /// A route takes its character from the ground that sets it apart.
    fn route(&mut self, index: usize) -> Result<()> {
        let route = &self.mountain.routes[index];
        if !route.name.is_empty() {
            return Ok(());
        }
        let has = |ground| self.mountain.legs_of(route).any(|leg| leg.ground == ground);
        let is_sheer = self
            .mountain
            .legs_of(route)
            .last()
            .is_some_and(|leg| leg.ground == Ground::Face);
        let telling = [Ground::Abseil, Ground::Couloir, Ground::Icefall]
            .into_iter()
            .find(|ground| has(*ground));
        let ground = if is_sheer {
            Ground::Face
        } else {
            telling.unwrap_or(Ground::Ridge)
        };
        let told = self.row("mountain-route", ground.word(), &route.id.clone())?;
        let route = &mut self.mountain.routes[index];
        route.name = told.name;
        route.text = told.text;
        Ok(())
    }

    /// Where each of a plot's places is. What the party must find is on every route.
    fn sites(&self, role: &str) -> Vec<String> {
        let mountain = &*self.mountain;
        let ways_up = mountain
            .routes
            .iter()
            .filter(|route| !mountain.is_way_down(route));
        let mut sites = Vec::from_iter(match role {
            "base" => vec![mountain.base.clone()],
            "top" => vec![SUMMIT.into()],
            "last" => {
                let best_stocked = mountain.camps.iter().filter(|camp| camp.id != SUMMIT);
                Vec::from_iter(
                    best_stocked
                        .max_by_key(|camp| camp.food)
                        .map(|camp| camp.id.clone()),
                )
            }
            "first" => ways_up
                .filter_map(|route| Some(mountain.climbing(route).next()?.id.clone()))
                .collect(),
            "steep" => Vec::from_iter(
                mountain
                    .cruxes()
                    .into_iter()
                    .map(|leg| mountain.legs[leg].id.clone()),
            ),
            _ => Vec::new(),
        });
        sites.sort_by_key(|id| (id.len(), id.clone()));
        sites.dedup();
        sites
    }

    fn plot_scope(&self) -> Scope {
        let mut scope = Scope::default();
        for role in ["base", "last", "top"] {
            self.sites(role).iter().for_each(|id| scope.mark(role, id));
        }
        scope
    }

    fn place_of(&mut self, plot: &'a Row, role: &str) -> Result<Option<Meeting>> {
        let scope = self.plot_scope();
        // The plot's own names are the same whenever it is told.
        let names = self
            .roller
            .bind(plot, &scope, &[], &mut self.roller.naming("plot"))?;
        let place = plot
            .fields()
            .tale
            .place
            .iter()
            .find(|place| place.fields().id == role);
        let told = place.map(|place| {
            self.roller
                .tell(place, &scope, &names, &mut self.dice.fork(role))
        });
        Ok(told.transpose()?.map(meeting))
    }

    /// Any plot but the one with the id `other_than`, unless there is no other.
    pub fn plot(&mut self, other_than: &str) -> Result<()> {
        let rows = self.roller.odds("mountain-plot", Facts::default())?;
        let others = rows
            .iter()
            .copied()
            .filter(|(row, _)| row.fields().id != other_than);
        let mut dice = self.dice.fork("plot");
        let Some(row) = dice
            .weighted(others)
            .or_else(|| dice.weighted(rows.iter().copied()))
        else {
            refuse!(
                "the theme {} has no `mountain-plot`. Add one, or let it borrow another theme's",
                self.mountain.theme
            );
        };
        let scope = self.plot_scope();
        let names = self
            .roller
            .bind(row, &scope, &[], &mut self.roller.naming("plot"))?;
        let told = self.roller.tell_bound(row, &scope, &names, &mut dice)?;
        let mut finds = Vec::new();
        for role in ["base", "first", "last", "steep", "top"] {
            let at = self.sites(role);
            finds.extend(
                self.place_of(row, role)?
                    .filter(|_| !at.is_empty())
                    .map(|scene| Find { at, scene }),
            );
        }
        self.mountain.plot = MountainPlot {
            id: row.fields().id.clone(),
            name: told.name,
            text: told.text,
            secret: told.secret,
            rivals: self.place_of(row, "rivals")?.unwrap_or_default(),
            finds,
        };
        Ok(())
    }

    /// The encounters, and the creatures that they and the plot need.
    pub fn encounters(&mut self) -> Result<()> {
        let base_m = self.mountain.altitude_of(&self.mountain.base);
        let high_m = f64::from(base_m) + HIGH * f64::from(self.mountain.height_m - base_m);
        let tops_m = [base_m, (high_m / 50.0) as u16 * 50, self.mountain.height_m];
        let id = self.mountain.plot.id.clone();
        let plot = self
            .roller
            .adopt("mountain-plot", |card| card.row.fields().id == id)?;
        self.mountain.bands.clear();
        for (band, up_to_m) in BANDS.into_iter().zip(tops_m) {
            let mut encounters = Vec::from_iter(
                plot.map(|plot| self.place_of(plot, band))
                    .transpose()?
                    .flatten(),
            );
            let mut dice = self.dice.fork(band);
            for n in 0..THEMED_ENCOUNTERS + PLAIN_ENCOUNTERS {
                let scope = Scope::default();
                let wanted = |card: &Card| {
                    is_of(card, band) && (card.is_themed || card.is_own) == (n < THEMED_ENCOUNTERS)
                };
                let rolled = self
                    .roller
                    .roll("mountain-encounter", &scope, &mut dice, wanted);
                encounters.extend(crate::tables::if_any(rolled)?.map(meeting));
            }
            self.mountain.bands.push(Band {
                up_to_m,
                encounters,
            });
        }
        self.creatures()
    }

    fn creatures(&mut self) -> Result<()> {
        let plot = &self.mountain.plot;
        let scenes = plot
            .finds
            .iter()
            .map(|find| &find.scene)
            .chain([&plot.rivals]);
        let scenes = scenes.chain(self.mountain.bands.iter().flat_map(|band| &band.encounters));
        let ids =
            std::collections::BTreeSet::from_iter(scenes.flat_map(|scene| scene.creatures.clone()));
        self.mountain
            .creatures
            .retain(|creature| ids.contains(&creature.id));
        for id in ids {
            let is_new = self
                .mountain
                .creatures
                .iter()
                .all(|creature| creature.id != id);
            if let Some((row, _)) = self.roller.creature(&id)?.filter(|_| is_new) {
                let told =
                    self.roller
                        .tell(row, &Scope::default(), &[], &mut self.dice.fork(&id))?;
                // Its looks and its wants were written for a cliff. Here the scene gives them.
                let mut creature = told.creature(id);
                creature.text = Default::default();
                creature.secret = Default::default();
                self.mountain.creatures.push(creature);
            }
        }
        Ok(())
    }
}
