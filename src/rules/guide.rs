//! How a party with no players decides what to do. `tables/rules/words.toml` tells users the same.

use super::engine::{About, Event};
use super::numbers::NUMBERS;
use super::wall::{Leg, Spot};
use super::ways::{Way, WayDown};
use super::{Action, Climb, Game, Line};
use crate::view::DAY;

pub(super) struct Guide<'g> {
    game: &'g Game<'g>,
    way: &'g Way,
    ways_down: &'g [Option<WayDown>],
    climbed: usize,
    retreating: bool,
    waited_min: u32,
    /// Why it has just changed its mind.
    decided: Option<&'static str>,
}

impl Game<'_> {
    /// Plays one whole ascent from the seed.
    pub fn play(&self, way: &Way, seed: u64) -> (Climb, Vec<Line>) {
        let mut events = Vec::new();
        let climb = Guide::play(self, way, &self.ways_down(), seed, Some(&mut events));
        (climb, self.lines(&events))
    }
}

impl<'g> Guide<'g> {
    pub fn play(
        game: &'g Game,
        way: &'g Way,
        ways_down: &'g [Option<WayDown>],
        seed: u64,
        mut log: Option<&mut Vec<Event>>,
    ) -> Climb {
        let mut guide = Self {
            game,
            way,
            ways_down,
            climbed: 0,
            retreating: false,
            waited_min: 0,
            decided: None,
        };
        let mut climb = game.start(seed);
        loop {
            let action = if climb.tasks.is_empty() {
                guide.choose(&climb)
            } else {
                Some(Action::Roll { total: None })
            };
            if let (Some(kind), Some(log)) = (guide.decided.take(), &mut log) {
                log.push(Event {
                    kind,
                    clock: climb.clock,
                    who: 0,
                    numbers: [0; 4],
                    about: About::Nothing,
                });
            }
            let Some(action) = action else { return climb };
            debug_assert_eq!(game.allows(&climb, action), Ok(()), "{action:?}");
            game.step(&mut climb, action, log.as_deref_mut());
        }
    }

    fn choose(&mut self, climb: &Climb) -> Option<Action> {
        let (game, policy) = (self.game, &NUMBERS.policy);
        if !self.retreating
            && self
                .way
                .0
                .get(self.climbed)
                .and_then(|way| game.wall.leg(*way))?
                .to
                == climb.at
        {
            (self.climbed, self.waited_min) = (self.climbed + 1, 0);
        }
        let way_down = climb
            .at
            .node()
            .and_then(|node| self.ways_down[node.index()]);
        let way = if self.retreating {
            way_down?.way
        } else {
            *self.way.0.get(self.climbed)?
        };
        let leg = game
            .wall
            .leg(way)
            .filter(|_| climb.climbers[climb.leader].is_able())?;
        if climb.minutes() > policy.most_days * DAY {
            return self.give_up();
        }
        if climb.is_hanging() {
            let sound =
                !self.is_spent(climb, climb.leader) && game.is_roped(climb, leg, climb.leader);
            return Some(if sound && self.can(climb, Action::Climb) {
                Action::Climb
            } else {
                Action::BackOut
            });
        }
        if climb.plan.as_ref().is_none_or(|plan| plan.leg != *leg) {
            return Some(if self.is_bedtime(climb, leg) {
                Action::Bivouac
            } else {
                Action::Take { way }
            });
        }
        // The last piton is kept to protect the down-climbing.
        if self.retreating
            && (climb.pitons > 1 || leg.to == Spot::Ground)
            && self.can(climb, Action::Abseil)
        {
            return Some(Action::Abseil);
        }
        if let Some(who) = climb.present().find(|who| self.is_hungry(climb, *who)) {
            return Some(Action::Eat { who });
        }
        let (who, odds) = self.best_leader(climb, leg)?;
        let barred = climb.barred.iter().any(|barred| barred.same_rock(leg));
        let patience = if self.retreating {
            DAY
        } else {
            policy.patience_min
        };
        if (!odds.possible || (barred && self.retreating)) && self.waited_min < patience {
            self.waited_min += NUMBERS.day.rest_min;
            return Some(Action::Rest {
                minutes: NUMBERS.day.rest_min,
            });
        }
        let spent = !odds.automatic && self.is_spent(climb, who);
        if spent
            && game.is_troika()
            && game.wall.beds(climb.at) > 0
            && climb.at != Spot::Ground
            && climb.clock > climb.woke
        {
            return Some(Action::Bivouac);
        }
        let hopeless = barred
            || game.chance(&odds)
                < if self.retreating {
                    f64::MIN_POSITIVE
                } else {
                    policy.least_chance
                };
        if hopeless && self.retreating {
            return self.give_up();
        }
        if let Some(reason) = self.reason_to_turn(climb, hopeless, spent, way_down) {
            (self.retreating, self.waited_min, self.decided) = (true, 0, Some(reason));
            return Some(Action::BackOut);
        }
        Some(if who == climb.leader {
            Action::Climb
        } else {
            Action::Lead { who }
        })
    }

    fn give_up(&mut self) -> Option<Action> {
        self.decided = Some("decides.stranded");
        None
    }

    fn can(&self, climb: &Climb, action: Action) -> bool {
        self.game.allows(climb, action).is_ok()
    }

    fn reason_to_turn(
        &self,
        climb: &Climb,
        hopeless: bool,
        spent: bool,
        down: Option<WayDown>,
    ) -> Option<&'static str> {
        let party = &self.game.party;
        // High on a big wall, with too few pitons to abseil, the top is the nearer way off.
        let abseils = if climb.ropes > 0 {
            climb.pitons as usize
        } else {
            0
        };
        let committed = down.map_or(0, |down| down.legs).saturating_sub(abseils)
            >= self.way.0.len() - self.climbed;
        match () {
            () if self.retreating => None,
            () if hopeless => Some("decides.hopeless"),
            () if committed => None,
            () if climb.climbers.iter().any(|body| !body.is_able()) => Some("decides.hurt"),
            () if party.ropes.min(party.pitons) > 0 && climb.ropes.min(climb.pitons) == 0 => {
                Some("decides.gear")
            }
            () => spent.then_some("decides.spent"),
        }
    }

    fn is_spent(&self, climb: &Climb, who: usize) -> bool {
        let body = &climb.climbers[who];
        let unlucky = body.luck <= NUMBERS.policy.least_luck
            && body.luck < self.game.party.climbers[who].luck;
        unlucky || body.health * 2 <= self.game.full_health(who)
    }

    /// Those who may have to lead eat when hurt at all, and the rest when badly hurt.
    fn is_hungry(&self, climb: &Climb, who: usize) -> bool {
        let (game, climbers) = (self.game, &self.game.party.climbers);
        let leads = game.talent(&climbers[who]) >= game.talent(&climbers[climb.leader]);
        let health = climb.climbers[who].health * if leads { 1 } else { 2 };
        health < game.full_health(who) && self.can(climb, Action::Eat { who })
    }

    fn best_leader(&self, climb: &Climb, leg: &Leg) -> Option<(usize, super::engine::Reckoning)> {
        let game = self.game;
        let own = game.reckon(climb, leg, climb.leader);
        let ranks = |who: usize| game.party.climbers[who].ranks;
        if own.automatic && climb.present().all(|who| ranks(who) <= ranks(climb.leader)) {
            return Some((climb.leader, own));
        }
        let able = climb
            .present()
            .rev()
            .filter(|who| climb.climbers[*who].is_able());
        able.map(|who| {
            (
                who,
                if who == climb.leader {
                    own
                } else {
                    game.reckon(climb, leg, who)
                },
            )
        })
        .max_by_key(|&(who, odds)| {
            let (sound, luck) = (
                !self.is_spent(climb, who),
                if odds.automatic {
                    0
                } else {
                    climb.climbers[who].luck
                },
            );
            (
                odds.automatic,
                sound,
                odds.score - odds.difficulty,
                luck,
                who == climb.leader,
            )
        })
    }

    /// Near dusk the party stops at the first bed, and after dark wherever it is; but one last pitch is worth it.
    fn is_bedtime(&self, climb: &Climb, leg: &Leg) -> bool {
        let (game, spare) = (self.game, NUMBERS.day.spare_min);
        if climb.clock == climb.woke
            || climb.at == Spot::Ground
            || matches!(leg.to, Spot::Ground | Spot::Summit)
        {
            return false;
        }
        let bed = game.wall.beds(climb.at) > 0;
        match game
            .daylight_left(climb.clock)
            .filter(|_| game.sun().is_some_and(|(rise, set)| set > rise + 2 * spare))
        {
            Some(left) if game.daylight_left(climb.woke) != Some(0) => {
                left == 0 || (bed && left < spare)
            }
            _ => bed && climb.clock - climb.woke >= NUMBERS.policy.long_day_min,
        }
    }
}
