//! Filling in a row's slots and marks.

use super::roller::{Card, Miss, OWN_ROWS_FIRST, Rolled, Roller, Scope};
use super::row::fields::Fields;
use super::row::{Phrasings, Row};
use super::schema;
use super::template::{self, Part, Slot};
use crate::cliff::{Creature, Passage, Prose};
use crate::dice::Stream;
use crate::grammar::{self, Form};

pub const MOST_DEPTH: usize = 32;
const MOST_BYTES: usize = 64 << 10;
/// A slot costs as much as looking at this many rows.
const SLOT_WORK: usize = 500;
const MOST_WORK: usize = 50_000_000;

/// The names that a row has bound with `let`.
pub type Names = Vec<(String, String)>;

/// A row with its slots filled.
pub struct Told<'t> {
    pub fields: &'t Fields,
    pub name: String,
    pub text: Prose,
    pub secret: Prose,
    pub sign: String,
    pub price: String,
    pub gain: String,
}

impl Fields {
    /// The numbers of a row of the `creature` table, with no prose.
    pub fn creature(&self, id: String, name: &str) -> Creature {
        let stats = &self.stats;
        Creature {
            id,
            name: grammar::capitalised(name),
            skill: stats.skill,
            stamina: stats.stamina,
            initiative: stats.initiative,
            armour: stats.armour,
            damage: stats.damage,
            weapon: stats.weapon.clone(),
            flies: stats.flies,
            mien: stats.mien.clone(),
            ..Creature::default()
        }
    }
}

impl Told<'_> {
    pub fn without_rules(self) -> Self {
        Self {
            fields: Fields::none(),
            ..self
        }
    }

    /// A row of the `creature` table.
    pub fn creature(self, id: String) -> Creature {
        Creature {
            text: self.text,
            secret: self.secret,
            ..self.fields.creature(id, &self.name)
        }
    }

    pub fn passage(self) -> Passage {
        Passage {
            text: self.text,
            secret: self.secret,
        }
    }
}

fn find<'a>(pairs: &'a [(String, String)], name: &str) -> Option<&'a str> {
    pairs
        .iter()
        .rev()
        .find(|(key, _)| key == name)
        .map(|(_, text)| text.as_str())
}

impl<'t> Roller<'t> {
    /// Draws a row that `keep` allows, and fills it in.
    pub fn roll(
        &mut self,
        table: &str,
        scope: &Scope,
        dice: &mut Stream,
        keep: impl Fn(&Card<'t>) -> bool,
    ) -> Rolled<Told<'t>> {
        self.draw_unheard(table, scope.facts, dice, keep, |roller, row, dice| {
            roller.tell(row, scope, &[], dice)
        })
    }

    /// The text of a row, as it would fill a slot.
    pub fn phrase(
        &mut self,
        table: &str,
        scope: &Scope,
        dice: &mut Stream,
        keep: impl Fn(&Card<'t>) -> bool,
    ) -> Rolled<String> {
        let mut text = String::new();
        self.start();
        self.nested(table, false, scope, dice, &keep, &mut text)?;
        self.finish(&text, scope)
    }

    /// Fills in a row. `outer` are the names of a row that it is part of.
    pub fn tell(
        &mut self,
        row: &'t Row,
        scope: &Scope,
        outer: &[(String, String)],
        dice: &mut Stream,
    ) -> Rolled<Told<'t>> {
        let names = self.bind(row, scope, outer, dice)?;
        self.tell_bound(row, scope, &names, dice)
    }

    /// Fills in a row that an earlier stage chose.
    pub fn tell_chosen(
        &mut self,
        row: &'t Row,
        scope: &Scope,
        dice: &mut Stream,
    ) -> Rolled<Told<'t>> {
        self.set_tags(row);
        self.spent.insert(row.key());
        self.tell(row, scope, &[], dice)
    }

    /// Rolls a row's `let`, and makes its names hold all over the cliff.
    pub fn bind_for_good(&mut self, row: &Row, dice: &mut Stream) -> Rolled<()> {
        let names = self.bind(row, &Scope::default(), &[], dice)?;
        self.names.extend(names);
        Ok(())
    }

    /// Fills in a row whose names are bound already.
    pub fn tell_bound(
        &mut self,
        row: &'t Row,
        scope: &Scope,
        names: &Names,
        dice: &mut Stream,
    ) -> Rolled<Told<'t>> {
        let fields = row.fields();
        for id in &fields.contents.creatures {
            if !self.creature(id)?.is_some_and(|(_, suits)| suits) {
                return Err(Miss::Unfit(format!(
                    "the creature `{id}` does not suit this cliff"
                )));
            }
        }
        let mut text = String::new();
        self.start();
        self.text(row, scope, names, dice, &mut text)?;
        let told = Told {
            fields,
            text: grammar::sentence(&self.finish(&text, scope)?).into(),
            secret: grammar::sentence(&self.say(&fields.secret, scope, names, dice)?).into(),
            name: self.say(&fields.name, scope, names, dice)?,
            sign: self.say(&fields.sign, scope, names, dice)?,
            price: self.say(&fields.price, scope, names, dice)?,
            gain: self.say(&fields.gain, scope, names, dice)?,
        };
        for sentence in [&told.text, &told.secret]
            .into_iter()
            .flat_map(|prose| grammar::sentences(&prose.0))
        {
            self.hear(grammar::skeleton(sentence));
        }
        Ok(told)
    }

    /// Fills in one field. It is empty if none of its wordings fits.
    pub fn say(
        &mut self,
        wording: &Phrasings,
        scope: &Scope,
        names: &Names,
        dice: &mut Stream,
    ) -> Rolled<String> {
        let mut text = String::new();
        if let Some(row) = self.pick(&wording.0, scope, dice) {
            self.start();
            self.text(row, scope, names, dice, &mut text)?;
        }
        self.finish(&text, scope)
    }

    /// One of a row's own list, by weight.
    pub fn pick<'r>(&self, rows: &'r [Row], scope: &Scope, dice: &mut Stream) -> Option<&'r Row> {
        let odds = |row: &Row| row.odds(self.whole.facts | scope.facts, &self.tags);
        match rows {
            [] => None,
            [only] => (odds(only) > 0.0).then_some(only),
            _ => dice.weighted(rows.iter().map(|row| (row, odds(row)))),
        }
    }

    /// Rolls a row's `let`, each name after any that it uses.
    pub fn bind(
        &mut self,
        row: &Row,
        scope: &Scope,
        outer: &[(String, String)],
        dice: &mut Stream,
    ) -> Rolled<Names> {
        let (mut names, mut waiting) =
            (outer.to_vec(), row.fields().lets.iter().collect::<Vec<_>>());
        while !waiting.is_empty() {
            self.start();
            self.work += waiting.len() * waiting.len() * SLOT_WORK;
            self.within_limits("")?;
            let is_ready = |(name, wording): &(&String, &Phrasings)| {
                let uses = |other: &str| {
                    wording
                        .0
                        .iter()
                        .any(|row| row.gist().contains(&format!("[{other}")))
                };
                !waiting
                    .iter()
                    .any(|(other, _)| other != name && uses(other))
            };
            let (name, wording) = waiting.remove(waiting.iter().position(is_ready).unwrap_or(0));
            let row = self
                .pick(&wording.0, scope, dice)
                .ok_or_else(|| unfit(name))?;
            let mut text = String::new();
            self.text(row, scope, &names, dice, &mut text)?;
            names.push((name.clone(), text));
        }
        Ok(names)
    }

    fn start(&mut self) {
        if self.depth == 0 {
            self.work = 0;
        }
    }

    fn within_limits(&self, out: &str) -> Rolled<()> {
        match () {
            () if self.depth > 2 * MOST_DEPTH || self.within.len() > MOST_DEPTH => {
                Err(self.runaway("nests more than 32 deep"))
            }
            () if out.len() > MOST_BYTES => Err(self.runaway("gives more than 64 kB in one roll")),
            () if self.work > MOST_WORK => {
                Err(self.runaway("has too many slots to fill in one roll"))
            }
            () => Ok(()),
        }
    }

    /// Turns `{next}` into `{S4}`, and mends the grammar.
    fn finish(&self, text: &str, scope: &Scope) -> Rolled<String> {
        let mut marked = String::new();
        let mut done = 0;
        for (open, mark) in template::marks(text) {
            match find(&scope.marks, mark).or(find(&self.whole.marks, mark)) {
                Some(id) => {
                    marked.extend([&text[done..=open], id]);
                    done = open + 1 + mark.len();
                }
                None if schema::is_fact_mark(mark) => return Err(unfit(mark)),
                None => {}
            }
        }
        Ok(grammar::tidy(&(marked + &text[done..])))
    }

    fn text(
        &mut self,
        row: &Row,
        scope: &Scope,
        names: &Names,
        dice: &mut Stream,
        out: &mut String,
    ) -> Rolled<()> {
        match &row.fields().text.0[..] {
            [] => self.fill(&row.line, scope, names, dice, out),
            texts => {
                let text = self.pick(texts, scope, dice).ok_or_else(|| unfit("text"))?;
                self.text(text, scope, names, dice, out)
            }
        }
    }

    fn fill(
        &mut self,
        template: &str,
        scope: &Scope,
        names: &Names,
        dice: &mut Stream,
        out: &mut String,
    ) -> Rolled<()> {
        self.work += template.len();
        for part in template::parts(template) {
            match part? {
                Part::Text(text) => out.push_str(text),
                Part::Slot(slot, forms) => {
                    let start = out.len();
                    self.work += SLOT_WORK;
                    self.depth += 1;
                    let plural = forms.first() == Some(&Form::Plural);
                    let filled = self
                        .within_limits(out)
                        .and_then(|()| self.slot(slot, plural, scope, names, dice, out));
                    self.depth -= 1;
                    for form in &forms[usize::from(filled?)..] {
                        let inflected = grammar::inflect(&out[start..], *form);
                        out.replace_range(start.., &inflected);
                    }
                }
            }
        }
        self.within_limits(out)
    }

    /// Fills one slot, and says whether a row gave a plural of its own.
    fn slot(
        &mut self,
        slot: Slot<'_>,
        plural: bool,
        scope: &Scope,
        names: &Names,
        dice: &mut Stream,
        out: &mut String,
    ) -> Rolled<bool> {
        match slot {
            Slot::Choice(choices) => {
                self.fill(choices[dice.below(choices.len())], scope, names, dice, out)?
            }
            Slot::Dice(roll) => *out += &roll.roll(|sides| dice.die(sides)).to_string(),
            Slot::Bound(name) => *out += &self.bound(name)?,
            Slot::Named(name) => {
                match [names, &scope.slots, &self.whole.slots]
                    .iter()
                    .find_map(|list| find(list, name))
                {
                    Some(text) => *out += text,
                    None if schema::is_fact_slot(name) => return Err(unfit(name)),
                    None => return self.own_first(name, plural, scope, dice, out),
                }
            }
        }
        Ok(false)
    }

    /// Fills a slot from a table, and more often than not from the referee's own rows, if it has any left.
    fn own_first(
        &mut self,
        table: &str,
        plural: bool,
        scope: &Scope,
        dice: &mut Stream,
        out: &mut String,
    ) -> Rolled<bool> {
        let start = out.len();
        if self.has_own(table)? && dice.chance(OWN_ROWS_FIRST) {
            match self.nested(
                table,
                plural,
                scope,
                dice,
                &|card| card.is_own && card.is_fresh(),
                out,
            ) {
                Err(Miss::Unfit(_)) => out.truncate(start),
                filled => return filled,
            }
        }
        self.nested(table, plural, scope, dice, &|_| true, out)
    }

    fn nested(
        &mut self,
        table: &str,
        plural: bool,
        scope: &Scope,
        dice: &mut Stream,
        keep: &dyn Fn(&Card<'t>) -> bool,
        out: &mut String,
    ) -> Rolled<bool> {
        let start = out.len();
        let tell = |roller: &mut Self, row: &'t Row, dice: &mut Stream| {
            out.truncate(start);
            // A row's names count as part of this expansion.
            roller.depth += 1;
            let names = roller.bind(row, scope, &[], dice);
            roller.depth -= 1;
            let many = roller
                .pick(&row.fields().plural.0, scope, dice)
                .filter(|_| plural);
            roller.text(many.unwrap_or(row), scope, &names?, dice, out)?;
            Ok(many.is_some())
        };
        self.draw(table, scope.facts, dice, keep, tell)
    }

    /// The same all over the cliff, whichever place asks first.
    fn bound(&mut self, name: &str) -> Rolled<String> {
        if let Some(text) = find(&self.names, name) {
            return Ok(text.into());
        }
        let mut text = String::new();
        self.own_first(
            name,
            false,
            &Scope::default(),
            &mut self.naming(name),
            &mut text,
        )?;
        self.names.push((name.into(), text.clone()));
        Ok(text)
    }
}

fn unfit(name: &str) -> Miss {
    Miss::Unfit(format!(
        "a row uses `{name}` where it stands for nothing. Give the row a condition"
    ))
}
