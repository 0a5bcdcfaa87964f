//! Each route's one line: what it costs, and what it avoids.

use super::survey::CAUSE;
use super::teller::Teller;
use crate::Result;
use crate::cliff::{Cliff, Feature, Pitch, Route, Special};
use crate::dice::Stream;
use crate::tables::{Card, Scope, if_any};

/// A line that listed every price would hide the ones that matter.
const MOST_COSTS: usize = 3;
const MOST_SAVINGS: usize = 2;
/// A pitch this far over the base Grade is a price in itself.
const CRUX_GRADES: u8 = 1;

/// The ids in the table `price`, from the gravest down.
const PRICES: [&str; 23] = [
    "free-hanging",
    "swing",
    "doubtful",
    "lair",
    "loose",
    "waterfall",
    "ground-fall",
    "crux",
    "watched",
    "locked",
    "one-way",
    "shut",
    "closes",
    "rockfall",
    "rope",
    "post",
    "wet",
    "wind",
    "frost",
    "heat",
    "twilight",
    "poor-light",
    "high-tide",
];

fn has_price(cliff: &Cliff, pitch: &Pitch, price: &str) -> bool {
    let rule = |special: &Special| match special {
        Special::Rockfall { .. } => "rockfall",
        Special::GroundFall => "ground-fall",
        Special::Rope { .. } => "rope",
        Special::Doubtful => "doubtful",
        Special::Swing => "swing",
        Special::FreeHanging => "free-hanging",
        Special::Watched { .. } => "watched",
        Special::Shut { .. } => "shut",
        Special::Closes { .. } => "closes",
        Special::Locked { .. } => "locked",
        Special::OneWay => "one-way",
        Special::Treacherous => "treacherous",
        Special::Duration { .. } | Special::Escape { .. } | Special::SharedFall => "",
    };
    match price {
        "lair" | "post" => {
            let place = cliff
                .origin
                .memory
                .marks
                .get(price)
                .filter(|id| cliff.stance(id).is_some());
            place.is_some_and(|id| [&pitch.from, &pitch.to].contains(&id))
        }
        "loose" => pitch.loose,
        "waterfall" => pitch.feature == Feature::Waterfall,
        "crux" => pitch.grade >= cliff.environs.base_grade + CRUX_GRADES,
        _ => {
            pitch.specials.iter().any(|special| rule(special) == price)
                || pitch
                    .conditions
                    .iter()
                    .any(|condition| condition.grade > 0 && condition.when.word() == price)
        }
    }
}

fn pays(cliff: &Cliff, route: &Route, price: &str) -> bool {
    route
        .pitches
        .iter()
        .filter_map(|id| cliff.pitch(id))
        .any(|pitch| has_price(cliff, pitch, price))
}

impl Teller<'_> {
    pub fn tell_route(&mut self, at: usize) -> Result<()> {
        if self.draft(at).text.is_empty() {
            let cliff = &*self.cliff;
            let route = &cliff.routes[self.survey.subjects[at].index];
            let is_long = cliff
                .routes
                .iter()
                .any(|other| other.pitches.len() + 1 < route.pitches.len());
            let mut costs =
                Vec::from_iter(PRICES.into_iter().filter(|price| pays(cliff, route, price)));
            // What sets it apart comes first.
            costs.sort_by_key(|price| {
                cliff
                    .routes
                    .iter()
                    .filter(|other| pays(cliff, other, price))
                    .count()
                    > 1
            });
            let costs: Vec<_> = is_long
                .then_some("time")
                .into_iter()
                .chain(costs)
                .take(MOST_COSTS)
                .collect();
            let is_avoided = |price: &&str| {
                !pays(cliff, route, price)
                    && cliff.routes.iter().any(|other| pays(cliff, other, price))
            };
            let savings: Vec<_> = PRICES
                .into_iter()
                .filter(is_avoided)
                .take(MOST_SAVINGS)
                .collect();
            let memory = &cliff.origin.memory;
            let passes = |id: &&String| {
                route
                    .pitches
                    .iter()
                    .filter_map(|id| cliff.pitch(id))
                    .any(|pitch| pitch.to == **id)
            };
            let prizes = memory
                .lure
                .iter()
                .chain(memory.marks.get(CAUSE))
                .filter(|id| cliff.stance(id).is_some());
            let prizes: Vec<_> = prizes
                .filter(passes)
                .map(|id| format!("{{{id}}}"))
                .collect();
            let dice = &mut self.dice_for(at, "price");
            let lists = [
                ("costs", self.word_prices(&costs, dice)?),
                ("avoids", self.word_prices(&savings, dice)?),
                ("reaches", prizes),
            ];
            let mut scope = Scope::default();
            for (slot, phrases) in &lists {
                listed(phrases).inspect(|list| scope.slot(slot, list));
            }
            let says_all = |card: &Card<'_>| {
                scope
                    .slots
                    .iter()
                    .all(|(slot, _)| card.row.gist().contains(&format!("[{slot}")))
            };
            if let Some(told) = if_any(self.roller.roll("route-price", &scope, dice, says_all))? {
                *self.draft(at).text = told.text;
            }
            if self.draft(at).text.is_empty() || self.roller.has_own("route")? {
                self.describe(at, "route")?;
            }
            self.staged.push(at);
        }
        self.name(at, "route-name")
    }

    fn word_prices(&mut self, prices: &[&str], dice: &mut Stream) -> Result<Vec<String>> {
        let mut phrases = Vec::new();
        for price in prices {
            let is_it = |card: &Card<'_>| card.row.fields().id == *price;
            phrases.extend(if_any(self.roller.phrase(
                "price",
                &Scope::default(),
                dice,
                is_it,
            ))?);
        }
        Ok(phrases)
    }
}

fn listed(phrases: &[String]) -> Option<String> {
    let (last, rest) = phrases.split_last()?;
    Some(if rest.is_empty() {
        last.clone()
    } else {
        format!("{} and {last}", rest.join(", "))
    })
}
