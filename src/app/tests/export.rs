use zip::write::SimpleFileOptions;

use super::*;
use crate::archive;
use crate::records::ReadOptions;

/// A user who has games, a chosen seat, a missed problem and a game in play.
fn busy_user() -> User {
    let user = User::new();
    let id = user.add(DATED, ranked_game(2));
    user.add("folder.zip%2Fgame.mjlog", SHORT_GAME);
    user.ask(&format!("POST /app/games/{id}/me?seat=3"));
    practice::miss(&user);
    play::first_move(&user, &user.post("/app/play", json!({"length": "east", "seed": 1})));
    user
}

/// All that the app shows.
pub(super) fn state(user: &User) -> Vec<Value> {
    let mut games = user.ask("GET /api/games");
    let mut state = Vec::new();
    for game in games["games"].as_array_mut().unwrap() {
        game["log"].take();
        state.push(user.ask(&format!("GET /api/games/{}/review", game["id"].as_str().unwrap())));
    }
    let practice = user.post("/app/practice", json!({"own": true, "next": false}));
    state.extend([
        games,
        practice,
        user.ask("GET /app/games")["me"].take(),
        user.ask("GET /app/play"),
        user.ask("GET /api/leaks?player=Dai"),
    ]);
    state
}

#[track_caller]
pub(super) fn assert_same(ours: &[Value], theirs: &[Value]) {
    assert_eq!(ours.len(), theirs.len());
    for (ours, theirs) in ours.iter().zip(theirs) {
        assert!(ours == theirs, "{:.2000}\n{:.2000}", ours.to_string(), theirs.to_string());
    }
}

#[test]
fn an_export_restores_everything_and_a_second_time_changes_nothing() {
    let user = busy_user();
    let (copy, export) = (user.elsewhere(), user.export());
    let done = copy.upload("oshihiki.zip", &export);
    assert_eq!(
        [&done["added"], &done["restored"], &done["errors"]],
        [&json!(2), &json!(["practice", "play", "me"]), &json!([])]
    );
    assert_same(&state(&copy), &state(&user));
    let summary = &state(&copy)[0]["summary"];
    assert_eq!(
        (&summary["name"], &summary["prizes"]),
        (&json!("Dai"), &json!("tenhou-phoenix-10"))
    );

    let before = copy.files();
    assert_eq!(copy.upload("oshihiki.zip", &export)["added"], 0);
    assert!(copy.files() == before);
}

#[test]
fn an_export_that_was_unpacked_restores_everything_too() {
    let user = busy_user();
    let (copy, mut files) = (user.elsewhere(), Vec::new());
    archive::for_each_file(Cursor::new(user.export()), "", &ReadOptions::default(), |file| {
        let mut file = file.unwrap();
        let name = file.name.rsplit('/').next().unwrap().to_owned();
        files.push((name, io::read_to_string(&mut file).unwrap()));
        std::ops::ControlFlow::Continue(())
    });
    files.sort_by_key(|(name, _)| name.ends_with(".json"));
    for (name, text) in files {
        assert_eq!(copy.upload(&name, text)["errors"], json!([]));
    }
    assert_same(&state(&copy), &state(&user));
}

#[test]
fn an_export_takes_nothing_from_an_app_that_is_in_use() {
    let (user, other) = (busy_user(), User::new());
    let id = other.add("whole.json", ranked_game(usize::MAX));
    let in_play = other.post("/app/play", json!({"length": "half", "seed": 2}));
    let errors = other.upload("oshihiki.zip", user.export())["errors"].take();
    assert!(errors[0].as_str().unwrap().contains("another game is in play") && errors[1].is_null());
    assert_eq!(other.ask("GET /app/play"), in_play);
    assert_eq!((&other.listed("id")[0], &other.listed("cut_off")[0]), (&json!(id), &json!(false)));
    let former = user.listed("id")[0].take();
    other.ask(&format!("GET /api/games/{}/review", former.as_str().unwrap()));
    assert_eq!(other.post("/app/practice", json!({"own": true, "next": false}))["waiting"], 1);
}

#[test]
fn an_export_of_over_5000_games_comes_back_whole() {
    const GAMES: usize = 5001;
    let deal = String::from_iter(str::from_utf8(GAME).unwrap().split_inclusive('\n').take(4));
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for number in 0..GAMES {
        zip.start_file(number, SimpleFileOptions::default()).unwrap();
        write!(zip, "{}", deal.replace(r#""names":[""#, &format!(r#""names":["{number}"#)))
            .unwrap();
    }
    let user = User::new();
    assert_eq!(user.upload("many.zip", zip.finish().unwrap().into_inner())["added"], GAMES);
    let copy = user.elsewhere();
    assert_eq!(copy.upload("oshihiki.zip", user.export())["added"], GAMES);
    assert_eq!(copy.listed("source"), user.listed("source"));
}
