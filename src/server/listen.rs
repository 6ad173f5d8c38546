//! A server and what it offers.

use std::io;
use std::net::{Ipv4Addr, SocketAddr};
use std::path::PathBuf;
use std::time::Duration;

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use tokio::net::{TcpListener, TcpSocket};

use super::lobby::Lobby;
use super::{GameReport, Seed};
use crate::game::Rules;
use crate::policy::PlayerSpec;

/// Connections that the system holds for us until we take them.
const BACKLOG: u32 = 1024;

/// What a [`Server`] offers.
#[derive(Debug, Clone)]
pub(crate) struct Settings {
    pub(crate) room: String,
    /// Built-in players at each table, 0 to 3.
    pub(crate) bots: usize,
    pub(crate) policy: PlayerSpec,
    pub(crate) rules: Rules,
    /// The walls and the seating of each game follow from this and the game's number.
    pub(crate) seed: Seed,
    /// How many games to host; `None` for no end.
    pub(crate) games: Option<u64>,
    /// How long a client has for each message.
    pub(crate) time_limit: Duration,
    /// The most clients at once, whether joining, waiting or playing.
    pub(crate) max_connections: usize,
    /// Where to write `.mjson` logs.
    pub(crate) log_dir: Option<PathBuf>,
}

/// One game for one client against the default player, with no log.
impl Default for Settings {
    fn default() -> Self {
        Self {
            room: "default".into(),
            bots: 3,
            policy: PlayerSpec::default(),
            rules: Rules::default(),
            seed: Seed::Number(0),
            games: Some(1),
            time_limit: Duration::from_secs(60),
            max_connections: 2048,
            log_dir: None,
        }
    }
}

/// A listening server. Clients can connect at once, and are greeted when it runs.
#[derive(Debug)]
pub(crate) struct Server {
    listener: TcpListener,
    address: SocketAddr,
    settings: Settings,
}

impl Server {
    /// Listens on `address`. It must be called inside a tokio runtime.
    pub(crate) fn bind(address: SocketAddr, settings: Settings) -> io::Result<Self> {
        let socket = if address.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
        // On Windows this option would let another program take the port.
        socket.set_reuseaddr(cfg!(unix))?;
        socket.bind(address)?;
        let listener = socket.listen(BACKLOG)?;
        Ok(Self { address: listener.local_addr()?, listener, settings })
    }

    /// Hosts the games of `settings` on a free loopback port, in the background of the current
    /// runtime, and returns the URL to join.
    pub(crate) fn spawn_on_loopback(settings: Settings) -> io::Result<String> {
        let server = Self::bind((Ipv4Addr::LOCALHOST, 0).into(), settings)?;
        let url = server.url();
        tokio::spawn(server.run(std::future::pending(), |_| Ok(())));
        Ok(url)
    }

    /// The address that clients join.
    pub(crate) fn url(&self) -> String {
        const RESERVED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'_').remove(b'.');
        format!("mjsonp://{}/{}", self.address, utf8_percent_encode(&self.settings.room, RESERVED))
    }

    /// Hosts games until all are played, `stop` completes or `report` fails. Games that are cut
    /// short are reported too, and every log is whole when this returns.
    pub(crate) async fn run(
        self,
        stop: impl Future<Output = ()>,
        report: impl FnMut(GameReport) -> io::Result<()>,
    ) -> io::Result<()> {
        Lobby::new(self.settings).run(self.listener, stop, report).await
    }
}
