//! Tonpuso's `mjscore.txt`, and the same text as converters write it for Tenhou's games.

mod hand;

use super::error::{Cause, ReadError, excerpt, malformed};
use super::words::Room;
use super::{Date, Format, Record, link};
use crate::game::{Event, GameStart, Situation};
use crate::phrase::phrase;
use crate::text::trim;
use crate::tiles::{BySeat, Points, Seat};
use hand::Block;

/// A line's number, and its text without blanks at the ends.
type Line<'a> = (usize, &'a str);

/// What Tonpuso can call the player whose file it is.
const OWN_NAME: &str = "あなた";

/// Such as `===== 東風戦：ランキング卓 64卓 開始 2016/01/01 00:43 =====`.
pub(super) fn opens_game(line: &str) -> bool {
    line.starts_with("==") && line.contains("開始")
}

/// Such as `----- 64卓 終了 2016/01/01 00:47 -----`.
pub(super) fn closes_game(line: &str) -> bool {
    line.starts_with("--") && line.contains("終了")
}

/// Reads the game in `text`, which starts on line `first_line` of its file.
pub(super) fn parse(text: &str, first_line: usize) -> Result<Record, ReadError> {
    let lines = (first_line..).zip(text.lines().map(trim)).filter(|(_, text)| !text.is_empty());
    let lines: Vec<Line<'_>> = lines.collect();
    let [(_, opening), (line, listed), rest @ ..] = &lines[..] else {
        return Err(Cause::NoGame.into());
    };
    let title = opening.split("開始").next().unwrap_or_default().trim_matches(['=', ' ', '　']);
    if title.contains("三人") || listed.contains("[3]") && !listed.contains("[4]") {
        return Err(Cause::ThreePlayers.into());
    }
    let (score, players) = players(listed).map_err(|cause| cause.at(*line))?;
    let end = rest.iter().position(|(_, text)| text.starts_with("--"));
    let hands = rest[..end.unwrap_or(rest.len())].chunk_by(|_, next| !hand::is_heading(next.1));
    let mut blocks = hands.map(Block::parse).collect::<Result<Vec<_>, _>>()?;
    if end.is_none() {
        blocks.pop_if(|block| !block.has_deal());
    }
    // Players are numbered in turn order, from any seat.
    let first = blocks.first().ok_or(Cause::NoGame)?.first_dealer().ok_or(Cause::NoMoves)?;
    let players = BySeat::from_fn(|seat| players[(first + seat.index()) % 4]);

    let room = title.split_whitespace().map(Room::named).find_map(|room| room.length);
    let names = Some(BySeat(players.0.map(|player| player.name.to_owned())));
    let start = GameStart { names, length: room, ..GameStart::default() };
    let own = Seat::ALL.into_iter().find(|&seat| players[seat].name == OWN_NAME);
    let mut record = Record {
        room: Some(title.to_owned()),
        date: Date::in_title(opening),
        lobby: title.split_whitespace().find_map(private_lobby),
        ranks: BySeat::try_from_fn(|seat| players[seat].rank.map(Into::into)),
        seat: opening.split_whitespace().find_map(link::seat).or(own),
        ..Record::starting(Format::Mjscore, start, first_line)
    };
    record.learn_from_id(opening);
    let mut table = Table {
        first,
        names: BySeat(players.0.map(|player| player.name)),
        scores: Some(BySeat([score; 4])),
        sticks: 0,
    };
    for block in blocks {
        block.play(&mut table)?.add_to(&mut record)?;
    }
    if let Some(end) = end {
        let last = |scores| Situation { scores, sticks: table.sticks, ..Situation::default() };
        let scores = table.scores.map(|scores| last(scores).final_scores());
        record.placement_points = placement_points(&rest[end..], table.names);
        record.push(Event::EndGame(scores), rest[end].0)?;
    }
    Ok(record)
}

/// From a word such as `L1234`, which converters put in the title of one of Tenhou's games.
fn private_lobby(word: &str) -> Option<u32> {
    word.strip_prefix(['L', 'C'])?.parse().ok().filter(|&number| number > 0)
}

/// What carries over from hand to hand.
struct Table<'a> {
    /// The number of the player in seat 0, counting from 0.
    first: usize,
    names: BySeat<&'a str>,
    /// Unknown once a payment cannot be told.
    scores: Option<BySeat<Points>>,
    sticks: u8,
}

#[derive(Clone, Copy)]
struct Player<'a> {
    name: &'a str,
    /// Or else the rating.
    rank: Option<&'a str>,
}

/// From a line such as `持点25000 [1]あなた R1500 [2]名前/七段/男 R2104 ...`.
fn players(line: &str) -> Result<(Points, [Player<'_>; 4]), Cause> {
    let read = || {
        let (score, mut rest) = line.strip_prefix("持点")?.split_once("[1]")?;
        let mut next = |tag| {
            let (player, later) = rest.split_once(tag)?;
            rest = later;
            Some(player)
        };
        let listed = [next("[2]")?, next("[3]")?, next("[4]")?, rest];
        Some((Points(trim(score).parse().ok()?), listed.map(player)))
    };

    read()
        .ok_or_else(|| malformed(phrase!("log-no-players", text = format!("{:?}", excerpt(line)))))
}

fn player(text: &str) -> Player<'_> {
    let text = trim(text);
    let is_rating =
        |word: &str| word.strip_prefix('R').is_some_and(|rate| rate.parse::<f32>().is_ok());
    let rated = text.rsplit_once(char::is_whitespace).filter(|(_, word)| is_rating(word));
    let (name, rating) = rated.map_or((text, None), |(name, rating)| (trim(name), Some(rating)));
    match name.rsplitn(3, '/').collect::<Vec<_>>()[..] {
        ["男" | "女" | "Ｃ" | "C", rank, name] => Player { name, rank: Some(rank) },
        _ => Player { name, rank: rating },
    }
}

/// From lines such as `1位 上家 +54`.
fn placement_points(lines: &[Line<'_>], names: BySeat<&str>) -> Option<BySeat<f64>> {
    BySeat::try_from_fn(|seat| {
        lines.iter().find_map(|(_, text)| {
            let points = trim(text.split_once('位')?.1).strip_prefix(names[seat])?;
            points
                .strip_prefix(char::is_whitespace)?
                .trim()
                .parse()
                .ok()
                .filter(|points: &f64| points.is_finite())
        })
    })
}
