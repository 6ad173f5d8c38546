//! `oshihiki convert`.

use std::ffi::OsString;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::anyhow;
use flate2::Compression;
use flate2::write::GzEncoder;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::logs::{Logs, tell_faults};
use super::ui::write_json_line;
use super::{Failure, Outcome};
use crate::files::{Content, Output};
use crate::records;
use crate::text::Safe;

const EXAMPLES: &str = "\
Examples:
  oshihiki convert game.mjlog -o game.mjson             Tenhou's XML to mjai
  oshihiki convert game.mjson --to tenhou -o game.json  for Tenhou's viewer and other reviewers
  oshihiki convert game.json --to links                 a link for each hand, for NAGA
  oshihiki convert logs -o all.mjson.gz                 a folder into one compressed file";

/// Convert saved games to mjai or to tenhou.net/6 JSON
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// A log of any format, a folder, an archive, a Tenhou link, or - for stdin
    #[arg(value_name = "LOG", required = true)]
    logs: Vec<OsString>,
    #[command(flatten)]
    read: super::options::ReadArgs,
    /// The format to write
    #[arg(long, value_name = "FORMAT", value_enum, default_value_t)]
    to: Target,
    /// Write to this file, compressed if its name ends in .gz or .zip [default: stdout]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

#[derive(Debug, Clone, Copy, Default, clap::ValueEnum)]
enum Target {
    /// JSON Lines, an event a line
    #[default]
    Mjai,
    /// tenhou.net/6 JSON, a game a line
    Tenhou,
    /// A tenhou.net/6 link for each hand, as NAGA takes them
    #[value(alias = "naga")]
    Links,
}

/// Endings that promise a container which we do not write.
const UNWRITTEN: [&str; 8] = [".tar", ".tar.gz", ".tgz", ".zst", ".xz", ".bz2", ".7z", ".rar"];

pub(super) fn run(args: &Args) -> Outcome {
    let Some(path) = args.output.as_deref().filter(|&path| path != Path::new("-")) else {
        Output::check_stdout(&args.logs).map_err(Failure::bad_input)?;
        let mut out = io::stdout().lock();
        return convert(args, |game| out.write_all(game));
    };
    let name = path.to_string_lossy().to_lowercase();
    if let Some(ending) = UNWRITTEN.into_iter().find(|ending| name.ends_with(ending)) {
        let error = anyhow!("{ending} files cannot be written; end the name in .gz or .zip");
        return Err(Failure::bad_input(error));
    }
    let content = match args.to {
        Target::Mjai => Content::MjaiLog,
        Target::Tenhou => Content::TenhouLog,
        Target::Links => Content::TenhouLinks,
    };
    let output = Output::new(path, content, &args.logs).map_err(Failure::bad_input)?;
    let mut draft = output.begin()?;
    if name.ends_with(".zip") {
        convert_into_zip(args, &mut draft)?;
    } else if name.ends_with(".gz") {
        let mut zipped = GzEncoder::new(&mut draft, Compression::default());
        convert(args, |game| zipped.write_all(game))?;
        zipped.finish()?;
    } else {
        convert(args, |game| draft.write_all(game))?;
    }
    Ok(draft.finish()?)
}

/// A member for each game, named by its number.
fn convert_into_zip(args: &Args, out: impl Write) -> Outcome {
    let extension = match args.to {
        Target::Mjai => "mjson",
        Target::Tenhou => "json",
        Target::Links => "txt",
    };
    let (mut zip, mut number) = (ZipWriter::new_stream(out), 0);
    convert(args, |game| {
        number += 1;
        zip.start_file(format!("{number:06}.{extension}"), SimpleFileOptions::default())?;
        zip.write_all(game)
    })?;
    Ok(zip.finish().map(drop)?)
}

/// Hands the text of each game to `write`.
fn convert(args: &Args, mut write: impl FnMut(&[u8]) -> io::Result<()>) -> Outcome {
    let (mut logs, mut text) = (Logs::new(&args.logs, args.read.options()), Vec::new());
    while let Some((record, report)) = logs.next_complete() {
        let source = Safe(record.source.clone());
        tell_faults(&record.list_faults(&report));
        let hidden = |why| Failure::bad_input(anyhow!("{source}: {why}"));
        text.clear();
        match args.to {
            Target::Mjai => text = record.to_mjai(),
            Target::Tenhou => {
                write_json_line(&mut text, &records::to_tenhou(&record).map_err(hidden)?)?;
            }
            Target::Links => {
                writeln!(text, "{}", records::to_links(&record).map_err(hidden)?.join("\n"))?;
            }
        }
        write(&text)?;
    }
    logs.outcome_with_warning()
}
