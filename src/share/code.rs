//! A share code: the edition, a tag and a value for each option that was given, the seed, and a check.

use std::fmt;

use strum::FromRepr;

use super::symbols::{Reader, Writer};
use super::{EDITION, hex_part};
use crate::cliff::{Climate, Compass, Goal, Holder, Origin, RockKind, Shape, Stocking, Way};
use crate::editions::Frozen;
use crate::recipe::{LandmarkChoice, Saga, SagaKind};
use crate::{Error, Recipe, Result};

/// All that is needed to roll a cliff again, spelt like `1X7Q-M9KD-4F2A`.
#[derive(Debug, Clone, PartialEq)]
pub struct Code {
    /// Of the generator that gives the cliff.
    pub edition: u8,
    pub recipe: Recipe,
    /// The digest of any extra tables.
    pub packs: Option<u32>,
}

impl Default for Code {
    fn default() -> Self {
        Self {
            edition: EDITION,
            recipe: Recipe::default(),
            packs: None,
        }
    }
}

/// Old codes depend on this order, so a new option goes last. There is room for any number.
#[derive(Clone, Copy, FromRepr)]
#[repr(u8)]
enum OptionTag {
    Rock,
    Shape,
    Climate,
    Theme,
    Height,
    Width,
    Pitches,
    Grade,
    Stocking,
    HexSize,
    Altitude,
    Facing,
    Label,
    Wooded,
    Cave,
    Share,
    Packs,
    RerollStance,
    RerollPitch,
    Reroll,
    Goal,
    Holder,
    Landmark,
    Name,
    Way,
    Saga,
    HexPart,
}

/// This symbol is followed by a number, and the two add up to the tag.
const LATER_TAGS: u8 = SEED - 1;
/// This symbol and those above it start the seed, and hold its top three bits. The seed runs to the check.
const SEED: u8 = 24;
pub(crate) const THEMES: &[&str] = &["weird", "classic", "expedition", "grim"];
const PARTS: &[&str] = &["name", "encounters"];

impl OptionTag {
    fn write(self, code: &mut Writer) -> &mut Writer {
        code.symbol(LATER_TAGS.min(self as u8));
        if let Some(past) = (self as u8).checked_sub(LATER_TAGS) {
            code.number(past.into());
        }
        code
    }

    fn read(symbol: u8, from: &mut Reader) -> Option<Self> {
        let past = if symbol == LATER_TAGS {
            from.number()?
        } else {
            0
        };
        Self::from_repr(symbol.checked_add(past)?)
    }
}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // Spelt out with no `..`, so that a new option cannot be left out of the code.
        let Recipe {
            seed,
            rock,
            shape,
            climate,
            theme,
            height_m,
            width_m,
            pitches,
            grade,
            stocking,
            hex_size_m,
            locale,
            rerolls,
            goal,
            holder,
            landmark,
            name,
            way,
            saga,
        } = &self.recipe;
        let crate::recipe::Locale {
            altitude_m,
            facing,
            label,
            wooded,
            cave,
            share,
            hex,
        } = locale;
        let mut code = Writer::default();
        code.symbol(self.edition);
        let numbers = [
            (OptionTag::Rock, rock.map(|rock| rock as u32)),
            (OptionTag::Shape, shape.map(|shape| shape as u32)),
            (OptionTag::Climate, climate.map(|climate| climate as u32)),
            (OptionTag::Height, height_m.map(u32::from)),
            (OptionTag::Width, width_m.map(u32::from)),
            (OptionTag::Pitches, pitches.map(u32::from)),
            (OptionTag::Grade, grade.map(u32::from)),
            (
                OptionTag::Stocking,
                (*stocking != Stocking::default()).then_some(*stocking as u32),
            ),
            (OptionTag::HexSize, hex_size_m.map(u32::from)),
            (OptionTag::Altitude, altitude_m.map(u32::from)),
            (OptionTag::Facing, facing.map(|facing| facing as u32)),
            (OptionTag::Share, share.map(u32::from)),
            (OptionTag::Packs, self.packs),
            (OptionTag::Way, way.map(|way| way as u32)),
            (OptionTag::Goal, goal.map(|goal| goal as u32)),
            (OptionTag::Holder, holder.map(|holder| holder as u32)),
            (
                OptionTag::Landmark,
                landmark.map(|choice| choice.0.map_or(0, |kind| kind as u32 + 1)),
            ),
        ];
        for (tag, number) in numbers {
            number.inspect(|number| tag.write(&mut code).number(*number));
        }
        for (tag, text) in [
            (OptionTag::Theme, theme),
            (OptionTag::Label, label),
            (OptionTag::Name, name),
        ] {
            text.as_ref()
                .inspect(|text| tag.write(&mut code).text(text, THEMES));
        }
        for (tag, holds) in [(OptionTag::Wooded, wooded), (OptionTag::Cave, cave)] {
            holds.then(|| tag.write(&mut code));
        }
        if let Some(Saga { of, seed }) = saga {
            OptionTag::Saga.write(&mut code).number(*of as u32);
            code.number(*seed);
        }
        if let Some(part) = hex {
            hex_part::write(OptionTag::HexPart.write(&mut code), part);
        }
        for part in rerolls {
            let numbered = |letter| {
                part.strip_prefix(letter)?
                    .parse()
                    .ok()
                    .filter(|n: &u32| part[1..] == n.to_string())
            };
            match (numbered('S'), numbered('P')) {
                (Some(number), _) => OptionTag::RerollStance.write(&mut code).number(number),
                (_, Some(number)) => OptionTag::RerollPitch.write(&mut code).number(number),
                _ => OptionTag::Reroll.write(&mut code).text(part, PARTS),
            }
        }
        // Seeds of 32 bits are padded, so that every default cliff's code is three groups of four.
        let places = (u64::BITS - seed.leading_zeros())
            .saturating_sub(3)
            .div_ceil(5)
            .max(6);
        let digit = |place: u32| (u128::from(*seed) >> (5 * place) & 31) as u8;
        code.symbol(SEED + digit(places));
        for place in (0..places).rev() {
            code.symbol(digit(place));
        }
        f.pad(&code.spelt())
    }
}

impl std::str::FromStr for Code {
    type Err = Error;

    /// Reads a code, or a link that ends in `#` and a code.
    fn from_str(typed: &str) -> Result<Self> {
        let mut symbols = Reader::new(super::fragment(typed))?;
        let edition = symbols.symbol().unwrap_or_default();
        if edition == super::MOUNTAIN_MARK {
            refuse!(Conflict, "this is a mountain's code, and not a cliff's");
        }
        let frozen = Frozen::of(edition)?;
        let code = Self::read(edition, &mut symbols).ok_or(error!(
            Damaged,
            "cragsmith never made this share code. Check it for typos"
        ))?;
        // An old edition has its own limits.
        if frozen.is_none() {
            code.recipe.check()?;
        }
        Ok(code)
    }
}

impl Code {
    /// The code that a cliff was rolled from, whatever has been done to it since.
    pub fn of(origin: &Origin) -> Self {
        Self {
            edition: origin.edition,
            recipe: origin.recipe.clone(),
            packs: origin.packs.as_ref().map(|packs| packs.digest),
        }
    }

    fn read(edition: u8, from: &mut Reader) -> Option<Self> {
        let mut recipe = Recipe::default();
        let mut packs = None;
        let mut symbol = from.symbol()?;
        while symbol < SEED {
            match OptionTag::read(symbol, from)? {
                OptionTag::Rock => recipe.rock = Some(from.one_of(RockKind::ALL)?),
                OptionTag::Shape => recipe.shape = Some(from.one_of(Shape::ALL)?),
                OptionTag::Climate => recipe.climate = Some(from.one_of(Climate::ALL)?),
                OptionTag::Theme => recipe.theme = Some(from.text(THEMES)?),
                OptionTag::Height => recipe.height_m = Some(from.number()?),
                OptionTag::Width => recipe.width_m = Some(from.number()?),
                OptionTag::Pitches => recipe.pitches = Some(from.number()?),
                OptionTag::Grade => recipe.grade = Some(from.number()?),
                OptionTag::Stocking => recipe.stocking = from.one_of(Stocking::ALL)?,
                OptionTag::HexSize => recipe.hex_size_m = Some(from.number()?),
                OptionTag::Altitude => recipe.locale.altitude_m = Some(from.number()?),
                OptionTag::Facing => recipe.locale.facing = Some(from.one_of(Compass::ALL)?),
                OptionTag::Label => recipe.locale.label = Some(from.text(THEMES)?),
                OptionTag::Goal => recipe.goal = Some(from.one_of(Goal::ALL)?),
                OptionTag::Holder => recipe.holder = Some(from.one_of(Holder::ALL)?),
                OptionTag::Landmark => recipe.landmark = Some(from.one_of(&LandmarkChoice::all())?),
                OptionTag::Name => recipe.name = Some(from.text(THEMES)?),
                OptionTag::Way => recipe.way = Some(from.one_of(Way::ALL)?),
                OptionTag::Saga => {
                    recipe.saga = Some(Saga {
                        of: from.one_of(SagaKind::ALL)?,
                        seed: from.number()?,
                    })
                }
                OptionTag::HexPart => recipe.locale.hex = Some(hex_part::read(from)?.into()),
                OptionTag::Wooded => recipe.locale.wooded = true,
                OptionTag::Cave => recipe.locale.cave = true,
                OptionTag::Share => recipe.locale.share = Some(from.number()?),
                OptionTag::Packs => packs = Some(from.number()?),
                OptionTag::RerollStance => {
                    recipe.rerolls.push(format!("S{}", from.number::<u32>()?))
                }
                OptionTag::RerollPitch => {
                    recipe.rerolls.push(format!("P{}", from.number::<u32>()?))
                }
                OptionTag::Reroll => recipe.rerolls.push(from.text(PARTS)?),
            }
            symbol = from.symbol()?;
        }
        recipe.seed = (symbol - SEED).into();
        while let Some(digit) = from.symbol() {
            recipe.seed = recipe.seed.checked_mul(32)? | u64::from(digit);
        }
        Some(Self {
            edition,
            recipe,
            packs,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::super::symbols::letter;
    use super::*;
    use crate::dice::Stream;
    use crate::recipe::{Axial, Claim, HexPart, Landform, Locale, OtherHex, Sides, Tenure, Town};

    fn plain(seed: u64) -> Code {
        Code {
            recipe: Recipe {
                seed,
                ..Recipe::default()
            },
            ..Code::default()
        }
    }

    fn hex_part() -> HexPart {
        let other = |hex: &str, label: Option<&str>| OtherHex {
            hex: hex.into(),
            at: Axial(-99_999, 4),
            way: Compass::West,
            landform: Landform::Shaft,
            label: label.map(Into::into),
        };
        let sides = Sides { power: 2, rival: 1 };
        HexPart {
            at: Axial(7, -3),
            massif: Axial(-1, 0),
            town: Some(Town {
                label: Some("Ærøby".into()),
                ..Town::default()
            }),
            site: Some(200),
            claim: Some(Claim {
                tenure: Tenure::Wild,
                sides,
                seat: Some(other("0007", None)),
            }),
            errand_to: Some(other("-01-02", Some("High Pass"))),
            errand_from: Some((other("100100100100", None), sides)),
            ..HexPart::default()
        }
    }

    fn elaborate() -> Code {
        let locale = Locale {
            altitude_m: Some(8000),
            facing: Some(Compass::NorthWest),
            label: Some("Ærø's Peak #2, 山".into()),
            wooded: true,
            cave: true,
            share: Some(2),
            hex: Some(hex_part().into()),
        };
        let recipe = Recipe {
            seed: u64::MAX,
            rock: Some(RockKind::Ice),
            shape: Some(Shape::Peak),
            climate: Some(Climate::Underground),
            theme: Some("gothic".into()),
            height_m: Some(1500),
            width_m: Some(256),
            pitches: None,
            grade: Some(6),
            stocking: Stocking::Bare,
            hex_size_m: Some(16),
            locale,
            goal: Some(Goal::Pass),
            holder: Some(Holder::Nobody),
            landmark: LandmarkChoice::all().pop(),
            name: Some("Ærø".into()),
            saga: Some(Saga {
                of: SagaKind::Mountain,
                seed: u32::MAX,
            }),
            way: Some(Way::Down),
            rerolls: ["S4", "name", "P170", "encounters", "S4", "S04", "weather"]
                .map(String::from)
                .into(),
        };
        Code {
            recipe,
            packs: Some(u32::MAX),
            edition: EDITION,
        }
    }

    #[test]
    fn a_code_carries_every_option() {
        let mut by_pitches = plain(7);
        (by_pitches.recipe.pitches, by_pitches.recipe.theme) = (Some(75), Some("classic".into()));
        for code in (0..64)
            .map(|bit| plain(1 << bit))
            .chain([plain(0), by_pitches, elaborate()])
        {
            assert_eq!(code.to_string().parse(), Ok(code));
        }
    }

    #[test]
    fn a_default_code_is_three_groups_of_four_and_never_over_32_characters() {
        assert_eq!(
            [0, u32::MAX.into(), u64::MAX].map(|seed| plain(seed).to_string().len()),
            [14, 14, 23]
        );
    }

    #[test]
    fn a_code_is_read_as_people_pass_it_on() {
        let spelt = plain(1 << 20).to_string();
        let typed = [
            format!("  {}\n", spelt.to_lowercase()),
            spelt.replace('-', ""),
            spelt.replace('-', " – "),
            spelt.replace('0', "o").replace('1', "l"),
            format!("https://example.org/cragsmith/?a=b#{spelt}"),
            format!("<https://example.org/#{spelt}>."),
            format!("`{spelt}`"),
        ];
        for typed in typed {
            assert_eq!(typed.parse(), Ok(plain(1 << 20)), "{typed}");
        }
    }

    #[test]
    fn every_single_slip_is_caught() {
        for code in [plain(42), plain(0xdead_beef), elaborate()] {
            let spelt: Vec<char> = code.to_string().chars().filter(|c| *c != '-').collect();
            let caught = |slip: &dyn Fn(&mut Vec<char>)| {
                let mut typed = spelt.clone();
                slip(&mut typed);
                assert!(
                    typed == spelt
                        || String::from_iter(&typed)
                            .parse::<Code>()
                            .unwrap_err()
                            .to_string()
                            .contains("typo")
                );
            };
            for at in 0..spelt.len() {
                caught(&|typed| _ = typed.remove(at));
                caught(&|typed| typed.swap(at, at.saturating_sub(1)));
                for other in (0..32).map(letter) {
                    caught(&|typed| typed[at] = other);
                    caught(&|typed| typed.insert(at, other));
                }
            }
        }
    }

    #[test]
    fn another_edition_is_named() {
        let mut code = Writer::default();
        code.symbol(EDITION + 1).symbol(SEED);
        assert!(
            code.spelt()
                .parse::<Code>()
                .unwrap_err()
                .to_string()
                .contains(&format!("edition {}", EDITION + 1))
        );
    }

    #[test]
    fn whatever_passes_the_check_is_refused_or_read_soundly() {
        let mut dice = Stream::new(5);
        let mut sound = 0;
        for _ in 0..20_000 {
            let mut code = Writer::default();
            code.symbol(EDITION);
            for _ in 0..dice.die(24) {
                code.symbol(dice.below(32) as u8);
            }
            if let Ok(code) = code.spelt().parse::<Code>() {
                assert_eq!(code.to_string().parse(), Ok(code));
                sound += 1;
            }
        }
        assert!(sound > 1000);
    }
}
