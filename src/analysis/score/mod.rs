//! What is this hand worth?

mod sheet;

pub use sheet::{FuLine, HanLine, Payer, ScoreSheet};

use crate::game::{Setup, SetupError};
use crate::scoring::{self, Circumstances, ScoreError};
use crate::shanten::{shanten_among, waits};
use crate::tiles::{Hand, Meld, Players, Tile, Who, compact};

/// A win to be scored.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Claim {
    /// The winning tile. The hand may include it or leave it out.
    pub tile: Tile,
    /// How the hand was won. The winds, the players and the norths are taken from the [`Setup`] instead.
    pub circumstances: Circumstances,
    /// The ura dora indicators.
    pub ura_indicators: Vec<Tile>,
    /// The counters on the table. The rules of the [`Setup`] say what each adds.
    pub honba: u8,

    /// The riichi sticks on the table.
    pub sticks: u8,
}

impl Claim {
    /// A plain ron on `tile`.
    pub fn new(tile: Tile) -> Self {
        let circumstances = Circumstances::default();
        Self { tile, circumstances, ura_indicators: Vec::new(), honba: 0, sticks: 0 }
    }
}

/// Why a claim is no win.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ClaimError {
    /// The tiles are impossible.
    #[error(transparent)]
    Setup(#[from] SetupError),
    /// The hand has 14 tiles, and the winning tile is not among them.
    #[error("the hand has all its tiles, but the winning {} is not one", compact([*.0]))]
    NotHeld(Tile),
    /// Riichi is claimed for an open hand.
    #[error("an open hand cannot be in riichi")]
    OpenRiichi,
    /// A replacement tile is claimed for a hand with no kan.
    #[error("a win on a replacement tile needs a kan")]
    NoKan,
    /// The same in a game of three, for a hand with no north set aside either.
    #[error("a win on a replacement tile needs a kan or a north set aside")]
    NoKanOrNorth,
    /// There are more ura indicators than dora indicators.
    #[error("there are {ura} ura indicators, but {dora} for dora")]
    TooManyUra {
        /// The ura indicators given.
        ura: usize,
        /// The dora indicators given.
        dora: usize,
    },
    /// The tile does not complete the hand.
    #[error("{} does not complete {hand}, which {}", compact([*tile]), distance(*hand, *players))]
    Incomplete {
        /// The hand without that tile.
        hand: Hand,
        /// The tile claimed.
        tile: Tile,
        /// How many play.
        players: Players,
    },
    /// The hand is complete, and has no yaku.
    #[error("the hand is complete but has no yaku, so it cannot win")]
    NoYaku,
}

fn distance(hand: Hand, players: Players) -> String {
    match shanten_among(hand, players) {
        0 => format!("waits on {}", waits(hand)),
        far => format!("is {far}-shanten"),
    }
}

/// Itemises the han, fu and payments of a win.
///
/// ```
/// use oshihiki::analysis::{Claim, score};
/// use oshihiki::{Points, Setup};
///
/// let sheet = score(&Setup::new("23456m234567p88s".parse()?), &Claim::new("7m".parse()?))?;
/// assert_eq!((sheet.han, sheet.fu, sheet.total), (2, 30, Points(2900)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// If the tiles are impossible, or are no win in these circumstances.
pub fn score(setup: &Setup, claim: &Claim) -> Result<ScoreSheet, ClaimError> {
    let (tile, ura) = (claim.tile, &claim.ura_indicators);
    let hand = match setup.drawn_tile() {
        Some(_) => setup.hand.try_without(tile).map_err(|_| ClaimError::NotHeld(tile))?,
        None => setup.hand,
    };
    // A robbed kan holds the other three copies.
    let is_robbed = claim.circumstances.from_kan && !claim.circumstances.self_draw;
    let kan = std::iter::repeat_n(Tile::from(tile.kind()), if is_robbed { 3 } else { 0 });
    let seen = [&setup.seen, ura].into_iter().flatten().copied().chain([tile]).chain(kan).collect();
    let before = Setup { hand, drawn: None, seen, draws: 0, ..setup.clone() };
    before.check()?;

    let Setup { round_wind, seat_wind, ref melds, ref indicators, .. } = before;
    let (players, norths) = (setup.players(), setup.norths_of(Who::Own));
    let how = Circumstances { round_wind, seat_wind, players, norths, ..claim.circumstances };
    if (how.riichi || how.double_riichi) && melds.iter().any(Meld::is_open) {
        return Err(ClaimError::OpenRiichi);
    } else if how.self_draw && how.from_kan && !melds.iter().any(Meld::is_kan) && norths == 0 {
        return Err(if players == Players::Four {
            ClaimError::NoKan
        } else {
            ClaimError::NoKanOrNorth
        });
    } else if ura.len() > indicators.len().max(1) {
        return Err(ClaimError::TooManyUra { ura: ura.len(), dora: indicators.len() });
    }
    match scoring::score(hand, melds, tile, &how, indicators, ura) {
        Ok(score) => Ok(ScoreSheet::new(before, claim, score)),
        Err(ScoreError::Incomplete) => Err(ClaimError::Incomplete { hand, tile, players }),
        Err(ScoreError::NoChi) => Err(SetupError::NoChi.into()),
        Err(ScoreError::NoNorthSeat) => Err(SetupError::NoNorthSeat.into()),
        Err(ScoreError::NoNorthsAside) => Err(SetupError::NoNorthsAside.into()),
        Err(ScoreError::NoYaku) => Err(ClaimError::NoYaku),
        Err(ScoreError::Impossible(error)) => Err(SetupError::from(error).into()),
        Err(ScoreError::WrongSize(size)) => Err(SetupError::WrongSize(size).into()),
    }
}
