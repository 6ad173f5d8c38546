//! Takes connections, and starts a game whenever enough clients are waiting.

use std::io::{self, Write};
use std::net::SocketAddr;
use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use futures_util::future::{join_all, select_all};
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::watch;
use tokio::task::{JoinError, JoinSet};

use super::bots::Bots;
use super::game::{self, House};
use super::guest::GuestError;
use super::{Abandoned, GameReport, Guest, Settings};
use crate::mjai::Outgoing;

/// The pause when the system has no room for another connection.
const ACCEPT_PAUSE: Duration = Duration::from_millis(500);

pub(super) struct Lobby {
    house: Arc<House>,
    /// Clients that are shaking hands or being sent away.
    at_the_door: JoinSet<Option<Guest>>,
    waiting: Vec<Guest>,
    games: JoinSet<GameReport>,
    games_begun: u64,
}

impl Lobby {
    pub(super) fn new(settings: Settings) -> Self {
        let bots = Bots::new(settings.policy.clone());
        Self {
            house: Arc::new(House { settings, bots, stopping: watch::Sender::new(false) }),
            at_the_door: JoinSet::new(),
            waiting: Vec::new(),
            games: JoinSet::new(),
            games_begun: 0,
        }
    }

    pub(super) async fn run(
        mut self,
        listener: TcpListener,
        stop: impl Future<Output = ()>,
        mut report: impl FnMut(GameReport) -> io::Result<()>,
    ) -> io::Result<()> {
        let mut report = |game: Result<GameReport, JoinError>| report(game?);
        let (mut stop, mut reported) = (pin!(stop), Ok(()));
        let mut arrival = Box::pin(accept(&listener));
        while reported.is_ok() && (self.has_games_left() || !self.games.is_empty()) {
            tokio::select! {
                // Those who have left are noticed before anyone is seated with them.
                biased;
                () = &mut stop => break,
                (fault, index) = disturbance(&mut self.waiting) => {
                    let guest = self.waiting.remove(index);
                    self.send_away(guest, &fault);
                }
                Some(game) = self.games.join_next() => reported = report(game),
                Some(guest) = self.at_the_door.join_next() => {
                    guest.into_iter().flatten().for_each(|guest| self.seat(guest));
                }
                (stream, address) = &mut arrival => {
                    arrival.set(accept(&listener));
                    self.admit(stream, address);
                }
            }
        }
        drop(arrival);
        drop(listener);

        self.house.stopping.send_replace(true);
        let notice = Abandoned::Stopped.to_string();
        while let Some(guest) = self.at_the_door.join_next().await {
            self.waiting.extend(guest.into_iter().flatten());
        }
        join_all(self.waiting.into_iter().map(|guest| guest.dismiss(&notice))).await;
        while let Some(game) = self.games.join_next().await {
            reported = reported.and_then(|()| report(game));
        }
        reported
    }

    fn has_games_left(&self) -> bool {
        self.house.settings.games.is_none_or(|games| self.games_begun < games)
    }

    fn guests_per_table(&self) -> usize {
        let Settings { rules, bots, .. } = self.house.settings;
        rules.players.count().saturating_sub(bots).max(1)
    }

    fn admit(&mut self, stream: TcpStream, address: SocketAddr) {
        let playing = self.games.len() * self.guests_per_table();
        let limit = self.house.settings.max_connections;
        if self.at_the_door.len() + self.waiting.len() + playing >= limit {
            let reason = format!("the server is full: it takes {limit} connections");
            tracing::warn!("{address} was refused: {reason}");
            // A new socket has room for one line, so this needs no waiting and no task.
            let line = Outgoing::error(&reason).finish() + "\n";
            let _ = stream.into_std().and_then(|mut stream| stream.write_all(line.as_bytes()));
            return;
        }
        let house = Arc::clone(&self.house);
        self.at_the_door.spawn(async move {
            let (Settings { room, time_limit, .. }, mut stop) =
                (&house.settings, house.stopping.subscribe());
            let stopping = async move { drop(stop.wait_for(|&stop| stop).await) };
            let guest = Guest::greet(stream, room, *time_limit, stopping).await;
            match &guest {
                Ok(guest) => tracing::info!("{} joined from {address}", guest.name()),
                Err(GuestError::Gone | GuestError::Link(_) | GuestError::Stopping) => {
                    tracing::info!("{address} left at the door");
                }
                Err(fault) => tracing::warn!("{address} was refused: {fault}"),
            }
            guest.ok()
        });
    }

    fn seat(&mut self, guest: Guest) {
        if !self.has_games_left() {
            return self.send_away(guest, &"the server has begun its last game");
        }
        self.waiting.push(guest);
        if self.waiting.len() == self.guests_per_table() {
            self.games_begun += 1;
            let guests = std::mem::take(&mut self.waiting);
            self.games.spawn(game::host(Arc::clone(&self.house), self.games_begun, guests));
        }
    }

    fn send_away(&mut self, guest: Guest, reason: &dyn ToString) {
        let reason = reason.to_string();
        tracing::info!("{} is not seated: {reason}", guest.name());
        self.at_the_door.spawn(async move {
            guest.dismiss(&reason).await;
            None
        });
    }
}

async fn accept(listener: &TcpListener) -> (TcpStream, SocketAddr) {
    loop {
        match listener.accept().await {
            Ok(connection) => return connection,
            Err(error) if error.kind() == io::ErrorKind::ConnectionAborted => {}
            Err(error) => {
                tracing::warn!("cannot take a connection: {error}");
                tokio::time::sleep(ACCEPT_PAUSE).await;
            }
        }
    }
}

/// The first of the waiting guests to speak or leave.
async fn disturbance(waiting: &mut [Guest]) -> (GuestError, usize) {
    if waiting.is_empty() {
        return std::future::pending().await;
    }
    let (fault, index, _) =
        select_all(waiting.iter_mut().map(|guest| Box::pin(guest.disturbance()))).await;
    (fault, index)
}
