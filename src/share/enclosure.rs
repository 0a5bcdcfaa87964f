//! The cliff file, carried inside the referee's pictures and page.

use std::io::{Read, Write};

use data_encoding::BASE64;
use flate2::read::ZlibDecoder;
use flate2::write::ZlibEncoder;
use flate2::{Compression, Crc};

use crate::text::MOST_BYTES;
use crate::{Cliff, Error, Result, cliff_file};

const PNG_SIGNATURE: &[u8] = b"\x89PNG\r\n\x1a\n";
/// The signature and the header chunk, which every PNG starts with.
const PNG_HEAD: usize = 33;
/// An international text chunk, its keyword, and that it is compressed and has no language.
const CHUNK_HEAD: &[u8] = b"iTXtcragsmith\0\x01\0\0\0";
const SCRIPT: &str = r#"<script type="application/x-cragsmith">"#;

/// A cliff file, compressed once for all the sheets that carry it. It holds every secret.
#[derive(Debug, Clone)]
pub struct Enclosure(Vec<u8>);

impl Enclosure {
    pub fn new(cliff: &Cliff) -> Self {
        Self::of_json(&cliff_file::compact(cliff))
    }

    pub(crate) fn of_json(json: &str) -> Self {
        Self(deflate(json, Compression::fast()))
    }

    /// A freshly encoded picture, with the cliff file in a text chunk.
    pub fn png(&self, mut picture: Vec<u8>) -> Vec<u8> {
        let chunk = [CHUNK_HEAD, &self.0].concat();
        let mut crc = Crc::new();
        crc.update(&chunk);
        let length = (chunk.len() - 4) as u32;
        picture.splice(
            PNG_HEAD..PNG_HEAD,
            [&length.to_be_bytes(), &chunk[..], &crc.sum().to_be_bytes()].concat(),
        );
        picture
    }

    /// An element that a browser ignores, to go anywhere in a page.
    pub fn html(&self) -> String {
        format!("{SCRIPT}{}</script>", BASE64.encode(&self.0))
    }
}

/// The file that a referee's picture or page carries, if it has a sound one.
pub(crate) fn enclosed(sheet: &[u8]) -> Option<String> {
    if sheet.starts_with(PNG_SIGNATURE) {
        return from_png(sheet).ok();
    }
    let page = crate::text::decode(sheet).ok()?;
    from_html(&page).ok()
}

/// The cliff file in a picture.
pub(super) fn from_png(picture: &[u8]) -> Result<String> {
    let mut rest = &picture[PNG_SIGNATURE.len()..];
    while let Some((length, after)) = rest.split_first_chunk() {
        let Some((chunk, after)) =
            after.split_at_checked((u32::from_be_bytes(*length) as usize).saturating_add(4))
        else {
            break;
        };
        if let Some(deflated) = chunk.strip_prefix(CHUNK_HEAD) {
            return inflate(deflated).ok_or_else(damaged);
        } else if chunk.starts_with(b"IEND") {
            refuse!(
                "this picture carries no cliff. Chat services and picture editors strip that data, and players' \
                 pictures never have it. Open the share code that is printed on the topo, or ask for cliff.json"
            );
        }
        rest = after.get(4..).unwrap_or_default();
    }
    refuse!(
        Damaged,
        "this picture is cut short. Download or copy it again"
    )
}

/// The cliff file in a page.
pub(super) fn from_html(page: &str) -> Result<String> {
    let Some((_, rest)) = page.split_once(SCRIPT) else {
        refuse!(
            Damaged,
            "this carries no cliff, or is cut short. Open a whole cliff.html, topo.png or cliff.json"
        );
    };
    let packed: String = rest
        .split('<')
        .next()
        .unwrap_or_default()
        .split_whitespace()
        .collect();
    BASE64
        .decode(packed.as_bytes())
        .ok()
        .and_then(|deflated| inflate(&deflated))
        .ok_or_else(damaged)
}

fn damaged() -> Error {
    error!(
        Damaged,
        "the cliff that this carries is damaged or cut short. Copy the file again, or open its share code"
    )
}

pub(super) fn deflate(text: &str, level: Compression) -> Vec<u8> {
    let mut encoder = ZlibEncoder::new(Vec::new(), level);
    encoder
        .write_all(text.as_bytes())
        .and_then(|()| encoder.finish())
        .expect("a vector takes any write")
}

/// Nothing, if it is damaged or unpacks to more than any cliff file.
pub(super) fn inflate(deflated: &[u8]) -> Option<String> {
    let mut text = String::new();
    let size = ZlibDecoder::new(deflated)
        .take(MOST_BYTES + 1)
        .read_to_string(&mut text)
        .ok()?;
    (size as u64 <= MOST_BYTES).then_some(text)
}
