//! Writing a transcript as the game goes. A failure costs the transcript, never the game.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::{Instant, SystemTime};

use serde::Serialize;

use crate::game::{Length, Rules};
use crate::records::transcript::{Choice, Header, LengthSource, PROGRAM};
use crate::text::Safe;
use crate::tiles::Seat;

/// The largest transcript, in bytes. A long game takes about two megabytes.
const MAX_SIZE: u64 = 256 << 20;
/// How much may wait for the game to start before the file is made anyway.
const MAX_WAITING: usize = 64 << 10;

/// One game's transcript. Only whole lines reach the file, at each flush and when it is dropped.
#[derive(Debug)]
pub(super) struct Writer {
    header: Header,
    clock: Instant,
    pending: Vec<u8>,
    sink: Sink,
    path: Option<PathBuf>,
}

#[derive(Debug)]
enum Sink {
    /// The header is not complete yet. The file will go in this folder.
    Waiting(PathBuf),
    Open {
        file: File,
        size: u64,
    },
    Off,
}

impl Writer {
    /// A transcript that will go in `folder`; with none, it keeps nothing.
    pub(super) fn new(
        folder: Option<&Path>,
        host: &str,
        player: Option<&str>,
        rules: Rules,
    ) -> Self {
        let header = Header {
            program: PROGRAM.into(),
            started: humantime::format_rfc3339_seconds(SystemTime::now()).to_string(),
            host: host.into(),
            player: player.map(Into::into),
            seat: None,
            seed: None,
            rules,
            length_from: LengthSource::Default,
        };
        let sink = folder.map_or(Sink::Off, |folder| Sink::Waiting(folder.into()));
        Self { header, clock: Instant::now(), pending: Vec::new(), sink, path: None }
    }

    pub(super) fn with_seed(mut self, seed: Option<String>) -> Self {
        self.header.seed = seed;
        self
    }

    /// Completes the header and makes the file, unless that is done.
    pub(super) fn start(&mut self, seat: Seat, rules: Rules, length_from: LengthSource) {
        if matches!(self.sink, Sink::Waiting(_)) {
            (self.header.seat, self.header.rules) = (Some(seat), rules);
            self.header.length_from = length_from;
            self.write_out();
        }
    }

    /// Keeps nothing more, nor anything that is not yet in a file.
    pub(super) fn discard(&mut self) {
        self.pending.clear();
        self.sink = Sink::Off;
    }

    /// Notes why the game stops. If the host was never heard from, there is no transcript.
    pub(super) fn close_with(&mut self, reason: &str) {
        if self.path.is_some() || !self.pending.is_empty() {
            self.note(reason);
        }
    }

    /// The file, once there is one and as long as nothing is missing from it.
    pub(super) fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    /// A message from the host, which must be valid JSON.
    pub(super) fn received(&mut self, json: &str) {
        self.verbatim("in", json);
    }

    pub(super) fn sent(&mut self, json: &str) {
        self.verbatim("out", json);
    }

    /// Text from the host that is no mjai message.
    pub(super) fn unreadable(&mut self, text: &str) {
        self.serialized("unreadable", text);
    }

    pub(super) fn note(&mut self, text: &str) {
        self.serialized("note", text);
    }

    /// The length that the play has shown, in place of the header's.
    pub(super) fn corrected(&mut self, length: Length) {
        self.serialized("length", length.name());
    }

    /// `choice` is called only if the transcript is kept.
    pub(super) fn decided<C: Serialize>(&mut self, choice: impl FnOnce() -> Choice<C>) {
        self.line("decision", |out| serde_json::to_writer(out, &choice()).map_err(Into::into));
    }

    fn serialized(&mut self, key: &str, text: &str) {
        self.line(key, |out| serde_json::to_writer(out, text).map_err(Into::into));
    }

    fn verbatim(&mut self, key: &str, json: &str) {
        // A WebSocket message may span lines. In valid JSON a line break is only white space.
        self.line(key, |out| {
            json.split(['\n', '\r']).try_for_each(|piece| out.write_all(piece.as_bytes()))
        });
    }

    fn line(&mut self, key: &str, value: impl FnOnce(&mut Vec<u8>) -> io::Result<()>) {
        if matches!(self.sink, Sink::Off) {
            return;
        }
        let (ms, out) = (self.clock.elapsed().as_millis(), &mut self.pending);
        write!(out, r#"{{"ms":{ms},"{key}":"#)
            .and_then(|()| value(out))
            .expect("plain data can be written to memory");
        out.extend(b"}\n");
    }

    /// Hands the lines so far to the operating system.
    pub(super) fn flush(&mut self) {
        if !matches!(self.sink, Sink::Waiting(_)) || self.pending.len() > MAX_WAITING {
            self.write_out();
        }
    }

    fn write_out(&mut self) {
        if let Err(error) = self.try_write_out() {
            let place = match &self.sink {
                Sink::Waiting(folder) => folder,
                _ => self.path.as_deref().unwrap_or(Path::new("")),
            };
            let place = Safe(place.display());
            tracing::warn!(
                "cannot write the transcript to {place}: {error}; playing on without it"
            );
            // What a transcript has of the game is worth keeping, but not worth naming as whole.
            let sink = std::mem::replace(&mut self.sink, Sink::Off);
            if let (Sink::Open { size: 0, .. }, Some(empty)) = (sink, self.path.take()) {
                let _ = fs::remove_file(empty);
            }
        }
        self.pending.clear();
    }

    fn try_write_out(&mut self) -> io::Result<()> {
        if let Sink::Waiting(folder) = &self.sink {
            let (file, path) = create(folder, &self.header.started.replace(['-', ':'], ""))?;
            self.pending.splice(..0, self.header.to_line()?);
            (self.sink, self.path) = (Sink::Open { file, size: 0 }, Some(path));
        }
        let Sink::Open { file, size } = &mut self.sink else { return Ok(()) };
        if *size + self.pending.len() as u64 > MAX_SIZE {
            return Err(io::Error::other(format!("it would pass {} MiB", MAX_SIZE >> 20)));
        }
        // A full disk can take half a line.
        file.write_all(&self.pending).inspect_err(|_| drop(file.set_len(*size)))?;
        *size += self.pending.len() as u64;
        Ok(())
    }
}

impl Drop for Writer {
    fn drop(&mut self) {
        if !self.pending.is_empty() {
            self.write_out();
        }
    }
}

/// A new file. Several games, in this process or others, can start in the same second.
fn create(folder: &Path, stem: &str) -> io::Result<(File, PathBuf)> {
    fs::create_dir_all(folder)?;
    let mut number = 1;
    loop {
        let path = folder.join(format!("{stem}-{number:03}.jsonl"));
        match File::create_new(&path) {
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => number += 1,
            result => return Ok((result?, path)),
        }
    }
}

#[cfg(test)]
mod tests {
    use serde_json::value::RawValue;

    use super::*;
    use crate::records::transcript::Line;

    #[test]
    fn what_is_written_reads_back_with_the_header_first() {
        let folder = tempfile::tempdir().unwrap();
        let rules = Rules::GIMITE.with_length(Length::East);
        let mut writer = Writer::new(Some(folder.path()), "stdio", Some("greedy"), Rules::TENHOU);
        writer.received("{\r\n\"type\":\"hello\"}");
        writer.flush();
        writer.start(Seat::ALL[2], rules, LengthSource::Host);
        let played = RawValue::from_string(r#"{"type":"none"}"#.into()).unwrap();
        writer.decided(|| Choice { played, micros: 7, fallback: None, candidates: [0; 0] });
        writer.unreadable("{\"\n");
        let path = writer.path().unwrap().to_owned();
        drop(writer);

        let text = fs::read_to_string(path).unwrap();
        let lines: Vec<_> = text.lines().map(|line| Line::parse(line).unwrap()).collect();
        let [Line::Header(header), Line::In(hello), Line::Decision(choice), Line::Other] =
            &lines[..]
        else {
            panic!("{lines:?}");
        };
        assert_eq!((header.seat, header.rules), (Some(Seat::ALL[2]), rules));
        assert_eq!((*hello, choice.micros), (r#"{"type":"hello"}"#, 7));
    }
}
