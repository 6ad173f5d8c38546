use super::*;

const WHOLE: usize = usize::MAX;

#[test]
fn a_game_is_kept_once_in_whatever_format_it_comes() {
    let user = User::new();
    let id = user.add("game.mjlog", SHORT_GAME);
    for other in [
        &include_bytes!("../../../fixtures/records/game.json")[..],
        include_bytes!("../../../fixtures/records/game.mjson"),
    ] {
        let done = user.upload("other", other);
        assert_eq!((&done["games"][0]["id"], &done["added"]), (&json!(id), &json!(0)));
    }
    assert_eq!(user.listed("id"), [id]);
}

#[test]
fn a_whole_game_replaces_one_that_is_cut_off_and_never_the_other_way() {
    let user = User::new();
    let id = user.add(DATED, ranked_game(2));
    user.ask(&format!("POST /app/games/{id}/me?seat=Chie"));
    assert_eq!(user.listed("cut_off"), [true]);

    assert_eq!(user.upload("whole.json", ranked_game(WHOLE))["replaced"], 1);
    user.add("shorter.json", ranked_game(1));
    let games = user.ask("GET /api/games")["games"].take();
    let [game] = &games.as_array().unwrap()[..] else { panic!("{games}") };
    assert_eq!(
        [&game["id"], &game["cut_off"], &game["seat"], &game["date"]],
        [&json!(id), &json!(false), &json!(2), &json!("2030-01-01T21:00:00+09:00")]
    );
}

#[test]
fn games_are_listed_by_date_and_then_by_natural_name() {
    let user = User::new();
    user.add("game10", GAME);
    user.add("game2", SHORT_GAME);
    user.add(DATED, ranked_game(1));
    assert_eq!(user.listed("source"), [DATED, "game2", "game10"]);
}

#[test]
fn a_fault_in_a_log_is_told_in_the_list_the_review_and_the_leaks() {
    let user = User::new();
    let mut game: Value = ranked_game(1).parse().unwrap();
    game["log"][0][16][1] = json!([-52_000, 0, 0, 55_000]);
    let id = user.add("raised.json", game.to_string());
    let review = user.ask(&format!("GET /api/games/{id}/review"));
    let [api, page] =
        ["GET /api", "POST /app"].map(|at| user.ask(&format!("{at}/leaks?player=Ben")));
    assert_eq!(api["leaks"]["faults"][0]["file"], "raised.json");
    for told in [&user.listed("faults")[0], &review["warnings"], &api["leaks"]["faults"], &page] {
        assert!(told.to_string().contains("but the rules give"), "{told:.300}");
    }
}

/// Each way of spoiling the files of the game with this id.
fn damages(id: &str, user: &User) -> Vec<Vec<(String, Option<Vec<u8>>)>> {
    let (entry, log) = (format!("games/{id}.json"), format!("games/{id}.mjson"));
    let lines = String::from_utf8(user.files()[&log].clone()).unwrap();
    let half = String::from_iter(lines.split_inclusive('\n').take(40)).into_bytes();
    let empty = |file: &String| (file.clone(), Some(Vec::new()));
    vec![
        vec![empty(&log)],
        vec![empty(&entry)],
        vec![empty(&log), empty(&entry)],
        vec![(log.clone(), Some(half))],
        vec![(entry.clone(), Some(b"{\"format\":".into()))],
        vec![(log, None)],
        vec![(entry, None)],
    ]
}

#[test]
fn a_damaged_game_is_named_stops_nothing_and_can_be_repaired_or_deleted() {
    let sound = User::new();
    let (id, other) = (sound.add("spoilt.json", ranked_game(1)), sound.add("other", SHORT_GAME));
    for (damage, restarts) in damages(&id, &sound).iter().flat_map(|of| [(of, false), (of, true)]) {
        let spoilt = || {
            let user = sound.elsewhere();
            *lock(&user.memory.files) = sound.files();
            user.ask("GET /api/games");
            for (file, bytes) in damage {
                user.memory.remove(file).unwrap();
                bytes.iter().for_each(|bytes| user.overwrite(file, bytes));
            }
            if restarts { user.restarted() } else { user }
        };
        let user = spoilt();
        let listing = user.ask("GET /api/games");
        assert_eq!(
            (&listing["damaged"][0]["id"], user.listed("id")),
            (&json!(id), vec![json!(other)])
        );
        assert!(listing["errors"][0].as_str().unwrap().contains(&id));
        assert!(user.refusal(409, &format!("GET /api/games/{id}/review"), json!({})).contains(&id));
        let leaks = user.ask("GET /api/leaks?player=Aoi")["leaks"].take();
        assert!(leaks["games"] == 1 && leaks["warnings"].to_string().contains(&id), "{damage:?}");
        assert!(
            user.elsewhere().upload("all.zip", user.export())["games"].to_string().contains(&other)
        );

        assert_eq!(user.add("again.json", ranked_game(1)), id);
        assert_eq!(user.ask("GET /api/games")["errors"], json!([]), "{damage:?}");
        let review = format!("GET /api/games/{id}/review");
        assert_eq!(user.ask(&review), sound.ask(&review));

        let user = spoilt();
        assert_eq!(user.ask(&format!("DELETE /api/games/{id}"))["id"], id);
        assert!(user.files().keys().all(|file| file.contains(&other)));
    }
}

#[test]
fn a_log_with_other_line_endings_is_not_damaged() {
    let user = User::new();
    let log = format!("games/{}.mjson", user.add("game", SHORT_GAME));
    let text = String::from_utf8(user.files()[&log].clone()).unwrap();
    user.overwrite(&log, format!("\u{feff}{}", text.replace('\n', "\r\n")));
    assert_eq!(user.listed("source"), ["game"]);
}

#[test]
fn a_game_deleted_during_its_leaks_stays_deleted() {
    /// Deletes the game when the first line comes.
    struct Deleter<'a>(&'a User, Option<String>);
    impl Write for Deleter<'_> {
        fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
            self.1
                .take()
                .into_iter()
                .for_each(|id| drop(self.0.ask(&format!("DELETE /api/games/{id}"))));
            Ok(bytes.len())
        }
        fn flush(&mut self) -> io::Result<()> {
            Ok(())
        }
    }
    let user = User::new();
    let (first, second) = (user.add("1", SHORT_GAME), user.add("2", ranked_game(1)));
    let mut page = Deleter(&user, Some(second));
    user.send("POST /app/leaks?player=Aoi", b"", Stop::default(), &mut page);
    assert_eq!(user.listed("id"), [first.as_str()]);
    assert!(user.files().keys().all(|file| file.contains(&first)));
}

#[test]
fn a_folder_that_cannot_be_written_is_still_read() {
    let user = User::new();
    let id = user.add("game", SHORT_GAME);
    user.memory.is_read_only.store(true, Ordering::Relaxed);
    let review = user.ask(&format!("POST /app/games/{id}?seat=1"));
    assert_eq!(review["review"]["seat"], 1);
    let claim = format!("POST /app/games/{id}/me?seat=1");
    assert!(user.refusal(500, &claim, json!({})).contains("cannot write"));
    assert_eq!(user.ask("POST /app/leaks?player=Aoi")["leaks"]["games"], 1);
    let refused = user.upload("new", ranked_game(1));
    assert!(
        refused["games"] == json!([]) && refused["errors"].to_string().contains("cannot write")
    );
}

#[test]
fn no_file_of_a_later_version_is_changed() {
    let first = User::new();
    let id = first.add("game", ranked_game(1));
    first.post("/app/play", json!({"length": "east"}));
    first.post("/app/practice", json!({"own": false, "next": false}));
    let export = first.export();
    for file in [&format!("games/{id}.json"), "play.json", "practice.json", "me.json"] {
        first.overwrite(file, r#"{"format": "oshihiki-web", "version": 99, "new": true}"#);
    }
    let (user, before) = (first.restarted(), first.files());
    for (line, body) in [
        (&*format!("DELETE /api/games/{id}"), json!({})),
        (&format!("POST /app/games/{id}?seat=1"), json!({})),
        ("POST /app/me?name=Aoi", json!({})),
        ("GET /app/play", json!({})),
        ("POST /app/play", json!({"length": "east"})),
        ("DELETE /app/play", json!({})),
        ("POST /app/practice", json!({"own": false, "next": true})),
    ] {
        assert!(user.refusal(409, line, body).contains("needs a later release"), "{line}");
    }
    for upload in [export, ranked_game(1).into(), ranked_game(WHOLE).into()] {
        let errors = user.upload("again", upload)["errors"].to_string();
        assert!(errors.contains("needs a later release"), "{errors}");
    }
    assert!(user.files() == before);
}

#[test]
fn an_upload_ends_when_it_is_stopped() {
    let (user, stop) = (User::new(), Stop::default());
    stop.request();
    user.send("POST /api/games?name=a", GAME, stop, &mut io::sink());
    assert!(user.files().is_empty());
}

#[test]
fn an_upload_tells_its_progress_and_takes_an_encoding() {
    let user = User::new();
    let game = ranked_game(1);
    let game = encoding_rs::SHIFT_JIS.encode(&game).0;
    assert_eq!(user.upload("old", &game)["added"], 0);
    let wrong = user.refusal(400, "POST /api/games?encoding=klingon", json!({}));
    assert!(wrong.starts_with("encoding: expected"));
    assert_eq!(user.upload("old&encoding=shift_jis", &game)["games"][0]["room"], "鳳南喰赤");

    let (mut out, two) = (Vec::new(), [ranked_game(1).as_bytes(), b"\n", GAME].concat());
    user.send("POST /api/games?name=two&progress=true", &two, Stop::default(), &mut out);
    let lines = Vec::from_iter(str::from_utf8(&out).unwrap().lines().map(str::parse::<Value>));
    let [Ok(first), Ok(second), Ok(last)] = &lines[..] else { panic!("{lines:?}") };
    assert_eq!([&first["games"], &second["games"], &last["uploaded"]["added"]], [1, 2, 1]);
}

#[test]
fn every_discard_and_call_of_a_game_is_a_step() {
    let user = User::new();
    let steps = user.ask(&format!("GET /app/games/{}/moves?seat=1", user.add("game", GAME)));
    let log = str::from_utf8(GAME).unwrap();
    let kinds = ["dahai", "chi", "pon", "daiminkan", "ankan", "kakan"];
    let moves: usize = kinds.iter().map(|it| log.matches(&format!("\"{it}\"")).count()).sum();
    assert_eq!(steps.as_array().unwrap().len(), moves);
    let players = steps[0]["scene"]["players"].as_array().unwrap();
    assert!(players.iter().all(|it| it["hand"].as_array().unwrap().len() == 13));
    assert!(steps[0]["id"] == "E1:m1" && players[0]["river"][0].is_object());
}

#[test]
fn a_decision_can_be_posed_whatever_the_players_start_with() {
    let user = User::new();
    let deal = String::from_iter(str::from_utf8(GAME).unwrap().split_inclusive('\n').take(4));
    let id = user.add("rich", deal.replace("25000", "30000"));
    let review = user.ask(&format!("POST /app/games/{id}?seat=0"));
    let question = &review["review"]["steps"][1]["decision"]["question"];
    assert_eq!(question["scores"], json!(["30000,30000,30000,30000"]));
    user.post("/api/discard", question.clone());
}
