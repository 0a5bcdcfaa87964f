//! Each route's one line: what it is good for, what it costs, what it avoids and what it gains.

use super::survey::CAUSE;
use super::teller::Teller;
use crate::Result;
use crate::cliff::{Cliff, Feature, Pitch, Route, Special};
use crate::dice::Stream;
use crate::generate::routes::typical_minutes;
use crate::order::Order;
use crate::tables::{Card, Scope, if_any};

/// A line that listed every price would hide the ones that matter.
const MOST_COSTS: usize = 3;
const MOST_SAVINGS: usize = 2;
/// A pitch this far over the base Grade is a price in itself.
const CRUX_GRADES: u8 = 1;
/// A route is easy if all but its last pitch are no harder than this.
const EASY_GRADE: u8 = 2;

/// Time is a price on a route that takes this many times as long as another.
const SLOW: f64 = 1.4;

/// The ids in the table `price`, from the gravest down.
const PRICES: [&str; 24] = [
    "free-hanging",
    "swing",
    "doubtful",
    "lair",
    "loose",
    "waterfall",
    "treacherous",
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

/// One thing that a route costs: the id of a row of `price`, or a pitch's own words.
#[derive(Debug, Clone, PartialEq)]
enum Price {
    Stock(&'static str),
    Own(String),
}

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

fn pitches<'c>(cliff: &'c Cliff, route: &'c Route) -> impl Iterator<Item = &'c Pitch> {
    route.pitches.iter().filter_map(|id| cliff.pitch(id))
}

/// How many times as long it takes as the quickest route.
fn slowness(cliff: &Cliff, route: &Route) -> f64 {
    let minutes = |route| pitches(cliff, route).map(typical_minutes).sum::<f64>();
    let quickest = cliff.routes.iter().map(minutes).fold(f64::MAX, f64::min);
    minutes(route) / quickest
}

fn is_rolled(cliff: &Cliff, pitch: &Pitch) -> bool {
    let mut gambles = ["loose", "waterfall", "treacherous"].into_iter();
    gambles.any(|price| has_price(cliff, pitch, price))
}

/// From the gravest down. A pitch's own words stand for all its rules, but for those that the holder imposes.
fn prices(cliff: &Cliff, route: &Route) -> Vec<Price> {
    let own = |pitch: &Pitch| cliff.origin.memory.prices.get(&pitch.id);
    let pays = |price: &str| {
        let is_imposed = ["lair", "watched", "post"].contains(&price);
        let mut pitches = pitches(cliff, route);
        pitches.any(|pitch| (is_imposed || own(pitch).is_none()) && has_price(cliff, pitch, price))
    };
    // To pass the lookout is to be seen.
    let is_said = |price: &str| price == "post" && pays("watched");
    let stock = PRICES
        .into_iter()
        .filter(|price| pays(price) && !is_said(price));
    let mut prices = Vec::from_iter(stock.map(Price::Stock));
    let after_lair = usize::from(prices.first() == Some(&Price::Stock("lair")));
    let mut priced = Vec::from_iter(pitches(cliff, route));
    priced.order_by_key(|pitch| !is_rolled(cliff, pitch));
    let mut worded = Vec::from_iter(priced.into_iter().filter_map(own).cloned().map(Price::Own));
    worded.dedup();
    let grave = if after_lair > 0 {
        prices.len().min(2)
    } else {
        0
    };
    prices.splice(grave..grave, worded);
    prices
}

/// The id of a row of `virtue`.
fn virtue(cliff: &Cliff, route: &Route) -> Option<&'static str> {
    let others = || cliff.routes.iter().filter(|other| other.id != route.id);
    let below = pitches(cliff, route).take(route.pitches.len().saturating_sub(1));
    let is_direct = others().all(|other| other.pitches.len() >= route.pitches.len());
    let virtues = [
        (
            "easy",
            Vec::from_iter(below)
                .iter()
                .all(|pitch| pitch.grade <= EASY_GRADE && !is_rolled(cliff, pitch)),
        ),
        (
            "sure",
            !pitches(cliff, route).any(|pitch| is_rolled(cliff, pitch)),
        ),
        ("short", is_direct && slowness(cliff, route) <= 1.0),
        ("direct", is_direct),
    ];
    let is_slow = slowness(cliff, route) >= SLOW;
    let holds = |(virtue, holds): &(&str, bool)| *holds && (!is_slow || *virtue == "sure");
    virtues.into_iter().find(holds).map(|(virtue, _)| virtue)
}

impl Teller<'_> {
    pub fn tell_route(&mut self, at: usize) -> Result<()> {
        if self.draft(at).text.is_empty() {
            let dice = &mut self.dice_for(at, "price");
            let scope = self.weigh_route(self.survey.subjects[at].index, dice)?;
            let says_all = |card: &Card<'_>| {
                let mut slots = scope.slots.iter();
                slots.all(|(slot, _)| card.row.gist().contains(&format!("[{slot}")))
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

    /// The slots of `route-price`, for those parts that the route has.
    fn weigh_route(&mut self, index: usize, dice: &mut Stream) -> Result<Scope> {
        let cliff = &*self.cliff;
        let route = &cliff.routes[index];
        let others = || cliff.routes.iter().filter(|other| other.id != route.id);
        let paid = prices(cliff, route);
        // The errand's line says for itself why it is slow.
        let is_explained = |pitch: &Pitch| {
            let is_timed = |special: &Special| matches!(special, Special::Duration { .. });
            cliff.origin.memory.prices.contains_key(&pitch.id)
                && pitch.specials.iter().any(is_timed)
                && !is_rolled(cliff, pitch)
        };
        let is_slowest = others().all(|other| slowness(cliff, other) <= slowness(cliff, route));
        let is_slow = is_slowest
            && slowness(cliff, route) >= SLOW
            && !pitches(cliff, route).any(is_explained);
        let time = is_slow.then_some(Price::Stock("time"));
        let costs = Vec::from_iter(
            time.into_iter()
                .chain(paid.iter().cloned())
                .take(MOST_COSTS),
        );
        // A pitch's own words, such as "blue clay", may be true of other routes that do not pay for it.
        let is_avoided = |price: &Price| match price {
            Price::Stock(id) => !pitches(cliff, route).any(|pitch| has_price(cliff, pitch, id)),
            Price::Own(_) => false,
        };
        let gravest = |other| prices(cliff, other).into_iter().find(is_avoided);
        // The price of a sure route is its time, which the key gives.
        let risky = others().filter(|other| virtue(cliff, other) != Some("sure"));
        let mut savings = Vec::from_iter(risky.filter_map(gravest));
        savings.dedup();
        savings.truncate(MOST_SAVINGS);
        let virtue = virtue(cliff, route).filter(|_| !costs.is_empty());

        let memory = &cliff.origin.memory;
        let reaches = |route: &Route, id: &String| {
            let mut ends = pitches(cliff, route).flat_map(|pitch| [&pitch.from, &pitch.to]);
            cliff.stance(id).is_some() && ends.any(|end| end == id)
        };
        let passes = |id: &&String| reaches(route, id);
        let is_new = |id: &String| !cliff.routes[..index].iter().any(|other| reaches(other, id));
        let prize = |id: &String| match memory.gains.get(id).filter(|_| is_new(id)) {
            Some(gain) => format!("{{{id}}}, for {gain}"),
            None => format!("{{{id}}}"),
        };
        let cause = memory.marks.get(CAUSE);
        let errand = memory.lure.iter().filter(|id| Some(*id) != cause);
        let mut prizes = Vec::from_iter(errand.chain(cause).filter(passes));
        // After "for a key", a bare place would read as a second gain.
        prizes.order_by_key(|id| memory.gains.contains_key(*id) && is_new(id));
        let prizes = Vec::from_iter(prizes.into_iter().map(prize));
        let lists = [
            (
                "virtue",
                Vec::from_iter(self.word("virtue", virtue.unwrap_or_default(), dice)?),
            ),
            ("costs", self.word_prices(costs, dice)?),
            ("avoids", self.word_prices(savings, dice)?),
            ("reaches", prizes),
        ];
        let mut scope = Scope::default();
        for (slot, phrases) in &lists {
            listed(phrases).inspect(|list| scope.slot(slot, list));
        }
        Ok(scope)
    }

    /// The row of a table that has this id.
    fn word(&mut self, table: &str, id: &str, dice: &mut Stream) -> Result<Option<String>> {
        let is_it = |card: &Card<'_>| card.row.fields().id == id;
        if_any(self.roller.phrase(table, &Scope::default(), dice, is_it))
    }

    fn word_prices(&mut self, prices: Vec<Price>, dice: &mut Stream) -> Result<Vec<String>> {
        let mut phrases = Vec::new();
        for price in prices {
            let phrase = match price {
                Price::Stock(id) => self.word("price", id, dice)?,
                Price::Own(words) => Some(words),
            };
            // A pitch's own words may be the same as the stock ones.
            phrases.extend(phrase.filter(|phrase| !phrases.contains(phrase)));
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
