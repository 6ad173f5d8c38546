//! A board that is described, not played up to.

use super::board::{DRAWS, Sightings};
use super::player::Riichi;
use super::{Board, Discard, Phase, Round, Rules, Situation, TurnStart};
use crate::tiles::{ByKind, Hand, KindSet, Meld, Points, Seat, Suit, Tile, Wind};

/// What a player tells of the first hand of a wind, with even scores. The caller has checked that
/// the tiles can exist together.
pub(crate) struct Pose<'a> {
    pub(crate) hand: Hand,
    pub(crate) melds: &'a [Meld],
    pub(crate) indicators: &'a [Tile],
    pub(crate) unseen: ByKind<u8>,
    pub(crate) unseen_reds: KindSet,
    pub(crate) round_wind: Wind,
    pub(crate) seat_wind: Wind,
    /// Our own draws to come.
    pub(crate) draws: u8,
    /// The river of each opponent in riichi. Non-dealers are taken first.
    pub(crate) riichi_rivers: &'a [Vec<Tile>],
}

impl Board {
    /// Other rivers are left empty, which the models take as unknown.
    pub(crate) fn posed(pose: &Pose<'_>) -> Self {
        let seat = Seat::ALL[pose.seat_wind as usize];
        let mut board = Self::new(seat, Rules::TENHOU);
        let round = Round::new(pose.round_wind, 1).unwrap_or_default();
        board.situation = Situation { round, ..Situation::default() };
        board.indicators.extend(pose.indicators.iter().copied());
        board.draws_left = (4 * pose.draws + 1).min(DRAWS - 1);
        let red_seen = Suit::ALL.map(|suit| !pose.unseen_reds.intersects(KindSet::of_suit(suit)));
        board.sightings = Sightings { unseen: pose.unseen, red_seen };
        board.hand = pose.hand;
        board.players[seat].melds.extend(pose.melds.iter().copied());
        if pose.hand.len() % 3 == 2 {
            board.drawn = pose.hand.tiles().last();
            board.phase = Phase::Turn { seat, start: TurnStart::Draw };
        }

        let mut rivals = seat.others();
        rivals.sort_by_key(|&rival| rival == board.situation.dealer);
        for (rival, river) in rivals.into_iter().zip(pose.riichi_rivers) {
            let player = &mut board.players[rival];
            for (place, &tile) in river.iter().enumerate().take(player.river.capacity()) {
                let riichi = place + 1 == river.len();
                player.river.push(Discard { tile, tsumogiri: false, riichi, called: false });
                player.discarded.insert(tile.kind());
            }
            player.riichi = Riichi::Accepted;
            board.situation.scores[rival] -= Points::STICK;
            board.situation.sticks += 1;
        }
        board
    }
}
