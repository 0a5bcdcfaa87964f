//! A hex's part in its range, as the symbols of a share code.

use super::symbols::{Reader, Writer};
use crate::cliff::Compass;
use crate::recipe::{
    Axial, Claim, Going, HexPart, Landform, MOST_POWERS, OtherHex, Sides, Tenure, Town, WayRound,
};

/// A hex's number of this many digits, with a 1 before it, still fits in a code's number.
const MOST_DIGITS: usize = 9;

pub fn write(code: &mut Writer, part: &HexPart) {
    // Spelt out with no `..`, so that nothing can be left out of the code.
    let HexPart {
        at,
        massif,
        landform,
        round,
        town,
        site,
        claim,
        errand_to,
        errand_from,
    } = part;
    write_step(code, Axial::default(), *at);
    write_step(code, Axial::default(), *massif);
    code.number(*landform as u32);
    code.number(round.hours.into());
    code.number(round.side as u32);
    code.number(round.going as u32);
    write_flags(
        code,
        &[
            town.is_some(),
            site.is_some(),
            claim.is_some(),
            errand_to.is_some(),
            errand_from.is_some(),
        ],
    );
    if let Some(town) = town {
        write_step(code, *at, town.at);
        code.number(town.way.map_or(0, |way| way as u32 + 1));
        write_label(code, &town.label);
    }
    site.inspect(|site| code.number((*site).into()));
    if let Some(claim) = claim {
        code.number(2 * claim.tenure as u32 + u32::from(claim.seat.is_some()));
        write_sides(code, claim.sides);
        (claim.seat.iter()).for_each(|seat| write_other(code, *at, seat));
    }
    errand_to.iter().for_each(|end| write_other(code, *at, end));
    if let Some((start, sides)) = errand_from {
        write_other(code, *at, start);
        write_sides(code, *sides);
    }
}

pub fn read(from: &mut Reader) -> Option<HexPart> {
    let at = read_step(from, Axial::default())?;
    let mut part = HexPart {
        at,
        massif: read_step(from, Axial::default())?,
        landform: from.one_of(Landform::ALL)?,
        round: WayRound {
            hours: from.number()?,
            side: from.one_of(Compass::ALL)?,
            going: from.one_of(Going::ALL)?,
        },
        ..HexPart::default()
    };
    let [has_town, is_site, is_claimed, starts_errand, ends_errand] = read_flags(from)?;
    if has_town {
        part.town = Some(Town {
            at: read_step(from, at)?,
            way: match from.number::<usize>()?.checked_sub(1) {
                Some(way) => Some(*Compass::ALL.get(way)?),
                None => None,
            },
            label: read_label(from)?,
        });
    }
    if is_site {
        part.site = Some(from.number()?);
    }
    if is_claimed {
        let both: usize = from.number()?;
        part.claim = Some(Claim {
            tenure: *Tenure::ALL.get(both / 2)?,
            sides: read_sides(from)?,
            seat: match both % 2 {
                0 => None,
                _ => Some(read_other(from, at)?),
            },
        });
    }
    if starts_errand {
        part.errand_to = Some(read_other(from, at)?);
    }
    if ends_errand {
        part.errand_from = Some((read_other(from, at)?, read_sides(from)?));
    }
    Some(part)
}

/// Five fit in one symbol.
fn write_flags(code: &mut Writer, flags: &[bool; 5]) {
    let bits = flags.iter().enumerate();
    code.symbol(bits.map(|(bit, flag)| u8::from(*flag) << bit).sum());
}

fn read_flags(from: &mut Reader) -> Option<[bool; 5]> {
    let bits = from.symbol()?;
    Some(std::array::from_fn(|bit| bits >> bit & 1 == 1))
}

/// Small steps either way are small numbers: 0, -1, 1, -2.
fn write_step(code: &mut Writer, start: Axial, end: Axial) {
    for step in [end.0.wrapping_sub(start.0), end.1.wrapping_sub(start.1)] {
        code.number((step << 1 ^ step >> 31).cast_unsigned());
    }
}

fn read_step(from: &mut Reader, start: Axial) -> Option<Axial> {
    let mut step = || {
        let number: u32 = from.number()?;
        Some((number >> 1).cast_signed() ^ -(number & 1).cast_signed())
    };
    Some(Axial(
        start.0.wrapping_add(step()?),
        start.1.wrapping_add(step()?),
    ))
}

fn write_sides(code: &mut Writer, sides: Sides) {
    code.number(u32::from(sides.power) * u32::from(MOST_POWERS) + u32::from(sides.rival));
}

fn read_sides(from: &mut Reader) -> Option<Sides> {
    let both: u8 = from.number()?;
    Some(Sides {
        power: both / MOST_POWERS,
        rival: both % MOST_POWERS,
    })
}

/// Having no label is the usual word, which takes one symbol.
fn write_label(code: &mut Writer, label: &Option<String>) {
    code.text(label.as_deref().unwrap_or_default(), &[""]);
}

fn read_label(from: &mut Reader) -> Option<Option<String>> {
    Some(Some(from.text(&[""])?).filter(|label| !label.is_empty()))
}

fn write_other(code: &mut Writer, here: Axial, other: &OtherHex) {
    let hex = &other.hex;
    let digits = (hex.len() <= MOST_DIGITS).then(|| format!("1{hex}").parse().ok());
    match digits.flatten() {
        Some(number) => code.number(number),
        None => {
            code.number(0);
            code.text(hex, &[]);
        }
    }
    write_step(code, here, other.at);
    code.number(other.way as u32);
    code.number(other.landform as u32);
    write_label(code, &other.label);
}

fn read_other(from: &mut Reader, here: Axial) -> Option<OtherHex> {
    Some(OtherHex {
        hex: match from.number::<u32>()? {
            0 => from.text(&[])?,
            number => number.to_string().strip_prefix('1')?.into(),
        },
        at: read_step(from, here)?,
        way: from.one_of(Compass::ALL)?,
        landform: from.one_of(Landform::ALL)?,
        label: read_label(from)?,
    })
}
