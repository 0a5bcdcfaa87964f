//! What each of a referee's lists is called, and what it is for.

use std::collections::{BTreeMap, BTreeSet};

use super::batch::{BATCHES, Batch};
use super::facts::words;
use super::import::List;
use super::purpose::{self, ENCOUNTERS, NOTHING, PURPOSES};
use super::schema::{self, Kind};
use super::slots;
use super::source::TableChoice;
use crate::keywords::did_you_mean;
use crate::text::{excerpt, slug};
use crate::{Field, Result};

const MOST_LISTED: usize = 12;
/// Starts the name of a list that would otherwise be taken for a built-in table.
const OWN: &str = "my-";

/// The lists of one file.
pub struct ListFile {
    /// Its place among the sources.
    pub index: usize,
    pub name: String,
    /// Its name without its folders or its ending.
    pub stem: String,
    pub has_other_slots: bool,
    pub lists: Vec<OwnList>,
}

#[derive(Default)]
pub struct OwnList {
    pub list: List,
    /// What slots and commands call it.
    pub name: String,
    /// The table that its rows are added to.
    pub table: Option<String>,
    /// Whether that rests only on a word in a title.
    pub is_guess: bool,
    /// Whether a row that may come up has a slot for it.
    pub is_slotted: bool,
    /// What its own rows' slots name.
    slots: BTreeSet<String>,
    is_chosen: bool,
}

pub fn is_built_in(name: &str) -> bool {
    name == ENCOUNTERS
        || BATCHES
            .binary_search_by_key(&name, |(table, ..)| table)
            .is_ok()
        || schema::rolled().any(|table| table == name)
}

fn is_fact(name: &str) -> bool {
    schema::is_fact_slot(name) || Kind::of("").knows(name)
}

/// Whether it is a built-in table whose rows need no more than a list has.
fn takes_lists(name: &str) -> bool {
    is_built_in(name) && words(Kind::of(name).needs).all(|field| ["text", "name"].contains(&field))
}

/// Names every list, mends its slots, and settles its use. `toml` is the batches of the other files.
/// Gives all that slots name.
pub fn assign(
    files: &mut [ListFile],
    toml: &[Batch],
    choices: &[TableChoice],
) -> Result<BTreeSet<String>> {
    files.iter_mut().for_each(ListFile::name_lists);
    let mut known = BTreeSet::from_iter(toml.iter().map(|batch| batch.table.to_string()));
    known.extend(choices.iter().map(|choice| slug(&choice.table)));
    for file in files.iter() {
        known.extend(
            file.lists
                .iter()
                .map(|own| own.name.clone())
                .chain([slug(&file.stem)]),
        );
    }
    files.iter_mut().for_each(|file| file.resolve_slots(&known));

    let from_toml = BTreeSet::from_iter(
        toml.iter()
            .flat_map(|batch| slots::names(batch.json()))
            .map(String::from),
    );
    let mut slotted = from_toml.clone();
    slotted.extend(
        files
            .iter()
            .flat_map(|file| &file.lists)
            .flat_map(|own| own.slots.clone()),
    );
    for file in files.iter_mut() {
        let own = Vec::from_iter(choices.iter().filter(|choice| choice.file == file.name));
        if own.is_empty() {
            file.guess(&slotted);
        }
        own.into_iter().try_for_each(|choice| file.choose(choice))?;
    }
    keep_one_encounter_table(files)?;
    mark_slotted(files, from_toml);
    Ok(slotted)
}

impl ListFile {
    pub fn has_one_list(&self) -> bool {
        self.lists.len() == 1
    }

    /// A file's only list is named after the file, and others after their titles.
    fn name_lists(&mut self) {
        let has_one = self.has_one_list();
        let mut counts = BTreeMap::<String, usize>::new();
        for own in &mut self.lists {
            let is_titled = !has_one && own.list.title.contains(char::is_alphanumeric);
            let mut name = slug(if is_titled {
                &own.list.title
            } else {
                &self.stem
            });
            if own.list.is_column && counts.contains_key(&name) {
                name = slug(&format!("{} {name}", own.list.section));
            }
            if is_built_in(&name) || is_fact(&name) {
                name = format!("{OWN}{name}");
            }
            let count = counts.entry(name.clone()).or_default();
            *count += 1;
            own.name = if *count == 1 {
                name
            } else {
                format!("{name}-{count}")
            };
        }
    }

    /// A slot is first for a list of the same file, however that is spelt.
    fn resolve_slots(&mut self, known: &BTreeSet<String>) {
        let mut near = BTreeMap::new();
        for own in self.lists.iter().rev() {
            let titles = [&own.list.anchor, &own.list.title]
                .into_iter()
                .filter(|title| !title.is_empty());
            near.extend(titles.map(|title| (slug(title), own.name.clone())));
        }
        for OwnList {
            list, name, slots, ..
        } in &mut self.lists
        {
            let mut table = |typed: &str| {
                let spelt = Some(slug(typed)).filter(|_| typed.contains(char::is_alphanumeric))?;
                let is_known =
                    |name: &str| known.contains(name) || is_built_in(name) || is_fact(name);
                let found = match near.get(&spelt) {
                    Some(near) if near != name || !is_known(typed) => near.clone(),
                    _ if is_known(typed) => typed.into(),
                    _ => known
                        .get(&spelt)
                        .or(near.get(&format!("{spelt}s")))?
                        .clone(),
                };
                slots.insert(found.clone());
                Some(found)
            };
            let texts = list
                .items
                .iter_mut()
                .flat_map(|item| [&mut item.name, &mut item.text, &mut item.secret]);
            let literal: usize = texts
                .map(|text| slots::resolve(text, !self.has_other_slots, &mut table))
                .sum();
            if literal > 0 {
                list.notes
                    .push("Brackets that name no table are printed as they stand".into());
            }
        }
    }

    /// The table that the file is named after, even as "detail (1)" or "My tables - detail".
    fn namesake(&self, slotted: &BTreeSet<String>) -> Option<String> {
        let bare = self.stem.split('(').next().unwrap_or_default();
        let names = [&self.stem, bare]
            .into_iter()
            .chain(bare.rsplit(" - "))
            .filter(|name| !name.is_empty());
        names.map(slug).find(|name| {
            takes_lists(name) || slotted.contains(name) && !is_built_in(name) && !is_fact(name)
        })
    }

    /// The lists that the file as a whole stands for, as `table`.
    fn candidates(&mut self, table: &str) -> Vec<&mut OwnList> {
        let is_titled = |own: &OwnList| own.hint() == Some(table);
        let has_titled = self.lists.iter().any(is_titled);
        let has_rolled = self.lists.iter().any(|own| own.list.is_rolled());
        let has_one = self.has_one_list();
        let stands = |own: &&mut OwnList| match has_titled {
            true => is_titled(own),
            false => has_one || own.hint().is_none() && own.list.is_rolled() == has_rolled,
        };
        self.lists.iter_mut().filter(stands).collect()
    }

    fn guess(&mut self, slotted: &BTreeSet<String>) {
        let has_one = self.has_one_list();
        let namesake = self.namesake(slotted);
        let of_file = purpose::guess(&self.stem);
        for own in &mut self.lists {
            let is_part = slotted.contains(&own.name);
            let is_whole = namesake.is_some() && (has_one || !is_part && !own.list.is_column);
            let of_column =
                || purpose::guess(&own.list.heading).filter(|table| *table != purpose::NAMES);
            let guess = match has_one {
                true => of_file.or(own.hint()).or_else(of_column),
                false => own.hint(),
            };
            let guess = guess.filter(|_| !is_part && (has_one || own.list.fault.is_none()));
            if is_whole && (has_one || guess.is_none() || guess == namesake.as_deref()) {
                own.table = namesake.clone();
                if has_one && own.name.strip_prefix(OWN) == namesake.as_deref() && !is_part {
                    own.name.drain(..OWN.len());
                }
            } else {
                own.table = guess.map(Into::into);
                own.is_guess = own.table.is_some();
            }
        }
    }

    fn choose(&mut self, choice: &TableChoice) -> Result<()> {
        let typed = slug(&choice.table);
        let built_in = Some(&*typed).filter(|name| is_built_in(name));
        let table = purpose::named(&typed)
            .or(built_in)
            .or(purpose::guess(&typed))
            .unwrap_or(&typed);
        let names = Vec::from_iter(
            self.lists
                .iter()
                .take(MOST_LISTED)
                .map(|own| own.name.clone()),
        );
        let more = if self.lists.len() > MOST_LISTED {
            " and more"
        } else {
            ""
        };
        let listed = names.join(", ") + more;
        let file = self.name.clone();
        let chosen = match choice.part.as_deref().map(slug) {
            Some(part) => {
                let titled = self
                    .lists
                    .iter()
                    .position(|own| slug(&own.list.title) == part);
                let named = self.lists.iter().position(|own| own.name == part);
                let Some(at) = named.or(titled) else {
                    let hint = did_you_mean(&part, names.iter().map(String::as_str));
                    let error = error!(
                        Unknown,
                        "this file has no table called `{part}`.{hint} It has: {listed}"
                    );
                    return Err(error.in_file(file));
                };
                vec![&mut self.lists[at]]
            }
            None => self.candidates(table),
        };
        let is_one_only = table == ENCOUNTERS || chosen.iter().any(|own| own.list.is_column);
        if chosen.is_empty() || chosen.len() > 1 && is_one_only {
            let like = format!(", as in \"{file}#{}:{}\"", names[0], excerpt(&choice.table));
            let error = error!(
                Conflict,
                "this file holds several tables: {listed}. Say which is meant with ",
                Field::Tables,
                like
            );
            return Err(error.in_file(file));
        }
        for own in chosen {
            own.table = Some(table.to_owned()).filter(|table| table != NOTHING);
            own.is_chosen = true;
        }
        Ok(())
    }
}

impl OwnList {
    pub fn new(list: List) -> Self {
        Self {
            list,
            ..Self::default()
        }
    }

    /// The table that its title suggests. A heading such as "Rock" or "Route" is too common to mean ours.
    fn hint(&self) -> Option<&str> {
        let own = self.name.strip_prefix(OWN).filter(|name| {
            let is_purpose = PURPOSES.iter().any(|purpose| purpose.table == *name);
            takes_lists(name) && (name.contains('-') || is_purpose) && !self.list.title.is_empty()
        });
        purpose::guess(&self.list.title).or(own)
    }

    pub fn is_used(&self) -> bool {
        self.table.is_some() || self.is_slotted
    }

    /// Whether the referee has yet to say what it is for.
    pub fn is_undecided(&self) -> bool {
        !self.is_used() && !self.is_chosen
    }
}

/// A cliff has one encounter table. One that is chosen beats those that only look like one.
fn keep_one_encounter_table(files: &mut [ListFile]) -> Result<()> {
    let all = files.iter_mut().flat_map(|file| &mut file.lists);
    let rivals = Vec::from_iter(all.filter(|own| own.table.as_deref() == Some(ENCOUNTERS)));
    let chosen = Vec::from_iter(
        rivals
            .iter()
            .filter(|own| own.is_chosen)
            .map(|own| &*own.name),
    );
    if let [first, second, ..] = chosen[..] {
        refuse!(
            Conflict,
            "`{first}` and `{second}` are both chosen as the encounter table, and a cliff has one"
        );
    }
    if rivals.len() > 1 {
        for own in rivals.into_iter().filter(|own| !own.is_chosen) {
            own.table = None;
            own.is_guess = false;
            own.list
                .notes
                .push("It is one of several encounter tables, and a cliff has one".into());
        }
    }
    Ok(())
}

/// Follows slots from the rows that may come up.
fn mark_slotted(files: &mut [ListFile], from_toml: BTreeSet<String>) {
    let mut waiting = Vec::from_iter(from_toml);
    let mut by_name = BTreeMap::<String, Vec<&mut OwnList>>::new();
    for own in files.iter_mut().flat_map(|file| &mut file.lists) {
        if own.table.is_some() {
            waiting.extend(own.slots.iter().cloned());
        }
        by_name.entry(own.name.clone()).or_default().push(own);
    }
    while let Some(name) = waiting.pop() {
        for own in by_name.remove(&name).into_iter().flatten() {
            own.is_slotted = true;
            waiting.extend(own.slots.iter().cloned());
        }
    }
}
