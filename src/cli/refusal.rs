//! The library's errors in the command line's terms.

use clap::ArgMatches;
use cragsmith::view::{Rules, Units};
use cragsmith::{Error, ErrorPart, Field};

pub fn worded(error: &Error, units: Units) -> String {
    error.worded(|part| match part {
        ErrorPart::Field(field) => option(*field).into(),
        ErrorPart::Metres(metres) => units.length(*metres),
        ErrorPart::Text(_) | ErrorPart::Location(_) => part.to_string(),
    })
}

/// The units that the command was given, whichever command it is.
pub fn units(matches: &ArgMatches) -> Units {
    if let Some((_, inner)) = matches.subcommand() {
        return units(inner);
    }
    let given = matches.try_get_one("units").ok().flatten();
    let rules = matches.try_get_one::<Rules>("rules").ok().flatten();
    let usual = rules.map(|rules| rules.units());
    given.copied().or(usual).unwrap_or_default()
}

fn option(field: Field) -> &'static str {
    match field {
        Field::Name => "--name",
        Field::Theme => "--theme",
        Field::Height => "--height",
        Field::Width => "--width",
        Field::Pitches => "--pitches",
        Field::Days => "--days",
        Field::Grade => "--grade",
        Field::HexSize => "--hex-size",
        Field::Px => "--px",
        Field::Tables => "--tables",
        Field::Hex => "--hex",
        Field::Terrain => "--terrain",
        Field::HexColumn => "--hex-column",
        Field::TerrainColumn => "--terrain-column",
        Field::Map => "--map",
    }
}
