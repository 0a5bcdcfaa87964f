//! Keeps a key to the length that two pages hold with air between the entries, by leaving out what matters least.

use super::survey::{FOOT, TOP};
use super::teller::Teller;
use crate::Result;
use crate::cliff::{Cliff, Exit, Journey, Mark, Piece, Pitch, Prose, Stance, Way};
use crate::tables::PlaceKind;

/// Of a key, less its rules, weather and hexes.
const MOST_WORDS: usize = 1900;
/// A bigger cliff takes more pages anyway.
const MOST_STANCES: usize = 13;
/// What a key adds of its own, in labels, numbers and rules, fitted to 500 keys. The first allows for the error of the rest.
const WORDS_ANYWAY: usize = 122;
const WORDS_TO_A_PITCH: usize = 20;
const WORDS_TO_A_STANCE: usize = 9;
const WORDS_TO_A_ROUTE: usize = 43;
const WORDS_TO_A_CREATURE: usize = 25;
const WORDS_TO_AN_EFFECT: usize = 9;
const WORDS_TO_A_FIGHT: usize = 14;
const WORDS_TO_AN_ALARM: usize = 42;
const WORDS_TO_A_BURDEN: usize = 8;
const WORDS_TO_A_GARRISON: usize = 71;
const WORDS_TO_A_DESCENT: usize = 141;

type Shortening = fn(&mut Cliff);

/// In order, each with the table that its words come from, and how many times it may be made.
const CUTS: [(&str, usize, Shortening); 11] = [
    ("descent", 1, |cliff| keep_only_time(&mut cliff.descent)),
    ("detour", 1, |cliff| keep_only_time(&mut cliff.detour)),
    ("approach", 1, |cliff| keep_only_time(&mut cliff.approach)),
    ("formation-look", 1, |cliff| {
        let cause = cliff
            .origin
            .memory
            .marks
            .get("cause")
            .map_or(&[][..], |id| cliff.exits(id))
            .to_vec();
        let others = cliff.formations.iter_mut().filter(|formation| {
            !cause
                .iter()
                .any(|exit| formation.pitches.contains(&exit.pitch))
        });
        others.for_each(|formation| formation.text = Prose::default());
    }),
    ("exit-toward", 1, |cliff| {
        // The pitch's own words say enough.
        let is_said = |exit: &Exit| {
            let mut pitches = cliff.pitches.iter();
            pitches.any(|pitch| pitch.id == exit.pitch && !pitch.text.is_empty() && !pitch.hidden)
        };
        drop_views(&mut cliff.stances, is_said);
    }),
    ("exit-toward", 1, |cliff| {
        let without_choice = cliff.stances.iter_mut().filter(|it| it.exits.len() <= 2);
        drop_views(without_choice, |_| true);
    }),
    ("pitch", 1, |cliff| {
        let is_plain = |pitch: &&mut Pitch| {
            let has_rule = !pitch.specials.is_empty() || !pitch.conditions.is_empty();
            let has_thing = pitch.text.0.contains("**");
            let mut formations = cliff.formations.iter();
            let is_rung = !formations.any(|it| it.pitches.contains(&pitch.id));
            is_rung && pitch.secret.is_empty() && !has_rule && !has_thing
        };
        let plain = cliff.pitches.iter_mut().filter(is_plain);
        plain.for_each(|pitch| pitch.text = Prose::default());
    }),
    ("foot", 1, |cliff| {
        let start = match cliff.way {
            Way::Up => &mut cliff.foot,
            Way::Down => &mut cliff.summit,
        };
        if start.secret.is_empty() {
            // Its name would be of something that is no longer there.
            start.name.clear();
            start.text = Prose::default();
            start.props.clear();
        }
    }),
    ("detail", 4, drop_a_trace),
    ("exit-toward", 1, |cliff| {
        drop_views(&mut cliff.stances, |_| true)
    }),
    ("detail", 2, drop_a_trace),
];

/// Empties these stances' spare exits, but for any with a secret.
fn drop_views<'c>(
    stances: impl IntoIterator<Item = &'c mut Stance>,
    is_spare: impl Fn(&Exit) -> bool,
) {
    let exits = stances.into_iter().flat_map(|stance| &mut stance.exits);
    exits
        .filter(|exit| exit.secret.is_empty() && is_spare(exit))
        .for_each(|exit| exit.text = Prose::default());
}

/// Empties the wordiest quiet stance. Its name goes too, as that is of the trace.
fn drop_a_trace(cliff: &mut Cliff) {
    let is_quiet = |stance: &&mut Stance| {
        !stance.stocked && stance.secret.is_empty() && !stance.text.is_empty()
    };
    let quiet = cliff.stances.iter_mut().filter(is_quiet);
    if let Some(stance) = quiet.max_by_key(|stance| stance.text.0.len()) {
        stance.name.clear();
        stance.text = Prose::default();
        stance.props.clear();
    }
}

fn keep_only_time(journey: &mut Journey) {
    journey.text = Prose::default();
    journey.secret = Prose::default();
}

/// About how many words the key will have. The generator cannot ask the key, or a change of layout would move cliffs.
fn words(cliff: &Cliff) -> usize {
    let count = |text: &str| {
        text.split_whitespace()
            .filter(|word| word.contains(char::is_alphanumeric))
            .count()
    };
    let worded = |piece: Piece| match piece {
        Piece::Mark(Mark::Place(id)) => 1 + cliff.name_of(id).map_or(0, count),
        Piece::Mark(Mark::Harm(_)) => 5,
        Piece::Mark(Mark::Test(_) | Mark::Coin(_)) => 3,
        Piece::Mark(_) => 2,
        Piece::Text(text) => count(text),
        Piece::Bold(_) => 0,
    };
    let exits = cliff
        .stances
        .iter()
        .flat_map(|stance| &stance.exits)
        .chain(&cliff.start().exits);
    let plot = cliff.plot.iter();
    let alarm = || plot.clone().flat_map(|plot| &plot.alarm);
    let pairs = [&cliff.legend, &cliff.lure]
        .map(|passage| [&passage.text, &passage.secret])
        .into_iter()
        .chain(
            [&cliff.approach, &cliff.descent, &cliff.detour]
                .map(|journey| [&journey.text, &journey.secret]),
        )
        .chain([&cliff.foot, &cliff.summit].map(|end| [&end.text, &end.secret]))
        .chain(plot.clone().map(|plot| [&plot.text, &plot.secret]))
        .chain(alarm().map(|step| [&step.text, &step.secret]))
        .chain(
            cliff
                .pressure
                .iter()
                .map(|pressure| [&pressure.text, &pressure.secret]),
        )
        .chain(
            cliff
                .stances
                .iter()
                .map(|stance| [&stance.text, &stance.secret]),
        )
        .chain(
            cliff
                .pitches
                .iter()
                .map(|pitch| [&pitch.text, &pitch.secret]),
        )
        .chain(exits.map(|exit| [&exit.text, &exit.secret]))
        .chain(
            cliff
                .encounters
                .rows
                .iter()
                .map(|row| [&row.text, &row.secret]),
        )
        .chain(
            cliff
                .creatures
                .iter()
                .map(|creature| [&creature.text, &creature.secret]),
        );
    let prose = pairs
        .flatten()
        .chain(cliff.routes.iter().map(|route| &route.text))
        .chain(cliff.formations.iter().map(|formation| &formation.text))
        .chain(cliff.threads.iter().map(|thread| &thread.secret))
        .chain([&cliff.environs.text]);
    let effects = cliff
        .encounters
        .rows
        .iter()
        .map(|row| &row.effects)
        .chain(alarm().map(|step| &step.effects));
    let effects: usize = effects
        .chain(cliff.stances.iter().map(|stance| &stance.effects))
        .map(Vec::len)
        .sum();
    let rules = |pitch: &Pitch| pitch.specials.len() + pitch.conditions.len();
    prose.flat_map(Prose::pieces).map(worded).sum::<usize>()
        + WORDS_ANYWAY
        + WORDS_TO_A_PITCH * cliff.pitches.len()
        + WORDS_TO_A_STANCE * cliff.stances.len()
        + WORDS_TO_A_CREATURE * cliff.creatures.len()
        + WORDS_TO_A_ROUTE * cliff.routes.len()
        + WORDS_TO_AN_EFFECT * effects
        + cliff.pitches.iter().map(rules).sum::<usize>()
        + WORDS_TO_AN_ALARM * alarm().take(1).count()
        + WORDS_TO_A_BURDEN * plot.clone().flat_map(|plot| &plot.burden).count()
        + WORDS_TO_A_FIGHT * cliff.fights().len()
        + WORDS_TO_A_DESCENT * usize::from(cliff.is_descent())
        + WORDS_TO_A_GARRISON * usize::from(cliff.is_garrisoned())
}

impl Teller<'_> {
    /// A referee's own rows are never cut.
    pub fn abridge(&mut self) -> Result<()> {
        let cuts = CUTS.map(|(table, times, cut)| std::iter::repeat_n((table, cut), times));
        for (table, cut) in cuts.into_iter().flatten() {
            if self.cliff.stances.len() <= MOST_STANCES
                && words(self.cliff) > MOST_WORDS
                && !self.roller.has_own(table)?
            {
                cut(self.cliff);
            }
        }
        for at in self.survey.all(PlaceKind::Stance) {
            if !self.is_terse(at) {
                self.name(at, "bare-stance-name")?;
            }
        }
        self.name(FOOT, "foot-name")?;
        self.name(TOP, "summit-name")
    }
}
