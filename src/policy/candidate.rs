//! One move with its figures, from the policy that weighs it to the page that shows it.

use std::fmt;
use std::ops::Not;

use serde::{Serialize, Serializer};

use super::winning::ReadyHand;
use super::{Cost, Simulated, WinningTile};
use crate::game::{Action, Board};
use crate::model::Move;
use crate::scoring::{Circumstances, Exposed};
use crate::search::{Outlook, SearchRoot};
use crate::tiles::{BySeat, Hand, Kind, KindSet, MeldKind, Tile};

/// The gap in danger from which a move is a push.
pub(crate) const A_PUSH: f32 = 0.015;

/// A move, what a player expects of it, and the facts of the hand that it leaves.
///
/// A policy fills in those figures, from `then_discard` to `margin`, that it has. The rest are
/// filled in for the answers of [`analysis`](crate::analysis). In JSON, what is `None` or a false
/// `bool` is left out. Chances run from 0 to 1.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub struct Candidate {
    #[serde(rename = "move")]
    pub(crate) name: String,
    /// The action.
    #[serde(serialize_with = "by_name")]
    #[cfg_attr(test, ts(type = "string"))]
    pub action: Action,
    /// A meld's tiles.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) tiles: Option<Vec<Tile>>,
    /// The tile let go, at once or after the riichi or call.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub discard: Option<Tile>,

    /// The discard that follows a riichi, chi or pon. Each choice of it is its own candidate.
    #[serde(skip)]
    pub then_discard: Option<Tile>,
    /// The shanten afterwards.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub shanten: Option<i8>,
    /// The draws that would then lower it (ukeire).
    #[serde(skip_serializing_if = "is_empty")]
    #[cfg_attr(test, ts(as = "Option<KindSet>"))]
    pub useful: KindSet,
    /// How many of those are unseen.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub useful_count: Option<u8>,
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
    /// The chance that the tile let go deals in, to each seat.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub danger: Option<BySeat<f32>>,
    /// The mean cost of such a deal-in, in points.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub loss: Option<f32>,
    /// Whether it gives up the hand, about as safely as any move can.
    #[serde(skip_serializing_if = "Not::not")]
    #[cfg_attr(test, ts(as = "Option<bool>"))]
    pub folding: bool,
    /// Under threat and unlikely to win, though it may be pushed for the payment at the draw.
    #[serde(skip)]
    pub(crate) hopeless: bool,
    /// Whether they are those of staying dama to the end of the hand.
    #[serde(skip_serializing_if = "Not::not")]
    #[cfg_attr(test, ts(as = "Option<bool>"))]
    pub held: bool,
    /// How far its `cost` may be off either way, by the policy's own doubt.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub margin: Option<f32>,

    /// What it gives up against the best move, in the measure that they are ranked by.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cost: Option<f32>,
    /// The dora, red fives and norths afterwards, melds included. Not counted for a kan or a win.
    #[serde(skip)]
    pub dora: Option<u8>,
    /// Ready, but waiting on one of our own discards.
    #[serde(skip_serializing_if = "Not::not")]
    #[cfg_attr(test, ts(as = "Option<bool>"))]
    pub furiten: bool,
    /// Ready, but with no yaku on any wait: for ron if closed, and at all if open.
    #[serde(skip_serializing_if = "Not::not")]
    #[cfg_attr(test, ts(as = "Option<bool>"))]
    pub no_yaku: bool,
    /// Ready without riichi, although riichi is open to it.
    #[serde(skip_serializing_if = "Not::not")]
    #[cfg_attr(test, ts(as = "Option<bool>"))]
    pub dama: bool,
    /// What each winning tile pays, if it is ready.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub wins: Option<Vec<WinningTile>>,
    /// The concealed tiles and the melds that it leaves, unless it is a kan or ends the hand.
    #[serde(skip)]
    pub(crate) after: Option<(Hand, Exposed)>,

    /// The unseen copies of each useful tile. From here on, only
    /// [`discard`](crate::analysis::discard) fills them in.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub live: Option<Vec<Live>>,
    /// The draws that give more useful tiles at the same shanten.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub upgrades: Option<Vec<Live>>,
    /// How many of those are unseen.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub upgrade_count: Option<u8>,
    /// Whether it declares riichi, where riichi is weighed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) riichi: Option<bool>,
    /// Whether it has figures, where any are sought.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) searched: Option<bool>,
    /// Whether some lines within reach were not followed, so that the figures are estimates.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub narrowed: Option<bool>,
    /// The chance of each final place, first to fourth. Among three, the last is zero.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub places: Option<[f32; 4]>,
    /// Where asked for, the same tiles later on: first with no draws left, last with all of them.
    #[serde(skip)]
    pub by_draws: Vec<Outlook>,
    /// Where asked for, how it fared when played out.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub simulated: Option<Simulated>,
}

/// A kind of tile, and its unseen copies.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[non_exhaustive]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Live {
    /// The plain tile of that kind.
    pub tile: Tile,
    /// The unseen copies, a red one included.
    pub count: u8,
}

/// What is known of the table that a decision is made at.
pub(crate) struct Seen<'a> {
    /// Our own discards.
    pub(crate) river: KindSet,
    /// Whether a riichi now would be a double one.
    pub(crate) is_first_turn: bool,
    pub(crate) board: Option<&'a Board>,
    pub(crate) knows_scores: bool,
}

impl<'a> Seen<'a> {
    pub(crate) fn on(board: &'a Board, knows_scores: bool) -> Self {
        let is_first_turn = board.is_first_turn_of(board.seat()) && board.can_riichi();
        Self { river: board.me().discarded(), is_first_turn, board: Some(board), knows_scores }
    }
}

impl Live {
    pub(crate) fn each(kinds: KindSet, root: &SearchRoot) -> Vec<Self> {
        kinds.map(|kind| Self { tile: kind.into(), count: root.unseen[kind] }).collect()
    }
}

impl Candidate {
    /// A candidate with no figures.
    pub fn new(action: Action) -> Self {
        Self::followed_by(action, None)
    }

    /// The same for a riichi, chi or pon together with its discard.
    pub(crate) fn followed_by(action: Action, then_discard: Option<Tile>) -> Self {
        Self {
            name: String::new(),
            action,
            tiles: None,
            discard: action.discarded().or(then_discard),
            then_discard,
            useful: KindSet::EMPTY,
            by_draws: Vec::new(),
            shanten: None,
            useful_count: None,
            tenpai: None,
            good_wait: None,
            win: None,
            mean_win: None,
            points: None,
            placement: None,
            danger: None,
            loss: None,
            cost: None,
            margin: None,
            dora: None,
            wins: None,
            after: None,
            live: None,
            upgrades: None,
            upgrade_count: None,
            riichi: None,
            searched: None,
            narrowed: None,
            places: None,
            simulated: None,
            folding: false,
            hopeless: false,
            held: false,
            furiten: false,
            no_yaku: false,
            dama: false,
        }
    }

    /// The `candidates` of one decision on `board`, with their facts and costs.
    #[cfg(any(feature = "app", feature = "net"))]
    pub(crate) fn on_board(board: &Board, candidates: &[Self]) -> Vec<Self> {
        let mut candidates = candidates.to_vec();
        Self::describe(&mut candidates, &SearchRoot::of(board), &Seen::on(board, true));
        candidates
    }

    /// Fills in the facts and costs of one decision's `candidates`.
    pub(crate) fn describe(candidates: &mut [Self], root: &SearchRoot, seen: &Seen<'_>) {
        let declaring = candidates.iter().filter(|candidate| candidate.is_riichi());
        let riichi_discards: Vec<_> = declaring.map(|riichi| riichi.discard).collect();
        let Some(best) = candidates.first().cloned() else { return };
        for candidate in &mut *candidates {
            candidate.name = candidate.to_string();
            if let Action::Meld(meld) = &candidate.action {
                candidate.tiles = Some(meld.tiles().to_vec());
            }
            let is_quiet = matches!(candidate.action, Action::Discard { .. } | Action::Pass);
            candidate.dama = is_quiet && riichi_discards.contains(&candidate.discard);
            let cost = Cost::of(candidate, &best);
            candidate.cost =
                cost.and_then(
                    |cost| if best.placement.is_some() { cost.placement } else { cost.points },
                );
            candidate.after = candidate.hand_after(root);
            if let Some((hand, exposed)) = candidate.after {
                candidate.dora = Some(root.dora_han(&hand, &exposed));
            }
            if candidate.shanten == Some(0) {
                candidate.describe_wait(root, seen);
            }
        }
    }

    /// Marks the hopeless moves that neither push a tile, make a meld nor stay ready.
    pub(super) fn with_folds(mut all: Vec<Self>) -> Vec<Self> {
        let danger = |it: &Self| {
            let may_fold = it.shanten.is_some() && !matches!(it.action, Action::Meld(_));
            may_fold.then(|| it.total_danger().unwrap_or(0.0))
        };
        let safest = all.iter().filter_map(danger).fold(f32::MAX, f32::min);
        for it in &mut all {
            let is_safe = danger(it).is_some_and(|danger| danger - safest < A_PUSH);
            it.folding = it.hopeless && is_safe && it.shanten > Some(0);
        }
        all
    }

    /// Whether it is no longer played for a win.
    pub(crate) fn is_given_up(&self) -> bool {
        self.folding || self.hopeless
    }

    fn describe_wait(&mut self, root: &SearchRoot, seen: &Seen<'_>) {
        let after_kan = || {
            let of = *Move::all(seen.board?, &[self.action]).first()?;
            Some((of.hand, of.exposed))
        };
        let Some((hand, exposed)) = self.after.or_else(|| self.is_kan().then(after_kan)?) else {
            return;
        };
        let thrown = seen.river | self.discard.map(Tile::kind).into_iter().collect();
        self.furiten = self.useful.intersects(thrown);
        let how = Circumstances {
            riichi: root.circumstances.riichi || self.is_riichi(),
            double_riichi: root.circumstances.double_riichi
                || self.is_riichi() && seen.is_first_turn,
            ..root.circumstances
        };
        let is_furiten = self.furiten || seen.board.is_some_and(Board::stays_furiten);
        let standing = seen.board.filter(|_| seen.knows_scores);
        let ready = ReadyHand { root, hand, exposed, how, is_furiten, standing };
        self.no_yaku = !self.useful.into_iter().any(|kind| ready.has_yaku(kind));
        self.wins = Some(self.useful.filter_map(|kind| ready.on(kind)).collect());
    }

    /// The hand that a move leaves about to draw. A library user's policy may list moves that cannot
    /// be made, and those have none.
    pub(crate) fn hand_after(&self, root: &SearchRoot) -> Option<(Hand, Exposed)> {
        let (consumed, exposed) = match &self.action {
            Action::Discard { .. } | Action::Riichi | Action::Pass => (&[][..], root.exposed),
            Action::Meld(meld) if !meld.is_kan() && root.hand.len() > 1 => {
                (meld.consumed(), root.exposed.with(meld))
            }
            Action::North => {
                let hand = root.hand.try_without(Kind::NORTH.into()).ok()?;
                return Some((hand, root.exposed.with_norths(root.exposed.norths + 1)));
            }
            Action::Meld(_) | Action::Win | Action::NineTerminals => return None,
        };
        let mut gone = consumed.iter().copied().chain(self.discard);
        let hand = gone.try_fold(root.hand, Hand::try_without).ok()?;
        (hand.len() % 3 == 1).then_some((hand, exposed))
    }

    /// The unseen tiles that advance the hand, or that win it if it is ready.
    pub(crate) fn live_count(&self) -> Option<u8> {
        let winning =
            |wins: &Vec<WinningTile>| wins.iter().filter(|it| it.can_win()).map(|it| it.live).sum();
        self.wins.as_ref().map(winning).or(self.useful_count)
    }

    /// The tiles that are left to win on.
    pub(crate) fn live_wins(&self) -> impl Iterator<Item = &WinningTile> + Clone {
        self.wins.iter().flatten().filter(|it| it.live > 0 && it.can_win())
    }

    /// The chance that the tile let go deals in to anyone.
    pub fn total_danger(&self) -> Option<f32> {
        self.danger.map(|danger| danger.0.iter().sum())
    }

    /// A discard that either leaves unsaid matches any.
    pub(crate) fn is_same_move(&self, other: &Self) -> bool {
        let discards = self.then_discard.zip(other.then_discard);
        self.action.is_same_move(other.action) && discards.is_none_or(|(a, b)| a == b)
    }

    pub(crate) fn is_north(&self) -> bool {
        self.action == Action::North
    }

    /// The tile that it discards or sets aside.
    pub(crate) fn let_go(&self) -> Option<Tile> {
        self.discard.or(self.is_north().then(|| Kind::NORTH.into()))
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

    #[cfg(any(feature = "app", feature = "cli"))]
    pub(crate) fn is_narrowed(&self) -> bool {
        self.narrowed == Some(true)
    }
}

/// The move, such as `riichi, discard 3m`.
impl fmt::Display for Candidate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.then_discard {
            Some(tile) => f.pad(&format!("{}, discard {tile}", self.action)),
            None => f.pad(&self.action.to_string()),
        }
    }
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
        Action::North => "north",
        Action::Win => "win",
        Action::NineTerminals => "nine_terminals",
        Action::Pass => "pass",
    }
}

fn by_name<S: Serializer>(action: &Action, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(action_name(*action))
}

fn is_empty(kinds: &KindSet) -> bool {
    KindSet::is_empty(*kinds)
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
            shanten: Some(0),
            useful: kinds("3p1z"),
            useful_count: Some(4),
            win: Some(0.4),
            ..Candidate::followed_by(Action::Riichi, Some(tile("0m")))
        };
        let views = Candidate::on_board(&board, &[riichi, Candidate::new(Action::Pass)]);
        assert_eq!(
            serde_json::to_string(&views).unwrap(),
            r#"[{"move":"riichi, discard 5mr","action":"riichi","discard":"5mr","shanten":0,"useful":["3p","E"],"useful_count":4,"win":0.4,"wins":[{"tile":"3p","live":2,"ron":3900,"tsumo":6000,"yaku":["double riichi"],"place":1,"best_place":1},{"tile":"E","live":2,"ron":12000,"tsumo":12000,"yaku":["double riichi","seat wind","round wind"],"place":1,"best_place":1}]},{"move":"pass","action":"pass"}]"#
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
            let views = Candidate::on_board(&board, Greedy.decide(&board).candidates());
            board.we_discard(thrown);
            (1..4).for_each(|seat| board.they_discard(seat, thrown));
            views
        };
        board_after("2s", "2z");
        let views = board_after("3s", "3z");
        let facts = |view: &Candidate| (view.dora, view.furiten, view.no_yaku, view.dama);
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
            shanten: Some(0),
            useful: kinds("14s"),
            ..Candidate::followed_by(Action::Meld(pon), Some(tile(discard)))
        };
        let views = Candidate::on_board(&board, &[call("4z"), call("9m")]);
        assert_eq!((views[0].dora, views[0].no_yaku), (Some(3), true));
        assert_eq!((views[1].dora, views[1].no_yaku), (None, false));
    }
}
