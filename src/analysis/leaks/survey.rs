//! Making a baseline from a heap of games.

use crate::analysis::baseline::{Baseline, Tally};
use crate::analysis::{Study, Verdict};
use crate::policy::PlayerSpec;
use crate::records::{Copies, Record};

#[derive(Debug, Clone, Copy, thiserror::Error)]
pub(crate) enum SurveyError {
    #[error("no whole game shows every hand")]
    NoGame,
    #[error(
        "the logs have games of three and of four, and a baseline is for one; choose with --players"
    )]
    Mixed,
}

/// That of every seat in `records`, with each game once. Those that are cut off, faulty or hide a hand
/// are left out.
pub(crate) fn survey(records: impl Iterator<Item = Record>) -> Result<Baseline, SurveyError> {
    let (mut seen, mut games, mut players) = (Copies::<bool>::default(), 0, None);
    let (mut tally, mut in_each) = (Tally::default(), Vec::new());
    for record in records.filter(Record::is_finished) {
        if *players.get_or_insert(record.rules.players) != record.rules.players {
            return Err(SurveyError::Mixed);
        }
        let sound =
            |seat| Study::of(record.clone(), Some(seat)).ok().filter(|it| it.faults.is_empty());
        let Some(studies) = Option::<Vec<_>>::from_iter(record.rules.players.seats().map(sound))
        else {
            continue;
        };
        if std::mem::replace(seen.entry(&studies[0].record).0, true) {
            continue;
        }
        games += 1;
        for review in studies.iter().map(|study| study.review(&PlayerSpec::default())) {
            review.add_to(&mut tally);
            in_each.push((Verdict::given_up(&review.verdicts), review.summary.decisions));
        }
    }
    players
        .and_then(|players| Baseline::of(players, games, tally, &in_each))
        .ok_or(SurveyError::NoGame)
}
