//! What the four places pay.

use std::fmt;
use std::str::FromStr;

use super::Length;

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
const SOUL_THIRD: f32 = -5.0;
/// Equal steps, so that playing for these is playing for the mean place.
const EVEN: [f32; 4] = [90.0, 30.0, -30.0, -90.0];
const LARGEST: f32 = 10_000.0;

/// What first to fourth place are worth: a room and rank, such as `tenhou-phoenix-7` or
/// `soul-jade-master-1`, or four numbers, such as `90/45/0/-135`. The default is `90/30/-30/-90`.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Prizes(Scheme);

/// Rooms and ranks are places in the tables above.
#[derive(Debug, Clone, Copy, PartialEq)]
enum Scheme {
    Fixed([f32; 4]),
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
}

/// Text that names no [`Prizes`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[error("expected {}", Prizes::FORMS)]
#[non_exhaustive]
pub struct UnknownPrizes;

impl Prizes {
    pub(crate) const FORMS: &str = "four numbers from the highest down, such as 90/45/0/-135; or \
        tenhou-ROOM-DAN (ippan, joukyuu, tokujou or phoenix; 1 to 10, or 1k to 9k); or \
        soul-ROOM-RANK-STARS (bronze, silver, gold, jade or throne; novice, adept, expert, master or saint; 1 to 3)";
    /// The scale that bots are compared on.
    pub(crate) const PHOENIX_7: Self = Self(Scheme::Tenhou { room: 3, dan: 7 });

    /// What each place pays in a game of this length.
    pub fn by_place(self, length: Length) -> [f32; 4] {
        let is_east = length == Length::East;
        match self.0 {
            Scheme::Fixed(prizes) => prizes,
            Scheme::Tenhou { room, dan } => {
                let [first, second] = TENHOU_ROOMS[room].2;
                let half = [first, second, 0.0, f32::from(-(dan + 2).max(0)) * 15.0];
                if is_east { half.map(|prize| prize / 1.5) } else { half }
            }
            Scheme::Soul { room, rank, stars } => {
                let ((_, half, east), (_, half_losses, east_losses)) =
                    (SOUL_ROOMS[room], SOUL_RANKS[rank]);
                let ([first, second], losses) =
                    if is_east { (east, east_losses) } else { (half, half_losses) };
                [first, second, SOUL_THIRD, -losses[stars - 1]]
            }
        }
    }

    /// What each point of the final score adds, over the starting score.
    pub fn per_point(self) -> f32 {
        if matches!(self.0, Scheme::Soul { .. }) { 1e-3 } else { 0.0 }
    }

    /// The gap from first to fourth, against that of the default.
    pub(crate) fn spread(self, length: Length) -> f32 {
        let [first, .., fourth] = self.by_place(length);
        (first - fourth).max(1.0) / (EVEN[0] - EVEN[3])
    }

    /// Those of a `room` and `rank` as logs name them: `鳳南喰赤` and `七段`, or `Jade Room South` and
    /// `Master 1`.
    pub(crate) fn of_room(room: &str, rank: &str) -> Option<Self> {
        let sign = room.chars().next()?;
        let Some(tenhou) = TENHOU_ROOMS.iter().position(|room| room.0 == sign) else {
            return format!("soul-{}-{rank}", room.split_once(" Room")?.0).parse().ok();
        };
        let mut letters = rank.chars();
        let dan = match (letters.next()?, letters.as_str()) {
            (number, "段") => DANS.chars().position(|dan| dan == number)? as i8 + 1,
            (number @ '１'..='９', "級") => ('１' as i32 - number as i32) as i8,
            ('新', "人") => -8,
            // The top rank has nothing at stake, and is played like the one below.
            ('天', "鳳" | "鳳位") => 10,
            _ => return None,
        };
        Some(Self(Scheme::Tenhou { room: tenhou, dan }))
    }
}

impl Default for Prizes {
    fn default() -> Self {
        Self(Scheme::Fixed(EVEN))
    }
}

fn fixed(text: &str) -> Option<Scheme> {
    let number = |text: &str| text.trim().parse().ok().filter(|it: &f32| it.abs() <= LARGEST);
    let prizes: Vec<_> = text.split(['/', ',']).map(number).collect::<Option<_>>()?;
    let prizes: [f32; 4] = prizes.try_into().ok()?;
    prizes.is_sorted_by(|a, b| a >= b).then_some(Scheme::Fixed(prizes))
}

fn preset(text: &str) -> Option<Scheme> {
    let count = |text: &str, most| text.parse().ok().filter(|it| (1..=most).contains(it));
    match Vec::from_iter(text.split(['-', '_', ' ']))[..] {
        ["tenhou", room, rank] => Some(Scheme::Tenhou {
            room: TENHOU_ROOMS.iter().position(|it| it.1.contains(&room))?,
            dan: match rank.strip_suffix('k') {
                Some(kyu) => 1 - count(kyu, 9)?,
                None => count(rank.trim_end_matches('d'), 10)?,
            },
        }),
        ["soul", room, rank, stars] => Some(Scheme::Soul {
            room: SOUL_ROOMS.iter().position(|it| it.0 == room)?,
            rank: SOUL_RANKS.iter().position(|it| it.0 == rank)?,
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
            Scheme::Tenhou { room, dan } => {
                let rank = if dan > 0 { dan.to_string() } else { format!("{}k", 1 - dan) };
                format!("tenhou-{}-{rank}", TENHOU_ROOMS[room].1[0])
            }
            Scheme::Soul { room, rank, stars } => {
                format!("soul-{}-{}-{stars}", SOUL_ROOMS[room].0, SOUL_RANKS[rank].0)
            }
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
    fn rooms_and_ranks_pay_what_the_sites_do() {
        for (name, half, east) in [
            ("tenhou-phoenix-7", [90.0, 45.0, 0.0, -135.0], [60.0, 30.0, 0.0, -90.0]),
            ("tenhou-ippan-2k", [30.0, 15.0, 0.0, -15.0], [20.0, 10.0, 0.0, -10.0]),
            ("soul-jade-master-1", [125.0, 60.0, -5.0, -180.0], [70.0, 35.0, -5.0, -95.0]),
            ("10/0/0/-10", [10.0, 0.0, 0.0, -10.0], [10.0, 0.0, 0.0, -10.0]),
        ] {
            let prizes: Prizes = name.parse().unwrap();
            assert_eq!(
                [Length::EastSouth, Length::East].map(|it| prizes.by_place(it)),
                [half, east]
            );
            assert_eq!(prizes.to_string(), name);
        }
        for wrong in ["tenhou-phoenix-11", "soul-jade-master-0", "1/2/3/4", "3/2/1", "nan/0/0/0"] {
            assert_eq!(wrong.parse::<Prizes>(), Err(UnknownPrizes), "{wrong}");
        }
    }

    #[test]
    fn a_log_names_them_by_its_room_and_rank() {
        let of = |room, rank| Prizes::of_room(room, rank).map(|it| it.to_string());
        assert_eq!(of("特南喰赤", "五段").unwrap(), "tenhou-tokujou-5");
        assert_eq!(of("般東喰赤", "１級").unwrap(), "tenhou-ippan-1k");
        assert_eq!(of("Gold Room East", "Expert 3").unwrap(), "soul-gold-expert-3");
        assert_eq!(of("Friendly South", "Expert 3"), None);
    }
}
