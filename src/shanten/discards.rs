//! The shanten and useful tiles of every discard. A discard changes one suit, so the work on the
//! other three is shared.

use super::tables::{Row, Tallies};
use super::{Distance, Nearest, fold, irregular};
use crate::tiles::{Hand, Kind, KindSet, Players, Suit};

/// Calls `visit` with each kind that a `hand` of 14 tiles, melds included, holds, and with the
/// shanten and the useful tiles that its discard leaves. Returns the hand's own shanten.
#[inline(always)]
pub(crate) fn for_each_discard(
    hand: Hand,
    players: Players,
    mut visit: impl FnMut(Kind, i8, KindSet),
) -> i8 {
    debug_assert_eq!(hand.len() % 3, 2);
    let (whole, held) = (Distance::of(hand, players), hand.kinds());
    let Distance { mut rows, sets, .. } = whole;
    // A discard brings no form nearer, and the regular one falls back a step at most.
    let may_be_irregular = whole.seven_pairs.min(whole.orphans) <= whole.regular + 1;
    for suit in Suit::ALL {
        // The other suits, in order from this one round.
        let [_, second, third, fourth] = rows;
        rows = [second, third, fourth, rows[0]];
        let kinds = held & KindSet::of_suit(suit);
        if kinds.is_empty() {
            continue;
        }
        let (a, b, c) = (second.class(), third.class(), fourth.class());
        let (but_a, but_b, but_c) = (b.merge(c), a.merge(c), a.merge(b));
        let (others, masks) = (a.merge(but_a), [second.useful(), third.useful(), fourth.useful()]);
        let (pattern, start) = (hand.pattern(suit), 9 * suit.index());
        for kind in kinds {
            let row = Row::of_pattern(pattern - (1 << (3 * (kind.index() - start))), suit);
            let own = row.class();
            let regular = own.merge(others).shanten(sets.into());
            let is_irregular = may_be_irregular && {
                let (seven_pairs, orphans) = irregular(Tallies::of([row, second, third, fourth]));
                seven_pairs.min(orphans) <= regular
            };
            let (shanten, useful) = if is_irregular || players == Players::Three {
                after_discard(hand, kind, players)
            } else {
                let nearest = Nearest::new(sets, regular);
                let [own_suit, in_a] = fold(
                    nearest.select(row.useful(), own, others),
                    nearest.select(masks[0], a, own.merge(but_a)),
                );
                let [in_b, in_c] = fold(
                    nearest.select(masks[1], b, own.merge(but_b)),
                    nearest.select(masks[2], c, own.merge(but_c)),
                );
                let round = (own_suit | in_a << 9 | in_b << 18 | in_c << 27) << start;
                (regular, KindSet::from_bits((round | round >> 36) & KindSet::ALL.bits()))
            };
            visit(kind, shanten, useful);
        }
    }
    whole.shanten()
}

/// The plain way, for the few discards that leave seven pairs or orphans as near, and for a game of three.
#[inline(always)]
fn after_discard(hand: Hand, kind: Kind, players: Players) -> (i8, KindSet) {
    let distance = Distance::of(hand.without(hand.plainest(kind)), players);
    (distance.shanten(), distance.useful())
}
