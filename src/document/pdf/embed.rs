//! A face as PDF objects: only the glyphs used, and the letters that each stands for.

use pdf_writer::types::{CidFontType, FontFlags, SystemInfo, UnicodeCmap};
use pdf_writer::{Name, Rect, Ref, Str};
use skrifa::MetadataProvider;
use skrifa::string::StringId;
use subsetter::GlyphRemapper;

use super::file::File;
use super::shaper::UsedFace;

const IDENTITY: SystemInfo = SystemInfo {
    registry: Str(b"Adobe"),
    ordering: Str(b"Identity"),
    supplement: 0,
};

impl File {
    pub fn embed(&mut self, in_use: &UsedFace) -> Ref {
        let mut subset = GlyphRemapper::new();
        let glyphs: Vec<u8> = in_use
            .used
            .iter()
            .flat_map(|used| subset.remap(used.glyph).to_be_bytes())
            .collect();
        let outlines = subsetter::subset(in_use.font.data().as_bytes(), 0, &subset)
            .expect("the embedded fonts are sound");
        let mut letters = UnicodeCmap::new(Name(b"Letters"), IDENTITY);
        for (code, used) in in_use
            .used
            .iter()
            .enumerate()
            .filter(|(_, used)| !used.letters.is_empty())
        {
            letters.pair_with_multiple(code as u16, used.letters.chars());
        }
        // A subset's name starts with six capitals that tell it from other subsets of the face.
        let digest = xxhash_rust::xxh3::xxh3_64(&outlines).to_le_bytes();
        let mut name: String = digest[..6]
            .iter()
            .map(|byte| char::from(b'A' + byte % 26))
            .chain(['+'])
            .collect();
        name.extend(
            in_use
                .font
                .localized_strings(StringId::POSTSCRIPT_NAME)
                .take(1)
                .flat_map(|found| found.chars()),
        );
        let name = Name(name.as_bytes());

        let [glyphs, outlines, letters] =
            [&glyphs[..], &outlines, &letters.finish()].map(|data| self.stream(data));
        let [font, descendant, descriptor] = [(); 3].map(|()| self.next.bump());
        self.pdf
            .type0_font(font)
            .base_font(name)
            .encoding_predefined(Name(b"Identity-H"))
            .descendant_font(descendant)
            .to_unicode(letters);
        self.pdf
            .cid_font(descendant)
            .subtype(CidFontType::Type2)
            .base_font(name)
            .system_info(IDENTITY)
            .font_descriptor(descriptor)
            .cid_to_gid_map_stream(glyphs)
            .widths()
            .consecutive(0, in_use.used.iter().map(|used| used.width));
        let metrics = &in_use.metrics;
        let bounds = in_use.metrics.bounds.unwrap_or_default();
        self.pdf
            .font_descriptor(descriptor)
            .name(name)
            .flags(FontFlags::SYMBOLIC)
            .bbox(Rect::new(
                bounds.x_min,
                bounds.y_min,
                bounds.x_max,
                bounds.y_max,
            ))
            .italic_angle(metrics.italic_angle)
            .ascent(metrics.ascent)
            .descent(metrics.descent)
            .cap_height(metrics.cap_height.unwrap_or(metrics.ascent))
            .stem_v(80.0)
            .font_file2(outlines);
        font
    }
}
