//! Positions that whole games meet too seldom to teach.

use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};

use crate::game::{Action, Board, Length, Round, Rules, Situation, Table, Wall};
use crate::stats::Generator;
use crate::tiles::{BySeat, Kind, KindSet, Players, Points, Seat, parse_tiles};

/// East games supply more last hands too.
const EAST_GAMES: f64 = 0.25;
/// The tiles left in the wall when the last turns begin.
const LAST_TURNS: u8 = 9;
/// The deals toward a yakuman beside each game. Their results scatter most, so they take more.
const YAKUMAN_DEALS: usize = 4;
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

/// Those that take the place of the last three in a game of three.
const SANMA_YAKUMAN: [&str; 3] = ["1112345678999p", "222777s333p999m11z", "4444s9999p2222s66z"];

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

pub(super) fn rules(players: Players, dice: &mut Generator) -> Rules {
    Rules::TENHOU.for_players(players).with_length(if dice.random_bool(EAST_GAMES) {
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

    /// Those positions on new walls, some deals toward a yakuman, and a last hand. Each has the seat that
    /// it is about.
    pub(super) fn with_deals(self, rules: Rules, dice: &mut Generator) -> Vec<(Rare, Table, Seat)> {
        let again = |(rare, boards, seat)| Some((rare, Table::reshuffled(&boards, dice)?, seat));
        let mut all: Vec<_> = self.0.into_iter().filter_map(again).collect();
        let players = rules.players;
        let last = rules.last_round().hands_before(players);
        let any_seat = |dice: &mut Generator| Seat::ALL[dice.random_range(0..players.count())];
        for _ in 0..YAKUMAN_DEALS {
            let (seat, any_hand) =
                (any_seat(dice), standing(&rules, dice.random_range(0..=last), dice));
            let wall = toward_yakuman(&rules, players.turns_after(seat, any_hand.dealer), dice);
            all.push((
                Rare::Yakuman,
                Table::with_walls(rules, any_hand, move |_| wall.clone()),
                seat,
            ));
        }
        let seat = any_seat(dice);
        all.push((
            Rare::LastHand,
            Table::resuming(rules, dice.random(), standing(&rules, last, dice)),
            seat,
        ));
        all
    }
}

/// Scores from nearly level to far apart, and farther after more `hands`.
fn standing(rules: &Rules, hands: usize, dice: &mut Generator) -> Situation {
    let (start, count) = (Situation::starting(rules), rules.players.count());
    let round = (0..hands).fold(Round::default(), |round, _| round.next(rules.players));
    // Hands are worth more among three.
    let swing = if rules.players == Players::Three { 150.0 } else { 90.0 };
    let widest = dice.random_range(0.15..1.0) * swing * (hands as f64).sqrt();
    let few = |dice: &mut Generator| *[0, 0, 0, 0, 1, 1, 2].choose(dice).expect("there are some");
    let (counters, sticks) = (few(dice), few(dice).min(few(dice)));
    loop {
        let gain = |_| Points(100 * (dice.random_range(-1.0..1.0) * widest) as i32);
        let mut gains = Vec::from_iter((0..count).map(gain));
        gains[0] = -gains[1..].iter().copied().sum::<Points>() - Points::STICK * i32::from(sticks);
        gains.shuffle(dice);
        let gain = |seat: Seat| gains.get(seat.index()).copied().unwrap_or_default();
        let scores = BySeat::from_fn(|seat| start.scores[seat] + gain(seat));
        if scores.0.iter().all(|&score| score >= Points::ZERO) {
            return Situation { round, dealer: round.dealer(), counters, sticks, scores, ..start };
        }
    }
}

/// A wall that deals part of a yakuman to the player this many `turns` after the dealer.
fn toward_yakuman(rules: &Rules, turns: usize, dice: &mut Generator) -> Wall {
    let mut all = YAKUMAN;
    if rules.players == Players::Three {
        let last = &mut all[YAKUMAN.len() - SANMA_YAKUMAN.len()..];
        last.iter_mut().zip(SANMA_YAKUMAN).for_each(|(yakuman, tiles)| yakuman.0 = tiles);
    }
    let (tiles, fewest, most) = *all.choose(dice).expect("there are some");
    let mut tiles = parse_tiles(tiles).expect("those are tiles");
    tiles.shuffle(dice);
    let (mut wall, first) = (Wall::shuffled_by(dice, rules), 13 * turns);
    for (place, tile) in (first..).zip(&tiles[..dice.random_range(fewest..=most)]) {
        let is_free = |other: &usize| !(first..place).contains(other);
        let copies = Wall::places(rules.players)
            .filter(is_free)
            .filter(|&it| wall.0[it].kind() == tile.kind());
        let copy = *Vec::from_iter(copies).choose(dice).expect("a kind has four copies");
        wall.0.swap(place, copy);
    }
    wall
}
