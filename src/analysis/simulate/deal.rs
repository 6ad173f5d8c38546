//! Hidden hands, rivers and a wall that agree with all that one seat has seen.

use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};

use super::rivers::Rivers;
use crate::game::{Board, Table};
use crate::scoring::Exposed;
use crate::search::table::yakuhai;
use crate::shanten::{for_each_discard, shanten_among, waits};
use crate::stats::Generator;
use crate::tiles::{ByKind, Hand, Kind, KindSet, Players, Seat, Suit, Tile};

const DEALS_TRIED: usize = 30;
/// The hands tried for one opponent, and how many of them hold to a guess at their state.
const ATTEMPTS: usize = 400;
const GUESSING: usize = 40;
/// The draws that a hand is given to get ready.
const MOST_DRAWS: usize = 60;

/// What is known of the table.
pub(super) enum Known<'a> {
    /// All that one seat of a real game has seen.
    Whole(&'a Board),
    /// A typed position, whose rivers may have gaps.
    Typed(&'a Rivers),
}

/// A table on which the position goes on. `can_ron` is each opponent's chance of being ready.
pub(super) fn deal(known: &Known<'_>, can_ron: [f32; 3], dice: &mut Generator) -> Option<Table> {
    (0..DEALS_TRIED).find_map(|_| try_to_deal(known, can_ron, dice))
}

fn try_to_deal(known: &Known<'_>, can_ron: [f32; 3], dice: &mut Generator) -> Option<Table> {
    let board = match *known {
        Known::Whole(board) => board,
        Known::Typed(rivers) => &rivers.board,
    };
    let mut unseen = board.unseen_tiles();
    let mut rivals = Vec::from_iter(board.opponents().enumerate());
    // A riichi has the fewest hands to choose from.
    rivals.sort_by_key(|&(_, seat)| !board.player(seat).in_riichi());
    let mut hands = [Hand::default(); 3];
    for (rival, seat) in rivals {
        hands[rival] =
            hidden_hand(board, seat, dice.random::<f32>() < can_ron[rival], &unseen, dice)?;
        for tile in hands[rival].tiles() {
            unseen.swap_remove(unseen.iter().position(|&it| it == tile)?);
        }
    }
    let (filled, indicators, may_be_furiten) = match known {
        Known::Whole(_) => (board.clone(), board.indicators().len(), true),
        Known::Typed(rivers) => {
            // It may leave out the indicators of its kans.
            let indicators = board.indicators().len().max(board.kans() + 1);
            (rivers.filled(hands, &mut unseen, dice)?, indicators, rivers.may_be_furiten)
        }
    };
    unseen.shuffle(dice);
    let table = Table::supposing(&filled, hands, &unseen, indicators)?;
    // Calls change the order of discards, and with it what has passed whom.
    let is_furiten = |seat| filled.player(seat).in_riichi() && table.board(seat).is_furiten();
    let is_spoilt = filled.is_furiten() && !may_be_furiten || board.opponents().any(is_furiten);
    (!is_spoilt).then_some(table)
}

/// A hand in riichi is always ready and not furiten. Any other is so if `is_ready`, and where the
/// tiles allow.
fn hidden_hand(
    board: &Board,
    seat: Seat,
    is_ready: bool,
    unseen: &[Tile],
    dice: &mut Generator,
) -> Option<Hand> {
    let player = board.player(seat);
    let size = 13 - 3 * player.melds().len();
    let turns = player.river().len().max(board.turns_played().into());

    let mut tiles = unseen.to_vec();
    for attempt in 0..ATTEMPTS {
        tiles.shuffle(dice);
        let is_guessing = attempt < GUESSING;
        let plan = if is_guessing { Plan::of(board, seat, dice) } else { Plan::ANY };
        let is_ready = player.in_riichi() || is_ready && is_guessing;
        let Some(hand) = plan.grow(&tiles, board, size, if is_ready { None } else { Some(turns) })
        else {
            continue;
        };
        let waits = waits(hand);
        if !is_ready || !waits.is_empty() && !waits.intersects(player.discarded() | player.passed())
        {
            return Some(hand);
        }
    }
    None
}

/// The yaku that an open hand is after.
#[derive(Clone, Copy)]
struct Plan {
    kinds: KindSet,
    triplet: Option<Kind>,
}

impl Plan {
    const ANY: Self = Self { kinds: KindSet::ALL, triplet: None };

    /// One that fits the melds of `seat`.
    fn of(board: &Board, seat: Seat, dice: &mut Generator) -> Self {
        let (melds, how) = (board.player(seat).melds(), board.circumstances_of(seat));
        let exposed = Exposed::of(melds);
        if !exposed.is_open || exposed.triplets.intersects(yakuhai(&how)) {
            return Self::ANY;
        }
        let simples = KindSet::ALL - KindSet::ORPHANS;
        if how.open_tanyao && exposed.kinds.is_within(simples) {
            return Self { kinds: simples, triplet: None };
        }
        let flushes = Suit::NUMBERED.map(|suit| KindSet::of_suit(suit) | KindSet::HONOURS);
        let flushes = flushes.into_iter().filter(|&kinds| exposed.kinds.is_within(kinds));
        let triplets = yakuhai(&how).filter(|&kind| board.unseen(kind) >= 3 && melds.len() < 4);
        let plans = (flushes.map(|kinds| Self { kinds, triplet: None }))
            .chain(triplets.map(|kind| Self { triplet: Some(kind), ..Self::ANY }));
        Vec::from_iter(plans).choose(dice).copied().unwrap_or(Self::ANY)
    }

    /// Deals a hand from `tiles`, and plays it for width: until it is ready, or else for so many
    /// `turns` without getting ready. What it throws goes back among the unseen tiles.
    fn grow(
        self,
        tiles: &[Tile],
        board: &Board,
        size: usize,
        turns: Option<usize>,
    ) -> Option<Hand> {
        let (dora, players) = (board.dora().collect(), board.players());
        let shanten = |hand| shanten_among(hand, players);
        let is_kept = |tile: &Tile| Some(tile.kind()) == self.triplet;
        let kept: Vec<_> = tiles.iter().copied().filter(is_kept).take(3).collect();
        let mut draws =
            tiles.iter().copied().filter(|it| self.kinds.contains(it.kind()) && !is_kept(it));
        let mut hand = Hand::shown(draws.by_ref().take(size - kept.len())).ok()?;
        // Another hand may have taken some of the triplet.
        if hand.len() + kept.len() < size || !kept.len().is_multiple_of(3) {
            return None;
        }
        let mut live = ByKind::default();
        tiles.iter().for_each(|tile| live[tile.kind()] += 1);
        for drawn in draws.take(turns.unwrap_or(MOST_DRAWS)) {
            if shanten(hand) == 0 {
                break;
            }
            let next = widest(hand.with(drawn), dora, &live, players);
            if turns.is_none() || shanten(next) > 0 {
                hand = next;
            }
        }
        Some(kept.into_iter().fold(hand, Hand::with))
    }
}

/// The hand after the discard that leaves it nearest and widest. Like a player, it lets a dora go only
/// to get nearer, or for a wider wait.
fn widest(hand: Hand, dora: KindSet, live: &ByKind<u8>, players: Players) -> Hand {
    let mut best = None;
    for_each_discard(hand, players, |kind, shanten, useful| {
        let is_plain = !dora.contains(kind) && !hand.plainest(kind).is_red();
        best = best.max(Some((
            -shanten,
            is_plain || shanten == 0,
            live.total(useful),
            is_plain,
            5 - players.centrality(kind),
            kind,
        )));
    });
    best.map_or(hand, |(.., kind)| hand.without(hand.plainest(kind)))
}
