//! The expedition game. A [`MountainGame`] is a party before a mountain, and a [`Trek`] is plain data that it moves
//! on a day at a time. Odds come from playing many treks by one policy.

mod course;
mod crux;
mod day;
mod hurts;
mod night;
mod odds;
mod policy;
mod situation;

pub use course::{Course, DayPlan};
pub use crux::CruxStart;
pub use odds::TrekOdds;
pub use situation::{DayChoice, Morning};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::numbers::NUMBERS;
use super::view::filled;
use super::{MountainLeg, MountainView, Sky};
use crate::Result;
use crate::dice::{Dice, Stream};
use crate::engine::{Body, Climb, DayParty, Party};
use crate::system::Blanks;

/// Days of food and fuel, and of oxygen, each for the whole party.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Loads {
    pub food: u16,
    pub oxygen: u16,
}

impl Loads {
    pub(crate) fn total(self) -> u16 {
        self.food.saturating_add(self.oxygen)
    }
}

/// What an expedition has beyond its climbers' gear, and how boldly it is led.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Outfit {
    pub porters: u8,
    /// Days of food and fuel at the base camp.
    pub stores: u16,
    /// It takes no day to get used to the height.
    pub hasty: bool,
}

impl Default for Outfit {
    fn default() -> Self {
        Self {
            porters: NUMBERS.loads.porters,
            stores: NUMBERS.loads.stores,
            hasty: false,
        }
    }
}

/// Camps and legs go by their places in the mountain's lists.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Whereabouts {
    Camp(usize),
    /// So many half days from the leg's `from`.
    Leg {
        leg: usize,
        half_days: u8,
    },
}

/// Half a day along a leg.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Stride {
    pub leg: usize,
    /// Toward the leg's `to`.
    pub up: bool,
}

/// What the party does with one day.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Order {
    /// None to rest, or one or two.
    pub strides: Vec<Stride>,
    /// It starts in the dark.
    pub early: bool,
    /// What it takes from this camp. The rest stays here. If not given, it keeps what it has.
    pub carry: Option<Loads>,
    /// From the base camp: the camp that the porters stock.
    pub send_porters: Option<usize>,
    /// The day's crux as it was played from [`MountainGame::start_crux`], in place of the climbing rolls.
    #[schemars(skip)]
    pub crux: Option<Climb>,
    /// The day's crux has been climbed on paper, and the referee has noted what it cost.
    pub crux_climbed: bool,
}

/// All that a front needs to know of a [`Body`].
#[derive(JsonSchema)]
#[expect(dead_code, reason = "only its schema is wanted")]
struct BodyHealth {
    health: i32,
}

/// An expedition under way. To undo a day, keep the old one.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Trek {
    /// How many have passed.
    pub day: u32,
    pub at: Whereabouts,
    #[schemars(with = "Vec<BodyHealth>")]
    pub climbers: Vec<Body>,
    /// Whether each has stood on the top.
    pub summited: Vec<bool>,
    pub carried: Loads,
    /// What lies at each camp.
    pub stocks: Vec<Loads>,
    pub ropes: i32,
    /// These two are spent only on a crux.
    pub pitons: i32,
    pub provisions: i32,
    /// The altitude that the party is used to.
    pub used_to_m: u16,
    /// Today's weather, and then that of the days to come.
    pub skies: Vec<Sky>,
    /// Whether the party has read the days to come.
    pub has_forecast: bool,
    /// Days lost to a leader's falls.
    pub setbacks: u8,
    /// The legs whose cruxes it has topped out on.
    cruxes_climbed: Vec<usize>,
    /// The encounters that it has had, by band and row.
    met: Vec<[usize; 2]>,
    last_storm: Option<u32>,
    has_sent_porters: bool,
    /// In halves, which JavaScript's numbers can hold.
    seed: [u32; 2],
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
pub struct TrekLine {
    pub day: u32,
    pub kind: &'static str,
    pub text: String,
}

/// A party before a mountain: all that stays the same through an expedition.
#[derive(Debug)]
pub struct MountainGame<'a> {
    view: &'a MountainView<'a>,
    team: DayParty,
    outfit: Outfit,
    base: usize,
    /// Each leg's `from` and `to`.
    ends: Vec<[usize; 2]>,
}

/// One day and all that follows from it.
struct Today<'t> {
    game: &'t MountainGame<'t>,
    trek: &'t mut Trek,
    dice: Stream,
    log: Option<&'t mut Vec<TrekLine>>,
}

impl<'a> MountainGame<'a> {
    pub fn new(view: &'a MountainView<'a>, party: &Party, outfit: Outfit) -> Result<Self> {
        let mountain = view.mountain;
        let index = |id: &String| mountain.camp_index(id);
        let party = Party {
            known_route: party.known_route || mountain.known_route,
            ..party.clone()
        };
        Ok(Self {
            view,
            team: DayParty::new(view.shown.rules, &party)?,
            outfit,
            base: index(&mountain.base),
            ends: mountain
                .legs
                .iter()
                .map(|leg| [&leg.from, &leg.to].map(index))
                .collect(),
        })
    }

    /// With every score of these rules filled in.
    pub fn party(&self) -> &Party {
        &self.team.party
    }

    /// The party where the road ends. The seed rolls all the dice.
    pub fn start(&self, seed: u64) -> Trek {
        let camps = &self.view.mountain.camps;
        let mut stocks = Vec::from_iter(camps.iter().map(|camp| Loads {
            food: camp.food.into(),
            oxygen: camp.oxygen.into(),
        }));
        let stores = &mut stocks[self.base];
        stores.food = stores.food.saturating_add(self.outfit.stores);
        stores.oxygen += u16::from(self.team.party.oxygen) * NUMBERS.loads.most;
        let mut trek = Trek {
            day: 0,
            at: Whereabouts::Camp(0),
            climbers: self.team.fresh_bodies(),
            summited: vec![false; self.team.abilities.len()],
            carried: Loads::default(),
            stocks,
            ropes: self.team.party.ropes,
            pitons: self.team.party.pitons,
            provisions: self.team.party.provisions(),
            cruxes_climbed: Vec::new(),
            used_to_m: NUMBERS.air.used_to_m.max(camps[0].altitude_m),
            skies: vec![Sky::Fair],
            has_forecast: false,
            setbacks: 0,
            met: Vec::new(),
            last_storm: None,
            has_sent_porters: false,
            seed: [seed as u32, (seed >> 32) as u32],
        };
        self.roll_weather(&mut trek);
        trek
    }

    /// Plays one day. An order that is refused changes nothing.
    pub fn act(&self, trek: &mut Trek, order: &Order) -> Result<Vec<TrekLine>> {
        self.permit(trek, order)?;
        let mut log = Vec::new();
        self.pass_day(trek, order, Some(&mut log));
        Ok(log)
    }

    fn permit(&self, trek: &Trek, order: &Order) -> Result<()> {
        if let Err(refusal) = self.allows(trek, order) {
            refuse!(Forbidden, filled(&format!("trek-refusal.{refusal}"), &[]));
        }
        Ok(())
    }

    fn pass_day(&self, trek: &mut Trek, order: &Order, log: Option<&mut Vec<TrekLine>>) {
        let mut today = Today {
            game: self,
            dice: trek.dice().fork("day").nth(trek.day.into()),
            trek,
            log,
        };
        let outing = today.spend(order);
        today.night(outing);
    }

    /// The weather has its own dice, so that two parties with one seed meet the same storms.
    fn roll_weather(&self, trek: &mut Trek) {
        while trek.skies.len() <= NUMBERS.weather.forecast_days {
            let day = u64::from(trek.day) + trek.skies.len() as u64;
            let faces = self
                .view
                .mountain
                .weather
                .after(trek.skies[trek.skies.len() - 1]);
            trek.skies
                .push(*trek.dice().fork("weather").nth(day).pick(faces));
        }
    }

    fn leg(&self, leg: usize) -> &'a MountainLeg {
        &self.view.mountain.legs[leg]
    }

    fn altitude(&self, at: Whereabouts) -> u16 {
        let camps = &self.view.mountain.camps;
        match at {
            Whereabouts::Camp(camp) => camps[camp].altitude_m,
            Whereabouts::Leg { leg, half_days } => {
                let [from, to] = self.ends[leg].map(|end| f64::from(camps[end].altitude_m));
                (from + (to - from) * f64::from(half_days) / f64::from(self.leg(leg).half_days()))
                    as u16
            }
        }
    }

    /// Where half a day leads, if it can be taken from here.
    fn after(&self, at: Whereabouts, Stride { leg, up }: Stride) -> Option<Whereabouts> {
        let [from, to] = *self.ends.get(leg)?;
        let whole = self.leg(leg).half_days();
        let done = match at {
            Whereabouts::Camp(camp) if up && camp == from => 0,
            Whereabouts::Camp(camp) if !up && camp == to => whole,
            Whereabouts::Leg { leg: on, half_days } if on == leg => half_days,
            _ => return None,
        };
        Some(match if up { done + 1 } else { done - 1 } {
            0 => Whereabouts::Camp(from),
            half_days if half_days == whole => Whereabouts::Camp(to),
            half_days => Whereabouts::Leg { leg, half_days },
        })
    }

    /// Where these strides lead, if each can be taken in turn.
    fn after_all(&self, at: Whereabouts, strides: &[Stride]) -> Option<Whereabouts> {
        strides.iter().try_fold(at, |at, it| self.after(at, *it))
    }

    /// "The Shoulder (C5)", or the leg that the party is on.
    pub fn place(&self, at: Whereabouts) -> String {
        self.view.place(self.id_of(at))
    }

    fn id_of(&self, at: Whereabouts) -> &'a str {
        match at {
            Whereabouts::Camp(camp) => &self.view.mountain.camps[camp].id,
            Whereabouts::Leg { leg, .. } => &self.leg(leg).id,
        }
    }
}

impl Trek {
    fn dice(&self) -> Stream {
        let [low, high] = self.seed.map(u64::from);
        Stream::new(low | high << 32)
    }

    pub fn is_alive(&self, who: usize) -> bool {
        self.climbers[who].is_present()
    }

    fn living(&self) -> Vec<usize> {
        (0..self.climbers.len())
            .filter(|who| self.is_alive(*who))
            .collect()
    }

    /// Whether a night so high risks wear.
    fn is_unused_to(&self, altitude_m: u16) -> bool {
        altitude_m > self.used_to_m.saturating_add(NUMBERS.air.safe_gain_m)
    }

    fn has_new_snow(&self) -> bool {
        self.last_storm
            .is_some_and(|storm| self.day.saturating_sub(storm) <= NUMBERS.weather.new_snow_days)
    }

    /// What the party carries, with what lies where it is.
    pub(crate) fn at_hand(&self) -> Loads {
        let here = match self.at {
            Whereabouts::Camp(camp) => self.stocks[camp],
            Whereabouts::Leg { .. } => Loads::default(),
        };
        Loads {
            food: here.food.saturating_add(self.carried.food),
            oxygen: here.oxygen.saturating_add(self.carried.oxygen),
        }
    }
}

impl Today<'_> {
    fn say(&mut self, kind: &'static str, blanks: &Blanks) {
        if let Some(log) = &mut self.log {
            log.push(TrekLine {
                day: self.trek.day + 1,
                kind,
                text: filled(&format!("trek.{kind}"), blanks),
            });
        }
    }

    fn roll(&mut self, dice: Dice) -> i32 {
        dice.roll(|sides| self.dice.die(sides)) as i32
    }
}
