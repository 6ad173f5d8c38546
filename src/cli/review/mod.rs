//! `oshihiki review`.

pub(super) mod text;

use std::ffi::OsString;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use super::logs::warn;
use super::study::{Selection, soundness};
use super::ui::{progress_bar, write_json_line};
use super::{Failure, Outcome};
use crate::analysis::{MOST_PLAY_OUTS, Stop};
use crate::files::{Content, Output};
use crate::locale::{Worded, say};
use crate::page::review_page;

const EXAMPLES: &str = "\
Examples:
  oshihiki review game.mjson --seat 2 --mistakes
  oshihiki review game.mjson --mistakes --simulate 1000
  oshihiki review 'https://tenhou.net/0/?log=2026010100gm-00a9-0000-0123abcd&tw=1' --html review.html
  oshihiki review game.mjson --json | jq 'select(.grade == \"blunder\")'";

/// Judge every decision of one seat in a saved game
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// A log of any format, a folder, an archive, a Tenhou link, or - for stdin
    log: OsString,
    #[command(flatten)]
    selection: Selection,
    #[command(flatten)]
    player: super::options::PlayerArgs,
    /// Write the review to FILE as one self-contained web page, and print only the summary
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Print the table of candidates for every decision, not only for the mistakes
    #[arg(long, conflicts_with_all = ["html", "json"])]
    tables: bool,
    /// Show only the slips, mistakes and blunders
    #[arg(long, conflicts_with_all = ["html", "tables"], alias = "mistakes-only")]
    mistakes: bool,
    /// Play each slip or worse out N times beside the best move, and say whether the verdict held
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(2..=i64::from(MOST_PLAY_OUTS)))]
    simulate: Option<u32>,
    #[command(flatten)]
    language: super::options::LanguageArgs,
    /// Print a line of JSON for each decision, then one for the summary
    #[arg(long)]
    json: bool,
}

pub(super) fn run(args: &Args) -> Outcome {
    let spec = args.player.spec()?;
    let inputs = [Path::new(&args.log)].into_iter().chain(spec.weights_file());
    let page = args.html.as_ref().map(|path| Output::new(path, Content::Page, inputs));
    let page = page.transpose().map_err(Failure::bad_input)?;
    let study = args.selection.one(&args.log)?;
    spec.check(study.timeline.players).map_err(Failure::bad_input)?;
    let (mut review, language) = (study.review(&spec), args.language.get());
    if let Some(play_outs) = args.simulate {
        let mistakes = review.mistakes();
        let bar = progress_bar(mistakes.len() as u64, &say!(language, "review-progress"));
        for at in bar.wrap_iter(mistakes.into_iter()) {
            if review.simulate_at(at, play_outs, &Stop::default()).is_none() {
                bar.suspend(|| {
                    warn(format_args!(
                        "{at} is not played out: no hidden hands were found that fit it"
                    ));
                });
            }
        }
    }
    if let Some(page) = page {
        page.write(review_page(&review, language))?;
    }
    let mut out = BufWriter::new(io::stdout().lock());
    if args.json {
        let shown = review.verdicts.iter().filter(|it| !args.mistakes || it.grade.is_mistake());
        for verdict in shown {
            write_json_line(&mut out, &Worded::verdict(language, verdict))?;
        }
        write_json_line(&mut out, &review.summary)?;
    } else {
        if args.html.is_none() {
            let shown = text::Shown { all_tables: args.tables, only_mistakes: args.mistakes };
            text::write_decisions(&mut out, &review, shown, language)?;
        }
        text::write_summary(&mut out, &review, language)?;
    }
    out.flush()?;
    soundness(&study)
}
