//! The JSON form of a decision, shared by transcripts and every command's `--json`.

use serde::{Deserialize, Serialize};

use crate::game::Action;
use crate::policy::{Candidate, Decision};
use crate::tiles::MeldKind;

/// A [`Candidate`] as JSON. A figure that the policy did not give is left out.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct CandidateView {
    /// The move in words, such as `riichi, discard 3m`.
    #[serde(rename = "move")]
    text: String,
    action: String,
    /// A meld's tiles, the called one first and an added one last.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    tiles: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    discard: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    shanten: Option<i8>,
    #[serde(skip_serializing_if = "Option::is_none")]
    useful: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    useful_count: Option<u8>,
    #[serde(skip_serializing_if = "Option::is_none")]
    tenpai: Option<f32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    win: Option<f32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    mean_win: Option<f32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    points: Option<f32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    placement: Option<f32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    danger: Option<[Option<f32>; 4]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    loss: Option<f32>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    folding: bool,
}

impl CandidateView {
    /// All of a decision's candidates, best first.
    pub(crate) fn all(decision: &Decision) -> Vec<Self> {
        decision.candidates().iter().map(Self::from).collect()
    }
}

impl From<&Candidate> for CandidateView {
    fn from(candidate: &Candidate) -> Self {
        let counted = candidate.shanten.is_some() || !candidate.useful.is_empty();
        Self {
            text: candidate.to_string(),
            action: action_name(candidate.action).into(),
            tiles: match candidate.action {
                Action::Meld(meld) => meld.tiles().iter().map(ToString::to_string).collect(),
                _ => Vec::new(),
            },
            discard: candidate.discard().map(|tile| tile.to_string()),
            shanten: candidate.shanten,
            useful: counted.then(|| candidate.useful.map(|kind| kind.to_string()).collect()),
            useful_count: counted.then_some(candidate.useful_count),
            tenpai: candidate.tenpai,
            win: candidate.win,
            mean_win: candidate.mean_win,
            points: candidate.points,
            placement: candidate.placement,
            danger: candidate.danger.map(|danger| danger.0.map(Some)),
            loss: candidate.loss,
            folding: candidate.folding,
        }
    }
}

fn action_name(action: Action) -> &'static str {
    match action {
        Action::Discard { .. } => "discard",
        Action::Riichi => "riichi",
        Action::Meld(meld) => match meld.kind() {
            MeldKind::Chi => "chi",
            MeldKind::Pon => "pon",
            MeldKind::OpenKan => "open_kan",
            MeldKind::AddedKan => "added_kan",
            MeldKind::ClosedKan => "closed_kan",
        },
        Action::Win => "win",
        Action::NineTerminals => "nine_terminals",
        Action::Pass => "pass",
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tiles::literal::{kinds, tile};

    #[test]
    fn only_the_figures_given_are_written() {
        let riichi = Candidate {
            then_discard: Some(tile("0m")),
            shanten: Some(0),
            useful: kinds("3p1z"),
            useful_count: 5,
            win: Some(0.4),
            ..Candidate::new(Action::Riichi)
        };
        let json = |candidate| serde_json::to_string(&CandidateView::from(&candidate)).unwrap();
        assert_eq!(
            json(riichi),
            r#"{"move":"riichi, discard 5mr","action":"riichi","discard":"5mr","shanten":0,"useful":["3p","E"],"useful_count":5,"win":0.4}"#
        );
        assert_eq!(json(Candidate::new(Action::Pass)), r#"{"move":"pass","action":"pass"}"#);
    }
}
