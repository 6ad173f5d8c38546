//! What a game's walls and seating follow from.

use std::str::FromStr;
use std::{fmt, io};

use chacha20::ChaCha20Rng;
use rand::rngs::SysRng;
use rand::seq::SliceRandom;
use rand::{Rng, RngExt, SeedableRng, TryRng};

use crate::game::{Rules, Situation, Table, Wall};
use crate::stats::generator;

const GAME: &str = "game:";

/// The seed of all of a server's games.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Seed {
    /// For games that are to be repeated. A client could find it from its own tiles.
    Number(u64),
    /// Written as a number too large for the first kind.
    Secret(Secret),
    /// Every table deals this one game again.
    Game(Secret),
}

/// The seed of one game.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum GameSeed {
    Numbered {
        seed: u64,
        game: u64,
    },
    /// It tells nothing of the server's other games, so the log can be passed on.
    Secret(Secret),
}

/// A key for ChaCha20, so that no number of tiles seen gives away another.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Secret(u128);

/// What a secret's stream is drawn for. Each use has a stream of its own.
enum Purpose {
    Game(u64),
    Seating,
    Wall(u64),
}

impl Secret {
    fn stream(self, purpose: Purpose) -> ChaCha20Rng {
        let (kind, number): (u64, u64) = match purpose {
            Purpose::Game(number) => (0, number),
            Purpose::Seating => (1, 0),
            Purpose::Wall(hand) => (2, hand),
        };
        let key = [&self.0.to_le_bytes()[..], &kind.to_le_bytes(), &number.to_le_bytes()].concat();
        ChaCha20Rng::from_seed(std::array::from_fn(|byte| key[byte]))
    }
}

impl Seed {
    /// The one given, or else 128 bits of the system's randomness.
    pub(crate) fn or_random(given: Option<Self>) -> io::Result<Self> {
        let random = || {
            let mut bytes = [0; 16];
            SysRng
                .try_fill_bytes(&mut bytes)
                .map_err(|error| io::Error::other(error.to_string()))?;
            Ok(Self::Secret(Secret(u128::from_le_bytes(bytes))))
        };
        given.map_or_else(random, Ok)
    }

    /// That of the game with this number.
    pub(crate) fn of_game(self, game: u64) -> GameSeed {
        match self {
            Self::Number(seed) => GameSeed::Numbered { seed, game },
            Self::Secret(secret) => {
                GameSeed::Secret(Secret(secret.stream(Purpose::Game(game)).random()))
            }
            Self::Game(secret) => GameSeed::Secret(secret),
        }
    }
}

impl GameSeed {
    /// What deals the game again, for its log. A number would give away all the other games too,
    /// and whoever chose it has it.
    pub(crate) fn for_log(self) -> Option<String> {
        let Self::Secret(secret) = self else { return None };
        Some(Seed::Game(secret).to_string())
    }

    /// Shuffles the `players` into their seats, and sets up their table.
    pub(super) fn deal<T>(self, rules: Rules, players: &mut [T]) -> Table {
        match self {
            Self::Numbered { seed, game } => {
                let mut dice = generator(seed, game);
                let table = Table::new(rules, dice.next_u64());
                players.shuffle(&mut dice);
                table
            }
            Self::Secret(secret) => {
                players.shuffle(&mut secret.stream(Purpose::Seating));
                Table::with_walls(rules, Situation::starting(&rules), move |hand| {
                    Wall::shuffled_by(&mut secret.stream(Purpose::Wall(hand.number())), &rules)
                })
            }
        }
    }
}

impl FromStr for Seed {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let by_size =
            |number| u64::try_from(number).map_or(Self::Secret(Secret(number)), Self::Number);
        let seed = match text.strip_prefix(GAME) {
            Some(game) if game.len() == 32 => {
                u128::from_str_radix(game, 16).ok().map(Secret).map(Self::Game)
            }
            _ => text.parse().ok().map(by_size),
        };
        seed.ok_or("expected a whole number, or a seed that was printed or logged")
    }
}

impl fmt::Display for Seed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(seed) => write!(f, "{seed}"),
            Self::Secret(Secret(secret)) => write!(f, "{secret}"),
            Self::Game(Secret(secret)) => write!(f, "{GAME}{secret:032x}"),
        }
    }
}

impl serde::Serialize for Seed {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Number(seed) => crate::exact::serialize(seed, serializer),
            Self::Secret(_) | Self::Game(_) => serializer.collect_str(self),
        }
    }
}

#[cfg(test)]
mod tests {
    use ahash::HashSet;

    use super::*;
    use crate::game::{Event, Step};
    use crate::tiles::Seat;

    /// The seating, and the first dealer's tiles.
    fn opening(seed: &str, game: u64) -> String {
        let mut players = [0, 1, 2, 3];
        let mut table =
            seed.parse::<Seed>().unwrap().of_game(game).deal(Rules::TENHOU, &mut players);
        while !matches!(table.step(), Step::Event(Event::StartHand(_))) {}
        format!("{players:?} {}", table.board(Seat::ALL[0]).hand())
    }

    #[test]
    fn a_logged_seed_keeps_dealing_the_same_game() {
        let logged = "game:000102030405060708090a0b0c0d0e0f";
        assert_eq!(opening(logged, 1), "[2, 3, 0, 1] 89m3469p11129s34z");
        let seed = Seed::or_random(None).unwrap();
        assert_eq!(opening(&seed.of_game(3).for_log().unwrap(), 1), opening(&seed.to_string(), 3));
    }

    #[test]
    fn every_bit_of_a_secret_and_every_game_deals_anew() {
        let by_bit = (0..128).map(|bit| opening(&(u128::MAX ^ 1 << bit).to_string(), 1));
        let by_game = (1..=128).map(|game| opening(&u128::MAX.to_string(), game));
        assert_eq!(by_bit.chain(by_game).collect::<HashSet<_>>().len(), 256);
        assert_ne!(Seed::or_random(None).unwrap(), Seed::or_random(None).unwrap());
    }
}
