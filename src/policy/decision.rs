//! A choice, with the numbers behind it.

use std::fmt;

use crate::game::Action;
use crate::scoring::Exposed;
use crate::search::SearchRoot;
use crate::tiles::{BySeat, Hand, KindSet, Tile};

/// Every action that a policy weighed, best first.
#[derive(Debug, Clone, PartialEq)]
pub struct Decision {
    candidates: Vec<Candidate>,
}

impl Decision {
    /// A decision among `candidates`, which are given best first; `None` if there are none.
    pub fn new(candidates: Vec<Candidate>) -> Option<Self> {
        (!candidates.is_empty()).then_some(Self { candidates })
    }

    /// The action to play.
    pub fn action(&self) -> Action {
        self.candidates[0].action
    }

    /// The candidates, best first. There is at least one.
    pub fn candidates(&self) -> &[Candidate] {
        &self.candidates
    }

    /// Puts `ranked` first, then any other of the `legal` actions.
    pub(super) fn completing(mut ranked: Vec<Candidate>, legal: &[Action]) -> Self {
        for &action in legal {
            if ranked.iter().all(|candidate| candidate.action != action) {
                ranked.push(Candidate::new(action));
            }
        }
        Self::new(ranked).unwrap_or_else(|| Action::Pass.into())
    }
}

/// A decision that weighed nothing else.
impl From<Action> for Decision {
    fn from(action: Action) -> Self {
        Self { candidates: vec![Candidate::new(action)] }
    }
}

/// One action and what a policy expects of it. A policy fills in the figures that it has.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Candidate {
    /// The action.
    pub action: Action,
    /// The discard that follows a riichi, chi or pon. Each choice of it is its own candidate.
    pub then_discard: Option<Tile>,
    /// The shanten afterwards.
    pub shanten: Option<i8>,
    /// The draws that would then lower it.
    pub useful: KindSet,
    /// How many of those are unseen.
    pub useful_count: u8,
    /// The chance of reaching tenpai.
    pub tenpai: Option<f32>,
    /// How often that tenpai waits on six or more unseen tiles.
    pub good_wait: Option<f32>,
    /// The chance of winning the hand.
    pub win: Option<f32>,
    /// The mean value of those wins, in points.
    pub mean_win: Option<f32>,
    /// The expected gain from this hand, in points.
    pub points: Option<f32>,
    /// The expected placement points at the end of the game. Where a policy gives this, it ranks
    /// by it.
    pub placement: Option<f32>,
    /// The chance that the tile let go deals in, to each seat.
    pub danger: Option<BySeat<f32>>,
    /// The mean cost of such a deal-in, in points.
    pub loss: Option<f32>,
    /// Whether the figures are those of giving up the hand.
    pub folding: bool,
}

impl Candidate {
    /// A candidate with no figures.
    pub fn new(action: Action) -> Self {
        Self {
            action,
            then_discard: None,
            shanten: None,
            useful: KindSet::EMPTY,
            useful_count: 0,
            tenpai: None,
            good_wait: None,
            win: None,
            mean_win: None,
            points: None,
            placement: None,
            danger: None,
            loss: None,
            folding: false,
        }
    }

    /// The tile that this candidate discards, at once or after its declaration.
    pub(crate) fn discard(&self) -> Option<Tile> {
        self.action.discarded().or(self.then_discard)
    }

    /// The hand that a move leaves about to draw. A library user's policy may list moves that cannot
    /// be made, and those have none.
    pub(crate) fn hand_after(&self, root: &SearchRoot) -> Option<(Hand, Exposed)> {
        let (consumed, exposed) = match &self.action {
            Action::Discard { .. } | Action::Riichi | Action::Pass => (&[][..], root.exposed),
            Action::Meld(meld) if !meld.is_kan() && root.hand.len() > 1 => {
                (meld.consumed(), root.exposed.with(meld))
            }
            Action::Meld(_) | Action::Win | Action::NineTerminals => return None,
        };
        let mut gone = consumed.iter().copied().chain(self.discard());
        let hand = gone.try_fold(root.hand, Hand::try_without).ok()?;
        (hand.len() % 3 == 1).then_some((hand, exposed))
    }
}

/// The move, such as `riichi, discard 3m`.
impl fmt::Display for Candidate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.then_discard {
            Some(tile) => f.pad(&format!("{}, discard {tile}", self.action)),
            None => self.action.fmt(f),
        }
    }
}
