//! The shapes that cross to the page. `web/types` turns their schema into TypeScript at every build.

use cragsmith::Presentation;
use cragsmith::range::Reading;
use schemars::JsonSchema;
use schemars::generate::SchemaSettings;

use crate::{Shown, draw, edit, key, own_tables, picture, pins, play, range};

/// Whatever these hold is included.
#[derive(JsonSchema)]
#[expect(dead_code, reason = "only its schema is wanted")]
struct Shapes {
    change: edit::Change,
    cliff: Shown,
    drawing: draw::Drawing<'static>,
    stroke: cragsmith::front::draw::Stroke,
    stroked: draw::Stroked,
    input: edit::Input,
    key: key::Key<'static>,
    layer: picture::Layer,
    menus: pins::Menus,
    own_tables: own_tables::OwnTables,
    part: picture::Part,
    presentation: Presentation,
    range: range::Listing,
    reading: Reading,
    roster: play::Roster,
    setup: play::Setup,
    sighted: play::Sighted,
    sort: cragsmith::front::text::Sort,
    table_files: crate::stored_tables::TableFiles,
    turn: play::Turn<'static>,
}

/// It is a test so that none of it is built into the module.
#[test]
fn write_schema() -> std::io::Result<()> {
    let generator = SchemaSettings::draft07().for_serialize().into_generator();
    let schema = generator.into_root_schema_for::<Shapes>();
    std::fs::write("../target/shapes.json", crate::write(&schema))
}

/// The themes are left out of the modules, and served beside them.
#[test]
fn write_themes() -> std::io::Result<()> {
    let texts = cragsmith::front::tables::THEME_TEXTS;
    let mut named = texts.iter().filter(|(theme, _)| !theme.is_empty());
    named.try_for_each(|(theme, text)| std::fs::write(format!("../target/theme-{theme}.txt"), text))
}
