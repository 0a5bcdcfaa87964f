//! A massif's name, its old cause, its powers and their quarrel. Every hex of it tells them alike.

use super::deal::fitting;
use super::{Deal, Namer};
use crate::Result;
use crate::cliff::{Holder, Passage};
use crate::grammar::{self, Form};
use crate::recipe::{Axial, MOST_POWERS, Sides};
use crate::tables::{IN_MASSIF, Roller, Row, Scope, Told, if_any};

/// Massifs take this many colours, so that none shares a power with its neighbours or theirs.
pub(super) const MASSIF_COLOURS: usize = 7;
/// The two whose quarrel it is.
pub(crate) const QUARRELLING: Sides = Sides { power: 0, rival: 1 };

pub(crate) type NameList = Vec<(String, String)>;

/// One of the theme's holders, grown large enough to hold many cliffs.
#[derive(Debug, Clone)]
pub(crate) struct Power<'t> {
    pub holder_row: &'t Row,
    /// What its holder binds, such as `holders` and `chief`. These hold on its seat.
    pub holder_names: NameList,
    /// Those, and its `man`, `men`, `badge` and `toll`.
    names: NameList,
    /// What it wants of the massif.
    pub aim: String,
}

/// A part of a massif's story, in words.
#[derive(Debug, Clone, Default)]
pub(crate) struct Chapter {
    pub name: String,
    pub words: Passage,
}

#[derive(Debug, Clone)]
pub(crate) struct MassifStory<'t> {
    pub name: String,
    pub cause: Chapter,
    pub quarrel: Chapter,
    /// Three, of which a small massif has room for fewer. Tables with too few rows give none.
    pub powers: Vec<Power<'t>>,
    /// The holders that are a power somewhere, and those that are not.
    pub great_holders: Vec<&'t Row>,
    pub wild_holders: Vec<&'t Row>,
    pub deal: Deal,
    names: NameList,
    tags: Vec<String>,
}

impl From<Told<'_>> for Chapter {
    fn from(told: Told<'_>) -> Self {
        Self {
            name: grammar::capitalised(&told.name),
            words: told.passage(),
        }
    }
}

impl Power<'_> {
    pub fn called(&self, name: &str) -> &str {
        let found = self.names.iter().rfind(|(known, _)| known == name);
        found.map_or("", |(_, text)| text)
    }

    /// "The Red Legion."
    pub fn label(&self) -> String {
        grammar::sentence(self.called("holders"))
    }

    pub fn kind(&self) -> Holder {
        let kind = &self.holder_row.fields().holding.kind;
        kind.parse().unwrap_or_default()
    }

    /// The id of the creature that is its rank and file.
    pub fn creature(&self) -> Option<&String> {
        self.holder_row.fields().contents.creatures.first()
    }
}

impl<'t> MassifStory<'t> {
    /// Nothing, if a referee's tables have left massifs out.
    pub fn tell(namer: &Namer<'t>, at: Axial) -> Result<Option<Self>> {
        let Some(name) = namer.massif(at)? else {
            return Ok(None);
        };
        let deal = Deal::new(namer.seed, at);
        let mut roller = namer.roller(&deal);
        let called = grammar::within_sentence(&name);
        roller.names.push(("massif".into(), called));
        roller.tags.push(IN_MASSIF.into());
        let mut story = Self {
            name,
            cause: Chapter::default(),
            quarrel: Chapter::default(),
            powers: Vec::new(),
            great_holders: Vec::new(),
            wild_holders: Vec::new(),
            deal,
            names: Vec::new(),
            tags: Vec::new(),
        };
        story.cause = story.chapter(&mut roller, "massif-cause")?;
        let cause = grammar::within_sentence(&story.cause.name);
        roller.names.push(("old-cause".into(), cause));
        story.raise_powers(&mut roller)?;
        // A theme's own names, such as its nearest village, are each cliff's affair.
        let is_shared =
            |(name, _): &&(String, String)| name == "massif" || name.starts_with("old-");
        story.names = roller.names.iter().filter(is_shared).cloned().collect();
        story.tags = roller.tags.clone();
        if !story.powers.is_empty() {
            roller.names.extend(story.names(Some(QUARRELLING)));
            story.quarrel = story.chapter(&mut roller, "massif-quarrel")?;
        }
        Ok(Some(story))
    }

    /// Tells the massif's row of a table. The names that it binds hold from then on.
    pub fn chapter(&self, roller: &mut Roller<'t>, table: &str) -> Result<Chapter> {
        // So a massif that has another's powers has neither its past nor its quarrel.
        let Some(row) = self.deal.mirrored().row(roller, table, |_| true)? else {
            return Ok(Chapter::default());
        };
        let dice = &mut self.deal.dice(table);
        let scope = &Scope::default();
        roller.set_tags(row);
        let names = if_any(roller.bind(row, scope, &[], dice))?.unwrap_or_default();
        roller.names.extend(names.iter().cloned());
        let told = if_any(roller.tell_bound(row, scope, &names, dice))?;
        Ok(told.map(Chapter::from).unwrap_or_default())
    }

    fn raise_powers(&mut self, roller: &mut Roller<'t>) -> Result<()> {
        self.wild_holders = fitting(roller, "holder")?;
        let mut pairs = Vec::new();
        for row in fitting(roller, "power")? {
            let sets_its_id = |holder: &&Row| {
                let mut tags = holder.fields().sets.split([' ', ',']);
                tags.any(|tag| tag == row.fields().id)
            };
            let holder = self.wild_holders.iter().position(sets_its_id);
            pairs.extend(holder.map(|at| (row, self.wild_holders.remove(at))));
        }
        self.great_holders = pairs.iter().map(|(_, holder)| *holder).collect();
        let count = usize::from(MOST_POWERS);
        if pairs.len() < count {
            return Ok(());
        }
        for place in 0..count {
            // Where the three come round again, another of them comes first.
            let place_in_turn = (place + self.deal.wider().colour(count)) % count;
            let turn = self.deal.colour(MASSIF_COLOURS) * count + place_in_turn;
            let (row, holder_row) = self.deal.in_turn("power", pairs.clone(), turn)[0];
            let dice = &mut self.deal.dice("power").nth(place as u64);
            let scope = &Scope::default();
            let holder_names = roller.bind(holder_row, scope, &[], dice)?;
            let names = roller.bind(row, scope, &holder_names, dice)?;
            let aim = roller.say(&row.fields().secret, scope, &names, dice)?;
            let mut power = Power {
                holder_row,
                holder_names,
                names,
                aim: grammar::sentence(&aim),
            };
            if power.called("men").is_empty() {
                let men = grammar::inflect(power.called("man"), Form::Plural);
                power.names.push(("men".into(), men));
            }
            self.powers.push(power);
        }
        Ok(())
    }

    /// What its rows can say: `[@massif]`, `[@old-cause]`, and from one side's view `[@us]`, `[@their-chief]` and so on.
    pub fn names(&self, sides: Option<Sides>) -> NameList {
        let mut names = self.names.clone();
        let Some(Sides { power, rival }) = sides else {
            return names;
        };
        for (place, whole, owning) in [(power, "us", "our"), (rival, "them", "their")] {
            let Some(power) = self.powers.get(usize::from(place)) else {
                continue;
            };
            names.push((whole.into(), power.called("holders").into()));
            for name in ["chief", "man", "men", "badge", "toll"] {
                names.push((format!("{owning}-{name}"), power.called(name).into()));
            }
        }
        names
    }

    /// The facts that hold all over it.
    pub fn tags(&self) -> &[String] {
        &self.tags
    }

    /// A roller that knows its names and facts.
    pub fn roller(&self, namer: &Namer<'t>, deal: &Deal, sides: Option<Sides>) -> Roller<'t> {
        let mut roller = namer.roller(deal);
        roller.names = self.names(sides);
        roller.tags = self.tags.clone();
        roller
    }
}
