//! Random walls and random legal players, biased so that rare things happen often.

use rand::RngExt;
use rand::seq::{IndexedRandom, IteratorRandom, SliceRandom};

use crate::game::{Action, Board, Event, Length, Rules, Situation, Step, Table, Wall};
use crate::stats::{Generator, generator};
use crate::tiles::literal::{kinds, tiles};
use crate::tiles::{BySeat, Kind, KindSet, MeldKind, Players, Suit, Tile};

/// One game, with everything following from its seed.
pub(super) struct LivelyGame {
    pub(super) rules: Rules,
    seed: u64,
    /// The share of hands with a stacked wall.
    stacked: f64,
    dice: Generator,
    habits: BySeat<Habit>,
}

#[derive(Clone, Copy, PartialEq)]
enum Habit {
    /// Any legal action, with equal chances.
    Aimless,
    /// Heads for a closed tenpai.
    Closed,
    /// Heads for tenpai, and calls triplets and some runs.
    Calling,
    /// Throws terminals and honours, winds first, and never calls.
    Shedding,
}

impl LivelyGame {
    pub(super) fn new(seed: u64) -> Self {
        let mut dice = generator(seed, 0);
        let rules = [Rules::TENHOU, Rules::MAHJONG_SOUL][dice.random_range(0..2)];
        let length = if dice.random_bool(0.2) { Length::EastSouth } else { Length::East };
        let stacked = [0.0, 0.5, 1.0, 1.0][dice.random_range(0..4)];
        let habits = BySeat([Habit::Aimless; 4]);
        Self { rules: rules.with_length(length), seed, stacked, dice, habits }
    }

    pub(super) fn of_three(seed: u64) -> Self {
        let game = Self::new(seed);
        Self { rules: game.rules.for_players(Players::Three), ..game }
    }

    /// The wall of each hand.
    pub(super) fn walls(&self) -> impl Fn(&Situation) -> Wall + Send + Sync + use<> {
        let Self { seed, stacked, rules, .. } = *self;
        move |hand| {
            let index = (hand.round.index() as u64) << 8 | u64::from(hand.counters);
            let mut dice = generator(seed, 1 + index);
            if dice.random_bool(stacked) {
                stack(dice, &rules)
            } else {
                Wall::shuffled(seed, hand, &rules)
            }
        }
    }

    pub(super) fn table(&self) -> Table {
        Table::with_walls(self.rules, Situation::starting(&self.rules), self.walls())
    }

    /// Plays to the end. `watch` sees each event, with the table as it stands after it.
    pub(super) fn play(mut self, mut watch: impl FnMut(&Event, &Table)) {
        let mut table = self.table();
        loop {
            match table.step() {
                Step::Event(event) => {
                    if matches!(event, Event::StartHand(_)) {
                        self.change_habits();
                    }
                    watch(&event, &table);
                }
                Step::Ask(seat) => table.act(seat, self.choose(table.board(seat))).unwrap(),
                Step::Over(_) => return,
            }
        }
    }

    /// Picks how each seat plays the next hand. Often all four play alike.
    pub(super) fn change_habits(&mut self) {
        use Habit::*;
        let mut pick = || {
            [Aimless, Closed, Closed, Closed, Calling, Calling, Calling, Shedding]
                [self.dice.random_range(0..8)]
        };
        let mixed = BySeat::from_fn(|_| pick());
        self.habits = if self.dice.random_bool(0.4) { BySeat([mixed.0[0]; 4]) } else { mixed };
    }

    pub(super) fn choose(&mut self, board: &Board) -> Action {
        let (legal, habit, dice) = (board.actions(), self.habits[board.seat()], &mut self.dice);
        if habit == Habit::Aimless || dice.random_bool(0.03) {
            return *legal.choose(dice).expect("a seat that is asked has an action");
        }
        let eagerness = |action| match (action, habit) {
            (Action::NineTerminals, _) => 0.15,
            (Action::Discard { .. } | Action::Pass, _) | (_, Habit::Shedding) => 0.0,
            (Action::Win, _) => 0.9,
            (Action::Riichi | Action::North, _) => 0.8,
            (Action::Meld(meld), _) if meld.kind() >= MeldKind::AddedKan => 0.8,
            (Action::Meld(meld), Habit::Calling) if meld.kind() == MeldKind::Chi => 0.15,
            (Action::Meld(_), Habit::Calling) => 0.7,
            _ => 0.0,
        };
        if let Some(&action) = legal.iter().find(|&&action| dice.random_bool(eagerness(action))) {
            return action;
        }
        let wishes = match habit {
            Habit::Shedding => [kinds("1z"), KindSet::ORPHANS],
            _ => [KindSet::EMPTY, spare(board)],
        };
        let among = |kinds: KindSet| {
            board.discards().filter(|tile| kinds.contains(tile.kind())).choose(dice)
        };
        let tile = wishes.into_iter().chain([KindSet::ALL]).find_map(among);
        tile.map_or(Action::Pass, |tile| board.discard_of(tile))
    }
}

fn spare(board: &Board) -> KindSet {
    if board.offered().is_some() { KindSet::EMPTY } else { board.distance(board.hand()).spare() }
}

/// A wall whose deals are nearly complete hands, and whose early draws suit them.
fn stack(mut dice: Generator, rules: &Rules) -> Wall {
    let mut pool = Wall::tiles(rules).to_vec();
    pool.shuffle(&mut dice);
    // A shape in all four hands gives them a wait, or a first discard, in common.
    let shared = ["", "", "", "34p", "34p", "67m", "78s", "1z"][dice.random_range(0..8)];
    let mut deals = vec![Vec::new(); rules.players.count()];
    for deal in &mut deals {
        deal.extend(tiles(shared).into_iter().filter_map(|tile| take(&mut pool, tile.kind())));
    }
    let (flaws, mut wanted) = ([0, 0, 1, 3][dice.random_range(0..4)], KindSet::EMPTY);
    for deal in &mut deals {
        let mut plan = plan(&mut dice, rules.players);
        wanted |= plan.iter().copied().collect();
        plan.truncate(13 - deal.len());
        plan.shuffle(&mut dice);
        plan.truncate(plan.len() - dice.random_range(0..=flaws));
        deal.extend(plan.into_iter().filter_map(|kind| take(&mut pool, kind)));
    }
    for deal in &mut deals {
        deal.extend(pool.split_off(pool.len() - (13 - deal.len())));
    }
    let early = [KindSet::EMPTY, wanted, wanted, KindSet::ORPHANS][dice.random_range(0..4)];
    pool.sort_by_cached_key(|tile| {
        dice.random_range(0..if early.contains(tile.kind()) { 30 } else { 100 })
    });
    Wall::of(&[deals.concat(), pool].concat(), rules.players)
}

fn take(pool: &mut Vec<Tile>, kind: Kind) -> Option<Tile> {
    pool.iter().position(|tile| tile.kind() == kind).map(|index| pool.swap_remove(index))
}

/// The 14 kinds of a complete hand, pair first. The wall may not have them all.
fn plan(dice: &mut Generator, players: Players) -> Vec<Kind> {
    let listed = |text| tiles(text).into_iter().map(Tile::kind).collect();
    let suit = KindSet::of_suit(Suit::NUMBERED[dice.random_range(0..3)]);
    let theme = match dice.random_range(0..60) {
        0 => return listed("119m19p19s1234567z"),
        1 => return listed("19m19p19s12345677z"),
        2 => return listed("11123456789995m"),
        3 => return listed("99s222m222p222s345m"),
        4 => return listed("55111222333444z"),
        21 => return listed("11123455679998s"),
        22 => return listed("88m223344p667788s"),
        23 | 24 if players == Players::Three => return listed("1111m3333p4444s66z"),
        23 | 24 => return listed("2222m3333p4444s66z"),
        5 => return listed("88p555666777z123m"),
        6 => kinds("23468s6z"),
        7 => KindSet::HONOURS,
        8 => KindSet::TERMINALS,
        9 => KindSet::ORPHANS,
        10..14 => suit,
        14..17 => suit | KindSet::HONOURS,
        17..21 => kinds("123789m123789p123789s"),
        _ => KindSet::ALL,
    };
    let (seven_pairs, triplet_share) = (dice.random_bool(0.08), dice.random_range(0.0..0.7));
    let mut plan = Vec::new();
    while plan.len() < 14 {
        let kind = theme.choose(dice).expect("a theme has kinds");
        let run = [0, 1, 2].map(|steps| kind.offset(steps).filter(|&next| theme.contains(next)));
        match run {
            _ if plan.is_empty() || seven_pairs => plan.extend([kind; 2]),
            [Some(a), Some(b), Some(c)] if !dice.random_bool(triplet_share) => {
                plan.extend([a, b, c]);
            }
            _ => plan.extend([kind; 3]),
        }
    }
    plan
}
