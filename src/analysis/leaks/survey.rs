//! Making a baseline from a heap of games.

use crate::analysis::Study;
use crate::analysis::baseline::{Baseline, Tally};
use crate::policy::PlayerSpec;
use crate::records::{Copies, Record};
use crate::tiles::Seat;

/// That of every seat in `records`, with each game once. Those that are cut off, faulty or hide a hand
/// are left out.
pub(crate) fn survey(records: impl Iterator<Item = Record>) -> Option<Baseline> {
    let (mut seen, mut games) = (Copies::<bool>::default(), 0);
    let (mut tally, mut in_each) = (Tally::default(), Vec::new());
    for record in records.filter(Record::is_finished) {
        let sound =
            |seat| Study::of(record.clone(), Some(seat)).ok().filter(|it| it.faults.is_empty());
        let Some(studies) = Option::<Vec<_>>::from_iter(Seat::ALL.map(sound)) else { continue };
        if std::mem::replace(seen.entry(&studies[0].record).0, true) {
            continue;
        }
        games += 1;
        for review in studies.iter().map(|study| study.review(&PlayerSpec::default())) {
            review.add_to(&mut tally);
            let mistakes = review.verdicts.iter().filter(|it| it.grade.is_mistake());
            let cost = mistakes.filter_map(|it| it.severity()).fold(0.0, |sum, more| sum + more);
            in_each.push((cost.into(), review.summary.decisions));
        }
    }
    Baseline::of(games, tally, &in_each)
}
