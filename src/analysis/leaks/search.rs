//! From a heap of logs to one player's leaks.

use std::io::{self, Read, Seek, SeekFrom, Write};

use flate2::Compression;
use flate2::write::GzEncoder;

use super::Leaks;
use crate::analysis::{ReviewError, Stop, Study};
use crate::phrase::{Phrase, phrase};
use crate::policy::PlayerSpec;
use crate::records::{Copies, Extent, GameName, GameOrder, ReadOptions, Record};
use crate::tiles::{Players, Seat};

/// How far [`find_leaks`] has come.
#[derive(Debug, Clone, Copy)]
#[non_exhaustive]
pub struct LeaksProgress<'a> {
    /// The games gone through so far.
    pub done: usize,
    /// All that there are.
    pub total: usize,
    /// The source of the game just done.
    pub source: &'a str,
    /// The player's seats in it that were reviewed.
    pub seats: &'a [Seat],
}

/// Reviews the games of `player` among `records`, by date or else by name and each only once, from the
/// best of its copies. What was merged, cut off, odd or wrong is in the answer. After a `stop` it
/// has the games so far.
///
/// If the `judge`'s weights or prizes fit none of the games, none is reviewed. If they fit some, the
/// rest get the shipped weights or their own prizes. A warning says so.
///
/// No game can be reviewed before all are seen, so they wait in `shelf`, at about 7 kB each: a
/// temporary file, or a `Cursor` over a `Vec`. Only it can fail.
pub fn find_leaks(
    records: impl IntoIterator<Item = Record>,
    player: &str,
    judge: &PlayerSpec,
    shelf: impl Read + Write + Seek,
    stop: &Stop,
    mut progress: impl FnMut(LeaksProgress<'_>),
) -> io::Result<Leaks> {
    let (mut shelf, mut leaks) = (Shelf(shelf), Leaks::new(player));
    let mut games = Copies::<Vec<Shelved>>::default();
    let records = records.into_iter().take_while(|_| !stop.is_requested());
    for mut record in records.filter(|record| record.seats_of(player).next().is_some()) {
        let report = record.complete();
        let faults = record.list_faults(&report);
        let (copies, extent) = games.entry(&record);
        copies.push(Shelved {
            name: GameName::of(&record),
            order: record.order(),
            players: record.rules.players,
            seats: record.seats_of(player).filter(|&seat| record.shows(seat)).collect(),
            merit: (extent, faults.is_empty()),
            place: shelf.put(&record)?,
        });
        leaks.logs.add_faults(&faults);
    }
    leaks.logs.copies = games.repeats();

    let mut games: Vec<_> = games.into_values().collect();
    games.iter_mut().for_each(|copies| copies.sort_by(|a, b| a.order.cmp(&b.order)));
    games.sort_by(|a, b| a[0].order.cmp(&b[0].order));
    let has_fitting = games.iter().any(|copies| judge.check(copies[0].players).is_ok());
    for players in Players::ALL {
        let first = games.iter().find(|copies| copies[0].players == players);
        if let Some((copies, why)) = first.zip(judge.check(players).err()) {
            let key = if has_fitting { "leaks-judged-without" } else { "leaks-judge-unfit" };
            let warning = phrase!(
                key,
                detail = why.to_string(),
                players = players.to_string(),
                count = players.count()
            );
            leaks.logs.add_warnings(&copies[0].name, [warning].into_iter());
        }
    }
    for (done, copies) in (1..).zip(&games).filter(|_| has_fitting) {
        let (source, seats) = review_game(copies, judge, stop, &mut shelf, &mut leaks)?;
        if stop.is_requested() {
            break;
        }
        progress(LeaksProgress { done, total: games.len(), source, seats: &seats });
    }
    Ok(leaks)
}

/// One copy of a game.
struct Shelved {
    name: GameName,
    order: GameOrder,
    players: Players,
    /// The player's seats whose tiles it shows.
    seats: Vec<Seat>,
    /// How far it goes, and whether it is free of faults.
    merit: (Extent, bool),
    /// Its start on the shelf, and its length.
    place: (u64, u64),
}

/// Adds each of the player's seats to `leaks`, and gives the source and the seats that were used.
fn review_game<'a>(
    copies: &'a [Shelved],
    judge: &PlayerSpec,
    stop: &Stop,
    shelf: &mut Shelf<impl Read + Write + Seek>,
    leaks: &mut Leaks,
) -> io::Result<(&'a str, Vec<Seat>)> {
    let (mut used, mut reviewed) = (&copies[0], Vec::new());
    let (mut is_cut_off, mut warnings) = (false, Vec::new());
    for seat in Seat::ALL {
        // Of equal copies, this is the first.
        let showing = copies.iter().rev().filter(|copy| copy.seats.contains(&seat));
        let Some(best) = showing.max_by_key(|copy| copy.merit) else { continue };
        let mut record = shelf.take(best)?;
        for other in copies.iter().filter(|other| other.place != best.place) {
            record.fill_in_from(&shelf.take(other)?);
        }
        used = best;
        match Study::of(record, Some(seat)) {
            Ok(study) => {
                let Some(review) = study.review_until(judge, stop) else { break };
                let report = leaks.among(best.players);
                report.games += usize::from(reviewed.is_empty());
                let game = report.add_seat(&review, &best.name.file, best.name.game);
                (game.date, game.origin) = (study.record.date, study.record.origin.clone());
                is_cut_off |= !study.record.is_finished();
                warnings.extend(study.record.oddities().cloned());
                reviewed.push(seat);
            }
            Err(error) => warnings.push(error.into()),
        }
    }
    if copies.iter().all(|copy| copy.seats.is_empty()) {
        let hidden = shelf.take(used)?.seats_of(&leaks.player).next().unwrap_or_default();
        warnings.push(ReviewError::Hidden(hidden).into());
    }

    if is_cut_off {
        leaks.logs.cut_off.push(used.name.clone());
    }
    warnings.sort_by(|a: &Phrase, b| str::cmp(a, b));
    warnings.dedup();
    leaks.logs.add_warnings(&used.name, warnings.into_iter());
    Ok((&used.name.file, reviewed))
}

/// Games as compressed mjai logs, one after another.
struct Shelf<S>(S);

impl<S: Read + Write + Seek> Shelf<S> {
    fn put(&mut self, record: &Record) -> io::Result<(u64, u64)> {
        let mut packer = GzEncoder::new(Vec::new(), Compression::fast());
        packer.write_all(&record.to_mjai())?;
        let (packed, start) = (packer.finish()?, self.0.seek(SeekFrom::End(0))?);
        self.0.write_all(&packed)?;
        Ok((start, packed.len() as u64))
    }

    fn take(&mut self, copy: &Shelved) -> io::Result<Record> {
        let (start, length) = copy.place;
        self.0.seek(SeekFrom::Start(start))?;
        let read = Record::read_from((&mut self.0).take(length), ReadOptions::default()).next();
        let mut record = read.ok_or(io::ErrorKind::UnexpectedEof)?.map_err(io::Error::other)?;
        (record.source, record.number) = (copy.name.file.clone(), copy.name.game);
        Ok(record)
    }
}

#[cfg(test)]
mod tests {
    use std::io::Cursor;

    use super::*;

    #[test]
    fn progress_follows_the_order_and_a_stop_keeps_the_games_so_far() {
        let log = include_str!("../../../fixtures/records/game.mjson");
        let records = ["game10", "game1", "game2", "game1"].map(|name| {
            let mut record = Record::read(log.replace("Dai", name).as_bytes()).next()?.ok()?;
            record.came_from(name);
            Some(record)
        });
        let (stop, mut told) = (Stop::default(), Vec::new());
        let stop_after_two = |LeaksProgress { done, total, source, seats }: LeaksProgress<'_>| {
            told.push(format!("{done}/{total} {source} {}", seats[0]));
            if done == 2 {
                stop.request();
            }
        };
        let (judge, shelf) = ("greedy".parse().unwrap(), Cursor::new(Vec::new()));
        let records = records.into_iter().flatten();
        let leaks = find_leaks(records, "Chie", &judge, shelf, &stop, stop_after_two).unwrap();
        assert_eq!(told, ["1/3 game1 2", "2/3 game2 2"]);
        assert_eq!((leaks.games, leaks.trend.len(), leaks.logs.copies), (2, 2, 1));
    }
}
