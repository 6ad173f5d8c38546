//! A folder and an export with entries of version 1. They hold a ranked game, a shorter copy of it,
//! another game, practice and a game in play.

use std::fs;
use std::path::Path;

use super::export::{assert_same, state};
use super::*;
use crate::files::Walk;

const RANKED: &str = "fce86f08bf7d015c";
const SHORTER: &str = "0a2c85b94a564c93";

fn old_folder() -> User {
    let (user, folder) = (User::new(), Path::new("fixtures/web-v1/folder"));
    for path in Walk::new(folder).map(Result::unwrap) {
        let name = path.strip_prefix(folder).unwrap().to_str().unwrap().replace('\\', "/");
        user.overwrite(&name, fs::read(&path).unwrap());
    }
    user
}

#[track_caller]
fn assert_whole(user: &User) {
    assert_eq!(user.listed("source"), [DATED, "game.mjlog"]);
    assert_eq!(user.listed("date"), [json!("2030-01-01T21:00:00+09:00"), Value::Null]);
    assert_eq!(user.listed("room"), ["鳳南喰赤", "般東喰赤"]);
    assert_eq!(user.listed("cut_off"), [true, false]);
    assert!(user.listed("added").iter().all(|added| added.as_str().unwrap().starts_with("2026")));
    for id in [RANKED, SHORTER] {
        let summary = user.ask(&format!("GET /api/games/{id}/review"))["summary"].take();
        assert_eq!((&summary["seat"], &summary["prizes"]), (&json!(2), &json!("tenhou-phoenix-9")));
    }
    let practice = user.post("/app/practice", json!({"own": true, "next": false}));
    assert_eq!([&practice["right"], &practice["wrong"], &practice["waiting"]], [1, 1, 1]);
    assert!(practice["problem"].is_object());
    assert!(user.ask("GET /app/play")["at"].as_u64() > Some(2));
}

#[test]
fn an_old_folder_opens_whole_with_its_copies_merged() {
    let user = old_folder();
    assert_whole(&user);
    assert_whole(&user.restarted());
    let copy = user.elsewhere();
    copy.upload("oshihiki.zip", user.export());
    assert_same(&state(&copy), &state(&user));
}

#[test]
fn an_old_export_restores_everything() {
    let user = User::new();
    let done = user.upload("oshihiki.zip", include_bytes!("../../../fixtures/web-v1/export.zip"));
    assert_eq!((&done["added"], &done["errors"]), (&json!(2), &json!([])));
    assert_whole(&user);
}

#[test]
fn an_old_folder_that_cannot_be_written_is_still_read() {
    let user = old_folder();
    user.memory.is_read_only.store(true, Ordering::Relaxed);
    let review = user.ask(&format!("GET /api/games/{RANKED}/review"));
    assert_eq!(review["summary"]["prizes"], "tenhou-phoenix-9");
    assert_eq!(user.ask("GET /api/leaks?player=Ben")["leaks"]["games"], 1);
}

#[test]
fn a_damaged_game_in_an_old_folder_is_repaired() {
    const ID: &str = "f87608bfb5eb9c32";
    let log = format!("games/{ID}.mjson");
    let half = String::from_utf8(old_folder().files()[&log].clone()).unwrap();
    let half = String::from_iter(half.split_inclusive('\n').take(9));
    for (file, text) in [(&log, ""), (&log, &half), (&format!("games/{ID}.json"), "")] {
        let user = old_folder();
        user.overwrite(file, text);
        assert_eq!(user.ask("GET /api/games")["damaged"][0]["id"], ID);
        assert_eq!(user.add("game.mjlog", SHORT_GAME), ID);
        assert_eq!(user.ask("GET /api/games")["errors"], json!([]));
    }
}

#[test]
fn an_entry_of_version_2_is_of_a_game_of_four() {
    let user = User::new();
    let file = format!("games/{}.json", user.add("game", SHORT_GAME));
    let listed = user.ask("GET /app/games");
    let mut entry: Value = serde_json::from_slice(&user.files()[&file]).unwrap();
    entry["version"] = 2.into();
    entry.as_object_mut().unwrap().remove("players").unwrap();
    user.overwrite(&file, entry.to_string());
    assert_eq!(user.restarted().ask("GET /app/games"), listed);
}
