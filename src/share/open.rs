//! Opening whatever a referee has been given.

use super::{Code, EDITION, enclosure, generate, link};
use crate::editions::{Frozen, Job, Written};
use crate::text::{Format, Sort};
use crate::{Cliff, Field, Result, Tables, edit, sketch, text};

/// A cliff, and anything that whoever opened it should be told.
#[derive(Debug, Clone)]
pub struct Opened {
    pub cliff: Cliff,
    pub notes: Vec<String>,
}

impl From<Cliff> for Opened {
    fn from(cliff: Cliff) -> Self {
        Self {
            cliff,
            notes: Vec::new(),
        }
    }
}

/// Opens a share code or a link.
pub fn open_code(typed: &str, tables: &Tables) -> Result<Opened> {
    if let Some((edition, packed)) = super::fragment(typed).split_once(link::MARK) {
        return link::open(edition, packed).map(Opened::from);
    }
    let Code {
        edition,
        recipe,
        packs,
    } = typed.parse()?;
    if let Some(frozen) = Frozen::of(edition)? {
        return open_frozen(frozen, Job::Code(typed), &[], tables);
    }
    tables.check_read()?;
    check_packs("cliff", packs, tables)?;
    if packs.is_none() && tables.packs().is_some() {
        return Ok(Opened {
            cliff: generate(&recipe, &Tables::built_in())?,
            notes: vec!["this code was rolled with the built-in tables alone, so it was opened without yours".into()],
        });
    }
    generate(&recipe, tables).map(Opened::from)
}

/// Refuses tables other than those that a `thing`, a cliff or a mountain, was rolled with.
pub(crate) fn check_packs(thing: &str, needed: Option<u32>, tables: &Tables) -> Result<()> {
    let picture = if thing == "cliff" { "topo" } else { thing };
    let instead = format!("or ask for its {thing}.json or {picture}.png, which need none");
    match (needed, tables.packs()) {
        (Some(needed), None) => refuse!(
            MissingTables,
            "this {thing} was rolled with extra tables (digest {needed:08x}). Add the same files with ",
            Field::Tables,
            ", {instead}"
        ),
        (Some(needed), Some(given)) if given.digest != needed => {
            let names = given.names.join(", ");
            let digest = given.digest;
            refuse!(
                MissingTables,
                "this {thing} was rolled with extra tables (digest {needed:08x}), and {names} (digest {digest:08x}) ",
                "would give a different one. Use the same files, unchanged, {instead}"
            )
        }
        _ => Ok(()),
    }
}

/// Opens a cliff file, a referee's picture or page, a sketch or a saved code, by what it holds and not by its name.
pub fn open_file(bytes: &[u8], tables: &Tables) -> Result<Opened> {
    open_file_in(EDITION, bytes, tables)
}

/// As [`open_file`], but a sketch is filled in as that edition did it. Every other kind of file names its own edition.
pub fn open_file_in(edition: u8, bytes: &[u8], tables: &Tables) -> Result<Opened> {
    let carries_none = |name: &str| {
        error!(
            "this is {name}, which carries no cliff. Open the share code on it, or its cliff.json or topo.png"
        )
    };
    match Format::of_signature(bytes) {
        Some(Format::Png) => return open_cliff_file(&enclosure::from_png(bytes)?, tables),
        Some(Format::Foreign(foreign)) => return Err(carries_none(foreign.name)),
        Some(_) => return Err(carries_none("a workbook or a packed map")),
        None => {}
    }
    let text = text::decode(bytes)?;
    match Format::of_text(&text) {
        Format::Empty => refuse!("this file is empty"),
        Format::CliffFile => open_cliff_file(&text, tables),
        Format::Page => open_cliff_file(&enclosure::from_html(&text)?, tables),
        Format::Sketch | Format::TomlTables => match Frozen::of(edition)? {
            Some(frozen) => open_frozen(frozen, Job::Sketch, text.as_bytes(), tables),
            None => open_sketch(&text, tables),
        },
        _ if text::lines(&text).any(|(_, line)| line.starts_with("\"format\":")) => refuse!(
            "this cliff file has other text before its opening `{{`. Delete that, and any after its last `}}`"
        ),
        Format::Code | Format::List if text::lines(&text).nth(1).is_none() => {
            open_code(&text, tables).map_err(|error| error.within("read as a share code"))
        }
        format if format.sort() == Sort::Map => {
            refuse!("this is a hex-crawl map, and not a cliff. Open it as a range")
        }
        _ => refuse!(
            "this is not a cliff.json, a referee's PNG or HTML sheet, a share code or a TOML sketch"
        ),
    }
}

fn open_sketch(toml: &str, tables: &Tables) -> Result<Opened> {
    tables.check_read()?;
    let (mut cliff, notes) = sketch::open(toml, tables)?;
    cliff.origin.edition = EDITION;
    cliff.origin.packs = tables.packs();
    Ok(Opened { cliff, notes })
}

fn open_frozen(frozen: Frozen, job: Job, file: &[u8], tables: &Tables) -> Result<Opened> {
    let written: Written = frozen.ask(job, file, tables)?;
    Ok(Opened {
        cliff: written.cliff()?,
        notes: written.notes,
    })
}

fn open_cliff_file(json: &str, tables: &Tables) -> Result<Opened> {
    let mut cliff = Cliff::from_json(json)?;
    if cliff.code.is_none()
        && let Some(rolled) = as_rolled(json, tables)
    {
        let grades = rolled.pitches.into_iter().map(|it| (it.id, it.grade));
        edit::follow_grades(&mut cliff, &grades.collect());
    }
    Ok(cliff.into())
}

/// A file of format 1 does not record the Grades that it was written with. One that has been edited by hand still
/// shows its old code, and that gives them.
fn as_rolled(json: &str, tables: &Tables) -> Option<Cliff> {
    #[derive(serde::Deserialize)]
    struct Heading {
        format: u32,
        code: String,
    }
    let heading = serde_json::from_str::<Heading>(json).ok();
    let code = heading.filter(|heading| heading.format == 1)?.code;
    Some(open_code(&code, tables).ok()?.cliff)
}
