//! Playing a day's crux as a cliff. The party takes its hurts and gear in, and brings out what it has left.

use super::{MountainGame, Order, Today, Trek, TrekLine};
use crate::cliff::Question;
use crate::engine::{Body, Climb, Gone, Party, Position};
use crate::mountain::view::filled;
use crate::rules::Game;
use crate::{Cliff, Result, Tables, View, share};

/// When a party that starts in the dark leaves the foot of the crux.
const EARLY_START: &str = "04:00";

/// A party at the foot of a crux.
#[derive(Debug, Clone)]
pub struct CruxStart {
    pub cliff: Cliff,
    /// Those who are fit to climb, with the expedition's gear and the day's conditions.
    pub party: Party,
    /// Play it on with a [`Game`] of that cliff and party, and give it back as the order's `crux`.
    pub climb: Climb,
}

impl Trek {
    /// Whoever cannot climb is hauled up afterwards.
    fn able(&self) -> impl Iterator<Item = usize> + '_ {
        (0..self.climbers.len()).filter(|who| self.climbers[*who].is_able())
    }
}

/// What outlasts a day.
fn carry_over(from: &Body, to: &mut Body) {
    to.health = from.health;
    to.luck = from.luck;
    to.exhaustion = from.exhaustion;
    to.wounded = from.wounded;
}

impl MountainGame<'_> {
    /// The leg with a crux that these strides go up, unless the party has climbed it already.
    pub(super) fn crux_ahead(&self, trek: &Trek, order: &Order) -> Option<usize> {
        let mut legs = order.strides.iter().filter(|it| it.up).map(|it| it.leg);
        legs.find(|leg| self.leg(*leg).cliff.is_some() && !trek.cruxes_climbed.contains(leg))
    }

    /// Brings the party to the foot of the crux that the order would meet.
    pub fn start_crux(&self, trek: &Trek, order: &Order, tables: &Tables) -> Result<CruxStart> {
        self.permit(trek, order)?;
        let leg = self.crux_ahead(trek, order).map(|leg| self.leg(leg));
        let Some((leg, code)) = leg.and_then(|leg| Some((leg, leg.cliff.as_ref()?))) else {
            refuse!(Forbidden, filled("trek-refusal.no-crux", &[]));
        };
        let opened = share::open_code(code, tables);
        let cliff = opened
            .map_err(|error| error.within(format!("the crux of {}", leg.id)))?
            .cliff;
        let day = self.day_out(trek, order);
        let mut party = self.party().clone();
        party.climbers = Vec::from_iter(trek.able().map(|who| party.climbers[who].clone()));
        party.ropes = trek.ropes;
        party.pitons = trek.pitons;
        party.provisions = Some(trek.provisions);
        party.oxygen = order.carry.unwrap_or(trek.carried).oxygen > 0;
        party.start = order.early.then(|| EARLY_START.into());
        party
            .no
            .extend(day.bad_weather.then_some(Question::Conditions));
        party.no.extend(day.laden.then_some(Question::Slot));
        let game = Game::new(View::new(&cliff, self.view.shown), party.clone())?;
        let mut climb = game.start(trek.dice().fork("crux").nth(trek.day.into()).key());
        for (who, body) in trek.able().zip(&mut climb.climbers) {
            carry_over(&trek.climbers[who], body);
        }
        Ok(CruxStart {
            cliff,
            party,
            climb,
        })
    }

    /// Whether the order's crux could have been climbed by this party.
    pub(super) fn crux_fits(&self, trek: &Trek, order: &Order) -> bool {
        order.crux.as_ref().is_none_or(|climb| {
            self.crux_ahead(trek, order).is_some() && climb.climbers.len() == trek.able().count()
        })
    }

    /// Plays the order's crux as a simulated party does, and gives the climb and its lines.
    pub(super) fn play_crux(
        &self,
        trek: &Trek,
        order: &Order,
        tables: &Tables,
    ) -> Result<(Climb, Vec<TrekLine>)> {
        let start = self.start_crux(trek, order, tables)?;
        let game = Game::new(View::new(&start.cliff, self.view.shown), start.party)?;
        let (climb, lines) = game.play_on(&game.itinerary("easiest")?, start.climb);
        let lines = lines.into_iter().filter(|line| line.kind != "checklist");
        let lines = lines.map(|line| TrekLine {
            day: trek.day + 1,
            kind: "pitch",
            text: format!("{} {}", line.clock, line.text),
        });
        Ok((climb, lines.collect()))
    }
}

impl Today<'_> {
    /// Takes back the party as the crux has left it. Says whether it gets on.
    pub(super) fn leave_crux(&mut self, climb: &Climb) -> bool {
        let game = self.game;
        let able = Vec::from_iter(self.trek.able());
        self.trek.ropes = climb.ropes;
        self.trek.pitons = climb.pitons;
        self.trek.provisions = climb.provisions;
        let has_topped_out = climb.at == Position::Summit;
        self.say(
            if has_topped_out {
                "crux-climbed"
            } else {
                "crux-failed"
            },
            &[("ropes", &climb.ropes), ("pitons", &climb.pitons)],
        );
        for (who, after) in able.into_iter().zip(&climb.climbers) {
            let before = self.trek.climbers[who].health;
            carry_over(after, &mut self.trek.climbers[who]);
            let name = &game.party().climbers[who].name;
            if after.gone == Some(Gone::Snatched) {
                self.die(who, "snatched");
            } else if after.health < 0 {
                self.die(who, "dies");
            } else if after.health != before {
                self.say("crux-health", &[("who", name), ("left", &after.health)]);
            }
        }
        if !has_topped_out {
            self.lose_day();
        }
        has_topped_out
    }
}
