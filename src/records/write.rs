//! Writing events as an mjai log.

use std::collections::HashMap;
use std::io::{self, Write};

use super::Record;
use crate::game::Event;
use crate::mjai::{Outgoing, Remark};
use crate::tiles::{BySeat, Seat};

/// Writes each event as a line of JSON, with the keys that any dialect's readers look for. Each of
/// `remarks` has the index of the event that it answers.
pub(crate) fn write_mjai(
    out: &mut impl Write,
    events: &[Event],
    remarks: &[(usize, Seat, Remark)],
) -> io::Result<()> {
    let by_place: HashMap<_, _> =
        remarks.iter().map(|(event, seat, it)| ((*event, *seat), it)).collect();
    events.iter().enumerate().try_for_each(|(index, event)| {
        let remarks = BySeat::from_fn(|seat| by_place.get(&(index, seat)).copied());
        writeln!(out, "{}", Outgoing::event(event).with_remarks(remarks).finish())
    })
}

impl Record {
    /// As an mjai log, which tells its rules, and its seat if it hides the others.
    pub(crate) fn to_mjai(&self) -> Vec<u8> {
        let is_masked = !Seat::ALL.into_iter().all(|seat| self.shows(seat));
        let (mut events, mut log) = (self.events.clone(), Vec::new());
        if let Some(Event::StartGame(start)) = events.first_mut() {
            start.seat = start.seat.or(self.seat.filter(|_| is_masked));
            start.tell(self.rules);
        }
        write_mjai(&mut log, &events, &self.remarks).expect("memory can be written");
        log
    }
}
