//! Everything that is stored, as one zip that an upload restores.

use std::io::{self, Write};

use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::library::{entry_file, log_file};
use super::request::{Outcome, Reply, Request};
use super::{App, me, play, practice};
use crate::phrase::Phrase;

/// Names the files that could not be read, so that none is left out in silence.
const LEFT_OUT: &str = "left-out.txt";

pub(super) fn everything<'a>(app: &'a App, request: Request<'a>) -> Outcome<'a> {
    request.language()?;
    let ids = app.library.ids()?;
    Ok(Reply::Zip(Box::new(move |out| write(app, &ids, out))))
}

fn write(app: &App, ids: &[String], out: &mut dyn Write) -> io::Result<()> {
    let mut zip = ZipWriter::new_stream(out);
    let mut add = |name: &str, bytes: &[u8]| {
        zip.start_file(name, SimpleFileOptions::default())?;
        zip.write_all(bytes)
    };
    let games = ids.iter().flat_map(|id| {
        // Written anew, so that a log of version 1 also holds all that is known of its game. A game
        // that cannot be used goes as it is.
        let game = app.library.game(id).ok().filter(|game| game.entry.id() == id);
        [(entry_file(id), None), (log_file(id), game.map(|game| game.record.to_mjai()))]
    });
    let others = [practice::FILE, play::FILE, me::FILE].map(|file| (file.to_owned(), None));
    let mut left_out = String::new();
    for (file, bytes) in games.chain(others) {
        match bytes.map_or_else(|| app.store.read(&file), |bytes| Ok(Some(bytes))) {
            Ok(Some(bytes)) => add(&file, &bytes)?,
            Ok(None) => {}
            Err(error) => left_out += &format!("{}\n", Phrase::from(error)),
        }
    }
    if !left_out.is_empty() {
        add(LEFT_OUT, left_out.as_bytes())?;
    }
    zip.finish()?.flush()
}
