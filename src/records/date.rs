//! When a game was played.

use std::cmp::Ordering;
use std::fmt;
use std::str::FromStr;

use jiff::fmt::rfc2822::DateTimeParser;
use jiff::fmt::strtime::BrokenDownTime;
use jiff::fmt::temporal::Pieces;
use jiff::tz::Offset;
use jiff::{SignedDuration, Timestamp, civil};

const JAPAN: Offset = Offset::constant(9);

/// How titles write a date with the year first, the fullest forms first.
const YEAR_FIRST: [&str; 12] = [
    "%Y/%m/%d %H:%M:%S",
    "%Y/%m/%d %H:%M",
    "%Y/%m/%d",
    "%Y-%m-%dT%H:%M:%S%:z",
    "%Y-%m-%dT%H:%M:%S",
    "%Y-%m-%d %H:%M:%S",
    "%Y-%m-%d %H:%M",
    "%Y-%m-%d",
    "%Y.%m.%d %H:%M",
    "%Y.%m.%d",
    "%Y年%m月%d日 %H:%M",
    "%Y年%m月%d日",
];
/// How browsers write one with the year last. The text alone does not say which it is.
const YEAR_LAST: [&str; 4] =
    ["%m/%d/%Y, %I:%M:%S %p", "%d/%m/%Y, %I:%M:%S %p", "%d/%m/%Y, %H:%M:%S", "%d.%m.%Y, %H:%M:%S"];

/// A day, with the time and its offset from UTC where the log gives them. It is written as in
/// RFC 3339, without the parts that are not known: `2030-01-01T21:00:00+09:00` or `2030-01-01`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[cfg_attr(test, derive(ts_rs::TS), ts(type = "string"))]
pub(crate) struct Date {
    day: civil::Date,
    time: Option<civil::Time>,
    offset: Option<Offset>,
}

impl Date {
    fn at(moment: civil::DateTime, offset: Offset) -> Self {
        Self { day: moment.date(), time: Some(moment.time()), offset: Some(offset) }
    }

    fn in_utc(moment: Timestamp) -> Self {
        Self::at(Offset::UTC.to_datetime(moment), Offset::UTC)
    }

    pub(super) fn from_unix(seconds: u32) -> Option<Self> {
        Timestamp::from_second(seconds.into()).ok().map(Self::in_utc)
    }

    /// From the start of one of Tenhou's ids, such as `2030010121`.
    pub(super) fn from_tenhou_hour(digits: &str) -> Option<Self> {
        Some(Self { offset: Some(JAPAN), ..Self::at_start_of(digits, "%Y%m%d%H")? })
    }

    /// From the start of one of Mahjong Soul's ids, such as `300101`.
    pub(super) fn from_soul_day(digits: &str) -> Option<Self> {
        Self::at_start_of(digits, "%y%m%d")
    }

    /// The first date in free text.
    pub(super) fn in_title(title: &str) -> Option<Self> {
        if let Ok(moment) = DateTimeParser::new().parse_timestamp(title.trim()) {
            return Some(Self::in_utc(moment));
        }
        let numbers = title.split(|letter: char| !letter.is_ascii_digit());
        let years = numbers.filter(|number| number.len() == 4 && ("1990".."2100").contains(number));
        years.take(8).find_map(|year| {
            let rest = &title[year.as_ptr().addr() - title.as_ptr().addr()..];
            YEAR_FIRST.into_iter().find_map(|form| Self::at_start_of(rest, form))
        })
    }

    /// This day, with the time that a converter's `title` gives for it in any order of day and month.
    pub(super) fn timed_by(self, title: &str) -> Self {
        let year_last = YEAR_LAST.into_iter().filter_map(|form| Self::at_start_of(title, form));
        let is_near = |timed: &Self| {
            timed.day.duration_since(self.day).abs() <= SignedDuration::from_hours(24)
        };
        Self::in_title(title).into_iter().chain(year_last).find(is_near).unwrap_or(self)
    }

    pub(super) fn has_time(self) -> bool {
        self.time.is_some()
    }

    fn at_start_of(text: &str, form: &str) -> Option<Self> {
        let (parts, _) = BrokenDownTime::parse_prefix(form, text).ok()?;
        let time = parts.hour().and(parts.to_time().ok());
        Some(Self { day: parts.to_date().ok()?, time, offset: parts.offset() })
    }

    /// The formats that give no offset are Japanese.
    fn instant(self) -> Option<Timestamp> {
        let moment = self.day.to_datetime(self.time.unwrap_or_default());
        self.offset.unwrap_or(JAPAN).to_timestamp(moment).ok()
    }
}

impl Ord for Date {
    fn cmp(&self, other: &Self) -> Ordering {
        let key = |date: &Self| (date.instant(), date.day, date.time, date.offset);
        key(self).cmp(&key(other))
    }
}

impl PartialOrd for Date {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Date {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut pieces = Pieces::from(self.day);
        if let Some(time) = self.time {
            pieces = pieces.with_time(time);
        }
        if let Some(offset) = self.offset {
            pieces = pieces.with_offset(offset);
        }
        f.pad(&pieces.to_string())
    }
}

impl FromStr for Date {
    type Err = jiff::Error;

    fn from_str(text: &str) -> Result<Self, jiff::Error> {
        let pieces = Pieces::parse(text)?;
        Ok(Self { day: pieces.date(), time: pieces.time(), offset: pieces.to_numeric_offset() })
    }
}

impl serde::Serialize for Date {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> serde::Deserialize<'de> for Date {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn titles_give_their_dates() {
        for (title, expected) in [
            ("練習\n2030/1/1", Some("2030-01-01")),
            ("1024卓 開始 2016/01/02 00:43 =====", Some("2016-01-02T00:43:00")),
            ("2023/8/14 9:05:03", Some("2023-08-14T09:05:03")),
            ("2023-08-14 21:05", Some("2023-08-14T21:05:00")),
            ("第2023回 2024年2月29日", Some("2024-02-29")),
            ("Mon, 14 Aug 2023 12:00:00 GMT", Some("2023-08-14T12:00:00+00:00")),
            ("2023/2/30", None),
            ("Round 3/4/5", None),
            ("League 2024", None),
        ] {
            let date = Date::in_title(title);
            assert_eq!(date.map(|date| date.to_string()).as_deref(), expected, "{title}");
            assert_eq!(expected.map(|text| text.parse().unwrap()), date);
        }
    }

    #[test]
    fn the_day_in_an_id_settles_the_order_of_day_and_month() {
        let day = Date::from_soul_day("230408").unwrap();
        for title in ["4/8/2023, 9:05:03 PM", "8/4/2023, 9:05:03 pm", "08/04/2023, 21:05:03"] {
            assert_eq!(day.timed_by(title).to_string(), "2023-04-08T21:05:03", "{title}");
        }
        assert_eq!(day.timed_by("2024/1/1 10:00:00"), day);
    }

    #[test]
    fn dates_are_ordered_by_their_instants() {
        let tenhou = Date::from_tenhou_hour("2030010208").unwrap();
        assert_eq!(tenhou.to_string(), "2030-01-02T08:00:00+09:00");
        assert!(tenhou < "2030-01-01T23:30:00Z".parse().unwrap());
        assert!(tenhou > "2030-01-01T22:30:00Z".parse().unwrap());
    }
}
