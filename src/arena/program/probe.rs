//! Telling a program's dialect from its answers to the start of a game.

use super::session::Link;
use super::{Dialect, Program};
use crate::arena::{Dropout, Listener, Stop};
use crate::game::{Board, Event, Rules, Step, Table};
use crate::mjai::{Message, Outgoing, decode};
use crate::server;
use crate::tiles::{BySeat, Seat};

/// A program made no first move in any dialect.
#[derive(Debug)]
pub(crate) struct Doubt {
    pub(crate) guess: Dialect,
    /// What happened when it was sent an event to a line.
    pub(crate) fault: Dropout,
}

pub(super) fn dialect_of(program: &Program, rules: Rules, stop: &Stop) -> Result<Dialect, Doubt> {
    let (opening, mut passes) = (opening(rules), 0);
    let by_lines = program.start(Seat::default(), stop).and_then(|mut session| {
        session.talk(async |link| try_lines(link, &opening, &mut passes).await)
    });
    by_lines.or_else(|fault| {
        let batched = Program { dialect: Some(Dialect::Batch), ..program.clone() };
        let by_batches = batched.start(Seat::default(), stop).and_then(|mut session| {
            opening.iter().try_for_each(|(event, board)| session.tell(event, board).map(drop))
        });
        let guess = if passes > 0 { Dialect::All } else { Dialect::Decisions };
        by_batches.map(|()| Dialect::Batch).map_err(|_| Doubt { guess, fault })
    })
}

/// A game up to the dealer's first decision, with the dealer's board after each event.
fn opening(rules: Rules) -> Vec<(Event, Board)> {
    let mut table = Table::new(rules, 0);
    let next = || {
        let Step::Event(mut event) = table.step() else { return None };
        if let Event::StartGame(start) = &mut event {
            start.names = Some(BySeat::from_fn(|seat| format!("seat {seat}")));
        }
        Some((event, table.board(Seat::default()).clone()))
    };
    std::iter::from_fn(next).collect()
}

/// Every dialect must answer the last event with a move. What comes before that move tells them
/// apart, so nothing depends on how long an answer takes.
async fn try_lines(
    link: &mut Link,
    opening: &[(Event, Board)],
    passes: &mut usize,
) -> Result<Dialect, server::GuestError> {
    let Link::Pipe(pipe) = link else { return Err(server::GuestError::Gone) };
    for (event, board) in opening {
        pipe.send(Outgoing::event_for(event, board).finish()).await?;
    }
    let mut line = pipe.receive().await?;
    while *passes + 1 < opening.len() && decode(&line) == Ok(Message::Pass) {
        *passes += 1;
        line = pipe.receive().await?;
    }
    if line.starts_with('[') {
        return Ok(Dialect::Akochan);
    }
    let (_, board) = opening.last().ok_or(server::GuestError::Gone)?;
    server::read_answer(&line, board, true)?;
    Ok(if *passes + 1 == opening.len() { Dialect::All } else { Dialect::Decisions })
}
