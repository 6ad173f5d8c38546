//! `oshihiki discard`: `query` reads the arguments, and `text` and `plot` present the advice.

mod batch;
mod plot;
mod query;
mod standings;
mod text;
mod worker;

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::anyhow;

use super::ui::chart::ChartFile;
use super::ui::write_json_line;
use super::{Failure, Outcome};
use crate::analysis::Advice;
use crate::locale::{Language, Worded};
use crate::search::{Analyser, Goal};
use query::Query;

/// Say what to discard, by how much it wins, and why
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  oshihiki discard 13456m34588p3456s
  oshihiki discard 234m4r56p3478s 中中中 北 --indicator 2s --wind S --turn 8 --seen 2s9s9s
  oshihiki discard 34m567p22356s1z --meld 777z --goal win --plot win.svg
  oshihiki discard 23467m3478p2255s7z --turn 8 --riichi 9m1z4p2s6z7m
  oshihiki discard 23467m3478p2255s7z --dora 2s --river 'across=9m1z4pt2s6z7m*' --simulate 1000
  oshihiki discard 406m067p23s11277z --offer right=7z
  oshihiki discard 123456m789p23s99s1z --round S --kyoku 4 --wind W --scores 31000,27000,23500,18500
  oshihiki discard 13456m34588p3456s --model solo --lang ja
  oshihiki discard 99m23467p2349s114z --rules tenhou-sanma --north 1 --north left=2
  oshihiki discard --batch hands.txt --json

Tiles may be written as 123m406p, m123p406, r5p or 5pr, 一二三④⑤⑥７８９, ESWNPFC, 東南西北白發中, 一萬 or 🀇.
Give 14 tiles to choose a discard, or 13 to value the hand as it stands. A meld counts as three.")]
pub(super) struct Args {
    #[command(flatten)]
    query: Query,

    /// Draw the top choices' win chance and expected points by turn, as .svg or .png
    #[arg(long, value_name = "FILE", conflicts_with = "batch")]
    plot: Option<ChartFile>,

    /// Read the arguments of one call from each line; - is stdin. Other options are the defaults
    #[arg(long, value_name = "FILE", conflicts_with = "words")]
    batch: Option<PathBuf>,

    /// The encoding of a batch that is not UTF-8, such as shift_jis or utf-16le
    #[arg(long, value_name = "LABEL", value_parser = super::options::encoding)]
    #[arg(requires = "batch", conflicts_with = "words")]
    encoding: Option<&'static encoding_rs::Encoding>,
}

pub(super) fn run(args: &Args) -> Outcome {
    if let Some(path) = &args.batch {
        return batch::run(path, args.encoding, &args.query);
    }
    let (query, by_draws) = (&args.query, args.plot.is_some());
    let advice =
        query.answer(query, by_draws, &mut Analyser::default()).map_err(Failure::BadInput)?;
    if let Some(file) = &args.plot {
        if advice.settings.goal == Goal::Tiles {
            return Err(Failure::bad_input(anyhow!(
                "--goal tiles searches nothing, so --plot has no figures"
            )));
        }
        file.save(&plot::chart(&advice))?;
    }
    Ok(write(&advice, query.json, query.language.get(), &mut io::stdout().lock())?)
}

fn write(advice: &Advice, json: bool, language: Language, out: &mut impl Write) -> io::Result<()> {
    if json {
        write_json_line(out, &Worded::advice(language, advice))
    } else {
        text::write(advice, language, out)
    }
}
