//! How much a range repeats itself, and how often going round beats climbing. `examples/ranges.rs` prints it.

use std::collections::BTreeSet;

use cragsmith::cliff::Prose;
use cragsmith::range::{Listing, Range};
use cragsmith::recipe::Landform;
use cragsmith::{Cliff, Presentation, Tables, View};
use rayon::prelude::*;

/// Hexes within this many of one another are near.
const NEAR: u32 = 2;
/// Two entries are the same row, with other names and numbers in it, if they share this much of their words.
const ALIKE: f64 = 0.6;

#[derive(Debug, Default)]
pub struct RangeCensus {
    pub cliffs: usize,
    /// Pairs of near hexes, and those that share a stocked stance, and an approach.
    pub pairs: usize,
    pub sharing_an_entry: usize,
    pub sharing_an_approach: usize,
    /// Cliffs that are quicker to walk round than to approach, climb and descend.
    pub walked_round: usize,
    pub passes: usize,
    pub passes_walked_round: usize,
    /// Adventure sites; those with an earlier one's cause and holder; with its whole plot; and with its cause.
    pub sites: usize,
    pub claims_again: usize,
    pub plots_again: usize,
    pub causes_again: usize,
    /// Cliffs with an earlier one's name, and with the same last word as the one before in the list.
    pub names_again: usize,
    pub rhymes: usize,
    /// Cliffs where an errand starts or ends.
    pub on_errands: usize,
}

type Wording = BTreeSet<String>;

/// Names, which have capitals, are left out.
fn wording(text: &Prose, secret: &Prose) -> Wording {
    let words = [text, secret]
        .into_iter()
        .flat_map(|it| it.0.split(|c: char| !c.is_alphabetic()));
    let telling = words.filter(|word| word.len() > 3 && word.starts_with(char::is_lowercase));
    telling.map(Into::into).collect()
}

fn are_alike(a: &Wording, b: &Wording) -> bool {
    2.0 * a.intersection(b).count() as f64 > ALIKE * (a.len() + b.len()) as f64
}

fn repeats<T: Ord>(things: impl Iterator<Item = T>) -> usize {
    let mut seen = BTreeSet::new();
    things.map(|thing| usize::from(!seen.insert(thing))).sum()
}

impl RangeCensus {
    pub fn of(range: &Range, tables: &Tables) -> Self {
        let lore = range.lore(tables).unwrap();
        let make = |mountain| {
            let cliff = range.cliff(mountain, tables).unwrap();
            let listing = range.list(mountain, &lore, View::new(&cliff, Presentation::default()));
            (cliff, listing)
        };
        let (cliffs, listed): (Vec<Cliff>, Vec<Listing>) =
            range.mountains.par_iter().map(make).unzip();
        let parts = Vec::from_iter(range.mountains.iter().map(|it| it.part().unwrap()));

        let entries = |cliff: &Cliff| {
            let stocked = cliff.stances.iter().filter(|stance| stance.stocked);
            Vec::from_iter(stocked.map(|it| wording(&it.text, &it.secret)))
        };
        let entries = Vec::from_iter(cliffs.iter().map(entries));
        let approach = |at: usize| wording(&cliffs[at].approach.text, &Prose::default());
        let pairs = (0..cliffs.len()).flat_map(|a| (0..a).map(move |b| (a, b)));
        let pairs = Vec::from_iter(pairs.filter(|&(a, b)| parts[a].at.steps(parts[b].at) <= NEAR));
        let shares_an_entry = |&&(a, b): &&(usize, usize)| {
            (entries[a].iter()).any(|its| entries[b].iter().any(|other| are_alike(its, other)))
        };

        let is_walked_round =
            |it: &&Listing| it.detour_min < it.approach_min + it.climb_min + it.descent_min;
        let passes = || {
            listed
                .iter()
                .filter(|it| it.landform == Some(Landform::Pass))
        };
        let sites = range
            .mountains
            .iter()
            .zip(&cliffs)
            .filter(|(hex, _)| hex.is_site());
        // A plot's id is its cause, holder, errand and goal.
        let plots =
            sites.map(|(_, cliff)| Vec::from_iter(cliff.plot.as_ref().unwrap().id.split('-')));
        let plots = Vec::from_iter(plots);
        let last_word = |it: &Listing| it.name.rsplit(' ').next().map(str::to_owned);
        Self {
            cliffs: cliffs.len(),
            pairs: pairs.len(),
            sharing_an_entry: pairs.iter().filter(shares_an_entry).count(),
            sharing_an_approach: pairs
                .iter()
                .filter(|(a, b)| are_alike(&approach(*a), &approach(*b)))
                .count(),
            walked_round: listed.iter().filter(is_walked_round).count(),
            passes: passes().count(),
            passes_walked_round: passes().filter(is_walked_round).count(),
            sites: plots.len(),
            claims_again: repeats(plots.iter().map(|plot| &plot[..2])),
            plots_again: repeats(plots.iter()),
            causes_again: repeats(plots.iter().map(|plot| plot[0])),
            names_again: repeats(listed.iter().map(|it| &it.name)),
            rhymes: listed
                .windows(2)
                .filter(|two| last_word(&two[0]) == last_word(&two[1]))
                .count(),
            on_errands: parts
                .iter()
                .filter(|it| it.errand_to.is_some() || it.errand_from.is_some())
                .count(),
        }
    }
}
