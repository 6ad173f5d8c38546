//! Every way to play on from a board, each with the hand that it leaves.

use crate::game::{Action, Board, Phase, ready_discards, swap_call_bans};
use crate::scoring::{self, Exposed};
use crate::search::SearchRoot;
use crate::search::table::Wait;
use crate::shanten::{shanten, waits};
use crate::tiles::{Hand, Kind, Meld, MeldKind, Tile};

/// An action, with its discard if one follows.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Move {
    pub(crate) action: Action,
    /// The tile that is let go: a discard, one added to a pon, or a north.
    pub(crate) tile: Option<Tile>,
    /// The concealed tiles and the melds that it leaves.
    pub(crate) hand: Hand,
    pub(crate) exposed: Exposed,
    /// Whether we are then in riichi.
    pub(crate) riichi: bool,
    /// The opponents who draw before we do.
    pub(crate) ahead: u8,
}

impl Move {
    /// The legal moves that leave the hand going: all but a win and nine terminals.
    pub(crate) fn all(board: &Board, actions: &[Action]) -> Vec<Self> {
        let (now, mut moves) = (Self::standing(board), Vec::with_capacity(16));
        let ready = ready_discards(now.hand);
        for &action in actions {
            match action {
                Action::Discard { tile, .. } => {
                    let riichi = board.me().in_riichi() && ready.contains(tile.kind());
                    moves.push(Self { action, riichi, ..now.discarding(tile) });
                }
                Action::Riichi => {
                    let tiles = board.discards().filter(|tile| ready.contains(tile.kind()));
                    moves.extend(tiles.map(|tile| Self {
                        action,
                        riichi: true,
                        ..now.discarding(tile)
                    }));
                }
                Action::Meld(kan) if kan.is_kan() => moves.push(Self::kan(board, kan)),
                Action::Meld(meld) => {
                    let (hand, exposed) = (meld.taken_from(now.hand), now.exposed.with(&meld));
                    let (called, bans) =
                        (Self { action, hand, exposed, ..now }, swap_call_bans(&meld));
                    let tiles = hand.distinct_tiles().filter(|tile| !bans.contains(tile.kind()));
                    moves.extend(tiles.map(|tile| called.discarding(tile)));
                }
                Action::North => moves.push(Self::north(board)),
                Action::Pass => moves.push(Self::pass(board)),
                Action::Win | Action::NineTerminals => {}
            }
        }
        moves
    }

    /// A hand of 13 just after its discard.
    pub(crate) fn standing(board: &Board) -> Self {
        let (hand, exposed) = (board.hand(), board.me().exposed());
        let ahead = board.players().count() as u8 - 1;
        Self { action: Action::Pass, tile: None, hand, exposed, riichi: false, ahead }
    }

    fn discarding(self, tile: Tile) -> Self {
        Self { tile: Some(tile), hand: self.hand.without(tile), ..self }
    }

    fn pass(board: &Board) -> Self {
        let next = match board.phase() {
            Phase::Discarded { seat, .. } => board.players().next(seat),
            _ => board.offered().map_or(board.seat(), |(seat, _)| seat),
        };
        let riichi = board.me().in_riichi() && shanten(board.hand()) == 0;
        Self {
            riichi,
            ahead: board.players().turns_after(board.seat(), next) as u8,
            ..Self::standing(board)
        }
    }

    /// We draw at once.
    fn kan(board: &Board, kan: Meld) -> Self {
        let tile = (kan.kind() == MeldKind::AddedKan).then(|| kan.tiles()[3]);
        let held = board.hand();
        let hand = tile.map_or_else(|| kan.taken_from(held), |added| held.without(added));
        let is_grown = |meld: &Meld| meld.kind() == MeldKind::Pon && meld.lowest() == kan.lowest();
        let others = board.me().melds().iter().filter(|meld| !is_grown(meld));
        let exposed =
            others.fold(Exposed::of(&[kan]), Exposed::with).with_norths(board.me().norths());
        let riichi = board.me().in_riichi() && shanten(hand) == 0;
        Self { action: Action::Meld(kan), tile, hand, exposed, riichi, ahead: 0 }
    }

    /// We draw at once here too.
    fn north(board: &Board) -> Self {
        let (tile, now) = (Kind::NORTH.into(), Self::standing(board));
        let exposed = now.exposed.with_norths(now.exposed.norths + 1);
        let riichi = board.me().in_riichi();
        Self { action: Action::North, exposed, riichi, ahead: 0, ..now.discarding(tile) }
    }

    pub(crate) fn meld(&self) -> Option<Meld> {
        if let Action::Meld(meld) = self.action { Some(meld) } else { None }
    }

    pub(crate) fn is_kan(&self) -> bool {
        self.meld().is_some_and(|meld| meld.is_kan())
    }

    /// Whether it takes another player's discard.
    pub(crate) fn is_call(&self) -> bool {
        let is_call = |kind| !matches!(kind, MeldKind::ClosedKan | MeldKind::AddedKan);
        self.meld().is_some_and(|meld| is_call(meld.kind()))
    }

    /// The tile that goes to our river.
    pub(crate) fn discard(&self) -> Option<Tile> {
        self.tile.filter(|_| !self.is_kan() && self.action != Action::North)
    }

    pub(crate) fn wait(&self, root: &SearchRoot) -> Option<Wait> {
        let waits = waits(self.hand);
        (!waits.is_empty()).then(|| Wait::of(root, self.hand, &self.exposed, waits))
    }

    /// Whether it waits on a yakuman with every tile, riichi or not.
    pub(crate) fn is_sure_of_yakuman(&self, root: &SearchRoot) -> bool {
        let value = |wait: Kind| {
            scoring::value(
                self.hand.try_with(wait.into()).ok()?,
                &self.exposed,
                wait,
                &root.circumstances,
            )
        };
        waits(self.hand).all(|wait| value(wait).is_some_and(|value| value.yakuman > 0))
    }

    /// Our draws to come, if nobody calls.
    pub(crate) fn draws(&self, board: &Board) -> u8 {
        board.own_draws_after(self.ahead)
    }

    /// The most tiles that it can still take in, the winning one included. Each comes from the wall,
    /// and beyond its draws there is time for little more than a call and a ron.
    pub(crate) fn steps(&self, board: &Board) -> i8 {
        board.draws_left().min(self.draws(board) + 2) as i8
    }

    /// Whether the rules would allow riichi after our next draw.
    pub(super) fn may_declare_later(&self, board: &Board) -> bool {
        let wall = board.draws_left().saturating_sub(self.ahead + 1);
        !self.exposed.is_open && board.rules().leave_time_for_riichi(wall)
    }

    /// Whether it declares riichi on a wait that was kept quiet before.
    pub(crate) fn ends_dama(&self, board: &Board) -> bool {
        self.action == Action::Riichi
            && !board.me().river().is_empty()
            && waits(self.hand) == board.waits()
            && !is_after_more(board)
    }

    /// Whether it lets a win go, and may declare riichi for a larger one after its next draw.
    pub(super) fn passes_to_declare(&self, board: &Board) -> bool {
        self.action == Action::Pass && board.can_win() && is_after_more(board)
    }
}

/// Whether a win is let go in the last hand, where it may be too small. That starts a new plan.
fn is_after_more(board: &Board) -> bool {
    board.is_last_hand() && (board.can_win() || board.is_furiten())
}
