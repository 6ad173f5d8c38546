//! The story that one river tells: when each tile was thrown, and whether from the hand.

use super::inputs::{Sparse, features};
use super::opponent::Signs;
use crate::game::{Answer, Discard, Player};
use crate::tiles::{Kind, KindSet, Meld, MeldKind};

/// What the moment of a discard says of it. One discard can give several.
#[derive(Clone, Copy)]
pub(super) enum Tell {
    /// From the hand: in the first three turns, in the next three, and later.
    Opening,
    Early,
    Late,
    /// As drawn: in the first six turns, and later, while the hand could still change.
    EarlyDrawn,
    LateDrawn,
    /// The riichi tile, or else the last from the hand; and the one from the hand before that.
    LastChange,
    ChangeBefore,
    /// As drawn, between those two and since.
    BetweenChanges,
    SinceChange,
    /// Straight after the latest call.
    OnCall,
    Dora,
}

pub(super) const TELLS: usize = Tell::Dora as usize + 1;
pub(crate) const STORY_INPUTS: usize = (TELLS + 2 * RECENT) * CLASSES
    + Answer::KEPT * 2 * ANSWERS
    + 2 * SINCE_CALL
    + 2 * DROPS
    + MELDS
    + PLACES
    + 2;

/// The discards whose exact order is told.
const RECENT: usize = 5;
/// The numbers of cases in each set of flags.
const CLASSES: usize = 7;
const ANSWERS: usize = Answer::Push as usize + 1;
const SINCE_CALL: usize = 7;
const DROPS: usize = 7;
const MELDS: usize = 7;
const PLACES: usize = 4;

/// The kinds that gave each [`Tell`].
pub(super) fn tells(player: &Player, dora: KindSet) -> [KindSet; TELLS] {
    let river = player.river();
    let mut changes = changes(river).rev().map(|(turn, _)| turn);
    let (last, before, mut tells) = (changes.next(), changes.next(), [KindSet::EMPTY; TELLS]);
    for (turn, discard) in river.iter().enumerate() {
        let (kind, at) = (discard.tile.kind(), Some(turn));
        let mut tell = |tell: Tell, holds: bool| {
            if holds {
                tells[tell as usize].insert(kind);
            }
        };
        let by_turn = match (discard.tsumogiri, turn) {
            (false, ..3) => Tell::Opening,
            (false, ..6) => Tell::Early,
            (false, _) => Tell::Late,
            (true, ..6) => Tell::EarlyDrawn,
            (true, _) => Tell::LateDrawn,
        };
        let was_free = at <= last || !player.in_riichi();
        tell(by_turn, was_free);
        tell(Tell::LastChange, at == last);
        tell(Tell::ChangeBefore, at == before);
        tell(Tell::BetweenChanges, before < at && at < last);
        tell(Tell::SinceChange, at > last);
        tell(Tell::OnCall, at == player.last_call());
        tell(Tell::Dora, was_free && (discard.tile.is_red() || dora.contains(kind)));
    }
    tells
}

fn changes(river: &[Discard]) -> impl DoubleEndedIterator<Item = (usize, Kind)> + Clone {
    let changes = river.iter().enumerate().filter(|(_, it)| it.riichi || !it.tsumogiri);
    changes.map(|(turn, discard)| (turn, discard.tile.kind()))
}

/// A flag for each of `sets` at each step within `REACH` of `kind`, where it has a kind there. The
/// steps run toward the middle of the suit, so that both ends read alike.
#[inline]
pub(super) fn around<const REACH: usize>(sets: &[KindSet], kind: Kind, inputs: &mut Sparse) {
    let (width, number) = (2 * REACH + 1, usize::from(kind.number()));
    let reach = if kind.is_honour() { 1 << REACH } else { (1 << width) - 1 };
    for set in sets {
        let near = (set.numbers(kind.suit()) << REACH >> (number - 1)) as u16 & reach;
        inputs.flags(width, if number > 5 { near.reverse_bits() >> (16 - width) } else { near });
    }
}

/// What a player's discards and melds say of the whole hand.
pub(crate) fn story(signs: &Signs<'_>) -> Sparse {
    let (board, player, mut inputs) = (signs.board, signs.player, Sparse::default());
    let class = |kind: Kind| match board.players().centrality(kind) {
        0 if board.unseen(kind) <= 1 => 0,
        0 => 1 + usize::from(signs.yakuhai.contains(kind)),
        centrality => 2 + usize::from(centrality.min(4)),
    };
    // In training, whether the players stray. See `as_straying`.
    inputs.extend([0.0]);

    // Step 1. The kinds of tile thrown, and when.
    for kinds in signs.tells {
        inputs.some_of(CLASSES, kinds.map(class));
    }
    let river = player.river();
    let free = river.iter().position(|it| it.riichi).map_or(river, |turn| &river[..=turn]);
    let mut recent = free.iter().rev();
    for _ in 0..RECENT {
        let case = |it: &Discard| 2 * class(it.tile.kind()) + usize::from(it.tsumogiri);
        inputs.some_of(2 * CLASSES, recent.next().map(case));
    }

    // Step 2. How they met a riichi, and what they have done since their last call.
    let mut recent = free.iter().rev();
    for answer in player.answers() {
        let case =
            |(answer, it): (Answer, &Discard)| 2 * answer as usize + usize::from(it.tsumogiri);
        inputs.some_of(2 * ANSWERS, answer.zip(recent.next()).map(case));
    }
    let since_call = player.last_call().and_then(|turn| river.get(turn + 1..));
    inputs.some_of(SINCE_CALL, since_call.map(<[_]>::len));
    inputs.some_of(SINCE_CALL, since_call.map(|since| changes(since).count()));

    // Step 3. The blocks that they broke up, last of all and before.
    let kinds = changes(river).rev().map(|(_, kind)| kind);
    let mut drops = kinds.clone().skip(1).zip(kinds).map(|(first, second)| drop_of(first, second));
    inputs.some_of(DROPS, drops.next().flatten());
    inputs.some_of(DROPS, drops.flatten());

    // Step 4. Their melds, and their standing.
    let meld = |meld: &Meld| match meld.kind() {
        MeldKind::Chi => usize::from(matches!(meld.lowest().number(), 1 | 7)),
        MeldKind::ClosedKan => 2,
        _ if meld.lowest().is_honour() => 3 + usize::from(signs.yakuhai.contains(meld.lowest())),
        _ => 5 + usize::from(meld.lowest().is_orphan()),
    };
    inputs.some_of(MELDS, player.melds().iter().map(meld));
    inputs.some_of(PLACES, board.is_last_hand().then(|| board.situation().places()[signs.seat]));
    let hidden_yakuhai = signs.yakuhai.filter(|&kind| board.unseen(kind) >= 2);
    inputs.extend(features![hidden_yakuhai.count() as f32 / 2.0 - 1.0]);
    inputs
}

/// Seats that stray get ready later than real ones. A flag lets their games teach all the rest.
#[cfg(feature = "train")]
pub(crate) fn as_straying(story: &mut Sparse) {
    story.flag_first();
}

/// Which block two tiles in a row from the hand would have been, if any.
fn drop_of(first: Kind, second: Kind) -> Option<usize> {
    let inner_first = usize::from(first.centrality() > second.centrality());
    let is_near = first.suit() == second.suit() && !first.is_honour();
    match first.number().abs_diff(second.number()) {
        _ if first == second => Some(usize::from(first.is_honour())),
        1 if is_near && (first.is_orphan() || second.is_orphan()) => Some(2 + inner_first),
        1 if is_near => Some(4),
        2 if is_near => Some(5 + inner_first),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::testing::dealt;
    use crate::model::inputs::Inputs;
    use crate::tiles::literal::{kind, kinds, tile};
    use crate::tiles::{Seat, Tile};

    #[test]
    fn the_ends_of_a_suit_read_alike_and_suits_do_not_run_together() {
        let flags = |set, of| {
            let mut inputs = Sparse::default();
            around::<2>(&[kinds(set)], kind(of), &mut inputs);
            Vec::from_iter(inputs.each().map(|(place, _)| place))
        };
        assert_eq!(flags("9m145p", "2p"), [1, 4]);
        assert_eq!(flags("569p1s", "8p"), [1, 4]);
        assert_eq!(flags("567z", "6z"), [2]);
    }

    #[test]
    fn a_discard_tells_by_its_turn_and_by_the_changes_around_it() {
        let mut board = dealt("111222333444m5z", "8s", 1);
        let (seat, thrown) = (Seat::ALL[1], ["1z", "9p", "9s", "2p", "5s"].map(tile));
        for (turn, (tile, tsumogiri)) in
            thrown.into_iter().zip([false, false, true, false, true]).enumerate()
        {
            let filler = Tile::from(Kind::from_index(4 + turn)).to_string();
            board.apply(&crate::game::Event::Draw { seat, tile: None }).unwrap();
            board.apply(&crate::game::Event::Discard { seat, tile, tsumogiri }).unwrap();
            (2..4).for_each(|other| board.they_discard(other, &filler));
            board.we_draw(&filler);
            board.we_discard(&filler);
        }
        let expected = ["9p1z", "2p", "", "59s", "", "2p", "9p", "9s", "5s", "", "9s"];
        assert_eq!(tells(board.player(seat), kinds("9s")), expected.map(kinds));
    }
}
