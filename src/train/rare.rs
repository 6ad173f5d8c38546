//! Positions that whole games meet too seldom to teach.

use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};

use crate::game::{Action, Board, Length, Round, Rules, Situation, Table, Wall};
use crate::stats::Generator;
use crate::tiles::{BySeat, Kind, KindSet, Points, Seat, parse_tiles};

/// East games supply more last hands too.
const EAST_GAMES: f64 = 0.25;
/// The tiles left in the wall when the last turns begin.
const LAST_TURNS: u8 = 9;
/// The tiles of each yakuman, and the fewest and the most of them that a deal is given.
const YAKUMAN: [(&str, usize, usize); 10] = [
    ("19m19p19s1234567z", 7, 13),
    ("19m19p19s1234567z", 8, 11),
    ("555666777z", 5, 9),
    ("111222333444z", 7, 12),
    ("111222333444555666777z", 9, 13),
    ("111999m111999p111999s", 9, 13),
    ("222333444666888s666z", 9, 13),
    ("1112345678999m", 9, 13),
    ("222777m333p888s11z", 8, 13),
    ("4444m9999p2222s66z", 7, 13),
];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Rare {
    Yakuman,
    /// A wait with no live tile, or with a yaku on only some of its tiles.
    PoorWait,
    Kan,
    LastTurns,
    LastHand,
}

/// The first position of each kind that a game has met, and the seat that was on turn.
#[derive(Default)]
pub(super) struct Met(Vec<(Rare, BySeat<Board>, Seat)>);

pub(super) fn rules(dice: &mut Generator) -> Rules {
    Rules::TENHOU.with_length(if dice.random_bool(EAST_GAMES) {
        Length::East
    } else {
        Length::EastSouth
    })
}

impl Rare {
    fn is_on(self, board: &Board) -> bool {
        match self {
            Self::PoorWait => {
                let live: KindSet = board.waits().filter(|&kind| board.unseen(kind) > 0).collect();
                let pays = |kind: &Kind| board.score_on((*kind).into(), false, &[]).is_some();
                !board.waits().is_empty()
                    && (live.is_empty() || (1..live.len()).contains(&live.filter(pays).count()))
            }
            Self::Kan => board.legal_actions().any(|it| matches!(it, Action::Meld(_))),
            Self::LastTurns => board.draws_left() <= LAST_TURNS,
            Self::Yakuman | Self::LastHand => false,
        }
    }
}

impl Met {
    /// Looks at a `seat` that the table is asking.
    pub(super) fn watch(&mut self, table: &Table, seat: Seat) {
        let board = table.board(seat);
        if board.drawn().is_none() || board.me().is_declaring_riichi() || board.can_win() {
            return;
        }
        for rare in [Rare::PoorWait, Rare::Kan, Rare::LastTurns] {
            if self.0.iter().all(|met| met.0 != rare) && rare.is_on(board) {
                self.0.push((rare, table.boards().clone(), seat));
            }
        }
    }

    /// Those positions on new walls, a deal toward a yakuman, and a last hand. Each has the seat that
    /// it is about.
    pub(super) fn with_deals(self, rules: Rules, dice: &mut Generator) -> Vec<(Rare, Table, Seat)> {
        let again = |(rare, boards, seat)| Some((rare, Table::reshuffled(&boards, dice)?, seat));
        let mut all: Vec<_> = self.0.into_iter().filter_map(again).collect();
        let (last, seat) = (rules.length.last_round().index(), Seat::ALL[dice.random_range(0..4)]);
        let any_hand = standing(dice.random_range(0..=last), dice);
        let wall = toward_yakuman(&rules, seat.turns_after(any_hand.dealer), dice);
        all.push((Rare::Yakuman, Table::with_walls(rules, any_hand, move |_| wall.clone()), seat));
        all.push((
            Rare::LastHand,
            Table::resuming(rules, dice.random(), standing(last, dice)),
            seat,
        ));
        all
    }
}

/// Scores from nearly level to far apart, and farther the later the `round`.
fn standing(round: usize, dice: &mut Generator) -> Situation {
    let round = Round::from_index(round).expect("a game has that round");
    let widest = dice.random_range(0.15..1.0) * 90.0 * (round.index() as f64).sqrt();
    let few = |dice: &mut Generator| *[0, 0, 0, 0, 1, 1, 2].choose(dice).expect("there are some");
    let (counters, sticks) = (few(dice), few(dice).min(few(dice)));
    loop {
        let mut scores =
            [(); 4].map(|()| Points(100 * (dice.random_range(-1.0..1.0) * widest) as i32));
        scores[0] =
            -scores[1..].iter().copied().sum::<Points>() - Points::STICK * i32::from(sticks);
        scores.shuffle(dice);
        let scores = BySeat(scores.map(|score| score + Rules::STARTING_SCORE));
        if scores.0.iter().all(|&score| score >= Points::ZERO) {
            return Situation { round, dealer: round.dealer(), counters, sticks, scores };
        }
    }
}

/// A wall that deals part of a yakuman to the player this many `turns` after the dealer.
fn toward_yakuman(rules: &Rules, turns: usize, dice: &mut Generator) -> Wall {
    let (tiles, fewest, most) = *YAKUMAN.choose(dice).expect("there are some");
    let mut tiles = parse_tiles(tiles).expect("those are tiles");
    tiles.shuffle(dice);
    let (mut wall, first) = (Wall::shuffled_by(dice, rules), 13 * turns);
    for (place, tile) in (first..).zip(&tiles[..dice.random_range(fewest..=most)]) {
        let is_free = |other: &usize| !(first..place).contains(other);
        let copies =
            (0..wall.0.len()).filter(is_free).filter(|&it| wall.0[it].kind() == tile.kind());
        let copy = *Vec::from_iter(copies).choose(dice).expect("a kind has four copies");
        wall.0.swap(place, copy);
    }
    wall
}
