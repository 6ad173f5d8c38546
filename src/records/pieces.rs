//! Cuts a log into the pieces that a parser takes whole, wherever its line breaks fall.

use std::io::Read;
use std::ops::Range;

use super::error::{Cause, ReadError, excerpt, malformed};
use super::input::Input;
use super::{json, link, mjscore, python, transcript};
use crate::mjai::Brackets;
use crate::phrase::phrase;
use crate::text;

/// The lines that a bot may print before its first message, or that notes may fill before a link.
const BANNER_LINES: usize = 2000;
/// What marks an object among notes as the start of a log.
const LOG_MARKS: [&str; 10] = [
    "\"log\"",
    "\"hello\"",
    "\"start_game\"",
    "\"start_kyoku\"",
    "\"split_logs\"",
    "\"mjslog\"",
    "\"head\"",
    "GameDetailRecords",
    json::RIICHI_CITY,
    transcript::FORMAT,
];
const XML_START: &str = "<mjloggm";
const XML_END: &str = "</mjloggm>";

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Shape {
    /// A JSON object. Arrays around objects are looked through.
    Object,
    /// An object that the end of the file cuts off.
    CutObject,
    Xml,
    /// Text with links that hold a game after `#json=`.
    Links,
    /// One game of Tonpuso's.
    Mjscore,
}

pub(super) struct Piece<'a> {
    pub(super) shape: Shape,
    pub(super) text: &'a str,
    /// The line that it starts on.
    pub(super) line: usize,
    /// What to say of the note between this and the last piece, should they be of one game.
    pub(super) note: Option<ReadError>,
}

pub(super) struct Pieces<R> {
    input: Input<R>,
    /// The current line, or the lines of the current piece.
    text: String,
    /// Where the unread part of `text` starts.
    at: usize,
    /// In a bot's console output, the arrow that marks what the host said.
    host_arrow: Option<&'static str>,
    /// What to say of the text since the last piece, if it turns out to be no mere note.
    note: Option<ReadError>,
    /// Whether text before the first piece could be the remains of a log, and not a note.
    has_remains: bool,
    /// Whether that text has links to games.
    names_games: bool,
    started: bool,
    /// Whether the last piece was of a sort that people keep among their notes.
    is_among_notes: bool,
    /// Whether the current piece was printed by Python.
    is_python: bool,
}

impl<R: Read> Pieces<R> {
    pub(super) fn new(input: Input<R>) -> Self {
        Self {
            input,
            text: String::new(),
            at: 0,
            host_arrow: None,
            note: None,
            has_remains: false,
            names_games: false,
            started: false,
            is_among_notes: false,
            is_python: false,
        }
    }

    pub(super) fn next(&mut self) -> Result<Option<Piece<'_>>, ReadError> {
        let Some(shape) = self.seek()? else {
            let cause = if self.names_games { Cause::OnlyLinks } else { Cause::NotARecord };
            return match self.note.take() {
                Some(_) if self.started => Ok(None),
                Some(damage @ ReadError { cause: Cause::Malformed(_), .. }) => Err(damage),
                Some(_) => Err(cause.into()),
                None => Ok(None),
            };
        };
        let line = self.input.line();
        let (shape, range) = match shape {
            Shape::Xml => {
                let range = self.take_xml()?;
                // A web page may have links, as mjai-reviewer's reports do.
                let text = &self.text[range.clone()];
                let has_links = !text.ends_with(XML_END) && link::holds_game(text);
                (if has_links { Shape::Links } else { shape }, range)
            }
            Shape::Links => (shape, self.take_until(self.text.len())),
            Shape::Mjscore => (shape, self.take_mjscore()?),
            Shape::Object | Shape::CutObject => {
                let taken = self.take_object(line);
                // Source code and manuals have braces too.
                let is_like_log = || LOG_MARKS.iter().any(|mark| self.text.contains(mark));
                let is_false_start = self.note.is_some()
                    && !self.started
                    && self.host_arrow.is_none()
                    && !is_like_log();
                self.has_remains |= is_false_start;
                if is_false_start { (shape, 0..0) } else { taken? }
            }
        };
        self.is_among_notes = matches!(shape, Shape::Links | Shape::Mjscore);
        let is_first = !std::mem::replace(&mut self.started, true);
        let may_follow_anything = self.is_among_notes || self.host_arrow.is_some();
        match self.note.take() {
            Some(note) if is_first && self.has_remains && !may_follow_anything => Err(note),
            note => Ok(Some(Piece { shape, text: &self.text[range], line, note })),
        }
    }

    /// Moves to the start of the next piece.
    fn seek(&mut self) -> Result<Option<Shape>, ReadError> {
        loop {
            let unread = &self.text[self.at..];
            let rest = unread.trim_start_matches(|c| is_filler(c) || matches!(c, '[' | ']' | ','));
            self.at = self.text.len() - rest.len();
            // Among notes, only what is plainly a game counts as one.
            let starts = |any, sure| rest.starts_with(if self.is_among_notes { sure } else { any });
            if starts("{", "{\"") {
                return Ok(Some(Shape::Object));
            } else if !rest.is_empty() && self.host_arrow.is_none() {
                if starts("<", XML_START) && is_tag(rest) {
                    return Ok(Some(Shape::Xml));
                } else if link::holds_game(rest) {
                    return Ok(Some(Shape::Links));
                } else if mjscore::opens_game(rest) {
                    return Ok(Some(Shape::Mjscore));
                } else if let Some(start) = log_after_note(rest) {
                    self.at += start;
                    continue;
                } else if !self.is_among_notes && !is_fence(rest) {
                    self.names_games |= link::names_game(rest);
                    self.pass_note()?;
                }
            }
            if !self.next_line()? {
                return Ok(None);
            }
        }
    }

    /// Text that is like data is no note, as passing over it could lose a damaged game unsaid.
    fn pass_note(&mut self) -> Result<(), ReadError> {
        let rest = &self.text[self.at..];
        let (text, is_like_data) = (excerpt(rest.trim_end()), is_like_data(rest));
        let mut marks = LOG_MARKS.iter().chain(&["mjloggm", "\"actor\""]);
        let line = self.input.line();
        let complaint = if self.started {
            malformed(phrase!("log-not-json", text = format!("{text:?}"))).at(line)
        } else if is_like_data && marks.any(|mark| rest.contains(mark)) {
            malformed(phrase!("log-damaged-start", text = format!("{text:?}"))).at(line)
        } else {
            Cause::TextBeforeLog(text).at(line)
        };
        if self.started && is_like_data {
            return Err(complaint);
        } else if !self.started && line > BANNER_LINES {
            return Err(Cause::NotARecord.into());
        }
        self.has_remains |= is_like_data;
        self.note.get_or_insert(complaint);
        Ok(())
    }

    /// Loads a line. Of console output, only what the host said is left to read.
    fn next_line(&mut self) -> Result<bool, ReadError> {
        self.text.clear();
        self.at = 0;
        let more = self.input.append_to(&mut self.text)?;
        let dict = python::dict_start(&self.text);
        self.is_python = dict.is_some();
        self.respell_python(dict.unwrap_or_default());
        if self.started && self.host_arrow.is_none() {
            return Ok(more);
        }
        // The host speaks first, so the first arrow is the host's, whichever way it points.
        match message_after_arrow(&self.text) {
            Some((arrow, start)) if *self.host_arrow.get_or_insert(arrow) == arrow => {
                self.at = start;
            }
            _ if self.host_arrow.is_some() => self.at = self.text.len(),
            _ => {}
        }
        Ok(more)
    }

    fn take_until(&mut self, end: usize) -> Range<usize> {
        std::mem::replace(&mut self.at, end)..end
    }

    /// Drops what has been read, so that the size limit applies to one piece at a time.
    fn extend(&mut self) -> Result<bool, ReadError> {
        self.text.drain(..std::mem::take(&mut self.at));
        let start = self.text.len();
        let more = self.input.append_to(&mut self.text)?;
        self.respell_python(start);
        Ok(more)
    }

    fn respell_python(&mut self, start: usize) {
        if self.is_python {
            let json = python::to_json(&self.text[start..]);
            self.text.replace_range(start.., &json);
        }
    }

    fn take_xml(&mut self) -> Result<Range<usize>, ReadError> {
        let mut searched = 0;
        loop {
            let unsearched = &self.text.as_bytes()[self.at + searched..];
            if let Some(end) = memchr::memmem::find(unsearched, XML_END.as_bytes()) {
                return Ok(self.take_until(self.at + searched + end + XML_END.len()));
            }
            searched = self.text.len() - self.at;
            if !self.extend()? {
                return Ok(self.take_until(searched));
            }
        }
    }

    /// Up to the game's last line, or else to where the next one starts.
    fn take_mjscore(&mut self) -> Result<Range<usize>, ReadError> {
        loop {
            let before = self.text.len() - self.at;
            let more = self.extend()?;
            let line = text::trim(&self.text[before..]);
            if mjscore::opens_game(line) {
                return Ok(self.take_until(before));
            } else if !more || mjscore::closes_game(line) {
                return Ok(self.take_until(self.text.len()));
            }
        }
    }

    fn take_object(&mut self, line: usize) -> Result<(Shape, Range<usize>), ReadError> {
        let mut brackets = Brackets::default();
        loop {
            let closed = brackets.follow(&self.text.as_bytes()[self.at..]);
            if closed.map_err(|error| Cause::from(error).at(line))? {
                return Ok((Shape::Object, self.take_until(self.at + brackets.length)));
            }
            // A broken line never closes, and must not pass for a file that was cut short.
            let more = self.extend();
            if !matches!(more, Ok(true)) {
                check_syntax_so_far(&self.text).map_err(|cause| cause.at(line))?;
                return more.map(|_| (Shape::CutObject, self.take_until(self.text.len())));
            }
        }
    }
}

/// Whether `c` is blank, or the padding or end mark that some programs leave in files.
pub(super) fn is_filler(c: char) -> bool {
    text::is_blank(c) || matches!(c, '\0' | '\x1a')
}

/// Whether `text` starts with an opening tag, and not an arrow or a chat's `<@name>`.
fn is_tag(text: &str) -> bool {
    text[1..].starts_with(|next: char| next.is_ascii_alphabetic() || matches!(next, '?' | '!'))
}

/// Whether `line` only opens or closes a block of code in Markdown.
fn is_fence(line: &str) -> bool {
    let language = line.trim_start_matches(['`', '~']);
    language.len() < line.len() && language.trim_end().chars().all(char::is_alphanumeric)
}

/// Whether `text` has a key of JSON or an attribute of XML.
fn is_like_data(text: &str) -> bool {
    text.contains("\":") || text.contains("=\"")
}

/// Where a log starts in a line such as `Here it is: {"title":...`.
fn log_after_note(line: &str) -> Option<usize> {
    let starts_game =
        |&at: &usize| ["\"log\"", "\"start_game\""].iter().any(|mark| line[at..].contains(mark));
    let start = line.find(XML_START).or_else(|| line.find("{\"").filter(starts_game))?;
    (start > 0 && !is_like_data(&line[..start])).then_some(start)
}

/// The arrow in a line such as `12:00:01 <- {"type":"hello"}`, and where its message starts.
fn message_after_arrow(line: &str) -> Option<(&'static str, usize)> {
    let prefix = line[..line.find('{')?].trim_end_matches(|c| is_filler(c) || c == '[');
    let arrow = ["<-", "->"].into_iter().find(|arrow| prefix.ends_with(arrow))?;
    Some((arrow, prefix.len()))
}

fn check_syntax_so_far(text: &str) -> Result<(), Cause> {
    match serde_json::from_str::<serde::de::IgnoredAny>(text.trim_end_matches(is_filler)) {
        Err(error) if !error.is_eof() => Err(malformed(phrase!("log-object-open"))),
        _ => Ok(()),
    }
}
