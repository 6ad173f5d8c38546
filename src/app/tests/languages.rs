//! No English reaches a Japanese or Chinese screen, and no flag of the terminal any screen.

use std::collections::BTreeSet;
use std::io::{Cursor, Write};
use std::sync::atomic::Ordering;

use serde_json::{Value, json};

use super::{GAME, SHORT_GAME, User, ranked_game};
use crate::analysis::Stop;

const SANMA: &[u8] = include_bytes!("../../../fixtures/sanma.mjson");
const HAND: &str = "3445679m2206p678s";
/// Names of programs, formats and units.
const NAMES: &str = "oshihiki mjai pt JSON json mjson UTF ZIP RAR zstd MiB GiB KiB";

/// The words of two Latin letters or more in `text`, but for those that it quotes from `input`.
fn english_in(text: &str, input: &str) -> Vec<String> {
    let (mut in_brackets, mut in_quotes, mut words) = (false, false, Vec::new());
    for part in text.replace("\\\"", "'").split_inclusive(['"', '「', '」', '“', '”']) {
        let latin = part.split(|letter: char| !letter.is_ascii_alphanumeric());
        // Tiles, ids and moments have digits in them.
        let latin = latin.filter(|word| word.len() > 1 && word.chars().all(char::is_alphabetic));
        let is_known = |word| {
            NAMES.split(' ').any(|it| it == word)
                || (in_brackets || in_quotes) && input.contains(word)
        };
        words.extend(latin.filter(|word| !is_known(*word)).map(String::from));
        in_quotes ^= !in_brackets && part.ends_with('"');
        in_brackets = part.ends_with(['「', '“']) || in_brackets && !part.ends_with(['」', '”']);
    }
    words
}

/// Every string of a reply, with its key. A position and its candidates are data for the scripts.
fn texts(key: &str, value: &Value, found: &mut Vec<(String, String)>) {
    match value {
        _ if ["question", "candidates"].contains(&key) => {}
        Value::String(text) => found.push((key.into(), text.clone())),
        Value::Array(items) => items.iter().for_each(|item| texts(key, item, found)),
        Value::Object(fields) => fields.iter().for_each(|(key, field)| texts(key, field, found)),
        _ => {}
    }
}

/// The complaints of a reply, of which there must be some, in each language.
#[track_caller]
fn complaints(user: &User, line: &str, body: impl AsRef<[u8]>) -> [String; 3] {
    let input = format!("{line} {}", String::from_utf8_lossy(body.as_ref()));
    ["en", "ja", "zh"].map(|language| {
        let (mut reply, mut found) = (Vec::new(), Vec::new());
        let line = format!("{line}{}lang={language}", if line.contains('?') { '&' } else { '?' });
        user.send(&line, body.as_ref(), Stop::default(), &mut reply);
        let mut reply: Value =
            String::from_utf8(reply).unwrap().lines().last().unwrap().parse().unwrap();
        // These are data for scripts, beside the same in words.
        if let Some(leaks) = reply.get_mut("leaks") {
            *leaks = json!({"warnings": leaks["details"]});
        }
        texts("", &reply, &mut found);
        found.retain(|(key, _)| {
            ["error", "errors", "warnings", "faults", "notes"].contains(&&**key)
        });
        let text = Vec::from_iter(found.into_iter().map(|it| it.1)).join("\n");

        assert!(
            !text.is_empty() && !text.contains("{$") && !text.contains("--"),
            "{input:.200}: {text}"
        );
        if language != "en" {
            let shown =
                text.replace("games/", "").replace("play.json", "").replace("practice.json", "");
            assert_eq!(english_in(&shown, &input), [""; 0], "{input:.200}: {text}");
            assert!(!text.is_ascii(), "{input:.200}: {text}");
        }
        text
    })
}

#[test]
fn english_is_told_from_tiles_and_quotations() {
    assert_eq!(
        english_in("1行目: 「foo」 123m4p \"bar\" E2:3 --meld expected", "foo"),
        ["bar", "meld", "expected"]
    );
}

#[test]
fn a_wrong_position_names_its_box() {
    let user = User::new();
    for (field, value, [english, japanese, chinese]) in [
        ("hand", json!("12x"), ["Hand: a stray", "手牌: 3文字目", "手牌：第3个字符"]),
        ("hand", json!("11111m"), ["fifth copy of 1m", "5枚目の1m", "第5张1m"]),
        ("hand", json!("123m"), ["has 3", "3枚", "3张"]),
        ("meld", json!(["124m"]), ["Melds: 124m", "副露: 124m", "副露：124m"]),
        ("closed_kan", json!("11m"), ["Closed kans", "暗槓", "暗杠"]),
        ("dora", json!("8z"), ["Dora", "ドラ", "宝牌"]),
        ("wind", json!("up"), ["Seat", "自風", "自风"]),
        ("turn", json!(40), ["Turn", "巡目", "巡目"]),
        ("turn", json!(400), ["Turn", "巡目", "巡目"]),
        ("wall", json!(70), ["69", "69", "69"]),
        ("kyoku", json!(2), ["needs Scores", "持ち点", "点数"]),
        ("scores", json!("1,2"), ["four scores", "4人", "四家"]),
        ("prizes", json!("lavish"), ["Prizes", "順位点", "顺位点"]),
        ("river", json!("left=1z*2z*"), ["left river", "上家の河", "上家的牌河"]),
        ("river", json!("1z"), ["Rivers", "河", "牌河"]),
        ("offer", json!("left=1z"), ["13 tiles", "13枚", "13张"]),
        ("north", json!("1"), ["three-player", "三人麻雀", "三人麻将"]),
        ("rules", json!("homely"), ["Rules", "ルール", "规则"]),
        ("seed", json!(1), ["Seed: it needs Simulate", "シミュレーションの指定", "指定模拟"]),
        ("simulate", json!(20_001), ["20000", "20000", "20000"]),
    ] {
        let mut question = json!({"hand": HAND});
        question[field] = value;
        let draft = json!({"question": question, "texts": []});
        for (line, body) in [("POST /api/discard", &question), ("POST /app/position", &draft)] {
            let told = complaints(&user, line, body.to_string());
            for (text, part) in told.iter().zip([english, japanese, chinese]) {
                assert!(text.contains(part), "{question}: {text}");
            }
        }
    }
    complaints(
        &user,
        "POST /app/position",
        json!({"question": {"hand": "12345m"}, "texts": []}).to_string(),
    );
}

#[test]
fn a_wrong_request_is_told_in_each_language() {
    let user = User::new();
    let id = user.add("1", SHORT_GAME);
    for (line, body) in [
        ("POST /api/discard", &b"{"[..]),
        ("POST /api/discard", br#"{"hnad": ""}"#),
        ("POST /api/discard", b"{\"hand\": \"\xff\"}"),
        ("GET /api/discard", b""),
        ("GET /api/nothing", b""),
        ("GET /api/games/0123456789abcdef/review", b""),
        (&format!("POST /app/games/{id}?seat=nobody"), b""),
        (&format!("POST /app/games/{id}/simulate?seat=0&at=never"), b""),
        ("GET /api/leaks", b""),
        ("POST /app/leaks?player=nobody", b""),
        ("POST /api/games?encoding=klingon", b""),
        ("POST /api/games", "https://tenhou.net/0/?log=1\n".repeat(21).as_bytes()),
        ("POST /app/practice", b"[1]"),
        ("POST /app/play", br#"{"length": "long"}"#),
        ("POST /app/play/move", br#"{"move": "pass", "id": "1", "at": 0}"#),
    ] {
        complaints(&user, line, body);
    }
    let game = user.post("/app/play", json!({"length": "one", "seed": 0}));
    let chosen = json!({"move": "dance", "id": game["id"], "at": game["at"]});
    complaints(&user, "POST /app/play/move", chosen.to_string());
}

fn zipped(bytes: &[u8]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    zip.start_file("2", zip::write::SimpleFileOptions::default()).unwrap();
    zip.write_all(bytes).unwrap();
    zip.finish().unwrap().into_inner()
}

#[test]
fn an_unreadable_log_keeps_its_place_and_cause() {
    let user = User::new();
    let (mjai, xml) = (str::from_utf8(GAME).unwrap(), str::from_utf8(SHORT_GAME).unwrap());
    let no_tile = mjai.replacen(r#""pai":""#, r#""pai":"?"#, 1);
    let [_, japanese, chinese] = complaints(&user, "POST /api/games?name=1", &no_tile);
    assert_eq!([japanese, chinese], ["1 3行目: 牌が正しくありません", "1 第3行：牌有误"]);
    let mut tenhou: Value = ranked_game(2).parse().unwrap();
    tenhou["log"][1][7][0] = json!(99);
    let [_, _, chinese] = complaints(&user, "POST /api/games", tenhou.to_string());
    assert_eq!(chinese, "粘贴的内容 第1行：第2局：座位1：“99”不是一张牌");

    let zip = zipped(no_tile.as_bytes());
    let logs: [&[u8]; _] = [
        b"",
        b"dear diary",
        b"{\"type\":\"start_game\"}\n{\"type\":\"tsumo\" 1}",
        b"{\"type\":\"start_game\"}\n{\"type\":\"tsumo\"}",
        b"{\"type\":\"start_game\"}\n",
        b"{\"type\":\"start_game\",\"names\":[\"\x95\x5c\"]}\n",
        br#"{"type":"start_game","oshihiki":{"version":99}}"#,
        br#"{"format":"oshihiki-transcript","version":99}"#,
        br#"{"format":"oshihiki-web","version":1}"#,
        br#"{"format":"oshihiki-web","version":99,"moves":[]}"#,
        br#"{"log":[[{"qipai":1}]]}"#,
        br#"{"head":{"config":1},"data":""}"#,
        br#"{"head":{"config":{}},"data":"?"}"#,
        br#"{"handEventRecord":[]}"#,
        b"\x0a\x15.lq.GameDetailRecords\xff\xff\xff",
        b"https://tenhou.net/0/?log=2030010121gm-00a9-0000-0123abcd\n",
        b"https://tenhou.net/6/#json={\"log\":[",
        b"<mjloggm><GO type=\"many\"/></mjloggm>",
        b"<mjloggm><GO type=1/></mjloggm>",
        &xml.replacen("<INIT seed=\"", "<INIT seed=\"1,", 1).into_bytes(),
        &"===== 開始 =====\n持点\n".to_owned().into_bytes(),
        b"Rar!\x1a\x07",
        b"\x1f\x8bnot gzip at all",
        b"\x28\xb5\x2f\xfd\xff\xff\xff\xff\xff\xff",
        &zip,
        &zip[..zip.len() / 2],
    ];
    let told = logs.map(|log| complaints(&user, "POST /api/games?name=1", log));
    let kinds = BTreeSet::from_iter(told.iter().map(|[_, japanese, _]| japanese));
    assert!(kinds.len() >= 22, "{kinds:?}");
}

#[test]
fn the_warnings_and_faults_of_a_stored_log_are_translated() {
    let user = User::new();
    let mut game: Value = ranked_game(3).parse().unwrap();
    game["name"] = json!(["甲", "乙", "丙", "丁"]);
    game["sc"] = json!([1]);
    game["log"][1][1][0] = json!(77_700);
    let id = user.add("1", game.to_string());
    let copy = user.elsewhere();
    copy.upload("2", user.export());
    for user in [user.restarted(), copy] {
        let [english, japanese, chinese] =
            complaints(&user, &format!("POST /app/games/{id}?seat=0"), "");
        assert!(
            english.contains("does not hold four final scores") && english.contains("fault: East")
        );
        assert!(japanese.contains("最終点数が4人分ない") && japanese.contains("点数が[77700"));
        assert!(chinese.contains("终局点数不是四家的") && chinese.contains("点数是[77700"));
        for line in ["GET /app/games", "POST /app/leaks?player=%E7%94%B2"] {
            assert!(complaints(&user, line, "")[2].contains("点数是[77700"), "{line}");
        }
    }
}

#[test]
fn damaged_and_unwritable_files_are_told_in_each_language() {
    let user = User::new();
    let id = user.add("1", SHORT_GAME);
    for bytes in [
        "",
        "{",
        "{}",
        r#"{"format":"oshihiki-web","version":1}"#,
        r#"{"format":"oshihiki-web","version":99}"#,
    ] {
        user.overwrite("play.json", bytes);
        complaints(&user, "GET /app/play", "");
        user.overwrite(&format!("games/{id}.json"), bytes);
        complaints(&user, "GET /app/games", "");
    }
    let user = User::new();
    user.memory.is_read_only.store(true, Ordering::Relaxed);
    user.overwrite("practice.json", "{");
    complaints(&user, "POST /app/practice", "{}");
    assert!(complaints(&user, "POST /api/games?name=1", SHORT_GAME)[2].contains("没有访问权限"));
}

#[test]
fn a_review_holds_no_english() {
    /// Data that the page words or draws for itself.
    const NOT_WORDS: [&str; 7] = ["policy", "command", "grade", "kind", "id", "round", "wind"];
    let user = User::new();
    for log in [GAME, SANMA] {
        let id = user.add("1", log);
        let names = english_in(&json!(user.listed("names")).to_string(), "");
        for language in ["ja", "zh"] {
            let mut found = Vec::new();
            texts(
                "",
                &user.ask(&format!("POST /app/games/{id}?seat=0&lang={language}")),
                &mut found,
            );
            found.retain(|(key, _)| !NOT_WORDS.contains(&&**key));
            assert!(found.iter().filter(|it| it.1.contains('。')).count() > 5);
            let english = found.iter().flat_map(|(key, text)| {
                english_in(text, "")
                    .into_iter()
                    .filter(|word| !names.contains(word))
                    .map(move |word| (key, word))
            });
            assert_eq!(BTreeSet::from_iter(english), BTreeSet::new(), "{language}");
        }
    }
}
