//! Driving a session over a link, and trying again when the link fails.

use std::io;
use std::time::Duration;

use tokio::time::{Instant, sleep, timeout, timeout_at};

use super::error::Stage;
use super::link::Link;
use super::secrets::Secrets;
use super::session::{Session, Watch};
use super::{Address, Client, GameResult, PlayError, Replies, Token};
use crate::lines::LineError;

/// In a game. Three floodgate players can take 30 minutes between them.
const SILENCE_LIMIT: Duration = Duration::from_secs(40 * 60);
const SEND_LIMIT: Duration = Duration::from_secs(60);
/// How long a verdict is awaited after a validation game, and after any other on such a host.
const VERDICT_LIMIT: Duration = Duration::from_secs(60);
const LINGER: Duration = Duration::from_millis(500);
const FIRST_PAUSE: Duration = Duration::from_millis(250);
const LONGEST_PAUSE: Duration = Duration::from_secs(60);
/// The most of a host's `Retry-After` that is obeyed.
const LONGEST_ASKED_PAUSE: Duration = Duration::from_secs(3600);

/// How often to connect again for one game.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Retries {
    None,
    /// Six times, over a quarter of a minute.
    Few,
    /// For half an hour. RiichiLab turns a bot away until the game that it dropped out of is over.
    Many,
    #[cfg_attr(not(feature = "cli"), expect(dead_code))]
    Forever,
}

impl Retries {
    fn pause_after(
        self,
        fault: &PlayError,
        failures: u32,
        has_dropped_out: bool,
    ) -> Option<Duration> {
        let (is_turned_away, asked) = match fault {
            PlayError::Refused(refusal) => (true, refusal.retry_after),
            PlayError::Host(Stage(None), _) => (true, None),
            _ => (false, None),
        };
        let must_wait = self == Self::Few && is_turned_away && has_dropped_out;
        let pause = if must_wait { Self::Many } else { self }.pause(failures);
        let asked = asked.unwrap_or_default().min(LONGEST_ASKED_PAUSE);
        if fault.may_pass() { Some(pause?.max(asked)) } else { None }
    }

    /// The pause after this many failures in a row, unless it is time to give up.
    fn pause(self, failures: u32) -> Option<Duration> {
        let go_on = match self {
            Self::None => false,
            Self::Few => failures <= 6,
            Self::Many => failures <= 38,
            Self::Forever => true,
        };
        go_on.then(|| (FIRST_PAUSE * (1 << (failures - 1).min(16))).min(LONGEST_PAUSE))
    }
}

impl Client {
    /// Plays until one game at `address` is finished. Dropping the future leaves whole files.
    pub(crate) async fn play_at(
        &mut self,
        address: &Address,
        retries: Retries,
        watch: Watch<'_>,
    ) -> Result<GameResult, PlayError> {
        let token = if address.is_websocket() { self.settings.token.clone() } else { None };
        // floodgate's WebSocket says hello, and then wants every message answered.
        let replies = if address.is_websocket() { Replies::Requests } else { Replies::All };
        let (mut failures, mut has_dropped_out) = (0_u32, false);
        loop {
            let mut session = Session::new(self, Some(address), replies, watch);
            let fault = match attend(&mut session, address, token.as_ref()).await {
                Ok(result) => return Ok(result),
                Err(fault) => fault,
            };
            failures = failures.saturating_add(1);
            has_dropped_out |= session.has_begun();
            let pause = retries.pause_after(&fault, failures, has_dropped_out);
            if pause.is_some() && !session.has_begun() {
                session.transcript().discard();
            }
            session.transcript().close_with(&fault.to_string());
            let Some(pause) = pause else { return Err(fault) };
            tracing::warn!("{fault}; trying again in {}", humantime::format_duration(pause));
            drop(session);
            sleep(pause).await;
        }
    }

    /// Answers standard input until it ends, through any number of games.
    #[cfg(feature = "cli")]
    pub(crate) async fn play_stdio(
        &mut self,
        replies: Replies,
        watch: Watch<'_>,
    ) -> Result<(), PlayError> {
        let (mut link, mut watch) = (Link::stdio(), |event: &_, board: &_| watch(event, board));
        let mut session = Session::new(self, None, replies, &mut watch);
        let talk = async {
            loop {
                let line = match link.receive().await {
                    Ok(Some(line)) => line,
                    Ok(None) => return Ok(()),
                    Err(LineError::Io(error)) => return Err(PlayError::Stdio(error)),
                    Err(error) => {
                        return Err(PlayError::Malformed(link.number(), error.to_string()));
                    }
                };
                if let Some(reply) = session.answer(&line, link.number()).await? {
                    link.send(reply).await.map_err(PlayError::Stdio)?;
                }
                session.transcript().flush();
            }
        };
        let outcome = talk.await;
        outcome.inspect_err(|fault| session.transcript().close_with(&fault.to_string()))
    }
}

/// One connection, from start to end.
async fn attend(
    session: &mut Session<'_>,
    address: &Address,
    token: Option<&Token>,
) -> Result<GameResult, PlayError> {
    let mut link = Link::connect(address, token).await?;
    tracing::info!("connected to {address}");
    let secrets = &Secrets::of(address, token);
    let play = async {
        while !session.is_over() {
            exchange(session, &mut link, secrets).await?;
        }
        let result = session.result();
        await_verdict(session, &mut link, secrets, address.is_validation()).await?;
        Ok(GameResult { validated: session.result().validated, ..result })
    };
    let outcome = play.await;
    link.close().await;
    outcome
}

async fn await_verdict(
    session: &mut Session<'_>,
    link: &mut Link,
    secrets: &Secrets,
    expected: bool,
) -> Result<(), PlayError> {
    let until = Instant::now() + if expected { VERDICT_LIMIT } else { LINGER };
    while session.may_get_verdict() {
        match timeout_at(until, exchange(session, link, secrets)).await {
            Ok(Ok(())) => {}
            Ok(Err(fault @ PlayError::Validation(_))) => return Err(fault),
            _ if expected => return Err(PlayError::Validation("the host gave no verdict".into())),
            _ => break,
        }
    }
    Ok(())
}

/// Receives one line and answers it.
async fn exchange(
    session: &mut Session<'_>,
    link: &mut Link,
    secrets: &Secrets,
) -> Result<(), PlayError> {
    let stage = session.stage();
    let received = if session.has_begun() {
        let received = timeout(SILENCE_LIMIT, link.receive()).await;
        received.map_err(|_| PlayError::Silent(stage, SILENCE_LIMIT))?
    } else {
        link.receive().await
    };
    let line = match received {
        Ok(line) => secrets.redact(line.ok_or(PlayError::Closed(stage))?),
        Err(LineError::Io(error)) => {
            return Err(PlayError::Lost(
                stage,
                io::Error::new(error.kind(), secrets.redact(error.to_string())),
            ));
        }
        Err(error) => return Err(PlayError::Malformed(link.number(), error.to_string())),
    };
    let reply = match session.answer(&line, link.number()).await {
        Err(PlayError::Malformed(..)) if link.was_cut() => return Err(PlayError::Closed(stage)),
        reply => reply?,
    };
    if let Some(reply) = reply {
        // If the host has gone, what it sent last tells more than this error, and is read next.
        let sent = timeout(SEND_LIMIT, link.send(reply)).await;
        drop(sent.map_err(|elapsed| PlayError::Lost(stage, elapsed.into()))?);
    }
    session.transcript().flush();
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pauses_double_up_to_a_minute() {
        let millis = |retries: Retries, failures| retries.pause(failures).map(|p| p.as_millis());
        assert_eq!(millis(Retries::None, 1), None);
        assert_eq!([1, 6, 7].map(|n| millis(Retries::Few, n)), [Some(250), Some(8000), None]);
        assert_eq!(millis(Retries::Forever, u32::MAX), Some(60_000));
    }

    #[test]
    fn a_bot_that_dropped_out_waits_for_its_game_to_end() {
        let busy = PlayError::Host(Stage(None), "already in a game".into());
        let minutes = |fault: &PlayError, has_dropped_out| {
            let pauses = (1..).map_while(|n| Retries::Few.pause_after(fault, n, has_dropped_out));
            pauses.sum::<Duration>().as_secs() / 60
        };
        assert_eq!([minutes(&busy, true), minutes(&busy, false)], [31, 0]);
        assert_eq!(minutes(&PlayError::Closed(Stage(None)), true), 0);
    }
}
