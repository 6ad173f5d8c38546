//! Keeping, resuming and merging matches.

use std::fs;

use tempfile::tempdir;

use super::*;

fn games_in(folder: &Path, name: &str) -> String {
    fs::read_to_string(folder.join(name).join("games.jsonl")).unwrap_or_default()
}

#[test]
fn a_file_cut_anywhere_resumes_to_the_same_games() {
    let temp = tempdir().unwrap();
    let (here, arguments) = (temp.path(), format!("{QUICK} --games 24 --out run"));
    let (expected, whole) = (report(here, &arguments), games_in(here, "run"));
    let sixth_break = whole.match_indices('\n').nth(5).unwrap().0;
    for length in [0, 9, sixth_break - 1, sixth_break, sixth_break + 1, whole.len()] {
        fs::write(here.join("run/games.jsonl"), &whole[..length]).unwrap();
        assert_eq!(report(here, &arguments), expected);
        assert_eq!(games_in(here, "run"), whole);
    }
}

#[test]
fn a_killed_run_holds_its_folder_until_it_dies_and_then_resumes() {
    let temp = tempdir().unwrap();
    let (here, endless) = (temp.path(), format!("{QUICK} --games 100000000 --out run"));
    let mut child = start(here, &endless);
    wait_until(|| games_in(here, "run").lines().count() > 10);
    let second = run(here, &endless);
    child.kill().unwrap();
    child.wait().unwrap();
    assert!(second.stderr.contains("another run is playing into run"), "{}", second.stderr);

    let arguments = format!("{QUICK} --games {}", games_in(here, "run").lines().count() + 20);
    let resumed = report(here, &format!("{arguments} --out run"));
    assert_eq!(resumed, report(here, &format!("{arguments} --out fresh")));
    assert_eq!(games_in(here, "run"), games_in(here, "fresh"));
}

#[cfg(unix)]
#[test]
fn ctrl_c_reports_the_first_whole_sets() {
    let temp = tempdir().unwrap();
    let here = temp.path();
    let child = start(here, &format!("{QUICK} --games 100000000 --out run --json --threads 3"));
    wait_until(|| games_in(here, "run").lines().count() > 10);
    let stopped = interrupt(child);
    assert_eq!(stopped.status, Some(1));
    assert!(stopped.stderr.contains("the same command carries on"), "{}", stopped.stderr);
    let so_far = stopped.json();
    assert_eq!(so_far["games"], games_in(here, "run").lines().count() / 4 * 4);
    assert_eq!(so_far["finished"], false);
    let planned = report(here, &format!("{QUICK} --games {}", so_far["games"]));
    assert_eq!(so_far["challenger"], planned["challenger"]);
}

#[test]
fn other_settings_and_other_folders_are_refused_untouched() {
    let temp = tempdir().unwrap();
    let here = temp.path();
    report(here, "greedy tsumogiri --games 8 --out run");
    let files = || (games_in(here, "run"), fs::read(here.join("run/match.json")).unwrap());
    let before = files();
    for (arguments, reason) in [
        ("greedy greedy", r#"field "tsumogiri" (not "greedy")"#),
        ("greedy tsumogiri --seed 5", "seed 0 (not 5)"),
        ("greedy tsumogiri --length east", r#"length "half" (not "east")"#),
        ("greedy tsumogiri --rules gimite", "rules"),
        ("greedy tsumogiri --split 2v2", "split"),
        ("greedy tsumogiri --shard 1/2", "shard"),
        ("greedy tsumogiri --sprt", "sprt off (not 0.05)"),
        ("greedy tsumogiri --games 4", "more games are already played"),
    ] {
        assert_refused(here, &format!("{arguments} --out run"), reason);
    }
    assert_eq!(files(), before);
    assert_refused(here, "greedy greedy --out .", "holds other files");
}

#[test]
fn a_damaged_folder_is_refused_with_the_place() {
    let temp = tempdir().unwrap();
    let here = temp.path();
    report(here, &format!("{QUICK} --games 4 --out run"));
    let whole = games_in(here, "run");
    for (text, reason) in [
        (
            whole.replacen(r#""game":2"#, r#""game":1"#, 1),
            "line 3: game 1 stands where game 2 should",
        ),
        (whole.replacen(r#""game":1,"#, "", 1), "line 2: missing field `game`"),
        (whole.replacen(r#""scores":["#, r#""scores":[1"#, 1), "line 1: the scores or counts"),
    ] {
        fs::write(here.join("run/games.jsonl"), text).unwrap();
        assert_refused(here, "merge run", reason);
    }
    let manifest = fs::read_to_string(here.join("run/match.json")).unwrap();
    fs::write(here.join("run/match.json"), manifest.replace(r#""one""#, r#""haf""#)).unwrap();
    assert_refused(here, "merge run", "length: haf is none of");
    fs::write(here.join("run/match.json"), r#"{"format":"oshihiki-arena","version":2}"#).unwrap();
    assert_refused(here, "merge run", "version 2 needs a later release");
}

#[test]
fn merged_shards_equal_the_whole_match() {
    let temp = tempdir().unwrap();
    let (here, arguments) = (temp.path(), format!("{QUICK} --games 100"));
    for shard in 1..=3 {
        report(here, &format!("{arguments} --shard {shard}/3 --out {shard}"));
    }
    assert_eq!(report(here, "merge 3 1 2"), report(here, &arguments));

    assert_refused(here, "merge 1 3", "shard 2/3 is missing");
    assert_refused(here, "merge 1 2 3 2", "shard 2/3 is repeated");
    assert_refused(here, "merge 1 2 nowhere", "no folder nowhere");
    for (name, options) in [("seed", "--shard 3/3 --seed 9"), ("shard", "--shard 3/4")] {
        report(here, &format!("{arguments} {options} --out {name}"));
        assert_refused(here, &format!("merge 1 2 {name}"), &format!("same match as 1: {name}"));
    }
    let first_six: String = games_in(here, "2").split_inclusive('\n').take(6).collect();
    fs::write(here.join("2/games.jsonl"), first_six).unwrap();
    assert_refused(here, "merge 1 2 3", "shard 2/3 in 2 has only 6 of 32 games");
    assert_eq!(report(here, "merge 1 2 3 --partial")["games"], 36 + 4 + 32);
}

#[test]
fn a_log_ends_as_its_game_did() {
    let temp = tempdir().unwrap();
    let here = temp.path();
    report(here, "greedy tsumogiri --games 8 --length east --shard 2/2 --out run --logs");
    let log = fs::read_to_string(here.join("run/logs/0000005.mjson")).unwrap();
    let json = |line: Option<&str>| serde_json::from_str::<Value>(line.unwrap()).unwrap();
    assert_eq!(json(log.lines().next())["names"][1], "greedy");
    let result = json(games_in(here, "run").lines().nth(1));
    assert_eq!(json(log.lines().last())["scores"], result["scores"]);
}

#[test]
fn a_folder_of_version_1_opens_even_as_windows_saves_it() {
    let fixtures = Path::new(env!("CARGO_MANIFEST_DIR")).join("fixtures");
    let stored = run(&fixtures, "merge arena-v1 --json").json();
    assert_eq!(stored["games"], 8);
    assert_eq!(stored["challenger"]["placement"], 27.0 / 8.0);
    assert_eq!(stored["challenger"]["deal_in_rate"], 6.0 / 39.0);
    assert_eq!(stored["challenger"]["faults"][0]["kind"], "crash");

    let temp = tempdir().unwrap();
    for name in ["match.json", "games.jsonl"] {
        let text = fs::read_to_string(fixtures.join("arena-v1").join(name)).unwrap();
        let saved = format!("\u{feff}{}", text.trim_end().replace('\n', "\r\n"));
        fs::write(temp.path().join(name), saved).unwrap();
    }
    assert_eq!(run(temp.path(), "merge . --json").json(), stored);
}

#[test]
fn changed_weights_neither_resume_nor_merge() {
    let temp = tempdir().unwrap();
    let (here, weights) = (temp.path(), include_str!("../../fixtures/weights-v1.json"));
    let shard = |number| {
        let players = "full:without=search,weights=w.json greedy --length one --games 8";
        format!("{players} --shard {number}/2 --out run{number}")
    };
    fs::write(here.join("w.json"), weights).unwrap();
    assert_eq!(report(here, &shard(1)), report(here, &shard(1)));
    fs::write(here.join("w.json"), weights.replacen("[0.", "[1.", 1)).unwrap();
    assert_refused(here, &shard(1), "the challenger's weights file has SHA-256");
    report(here, &shard(2));
    assert_refused(here, "merge run1 run2", "the challenger's weights file has SHA-256");

    // As release 0.1.0 wrote it.
    let manifest = here.join("run1/match.json");
    let mut released: Value = fs::read_to_string(&manifest).unwrap().parse().unwrap();
    released.as_object_mut().unwrap().remove("weights_sha256").unwrap();
    fs::write(&manifest, released.to_string()).unwrap();
    assert_eq!(report(here, "merge run1 run2")["games"], 8);
    report(here, &shard(1));
}

#[test]
fn leaks_cover_the_logs_of_earlier_runs_and_a_finished_match_without_logs_refuses_them() {
    let temp = tempdir().unwrap();
    let (here, four) = (temp.path(), format!("{QUICK} --games 4"));
    let first = report(here, &format!("{four} --out logged --logs --leaks"));
    assert_eq!(first["leaks"]["games"], 4);
    assert_eq!(report(here, &format!("{four} --out logged --leaks")), first);

    report(here, &format!("{four} --out bare"));
    for option in ["--logs", "--leaks"] {
        let reason = format!("{option} cannot cover 4 games played without logs");
        assert_refused(here, &format!("{four} --out bare {option}"), &reason);
    }
    let longer = run(here, &format!("{QUICK} --games 8 --out bare --leaks --json"));
    assert!(longer.stderr.contains("--leaks cannot cover 4 games"), "{}", longer.stderr);
    assert_eq!(longer.json()["leaks"]["games"], 4);
}

#[test]
fn a_seed_too_large_for_javascript_is_a_string_and_one_stored_as_a_number_opens_exactly() {
    let temp = tempdir().unwrap();
    let (here, seed) = (temp.path(), (u64::MAX - 1).to_string());
    let arguments = format!("{QUICK} --games 4 --out run --seed {seed}");
    let first = report(here, &arguments);
    let (path, quoted) = (here.join("run/match.json"), format!("{seed:?}"));
    let manifest = fs::read_to_string(&path).unwrap();
    assert!(first["seed"] == seed && manifest.contains(&quoted), "{manifest}");
    fs::write(&path, manifest.replace(&quoted, &seed)).unwrap();
    assert_eq!(report(here, "merge run"), first);
    assert_eq!(report(here, &arguments), first);
    assert_eq!(
        report(here, &format!("{QUICK} --games 4 --seed 9007199254740991"))["seed"],
        (1_u64 << 53) - 1
    );
}

/// Writes a bot of three files in `bot`, and gives its match with `greedy`.
#[cfg(unix)]
fn scripted_bot(here: &Path) -> &'static str {
    fs::create_dir(here.join("bot")).unwrap();
    let play = format!(
        "echo started >> trace.txt\nexec '{BINARY}' play --stdio --no-log --policy $STYLE\n"
    );
    for (name, text) in [
        ("bot/run.sh", r#". "$(dirname "$0")/style.sh"; . bot/play.sh"#),
        ("bot/style.sh", "STYLE=greedy"),
        ("bot/play.sh", &play),
        ("trace.txt", "an earlier match\n"),
    ] {
        fs::write(here.join(name), text).unwrap();
    }
    "'cmd:decisions:sh bot/run.sh' greedy --length one"
}

#[cfg(unix)]
#[test]
fn an_edited_program_neither_resumes_nor_merges() {
    let temp = tempdir().unwrap();
    let (here, players) = (temp.path(), scripted_bot(temp.path()));
    let shard = |number| format!("{players} --games 8 --shard {number}/2 --out run{number}");
    // What the bot itself writes is no edit.
    assert_eq!(report(here, &shard(1)), report(here, &shard(1)));
    for name in ["bot/run.sh", "bot/style.sh", "bot/play.sh"] {
        let text = fs::read_to_string(here.join(name)).unwrap();
        fs::write(here.join(name), format!("{text}\n# edited")).unwrap();
        assert_refused(here, &shard(1), &format!("the challenger's {name} has SHA-256"));
        fs::write(here.join(name), text).unwrap();
    }
    fs::write(here.join("bot/style.sh"), "STYLE=tsumogiri").unwrap();
    report(here, &shard(2));
    assert_refused(here, "merge run1 run2", "the challenger's bot/style.sh has SHA-256");

    // As release 0.1.0 wrote it.
    let manifest = here.join("run1/match.json");
    let mut released: Value = fs::read_to_string(&manifest).unwrap().parse().unwrap();
    released.as_object_mut().unwrap().remove("program_sha256").unwrap();
    fs::write(&manifest, released.to_string()).unwrap();
    assert_eq!(report(here, "merge run1 run2")["games"], 8);
    report(here, &shard(1));
}

#[cfg(unix)]
#[test]
fn a_program_edited_during_its_match_stops_it() {
    let temp = tempdir().unwrap();
    let (here, players) = (temp.path(), scripted_bot(temp.path()));
    let child = start(here, &format!("{players} --games 10000 --out run"));
    wait_until(|| !games_in(here, "run").is_empty());
    fs::write(here.join("bot/style.sh"), "STYLE=tsumogiri").unwrap();
    let stopped = Run::from(child.wait_with_output().unwrap());
    assert_eq!(stopped.status, Some(1));
    assert!(stopped.stderr.contains("bot/style.sh has been changed"), "{}", stopped.stderr);
}
