//! Melds written inside a hand: `234m567p3478s1z [777z]`, `234m567p3478s1z # 777z`,
//! `234m567p3478s1z pon 777z`, and kobalab's `m234p567s3478z1,z777=`.

use std::ops::Range;

use super::notation::{Mistake, is_list};
use super::{Meld, NotationError, parse_tiles};

const BRACKETS: [(char, char); 7] =
    [('[', ']'), ('(', ')'), ('{', '}'), ('［', '］'), ('（', '）'), ('【', '】'), ('「', '」')];
/// Every meld comes after one of these.
const DIVIDERS: [char; 4] = ['#', '＃', '|', '｜'];
/// What may stand before a meld, and whether that makes it open. A longer word comes before its end.
const LABELS: [(&str, Option<bool>); 16] = [
    ("ankan", Some(false)),
    ("暗槓", Some(false)),
    ("暗カン", Some(false)),
    ("暗杠", Some(false)),
    ("minkan", Some(true)),
    ("明槓", Some(true)),
    ("明カン", Some(true)),
    ("明杠", Some(true)),
    ("pon", Some(true)),
    ("ポン", Some(true)),
    ("碰", Some(true)),
    ("chi", Some(true)),
    ("チー", Some(true)),
    ("吃", Some(true)),
    ("kan", None),
    ("カン", None),
];
/// In kobalab's notation, whose tile was called.
const DIRECTIONS: [char; 3] = ['+', '=', '-'];

/// A hand as typed, parted from its melds.
pub(crate) struct Melded {
    /// The text with blanks for its melds, so that a mistake in the rest keeps its place.
    pub(crate) concealed: String,
    pub(crate) melds: Vec<Meld>,
}

/// Where a meld is written, and whether it is open, if its notation tells.
type Stretch = (Range<usize>, Option<bool>);

impl Melded {
    pub(crate) fn parse(text: &str) -> Result<Self, NotationError> {
        let (mut concealed, mut melds) = (String::new(), Vec::new());
        let mut done = 0;
        for (range, is_open) in kobalab_melds(text).unwrap_or_else(|| marked_melds(text)) {
            let written = &text[range.clone()];
            let meld = meld(written, is_open).map_err(|mistake| {
                let start = range.end - written.trim_start().len();
                NotationError::new(text, (text[..start].chars().count(), mistake))
            })?;
            melds.push(meld);
            concealed += &text[done..range.start];
            concealed.extend(written.chars().map(|_| ' '));
            done = range.end;
        }
        concealed += &text[done..];
        Ok(Self { concealed, melds })
    }
}

fn meld(written: &str, is_open: Option<bool>) -> Result<Meld, Mistake> {
    let is_bracket = |character| BRACKETS.iter().any(|pair| [pair.0, pair.1].contains(&character));
    let is_mark = |character| {
        is_bracket(character) || DIVIDERS.contains(&character) || "+=-:*".contains(character)
    };
    let bare = written.replace(is_mark, "");
    let (bare, is_open) = match (label_at(bare.trim()), bare.trim()) {
        (Some((label, says_open)), bare) => (&bare[label.len()..], says_open.or(is_open)),
        // As in the melds of opponents.
        (None, bare) => bare.strip_suffix('c').map_or((bare, is_open), |kan| (kan, Some(false))),
    };
    let tiles = parse_tiles(bare).map_err(|error| error.mistake)?;
    let meld = match (&tiles[..], is_open) {
        (&[a, b, c, d], Some(false)) => Meld::closed_kan([a, b, c, d]).ok(),
        (&[a, b, c, d], None) if Meld::closed_kan([a, b, c, d]).is_ok() => {
            return Err(Mistake::OpenOrClosed);
        }
        ([called, consumed @ ..], None | Some(true)) => Meld::call(*called, consumed, None).ok(),
        _ => None,
    };
    meld.ok_or(Mistake::NotAMeld)
}

fn label_at(text: &str) -> Option<(&'static str, Option<bool>)> {
    let starts = |label: &str| {
        text.get(..label.len()).is_some_and(|start| start.eq_ignore_ascii_case(label))
    };
    LABELS.into_iter().find(|(label, _)| starts(label))
}

/// The melds of kobalab's notation, if `text` is in it: each follows a comma, and has a direction
/// unless it is a closed kan.
fn kobalab_melds(text: &str) -> Option<Vec<Stretch>> {
    let mut start = text.find(',')?;
    let parts = text[start + 1..].split_terminator(',');
    let stretch = |part: &str| {
        let range = start..start + 1 + part.len();
        start = range.end;
        let numbers = part.trim().strip_prefix(['m', 'p', 's', 'z'])?;
        let is_open = numbers.contains(DIRECTIONS);
        let is_plain =
            numbers.chars().all(|sign| sign.is_ascii_digit() || DIRECTIONS.contains(&sign));
        (is_plain && (is_open || meld(part, Some(false)).is_ok())).then_some((range, Some(is_open)))
    };
    parts.map(stretch).collect::<Option<Vec<_>>>().filter(|melds| !melds.is_empty())
}

/// The melds that brackets, a label or a divider mark.
fn marked_melds(text: &str) -> Vec<Stretch> {
    let (mut melds, mut at, mut is_divided) = (Vec::new(), 0, false);
    if is_list(text) {
        return melds;
    }
    while let Some(character) = text[at..].chars().next() {
        let rest = &text[at..];
        let is_divider = !is_divided && DIVIDERS.contains(&character);
        is_divided |= is_divider;
        let is_marked = BRACKETS.iter().any(|pair| pair.0 == character) || label_at(rest).is_some();
        if !is_marked && (!is_divided || is_gap(character)) {
            at += character.len_utf8();
            continue;
        }
        let lead = if is_divider { character.len_utf8() } else { 0 };
        let written = &rest[..lead + meld_length(&rest[lead..])];
        // After a divider, a kan is closed if its suit is a capital, as in mahjong-helper.
        let is_closed = written.ends_with(['M', 'P', 'S', 'Z'])
            && written.matches(|sign: char| sign.is_ascii_digit()).count() == 4;
        let is_bare = !written.contains(|sign| BRACKETS.iter().any(|pair| pair.0 == sign));
        melds.push((at..at + written.len(), (is_divided && is_bare).then_some(!is_closed)));
        at += written.len();
    }
    melds
}

fn is_gap(character: char) -> bool {
    character.is_whitespace() || matches!(character, ',' | '、')
}

/// The length of the meld that `text` starts with: a label if any, and then a word or a bracket.
fn meld_length(text: &str) -> usize {
    let labelled = text.trim_start();
    let tiles = labelled[label_at(labelled).map_or(0, |(label, _)| label.len())..]
        .trim_start_matches(|character: char| character.is_whitespace() || character == ':');
    let length = match BRACKETS.iter().find(|pair| tiles.starts_with(pair.0)) {
        Some(&(_, closing)) => tiles.find(closing).map(|end| end + closing.len_utf8()),
        None => tiles.find(is_gap),
    };
    text.len() - tiles.len() + length.unwrap_or(tiles.len())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tiles::{Hand, compact};

    /// The concealed tiles, and each meld with `c` after a closed one.
    fn read(text: &str) -> String {
        let Melded { concealed, melds } = Melded::parse(text).unwrap();
        melds.iter().fold(concealed.parse::<Hand>().unwrap().to_string(), |shown, meld| {
            let mark = if meld.is_open() { "" } else { "c" };
            format!("{shown} {}{mark}", compact(meld.tiles().iter().copied()))
        })
    }

    #[test]
    fn every_notation_gives_the_same_melds() {
        for text in [
            "m23p11,z777=,s4-06,m9999,p2222+",
            "m23p11,z777+,s406-,m9999,p222=2,",
            "23m11p # 777z 406s 9999M 2222p",
            "23m11p|777z, 406s, 9999mc, 2222p",
            "23m11p [777z] [4s r5s 6s] [9999mc] [minkan 2222p]",
            "(777z)(406s)23m11p ankan(9999m) minkan:2222p",
            "23m11p Pon 777z chi 406s ankan 9999m minkan 2222p",
            "二三萬11筒　ポン中中中　チー（4赤56索）　暗槓9999萬　【明槓2222筒】",
        ] {
            assert_eq!(read(text), "23m11p 777z 406s 9999mc 2222p", "{text}");
        }
    }

    #[test]
    fn commas_and_lists_alone_mark_no_meld() {
        for text in ["123m,456p,1111z", "m123,p456,z1111", "[123m, 456p, 1111z]", "m123p456z111+z1"]
        {
            assert_eq!(read(text), "123m456p1111z", "{text}");
        }
    }

    #[test]
    fn what_is_no_meld_or_could_be_two_is_refused() {
        for (text, cause, place) in [
            ("23m [1111z]", "a kan that could be open or closed", 5),
            ("23m kan 1111z", "a kan that could be open or closed", 5),
            ("23m [124p]", "a meld that is no", 5),
            ("23m [5p]", "a meld that is no", 5),
            ("23m # 777z 11p", "a meld that is no", 12),
            ("23m ankan 777z", "a meld that is no", 5),
            ("23m (456)", "a number with no suit", 5),
            ("23m #", "a meld that is no", 5),
        ] {
            let error = Melded::parse(text).err().unwrap();
            assert!(error.to_string().starts_with(cause), "{text}: {error}");
            assert_eq!(error.place + 1, place, "{text}");
        }
    }
}
