//! The moves that a player may choose among, in practice and in play.

use serde::Serialize;

use super::request::Refusal;
use crate::game::{Action, Board, Event};
use crate::phrase::phrase;
use crate::policy::Candidate;

/// A move that can be made, with nothing that tells how good it is.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Choice(
    #[cfg_attr(test, ts(type = r#"Pick<Candidate, "move" | "action" | "tiles" | "discard">"#))]
    serde_json::Map<String, serde_json::Value>,
);

impl Choice {
    /// A win first, a pass last, and the rest in the order of their names.
    pub(super) fn all(candidates: &[Candidate]) -> Vec<Self> {
        let mut candidates = Vec::from_iter(candidates);
        candidates.sort_by_key(|it| {
            (it.action != Action::Win, it.action == Action::Pass, it.to_string())
        });
        candidates.dedup_by_key(|candidate| candidate.to_string());
        candidates.into_iter().map(Self::of).collect()
    }

    fn of(candidate: &Candidate) -> Self {
        let keys = serde_json::json!(candidate);
        let shown = ["move", "action", "tiles", "discard"].into_iter();
        Self(shown.filter_map(|key| Some((key.into(), keys.get(key)?.clone()))).collect())
    }
}

/// A riichi comes with its discard, so that it is not declared until that is chosen.
pub(super) fn legal_moves(board: &Board) -> Vec<Candidate> {
    let mut moves = Vec::new();
    for action in board.legal_actions() {
        if action != Action::Riichi {
            moves.push(Candidate::new(action));
            continue;
        }
        let mut declared = board.clone();
        declared.apply(&Event::Riichi(board.seat())).expect("that riichi is legal");
        moves.extend(declared.discards().map(|tile| Candidate::followed_by(action, Some(tile))));
    }
    Candidate::on_board(board, &moves)
}

pub(super) fn not_a_move() -> Refusal {
    Refusal::bad(phrase!("request-not-a-move"))
}
