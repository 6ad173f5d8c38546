//! `train` without `--logs`: the run, its files and its progress.

use std::sync::Arc;
use std::time::{Duration, Instant};
use std::{fs, io};

use anyhow::{Context, bail, ensure};

use super::Args;
use crate::cli::Failure;
use crate::cli::ui::chart::{Chart, Panel, Series};
use crate::cli::ui::progress_bar;
use crate::files::{Content, Output};
use crate::model::Weights;
use crate::stats::Interval;
use crate::text::Safe;
use crate::tiles::Players;
use crate::train::{Audit, Budget, Gate, Plan, Run};

const GAMES: u64 = 20_000;
const GAMES_CHECKED: u64 = 800;
/// A run is measured on one new game for this many that it played, up to [`GAMES_CHECKED`].
const PLAYED_PER_CHECKED: u64 = 100;
/// The most work that a kill can lose.
const SAVE_EVERY: Duration = Duration::from_secs(30);
/// The games between two steps of the progress bar.
const BATCH: u64 = 32;

pub(super) fn train(
    args: &Args,
    start: Option<&Weights>,
    players: Players,
    out: &Output,
) -> Result<Audit, Failure> {
    let plan = plan(args).map_err(Failure::BadInput)?;
    let checkpoint = checkpoint(args, out).map_err(Failure::BadInput)?;
    let (budget, path) = (plan.budget, checkpoint.path());
    let name = || Safe(path.display()).to_string();
    let new = Run::new(start, players, args.seed());
    let stored = stored_run(&checkpoint, &new, args.is_in_place(out), budget);
    let stored = stored.with_context(name).map_err(Failure::BadInput)?;
    args.protect(out, |held| stored.as_ref().is_some_and(|run| run.has_made(held)))?;
    if let Some(run) = &stored {
        eprintln!("Going on from {}, after {} games.", name(), run.games());
    }
    let mut run = stored.unwrap_or(new);
    let (total, unit) = match budget {
        Budget::Games(games) => (games, "games"),
        Budget::Time(time) => (time.as_secs().max(1), "seconds"),
    };
    let position = |run: &Run| (run.share_of(budget) * total as f64) as u64;
    let (progress, mut saved) =
        (progress_bar(total, unit).with_position(position(&run)), Instant::now());
    progress.reset_eta();

    let publish = |run: &Run| -> anyhow::Result<()> {
        out.write(run.weights().to_bytes())?;
        args.plot.iter().try_for_each(|plot| plot.save(&curve(run.gates(), players)))
    };
    while run.share_of(budget) < 1.0 {
        let kept =
            || format!("training has stopped; the last good checkpoint, if any, is {}", name());
        let gate = run.advance(plan).with_context(kept)?;
        // The checkpoint goes first, so that it always knows the weights in `out`.
        if gate.is_some() || saved.elapsed() > SAVE_EVERY {
            checkpoint.write(run.to_checkpoint())?;
            saved = Instant::now();
        }
        if let Some(gate) = gate {
            publish(&run)?;
            progress.suspend(|| eprintln!("{}", describe(&gate)));
        }
        progress.set_position(position(&run));
    }
    progress.finish_and_clear();
    publish(&run)?;
    let checked = (run.games() / PLAYED_PER_CHECKED).clamp(1, GAMES_CHECKED);
    let audit = audit(run.weights(), args.seed(), checked);
    // Last of all, so that a kill before this point does not start the run again.
    if args.checkpoint.is_none() {
        fs::remove_file(path).with_context(|| format!("cannot remove {}", name()))?;
    }
    Ok(audit)
}

pub(super) fn check(args: &Args, weights: &Arc<Weights>) -> Audit {
    audit(weights, args.seed(), args.games.unwrap_or(GAMES_CHECKED))
}

fn audit(weights: &Arc<Weights>, seed: u64, games: u64) -> Audit {
    let (mut audit, progress) = (Audit::default(), progress_bar(games, "games checked"));
    for first in (0..games).step_by(BATCH as usize) {
        audit.add_self_play(weights, seed, first, BATCH.min(games - first));
        progress.inc(BATCH);
    }
    audit
}

fn plan(args: &Args) -> anyhow::Result<Plan> {
    let budget = args.time.map_or(Budget::Games(args.games.unwrap_or(GAMES)), Budget::Time);
    if let (Budget::Games(games), Some(rounds)) = (budget, args.rounds) {
        ensure!(rounds <= games, "--rounds {rounds} is more than the {games} games");
    }
    Ok(Plan { budget, rounds: args.rounds.unwrap_or(budget.usual_rounds()) })
}

/// Refuses any two of the run's files that are one.
fn checkpoint(args: &Args, out: &Output) -> anyhow::Result<Output> {
    let beside_out = || out.path().with_added_extension("checkpoint");
    let path = args.checkpoint.clone().unwrap_or_else(beside_out);
    ensure!(!out.is_at(&path), "--checkpoint and --out name the same file");
    if let Some(plot) = &args.plot {
        ensure!(!plot.output.is_at(out.path()), "--plot and --out name the same file");
        ensure!(!plot.output.is_at(&path), "--plot and --checkpoint name the same file");
    }
    Ok(Output::new(&path, Content::Checkpoint, &args.weights)?)
}

/// The run in `checkpoint`, which must be a later state of the `new` one.
fn stored_run(
    checkpoint: &Output,
    new: &Run,
    is_in_place: bool,
    budget: Budget,
) -> anyhow::Result<Option<Run>> {
    let (run, note) = match fs::read(checkpoint.path()) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
        Ok(bytes) if bytes.is_empty() => return Ok(None),
        bytes => Run::from_checkpoint(&bytes?)?,
    };
    note.inspect(|note| tracing::warn!("{}: {note}", Safe(checkpoint.path().display())));
    ensure!(
        run.continues(new) || is_in_place && run.continues_in_place(new),
        "it is of a run with another --seed, --rules or --weights; remove it to start afresh"
    );
    match budget {
        Budget::Games(games) if games < run.games() => {
            bail!("it has already played {} games, which is more than --games {games}", run.games())
        }
        _ => Ok(Some(run)),
    }
}

fn describe(Gate { games, placement, margin, passed, .. }: &Gate) -> String {
    let verdict = if *passed { "" } else { " That is worse, so those are kept." };
    format!(
        "After {games} games, fast places {placement:.3} ±{margin:.3} against the earlier weights.{verdict}"
    )
}

fn curve(gates: &[Gate], players: Players) -> Chart {
    let gates: Vec<_> = gates.iter().copied().filter(|gate| gate.against_weights).collect();
    let points = gates.iter().map(|gate| (gate.games as f64, gate.placement));
    let interval = |&Gate { placement, margin, .. }| Interval {
        low: (placement - margin).max(1.0),
        high: (placement + margin).min(players.count() as f64),
    };
    let series = Series::new("with its 95% interval", points).intervals(gates.iter().map(interval));
    let panel = Panel::lines("", vec![series]).axes(
        "games learnt from",
        &format!("mean placement (under {} is a gain)", players.even_place()),
    );
    Chart::new("Each round against the weights before it", vec![panel])
}
