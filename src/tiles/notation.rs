//! Tiles as people write them: `123m406p`, `m123p406`, `r5p`, `一二三④⑤⑥７８９`, mjai names and tile
//! characters.

use std::fmt;

use super::{Hand, HandError, Kind, Suit, Tile};
use crate::text::Safe;

/// How many characters a message quotes on each side of a mistake.
const QUOTED: usize = 40;
const NUMERALS: &str = "一二三四五六七八九伍";

/// Text that cannot be read as tiles. It displays the cause, and the text with the mistake in
/// brackets.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{mistake} at character {}: {excerpt}", place + 1)]
pub struct NotationError {
    pub(crate) mistake: Mistake,
    pub(crate) place: usize,
    pub(crate) excerpt: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Mistake {
    Stray,
    NoSuit,
    NoNumber,
    NoSuchHonour,
    RedWithoutFive,
    RedBetweenFives,
    NoNumberAfter,
    MarkWithoutTile,
    NotAMeld,
    OpenOrClosed,
    Impossible(HandError),
    TooMany(usize),
}

impl fmt::Display for Mistake {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Stray => "a stray character",
            Self::NoSuit => "a number with no suit (m, p, s or z) after it",
            Self::NoNumber => "a suit with no number before it",
            Self::NoSuchHonour => "an honour that is not 1z to 7z",
            Self::RedWithoutFive => "a red mark with no five beside it",
            Self::RedBetweenFives => "a red mark that fits two fives (write the red one as 0)",
            Self::NoNumberAfter => "a suit with no number after it",
            Self::MarkWithoutTile => "a mark with no tile before it",
            Self::NotAMeld => "a meld that is no run, triplet or kan",
            Self::OpenOrClosed => {
                "a kan that could be open or closed (put minkan or ankan before it)"
            }
            Self::Impossible(error) => return error.fmt(f),
            Self::TooMany(count) => {
                return write!(f, "{count} tiles where 14 is the most, with the 15th");
            }
        })
    }
}

impl NotationError {
    pub(super) fn new(text: &str, (place, mistake): Placed<Mistake>) -> Self {
        let part =
            |from: usize, count| Safe(text.chars().skip(from).take(count).collect::<String>());
        let start = place.saturating_sub(QUOTED);
        let dots = |cut: bool| if cut { "…" } else { "" };
        let excerpt = format!(
            "{}{}[{}]{}{}",
            dots(start > 0),
            part(start, place - start),
            part(place, 1),
            part(place + 1, QUOTED),
            dots(text.chars().nth(place + 1 + QUOTED).is_some()),
        );
        Self { mistake, place, excerpt }
    }
}

/// Something with the place of its character in the text.
type Placed<T> = (usize, T);
type Reading<T> = Result<T, Placed<Mistake>>;

/// What one character can mean.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Symbol {
    Number(u8),
    Suit(Suit),
    Tile(Kind),
    /// `S` and `P` are suits after a number, and otherwise mjai's south and white.
    SuitOrTile(Suit, Kind),
    Red,
    Gap,
}

impl Symbol {
    fn of(character: char) -> Option<Self> {
        let honour = |number: usize| Kind::from_index(26 + number);
        let tile_from = |first: char, suit| {
            Kind::new(suit, (character as u32 - first as u32) as u8 + 1).map(Self::Tile)
        };
        Some(match character {
            '！'..='～' => return Self::of(char::from((character as u32 - 0xfee0) as u8)),
            '0'..='9' => Self::Number(character as u8 - b'0'),
            '伍' => Self::Number(5),
            'm' | 'M' | '萬' | '万' => Self::Suit(Suit::Man),
            'p' | '筒' | '餅' | '饼' => Self::Suit(Suit::Pin),
            's' | '索' | '條' | '条' => Self::Suit(Suit::Sou),
            'z' | 'Z' => Self::Suit(Suit::Honour),
            'E' | '東' | '东' | '🀀' => Self::Tile(honour(1)),
            'S' => Self::SuitOrTile(Suit::Sou, honour(2)),
            '南' | '🀁' => Self::Tile(honour(2)),
            'W' | '西' | '🀂' => Self::Tile(honour(3)),
            'N' | '北' | '🀃' => Self::Tile(honour(4)),
            'P' => Self::SuitOrTile(Suit::Pin, honour(5)),
            '白' | '🀆' => Self::Tile(honour(5)),
            'F' | '發' | '発' | '发' | '🀅' => Self::Tile(honour(6)),
            'C' | '中' | '🀄' => Self::Tile(honour(7)),
            '🀇'..='🀏' => tile_from('🀇', Suit::Man)?,
            '🀐'..='🀘' => tile_from('🀐', Suit::Sou)?,
            '🀙'..='🀡' => tile_from('🀙', Suit::Pin)?,
            '①'..='⑨' => tile_from('①', Suit::Pin)?,
            'r' | 'R' | '赤' => Self::Red,
            ',' | '、' | '・' | '+' | '"' | '\'' => Self::Gap,
            // What pasting brings along: emoji selectors, a zero-width space, a byte order mark.
            '\u{fe0e}' | '\u{fe0f}' | '\u{200b}' | '\u{feff}' => Self::Gap,
            _ if character.is_whitespace() => Self::Gap,
            _ => {
                let place = NUMERALS.chars().position(|numeral| numeral == character)?;
                Self::Number(place as u8 + 1)
            }
        })
    }
}

/// A tile, and the characters that a red mark must stand beside to belong to it.
struct Written {
    tile: Tile,
    /// Its number or its only character.
    place: usize,
    /// Its suit if that follows at once, and otherwise the same.
    end: usize,
}

/// How a text says which suit its numbers are of.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Style {
    /// `123m456p`.
    SuitAfter,
    /// `m123p456`.
    SuitBefore,
    /// `一二三④⑤⑥７８９`, as in Japanese books: numerals, circled digits and plain ones.
    ByScript,
}

impl Style {
    fn of(text: &str) -> Self {
        let symbols = || text.chars().filter_map(Symbol::of).filter(|&it| it != Symbol::Gap);
        let is_suit = |symbol| matches!(symbol, Symbol::Suit(_) | Symbol::SuitOrTile(..));
        let mut start = symbols().filter(|it| !matches!(it, Symbol::Red | Symbol::Tile(_)));
        let is_of_script = |it| NUMERALS.contains(it) || ('①'..='⑨').contains(&it);
        if matches!(start.next(), Some(Symbol::Suit(_))) {
            Self::SuitBefore
        } else if !text.is_ascii() && text.chars().any(is_of_script) && !symbols().any(is_suit) {
            Self::ByScript
        } else {
            Self::SuitAfter
        }
    }
}

/// The tiles of a text so far.
#[derive(Default)]
struct Reader {
    tiles: Vec<Written>,
    /// Those that wait for their suit.
    numbers: Vec<Placed<u8>>,
    /// The suit that was written before its numbers, and whether any has followed.
    open_suit: Option<(Placed<Suit>, bool)>,
}

impl Reader {
    fn add(&mut self, suit: Suit, (place, number): Placed<u8>, end: usize) -> Reading<()> {
        let tile = Tile::numbered(suit, number).ok_or((place, Mistake::NoSuchHonour))?;
        self.tiles.push(Written { tile, place, end });
        Ok(())
    }

    fn take(
        &mut self,
        style: Style,
        (place, character): Placed<char>,
        symbol: Symbol,
    ) -> Reading<()> {
        match (symbol, style) {
            (Symbol::Gap | Symbol::Red, _) => {}
            (Symbol::Number(number), Style::SuitAfter) => self.numbers.push((place, number)),
            (Symbol::Number(number), Style::ByScript) => {
                let suit = if NUMERALS.contains(character) { Suit::Man } else { Suit::Sou };
                self.add(suit, (place, number), place)?;
            }
            (Symbol::Number(number), Style::SuitBefore) => {
                let (suit, _) = self.open_suit.ok_or((place, Mistake::NoSuit))?;
                self.open_suit = Some((suit, true));
                self.add(suit.1, (place, number), place)?;
            }
            (Symbol::Suit(suit), Style::SuitBefore) => {
                self.end_stretch()?;
                self.open_suit = Some(((place, suit), false));
            }
            (Symbol::Suit(suit) | Symbol::SuitOrTile(suit, _), _) if !self.numbers.is_empty() => {
                for index in 0..self.numbers.len() {
                    let number @ (at, _) = self.numbers[index];
                    self.add(suit, number, if at + 1 == place { place } else { at })?;
                }
                self.numbers.clear();
            }
            (Symbol::Suit(_), _) => return Err((place, Mistake::NoNumber)),
            (Symbol::Tile(kind) | Symbol::SuitOrTile(_, kind), _) => {
                self.end_stretch()?;
                self.tiles.push(Written { tile: kind.into(), place, end: place });
            }
        }
        Ok(())
    }

    /// Refuses a number or a suit that is left without the other.
    fn end_stretch(&mut self) -> Reading<()> {
        match (self.numbers.last(), self.open_suit.take()) {
            (Some(&(last, _)), _) => Err((last, Mistake::NoSuit)),
            (_, Some(((place, _), false))) => Err((place, Mistake::NoNumberAfter)),
            _ => Ok(()),
        }
    }
}

/// Brackets round the whole are a pasted list. Round a part they could mean a meld.
pub(super) fn is_list(text: &str) -> bool {
    let list = text.trim().strip_prefix('[').and_then(|rest| rest.strip_suffix(']'));
    list.is_some_and(|inside| !inside.contains(['[', ']']))
}

fn read(text: &str) -> Reading<Vec<Written>> {
    let (mut reader, mut red_marks) = (Reader::default(), Vec::new());
    reader.tiles.reserve(14);
    let (style, is_list) = (Style::of(text), is_list(text));
    for (place, character) in text.chars().enumerate() {
        if is_list && matches!(character, '[' | ']') {
            continue;
        }
        let symbol = Symbol::of(character).ok_or((place, Mistake::Stray))?;
        red_marks.extend((symbol == Symbol::Red).then_some(place));
        reader.take(style, (place, character), symbol)?;
    }
    reader.end_stretch()?;
    for mark in red_marks {
        redden(&mut reader.tiles, mark).map_err(|mistake| (mark, mistake))?;
    }
    Ok(reader.tiles)
}

/// Applies the red mark at place `mark` to the five just before it or just after.
fn redden(tiles: &mut [Written], mark: usize) -> Result<(), Mistake> {
    let (earlier, later) = tiles.split_at_mut(tiles.partition_point(|it| it.place < mark));
    let red = |it: &Written| Tile::red_of(it.tile.kind()).filter(|&red| red != it.tile);
    let before =
        earlier.last_mut().filter(|it| it.end + 1 == mark).and_then(|it| Some((red(it)?, it)));
    let after =
        later.first_mut().filter(|it| it.place == mark + 1).and_then(|it| Some((red(it)?, it)));
    match (before, after) {
        (Some((one, _)), Some((other, _))) if one != other => Err(Mistake::RedBetweenFives),
        (Some((red, five)), _) | (None, Some((red, five))) => {
            five.tile = red;
            Ok(())
        }
        (None, None) => Err(Mistake::RedWithoutFive),
    }
}

/// Reads tiles in the order written.
pub(crate) fn parse_tiles(text: &str) -> Result<Vec<Tile>, NotationError> {
    let tiles = read(text).map_err(|mistake| NotationError::new(text, mistake))?;
    Ok(tiles.into_iter().map(|written| written.tile).collect())
}

/// The same, each with those of `marks` that follow it.
pub(crate) fn parse_marked(text: &str, marks: &str) -> Result<Vec<(Tile, String)>, NotationError> {
    let is_list = is_list(text);
    let is_mark = |character| marks.contains(character) && !(is_list && character == '\'');
    let read = || {
        let tiles = read(&text.replace(is_mark, " "))?;
        let mut marked: Vec<_> = tiles.iter().map(|it| (it.tile, String::new())).collect();
        for (place, mark) in text.chars().enumerate().filter(|&(_, it)| is_mark(it)) {
            let before = tiles.partition_point(|it| it.place < place).checked_sub(1);
            marked[before.ok_or((place, Mistake::MarkWithoutTile))?].1.push(mark);
        }
        Ok(marked)
    };
    read().map_err(|mistake| NotationError::new(text, mistake))
}

pub(super) fn parse_hand(text: &str) -> Result<Hand, NotationError> {
    let gather = |tiles: Vec<Written>| {
        tiles.iter().try_fold(Hand::default(), |hand, written| {
            hand.try_with(written.tile).map_err(|error| match error {
                HandError::TooMany => (written.place, Mistake::TooMany(tiles.len())),
                _ => (written.place, Mistake::Impossible(error)),
            })
        })
    };
    read(text).and_then(gather).map_err(|mistake| NotationError::new(text, mistake))
}

/// Writes tiles in the order given, with one suit letter after each stretch of a suit.
pub(crate) fn compact(tiles: impl IntoIterator<Item = Tile>) -> String {
    let mut text = String::new();
    let mut tiles = tiles.into_iter().peekable();
    while let Some(tile) = tiles.next() {
        let kind = tile.kind();
        text.push(char::from(b'0' + if tile.is_red() { 0 } else { kind.number() }));
        if tiles.peek().is_none_or(|next| next.kind().suit() != kind.suit()) {
            text.push(kind.suit().letter());
        }
    }
    text
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn every_spelling_gives_the_same_hand() {
        for text in [
            "123m406p789s1267z",
            "123m4r56p789s1267z",
            "123m45r6p789s1267z",
            "123m 4p r5p 6p 789s ESFC",
            "1m2m3m4p5pr6p7s8s9sESFC",
            "1m, 2m, 3m, 4p, 5pr, 6p, 7s, 8s, 9s, E, S, F + C",
            r#" ["1m","2m","3m","4p","5pr","6p","7s","8s","9s","E","S","F","C"]"#,
            "123M4R56P789S1267Z",
            "123M406P789SESFC",
            "１２３ｍ４０６ｐ　７８９Ｓ，１２６７ｚ",
            "一二三萬、4筒 赤5筒 6筒、7索8索9索 東南發中",
            "一万二万三万四赤伍六饼七八九条东南発中",
            "m123p406s789z1267",
            "m123 p4r56 s789 東南發中",
            "一二三④赤⑤⑥７８９東南發中",
            "一二三 ④⑤r⑥ 789 東南発中",
            "\u{feff}🀇🀈🀉🀜r🀝🀞🀖🀗🀘🀀🀁🀅🀄\u{fe0f}\r\n",
        ] {
            assert_eq!(parse_hand(text).unwrap().to_string(), "123m406p789s1267z", "{text}");
        }
    }

    #[test]
    fn all_honours_are_read_in_the_order_written() {
        for text in ["CFPNWSE", "中发白北西南東", "🀄🀅🀆🀃🀂🀁🀀"] {
            assert_eq!(compact(parse_tiles(text).unwrap()), "7654321z", "{text}");
        }
    }

    #[test]
    fn a_red_mark_between_fives_of_one_suit_is_clear_enough() {
        assert_eq!(parse_hand("5mr5m5m").unwrap().to_string(), "055m");
        assert_eq!(parse_hand("5m r5p5sr 5s").unwrap().to_string(), "5m0p05s");
    }

    #[test]
    fn messages_point_at_the_fault() {
        for (text, cause, place) in [
            ("11m23p111m", "a fifth copy of 1m", "9: 11m23p11[1]m"),
            ("0p r5p", "a second 5pr", "5: 0p r[5]p"),
            ("123456789m1234567p", "16 tiles", "16: 123456789m12345[6]7p"),
            ("東南x", "a stray character", "3: 東南[x]"),
            ("1m\x1b", "a stray character", r"3: 1m[\u{1b}]"),
            ("[123m]4p[567s]", "a stray character", "1: [[]123m]4p[567s]"),
            ("123m45", "a number with no suit", "6: 123m4[5]"),
            ("12東3m", "a number with no suit", "2: 1[2]東3m"),
            ("123ss", "a suit with no number", "5: 123s[s]"),
            ("m123ps4", "a suit with no number after", "5: m123[p]s4"),
            ("m12東3", "a number with no suit", "5: m12東[3]"),
            ("182z", "an honour that is not", "2: 1[8]2z"),
            ("4mr", "a red mark with no five", "3: 4m[r]"),
            ("r5z", "a red mark with no five", "1: [r]5z"),
            ("345mr567p", "a red mark that fits two", "5: 345m[r]567p"),
        ] {
            let message = parse_hand(text).unwrap_err().to_string();
            assert!(message.starts_with(cause), "{message}");
            assert!(message.ends_with(&format!(" at character {place}")), "{message}");
        }
    }

    #[test]
    fn a_mark_belongs_to_the_tile_before_it() {
        let marks =
            |text| Vec::from_iter(parse_marked(text, "*t'").unwrap().into_iter().map(|it| it.1));
        assert_eq!(marks("9m 1z' 4pt* 5sr"), ["", "'", "t*", ""]);
        assert_eq!(marks("1t2*3m"), ["t", "*", ""]);
        assert_eq!(marks("['1m', 'E']"), ["", ""]);
        assert!(parse_marked("*1m", "*").unwrap_err().to_string().ends_with("1: [*]1m"));
    }

    #[test]
    fn a_long_text_is_quoted_only_near_the_fault() {
        let text = format!("{0}?{0}", "1m".repeat(10_000));
        let near = "1m".repeat(20);
        let expected = format!("a stray character at character 20001: …{near}[?]{near}…");
        assert_eq!(parse_tiles(&text).unwrap_err().to_string(), expected);
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            rng_seed: proptest::test_runner::RngSeed::Fixed(1),
            ..ProptestConfig::default()
        })]

        #[test]
        fn whatever_is_read_can_be_written_and_read_again(text in "([0-9]{1,3}[mpszSP]|[r赤 ,ES中🀝５]){0,9}.?") {
            if let Ok(tiles) = parse_tiles(&text) {
                prop_assert_eq!(parse_tiles(&compact(tiles.iter().copied())), Ok(tiles));
            }
        }
    }
}
