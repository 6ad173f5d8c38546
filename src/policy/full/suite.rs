//! Scores `full` on `fixtures/positions.tsv`.

use crate::analysis::Question;
use crate::game::{Action, Board};
use crate::policy::{Candidate, PlayerSpec};
use crate::tiles::MeldKind;
use crate::tiles::literal::tile;

const POSITIONS: &str = include_str!("../../../fixtures/positions.tsv");
/// In the order of the table in `docs/strength.md`.
const TOPICS: [&str; 6] = ["efficiency", "value", "call", "riichi", "push-fold", "last-hand"];

struct Position {
    line: &'static str,
    topic: &'static str,
    board: Board,
    answers: &'static str,
    is_marked_as_miss: bool,
}

fn positions() -> impl Iterator<Item = Position> {
    POSITIONS.lines().filter(|line| !line.starts_with('#')).skip(1).map(|line| {
        let [topic, hand, table, answers, miss, _why] = Vec::from_iter(line.split('\t'))[..] else {
            panic!("{line}")
        };
        let question = Question::typed(&format!("{hand} {table}"));
        let setup = question.or(&Question::typed("- wind=S turn=5 dora=4z")).setup().expect(line);
        let board = Board::from_setup(&setup).expect(line);
        Position { line, topic, board, answers, is_marked_as_miss: miss == "miss" }
    })
}

fn is_answer(answer: &str, candidate: &Candidate) -> bool {
    let meld = if let Action::Meld(meld) = candidate.action { Some(meld.kind()) } else { None };
    match answer {
        "win" => candidate.action == Action::Win,
        "pass" => candidate.action == Action::Pass,
        "abort" => candidate.action == Action::NineTerminals,
        "riichi" => candidate.action == Action::Riichi,
        "dama" => candidate.action.discarded().is_some() && candidate.shanten == Some(0),
        "chi" => meld == Some(MeldKind::Chi),
        "pon" => meld == Some(MeldKind::Pon),
        discard => candidate.discard == Some(tile(discard)),
    }
}

/// Marking one more miss is not enough to pass: the published scores must then fall too.
#[test]
fn full_finds_the_positions_that_the_docs_say() {
    let mut player = PlayerSpec::default().build();
    let (mut scores, mut changed) = ([(0, 0); TOPICS.len()], Vec::new());
    for Position { line, topic, board, answers, is_marked_as_miss } in positions() {
        let decision = player.decide(&board);
        let is_right = |candidate| answers.split(' ').any(|answer| is_answer(answer, candidate));
        let right = decision.candidates().iter().filter(|candidate| is_right(candidate)).count();
        assert!((1..decision.candidates().len()).contains(&right), "no choice is tested: {line}");
        let best = &decision.candidates()[0];
        let (found, asked) =
            &mut scores[TOPICS.iter().position(|&known| known == topic).expect(line)];
        (*found, *asked) = (*found + usize::from(is_right(best)), *asked + 1);
        if is_right(best) == is_marked_as_miss {
            changed.push(format!("now {best}: {line}"));
        }
    }
    assert!(changed.is_empty(), "these have changed:\n{}", changed.join("\n"));
    let row = scores.map(|(found, asked)| format!("{found} of {asked}")).join(" | ");
    assert!(include_str!("../../../docs/strength.md").contains(&format!("| {row} |")), "{row}");
}
