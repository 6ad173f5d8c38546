//! Reading the value of one option.

use super::{Fault, Texts};
use crate::game::{Discard, SetupError};
use crate::tiles::{
    Meld, NotationError, Players, Points, Tile, Who, Wind, parse_marked, parse_tiles,
};

/// What may follow a tile in a river: for riichi, for the tile just drawn, and for a called one.
/// The last also marks an opponent's kan as closed.
pub(super) const RIICHI_MARKS: &str = "*!";
pub(super) const TSUMOGIRI_MARKS: &str = "t'";
pub(super) const CALLED_MARK: &str = "c";
/// After the tile on offer: a north that is being set aside (kita).
pub(super) const ASIDE_MARK: &str = "k";
/// In a river: a turn whose discard is not known.
pub(super) const GAP: char = '?';
const WHO_NAMES: [&[&str]; 4] = [
    &["self", "me", "own", "自分", "自家", "自己"],
    &["right", "shimocha", "下家"],
    &["across", "toimen", "対面", "对家"],
    &["left", "kamicha", "上家"],
];

pub(super) fn wrong(form: &'static str, given: &str) -> Fault {
    Fault::Form { form, given: given.into() }
}

pub(super) fn tiles(texts: &Texts) -> Result<Vec<Tile>, NotationError> {
    Ok(texts.0.iter().map(|text| parse_tiles(text)).collect::<Result<Vec<_>, _>>()?.concat())
}

pub(super) fn meld(tiles: &[Tile], is_closed: bool) -> Result<Meld, Fault> {
    match (tiles, is_closed) {
        (&[a, b, c, d], true) => Ok(Meld::closed_kan([a, b, c, d])?),
        ([called, consumed @ ..], false) if (2..=3).contains(&consumed.len()) => {
            Ok(Meld::call(*called, consumed, None)?)
        }
        _ => Err(Fault::MeldSize(tiles.len())),
    }
}

pub(super) fn wind(text: Option<&str>) -> Result<Wind, Fault> {
    let Some(text) = text.map(str::trim) else { return Ok(Wind::East) };
    let tiles = parse_tiles(&text.to_uppercase()).unwrap_or_default();
    let by_tile = Wind::ALL.into_iter().find(|wind| tiles == [wind.kind().into()]);
    let by_name = || Wind::ALL.into_iter().find(|it| it.to_string().eq_ignore_ascii_case(text));
    by_tile.or_else(by_name).ok_or_else(|| wrong("form-wind", text))
}

/// Splits `WHO=VALUE`.
pub(super) fn named(text: &str) -> Option<(Who, &str)> {
    let (name, value) = text.split_once(['=', '＝', ':'])?;
    let is_named = |&who: &Who| WHO_NAMES[who as usize].contains(&&*name.trim().to_lowercase());
    Some((Who::ALL.into_iter().find(is_named)?, value))
}

/// The same for somebody who is at the table.
fn whose(text: &str, players: Players) -> Result<(Who, &str), Fault> {
    match (named(text), players) {
        (Some((Who::Across, _)), Players::Three) => Err(SetupError::NobodyAcross.into()),
        (Some(named), _) => Ok(named),
        (None, Players::Four) => Err(wrong("form-whose", text)),
        (None, Players::Three) => Err(wrong("form-whose-of-three", text)),
    }
}

fn discard((tile, marks): &(Tile, String)) -> Discard {
    let has = |any: &str| marks.contains(|mark| any.contains(mark));
    Discard {
        tile: *tile,
        tsumogiri: has(TSUMOGIRI_MARKS),
        riichi: has(RIICHI_MARKS),
        called: has(CALLED_MARK),
    }
}

pub(super) fn river(text: &str, players: Players) -> Result<(Who, Vec<Discard>), Fault> {
    let (who, text) = whose(text, players)?;
    Ok((who, river_tiles(text)?.iter().map(discard).collect()))
}

fn river_tiles(text: &str) -> Result<Vec<(Tile, String)>, NotationError> {
    parse_marked(&text.replace(GAP, " "), &[RIICHI_MARKS, TSUMOGIRI_MARKS, CALLED_MARK].concat())
}

/// Those of all `rivers`, each with the count of tiles before it.
pub(super) fn gaps(rivers: &Texts, players: Players) -> Result<Vec<(Who, usize)>, Fault> {
    let mut gaps = Vec::new();
    for text in &rivers.0 {
        let (who, text) = whose(text, players)?;
        // A river with so many is refused in any case.
        for (place, _) in text.match_indices(GAP).take(usize::from(u8::MAX)) {
            gaps.push((who, river_tiles(&text[..place])?.len()));
        }
    }
    Ok(gaps)
}

/// Tiles with any of the marks that one on offer may have.
pub(super) fn offered(text: &str) -> Result<Vec<(Tile, String)>, NotationError> {
    parse_marked(text, &[RIICHI_MARKS, TSUMOGIRI_MARKS, CALLED_MARK, ASIDE_MARK].concat())
}

/// The tile, and whether it is being set aside.
pub(super) fn offer(text: &str, players: Players) -> Result<(Who, Discard, bool), Fault> {
    let (who, tiles) = whose(text, players)?;
    match &offered(tiles)?[..] {
        _ if who == Who::Own => Err(SetupError::NotAnOpponent.into()),
        [only] if discard(only).called => Err(wrong("form-uncalled", text)),
        [only] => match only.1.contains(ASIDE_MARK) {
            true if players == Players::Four => Err(SetupError::NoNorthsAside.into()),
            is_aside => Ok((who, discard(only), is_aside)),
        },
        tiles => Err(Fault::NotOneTile(tiles.len())),
    }
}

/// A bare count is our own.
pub(super) fn norths(texts: &Texts, players: Players) -> Result<Vec<(Who, u8)>, Fault> {
    let mut norths = Vec::new();
    for text in &texts.0 {
        let (who, count) = named(text).unwrap_or((Who::Own, text));
        let count = count.trim().parse().ok().filter(|&count| count <= 4);
        let count = count.ok_or_else(|| wrong("form-norths", text))?;
        if players == Players::Four {
            return Err(SetupError::NoNorthsAside.into());
        } else if who == Who::Across {
            return Err(SetupError::NobodyAcross.into());
        } else if norths.iter().any(|&(earlier, _)| earlier == who) {
            return Err(Fault::SecondNorths(who));
        }
        norths.push((who, count));
    }
    Ok(norths)
}

/// One meld, or several with commas or spaces between them.
pub(super) fn open(text: &str, players: Players) -> Result<Vec<(Who, Meld)>, Fault> {
    let (who, text) = whose(text, players)?;
    let one = |text: &str| {
        let (tiles, marks): (Vec<_>, String) = parse_marked(text, CALLED_MARK)?.into_iter().unzip();
        Ok((who, meld(&tiles, !marks.is_empty())?))
    };
    match one(text) {
        _ if who == Who::Own => Err(SetupError::NotAnOpponent.into()),
        Err(Fault::MeldSize(5..)) => {
            text.split([',', '、', ' ']).filter(|it| !it.is_empty()).map(one).collect()
        }
        meld => meld.map(|meld| vec![meld]),
    }
}

pub(super) fn scores(texts: &Texts, players: Players) -> Result<Option<[Points; 4]>, Fault> {
    let text = texts.0.join(",");
    let parts = text.split([',', '、', '，', '/', ' ']).filter(|part| !part.is_empty());
    let scores: Option<Vec<_>> = parts.map(|part| part.parse().ok().map(Points)).collect();
    let scores = scores.filter(|scores| scores.len() == players.count());
    let form = match players {
        Players::Four => "form-scores",
        Players::Three => "form-scores-of-three",
    };
    match scores
        .map(|scores| std::array::from_fn(|wind| scores.get(wind).copied().unwrap_or_default()))
    {
        None if !texts.0.is_empty() => Err(wrong(form, &text)),
        scores => Ok(scores),
    }
}

pub(super) fn within<T: PartialOrd + ToString>(
    value: Option<T>,
    range: std::ops::RangeInclusive<T>,
    form: &'static str,
) -> Result<Option<T>, Fault> {
    match value {
        Some(value) if !range.contains(&value) => Err(wrong(form, &value.to_string())),
        value => Ok(value),
    }
}
