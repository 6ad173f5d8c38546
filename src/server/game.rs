//! One table, from the seating to the last message.

use std::path::PathBuf;
use std::sync::Arc;

use futures_util::future::{join_all, try_join_all};
use tokio::sync::watch;

use super::Settings;
use super::bots::Bots;
use super::guest::{Answer, Guest, GuestError};
use super::log::Log;
use super::seed::GameSeed;
use crate::game::{Event, Step, Table};
use crate::mjai::Outgoing;
use crate::tiles::{BySeat, Players, Points, Seat};

/// What all of a server's tables share.
pub(super) struct House {
    pub(super) settings: Settings,
    pub(super) bots: Bots,
    pub(super) stopping: watch::Sender<bool>,
}

/// How one game went.
#[derive(Debug)]
pub(crate) struct GameReport {
    /// Counting from 1, in the order begun.
    pub(crate) number: u64,
    pub(crate) players: Players,
    pub(crate) names: BySeat<String>,
    pub(crate) outcome: Result<BySeat<Points>, Abandoned>,
    pub(crate) log: Option<PathBuf>,
}

/// Why a game was not played to its end.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Abandoned {
    #[error("seat {0}: {1}")]
    Guest(Seat, GuestError),
    #[error("the server is stopping")]
    Stopped,
}

impl Abandoned {
    /// What `seat` is told. The details of a fault can show the offender's tiles.
    fn notice_for(&self, seat: Seat) -> String {
        match self {
            Self::Guest(offender, _) if *offender != seat => {
                format!("the game is abandoned after a fault by seat {offender}")
            }
            _ => self.to_string(),
        }
    }
}

struct Game<'a> {
    house: &'a House,
    /// Logged only at the end, since it gives away the hands to come.
    seed: GameSeed,
    table: Table,
    /// The built-in player sits where there is no guest.
    guests: BySeat<Option<Guest>>,
    names: BySeat<String>,
    log: Log,
}

/// Plays the game with this number.
pub(super) async fn host(house: Arc<House>, number: u64, guests: Vec<Guest>) -> GameReport {
    let settings = &house.settings;
    let seed = settings.seed.of_game(number);
    let mut arrivals = guests.into_iter();
    let mut guests = BySeat::from_fn(|_| arrivals.next());
    let players = settings.rules.players;
    let table = seed.deal(settings.rules, &mut guests.0[..players.count()]);
    let names = BySeat::from_fn(|seat| match &guests[seat] {
        Some(guest) => guest.name().into(),
        None if players.has(seat) => settings.policy.to_string(),
        None => String::new(),
    });
    let log = Log::create(settings.log_dir.clone(), number).await;
    let mut game = Game { house: &house, seed, table, guests, names, log };

    let outcome = game.play().await;
    let Game { guests, names, mut log, .. } = game;
    if let Err(why) = &outcome {
        log.add(|| Outgoing::error(&why.to_string()).with_some("seed", seed.for_log()));
    }
    let log = log.finish().await;
    let notice = |seat| outcome.as_ref().err().map(|why| why.notice_for(seat));
    let farewells = Seat::ALL.into_iter().zip(guests.0).map(|(seat, guest)| async move {
        match (guest, notice(seat)) {
            (Some(guest), Some(notice)) => guest.dismiss(&notice).await,
            (Some(guest), None) => guest.close().await,
            (None, _) => {}
        }
    });
    join_all(farewells).await;
    GameReport { number, players, names, outcome, log }
}

impl Game<'_> {
    async fn play(&mut self) -> Result<BySeat<Points>, Abandoned> {
        let mut stopping = self.house.stopping.subscribe();
        loop {
            let mut event = match self.table.step() {
                Step::Event(event) => event,
                Step::Ask(_) => unreachable!("each seat decides as it answers the event"),
                Step::Over(scores) => return Ok(scores),
            };
            if let Event::StartGame(start) = &mut event {
                start.names = Some(self.names.clone());
            }
            let is_last = matches!(event, Event::EndGame(_));
            let answers = tokio::select! {
                biased;
                _ = stopping.wait_for(|&stop| stop), if !is_last => Err(Abandoned::Stopped),
                answers = self.gather(&event) => answers,
            };
            self.record(&event, answers.as_deref().unwrap_or_default()).await;
            for (seat, answer) in Seat::ALL.into_iter().zip(answers?) {
                if let Some(action) = answer.action {
                    self.table.act(seat, action).expect("every answer has been checked");
                }
            }
        }
    }

    /// Tells all seats at once, so that nobody's time runs while another thinks.
    async fn gather(&mut self, event: &Event) -> Result<Vec<Answer>, Abandoned> {
        let (table, bots) = (&self.table, &self.house.bots);
        let answers =
            Seat::ALL.into_iter().zip(&mut self.guests.0).map(|(seat, guest)| async move {
                let board = table.board(seat);
                match guest {
                    Some(guest) => guest
                        .tell(event, board)
                        .await
                        .map_err(|fault| Abandoned::Guest(seat, fault)),
                    None if table.is_waiting_for(seat) => {
                        Ok(Answer { action: Some(bots.choose(board).await), remark: None })
                    }
                    None => Ok(Answer::default()),
                }
            });
        try_join_all(answers).await
    }

    async fn record(&mut self, event: &Event, answers: &[Answer]) {
        self.log.add(|| {
            Outgoing::event_with_scores(event, self.table.board(Seat::default()))
                .with_remarks(
                    BySeat::from_fn(|seat| answers.get(seat.index())?.remark.as_ref()),
                    self.house.settings.rules.players,
                )
                .with_some(
                    "seed",
                    matches!(event, Event::EndGame(_)).then(|| self.seed.for_log()).flatten(),
                )
        });
        if *event == Event::EndHand {
            self.log.flush().await;
        }
    }
}
