//! Many hands, a line each: analysed on all cores and answered in order.

use std::fs::File;
use std::io::{self, BufReader, Read, Write};
use std::path::Path;
use std::sync::mpsc;
use std::thread;

use anyhow::anyhow;
use encoding_rs::Encoding;
use rayon::prelude::*;

use super::query::Query;
use super::worker::{Line, Worker};
use crate::cli::{Failure, Outcome};
use crate::lines::{LineError, Lines};
use crate::records::plain_text;
use crate::text::Safe;

/// The most lines in hand at once.
const CHUNK: usize = 512;
/// In bytes. A hand with every other tile seen takes under a quarter of this.
const LONGEST_LINE: usize = 4096;

pub(super) fn run(path: &Path, encoding: Option<&'static Encoding>, defaults: &Query) -> Outcome {
    let cannot_read = |error| {
        Failure::bad_input(
            anyhow::Error::new(error).context(format!("cannot read {}", Safe(path.display()))),
        )
    };
    let input: Box<dyn Read + Send> = if path == Path::new("-") {
        Box::new(io::stdin())
    } else {
        Box::new(File::open(path).map_err(cannot_read)?)
    };
    // Reading apart lets us answer whatever has come, so a program may ask one hand at a time.
    let (sender, receiver) = mpsc::sync_channel(CHUNK);
    let reader = thread::spawn(move || read(plain_text(input, encoding), &sender));

    let out = &mut io::stdout().lock();
    let (mut lines, mut faults) = (0, 0);
    while let Ok(first) = receiver.recv() {
        let chunk: Vec<Line> = [first].into_iter().chain(receiver.try_iter()).take(CHUNK).collect();
        let answers = chunk
            .into_par_iter()
            .map_init(Worker::new, |worker, line| worker.answer(line, defaults));
        for (text, is_fault) in answers.collect::<io::Result<Vec<_>>>()? {
            out.write_all(&text)?;
            lines += 1;
            faults += usize::from(is_fault);
        }
        out.flush()?;
    }
    reader.join().map_err(|_| anyhow!("the reader stopped"))?.map_err(cannot_read)?;
    match faults {
        0 if lines == 0 => Err(Failure::bad_input(anyhow!(
            "{}: the batch has no hand in it",
            Safe(path.display())
        ))),
        0 => Ok(()),
        _ => Err(Failure::bad_input(anyhow!("{faults} of {lines} lines could not be analysed"))),
    }
}

fn read(text: impl Read, sender: &mpsc::SyncSender<Line>) -> io::Result<()> {
    let mut lines = Lines::new(BufReader::new(text));
    let too_long = || LineError::TooLong(LONGEST_LINE).into();
    let not_text = || anyhow!("{}; name its encoding with --encoding", LineError::NotText);
    loop {
        let text = match lines.read() {
            Ok(None) => return Ok(()),
            Ok(Some(text)) if text.contains('\0') => Err(not_text()),
            Ok(Some(text)) if text.starts_with('#') => continue,
            Ok(Some(text)) if text.len() <= LONGEST_LINE => Ok(text.to_owned()),
            Ok(Some(_)) | Err(LineError::TooLong(_)) => Err(too_long()),
            Err(LineError::Io(error)) => return Err(error),
            Err(LineError::NotText) => Err(not_text()),
        };
        if sender.send((lines.number(), text)).is_err() {
            return Ok(());
        }
    }
}
