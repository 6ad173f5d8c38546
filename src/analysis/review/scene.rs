//! The table at one moment, with whatever tiles the log shows.

use std::fmt;

use serde::{Serialize, Serializer};

use crate::game::{Board, Discard, Phase};
use crate::shanten::waits;
use crate::tiles::{BySeat, Hand, KindSet, Meld, Players, Points, Seat, Tile};

/// One seat's board, and beside it the tiles that only an onlooker sees.
#[derive(Debug, Clone)]
pub(crate) struct Scene {
    /// All that a policy may be shown.
    pub(crate) board: Board,
    /// Each player's concealed tiles, where the log shows them.
    pub(crate) hands: BySeat<Option<Concealed>>,
}

/// A player's concealed tiles, with one just drawn kept apart.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Concealed {
    pub(crate) hand: Hand,
    pub(crate) drawn: Option<Tile>,
}

impl Concealed {
    pub(super) fn of(board: &Board) -> Self {
        Self { hand: board.hand_before_draw(), drawn: board.drawn() }
    }
}

#[cfg(feature = "app")]
impl Scene {
    /// One that shows only the tiles of `board`'s own seat.
    pub(crate) fn of(board: &Board) -> Self {
        let own = |seat| (seat == board.seat()).then(|| Concealed::of(board));
        Self { board: board.clone(), hands: BySeat::from_fn(own) }
    }
}

impl fmt::Display for Concealed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let drawn = self.drawn.map(|tile| format!(" +{}", tile.compact())).unwrap_or_default();
        f.pad(&format!("{}{drawn}", self.hand))
    }
}

impl Serialize for Scene {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (board, situation) = (&self.board, self.board.situation());
        let offer = match board.phase() {
            Phase::Discarded { seat, tile } => {
                Some(Offer { seat, tile, discarded: true, aside: false })
            }
            phase => board.offered().map(|(seat, tile)| Offer {
                seat,
                tile,
                discarded: false,
                aside: matches!(phase, Phase::North { .. }),
            }),
        };
        SceneView {
            round: situation.round.to_string(),
            counters: situation.counters,
            sticks: situation.sticks,
            wall: board.draws_left(),
            indicators: board.indicators(),
            dora: board.dora().map(Into::into).collect(),
            offer,
            players: board.players().seats().map(|seat| PlayerView::of(self, seat)).collect(),
        }
        .serialize(serializer)
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Scene"))]
pub(crate) struct SceneView<'a> {
    round: String,
    counters: u8,
    sticks: u8,
    wall: u8,
    indicators: &'a [Tile],
    dora: Vec<Tile>,
    offer: Option<Offer>,
    /// One for each seat in play.
    players: Vec<PlayerView<'a>>,
}

/// The tile that can be claimed: a discard, a north that is set aside, or else a kan's.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Offer {
    seat: Seat,
    tile: Tile,
    discarded: bool,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    aside: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Player"))]
struct PlayerView<'a> {
    wind: String,
    score: Points,
    riichi: bool,
    hand: Option<Vec<Tile>>,
    drawn: Option<Tile>,
    /// Of a hand that is shown.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    waits: Option<KindSet>,
    river: Vec<DiscardView>,
    melds: Vec<MeldView<'a>>,
    /// Those set aside, in a game of three.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    norths: Option<u8>,
}

impl<'a> PlayerView<'a> {
    fn of(scene: &'a Scene, seat: Seat) -> Self {
        let (situation, player) = (scene.board.situation(), scene.board.player(seat));
        let discard = |&Discard { tile, tsumogiri, riichi, called }| DiscardView {
            tile,
            tsumogiri,
            riichi,
            called,
        };
        let meld = |meld: &'a Meld| MeldView {
            kind: meld.kind().to_string(),
            tiles: meld.tiles(),
            from: meld.from(),
        };
        Self {
            wind: situation.wind_of(seat).to_string(),
            score: situation.scores[seat],
            riichi: player.in_riichi(),
            hand: scene.hands[seat].map(|held| held.hand.tiles().collect()),
            drawn: scene.hands[seat].and_then(|held| held.drawn),
            waits: (scene.hands[seat].filter(|held| held.hand.len() % 3 == 1))
                .map(|held| waits(held.hand))
                .filter(|waits| !waits.is_empty()),
            river: player.river().iter().map(discard).collect(),
            melds: player.melds().iter().map(meld).collect(),
            norths: (situation.players == Players::Three).then(|| player.norths()),
        }
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Discard"))]
struct DiscardView {
    tile: Tile,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    tsumogiri: bool,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    riichi: bool,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    called: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Meld"))]
struct MeldView<'a> {
    kind: String,
    tiles: &'a [Tile],
    from: Option<Seat>,
}
