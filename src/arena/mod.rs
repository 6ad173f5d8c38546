//! Duplicate matches between two players, and what they show.

mod entrant;
#[cfg(feature = "cli")]
mod folder;
mod forks;
mod game;
mod program;
mod result;
mod runner;
mod schedule;
mod standings;
#[cfg(test)]
mod tests;
mod verdict;

use std::io;
use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::thread;

pub(crate) use crate::analysis::Stop;
use crate::game::{Prizes, Rules};
use crate::policy::PlayerSpec;
use crate::tiles::BySeat;
pub use entrant::Entrant;
pub(crate) use entrant::Listener;
#[cfg(feature = "cli")]
pub(crate) use folder::{Folder, Settings, Shards};
#[cfg(any(feature = "cli", feature = "python"))]
pub(crate) use forks::MOST_FORKS;
pub use forks::{Forks, Gain, Stretch};
pub(crate) use game::Played;
#[cfg(feature = "cli")]
pub(crate) use program::{Hashes, Pins};
pub(crate) use result::{Dropout, DropoutKind, GameResult};
pub(crate) use schedule::{BySide, Shard, Side, Split};
#[cfg(any(feature = "cli", feature = "python"))]
pub(crate) use standings::Figures;
pub use standings::Standings;
pub(crate) use verdict::{Test, Verdict};

/// The longest match, which would take years.
pub(crate) const MOST_GAMES: u64 = 1_000_000_000_000;

/// A duplicate match: every wall is played with the challenger in each seat in turn, and the field
/// in the others. The result does not depend on the number of threads.
///
/// ```
/// use oshihiki::{Arena, Board, Decision, PlayerSpec, Policy};
///
/// struct LastOption;
///
/// impl Policy for LastOption {
///     fn decide(&mut self, board: &Board) -> Decision {
///         board.legal_actions().last().expect("there is a choice").into()
///     }
/// }
///
/// let greedy: PlayerSpec = "greedy".parse()?;
/// let standings = Arena::new(|| LastOption, greedy).play(100)?;
/// assert!(standings.placement() > 2.5, "{standings}");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Arena {
    pub(crate) players: BySide<Entrant>,
    pub(crate) rules: Rules,
    pub(crate) split: Split,
    pub(crate) seed: u64,
    pub(crate) shard: Shard,
    pub(crate) threads: NonZeroUsize,
    pub(crate) keeps_logs: bool,
    /// What forks are measured in, if the challenger has no aims of its own.
    pub(crate) prizes: Option<Prizes>,
}

impl Arena {
    /// A match under the default rules, with seed 0, on every core.
    pub fn new(challenger: impl Into<Entrant>, field: impl Into<Entrant>) -> Self {
        Self {
            players: BySide { challenger: challenger.into(), field: field.into() },
            rules: Rules::default(),
            split: Split::default(),
            seed: 0,
            shard: Shard::WHOLE,
            threads: thread::available_parallelism().unwrap_or(NonZeroUsize::MIN),
            keeps_logs: false,
            prizes: None,
        }
    }

    /// Sets the rules, and with them the length of a game and how many play.
    pub fn rules(self, rules: Rules) -> Self {
        Self { rules, split: Split::alone_among(rules.players), ..self }
    }

    /// Refuses weights, prizes or a tactic that are for a game of the other size.
    pub(crate) fn check(&self) -> io::Result<()> {
        let mut specs = Side::BOTH
            .into_iter()
            .filter_map(|side| self.players[side].spec.clone())
            .chain([self.judge()]);
        let fits = specs.try_for_each(|spec| spec.check(self.rules.players));
        fits.map_err(|error| io::Error::new(io::ErrorKind::InvalidInput, error))
    }

    /// `full`, playing for the match's prizes.
    pub(crate) fn judge(&self) -> PlayerSpec {
        self.prizes.into_iter().fold(PlayerSpec::default(), PlayerSpec::with_prizes)
    }

    /// Sets the seed that the walls follow from.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Sets how many games are played at once.
    pub fn threads(self, threads: NonZeroUsize) -> Self {
        Self { threads, ..self }
    }

    /// Plays so many games, rounded up to whole sets. A player that panics or chooses an illegal
    /// action has a [fault](Standings::faults), and discards what it draws for the rest of that game.
    ///
    /// # Errors
    /// If a player has a setting for a game of the other size, or the system refuses a thread.
    pub fn play(&self, games: u64) -> io::Result<Standings> {
        let mut standings = Standings::new(self.split);
        self.play_on(
            &mut standings,
            games.min(MOST_GAMES),
            Test::Fixed,
            &Stop::default(),
            |_, _| Ok(()),
        )?;
        Ok(standings)
    }

    #[cfg(feature = "cli")]
    pub(crate) fn names(&self) -> BySide<String> {
        BySide::from_fn(|side| self.players[side].name.clone())
    }

    /// Who sits where in this `game`. An empty seat has no name.
    pub(crate) fn names_in(&self, game: u64) -> BySeat<String> {
        let (seating, players) = (self.split.seating(game), self.rules.players);
        let name = |seat| players.has(seat).then(|| self.players[seating[seat]].name.clone());
        BySeat::from_fn(|seat| name(seat).unwrap_or_default())
    }

    /// Carries a match of `games` on from `standings`, until this shard's share is played, `test`
    /// is settled or `stop` is requested. `watch` sees each game in order, once it is counted.
    pub(crate) fn play_on(
        &self,
        standings: &mut Standings,
        games: u64,
        test: Test,
        stop: &Stop,
        mut watch: impl FnMut(&Played, &Standings) -> io::Result<()>,
    ) -> io::Result<()> {
        self.check()?;
        if standings.settles(test) {
            return Ok(());
        }
        let positions = standings.games_entered()..self.shard.share_of(games, self.split);
        let play = |position| game::play(self, self.shard.game(position, self.split), stop);
        let take = |played: Played| {
            standings.enter(played.result.clone());
            match watch(&played, standings) {
                Ok(()) if !standings.settles(test) => ControlFlow::Continue(()),
                outcome => ControlFlow::Break(outcome),
            }
        };
        runner::in_order(positions, self.threads, stop, play, take)?.unwrap_or(Ok(()))
    }
}
