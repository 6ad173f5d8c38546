//! Why a described position is impossible.

use crate::tiles::{HandError, Players, Points, Tile, Who};

/// Why a position is impossible.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SetupError {
    /// The hand, melds, indicators and seen tiles could not exist together.
    #[error("the hand and the tiles in view include {0}")]
    Tiles(HandError),
    /// The hand has the wrong number of tiles.
    #[error("a hand has 13 or 14 tiles, counting each meld as three, but this has {0}")]
    WrongSize(usize),
    /// A red five is given although the rules have none.
    #[error("{0} is a red five, but red fives are switched off")]
    RedFive(Tile),
    /// There are more than five indicators.
    #[error("there are at most 5 dora indicators, not {0}")]
    TooManyIndicators(usize),
    /// More draws are asked for than a hand has, or than there are unseen tiles.
    #[error("{asked} draws is more than the {most} that are possible")]
    TooManyDraws {
        /// The draws asked for.
        asked: u8,
        /// The most that are possible.
        most: u8,
    },
    /// The drawn tile is not one of the hand's.
    #[error("the drawn tile, {0}, is not in the hand")]
    DrawnNotHeld(Tile),
    /// A riichi river is given, and no opponent is left to have it.
    #[error("there are more players in riichi than opponents who could be")]
    TooManyRiichi,
    /// A riichi river has no tiles.
    #[error("a riichi player's river has at least one tile")]
    EmptyRiichi,
    /// A river is longer than any can be.
    #[error("the {0} river has more than {LONGEST_RIVER} tiles")]
    LongRiver(Who),
    /// One player has two rivers.
    #[error("the {0} river is given twice")]
    SecondRiver(Who),
    /// One river has two riichi tiles.
    #[error("the {0} river has two riichi tiles")]
    SecondRiichi(Who),
    /// A player with an open meld is in riichi.
    #[error("the {0} river has a riichi tile, but that hand is open")]
    OpenRiichi(Who),
    /// A player has more than four melds.
    #[error("the {0} hand has more than four melds")]
    TooManyMelds(Who),
    /// The table has more than four kans.
    #[error("there are more than four kans")]
    TooManyKans,
    /// A discard is marked as called, and no other player's meld has it.
    #[error("{1} in the {0} river is marked as called, but is in no other player's meld")]
    NotCalled(Who, Tile),
    /// The offer or an opponent's meld is said to be our own.
    #[error("only left, across and right can offer a tile or have an opponent's meld")]
    NotAnOpponent,
    /// A tile is offered to a hand that has drawn.
    #[error("with a tile on offer the hand has 13 tiles, not 14")]
    OfferToFullHand,
    /// The number of the hand is not from 1 to 4.
    #[error("the hand's number (kyoku) is from 1 to 4, not {0}")]
    Kyoku(u8),
    /// The game is over before this round.
    #[error("a game of this length does not reach that round")]
    PastTheEnd,
    /// The wall has more tiles than it ever can at a decision.
    #[error("the wall has at most 69 tiles left, not {0}")]
    Wall(u8),
    /// A score is not in hundreds, or is one that has ended the game.
    #[error("no player can be on {0} points")]
    Score(Points),
    /// The scores and sticks are far from what the players start with.
    #[error("the scores and sticks add up to {total}, where the players start with {due}")]
    Total {
        /// What they add up to.
        total: Points,
        /// What the rules start with.
        due: Points,
    },
    /// The number of the hand is not from 1 to 3, in a game of three.
    #[error("in a three-player game the hand's number (kyoku) is from 1 to 3, not {0}")]
    KyokuOfThree(u8),
    /// The wall has more tiles than it ever can at a decision in a game of three.
    #[error("in a three-player game the wall has at most 54 tiles left, not {0}")]
    WallOfThree(u8),
    /// Something belongs to the player across, in a game of three.
    #[error("nobody sits across in a three-player game: the opponents are left and right")]
    NobodyAcross,
    /// The player sits north, or north has a score, in a game of three.
    #[error("there is no north seat in a three-player game")]
    NoNorthSeat,
    /// A meld is a chi, in a game of three.
    #[error("there is no chi in a three-player game")]
    NoChi,
    /// Norths are set aside, in a game of four.
    #[error("norths are set aside only in a three-player game")]
    NoNorthsAside,
    /// The tile that is being set aside is not a north.
    #[error("only a north can be set aside")]
    NotANorth,
    /// Play-outs are asked for, and there is no move to make.
    #[error("there is no move to simulate: give 14 tiles, or a tile on offer")]
    NothingToPlay,
    /// Play-outs are asked for, and the unseen tiles cannot make up the hidden hands and the wall.
    #[error("the unseen tiles cannot make up the other hands and a wall of this length")]
    NoDeal,
    /// Play-outs are asked for, and a winning tile that is given as seen can only be our own discard.
    #[error(
        "{0} is seen, but can only be your own discard, which is furiten: give it in your river"
    )]
    SeenIsFuriten(Tile),
    /// Whoever asked stopped waiting for the answer.
    #[error("the analysis was stopped")]
    Stopped,
}

impl SetupError {
    pub(crate) fn kyoku(number: u8, players: Players) -> Self {
        if players == Players::Four { Self::Kyoku(number) } else { Self::KyokuOfThree(number) }
    }

    pub(crate) fn wall(tiles: u8, players: Players) -> Self {
        if players == Players::Four { Self::Wall(tiles) } else { Self::WallOfThree(tiles) }
    }
}

pub(super) const LONGEST_RIVER: usize = 30;

// Not a `source`: the message already holds the cause, which a chain would print twice.
impl From<HandError> for SetupError {
    fn from(error: HandError) -> Self {
        Self::Tiles(error)
    }
}
