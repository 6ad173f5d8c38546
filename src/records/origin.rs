//! Where a game came from, what its id tells, and the order of games.

use std::cmp::Ordering;

use serde::{Deserialize, Serialize};

#[cfg(any(feature = "app", feature = "logs"))]
use super::link;
use super::{Date, Record};

/// What messages call a log that came in no file.
#[cfg(any(feature = "app", feature = "logs"))]
const NOT_FILES: [&str; 4] = ["", "stdin", "pasted", "the log"];

/// The first file that a game came in.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Origin {
    /// Without its folders, which are nobody else's business. For a download, the game's id.
    pub(crate) file: String,
    /// The game's number in it, from 1.
    pub(crate) game: usize,
}

#[cfg(any(feature = "app", feature = "logs"))]
impl Origin {
    /// That of game number `game` in `source`, if that is a file.
    pub(super) fn of(source: &str, game: usize) -> Option<Self> {
        let is_file = !NOT_FILES.contains(&source) && !link::is_link(source);
        is_file.then(|| Self { file: split_path(source).1.to_owned(), game })
    }
}

/// A site's name for a game.
#[derive(Debug, Clone, Copy)]
pub(super) struct GameId<'a> {
    #[cfg_attr(not(feature = "logs"), expect(dead_code))]
    pub(super) text: &'a str,
    pub(super) date: Date,
    /// Tenhou's lobby, unless it is the ranked one.
    lobby: Option<u32>,
}

impl<'a> GameId<'a> {
    /// The first in a link or a file's name.
    pub(super) fn within(text: &'a str) -> Option<Self> {
        let words = text.split(|letter: char| !letter.is_ascii_alphanumeric() && letter != '-');
        words.into_iter().find_map(Self::in_word)
    }

    fn in_word(text: &'a str) -> Option<Self> {
        let is_number = |part: &str| part.bytes().all(|byte| byte.is_ascii_digit());
        let parts: Vec<_> = text.split('-').collect();
        // Such as `2030010121gm-00a9-0000-0123abcd`: the hour, the type of game and the lobby.
        let tenhou = parts.windows(4).find_map(|parts| {
            let hour = parts[0].strip_suffix("gm")?;
            let date = Date::from_tenhou_hour(&hour[hour.len().checked_sub(10)?..])?;
            let lobby = parts[2].trim_start_matches(char::is_alphabetic).parse().ok();
            Some(Self { text, date, lobby: lobby.filter(|&lobby| lobby > 0) })
        });
        // A day and then a UUID.
        let is_soul = |parts: &&[&str]| {
            parts.iter().map(|part| part.len()).eq([6, 8, 4, 4, 4, 12]) && is_number(parts[0])
        };
        tenhou.or_else(|| {
            let date = Date::from_soul_day(parts.windows(6).find(is_soul)?[0])?;
            Some(Self { text, date, lobby: None })
        })
    }
}

impl Record {
    /// Takes the date and the lobby from a game's id in `text`, where they are not known yet.
    pub(crate) fn learn_from_id(&mut self, text: &str) {
        if let Some(id) = GameId::within(text) {
            self.date = self.date.or(Some(id.date));
            self.lobby = self.lobby.or(id.lobby);
        }
    }

    /// Notes the path or link that the game has been read from. A file is also the game's origin,
    /// unless the log names an earlier one.
    #[cfg(any(feature = "app", feature = "logs"))]
    pub(crate) fn came_from(&mut self, source: &str) {
        source.clone_into(&mut self.source);
        if let (None, Some(origin)) = (&self.origin, Origin::of(source, self.number)) {
            // A file of many games may be named after its first.
            if self.number == 1 {
                self.learn_from_id(&origin.file);
            }
            self.origin = Some(origin);
        }
    }

    /// Its place among other games. Those that one file holds go by the names that they had before.
    pub(crate) fn order(&self) -> GameOrder {
        match &self.origin {
            Some(Origin { file, game }) => {
                GameOrder::new(self.date, format!("{}{file}", split_path(&self.source).0), *game)
            }
            None => GameOrder::new(self.date, &self.source, self.number),
        }
    }
}

/// The folders with their last separator, and the name. Paths come from browsers and archives too,
/// so either separator counts on any system.
fn split_path(path: &str) -> (&str, &str) {
    path.split_at(path.rfind(['/', '\\']).map_or(0, |at| at + 1))
}

/// The key by which games are listed: by date, and after those the games without one. Then names go
/// in natural order, `game2` before `game10`, and then the games of one file by their numbers.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct GameOrder {
    date: Option<Date>,
    name: String,
    number: usize,
}

impl GameOrder {
    pub(crate) fn new(date: Option<Date>, name: impl Into<String>, number: usize) -> Self {
        Self { date, name: name.into(), number }
    }
}

impl Ord for GameOrder {
    fn cmp(&self, other: &Self) -> Ordering {
        ((self.date.is_none(), self.date).cmp(&(other.date.is_none(), other.date)))
            .then_with(|| natord::compare_ignore_case(&self.name, &other.name))
            .then_with(|| (&self.name, self.number).cmp(&(&other.name, other.number)))
    }
}

impl PartialOrd for GameOrder {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ids_are_found_in_links_and_names() {
        let hour = "2030-01-01T21:00:00+09:00";
        for (text, expected) in [
            ("https://tenhou.net/0/?log=2030010121gm-00a9-0000-0123abcd&tw=1", Some((hour, None))),
            ("my-2030010121gm-0009-1234-0123abcd&tw=1.mjlog", Some((hour, Some(1234)))),
            ("2030010121gm-0009-15008-x0123abcd4567.json", Some((hour, Some(15008)))),
            ("?paipu=300102-01234567-89ab-cdef-0123-456789abcdef_a1", Some(("2030-01-02", None))),
            ("2030013321gm-00a9-0000-0123abcd", None),
            ("300102-1.json", None),
        ] {
            let found = GameId::within(text).map(|id| (id.date.to_string(), id.lobby));
            assert_eq!(found, expected.map(|(date, lobby)| (date.to_owned(), lobby)), "{text}");
        }
    }

    #[test]
    fn games_go_by_date_and_then_by_name_and_number() {
        let key = |date: &str, name, number| GameOrder::new(date.parse().ok(), name, number);
        let games = [
            key("2029-12-31", "z", 1),
            key("2030-01-01", "game9", 1),
            key("2030-01-01", "game10", 1),
            key("", "game2", 2),
            key("", "game2", 10),
            key("", "Game3", 1),
            key("", "game10", 1),
        ];
        assert!(games.is_sorted_by(|a, b| a < b));
    }
}
