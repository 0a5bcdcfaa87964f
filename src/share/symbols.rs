//! The letters of a share code: Crockford's base 32, which has no I, L, O or U to misread.

use crate::Result;

const ALPHABET: &[u8; 32] = b"0123456789ABCDEFGHJKMNPQRSTVWXYZ";
const GROUP: usize = 4;
const CHECK_SYMBOLS: usize = 4;
/// Room for every option and a thousand rerolls.
const MOST_SYMBOLS: usize = 50_000;
/// Set on each symbol of a number but the last.
const MORE: u8 = 16;

/// Text is spelt with a symbol for each of these, and the three after them.
const LETTERS: &str = "abcdefghijklmnopqrstuvwxyz -'";
const CAPITAL: u8 = 29;
const ANY_CHARACTER: u8 = 30;
const END: u8 = 31;

/// A 20-bit CRC. It catches every slip within four neighbouring symbols, and all but one in a million of the rest.
fn check(symbols: &[u8]) -> [u8; CHECK_SYMBOLS] {
    const POLYNOMIAL: u32 = 0x1b_5827;
    let mut crc = 0xf_ffff;
    for symbol in symbols {
        crc ^= u32::from(*symbol) << 15;
        for _ in 0..5 {
            crc = if crc & 0x8_0000 == 0 {
                crc << 1
            } else {
                crc << 1 ^ POLYNOMIAL
            };
        }
    }
    [15, 10, 5, 0].map(|shift| (crc >> shift & 31) as u8)
}

pub fn letter(symbol: u8) -> char {
    ALPHABET[usize::from(symbol)].into()
}

/// A letter's value, as people type it.
pub fn symbol(letter: char) -> Option<u8> {
    let letter = match letter.to_ascii_uppercase() {
        'O' => '0',
        'I' | 'L' => '1',
        letter => letter,
    };
    ALPHABET
        .iter()
        .position(|known| char::from(*known) == letter)
        .map(|at| at as u8)
}

#[derive(Default)]
pub struct Writer(Vec<u8>);

impl Writer {
    pub fn symbol(&mut self, symbol: u8) -> &mut Self {
        self.0.push(symbol);
        self
    }

    pub fn number(&mut self, mut number: u32) {
        while number >= MORE.into() {
            self.symbol(MORE | (number % 16) as u8);
            number /= 16;
        }
        self.symbol(number as u8);
    }

    /// One of the `usual` words takes one symbol. Any other text is spelt out.
    pub fn text(&mut self, text: &str, usual: &[&str]) {
        if let Some(at) = usual.iter().position(|word| *word == text) {
            return self.number(at as u32 + 1);
        }
        self.number(0);
        for character in text.chars() {
            match LETTERS.find(character.to_ascii_lowercase()) {
                Some(at) if character.is_ascii_uppercase() => self.0.extend([CAPITAL, at as u8]),
                Some(at) => self.0.push(at as u8),
                None => self.symbol(ANY_CHARACTER).number(character.into()),
            }
        }
        self.symbol(END);
    }

    /// With its check, in groups that are easy to read out.
    pub fn spelt(mut self) -> String {
        self.0.extend(check(&self.0));
        let groups: Vec<String> = self
            .0
            .chunks(GROUP)
            .map(|group| group.iter().copied().map(letter).collect())
            .collect();
        groups.join("-")
    }
}

pub struct Reader(std::vec::IntoIter<u8>);

impl Reader {
    /// Refuses a code that fails its check. Dashes and spaces, of any kind, mean nothing.
    pub fn new(typed: &str) -> Result<Self> {
        let is_gap = |c: char| {
            c.is_whitespace()
                || matches!(c, '-' | '\u{2010}'..='\u{2015}' | '\u{2212}' | '\u{200b}')
        };
        let mut symbols = Vec::new();
        for letter in typed.chars().filter(|c| !is_gap(*c)) {
            match symbol(letter) {
                Some(_) if symbols.len() == MOST_SYMBOLS => {
                    refuse!(Damaged, "that is too long for a share code")
                }
                Some(symbol) => symbols.push(symbol),
                None => refuse!(
                    Damaged,
                    "a share code never has `{letter}` in it. Check it for a typo"
                ),
            }
        }
        if symbols.len() < CHECK_SYMBOLS + 2 {
            refuse!(
                Damaged,
                "that is too short for a share code. Check that it was copied whole"
            );
        }
        let given = symbols.split_off(symbols.len() - CHECK_SYMBOLS);
        if given != check(&symbols) {
            refuse!(
                Damaged,
                "this share code has a typo: a character is wrong, missing or out of place. Check it and try again"
            );
        }
        Ok(Self(symbols.into_iter()))
    }

    pub fn symbol(&mut self) -> Option<u8> {
        self.0.next()
    }

    pub fn number<T: TryFrom<u64>>(&mut self) -> Option<T> {
        let mut number = 0;
        for shift in (0..32).step_by(4) {
            let symbol = self.symbol()?;
            number |= u64::from(symbol % MORE) << shift;
            if symbol < MORE {
                return number.try_into().ok();
            }
        }
        None
    }

    pub fn one_of<T: Copy>(&mut self, all: &[T]) -> Option<T> {
        all.get(self.number::<usize>()?).copied()
    }

    pub fn text(&mut self, usual: &[&str]) -> Option<String> {
        if let Some(at) = self.number::<usize>()?.checked_sub(1) {
            return usual.get(at).map(|word| (*word).into());
        }
        let letter = |symbol: u8| LETTERS.chars().nth(symbol.into());
        let mut text = String::new();
        loop {
            text.push(match self.symbol()? {
                END => return Some(text),
                CAPITAL => letter(self.symbol()?)?.to_ascii_uppercase(),
                ANY_CHARACTER => char::from_u32(self.number()?)?,
                symbol => letter(symbol)?,
            });
        }
    }
}
