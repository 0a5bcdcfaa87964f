//! A mountain's words, rolled on the `mountain-…` tables.

use std::collections::BTreeSet;

use crate::cliff::SUMMIT;
use crate::dice::Stream;
use crate::generate::saga::{PeakScene, PeakStory};
use crate::mountain::{
    Band, Find, Ground, Meeting, Mountain, MountainPlot, MountainShape, Shelter,
};
use crate::order::Order;
use crate::tables::{Card, Facts, Scope, if_any};
use crate::{Result, Tables};

const BANDS: [&str; 3] = ["low", "middle", "high"];
/// The high band starts this share of the way from the base camp to the top.
const HIGH: f64 = 0.55;
/// Each band's encounters: one of the plot's, and then these many of the theme's and of any mountain's.
const THEMED_ENCOUNTERS: usize = 2;
const PLAIN_ENCOUNTERS: usize = 1;
/// The walk in is through woods if they climb this far above the road.
const WOODS_M: u16 = 200;

pub(in crate::mountain) struct Narrator<'a> {
    mountain: &'a mut Mountain,
    story: PeakStory<'a>,
    /// What is true of this country.
    scope: Scope,
    dice: Stream,
}

fn meeting(scene: PeakScene) -> Meeting {
    Meeting {
        name: scene.name,
        text: scene.text,
        secret: scene.secret,
        creatures: scene.creatures,
    }
}

fn is_of(card: &Card, kind: &str) -> bool {
    let own = &card.row.fields().holding.kind;
    // A `summit` will do for a `horn-summit`.
    own == kind || kind.split_once('-').is_some_and(|(_, broad)| broad == own)
}

impl Mountain {
    pub(super) fn story<'t>(&self, seed: u32, tables: &'t Tables) -> Result<PeakStory<'t>> {
        PeakStory::tell(seed, &self.theme, self.rock, self.is_icy(), tables)
    }

    /// Where one of the plot's places is. What the party must find is on every route.
    fn sites(&self, role: &str) -> Vec<String> {
        let ways_up = self.routes.iter().filter(|route| !self.is_way_down(route));
        let mut sites = match role {
            "base" => vec![self.base.clone()],
            "top" => vec![SUMMIT.into()],
            "last" => {
                let camps = self.camps.iter().filter(|camp| camp.id != SUMMIT);
                let best_stocked = camps.max_by_key(|camp| camp.food);
                Vec::from_iter(best_stocked.map(|camp| camp.id.clone()))
            }
            "first" => ways_up
                .filter_map(|route| Some(self.climbing(route).next()?.id.clone()))
                .collect(),
            _ => Vec::from_iter(self.cruxes().iter().map(|leg| self.legs[*leg].id.clone())),
        };
        sites.order_by_key(|id| (id.len(), id.clone()));
        sites.dedup();
        sites
    }
}

impl<'a> Narrator<'a> {
    /// Each reroll so far has moved the dice on. Names such as `[@hero]` are those of the plot.
    pub fn new(mountain: &'a mut Mountain, tables: &'a Tables) -> Result<Self> {
        let recipe = &mountain.origin.recipe;
        let dice = Stream::new(recipe.seed).fork("mountain-story");
        let is_wooded = mountain.tree_line_m > mountain.camps[0].altitude_m + WOODS_M;
        let is_blunt = matches!(
            mountain.shape,
            MountainShape::Dome | MountainShape::Table | MountainShape::Cone
        );
        let facts = Facts::of([
            (mountain.climate.word(), true),
            ("wooded", is_wooded),
            ("dome", is_blunt),
        ]);
        let mut scope = Scope {
            facts,
            ..Scope::default()
        };
        scope.slot("facing", mountain.facing);
        Ok(Self {
            story: mountain.story(mountain.plot.seed, tables)?,
            dice: dice.nth(recipe.rerolls.len() as u64),
            scope,
            mountain,
        })
    }

    /// A row of this kind, and if there is one, a row whose words the mountain does not have yet.
    fn row(&mut self, table: &str, kind: &str, id: &str) -> Result<PeakScene> {
        /// More than the rows of any one kind.
        const TRIES: usize = 16;
        let dice = &mut self.dice.fork(table).fork(id);
        let roller = &mut self.story.roller;
        let mut told = PeakScene::default();
        for _ in 0..TRIES {
            told = roller
                .roll(table, &self.scope, dice, |card| is_of(card, kind))?
                .into();
            let camps = self.mountain.camps.iter().map(|it| (&it.name, &it.text));
            let legs = self.mountain.legs.iter().map(|it| (&it.name, &it.text));
            let mut taken = camps.chain(legs);
            if taken.all(|(name, text)| *name != told.name && *text != told.text) {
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
        let dice = &mut self.dice.fork("name");
        let roller = &mut self.story.roller;
        let mut roll = || roller.phrase("mountain-name", &self.scope, dice, |_| true);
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
        let is_reached_by = |grounds: &[Ground]| {
            let mut legs = mountain.legs.iter();
            legs.any(|leg| leg.to == camp.id && grounds.contains(&leg.ground))
        };
        let mut spurs = mountain.bulk.spurs.iter();
        let spur = spurs.find(|it| (it.bearing, it.col_m) == (camp.bearing, camp.altitude_m));
        let kind = match (camp.shelter, spur) {
            _ if camp.id == SUMMIT => "summit",
            _ if index == 0 => "road",
            (Shelter::Hut, _) => "hut",
            _ if camp.id == mountain.base => "base",
            (Shelter::Bivouac, _) => "bivouac",
            (_, Some(spur)) if spur.top_m > spur.col_m => "col",
            (_, Some(_)) => "shoulder",
            _ if mountain.is_icy() && is_reached_by(&[Ground::Glacier, Ground::Icefall]) => "ice",
            _ if is_reached_by(&[Ground::Corrie, Ground::Ravine]) => "hollow",
            _ => "rock",
        };
        // A summit is as its shape makes it.
        let kind = match kind {
            "summit" => format!("{}-summit", mountain.shape),
            kind => kind.into(),
        };
        let told = self.row("mountain-camp", &kind, &camp.id.clone())?;
        let camp = &mut self.mountain.camps[index];
        camp.name = told.name;
        camp.text = told.text;
        camp.secret = told.secret;
        Ok(())
    }

    pub fn leg(&mut self, index: usize) -> Result<()> {
        let leg = &self.mountain.legs[index];
        let ground = match self.mountain.is_icy() {
            true => leg.ground,
            false => leg.ground.thawed(),
        };
        let told = self.row("mountain-leg", ground.word(), &leg.id.clone())?;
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
        let grounds = Vec::from_iter(self.mountain.legs_of(route).map(|leg| leg.ground));
        let telling = [
            Ground::Abseil,
            Ground::Couloir,
            Ground::Icefall,
            Ground::Ravine,
        ];
        let ground = match grounds.last() {
            Some(Ground::Face) => Some(Ground::Face),
            _ => telling.into_iter().find(|ground| grounds.contains(ground)),
        };
        let ground = ground.unwrap_or(Ground::Ridge);
        let told = self.row("mountain-route", ground.word(), &route.id.clone())?;
        let route = &mut self.mountain.routes[index];
        route.name = told.name;
        route.text = told.text;
        Ok(())
    }

    /// With this mountain's camps for the story's marks.
    fn placed(&self, scene: &PeakScene) -> PeakScene {
        let site = |mark: &'static str| {
            let sites = self.mountain.sites(mark.trim_matches(['{', '}']));
            (mark, format!("{{{}}}", sites[0]))
        };
        scene.marked(&["{base}", "{last}", "{top}"].map(site))
    }

    fn scene(&self, role: &str) -> Option<PeakScene> {
        Some(self.placed(self.story.scene(role)?))
    }

    /// The plot that the mountain's `plot.seed` gives, and its encounters.
    pub fn plot(&mut self) -> Result<()> {
        let find = |role| {
            let mut scene = self.scene(role)?;
            let at = self.mountain.sites(role);
            (!at.is_empty()).then(|| Find {
                at,
                props: std::mem::take(&mut scene.props),
                scene: meeting(scene),
            })
        };
        let finds = ["base", "first", "last", "steep", "top"].map(find);
        let opening = self.placed(&self.story.opening);
        self.mountain.plot = MountainPlot {
            id: self.story.id(),
            seed: self.mountain.plot.seed,
            name: opening.name,
            text: opening.text,
            secret: opening.secret,
            rivals: self.scene("rivals").map(meeting).unwrap_or_default(),
            finds: finds.into_iter().flatten().collect(),
        };
        self.encounters()
    }

    /// The encounters, and the creatures that they and the plot need.
    pub fn encounters(&mut self) -> Result<()> {
        let base_m = self.mountain.altitude_of(&self.mountain.base);
        let high_m = f64::from(base_m) + HIGH * f64::from(self.mountain.height_m - base_m);
        let tops_m = [base_m, (high_m / 50.0) as u16 * 50, self.mountain.height_m];
        // A referee may have written another plot in its place.
        let is_ours = self.story.id() == self.mountain.plot.id;
        self.mountain.bands.clear();
        for (band, up_to_m) in BANDS.into_iter().zip(tops_m) {
            let mut scenes = Vec::from_iter(self.scene(band).filter(|_| is_ours));
            let dice = &mut self.dice.fork(band);
            for n in 0..THEMED_ENCOUNTERS + PLAIN_ENCOUNTERS {
                let wanted = |card: &Card| {
                    is_of(card, band) && (card.is_themed || card.is_own) == (n < THEMED_ENCOUNTERS)
                };
                let roller = &mut self.story.roller;
                let rolled = roller.roll("mountain-encounter", &self.scope, dice, wanted);
                scenes.extend(if_any(rolled)?.map(PeakScene::from));
            }
            self.mountain.bands.push(Band {
                up_to_m,
                encounters: scenes.into_iter().map(meeting).collect(),
            });
        }
        self.creatures()
    }

    fn creatures(&mut self) -> Result<()> {
        let Mountain {
            plot,
            bands,
            creatures,
            ..
        } = &mut *self.mountain;
        let scenes = plot.finds.iter().map(|find| &find.scene);
        let scenes = scenes
            .chain([&plot.rivals])
            .chain(bands.iter().flat_map(|band| &band.encounters));
        let ids = BTreeSet::from_iter(scenes.flat_map(|scene| &scene.creatures));
        creatures.retain(|creature| ids.contains(&creature.id));
        for id in ids {
            if creatures.iter().all(|creature| creature.id != *id) {
                creatures.extend(self.story.creature(id)?);
            }
        }
        Ok(())
    }
}
