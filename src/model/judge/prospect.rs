//! What can still come of a move, at what odds by counting alone, and at what prices.

use super::counter::Counted;
use crate::model::reading::Opponent;
use crate::model::{Move, Reading};
use crate::scoring::BasePoints;
use crate::search::SearchRoot;
use crate::search::table::{ByWin, Count, Payoff};
use crate::shanten::Form;
use crate::tiles::Hand;

/// The two commonest base points in each size of ordinary win, as in
/// [`opponent::SIZES`](crate::model::opponent::SIZES).
const SIZES: [[i32; 2]; 6] =
    [[240, 320], [480, 640], [960, 1280], [1920, 2000], [3000, 3000], [4000, 4000]];
const SELF_DRAWN: f32 = 0.4;
/// The han that a far hand is likely to add to its dora, closed and open.
const CLOSED_HAN: u8 = 2;
const OPEN_HAN: u8 = 1;
/// Early on, each tile that a near hand has yet to take adds this share of wins by other paths.
const DETOURS: f32 = 0.25;
/// What is left of a far hand's odds where the hand is near enough to count.
const UNFORESEEN: f32 = 0.1;
/// In the hands that we win: the chance in a go-around that a closed opponent declares, and about how
/// many of those a ready hand has before it, if the wall allows.
const DECLARING: f32 = 0.019;
const GO_AROUNDS: f32 = 5.5;

/// Wins of one kind: their odds against not winning, and their mean price.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Wins {
    pub(crate) odds: f32,
    pub(crate) price: Payoff,
}

/// Whatever has no odds here, or is ruled out, gets no chance, whatever the network says.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Prospect {
    /// The wins that the search has followed to their end.
    pub(crate) counted: Wins,
    /// Those that it has not, by size, and a yakuman that is out of its reach.
    pub(crate) uncounted: [Wins; SIZES.len()],
    pub(crate) yakuman: Wins,
    /// Whether the count is the deeper one.
    pub(crate) is_searched: bool,
    pub(crate) may_discard: bool,
    pub(crate) may_be_noten: bool,
    /// Whether the hand gets ready, and whether it declares riichi, where that is settled.
    pub(crate) gets_ready: Option<bool>,
    pub(crate) declares: Option<bool>,
}

fn odds(chance: f32) -> f32 {
    chance / (1.0 - chance)
}

impl Wins {
    fn counted(count: &Count) -> Self {
        Self { odds: odds(count.chance()), price: count.per_win().wins }
    }
}

impl Prospect {
    pub(super) fn new(
        reading: &Reading<'_>,
        root: &SearchRoot,
        of: &Move,
        counted: &Counted,
    ) -> Self {
        let (board, Counted { distance, count, yakuman, .. }) = (reading.board, counted);
        let (shanten, draws) = (distance.shanten(), of.draws(board));

        // No win pays less than the dora in the melds, nor is a ready hand changed for a cheaper one.
        let by_melds = BasePoints::of(1 + root.dora_han(&Hand::default(), &of.exposed), 30);
        let floor = if yakuman.is_certain { BasePoints::of_yakuman(1) } else { by_melds };
        let floor = counted.least.unwrap_or(floor);
        let (outcomes, stick) = (reading.outcomes, later_stick(reading, of, shanten));
        let price = |base: i32| {
            let base = BasePoints(base).max(floor);
            let mixed = |by: ByWin<Payoff>| by.ron.lerp(by.tsumo, SELF_DRAWN);
            let now = mixed(ByWin::from_fn(|win| outcomes.wins.get(base, win)));
            // A yakuman is shown at its own price.
            if base >= BasePoints::of_yakuman(1) {
                return now;
            }
            now.lerp(mixed(outcomes.win_with_stick(reading.weights, base)), stick)
        };

        let likely = if count.chance() > 0.0 {
            count.per_win().base
        } else {
            let yaku = if of.exposed.is_open { OPEN_HAN } else { CLOSED_HAN };
            BasePoints::of(yaku + root.dora_han(&of.hand, &of.exposed), 40).0 as f32
        };
        let mut sizes = SIZES;
        sizes[SIZES.len() - 1] = [SIZES[SIZES.len() - 1][0].max(likely.round() as i32); 2];
        let shares =
            sizes.map(|[_, base]| (base as f32 / likely).min(likely / base as f32).powi(2));
        let per_share = uncounted_odds(reading, of, counted) / shares.iter().sum::<f32>();
        let uncounted = std::array::from_fn(|size| {
            let [low, high] = sizes[size].map(price);
            Wins { odds: shares[size] * per_share, price: low.lerp(high, 0.5) }
        });

        let mut of_yakuman = price(BasePoints::of_yakuman(1).0);
        if yakuman.doubled > 0.0 {
            of_yakuman = of_yakuman.lerp(price(BasePoints::of_yakuman(2).0), yakuman.doubled);
        }

        // Each call takes a discard, and the last discard cannot be called.
        let can_get_ready = shanten <= (of.steps(board) - 1).max(draws as i8);
        let may_declare = root.may_riichi && can_get_ready && of.may_declare_later(board);
        Self {
            counted: Wins::counted(count),
            uncounted,
            yakuman: Wins { odds: odds(yakuman.chance), price: of_yakuman },
            is_searched: false,
            may_discard: draws > 0,
            may_be_noten: !of.riichi && (shanten > 0 || draws > 0),
            gets_ready: if shanten == 0 { Some(true) } else { (!can_get_ready).then_some(false) },
            declares: if of.riichi { Some(true) } else { (!may_declare).then_some(false) },
        }
    }

    /// The same with a deeper `count`.
    pub(crate) fn searched(&self, count: &Count) -> Self {
        Self { counted: Wins::counted(count), is_searched: true, ..*self }
    }

    /// The same with no wins but those counted, if there are any.
    pub(crate) fn counted_alone(&self) -> Self {
        match self.counted.odds > 0.0 {
            true => Self { uncounted: Default::default(), yakuman: Wins::default(), ..*self },
            false => *self,
        }
    }
}

/// Roughly the sticks that opponents will have paid by the time of a win that is not counted.
fn later_stick(reading: &Reading<'_>, of: &Move, shanten: i8) -> f32 {
    let could_declare =
        |it: &&Opponent<'_>| !it.signs.exposed.is_open && !it.signs.player.in_riichi();
    let go_arounds =
        f32::from(of.draws(reading.board).saturating_sub(1)).min(GO_AROUNDS + f32::from(shanten));
    reading.opponents.iter().filter(could_declare).count() as f32 * DECLARING * go_arounds
}

/// Rough odds of the ordinary wins that lie beyond the count.
fn uncounted_odds(reading: &Reading<'_>, of: &Move, counted: &Counted) -> f32 {
    let (board, distance) = (reading.board, &counted.distance);
    let (shanten, draws) = (distance.shanten(), f32::from(of.draws(board)));
    // A ready hand must change first, unless the last tile gives it a yaku.
    let has_wait = !counted.is_furiten && reading.live(distance.useful()) > 0.0;
    let can_change = board.draws_left() > of.ahead + 1;
    if of.riichi || shanten >= of.steps(board) || shanten == 0 && !has_wait && !can_change {
        return 0.0;
    }
    let ordinary = distance.shanten_of(Form::Regular).min(distance.shanten_of(Form::SevenPairs));
    let pace = (draws + 1.0) / (2.5 * f32::from(ordinary + 1));
    let far = odds((pace / (1.0 + pace)).powi(i32::from(ordinary) + 1).min(0.5));
    let detours = DETOURS * f32::from(shanten + 1) * draws / (draws + 6.0);
    if shanten > 1 { far } else { UNFORESEEN * far + detours * odds(counted.count.chance()) }
}
