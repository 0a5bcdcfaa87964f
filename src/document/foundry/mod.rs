//! A Foundry VTT module: one adventure with the scenes, the referee's journal and the tables, in version 12's shape.
//!
//! Foundry shows players a module's manifest, the scenes, and whatever is drawn from a table. Those are made from the
//! [`Handout`] and the battle maps alone.

mod leveldb;
mod scenes;

pub use scenes::Fight;

use std::collections::BTreeMap;
use std::io::{Cursor, Write};

use serde_json::{Value, json};
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use super::html::{Markup, escape_html};
use super::key::Homes;
use super::{Document, Element, Key, Text};
use crate::topo::{Handout, Vtt};

const CORE_VERSION: &str = "12.331";
const PICTURE: &str = "vtt.png";

pub struct Module<'a> {
    key: Key<'a>,
    document: &'a Document,
    handout: &'a Handout<'a>,
    vtt: &'a Vtt,
    /// The scene's PNG.
    picture: &'a [u8],
    /// Of the picture, the name and the rules. Every id follows from it, so two cliffs can share a world.
    digest: u64,
    homes: Homes<'a>,
    /// The id of the page that holds each id. Every place has its own, so that a pin can open it.
    pages: BTreeMap<&'a str, &'a str>,
}

impl Markup for Module<'_> {
    const DRAWS: bool = false;

    /// Foundry turns `@Macro[…]` and `[[1d6]]` into buttons, but not across an element.
    fn words(&self, words: &str) -> String {
        escape_html(words).replace('[', "<wbr>[")
    }

    fn reference(&self, words: &str, id: &str) -> String {
        match self.pages.get(id).filter(|_| !words.contains(['[', '}'])) {
            Some(page) => {
                let (journal, page, words) =
                    (self.id("journal"), self.id(page), escape_html(words));
                format!("@UUID[JournalEntry.{journal}.JournalEntryPage.{page}]{{{words}}}")
            }
            None => self.words(words),
        }
    }
}

impl<'a> Module<'a> {
    pub fn new(
        key: Key<'a>,
        document: &'a Document,
        handout: &'a Handout,
        vtt: &'a Vtt,
        picture: &'a [u8],
    ) -> Self {
        let homes = Homes::of(key.0.cliff);
        let mut pages = BTreeMap::new();
        for section in &document.sections {
            let ids = section
                .elements
                .iter()
                .flat_map(Element::ids)
                .chain([&section.id[..]]);
            pages.extend(ids.map(|id| (id, &section.id[..])));
        }
        pages.extend(key.place_ids().map(|id| (id, id)));
        pages.extend(
            key.0
                .cliff
                .pitches
                .iter()
                .map(|pitch| (&pitch.id[..], homes.home(pitch))),
        );
        let digest = xxh3_64_with_seed(
            format!("{} {}", handout.name, handout.shown.rules).as_bytes(),
            xxh3_64(picture),
        );
        Self {
            key,
            document,
            handout,
            vtt,
            picture,
            digest,
            homes,
            pages,
        }
    }

    pub fn zip(&self, fights: &[Fight]) -> Vec<u8> {
        // Foundry takes only plain letters, digits and hyphens in a module's id.
        let slug = crate::text::slug(self.handout.name).replace(|c: char| !c.is_ascii(), "x");
        let name = format!("cragsmith-{slug}-{:06x}", self.digest >> 40);
        let title = escape_html(self.handout.name);
        let about = format!("<p>{}</p>", self.words(&self.handout.description));
        let background = format!("modules/{name}/{PICTURE}");
        let closer = fights
            .iter()
            .map(|fight| self.fight(fight, &format!("modules/{name}/{}", fight.file())));
        let scenes = Vec::from_iter([self.face(&background)].into_iter().chain(closer));
        let adventure = self.stamped(
            "adventure",
            self.handout.name,
            json!({
                "img": background, "caption": format!("<p>{title}</p>"), "description": about, "folders": [],
                "scenes": scenes, "journal": [self.journal()], "tables": self.tables(),
            }),
        );
        let manifest = json!({
            "id": name, "title": self.handout.name, "description": about, "version": "1.0.0",
            "compatibility": { "minimum": "12" },
            "packs": [{
                "name": "cliff", "label": self.handout.name, "path": "packs/cliff", "type": "Adventure",
                "ownership": { "PLAYER": "NONE", "ASSISTANT": "OWNER" },
            }],
        });
        let pack = leveldb::database(
            &format!("!adventures!{}", self.id("adventure")),
            adventure.to_string().as_bytes(),
        );
        let files = [
            ("module.json".into(), format!("{manifest:#}\n").into()),
            (PICTURE.into(), self.picture.into()),
        ];
        let files = files
            .into_iter()
            .chain(
                fights
                    .iter()
                    .map(|fight| (fight.file(), fight.picture.clone())),
            )
            .chain(pack.map(|(file, bytes)| (format!("packs/cliff/{file}"), bytes)));
        zipped(files.map(|(file, bytes)| (format!("{name}/{file}"), bytes)))
            .expect("a vector takes any write")
    }

    /// Sixteen letters and digits.
    fn id(&self, of: &str) -> String {
        format!("{:016x}", xxh3_64_with_seed(of.as_bytes(), self.digest))
    }

    /// `fields`, with those that every document has.
    fn stamped(&self, id: &str, name: &str, mut fields: Value) -> Value {
        fields["_id"] = self.id(id).into();
        fields["name"] = if name.trim().is_empty() { id } else { name }.into();
        fields["_stats"] = json!({ "coreVersion": CORE_VERSION });
        fields
    }

    fn journal(&self) -> Value {
        let mut pages = Vec::new();
        let mut page = |id: &str, name: &str, level: u8, elements: &[Element]| {
            pages.push(self.stamped(
                id,
                name,
                json!({
                    "type": "text", "title": { "show": true, "level": level }, "sort": pages.len() * 100,
                    "text": { "format": 1, "content": self.elements(elements) }, "ownership": { "default": 0 },
                }),
            ));
        };
        let is_place = |id: &&str| self.key.place_ids().any(|place| place == *id);
        for section in &self.document.sections {
            let mut own = section.elements.clone();
            own.retain(|element| {
                !element
                    .entry()
                    .is_some_and(|entry| is_place(&&entry.id[..]))
            });
            page(&section.id, &section.title, 1, &own);
            for id in section
                .elements
                .iter()
                .flat_map(Element::ids)
                .filter(is_place)
            {
                let entry = self.key.lone_place(id, &self.homes);
                page(id, &entry.heading(), 2, &entry.elements);
            }
        }
        if let Some(code) = &self.document.code {
            page(
                "code",
                "Share code",
                1,
                &[Element::Paragraph(code.as_str().into())],
            );
        }
        self.stamped(
            "journal",
            self.handout.name,
            json!({ "pages": pages, "ownership": { "default": 0 } }),
        )
    }

    /// Falls are a table only in rules that roll for them.
    fn tables(&self) -> Vec<Value> {
        let (key, encounters, falls) =
            (self.key, &self.key.cliff.encounters, self.key.fall_table());
        // The link opens only for the referee.
        let link = self.reference("Journal", "encounters");
        let rows = self
            .handout
            .signs
            .iter()
            .map(|sign| (sign.rolls, format!("{} {link}", self.words(&sign.text))));
        let mut tables =
            vec![self.roll_table("Encounters", &encounters.dice, &key.frequency(), rows)];
        tables.extend(falls.dice.iter().map(|dice| {
            let rows = falls.rows.iter().filter_map(|row| {
                let roll = row[0].0.parse().ok()?;
                Some(([roll, roll], self.text(&key.text(row.get(1)?))))
            });
            self.roll_table(
                &falls.heading,
                dice,
                &key.sentences(falls.paragraphs.clone()),
                rows,
            )
        }));
        tables
    }

    fn roll_table(
        &self,
        title: &str,
        dice: &str,
        about: &Text,
        rows: impl Iterator<Item = ([i64; 2], String)>,
    ) -> Value {
        let results = rows.map(|([min, max], text)| {
            json!({
                "_id": self.id(&format!("{title} {min}")), "type": "text", "text": text,
                "range": [min, max], "weight": max - min + 1,
            })
        });
        self.stamped(
            &format!("table {title}"),
            &format!("{title}: {}", self.handout.name),
            json!({
                "formula": formula(dice), "description": self.text(about), "replacement": true, "displayRoll": true,
                "results": results.collect::<Vec<_>>(), "ownership": { "default": 0 },
            }),
        )
    }
}

/// Dice as Foundry rolls them: its d66 has 66 sides.
fn formula(dice: &str) -> String {
    let spelt = dice
        .parse::<crate::dice::Dice>()
        .map_or(dice.into(), |dice| dice.to_string().replace('×', "*"));
    spelt
        .strip_prefix("d66")
        .map_or(spelt.clone(), |rest| format!("(1d6*10+1d6){rest}"))
}

fn zipped(files: impl Iterator<Item = (String, Vec<u8>)>) -> zip::result::ZipResult<Vec<u8>> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        let method = if name.ends_with(".png") {
            CompressionMethod::Stored
        } else {
            CompressionMethod::Deflated
        };
        zip.start_file(name, SimpleFileOptions::DEFAULT.compression_method(method))?;
        zip.write_all(&bytes)?;
    }
    Ok(zip.finish()?.into_inner())
}
