//! What each reason claims, checked on a table that is rebuilt from the log's events.

use super::naive;
use super::table::{After, Table, index, indices, let_go, tile};
use super::terms::times;
use crate::analysis::{Block, Candidate, Grade, Pair, Reason, Threat};
use crate::game::Action;
use crate::scoring::Yaku;
use crate::shanten::useful_tiles_among;
use crate::tiles::MeldKind;

impl Table<'_> {
    pub(super) fn bears_out(&self, reason: Reason, ours: &Candidate, theirs: &Candidate) -> bool {
        let figure = |pair: Pair<f32>, figure: fn(&Candidate) -> Option<f32>| {
            [pair.this, pair.that] == [ours, theirs].map(|it| figure(it).unwrap_or(0.0))
        };
        match reason {
            Reason::Safety { who, is_dealer, threat, this, that } => {
                self.is_threat(who, is_dealer, threat)
                    && this.is_some() == let_go(ours).is_some()
                    && this.is_none_or(|this| self.is_cover(this, let_go(ours).unwrap(), who))
                    && self.is_cover(that, let_go(theirs).unwrap(), who)
            }
            Reason::CanFold { who, is_dealer, threat } => {
                self.is_threat(who, is_dealer, threat) && theirs.action == Action::Riichi
            }
            Reason::EndsIppatsu { who, is_dealer } => {
                self.is_threat(who, is_dealer, Threat::Riichi)
                    && self.ippatsu[self.seat_of(who)]
                    && ours.action == Action::North
            }
            Reason::InRiichi { who, is_dealer } => self.is_threat(who, is_dealer, Threat::Riichi),
            Reason::SafeWait { who, is_dealer, kinds } => {
                let (safe, wins) = (&self.genbutsu[self.seat_of(who)], self.wins(ours));
                let is_safe_ron = |kind: usize| {
                    safe.contains(&kind)
                        && wins
                            .iter()
                            .any(|it| index(it.tile) == kind && it.ron.is_some() && it.live > 0)
                };
                self.is_threat(who, is_dealer, Threat::Riichi)
                    && ours.action != Action::Riichi
                    && indices(kinds).into_iter().all(is_safe_ron)
            }
            Reason::Pays => self.mean_payment(ours) > self.mean_payment(theirs),
            Reason::Reaches => {
                let places = |of| {
                    self.wins(of)
                        .iter()
                        .filter(|it| it.live > 0)
                        .filter_map(|it| it.best_place)
                        .min()
                };
                let now = self.board.situation();
                self.round() >= self.last_round()
                    && places(ours).is_some_and(|best| {
                        best < self.place_among(now.scores)
                            && places(theirs).is_none_or(|it| best <= it)
                    })
            }
            Reason::Redeal { shanten } => {
                ours.action == Action::NineTerminals
                    && self.tiles.shanten(&self.after(theirs).counts) == shanten
            }
            Reason::Kan => matches!(ours.action, Action::Meld(meld) if meld.tiles().len() == 4),
            Reason::NoKan => matches!(theirs.action, Action::Meld(meld) if meld.tiles().len() == 4),
            Reason::Standing { place, behind, ahead, hands_after } => {
                let situation = self.board.situation();
                let mut order = Vec::from_iter(
                    self.seats().iter().map(|&seat| (-situation.scores[seat].0, seat)),
                );
                order.sort_unstable();
                let place = usize::from(place) - 1;
                let gap = |upper: usize| Some(order.get(upper + 1)?.0 - order[upper].0);
                order[place].1 == self.board.seat()
                    && [behind, ahead].map(|it| it.map(|it| it.0))
                        == [place.checked_sub(1).and_then(gap), gap(place)]
                    && usize::from(hands_after) == self.last_round().saturating_sub(self.round())
            }
            Reason::Danger(pair) => pair.this < pair.that && figure(pair, Candidate::total_danger),
            Reason::Loss(pair) => pair.this < pair.that && figure(pair, |it| it.loss),
            Reason::Win(pair) => pair.this > pair.that && figure(pair, |it| it.win),
            Reason::MeanWin(pair) => pair.this > pair.that && figure(pair, |it| it.mean_win),
            Reason::Tenpai(pair) => pair.this > pair.that && figure(pair, |it| it.tenpai),
            Reason::TakesWin => ours.action == Action::Win,
            Reason::Repeated { at } => {
                self.verdicts.iter().find(|it| it.at == at).is_some_and(|there| {
                    let is_same = match (ours.action, there.best().action) {
                        (Action::Riichi, Action::Riichi) => there.played().is_some_and(|it| {
                            it.useful == theirs.useful
                                && it.discard.is_some()
                                && it.action != Action::Riichi
                        }),
                        (Action::Meld(one), Action::Meld(other)) => {
                            (one.kind(), one.lowest()) == (other.kind(), other.lowest())
                        }
                        (
                            Action::Discard { tile: one, .. },
                            Action::Discard { tile: other, .. },
                        ) => index(one) == index(other),
                        (one, other) => one == Action::North && other == one,
                    };
                    is_same && there.cost.is_some() && there.grade != Grade::Repeated
                })
            }
            Reason::Judgement | Reason::Level | Reason::RuleOfThumb | Reason::NotWeighed => true,
            Reason::Stake { is_worth_it, shanten, useful, dora } => {
                let riskier = if is_worth_it { ours } else { theirs };
                let after = self.after(riskier);
                (shanten, useful, dora)
                    == (
                        self.tiles.shanten(&after.counts),
                        self.live(&self.tiles.useful(&after.counts))
                            - self.live(&self.yakuless(riskier)),
                        self.dora_in(&after),
                    )
            }
            _ => self.bears_out_of_hands(reason, [ours, theirs]),
        }
    }

    fn bears_out_of_hands(&self, reason: Reason, views: [&Candidate; 2]) -> bool {
        let afters = views.map(|view| self.after(view));
        let [ours, theirs] = &afters;
        let near = afters.each_ref().map(|it| self.tiles.shanten(&it.counts));
        let useful = || afters.each_ref().map(|it| self.tiles.useful(&it.counts));
        let only_ours = || {
            Vec::from_iter(useful()[0].iter().copied().filter(|&it| {
                self.unseen[it] > 0
                    && !useful_tiles_among(theirs.hand, self.tiles.0).contains(tile(it).kind())
            }))
        };
        let counts = |pair: Pair<u8>, count: &dyn Fn(&After) -> u8| {
            pair.this > pair.that && [pair.this, pair.that] == afters.each_ref().map(count)
        };
        let width = |after: &After| self.live(&self.tiles.useful(&after.counts));
        let is_kept = |block: Block| times(block, &ours.counts) > times(block, &theirs.counts);
        let is_open = |after: &After| after.melds.iter().any(|it| it.kind() != MeldKind::ClosedKan);
        let is_furiten = |side: usize| {
            let river = self.board.me().river().iter().map(|it| it.tile).chain(views[side].discard);
            near[side] == 0 && river.map(index).any(|it| useful()[side].contains(&it))
        };
        match reason {
            Reason::SafeTile { tile, unseen } => {
                !self.tiles.makes_runs(index(tile))
                    && ours.counts[index(tile)] == 1
                    && self.unseen[index(tile)] == unseen
            }
            Reason::Shanten { this, that, breaks } => {
                near == [this, that] && this < that && breaks.is_none_or(is_kept)
            }
            Reason::Waits { this, that } => {
                self.is_wait(this, views[0])
                    && that.map_or(near[1] > 0, |that| self.is_wait(that, views[1]))
            }
            Reason::Furiten => is_furiten(1) && !is_furiten(0),
            Reason::ReadyForDraw { draws } => {
                near[0] == 0
                    && near[1] > 0
                    && (self.board.draws_left() / self.seats().len() as u8).abs_diff(draws) <= 1
            }
            Reason::UsefulTiles { this, that, more, keeps } => {
                near[0] == near[1]
                    && counts(Pair { this, that }, &width)
                    && indices(more) == only_ours()
                    && keeps.is_none_or(is_kept)
            }
            Reason::StepBack(pair) => near[0] > near[1] && counts(pair, &width),
            Reason::GoodDraws(pair) => {
                near == [1, 1]
                    && counts(pair, &|it| {
                        self.draws_to(it.hand, &[], |shanten, live| shanten == 0 && live >= 6)
                    })
            }
            Reason::Upgrades(pair) => counts(pair, &|it| self.upgrades(it.hand)),
            Reason::Spare(roles) => {
                self.is_role(roles.this, views[0]) && self.is_role(roles.that, views[1])
            }
            Reason::SevenPairsWait { tile, unseen } => {
                let (kept, thrown) = (index(tile), index(views[0].discard.unwrap()));
                let inward = |kind: usize| {
                    self.tiles.makes_runs(kind).then_some((kind % 9).min(8 - kind % 9))
                };
                naive::seven_pairs(&ours.counts) == Some(near[0])
                    && [ours.counts[kept], theirs.counts[kept], ours.counts[thrown]] == [1, 0, 0]
                    && inward(kept) < inward(thrown)
                    && self.unseen[kept] == unseen
            }
            Reason::NoProgress { shanten } => {
                let before_discard =
                    naive::changed(theirs.counts, index(views[1].discard.unwrap()), 1);
                near == [shanten; 2]
                    && theirs.melds.len() > ours.melds.len()
                    && self.tiles.shanten(&before_discard) == shanten
            }
            Reason::Dora(pair) => counts(pair, &|it| self.dora_in(it)),
            Reason::North(pair) => {
                ours.norths > theirs.norths && counts(pair, &|it| self.dora_in(it))
            }
            Reason::RiichiLater => {
                views.map(|it| it.action) == [Action::North, Action::Riichi]
                    && near[0] == 0
                    && usize::from(self.board.draws_left()) > self.seats().len()
            }
            Reason::TakesDora { tile } => {
                self.dora().contains(&index(tile)) && only_ours().contains(&index(tile))
            }
            Reason::Yaku { yaku, this, that } => {
                [Some(this), that] == afters.each_ref().map(|it| self.distance(yaku, it))
            }
            Reason::MeldsYaku { yaku } => {
                let names = [Yaku::SeatWind, Yaku::RoundWind, Yaku::Haku, Yaku::Hatsu, Yaku::Chun];
                let kinds = [&self.winds()[..], &[31, 32, 33]].concat();
                let has = |after: &After, kind| {
                    after.melds.iter().any(|meld| index(meld.tiles()[0]) == kind)
                };
                names.iter().zip(&kinds).any(|(&name, &kind)| name == yaku && has(ours, kind))
                    && kinds.iter().all(|&kind| !has(theirs, kind))
            }
            Reason::NoYaku if near[1] == 0 => {
                is_open(theirs) && self.wins(views[1]).iter().all(|it| it.tsumo.is_none())
            }
            Reason::NoYaku => {
                use Yaku::*;
                let all = [
                    Tanyao, Honitsu, Sanshoku, Ittsu, Toitoi, SeatWind, RoundWind, Haku, Hatsu,
                    Chun, Chanta,
                ];
                is_open(theirs)
                    && all
                        .into_iter()
                        .all(|yaku| self.distance(yaku, theirs).is_none_or(|it| it > near[1]))
            }
            Reason::Closed => is_open(theirs) && !is_open(ours),
            Reason::Riichi { wait } => {
                self.is_wait(wait, views[0])
                    && views[0].action == Action::Riichi
                    && near[1] == 0
                    && !is_open(theirs)
            }
            Reason::Dama { wait, upgrades } => {
                self.is_wait(wait, views[0])
                    && views[1].action == Action::Riichi
                    && upgrades == self.upgrades(ours.hand)
            }
            _ => false,
        }
    }
}
