//! Writing events as an mjai log.

#[cfg(any(feature = "app", all(feature = "arena", feature = "cli")))]
use std::io::{self, Write};

use ahash::HashMap;

use super::Record;
use super::facts::{self, Facts};
use crate::game::Event;
use crate::mjai::{Outgoing, Remark};
use crate::tiles::{BySeat, Players, Seat};

/// Writes each event as a line of JSON, with the keys that any dialect's readers look for. Each of
/// `remarks` has the index of the event that it answers.
#[cfg(any(feature = "app", all(feature = "arena", feature = "cli")))]
pub(crate) fn write_mjai(
    out: &mut impl Write,
    events: &[Event],
    remarks: &[(usize, Seat, Remark)],
) -> io::Result<()> {
    let players = match events.first() {
        Some(Event::StartGame(start)) => start.players.unwrap_or_default(),
        _ => Players::Four,
    };
    messages(events, remarks, players).try_for_each(|message| writeln!(out, "{}", message.finish()))
}

fn messages(
    events: &[Event],
    remarks: &[(usize, Seat, Remark)],
    players: Players,
) -> impl Iterator<Item = Outgoing> {
    let by_place: HashMap<_, _> =
        remarks.iter().map(|(event, seat, remark)| ((*event, *seat), remark)).collect();
    events.iter().enumerate().map(move |(index, event)| {
        let remarks = BySeat::from_fn(|seat| by_place.get(&(index, seat)).copied());
        Outgoing::event(event, players).with_remarks(remarks, players)
    })
}

impl Record {
    /// As an mjai log that holds all that is known of the game, and reads back as the same record.
    pub fn to_mjai(&self) -> Vec<u8> {
        self.to_mjai_with(&self.facts_for(|facts| self.to_mjai_with(facts)))
    }

    fn to_mjai_with(&self, facts: &Facts) -> Vec<u8> {
        let mut start = self.start().cloned().unwrap_or_default();
        // To other readers a seat means that the log is that seat's view.
        if !self.players().seats().all(|seat| self.shows(seat)) {
            start.seat = start.seat.or(self.seat);
        }
        start.tell(self.rules);
        let start = Outgoing::event(&Event::StartGame(Box::new(start)), self.players());
        let start = start.with(facts::KEY, facts);
        let lines = [start]
            .into_iter()
            .chain(messages(&self.events, &self.remarks, self.players()).skip(1));
        lines.map(|message| message.finish() + "\n").collect::<String>().into_bytes()
    }
}
