//! One move as every front end sees it.

use std::fmt;

use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};

use super::Simulated;
use crate::game::{Action, Board};
use crate::policy::Candidate;
use crate::scoring::{self, Circumstances, Exposed};
use crate::search::{Outlook, SearchRoot};
use crate::tiles::{BySeat, Hand, Kind, KindSet, MeldKind, Tile};

/// A move, what a player expects of it, and the facts of the hand that it leaves.
///
/// A figure that the player does not give is `None`, and is left out of the JSON. Chances run from
/// 0 to 1.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct CandidateView {
    #[serde(rename = "move")]
    name: String,
    /// The action.
    #[serde(flatten, serialize_with = "action_and_tiles")]
    pub action: Action,
    /// The tile let go, at once or after the riichi or call.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub discard: Option<Tile>,
    /// The shanten afterwards.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub shanten: Option<i8>,
    /// The draws that would then lower it (ukeire).
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "tile_names")]
    pub useful: Option<Vec<Live>>,
    /// How many of those are unseen.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub useful_count: Option<u8>,
    /// The draws that give more useful tiles at the same shanten. Only
    /// [`discard`](super::discard) counts them.
    #[serde(skip)]
    pub upgrades: Option<Vec<Live>>,
    /// The dora and red fives afterwards, melds included. Not counted for a kan or a win.
    #[serde(skip)]
    pub dora: Option<u8>,
    /// Ready, but waiting on one of our own discards.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub furiten: bool,
    /// Ready, but with no yaku on any wait: for ron if closed, and at all if open.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub no_yaku: bool,
    /// Ready without riichi, although riichi is open to it.
    #[serde(skip)]
    pub dama: bool,
    /// The chance of reaching tenpai.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tenpai: Option<f32>,
    /// How often that tenpai waits on six or more unseen tiles.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub good_wait: Option<f32>,
    /// The chance of winning the hand.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub win: Option<f32>,
    /// The mean value of those wins, in points.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mean_win: Option<f32>,
    /// The expected gain from this hand, in points.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub points: Option<f32>,
    /// The expected placement points at the end of the game. Where given, it decides the ranking.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub placement: Option<f32>,
    /// The chance of each final place, first to fourth. Only [`discard`](super::discard) gives them.
    #[serde(skip)]
    pub places: Option<[f32; 4]>,
    /// The chance that the tile let go deals in, to each seat.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub danger: Option<BySeat<f32>>,
    /// The mean cost of such a deal-in, in points.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub loss: Option<f32>,
    /// Whether the figures are those of giving up the hand.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub folding: bool,
    /// Whether [`discard`](super::discard) could not follow every line within reach, so that the
    /// figures are estimates.
    #[serde(skip)]
    pub estimated: bool,
    /// Where asked for, the same tiles later on: first with no draws left, last with all of them.
    #[serde(skip)]
    pub by_draws: Vec<Outlook>,
    /// Where asked for, how it fared when played out.
    #[serde(skip)]
    pub simulated: Option<Simulated>,
    /// The concealed tiles and the melds that it leaves, unless it is a kan or ends the hand.
    #[serde(skip)]
    pub(super) after: Option<(Hand, Exposed)>,
}

/// A kind of tile, and its unseen copies.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Live {
    /// The plain tile of that kind.
    pub tile: Tile,
    /// The unseen copies, a red one included.
    pub count: u8,
}

impl Live {
    pub(super) fn each(kinds: KindSet, root: &SearchRoot) -> Vec<Self> {
        kinds.map(|kind| Self { tile: kind.into(), count: root.unseen[kind] }).collect()
    }
}

impl CandidateView {
    /// The candidates of one decision on `board`.
    pub(crate) fn on_board(board: &Board, candidates: &[Candidate]) -> Vec<Self> {
        Self::all(&SearchRoot::of(board), board.me().discarded(), candidates)
    }

    /// The candidates of one decision, for a player who has discarded the kinds in `river`.
    pub(super) fn all(root: &SearchRoot, river: KindSet, candidates: &[Candidate]) -> Vec<Self> {
        let can_declare = |discard| {
            candidates.iter().any(|it| it.action == Action::Riichi && it.discard() == discard)
        };
        let view = |candidate: &Candidate| {
            let is_quiet = matches!(candidate.action, Action::Discard { .. } | Action::Pass);
            let dama = is_quiet && can_declare(candidate.discard());
            let mut view = Self { dama, ..Self::of_figures(root, candidate) };
            if let Some((hand, exposed)) = view.after {
                view.dora = Some(root.dora_han(&hand, &exposed));
                if candidate.shanten == Some(0) {
                    let thrown = river | view.discard.map(Tile::kind).into_iter().collect();
                    view.furiten = candidate.useful.intersects(thrown);
                    view.no_yaku = !has_yaku(root, candidate, hand, &exposed);
                }
            }
            view
        };
        candidates.iter().map(view).collect()
    }

    fn of_figures(root: &SearchRoot, candidate: &Candidate) -> Self {
        let is_counted = candidate.shanten.is_some() || !candidate.useful.is_empty();
        Self {
            name: candidate.to_string(),
            action: candidate.action,
            discard: candidate.discard(),
            shanten: candidate.shanten,
            useful: is_counted.then(|| Live::each(candidate.useful, root)),
            useful_count: is_counted.then_some(candidate.useful_count),
            upgrades: None,
            dora: None,
            furiten: false,
            no_yaku: false,
            dama: false,
            tenpai: candidate.tenpai,
            good_wait: candidate.good_wait,
            win: candidate.win,
            mean_win: candidate.mean_win,
            points: candidate.points,
            placement: candidate.placement,
            danger: candidate.danger,
            loss: candidate.loss,
            folding: candidate.folding,
            estimated: false,
            by_draws: Vec::new(),
            places: None,
            simulated: None,
            after: candidate.hand_after(root),
        }
    }

    /// The chance that the tile let go deals in to anyone.
    pub fn total_danger(&self) -> Option<f32> {
        self.danger.map(|danger| danger.0.iter().sum())
    }

    pub(crate) fn is_riichi(&self) -> bool {
        self.action == Action::Riichi
    }

    /// Whether it takes another player's discard.
    pub(crate) fn is_call(&self) -> bool {
        let takes = |kind| matches!(kind, MeldKind::Chi | MeldKind::Pon | MeldKind::OpenKan);
        matches!(self.action, Action::Meld(meld) if takes(meld.kind()))
    }

    pub(crate) fn is_kan(&self) -> bool {
        matches!(self.action, Action::Meld(meld) if meld.is_kan())
    }

    pub(crate) fn useful_kinds(&self) -> KindSet {
        self.useful.iter().flatten().map(|live| live.tile.kind()).collect()
    }

    pub(crate) fn upgrade_count(&self) -> Option<u8> {
        self.upgrades.as_ref().map(|upgrades| upgrades.iter().map(|live| live.count).sum())
    }
}

/// The move, such as `riichi, discard 3m`.
impl fmt::Display for CandidateView {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.name)
    }
}

/// Whether any wait of the ready `hand` has a yaku: by ron if it is closed, and at all if open.
fn has_yaku(root: &SearchRoot, candidate: &Candidate, hand: Hand, exposed: &Exposed) -> bool {
    let riichi = root.circumstances.riichi || candidate.action == Action::Riichi;
    let how = Circumstances { self_draw: exposed.is_open, riichi, ..root.circumstances };
    let scores = |wait: Kind| {
        let value = scoring::value(hand.try_with(wait.into()).ok()?, exposed, wait, &how)?;
        Some(value.has_yaku())
    };
    candidate.useful.filter_map(scores).any(|has_yaku| has_yaku)
}

/// The action's name in JSON.
pub(crate) fn action_name(action: Action) -> &'static str {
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

fn action_and_tiles<S: Serializer>(action: &Action, serializer: S) -> Result<S::Ok, S::Error> {
    let mut keys = serializer.serialize_map(None)?;
    keys.serialize_entry("action", action_name(*action))?;
    if let Action::Meld(meld) = action {
        keys.serialize_entry("tiles", meld.tiles())?;
    }
    keys.end()
}

fn tile_names<S: Serializer>(useful: &Option<Vec<Live>>, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(useful.iter().flatten().map(|live| live.tile))
}

#[cfg(test)]
impl CandidateView {
    /// A view with no figures and no facts, for tests to fill in.
    pub(crate) fn bare(action: Action) -> Self {
        let board = crate::game::testing::dealt("19m19p19s1234567z", "5m", 0);
        Self::of_figures(&SearchRoot::of(&board), &Candidate::new(action))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::testing::dealt;
    use crate::policy::{Greedy, Policy};
    use crate::tiles::Meld;
    use crate::tiles::literal::{kinds, tile, tiles};

    #[test]
    fn only_the_figures_given_are_written() {
        let mut board = dealt("123789m33p789s11z", "9p", 0);
        board.we_draw("0m");
        let riichi = Candidate {
            then_discard: Some(tile("0m")),
            shanten: Some(0),
            useful: kinds("3p1z"),
            useful_count: 4,
            win: Some(0.4),
            ..Candidate::new(Action::Riichi)
        };
        let views = CandidateView::on_board(&board, &[riichi, Candidate::new(Action::Pass)]);
        assert_eq!(
            serde_json::to_string(&views).unwrap(),
            r#"[{"move":"riichi, discard 5mr","action":"riichi","discard":"5mr","shanten":0,"useful":["3p","E"],"useful_count":4,"win":0.4},{"move":"pass","action":"pass"}]"#
        );
    }

    #[test]
    fn the_facts_are_those_of_the_hand_after_the_move() {
        let mut board = dealt("123789m406p2344z", "8m", 0);
        board.we_draw("1s");
        board.we_discard("1s");
        (1..4).for_each(|seat| board.they_discard(seat, "7z"));
        let mut board_after = |drawn, thrown| {
            board.we_draw(drawn);
            let views = CandidateView::on_board(&board, Greedy.decide(&board).candidates());
            board.we_discard(thrown);
            (1..4).for_each(|seat| board.they_discard(seat, thrown));
            views
        };
        board_after("2s", "2z");
        let views = board_after("3s", "3z");
        let facts = |view: &CandidateView| (view.dora, view.furiten, view.no_yaku, view.dama);
        assert_eq!(views[0].to_string(), "riichi, discard W");
        assert_eq!(facts(&views[0]), (Some(2), true, false, false));
        assert_eq!(facts(&views[1]), (Some(2), true, false, true));
        let red = views.iter().find(|view| view.discard == Some(tile("0p"))).unwrap();
        assert_eq!(facts(red), (Some(1), false, false, false));
    }

    #[test]
    fn a_call_counts_its_tile_and_an_impossible_move_has_no_facts() {
        let mut board = dealt("123m567p23s99s334z", "2z", 3);
        board.they_discard(3, "3z");
        let pon = Meld::call(tile("3z"), &tiles("33z"), None).unwrap();
        let call = |discard| Candidate {
            then_discard: Some(tile(discard)),
            shanten: Some(0),
            useful: kinds("14s"),
            ..Candidate::new(Action::Meld(pon))
        };
        let views = CandidateView::on_board(&board, &[call("4z"), call("9m")]);
        assert_eq!((views[0].dora, views[0].no_yaku), (Some(3), true));
        assert_eq!((views[1].dora, views[1].no_yaku), (None, false));
    }
}
