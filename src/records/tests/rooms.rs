//! What is at stake in each room, and the rules that it is played by.

use serde_json::{Value, json};

use super::*;
use crate::game::DrawReason;
use crate::phrase::Phrase;

const SOUL: &str = include_str!("../../../fixtures/formats/soul.json");
const SOUL_ID: &str = "300102-01234567-89ab-cdef-0123-456789abcdef";

/// The fixture as tenhou.net/6 JSON from this room, with these further keys.
fn exported(room: &str, rank: &str, keys: Value) -> Record {
    let mut game: Value = FIXTURES[2].parse().unwrap();
    (game["rule"]["disp"], game["dan"]) = (room.into(), json!([rank, rank, rank, rank]));
    game.as_object_mut().unwrap().extend(keys.as_object().cloned().unwrap_or_default());
    read(game.to_string())
}

fn at_stake(record: &Record) -> Option<[f32; 4]> {
    Some(record.prizes(Seat::ALL[0])?.by_place(record.rules.length))
}

#[test]
fn mahjong_souls_rooms_and_ranks_are_known_in_every_language() {
    let (jade_south, gold_east) = ([125.0, 60.0, -5.0, -180.0], [55.0, 25.0, -5.0, -75.0]);
    let (top_south, top_east) = ([50.0, 20.0, -20.0, -50.0], [30.0, 10.0, -10.0, -30.0]);
    for (room, rank, prizes) in [
        ("玉の間南喰赤", "雀豪★1", Some(jade_south)),
        ("Jade Room South", "Master I", Some(jade_south)),
        ("Jade Room South", "Master 1", Some(jade_south)),
        ("玉之间四人南", "雀豪一星", Some(jade_south)),
        ("金の間東喰赤", "雀傑★3", Some(gold_east)),
        ("Gold Room East", "Expert III", Some(gold_east)),
        ("金之间四人东", "雀杰三星", Some(gold_east)),
        ("金之間四人東", "雀傑三星", Some(gold_east)),
        ("銀の間南喰赤", "雀士★2", Some([55.0, 25.0, -5.0, -55.0])),
        ("铜之间东喰赤", "初心二星", Some([25.0, 10.0, -5.0, -15.0])),
        ("王座间南喰赤", "雀圣二星", Some([135.0, 65.0, -5.0, -240.0])),
        ("王座の間南喰赤", "魂天Lv12", Some(top_south)),
        ("王座間東喰赤", "魂天", Some(top_east)),
        ("Throne Room South", "Celestial Lv1", Some(top_south)),
        ("Throne Room East", "Celestial 3", Some(top_east)),
        ("Jade Room South", "Celestial", Some([125.0, 60.0, -5.0, -255.0])),
        ("交流の間南喰赤", "雀豪★1", None),
        ("Casual Match East", "Master I", None),
        ("友人戦南喰赤", "雀豪★1", None),
        ("玉の間南喰赤", "", None),
    ] {
        let record = exported(room, rank, json!({ "ref": SOUL_ID, "lobby": 0 }));
        assert_eq!(at_stake(&record), prizes, "{room} {rank}");
    }
    let celestial = exported("王座の間南喰赤", "魂天Lv1", Value::Null).prizes(Seat::ALL[0]);
    assert_eq!(celestial.unwrap().per_point(), 0.0);
}

#[test]
fn only_tenhous_ranked_lobby_plays_for_rank_points() {
    let ranked = Some([20.0, 10.0, 0.0, -90.0]);
    let json = |keys| at_stake(&exported("般東喰赤", "七段", keys));
    assert_eq!(json(json!({ "lobby": 0, "ref": "2030010121gm-0001-0000-0123abcd" })), ranked);
    for keys in [
        json!({ "lobby": 1234 }),
        json!({ "lobby": "C1234" }),
        json!({ "ref": "2030010121gm-0001-1234-0123abcd" }),
        json!({ "rule": ["203001010000", "203001020000", "0001"] }),
    ] {
        assert_eq!(json(keys.clone()), None, "{keys}");
    }
    let xml = |go: &str| {
        let log = FIXTURES[1].replace(r#"type="1" lobby="0""#, go);
        at_stake(&read(log.replace("<UN ", r#"<UN dan="16,16,16,16" "#)))
    };
    assert_eq!(xml(r#"type="1" lobby="0""#), ranked);
    assert_eq!(xml(r#"type="1" lobby="7447""#), None);
    assert_eq!(xml(r#"type="513" lobby="0""#), None, "a room that plays for chips");

    let mjscore = |title: &str| {
        let log = include_str!("../../../fixtures/formats/mjscore.txt");
        let log =
            log.replace("東風戦：ランキング卓 7卓", title).replace(" R1500", "/七段/男 R1500");
        at_stake(&read(log))
    };
    assert_eq!(mjscore("天鳳 L0000 般東喰赤"), ranked);
    assert_eq!(mjscore("天鳳 L1234 般東喰赤"), None);
    assert_eq!(mjscore("特別対局 東風戦"), None);
}

fn in_mode(mode_id: u32, detail: Value) -> Record {
    let mut game: Value = SOUL.parse().unwrap();
    game["head"]["config"]["meta"]["mode_id"] = mode_id.into();
    game["head"]["config"]["mode"]["detail_rule"] = detail;
    read(game.to_string())
}

#[test]
fn each_setting_of_a_tournament_is_obeyed_or_named() {
    let mut usual = json!({
        "dora_count": 3, "shiduan": 1, "init_point": 25000, "fandian": 30000, "can_jifei": true,
        "liqibang_value": 1000, "changbang_value": 300, "fanfu": 1,
        "noting_fafu_1": 1000, "noting_fafu_2": 1500, "noting_fafu_3": 3000,
        "shunweima_2": 5, "shunweima_3": -5, "shunweima_4": -15,
    });
    let on = "liujumanguan biao_dora gang_biao_dora li_dora gang_li_dora sifenglianda sigangsanle \
              sijializhi jiuzhongjiupai helelianzhuang helezhongju tingpailianzhuang tingpaizhongju \
              yifa nanruxiru";
    on.split(' ').for_each(|rule| usual[format!("have_{rule}")] = true.into());
    let noten = |one, two, three| json!({ "noting_fafu_1": one, "noting_fafu_2": two, "noting_fafu_3": three });
    for (changes, switches, named) in [
        (json!({}), "", ""),
        (json!({ "fandian": 35000 }), ",target_score=35000", ""),
        (json!({ "have_gang_li_dora": false }), ",kan_ura_dora=off", ""),
        (json!({ "have_tingpaizhongju": false }), ",tenpai_yame=off", ""),
        (noten(2000, 3000, 6000), ",noten_payment=6000", ""),
        (noten(0, 0, 0), ",noten_payment=0", ""),
        (noten(1000, 1000, 1000), "", "noten payments of [1000, 1000, 1000]"),
        (json!({ "fanfu": 2 }), "", "a minimum of 2 han"),
        (json!({ "liqibang_value": 2000 }), "", "riichi sticks of 2000"),
        (json!({ "changbang_value": 500 }), "", "counters of 500"),
        (json!({ "have_biao_dora": false }), "", "no dora"),
        (json!({ "have_helezhongju": false }), ",last_dealer_stops=off", "tenpai-yame alone"),
        (json!({ "shunweima_2": 10 }), "", "an uma of [10, -5, -15] below first"),
        (json!({ "xuezhandaodi": 1 }), "", "the rules of a special mode"),
    ] {
        let mut detail = usual.clone();
        detail.as_object_mut().unwrap().extend(changes.as_object().cloned().unwrap());
        let record = read(in_mode(0, detail).to_mjai());
        assert_eq!(record.rules.name(), format!("mahjong-soul{switches}"));
        let warning = format!("the game is played with {named}, which is left out");
        let warning = (!named.is_empty()).then(|| Phrase::untranslated(warning));
        assert_eq!(record.warnings, Vec::from_iter(warning));
    }
    let friendly = in_mode(0, json!({ "fandian": 40000, "have_toutiao": true }));
    assert_eq!(friendly.rules.name(), "mahjong-soul,target_score=40000,head_bump=on");
}

#[test]
fn a_mode_with_rules_of_its_own_says_so() {
    for (id, room, japanese, named) in [
        (13, "Melee Room East", "乱闘の間東喰赤", Some("local yaku")),
        (29, "Casual Match East", "交流の間東喰赤", None),
        (33, "DoraDorara East", "ドラさんモード東喰赤", Some("three dora indicators")),
        (99, "Event Room East", "特別対局東喰赤", Some("any rules of its event")),
    ] {
        let warning = named
            .map(|rule| format!("the game is played with {rule}, which is left out"))
            .map(Phrase::untranslated);
        let own = in_mode(id, json!({}));
        assert_eq!(own.room.as_deref(), Some(room));
        for record in [own, exported(japanese, "雀豪★1", json!({ "ref": SOUL_ID }))] {
            assert_eq!((at_stake(&record), record.warnings.first()), (None, warning.as_ref()));
        }
    }
}

#[test]
fn noten_payments_and_kan_under_dora_are_paid_as_the_rules_say() {
    let rules = Rules::named("noten_payment=6000,kan_ura_dora=off").unwrap();
    let (mut draws, mut wins_after_kans) = (0, 0);
    for seed in 0..40 {
        let mut players =
            BySeat::from_fn(|_| "greedy:noise=0.1".parse::<PlayerSpec>().unwrap().build());
        let see = |event: &Event, table: &Table| match event {
            Event::DrawnHand(drawn) if drawn.reason == Some(DrawReason::Exhaustive) => {
                let paid: i32 = drawn.deltas.unwrap().0.iter().map(|delta| delta.0.max(0)).sum();
                assert!(paid == 0 || paid == 6000, "{paid}");
                draws += usize::from(paid > 0);
            }
            Event::Win(win) if table.board(win.seat).indicators().len() > 1 => {
                let ura = win.ura_indicators.as_ref().unwrap().len();
                assert!(ura <= 1);
                wins_after_kans += ura;
            }
            _ => {}
        };
        play_out(&mut Table::new(rules, seed), &mut players, see).unwrap();
    }
    assert!(draws > 0 && wins_after_kans > 0, "{draws} {wins_after_kans}");
}
