//! What a file is, by what it holds and not by its name.

use super::{decode, lines, workbook};

/// Enough lines to know a file by.
const SAMPLE: usize = 5000;
/// A hex key's header is somewhere in this many rows.
pub(crate) const PREAMBLE: usize = 200;
/// No file of tables sets any of these to a single value.
const SKETCH_SETTINGS: [&str; 12] = [
    "name", "seed", "rock", "shape", "climate", "height", "width", "grade", "goal", "holder",
    "landmark", "way",
];
const SKETCH_LISTS: [&str; 4] = ["[[stance]]", "[[stances]]", "[[pitch]]", "[[pitches]]"];
const PAGE_STARTS: [&str; 7] = [
    "<!-- saved from",
    "<!doctype",
    "<html",
    "<head",
    "<script",
    "<svg",
    "<?xml",
];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Format {
    Empty,
    Png,
    /// HTML or SVG.
    Page,
    /// Any JSON that is nothing else.
    CliffFile,
    Sketch,
    /// A share code or a link.
    Code,
    /// Its [text](super::read) says whether it holds tables or a hex key.
    Workbook,
    TomlTables,
    FoundryTable,
    /// Any text that is nothing else: a note, a list or a spreadsheet.
    List,
    /// Gzip, in which maps come.
    Packed,
    TextMapper,
    HexKey,
    Worldographer,
    Azgaar,
    HexKit,
    PerilousShores,
    /// Known, and not read.
    Foreign(Foreign),
}

/// What a file is for.
#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize, schemars::JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Sort {
    Cliff,
    Tables,
    Map,
    Workbook,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Foreign {
    /// Such as "a PDF".
    pub name: &'static str,
    /// What to give in its place.
    pub mend: &'static str,
    sort: Sort,
}

const fn foreign(name: &'static str, mend: &'static str, sort: Sort) -> Format {
    Format::Foreign(Foreign { name, mend, sort })
}

const COPY_OUT: &str = "Copy its text into a plain text file";
const NO_PICTURES: &str = "Give the file that it was made from";
const HEX_KEY: &str = "It has no export with terrain in it, so list the hexes in a spreadsheet with Hex and Terrain columns";
const FULL_JSON: &str = "In Azgaar's generator choose Export, then JSON, then Full";
const TILED: Format = foreign(
    "a Tiled map",
    "Export As CSV in Tiled shows which tile each hex has: list the mountain hexes in a spreadsheet with Hex and Terrain columns",
    Sort::Map,
);
const AZGAAR_SAVE: Format = foreign("Azgaar's own .map save", FULL_JSON, Sort::Map);
const GEO_JSON: Format = foreign("GeoJSON", FULL_JSON, Sort::Map);
const HEXOGRAPHER: Format = foreign(
    "a Hexographer map",
    "Import it into Worldographer, and save it as a .wxx file",
    Sort::Map,
);
const DOCUMENT: Format = foreign("a word processor's document", COPY_OUT, Sort::Tables);
const ZIP: Format = foreign("a zip file", "Unpack it", Sort::Cliff);
const BINARY: Format = foreign(
    "not text",
    "If it should be, save it again with the encoding set to UTF-8",
    Sort::Tables,
);

const SIGNATURES: [(&[u8], Format); 8] = [
    (b"\x89PNG\r\n\x1a\n", Format::Png),
    (b"\x1f\x8b", Format::Packed),
    (b"\xd0\xcf\x11\xe0", Format::Workbook),
    (b"%PDF", foreign("a PDF", COPY_OUT, Sort::Cliff)),
    (b"\xff\xd8\xff", foreign("a JPEG", NO_PICTURES, Sort::Cliff)),
    (b"RIFF", foreign("a WebP picture", NO_PICTURES, Sort::Cliff)),
    (b"GCPF", foreign("a Wonderdraft map", HEX_KEY, Sort::Map)),
    (b"{\\rtf", DOCUMENT),
];

impl Format {
    pub fn of(file: &[u8]) -> Self {
        let of_text = || decode(file).map_or(BINARY, |text| Self::of_text(&text));
        Self::of_signature(file).unwrap_or_else(of_text)
    }

    /// The formats that are not text.
    pub(crate) fn of_signature(file: &[u8]) -> Option<Self> {
        if !file.starts_with(b"PK\x03\x04") {
            let signed = SIGNATURES.iter().find(|(start, _)| file.starts_with(start));
            return signed.map(|(_, format)| *format);
        }
        // A zip's list of names is not packed, and nor is an OpenDocument's type.
        let has = |name: &str| file.windows(name.len()).any(|at| at == name.as_bytes());
        Some(if has("xl/workbook") || has("opendocument.spreadsheet") {
            Self::Workbook
        } else if has("word/document") || has("opendocument.text") {
            DOCUMENT
        } else {
            ZIP
        })
    }

    pub fn of_text(text: &str) -> Self {
        if let Some(sheets) = workbook::worksheets(text) {
            let has_key = sheets.iter().any(|sheet| is_hex_key(sheet.csv));
            return if has_key { Self::HexKey } else { Self::List };
        }
        let Some((_, first)) = lines(text).next() else {
            return Self::Empty;
        };
        let start = String::from_iter(first.chars().take(200)).to_lowercase();
        if is_json(text) {
            of_json(text)
        } else if start.starts_with('<')
            && let Some(format) = of_xml(&start, text)
        {
            format
        } else if start.contains("|file can be loaded in azgaar") {
            AZGAAR_SAVE
        } else if is_toml(text) && !is_text_mapper(text) && !is_link(first) {
            of_toml(text)
        } else if text.contains("```text-mapper") || is_text_mapper(text) {
            Self::TextMapper
        } else if is_hex_key(text) {
            Self::HexKey
        } else if lines(text).nth(1).is_none() && is_code(first) {
            Self::Code
        } else {
            Self::List
        }
    }

    pub fn sort(self) -> Sort {
        match self {
            Self::Empty | Self::Png | Self::Page | Self::CliffFile | Self::Sketch | Self::Code => {
                Sort::Cliff
            }
            Self::Workbook => Sort::Workbook,
            Self::TomlTables | Self::FoundryTable | Self::List => Sort::Tables,
            Self::Packed
            | Self::TextMapper
            | Self::HexKey
            | Self::Worldographer
            | Self::Azgaar
            | Self::HexKit
            | Self::PerilousShores => Sort::Map,
            Self::Foreign(foreign) => foreign.sort,
        }
    }
}

impl Foreign {
    pub(crate) fn refusal(self) -> crate::Error {
        error!("this is {}. {}", self.name, self.mend)
    }
}

/// A list may start with `{12 m}` or `[a|b]`, but not with a quoted key.
fn is_json(text: &str) -> bool {
    let text = text.trim_start();
    let object = text.strip_prefix('[').unwrap_or(text).trim_start();
    let fields = object.strip_prefix('{').map(str::trim_start);
    fields.is_some_and(|fields| fields.is_empty() || fields.starts_with(['"', '}']))
}

/// Goes by keys, so that a file that is cut short is still known.
fn of_json(json: &str) -> Format {
    let has = |key: &str| {
        let quoted = format!("\"{key}\"");
        let is_key = |after: &str| after.trim_start().starts_with(':');
        json.split(&quoted).skip(1).any(is_key)
    };
    if has("stances") {
        Format::CliffFile
    } else if has("infoLayer") {
        Format::HexKit
    } else if has("tiledversion") || has("hexsidelength") {
        TILED
    } else if has("cells") || has("mapName") {
        Format::Azgaar
    } else if has("results") {
        Format::FoundryTable
    } else if has("hexes") && has("q") {
        Format::PerilousShores
    } else if has("geometry") {
        GEO_JSON
    } else {
        Format::CliffFile
    }
}

fn of_xml(start: &str, text: &str) -> Option<Format> {
    let is_map = start.starts_with("<map") || start.starts_with("<?xml") && !text.contains("<svg");
    if !is_map {
        let is_page = PAGE_STARTS.iter().any(|tag| start.starts_with(tag));
        is_page.then_some(Format::Page)
    } else if text.contains(" tilewidth=") {
        Some(TILED)
    } else if text.contains("java.beans.XMLDecoder") {
        Some(HEXOGRAPHER)
    } else {
        Some(Format::Worldographer)
    }
}

fn uncommented(text: &str) -> impl Iterator<Item = &str> {
    let lines = lines(text).map(|(_, line)| line);
    lines.filter(|line| !line.starts_with('#')).take(SAMPLE)
}

/// The key and the value of a line like `rock = "chalk"`.
fn setting(line: &str) -> Option<(&str, &str)> {
    let (key, value) = line.split_once('=')?;
    let key = key.trim();
    let is_key = key.contains(char::is_alphabetic)
        && key
            .chars()
            .all(|c| c.is_alphanumeric() || "_-.\"'".contains(c));
    is_key.then_some((key, value.trim()))
}

fn is_toml(text: &str) -> bool {
    let first = uncommented(text).find(|line| !line.starts_with('[') && !line.starts_with("```"));
    let settings = uncommented(text).filter_map(setting).count();
    first.and_then(setting).is_some() || 2 * settings >= uncommented(text).count().max(1)
}

/// Goes by lines, so that a sketch with a slip in it is still known for one.
fn of_toml(toml: &str) -> Format {
    let top = uncommented(toml).take_while(|line| !line.starts_with('['));
    let is_set =
        |(key, value): (&str, &str)| SKETCH_SETTINGS.contains(&key) && !value.starts_with('[');
    let is_list = |line: &str| SKETCH_LISTS.iter().any(|list| line.starts_with(list));
    // Tables can have stances and pitches too, but they say where none of them is.
    let is_placed = |(key, _): (&str, &str)| ["at", "from", "to"].contains(&key);
    let has_places =
        uncommented(toml).any(is_list) && uncommented(toml).filter_map(setting).any(is_placed);
    if top.filter_map(setting).any(is_set) || has_places {
        Format::Sketch
    } else {
        Format::TomlTables
    }
}

/// Whether a header names both a hex, or its x and y, and a terrain.
fn is_hex_key(text: &str) -> bool {
    let is_header = |(_, line): (usize, &str)| {
        let line = line.to_lowercase();
        let cells = line
            .split([',', ';', '\t', '|'])
            .map(|cell| cell.trim_matches([' ', '"', '*']));
        let headings = Vec::from_iter(cells.filter(|cell| cell.split(' ').count() <= 2));
        let has = |words: &[&str]| {
            let holds = |heading: &&str| words.iter().any(|word| heading.contains(word));
            headings.iter().filter(|heading| holds(heading)).count()
        };
        let has_axes = [["x", "y"], ["col", "row"], ["column", "row"]]
            .iter()
            .any(|axes| axes.iter().all(|axis| headings.contains(axis)));
        let is_terrain = |heading: &str| heading.contains("terrain");
        let has_hex = headings
            .iter()
            .any(|heading| heading.contains("hex") && !is_terrain(heading));
        has(&["terrain", "biome", "landscape"]) > 0
            && (has_hex || has_axes || has(&["coord", "xxyy", "xindex"]) > 0)
    };
    lines(text).take(PREAMBLE).any(is_header)
}

/// Whether most of the lines that start with a number start like `0107 mountain`.
fn is_text_mapper(text: &str) -> bool {
    let includes = uncommented(text).any(|line| line.starts_with("include "));
    let is_hex = |line: &str| {
        let (first, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        first.bytes().filter(u8::is_ascii_digit).count() >= 4
            && first.bytes().all(|byte| byte.is_ascii_digit() || b"-.".contains(&byte))
            && !is_dice_range(first)
            && rest.trim_start().starts_with(|c: char| c.is_alphabetic() || "\"“".contains(c))
            // Tabs may be a spreadsheet's, with descriptions in a later column.
            && (includes || !rest.contains('\t'))
    };
    let is_numbered = |line: &&str| {
        let line = line.trim_start_matches(['-', '"']);
        line.starts_with(|c: char| c.is_ascii_digit())
    };
    let numbered = Vec::from_iter(uncommented(text).filter(is_numbered));
    2 * numbered.iter().filter(|line| is_hex(line)).count() > numbered.len()
}

/// Like `01-50` or `111-366.`, where a path from hex to hex is like `0101-0203`.
fn is_dice_range(word: &str) -> bool {
    let low = word.split_once('-').map(|(low, _)| low);
    word.ends_with('.') || low.is_some_and(|low| (1..4).contains(&low.len()))
}

fn is_link(line: &str) -> bool {
    !line.contains(' ') && line.contains("://") && line.contains('#')
}

fn is_code(line: &str) -> bool {
    let is_word = !line.contains(' ') || !line.contains(char::is_lowercase);
    let starts_with_edition = line.starts_with(|c: char| c.is_ascii_digit());
    is_link(line) || is_word && starts_with_edition && line.len() > 8
}
