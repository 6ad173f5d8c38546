//! `oshihiki arena merge`.

use std::path::PathBuf;
use std::time::Instant;

use anyhow::anyhow;

use super::{Output, Report, Trace};
use crate::arena::Shards;
use crate::cli::{Failure, Outcome};

/// Report on a match from its folder, or from the folders of all its shards
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  oshihiki arena merge run/*
  oshihiki arena merge run/* --partial --plot so-far.png")]
pub(super) struct Merge {
    /// Folders written by --out, in any order
    #[arg(required = true, value_name = "DIR")]
    folders: Vec<PathBuf>,
    /// Report on the games so far, even if shards are missing or unfinished
    #[arg(long)]
    partial: bool,
    #[command(flatten)]
    output: Output,
}

impl Merge {
    pub(super) fn run(self) -> Outcome {
        let (start, mut trace) = (Instant::now(), Trace::default());
        let shards = Shards::gather(&self.folders).map_err(Failure::BadInput)?;
        let counted = shards.count(|standings| trace.note(standings));
        let (standings, gaps) = counted.map_err(Failure::BadInput)?;
        match &gaps {
            Some(gaps) if self.partial => tracing::warn!("{gaps}"),
            Some(gaps) => {
                let error = anyhow!("{gaps}. --partial reports on the games so far");
                return Err(Failure::BadInput(error));
            }
            None => {}
        }
        let report = Report {
            settings: &shards.settings,
            standings: &standings,
            leaks: None,
            games_played_now: 0,
            seconds: start.elapsed().as_secs_f64(),
            is_finished: gaps.is_none(),
        };
        self.output.give(&report, &trace)
    }
}
