//! `oshihiki score`.

mod text;

use std::io;

use anyhow::anyhow;

use super::hand_args::HandArgs;
use super::options::LanguageArgs;
use super::ui::write_json_line;
use super::{Failure, Outcome};
use crate::analysis::{Texts, WinQuestion};
pub(super) use text::write_sheet;

/// Score a winning hand: yaku, fu and payments
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  oshihiki score 23456m234567p88s --win 7m --riichi --wind S
  oshihiki score 234m11123567774s --win 4s --tsumo --indicator 1m
  oshihiki score 23456p23456788s --win 7p --tsumo --rules tenhou-sanma --north 2
  oshihiki score 1123444m555p --meld 123m --win 1m --houtei --wind W --json")]
pub(super) struct Args {
    #[command(flatten)]
    hand: HandArgs,

    /// The winning tile. HAND may include it or leave it out
    #[arg(long, value_name = "TILE")]
    win: String,

    /// A self-draw; otherwise the win is by ron
    #[arg(long)]
    tsumo: bool,

    /// The winner is in riichi
    #[arg(long)]
    riichi: bool,

    /// The winner declared riichi on the first discard
    #[arg(long)]
    double_riichi: bool,

    /// The win came within a turn of riichi
    #[arg(long)]
    ippatsu: bool,

    /// The under-dora indicators
    #[arg(long, value_name = "TILES")]
    ura: Vec<String>,

    /// A self-draw of the last tile
    #[arg(long)]
    haitei: bool,

    /// Ron on the last discard
    #[arg(long)]
    houtei: bool,

    /// A self-draw of the replacement for a kan or a north
    #[arg(long)]
    rinshan: bool,

    /// Ron by robbing a kan
    #[arg(long)]
    chankan: bool,

    /// A self-draw of the first tile: tenhou or chiihou
    #[arg(long)]
    first_draw: bool,

    /// Print one JSON object
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    language: LanguageArgs,
}

pub(super) fn run(args: &Args) -> Outcome {
    let Args {
        tsumo,
        riichi,
        double_riichi,
        ippatsu,
        haitei,
        houtei,
        rinshan,
        chankan,
        first_draw,
        ..
    } = *args;
    let question = WinQuestion {
        position: args.hand.question(),
        win: args.win.clone(),
        ura: Texts(args.ura.clone()),
        tsumo,
        riichi,
        double_riichi,
        ippatsu,
        haitei,
        houtei,
        rinshan,
        chankan,
        first_draw,
    };
    let (language, out) = (args.language.get(), &mut io::stdout().lock());
    let sheet =
        question.answer().map_err(|error| Failure::BadInput(anyhow!(language.error(&error))))?;
    Ok(if args.json { write_json_line(out, &sheet) } else { write_sheet(&sheet, language, out) }?)
}
