//! Other programs as players.

#[cfg(feature = "cli")]
mod named;
#[cfg(feature = "cli")]
mod pins;
mod pipe;
#[cfg(feature = "cli")]
mod probe;
mod process;
mod session;

use std::io;
use std::net::SocketAddr;
use std::process::Command;
use std::str::FromStr;
use std::time::Duration;

use anyhow::{Context, ensure};

use super::{Dropout, DropoutKind, Stop};
#[cfg(feature = "cli")]
use crate::game::Rules;
#[cfg(feature = "cli")]
use crate::text::Safe;
use crate::tiles::Seat;
#[cfg(feature = "cli")]
pub(super) use pins::sha256;
#[cfg(feature = "cli")]
pub(crate) use pins::{Hashes, Pins};
pub(crate) use pipe::Dialect;
#[cfg(feature = "cli")]
pub(crate) use probe::Doubt;
pub(super) use session::Session;

/// The room in the URL that a TCP client is given.
const ROOM: &str = "default";

/// A command that plays mjai, written `[DIALECT:]COMMAND`. It is run once for each game and seat.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Program {
    words: Vec<String>,
    /// How it talks on stdio, once that is known.
    dialect: Option<Dialect>,
    /// For each answer, and so also for starting up.
    time_limit: Duration,
}

impl Program {
    /// Checks that the program can be run, and finds its dialect if none was named.
    #[cfg(feature = "cli")]
    pub(crate) fn prepare(
        &mut self,
        rules: Rules,
        time_limit: Duration,
        stop: &Stop,
    ) -> anyhow::Result<Option<Doubt>> {
        self.time_limit = time_limit;
        let trial = Session::launch(self, Seat::default(), stop).map(drop);
        trial.with_context(|| format!("cannot run {}", Safe(&self.words[0])))?;
        if self.dialect.is_some() || self.uses_tcp() {
            return Ok(None);
        }
        let found = probe::dialect_of(self, rules, stop);
        let dialect = found.as_ref().map_or_else(|doubt| doubt.guess, |&dialect| dialect);
        tracing::info!("{} is taken to speak the {dialect} dialect", Safe(&self.words[0]));
        self.dialect = Some(dialect);
        Ok(found.err())
    }

    pub(super) fn start(&self, seat: Seat, stop: &Stop) -> Result<Session, Dropout> {
        let unstarted = |error: io::Error| {
            Dropout::new(DropoutKind::Crash, format!("it did not start: {error}"))
        };
        Session::launch(self, seat, stop).map_err(unstarted)
    }

    #[cfg(feature = "cli")]
    pub(super) fn pins(&self) -> Pins {
        Pins::of(named::files_named_in(&self.words))
    }

    fn uses_tcp(&self) -> bool {
        self.words.iter().any(|word| word.contains("{url}") || word.contains("{port}"))
    }

    /// The command for `seat`, with `address` as the host to join.
    fn command(&self, seat: Seat, address: Option<SocketAddr>) -> Command {
        let fill = |word: &String| {
            let word = word.replace("{seat}", &seat.to_string());
            let Some(address) = address else { return word };
            word.replace("{url}", &format!("mjsonp://{address}/{ROOM}"))
                .replace("{port}", &address.port().to_string())
        };
        let mut command = Command::new(fill(&self.words[0]));
        command.args(self.words[1..].iter().map(fill)).env("AKAGI_PLAYER_ID", seat.to_string());
        command
    }
}

impl FromStr for Program {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> anyhow::Result<Self> {
        let named =
            text.split_once(':').and_then(|(name, rest)| Some((Dialect::named(name)?, rest)));
        let (dialect, command) =
            named.map_or((None, text), |(dialect, rest)| (Some(dialect), rest));
        // On Windows a backslash separates folders, and escapes nothing.
        let command = if cfg!(windows) { command.replace('\\', r"\\") } else { command.into() };
        let words = shlex::split(&command).context("a quotation mark is never closed")?;
        ensure!(!words.is_empty(), "a command must follow cmd:");
        let program = Self { words, dialect, time_limit: Duration::MAX };
        ensure!(
            !(program.uses_tcp() && dialect.is_some()),
            "a program that takes {{url}} or {{port}} plays over TCP, which has only one dialect"
        );
        Ok(program)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_command_is_split_as_a_shell_would_and_its_blanks_are_filled() {
        let program: Program = "bot 'two words' --id={seat} {url} {port}".parse().unwrap();
        let command = program.command(Seat::ALL[2], Some(([127, 0, 0, 1], 80).into()));
        let expected = ["two words", "--id=2", "mjsonp://127.0.0.1:80/default", "80"];
        assert!(command.get_args().eq(expected));
        assert!(program.uses_tcp());
    }

    #[test]
    fn only_a_dialects_name_counts_as_one() {
        let parsed = |text: &str| {
            text.parse::<Program>().map(|program| (program.dialect, program.words)).unwrap()
        };
        assert_eq!(
            parsed("batch:bot a:b"),
            (Some(Dialect::Batch), vec!["bot".into(), "a:b".into()])
        );
        assert_eq!(parsed("C:/bot.exe"), (None, vec!["C:/bot.exe".into()]));
        for text in ["", "batch: ", "bot 'open", "batch:bot {url}"] {
            assert!(text.parse::<Program>().is_err(), "{text}");
        }
    }
}
