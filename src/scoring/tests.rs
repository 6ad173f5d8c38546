use super::*;
use crate::tiles::Points;
use crate::tiles::literal::{hand, kind, tile, tiles};

/// Melds are written `123m`, or `#1111m` for a closed kan.
fn melds(text: &str) -> Vec<Meld> {
    let meld = |text: &str| match text.strip_prefix('#') {
        Some(closed) => Meld::closed_kan(tiles(closed).try_into().unwrap()),
        None => Meld::call(tiles(text)[0], &tiles(text)[1..], None),
    };
    text.split_whitespace().map(|text| meld(text).unwrap()).collect()
}

/// The concealed tiles, the melds and the winning tile; then the yaku, han and fu.
type Case = (&'static str, &'static str, &'static str, &'static [Yaku], u8, u8);

fn ron() -> Circumstances {
    Circumstances { seat_wind: Wind::South, ..Circumstances::default() }
}

fn tsumo() -> Circumstances {
    Circumstances { self_draw: true, ..ron() }
}

fn win(held: &str, called: &str, on: &str, how: Circumstances) -> Result<Score, ScoreError> {
    score(hand(held), &melds(called), tile(on), &how, &[], &[])
}

fn yaku_of(score: Score) -> Vec<Yaku> {
    score.yaku().map(|(yaku, _)| yaku).collect()
}

#[test]
fn each_pattern_is_found_with_its_han_and_fu() {
    use Yaku::*;
    #[rustfmt::skip]
    let cases: &[Case] = &[
        ("23456m234567p88s", "", "7m", &[Pinfu, Tanyao], 2, 30),
        ("234m567p3488s", "234p", "5s", &[Tanyao], 1, 30),
        ("112233m456p7899s", "", "9s", &[Pinfu, Iipeikou], 2, 30),
        ("123m456p9s111222z", "", "9s", &[SeatWind, RoundWind], 2, 50),
        ("123m5556667z", "789p", "7z", &[Haku, Hatsu, Chanta, Shousangen], 5, 40),
        ("1122m3344p5566s7z", "", "7z", &[Chiitoitsu], 2, 25),
        ("12345678m11p777z", "", "9m", &[Chun, Ittsu], 3, 40),
        ("12399m123p12s", "789s", "3s", &[Sanshoku, Junchan], 3, 30),
        ("222m222p22s99s", "333z", "2s", &[SanshokuDoukou, Toitoi], 4, 40),
        ("234m9p", "1111m #2222p 3333s", "9p", &[Sankantsu], 2, 70),
        ("111m999p111s3z", "444z", "3z", &[Toitoi, Sanankou, Honroutou], 6, 50),
        ("112233m44556p99s", "", "6p", &[Pinfu, Ryanpeikou], 4, 30),
        ("1111222233339m", "", "9m", &[Ryanpeikou, Junchan, Chinitsu], 12, 40),
        ("123456m99m33z", "444z", "3z", &[Honitsu], 2, 30),
        ("123m9p555666777z", "", "9p", &[Daisangen], 13, 60),
        ("111m333p555777s9s", "", "9s", &[SuuankouTanki], 13, 60),
        ("1122334455667z", "", "7z", &[Tsuuiisou], 13, 25),
        ("22334466688s66z", "", "8s", &[Ryuuiisou], 13, 40),
        ("111999m111p9s", "999p", "9s", &[Chinroutou], 13, 50),
        ("1112245678999m", "", "3m", &[Chuuren], 13, 50),
        ("1112345678999m", "", "5m", &[PureChuuren], 13, 50),
        ("119m19p19s123456z", "", "7z", &[Kokushi], 13, 30),
        ("19m19p19s1234567z", "", "7z", &[ThirteenSidedKokushi], 13, 30),
        ("123m1112223334z", "", "4z", &[Shousuushii], 13, 60),
        ("5z", "1111z 2222z 3333z 4444z", "5z", &[Tsuuiisou, Suukantsu, Daisuushii], 39, 90),
    ];
    for &(held, called, on, yaku, han, fu) in cases {
        let score = win(held, called, on, ron()).unwrap();
        assert_eq!((yaku_of(score), score.han(), score.fu()), (yaku.to_vec(), han, fu), "{held}");
    }
}

#[test]
fn circumstances_add_their_yaku() {
    use Yaku::*;
    let cases: [(Circumstances, &[Yaku]); 7] = [
        (Circumstances { double_riichi: true, ippatsu: true, ..ron() }, &[DoubleRiichi, Ippatsu]),
        (Circumstances { last_tile: true, ..ron() }, &[Houtei]),
        (Circumstances { last_tile: true, ..tsumo() }, &[MenzenTsumo, Haitei]),
        (Circumstances { from_kan: true, ..ron() }, &[Chankan]),
        (Circumstances { from_kan: true, last_tile: true, ..tsumo() }, &[MenzenTsumo, Rinshan]),
        (Circumstances { first_draw: true, ..tsumo() }, &[Chiihou]),
        (Circumstances { first_draw: true, seat_wind: Wind::East, ..tsumo() }, &[Tenhou]),
    ];
    for (how, yaku) in cases {
        assert_eq!(yaku_of(win("13567m456p78999s", "", "2m", how).unwrap()), yaku);
    }
}

#[test]
fn a_blessing_of_heaven_takes_its_best_wait() {
    use Yaku::*;
    let first = Circumstances { first_draw: true, double_yakuman: true, ..tsumo() };
    for (held, on, plain, best) in [
        ("119m19p19s123456z", "7z", Kokushi, ThirteenSidedKokushi),
        ("111m333p55577s99s", "9s", Suuankou, SuuankouTanki),
        ("1112245678999m", "3m", Chuuren, PureChuuren),
    ] {
        let dealer = win(held, "", on, Circumstances { seat_wind: Wind::East, ..first }).unwrap();
        assert_eq!((yaku_of(dealer), dealer.yakuman()), (vec![Tenhou, best], 3));
        assert_eq!(yaku_of(win(held, "", on, first).unwrap()), [Chiihou, plain]);
    }
}

#[test]
fn a_triplet_finished_by_ron_is_not_concealed() {
    let how = Circumstances { last_tile: true, ..ron() };
    let score = win("123444m555p1m", "123m", "1m", how).unwrap();
    assert_eq!((score.han(), score.fu()), (1, 30));
    assert_eq!(score.payment(), Payment::Ron(Points(1000)));

    assert_eq!(
        yaku_of(win("111m333p55577s99s", "", "9s", ron()).unwrap()),
        [Yaku::Toitoi, Yaku::Sanankou]
    );
    assert_eq!(yaku_of(win("111m333p55577s99s", "", "9s", tsumo()).unwrap()), [Yaku::Suuankou]);
}

#[test]
fn a_concealed_terminal_triplet_is_eight_fu() {
    let score = win("234m1112356777s", "", "4s", tsumo()).unwrap();
    let items = [(FuItem::Base, 20), (FuItem::SelfDraw, 2), (FuItem::ClosedTriplet(kind("1s")), 8)];
    assert_eq!(score.fu_items(), items);
    assert_eq!((score.han(), score.payment().to_string()), (1, "300/500".into()));
}

#[test]
fn three_identical_runs_are_not_ryanpeikou() {
    let score = win("23m55p777888999s", "", "1m", Circumstances { riichi: true, ..ron() }).unwrap();
    assert_eq!(yaku_of(score), [Yaku::Riichi, Yaku::Sanankou]);
    assert_eq!((score.han(), score.fu()), (3, 50));
}

#[test]
fn a_double_wind_pair_is_four_fu() {
    let how = Circumstances { riichi: true, ..Circumstances::default() };
    let score = win("123m456p23789s11z", "", "4s", how).unwrap();
    assert!(score.fu_items().contains(&(FuItem::ValuePair(kind("1z")), 4)));
}

#[test]
fn dora_count_in_melds_and_ura_only_in_riichi() {
    let score = |how| {
        let (indicators, ura) = (tiles("4m4m"), tiles("1p"));
        score(hand("234p06788s34s"), &melds("#0555m"), tile("2s"), &how, &indicators, &ura).unwrap()
    };
    let (dama, riichi) = (score(ron()), score(Circumstances { riichi: true, ..ron() }));
    assert_eq!((dama.dora(), dama.red_fives(), dama.ura_dora()), (8, 2, 0));
    assert_eq!((riichi.ura_dora(), riichi.han(), riichi.limit()), (1, 13, Some(Limit::Yakuman)));
    assert_eq!(riichi.yakuman(), 0);
}

#[test]
fn rule_switches_change_the_value() {
    let strict = Circumstances { open_tanyao: false, ..ron() };
    assert_eq!(win("234m567p3488s", "234p", "5s", strict), Err(ScoreError::NoYaku));
    let doubled = Circumstances { double_yakuman: true, ..ron() };
    let score = win("19m19p19s1234567z", "", "1m", doubled).unwrap();
    assert_eq!(score.payment(), Payment::Ron(Points(64_000)));
}

#[test]
fn payments_round_up_and_do_not_round_to_mangan() {
    let paid = |han, fu, dealer, self_draw| {
        BasePoints::of(han, fu).payment(dealer, self_draw, crate::tiles::Players::Four).to_string()
    };
    assert_eq!(paid(4, 30, false, false), "7700");
    assert_eq!(paid(3, 60, true, false), "11600");
    assert_eq!(paid(3, 70, false, true), "2000/4000");
    assert_eq!(paid(2, 20, true, true), "700 all");
    assert_eq!(paid(11, 30, false, false), "24000");
}

#[test]
fn hands_that_cannot_win_say_why() {
    assert_eq!(win("123m", "", "1p", ron()), Err(ScoreError::WrongSize(4)));
    assert_eq!(win("1111m2233p4455s1z", "", "1z", ron()), Err(ScoreError::Incomplete));
    assert_eq!(win("123456m789p1235z", "", "5z", ron()), Err(ScoreError::Incomplete));
    let fifth = ScoreError::Impossible(HandError::FifthCopy(kind("1m")));
    assert_eq!(win("1234567m789p", "111m", "1m", ron()), Err(fifth));
    assert_eq!(win("234567p9s", "111m 111m", "9s", ron()), Err(fifth));
    let red = ScoreError::Impossible(HandError::SecondRed(tile("0m")));
    assert_eq!(win("234567p8s", "406m 340m", "8s", ron()), Err(red));
    assert_eq!(win("34m234567p88s", "406m", "0m", ron()), Err(red));
}
