//! The `meta` that hosts built for Mortal show: a value for each move, under Mortal's numbering.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use crate::analysis::{Candidate, Verdict};
use crate::game::{Action, Board};
use crate::locale::{Language, percent};
use crate::mjai::{Dialect, Outgoing};
use crate::policy::Decision;
use crate::tiles::{MeldKind, Players};

/// What a blunder takes off a move's value. Under a softmax a slip then gets about half the share of
/// the best move, and a mistake a seventeenth of it.
const BLUNDER: f32 = 11.4;
/// The moves on Akagi's card.
const SHOWN: usize = 5;

/// The first of the numbers after those that discard a kind.
const RED_FIVES: usize = 34;
const RIICHI: usize = 37;
const CHI: usize = 38;

/// The numbers that differ from game to game. Nine terminals and then the pass follow the win.
#[derive(Debug, Clone, Copy)]
struct Numbering {
    pon: usize,
    kan: usize,
    north: Option<usize>,
    win: usize,
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Meta {
    /// The host shows softmax(value / temperature).
    pub(crate) temperature: f32,
    pub(crate) language: Language,
}

impl Numbering {
    fn of(players: Players, dialect: Dialect) -> Self {
        match players {
            Players::Four => Self { pon: 41, kan: 42, north: None, win: 43 },
            // Akagi 2 and MahjongCopilot.
            Players::Three if dialect.is_padded => {
                Self { pon: 38, kan: 39, north: Some(40), win: 41 }
            }
            // mortal-sanma.
            Players::Three => Self { north: Some(38), pon: 39, kan: 40, win: 41 },
        }
    }

    fn number(self, action: Action) -> Option<usize> {
        Some(match action {
            Action::Discard { tile, .. } if tile.is_red() => {
                RED_FIVES + tile.kind().suit() as usize
            }
            Action::Discard { tile, .. } => tile.kind().index(),
            Action::Riichi => RIICHI,
            Action::Meld(meld) => match meld.kind() {
                // By how many of the run's tiles are below the called one.
                MeldKind::Chi => {
                    let called = meld.tiles()[0].kind();
                    CHI + meld.tiles().iter().filter(|tile| tile.kind() < called).count()
                }
                MeldKind::Pon => self.pon,
                MeldKind::OpenKan | MeldKind::AddedKan | MeldKind::ClosedKan => self.kan,
            },
            Action::North => self.north?,
            Action::Win => self.win,
            Action::NineTerminals => self.win + 1,
            Action::Pass => self.win + 2,
        })
    }
}

/// The kind of a kan on our own turn, where there may be several.
fn own_kan(action: Action) -> Option<usize> {
    let Action::Meld(meld) = action else { return None };
    matches!(meld.kind(), MeldKind::AddedKan | MeldKind::ClosedKan)
        .then(|| meld.tiles()[0].kind().index())
}

/// The moves that have a number, each with the value of the best way to make it.
fn masked(values: &[(Action, f32)], number: impl Fn(Action) -> Option<usize>) -> Option<Value> {
    let by_number: BTreeMap<_, _> =
        values.iter().rev().filter_map(|&(action, value)| Some((number(action)?, value))).collect();
    let mask = by_number.keys().fold(0_u64, |mask, bit| mask | 1 << bit);
    (mask != 0)
        .then(|| json!({"q_values": Vec::from_iter(by_number.into_values()), "mask_bits": mask}))
}

impl Meta {
    /// For an answer that makes no choice.
    pub(super) fn idle(self, reply: Outgoing) -> Outgoing {
        reply.with("meta", json!({"mask_bits": 0}))
    }

    /// Adds to the `reply` that plays `action`. Akagi wants a riichi's tile at once.
    pub(super) fn add(
        self,
        reply: Outgoing,
        action: Action,
        board: &Board,
        decision: &Decision,
        dialect: Dialect,
    ) -> Outgoing {
        let verdict = Verdict::ahead(board, decision, None);
        let mut values = Vec::<(Action, f32)>::new();
        let ranked = verdict
            .candidates
            .iter()
            .map(|candidate| (candidate.action, verdict.severity_of(candidate)));
        for (action, severity) in ranked.chain(board.legal_actions().map(|action| (action, None))) {
            let above = values.last().map(|&(_, value)| value);
            let value = match (severity, above) {
                (Some(severity), _) => -severity * BLUNDER * self.temperature,
                // A move with no cost comes a little after the one above it.
                (None, Some(above)) => above - self.temperature,
                (None, None) => 0.0,
            };
            if board.is_legal(action) {
                // The sum turns -0 into 0.
                values.push((action, value.min(above.unwrap_or(0.0)) + 0.0));
            }
        }
        let numbering = Numbering::of(board.players(), dialect);
        let Some(mut meta) = masked(&values, |action| numbering.number(action)) else {
            return self.idle(reply);
        };
        // Mortal counts it anew after a discard or a call, and not at a draw.
        meta["shanten"] = board.distance(board.hand_before_draw()).shanten().max(0).into();
        meta["at_furiten"] = board.is_furiten().into();
        meta["show"] = self.card(&verdict, board);
        if let Some(kans) = masked(&values, own_kan) {
            meta["kan_select"] = kans;
        }
        let riichi = verdict.candidates.iter().find(|candidate| candidate.action == Action::Riichi);
        let tile =
            if action == Action::Riichi { riichi.and_then(|riichi| riichi.discard) } else { None };
        reply.with_some("pai", tile).with("meta", meta)
    }

    fn card(self, verdict: &Verdict, board: &Board) -> Value {
        let language = self.language;
        let weight =
            |candidate: &Candidate| Some((-verdict.severity_of(candidate)? * BLUNDER).exp());
        let total: f32 = verdict.candidates.iter().filter_map(weight).sum();
        let item = |candidate: &Candidate| {
            let meld = if let Action::Meld(meld) = &candidate.action { meld.tiles() } else { &[] };
            let tiles = Vec::from_iter(meld.iter().copied().chain(candidate.discard));
            let share = weight(candidate).map(|weight| percent(weight / total));
            json!({"label": language.move_name(candidate), "pais": tiles, "value": share})
        };
        let mut items = Vec::from_iter(verdict.candidates.iter().take(SHOWN).map(item));
        items[0]["note"] = verdict
            .runner_up(board)
            .map(|(other, why)| language.comparison(&why, verdict.best(), other))
            .into();
        json!({"title": "oshihiki", "items": items})
    }
}
