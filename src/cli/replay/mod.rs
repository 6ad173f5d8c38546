//! `oshihiki replay`.

mod check;
mod json;
mod position;
mod step;
mod story;
mod transcript;

use std::ffi::OsString;
use std::io::{self, BufWriter, Write};

use anyhow::anyhow;

use super::logs::warn;
use super::study::{Selection, soundness};
use super::{Failure, Outcome};
use crate::analysis::{Address, Study, Timeline, Verdict};
use crate::policy::PlayerSpec;
use crate::text::Safe;

const EXAMPLES: &str = "\
Examples:
  oshihiki replay game.mjson                        the whole game as text
  oshihiki replay game.mjson --seat 2 --at E2.1:7   East 2, one counter, seat 2's seventh turn
  oshihiki replay game.mjson --step                 walk through it with the arrow keys
  oshihiki replay --check logs                      check every game in a folder";

/// Show a saved game, stop it at one moment, or check it
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// A log of any format, a folder, an archive, a Tenhou link, or - for stdin
    #[arg(value_name = "LOG", required = true)]
    logs: Vec<OsString>,
    #[command(flatten)]
    selection: Selection,
    /// Show the table and the decision at one of the seat's turns, such as S3:7 or E2.1:7
    #[arg(long, value_name = "MOMENT", value_parser = Address::parse)]
    at: Option<Address>,
    /// Walk forward and back by key, from the start or from --at
    #[arg(long, conflicts_with = "json")]
    step: bool,
    /// The player that decides [default: a transcript's own, else full]
    #[arg(long, value_name = "PLAYER", value_parser = |text: &str| text.parse().and_then(PlayerSpec::heeding_all))]
    policy: Option<PlayerSpec>,
    /// Check every move and payment against the rules, and show only what is wrong
    #[arg(long, conflicts_with_all = ["at", "step", "policy", "seat", "game"])]
    check: bool,
    /// Print one JSON object a line
    #[arg(long)]
    json: bool,
}

pub(super) fn run(args: &Args) -> Outcome {
    if args.check {
        return check::run(&args.logs, args.selection.read.options(), args.json);
    }
    if args.at.is_some() || args.step {
        return stop(args);
    }
    let mut out = BufWriter::new(io::stdout().lock());
    // One game's fault does not keep the later games from being shown.
    let mut outcome = Ok(());
    for log in &args.logs {
        args.selection.each(log, |study| {
            if args.policy.is_some() && !args.json && study.record.decisions.is_empty() {
                let source = Safe(&study.record.source);
                let why =
                    anyhow!("{source} is no transcript, so --policy needs --at, --step or --json");
                return Err(Failure::bad_input(why));
            }
            let spec = args.player(&study)?;
            if args.json {
                json::write_game(&mut out, &study, &spec.clone().unwrap_or_default())?;
            } else {
                story::write(&mut out, &study)?;
            }
            let same = transcript::report(&mut out, &study, spec.as_ref(), args.json)?;
            out.flush()?;
            if outcome.is_ok() {
                let differs = || anyhow!("{}: decisions differ", Safe(&study.record.source)).into();
                outcome = soundness(&study).and(same.then_some(()).ok_or_else(differs));
            }
            Ok(())
        })?;
    }
    outcome
}

/// Shows one moment, or steps on from it.
fn stop(args: &Args) -> Outcome {
    let [log] = &args.logs[..] else {
        return Err(Failure::bad_input(anyhow!("--at and --step take one log")));
    };
    let study = args.selection.one(log)?;
    let player = study.judge(&args.player(&study)?.unwrap_or_default());
    let mut policy = player.build();
    let mut judge = |moment: &_| Verdict::of(moment, &mut policy, player.prizes());
    let start = match args.at.map(|address| find(&study.timeline, address)) {
        Some(Err(missing)) => return soundness(&study).and(Err(missing)),
        Some(Ok(index)) => index,
        None => 0,
    };
    if args.step {
        step::run(&study, &mut judge, start)?;
    } else if let Some(moment) = study.timeline.moments().nth(start) {
        let (verdict, mut out) = (judge(moment), io::stdout().lock());
        if args.json {
            json::write_moment(&mut out, moment, &verdict)?;
        } else {
            position::write(&mut out, &study.record, moment, &verdict)?;
        }
    }
    soundness(&study)
}

impl Args {
    /// The player that was asked for, or else the one that wrote the transcript.
    fn player(&self, study: &Study) -> Result<Option<PlayerSpec>, Failure> {
        if let Some(asked) = &self.policy {
            asked.check(study.record.players()).map_err(Failure::bad_input)?;
        }
        Ok(self.policy.clone().or_else(|| {
            let spec = study.record.player.as_ref()?.parse::<PlayerSpec>();
            spec.inspect_err(|error| warn(format_args!("the transcript's player: {}", Safe(error))))
                .ok()
        }))
    }
}

/// The index of a moment, or an error that says which ones there are.
fn find(timeline: &Timeline, address: Address) -> Result<usize, Failure> {
    timeline.moments().position(|moment| moment.address == address).ok_or_else(|| {
        let (what, known): (_, Vec<_>) = match timeline
            .hands
            .iter()
            .find(|it| it.id() == address.hand)
        {
            Some(hand) => (
                format!("seat {} has no decision at {address}; in that hand it has", timeline.seat),
                hand.moments.iter().map(|moment| moment.address.to_string()).collect(),
            ),
            None => (
                format!("the game has no hand {}; it has", address.hand),
                timeline.hands.iter().map(|hand| hand.id().to_string()).collect(),
            ),
        };
        let known = if known.is_empty() { "none".into() } else { known.join(", ") };
        Failure::bad_input(anyhow!("{what} {known}"))
    })
}
