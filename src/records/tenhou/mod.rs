//! The JSON of tenhou.net/6, which lists each seat's takes and discards but not their order.

use super::error::{Cause, malformed};
use crate::game::Round;

/// The round, counters and sticks, which both of Tenhou's formats give as three numbers.
pub(super) fn heading(numbers: [i32; 3]) -> Result<(Round, u8, u8), Cause> {
    let [round, counters, sticks] = numbers.map(|number| u8::try_from(number).ok());
    let heading = || Some((Round::from_index(round?.into())?, counters?, sticks?));
    heading().ok_or_else(|| malformed(format!("{numbers:?} is no round, counters and sticks")))
}
