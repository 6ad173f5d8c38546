//! Tenhou's links: those that hold a game, and those that name one to download.

use std::borrow::Cow;

use percent_encoding::percent_decode_str;

use super::error::{Cause, ReadError, malformed, unreadable};
#[cfg(feature = "logs")]
use super::origin::GameId;
use super::{Record, json, tenhou};
use crate::mjai::Brackets;
use crate::phrase::phrase;
use crate::tiles::Seat;

const MARK: &str = "#json=";

#[cfg(any(feature = "app", feature = "logs"))]
pub(crate) fn is_link(text: &str) -> bool {
    ["http://", "https://", "tenhou.net/"].iter().any(|start| text.starts_with(start))
}

/// The value of `name` among the parameters of a link, or of a file named after one.
pub(crate) fn parameter<'a>(link: &'a str, name: &str) -> Option<Cow<'a, str>> {
    let parts = link.split(['?', '#']).map(str::as_bytes);
    let mut pairs = parts.flat_map(form_urlencoded::parse).skip(1);
    // A link copied from a page's source has `&amp;`.
    pairs.find(|(key, _)| key.trim_start_matches("amp;") == name).map(|(_, value)| value)
}

/// The seat that `tw` gives. Tenhou also puts it in the names of the files that it saves.
pub(crate) fn seat(link: &str) -> Option<Seat> {
    Seat::new(parameter(link, "tw")?.split('.').next()?.trim().parse().ok()?)
}

/// The id of the game that `link` names, unless it holds the game itself.
#[cfg(feature = "logs")]
pub(crate) fn game_id(link: &str) -> Option<String> {
    Some(GameId::within(link.split(MARK).next()?)?.text.to_owned())
}

/// Whether `text` has a link to a game on Tenhou's site.
pub(super) fn names_game(text: &str) -> bool {
    text.contains("tenhou.net/") && text.contains("gm-")
}

/// Whether `text` has a link with a game in it.
pub(super) fn holds_game(text: &str) -> bool {
    text.split(MARK).skip(1).any(starts_object)
}

fn starts_object(text: &str) -> bool {
    ["{", "%7B", "%7b"].iter().any(|start| text.starts_with(start))
}

/// The game in each link of `text`, which starts on `line`.
pub(super) fn embedded_games(
    text: &str,
    mut line: usize,
) -> impl Iterator<Item = Result<Record, ReadError>> {
    let parts = text.split(MARK).zip(text.split(MARK).skip(1));
    parts.filter_map(move |(before, after)| {
        line += before.matches('\n').count();
        let address = before.rsplit(char::is_whitespace).next().unwrap_or_default();
        let game = || embedded_game(address, after.lines().next().unwrap_or_default(), line);
        starts_object(after).then(|| game().map_err(|cause| cause.at(line)))
    })
}

/// The game that `rest` starts with, in a link whose `address` comes before the mark.
fn embedded_game(address: &str, rest: &str, line: usize) -> Result<Record, Cause> {
    // In a web page the link is an attribute, with its quotation marks escaped.
    let attribute = rest.split('"').next().filter(|_| rest.starts_with("{&"));
    let unescaped = attribute.map(quick_xml::escape::unescape).transpose().map_err(unreadable)?;
    let bytes: Vec<u8> = percent_decode_str(unescaped.as_deref().unwrap_or(rest)).collect();
    let mut brackets = Brackets::default();
    if !brackets.follow(&bytes)? {
        return Err(malformed(phrase!("log-link-cut")));
    }
    let (game, after) = bytes.split_at(brackets.length);
    let game = str::from_utf8(game).map_err(|_| malformed(phrase!("log-link-not-text")))?;
    // More parameters may follow the game.
    let after = String::from_utf8_lossy(after);
    let later = after.split(|c: char| !c.is_ascii_alphanumeric() && c != '&' && c != '=').next();
    let seat = seat(address).or_else(|| seat(&format!("link{}", later?)));
    let mut record = tenhou::read(&json::value(game)?, line)?;
    record.single_out(seat);
    Ok(record)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_link_or_a_file_named_after_one_gives_the_seat() {
        assert_eq!(seat("https://tenhou.net/3/?tw=2&log=x&ts=1"), Seat::new(2));
        assert_eq!(seat("https://tenhou.net/3/?log=x&amp;tw=1#ts=1"), Seat::new(1));
        assert_eq!(seat("logs/game&tw=3.mjlog"), Seat::new(3));
        assert_eq!(seat("tenhou.net/0/?log=x&tw=4"), None);
    }
}
