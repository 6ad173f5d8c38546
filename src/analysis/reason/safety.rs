//! What makes one tile safer than another.

use std::mem::discriminant;

use serde::Serialize;

use super::Reason;
use super::compare::{Context, Moves};
use crate::game::{Board, Player};
use crate::tiles::{Kind, KindSet, Seat, Tile, Who};

/// The least gap in danger to one opponent that needs explaining.
const NOTABLE: f32 = 0.002;
/// With fewer draws left than this, a tile kept for later is of no use.
const EARLY: u8 = 3;

/// Why an opponent may be ready.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Threat {
    /// They are in riichi.
    Riichi,
    /// They have so many melds, and are open.
    Melds(u8),
    /// They are closed and silent.
    Dama,
}

/// What protects a tile against one opponent.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Cover {
    /// It is in their river, or has passed their riichi.
    Genbutsu,
    /// They have just let it go by, and their hand has not changed since.
    JustPassed,
    /// It is an honour, with so many copies unseen.
    Honour(u8),
    /// It is a 1m or 9m in a game of three, which no run can take, with so many copies unseen.
    NoRun(u8),
    /// Every two-sided wait on it would be furiten.
    Suji,
    /// No two-sided wait on it is left, as all four of this tile are in view.
    Wall(Tile),
    /// It is in the one suit of their two or more melds, and open to a two-sided wait.
    TheirSuit,
    /// Every two-sided wait on it needs the last copy of this tile.
    OneChance(Tile),
    /// It is a 4, 5 or 6 that is suji on one side alone.
    HalfSuji,
    /// It is a terminal, open to a two-sided wait.
    Terminal,
    /// It is open to one two-sided wait.
    NoSuji,
    /// It is a 4, 5 or 6, open to both.
    Middle,
}

impl Threat {
    pub(crate) fn of(player: &Player) -> Self {
        match player.melds().len() as u8 {
            _ if player.in_riichi() => Self::Riichi,
            melds if player.is_open() => Self::Melds(melds),
            _ => Self::Dama,
        }
    }
}

impl Cover {
    pub(crate) fn of(kind: Kind, board: &Board, seat: Seat) -> Self {
        let player = board.player(seat);
        if player.safe_tiles().contains(kind) {
            return Self::Genbutsu;
        } else if player.passed().contains(kind) {
            return Self::JustPassed;
        } else if kind.is_honour() {
            return Self::Honour(board.unseen(kind));
        } else if board.players().centrality(kind) == 0 {
            return Self::NoRun(board.unseen(kind));
        }
        // Each side that is not suji, by the scarcer of the two tiles that its wait would hold.
        let scarcer = |way: i8| {
            kind.offset(3 * way).filter(|&far| !player.safe_tiles().contains(far))?;
            [way, 2 * way]
                .into_iter()
                .filter_map(|step| kind.offset(step))
                .min_by_key(|&it| board.unseen(it))
        };
        let sides: Vec<_> = [-1, 1].into_iter().filter_map(scarcer).collect();
        let Some(&likeliest) = sides.iter().max_by_key(|&&it| board.unseen(it)) else {
            return Self::Suji;
        };
        let melded: KindSet = player.melds().iter().map(|meld| meld.lowest()).collect();
        let suited = melded - KindSet::HONOURS;
        let is_their_suit = player.melds().len() >= 2
            && !suited.is_empty()
            && suited.is_within(KindSet::of_suit(kind.suit()));
        match (board.unseen(likeliest), kind.centrality()) {
            (0, _) => Self::Wall(likeliest.into()),
            _ if is_their_suit => Self::TheirSuit,
            (1, _) if sides.len() == 1 => Self::OneChance(likeliest.into()),
            (_, 1) => Self::Terminal,
            (_, 4..) if sides.len() == 1 => Self::HalfSuji,
            (_, 4..) => Self::Middle,
            _ => Self::NoSuji,
        }
    }

    /// About how dangerous such a tile is, for telling whether two of them explain a gap.
    fn rank(self) -> u8 {
        match self {
            Self::Genbutsu | Self::JustPassed => 0,
            Self::Honour(unseen) | Self::NoRun(unseen) => 1 + unseen,
            Self::Suji | Self::Wall(_) => 4,
            Self::Terminal | Self::OneChance(_) => 5,
            Self::HalfSuji => 6,
            Self::NoSuji => 7,
            Self::Middle => 8,
            Self::TheirSuit => 9,
        }
    }
}

impl Context<'_> {
    pub(super) fn safety(&self, moves: Moves<'_>) -> Vec<Reason> {
        let Some(board) = self.board else { return Vec::new() };
        [safer_tile(board, moves), self.safe_tile_kept(board, moves)]
            .into_iter()
            .flatten()
            .collect()
    }

    fn safe_tile_kept(&self, board: &Board, moves: Moves<'_>) -> Option<Reason> {
        let (tile, thrown) = (moves.that.let_go()?, moves.this.discard?.kind());
        let unseen = board.unseen(tile.kind());
        let makes_no_run = |kind| board.players().centrality(kind) == 0;
        let is_safer = !makes_no_run(thrown) || board.unseen(thrown) > unseen;
        let is_calm = board.opponents().all(|it| !board.player(it).in_riichi());
        let is_spare =
            moves.this.after?.0.count(tile.kind()) == 1 && moves.this.shanten <= moves.that.shanten;
        (makes_no_run(tile.kind())
            && unseen <= 2
            && is_safer
            && is_calm
            && is_spare
            && self.root.draws >= EARLY)
            .then_some(Reason::SafeTile { tile, unseen })
    }

    pub(super) fn is_dealer(&self, who: Who) -> bool {
        self.board.is_some_and(|board| board.seat_of(who) == board.situation().dealer)
    }

    /// The opponents in riichi, each with whether they deal. The dealer comes first.
    pub(super) fn riichis(&self) -> impl Iterator<Item = (Who, bool)> {
        let mut opponents =
            Vec::from_iter(self.root.players().opponents().map(|who| (who, self.is_dealer(who))));
        opponents.sort_by_key(|&(_, is_dealer)| !is_dealer);
        let in_riichi =
            |who: Who| self.board.is_some_and(|it| it.player(it.seat_of(who)).in_riichi());
        opponents.into_iter().filter(move |&(who, _)| in_riichi(who))
    }

    /// An opponent in riichi, or else one with two or more melds.
    pub(super) fn greatest_threat(&self) -> Option<(Who, Threat)> {
        let board = self.board?;
        let mut threats = board
            .players()
            .opponents()
            .map(|who| (who, Threat::of(board.player(board.seat_of(who)))));
        let riichi = self.riichis().next().map(|(who, _)| (who, Threat::Riichi));
        riichi.or_else(|| threats.find(|it| matches!(it.1, Threat::Melds(2..))))
    }
}

fn safer_tile(board: &Board, moves: Moves<'_>) -> Option<Reason> {
    let (ours, theirs) = (moves.this.danger.unwrap_or_default(), moves.that.danger?);
    let gap = |seat: Seat| theirs[seat] - ours[seat];
    let seat = board.opponents().max_by(|&a, &b| gap(a).total_cmp(&gap(b)))?;
    let cover = |tile: Tile| Cover::of(tile.kind(), board, seat);
    let (this, that) = (moves.this.let_go().map(cover), cover(moves.that.let_go()?));
    // The classes overlap by about one step.
    let is_alike =
        |this: Cover| discriminant(&this) == discriminant(&that) && this.rank() == that.rank();
    let explains = this.is_none_or(|this| !is_alike(this) && this.rank() <= that.rank() + 1);
    let (who, threat) = (board.who(seat), Threat::of(board.player(seat)));
    let is_dealer = seat == board.situation().dealer;
    (gap(seat) >= NOTABLE && explains).then_some(Reason::Safety {
        who,
        is_dealer,
        threat,
        this,
        that,
    })
}
