//! Deciding a transcript's decisions again, to see whether they come out the same.

use super::{Address, Timeline};
use crate::game::{Action, Board};
use crate::policy::Policy;
use crate::records::{Record, RecordedDecision};

/// A recorded decision that the policy does not make now.
#[derive(Debug)]
pub(crate) struct Difference<'a> {
    pub(crate) recorded: &'a RecordedDecision,
    pub(crate) address: Option<Address>,
    /// `None` if the board has no decision at that point.
    pub(crate) recomputed: Option<Action>,
}

/// The differences, in order. `timeline` gives them their addresses.
pub(crate) fn recompute<'a>(
    record: &'a Record,
    timeline: &Timeline,
    policy: &mut dyn Policy,
) -> Vec<Difference<'a>> {
    let mut board = Board::new(record.seat.unwrap_or(timeline.seat), record.rules);
    let mut events = record.events.iter();
    let mut seen = 0;
    let differences = record.decisions.iter().filter_map(|recorded| {
        for event in events.by_ref().take(recorded.after.saturating_sub(seen)) {
            // The live board went on past an impossible event too. The timeline reports it.
            let _ = board.apply(event);
        }
        seen = seen.max(recorded.after);
        board.set_length(recorded.length);
        let recomputed = board.must_act().then(|| policy.decide(&board).action());
        let moment = timeline.moments().take_while(|moment| moment.event < seen).last();
        let address = moment.filter(|_| timeline.seat == board.seat()).map(|moment| moment.address);
        let same = recomputed.unwrap_or(Action::Pass).is_same_move(recorded.action);
        (!same).then_some(Difference { recorded, address, recomputed })
    });
    differences.collect()
}
