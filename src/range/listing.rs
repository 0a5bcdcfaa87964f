//! The few facts of each cliff that outlive it, for `range.json`, `range.csv` and the gazetteer.

use serde::Serialize;

use super::{CliffHex, Lore, Range};
use crate::cliff::{Climate, Compass, Environs, Pitch, Prose, RockKind, Route, Shape, Stocking};
use crate::document::TextGrid;
use crate::grammar;
use crate::order::Order;
use crate::recipe::{Landform, Tenure};
use crate::rules::route_minutes;
use crate::{Cliff, Presentation, View};

/// A holder's name may be a sentence to itself.
const OF_A_HOLDER: usize = 2;

#[derive(Debug, Clone, Serialize)]
pub struct Listing {
    pub hex: String,
    /// Empty if it has been edited.
    pub code: String,
    pub name: String,
    /// The map's own name for the hex.
    pub label: Option<String>,
    pub rock: RockKind,
    pub shape: Shape,
    pub climate: Climate,
    pub facing: Compass,
    pub stocking: Stocking,
    pub height_m: u16,
    pub altitude_m: u16,
    pub base_grade: u8,
    /// The route with the easiest crux, and of those the quickest.
    pub route: String,
    pub crux: String,
    pub crux_grade: u8,
    pub approach_min: u32,
    /// For a typical party on that route, if nothing goes wrong.
    pub climb_min: u32,
    pub descent_min: u32,
    pub detour_min: u32,
    /// These are null in a range of edition 1, which has no massifs.
    pub landform: Option<Landform>,
    pub massif: Option<String>,
    /// Whose country it is in, and what they make of it.
    pub power: Option<String>,
    pub tenure: Option<Tenure>,
    /// The hex where the errand that starts here ends.
    pub errand_to: Option<String>,
    #[serde(skip)]
    pub(super) talk: Talk,
    /// Where it stands among the range's mountains.
    #[serde(skip)]
    pub(super) at: usize,
}

/// What people could know of a cliff. Whatever it lacks is empty.
#[derive(Debug, Clone)]
pub(super) struct Talk {
    pub environs: Environs,
    pub landmark: String,
    /// Its story, which the holder and the lure take as known.
    pub legend: String,
    /// Who holds it.
    pub holder: String,
    pub lure: String,
    pub summit: String,
    /// Its most notable stance, what is first seen there, and who is there.
    pub haunt: String,
    pub sight: String,
    pub dweller: String,
    /// Its other stocked stances.
    pub others: Vec<String>,
}

impl Lore {
    /// With the names that these cliffs turned out to have. Edition 1 has no others.
    #[must_use]
    pub fn knowing(mut self, listed: &[Listing]) -> Self {
        (self.cliffs).extend(listed.iter().map(|cliff| (cliff.at, cliff.name.clone())));
        self
    }
}

impl Range {
    /// The facts of the cliff that a mountain's recipe gave.
    pub fn list(&self, mountain: &CliffHex, lore: &Lore, view: View) -> Listing {
        let cliff = view.cliff;
        let environs = &view.cliff.environs;
        let ways = cliff
            .routes
            .iter()
            .filter_map(|route| Some((route, cliff.crux(route)?, route_minutes(cliff, route))));
        let easiest = ways.min_by_key(|(_, crux, minutes)| (crux.grade, *minutes));
        // An edited cliff may have no route.
        let none = (&Route::default(), &Pitch::default(), 0);
        let (route, crux, climb_min) = easiest.unwrap_or(none);
        let mut stocked = Vec::from_iter(cliff.stances.iter().filter(|stance| stance.stocked));
        // A hex's mark and post are told before its errands, which the gazetteer gives anyway.
        let told = &cliff.origin.memory.lure;
        stocked.order_by_key(|stance| match cliff.environs.stocking {
            Stocking::Light => told.iter().position(|id| *id == stance.id),
            _ => Some(stance.creatures.is_empty().into()),
        });
        let haunt = stocked.first();
        let lives_there = haunt.and_then(|stance| stance.creatures.first());
        let dweller = cliff
            .creatures
            .iter()
            .find(|creature| Some(&creature.id) == lives_there);
        let seen = haunt
            .map(|stance| view.plain(&stance.text))
            .unwrap_or_default();
        let held = cliff.plot.as_ref().map(|plot| view.plain(&plot.secret));
        let held = held.unwrap_or_default();
        // A seat's entry has just named its power.
        let named = lore.power_of(mountain).map(|it| format!("{}. ", it.name));
        let held = named.and_then(|it| held.strip_prefix(&it)).unwrap_or(&held);
        let errand_to = mountain.part().and_then(|part| part.errand_to.as_ref());
        Listing {
            hex: mountain.hex.clone(),
            code: cliff.code.clone().unwrap_or_default(),
            name: cliff.name.clone(),
            label: mountain.recipe.locale.label.clone(),
            rock: environs.rock,
            shape: environs.shape,
            climate: environs.climate,
            facing: environs.facing,
            stocking: environs.stocking,
            height_m: environs.height_m,
            altitude_m: environs.altitude_m,
            base_grade: environs.base_grade,
            route: route.name.clone(),
            crux: crux.name.clone(),
            crux_grade: crux.grade,
            approach_min: cliff.approach.minutes,
            climb_min,
            descent_min: cliff.descent.minutes,
            detour_min: cliff.detour.minutes,
            landform: mountain.part().map(|part| part.landform),
            massif: lore.massif_of(mountain).map(|it| it.name.clone()),
            power: lore.power_of(mountain).map(|it| it.name.clone()),
            tenure: mountain.claim().map(|claim| claim.tenure),
            errand_to: errand_to.map(|end| end.hex.clone()),
            talk: Talk {
                legend: view.plain(&cliff.legend.text),
                holder: first_sentences(held, OF_A_HOLDER),
                environs: Environs {
                    text: Prose::default(),
                    ..environs.clone()
                },
                landmark: cliff
                    .landmark
                    .as_ref()
                    .map(|landmark| landmark.name.clone())
                    .unwrap_or_default(),
                lure: view.plain(&cliff.lure.text),
                summit: cliff.summit.name.clone(),
                haunt: haunt.map(|stance| stance.name.clone()).unwrap_or_default(),
                others: stocked.iter().skip(1).map(|it| it.name.clone()).collect(),
                sight: first_sentences(&seen, 1),
                dweller: dweller
                    .map(|creature| creature.name.clone())
                    .unwrap_or_default(),
            },
            at: self
                .mountain_at(mountain.coord)
                .expect("the mountain is this range's"),
        }
    }

    /// `range.json`, with one massif or cliff on each line.
    pub fn json(&self, lore: &Lore, listings: &[Listing]) -> String {
        fn json(value: &impl Serialize) -> String {
            serde_json::to_string(value).expect("plain data is always JSON")
        }
        fn lines(values: &[impl Serialize]) -> String {
            let lines = values.iter().map(|value| format!("\n    {}", json(value)));
            format!("[{}\n  ]", Vec::from_iter(lines).join(","))
        }
        format!(
            "{{\n  \"name\": {},\n  \"edition\": {},\n  \"seed\": \"{}\",\n  \"massifs\": {},\n  \"cliffs\": {}\n}}\n",
            json(&self.title),
            self.edition,
            self.seed,
            lines(&lore.massifs),
            lines(listings),
        )
    }
}

fn first_sentences(text: &str, count: usize) -> String {
    let first = grammar::sentences(text).into_iter().take(count);
    Vec::from_iter(first.map(str::trim)).join(" ")
}

fn or_blank(fact: &Option<impl ToString>) -> String {
    fact.as_ref().map(ToString::to_string).unwrap_or_default()
}

/// `range.csv`.
pub fn spreadsheet(listings: &[Listing]) -> Vec<u8> {
    type Column = (&'static str, fn(&Listing) -> String);
    const COLUMNS: [Column; 24] = [
        ("hex", |cliff| cliff.hex.clone()),
        ("name", |cliff| cliff.name.clone()),
        ("label", |cliff| or_blank(&cliff.label)),
        ("rock", |cliff| cliff.rock.to_string()),
        ("shape", |cliff| cliff.shape.to_string()),
        ("climate", |cliff| cliff.climate.to_string()),
        ("facing", |cliff| cliff.facing.to_string()),
        ("stocking", |cliff| cliff.stocking.to_string()),
        ("height_m", |cliff| cliff.height_m.to_string()),
        ("altitude_m", |cliff| cliff.altitude_m.to_string()),
        ("base_grade", |cliff| cliff.base_grade.to_string()),
        ("route", |cliff| cliff.route.clone()),
        ("crux", |cliff| cliff.crux.clone()),
        ("crux_grade", |cliff| cliff.crux_grade.to_string()),
        ("approach_min", |cliff| cliff.approach_min.to_string()),
        ("climb_min", |cliff| cliff.climb_min.to_string()),
        ("descent_min", |cliff| cliff.descent_min.to_string()),
        ("detour_min", |cliff| cliff.detour_min.to_string()),
        ("code", |cliff| cliff.code.clone()),
        ("landform", |cliff| or_blank(&cliff.landform)),
        ("massif", |cliff| or_blank(&cliff.massif)),
        ("power", |cliff| or_blank(&cliff.power)),
        ("tenure", |cliff| or_blank(&cliff.tenure)),
        ("errand_to", |cliff| or_blank(&cliff.errand_to)),
    ];
    TextGrid::new(
        &COLUMNS.map(|(title, _)| title),
        listings
            .iter()
            .map(|cliff| COLUMNS.map(|(_, cell)| cell(cliff))),
    )
    .csv()
}

/// What a link to a hex's entry names.
pub fn anchor(hex: &str) -> String {
    format!("hex-{}", hex.replace('.', "x"))
}

/// Words lengths and Grades for a range, which has no one cliff to view.
pub(super) fn wording(shown: Presentation) -> View<'static> {
    static NO_CLIFF: std::sync::LazyLock<Cliff> = std::sync::LazyLock::new(Cliff::default);
    View::new(&NO_CLIFF, shown)
}
