//! What the places pay.

use std::fmt;
use std::str::FromStr;

use super::{Length, Rules};
use crate::tiles::Players;

/// Tenhou's rooms: the sign in a log's rule, the names, and what first and second pay in east-south.
const TENHOU_ROOMS: [(char, &[&str], [f32; 2]); 4] = [
    ('般', &["ippan", "general"], [30.0, 15.0]),
    ('上', &["joukyuu", "upper"], [60.0, 15.0]),
    ('特', &["tokujou"], [75.0, 30.0]),
    ('鳳', &["phoenix", "houou"], [90.0, 45.0]),
];
const DANS: &str = "初二三四五六七八九十";
/// Mahjong Soul's rooms, with what first and second pay in east-south and in east.
const SOUL_ROOMS: [(&str, [f32; 2], [f32; 2]); 5] = [
    ("bronze", [35.0, 15.0], [25.0, 10.0]),
    ("silver", [55.0, 25.0], [35.0, 15.0]),
    ("gold", [95.0, 45.0], [55.0, 25.0]),
    ("jade", [125.0, 60.0], [70.0, 35.0]),
    ("throne", [135.0, 65.0], [75.0, 35.0]),
];
/// Its ranks, with what fourth loses at each number of stars, in east-south and in east.
const SOUL_RANKS: [(&str, [f32; 3], [f32; 3]); 5] = [
    ("novice", [15.0; 3], [15.0; 3]),
    ("adept", [35.0, 55.0, 75.0], [25.0, 35.0, 45.0]),
    ("expert", [95.0, 115.0, 135.0], [55.0, 65.0, 75.0]),
    ("master", [180.0, 195.0, 210.0], [95.0, 105.0, 115.0]),
    ("saint", [225.0, 240.0, 255.0], [125.0, 135.0, 145.0]),
];
/// Among three, second gets nothing. What first gets in each of Tenhou's rooms, in east-south.
const TENHOU_FIRST_OF_THREE: [f32; 4] = [45.0, 75.0, 105.0, 135.0];
/// The same in Mahjong Soul's, and what third loses at each rank, in east-south and in east.
const SOUL_FIRST_OF_THREE: [[f32; 2]; 5] =
    [[45.0, 30.0], [75.0, 45.0], [120.0, 70.0], [175.0, 90.0], [255.0, 135.0]];
const SOUL_LAST_OF_THREE: [[[f32; 3]; 2]; 5] = [
    [[15.0; 3], [15.0; 3]],
    [[35.0, 55.0, 75.0], [25.0, 35.0, 45.0]],
    [[95.0, 115.0, 135.0], [55.0, 65.0, 75.0]],
    [[180.0, 205.0, 230.0], [95.0, 110.0, 125.0]],
    [[255.0, 280.0, 305.0], [140.0, 155.0, 175.0]],
];
const SOUL_THIRD: f32 = -5.0;
const THRONE: usize = 4;
/// What the top rank plays for there, whatever the scores, in east-south and in east.
const CELESTIAL: [[f32; 4]; 2] = [[50.0, 20.0, -20.0, -50.0], [30.0, 10.0, -10.0, -30.0]];
/// How logs name those rooms and ranks: in English, Japanese, Chinese and Korean.
const SOUL_ROOM_NAMES: [&[&str]; 5] = [
    &["bronze room", "銅の間", "铜之间", "銅之間", "동탁"],
    &["silver room", "銀の間", "银之间", "銀之間", "은탁"],
    &["gold room", "金の間", "金之间", "金之間", "금탁"],
    &["jade room", "玉の間", "玉之间", "玉之間", "옥탁"],
    &["throne room", "王座の間", "王座间", "王座間", "王座之间", "王座之間", "왕좌탁"],
];
const SOUL_RANK_NAMES: [&[&str]; 5] = [
    &["novice", "初心", "초심"],
    &["adept", "雀士", "작사"],
    &["expert", "雀傑", "雀杰", "작걸"],
    &["master", "雀豪", "작호"],
    &["saint", "雀聖", "雀圣", "작성"],
];
const CELESTIAL_NAMES: [&str; 3] = ["celestial", "魂天", "혼천"];
const STARS: [[&str; 5]; 3] =
    [["1", "１", "i", "ⅰ", "一"], ["2", "２", "ii", "ⅱ", "二"], ["3", "３", "iii", "ⅲ", "三"]];
/// Equal steps, so that playing for these is playing for the mean place.
const EVEN: [f32; 4] = [90.0, 30.0, -30.0, -90.0];
const EVEN_OF_THREE: [f32; 3] = [90.0, 0.0, -90.0];
const LARGEST: f32 = 10_000.0;

/// What each place is worth: a room and rank, such as `tenhou-phoenix-7` or `soul-jade-master-1`, or
/// a number for each, such as `90/45/0/-135`. The default is `90/30/-30/-90`, or `90/0/-90` for three.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Prizes(Scheme);

/// Rooms and ranks are places in the tables above.
#[derive(Debug, Clone, Copy, PartialEq)]
enum Scheme {
    Fixed([f32; 4]),
    FixedOfThree([f32; 3]),
    /// The first kyu is dan 0, the second -1, and so on.
    Tenhou {
        room: usize,
        dan: i8,
    },
    Soul {
        room: usize,
        rank: usize,
        stars: usize,
    },
    Celestial,
}

/// Text that names no [`Prizes`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[error("expected {}", Prizes::FORMS)]
#[non_exhaustive]
pub struct UnknownPrizes;

impl Prizes {
    pub(crate) const FORMS: &str = "four numbers from the highest down, such as 90/45/0/-135, or three for a three-player game; or \
        tenhou-ROOM-DAN (ippan, joukyuu, tokujou or phoenix; 1 to 10, or 1k to 9k); or \
        soul-ROOM-RANK-STARS (bronze, silver, gold, jade or throne; novice, adept, expert, master or saint; 1 to 3); or \
        soul-throne-celestial";
    /// The scale that bots are compared on.
    #[cfg(feature = "arena")]
    pub(crate) const PHOENIX_7: Self = Self(Scheme::Tenhou { room: 3, dan: 7 });

    /// Whether they are known for a game of so many `players`.
    pub fn fit(self, players: Players) -> bool {
        match (self.0, players) {
            (Scheme::Fixed(prizes), Players::Three) => prizes == EVEN,
            (Scheme::FixedOfThree(_), Players::Four) | (Scheme::Celestial, Players::Three) => false,
            _ => true,
        }
    }

    /// What they come to in a game of so many `players`, as it is to be shown.
    pub(crate) fn among(self, players: Players) -> Self {
        match (self.0, players) {
            (Scheme::Fixed(_) | Scheme::Celestial, Players::Three) => {
                Self(Scheme::FixedOfThree(EVEN_OF_THREE))
            }
            (Scheme::FixedOfThree(_), Players::Four) => Self::default(),
            _ => self,
        }
    }

    /// What each place pays under `rules`, with zero for a place that the game lacks. Prizes that do
    /// not [fit](Self::fit) pay as the default does.
    pub fn under(self, rules: &Rules) -> [f32; 4] {
        if rules.players == Players::Four {
            return self.by_place(rules.length);
        }
        let east = usize::from(rules.length == Length::East);
        let [first, second, third] = match self.0 {
            Scheme::FixedOfThree(prizes) => prizes,
            Scheme::Fixed(_) | Scheme::Celestial => EVEN_OF_THREE,
            Scheme::Tenhou { room, dan } => {
                let half = [TENHOU_FIRST_OF_THREE[room], 0.0, tenhou_loss(dan)];
                half.map(|prize| prize / [1.0, 1.5][east])
            }
            Scheme::Soul { room, rank, stars } => {
                [SOUL_FIRST_OF_THREE[room][east], 0.0, -SOUL_LAST_OF_THREE[rank][east][stars - 1]]
            }
        };
        [first, second, third, 0.0]
    }

    /// What each place pays in a four-player game of this length.
    pub fn by_place(self, length: Length) -> [f32; 4] {
        let is_east = length == Length::East;
        match self.0 {
            Scheme::Fixed(prizes) => prizes,
            Scheme::FixedOfThree(_) => EVEN,
            Scheme::Tenhou { room, dan } => {
                let [first, second] = TENHOU_ROOMS[room].2;
                let half = [first, second, 0.0, tenhou_loss(dan)];
                if is_east { half.map(|prize| prize / 1.5) } else { half }
            }
            Scheme::Soul { room, rank, stars } => {
                let ((_, half, east), (_, half_losses, east_losses)) =
                    (SOUL_ROOMS[room], SOUL_RANKS[rank]);
                let ([first, second], losses) =
                    if is_east { (east, east_losses) } else { (half, half_losses) };
                [first, second, SOUL_THIRD, -losses[stars - 1]]
            }
            Scheme::Celestial => CELESTIAL[usize::from(is_east)],
        }
    }

    /// What each point of the final score adds, over the starting score.
    pub fn per_point(self) -> f32 {
        if matches!(self.0, Scheme::Soul { .. }) { 1e-3 } else { 0.0 }
    }

    /// The gap from first to last, against that of the default.
    pub(crate) fn spread(self, rules: &Rules) -> f32 {
        let prizes = self.under(rules);
        (prizes[0] - prizes[rules.players.count() - 1]).max(1.0) / (EVEN[0] - EVEN[3])
    }

    /// Those of one of Tenhou's rooms and a rank, as its logs name them: `鳳南喰赤` and `七段`.
    pub(crate) fn on_tenhou(room: &str, rank: &str) -> Option<Self> {
        let room = room.trim_start_matches(['四', '三']);
        let room = TENHOU_ROOMS.iter().position(|&(sign, ..)| room.starts_with(sign))?;
        let mut letters = rank.trim().chars();
        let dan = match (letters.next()?, letters.as_str()) {
            (number, "段") => DANS.chars().position(|dan| dan == number)? as i8 + 1,
            (number @ '１'..='９', "級") => ('１' as i32 - number as i32) as i8,
            (number @ '1'..='9', "級") => ('1' as i32 - number as i32) as i8,
            ('新', "人") => -8,
            // The top rank has nothing at stake, and is played like the one below.
            ('天', "鳳" | "鳳位") => 10,
            _ => return None,
        };
        Some(Self(Scheme::Tenhou { room, dan }))
    }

    /// The same on Mahjong Soul, in any of its languages: `Jade Room South` and `Master I`,
    /// `玉の間南喰赤` and `雀豪★1`, or `玉之间四人南` and `雀豪一星`.
    pub(crate) fn on_mahjong_soul(room: &str, rank: &str) -> Option<Self> {
        let (room, rank) = (room.to_lowercase(), rank.trim().to_lowercase());
        let is_named = |names: &[&str]| names.iter().any(|name| room.contains(name));
        let room = SOUL_ROOM_NAMES.into_iter().position(is_named)?;
        if CELESTIAL_NAMES.iter().any(|name| rank.starts_with(name)) {
            return Some(Self(Scheme::celestial(room)));
        }
        let (rank, stars) = SOUL_RANK_NAMES.iter().enumerate().find_map(|(place, names)| {
            Some((place, names.iter().find_map(|name| rank.strip_prefix(name))?))
        })?;
        let stars = stars.trim_matches([' ', '　', '★', '☆', '星']);
        let stars = 1 + STARS.iter().position(|names| names.contains(&stars))?;
        Some(Self(Scheme::Soul { room, rank, stars }))
    }
}

impl Scheme {
    /// Below the Throne Room the top rank plays for the points of Saint 3.
    fn celestial(room: usize) -> Self {
        if room == THRONE {
            Self::Celestial
        } else {
            Self::Soul { room, rank: SOUL_RANKS.len() - 1, stars: 3 }
        }
    }
}

impl Default for Prizes {
    fn default() -> Self {
        Self(Scheme::Fixed(EVEN))
    }
}

/// What last place gets in east-south.
fn tenhou_loss(dan: i8) -> f32 {
    f32::from(-(dan + 2).max(0)) * 15.0
}

fn fixed(text: &str) -> Option<Scheme> {
    let number = |text: &str| text.trim().parse().ok().filter(|prize: &f32| prize.abs() <= LARGEST);
    let prizes: Vec<_> = text.split(['/', ',']).map(number).collect::<Option<_>>()?;
    let scheme = match prizes[..] {
        [first, second, third, fourth] => Scheme::Fixed([first, second, third, fourth]),
        [first, second, third] => Scheme::FixedOfThree([first, second, third]),
        _ => return None,
    };
    prizes.is_sorted_by(|a, b| a >= b).then_some(scheme)
}

fn preset(text: &str) -> Option<Scheme> {
    let count = |text: &str, most| text.parse().ok().filter(|count| (1..=most).contains(count));
    let soul_room = |room| SOUL_ROOMS.iter().position(|&(name, ..)| name == room);
    match Vec::from_iter(text.split(['-', '_', ' ']))[..] {
        ["tenhou", room, rank] => Some(Scheme::Tenhou {
            room: TENHOU_ROOMS.iter().position(|(_, names, _)| names.contains(&room))?,
            dan: match rank.strip_suffix('k') {
                Some(kyu) => 1 - count(kyu, 9)?,
                None => count(rank.trim_end_matches('d'), 10)?,
            },
        }),
        ["soul", room, "celestial"] => Some(Scheme::celestial(soul_room(room)?)),
        ["soul", room, rank, stars] => Some(Scheme::Soul {
            room: soul_room(room)?,
            rank: SOUL_RANKS.iter().position(|&(name, ..)| name == rank)?,
            stars: count(stars, 3)? as usize,
        }),
        _ => None,
    }
}

impl FromStr for Prizes {
    type Err = UnknownPrizes;

    fn from_str(text: &str) -> Result<Self, UnknownPrizes> {
        let text = text.trim().to_lowercase().replace('−', "-");
        fixed(&text).or_else(|| preset(&text)).map(Self).ok_or(UnknownPrizes)
    }
}

/// As it is parsed.
impl fmt::Display for Prizes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&match self.0 {
            Scheme::Fixed(prizes) => prizes.map(|prize| prize.to_string()).join("/"),
            Scheme::FixedOfThree(prizes) => prizes.map(|prize| prize.to_string()).join("/"),
            Scheme::Tenhou { room, dan } => {
                let rank = if dan > 0 { dan.to_string() } else { format!("{}k", 1 - dan) };
                format!("tenhou-{}-{rank}", TENHOU_ROOMS[room].1[0])
            }
            Scheme::Soul { room, rank, stars } => {
                format!("soul-{}-{}-{stars}", SOUL_ROOMS[room].0, SOUL_RANKS[rank].0)
            }
            Scheme::Celestial => "soul-throne-celestial".to_owned(),
        })
    }
}

impl serde::Serialize for Prizes {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> serde::Deserialize<'de> for Prizes {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn three_players_have_tables_of_their_own() {
        for (name, half, east) in [
            ("tenhou-phoenix-7", [135.0, 0.0, -135.0], [90.0, 0.0, -90.0]),
            ("soul-jade-master-2", [175.0, 0.0, -205.0], [90.0, 0.0, -110.0]),
            ("30/0/-10", [30.0, 0.0, -10.0], [30.0, 0.0, -10.0]),
            ("90/30/-30/-90", [90.0, 0.0, -90.0], [90.0, 0.0, -90.0]),
        ] {
            let prizes: Prizes = name.parse().unwrap();
            let paid =
                |length| prizes.under(&Rules::TENHOU_SANMA.with_length(length))[..3].to_vec();
            assert_eq!([Length::EastSouth, Length::East].map(paid), [half, east]);
            assert!(prizes.fit(Players::Three) && prizes.to_string() == name);
        }
        let fits = |name: &str, players| name.parse::<Prizes>().unwrap().fit(players);
        assert!(!fits("30/0/-10", Players::Four) && !fits("90/45/0/-135", Players::Three));
    }

    #[test]
    fn rooms_and_ranks_pay_what_the_sites_do() {
        for (name, half, east) in [
            ("tenhou-phoenix-7", [90.0, 45.0, 0.0, -135.0], [60.0, 30.0, 0.0, -90.0]),
            ("tenhou-ippan-2k", [30.0, 15.0, 0.0, -15.0], [20.0, 10.0, 0.0, -10.0]),
            ("soul-jade-master-1", [125.0, 60.0, -5.0, -180.0], [70.0, 35.0, -5.0, -95.0]),
            ("soul-throne-celestial", [50.0, 20.0, -20.0, -50.0], [30.0, 10.0, -10.0, -30.0]),
            ("10/0/0/-10", [10.0, 0.0, 0.0, -10.0], [10.0, 0.0, 0.0, -10.0]),
        ] {
            let prizes: Prizes = name.parse().unwrap();
            assert_eq!(
                [Length::EastSouth, Length::East].map(|length| prizes.by_place(length)),
                [half, east]
            );
            assert_eq!(prizes.to_string(), name);
        }
        for wrong in ["tenhou-phoenix-11", "soul-jade-master-0", "1/2/3/4", "2/1", "nan/0/0/0"] {
            assert_eq!(wrong.parse::<Prizes>(), Err(UnknownPrizes), "{wrong}");
        }
    }
}
