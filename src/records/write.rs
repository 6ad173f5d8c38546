//! Writing events as an mjai log.

use std::io::{self, Write};

use crate::game::Event;
use crate::mjai::Outgoing;

/// Writes each event as a line of JSON, with the keys that any dialect's readers look for.
pub(crate) fn write_mjai<'a>(
    out: &mut impl Write,
    events: impl IntoIterator<Item = &'a Event>,
) -> io::Result<()> {
    events.into_iter().try_for_each(|event| writeln!(out, "{}", Outgoing::event(event).finish()))
}
