//! Other programs as players.

use tempfile::tempdir;

use super::*;

/// `command` as one argument.
fn program(command: &str) -> String {
    shlex::try_quote(&format!("cmd:{command}")).unwrap().into()
}

#[test]
fn a_player_fares_the_same_in_process_as_behind_any_dialect() {
    let (temp, player) = (tempdir().unwrap(), "greedy:noise=0.2");
    let games = |challenger: &str, name: usize| {
        report(
            temp.path(),
            &format!("{challenger} {player} --games 2 --split 2v2 --length east --out {name}"),
        );
        std::fs::read_to_string(temp.path().join(format!("{name}/games.jsonl"))).unwrap()
    };
    let expected = games(player, 0);
    let play = format!("{} play --no-log --policy {player}", shlex::try_quote(BINARY).unwrap());
    let commands = [
        format!("{play} --stdio"),
        format!("{play} --stdio --reply all --seat {{seat}}"),
        format!("batch:{play} --stdio"),
        format!("{play} {{url}}"),
    ];
    for (command, name) in commands.iter().zip(1..) {
        assert_eq!(games(&program(command), name), expected, "{command}");
    }
}

#[test]
fn a_client_that_never_joins_is_a_crash() {
    let client = program(&format!("{} no-such-command {{url}}", shlex::try_quote(BINARY).unwrap()));
    let run = run(Path::new("."), &format!("greedy {client} --games 2 --split 2v2 --length one"));
    assert_eq!(run.status, Some(1));
    assert!(run.stdout.contains("crashed 4 times") && run.stdout.contains("| error: unrecognized"));
}

#[cfg(unix)]
mod scripted {
    use std::fs;

    use super::*;

    /// A shell script as the challenger, in one set of single hands.
    fn script(folder: &Path, dialect: &str, text: &str) -> String {
        fs::write(folder.join("bot.sh"), text).unwrap();
        let player = program(&format!("{dialect}sh bot.sh {{seat}}"));
        format!("{player} greedy --games 4 --length one")
    }

    /// Discards what it draws. It prints `$FORM` with the move, and `$OTHERWISE` for other lines.
    const DISCARDER: &str = r#"
        while read -r line; do
            case $FRAME$line in ']['*) ;; ']'*) exit 1;; '['*) exit 1;; esac
            case ${line##*'{"type":"tsumo"'} in
                ",\"actor\":$1,\"pai\":"*'"type":"dahai","actor":'"$1"*|*'"type":"end_'*) printf "$OTHERWISE";;
                ",\"actor\":$1,\"pai\":"*)
                    tile=${line##*'{"type":"tsumo"'}; tile=${tile#*'"pai":"'}; tile=${tile%%'"'*}
                    printf "$FORM" "{\"type\":\"dahai\",\"actor\":$1,\"pai\":\"$tile\"}";;
                *'"can_act":false'*) ;;
                *'"possible_actions"'*) printf "$FORM" '{"type":"none"}';;
                *) printf "$OTHERWISE";;
            esac
        done"#;

    #[test]
    fn each_dialect_is_found_in_a_program_that_speaks_no_other() {
        let temp = tempdir().unwrap();
        let expected = report(temp.path(), "tsumogiri greedy --games 4 --length one");
        let none = r#"'{"type":"none"}\n'"#;
        for (dialect, settings) in [
            ("all", format!(r"FORM='%s\n' OTHERWISE={none}")),
            ("decisions", r"FORM='%s\n' OTHERWISE=".into()),
            ("akochan", r"FORM='[%s]\n' OTHERWISE=".into()),
            ("batch", format!(r"FORM='%s\n' OTHERWISE={none} FRAME=']'")),
        ] {
            let arguments = script(temp.path(), "", &format!("{settings}\n{DISCARDER}"));
            let run = run(temp.path(), &format!("{arguments} --json -v"));
            assert!(run.stderr.contains(&format!("the {dialect} dialect")), "{}", run.stderr);
            assert_eq!(
                (run.status, &run.json()["field"]),
                (Some(0), &expected["field"]),
                "{}",
                run.stderr
            );
        }
    }

    #[test]
    fn a_faulty_program_is_named_and_counted_and_its_seat_plays_on() {
        let temp = tempdir().unwrap();
        let expected = report(temp.path(), "tsumogiri greedy --games 4 --length one");
        for (text, timeout, kind, message) in [
            ("exit 3", 60.0, "crash", "exit status: 3"),
            ("sleep 600 & exit 4", 60.0, "crash", "exit status: 4"),
            ("exec sleep 600", 1.0, "stall", "no answer within 1 s"),
            (r#"while read -r _; do echo '{"type":"hora"}'; done"#, 60.0, "illegal", "win"),
            ("echo Welcome; cat >/dev/null", 60.0, "illegal", "not valid JSON"),
            ("exec cat /dev/zero", 60.0, "illegal", "longer than"),
        ] {
            let noisy = format!(r"seq 30000 >&2; printf 'last\007 words' >&2; {text}");
            let arguments = script(temp.path(), "all:", &noisy);
            let run =
                run(temp.path(), &format!("{arguments} --timeout {timeout} --threads 4 --json"));
            let report = run.json();
            assert_eq!((run.status, &report["field"]), (Some(1), &expected["field"]));
            let fault = &report["challenger"]["faults"][0];
            assert_eq!((&fault["kind"], &fault["count"]), (&kind.into(), &4.into()), "{text}");
            assert!(fault["message"].as_str().unwrap().contains(message), "{fault}");
            assert!(run.stderr.contains("| 30000\n    | last\\u{7} words"), "{}", run.stderr);
        }
    }

    #[test]
    fn a_program_that_cannot_start_ends_the_match_at_once_and_a_silent_one_gets_a_hint() {
        let temp = tempdir().unwrap();
        let crash = script(temp.path(), "", "echo no such module >&2; exit 1");
        assert_refused(temp.path(), &crash, "crashed before its first move");
        assert_refused(temp.path(), &crash, "| no such module");
        let run = run(temp.path(), &(script(temp.path(), "", "exec sleep 60") + " --timeout 0.2"));
        assert!(run.stderr.contains("made no first move in any dialect"), "{}", run.stderr);
        assert!(run.stdout.contains("The challenger, cmd:sh bot.sh {seat}, stalled 4 times."));
        assert!(run.stdout.contains("does it flush"), "{}", run.stdout);
    }

    #[test]
    fn a_command_without_its_prefix_and_a_third_player_are_named() {
        let here = Path::new(".");
        assert_refused(here, "'python3 bot.py' greedy", "write 'cmd:python3 bot.py'");
        assert_refused(here, "full simple greedy", r#""greedy" is a third"#);
    }

    #[test]
    fn no_process_is_left_behind_however_the_match_ends() {
        type Ending = fn(std::process::Child);
        let finish: Ending = |mut child| assert_eq!(child.wait().unwrap().code(), Some(1));
        let ctrl_c: Ending = |child| assert_eq!(interrupt(child).json()["games"], 0);
        let kill: Ending = |mut child| child.kill().and_then(|()| child.wait()).map(drop).unwrap();
        for (timeout, end) in [(1, finish), (600, ctrl_c), (600, kill)] {
            let temp = tempdir().unwrap();
            let text = "trap '' HUP INT TERM; sleep 600 & echo $$ $! >> ids; wait";
            let arguments = script(temp.path(), "all:", text);
            let child =
                start(temp.path(), &format!("{arguments} --timeout {timeout} --threads 4 --json"));
            let ids = || fs::read_to_string(temp.path().join("ids")).unwrap_or_default();
            wait_until(|| ids().lines().count() >= 4);
            end(child);
            wait_until(|| !ids().split_whitespace().any(is_running));
        }
    }

    fn is_running(id: &str) -> bool {
        let state = match fs::read_to_string(format!("/proc/{id}/stat")) {
            Ok(stat) => stat.rsplit(") ").next().unwrap().into(),
            Err(_) if cfg!(target_os = "linux") => String::new(),
            Err(_) => {
                Run::from(Command::new("ps").args(["-o", "stat=", "-p", id]).output().unwrap())
                    .stdout
            }
        };
        // A zombie is dead, though its new parent may be slow to notice.
        !state.trim().is_empty() && !state.trim().starts_with('Z')
    }
}

#[test]
fn what_a_bot_says_reaches_its_logs_and_its_review() {
    let temp = tempdir().unwrap();
    let bot = program(&format!(
        "{} play --no-log --policy greedy --stdio --meta",
        shlex::try_quote(BINARY).unwrap()
    ));
    let report = report(
        temp.path(),
        &format!("{bot} greedy --games 4 --length one --out run --logs --leaks"),
    );
    assert_eq!(report["leaks"]["games"], 4);
    let case = &report["leaks"]["worst"][0];
    let (file, seat, at) =
        (case["file"].as_str().unwrap(), case["seat"].to_string(), case["at"].as_str().unwrap());
    let replay = Command::new(BINARY)
        .current_dir(&temp)
        .args(["replay", file, "--seat", &seat, "--at", at])
        .output();
    let words = Run::from(replay.unwrap()).stdout.replace('\n', " ");
    assert!(words.contains(r#"It said: {"q_values":"#), "{words}");
}
