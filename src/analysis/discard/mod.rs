//! What should I discard?

mod solo;
mod table;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};

use super::reason::Context;
use super::{Claim, Comparison, Live, Need, ScoreSheet, Stop, rival, score};
use crate::game::{Board, Prizes, Setup, SetupError};
use crate::model::Weights;
use crate::policy::{Candidate, Seen};
use crate::scoring::Circumstances;
use crate::search::{Analyser, Goal, SearchRoot};
use crate::shanten::{shanten_among, upgrades};
use crate::tiles::KindSet;

/// What the rest of the table does.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Model {
    /// Opponents, who may win first or win off us, and whose discards we may claim.
    #[default]
    Table,
    /// Nothing: we draw alone, with no calls, no ron and no risk.
    Solo,
}

/// How [`discard`] analyses.
#[derive(Debug, Clone, Default, PartialEq)]
#[non_exhaustive]
pub struct DiscardSettings {
    /// What to play for.
    pub goal: Goal,
    /// What the rest of the table does.
    pub model: Model,
    /// For the solo model: [`AnalysisSettings::exchanges`](crate::AnalysisSettings::exchanges).
    pub exchanges: Option<u8>,
    /// Whether to fill in [`Candidate::by_draws`].
    pub by_draws: bool,
    /// What the places pay, where the position has scores.
    pub prizes: Prizes,
    /// How many times to play out each of the three best moves; 0 for not at all.
    pub play_outs: u32,
    /// What the hidden tiles of those play-outs follow from.
    pub seed: u64,
    /// Once it is requested, the answer is [`SetupError::Stopped`].
    pub(crate) stop: Stop,
    /// For the table model: other weights than the shipped ones.
    pub(crate) weights: Option<Arc<Weights>>,
}

/// The answer of [`discard`]. As JSON it has the keys of `oshihiki discard --json`, but for the
/// `reason` in words.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Advice {
    /// The position that was asked about.
    pub setup: Setup,
    /// The settings that it was asked with.
    pub settings: DiscardSettings,
    /// The shanten of the hand as given; -1 if it is complete.
    pub shanten: i8,
    /// Every way to play the hand, best first. There is at least one.
    pub candidates: Vec<Candidate>,
    /// How many candidates, from the first, are level to the precision that is shown.
    pub tied: usize,
    /// Why the first beats the one after those, if there is one.
    pub comparison: Option<Comparison>,
    /// The self-draw, if the hand is complete and has a yaku.
    pub score: Option<ScoreSheet>,
    /// In the last hand, if scores are given: what each better place needs.
    pub needs: Option<Vec<Need>>,
    /// The exchanges that the solo model searched. The table model sets its own.
    pub exchanges: Option<u8>,
    /// The hands looked at.
    pub nodes: usize,
    /// The board, under the table model.
    pub(crate) board: Option<Board>,
}

/// What a model makes of a position.
struct Ranking {
    candidates: Vec<Candidate>,
    exchanges: Option<u8>,
    nodes: usize,
    root: SearchRoot,
    board: Option<Board>,
}

/// Ranks every discard of a hand of 14 tiles, with riichi and without, and among three its north. It
/// values a hand of 13 as it stands. With scores or a tile on offer it ranks every legal move. A hand with whole sets left
/// out, such as `23m99s1z`, gets [`Goal::Tiles`].
///
/// ```
/// use oshihiki::Setup;
/// use oshihiki::analysis::{DiscardSettings, discard};
///
/// let advice = discard(&Setup::new("234m406p3478s4777z".parse()?), &DiscardSettings::default())?;
/// assert_eq!(advice.candidates[0].discard, Some("N".parse()?));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// If the position is impossible.
pub fn discard(setup: &Setup, settings: &DiscardSettings) -> Result<Advice, SetupError> {
    discard_with(&mut Analyser::stopped_by(&settings.stop), setup, settings)
}

/// [`discard`], reusing the memory of `analyser`.
pub(crate) fn discard_with(
    analyser: &mut Analyser,
    setup: &Setup,
    settings: &DiscardSettings,
) -> Result<Advice, SetupError> {
    let goal = if setup.is_short() && !setup.has_table() { Goal::Tiles } else { settings.goal };
    let prizes = settings.prizes.among(setup.players());
    let settings = DiscardSettings { goal, prizes, ..settings.clone() };
    let Ranking { candidates, exchanges, nodes, root, board } = match (settings.model, goal) {
        (Model::Solo, _) | (_, Goal::Tiles) => solo::rank(analyser, setup, &settings)?,
        (Model::Table, _) => table::rank(setup, &settings)?,
    };
    if settings.stop.is_requested() {
        return Err(SetupError::Stopped);
    }
    let standings = board.as_ref().filter(|_| setup.scores.is_some());
    let mut advice = Advice {
        setup: Setup { draws: root.draws, ..setup.clone() },
        settings,
        shanten: shanten_among(setup.hand, setup.players()),
        tied: rival::tied(&candidates),
        candidates,
        comparison: None,
        score: self_draw(setup, board.as_ref()),
        needs: standings.filter(|board| board.is_last_hand()).map(Need::all),
        exchanges,
        nodes,
        board,
    };
    let (best, board) = (&advice.candidates[0], advice.board.as_ref());
    let context = Context { root: &root, board, knows_scores: setup.scores.is_some() };
    advice.comparison = advice
        .rival()
        .map(|other| context.compare(best, other, advice.are_comparable(best, other)));
    Ok(advice)
}

impl Advice {
    /// The move that the best is set against: the other answer to a call, or else the next that is
    /// not level with it.
    pub fn rival(&self) -> Option<&Candidate> {
        rival::rival(&self.candidates)
    }

    /// Whether the ranking is by placement.
    pub(crate) fn is_for_placement(&self) -> bool {
        self.candidates[0].placement.is_some()
    }

    /// Whether the figures are those of the table model.
    pub(crate) fn is_at_table(&self) -> bool {
        self.exchanges.is_none()
    }

    /// A narrowed solo search comes out low, so its figures say nothing beside an exact one's.
    pub(crate) fn are_comparable(&self, one: &Candidate, other: &Candidate) -> bool {
        self.is_at_table() || one.narrowed == other.narrowed
    }
}

impl Serialize for Advice {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut keys = serializer.serialize_map(None)?;
        keys.serialize_entry("hand", &self.setup.hand.to_string())?;
        keys.serialize_entry("shanten", &self.shanten)?;
        keys.serialize_entry("draws", &self.setup.draws)?;
        keys.serialize_entry("goal", &self.settings.goal)?;
        keys.serialize_entry("model", &self.settings.model)?;
        keys.serialize_entry("exchanges", &self.exchanges)?;
        keys.serialize_entry("nodes", &self.nodes)?;
        keys.serialize_entry("candidates", &self.candidates)?;
        keys.serialize_entry("score", &self.score)?;
        keys.serialize_entry("comparison", &self.comparison)?;
        if self.is_for_placement() {
            keys.serialize_entry("prizes", &self.settings.prizes)?;
        }
        if let Some(needs) = &self.needs {
            keys.serialize_entry("needs", needs)?;
        }
        keys.end()
    }
}

/// Fills in the facts of the `candidates`, and counts their useful tiles and upgrades one by one.
fn describe(candidates: &mut [Candidate], root: &SearchRoot, seen: &Seen<'_>, goal: Goal) {
    Candidate::describe(candidates, root, seen);
    for candidate in candidates {
        // A hand in riichi cannot change.
        let can_change = !candidate.is_riichi() && !root.circumstances.riichi;
        let kinds = match candidate.after {
            Some((hand, _)) if can_change => upgrades(hand, &root.unseen, root.players()),
            _ => KindSet::EMPTY,
        };
        candidate.live = candidate.useful_count.map(|_| Live::each(candidate.useful, root));
        candidate.upgrades = Some(Live::each(kinds, root));
        candidate.upgrade_count = Some(root.unseen.total(kinds));
        if goal != Goal::Tiles {
            candidate.riichi = Some(candidate.is_riichi());
            candidate.searched = Some(candidate.points.is_some());
        }
    }
}

fn self_draw(setup: &Setup, board: Option<&Board>) -> Option<ScoreSheet> {
    let known = board.map_or(setup.circumstances(), |board| board.circumstances_of(board.seat()));
    let claim = Claim {
        circumstances: Circumstances {
            self_draw: true,
            ippatsu: board.is_some_and(|board| board.me().has_ippatsu()),
            last_tile: setup.wall.unwrap_or(setup.draws) == 0,
            ..known
        },
        honba: setup.honba,

        sticks: board.map_or(setup.sticks, |board| board.situation().sticks),
        ..Claim::new(setup.drawn_tile()?)
    };
    score(setup, &claim).ok()
}
