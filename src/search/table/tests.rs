//! The search beside a slow twin, which tries every tile, remembers nothing and scores whole hands.

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::wins::{RON_RATE, UNBROKEN};
use super::*;
use crate::game::Setup;
use crate::scoring::{Circumstances, score};
use crate::shanten::shanten;
use crate::stats::generator;
use crate::tiles::literal::{hand, kinds, tiles};
use crate::tiles::{ByKind, Meld, Tile, Wind};

const DRAW: f32 = 0.01;
const HAZARD: ByStance<f32> = ByStance { dama: 0.15, riichi: 0.12 };
const RIICHI_COST: f32 = 1200.0;

struct Even(ByKind<f32>);

impl Supply for Even {
    fn draw(&self) -> &ByKind<f32> {
        &self.0
    }

    fn release(&self, kind: Kind, stance: Stance) -> f32 {
        (if stance == Stance::Riichi { 0.008 } else { 0.02 })
            * if kind.is_orphan() { 1.5 } else { 1.0 }
    }
}

/// A non-dealer's hand of 13 that is played for points.
struct Case {
    setup: Setup,
    root: SearchRoot,
    supply: Even,
    wins: WinTable,
}

fn paid(base: BasePoints, win: Win) -> f32 {
    base.payment(false, win == Win::Tsumo, crate::tiles::Players::Four).total().0 as f32
}

impl Case {
    fn new(held: Hand) -> Self {
        let mut setup =
            Setup { indicators: tiles("4z"), seat_wind: Wind::South, ..Setup::new(held) };
        setup.rules.red_fives = false;
        let price =
            |base, win| Payoff::ending(paid(base, win), paid(base, win), [0.0; 4]).as_our_win();
        let wins =
            WinTable::new(|base| price(base, Win::Tsumo), |base| [price(base, Win::Ron); 3].into());
        let root = SearchRoot::solo(&setup).unwrap();
        Self { setup, root, supply: Even(ByKind([DRAW; _])), wins }
    }

    fn odds(&self) -> Odds<'_> {
        Odds {
            supply: &self.supply,
            will_draw: true,
            will_see_discard: true,
            hazard: HAZARD,
            wins: &self.wins,
            no_win: 0.0,
            riichi_cost: RIICHI_COST,
            passing_cost: 0.0,
            furiten: KindSet::EMPTY,
            face_down: ByStance::default(),
            ippatsu: false,
            restraints: Restraints { never_calls: true, riichi_penalty: None },
        }
    }

    fn count(&self, odds: Odds<'_>, stance: Stance, depth: i8) -> Count {
        Search::new(self.root.clone(), odds).count(self.root.hand, stance, depth)
    }

    fn live(&self, owned: Hand, kind: Kind) -> f32 {
        self.root.live(&owned, kind).into()
    }

    /// The rate of each of a hand's wins of one sort, and its points.
    fn wins(&self, held: Hand, melds: &[Meld], stance: Stance, win: Win) -> Vec<(f32, f32)> {
        let owned = melds.iter().flat_map(Meld::tiles).fold(held, |all, &tile| all.with(tile));
        let is_furiten = waits(held).any(|kind| owned.count(kind) < self.root.hand.count(kind));
        let self_draw = win == Win::Tsumo;
        let win = |kind: Kind| {
            let how = Circumstances {
                self_draw,
                riichi: stance == Stance::Riichi,
                ..self.root.circumstances
            };
            let score = score(held, melds, kind.into(), &how, &self.setup.indicators, &[]).ok()?;
            let rate = if self_draw { DRAW } else { RON_RATE * self.supply.release(kind, stance) };
            let points = score.payment().total().0 as f32;
            (self_draw || !is_furiten).then_some((rate * self.live(owned, kind), points))
        };
        waits(held).filter_map(win).collect()
    }

    fn in_riichi(&self, held: Hand) -> f32 {
        let wins = Win::ALL.map(|win| self.wins(held, &[], Stance::Riichi, win)).concat();
        let rates = wins.iter().map(|win| win.0).sum::<f32>() + HAZARD.riichi;
        (wins.iter().map(|(rate, points)| rate * points).sum::<f32>() - HAZARD.riichi * RIICHI_COST)
            / rates
    }

    fn after_discard(
        &self,
        held: Hand,
        melds: &[Meld],
        depth: i8,
        bans: KindSet,
        quiet: KindSet,
    ) -> f32 {
        let left = (held.kinds() - bans).map(|kind| held.without(kind.into()));
        let best = |left: Hand| {
            let may_declare = melds.is_empty() && shanten(left) == 0 && waits(left) != quiet;
            let declared = if may_declare { self.in_riichi(left) } else { 0.0 };
            self.twin(left, melds, depth, false).max(declared)
        };
        left.filter(|&left| shanten(left) <= depth).map(best).fold(0.0, f32::max)
    }

    /// Plays go-arounds until the value settles. Only the first step `calls`.
    fn twin(&self, held: Hand, melds: &[Meld], depth: i8, calls: bool) -> f32 {
        // A ron can be let go, as a draw can.
        let [mut options, wins] = Win::ALL.map(|win| self.wins(held, melds, Stance::Dama, win));
        let others = KindSet::ALL - waits(held);
        for kind in others.filter(|&kind| depth > 0 && self.live(held, kind) > 0.0) {
            let (live, drawn) = (self.live(held, kind), held.with(kind.into()));
            let value = self.after_discard(drawn, melds, depth - 1, KindSet::EMPTY, waits(held));
            options.push((DRAW * live, value));
            let pon = Meld::call(kind.into(), &[kind.into(); 2], None).unwrap();
            if calls && held.count(kind) >= 2 {
                let (left, bans) = (pon.taken_from(held), KindSet::of(kind));
                let value = self.after_discard(left, &[pon], depth - 1, bans, KindSet::EMPTY);
                options.push((self.supply.release(kind, Stance::Dama) * live, value));
            }
        }
        // A self-draw that is let go leaves only the other self-draws.
        let rates = wins.iter().map(|it| it.0).sum::<f32>() + HAZARD.dama;
        let or_else = |other: f32| wins.iter().map(move |(rate, points)| rate * points.max(other));
        let furiten = (0..300).fold(0.0, |value, _| or_else(value).sum::<f32>() / rates);
        let rates = wins.iter().chain(&options).map(|it| it.0).sum::<f32>() + HAZARD.dama;
        (0..300).fold(0.0, |value, _| {
            or_else(furiten)
                .chain(options.iter().map(|(rate, other)| rate * other.max(value)))
                .sum::<f32>()
                / rates
        })
    }
}

/// Ready hands of every form, with up to `changes` of their tiles changed.
fn cases(changes: usize) -> impl Iterator<Item = Case> {
    let ready = [
        "23456m234567p88s",
        "123789m456p1399s",
        "1122m5588p3399s1z",
        "19m19p19s1234566z",
        "2344567899p555z",
        "22255m444p33377s",
    ];
    (0..36).filter_map(move |seed| {
        let (dice, mut held) = (&mut generator(7, seed), hand(ready[seed as usize % ready.len()]));
        for _ in 0..dice.random_range(0..=changes) {
            let new = Tile::from(Kind::from_index(dice.random_range(0..Kind::COUNT)));
            held = held.without(*Vec::from_iter(held.tiles()).choose(dice)?).try_with(new).ok()?;
        }
        Some(Case::new(held))
    })
}

fn assert_close(fast: f32, slow: f32, held: Hand) {
    assert!((fast - slow).abs() <= 1e-4 * slow.abs().max(1.0), "{held}: {fast} against {slow}");
}

#[test]
fn shortest_paths_agree_with_the_slow_twin() {
    let mut met = [0; 3];
    for case in cases(3) {
        let (held, depth) = (case.root.hand, shanten(case.root.hand));
        let Some(met) = met.get_mut(depth as usize) else { continue };
        *met += 1;
        let count = case.count(case.odds(), Stance::Dama, depth);
        assert_close(count.merit, case.twin(held, &[], depth, false), held);
        if depth == 0 {
            assert_close(
                case.count(case.odds(), Stance::Riichi, 0).merit,
                case.in_riichi(held),
                held,
            );
        }
    }
    assert!(met.iter().all(|&cases| cases >= 4), "{met:?}");
}

/// The search leaves out sideways draws of tiles that touch nothing, which seldom matter.
#[test]
fn a_change_of_course_finds_nearly_all_that_the_twin_does() {
    let mut gains = 0;
    for case in cases(0)
        .take(6)
        .chain(["1356m234567p88s4z", "123m456p2289s157z"].map(|it| Case::new(hand(it))))
    {
        let (held, depth) = (case.root.hand, shanten(case.root.hand) + 1);
        if depth > DEEPEST {
            continue;
        }
        let [near, deep] =
            [depth - 1, depth].map(|it| case.count(case.odds(), Stance::Dama, it).merit);
        let slow = case.twin(held, &[], depth, false);
        assert!(
            near <= deep && deep <= slow * 1.0001 && deep >= slow * 0.95,
            "{held}: {near} {deep} {slow}"
        );
        gains += usize::from(deep > 1.05 * near);
    }
    assert!(gains >= 2, "{gains}");
}

#[test]
fn a_pon_is_counted_where_it_brings_a_yaku() {
    for (text, gains) in [("123m567p23s99s177z", true), ("123m567p23s99s133z", false)] {
        let case = Case::new(hand(text));
        let calling = Odds { restraints: Restraints::default(), ..case.odds() };
        let [closed, free] = [case.odds(), calling].map(|odds| case.count(odds, Stance::Dama, 1));
        assert_close(free.merit, case.twin(case.root.hand, &[], 1, true), case.root.hand);
        assert_eq!((free.merit > closed.merit, free.open > 0.0), (gains, gains), "{text}");
    }
}

#[test]
fn a_dama_lets_go_the_rons_that_are_worth_less_than_playing_on() {
    // 9p makes ittsu. A ron on 3p or 6p is pinfu alone, and worth as much as ittsu off one player.
    let mut case = Case::new(hand("234m12345678p55s"));
    let worth = |worth: f32| Payoff::ending(worth, worth, [0.0; 4]).as_our_win();
    let rons =
        |base: BasePoints| if base.0 > 240 { [9e3; 3] } else { [9e3, 1e3, 1e3] }.map(worth).into();
    case.wins = WinTable::new(|_| worth(9e3), rons);
    let count = |passing_cost| {
        case.count(Odds { will_draw: false, passing_cost, ..case.odds() }, Stance::Dama, 0)
    };
    let (high, low) = (4.0 * RON_RATE * 0.03, 6.0 * RON_RATE * 0.02);
    for (count, taken) in [(count(0.0), high + low / 3.0), (count(5e3), high + low)] {
        assert_close(count.chance(), taken / (taken + HAZARD.dama), case.root.hand);
    }
    assert_close(count(0.0).wins.mean_win().unwrap(), 9e3, case.root.hand);
}

#[test]
fn a_self_draw_is_let_go_only_for_what_a_furiten_hand_is_worth() {
    let mut case = Case::new(hand("234m12345678p55s"));
    let worth = |worth: f32| Payoff::ending(worth, worth, [0.0; 4]).as_our_win();
    let (high, low, rons) = (4.0 * DRAW, 6.0 * DRAW, RON_RATE * (4.0 * 0.03 + 6.0 * 0.02));
    let furiten = high / (high + HAZARD.dama);
    for (price, chance) in [(1.1 * furiten, 1.0), (0.9 * furiten, furiten)] {
        let tsumo = |base: BasePoints| worth(if base.0 > 320 { 1.0 } else { price });
        case.wins = WinTable::new(tsumo, |_| [worth(1.0); 3].into());
        let expected = (rons + high + low * chance) / (rons + high + low + HAZARD.dama);
        assert_close(case.count(case.odds(), Stance::Dama, 0).chance(), expected, case.root.hand);
    }
}

#[test]
fn a_win_needs_a_live_tile_and_a_way_to_come() {
    let mut case = Case::new(hand("23456m234567p88s"));
    let riichi = |case: &Case, odds: Odds<'_>| case.count(odds, Stance::Riichi, 0);
    let furiten = Odds { furiten: kinds("1m"), ..case.odds() };
    assert!(riichi(&case, furiten).chance() > 0.0 && riichi(&case, furiten).by_ron == 0.0);
    assert_eq!(riichi(&case, Odds { will_draw: false, ..furiten }).chance(), 0.0);
    let only_ron = riichi(&case, Odds { will_draw: false, ..case.odds() });
    assert_eq!(only_ron.by_ron, only_ron.chance());
    kinds("147m").for_each(|kind| case.root.unseen[kind] = 0);
    assert_eq!(riichi(&case, case.odds()).chance(), 0.0);
}

#[test]
fn ippatsu_and_ura_dora_raise_a_riichi_at_their_chances() {
    // Riichi alone by ron: 1300, or 2600 with a han more, or 5200 with two.
    let case = Case::new(hand("123789m456p1399s"));
    let plain = Odds { will_draw: false, ..case.odds() };
    let mean = |odds| case.count(odds, Stance::Riichi, 0).wins.mean_win().unwrap();
    assert_close(mean(plain), 1300.0, case.root.hand);
    let first = UNBROKEN * (1.0 - (-4.0 * RON_RATE * 0.008 - HAZARD.riichi).exp());
    assert_close(mean(Odds { ippatsu: true, ..plain }), 1300.0 * (1.0 + first), case.root.hand);
    // Of 121 tiles, four 8s give two han, and 9m 1m 2m, 6m 7m 8m, 3p 4p 5p and 9s 1s 2s give one.
    let ura = Odds { face_down: ByStance { dama: 0, riichi: 1 }, ..plain };
    assert_close(mean(ura), 1300.0 + (37.0 * 1300.0 + 4.0 * 3900.0) / 121.0, case.root.hand);
}
