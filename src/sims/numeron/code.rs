//! Codes, replies and the size of the game.

use std::fmt;

use arrayvec::ArrayVec;

use crate::text::Safe;

pub(super) const MAX_SYMBOLS: usize = 16;
/// Ten distinct symbols would already pass [`MAX_CODES`].
pub(super) const MAX_DIGITS: usize = 9;
const MAX_CODES: u64 = 1_000_000;

/// Codes of `digits` distinct symbols out of `symbols`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Game {
    digits: usize,
    symbols: usize,
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum GameError {
    #[error("the number of symbols must be from 2 to {MAX_SYMBOLS}")]
    Symbols,
    #[error("a code's symbols are distinct, so the digits must be from 1 to {0}")]
    Digits(usize),
    #[error("that game has {0} codes, and the limit is {MAX_CODES}")]
    TooLarge(u64),
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum CodeError {
    #[error("a code has {expected} symbols, not {found}")]
    Length { expected: usize, found: usize },
    #[error("'{}' is not one of the symbols 0 to {last:X}", Safe(.found))]
    Foreign { found: char, last: usize },
    #[error("'{0}' appears twice")]
    Repeat(char),
}

impl Game {
    pub(crate) fn new(digits: usize, symbols: usize) -> Result<Self, GameError> {
        if !(2..=MAX_SYMBOLS).contains(&symbols) {
            return Err(GameError::Symbols);
        }
        if !(1..=symbols).contains(&digits) {
            return Err(GameError::Digits(symbols));
        }
        let game = Self { digits, symbols };
        if game.size() > MAX_CODES { Err(GameError::TooLarge(game.size())) } else { Ok(game) }
    }

    pub(crate) fn digits(self) -> usize {
        self.digits
    }

    pub(crate) fn symbols(self) -> usize {
        self.symbols
    }

    /// The number of codes.
    pub(crate) fn size(self) -> u64 {
        (0..self.digits).map(|used| (self.symbols - used) as u64).product()
    }

    /// Every code, lowest first.
    pub(super) fn codes(self) -> impl Iterator<Item = Code> {
        (0..self.size()).map(move |rank| self.code(rank))
    }

    /// The code with `rank` codes below it.
    pub(crate) fn code(self, mut rank: u64) -> Code {
        let mut unused: ArrayVec<usize, MAX_SYMBOLS> = (0..self.symbols).collect();
        let mut block = self.size();
        (0..self.digits).fold(Code::EMPTY, |code, _| {
            block /= unused.len() as u64;
            let symbol = unused.remove((rank / block) as usize);
            rank %= block;
            code.followed_by(symbol)
        })
    }

    /// Reads a code in either case, ignoring spaces.
    pub(crate) fn parse(self, text: &str) -> Result<Code, CodeError> {
        let mut code = Code::EMPTY;
        for typed in text.chars().filter(|c| !c.is_whitespace()) {
            let foreign = CodeError::Foreign { found: typed, last: self.symbols - 1 };
            let symbol = typed.to_digit(self.symbols as u32).ok_or(foreign)? as usize;
            if code.holds(symbol) {
                return Err(CodeError::Repeat(typed));
            }
            code = code.followed_by(symbol);
        }
        match usize::from(code.length) {
            found if found == self.digits => Ok(code),
            found => Err(CodeError::Length { expected: self.digits, found }),
        }
    }

    pub(crate) fn winning_reply(self) -> Reply {
        Reply { eat: self.digits, bite: 0 }
    }

    /// Whether any secret could give this reply to a call.
    pub(crate) fn allows(self, Reply { eat, bite }: Reply) -> bool {
        let shared = eat.saturating_add(bite);
        let lone_bite_has_no_place = bite == 1 && eat == self.digits - 1;
        shared <= self.digits && 2 * self.digits - shared <= self.symbols && !lone_bite_has_no_place
    }
}

/// A secret or a call.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Code {
    /// Four bits a symbol, the first symbol highest.
    packed: u64,
    held: u16,
    length: u8,
}

impl Code {
    pub(super) const EMPTY: Self = Self { packed: 0, held: 0, length: 0 };

    pub(super) fn followed_by(self, symbol: usize) -> Self {
        Self {
            packed: self.packed << 4 | symbol as u64,
            held: self.held | 1 << symbol,
            length: self.length + 1,
        }
    }

    pub(super) fn symbols(self) -> impl Iterator<Item = usize> {
        (0..self.length).rev().map(move |place| (self.packed >> (4 * place) & 0xf) as usize)
    }

    /// A bit for each symbol in the code.
    pub(super) fn held(self) -> u16 {
        self.held
    }

    fn holds(self, symbol: usize) -> bool {
        self.held & 1 << symbol != 0
    }

    /// What the holder of this secret answers.
    pub(crate) fn reply_to(self, call: Self) -> Reply {
        let eat =
            self.symbols().zip(call.symbols()).filter(|(ours, theirs)| ours == theirs).count();
        Reply { eat, bite: (self.held & call.held).count_ones() as usize - eat }
    }
}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:01$X}", self.packed, self.length.into())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Reply {
    /// Right symbols in the right place.
    pub(crate) eat: usize,
    /// Right symbols in the wrong place.
    pub(crate) bite: usize,
}

impl fmt::Display for Reply {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} EAT {} BITE", self.eat, self.bite)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn replies_count_right_and_wrong_places() {
        let code = |text| Game::new(3, 16).unwrap().parse(text).unwrap();
        assert_eq!(code("765").reply_to(code("746")), Reply { eat: 1, bite: 1 });
        assert_eq!(code("0 a F").to_string(), "0AF");
    }

    #[test]
    fn the_allowed_replies_are_those_that_occur() {
        for (digits, symbols) in [(1, 2), (2, 2), (3, 3), (3, 4), (4, 6), (3, 10)] {
            let game = Game::new(digits, symbols).unwrap();
            assert!(game.codes().is_sorted_by(|a, b| a < b));
            for reply in (0..36).map(|n| Reply { eat: n / 6, bite: n % 6 }) {
                let occurs = game.codes().any(|secret| secret.reply_to(game.code(0)) == reply);
                assert_eq!(game.allows(reply), occurs, "{reply} in {game:?}");
            }
        }
    }
}
