//! Numer0n at the terminal.

use anyhow::{bail, ensure};
use rand::RngExt;

use crate::cli::sim::dialogue::{Talk, ask, say};
use crate::cli::ui::counted;
use crate::sims::numeron::{Agent, Code, Game, Knowledge, Reply};
use crate::stats::Generator;

/// The adviser lists the candidates once there are this few.
const LISTED_CANDIDATES: usize = 8;

/// The user and the computer call in turn, the user first.
pub(super) fn duel(game: Game, agent: Agent, rng: &mut Generator) -> Talk {
    say(format!("{} Type quit to leave.", describe(game)))?;
    let our_secret = game.code(rng.random_range(0..game.size()));
    let their_secret = ask("Your secret:", |text| game.parse(text))?;
    let (mut they_know, mut we_know) = (Knowledge::new(game), Knowledge::new(game));
    let mut turn = 0;
    loop {
        turn += 1;
        let call = ask(&format!("Turn {turn}, your call:"), |text| game.parse(text))?;
        answer("You call", call, our_secret, &mut they_know)?;
        if call == our_secret {
            return say(format!("You win in {}.", counted(turn, "call")));
        }
        let call = agent.call(&mut we_know, rng);
        answer("I call", call, their_secret, &mut we_know)?;
        if call == their_secret {
            return say(format!("I win in {}. My secret was {our_secret}.", counted(turn, "call")));
        }
    }
}

fn answer(caller: &str, call: Code, secret: Code, known: &mut Knowledge) -> Talk {
    let reply = secret.reply_to(call);
    *known = known.after(call, reply).expect("the secret fits its own replies");
    say(format!("  {caller:>8} {call}: {reply}, {} left", candidates(known)))
}

/// A reply that the user has reported, and what was known after it.
struct Clue {
    call: Code,
    reply: Reply,
    known: Knowledge,
}

enum Report {
    Reply(Code, Reply),
    Undo,
}

/// Suggests calls, and is told the replies.
pub(super) fn assist(game: Game, agent: Agent, rng: &mut Generator) -> Talk {
    say(describe(game))?;
    say("Type each reply as EAT and BITE (1 0). If you made another call, put it first")?;
    say(format!("({} 1 0). You can also type undo or quit.", game.code(game.size() - 1)))?;
    let mut start = Knowledge::new(game);
    let mut clues: Vec<Clue> = Vec::new();
    loop {
        let turn = clues.len() + 1;
        let known = clues.last_mut().map_or(&mut start, |clue| &mut clue.known);
        let suggestion = agent.call(known, rng);
        say(format!("\nTurn {turn}: {}", advice(known, suggestion)))?;
        let Report::Reply(call, reply) = ask("Reply:", |text| read_report(game, suggestion, text))?
        else {
            if clues.pop().is_none() {
                say("  There is nothing to undo.")?;
            }
            continue;
        };
        match known.after(call, reply) {
            None => say(contradiction(game, &clues, call, reply))?,
            Some(_) if reply == game.winning_reply() => {
                return say(format!("Solved: {call}, in {}.", counted(turn as u64, "call")));
            }
            Some(known) => clues.push(Clue { call, reply, known }),
        }
    }
}

fn advice(known: &Knowledge, call: Code) -> String {
    let listed = match known.candidates() {
        [only] => return format!("the secret is {only}. Call {only}."),
        few if few.len() <= LISTED_CANDIDATES => {
            format!(" ({})", few.iter().map(Code::to_string).collect::<Vec<_>>().join(" "))
        }
        _ => String::new(),
    };
    format!("{}{listed}. Call {call} for {:.2} bits.", candidates(known), known.information(call))
}

/// Reads `1 0`, `1-0`, `1e0b` or `1 eat 0 bite`, with or without a call before it.
fn read_report(game: Game, suggestion: Code, text: &str) -> anyhow::Result<Report> {
    if matches!(text, "undo" | "u") {
        return Ok(Report::Undo);
    }
    let (call, [eat, bite]) = match read_counts(text) {
        Some(counts) => (suggestion, counts),
        None => {
            let split = text.split_once(is_gap);
            let report = split.and_then(|(call, rest)| Some((call, read_counts(rest)?)));
            let Some((call, counts)) = report else { bail!("give EAT then BITE, as in 1 0") };
            (game.parse(call)?, counts)
        }
    };
    let reply = Reply { eat, bite };
    ensure!(game.allows(reply), "no call can get {reply}");
    Ok(Report::Reply(call, reply))
}

fn is_gap(c: char) -> bool {
    c.is_whitespace() || ",-/:".contains(c)
}

fn read_counts(text: &str) -> Option<[usize; 2]> {
    let compact: String = text.chars().filter(|&c| !is_gap(c)).collect();
    let mut rest = compact.as_str();
    let mut count = |unit: &str| {
        let (digit, after) = rest.split_at_checked(1)?;
        rest = after.strip_prefix(unit).or(after.strip_prefix(&unit[..1])).unwrap_or(after);
        digit.parse().ok()
    };
    let counts = [count("eat")?, count("bite")?];
    rest.is_empty().then_some(counts)
}

/// Names the earlier turns that could be the wrong one: those whose removal leaves a secret.
fn contradiction(game: Game, clues: &[Clue], call: Code, reply: Reply) -> String {
    let fitting = Knowledge::new(game).after(call, reply);
    let mut suspects: Vec<usize> = (fitting.iter().flat_map(Knowledge::candidates))
        .filter_map(|secret| {
            let mut broken = (1..).zip(clues).filter(|(_, c)| secret.reply_to(c.call) != c.reply);
            broken.next().filter(|_| broken.next().is_none()).map(|(turn, _)| turn)
        })
        .collect();
    suspects.sort_unstable();
    suspects.dedup();
    let turns: Vec<_> = suspects.iter().map(usize::to_string).collect();
    let others = match turns.len() {
        0 => "several earlier ones are".to_owned(),
        _ => format!("the one in turn {} is", turns.join(" or ")),
    };
    format!(
        "  No secret fits: {reply} for {call} contradicts the earlier replies.\n  \
         Either it is wrong (type it again) or {others} (type undo)."
    )
}

fn describe(game: Game) -> String {
    let last = game.symbols() - 1;
    format!("A code is {} from 0 to {last:X}.", counted(game.digits() as u64, "distinct symbol"))
}

fn candidates(known: &Knowledge) -> String {
    counted(known.candidates().len() as u64, "candidate")
}
