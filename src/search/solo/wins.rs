//! What a ready hand gains from its winning draws.

use wide::f32x4;

use super::figures::{Figures, Totals};
use crate::scoring::{self, BasePoints, Circumstances};
use crate::search::table::ByStance;
use crate::search::unseen::Unseen;
use crate::search::{GOOD_WAIT, Goal, SearchRoot};
use crate::tiles::{Hand, KindSet, Players, Wind};

/// From this many han, more make no difference.
const TOP_HAN: u8 = 13;
/// The fu from 20 to 170 in tens, with the 25 of seven pairs in the place of 10.
const FU_ROWS: usize = 18;
const SEVEN_PAIRS_FU: u8 = 25;
const SEVEN_PAIRS_ROW: usize = 1;

/// What a self-draw pays in all, by han, and on past the top so that four can be read at once.
type Takings = [f32; TOP_HAN as usize + 4];

/// By the game, then for a non-dealer and the dealer, and then by fu.
static TAKINGS: [[[Takings; FU_ROWS]; 2]; 2] = [
    [takings(false, Players::Four), takings(true, Players::Four)],
    [takings(false, Players::Three), takings(true, Players::Three)],
];

const fn takings(dealer: bool, players: Players) -> [Takings; FU_ROWS] {
    let mut rows = [[0.0; _]; FU_ROWS];
    let mut cell = 0;
    while cell < FU_ROWS * rows[0].len() {
        let (row, han) = (cell / rows[0].len(), cell % rows[0].len());
        let fu = if row == SEVEN_PAIRS_ROW { SEVEN_PAIRS_FU } else { 10 * row as u8 };
        rows[row][han] = BasePoints::of(han as u8, fu).self_draw_total(dealer, players) as f32;
        cell += 1;
    }
    rows
}

/// The winning copies of one draw, and the sum of their figures.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Catch {
    pub(super) copies: f32,
    pub(super) figures: Figures,
}

/// What adds a han to a win on one draw.
#[derive(Debug, Clone, Copy)]
pub(super) struct Timing {
    /// It is the last tile of the wall.
    pub(super) haitei: bool,
    pub(super) ippatsu: bool,
}

/// A ready hand's wins, each figure summed over the winning copies.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Wins {
    /// With no more han, with one more and with two: ippatsu and haitei add one each.
    points: f32x4,
    /// The copies that complete the hand, and those of them that give it a yaku.
    copies: f32,
    copies_with_yaku: f32,
    /// The waits that win only on the last tile.
    pub(super) without_yaku: KindSet,
}

impl Wins {
    /// Scoring is shared between the stances. Riichi is only filled in if the root may declare.
    #[inline(always)]
    pub(super) fn of(
        root: &SearchRoot,
        unseen: &Unseen,
        hand: Hand,
        waits: KindSet,
    ) -> ByStance<Self> {
        let how = Circumstances { self_draw: true, riichi: false, ..root.circumstances };
        let (exposed, dealer) = (&root.exposed, how.seat_wind == Wind::East);
        // A double riichi is in the circumstances already.
        let riichi_han = if how.double_riichi { 0 } else { 1 };
        let mut points = ByStance::<f32x4>::default();
        let (mut copies, mut copies_with_yaku) = (0_u8, 0_u8);
        let mut without_yaku = KindSet::EMPTY;
        for (tile, live) in unseen.draws(hand, waits) {
            let (kind, complete) = (tile.kind(), hand.with(tile));
            let [Some(value)] = scoring::values(complete, exposed, kind, [&how]) else { continue };
            let row = if value.fu() == SEVEN_PAIRS_FU {
                SEVEN_PAIRS_ROW
            } else {
                usize::from(value.fu() / 10)
            };
            let takings = &TAKINGS[how.players as usize][usize::from(dealer)][row];
            let paid = |han: u8| {
                let from = usize::from(han.min(TOP_HAN));
                f32x4::from_array(std::array::from_fn(|more| takings[from + more]))
            };
            let han = value.han + root.dora_han(&complete, exposed);
            let (mut plain, mut with_riichi) = (paid(han), f32x4::ZERO);
            if value.yakuman > 0 {
                plain =
                    f32x4::splat(value.base_points(0).self_draw_total(dealer, how.players) as f32);
                with_riichi = plain;
            } else if root.may_riichi {
                let ura = unseen.ura(complete, complete, exposed, root.dora.len());
                with_riichi = ura.mean(|hits| paid(han + riichi_han + hits));
            }
            if value.has_yaku() {
                copies_with_yaku += live;
            } else {
                // The hand wins only with the han of haitei.
                plain *= f32x4::from_array([0.0, 1.0, 1.0, 0.0]);
                without_yaku.insert(kind);
            }
            copies += live;
            points.dama += plain * f32::from(live);
            points.riichi += with_riichi * f32::from(live);
        }
        ByStance::from_fn(|stance| Self {
            points: points[stance],
            copies: copies.into(),
            copies_with_yaku: copies_with_yaku.into(),
            without_yaku,
        })
    }

    /// One for a good wait, and zero for any other.
    #[inline]
    fn good_wait(&self) -> f32 {
        f32::from(self.copies >= f32::from(GOOD_WAIT))
    }

    /// The hand's figures once there are no draws left.
    #[inline]
    pub(super) fn at_the_end(&self, goal: Goal) -> Figures {
        Figures::new(
            goal,
            Totals { points: 0.0, win: 0.0, tenpai: 1.0, good_wait: self.good_wait() },
        )
    }

    #[inline]
    pub(super) fn on_draw(&self, goal: Goal, Timing { haitei, ippatsu }: Timing) -> Catch {
        let copies = if haitei { self.copies } else { self.copies_with_yaku };
        let more_han = usize::from(haitei) + usize::from(ippatsu);
        let (points, good_wait) = (self.points.as_array()[more_han], copies * self.good_wait());
        let totals = Totals { points, win: copies, tenpai: copies, good_wait };
        Catch { copies, figures: Figures::new(goal, totals) }
    }
}
