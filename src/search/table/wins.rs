//! What a ready hand gains from its winning tiles.

use super::{ByStance, ByWin, Count, Odds, Payoff, Stance, Win};
use crate::scoring::{self, BasePoints, Circumstances, Exposed};
use crate::search::SearchRoot;
use crate::search::unseen::Unseen;
use crate::stats::Portable;
use crate::tiles::{Hand, Kind, KindSet, Players};

/// A wait that has not come yet is more often one that somebody is holding back, so a mean discard
/// rate overstates it.
pub(super) const RON_RATE: f32 = 0.8;
/// The share of first go-arounds that no call breaks.
pub(super) const UNBROKEN: f32 = 0.9;

/// What strategy rules ask about a wait.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Wait {
    /// The unseen winning tiles.
    pub(crate) copies: u8,
    /// Whether every ron would have no yaku and no dora but for riichi.
    pub(crate) is_bare: bool,
}

impl Wait {
    pub(crate) fn of(root: &SearchRoot, hand: Hand, exposed: &Exposed, waits: KindSet) -> Self {
        let how = Circumstances { riichi: false, double_riichi: false, ..root.circumstances };
        let is_bare = waits.into_iter().all(|kind| {
            let complete = hand.with(kind.into());
            root.dora_han(&complete, exposed) == 0
                && scoring::value(complete, exposed, kind, &how)
                    .is_none_or(|value| !value.has_yaku())
        });
        Self { copies: waits.map(|kind| root.live(&hand, kind)).sum(), is_bare }
    }

    pub(crate) fn is_good(self) -> bool {
        self.copies >= crate::search::GOOD_WAIT
    }
}

/// A ready hand, with what has gone into it.
pub(super) struct Ready<'a> {
    pub(super) hand: Hand,
    pub(super) owned: Hand,
    pub(super) exposed: &'a Exposed,
    pub(super) waits: KindSet,
    pub(super) is_furiten: bool,
    pub(super) stances: &'a [Stance],
    /// If it holds out, the placement points that a win must bring for a dama to take it.
    pub(super) bars: Option<ByWin<f32>>,
}

/// The wins that one go-around is expected to bring in one stance.
#[derive(Clone, Copy, Default)]
pub(super) struct Catch {
    pub(super) count: Count,
    pub(super) least: Option<BasePoints>,
    /// For a dama, the placement points of the worst wins that it takes.
    pub(super) worst: ByWin<Option<f32>>,
    pub(super) largest: ByWin<Option<BasePoints>>,
}

impl Ready<'_> {
    /// How often a go-around brings a north to set aside.
    #[inline(always)]
    fn north_rate(&self, root: &SearchRoot, unseen: &Unseen, odds: &Odds) -> f32 {
        if root.players() == Players::Four || !odds.will_draw || self.waits.contains(Kind::NORTH) {
            return 0.0;
        }
        f32::from(unseen.live(self.owned).get(Kind::NORTH)) * odds.supply.draw()[Kind::NORTH]
    }

    #[inline(always)]
    pub(super) fn catch(&self, root: &SearchRoot, unseen: &Unseen, odds: &Odds) -> ByStance<Catch> {
        let Self { hand, owned, exposed, waits, .. } = *self;
        let how = ByWin::from_fn(|win| Circumstances {
            self_draw: win == Win::Tsumo,
            riichi: false,
            double_riichi: false,
            ..root.circumstances
        });
        let riichi_han = 1 + u8::from(root.circumstances.double_riichi);
        let can_come =
            ByWin { ron: odds.will_see_discard && !self.is_furiten, tsumo: odds.will_draw };
        let (mut catches, mut with_ippatsu) = (ByStance::<Catch>::default(), Payoff::default());
        let (norths, mut by_north) =
            (self.north_rate(root, unseen, odds), ByStance::<Payoff>::default());
        let north_han = 1 + root.dora.iter().filter(|&&dora| dora == Kind::NORTH).count() as u8;
        for (tile, live) in unseen.draws(owned, waits) {
            // Step 1. Read the tiles once, for both ways to win and both stances.
            let (kind, complete) = (tile.kind(), hand.with(tile));
            let [ron, tsumo] = scoring::values(complete, exposed, kind, [&how.ron, &how.tsumo]);
            let (values, dora) = (ByWin { ron, tsumo }, root.dora_han(&complete, exposed));

            // Step 2. Add each win's price, weighted by how often it comes.
            for &stance in self.stances {
                let in_riichi = stance == Stance::Riichi;
                let hidden =
                    unseen.ura(owned.with(tile), complete, exposed, odds.face_down[stance]);
                for win in Win::ALL.into_iter().filter(|&win| can_come[win]) {
                    let value = values[win].as_ref();
                    let Some(value) = value.filter(|value| in_riichi || value.has_yaku()) else {
                        continue;
                    };
                    let rate = f32::from(live)
                        * match win {
                            Win::Ron => RON_RATE * odds.supply.release(kind, stance),
                            Win::Tsumo => odds.supply.draw()[kind],
                        };
                    let han = dora + if in_riichi { riichi_han } else { 0 };
                    let bar = if in_riichi { None } else { self.bars.map(|bars| bars[win]) };
                    let price = |han: u8| {
                        hidden.mean(|hits| match (value.base_points(han + hits), bar) {
                            (base, None) => odds.wins.get(base, win),
                            (base, Some(bar)) => odds.wins.taken(base, win, bar),
                        })
                    };
                    let (base, catch) = (value.base_points(han), &mut catches[stance]);
                    let wins = price(han) * rate;
                    catch.count.wins += wins;
                    catch.count.base += base.0 as f32 * wins.win();
                    catch.count.by_ron += f32::from(win == Win::Ron) * wins.win();
                    if !in_riichi {
                        let worst = odds.wins.worst(base, win, bar.unwrap_or(f32::MIN));
                        catch.worst[win] =
                            catch.worst[win].into_iter().chain(worst).reduce(f32::min);
                    }
                    catch.least = Some(catch.least.map_or(base, |least| least.min(base)));
                    catch.largest[win] = catch.largest[win].max(Some(base));
                    if in_riichi && odds.ippatsu {
                        with_ippatsu += price(han + 1) * rate;
                    }
                    if norths > 0.0 {
                        by_north[stance] += price(han + north_han) * rate - wins;
                    }
                }
            }
        }

        // Step 3. Of a riichi's wins, those in the first go-around have ippatsu.
        let riichi = &mut catches.riichi.count;
        if odds.ippatsu {
            let first_go_around = 1.0 - (-riichi.chance() - odds.hazard.riichi).portable_exp();
            riichi.wins = riichi.wins.lerp(with_ippatsu, UNBROKEN * first_go_around);
        }
        riichi.in_riichi = riichi.chance();

        // Step 4. Among three, a north that comes before the win is set aside, and adds to it.
        for &stance in self.stances.iter().filter(|_| norths > 0.0) {
            let count = &mut catches[stance].count;
            count.wins +=
                by_north[stance] * (norths / (norths + count.chance() + odds.hazard[stance]));
        }
        for Catch { count, .. } in [&mut catches.dama, &mut catches.riichi] {
            count.merit = count.wins.placement() - count.chance() * odds.no_win;
            count.open = count.chance() * f32::from(exposed.is_open);
        }
        catches
    }
}
