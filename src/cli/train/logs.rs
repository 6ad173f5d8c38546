//! `train --logs`: adapting weights to saved games, and measuring them there.

use std::sync::Arc;

use anyhow::anyhow;

use super::Args;
use crate::cli::Failure;
use crate::cli::logs::{Logs, warn_of_copies};
use crate::files::Output;
use crate::game::BoardError;
use crate::model::Weights;
use crate::records::{Copies, Extent, Record};
use crate::text::Safe;
use crate::tiles::Players;
use crate::train::{Audit, Forks, Trainer};

/// Saved games are read this many at a time.
const BATCH: usize = 64;
/// One game in this many is held out, up to a number that memory can hold.
const HELD_OUT_EVERY: usize = 10;
const MOST_HELD_OUT: usize = 1000;
/// The cut-off games that wait in memory for a whole copy.
const MOST_WAITING: usize = 1000;

/// With no `out`, nothing is fitted, and every game is measured and forked. With no weights `given`,
/// they are the shipped ones for the first game's number of players.
pub(super) fn adapt(
    args: &Args,
    given: Option<Arc<Weights>>,
    out: Option<Output>,
    forks: &mut Forks,
) -> Result<Audit, Failure> {
    let (mut audit, learnt) = (Audit::default(), given.as_ref().map(|weights| weights.players));
    let weights = |players| given.clone().unwrap_or_else(|| Weights::shipped(players));
    let Some(out) = out else {
        for_each_batch(args, learnt, |batch, players| {
            let weights = weights(players);
            let added = audit
                .add_records(&weights, &batch)
                .and_then(|()| forks.add_records(&weights, &batch));
            added.map_err(|fault| named(&batch, fault))
        })?;
        return Ok(audit);
    };
    args.protect(&out, |_| false)?;
    let (mut trainer, mut held_out, mut read) = (None, Vec::new(), 0);
    for_each_batch(args, learnt, |mut batch, players| {
        let trainer = trainer
            .get_or_insert_with(|| Trainer::new(Some(&weights(players)), players, args.seed()));
        let is_held_out = |_: &mut Record| {
            read += 1;
            read % HELD_OUT_EVERY == 0 && read <= HELD_OUT_EVERY * MOST_HELD_OUT
        };
        held_out.extend(batch.extract_if(.., is_held_out));
        Ok(trainer.study(&batch).map_err(|fault| named(&batch, fault))??)
    })?;
    let trainer = trainer.expect("there is always a last batch");
    out.write(trainer.weights().to_bytes())?;
    audit.add_records(trainer.weights(), &held_out).map_err(|fault| named(&held_out, fault))?;
    Ok(audit)
}

fn named(records: &[Record], (place, error): (usize, BoardError)) -> Failure {
    Failure::BadInput(anyhow!("{}: {error}", Safe(&records[place].source)))
}

/// One set of weights learns one game: that of `players`, or else that of the first log.
fn for_each_batch(
    args: &Args,
    mut players: Option<Players>,
    mut work: impl FnMut(Vec<Record>, Players) -> Result<(), Failure>,
) -> Result<(), Failure> {
    let mut logs = Logs::new(&args.logs, args.read.options());
    let (mut batch, mut used, mut waited, mut others) = (Vec::new(), 0, 0, 0);
    // Whether each game has been used, and else its furthest copy: a whole one may yet come.
    let mut games = Copies::<(bool, Option<(Extent, Box<Record>)>)>::default();
    let mut take = |record: Record| {
        let players = record.rules.players;
        batch.push(record);
        used += 1;
        if batch.len() == BATCH {
            work(std::mem::take(&mut batch), players)?;
            tracing::info!("read {used} games");
        }
        Ok::<_, Failure>(())
    };
    while let Some((record, _)) = logs.next_complete() {
        let its = record.rules.players;
        if !its.seats().all(|seat| record.shows(seat)) {
            tracing::warn!("{} hides some hands, and is left out", Safe(&record.source));
            continue;
        }
        if *players.get_or_insert(its) != its {
            others += 1;
            continue;
        }
        match games.entry(&record) {
            ((true, _), _) => {}
            (game, _) if record.is_finished() || waited == MOST_WAITING => {
                *game = (true, None);
                take(record)?;
            }
            ((_, Some((furthest, _))), extent) if *furthest >= extent => {}
            ((_, waiting), extent) => {
                *waiting = Some((extent, Box::new(record)));
                waited += 1;
            }
        }
    }
    warn_of_copies(games.repeats());
    games
        .into_values()
        .filter_map(|(_, waiting)| waiting)
        .try_for_each(|(_, record)| take(*record))?;
    logs.outcome_with_warning()?;
    let players = players.unwrap_or_default();
    if others > 0 {
        tracing::warn!("the weights are for {players} games; other games left out: {others}");
    }
    if used == 0 {
        return Err(Failure::BadInput(anyhow!("no {players} game shows every hand")));
    }
    work(batch, players)
}
